"""The belief network's tables, defined once for every engine.

Each concept is a root that is understood or not. Each linked pair has a child that is always
observed, so cycles among the links put no cycle in the network. A `Factor` is such a child's
likelihood.
"""

from dataclasses import dataclass
from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from ontology.course import Course
from ontology.spec import Tracing

Floats = NDArray[np.float64]

# Divided by sqrt(degree × degree), so a hub is swayed no more than a leaf. Below 4, loopy
# propagation has a single fixed point.
COUPLING = 1.4
# Odds of understanding a concept, relative to its prior, without and with what it needs.
UNMET, MET = 0.4, 2.0


@dataclass(frozen=True, slots=True)
class Factor:
    """`table[a, b, ...]` is indexed by the states of `scope`, with 1 for understood."""

    name: str
    scope: tuple[int, ...]
    table: Floats


@dataclass(frozen=True)
class Network:
    labels: list[str]
    priors: Floats
    factors: list[Factor]


def coupling(strength: float, p: float, q: float) -> Floats:
    """A positive coupling, so good news about one concept is never bad news about another.

    It is centred on the priors `p` and `q`, which it therefore leaves nearly as they are.
    """
    return np.array([[exp(strength * (a - p) * (b - q)) for b in (0, 1)] for a in (0, 1)])


def gate(prior: float, needs: int, *, needs_all: bool) -> Floats:
    """P(concept | needs) / P(concept): an AND or OR node, which is silent about the needs alone."""
    count = np.indices((2,) * needs).sum(axis=0)
    odds = prior / (1 - prior) * np.where(count == needs if needs_all else count > 0, MET, UNMET)
    understood = odds / (1 + odds)
    return np.stack([(1 - understood) / (1 - prior), understood / prior])


def network_of(course: Course) -> Network:
    usual = Tracing()
    priors = [(concept.tracing or usual).prior for concept in course.concepts]
    degrees = [len(course.neighbours(concept)) for concept in range(len(priors))]
    factors = [
        Factor(
            "link",
            (a, b),
            coupling(COUPLING / sqrt(degrees[a] * degrees[b]), priors[a], priors[b]),
        )
        for a, b in course.between
        if a != b
    ]
    for number, concept in enumerate(course.concepts):
        for name, labels in (("all", concept.needs_all), ("any", concept.needs_any)):
            if needs := sorted(set(map(course.number, labels)) - {number}):
                table = gate(priors[number], len(needs), needs_all=name == "all")
                factors.append(Factor(f"needs_{name}", (number, *needs), table))
    return Network(course.labels, np.array(priors), factors)
