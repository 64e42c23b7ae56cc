"""Platt's scaling: P(correct) = logistic(slope × score + shift)."""

import numpy as np

from inference.knowledge.arrays import Floats, logistic
from inference.knowledge.newton import Local, minimise
from inference.progress import silent

UNCHANGED = np.array([1.0, 0.0])
# The precision of the prior about no change, which keeps a few answers from bending the line.
PRECISION = 50.0


def calibrated(scores: Floats, line: Floats) -> Floats:
    return logistic(line[0] * scores + line[1])


def calibration(scores: Floats, correct: Floats) -> Floats:
    """The slope and the shift."""
    terms = np.array([scores, np.ones(len(scores))])

    def local(line: Floats) -> Local:
        chance, pull = calibrated(scores, line), PRECISION * (line - UNCHANGED)
        loss = pull @ (line - UNCHANGED) / 2 - np.log(1 - np.abs(chance - correct) + 1e-300).sum()
        bend = np.einsum("in,jn->ij", terms * chance * (1 - chance), terms) + PRECISION * np.eye(2)
        slope = (terms * (chance - correct)).sum(axis=1) + pull
        return Local(loss, slope, lambda it: np.asarray(np.linalg.solve(bend, it), float), None)

    return minimise(local, UNCHANGED, 1e-6, 30, silent)[0]
