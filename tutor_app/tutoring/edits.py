"""The operations on a map. The canvas, the link table, simulations and authoring all use these."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from math import dist, hypot

from ontology.concept_map import Change, Concept, ConceptMap, Confidence, Link
from ontology.errors import InputError
from ontology.judging.contrasts import same_label
from ontology.layout import COLUMN, ROW, arranged
from ontology.spec import LONGEST_LABEL, Triple, tidy
from ontology.words import label_key
from tutor_app.store.events import Action

Point = tuple[float, float]


def _phrase(text: str) -> str:
    if len(text) > LONGEST_LABEL:
        raise InputError(f"A label can have {LONGEST_LABEL} letters at most. Shorten it.")
    return tidy(text)


def _label(text: str) -> str:
    if not text.strip():
        raise InputError("A concept needs a name.")
    return _phrase(text)


class Editor(ABC):
    """Each operation is one change, so one undo reverts it."""

    @property
    @abstractmethod
    def map(self) -> ConceptMap: ...

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @property
    @abstractmethod
    def can_redo(self) -> bool: ...

    @abstractmethod
    def commit(self, action: Action, change: Change) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def redo(self) -> None: ...

    def new_id(self) -> str:
        return secrets.token_hex(5)

    def find(self, label: str) -> str | None:
        """The concept on this map that has the label, whatever its case or number."""
        concepts = self.map.concepts
        found = [key for key, concept in concepts.items() if same_label(concept.label, label)]
        same = [key for key in found if concepts[key].label == tidy(label)]
        # Someone who types t beside T may well mean another thing.
        return next(iter(same or (found if len(label_key(label)) > 2 else [])), None)

    def add_concept(self, label: str, at: Point | None = None) -> str:
        key = self.new_id()
        self.commit("add", Change({key: Concept(_label(label), *(at or self._free_spot()))}))
        return key

    def add_link(self, source: str, relation: str, target: str) -> str:
        key = self.new_id()
        self.commit("link", Change(links={key: Link(source, _phrase(relation), target)}))
        return key

    def add_linked(self, source: str, relation: str, label: str, at: Point) -> str:
        """Add a concept and a link to it. A concept that is already on the map is reused."""
        change, key = Change(), self.new_id()
        change.links[key] = Link(source, _phrase(relation), self._named(label, change, at=at))
        self.commit("link", change)
        return key

    def write_link(self, words: Triple, key: str | None = None) -> str:
        """Add a link by its words, or rewrite the link `key`, adding the concepts that it needs."""
        change, old = Change(), self.map.links.get(key or "")
        near = (old and old.target) or self.find(words.target)
        source = self._named(words.source, change, near, old and old.source)
        target = self._named(words.target, change, source, old and old.target)
        link = Link(source, _phrase(words.relation), target, old.confidence if old else "normal")
        key = key or self.new_id()
        if link != old:
            change.links[key] = link
            self.commit("reword" if old else "link", change)
        return key

    def rename(self, concept: str, label: str) -> None:
        old = self.map.concepts[concept]
        if (label := _label(label)) != old.label:
            self.commit("rename", Change({concept: old._replace(label=label)}))

    def reword(self, link: str, relation: str) -> None:
        old = self.map.links[link]
        if (relation := _phrase(relation)) != old.relation:
            self.commit("reword", Change(links={link: old._replace(relation=relation)}))

    def reverse(self, links: Collection[str]) -> None:
        old = {key: self.map.links[key] for key in links}
        self._relink(
            "reverse",
            {key: it._replace(source=it.target, target=it.source) for key, it in old.items()},
        )

    def set_confidence(self, links: Collection[str], confidence: Confidence) -> None:
        new = {key: self.map.links[key]._replace(confidence=confidence) for key in links}
        self._relink("confidence", new)

    def delete(self, concepts: Collection[str] = (), links: Collection[str] = ()) -> None:
        if concepts or links:
            carried = [*links, *self.map.links_at(concepts)]
            self.commit("delete", Change(dict.fromkeys(concepts), dict.fromkeys(carried)))

    def move(self, places: Mapping[str, Point]) -> None:
        old = self.map.concepts
        moved = {
            key: Concept(old[key].label, *at) for key, at in places.items() if at != old[key][1:]
        }
        if moved:
            self.commit("move", Change(dict(moved)))

    def arrange(self) -> None:
        if self.map.concepts:
            self.commit("arrange", arranged(self.map))

    def add_map(self, drawn: ConceptMap) -> None:
        self.commit("import", self.map.joined(drawn, self.new_id))

    def _relink(self, action: Action, links: Mapping[str, Link]) -> None:
        if changed := {key: it for key, it in links.items() if it != self.map.links[key]}:
            self.commit(action, Change(links=dict(changed)))

    def _named(
        self,
        label: str,
        change: Change,
        near: str | None = None,
        current: str | None = None,
        at: Point | None = None,
    ) -> str:
        """The concept with this label, which is added to `change` if the map lacks it."""
        label = _label(label)
        if current and self.map.concepts[current].label == label:
            return current
        added = {key: it for key, it in change.concepts.items() if it}
        key = self.find(label) or next((k for k, it in added.items() if it.label == label), None)
        if key is None:
            anchor = self.map.concepts.get(near or "") or added.get(near or "")
            key = self.new_id()
            change.concepts[key] = Concept(label, *(at or self._free_spot(anchor, added.values())))
        return key

    def _free_spot(self, near: Concept | None = None, also: Collection[Concept] = ()) -> Point:
        """The closest place to `near`, or to the newest concept, that is clear of all others."""
        taken = [*self.map.concepts.values(), *also]
        if not taken:
            return 0.0, 0.0
        centre, wide = near or taken[-1], COLUMN * 1.35
        cells = {
            (round((it.x - centre.x) / wide + dx), round((it.y - centre.y) / ROW + dy))
            for it in taken
            for dx in (-0.25, 0.25)
            for dy in (-0.25, 0.25)
        }
        # Leaning towards the middle keeps a map that is typed in from growing in one direction.
        middle = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
        ring = 0
        while True:
            ring += 1
            span = range(-ring, ring + 1)
            if free := [(i, j) for j in span for i in span if (i, j) not in cells]:
                i, j = min(free, key=lambda it: hypot(*it) + 0.6 * dist(it, middle))
                return centre.x + i * wide, centre.y + j * ROW
