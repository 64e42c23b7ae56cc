"""Indexes over a memory, from which each case's neighbours are found."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inference.strategy.memory import (
    FIRST_KC,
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
from inference.strategy.neighbours import (
    BOUNDS,
    EARLIER,
    KIN,
    PEERS,
    RESUMED,
    Neighbours,
    fill_alike,
    fill_from_pool,
    fill_own,
)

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
        self._cases = memory.cases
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
            fill_from_pool(objects, known, pool, spans, group, weight, views, weights)
        spans = _spans(known[:, STUDENT], objects[:, STUDENT])
        fill_own(objects, known, spans, self.places, self._stages, self._profiles, views, weights)
        fill_alike(known, self._cases.tokens, self._cases.starts, views, weights)
        if earlier:
            before = np.arange(len(cases))
            for back, slot in enumerate(range(BOUNDS[EARLIER], BOUNDS[EARLIER + 1])):
                before = np.where(before < 0, -1, cases.previous[before])
                views[:, slot], weights[:, slot] = len(known) + before, (before >= 0) * 0.6**back
            first = objects.copy()
            first[:, VIEW] = 1
            pool, keys = self._pools[0]
            spans = _spans(keys, np.where(cases.previous < 0, -1, _keys(first, POOLS[0][1])))
            fill_from_pool(objects, known, pool, spans, RESUMED, 1.0, views, weights)
        return Neighbours(views, weights)
