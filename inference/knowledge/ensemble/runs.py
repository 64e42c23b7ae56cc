"""A run is one student's steps that share something, such as a skill. These look back along it."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inference.compiled import compiled
from inference.knowledge.arrays import Floats, Ints

Keys = NDArray[np.uint64]


def mixed(first: Keys | Ints, second: Keys | Ints) -> Keys:
    """One key for a pair. The multiplier is SplitMix64's."""
    keys = (first.astype(np.uint64) + np.uint64(1)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray((keys ^ keys >> np.uint64(31)) + second.astype(np.uint64))


@compiled
def _faded(previous: Ints, values: Floats, keep: float) -> Floats:
    totals = np.zeros(len(values))
    for step, before in enumerate(previous):
        if before >= 0:
            totals[step] = keep * totals[before] + values[before]
    return totals


class Runs:
    """Steps come in true order. No result depends on a step's own value or on another run."""

    def __init__(self, student: Ints, key: Keys | None = None) -> None:
        self._keys = student if key is None else mixed(student, key)
        order = np.argsort(self._keys, kind="stable")
        self._order, self._same = order, np.diff(self._keys[order]) == 0
        self.previous = np.full(len(order), -1)
        self.previous[order[1:][self._same]] = order[:-1][self._same]

    @cached_property
    def number(self) -> Ints:
        """Which run each step is in."""
        numbers = np.zeros(len(self._order), np.intp)
        numbers[self._order[1:]] = np.cumsum(self._same == 0)
        return numbers

    def total(self, values: ArrayLike, keep: float = 1.0) -> Floats:
        """The sum of the earlier values, each multiplied by `keep` at every step since."""
        known = np.array(np.broadcast_to(values, self.previous.shape), np.float64)
        known[np.isnan(known)] = 0
        return _faded(self.previous, known, keep)

    def mean(self, values: Floats, keep: float, doubt: float, centre: ArrayLike = 0.0) -> Floats:
        """The earlier values' mean, shrunk to `centre` as if that had been seen `doubt` times."""
        total = self.total(values, keep) + doubt * np.asarray(centre)
        return np.asarray(total / (self.total(~np.isnan(values), keep) + doubt))

    def last(self, values: Floats) -> Floats:
        """The value at the step before, or NaN."""
        return np.where(self.previous >= 0, values[self.previous], np.nan)
