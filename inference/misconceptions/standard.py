"""Solve an ordinary ILP problem with the same learner and a plain accuracy score."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from inference.misconceptions.prolog import quoted, solve
from ontology.errors import InputError

Predicate = tuple[str, Annotated[int, Field(ge=1, le=20)]]


class Schema(BaseModel):
    head: Predicate
    body: list[Predicate]
    types: dict[str, list[str]] = {}
    directions: dict[str, list[Literal["in", "out"]]] = {}


@dataclass(frozen=True)
class Settings:
    """What a covered negative example and a literal cost, and how widely to search."""

    per_error: float = 2
    per_literal: float = 0.5
    seeds: int = 4
    beams: tuple[int, ...] = (1, 10, 10, 10, 6)
    seconds: float = 60


@dataclass(frozen=True)
class Theory:
    """`accuracies` has one share for each file that was tested."""

    clauses: list[str]
    accuracies: list[float]
    finished: bool
    inferences: int


def learn_folder(
    folder: Path,
    tests: Sequence[Path] = (),
    settings: Settings = Settings(),
    train: Path | None = None,
) -> Theory:
    """Learn from a folder's schema.json, facts.pl and train.pl."""
    files = [folder / "facts.pl", train or folder / "train.pl", *tests]
    for path in (folder / "schema.json", *files):
        if not path.is_file():
            raise InputError("is missing. Check the folder.", path)
    facts, examples, *others = (quoted(str(path)) for path in files)
    request = (
        f"problem({_schema(folder / 'schema.json')}, {facts}, {examples}, [{','.join(others)}], "
        f"weights({settings.per_error}, {settings.per_literal}, {settings.seeds}), "
        f"settings({list(settings.beams)}, 3, {settings.seconds}))"
    )
    reply = solve("accuracy", request, settings.seconds)
    if len(reply) == 3:
        raise InputError(_text(reply[2]), _text(reply[0]), f"line {reply[1]}")
    clauses, finished, counts, inferences = reply
    accuracies = [right / max(total, 1) for right, total in counts]
    return Theory(list(map(_text, clauses)), accuracies, bool(finished), inferences)


def _text(codes: list[int]) -> str:
    return "".join(map(chr, codes))


def _schema(path: Path) -> str:
    try:
        schema = Schema.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{fault['msg']}. Mend the schema.", path, place) from None

    def term(name: str, arity: int) -> str:
        types = schema.types.get(name) or ["term"] * arity
        directions: Sequence[str] = schema.directions.get(name) or ["open"] * arity
        if not len(types) == len(directions) == arity:
            raise InputError(f"needs {arity} types and directions.", path, name)
        places = (f"{quoted(it)}-{way}" for it, way in zip(types, directions, strict=True))
        return f"{quoted(name)}({','.join(places)})"

    body = (term(*it) for it in dict.fromkeys(schema.body) if it != schema.head)
    return f"schema({term(*schema.head)}, [{','.join(body)}])"
