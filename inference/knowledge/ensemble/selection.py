"""Ensemble selection (Caruana and others, 2004), for models that may cover only some rows.

`chances` has a row for each model, with NaN where the model has no prediction.
"""

import numpy as np

from inference.knowledge.arrays import Floats, Ints

PICKS, BAGS = 24, 8
# The most answers that one bag holds.
BAG_SIZE = 60_000


def shares(chances: Floats, weights: Floats) -> Floats:
    """Each model's say in each row: the weights of those that cover it, scaled to sum to 1."""
    covering = ~np.isnan(chances) * weights[:, None]
    return np.asarray(covering / covering.sum(axis=0))


def blend(chances: Floats, weights: Floats) -> Floats:
    return np.asarray((shares(chances, weights) * np.nan_to_num(chances)).sum(axis=0))


def initial(chances: Floats, correct: Floats) -> list[int]:
    """Pardos and Heffernan's start: the best model, then the best on the rows still uncovered."""
    errors, chosen = (chances - correct) ** 2, []
    while (counts := (~np.isnan(errors)).sum(axis=1)).any():
        means = np.where(counts, np.nansum(errors, axis=1) / np.maximum(counts, 1), np.inf)
        chosen.append(int(means.argmin()))
        errors = errors[:, np.isnan(errors[chosen[-1]])]
    return chosen


def select(chances: Floats, correct: Floats, start: list[int]) -> Floats:
    """Add the model that most lowers the RMSE, with replacement, and keep the best blend met."""
    covers, values = ~np.isnan(chances), np.nan_to_num(chances)
    picks = np.bincount(start, minlength=len(chances)).astype(float)
    total, count = values[start].sum(axis=0), covers[start].sum(axis=0)
    best, least = picks.copy(), np.mean((total / count - correct) ** 2)
    for _ in range(PICKS):
        errors = np.mean(((total + values) / (count + covers) - correct) ** 2, axis=1)
        choice = errors.argmin()
        picks[choice] += 1
        total, count = total + values[choice], count + covers[choice]
        if errors[choice] < least:
            best, least = picks.copy(), errors[choice]
    return np.asarray(best / best.sum())


def weights_for(
    chances: Floats, correct: Floats, student: Ints, random: np.random.Generator
) -> Floats:
    """The mean of selections on random halves of the students, which overfits less than one."""
    start, found = initial(chances, correct), []
    for _ in range(BAGS):
        rows = np.flatnonzero((random.random(student.max() + 1) < 0.5)[student])
        rows = np.sort(random.permutation(rows if len(rows) else len(student))[:BAG_SIZE])
        found.append(select(chances.take(rows, axis=1), correct[rows], start))
    return np.asarray(np.mean(found, axis=0))
