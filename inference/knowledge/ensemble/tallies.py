"""What other students did on each item, skill, problem, section and unit.

A fitted student is in one of several groups, and sees the tallies without their own group's
answers. So the learners meet the same kind of figure in training as they will for a new student.
"""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from inference.knowledge.arrays import Floats, Ints, find
from inference.knowledge.ensemble.runs import Keys, mixed
from inference.knowledge.ensemble.steps import MEASURES, Steps

# The commonest keys that one tally keeps, which bounds a model's size.
MOST_KEYS = 1_000_000
MEASURED = ("skill", "item")


class Tally(TypedDict):
    columns: list[str]
    keys: Keys
    sums: NDArray[np.float32]  # a row for each column
    group_keys: Keys
    group_sums: NDArray[np.float32]


def form(steps: Steps, usual: float) -> Floats:
    """A chance of being right from the student's record alone, with nothing fitted."""
    overall = steps.by("student").mean(steps.correct, 0.97, 4, usual)
    return steps.by("skill").mean(steps.correct, 0.8, 2, overall)


def _hindsight(steps: Steps, usual: float) -> Floats:
    """The same from all of the student's other answers. Only other students ever see it."""
    marked, right = ~np.isnan(steps.correct), np.nan_to_num(steps.correct)
    chance = np.full(len(right), usual)
    for run in (steps.student, steps.by("skill").number):
        others, answers = (np.bincount(run, it)[run] - it for it in (right, marked))
        chance = (others + 4 * chance) / (answers + 4)
    return chance


def _summed(keys: Keys, values: list[Floats]) -> tuple[Keys, NDArray[np.float32]]:
    distinct, place = np.unique(keys, return_inverse=True)
    return distinct, np.array([np.bincount(place, it) for it in values], np.float32)


def count(steps: Steps, group: Ints, usual: float) -> dict[str, Tally]:
    """`group` is each step's, or -1 for a student whom no learner will see."""
    marked, expected = ~np.isnan(steps.correct), form(steps, usual)
    basics = {
        "answers": marked.astype(float),
        "right": np.nan_to_num(steps.correct),
        "form": expected * marked,
        "lift": np.nan_to_num(steps.correct - _hindsight(steps, usual)),
    }
    measures: dict[str, Floats] = {}
    for name in (it for it in MEASURES if it in steps.numbers):
        known, values = ~np.isnan(steps.numbers[name]), np.nan_to_num(steps.numbers[name])
        measures |= {f"{name} count": known, name: values, f"{name} squares": values**2}
    tallies, grouped = {}, np.flatnonzero(group >= 0)
    for name, keys in steps.situations():
        columns = basics | measures if name in MEASURED else basics
        distinct, sums = _summed(keys, list(columns.values()))
        kept = np.sort(np.argsort(-sums[0], kind="stable")[:MOST_KEYS])
        own = _summed(
            mixed(keys[grouped], group[grouped]), [it[grouped] for it in columns.values()]
        )
        tallies[name] = Tally(
            columns=list(columns),
            keys=distinct[kept],
            sums=sums[:, kept],
            group_keys=own[0],
            group_sums=own[1],
        )
    return tallies


def without(tally: Tally, groups: Ints) -> Tally:
    """The tally as if these groups had never answered."""
    sums = tally["sums"].copy()
    for group in groups:
        own = find(tally["group_keys"], mixed(tally["keys"], np.array([group])))
        sums[:, own >= 0] -= tally["group_sums"][:, own[own >= 0]]
    return {**tally, "sums": sums}


def look_up(tally: Tally, keys: Keys, group: Ints) -> dict[str, Floats]:
    """Each step's sums, less those of its group."""
    place = find(tally["keys"], keys)
    sums = np.where(place >= 0, tally["sums"][:, place], 0).astype(np.float64)
    members = np.flatnonzero((place >= 0) & (group >= 0))
    own = find(tally["group_keys"], mixed(keys[members], group[members]))
    sums[:, members[own >= 0]] -= tally["group_sums"][:, own[own >= 0]]
    return dict(zip(tally["columns"], sums, strict=True))
