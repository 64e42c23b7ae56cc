"""Questions that misbehave, and wrong links that students were sure of."""

from collections import defaultdict
from dataclasses import dataclass
from math import sqrt
from statistics import StatisticsError, correlation

from ontology.spec import Triple
from tutor_app.classroom.classroom import Classroom
from tutor_app.tutoring.learner import Graded

FEWEST = 8
HARD, UNSCORED = 0.1, 0.3


@dataclass(frozen=True)
class Response:
    student: str
    response: str
    outcome: str


@dataclass(frozen=True)
class QuestionStats:
    """`discrimination` is the correlation with the student's other first answers."""

    item: str
    text: str
    right: float | None
    discrimination: float | None
    trouble: str
    responses: list[Response]


@dataclass(frozen=True)
class ConfidentError:
    words: str
    students: list[str]


def question_stats(classroom: Classroom) -> list[QuestionStats]:
    """Troubled questions first."""
    firsts: dict[str, dict[str, Graded]] = defaultdict(dict)
    tallies: dict[str, list[bool]] = defaultdict(list)
    for student, learner in classroom.learners.items():
        for it in learner.graded:
            first = firsts[it.response.turn.question.item].setdefault(student, it)
            if first is it and it.grade.outcome != "unscored":
                tallies[student].append(it.grade.outcome == "right")
    totals = {student: (sum(it), len(it)) for student, it in tallies.items()}
    found = [_stats(item, answers, totals) for item, answers in firsts.items()]
    return sorted(found, key=lambda it: (not it.trouble, -len(it.responses)))


def _stats(
    item: str, answers: dict[str, Graded], totals: dict[str, tuple[int, int]]
) -> QuestionStats:
    scored = {
        s: it.grade.outcome == "right"
        for s, it in answers.items()
        if it.grade.outcome != "unscored"
    }
    right = sum(scored.values()) / len(scored) if scored else None
    rest = [(totals[s][0] - it) / max(totals[s][1] - 1, 1) for s, it in scored.items()]
    try:
        discrimination = correlation(list(scored.values()), rest) if len(scored) >= FEWEST else None
    except StatisticsError:
        discrimination = None
    trouble = ""
    if len(answers) >= FEWEST and 1 - len(scored) / len(answers) > UNSCORED:
        trouble = "Many answers can't be scored: review them."
    elif len(scored) >= FEWEST and right is not None and right <= HARD:
        trouble = "Almost nobody gets it right: check its answer and its wording."
    elif discrimination is not None and discrimination < -1.64 / sqrt(len(scored)):
        trouble = "Stronger students get it wrong more often: it may mislead."
    responses = [
        Response(s, it.response.answer.response, it.grade.outcome) for s, it in answers.items()
    ]
    text = next(iter(answers.values())).response.turn.question.text
    return QuestionStats(item, text, right, discrimination, trouble, responses)


def confident_errors(classroom: Classroom) -> list[ConfidentError]:
    """Wrong links marked sure, including those deleted since."""
    drawn: dict[object, dict[str, Triple]] = defaultdict(dict)
    for student, learner in classroom.learners.items():
        for link in learner.history.assertions:
            if link.confidence == "sure" and (it := learner.judge(link.words)).verdict.is_wrong:
                drawn[it.verdict, it.facts or link.words][student] = link.words
    ranked = sorted(drawn.values(), key=len, reverse=True)
    return [ConfidentError(str(next(iter(it.values()))), list(it)) for it in ranked]
