"""The training views that bear on a case: other students' on like problems, and the student's own.

A student's own views of the case's problem are never among them, so a training case sees what a
new one would. Nothing of the case is read but its objects: no times and no row numbers.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inference.compiled import compiled
from inference.strategy.memory import (
    FIRST_KC,
    NAME,
    PROBLEM,
    SECTION,
    SHAPE,
    STUDENT,
    TEMPLATE,
    VIEW,
    Cases,
    Floats,
    Ints,
    Memory,
)

# Slots for others on this problem, others on like problems, own in this section, own elsewhere,
# own earlier views of this problem, and others' first views, which such a view may be continuing.
BOUNDS = (0, 48, 72, 84, 100, 104, 128)
PEERS, KIN, NEAR, FAR, EARLIER, RESUMED = range(6)
GROUPS = len(BOUNDS) - 1
# Pools in the order they are drawn on: group, columns to agree in, and weight.
POOLS = (
    (PEERS, (PROBLEM, VIEW), 1.0),
    (PEERS, (PROBLEM,), 0.15),
    (KIN, (SECTION, SHAPE, VIEW), 1.0),
    (KIN, (SECTION, TEMPLATE, VIEW), 0.3),
    (KIN, (SECTION, VIEW), 0.1),
    (KIN, (SECTION,), 0.03),
    (KIN, (SHAPE, VIEW), 0.03),
    (KIN, (TEMPLATE,), 0.01),
    (KIN, (), 0.003),
)
MOST_SCANNED = 400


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
def _draw(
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
def _own(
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


def _keys(objects: Ints, columns: tuple[int, ...]) -> NDArray[np.int64]:
    """One number per combination, which is negative if any object is unknown."""
    keys = np.zeros(len(objects), np.int64)
    for column in columns:
        values = objects[:, column]
        keys = keys * 2 + (values > 1) if column == VIEW else (keys << 28) + values
    known = (objects[:, [it for it in columns if it != VIEW]] >= 0).all(axis=1)
    return np.where(known, keys, -1)


def _spans(ordered: NDArray[np.integer], wanted: NDArray[np.integer]) -> Ints:
    ends = np.searchsorted(ordered, wanted, "left"), np.searchsorted(ordered, wanted, "right")
    return np.column_stack(ends).astype(np.int32)


class Finder:
    """Arrays over objects have a last entry for the unknown one, which -1 selects."""

    def __init__(self, memory: Memory) -> None:
        self._known = known = memory.cases.objects
        shuffled = np.random.default_rng(0).permutation(len(known)).astype(np.int32)
        self._pools = []
        for _, columns, _ in POOLS:
            keys = _keys(known, columns)
            pool = shuffled[np.argsort(keys[shuffled], kind="stable")]
            self._pools.append((pool, keys[pool]))
        sections, problems = (len(memory.names[it]) + 1 for it in ("section", "problem"))
        self.places = self._usual_place(PROBLEM, problems, ["student", "section"])
        self._stages = self._usual_place(SECTION, sections, ["student"])
        counts = np.zeros((sections, len(memory.kcs)), np.float32)
        np.add.at(counts, (known[memory.cases.owners, SECTION], memory.cases.tokens), 1)
        roots = np.sqrt(counts[:, FIRST_KC:])
        self._profiles = roots / np.maximum(np.linalg.norm(roots, axis=1, keepdims=True), 1)

    def _usual_place(self, column: int, size: int, within: list[str]) -> Floats:
        """How far through a section a problem comes, or through the curriculum a section does."""
        table = pl.DataFrame(
            self._known[:, [STUDENT, SECTION]], ["student", "section"], orient="row"
        )
        share = table.select(((pl.int_range(pl.len()) + 0.5) / pl.len()).over(within))
        objects = self._known[:, column]
        total = np.bincount(objects, share.to_series().to_numpy(), size)
        return ((total + 0.5) / (np.bincount(objects, minlength=size) + 1)).astype(np.float32)

    def find(self, cases: Cases, *, earlier: bool = False) -> Neighbours:
        """With `earlier`, cases draw on one another, numbered after the memory's views."""
        objects, known = cases.objects, self._known
        views = np.zeros((len(cases), BOUNDS[-1]), np.int32)
        weights = np.zeros(views.shape, np.float32)
        for (group, columns, weight), (pool, keys) in zip(POOLS, self._pools, strict=True):
            spans = _spans(keys, _keys(objects, columns))
            _draw(objects, known, pool, spans, group, weight, views, weights)
        spans = _spans(known[:, STUDENT], objects[:, STUDENT])
        _own(objects, known, spans, self.places, self._stages, self._profiles, views, weights)
        if earlier:
            before = np.arange(len(cases))
            for back, slot in enumerate(range(BOUNDS[EARLIER], BOUNDS[EARLIER + 1])):
                before = np.where(before < 0, -1, cases.previous[before])
                views[:, slot], weights[:, slot] = len(known) + before, (before >= 0) * 0.6**back
            first = objects.copy()
            first[:, VIEW] = 1
            pool, keys = self._pools[0]
            spans = _spans(keys, np.where(cases.previous < 0, -1, _keys(first, POOLS[0][1])))
            _draw(objects, known, pool, spans, RESUMED, 1.0, views, weights)
        return Neighbours(views, weights)
