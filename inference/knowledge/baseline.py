"""The model to beat: every answer has the same chance."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from inference.knowledge.model import Model, Prediction, Rows
from inference.knowledge.settings import Settings
from inference.logs import Log
from inference.progress import Progress


def share_correct(log: Log) -> float:
    """With half an answer added each way, so that it is never 0 or 1."""
    correct = log.encoded.correct
    return float((np.count_nonzero(correct == 1) + 0.5) / (np.count_nonzero(correct >= 0) + 1))


@dataclass(kw_only=True, eq=False, repr=False)
class Baseline(Model[Settings]):
    p_correct: float

    @classmethod
    def _fit(cls, log: Log, settings: Settings, progress: Progress) -> Self:
        return cls(settings=settings, p_correct=share_correct(log))

    def _predict(self, log: Log) -> Prediction:
        return Prediction(np.full(len(log), self.p_correct))

    def tables(self) -> dict[str, Rows]:
        return {"overall": [{"p_correct": self.p_correct}]}
