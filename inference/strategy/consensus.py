"""The one strategy to give: that with the best expected score (minimum Bayes risk)."""

from collections.abc import Sequence

import numpy as np

# The say of the paper's measure, beside that of the measure which punishes over-long guesses.
PAPER_WEIGHT = 0.6


def consensus(strategies: Sequence[Sequence[int]], shares: Sequence[float]) -> tuple[int, ...]:
    """Both measures add up over positions once the length is fixed, so the best is found exactly.

    For each length, every position takes the KC with the most weighted votes.
    """
    if len(strategies) == 1:
        return tuple(strategies[0])
    lengths = np.array([len(it) for it in strategies])
    kcs, flat = np.unique(np.concatenate(strategies), return_inverse=True)
    drawn, positions = np.nonzero(np.arange(lengths.max()) < lengths[:, None])
    choices = np.unique(lengths)
    longer = np.maximum(lengths, choices[:, None])
    worth = np.asarray(shares) * (PAPER_WEIGHT / lengths + (1 - PAPER_WEIGHT) / longer)
    shape = len(choices), int(lengths.max()), len(kcs)
    cells = np.ravel_multi_index((np.arange(len(choices))[:, None], positions, flat), shape)
    votes = np.bincount(cells.ravel(), worth[:, drawn].ravel(), np.prod(shape)).reshape(shape)
    best = votes.max(2).cumsum(1)[np.arange(len(choices)), choices - 1].argmax()
    return tuple(kcs[votes[best, : choices[best]].argmax(1)].tolist())
