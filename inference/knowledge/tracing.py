"""One step of Bayesian knowledge tracing (Corbett and Anderson, 1995).

Both states are carried, because P(known) alone rounds to 1 on a long run and never recovers. The
functions are plain arithmetic, so compiled fitters can inline them.
"""


def weigh(
    unknown: float, known: float, if_unknown: float, if_known: float
) -> tuple[float, float, float]:
    """Bayes' rule, for evidence that has these probabilities in the two states."""
    unknown, known = unknown * if_unknown, known * if_known
    likelihood = unknown + known
    return unknown / likelihood, known / likelihood, likelihood


def observe(
    unknown: float, known: float, correct: bool, guess: float, slip: float
) -> tuple[float, float, float]:
    """The two states given an answer, and the probability that the answer had."""
    if correct:
        return weigh(unknown, known, guess, 1 - slip)
    return weigh(unknown, known, 1 - guess, slip)


def advance(unknown: float, known: float, learn: float, forget: float) -> tuple[float, float]:
    """The two states after the chance to learn or forget."""
    return unknown * (1 - learn) + known * forget, known * (1 - forget) + unknown * learn
