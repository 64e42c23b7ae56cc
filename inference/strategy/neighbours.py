"""The training views that bear on a case: other students' on like problems, and the student's own.

A student's own views of the case's problem are never among them, so a training case sees what a
new one would. Nothing of the case is read but its objects: no times and no row numbers.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inference.compiled import compiled
from inference.strategy.memory import (
    NAME,
    PROBLEM,
    SECTION,
    STUDENT,
    TEMPLATE,
    VIEW,
    Floats,
    Ints,
)

# Slots for others on this problem, others on like problems, own in this section, own elsewhere,
# the others most like this student, own earlier views of this problem, and others' first views,
# which a later view may be continuing.
BOUNDS = (0, 64, 88, 100, 116, 132, 136, 160)
PEERS, KIN, NEAR, FAR, ALIKE, EARLIER, RESUMED = range(7)
GROUPS = len(BOUNDS) - 1
MOST_SCANNED = 400
# How many of a peer's views either side are compared with the student's, and how much that counts.
AROUND, SHARPNESS = 30, 6.0


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Views of the memory in the slots of BOUNDS. An empty slot has weight 0."""

    views: Ints
    weights: Floats

    def __getitem__(self, rows: slice | NDArray[np.integer]) -> "Neighbours":
        return Neighbours(self.views[rows], self.weights[rows])

    def mean(self, group: int, values: Floats) -> Floats:
        """The weighted mean of a row of values per view, shrunk towards zero."""
        slots = slice(BOUNDS[group], BOUNDS[group + 1])
        weights = self.weights[:, slots]
        total = np.einsum("cs,csv->cv", weights, values[self.views[:, slots]])
        return np.asarray(total / (weights.sum(1, keepdims=True) + 0.1), np.float32)


@compiled
def fill_from_pool(
    cases: Ints,
    known: Ints,
    pool: Ints,
    spans: Ints,
    group: int,
    weight: float,
    views: Ints,
    weights: Floats,
) -> None:
    first, last = BOUNDS[group], BOUNDS[group + 1]
    taken = np.full(len(known), -1, np.int32)
    for case in range(len(cases)):
        slot = first
        while slot < last and weights[case, slot] > 0:
            taken[views[case, slot]] = case
            slot += 1
        start, size = spans[case, 0], spans[case, 1] - spans[case, 0]
        # Each student reads a large pool from a different place, so all of it is used.
        offset = (cases[case, STUDENT] + 1) * 7919
        for step in range(min(size, MOST_SCANNED)):
            if slot == last:
                break
            view = pool[start + (offset + step) % size]
            if taken[view] == case or known[view, STUDENT] == cases[case, STUDENT]:
                continue
            if group == KIN and known[view, PROBLEM] == cases[case, PROBLEM]:
                continue
            views[case, slot], weights[case, slot] = view, weight
            slot += 1


@compiled
def fill_own(
    cases: Ints,
    known: Ints,
    spans: Ints,
    places: Floats,
    stages: Floats,
    profiles: Floats,
    views: Ints,
    weights: Floats,
) -> None:
    likeness = np.zeros(len(profiles), np.float32)
    compared = -2
    for case in np.argsort(cases[:, SECTION]):
        it = cases[case]
        if it[SECTION] != compared:
            compared = it[SECTION]
            for other in range(len(profiles)):
                likeness[other] = 0
                for kc in range(profiles.shape[1]):
                    likeness[other] += profiles[compared, kc] * profiles[other, kc]
        # The case's moment is that of the student's view nearest to it in the curriculum.
        rank, moment, nearest = 0, 0, np.inf
        for view in range(spans[case, 0], spans[case, 1]):
            if known[view, NAME] != it[NAME]:
                gap = abs(places[known[view, PROBLEM]] - places[it[PROBLEM]])
                if known[view, SECTION] != it[SECTION]:
                    gap = 1 + abs(stages[known[view, SECTION]] - stages[it[SECTION]])
                if gap < nearest:
                    moment, nearest = rank, gap
                rank += 1
        rank = 0
        for view in range(spans[case, 0], spans[case, 1]):
            if known[view, NAME] == it[NAME]:
                continue
            distance = abs(rank - moment)
            rank += 1
            weight = 1.0 if (known[view, VIEW] > 1) == (it[VIEW] > 1) else 0.4
            if known[view, SECTION] == it[SECTION]:
                group = NEAR
                weight *= np.exp(-2 * abs(places[known[view, PROBLEM]] - places[it[PROBLEM]]))
                weight *= 1.0 if known[view, TEMPLATE] == it[TEMPLATE] else 0.5
            else:
                group = FAR
                weight *= (0.01 + likeness[known[view, SECTION]] ** 2) / (1 + distance / 12)
            weakest = BOUNDS[group]
            for slot in range(weakest, BOUNDS[group + 1]):
                if weights[case, slot] < weights[case, weakest]:
                    weakest = slot
            if weight > weights[case, weakest]:
                views[case, weakest], weights[case, weakest] = view, weight


@compiled
def _agreement(tokens: Ints, starts: Ints, one: int, other: int) -> float:
    sizes = starts[one + 1] - starts[one] - 1, starts[other + 1] - starts[other] - 1
    same = 0
    for at in range(1, min(sizes) + 1):
        same += tokens[starts[one] + at] == tokens[starts[other] + at]
    return float(same / max(sizes))


@compiled
def fill_alike(known: Ints, tokens: Ints, starts: Ints, views: Ints, weights: Floats) -> None:
    """Choose the peers who agreed most with the student on the section's other problems."""
    agreed = np.zeros(BOUNDS[KIN], np.float32)
    scores = np.zeros(BOUNDS[KIN], np.float32)
    for case in range(len(views)):
        scores[:], total = 0, 0.0
        for near in range(BOUNDS[NEAR], BOUNDS[NEAR + 1]):
            own, weight = views[case, near], weights[case, near]
            if weight == 0:
                continue
            found, summed = 0, 0.0
            for slot in range(BOUNDS[KIN]):
                peer, agreed[slot] = views[case, slot], -1
                if weights[case, slot] == 0:
                    continue
                for view in range(max(0, peer - AROUND), min(len(known), peer + AROUND)):
                    if (
                        known[view, PROBLEM] == known[own, PROBLEM]
                        and known[view, STUDENT] == known[peer, STUDENT]
                        and (known[view, VIEW] > 1) == (known[own, VIEW] > 1)
                    ):
                        agreed[slot] = _agreement(tokens, starts, own, view)
                        found, summed = found + 1, summed + agreed[slot]
                        break
            total += weight
            for slot in range(BOUNDS[KIN]):
                if agreed[slot] >= 0:
                    scores[slot] += weight * (agreed[slot] - summed / found)
        if total > 0:
            for slot in range(BOUNDS[KIN]):
                likeness = np.exp(SHARPNESS * scores[slot] / np.sqrt(total + 0.3))
                scores[slot] = weights[case, slot] * likeness
            for slot in range(BOUNDS[ALIKE], BOUNDS[ALIKE + 1]):
                best = np.argmax(scores)
                views[case, slot], weights[case, slot] = views[case, best], scores[best] / 4
                scores[best] = 0
