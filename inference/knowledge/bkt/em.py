"""EM for one skill, from eight starts at once, accelerated by SQUAREM in each lane."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from inference.compiled import compiled
from inference.knowledge.arrays import Floats
from inference.knowledge.bkt import lanes
from inference.knowledge.bkt.lanes import WIDTH, below, get, put, sqrt
from inference.knowledge.bkt.likelihood import NEVER, Tree, Work, backward, forward, work_sizes
from inference.knowledge.bkt.limits import Limits, add_log_prior, clip, maximise

# A round that gains less than this, per unit of log-likelihood and in all, ends a start's climb.
RELATIVE_GAIN, ABSOLUTE_GAIN = 1e-7, 1e-4
# A start is given up when this many rounds at its present pace wouldn't catch the best.
PATIENCE = 40


class Peak(NamedTuple):
    rates: Floats
    objective: float
    converged: bool
    steps: int  # nodes visited, over all passes


@compiled
def _climb(tree: Tree, limits: Limits, rounds: int, work: Work, paths: Floats, out: Floats) -> int:
    """`paths[0]` holds the starts, and then the best points. `out[1]` gets their objectives."""
    best, here, once, twice, free = paths[0], paths[1], paths[2], paths[3], paths[4]
    leap, after = paths[5], paths[6]
    rows = len(best)
    for row in range(rows):
        put(leap, row, get(best, row))
    reach = 0 * get(best, 0) + 4
    length, value = reach, reach - 1e300
    for done in range(rounds):
        # The leap may break a constraint. One step of EM mends that, and only then is it judged.
        forward(tree, leap, work, out)
        backward(tree, leap, work)
        maximise(work.counts, limits, leap, free, here)
        forward(tree, here, work, out)
        add_log_prior(here, limits, out)
        backward(tree, here, work)
        maximise(work.counts, limits, here, free, after)
        landed = get(out, 0)
        for row in range(rows):
            put(here, row, below(value, landed, get(here, row), get(best, row)))
            put(once, row, below(value, landed, get(after, row), get(twice, row)))
        grown = below(length, reach, reach, 4 * reach)
        reach = below(value, landed, grown, clip(length / 4, 1.0, reach))
        forward(tree, once, work, out)
        add_log_prior(once, limits, out)
        # After a failed leap, the gain is that of one plain step, and understates what is left.
        put(out, 2, (get(out, 0) - value) * below(value, landed, 1.0, length))
        value = get(out, 0)
        put(out, 1, value)
        for row in range(rows):
            put(best, row, get(once, row))
        top, climbing = out[1, 0], False
        for lane in range(WIDTH):
            top = max(top, out[1, lane])
        for lane in range(WIDTH):
            least = max(ABSOLUTE_GAIN - RELATIVE_GAIN * top, (top - out[1, lane]) / PATIENCE)
            climbing |= out[2, lane] > least
        if not climbing:
            return done + 1
        backward(tree, once, work)
        maximise(work.counts, limits, once, free, twice)
        paces = bends = 0 * reach
        for row in range(rows):
            pace = get(once, row) - get(here, row)
            bend = get(twice, row) - get(once, row) - pace
            variance = get(twice, row) * (1 - get(twice, row))
            paces, bends = paces + pace * pace / variance, bends + bend * bend / variance
        length = clip(sqrt(paces / (bends + NEVER)), 1.0, reach)
        for row in range(rows):
            start, plain = get(here, row), get(twice, row)
            pace = get(once, row) - start
            far = start + length * (2 * pace + length * (plain - start - 2 * pace))
            # EM is slow to leave 0 and 1, so a leap goes only most of the way there.
            far = clip(far, plain / 10, 1 - (1 - plain) / 10)
            put(leap, row, clip(far, limits.low[row], limits.high[row]))
    return rounds + 1


def lanes_for(tree: Tree, pairs: int) -> Work:
    ends = list(accumulate(work_sizes(tree, pairs), initial=0))
    room = lanes.empty(ends[-1])
    return Work(*(room[start:stop] for start, stop in pairwise(ends)))


def climb(tree: Tree, limits: Limits, starts: Floats, rounds: int) -> Peak:
    """The best peak from some starts, which are columns, in a multiple of eight."""
    rows, peaks = len(starts), []
    work, out = lanes_for(tree, rows // 2), np.zeros((3, WIDTH))
    for column in range(0, starts.shape[1], WIDTH):
        paths = lanes.empty(7 * rows).reshape(7, rows, WIDTH)
        paths[0] = starts[:, column : column + WIDTH]
        taken = _climb(tree, limits, max(rounds, 1), work, paths, out)
        lane, steps = out[1].argmax(), 3 * taken * len(tree.parent)
        peaks.append(Peak(paths[0, :, lane].copy(), out[1, lane], taken <= rounds, steps))
    best = max(peaks, key=lambda peak: peak.objective)
    return best._replace(steps=sum(peak.steps for peak in peaks))
