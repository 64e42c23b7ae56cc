"""A model's settings: a frozen dataclass whose values are checked against their types."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, Literal, Self, get_args, get_origin

from ontology.errors import InputError

_NUMBERS = {
    bool: (bool, "true or false"),
    int: (Integral, "a whole number, 0 or more"),
    float: (Real, "a number, 0 or more"),
}


def require(holds: object, message: str) -> None:
    if not holds:
        raise InputError(message)


@dataclass(frozen=True)
class Settings:
    seed: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            value, start = getattr(self, field.name), f"The setting “{field.name}” must be"
            if get_origin(field.type) is Literal:
                choices = get_args(field.type)
                require(value in choices, f"{start} one of: {', '.join(map(str, choices))}.")
            elif field.type in (bool, int, float):
                kind, wording = _NUMBERS[field.type]
                require(isinstance(value, kind) and 0 <= value < 1e19, f"{start} {wording}.")  # type: ignore[operator]

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        names = [field.name for field in fields(cls)]
        for name in values:
            known = ", ".join(names)
            require(name in names, f"This model has no setting “{name}”. It has: {known}.")
        return cls(**values)
