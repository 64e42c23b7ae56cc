"""Marks for an assignment, always recomputed from events. An unknown link never costs any."""

import json
from dataclasses import dataclass, field
from datetime import datetime

from ontology.course import Course, pair
from ontology.errors import InputError
from ontology.scores import PER_CROSS_LINK, PER_LEVEL, score
from tutor_app.classroom.assignments import exam_paper
from tutor_app.classroom.classroom import Classroom, until
from tutor_app.classroom.decisions import base_course
from tutor_app.store.assignment import Assignment
from tutor_app.store.database import Store
from tutor_app.tutoring.history import History
from tutor_app.tutoring.learner import Learner

# One right link, or one right answer, is not full marks for accuracy or for questions.
FEWEST_CHECKED = 5


@dataclass(frozen=True)
class Part:
    name: str
    how: str
    points: float
    out_of: float


@dataclass(frozen=True)
class Mark:
    """`final` is None for a missing hand-in with no override. `exported` is the last mark sent."""

    student: str
    computed: float | None
    final: float | None
    parts: list[Part] = field(default_factory=list)
    comment: str = ""
    late_events: int = 0
    exported: float | None = None

    @property
    def changed(self) -> bool:
        return self.exported is not None and self.exported != self.final

    def explanation(self) -> list[str]:
        lines = [
            f"{it.name}: {round(it.points, 2):g} of {round(it.out_of, 2):g}. {it.how}"
            for it in self.parts
        ]
        lines += ["Nothing was handed in."] * (self.computed is None)
        lines += [f"{self.late_events} actions after the cut-off don't count."] * bool(
            self.late_events
        )
        return lines + [f"Set to {self.final} by the instructor."] * (self.final != self.computed)


def graded_assignment(classroom: Classroom) -> Assignment | None:
    """The assignment in view, or the only one that there is work for."""
    store = classroom.store
    names = {it for student in classroom.load() for it in store.assignments_of(student)}
    if classroom.assignment or len(names) > 1:
        return classroom.assignment
    return classroom.assignments.get(next(iter(names), ""), Assignment())


def expected_links(store: Store, assignment: Assignment) -> int:
    """Counted in the author's course, so that accepting one student's link costs nobody else."""
    course, topics = Course(base_course(store)), assignment.topics
    inside = [not topics or concept.topic in topics for concept in course.concepts]
    pairs = {pair(it.source, it.target) for it in course.links if it.wording}
    return assignment.expected_links or sum(inside[a] and inside[b] for a, b in pairs) or 1


def marks(classroom: Classroom, assignment: Assignment) -> list[Mark]:
    store, tutor = classroom.store, classroom.tutor
    overrides, exported = (
        store.notes(f"override:{assignment.id}"),
        store.notes(f"exported:{assignment.id}"),
    )
    expected, scope = expected_links(store, assignment), tutor.scope(assignment.topics)
    paper = len(exam_paper(tutor, assignment)) if assignment.exam else 0
    found = []
    for student in classroom.students:
        learner, parts, late = classroom.learners.get(student), [], 0
        if learner and assignment.cut_off:
            events = until(learner.history.events, assignment.cut_off)
            late = len(learner.history.events) - len(events)
            learner = Learner(tutor, History(events), learner.readings) if late else learner
        if learner:
            parts = _parts(learner, assignment, scope, expected, paper)
        computed = round(sum(it.points for it in parts), 2) if learner else None
        override = json.loads(overrides.get(student, "{}"))
        final = computed if override.get("mark") is None else override["mark"]
        sent = json.loads(exported[student])["mark"] if student in exported else None
        found.append(Mark(student, computed, final, parts, override.get("comment", ""), late, sent))
    return found


def _parts(
    learner: Learner, assignment: Assignment, scope: set[int], expected: int, paper: int
) -> list[Part]:
    judged = [
        link.judgement for link in learner.statements if scope.issuperset(link.judgement.concepts)
    ]
    restated = {
        pair(link.restated.source, link.restated.target) for link in judged if link.restated
    }
    others = {link.pair for link in judged if link.verdict.is_right and not link.restated}
    correct, right = len(restated), len(restated | others)
    # A link that was ruled wrong in the student's own terms joins no pair of the course's.
    wrong = len({link.pair or id(link) for link in judged if link.verdict.is_wrong})
    checked = max(right + wrong, min(FEWEST_CHECKED, expected))
    novak = score(learner.tutor.course, judged, ()).novak
    target = expected + PER_LEVEL * min(expected, 2) + PER_CROSS_LINK * (expected // 10)
    answers: dict[str, bool] = {}
    unscored = set()
    for it in learner.graded:
        item = it.response.turn.question.item
        if it.grade.outcome == "unscored":
            unscored.add(item)
        elif (not it.concepts or scope.intersection(it.concepts)) and not (
            paper and it.grade.outcome == "skipped"
        ):
            answers.setdefault(item, it.grade.outcome == "right" and not it.response.hints)
    asked = max(len(answers), (paper or FEWEST_CHECKED) - len(unscored - answers.keys()), 1)
    weights = assignment.weights
    shares = (
        (
            "Links",
            weights.links,
            correct / expected,
            f"{correct} of the {expected} links expected.",
        ),
        (
            "Accuracy",
            weights.accuracy,
            right / checked,
            f"{right} right and {wrong} wrong, out of {checked}.",
        ),
        (
            "Structure",
            weights.structure,
            novak / target,
            f"Novak score {novak}; {target} earns it all.",
        ),
        (
            "Questions",
            weights.questions,
            sum(answers.values()) / asked,
            f"{sum(answers.values())} of {asked} right first time, unhinted.",
        ),
    )
    unit = assignment.points / sum(weight for _, weight, _, _ in shares)
    return [
        Part(name, how, min(share, 1) * weight * unit, weight * unit)
        for name, weight, share, how in shares
        if weight
    ]


def override(
    store: Store, assignment: Assignment, student: str, mark: float | None, comment: str
) -> None:
    """With no mark, the computed one stands."""
    if mark is not None and not 0 <= mark <= 2 * assignment.points:
        raise InputError(
            f"Give a mark from 0 to {assignment.points:g}, or up to twice that as a bonus."
        )
    store.put_note(
        student, f"override:{assignment.id}", json.dumps({"mark": mark, "comment": comment})
    )


def keep_snapshot(store: Store, assignment: Assignment, sent: list[Mark], at: datetime) -> None:
    with store.transaction():
        for mark in sent:
            value = json.dumps({"mark": mark.final, "at": at.isoformat()})
            store.put_note(mark.student, f"exported:{assignment.id}", value)
