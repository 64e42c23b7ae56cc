"""One step of Bayesian knowledge tracing (Corbett and Anderson, 1995).

Both states are carried, because P(known) alone rounds to 1 on a long run and never recovers. The
functions are plain arithmetic, so compiled fitters can inline them.
"""


def observe(
    unknown: float, known: float, correct: bool, guess: float, slip: float
) -> tuple[float, float, float]:
    """The two states given an answer, and the probability that the answer had."""
    unknown *= guess if correct else 1 - guess
    known *= 1 - slip if correct else slip
    likelihood = unknown + known
    return unknown / likelihood, known / likelihood, likelihood


def advance(unknown: float, known: float, learn: float, forget: float) -> tuple[float, float]:
    """The two states after the chance to learn or forget."""
    return unknown * (1 - learn) + known * forget, known * (1 - forget) + unknown * learn
