"""Automatic placement of a map's concepts."""

from collections import defaultdict
from collections.abc import Sequence

from fast_sugiyama import from_edges

from ontology.concept_map import Change, ConceptMap
from ontology.relations import KIND, PART, Relations

COLUMN, ROW = 190, 140
WIDEST_ROW = 7
LINE_LETTERS, LINE_HEIGHT = 22, 18
# Crossing reduction grows faster than the map; past this it gets its quick form.
CAREFUL_UP_TO = 400


def arranged(drawn: ConceptMap) -> Change:
    """The change that lays the map out in layers, with general concepts at the top."""
    numbers = {key: number for number, key in enumerate(drawn.concepts)}
    built_in = Relations({}, ())
    edges = set()
    for link in drawn.links.values():
        wording = built_in.wording(link.relation)
        first = wording.readings[0] if wording else None
        rises = first is not None and first.relation in (KIND, PART) and not first.flipped
        ends = numbers[link.source], numbers[link.target]
        if link.source != link.target and ends not in edges and ends[::-1] not in edges:
            edges.add(ends[::-1] if rises else ends)
    careful = len(edges) <= CAREFUL_UP_TO
    parts = from_edges(sorted(edges), dummy_vertices=False, transpose=careful) if edges else []
    blocks = [_rows(positions) for positions, *_ in sorted(parts, key=lambda it: -len(it[0]))]
    linked = {number for edge in edges for number in edge}
    if loose := [number for number in numbers.values() if number not in linked]:
        blocks.append([loose])
    keys = list(drawn.concepts)
    widest = max(WIDEST_ROW, round(len(keys) ** 0.5 * 1.2))
    change, y = Change(), 0.0
    for rows in blocks:
        for depth, row in enumerate(fold for layer in rows for fold in _folded(layer, widest)):
            concepts = [drawn.concepts[keys[number]] for number in row]
            lines = max(len(concept.label) for concept in concepts) // LINE_LETTERS
            y += lines * LINE_HEIGHT / 2
            for place, (number, concept) in enumerate(zip(row, concepts, strict=True)):
                # Rows are staggered, so that a link that skips one doesn't run through it.
                x = (place - (len(row) - 1) / 2) * COLUMN + (depth % 3 - 1) * COLUMN / 4
                change.concepts[keys[number]] = concept._replace(x=x, y=y)
            y += ROW + lines * LINE_HEIGHT / 2
    return change


def _rows(positions: Sequence[tuple[int | str, tuple[float, float]]]) -> list[list[int]]:
    layers = defaultdict(list)
    for number, (_, y) in sorted(positions, key=lambda it: it[1][0]):
        layers[y].append(int(number))
    return [layers[y] for y in sorted(layers, reverse=True)]


def _folded(row: list[int], widest: int) -> list[list[int]]:
    folds = -(-len(row) // widest)
    return [row[start::folds] for start in range(folds)]


def needs_layout(drawn: ConceptMap) -> bool:
    return len(drawn.concepts) > 1 and len({it[1:] for it in drawn.concepts.values()}) == 1
