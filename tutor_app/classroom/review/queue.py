"""The links that wait for an instructor, grouped by what they claim."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ontology.judging.contrasts import label_identity, link_identity
from ontology.judging.readings import Claim
from ontology.relations import core
from ontology.spec import Triple, tidy
from ontology.verdicts import Judgement
from ontology.words import label_key
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import digest
from tutor_app.store.events import Question

Kind = Literal["disputed", "mix_up", "guess", "link", "answer", "check", "box"]
# For the order of the queue, a link with no suggestion counts as one with a guess this good.
UNGUESSED = 0.25
# Weaker guesses at one statement may be different claims, so they are grouped only by their boxes.
SAME_CLAIM = 0.55
MOST_CHECKS = 50


@dataclass(frozen=True, slots=True)
class Use:
    """One link or answer in its own words, who gave it, and how it stands now.

    `meant` holds the statements in the course's terms that it seems to make, if any.
    """

    words: Triple
    students: tuple[str, ...]
    judgement: Judgement | None = None
    meant: tuple[Claim, ...] = ()

    @property
    def suggestion(self) -> str:
        return "; ".join(map(str, self.meant))


@dataclass(frozen=True)
class Item:
    """One thing to decide."""

    kind: Kind
    uses: list[Use]
    question: Question | None = None

    @property
    def size(self) -> int:
        return sum(len(use.students) for use in self.uses)

    @property
    def text(self) -> str:
        words = self.uses[0].words
        if self.kind == "box":
            return words.source
        return words.target if self.question else words.arrowed

    @property
    def suggestion(self) -> str:
        return "" if self.kind == "box" else self.uses[0].suggestion

    @property
    def confidence(self) -> float:
        """The reader's, on average."""
        judged = [(use.judgement, len(use.students)) for use in self.uses]
        return sum(link.confidence * count for link, count in judged if link) / self.size


class _Given(NamedTuple):
    student: str
    words: Triple
    judgement: Judgement | None
    question: Question | None = None
    disputed: bool = False


class _Filing(NamedTuple):
    """The kind of item that a link belongs in, which one, and the statement to suggest for it."""

    kind: Kind
    key: Hashable
    meant: Judgement | None = None


def _given(classroom: Classroom) -> Iterator[_Given]:
    """Every standing link and unscored answer that the instructor hasn't chosen to ignore."""
    ignored = {code for decision in classroom.decisions for code in decision.digests}
    for student, learner in classroom.learners.items():
        history = learner.history
        found = [
            _Given(student, words, link.judgement, disputed=words in history.disputed)
            for key, link in learner.evidence.items()
            for words in [history.standing[key].words]
        ]
        for graded in learner.graded:
            question, claim = graded.response.turn.question, graded.grade.claim
            if graded.grade.outcome == "unscored" and claim:
                found.append(_Given(student, claim, learner.judge(claim)))
            elif graded.grade.outcome == "unscored" and question.form == "short":
                words = Triple(question.text, "→", tidy(graded.response.answer.response))
                found.append(_Given(student, words, None, question))
        yield from (given for given in found if not (ignored and digest(*given.words) in ignored))


def _statement(judgement: Judgement) -> Hashable:
    return tuple(
        part.restated.number if part.restated else (part.verdict, part.facts or part.concepts)
        for part in judgement.items or [judgement]
    )


def _box(label: str, concept: int | None) -> Hashable:
    return label_identity(label) if concept is None else concept


def _by_claim(given: _Given) -> _Filing | None:
    words, judgement = given.words, given.judgement
    if judgement is None:
        return _Filing("answer", (words.source, label_identity(words.target)))
    if given.disputed and not judgement.ruled:
        return _Filing("disputed", link_identity(words))
    if judgement.verdict.is_settled:
        return None
    if judgement.mix_up and not judgement.items:
        return _Filing("mix_up", judgement.facts)
    source, target = _box(words.source, judgement.source), _box(words.target, judgement.target)
    if guess := judgement.likely:
        is_clear = judgement.confidence >= SAME_CLAIM or judgement.pair == guess.pair
        return _Filing("guess", (_statement(guess), None if is_clear else (source, target)), guess)
    if judgement.facts and not judgement.items:
        return _Filing("link", judgement.facts)
    # One phrase that leads from one box to several others was drawn as one statement.
    return _Filing("link", (source, label_key(core(words.relation))))


def _by_box(given: _Given) -> _Filing | None:
    """Mix-ups, disputes and answers are each worth a look of their own, so they aren't here."""
    filing = _by_claim(given)
    if not (filing and given.judgement and filing.kind in ("guess", "link")):
        return None
    return _Filing("box", _box(given.words.source, given.judgement.source), filing.meant)


def _by_verdict(given: _Given) -> _Filing | None:
    judgement = given.judgement
    if not (judgement and judgement.claim and judgement.verdict.is_settled):
        return None
    is_open = not (judgement.ruled or given.disputed)
    return _Filing("check", link_identity(given.words), judgement) if is_open else None


def _items(classroom: Classroom, file: Callable[[_Given], _Filing | None]) -> list[Item]:
    groups: dict[tuple[Kind, Hashable], dict[Triple, list[tuple[_Given, _Filing]]]] = defaultdict(
        dict
    )
    for given in _given(classroom):
        if filing := file(given):
            groups[filing.kind, filing.key].setdefault(given.words, []).append((given, filing))
    items = []
    for (kind, _), by_words in groups.items():
        uses = []
        for same in sorted(by_words.values(), key=len, reverse=True):
            first, filing = same[0]
            students = tuple(given.student for given, _ in same)
            uses.append(
                Use(
                    first.words,
                    students,
                    first.judgement,
                    filing.meant.claims if filing.meant else (),
                )
            )
        items.append(Item(kind, uses, first.question))
    return items


def _priority(item: Item) -> tuple[bool, bool, float]:
    worth = item.size * (item.confidence if item.kind == "guess" else UNGUESSED)
    return item.kind != "mix_up", item.kind != "disputed", -worth


def queue(classroom: Classroom) -> list[Item]:
    """Likely mix-ups, then what students dispute, then what is likely to settle the most links."""
    return sorted(_items(classroom, _by_claim), key=_priority)


def by_box(classroom: Classroom) -> list[Item]:
    """The waiting links that start from each box, for taking many at once."""
    return sorted(_items(classroom, _by_box), key=lambda item: -item.size)


def least_sure(classroom: Classroom) -> list[Item]:
    """Verdicts that rest on the reader, for a quick check: crosses first, then the least sure."""
    crosses: list[Item] = []
    ticks: list[Item] = []
    for item in sorted(_items(classroom, _by_verdict), key=lambda item: item.confidence):
        judgement = item.uses[0].judgement
        (crosses if judgement and judgement.verdict.is_wrong else ticks).append(item)
    return [*crosses[: MOST_CHECKS // 2], *ticks][:MOST_CHECKS]
