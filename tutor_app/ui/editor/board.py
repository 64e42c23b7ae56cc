"""A map on show, with its marks and its selection. Canvas and tables only follow it."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ontology.concept_map import ConceptMap
from ontology.verdicts import Verdict
from tutor_app.tutoring.edits import Editor


class Mark(NamedTuple):
    """`tone` is the name of a theme colour, and `stroke` is solid, dashed or dotted."""

    symbol: str = ""
    caption: str = ""
    tone: str = "muted"
    stroke: str = "solid"
    width: float = 1.6


@cache
def verdict_mark(verdict: Verdict | None) -> Mark:
    if verdict is None:
        return Mark()
    if verdict.is_right:
        return Mark(verdict.symbol, verdict.caption, "right")
    if verdict.is_wrong:
        return Mark(verdict.symbol, verdict.caption, "wrong", "dashed")
    tone = "pending" if verdict is Verdict.REWORDED else "muted"
    return Mark(verdict.symbol, verdict.caption, tone, "dotted")


class Board(QObject):
    """With no editor, the map can be looked at and selected in, but not changed."""

    changed = Signal()
    selected = Signal()
    # Asks the canvas to bring these concepts into view.
    pointed = Signal(list)

    def __init__(self, parent: QObject, editor: Editor | None = None) -> None:
        super().__init__(parent)
        self.editor = editor
        self.concepts: set[str] = set()
        self.links: set[str] = set()
        self._map = ConceptMap()
        self._marks: dict[str, Mark] = {}
        self._beliefs: dict[str, float] = {}

    @property
    def map(self) -> ConceptMap:
        return self.editor.map if self.editor else self._map

    def show(
        self, drawn: ConceptMap, marks: dict[str, Mark], beliefs: dict[str, float] | None = None
    ) -> None:
        self._map, self._marks, self._beliefs = drawn, marks, beliefs or {}
        self.refresh()

    def refresh(self) -> None:
        self.concepts &= self.map.concepts.keys()
        self.links &= self.map.links.keys()
        self.changed.emit()

    def select(self, concepts: Iterable[str] = (), links: Iterable[str] = ()) -> None:
        chosen = set(concepts), set(links)
        if chosen != (self.concepts, self.links):
            self.concepts, self.links = chosen
            self.selected.emit()

    def reveal(self, concepts: Iterable[str] = (), links: Iterable[str] = ()) -> None:
        self.select(concepts, links)
        ends = (end for key in self.links for end in self.map.links[key][:3:2])
        self.pointed.emit([*self.concepts, *ends])

    def mark(self, link: str) -> Mark:
        return self._marks.get(link, Mark())

    def belief(self, concept: str) -> float | None:
        return self._beliefs.get(concept)

    def label_offers(self) -> list[str]:
        return [concept.label for concept in self.map.concepts.values()]

    def relation_offers(self) -> list[str]:
        return sorted({link.relation for link in self.map.links.values()} - {""})
