"""Let the course's own wording through, and turn all other text into keyed tokens.

What comes out is always taken from the course, never from what was typed: "CPU (Ann Lee)" matches
a concept, and passing it through would pass the name too.
"""

import math
from collections import Counter
from collections.abc import Iterator

from ontology.errors import InputError
from ontology.spec import CourseSpec, Triple, tidy
from tutor_app.classroom.research.keys import Key
from tutor_app.store.events import Question
from tutor_app.tutoring.grading import FALSE, SEPARATOR, TRUE, read_number
from tutor_app.tutoring.tutor import Tutor

TUTORS_TEXT = "tutor's text"
# One phrase for each built-in meaning that fits more than one relation.
_AMBIGUOUS = ("includes", "belongs to", "is")


def _prose(spec: CourseSpec) -> Iterator[str]:
    yield from (TRUE, FALSE)
    for known in spec.misconceptions:
        yield from (known.id, known.text, known.feedback)
    yield from (problem.id for problem in spec.problems)
    for it in (*spec.questions, *(step for problem in spec.problems for step in problem.steps)):
        yield from (it.id, it.text, it.hint, it.explanation, *it.answers)
        yield from (text for wrong in it.wrong for text in (wrong.answer, wrong.feedback))


def _folded(text: str) -> str:
    return tidy(text).casefold()


class Wording:
    """With `free_text` it lets everything through. `withheld` is what that would disclose."""

    def __init__(self, tutor: Tutor, key: Key, *, free_text: bool = False) -> None:
        self._tutor, self._key, self._free = tutor, key, free_text
        course, relations = tutor.course, tutor.course.relations
        self.withheld: Counter[tuple[str, str]] = Counter()
        aliases = (alias for concept in course.concepts for alias in concept.aliases)
        phrases = [
            *(p for it in relations.all.values() for p in (it.label, *it.spec.aliases)),
            *(phrase for it in relations.all.values() for phrase in it.spec.inverse),
            *(link.phrase for link in course.links),
            *_AMBIGUOUS,
        ]
        own = [*_prose(course.spec), *phrases, *aliases, *course.labels]
        self._exact, self._own = set(own), {_folded(text): text for text in own}
        self._meanings = {relations.wording(phrase): phrase for phrase in reversed(phrases)}
        self._meanings.pop(None, None)

    def _out(self, kind: str, text: str, standing_for: str | None = None) -> str:
        if not text.strip() or text in self._exact:
            return text.strip()
        if (own := self._own.get(_folded(text))) is None:
            self.withheld[kind, text] += 1
        if self._free:
            return text
        return own or standing_for or self._key.code("text", _folded(text))

    def text(self, text: str, kind: str = TUTORS_TEXT) -> str:
        """Feedback, hints and answers quote what the student typed."""
        return self._out(kind, text)

    def _label(self, text: str) -> str | None:
        concept = self._tutor.course.index.match(text)
        return None if concept is None else self._tutor.course.labels[concept]

    def concept(self, label: str, kind: str = "concept") -> str:
        return self._out(kind, label, self._label(label))

    def phrase(self, phrase: str, kind: str = "linking phrase") -> str:
        meaning = self._tutor.course.relations.wording(phrase)
        return self._out(kind, phrase, self._meanings.get(meaning))

    def link(self, words: Triple) -> Triple:
        source, target = self.concept(words.source), self.concept(words.target)
        return Triple(source, self.phrase(words.relation), target)

    def response(self, question: Question, typed: str) -> str:
        """An answer or an option. A number stays only where a number was asked for."""
        spec = self._tutor.authored.get((question.problem, question.authored))
        if question.form == "numeric" and (number := _number(typed, question.unit)):
            return self._out("answer", typed, number) if typed.strip() != number else number
        if question.form == "connect" and len(parts := typed.split(SEPARATOR)) == 3:
            return SEPARATOR.join(self.link(Triple(*parts)))
        claim = dict(zip(question.options, question.claims, strict=False)).get(typed)
        if claim and question.form != "true_false" and not spec:
            said = self.link(claim)
            standing_for = getattr(said, question.blank) if question.blank else str(said)
            return self._out(TUTORS_TEXT, typed, standing_for)
        if question.blank == "relation":
            return self.phrase(typed, "answer")
        return self.concept(typed, "answer")


def _number(text: str, unit: str) -> str:
    try:
        number = read_number(text, unit)
    except InputError:
        return ""
    return repr(number).removesuffix(".0") if math.isfinite(number) else ""
