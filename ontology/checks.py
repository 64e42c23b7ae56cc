"""The problems in a course, each with the place to mend it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from ontology.course import Course
from ontology.judging.contrasts import label_identity
from ontology.labels import LabelIndex
from ontology.relations import KIND, PART, core
from ontology.spec import CourseSpec, QuestionSpec
from ontology.words import label_key

Place = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    """`place` is the path of keys in the course file. A fatal problem stops the course loading."""

    place: Place
    message: str
    fatal: bool = False


def questions_of(spec: CourseSpec) -> Iterator[tuple[Place, QuestionSpec]]:
    for number, question in enumerate(spec.questions):
        yield ("questions", number), question
    for number, problem in enumerate(spec.problems):
        for step_number, step in enumerate(problem.steps):
            yield ("problems", number, "steps", step_number), step


def errors(spec: CourseSpec) -> list[Problem]:
    """What makes the course unusable."""
    found = [*_missing_concepts(spec), *_repeated_ids(spec), *_unanswerable(spec)]
    return [Problem(place, message, fatal=True) for place, message in found]


def problems(spec: CourseSpec) -> list[Problem]:
    """The errors, or if there are none, whatever is probably a mistake."""
    if fatal := errors(spec):
        return fatal
    course = Course(spec)
    checks = (_cycles, _colliding_names, _orphans, _relation_problems, _contradictions)
    return [Problem(place, message) for check in checks for place, message in check(course)]


_Found = Iterator[tuple[Place, str]]


def references(spec: CourseSpec) -> Iterator[tuple[Place, str]]:
    groups = [(("links",), spec.links), (("exceptions",), spec.exceptions)]
    wrong = [(("misconceptions", n, "links"), it.links) for n, it in enumerate(spec.misconceptions)]
    for place, links in (*groups, *wrong):
        for number, link in enumerate(links):
            yield (*place, number), link.source
            yield (*place, number), link.target
    for label, concept in spec.concepts.items():
        yield from ((("concepts", label), need) for need in concept.needs_all + concept.needs_any)
    for where, question in questions_of(spec):
        yield from ((where, label) for label in question.concepts)


def concept_names(spec: CourseSpec) -> LabelIndex[str]:
    return LabelIndex(
        ((label, label) for label in spec.concepts),
        ((alias, label) for label, concept in spec.concepts.items() for alias in concept.aliases),
    )


def _missing_concepts(spec: CourseSpec) -> _Found:
    strangers = [(place, it) for place, it in references(spec) if it not in spec.concepts]
    if not strangers:
        return
    index = concept_names(spec)
    for place, label in dict.fromkeys(strangers):
        if len(index.exact(label)) != 1:
            near = "".join(f"Did you mean “{it}”? " for it in index.suggest(label, 1))
            yield place, f"“{label}” is not a concept. {near}Correct it, or add it under concepts."


def _repeated_ids(spec: CourseSpec) -> _Found:
    lists: list[tuple[Place, list[str]]] = [
        (("misconceptions",), [it.id for it in spec.misconceptions]),
        (("questions",), [it.id for it in spec.questions]),
        (("problems",), [it.id for it in spec.problems]),
    ]
    lists += [
        (("problems", n, "steps"), [step.id for step in it.steps])
        for n, it in enumerate(spec.problems)
    ]
    for place, ids in lists:
        for name, count in Counter(ids).items():
            if count > 1:
                yield (*place, ids.index(name)), f"The id “{name}” is used twice. Change one."


def _is_number(text: str) -> bool:
    try:
        return abs(float(text)) < float("inf")
    except ValueError:
        return False


def _unanswerable(spec: CourseSpec) -> _Found:
    known = {it.id for it in spec.misconceptions}
    for place, question in questions_of(spec):
        name, wrong = f"Question “{question.id}”", [it.answer for it in question.wrong]
        if not question.answers:
            yield place, f"{name} has no right answer. Give one under answers."
        if question.kind == "choice" and not wrong:
            yield place, f"{name} has no wrong option. Give one under wrong."
        if question.kind == "numeric" and not all(map(_is_number, question.answers + wrong)):
            yield place, f"{name} is numeric, so write its answers as plain numbers, such as 2.5."
        if both := set(wrong) & set(question.answers):
            yield place, f"{name} has “{min(both)}” as both right and wrong. Remove one."
        for missing in {it.misconception for it in question.wrong} - known - {""}:
            yield place, f"{name} names the misconception “{missing}”, which isn't listed."
    for number, problem in enumerate(spec.problems):
        after = {step.id: step.after for step in problem.steps}
        for missing in {it for ids in after.values() for it in ids} - after.keys():
            yield ("problems", number), f"A step comes after “{missing}”, which isn't a step."
        try:
            TopologicalSorter(after).prepare()
        except CycleError as error:
            steps = ", ".join(error.args[1][1:])
            yield ("problems", number), f"The steps {steps} wait for each other. Remove an after."


def _cycles(course: Course) -> _Found:
    for relation in (KIND, PART):
        above = {
            concept: [onward for onward, _ in course.steps(concept, relation)]
            for concept in range(len(course.labels))
        }
        try:
            TopologicalSorter(above).prepare()
        except CycleError as error:
            labels = [course.labels[concept] for concept in reversed(error.args[1])]
            yield (
                ("concepts", labels[0]),
                f"“{relation}” goes in a circle: {' → '.join(labels)}. Reverse or remove a link.",
            )


def _colliding_names(course: Course) -> _Found:
    owners: dict[str, dict[str, str]] = defaultdict(dict)
    for label, concept in course.spec.concepts.items():
        for name in (label, *concept.aliases):
            owners[label_identity(name)].setdefault(label, name)
    for named in owners.values():
        if len(named) > 1:
            label, name = list(named.items())[-1]
            both = " and ".join(f"“{owner}”" for owner in named)
            yield ("concepts", label), f"“{name}” names both {both}. Merge them or drop an alias."


def _orphans(course: Course) -> _Found:
    for label, links in zip(course.labels, course.touching, strict=True):
        if not links:
            yield ("concepts", label), f"“{label}” has no links. Link it or remove it."


def _relation_problems(course: Course) -> _Found:
    owners: dict[str, tuple[str, bool]] = {}
    for label, spec in course.spec.relations.items():
        place = ("relations", label)
        for phrases, back in (([label, *spec.aliases], False), (spec.inverse, not spec.symmetric)):
            for phrase in phrases:
                owner = owners.setdefault(label_key(core(phrase)), (label, back))
                if owner != (label, back):
                    yield place, f"“{phrase}” is already a wording of “{owner[0]}”. Keep one."
        for other in spec.overlaps:
            if not course.relations.name(other):
                yield place, f"It overlaps “{other}”, which is not a relation. Correct the name."
    for number, link in enumerate(course.spec.links):
        if not link.relation:
            message = f"The link from “{link.source}” to “{link.target}” has no words. Add some."
            yield ("links", number), message


def _contradictions(course: Course) -> _Found:
    stated = {link.fact for link in course.links}
    for fact in course.exceptions & stated:
        yield ("exceptions",), f"“{course.triple(fact)}” is also a link. Remove one."
    for fact, known in course.misconceptions.items():
        if fact in stated:
            place = ("misconceptions", course.spec.misconceptions.index(known))
            yield place, f"“{course.triple(fact)}” is also a link of the course. Remove one."
