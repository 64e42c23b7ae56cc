"""How common a misconception is, and who holds it, given each student's evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log

import numpy as np

from inference.misconceptions.mining import Tally

_GRID = (np.arange(400) + 0.5) / 400


@dataclass(frozen=True)
class Prevalence:
    share: float
    interval: tuple[float, float]
    probabilities: dict[int, float]


def prevalence(tallies: Mapping[int, Tally]) -> Prevalence:
    """The posterior under a flat prior. A student with no evidence has a ratio of 1, and no say."""
    ratios, groups, counts = np.unique(
        [it.log_ratio for it in tallies.values()], return_inverse=True, return_counts=True
    )
    holding = np.log(_GRID)[:, None] + ratios
    either = np.logaddexp(holding, np.log1p(-_GRID)[:, None])
    log_posterior = (either * counts).sum(axis=1)
    posterior = np.exp(log_posterior - log_posterior.max())
    posterior /= posterior.sum()
    low, high = _GRID[np.searchsorted(posterior.cumsum(), [0.025, 0.975])].round(3).tolist()
    chances = (posterior[:, None] * np.exp(holding - either)).sum(axis=0)[groups]
    share = round(float((posterior * _GRID).sum()), 3)
    return Prevalence(share, (low, high), dict(zip(tallies, chances.tolist(), strict=True)))


def tally(wrong: int, right: int, fire: float, slip: float) -> Tally:
    return Tally(wrong, right, wrong * log(fire / slip) + right * log((1 - fire) / (1 - slip)))
