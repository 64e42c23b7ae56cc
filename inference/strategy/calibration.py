"""From the network's chance of a whole strategy to how often such strategies turn out right."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from inference.knowledge.arrays import Floats, logistic, logit

# With little held-out data the map stays near the identity, which counts as this many strategies.
PRIOR_WORTH = 40


def _odds(chances: Floats) -> Floats:
    return logit(np.clip(chances, 1e-300, 1 - 1e-6))


@dataclass(frozen=True)
class Calibration:
    """`temperature` divides each step's logits. The other two are Platt's map of the log odds."""

    temperature: float = 1.0
    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, chances: Floats) -> Floats:
        """For different strategies of one view, so they add up to 1 at most."""
        mapped = logistic(self.slope * _odds(chances) + self.shift)
        return np.asarray(mapped / max(1.0, mapped.sum()))

    @classmethod
    def fit(cls, temperature: float, chances: Floats, right: NDArray[np.bool_]) -> Self:
        from sklearn.linear_model import LogisticRegression

        grid = np.linspace(0.05, 0.95, 10)
        # Hopeless strategies say nothing about the slope, but would have great leverage.
        odds = np.maximum(_odds(np.concatenate([chances, grid, grid])), -25)[:, None]
        outcomes = np.concatenate([right, np.repeat([True, False], len(grid))])
        prior = np.concatenate([grid, 1 - grid]) * PRIOR_WORTH / len(grid)
        weights = np.concatenate([np.ones(len(right)), prior])
        found = LogisticRegression(C=1e4).fit(odds, outcomes, weights)
        return cls(temperature, max(0.1, float(found.coef_[0, 0])), float(found.intercept_[0]))
