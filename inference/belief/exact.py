"""Exact marginals by a compiled junction tree with one clique per eliminated concept."""

import heapq
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.belief.network import Factor, Floats
from inference.compiled import compiled

Ints = NDArray[np.int64]
# Each concept with its neighbours at the moment it is eliminated.
Elimination = list[tuple[int, set[int]]]


def eliminate(neighbours: dict[int, set[int]], budget: int) -> Elimination | None:
    """A least-degree order, or None once its tables would pass `budget` entries."""
    graph = {concept: set(others) for concept, others in neighbours.items()}
    heap = [(len(others), concept) for concept, others in graph.items()]
    heapq.heapify(heap)
    order: Elimination = []
    while heap:
        degree, concept = heapq.heappop(heap)
        if concept not in graph or degree != len(graph[concept]):
            continue
        budget -= 2 << degree
        if budget < 0:
            return None
        others = graph.pop(concept)
        order.append((concept, others))
        for other in others:
            graph[other] |= others
            graph[other] -= {concept, other}
            heapq.heappush(heap, (len(graph[other]), other))
    return order


class JunctionTree:
    """Bit k of an entry's index is the state of the clique's k-th concept in elimination order.

    A separator is then a bit mask in its parent, and needs no index table.
    """

    def __init__(self, order: Elimination, factors: Sequence[Factor]) -> None:
        rank = {concept: place for place, (concept, _) in enumerate(order)}
        cliques = [sorted(rank[it] for it in (concept, *others)) for concept, others in order]

        def mask(members: Sequence[int]) -> int:
            return sum(1 << cliques[members[0]].index(member) for member in members)

        self._concepts = np.array(list(rank), np.int64)
        self._starts = np.cumsum([0, *(1 << len(clique) for clique in cliques)], dtype=np.int64)
        self._parents = np.array([it[1] if it[1:] else -1 for it in cliques], np.int64)
        self._masks = np.array([mask(it[1:]) if it[1:] else 0 for it in cliques], np.int64)
        self._tables = np.ones(self._starts[-1])
        for factor in factors:
            ranks = [rank[concept] for concept in factor.scope]
            axes = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)
            home = min(ranks)
            table = self._tables[self._starts[home] : self._starts[home + 1]]
            _absorb(table, mask(sorted(ranks)), factor.table.transpose(axes).flatten())

    def fill(self, odds: Floats, beliefs: Floats) -> None:
        _propagate(
            self._tables, self._starts, self._parents, self._masks, self._concepts, odds, beliefs
        )


# `(x - mask) & mask` steps through the subsets of a mask in increasing order.
@compiled
def _absorb(table: Floats, mask: int, message: Floats) -> None:
    rest = (len(table) - 1) & ~mask
    fixed = 0
    for value in message:
        free = 0
        while True:
            table[fixed | free] *= value
            free = (free - rest) & rest
            if free == 0:
                break
        fixed = (fixed - mask) & mask


@compiled
def _propagate(
    base: Floats,
    starts: Ints,
    parents: Ints,
    masks: Ints,
    concepts: Ints,
    odds: Floats,
    beliefs: Floats,
) -> None:
    tables = base.copy()
    messages = np.empty(len(base) // 2)
    for clique in range(len(concepts)):
        start, stop, parent = starts[clique] // 2, starts[clique + 1] // 2, parents[clique]
        total = 0.0
        for row in range(start, stop):
            tables[2 * row + 1] *= odds[concepts[clique]]
            messages[row] = tables[2 * row] + tables[2 * row + 1]
            total += messages[row]
        for row in range(start, stop):
            messages[row] *= (stop - start) / total
        if parent >= 0:
            above = tables[starts[parent] : starts[parent + 1]]
            _absorb(above, masks[clique], messages[start:stop])
    for clique in range(len(concepts) - 1, -1, -1):
        parent, mask = parents[clique], masks[clique]
        rest = (starts[parent + 1] - starts[parent] - 1) & ~mask
        fixed, understood = 0, 0.0
        for row in range(starts[clique] // 2, starts[clique + 1] // 2):
            share, free = (0.0 if parent >= 0 else 1.0), 0
            while parent >= 0:
                share += tables[starts[parent] + (fixed | free)]
                free = (free - rest) & rest
                if free == 0:
                    break
            share /= tables[2 * row] + tables[2 * row + 1]
            tables[2 * row] *= share
            tables[2 * row + 1] *= share
            understood += tables[2 * row + 1]
            fixed = (fixed - mask) & mask
        beliefs[concepts[clique]] = understood
