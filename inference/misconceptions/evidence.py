"""Students' attempts, in the integers that the learner works with."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ontology.course import Course, CourseLink, pair
from ontology.falsehood import is_false
from ontology.relations import KIND, PART, Wording
from ontology.spec import Triple
from ontology.verdicts import Judgement, Verdict

SPEAKS_FOR = 0.25
DENIAL = "never"


class Attempt(NamedTuple):
    """A link that a student asserted. It isn't `first` if feedback on its concepts came before."""

    words: Triple
    judgement: Judgement
    first: bool = True
    corrected: bool = False
    via: Literal["map", "answer"] = "map"


class Statement(NamedTuple):
    source: int
    relation: int
    target: int


@dataclass(frozen=True)
class _Relation:
    """An ambiguous wording such as "includes" is a relation of its own, shown as it was written."""

    phrase: str
    shown_flipped: bool
    symmetric: bool
    hierarchy: bool


class Vocabulary:
    """Numbers the relations that are in use, each in one direction."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.relations: list[_Relation] = []
        self.numbers: dict[tuple[str, ...], int] = {}
        self._denials: dict[tuple[str, ...], int] = {}
        self.links = {it.number: found for it in course.links if (found := self.of(it))}

    def of(self, link: CourseLink) -> Statement | None:
        return self.statement(link.source, link.phrase, link.target)

    def of_attempt(self, words: Triple, judgement: Judgement) -> Statement | None:
        """What a student's link states, in the words that it was read as."""
        source, target, claim = judgement.source, judgement.target, judgement.claim
        if source is None or target is None or source == target:
            return None
        if claim is None:
            return self.statement(source, words.relation, target)
        if claim.turned:
            source, target = target, source
        return self.statement(source, claim.words.relation, target, negated=claim.negated)

    def statement(
        self, source: int, phrase: str, target: int, *, negated: bool = False
    ) -> Statement | None:
        """The denial of a relation is a relation of its own."""
        wording = self.course.relations.wording(phrase)
        if wording is None:
            return None
        names = tuple(it.relation for it in wording.senses)
        numbers = self._denials if negated else self.numbers
        if names not in numbers:
            relation = self._relation(phrase, wording)
            if negated:
                relation = replace(relation, phrase=f"{DENIAL} {relation.phrase}", hierarchy=False)
            numbers[names] = len(self.relations)
            self.relations.append(relation)
        if wording.senses[0].flipped:
            source, target = target, source
        return self.oriented(source, numbers[names], target)

    def oriented(self, source: int, relation: int, target: int) -> Statement:
        if self.relations[relation].symmetric:
            source, target = pair(source, target)
        return Statement(source, relation, target)

    def _relation(self, phrase: str, wording: Wording) -> _Relation:
        names = {it.relation for it in wording.senses}
        known, hierarchy = self.course.relations.all, names <= {KIND, PART}
        symmetric = all(known[it].spec.symmetric for it in names)
        symmetric |= not wording.directed and not hierarchy
        if len(wording.senses) == 1:
            return _Relation(wording.senses[0].relation, False, symmetric, hierarchy)
        return _Relation(phrase, wording.senses[0].flipped, symmetric, hierarchy)

    def words(self, statement: Statement) -> Triple:
        source, target = (self.course.labels[it] for it in statement[::2])
        relation = self.relations[statement.relation]
        if relation.shown_flipped:
            source, target = target, source
        return Triple(source, relation.phrase, target)


class Evidence:
    """Who drew what. Students are numbered by their place in `attempts`."""

    def __init__(self, course: Course, attempts: Sequence[Sequence[Attempt]]) -> None:
        self.course, self.attempts = course, attempts
        self.vocabulary = Vocabulary(course)
        self._course_relations = len(self.vocabulary.relations)
        # Those who got each course link right unaided, and each first attempt at any other link.
        self.right: dict[Statement, set[int]] = {it: set() for it in self.vocabulary.links.values()}
        self.other: dict[Statement, dict[int, Attempt]] = defaultdict(dict)
        self.implied: set[Statement] = set()
        verdicts = [it.judgement.verdict for own in attempts for it in own]
        self.checked, self.drawn = sum(it.is_right or it.is_wrong for it in verdicts), len(verdicts)
        for student, own in enumerate(attempts):
            for attempt in own:
                self._add(student, attempt)

    def _add(self, student: int, attempt: Attempt) -> None:
        judgement = attempt.judgement
        if judgement.verdict is Verdict.CORRECT:
            stated = self.vocabulary.links.get(judgement.chain[0].number)
            if stated and attempt.first:
                self.right[stated].add(student)
            return
        statement = self.vocabulary.of_attempt(attempt.words, judgement)
        if statement is None or judgement.verdict is Verdict.MISCONCEPTION:
            return
        if judgement.verdict is Verdict.IMPLIED:
            self.implied.add(statement)
        elif statement not in self.right and self._is_telling(attempt, statement):
            self.other[statement].setdefault(student, attempt)

    def _is_telling(self, attempt: Attempt, statement: Statement) -> bool:
        """Whether the link could show a mistake, and not just a way with words."""
        if is_false(self.course, attempt.judgement):
            return True
        if attempt.judgement.likely:
            return False  # the reader thinks that it may be one of the course's links
        # A course that is silent on most of what the class writes says nothing by its silence.
        if self.checked < SPEAKS_FOR * self.drawn:
            return False
        return len(attempt.judgement.facts) == 1 or statement.relation < self._course_relations


def bits(students: Iterable[int]) -> str:
    """A set of students as one Prolog integer. Python limits the length of decimal ones."""
    return hex(sum(1 << it for it in students))
