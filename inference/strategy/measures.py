"""The measures of a predicted strategy, in percent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

Strategies = Sequence[Sequence[str]]


class Accuracy(NamedTuple):
    paper: float  # positions right, of the true length, averaged over views
    longer: float  # of the longer of the two lengths
    pooled: float  # of all views' true positions together


def accuracy(predicted: Strategies, truth: Strategies) -> Accuracy:
    right, true, guessed = np.array(
        [
            (sum(a == b for a, b in zip(guess, real, strict=False)), len(real), len(guess))
            for guess, real in zip(predicted, truth, strict=True)
        ]
    ).T
    shares = (right / true).mean(), (right / np.maximum(true, guessed)).mean()
    return Accuracy(*(100 * float(it) for it in (*shares, right.sum() / true.sum())))


def calibration_error(chances: Sequence[float], right: Sequence[bool]) -> float:
    """The mean distance between stated and observed chances, over ten bins of the stated ones."""
    stated = np.asarray(chances)
    bins = np.minimum(stated * 10, 9).astype(int)
    return 100 * float(np.abs(np.bincount(bins, stated - np.asarray(right))).sum()) / len(stated)
