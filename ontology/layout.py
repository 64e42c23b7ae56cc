"""Automatic placement of a map's concepts."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ontology.concept_map import Change, ConceptMap
from ontology.relations import KIND, PART, Relations

Points = NDArray[np.float64]
Edge = tuple[int, int]

COLUMN, ROW = 190, 140
LINE_LETTERS, LINE_HEIGHT = 22, 18
# Relaxing costs the square of a part's size, so a larger part keeps its layers.
RELAXED_UP_TO, SWEEPS = 400, 60
SCREEN_SHAPE = 1.5


def arranged(drawn: ConceptMap) -> Change:
    """The change that lays the map out, with general concepts towards the top."""
    keys, edges = list(drawn.concepts), _downward_edges(drawn)
    # The room that each concept needs, with some for the words of its links.
    lines = np.array([len(it.label) // LINE_LETTERS for it in drawn.concepts.values()])
    rooms = np.stack([COLUMN + 30.0 * (lines > 0), 0.75 * ROW + LINE_HEIGHT * lines], axis=1)
    parts = []
    for layers in _layered(len(keys), edges):
        members, points = _in_rows(layers, rooms)
        if 2 < len(members) <= RELAXED_UP_TO:
            points = _relaxed(points, _hops(members, edges), rooms[members])
        parts.append((members, points))
    return _moving(drawn, _packed(parts, rooms))


def _downward_edges(drawn: ConceptMap) -> list[Edge]:
    numbers, built_in = (
        {key: number for number, key in enumerate(drawn.concepts)},
        Relations({}, ()),
    )
    edges: set[Edge] = set()
    for link in drawn.links.values():
        wording = built_in.wording(link.relation)
        first = wording.senses[0] if wording else None
        rises = first is not None and first.relation in (KIND, PART) and not first.flipped
        ends = numbers[link.source], numbers[link.target]
        if link.source != link.target and ends not in edges and ends[::-1] not in edges:
            edges.add(ends[::-1] if rises else ends)
    return sorted(edges)


def _layered(size: int, edges: list[Edge]) -> Iterator[list[list[int]]]:
    """Each connected part as layers, by links down less links up from its first concept."""
    steps: list[list[Edge]] = [[] for _ in range(size)]
    for upper, lower in edges:
        steps[upper].append((lower, 1))
        steps[lower].append((upper, -1))
    depths: dict[int, int] = {}
    for first in range(size):
        if first in depths:
            continue
        depths[first], part, layers = 0, [first], defaultdict(list)
        for concept in part:
            layers[depths[concept]].append(concept)
            for onward, step in steps[concept]:
                if onward not in depths:
                    depths[onward] = depths[concept] + step
                    part.append(onward)
        yield [layers[depth] for depth in sorted(layers)]


def _in_rows(layers: list[list[int]], rooms: Points) -> tuple[list[int], Points]:
    """The layers one below another, with long ones folded."""
    widest, y = max(7, round(sum(map(len, layers)) ** 0.5 * 1.2)), 0.0
    members, points = [], []
    for layer in layers:
        folds = -(-len(layer) // widest)
        for row in (layer[start::folds] for start in range(folds)):
            width, height = rooms[row].max(axis=0) + np.array([0, ROW / 4])
            members += row
            points += [
                ((place - (len(row) - 1) / 2) * width, y + height / 2) for place in range(len(row))
            ]
            y += height
    return members, np.array(points)


def _hops(members: list[int], edges: list[Edge]) -> Points:
    """Links on the shortest way between each two members."""
    place = {number: at for at, number in enumerate(members)}
    hops = np.full((len(members), len(members)), len(members), np.int16)
    for one, other in edges:
        if one in place:
            hops[place[one], place[other]] = hops[place[other], place[one]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(len(members)):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    return hops.astype(np.float64)


def _relaxed(points: Points, hops: Points, rooms: Points) -> Points:
    """Stress majorisation (Gansner, Koren and North, 2004), then overlaps pushed apart.

    It works in units of a concept's room, so that links come out longer across than down.
    """
    unit = rooms.mean(axis=0)
    at = points / unit + np.random.default_rng(0).normal(0, 0.05, points.shape)
    # Crowded neighbourhoods get longer links.
    crowding = np.sqrt((hops == 1).sum(axis=1))
    wanted = hops * (1.15 + 0.14 * (crowding[:, None] + crowding) * (hops == 1)) + 0.5 * (hops > 1)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=hops > 0)
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(at))
    spots = at[:, 0] + 1j * at[:, 1]
    for _ in range(SWEEPS):
        pulls = weights * wanted / np.maximum(np.abs(spots[:, None] - spots), 1e-9)
        pulled = (np.diag(pulls.sum(axis=1)) - pulls) @ np.stack([spots.real, spots.imag], axis=1)
        at = inverse @ pulled
        spots = at[:, 0] + 1j * at[:, 1]
    return _separated(at * unit, rooms)


def _separated(points: Points, rooms: Points) -> Points:
    for _ in range(SWEEPS):
        apart = [it[:, None] - it for it in points.T]
        overlaps = [
            0.45 * (room[:, None] + room) - np.abs(it)
            for room, it in zip(rooms.T, apart, strict=True)
        ]
        one, other = np.nonzero(np.triu((overlaps[0] > 0) & (overlaps[1] > 0), 1))
        if not len(one):
            break
        axis = (overlaps[1][one, other] < overlaps[0][one, other]).astype(np.intp)
        push = np.where(
            axis,
            *(np.copysign(overlaps[it][one, other] + 4, apart[it][one, other]) for it in (1, 0)),
        )
        np.add.at(points, (one, axis), push / 2)
        np.add.at(points, (other, axis), -push / 2)
        points *= 1.004
    return points


def _packed(parts: list[tuple[list[int], Points]], rooms: Points) -> Points:
    """The parts on shelves, tallest first, in about the shape of a screen."""
    boxes = []
    for members, points in parts:
        corner = (points - rooms[members] / 2).min(axis=0)
        boxes.append((members, points - corner, (points + rooms[members] / 2).max(axis=0) - corner))
    width = (SCREEN_SHAPE * sum(size.prod() for _, _, size in boxes)) ** 0.5
    places, x, y, bottom = np.zeros_like(rooms), 0.0, 0.0, 0.0
    for members, points, size in sorted(boxes, key=lambda it: -it[2][1]):
        if x and x + size[0] / 2 > width:
            x, y = 0.0, bottom
        places[members] = points + np.array([x, y])
        x, bottom = x + size[0], max(bottom, y + size[1])
    return places


def untangled(drawn: ConceptMap) -> Change:
    """The change that keeps a layout made for other boxes, but moves apart those that overlap."""
    if not 1 < len(drawn.concepts) <= RELAXED_UP_TO:
        return Change()
    letters = np.array([len(it.label) for it in drawn.concepts.values()])
    rooms = np.stack(
        [np.clip(8 * letters + 50, 125, 220), 62 + LINE_HEIGHT * (letters // 19)], axis=1
    )
    points = np.array([it[1:] for it in drawn.concepts.values()], float)
    return _moving(drawn, _separated(points, rooms / 0.9))


def _moving(drawn: ConceptMap, points: Points) -> Change:
    places = zip(drawn.concepts.items(), points.round().tolist(), strict=True)
    return Change({key: it._replace(x=x, y=y) for (key, it), (x, y) in places})


def needs_layout(drawn: ConceptMap) -> bool:
    return len(drawn.concepts) > 1 and len({it[1:] for it in drawn.concepts.values()}) == 1
