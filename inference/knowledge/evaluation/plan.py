"""What to compare, and how."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from inference.knowledge.kinds import KINDS, model_class
from inference.knowledge.settings import Settings, require

USUAL_MODELS = ("bkt", "pfa", "rasch", "ensemble")
BASELINE = "baseline"


@dataclass(frozen=True)
class Plan(Settings):
    models: tuple[str, ...] = USUAL_MODELS
    by: Literal["student", "time"] = "student"
    folds: int = 5
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by model

    def __post_init__(self) -> None:
        super().__post_init__()
        require(2 <= self.folds <= 100, "Ask for between 2 and 100 folds.")
        for kind in self.settings:
            require(kind in self.kinds, f"There are settings for “{kind}”, which isn't compared.")

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys([BASELINE, *self.models]))

    def settings_for(self, kind: str) -> dict[str, Any]:
        """Every setting of a model, checked and with its defaults filled in."""
        known = model_class(kind).settings_class
        given = {**KINDS[kind].settings, "seed": self.seed, **self.settings.get(kind, {})}
        return asdict(known.of(given))
