"""Cut a course-sized branch out of a large ontology."""

from collections.abc import Iterable, Sequence

from ontology.checks import questions_of
from ontology.course import Course
from ontology.errors import InputError
from ontology.relations import KIND, PART
from ontology.spec import CourseSpec, QuestionSpec, Triple


class Branches:
    """What lies below each concept: its kinds and its parts. Concepts go by their numbers."""

    def __init__(self, spec: CourseSpec) -> None:
        self.course = course = Course(spec)
        steps = [
            (fact.target, fact.source)
            for link in course.links
            for fact in link.facts[:1]
            if fact.relation in (KIND, PART)
        ]
        # A drawn map has little hierarchy, so there a branch goes wherever the arrows lead.
        if 2 * len({end for step in steps for end in step}) < sum(map(bool, course.touching)):
            upward = {step[::-1] for step in steps}
            arrows = ((link.source, link.target) for link in course.links)
            steps += [arrow for arrow in arrows if arrow not in upward]
        self.below: list[list[int]] = [[] for _ in course.labels]
        self.above: list[list[int]] = [[] for _ in course.labels]
        for upper, lower in dict.fromkeys(steps):
            if upper != lower:
                self.below[upper].append(lower)
                self.above[lower].append(upper)
        self.tops = [concept for concept, above in enumerate(self.above) if not above]

    def find(self, label: str) -> int:
        labels, found = self.course.labels, sorted(self.course.index.exact(label))
        if len(found) == 1:
            return found[0]
        holding = [n for n, it in enumerate(labels) if label.casefold() in it.casefold()]
        near = found or self.course.index.suggest(label) or holding[:3] or self.tops[:5]
        offers = ", ".join(f"“{labels[concept]}”" for concept in near)
        cause = "names several concepts" if found else "is not a concept here"
        raise InputError(f"The branch “{label}” {cause}." + (offers and f" Try {offers}."))

    def within(self, roots: Sequence[int], depth: int | None = None) -> set[int]:
        """The roots and what is up to `depth` levels below. With no roots, start at the top."""
        if not roots and depth is None:
            return set(range(len(self.below)))
        kept = level = set(roots or self.tops)
        for _ in range(len(self.below) if depth is None else depth):
            if not (level := {it for concept in level for it in self.below[concept]} - kept):
                break
            kept |= level
        return kept

    def links_within(self, kept: set[int]) -> int:
        return sum(link.source in kept and link.target in kept for link in self.course.links)

    def cut(self, roots: Sequence[int], depth: int | None = None) -> CourseSpec:
        """The course of those concepts, with whatever mentions no others."""
        course, kept = self.course, self.within(roots, depth)
        if len(kept) == len(course.labels):
            return course.spec

        def inside(labels: Iterable[str]) -> list[str]:
            return [label for label in labels if course.number(label) in kept]

        def links(triples: list[Triple]) -> list[Triple]:
            return [it for it in triples if len(inside((it.source, it.target))) == 2]

        def fits(question: QuestionSpec) -> bool:
            return inside(question.concepts) == question.concepts

        whole = course.spec
        parts = {
            "title": course.labels[roots[0]] if len(roots) == 1 else whole.title,
            "concepts": {label: whole.concepts[label] for label in inside(whole.concepts)},
            "links": links(whole.links),
            "exceptions": links(whole.exceptions),
            "misconceptions": [
                it for it in whole.misconceptions if links(it.links) or not it.links
            ],
            "questions": [it for it in whole.questions if fits(it)],
            "problems": [it for it in whole.problems if all(map(fits, it.steps))],
        }
        spec = whole.model_copy(update=parts).model_copy(deep=True)
        for concept in spec.concepts.values():
            concept.needs_all, concept.needs_any = map(
                inside, (concept.needs_all, concept.needs_any)
            )
        for known in spec.misconceptions:
            known.links = links(known.links)
        ids = {it.id for it in spec.misconceptions}
        for _, question in questions_of(spec):
            for wrong in question.wrong:
                wrong.misconception = wrong.misconception if wrong.misconception in ids else ""
        return spec
