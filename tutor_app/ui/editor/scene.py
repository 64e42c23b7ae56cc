"""Keep the canvas's shapes in step with a board, touching only what changed."""

from collections import defaultdict
from collections.abc import Iterable
from math import hypot

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsScene

from ontology.concept_map import Concept, Link
from tutor_app.ui.editor.board import Board, Mark
from tutor_app.ui.editor.items import Box, ConceptBox, LinkBox

Ends = tuple[str, str]
# Where along a link its words may sit, best first.
_SPOTS = (0.5, 0.36, 0.64, 0.24, 0.76)


def _ends(link: Link) -> Ends:
    return min(link.source, link.target), max(link.source, link.target)


class MapScene(QGraphicsScene):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.board = board
        self.concepts: dict[str, ConceptBox] = {}
        self.links: dict[str, LinkBox] = {}
        self._concepts_shown: dict[str, tuple[Concept, int | None]] = {}
        self._links_shown: dict[str, tuple[Link, Mark]] = {}
        self._between: dict[Ends, list[str]] = {}
        # Items move and are deleted too often for an index to pay.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        board.changed.connect(self.sync)
        board.selected.connect(self._show_selection)
        self.sync()

    def restyle(self) -> None:
        self._concepts_shown.clear()
        self._links_shown.clear()
        self.sync()

    def sync(self) -> None:
        moved, drawn = self._sync_concepts(), self.board.map
        stale = {ends for ends in self._between if not moved.isdisjoint(ends)}
        for key in self.links.keys() - drawn.links.keys():
            box = self.links.pop(key)
            if old := self._links_shown.pop(key, None):
                stale.add(_ends(old[0]))
            for item in (box.line, box.head, box):
                self.removeItem(item)
        self._between = defaultdict(list)
        for key, link in drawn.links.items():
            self._between[_ends(link)].append(key)
            state, old = (link, self.board.mark(key)), self._links_shown.get(key)
            if state != old:
                stale |= {_ends(link), _ends(old[0] if old else link)}
                self._present_link(key, *state)
        self._route(stale)
        self._show_selection()

    def _sync_concepts(self) -> set[str]:
        concepts, moved = self.board.map.concepts, set()
        for key in self.concepts.keys() - concepts.keys():
            self.removeItem(self.concepts.pop(key))
            self._concepts_shown.pop(key, None)
        for key, concept in concepts.items():
            belief = self.board.belief(key)
            state = concept, None if belief is None else min(99, max(1, round(belief * 100)))
            if state != self._concepts_shown.get(key):
                if key not in self.concepts:
                    self.concepts[key] = ConceptBox(key, editable=bool(self.board.editor))
                    self.addItem(self.concepts[key])
                box, old = self.concepts[key], self._concepts_shown.get(key)
                body, self._concepts_shown[key] = box.body, state
                box.present(concept.label, state[1])
                if not old or old[0] != concept or body != box.body:
                    box.setPos(concept.x, concept.y)
                    moved.add(key)
        return moved

    def _present_link(self, key: str, link: Link, mark: Mark) -> None:
        if key not in self.links:
            box = self.links[key] = LinkBox(key)
            for item in (box.line, box.head, box):
                self.addItem(item)
        self._links_shown[key] = link, mark
        sureness = "" if link.confidence == "normal" else f" ({link.confidence})"
        self.links[key].present(link.relation + sureness, mark)

    def drag(self, places: dict[str, QPointF]) -> None:
        """Show concepts on their way somewhere. The map changes when they are dropped."""
        for key, place in places.items():
            self.concepts[key].setPos(place)
        self._route(ends for ends in self._between if not places.keys().isdisjoint(ends))

    def _route(self, pairs: Iterable[Ends]) -> None:
        pairs = sorted(pairs)
        # Words that are about to move are not in anything's way.
        moving = {key for ends in pairs for key in self._between.get(ends, ())}
        settled = (box for key, box in self.links.items() if key not in moving)
        crowd = _Crowd([*self.concepts.values(), *settled] if moving else [])
        for ends in pairs:
            keys = self._between.get(ends, [])
            for key, middle in zip(keys, self._middles(ends, keys, crowd), strict=True):
                link = self.board.map.links[key]
                self.links[key].route(
                    self.concepts[link.source], self.concepts[link.target], middle
                )
                crowd.add(self.links[key])

    def _middles(self, ends: Ends, keys: list[str], crowd: "_Crowd") -> list[QPointF]:
        """Places for the words of all links between two concepts, side by side and in the clear."""
        if not keys:
            return []
        one, other = self.concepts[ends[0]], self.concepts[ends[1]]
        bodies = [self.links[key].body for key in keys]
        if one is other:
            top = one.pos() + QPointF(0, one.body.top() - 32)
            return [top - QPointF(0, 36 * place) for place in range(len(keys))]
        start, end = one.edge_towards(other.pos()), other.edge_towards(one.pos())
        way = end - start
        length = hypot(way.x(), way.y())
        across = QPointF(-way.y(), way.x()) / length if length else QPointF(1, 0)
        widths = [
            abs(across.x()) * it.width() + abs(across.y()) * it.height() + 10 for it in bodies
        ]
        offsets = [sum(widths[:at]) + (it - sum(widths)) / 2 for at, it in enumerate(widths)]
        spots = [(along, 0.0) for along in _SPOTS]
        spots += [(0.5, side * max(widths) * size) for size in (0.6, 1.1) for side in (1, -1)]
        options = [
            [start + way * along + across * (offset + aside) for offset in offsets]
            for along, aside in spots
        ]
        for option in options:
            if not any(
                crowd.meets(it.translated(at)) for it, at in zip(bodies, option, strict=True)
            ):
                return option
        return options[0]

    def _show_selection(self) -> None:
        for key, concept in self.concepts.items():
            concept.choose(key in self.board.concepts)
        for key, link in self.links.items():
            link.choose(key in self.board.links)

    def box_at(self, point: QPointF, reach: float = 4) -> Box | None:
        """The concept or link under the point. A link's line stands for its words."""
        for item in self.items(QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)):
            if isinstance(item, Box):
                return item
            box = self.links.get(item.data(0))
            if box and box.near_line(point, reach + 2):
                return box
        return None


class _Crowd:
    """Boxes filed by grid cell, to find overlaps without comparing every pair."""

    CELL = 400

    def __init__(self, boxes: Iterable[Box]) -> None:
        self._cells: dict[tuple[float, float], list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        self._cells[box.x() // self.CELL, box.y() // self.CELL].append(box)

    def meets(self, area: QRectF) -> bool:
        x, y = area.center().x() / self.CELL - 0.5, area.center().y() / self.CELL - 0.5
        return any(
            area.intersects(box.body.translated(box.pos()))
            for column in (x // 1, x // 1 + 1)
            for line in (y // 1, y // 1 + 1)
            for box in self._cells.get((column, line), ())
        )
