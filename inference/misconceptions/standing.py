"""Whether a link that several students share is more likely wrong, or missing from the course."""

from collections.abc import Collection
from functools import cached_property
from math import exp, lgamma, sqrt
from statistics import NormalDist
from typing import Literal

import numpy as np

from inference.misconceptions.evidence import Evidence, Statement
from ontology.falsehood import is_false

Standing = Literal["wrong", "open", "credible"]
# The chance, for a whole class, of doubting a true link that is drawn as often as the course's own,
# and one that is drawn less often.
DOUBT_IF_USUAL, DOUBT_IF_RARE = 0.005, 0.05


class Standings:
    """A link is `credible` if it is drawn like a true one, and `open` if too few drew it to say."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        counts = [len(it) for it in evidence.right.values()] or [0]
        rare, self.usual = np.quantile(counts, [0.05, 0.5]).tolist()
        self._enough = max(2, min(rare, 0.6 * self.usual))
        silent = {
            statement: drawers
            for statement, drawers in evidence.other.items()
            if not is_false(evidence.course, next(iter(drawers.values())).judgement)
        }
        shared = sum(len(it) >= self._enough for it in silent.values())
        self._comparisons = max(1, shared)
        self._standings = {it: self._weigh(it, drawers) for it, drawers in silent.items()}

    def __getitem__(self, statement: Statement) -> Standing:
        return self._standings.get(statement, "wrong")

    def _weigh(self, statement: Statement, drawers: Collection[int]) -> Standing:
        count = len(drawers)
        if count >= max(3, len(self.evidence.attempts) / 20):
            doubt = DOUBT_IF_USUAL if count > 0.75 * self.usual else DOUBT_IF_RARE
            chance = min(self.chance_so_weak(drawers), self._chance_so_apart(statement, drawers))
            if chance < doubt / self._comparisons:
                return "wrong"
        return "credible" if count >= self._enough else "open"

    @cached_property
    def _verdicts(self) -> np.ndarray:
        """Each student's counts of right links and of the others."""
        rights = [
            sum(it.judgement.verdict.is_right for it in own) for own in self.evidence.attempts
        ]
        return np.array([rights, [len(it) for it in self.evidence.attempts]], float)

    def chance_so_weak(self, drawers: Collection[int]) -> float:
        """The chance that a random group does as badly on its other links as these students."""
        right, drawn = self._verdicts
        members, size = list(drawers), len(right)
        others = drawn.copy()
        others[members] -= 1
        shares = (right + 1) / (others + 2)
        # Sampling without replacement.
        spread = shares.std() * sqrt((size - len(members)) / max(size - 1, 1) / len(members))
        if spread < 1e-9:
            return 1.0
        # Where everyone does about as well, a small difference is sure but means nothing.
        return NormalDist().cdf((shares[members].mean() - shares.mean() + 0.02) / spread)

    def _chance_so_apart(self, statement: Statement, drawers: Collection[int]) -> float:
        """The chance that so few of them also drew a course link that this one could replace."""
        evidence, links = self.evidence, self.evidence.vocabulary.links
        nearby = {
            links[link.number]
            for end in statement[::2]
            for link in evidence.course.touching[end]
            if link.number in links
        }
        rivals = [
            evidence.right[it]
            for it in nearby
            if it[:2] == statement[:2] or it[1:] == statement[1:]
        ]
        size = len(evidence.attempts)
        chances = [
            _at_most(len(it.intersection(drawers)), len(drawers), len(it), size) for it in rivals
        ]
        return min(chances) * len(chances) if chances else 1.0


def _at_most(shared: int, one: int, other: int, size: int) -> float:
    """The hypergeometric chance that two random groups have this many in common, or fewer."""

    def ways(total: int, chosen: int) -> float:
        return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)

    return sum(
        exp(ways(other, both) + ways(size - other, one - both) - ways(size, one))
        for both in range(max(0, one + other - size), shared + 1)
    )
