"""A student's ability, as a distribution over a fixed grid that each answer reweights."""

from typing import NamedTuple

import numpy as np

from inference.compiled import compiled
from inference.knowledge.arrays import Floats, Ints, logistic

GRID = np.linspace(-5.5, 5.5, 64)
POPULATION = np.exp(-(GRID**2) / 2) / np.exp(-(GRID**2) / 2).sum()
# An item's parameters: P(correct) = c + (1 - c) logistic(slope × ability + intercept).
INTERCEPT, SLOPE, GUESS_LOGIT = range(3)
# No ability is ruled out for good, and 8 answers of chance 1e-13 can't take this to underflow.
LEAST_WEIGHT, RESCALE_EVERY, LARGEST_LOGIT = 1e-200, 8, 30


class Answers(NamedTuple):
    """By student, in true order."""

    starts: Ints
    item: Ints
    correct: Ints


def curves(items: Floats, abilities: Floats = GRID) -> tuple[Floats, Floats]:
    """P(correct) for each item at each ability: by knowing, and with guessing too if it has any."""
    logits = np.multiply.outer(items[:, SLOPE], abilities) + items[:, [INTERCEPT]]
    knowing = logistic(np.clip(logits, -LARGEST_LOGIT, LARGEST_LOGIT, out=logits))
    if items.shape[1] <= GUESS_LOGIT:
        return knowing, knowing
    guess = logistic(items[:, [GUESS_LOGIT]])
    return knowing, guess + (1 - guess) * knowing


@compiled
def _rescale(weights: Floats) -> float:
    # Four sums, because the compiler may not reorder one long one.
    a = b = c = d = 0.0
    for point in range(0, len(weights), 4):
        a, b = a + weights[point], b + weights[point + 1]
        c, d = c + weights[point + 2], d + weights[point + 3]
    total = a + b + c + d
    scale = 1 / total
    for point in range(len(weights)):
        weights[point] = weights[point] * scale + LEAST_WEIGHT
    return total


@compiled
def _weigh(weights: Floats, p_correct: Floats, item: int, correct: int) -> None:
    base, sign = 1.0 - correct, 2.0 * correct - 1
    for point in range(len(weights)):
        weights[point] *= base + sign * p_correct[item, point]


@compiled
def expect(
    answers: Answers, copies: Floats, p_correct: Floats, posteriors: Floats, counts: Floats
) -> float:
    """The marginal log-likelihood of answers that all have outcomes.

    Each student stands for `copies` of them. Fills each one's posterior, and adds it to
    `counts[outcome, item]` for each answer.
    """
    starts, item, correct = answers
    total = 0.0
    for student in range(len(starts) - 1):
        weights, many = posteriors[student], copies[student]
        for point in range(len(weights)):
            weights[point] = POPULATION[point]
        for at in range(starts[student], starts[student + 1]):
            _weigh(weights, p_correct, item[at], correct[at])
            if at % RESCALE_EVERY == 0:
                total += many * np.log(_rescale(weights))
        total += many * np.log(_rescale(weights))
        for at in range(starts[student], starts[student + 1]):
            outcome, row = np.uintp(correct[at]), np.uintp(item[at])
            for point in range(len(weights)):
                counts[outcome, row, point] += many * weights[point]
    return total


@compiled
def follow(answers: Answers, p_correct: Floats, out: Floats) -> None:
    """Before each answer: P(correct), and the mean and standard deviation of ability."""
    starts, item, correct = answers
    weights = np.empty(len(GRID))
    for student in range(len(starts) - 1):
        for point in range(len(weights)):
            weights[point] = POPULATION[point]
        for at in range(starts[student], starts[student + 1]):
            chance = mean = square = 0.0
            row = np.uintp(item[at])
            for point in range(len(weights)):
                chance += weights[point] * p_correct[row, point]
                mean += weights[point] * GRID[point]
                square += weights[point] * GRID[point] ** 2
            out[0, at], out[1, at], out[2, at] = chance, mean, max(square - mean**2, 0.0) ** 0.5
            if correct[at] >= 0:
                _weigh(weights, p_correct, item[at], correct[at])
                _rescale(weights)
