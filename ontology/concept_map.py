"""A map as someone drew it, in their own words, and the changes that edit it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ontology.spec import Coordinate, Label, Phrase, Triple

Confidence = Literal["sure", "normal", "unsure"]
BELOW = 160


class Concept(NamedTuple):
    label: Label
    x: Coordinate = 0
    y: Coordinate = 0


class Link(NamedTuple):
    """`source` and `target` are the ids of concepts on the same map."""

    source: str
    relation: Phrase
    target: str
    confidence: Confidence = "normal"


@dataclass(slots=True)
class Change:
    """The new value of each concept and link that changes, by id. None deletes."""

    concepts: dict[str, Concept | None] = field(default_factory=dict)
    links: dict[str, Link | None] = field(default_factory=dict)


@dataclass
class ConceptMap:
    concepts: dict[str, Concept] = field(default_factory=dict)
    links: dict[str, Link] = field(default_factory=dict)

    def triple(self, link: Link) -> Triple:
        concepts = self.concepts
        return Triple(concepts[link.source].label, link.relation, concepts[link.target].label)

    def triples(self) -> dict[str, Triple]:
        return {key: self.triple(link) for key, link in self.links.items()}

    def links_at(self, concepts: Iterable[str]) -> list[str]:
        ids = set(concepts)
        return [key for key, it in self.links.items() if it.source in ids or it.target in ids]

    def apply(self, change: Change) -> Change:
        """Make the change, and return the one that undoes it.

        Deleting a concept takes its links, and a link to a missing concept is dropped, so the
        map stays whole when histories from two computers are merged.
        """
        undo = Change({key: self.concepts.get(key) for key in change.concepts})
        gone = [key for key, concept in change.concepts.items() if concept is None]
        links: dict[str, Link | None] = dict.fromkeys(self.links_at(gone) if gone else ())
        for key, concept in change.concepts.items():
            if concept is None:
                self.concepts.pop(key, None)
            else:
                self.concepts[key] = concept
        for key, link in (links | change.links).items():
            undo.links[key] = self.links.get(key)
            if link and link.source in self.concepts and link.target in self.concepts:
                self.links[key] = link
            else:
                self.links.pop(key, None)
        return undo

    def joined(self, other: "ConceptMap", new_id: Callable[[], str]) -> Change:
        """The change that adds another map, with its layout, below this one."""
        top = min((it.y for it in other.concepts.values()), default=0)
        shift = max((it.y + BELOW - top for it in self.concepts.values()), default=0)
        ids = {key: new_id() for key in other.concepts}
        change = Change(
            {ids[key]: it._replace(y=it.y + shift) for key, it in other.concepts.items()}
        )
        for link in other.links.values():
            change.links[new_id()] = link._replace(source=ids[link.source], target=ids[link.target])
        return change

    def as_change(self) -> Change:
        """The change that draws this map on an empty one."""
        return Change(dict(self.concepts), dict(self.links))

    @classmethod
    def from_triples(cls, triples: Iterable[Triple], loose: Iterable[str] = ()) -> "ConceptMap":
        """One concept per distinct label, all at the origin."""
        drawn = cls()
        ids: dict[str, str] = {}

        def concept(label: str) -> str:
            key = ids.setdefault(label, f"c{len(ids)}")
            drawn.concepts[key] = Concept(label)
            return key

        for label in loose:
            concept(label)
        for number, (source, relation, target) in enumerate(triples):
            drawn.links[f"l{number}"] = Link(concept(source), relation, concept(target))
        return drawn
