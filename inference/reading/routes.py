"""The statements of a course that a student's link may be about, and what speaks for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from inference.reading.boxes import Box, Concepts
from inference.reading.weights import Floats
from ontology.course import Pair, pair
from ontology.judging.headings import chains
from ontology.relations import core
from ontology.spec import Triple
from ontology.words import content_words, english_share, label_key

# The comparer takes almost any vague phrase for another, so the two must also be this alike.
SAME_PHRASE = 0.48
SHORTLIST, MOST_ROUTES = 5, 20
END_WORDS, PHRASE_WORDS, HEADING_WORDS = 28, 12, 5


class Step(NamedTuple):
    source: int
    phrase: str
    target: int


@dataclass(frozen=True, slots=True)
class Route:
    """A statement, or a chain of them. If `along`, the student's arrow runs the same way."""

    steps: tuple[Step, ...]
    along: bool

    @property
    def ends(self) -> tuple[int, int]:
        """The concepts for the student's first and second box."""
        start, end = self.steps[0].source, self.steps[-1].target
        return (start, end) if self.along else (end, start)


def _cut(text: str, most: int) -> str:
    return " ".join(text.split()[:most])


def as_text(*parts: str) -> str:
    """Boxes and phrases in turn, as the comparer takes them."""
    middle = [
        _cut(part, HEADING_WORDS if place % 2 else PHRASE_WORDS)
        for place, part in enumerate(parts[1:-1])
    ]
    return " | ".join([_cut(parts[0], END_WORDS), *middle, _cut(parts[-1], END_WORDS)]).lower()


class Statements:
    """A course's links and chains of links, and the statements that it records as false."""

    def __init__(self, concepts: Concepts) -> None:
        self.concepts, self.course = concepts, concepts.course
        spec, number = self.course.spec, self.course.number
        self._false: dict[int, list[Step]] = {}
        wrong = (link for known in spec.misconceptions for link in known.links)
        for source, phrase, target in (*wrong, *spec.exceptions):
            step = Step(number(source), phrase, number(target))
            for end in (step.source, step.target):
                self._false.setdefault(end, []).append(step)
        self.leaving = lru_cache(maxsize=2_000)(self._leaving)

    def _leaving(self, concept: int) -> list[Route]:
        """The routes whose first box is the concept."""
        routes = [
            Route(tuple(Step(link.source, link.phrase, link.target) for link in chain), along)
            for along in (True, False)
            for _, chain in chains(self.course, concept, along=along)
        ]
        false = self._false.get(concept, ())
        return routes + [Route((step,), step.source == concept) for step in false]

    @cached_property
    def accepted(self) -> dict[Pair, list[tuple[Triple, Triple]]]:
        """Students' wordings that an instructor has ruled on, each with the statement it means."""
        found: dict[Pair, list[tuple[Triple, Triple]]] = {}
        for ruling in self.course.spec.rulings:
            if ruling.says and len(ruling.means) == 1 and not ruling.negated:
                (meant,) = ruling.means
                source, target = map(self.course.index.match, meant[::2])
                if source is not None and target is not None:
                    found.setdefault(pair(source, target), []).append((ruling.says, meant))
        return found

    @cached_property
    def phrases(self) -> tuple[list[str], Floats]:
        """Every wording of the course's relations, and its vector."""
        relations = self.course.relations.all.values()
        listed = (
            phrase
            for relation in relations
            for phrase in (relation.label, *relation.spec.aliases, *relation.spec.inverse)
        )
        phrases = list(dict.fromkeys(listed))
        return phrases, np.array([self.concepts.encoder.vector(phrase) for phrase in phrases])


class DrawnLink:
    """A student's link, with its boxes as they stand on the map."""

    def __init__(self, statements: Statements, source: Box, phrase: str, target: Box) -> None:
        self.statements, self.source, self.phrase, self.target = statements, source, phrase, target
        self.text = as_text(source.text, phrase, target.text)
        self._course, self._concepts = statements.course, statements.concepts
        self._vector = self._concepts.encoder.vector
        self._likeness = self._concepts.names.likeness(phrase)

    def routes(self) -> list[Route]:
        """The likeliest, each the way round that suits the boxes best."""
        # A heading is often written on the arrow, and not in a box.
        in_phrase = 0.85 * self._likeness.overall
        first, second = (np.maximum(box.overall, in_phrase) for box in (self.source, self.target))
        found = [route for end in _best(first) for route in self.statements.leaving(end)]
        for end in _best(second):
            found += [Route(route.steps, not route.along) for route in self.statements.leaving(end)]
        if not found:
            return []
        starts, ends = np.array([route.ends for route in found]).T
        fits = first[starts] + second[ends] + np.minimum(first[starts], second[ends])
        fits += 0.3 * (self.source.overall[starts] + self.target.overall[ends])
        fits -= [0.08 * len(route.steps) for route in found]
        kept: dict[tuple[Step, ...], Route] = {}
        for place in np.argsort(-fits, kind="stable")[: 4 * MOST_ROUTES]:
            route = found[place]
            if len(kept) < MOST_ROUTES and route.steps not in kept and self.allows(route):
                kept[route.steps] = route
        return list(kept.values())

    def allows(self, route: Route) -> bool:
        boxes = zip((self.source, self.target), route.ends, strict=True)
        return all(box.may_mean(end) or self.phrase_names(end) for box, end in boxes)

    def phrase_names(self, concept: int) -> bool:
        """Whether the concept is written on the arrow, rather than in a box."""
        likeness = self._likeness
        return bool(min(likeness.covers[concept], 1.5 * likeness.within[concept]) > 0.6)

    def names_another_relation(self, route: Route) -> bool:
        """Whether the phrase is a wording of a relation that is declared to be different."""
        relations = self._course.relations
        ours, theirs = relations.wording(self.phrase), relations.wording(route.steps[-1].phrase)
        if not (ours and ours.sole and theirs and theirs.sole) or len(route.steps) > 1:
            return False
        return relations.differ(ours.sole.relation, theirs.sole.relation)

    def premise(self, route: Route) -> str:
        """The route in the course's words, with the names that are nearest the student's."""
        first, last = (self.source, self.target) if route.along else (self.target, self.source)
        parts = [first.name(route.steps[0].source)]
        for step in route.steps:
            parts += [step.phrase, self._course.labels[step.target]]
        return as_text(*parts[:-1], last.name(route.steps[-1].target))

    def premises(self, route: Route) -> Iterator[str]:
        """The route as the course words it, then in the other wording of it that is most like ours.

        Those come from the relation's aliases, and from students' links that were accepted.
        """
        yield self.premise(route)
        course, (source, phrase, target) = self._course, route.steps[0]
        if len(route.steps) > 1:
            return
        stated = Triple(course.labels[source], phrase, course.labels[target])
        accepted = self.statements.accepted.get(pair(source, target), ())
        others = [says for says, means in accepted if means == stated]
        wording = course.relations.wording(phrase)
        if wording and wording.sole and not wording.sole.flipped:
            spec = course.relations.all[wording.sole.relation].spec
            others += [stated._replace(relation=alias) for alias in spec.aliases]
            others += [Triple(stated.target, inverse, stated.source) for inverse in spec.inverse]
        ours = self._vector(self.phrase)
        nearest = max([stated, *others], key=lambda words: self._vector(words.relation) @ ours)
        if nearest != stated:
            yield as_text(*nearest)

    def nearest_phrase(self, source: int, target: int) -> str:
        """The course's wording most like the phrase, favouring those of the two concepts.

        It is empty if none is much like it.
        """
        relations = self._course.relations
        if relations.wording(self.phrase):
            return self.phrase
        phrases, vectors = self.statements.phrases
        links = (*self._course.touching[source][:50], *self._course.touching[target][:50])
        local = {fact.relation for link in links for fact in link.facts}
        bonus = [0.12 * (relations.name(phrase) in local) for phrase in phrases]
        likeness = vectors @ self._vector(self.phrase)
        best = int(np.argmax(likeness + bonus))
        return phrases[best] if likeness[best] >= SAME_PHRASE else ""

    def features(self, routes: Sequence[Route]) -> Floats:
        starts, ends = np.array([route.ends for route in routes]).T
        columns: list[np.ndarray] = []
        for box, other, chosen in (
            (self.source, self.target, starts),
            (self.target, self.source, ends),
        ):
            in_phrase = [values[chosen] for values in self._likeness[:3]]
            in_phrase.append(self._likeness.overall[chosen] - self._likeness.overall.max())
            joint = self._concepts.names.vectors[chosen] @ self._blend(box.text, self.phrase)
            columns += [box.features(chosen, other.text), np.column_stack([*in_phrase, joint])]
        columns.append(np.array([list(self._of_route(route)) for route in routes]))
        columns.append(np.tile(self._of_phrase, (len(routes), 1)))
        return np.column_stack(columns).astype(np.float32)

    def _blend(self, *texts: str) -> Floats:
        """Close to the vector of the texts run together, at no further cost."""
        total = np.sum([self._vector(text) * len(text.split()) ** 0.5 for text in texts], axis=0)
        return np.asarray(total / np.linalg.norm(total), np.float32)

    @cached_property
    def _whole(self) -> Floats:
        return self._blend(self.source.text, self.phrase, self.target.text)

    @cached_property
    def _of_phrase(self) -> list[float]:
        phrase = self.phrase
        return [
            float(not phrase),
            float(np.log1p(len(phrase.split()))),
            english_share([phrase]),
            float(self._course.relations.wording(phrase) is not None),
            float(self._concepts.names.centre @ self._vector(phrase)),
            float(self._likeness.overall.max()),
            float((self.statements.phrases[1] @ self._vector(phrase)).max()),
        ]

    def _of_route(self, route: Route) -> Iterator[float]:
        steps, labels = route.steps, self._course.labels
        yield from (route.along, len(steps) == 1, len(steps) - 1)
        likenesses = [
            float(self._vector(step.phrase) @ self._vector(self.phrase)) for step in steps
        ]
        yield from (max(likenesses), min(likenesses))
        yield any(label_key(core(step.phrase)) == label_key(core(self.phrase)) for step in steps)
        ours = set(content_words(self.phrase))
        theirs = {word for step in steps for word in content_words(step.phrase)}
        yield len(ours & theirs) / max(len(ours), 1)
        headings = [step.source for step in steps[1:]]
        for overall in (self._likeness.overall, self.source.overall, self.target.overall):
            yield float(overall[headings].max(initial=0))
        start, end = labels[steps[0].source], labels[steps[-1].target]
        yield float(self._whole @ self._blend(start, steps[-1].phrase, end))
        yield float(min(self.source.overall[route.ends[0]], self.target.overall[route.ends[1]]))


def _best(scores: Floats) -> list[int]:
    order: list[int] = np.argsort(-scores, kind="stable")[:SHORTLIST].tolist()
    return order
