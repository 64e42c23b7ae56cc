"""Item parameters by EM (Bock and Aitkin, 1981), and their covariances (Louis, 1982)."""

import numpy as np

from inference.knowledge.arrays import Floats, Ints, logistic, logit, spans, starts_of
from inference.knowledge.irt.ability import (
    GRID,
    GUESS_LOGIT,
    INTERCEPT,
    SLOPE,
    Answers,
    curves,
    expect,
)

# Priors steady an item that has few answers. Those on intercept and slope fade to almost nothing
# at AMPLE answers, leaving the plain maximum-likelihood estimate. Guessing always needs its own.
AMPLE, FADED = 500, 0.002
PRIOR_DEVIATIONS = np.array([1.2, 0.5, 1.0])
USUAL_GUESS = 0.15
LOWEST, HIGHEST = np.array([-25, -8, -8.0]), np.array([25, 8, 3.0])
# The full information matrix is used up to these many parameters, and students × parameters².
MOST_PARAMETERS, MOST_WORK = 1500, 2e10
POWERS = GRID[:, None] ** np.arange(3)


def _alike(answers: Answers, items: int, by_score: bool) -> tuple[Answers, Floats, Ints]:
    """One student for each posterior, how many share it, and each student's place among them.

    A posterior depends on the answers in any order; with one slope, only on the items and score.
    A sum of random 64-bit numbers identifies either.
    """
    tokens = np.random.default_rng(0).integers(2**63, size=(items + 1, 2))
    if by_score:
        tokens[:items, 1] = tokens[:items, 0] + tokens[items, 0]
    totals = np.append(0, np.cumsum(tokens.ravel()[2 * answers.item + answers.correct]))
    keys = np.diff(totals[answers.starts])
    _, chosen, places, copies = np.unique(keys, True, True, True)
    sizes = np.diff(answers.starts)[chosen]
    kept = spans(answers.starts[chosen], sizes)
    fewer = Answers(starts_of(sizes), answers.item[kept], answers.correct[kept])
    return fewer, copies.astype(float), places


class Estimator:
    """One step of EM on an array with a row for each item."""

    def __init__(self, answers: Answers, items: int, width: int, shared_slope: bool) -> None:
        self.shared_slope = shared_slope
        self.answers, self.copies, self.places = _alike(answers, items, shared_slope)
        self.counts = np.zeros((2, items, len(GRID)))
        self.posteriors = np.empty((len(self.copies), len(GRID)))
        self.sizes = np.bincount(answers.item, minlength=items)
        right = np.bincount(answers.item, answers.correct, minlength=items)
        # Students merged by score differ in which items they got right, which this puts back.
        stood_for = np.repeat(self.copies, np.diff(self.answers.starts)) * self.answers.correct
        self.surplus = right - np.bincount(self.answers.item, stood_for, minlength=items)
        share = (right.sum() + 0.5) / (self.sizes.sum() + 1)
        guess = min(USUAL_GUESS, share / 2) * (width > GUESS_LOGIT)

        def intercept(shares: Floats) -> Floats:
            # Averaging over abilities flattens a curve of slope 1 by about this factor.
            return 1.2 * logit(np.clip((shares - guess) / (1 - guess), 0.01, 0.99))

        usual = [intercept(np.array(share)), 1, logit(np.array(USUAL_GUESS))]
        self.centre = np.array(usual)[:width]
        self.start = np.tile(self.centre, (items, 1))
        self.start[:, INTERCEPT] = intercept((right + 4 * share) / (self.sizes + 4))
        fading = np.ones((items, width))
        fading[:, :GUESS_LOGIT] = np.maximum(1 - self.sizes / AMPLE, FADED)[:, None]
        if shared_slope:
            fading[:, SLOPE] = max(1 - self.sizes.sum() / AMPLE / 2, FADED) / items
        self.precision = fading / PRIOR_DEVIATIONS[:width] ** 2
        self.log_likelihood = 0.0

    def confine(self, items: Floats, _: Floats | None = None) -> Floats:
        return np.clip(items, LOWEST[: items.shape[1]], HIGHEST[: items.shape[1]])

    def _derivatives(self, items: Floats) -> tuple[Floats, Floats]:
        """Each item's gradient and its information if abilities were known, with the prior's."""
        knowing, p_correct = curves(items)
        self.counts.fill(0)
        self.log_likelihood = expect(
            self.answers, self.copies, p_correct, self.posteriors, self.counts
        )
        self.log_likelihood += float(self.surplus @ items[:, INTERCEPT])
        expected = (self.counts[0] + self.counts[1]) * p_correct
        residual, variance = self.counts[1] - expected, expected * (1 - p_correct)
        gradient = self.precision * (self.centre - items)
        gradient[:, INTERCEPT] += self.surplus
        information = self.precision[:, :, None] * np.eye(items.shape[1])
        if items.shape[1] > GUESS_LOGIT:
            own, lucky = knowing / p_correct, logistic(items[:, [GUESS_LOGIT]]) / p_correct
            gradient[:, 2] += np.einsum("iq,iq->i", residual, lucky)
            information[:, 2, 2] += np.einsum("iq,iq,iq->i", variance, lucky, lucky)
            residual, variance = residual * own, variance * own
            information[:, 2, :2] = information[:, :2, 2] = (variance * lucky) @ POWERS[:, :2]
            variance *= own
        gradient[:, :2] += residual @ POWERS[:, :2]
        information[:, :2, :2] += (variance @ POWERS)[:, [[0, 1], [1, 2]]]
        return gradient, information

    def __call__(self, items: Floats) -> tuple[float, Floats]:
        gradient, information = self._derivatives(items)
        if self.shared_slope:
            own, cross = information[:, 0, 0], information[:, 0, 1]
            slope = np.sum(gradient[:, 1] - cross * gradient[:, 0] / own)
            slope = np.clip(slope / np.sum(information[:, 1, 1] - cross**2 / own), -1, 1)
            intercepts = np.clip((gradient[:, 0] - cross * slope) / own, -1, 1)
            change = np.column_stack([intercepts, np.full(len(items), slope)])
        else:
            change = np.linalg.solve(information, gradient[..., None])[..., 0]
            change /= np.maximum(np.abs(change).max(axis=1, keepdims=True), 1)
        penalty = np.sum(self.precision * (items - self.centre) ** 2) / 2
        return self.log_likelihood - penalty, self.confine(items + change)

    def covariances(self, items: Floats) -> tuple[Floats, bool]:
        """Each item's covariance matrix, and whether it allows for abilities being unknown."""
        _, blocks = self._derivatives(items)
        count, width = items.shape
        if items.size > MOST_PARAMETERS or len(self.posteriors) * items.size**2 > MOST_WORK:
            if self.shared_slope:
                blocks[:, SLOPE, SLOPE] = blocks[:, SLOPE, SLOPE].sum()
            return np.linalg.inv(blocks).astype(np.float64), False
        rows = np.arange(items.size).reshape(count, width)
        information = -self._missing_information(items)
        information[rows[:, :, None], rows[:, None, :]] += blocks
        if self.shared_slope:
            rows[:, INTERCEPT], rows[:, SLOPE] = np.arange(count), count
            tie = np.eye(count + 1)[rows.ravel()]
            information = tie.T @ information @ tie
        covariance = np.linalg.inv(information).astype(np.float64)
        return covariance[rows[:, :, None], rows[:, None, :]], True

    def _missing_information(self, items: Floats) -> Floats:
        """The sum over students of the posterior covariance of their score.

        A score is smooth in ability, so its covariance is nearly all in its projections on the
        posterior's first three orthogonal polynomials.
        """
        knowing, p_correct = curves(items)
        factors = [knowing, knowing * GRID, np.broadcast_to(logistic(items[:, -1:]), knowing.shape)]
        scaled = np.stack(factors[: items.shape[1]], axis=1) / p_correct[:, None]
        if_wrong, if_right = (
            (scaled * (outcome - p_correct[:, None])).reshape(items.size, -1).T
            for outcome in (0, 1)
        )
        starts, item, correct = self.answers
        missing = np.zeros((items.size, items.size))
        for first in range(0, len(self.posteriors), 1024):
            weights, bounds = self.posteriors[first : first + 1024], starts[first : first + 1025]
            student = np.repeat(np.arange(len(weights)), np.diff(bounds))
            cells = (student * len(items) + item[bounds[0] : bounds[-1]]) * 2
            cells += correct[bounds[0] : bounds[-1]]
            tally = np.bincount(cells, minlength=2 * len(items) * len(weights))
            tally = np.repeat(tally.reshape(len(weights), -1, 2), items.shape[1], axis=1)
            basis = [np.ones_like(weights)]
            for _ in range(3):
                higher = basis[-1] * GRID
                for lower in basis:
                    higher -= lower * np.sum(weights * lower * higher, axis=1, keepdims=True)
                norm = np.sum(weights * higher**2, axis=1, keepdims=True)
                basis.append(higher / np.sqrt(norm + 1e-12))
                shape = weights * basis[-1] * np.sqrt(self.copies[first : first + 1024, None])
                scores = tally[..., 0] * (shape @ if_wrong) + tally[..., 1] * (shape @ if_right)
                missing += scores.T @ scores
        return missing
