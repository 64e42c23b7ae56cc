"""Score an answer against today's course. What the course can't settle is left unscored."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ontology.errors import InputError
from ontology.falsehood import is_false
from ontology.judging.readings import ANSWERED_BY, Reading
from ontology.labels import LabelIndex
from ontology.spec import QuestionSpec, Triple, WrongAnswer, tidy
from tutor_app.store.events import Outcome, Question
from tutor_app.tutoring.tutor import Tutor

TRUE, FALSE = "True", "False"
# Separates the three parts of an answer to "connect two concepts".
SEPARATOR = " → "
LONGEST_READ = 6
_TYPED_FORMS = ("missing_concept", "name_relation", "connect", "short")
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?)(?:\s*/\s*([1-9]\d*))?", re.I)


@dataclass(frozen=True, slots=True)
class Grade:
    """`claim` is the link that the answer asserts, if it asserts one."""

    outcome: Outcome
    claim: Triple | None = None
    misconception: str = ""
    feedback: str = ""


def answer_to_read(tutor: Tutor, question: Question, response: str) -> Triple | None:
    """A short typed answer that spelling doesn't settle, as a link. A sentence is not read."""
    if question.options or question.form not in _TYPED_FORMS:
        return None
    typed = "".join(response.split(SEPARATOR)[1:2]) if question.form == "connect" else response
    if len(typed.split()) > LONGEST_READ or grade(tutor, question, response).outcome != "unscored":
        return None
    if not question.authored:
        claim = _claim(question, response)
        return claim if claim and tutor.interpreter.needs_reading(claim) else None
    spec = tutor.authored.get((question.problem, question.authored))
    names_another = tutor.course.index.match(response) is not None
    return Triple(spec.text, ANSWERED_BY, tidy(response)) if spec and not names_another else None


def grade(tutor: Tutor, question: Question, response: str, reading: Reading | None = None) -> Grade:
    """`reading` is that of `answer_to_read`."""
    if not response.strip():
        return Grade("skipped")
    if question.authored:
        spec = tutor.authored.get((question.problem, question.authored))
        if reading and reading.claims:
            response = reading.claims[0].words.target
        return _authored(tutor, spec, response) if spec else Grade("unscored")
    claim = _claim(question, response)
    if claim is None:
        return Grade("unscored")
    judgement = tutor.judge(claim, reading)
    if not (judgement.verdict.is_right or is_false(tutor.course, judgement)):
        return Grade("unscored", claim)
    denies = question.form == "find_wrong" or (question.form, response) == ("true_false", FALSE)
    outcome: Outcome = "right" if judgement.verdict.is_right != denies else "wrong"
    if denies:
        return Grade(outcome)
    known = judgement.misconception
    return Grade(outcome, claim, known.id if known else "", known.feedback if known else "")


def _claim(question: Question, response: str) -> Triple | None:
    if question.form == "true_false":
        return question.claims[0] if question.claims and response in (TRUE, FALSE) else None
    if question.options:
        return dict(zip(question.options, question.claims, strict=False)).get(response)
    if question.form == "connect":
        parts = response.split(SEPARATOR)
        return Triple(*map(tidy, parts)) if len(parts) == 3 else None
    if question.about and question.blank:
        return question.about._replace(**{question.blank: tidy(response)})
    return None


def read_number(text: str, unit: str = "") -> float:
    """A decimal or a fraction, with or without the question's unit."""
    bare = text.strip().replace("−", "-").casefold().removesuffix(unit.casefold()).strip()
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", bare):
        plain, decimal = bare.replace(",", ""), bare.replace(",", ".")
        raise InputError(f"Does “{text}” mean {plain} or {decimal}? Type it without the comma.")
    found = _NUMBER.fullmatch(bare.replace(",", ".")) if len(bare) < 100 else None
    if not found:
        in_unit = f", in {unit}" if unit else ""
        raise InputError(f"Type a number{in_unit}, such as 12 or 3.5.")
    return float(found[1]) / float(found[2] or 1)


@lru_cache(maxsize=1_000)
def _index(answers: tuple[str, ...]) -> LabelIndex[str]:
    return LabelIndex((answer, answer) for answer in answers)


def _matches(tutor: Tutor, spec: QuestionSpec, response: str) -> set[str]:
    """The listed answers, right or wrong, that the response stands for."""
    listed = (*spec.answers, *(it.answer for it in spec.wrong))
    if spec.kind == "choice":
        return {response} & set(listed)
    if spec.kind == "numeric":
        number = read_number(response, spec.unit)
        return {
            it for it in listed if abs(number - float(it)) <= spec.tolerance + 1e-9 * abs(float(it))
        }
    found = _index(listed).exact(response) or {_index(listed).match(response) or ""} - {""}
    concept = tutor.course.index.match(response)
    return found or {it for it in listed if concept in tutor.course.index.exact(it)}


def _authored(tutor: Tutor, spec: QuestionSpec, response: str) -> Grade:
    try:
        matches = _matches(tutor, spec, response)
    except InputError:
        return Grade("unscored")
    if not matches.isdisjoint(spec.answers):
        return Grade("right")
    wrong = next((it for it in spec.wrong if it.answer in matches), None)
    if wrong is None and spec.kind != "numeric":
        return Grade("unscored")
    wrong = wrong or WrongAnswer(answer=response)
    known = [it.feedback for it in tutor.course.spec.misconceptions if it.id == wrong.misconception]
    return Grade("wrong", None, wrong.misconception, wrong.feedback or "".join(known))
