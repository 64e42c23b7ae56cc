"""Loopy propagation and Gibbs sampling, for networks too tangled for a junction tree."""

from collections.abc import Sequence

import numpy as np

from inference.belief.exact import Ints
from inference.belief.network import Factor, Floats
from inference.compiled import compiled

TOLERANCE = 1e-8
MOST_SWEEPS = 200


class FactorGraph:
    """Factors in flat arrays. Bit k of an entry's index is the state of the k-th in its scope."""

    def __init__(self, factors: Sequence[Factor]) -> None:
        self._scopes = np.array([it for factor in factors for it in factor.scope], np.int64)
        self._edges = np.cumsum([0, *(len(it.scope) for it in factors)], dtype=np.int64)
        self._starts = np.cumsum([0, *(it.table.size for it in factors)], dtype=np.int64)
        self._tables = np.concatenate([np.empty(0), *(it.table.ravel("F") for it in factors)])

    def propagate(self, odds: Floats) -> Floats:
        """It starts afresh each time, so the result depends on the evidence and not its order."""
        posterior = odds.copy()
        _loopy(self._scopes, self._edges, self._starts, self._tables, posterior)
        return posterior / (1 + posterior)

    def sample(self, odds: Floats, sweeps: int, rng: np.random.Generator) -> Floats:
        """Marginals by Gibbs sampling, after a burn-in of a tenth as many sweeps."""
        by_concept = np.argsort(self._scopes, kind="stable")
        firsts = np.searchsorted(self._scopes[by_concept], np.arange(len(odds) + 1))
        factors = np.searchsorted(self._edges, by_concept, side="right") - 1
        bits = 1 << (by_concept - self._edges[factors])
        beliefs: Floats = _gibbs(
            firsts, factors, bits, self._starts, self._tables, odds, sweeps, rng
        )
        return beliefs


@compiled
def _loopy(scopes: Ints, edges: Ints, starts: Ints, tables: Floats, odds: Floats) -> None:
    messages = np.ones(len(scopes))
    for _ in range(MOST_SWEEPS):
        moved = 0.0
        for factor in range(len(edges) - 1):
            first, arity, at = edges[factor], edges[factor + 1] - edges[factor], starts[factor]
            if arity == 2:
                a, b = scopes[first], scopes[first + 1]
                from_a, from_b = odds[a] / messages[first], odds[b] / messages[first + 1]
                neither, only_a, only_b, both = (
                    tables[at],
                    tables[at + 1],
                    tables[at + 2],
                    tables[at + 3],
                )
                to_a = (only_a + both * from_b) / (neither + only_b * from_b)
                to_b = (only_b + both * from_a) / (neither + only_a * from_a)
                moved = max(moved, abs(to_a - messages[first]), abs(to_b - messages[first + 1]))
                messages[first], messages[first + 1] = to_a, to_b
                odds[a], odds[b] = from_a * to_a, from_b * to_b
                continue
            for k in range(arity):
                off = on = 0.0
                for entry in range(1 << arity):
                    value = tables[at + entry]
                    for other in range(arity):
                        if other != k and entry >> other & 1:
                            value *= odds[scopes[first + other]] / messages[first + other]
                    if entry >> k & 1:
                        on += value
                    else:
                        off += value
                moved = max(moved, abs(on / off - messages[first + k]))
                odds[scopes[first + k]] *= on / off / messages[first + k]
                messages[first + k] = on / off
        if moved < TOLERANCE:
            break


@compiled
def _gibbs(
    firsts: Ints,
    factors: Ints,
    bits: Ints,
    starts: Ints,
    tables: Floats,
    odds: Floats,
    sweeps: int,
    rng: np.random.Generator,
) -> Floats:
    entries = np.zeros(len(starts), np.int64)
    beliefs = np.zeros(len(odds))
    for sweep in range(-(sweeps // 10), sweeps):
        for concept in range(len(odds)):
            ratio = odds[concept]
            for edge in range(firsts[concept], firsts[concept + 1]):
                at, entry, bit = starts[factors[edge]], entries[factors[edge]], bits[edge]
                ratio *= tables[at + (entry | bit)] / tables[at + (entry & ~bit)]
            chance = ratio / (1 + ratio)
            # Averaging the conditional rather than the draw lowers the variance.
            if sweep >= 0:
                beliefs[concept] += chance / sweeps
            understood = rng.random() < chance
            for edge in range(firsts[concept], firsts[concept + 1]):
                entries[factors[edge]] &= ~bits[edge]
                entries[factors[edge]] |= bits[edge] * understood
    return beliefs
