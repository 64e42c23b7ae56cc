"""The class's maps laid over the course, and how beliefs moved over time."""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from typing import Literal

import numpy as np

from inference.belief.network import Floats
from inference.progress import Progress, silent
from ontology.concept_map import ConceptMap
from ontology.course import Course, CourseLink, pair
from ontology.judging.contrasts import label_identity, link_identity
from ontology.layout import arranged
from ontology.spec import Triple
from ontology.verdicts import Judgement, Verdict
from tutor_app.classroom.classroom import Classroom
from tutor_app.tutoring.history import FILE_SITTING
from tutor_app.tutoring.standing import replay

Layer = Literal["drawn", "unchecked", "missing", "wrong", "extra"]
SIGNS: dict[Layer, str] = {
    "drawn": "✓",
    "unchecked": "…",
    "missing": "○",
    "wrong": "✗",
    "extra": "+",
}
_COURSE_LAYERS: tuple[Layer, ...] = ("drawn", "unchecked", "missing")
MOST_LINKS = 150


@dataclass(frozen=True)
class ClassLink:
    """`students` maps each student to their own words. For a missing link it has none."""

    layer: Layer
    words: Triple
    topics: tuple[str, ...]
    students: dict[str, str] = field(default_factory=dict)
    judgement: Judgement | None = None


def _filed(
    course: Course, words: Triple, judgement: Judgement
) -> Iterator[tuple[Hashable, ClassLink]]:
    """Where one statement belongs on the class's map. Skipping headings draws the whole chain."""

    def on_course(
        layer: Layer, links: Sequence[CourseLink]
    ) -> Iterator[tuple[Hashable, ClassLink]]:
        for link in links:
            ends = pair(link.source, link.target)
            yield ends, _class_link(course, layer, course.triple(course.between[ends][0]), ends)

    guessed = [part for part in judgement.likely.parts if part.restated] if judgement.likely else []
    if judgement.restated:
        yield from on_course("drawn", judgement.chain)
    elif guessed or judgement.verdict is Verdict.REWORDED:
        for part in guessed or [judgement]:
            yield from on_course("unchecked", part.chain)
    else:
        source = words.source if judgement.source is None else course.labels[judgement.source]
        target = words.target if judgement.target is None else course.labels[judgement.target]
        said, ends = Triple(source, words.relation, target), map(label_identity, (source, target))
        if judgement.verdict.is_wrong:
            key = judgement.verdict, judgement.facts or link_identity(said)
            yield key, _class_link(course, "wrong", said, judgement.concepts, judgement)
        else:
            yield frozenset(ends), _class_link(course, "extra", said, judgement.concepts)


def _class_link(
    course: Course,
    layer: Layer,
    words: Triple,
    concepts: Sequence[int],
    judgement: Judgement | None = None,
) -> ClassLink:
    topics = tuple(course.concepts[concept].topic for concept in concepts)
    return ClassLink(layer, words, topics, judgement=judgement)


def class_links(classroom: Classroom) -> list[ClassLink]:
    """Course links as drawn, unchecked and missing, and wrong or extra links, commonest first.

    A student whose unchecked link seems to be about a course link is not counted as missing it.
    """
    course = classroom.tutor.course
    drawn: dict[tuple[Triple, int], tuple[Judgement, list[str]]] = {}
    for student, learner in classroom.learners.items():
        for key, evidence in learner.evidence.items():
            words, judgement = learner.history.standing[key].words, evidence.judgement
            drawn.setdefault((words, id(judgement)), (judgement, []))[1].append(student)
    found: dict[tuple[Layer, Hashable], ClassLink] = {}
    for (words, _), (judgement, students) in sorted(
        drawn.items(), key=lambda item: -len(item[1][1])
    ):
        for part in judgement.parts:
            for place, link in _filed(course, words, part):
                who = found.setdefault((link.layer, place), link).students
                who.update({student: str(words) for student in students if student not in who})
    for ends, links in course.between.items():
        right, unchecked = (
            found[layer, ends].students if (layer, ends) in found else {}
            for layer in _COURSE_LAYERS[:2]
        )
        for student in right:
            unchecked.pop(student, None)
        if classroom.scope.issuperset(ends):
            missing = found["missing", ends] = _class_link(
                course, "missing", course.triple(links[0]), ends
            )
            missing.students.update(
                dict.fromkeys(
                    (
                        student
                        for student in classroom.learners
                        if student not in right and student not in unchecked
                    ),
                    "",
                )
            )
    return sorted(
        (link for link in found.values() if link.students), key=lambda link: -len(link.students)
    )


def overlay(
    links: Sequence[ClassLink], layers: Collection[Layer], fewest: int, topic: str | None = None
) -> tuple[ConceptMap, dict[str, ClassLink]]:
    """A laid-out map of the links that at least `fewest` students share, and each link's source."""
    chosen: dict[object, ClassLink] = {}
    # A course link shows as drawn if enough students drew it, and only otherwise as the next layer.
    for link in sorted(
        links, key=lambda link: (link.layer == "missing", link.layer == "unchecked")
    ):
        is_in_topic = topic is None or topic in link.topics
        if link.layer in layers and len(link.students) >= fewest and is_in_topic:
            chosen.setdefault((link.layer == "wrong", link.words), link)
    kept = list(chosen.values())[:MOST_LINKS]
    drawn = ConceptMap.from_triples(link.words for link in kept)
    drawn.apply(arranged(drawn))
    return drawn, dict(zip(drawn.links, kept, strict=True))


def beliefs_over_time(
    classroom: Classroom, steps: int = 8, progress: Progress = silent
) -> tuple[list[datetime], Floats]:
    """Times, and beliefs by time, student and concept. Both are empty if no work has a history."""
    histories = [learner.history for learner in classroom.learners.values()]
    times = sorted(
        event.at
        for it in histories
        for event in it.events[::10]
        if not event.sitting.startswith(FILE_SITTING)
    )
    moments = [times[len(times) * step // steps] for step in range(steps)] if times else []
    if moments:
        moments.append(max(event.at for it in histories for event in it.events[-1:]))
    beliefs = np.empty((len(moments), len(histories), len(classroom.tutor.course.labels)))
    for place, final in enumerate(classroom.learners.values() if moments else ()):
        history = final.history
        progress(place / len(histories), "Replaying the students' work")
        reached = list(accumulate((event.at for event in history.events), max))
        stops = [bisect_left(reached, moment) for moment in moments[:-1]] + [len(reached)]
        for step, learner in enumerate(replay(final, stops)):
            beliefs[step, place] = learner.beliefs
    return moments, beliefs
