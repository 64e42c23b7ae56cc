"""Splitting a log for cross-validation."""

from typing import NamedTuple

import numpy as np

from inference.knowledge.arrays import Flags, Ints
from inference.knowledge.evaluation.plan import Plan
from inference.knowledge.skills import visits
from inference.logs import Log
from ontology.errors import InputError


class Folds(NamedTuple):
    by: str
    part: Ints  # each step's; by time, part 0 is only ever fitted to
    tested: list[int]
    wording: str

    def fitted(self, part: int) -> Flags:
        return np.asarray(self.part != part if self.by == "student" else self.part < part)

    def shown(self, part: int) -> Flags:
        """The steps to predict: those that are scored, and what came before them."""
        return np.asarray(self.part == part if self.by == "student" else self.part <= part)


def _by_student(log: Log, folds: int, random: np.random.Generator) -> tuple[Ints, str]:
    data = log.encoded
    answering = random.permutation(np.unique(data.student.codes[data.correct >= 0]))
    if len(answering) < 2:
        remedy = "Compare by time instead."
        raise InputError(
            f"needs two students with answers to compare by student. {remedy}", log.name
        )
    part = np.zeros(len(data.student.names), np.int8)
    part[answering] = np.arange(len(answering)) % folds
    return part[data.student.codes], "by student"


def _by_time(log: Log, folds: int) -> tuple[Ints, str]:
    """By the clock if every step has a time. Else each student's own sequence is cut alike."""
    data = log.encoded
    if log.has("time") and not log.steps["time"].has_nulls():
        times = log.steps["time"].to_physical().to_numpy()
        edges = np.sort(times)[np.arange(1, folds + 1) * len(log) // (folds + 1)]
        part = np.searchsorted(edges, times, "right")
        # The log's own order outranks its clock, so it must agree that the past came first.
        ranked = data.student.codes[data.sequence].astype(np.int64) * (folds + 1)
        part[data.sequence] = np.maximum.accumulate(ranked + part[data.sequence]) - ranked
        if part.min() < part.max():
            return part, "by time"
    sizes, part = np.diff(data.student_starts), np.empty(len(log), np.int64)
    place = np.arange(len(log)) - np.repeat(data.student_starts[:-1], sizes)
    part[data.sequence] = place * (folds + 1) // np.repeat(sizes, sizes)
    return part, "by each student's own order, for want of times"


def split(log: Log, plan: Plan, random: np.random.Generator) -> Folds:
    """A fold with no answers to fit to or to score is left out."""
    by_student = plan.by == "student"
    part, wording = (
        _by_student(log, plan.folds, random) if by_student else _by_time(log, plan.folds)
    )
    answered = np.unique(part[log.encoded.correct >= 0]).tolist()
    if len(answered) < 2:
        raise InputError("has too few answers to split into earlier and later ones.", log.name)
    return Folds(plan.by, part, answered if by_student else answered[1:], wording)


def new_skill(log: Log) -> Flags:
    """The steps before which the student had no step with the same skill, or set of skills."""
    seen, new = visits(log, "set"), np.zeros(len(log), bool)
    new[seen.step[seen.first]] = True
    return new
