"""The class report: one model behind the screen and every file format."""

from collections import Counter
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Literal

import numpy as np

from inference.progress import Progress, silent, within
from ontology.judging.feedback import read_as
from ontology.paths import grounds
from ontology.scores import Scores
from ontology.spec import Triple
from ontology.verdicts import Verdict
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.findings import find
from tutor_app.classroom.findings_gaps import perhaps_reached
from tutor_app.classroom.findings_model import Finding, Findings, Gap, Omission, Split
from tutor_app.classroom.item_analysis import (
    ConfidentError,
    QuestionStats,
    confident_errors,
    question_stats,
)
from tutor_app.classroom.marks import Mark, graded_assignment, marks
from tutor_app.classroom.overview import ClassLink, class_links
from tutor_app.classroom.owners import doubts
from tutor_app.store.assignment import Assignment

# Fewer students than this with one wrong link may simply have slipped.
SHARED_BY = 3


@dataclass(frozen=True, slots=True)
class DrawnLink:
    source: str
    relation: str
    target: str
    verdict: Verdict
    read_as: str | None = None


@dataclass(frozen=True)
class StudentRow:
    id: str
    name: str
    scores: Scores
    verdicts: dict[str, int]
    links: list[DrawnLink]
    beliefs: dict[str, float]
    mark: Mark | None
    doubt: str


@dataclass(frozen=True)
class WrongLink:
    """A wrong link, with everyone who has it on their map and their own words for it."""

    words: str
    verdict: Verdict
    course_says: str
    students: dict[str, str]


@dataclass(frozen=True)
class Undrawn:
    """A topic's links whose two concepts nobody joined, and its concepts on nobody's map."""

    topic: str
    total: int
    links: list[str]
    concepts: list[str]


@dataclass(frozen=True)
class Lesson:
    """Something to reteach. `evidence` holds a student's id and what they did."""

    kind: Literal["misconception", "wrong link", "gap", "course"]
    text: str
    advice: str
    students: list[str]
    evidence: list[tuple[str, str]]
    finding: str = ""


@dataclass(frozen=True)
class Report:
    title: str
    course_version: str
    simulated: bool
    assignment: Assignment | None
    names: dict[str, str]
    students: list[StudentRow]
    missing: list[str]
    verdicts: dict[str, int]
    mean_beliefs: dict[str, float]
    reteach: list[Lesson]
    misconceptions: list[Finding]
    gaps: list[Gap]
    omissions: list[Omission]
    splits: list[Split]
    wrong_links: list[WrongLink]
    undrawn: list[Undrawn]
    confident_errors: list[ConfidentError]
    questions: list[QuestionStats]
    notices: list[str]


def findings_of(classroom: Classroom, progress: Progress = silent) -> Findings:
    """What was mined, less what the instructor has dismissed."""
    dismissed = {it.text for it in classroom.decisions if it.kind == "dismiss"}
    found = find(classroom, progress)
    return replace(
        found, misconceptions=[it for it in found.misconceptions if it.key not in dismissed]
    )


def build_report(classroom: Classroom, progress: Progress = silent) -> Report:
    classroom.load(within(progress, 0, 0.4))
    findings = findings_of(classroom, within(progress, 0.4, 0.9))
    course, links = classroom.tutor.course, class_links(classroom)
    assignment = graded_assignment(classroom)
    rows, wrong = student_rows(classroom, assignment), wrong_links(classroom, links)
    beliefs = [learner.beliefs for learner in classroom.learners.values()]
    means = np.mean(beliefs, axis=0).round(4).tolist() if beliefs else []
    return Report(
        title=course.title,
        course_version=course.version,
        simulated=classroom.simulated,
        assignment=assignment,
        names={student: classroom.name(student) for student in classroom.students},
        students=rows,
        missing=[student for student in classroom.students if student not in classroom.learners],
        verdicts=classroom.verdicts(),
        mean_beliefs=dict(zip(course.labels, means, strict=False)),
        reteach=lessons(classroom, findings, wrong),
        misconceptions=findings.misconceptions,
        gaps=findings.gaps,
        omissions=findings.omissions,
        splits=findings.splits,
        wrong_links=wrong,
        undrawn=_undrawn(classroom, links),
        confident_errors=confident_errors(classroom),
        questions=[it for it in question_stats(classroom) if it.trouble],
        notices=list(filter(None, [*findings.notices, classroom.unread_notice])),
    )


def student_rows(classroom: Classroom, assignment: Assignment | None) -> list[StudentRow]:
    labels, flagged, rows = classroom.tutor.course.labels, doubts(classroom.store), []
    marked = {it.student: it for it in marks(classroom, assignment)} if assignment else {}
    for student, learner in classroom.learners.items():
        standing = learner.history.standing
        links = [
            DrawnLink(*words, link.judgement.verdict, read_as(words, link.judgement) or None)
            for key, link in learner.evidence.items()
            for words in [standing[key].words]
        ]
        counts = Counter(link.verdict for link in links)
        rows.append(
            StudentRow(
                student,
                classroom.name(student),
                learner.scores(classroom.scope),
                {verdict.value: counts[verdict] for verdict in Verdict},
                links,
                dict(zip(labels, learner.beliefs.round(4).tolist(), strict=True)),
                marked.get(student),
                flagged.get(student, ""),
            )
        )
    return rows


def wrong_links(classroom: Classroom, links: list[ClassLink]) -> list[WrongLink]:
    course, found = classroom.tutor.course, []
    for link in links:
        if judgement := link.judgement:
            says = course.sentences(grounds(course, judgement))
            found.append(WrongLink(str(link.words), judgement.verdict, says, link.students))
    return found


def _wrong_answers(classroom: Classroom, finding: Finding) -> list[tuple[str, str]]:
    """The holders' answers to the author's questions that show a recorded misconception."""
    return [
        (student, f"Answered “{it.response.answer.response}” to: {it.response.turn.question.text}")
        for student in finding.students
        for it in classroom.learners[student].graded
        if it.grade.misconception == finding.key and not it.grade.claim
    ]


def _sample(concepts: list[str]) -> str:
    short = sorted(concepts, key=lambda it: len(it) > 40)[:6]
    named = "; ".join(shorten(it, 50, placeholder="…") for it in short)
    return f"Go over: {named}{f' and {len(concepts) - 6} more' if concepts[6:] else ''}."


def lessons(classroom: Classroom, findings: Findings, wrong: list[WrongLink]) -> list[Lesson]:
    """Misconceptions, then shared wrong links that none of them explains, then gaps."""
    found, explained = [], set()
    for it in sorted(findings.misconceptions, key=lambda it: -len(it.students)):
        said = [(link, str(Triple(link.source, link.relation, link.target))) for link in it.links]
        explained |= {(link.student, words) for link, words in said}
        evidence = [
            (link.student, words + " (corrected since)" * link.corrected) for link, words in said
        ]
        evidence += _wrong_answers(classroom, it)
        advice = f"To confirm it, ask: {it.question}"
        found.append(Lesson("misconception", it.text, advice, it.students, evidence, it.key))
    for link in wrong:
        evidence = [it for it in link.students.items() if it not in explained]
        if len(evidence) >= SHARED_BY:
            text = f"{len(link.students)} students draw “{link.words}”."
            advice = f"The course says: {link.course_says}" if link.course_says else ""
            found.append(
                Lesson("wrong link", text, advice, list(link.students), list(link.students.items()))
            )
    for gap in findings.gaps:
        evidence = [
            (it, "Drew little or none of it" + ", but asked about it" * (it in gap.asked))
            for it in gap.students
        ]
        found.append(Lesson("gap", gap.text, _sample(gap.concepts), gap.students, evidence))
    return found


def shortfalls(findings: Findings) -> list[Lesson]:
    """Where the course, rather than the class, may need the work."""
    notes = [
        (it.text, it.students, "If it is true, accept it in Review.") for it in findings.omissions
    ]
    notes += [
        (it.text, it.students, "You can split it in the course editor.") for it in findings.splits
    ]
    return [
        Lesson(
            "course",
            f"The course may fall short: {text}",
            advice,
            who,
            [(it, "Drew it") for it in who],
        )
        for text, who, advice in notes
    ]


def _undrawn(classroom: Classroom, links: list[ClassLink]) -> list[Undrawn]:
    course, learners = classroom.tutor.course, classroom.learners.values()
    reached = set().union(*(learner.reached() | perhaps_reached(learner) for learner in learners))
    tried = {frozenset(link.words[::2]) for link in links if link.layer != "missing"}
    by_topic: dict[str, list[Triple]] = {topic: [] for topic in course.topics}
    for link in course.links:
        if classroom.scope.issuperset((link.source, link.target)):
            by_topic[course.concepts[link.source].topic].append(course.triple(link))
    found = []
    for topic, expected in by_topic.items():
        missed = [str(it) for it in expected if frozenset(it[::2]) not in tried]
        unnamed = [
            course.labels[it]
            for it in course.topics[topic]
            if it in classroom.scope and it not in reached
        ]
        found += [Undrawn(topic, len(expected), missed, unnamed)] * bool(
            expected and (missed or unnamed)
        )
    return found
