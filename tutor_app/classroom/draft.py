"""A course being written. The canvas edits a map of all or part of it, and the course follows."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from ontology import revision
from ontology.checks import concept_names, references
from ontology.concept_map import Change, Concept, ConceptMap, Link
from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from ontology.formats import course_yaml
from ontology.layout import arranged
from ontology.spec import ConceptSpec, CourseSpec
from tutor_app.store import exchange
from tutor_app.store.events import Action
from tutor_app.tutoring.edits import Editor

# A larger course is shown a part at a time.
MOST_SHOWN = 250
AROUND, READABLE = 40, 50


@dataclass(frozen=True)
class _State:
    spec: CourseSpec
    map: ConceptMap


class _Snapshot(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    course: str
    path: Path | None
    original: bytes | None


def _copy(spec: CourseSpec) -> CourseSpec:
    """Several times faster than a deep copy."""
    return CourseSpec.model_validate_json(spec.to_json())


class Draft(Editor):
    def __init__(
        self, spec: CourseSpec, path: Path | None = None, original: bytes | None = None
    ) -> None:
        """`original` is the file as it was read, whose comments and order a save keeps."""
        self.spec, self.path, self._original = _resolved(spec), path, original
        self.listeners: list[Callable[[], None]] = []
        self._saved = self.spec if path or not spec.concepts else None
        self._undoable: list[_State] = []
        self._redoable: list[_State] = []
        self._map = ConceptMap()
        self.topic: str | None = None
        # A big course is too small to read at once, so it opens on its first topic.
        first = next((it.topic for it in self.spec.concepts.values() if it.topic), None)
        self.show_topic(first if len(self.spec.concepts) > READABLE else None)

    @classmethod
    def open(cls, path: Path) -> "Draft":
        """It opens a course that has errors too, so that they can be mended."""
        data = read_bytes(path)
        if exchange.kind_of(data):
            raise InputError("is a pack or a hand-in, which opens only in the student view.", path)
        return cls(course_yaml.parse(data, str(path)).spec, path, data)

    def snapshot(self) -> bytes:
        kept = _Snapshot(course=self.spec.to_json(), path=self.path, original=self._original)
        return kept.model_dump_json().encode()

    @classmethod
    def restored(cls, snapshot: bytes) -> "Draft":
        kept = _Snapshot.model_validate_json(snapshot)
        draft = cls(CourseSpec.model_validate_json(kept.course), kept.path, kept.original)
        draft._saved = None
        return draft

    @property
    def map(self) -> ConceptMap:
        return self._map

    @property
    def is_saved(self) -> bool:
        return self.spec is self._saved

    def mark_saved(self, spec: CourseSpec) -> None:
        self._saved = spec

    def save(self, path: Path) -> None:
        spec = self.spec
        if path == self.path and path.exists() and read_bytes(path) != self._original:
            raise InputError("was changed by another program. Use Save as, to keep both.", path)
        data = course_yaml.write(spec, self._original, str(path))
        write_bytes(path, data)
        self.path, self._original, self._saved = path, data, spec

    def show_topic(self, topic: str | None) -> None:
        self.topic = topic
        labels = [label for label, it in self.spec.concepts.items() if topic in (None, it.topic)]
        if len(labels) > MOST_SHOWN:
            ends = Counter(end for link in self.spec.links for end in link[::2])
            self.show_around(max(labels, key=ends.__getitem__))
        else:
            self._show(labels)

    def show_around(self, label: str) -> None:
        near = {label: None}
        for _ in range(2):
            links = [it for it in self.spec.links if it.source in near or it.target in near]
            near |= dict.fromkeys(end for link in links for end in link[::2])
        self._show(list(near)[:AROUND])

    def _show(self, labels: Collection[str]) -> None:
        concepts = {
            self.new_id(): Concept(it, *self.spec.concepts[it].position or (0, 0)) for it in labels
        }
        self._map = self._relinked(ConceptMap(concepts))
        if not all(it.position for it in self.spec.concepts.values()):
            self._map.apply(arranged(self._map))
        self._notify()

    def _relinked(self, drawn: ConceptMap) -> ConceptMap:
        """The map with exactly the course's links among its concepts, keeping the ids it can."""
        ids = {
            it.label: key for key, it in drawn.concepts.items() if it.label in self.spec.concepts
        }
        known = {words: key for key, words in drawn.triples().items()}
        links = {
            known.get(it) or self.new_id(): Link(ids[it.source], it.relation, ids[it.target])
            for it in dict.fromkeys(self.spec.links)
            if it.source in ids and it.target in ids
        }
        return ConceptMap({key: drawn.concepts[key] for key in ids.values()}, links)

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()

    def _become(self, spec: CourseSpec, drawn: ConceptMap) -> None:
        self._undoable.append(_State(self.spec, self._map))
        self._redoable.clear()
        self.spec = spec
        self._map = self._relinked(drawn)
        self._notify()

    def revise(self, change: Callable[[CourseSpec], object]) -> None:
        """Change a copy of the course, as one step to undo. New concepts join the map."""
        spec = _copy(self.spec)
        change(spec)
        drawn = ConceptMap(dict(self._map.concepts), dict(self._map.links))
        for label in spec.concepts.keys() - self.spec.concepts.keys():
            at = spec.concepts[label].position or self._free_spot(None, drawn.concepts.values())
            drawn.concepts[self.new_id()] = Concept(label, *at)
        self._become(spec, drawn)

    def commit(self, action: Action, change: Change) -> None:
        old, drawn = self._map, ConceptMap(dict(self._map.concepts), dict(self._map.links))
        drawn.apply(change)
        spec = self._writable(deep=action in ("rename", "delete"))
        gone = {old.triple(old.links[key]): key for key in change.links if key in old.links}
        # A link that is reworded keeps its line in the file.
        spec.links = [
            drawn.triple(drawn.links[gone[it]]) if it in gone else it
            for it in spec.links
            if it not in gone or gone[it] in drawn.links
        ]
        topics = {spec.concepts[it.label].topic for it in old.concepts.values()}
        for key, concept in change.concepts.items():
            if concept is None:
                revision.remove_concepts(spec, [old.concepts[key].label])
            elif key not in old.concepts:
                spec.concepts.setdefault(
                    concept.label, ConceptSpec(topic=min(topics) if len(topics) == 1 else "")
                )
            elif concept.label != old.concepts[key].label:
                revision.rename_concept(spec, old.concepts[key].label, concept.label)
        added = [key for key in change.links if key in drawn.links and key not in old.links]
        spec.links = list(
            dict.fromkeys([*spec.links, *(drawn.triple(drawn.links[it]) for it in added)])
        )
        # Places are kept only for a whole course: parts laid out alone would lie on each other.
        is_placed = all(it.position for it in self.spec.concepts.values())
        if is_placed or (
            action in ("move", "arrange") and len(drawn.concepts) == len(spec.concepts)
        ):
            for label, x, y in drawn.concepts.values():
                spec.concepts[label] = spec.concepts[label].model_copy(update={"position": (x, y)})
        self._become(spec, drawn)

    def _writable(self, *, deep: bool) -> CourseSpec:
        return (
            _copy(self.spec)
            if deep
            else self.spec.model_copy(update={"concepts": dict(self.spec.concepts)})
        )

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def undo(self) -> None:
        self._step(self._undoable, self._redoable)

    def redo(self) -> None:
        self._step(self._redoable, self._undoable)

    def _step(self, source: list[_State], destination: list[_State]) -> None:
        if source:
            destination.append(_State(self.spec, self._map))
            state = source.pop()
            self.spec, self._map = state.spec, state.map
            self._notify()


def _resolved(spec: CourseSpec) -> CourseSpec:
    """The course with each reference spelt as its concept is, and any missing concept added."""
    strangers = {label for _, label in references(spec)} - spec.concepts.keys()
    if not strangers:
        return spec
    spec = _copy(spec)
    index = concept_names(spec)
    names: dict[str, str | None] = {}
    for label in sorted(strangers):
        if len(found := index.exact(label)) == 1:
            names[label] = min(found)
        else:
            spec.concepts[label] = ConceptSpec()
    revision.replace_references(spec, names)
    return spec
