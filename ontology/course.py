"""A course indexed for use. Concepts are numbered in the order they were written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ontology.errors import InputError
from ontology.labels import LabelIndex
from ontology.relations import KIND, Relations, Wording
from ontology.spec import ConceptSpec, CourseSpec, Misconception, Triple

Pair = tuple[int, int]
GAP = "______"


class Fact(NamedTuple):
    """A statement in the course's terms, in its relation's own direction."""

    source: int
    relation: str
    target: int


@dataclass(frozen=True, slots=True)
class CourseLink:
    """A link as written, with the facts that it may state."""

    number: int
    source: int
    phrase: str
    target: int
    wording: Wording | None
    facts: tuple[Fact, ...]

    @property
    def fact(self) -> Fact | None:
        """What the link says, if its wording leaves no doubt."""
        return self.facts[0] if self.wording and self.wording.sole else None


def pair(one: int, other: int) -> Pair:
    return (one, other) if one <= other else (other, one)


class Course:
    def __init__(self, spec: CourseSpec) -> None:
        self.spec = spec
        self.title = spec.title
        self.concepts: list[ConceptSpec] = list(spec.concepts.values())
        self.labels: list[str] = list(spec.concepts)
        self.index: LabelIndex[int] = LabelIndex(
            ((label, number) for number, label in enumerate(self.labels)),
            ((alias, n) for n, concept in enumerate(self.concepts) for alias in concept.aliases),
        )
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        wrong = [link for known in spec.misconceptions for link in known.links]
        self.relations = Relations(
            spec.relations, (link.relation for link in (*spec.links, *spec.exceptions, *wrong))
        )
        self.links: list[CourseLink] = []
        self.between: dict[Pair, list[CourseLink]] = {}
        self.touching: list[list[CourseLink]] = [[] for _ in self.labels]
        self.forward: dict[tuple[int, str], list[CourseLink]] = defaultdict(list)
        for triple in spec.links:
            self._add_link(triple)
        self.exceptions = {fact for triple in spec.exceptions for fact in self._stated(triple)}
        self.misconceptions: dict[Fact, Misconception] = {
            fact: known
            for known in reversed(spec.misconceptions)
            for triple in known.links
            for fact in self._stated(triple)
        }

    def number(self, label: str) -> int:
        """The concept that an author's label refers to."""
        if label in self._numbers:
            return self._numbers[label]
        found = self.index.exact(label)
        if len(found) != 1:
            raise InputError(f"“{label}” is not a concept of this course. Add it under concepts.")
        return next(iter(found))

    def facts(self, source: int, wording: Wording | None, target: int) -> tuple[Fact, ...]:
        """What a link in this wording may state."""
        return tuple(
            self.fact(*((target, name, source) if flipped else (source, name, target)))
            for name, flipped in (wording.senses if wording else ())
        )

    def fact(self, source: int, relation: str, target: int) -> Fact:
        if self.relations.all[relation].spec.symmetric:
            source, target = pair(source, target)
        return Fact(source, relation, target)

    def _stated(self, triple: Triple) -> tuple[Fact, ...]:
        wording = self.relations.wording(triple.relation)
        return self.facts(self.number(triple.source), wording, self.number(triple.target))

    def _add_link(self, triple: Triple) -> None:
        source, target = self.number(triple.source), self.number(triple.target)
        wording = self.relations.wording(triple.relation)
        facts = self.facts(source, wording, target)
        others = self.between.setdefault(pair(source, target), [])
        if any(other.facts == facts for other in others):
            return
        link = CourseLink(len(self.links), source, triple.relation, target, wording, facts)
        self.links.append(link)
        others.append(link)
        for concept in {source, target}:
            self.touching[concept].append(link)
        if fact := link.fact:
            symmetric = self.relations.all[fact.relation].spec.symmetric
            for start in {source, target} if symmetric else {fact.source}:
                self.forward[start, fact.relation].append(link)

    def steps(self, concept: int, relation: str) -> Iterator[tuple[int, CourseLink]]:
        """Where one link of the relation leads from the concept."""
        for link in self.forward.get((concept, relation), ()):
            yield link.source + link.target - concept, link

    def parents(self, concept: int) -> list[int]:
        return [parent for parent, _ in self.steps(concept, KIND)]

    def neighbours(self, concept: int) -> set[int]:
        return {link.source + link.target - concept for link in self.touching[concept]} - {concept}

    def triple(self, link: CourseLink | Fact) -> Triple:
        phrase = link.relation if isinstance(link, Fact) else link.phrase
        return Triple(self.labels[link.source], phrase, self.labels[link.target])

    def sentences(self, links: Iterable[CourseLink]) -> str:
        return " ".join(map(self.sentence, links))

    def mention(self, concept: int) -> str:
        """The concept as it reads inside a sentence."""
        return self.concepts[concept].mention or self.labels[concept]

    def sentence(self, link: CourseLink | Fact) -> str:
        phrase = self.triple(link).relation or "is linked to"
        return self.statement(link.source, phrase, link.target)

    def statement(self, source: int | None, phrase: str, target: int | None) -> str:
        """A sentence, with a gap for an end that is None."""
        first, second = (GAP if it is None else self.mention(it) for it in (source, target))
        if target is not None and phrase.endswith(("kind of", "type of", " a", " an")):
            second = re.sub("^(an?|the) ", "", second)
        return capitalised(f"{first} {phrase} {second}".rstrip(".") + ".")

    @cached_property
    def topics(self) -> dict[str, list[int]]:
        """Concepts by topic. Those without one are under the empty name."""
        topics: dict[str, list[int]] = {}
        for number, concept in enumerate(self.concepts):
            topics.setdefault(concept.topic, []).append(number)
        return topics

    @cached_property
    def sources(self) -> dict[str, list[int]]:
        """For each relation, the concepts that a link of it starts from."""
        sources: dict[str, list[int]] = {}
        for concept, relation in self.forward:
            sources.setdefault(relation, []).append(concept)
        return sources

    @cached_property
    def version(self) -> str:
        return self.spec.version()


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word has its own (pH, mRNA)."""
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.islower() else text
