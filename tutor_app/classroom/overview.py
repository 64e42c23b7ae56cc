"""The class's maps laid over the course, and how beliefs moved over time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from typing import Literal

import numpy as np

from inference.belief.network import Floats
from inference.progress import Progress, silent
from ontology.concept_map import ConceptMap
from ontology.course import pair
from ontology.layout import arranged
from ontology.spec import Triple
from ontology.verdicts import Verdict
from ontology.words import label_key
from tutor_app.classroom.classroom import Classroom
from tutor_app.tutoring.history import FILE_SITTING
from tutor_app.tutoring.standing import replay

Layer = Literal["drawn", "missing", "wrong", "extra"]
SIGNS: dict[Layer, str] = {"drawn": "✓", "missing": "○", "wrong": "✗", "extra": "+"}
MOST_LINKS = 150


@dataclass(frozen=True)
class ClassLink:
    """`students` maps each student to their own words. For a missing link it has none."""

    layer: Layer
    words: Triple
    topics: tuple[str, ...]
    students: dict[str, str] = field(default_factory=dict)


def class_links(classroom: Classroom) -> list[ClassLink]:
    """Each course link as drawn and as missing, and each wrong or extra link, commonest first."""
    course, labels = classroom.tutor.course, classroom.tutor.course.labels
    drawn: dict[Triple, list[str]] = defaultdict(list)
    for student, learner in classroom.learners.items():
        for assertion in learner.history.standing.values():
            drawn[assertion.words].append(student)
    found: dict[tuple[object, ...], ClassLink] = {}
    spellings: dict[str, str] = {}

    def entry(
        key: tuple[object, ...], layer: Layer, words: Triple, concepts: Sequence[int]
    ) -> ClassLink:
        topics = tuple(course.concepts[it].topic for it in concepts)
        return found.setdefault((layer, *key), ClassLink(layer, words, topics))

    for words, students in sorted(drawn.items(), key=lambda it: -len(it[1])):
        judgement = classroom.tutor.judge(words)
        source, target = (
            spellings.setdefault(label_key(label), label) if concept is None else labels[concept]
            for label, concept in (
                (words.source, judgement.source),
                (words.target, judgement.target),
            )
        )
        said, concepts = Triple(source, words.relation, target), judgement.concepts
        if judgement.verdict in (Verdict.CORRECT, Verdict.REWORDED):
            ends = pair(concepts[0], concepts[-1])
            link = entry(ends, "drawn", course.triple(course.between[ends][0]), concepts)
        elif judgement.verdict.is_wrong:
            link = entry(judgement.facts, "wrong", said, concepts)
        else:
            link = entry(tuple(sorted((source, target))), "extra", said, concepts)
        link.students.update(dict.fromkeys(students, str(words)))
    for ends, links in course.between.items():
        if classroom.scope.issuperset(ends):
            who = found[key].students if (key := ("drawn", *ends)) in found else {}
            absent = {student: "" for student in classroom.learners if student not in who}
            entry(ends, "missing", course.triple(links[0]), ends).students.update(absent)
    return sorted((it for it in found.values() if it.students), key=lambda it: -len(it.students))


def overlay(
    links: Sequence[ClassLink], layers: Collection[Layer], fewest: int, topic: str | None = None
) -> tuple[ConceptMap, dict[str, ClassLink]]:
    """A laid-out map of the links that at least `fewest` students share, and each link's source."""
    chosen: dict[object, ClassLink] = {}
    # A course link shows as drawn if enough students drew it, and only otherwise as missing.
    for link in sorted(links, key=lambda it: it.layer == "missing"):
        is_course_link = link.layer in ("drawn", "missing")
        in_topic = (all if is_course_link else any)(it == topic for it in link.topics)
        if link.layer in layers and len(link.students) >= fewest and (topic is None or in_topic):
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
    for place, history in enumerate(histories if moments else ()):
        progress(place / len(histories), "Replaying the students' work")
        reached = list(accumulate((event.at for event in history.events), max))
        stops = [bisect_left(reached, moment) for moment in moments[:-1]] + [len(reached)]
        for step, learner in enumerate(replay(classroom.tutor, history.events, stops)):
            beliefs[step, place] = learner.beliefs
    return moments, beliefs
