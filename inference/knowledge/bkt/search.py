"""Fitting one skill without EM: by a grid, or by a genetic algorithm."""

from itertools import product

import numpy as np

from inference.compiled import compiled
from inference.knowledge.arrays import Floats
from inference.knowledge.bkt.em import Peak, lanes_for
from inference.knowledge.bkt.lanes import WIDTH
from inference.knowledge.bkt.likelihood import Tree, Work, forward
from inference.knowledge.bkt.limits import ROWS, Limits, add_log_prior, allowed

COARSE_POINTS, FINEST_STEP = 6, 2e-4
POPULATION, ELITE, TOURNAMENT = 48, 2, 3
STALLED_GENERATIONS, LEAST_GAIN = 10, 1e-3


@compiled
def _objectives(tree: Tree, limits: Limits, work: Work, blocks: Floats, out: Floats) -> None:
    for block in range(len(blocks)):
        forward(tree, blocks[block], work, out[block])
        add_log_prior(blocks[block], limits, out[block])


class _Judge:
    """Scores candidates, which are columns."""

    def __init__(self, tree: Tree, limits: Limits) -> None:
        self.tree, self.limits, self.work = tree, limits, lanes_for(tree, len(limits.low) // 2)
        self.low, self.high, self.steps = limits.low[:, None], limits.high[:, None], 0

    def __call__(self, candidates: Floats) -> tuple[Floats, Floats]:
        """The candidates, moved within the constraints, and their objectives."""
        rates = self._confined(candidates)
        count, blocks = rates.shape[1], -(-rates.shape[1] // WIDTH)
        places = np.minimum(np.arange(blocks * WIDTH), count - 1).reshape(blocks, WIDTH)
        out = np.empty((blocks, 1, WIDTH))
        _objectives(self.tree, self.limits, self.work, rates[:, places].swapaxes(0, 1).copy(), out)
        self.steps += blocks * len(self.tree.parent)
        return rates, np.where(allowed(rates, self.limits), out.ravel()[:count], -np.inf)

    def _confined(self, candidates: Floats) -> Floats:
        # The best point often lies on the bound for learn, so candidates past it are put on it.
        rates = np.clip(candidates, self.low, self.high)
        learn, ratio = ROWS["learn"], rates[ROWS["slip"]] / (1 - rates[ROWS["guess"]])
        cap = self.limits.mastery * (1 - ratio) * (1 - 1e-9)
        rates[learn] = np.maximum(np.minimum(rates[learn], cap), self.low[learn])
        return rates


def _lattice(free: Floats, points: Floats) -> Floats:
    return np.array(list(product(*(points if moves else [0.0] for moves in free)))).T


def grid(tree: Tree, limits: Limits, rounds: int) -> Peak:
    """A coarse grid over everything, then ever finer ones around the best point."""
    judge = _Judge(tree, limits)
    span = judge.high - judge.low
    coarse = judge.low + span * _lattice(
        span[:, 0], (np.arange(COARSE_POINTS) + 0.5) / COARSE_POINTS
    )
    rates, scores = judge(np.hstack([coarse, judge.low]))
    near, step = span * _lattice(span[:, 0], np.array([0.0, -1, 1])), 0.5 / COARSE_POINTS
    for _ in range(rounds):
        rates, scores = judge(rates[:, [scores.argmax()]] + step * near)
        step *= 0.5 if scores.max() < scores[0] + LEAST_GAIN / 10 else 1.2
        if step < FINEST_STEP:
            break
    return Peak(rates[:, scores.argmax()], scores.max(), step < FINEST_STEP, judge.steps)


def genetic(tree: Tree, limits: Limits, rounds: int, random: np.random.Generator) -> Peak:
    """Tournament selection, crossover along the line through two parents, mutation and elitism."""
    judge = _Judge(tree, limits)
    rows, children = len(limits.low), POPULATION - ELITE
    drawn = random.uniform(judge.low, judge.high, (rows, 8 * POPULATION))
    rates, scores = judge(np.hstack([drawn, judge.low]))
    record, stalled = -np.inf, 0
    for _ in range(rounds):
        ranked = rates[:, np.argsort(-scores, kind="stable")[:POPULATION]]
        winners = random.integers(POPULATION, size=(TOURNAMENT, 2, children)).min(axis=0)
        mother, father = ranked[:, winners[0]], ranked[:, winners[1]]
        young = mother + random.uniform(-0.75, 1.75, children) * (father - mother)
        size = 0.3 * random.random(children) ** 4 * (random.random(young.shape) < 0.3)
        young += size * random.standard_normal(young.shape)
        rates, scores = judge(np.hstack([ranked[:, :ELITE], young]))
        stalled = stalled + 1 if scores.max() < record + LEAST_GAIN else 0
        record = record if stalled else scores.max()
        if stalled == STALLED_GENERATIONS:
            break
    converged = stalled == STALLED_GENERATIONS
    return Peak(rates[:, scores.argmax()], scores.max(), converged, judge.steps)
