"""All that the network is told about some cases before their first step."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from inference.strategy.finder import Finder
from inference.strategy.memory import PROBLEM, VIEW, Cases, Floats, Memory, pack
from inference.strategy.neighbours import FAR, NEAR, Neighbours

# Four traits of the view, then two of the student's mastery in this section and two elsewhere.
TRAITS, FIRST_MASTERY_TRAIT = 8, 4


@dataclass(frozen=True, eq=False)
class Situations:
    cases: Cases
    neighbours: Neighbours
    places: Floats

    @classmethod
    def of(cls, finder: Finder, cases: Cases, *, earlier: bool = False) -> Self:
        places = finder.places[cases.objects[:, PROBLEM]]
        return cls(cases, finder.find(cases, earlier=earlier), places)

    def traits(self, memory: Memory) -> Floats:
        view = np.maximum(self.cases.objects[:, VIEW], 1)
        mastery = [self.neighbours.mean(group, memory.mastery) for group in (NEAR, FAR)]
        columns = [view > 1, view > 2, np.log(view) / 2, self.places, *mastery]
        return np.column_stack(columns).astype(np.float32)

    def supposing(self, rows: NDArray[np.int64], strategies: list[tuple[int, ...]]) -> Self:
        """These cases, had they been solved in these ways."""
        tokens, starts = pack(np.array([len(it) for it in strategies]), np.concatenate(strategies))
        cases = Cases(self.cases.objects[rows], np.full(len(rows), -1, np.int32), tokens, starts)
        return replace(
            self, cases=cases, neighbours=self.neighbours[rows], places=self.places[rows]
        )
