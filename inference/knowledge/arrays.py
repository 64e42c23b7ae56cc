"""Array types, and the few formulas that every model needs."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]


def logistic(x: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(x, -700))))


def logit(p: Floats) -> Floats:
    return np.log(p / (1 - p))


def sums(group: Ints, values: Floats) -> Floats:
    """The total of the values in each group."""
    return np.asarray(np.bincount(group, values), float)


def starts_of(sizes: Ints) -> Ints:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The ranges from each start, of each size, joined."""
    ends = np.cumsum(sizes)
    return np.asarray(np.repeat(starts - ends + sizes, sizes) + np.arange(sizes.sum()))


def stable_order(codes: Ints) -> Ints:
    # numpy sorts 16-bit numbers by radix, in linear time.
    narrow = codes.astype(np.uint16) if codes.max(initial=0) < 2**16 else codes
    return np.argsort(narrow, kind="stable")


def find(keys: Ints, wanted: Ints) -> Ints:
    """Positions in sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def log_likelihood(p_correct: Floats, correct: Ints) -> float:
    """Of the steps that have an outcome."""
    chances = np.where(correct == 1, p_correct, 1 - p_correct)[correct >= 0]
    return float(np.log(np.maximum(chances, 1e-300)).sum())
