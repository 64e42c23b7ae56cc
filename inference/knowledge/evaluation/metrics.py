"""How good some predictions are. A figure that is undefined is NaN."""

from typing import NamedTuple

import numpy as np

from inference.knowledge.arrays import Flags, Floats, Ints
from inference.knowledge.model import Rows, rows_of

BINS = 10
SUREST = 1e-15


class Answers(NamedTuple):
    """The responses that are scored."""

    correct: Ints
    student: Ints
    fold: Ints
    new_skill: Flags


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.asarray(top / np.where(bottom > 0, bottom, np.nan))


def _bins(chance: Floats) -> Ints:
    return np.minimum(chance * BINS, BINS - 1).astype(np.intp)


def _auc(chance: Floats, answers: Answers, weights: Floats) -> Floats:
    """Only answers of one fold are paired: across folds, even a constant model has an order."""
    won, pairs = np.zeros((2, len(weights)))
    for fold in np.unique(answers.fold):
        own = answers.fold == fold
        right, wrong = (np.flatnonzero(own & (answers.correct == it)) for it in (1, 0))
        right, wrong = (it[np.argsort(chance[it])] for it in (right, wrong))
        below = np.searchsorted(chance[wrong], chance[right], "left")
        not_above = np.searchsorted(chance[wrong], chance[right], "right")
        winners, losers, passed = (
            answers.student[right],
            answers.student[wrong],
            np.zeros(len(wrong) + 1),
        )
        for draw, weight in enumerate(weights):
            np.cumsum(weight[losers], out=passed[1:])
            counts = weight[winners]
            won[draw] += (counts * (passed[below] + passed[not_above])).sum() / 2
            pairs[draw] += counts.sum() * passed[-1]
    return _ratio(won, pairs)


def score(chance: Floats, answers: Answers, weights: Floats) -> dict[str, Floats]:
    """Each figure for each row of `weights`, which says how many times each student counts."""

    def total(values: Floats | Flags) -> Floats:
        by_student = np.bincount(answers.student, values, weights.shape[1])
        return np.asarray(np.einsum("ds,s->d", weights, by_student))

    def rmse(rows: Flags) -> Floats:
        return np.sqrt(_ratio(total(error**2 * rows), total(rows)))

    error, bins, every = chance - answers.correct, _bins(chance), np.ones(len(chance), bool)
    gaps = np.sum([np.abs(total(error * (bins == it))) for it in range(BINS)], axis=0)
    return {
        "auc": _auc(chance, answers, weights),
        "rmse": rmse(every),
        "log_loss": _ratio(total(-np.log(np.maximum(1 - np.abs(error), SUREST))), total(every)),
        "ece": _ratio(gaps, total(every)),
        "rmse_new_skill": rmse(answers.new_skill),
        "rmse_with_history": rmse(~answers.new_skill),
    }


def reliability(chance: Floats, correct: Ints) -> Rows:
    """The points of a calibration plot, one for each tenth of probability that was used."""
    bins = _bins(chance)
    sizes = np.bincount(bins)
    used = sizes > 0
    predicted, observed = (np.bincount(bins, it)[used] / sizes[used] for it in (chance, correct))
    return rows_of(predicted=predicted, observed=observed, responses=sizes[used])
