"""95% intervals."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from inference.knowledge.arrays import Floats

DRAWS = 200
UNDEFINED = "undefined"


@dataclass(frozen=True)
class Estimate:
    """None stands for undefined."""

    value: float | None
    low: float | None = None
    high: float | None = None

    def text(self, digits: int = 3) -> str:
        if self.value is None:
            return UNDEFINED
        if self.low is None or self.high is None:
            return f"{self.value:.{digits}f} (interval {UNDEFINED})"
        return f"{self.value:.{digits}f} ({self.low:.{digits}f} to {self.high:.{digits}f})"


def resamples(students: int, random: np.random.Generator) -> Floats:
    """How often each student counts: once in the first row, and as drawn in the others.

    Whole students are drawn, because one student's answers are not independent.
    """
    weights = np.ones((1 + DRAWS * (students > 1), students))
    for row in weights[1:]:
        row[:] = np.bincount(random.integers(students, size=students), minlength=students)
    return weights


def from_resamples(values: Floats) -> Estimate:
    """The first value, give or take 1.96 standard deviations of the rest.

    Percentiles would not do: resampling inflates a calibration error, often past its estimate.
    """
    if np.isnan(values[0]):
        return Estimate(None)
    drawn = values[1:][~np.isnan(values[1:])]
    if len(drawn) < DRAWS / 2:
        return Estimate(float(values[0]))
    value, half = float(values[0]), 1.96 * float(drawn.std(ddof=1))
    return Estimate(value, value - half, value + half)


def from_folds(values: Floats) -> Estimate:
    """The mean, with Student's t interval."""
    mean = float(values.mean())
    if len(values) < 2:
        return Estimate(mean)
    half = float(stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / np.sqrt(len(values)))
    return Estimate(mean, mean - half, mean + half)


def bounded(estimate: Estimate, most: float = np.inf) -> Estimate:
    """For a figure that is never negative."""
    if estimate.low is None or estimate.high is None:
        return estimate
    return Estimate(estimate.value, max(estimate.low, 0.0), min(estimate.high, most))
