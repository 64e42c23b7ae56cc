"""One student's history read against one course: verdicts, beliefs, mastery and scores."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

from inference.belief.evidence import LinkEvidence, likelihood_ratios
from inference.belief.network import Floats
from ontology.course import Pair
from ontology.scores import Scores, score
from tutor_app.store.events import Question
from tutor_app.tutoring.grading import Grade, grade
from tutor_app.tutoring.history import History, Response
from tutor_app.tutoring.independence import SHARES, independence
from tutor_app.tutoring.mastery import Tracer, guess_chance
from tutor_app.tutoring.tutor import Tutor

MASTERY, PRODUCED = 0.9, 2
HINTS_THAT_TELL = 3


# An answer's grade, the concepts that it bears on, and the pair that it is about.
_Reading = tuple[Grade, tuple[int, ...], Pair | None]
_READINGS: WeakKeyDictionary[Tutor, dict[object, _Reading]] = WeakKeyDictionary()


class Graded(NamedTuple):
    response: Response
    grade: Grade
    concepts: tuple[int, ...]
    aided: bool


class Learner:
    """With `shown_only`, it uses nothing that the student hasn't had feedback on."""

    def __init__(self, tutor: Tutor, history: History, *, shown_only: bool = False) -> None:
        self.tutor, self.history, self._shown_only = tutor, history, shown_only
        self._readings = _READINGS.setdefault(tutor, {})
        self.tracer = Tracer(tutor.course)
        self.graded: list[Graded] = []
        self.evidence: dict[str, LinkEvidence] = {}
        self._told: dict[Pair | str | None, int] = {}
        self._responses_read = self._revealed_read = 0
        self._traced: set[str] = set()
        self._produced: Counter[int] = Counter()
        self._beliefs: Floats | None = None
        self.refresh()

    def refresh(self) -> None:
        """Catch up with the history."""
        history, judge = self.history, self.tutor.judge
        for moment, words in history.revealed[self._revealed_read :]:
            self._told.setdefault(judge(words).pair, moment)
        for response in history.responses[self._responses_read :]:
            if response.answer.outcome or not self._shown_only:
                self._trace(response)
        self._revealed_read, self._responses_read = len(history.revealed), len(history.responses)
        shares = independence(self.tutor, history)
        self.evidence = {}
        for key, link in history.standing.items():
            if link.shown or not self._shown_only:
                judgement = judge(link.words)
                share = shares.get(judgement.pair or (-1, -1), 1.0)
                self.evidence[key] = LinkEvidence(judgement, link.confidence, share)
        self._beliefs = None

    def has_seen(self, subject: Pair | str | None, before: int | None = None) -> bool:
        """Whether the answer on this pair of concepts, or to this item, has been shown."""
        moment = self._told.get(subject) if subject else None
        return moment is not None and (before is None or moment < before)

    def _read(self, question: Question, response: str) -> _Reading:
        """Students give the same answers, so a class shares these."""
        tutor, known = self.tutor, self._readings
        key = question, response
        if reading := known.get(key):
            return reading
        result, about = grade(tutor, question, response), question.about
        tagged = tutor.authored.get((question.problem, question.authored), question)
        named = (it for label in tagged.concepts for it in tutor.course.index.exact(label))
        concepts = tuple(dict.fromkeys(named))
        if result.outcome == "right" and result.claim:
            # Another right answer than the one in mind shows knowledge of that other link.
            about, concepts = result.claim, tutor.judge(result.claim).concepts
        known[key] = result, concepts, tutor.judge(about).pair if about else None
        return known[key]

    def _trace(self, response: Response) -> None:
        question = response.turn.question
        result, concepts, joined = self._read(question, response.answer.response)
        subject = joined or question.item
        seen = self.has_seen(subject, response.turn.moment)
        self.graded.append(Graded(response, result, concepts, seen or response.hints > 0))
        if response.answer.outcome in ("right", "skipped") or response.hints >= HINTS_THAT_TELL:
            self._told.setdefault(question.item, response.moment)
        if response.turn.id in self._traced or result.outcome == "unscored":
            return
        self._traced.add(response.turn.id)
        # Needing the answer spelt out says what a wrong answer says.
        correct = result.outcome == "right" and response.hints < HINTS_THAT_TELL
        if response.attempt and not correct:
            return  # the first answer, which the course couldn't score, may have been true
        helps = (response.hints + response.attempt) * correct
        guess = guess_chance(question.form, len(question.options), helps, seen)
        self.tracer.answer(concepts, correct, guess, on_link=joined is not None)
        if correct and not question.options and not helps:
            self._produced.update(concepts)

    def ratios(self) -> Floats:
        """Each concept's own evidence, from links and from answers, as a likelihood ratio."""
        return (
            likelihood_ratios(self.evidence.values(), self.tutor.link_counts) * self.tracer.ratios
        )

    @property
    def beliefs(self) -> Floats:
        if self._beliefs is None:
            self._beliefs = self.tutor.engine.beliefs(self.ratios())
        return self._beliefs

    def mastered(self) -> set[int]:
        """Concepts with a high belief that rests on more than picking from options.

        Lucky picks alone reach a high belief now and then, so the student must also have drawn or
        typed something right about the concept twice.
        """
        produced = self._produced.copy()
        for link in {it.claim: it for it in self.evidence.values()}.values():
            if link.judgement.verdict.is_right and link.independence >= SHARES["hinted"]:
                produced.update(link.judgement.concepts)
        return {
            it
            for it, times in produced.items()
            if times >= PRODUCED and self.beliefs[it] >= MASTERY
        }

    def reached(self) -> set[int]:
        """The course's concepts that are on the student's map."""
        match = self.tutor.course.index.match
        found = (match(concept.label) for concept in self.history.map.concepts.values())
        return {concept for concept in found if concept is not None}

    def scores(self, scope: Collection[int] | None = None) -> Scores:
        return score(self.tutor.course, [it.judgement for it in self.evidence.values()], scope)
