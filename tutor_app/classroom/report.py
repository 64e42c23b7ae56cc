"""The class report: one model behind the screen and every file format."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from ontology.scores import Scores
from ontology.spec import Triple
from ontology.verdicts import Verdict
from tutor_app.classroom.classroom import Classroom


@dataclass(frozen=True)
class DrawnLink:
    source: str
    relation: str
    target: str
    verdict: Verdict


@dataclass(frozen=True)
class StudentRow:
    id: str
    name: str
    scores: Scores
    verdicts: dict[str, int]
    links: list[DrawnLink]
    beliefs: dict[str, float]


@dataclass(frozen=True)
class WrongLink:
    """A wrong link in one student's words, with everyone who drew the same."""

    words: str
    verdict: Verdict
    course_says: str
    students: list[str]


@dataclass(frozen=True)
class Undrawn:
    topic: str
    total: int
    links: list[str]
    concepts: list[str]


@dataclass(frozen=True)
class Report:
    title: str
    course_version: str
    simulated: bool
    students: list[StudentRow]
    verdicts: dict[str, int]
    mean_beliefs: dict[str, float]
    wrong_links: list[WrongLink]
    undrawn: list[Undrawn]
    misconceptions: list[object] = field(default_factory=list)


def build_report(classroom: Classroom) -> Report:
    course, rows = classroom.tutor.course, []
    for student, learner in classroom.learners.items():
        links = [
            DrawnLink(*learner.history.standing[key].words, it.judgement.verdict)
            for key, it in learner.evidence.items()
        ]
        beliefs = dict(zip(course.labels, learner.beliefs.round(4).tolist(), strict=True))
        name = classroom.students[student].name or student
        counts = _counts(Counter(link.verdict for link in links))
        rows.append(StudentRow(student, name, learner.scores(), counts, links, beliefs))
    means = np.mean([it.beliefs for it in classroom.learners.values()], axis=0) if rows else []
    return Report(
        title=course.title,
        course_version=course.version,
        simulated=classroom.simulated,
        students=rows,
        verdicts=_counts(Counter(link.verdict for row in rows for link in row.links)),
        mean_beliefs={label: float(it) for label, it in zip(course.labels, means, strict=False)},
        wrong_links=_wrong_links(classroom),
        undrawn=_undrawn(classroom),
    )


def _counts(counted: Counter[Verdict]) -> dict[str, int]:
    return {verdict.value: counted[verdict] for verdict in Verdict}


def _wrong_links(classroom: Classroom) -> list[WrongLink]:
    drawn: dict[object, dict[str, Triple]] = defaultdict(dict)
    for student, learner in classroom.learners.items():
        for key, link in learner.evidence.items():
            if link.judgement.verdict.is_wrong:
                drawn[link.judgement.facts].setdefault(student, learner.history.standing[key].words)
    found = []
    for by_student in sorted(drawn.values(), key=len, reverse=True):
        words = Counter(by_student.values()).most_common(1)[0][0]
        judgement = classroom.tutor.judge(words)
        says = " ".join(map(classroom.tutor.course.sentence, judgement.chain))
        says = judgement.misconception.feedback if judgement.misconception else says
        found.append(WrongLink(str(words), judgement.verdict, says, list(by_student)))
    return found


def _undrawn(classroom: Classroom) -> list[Undrawn]:
    """By topic, the links whose two concepts nobody joined, and the concepts on nobody's map."""
    course, learners = classroom.tutor.course, classroom.learners.values()
    reached = set().union(*(learner.reached() for learner in learners))
    joined = {
        frozenset(link.judgement.concepts) for it in learners for link in it.evidence.values()
    }
    found = []
    for topic, concepts in course.topics.items():
        links = [it for it in course.links if course.concepts[it.source].topic == topic]
        missed = [it for it in links if frozenset((it.source, it.target)) not in joined]
        unnamed = [course.labels[it] for it in concepts if it not in reached]
        if missed or unnamed:
            found.append(
                Undrawn(topic, len(links), [str(course.triple(it)) for it in missed], unnamed)
            )
    return found
