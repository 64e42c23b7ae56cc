"""Where a picture's links run and their words sit. A box is a centre and half its size."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
CLEARANCE, WIDEST_SPREAD = 14, 1.8
_STEPS = np.linspace(0, 1, 41)[:, None]
_PULLS = (0, -30, 30, -60, 60, -100, 100, -145, 145, -200, 200)
# Sideways offsets of a cubic Bézier curve for each pair of control points, gentlest first.
_BENDS = np.array(
    [
        3 * _STEPS * (1 - _STEPS) * (one * (1 - _STEPS) + two * _STEPS)
        for one, two in sorted(product(_PULLS, _PULLS), key=lambda it: np.hypot(*it) + np.ptp(it))
    ]
)
_LABEL_PLACES = (0.5, 0.6, 0.4, 0.7, 0.3, 0.78, 0.22)


class Route(NamedTuple):
    points: Points
    label: Points


def spread(centres: Points, halves: Points) -> Points:
    """The layout, enlarged if it was made for smaller boxes than ours."""
    centres = centres.reshape(-1, 2)
    apart = np.maximum(np.abs(centres[:, None] - centres), 1e-9)
    needed = ((halves[:, None] + halves + CLEARANCE) / apart).min(-1)
    return centres * float(needed[needed <= WIDEST_SPREAD].max(initial=1))


def routes(
    centres: Points, halves: Points, ends: Sequence[tuple[int, int]], phrases: Points
) -> list[Route]:
    """A curve from box edge to box edge for each link. `phrases` has their half sizes."""
    totals, seen = Counter(map(frozenset, ends)), Counter[frozenset[int]]()
    widest: dict[frozenset[int], Points] = {}
    for pair, half in zip(map(frozenset, ends), phrases, strict=True):
        widest[pair] = np.maximum(widest.get(pair, half), half)
    # Words not yet placed have no size, so they are in nobody's way.
    taken, sizes = np.vstack([centres, phrases]), np.vstack([halves + 8, phrases * 0])
    found = []
    for number, (start, end) in enumerate(ends):
        pair = frozenset((start, end))
        if start == end:
            curve = _loop(centres[start], halves[start], seen[pair], widest[pair])
        else:
            lane = seen[pair] - (totals[pair] - 1) / 2 if totals[pair] > 1 else None
            curve = _curve(centres, halves, min(pair), max(pair), lane, widest[pair])
            curve = curve if start < end else curve[::-1]
        seen[pair] += 1
        curve = _outside(curve[::-1], centres[start], halves[start])[::-1]
        curve = _outside(curve, centres[end], halves[end])
        spots = curve[[round(share * (len(curve) - 1)) for share in _LABEL_PLACES]]
        depth = sizes + phrases[number] + 2 - np.abs(spots[:, None] - taken)
        covered = np.clip(depth, 0, 2 * np.minimum(sizes, phrases[number])).prod(-1).sum(-1)
        spot = spots[np.argmin(covered)]
        taken[len(centres) + number], sizes[len(centres) + number] = spot, phrases[number]
        found.append(Route(curve, spot))
    return found


def _curve(
    centres: Points, halves: Points, start: int, end: int, lane: float | None, phrase: Points
) -> Points:
    """Parallel links each bow into a lane. A lone one bows only to miss a box."""
    along = centres[end] - centres[start]
    across = np.array([-along[1], along[0]]) / max(np.hypot(*along), 1e-9)
    straight, bow = centres[start] + _STEPS * along, 4 * _STEPS * (1 - _STEPS) * across
    if lane is not None:
        return np.asarray(straight + bow * lane * (2 * np.abs(across) @ phrase + CLEARANCE))
    near = (np.abs(straight[:, None] - centres) < halves + _PULLS[-1]).all(-1).any(0)
    near[[start, end]] = False
    for bends in (_BENDS[:1], _BENDS):
        curves = straight + bends * across
        x, y = (
            np.abs(curves[..., axis, None] - centres[near, axis]) < halves[near, axis] + 3
            for axis in (0, 1)
        )
        if not (crossings := (x & y).any(1).sum(1)).min():
            break
    return np.asarray(curves[np.argmin(crossings)])


def _loop(centre: Points, half: Points, lane: int, phrase: Points) -> Points:
    height = half[1] + 34 + phrase[1] + lane * (2 * phrase[1] + CLEARANCE)
    width = max(phrase[0], 16) + 12 + lane * CLEARANCE
    angle = 2 * np.pi * _STEPS
    ring: Points = np.hstack([-np.sin(angle) * width, (np.cos(angle) - 1) * height / 2])
    return centre + ring


def _outside(curve: Points, centre: Points, half: Points) -> Points:
    """The curve, cut where it last enters the box."""
    beyond = np.flatnonzero((np.abs(curve - centre) > half).any(1))
    if not len(beyond) or beyond[-1] == len(curve) - 1:
        return curve
    last = beyond[-1]
    step = curve[last + 1] - curve[last]
    share = ((np.abs(curve[last] - centre) - half) / np.maximum(np.abs(step), 1e-9)).max()
    return np.vstack([curve[: last + 1], curve[last] + share * step])
