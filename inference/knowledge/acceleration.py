"""EM, accelerated by SQUAREM (Varadhan and Roland, 2008)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from inference.knowledge.arrays import Floats
from inference.progress import Progress, silent

# Takes parameters, and gives their objective and the parameters after one step of EM.
Step = Callable[[Floats], tuple[float, Floats]]


class Ascent(NamedTuple):
    parameters: Floats
    objective: float
    converged: bool


def ascend(
    step: Step,
    start: Floats,
    tolerance: float,
    rounds: int,
    confine: Callable[[Floats, Floats], Floats] = lambda leap, plain: leap,
    progress: Progress = silent,
) -> Ascent:
    """Climb until a round gains less than `tolerance`.

    `confine` makes a leap into valid parameters, given the ones that plain EM reached.
    """
    here, reach, first_gain = start, 4.0, 0.0
    value, once = step(here)
    for _ in range(rounds):
        plain_value, twice = step(once)
        pace, bend = once - here, twice - 2 * once + here
        length = min(max(float(np.sqrt(np.sum(pace**2) / (np.sum(bend**2) + 1e-300))), 1), reach)
        _, landed = step(confine(here + 2 * length * pace + length**2 * bend, twice))
        new_value, after = step(landed)
        if new_value >= plain_value:
            reach *= 4 if length == reach else 1
            here, once = landed, after
        else:
            reach, here = max(length / 4, 1), twice
            new_value, once = step(twice)
        gain, value = new_value - value, new_value
        if gain < tolerance:
            return Ascent(here, value, True)
        first_gain = max(first_gain, gain)
        progress(float(np.log(first_gain / gain) / np.log(2 * first_gain / tolerance)), "Fitting")
    return Ascent(here, value, False)
