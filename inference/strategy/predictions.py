"""A predicted strategy, and the file that holds one for each problem view."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import polars as pl

from inference.strategy.views import KEY
from ontology.files import write_bytes

TOP = 3
SURE = 0.5


class Option(NamedTuple):
    strategy: list[str]
    probability: float  # that the student does exactly this


@dataclass(frozen=True)
class Prediction:
    """`strategy` is expected to get the most positions right. `top` are the likeliest as wholes."""

    strategy: list[str]
    probability: float
    top: list[Option]

    @classmethod
    def among(cls, options: list[Option]) -> Self:
        """The first option is the one to give."""
        return cls(*options[0], sorted(options, key=lambda it: -it.probability)[:TOP])

    @property
    def sure(self) -> bool:
        return self.probability >= SURE

    def to_json(self) -> dict[str, Any]:
        def shown(option: Option) -> dict[str, Any]:
            return {"strategy": option.strategy, "probability": float(f"{option.probability:.4g}")}

        given = shown(Option(self.strategy, self.probability))
        return given | {"sure": self.sure, "top": [shown(it) for it in self.top]}


def write_predictions(views: pl.DataFrame, predictions: Sequence[Prediction], path: Path) -> None:
    rows = zip(views.select(KEY).iter_rows(named=True), predictions, strict=True)
    write_bytes(path, "".join(f"{json.dumps(key | it.to_json())}\n" for key, it in rows).encode())
