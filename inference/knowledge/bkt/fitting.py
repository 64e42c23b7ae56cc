"""Fitting skills, in batches that are independent jobs."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inference.knowledge.arrays import Flags, Floats, Ints
from inference.knowledge.bkt.em import Peak, climb
from inference.knowledge.bkt.lanes import WIDTH
from inference.knowledge.bkt.likelihood import ANSWER, MOVE, PRIOR, STILL, Tree, grow, seen_codes
from inference.knowledge.bkt.limits import ROWS, Limits, limits_for, widened
from inference.knowledge.bkt.settings import BKTSettings
from inference.knowledge.jobs import run_jobs
from inference.progress import Progress

VISITS_A_JOB, VISITS_FOR_THREADS = 100_000, 4_000_000
# Where starts are drawn from.
START_RANGES = {
    "prior": (0.02, 0.95),
    "learn": (0.0, 0.7),
    "forget": (0.0, 0.4),
    "guess": (0.02, 0.7),
    "slip": (0.1, 0.65),
}


class Runs(NamedTuple):
    """Some visits. A key is the item, resource or pair that has rates of its own, or -1."""

    first: Flags
    correct: Ints
    move: Ints  # PRIOR, STILL or MOVE
    move_key: Ints | None
    answer_key: Ints | None

    def cut(self, start: int, stop: int) -> "Runs":
        return Runs._make(None if array is None else array[start:stop] for array in self)


class Fitted(NamedTuple):
    peak: Peak  # the skill's own four pairs
    move_keys: Ints
    moves: Floats
    answer_keys: Ints
    answers: Floats


def moves_between(first: Flags, ordered: Flags) -> Ints:
    """Nothing is learned between two unordered steps, such as the links of an imported map."""
    move = np.full(len(first), MOVE, np.int32)
    move[1:][~ordered[1:] & ~ordered[:-1]] = STILL
    move[first] = PRIOR
    return move


def _starts(settings: BKTSettings, limits: Limits) -> Floats:
    """A Latin hypercube, so that a few starts cover each parameter's range."""
    random, count = np.random.default_rng(settings.seed), settings.restarts
    starts = np.zeros((len(limits.low), count))
    for name, (low, high) in START_RANGES.items():
        values = low + (high - low) * (random.permutation(count) + random.random(count)) / count
        # These are usually small.
        starts[ROWS[name]] = values**2 if name in ("learn", "forget", "slip") else values
    starts[ROWS["slip"]] *= np.minimum(1, 2 * (1 - starts[ROWS["guess"]]))
    starts = starts[:, np.arange(count + -count % WIDTH) % count]
    return np.clip(starts, limits.low[:, None], limits.high[:, None])


def _fit_pooled(tree: Tree, settings: BKTSettings, limits: Limits, starts: Floats) -> Peak:
    if settings.method == "em":
        return climb(tree, limits, starts, settings.rounds)
    from inference.knowledge.bkt import search

    if settings.method == "grid":
        return search.grid(tree, limits, settings.rounds)
    return search.genetic(tree, limits, settings.rounds, np.random.default_rng(settings.seed))


def _classes(keys: Ints | None, size: int) -> tuple[Ints, Ints]:
    """The distinct keys, and each visit's number among them from 1, or 0 for none."""
    if keys is None:
        return np.empty(0, np.int64), np.zeros(size, np.int32)
    distinct, numbers = np.unique(np.append(keys, -1), return_inverse=True)
    return distinct[1:], numbers[:-1].astype(np.int32)


def _fit_details(runs: Runs, pooled: Peak, settings: BKTSettings, limits: Limits) -> Fitted:
    move_keys, move = _classes(runs.move_key, len(runs.first))
    answer_keys, answer = _classes(runs.answer_key, len(runs.first))
    answers = ANSWER + len(move_keys)
    tree = grow(runs.first, runs.move + move, seen_codes(answers + answer, runs.correct))
    copies = np.repeat(
        [PRIOR, STILL, MOVE, ANSWER], [1, 1, len(move_keys) + 1, len(answer_keys) + 1]
    )
    rows = (2 * copies[:, None] + [0, 1]).ravel()
    wide = widened(limits, rows, answers, pooled.rates, settings.pooling)
    starts = np.repeat(np.clip(pooled.rates, 0.02, 0.98)[rows, None], WIDTH, axis=1)
    starts = np.clip(starts, wide.low[:, None], wide.high[:, None])
    peak = climb(tree, wide, starts, settings.rounds)
    pairs = peak.rates.reshape(-1, 2)
    own = pairs[[PRIOR, STILL, MOVE, answers]].ravel()
    peak = peak._replace(rates=own, steps=peak.steps + pooled.steps)
    return Fitted(peak, move_keys, pairs[MOVE + 1 : answers], answer_keys, pairs[answers + 1 :])


def _fit_batch(runs: Runs, bounds: Ints, settings: BKTSettings) -> list[Fitted]:
    limits = limits_for(settings)
    starts, seen = _starts(settings, limits), seen_codes(ANSWER, runs.correct)
    no_keys, no_rates, results = np.empty(0, np.int64), np.empty((0, 2)), []
    for start, stop in pairwise(bounds.tolist()):
        tree = grow(runs.first[start:stop], runs.move[start:stop], seen[start:stop])
        peak = _fit_pooled(tree, settings, limits, starts)
        if settings.detailed:
            results.append(_fit_details(runs.cut(start, stop), peak, settings, limits))
        else:
            results.append(Fitted(peak, no_keys, no_rates, no_keys, no_rates))
    return results


def _shrinking(runs: Runs, settings: BKTSettings) -> BKTSettings:
    """The settings with a prior, from one fit over all skills, wherever they give none."""
    limits = limits_for(settings)
    tree = grow(runs.first, runs.move, seen_codes(ANSWER, runs.correct))
    usual = np.clip(
        climb(tree, limits, _starts(settings, limits), settings.rounds).rates, 0.02, 0.9
    )
    free = [name for name, row in ROWS.items() if limits.low[row] < limits.high[row]]
    priors = {name: (float(usual[ROWS[name]]), settings.pooling) for name in free}
    return replace(settings, priors=priors | settings.priors)


def fit_skills(runs: Runs, bounds: Ints, settings: BKTSettings, progress: Progress) -> list[Fitted]:
    """Skill k has the visits from bounds[k]. Its result doesn't depend on its batch."""
    if settings.shrink == "yes":
        settings = _shrinking(runs, settings)
    cuts = [0, *np.flatnonzero(np.diff(bounds[:-1] // VISITS_A_JOB)) + 1, len(bounds) - 1]
    jobs = [
        (runs.cut(bounds[a], bounds[b]), bounds[a : b + 1] - bounds[a], settings)
        for a, b in pairwise(cuts)
    ]
    threads = bool(bounds[-1] >= VISITS_FOR_THREADS)
    batches = run_jobs(_fit_batch, jobs, progress, "Fitting skills", threads=threads)
    return [fitted for batch in batches for fitted in batch]
