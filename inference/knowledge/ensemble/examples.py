"""What the learners see."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from inference.knowledge.arrays import Flags, Floats, Ints
from inference.knowledge.ensemble.features import PRACTICE

Singles = NDArray[np.float32]
Weights = dict[str, Any]  # what a learner keeps of a fit: arrays and bytes


@dataclass(frozen=True, eq=False)
class Examples:
    """A row for each step, by student and in true order."""

    names: list[str]
    values: Singles  # a column for each name; NaN where a feature doesn't apply
    correct: Floats  # NaN where there is no outcome
    student: Ints
    skill: Ints  # from 1, or 0 for a skill that the model doesn't know

    def __len__(self) -> int:
        return len(self.correct)

    def column(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)].astype(np.float64)

    @property
    def marked(self) -> Flags:
        return ~np.isnan(self.correct)

    @property
    def new_skill(self) -> Flags:
        """Where the student has no history with the skill."""
        return np.asarray(self.column(PRACTICE) == 0)

    def take(self, rows: Flags) -> Self:
        if rows.all():
            return self
        parts = ("values", "correct", "student", "skill")
        return replace(self, **{name: getattr(self, name)[rows] for name in parts})
