"""The three small networks that weigh the evidence, each fitted by `tools.reader`."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from inference.reading.routes import DrawnLink, Route
from inference.reading.weights import SCORER_WEIGHTS, Floats


class Outcome(IntEnum):
    """What a student's link does with a statement of the course."""

    SAYS = 0
    DENIES = 1
    REVERSES = 2
    OTHER = 3


class Scorer(NamedTuple):
    """Several networks of one hidden layer, whose probabilities are averaged."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def chances(self, features: Floats) -> Floats:
        """By row and class."""
        logits = np.maximum(features @ self.hidden + self.hidden_bias, 0) @ self.output
        logits += self.output_bias
        chances: Floats = np.exp(logits - np.logaddexp.reduce(logits, -1, keepdims=True)).mean(0)
        return chances


@dataclass(frozen=True)
class Scorers:
    """`naming` says whether a box names a concept, and `ranking` whether a link is about a route.

    `deciding` adds the comparer's view of that route, and gives the chance of each Outcome.
    """

    naming: Scorer
    ranking: Scorer
    deciding: Scorer

    @classmethod
    def shipped(cls) -> "Scorers":
        with np.load(SCORER_WEIGHTS) as saved:
            return cls(
                *(
                    Scorer(*(saved[f"{name}.{part}"] for part in Scorer._fields))
                    for name in ("naming", "ranking", "deciding")
                )
            )


def decision_features(features: Floats, rank: float, comparison: Floats) -> Floats:
    odds = np.log((rank + 1e-3) / (1 - rank + 1e-3))
    parts = [features, np.array([odds]), np.maximum(comparison, -8), np.exp(comparison)]
    return np.concatenate(parts, dtype=np.float32)


def ranked(
    link: DrawnLink, routes: Sequence[Route], ranking: Scorer
) -> list[tuple[float, Route, Floats]]:
    """Each route with the chance that the link is about it, and its features, likeliest first."""
    if not routes:
        return []
    features = link.features(routes)
    found = zip(ranking.chances(features)[:, 1].tolist(), routes, features, strict=True)
    return sorted(found, key=lambda scored: -scored[0])
