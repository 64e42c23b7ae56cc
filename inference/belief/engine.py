"""Beliefs from evidence: exact for each connected part that allows it, approximate for the rest."""

import networkx as nx
import numpy as np

from inference.belief.approximate import FactorGraph
from inference.belief.exact import Elimination, JunctionTree, eliminate
from inference.belief.network import Floats, Network

# Table entries in all. About 2 ms an update, which leaves most of a frame for painting.
EXACT_BUDGET = 400_000
SWEEPS = 20_000


class Engine:
    def __init__(self, network: Network, budget: int = EXACT_BUDGET) -> None:
        self.network = network
        self._prior_odds = network.priors / (1 - network.priors)
        graph: nx.Graph[int] = nx.empty_graph(len(network.labels))
        graph.add_edges_from(
            (a, b) for it in network.factors for a in it.scope for b in it.scope if a < b
        )
        order: Elimination = []
        for part in sorted(nx.connected_components(graph), key=len):
            found = eliminate({concept: set(graph[concept]) for concept in part}, budget) or []
            budget -= sum(2 << len(others) for _, others in found)
            order += found
        exact = {concept for concept, _ in order}
        self.is_exact = len(exact) == len(network.labels)
        self._tree = JunctionTree(order, [it for it in network.factors if it.scope[0] in exact])
        self._rest = FactorGraph([it for it in network.factors if it.scope[0] not in exact])

    def beliefs(self, ratios: Floats) -> Floats:
        """P(understood) per concept, given each one's likelihood ratio."""
        odds = self._prior_odds * ratios
        beliefs = np.empty(len(odds)) if self.is_exact else self._rest.propagate(odds)
        self._tree.fill(odds, beliefs)
        return beliefs

    def sampled(self, ratios: Floats, rng: np.random.Generator, sweeps: int = SWEEPS) -> Floats:
        """The same by Markov chain Monte Carlo."""
        return FactorGraph(self.network.factors).sample(self._prior_odds * ratios, sweeps, rng)
