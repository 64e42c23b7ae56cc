"""Hints in three steps: a nudge, the area, then the course links that show why."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontology.course import Course
from ontology.paths import grounds
from ontology.spec import Triple
from ontology.verdicts import Judgement, Verdict
from tutor_app.store.events import Form, Question
from tutor_app.tutoring.questions import say
from tutor_app.tutoring.tutor import Tutor

LEVELS = 3
_LINK_NUDGES = {
    Verdict.REVERSED: "You have the right two concepts. Which of them should the arrow start from?",
    Verdict.CONTRADICTED: "Keep the two concepts. Could it be the opposite of what you wrote?",
    Verdict.WRONG_RELATION: "Keep the two concepts, and think again about the words between them.",
    Verdict.MISCONCEPTION: "Try to think of one case where this link would not hold.",
    Verdict.REWORDED: "Try saying it with one of the relations that are offered as you type.",
}
_QUESTION_NUDGES: dict[Form, str] = {
    "missing_concept": "The gap is one concept from this course. What goes with the other one?",
    "name_relation": "Start typing to see the course's relations, and try each in the sentence.",
    "connect": "Decide which of the two comes first, then what it does to the other.",
    "choose": "Put each option in the gap and read the whole sentence.",
    "find_wrong": "Check each one twice: its direction, and the words in the middle.",
    "true_false": "Check its direction, and the words in the middle.",
}


@dataclass(frozen=True, slots=True)
class Hint:
    text: str
    told: tuple[Triple, ...] = ()


def can_hint(verdict: Verdict | None) -> bool:
    return verdict in _LINK_NUDGES


def _topics(course: Course, concepts: Iterable[int]) -> str:
    names = dict.fromkeys(f"“{topic}”" for it in concepts if (topic := course.concepts[it].topic))
    return f"This belongs to {' and '.join(names)}." if names else ""


def _area(course: Course, concepts: list[int], hidden: int | None = None) -> str:
    """The topic and what the concepts are, without naming the `hidden` one."""
    parts = list(filter(None, [_topics(course, concepts)]))
    for concept in concepts:
        label, description = course.labels[concept], course.concepts[concept].description
        if concept == hidden:
            parts.append(
                f"Look for this: {description}" if description else f"It starts with “{label[0]}”."
            )
        elif description and hidden is None:
            parts.append(f"“{label}”: {description}")
    named = " and ".join(f"“{course.labels[it]}”" for it in concepts)
    return " ".join(parts) or f"Look again at what your notes say about {named or 'this'}."


def link_hint(course: Course, judgement: Judgement, level: int) -> Hint:
    if level == 1:
        return Hint(_LINK_NUDGES[judgement.verdict])
    if level == 2:
        return Hint(_area(course, list(judgement.concepts)))
    chain = grounds(course, judgement)
    text = course.sentences(chain) or "The course records this link as false."
    return Hint(text, tuple(map(course.triple, chain)))


def solution(tutor: Tutor, question: Question) -> Hint:
    """The right answer and why it is right."""
    course = tutor.course
    if spec := tutor.authored.get((question.problem, question.authored)):
        answer = f"{spec.answers[0]} {spec.unit}".strip().rstrip(".")
        return Hint(f"The answer: {answer}. {spec.explanation}".strip())
    false = [it for it in question.claims if not tutor.judge(it).verdict.is_right]
    if false and question.form in ("true_false", "find_wrong"):
        told = tuple(map(course.triple, grounds(course, tutor.judge(false[0]))))
        before = (
            "It is false." if question.form == "true_false" else f"Wrong: “{say(course, false[0])}”"
        )
        because = " ".join(say(course, it) for it in told)
        return Hint(f"{before} In fact: {because}" if told else before, told)
    return Hint(say(course, question.about), (question.about,)) if question.about else Hint("")


def question_hint(tutor: Tutor, question: Question, level: int) -> Hint:
    course = tutor.course
    spec = tutor.authored.get((question.problem, question.authored))
    if level == 1:
        nudge = spec.hint if spec else _QUESTION_NUDGES.get(question.form)
        return Hint(nudge or "Read it again slowly. What exactly is being asked for?")
    if level == 2:
        hidden = None
        if question.about and question.blank in ("source", "target"):
            hidden = course.number(getattr(question.about, question.blank))
        elif spec and spec.kind != "numeric":
            # An author's question is usually tagged with its own answer, so tags can't be named.
            start = f"It starts with “{spec.answers[0][0]}”." if spec.kind == "short" else ""
            start = start or f"You can rule out “{spec.wrong[0].answer}”."
            return Hint(f"{_topics(course, map(course.number, spec.concepts))} {start}".strip())
        return Hint(_area(course, [course.number(it) for it in question.concepts], hidden))
    return solution(tutor, question)
