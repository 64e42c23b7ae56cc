"""Where BKT's parameters may lie, and the M-step that keeps them there.

Let r be the largest slip / (1 - guess): what a wrong answer multiplies the odds of knowing by.
Then guess + slip < 1 is r < 1. Wrong answers alone lead P(known) to learn / (1 - r), so they stay
short of mastery if learn ≤ MASTERY × (1 - r) and L0 ≤ MASTERY.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from inference.compiled import compiled
from inference.knowledge.arrays import Flags, Floats, Ints
from inference.knowledge.bkt.lanes import WIDTH, Lanes, add, below, get, log, put, sqrt
from inference.knowledge.bkt.likelihood import ANSWER, MOVE, NEVER, PRIOR
from inference.knowledge.bkt.settings import BKTSettings
from inference.knowledge.settings import require

MASTERY = 0.9499
FLOOR = 1e-5
LARGEST_RATIO = 1 - 1e-3
HALVINGS = 20
# Each parameter's row, in a table of pairs laid end to end.
ROWS = {
    "prior": 2 * PRIOR,
    "learn": 2 * MOVE,
    "forget": 2 * MOVE + 1,
    "guess": 2 * ANSWER,
    "slip": 2 * ANSWER + 1,
}
_CEILINGS = {
    "bounded": {"prior": MASTERY},
    "sum": {},
    "half": {"guess": 0.5, "slip": 0.5},
    "strict": {"guess": 0.3, "slip": 0.1},
}
_RULES = {
    "bounded": "guess + slip < 1, and no mastery from wrong answers alone",
    "sum": "guess + slip < 1",
    "half": "guess and slip under 0.5",
    "strict": "guess under 0.3 and slip under 0.1",
}


class Limits(NamedTuple):
    """The arrays have a value for each parameter. One that is fixed has low equal to high."""

    low: Floats
    high: Floats
    hits: Floats  # the prior, as counts added to the expected ones
    trials: Floats
    answers: int  # the first pair that is an answer; those from MOVE up to it are moves
    mastery: float  # so large as to have no effect, unless the constraint is `bounded`


def limits_for(settings: BKTSettings) -> Limits:
    low, high, hits, trials = np.full(8, NEVER), np.full(8, NEVER), np.zeros(8), np.zeros(8)
    broken = (
        f"The fixed values break the constraint “{settings.constraint}” "
        f"({_RULES[settings.constraint]}). Change them, or choose another constraint."
    )
    for name, row in ROWS.items():
        ceiling = _CEILINGS[settings.constraint].get(name, 1)
        if name in settings.fixed:
            require(settings.fixed[name] <= ceiling, broken)
            least = NEVER if name in ("learn", "forget") else FLOOR
            low[row] = high[row] = np.clip(settings.fixed[name], least, 1 - FLOOR)
        elif name != "forget" or settings.forget:
            low[row], high[row] = FLOOR, ceiling - FLOOR
        mode, trials[row] = settings.priors.get(name, (0, 0))
        hits[row] = mode * trials[row]
    limits = Limits(
        low, high, hits, trials, ANSWER, MASTERY if settings.constraint == "bounded" else 1e12
    )
    require(allowed(low[:, None], limits).all(), broken)
    return limits


def allowed(rates: Floats, limits: Limits) -> Flags:
    """Which columns of one skill's parameters meet the joint constraint."""
    ratio = rates[ROWS["slip"]] / (1 - rates[ROWS["guess"]])
    result: Flags = ratio <= np.minimum(LARGEST_RATIO, 1 - rates[ROWS["learn"]] / limits.mastery)
    return result


def widened(limits: Limits, rows: Ints, answers: int, rates: Floats, pooling: float) -> Limits:
    """For more pairs, each a copy of one of the skill's, and drawn towards its fitted rates."""
    weight = pooling * (limits.low < limits.high) * (np.arange(8) >= 2 * MOVE)
    columns = limits.low, limits.high, limits.hits + weight * rates, limits.trials + weight
    low, high, hits, trials = (column[rows] for column in columns)
    return Limits(low, high, hits, trials, answers, limits.mastery)


@register_jitable(error_model="numpy")  # type: ignore[untyped-decorator]
def clip(value: Lanes, low: Lanes, high: Lanes) -> Lanes:
    value = below(value, high, value, high)
    return below(low, value, value, low)


@compiled
def add_log_prior(rates: Floats, limits: Limits, result: Floats) -> None:
    for row in range(len(rates)):
        hits, trials = limits.hits[row], limits.trials[row]
        if trials:
            add(result, 0, hits * log(get(rates, row)) + (trials - hits) * log(1 - get(rates, row)))


@compiled
def _best_given(ratio: Lanes, counts: Floats, limits: Limits, free: Floats, out: Floats) -> Lanes:
    """Put the best parameters for this r in `out`. Return how the objective grows with log r."""
    low, high = limits.low, limits.high
    slope = 0 * ratio
    cap = limits.mastery * (1 - ratio)
    for row in range(2 * MOVE, 2 * limits.answers, 2):
        learn = clip(get(free, row), low[row], cap)
        hits, trials = get(counts, 2 * row), get(counts, 2 * row + 1)
        pull = (hits - trials * learn) * ratio / ((1 - learn) * (1 - ratio))
        slope -= below(cap, get(free, row), pull, 0.0)
        put(out, row, learn)
    for row in range(2 * limits.answers, len(out), 2):
        guesses, unknowing = get(counts, 2 * row), get(counts, 2 * row + 1)
        slips, knowing = get(counts, 2 * row + 2), get(counts, 2 * row + 3)
        # On the boundary slip = r × miss, and the best miss = 1 - guess solves a quadratic.
        wrong = unknowing - guesses + slips
        a, b = ratio * (unknowing + knowing), wrong + guesses + ratio * (wrong + knowing - slips)
        miss = 2 * wrong / (b + sqrt(clip(b * b - 4 * a * wrong, 0.0, 1e300)) + NEVER)
        inner = clip(miss, low[row + 1] / ratio, high[row + 1] / ratio)
        best = clip(inner, 1 - high[row], 1 - low[row])
        slip = clip(ratio * best, low[row + 1], high[row + 1])
        # The multiplier is read from whichever of the two is not held at a bound.
        by_slip = (slips - knowing * slip) / (1 - slip)
        by_guess = (guesses - unknowing * (1 - best)) / (1 - best)
        pull = below((best - inner) * (best - inner), 1e-30, by_guess, by_slip)
        most, wanted = ratio * (1 - get(free, row)), get(free, row + 1)
        slope += below(most, wanted, pull, 0.0)
        put(out, row, below(most, wanted, clip(1 - best, low[row], high[row]), get(free, row)))
        put(out, row + 1, below(most, wanted, slip, wanted))
    return slope


@compiled
def maximise(counts: Floats, limits: Limits, rates: Floats, free: Floats, out: Floats) -> None:
    """The M-step. Given r it separates by pair; it is concave in log r, which is bisected."""
    low, high = limits.low, limits.high
    for row in range(len(rates)):
        # A parameter that nothing bears on keeps its value.
        add(counts, 2 * row, limits.hits[row] + 1e-9 * get(rates, row))
        add(counts, 2 * row + 1, limits.trials[row] + 1e-9)
        best = clip(get(counts, 2 * row) / get(counts, 2 * row + 1), low[row], high[row])
        put(free, row, best)
        put(out, row, best)
    needed = 0 * get(free, 0)
    room = needed + LARGEST_RATIO
    for row in range(2 * MOVE, 2 * limits.answers, 2):
        room = clip(room, 0.0, 1 - get(free, row) / limits.mastery)
    for row in range(2 * limits.answers, len(rates), 2):
        needed = clip(needed, get(free, row + 1) / (1 - get(free, row)), 1e300)
    put(counts, 0, needed - room)
    broken = False
    for lane in range(WIDTH):
        broken |= counts[0, lane] > 0
    if not broken:
        return
    least = low[-1] / (1 - low[-2])
    most = min(LARGEST_RATIO, 1 - low[2 * MOVE] / limits.mastery)
    start, stop = clip(below(room, needed, room, needed), least, most), clip(needed, least, most)
    for _ in range(HALVINGS if limits.mastery < 1 else 1):
        middle = (start + stop) / 2
        slope = _best_given(middle, counts, limits, free, out)
        start, stop = below(0.0, slope, middle, start), below(0.0, slope, stop, middle)
