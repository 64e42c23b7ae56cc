"""Newton's method for a convex loss, with each step found by preconditioned conjugate gradients."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from inference.knowledge.arrays import Floats
from inference.progress import Progress

Linear = Callable[[Floats], Floats]
MOST_GRADIENTS, MOST_HALVINGS = 30, 30
# A step is good enough when this share of its squared residual is left.
RESIDUAL_SHARE = 0.01


class Local(NamedTuple):
    """The loss at one point."""

    loss: float
    gradient: Floats
    guess: Linear  # roughly, times the inverse Hessian
    curve: Linear | None  # times the Hessian; None if `guess` is exact


def _step(here: Local) -> Floats:
    residual = -here.gradient
    direction = here.guess(residual)
    if here.curve is None:
        return direction
    step = np.zeros_like(residual)
    size = first = np.sum(residual * direction)
    for _ in range(MOST_GRADIENTS):
        if size <= RESIDUAL_SHARE * first:
            break
        bent = here.curve(direction)
        length = size / np.sum(direction * bent)
        step, residual = step + length * direction, residual - length * bent
        guessed = here.guess(residual)
        size, before = np.sum(residual * guessed), size
        direction = guessed + size / before * direction
    return step


def minimise(
    local: Callable[[Floats], Local],
    start: Floats,
    tolerance: float,
    rounds: int,
    progress: Progress,
) -> tuple[Floats, float, bool]:
    """The best point, its loss, and whether less than `tolerance` was left to gain."""
    point, here = start, local(start)
    for done in range(rounds):
        progress(1 - 0.7**done, "Fitting")
        step = _step(here)
        if -np.sum(here.gradient * step) / 2 < tolerance:
            return point + step, here.loss, True
        for _ in range(MOST_HALVINGS):
            if (there := local(point + step)).loss < here.loss:
                break
            step = step / 2
        else:
            break
        point, here = point + step, there
    return point, here.loss, False
