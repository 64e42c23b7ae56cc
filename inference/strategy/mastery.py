"""Mastery by knowledge tracing, and its revision by how usual the student's strategy was."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inference import knowledge
from inference.knowledge.arrays import Floats as Doubles
from inference.knowledge.arrays import log_likelihood, logistic, logit
from inference.logs import Log
from inference.strategy.memory import FIRST_KC, LONGEST, Cases, Floats, Ints

MASTERED = 0.95


def _odds(chances: Doubles) -> Doubles:
    return logit(np.clip(chances, 1e-4, 1 - 1e-4))


@dataclass(frozen=True, eq=False)
class Steps:
    """A value for each KC of some views."""

    view: Ints
    correct: NDArray[np.int8]  # -1 without an outcome, and after a step's first KC
    expected: Doubles  # the log odds of a right answer, by knowledge tracing
    known: Doubles  # the log odds of mastery
    surprise: Doubles  # at this KC, and on average over the view so far


class Mastery:
    def __init__(self, log: Log, seed: int = 0) -> None:
        traced = knowledge.fit("bkt", log, restarts=2, seed=seed).predict(log)
        assert traced.p_known is not None
        self._log, self._p_correct = log, traced.p_correct
        self._p_known = np.nan_to_num(traced.p_known, nan=0.5)
        self._weights = np.zeros(2)
        self._usual = np.zeros(2)

    def _by_kc(self) -> pl.DataFrame:
        table = self._log.steps.with_columns(known=self._p_known).sort("order")
        names = pl.col("student").cast(pl.String), pl.col("skills").cast(pl.List(pl.String))
        return table.select(*names, "known").explode("skills").drop_nulls()

    def of_students(self) -> dict[str, float]:
        """The mean P(known) over each student's steps."""
        return dict(self._by_kc().group_by("student").agg(pl.mean("known")).sort("student").rows())

    def mastered(self) -> list[tuple[str, str]]:
        last = self._by_kc().group_by("student", "skills").agg(pl.last("known"))
        return sorted(last.filter(pl.col("known") >= MASTERED).drop("known").rows())

    def steps(self, views: pl.DataFrame, cases: Cases, log_chances: Floats | None = None) -> Steps:
        """`log_chances` is the strategy model's reading of these cases."""
        at = views["steps"].list.head(LONGEST).explode().to_numpy()
        tokens = np.flatnonzero(cases.tokens >= FIRST_KC)
        view, surprise = cases.owners[tokens], np.zeros((len(at), 2))
        if log_chances is not None:
            here = np.log1p(-log_chances.astype(float))
            total, start = np.cumsum(here) - here, cases.starts[view]
            so_far = (total[tokens] - total[start]) / (tokens - start)
            surprise = np.column_stack([here[tokens - 1], so_far])
        correct = np.where(at != np.roll(at, 1), self._log.encoded.correct[at], -1).astype(np.int8)
        return Steps(view, correct, _odds(self._p_correct[at]), _odds(self._p_known[at]), surprise)

    def of_views(self, steps: Steps) -> Floats:
        """For each view, mastery and how far the answers beat expectation, both around 0."""
        shift = (steps.surprise - self._usual) @ self._weights
        marked = steps.correct >= 0
        beaten = np.where(marked, steps.correct - logistic(steps.expected + shift), 0)
        known = np.bincount(steps.view, logistic(steps.known + shift)) / np.bincount(steps.view)
        lead = np.bincount(steps.view, beaten) / (np.bincount(steps.view, marked) + 2)
        return np.column_stack([4 * known - 2, 8 * lead]).astype(np.float32)

    def revise(self, steps: Steps, held_out: Steps) -> dict[str, float]:
        """Fit how surprise shifts the odds. Returns the held-out log loss without and with it."""
        from sklearn.linear_model import LogisticRegression

        marked, scored = steps.correct >= 0, int(np.count_nonzero(held_out.correct >= 0))
        if len(np.unique(steps.correct[marked])) < 2 or not scored:
            return {}
        known, new = (np.column_stack([it.expected, it.surprise]) for it in (steps, held_out))
        losses = {}
        for name, width in (("mastery_alone", 1), ("with_strategy", 3)):
            found = LogisticRegression().fit(known[marked, :width], steps.correct[marked])
            chances = found.predict_proba(new[:, :width])[:, 1]
            losses[name] = -log_likelihood(chances, held_out.correct) / scored
        self._weights, self._usual = found.coef_[0, 1:], steps.surprise.mean(axis=0)
        return losses


def trace(log: Log, seed: int = 0) -> Mastery | None:
    """None for a log without outcomes."""
    return Mastery(log, seed) if log.has("correct") and log.has("skills") else None
