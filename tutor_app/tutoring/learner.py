"""One student's history read against one course: verdicts, beliefs, mastery and scores."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from inference.belief.evidence import LinkEvidence, likelihood_ratios
from inference.belief.network import Floats
from ontology.concept_map import Confidence
from ontology.course import Pair
from ontology.judging.readings import Reading
from ontology.scores import Scores, score
from ontology.spec import Triple
from ontology.verdicts import Judgement
from tutor_app.store.events import Question
from tutor_app.tutoring.grading import Grade, answer_to_read, grade
from tutor_app.tutoring.history import History, Response
from tutor_app.tutoring.independence import SHARES, independence
from tutor_app.tutoring.mastery import Tracer, guess_chance
from tutor_app.tutoring.tutor import Tutor

MASTERY, PRODUCED = 0.9, 2
HINTS_THAT_TELL = 3


# An answer's grade, the concepts that it bears on, and the pair that it is about.
_Marking = tuple[Grade, tuple[int, ...], Pair | None]
_MARKINGS: WeakKeyDictionary[Tutor, dict[object, _Marking]] = WeakKeyDictionary()


class Graded(NamedTuple):
    response: Response
    grade: Grade
    concepts: tuple[int, ...]
    aided: bool


class Learner:
    """`readings` are those of the student's own words.

    With `shown_only`, it uses nothing that the student hasn't had feedback on.
    """

    def __init__(
        self,
        tutor: Tutor,
        history: History,
        readings: Mapping[Triple, Reading] | None = None,
        *,
        shown_only: bool = False,
    ) -> None:
        self.tutor, self.history, self._shown_only = tutor, history, shown_only
        self.readings = {} if readings is None else readings
        self._markings = _MARKINGS.setdefault(tutor, {})
        self.tracer = Tracer(tutor.course)
        self.graded: list[Graded] = []
        self.evidence: dict[str, LinkEvidence] = {}
        # The same, with each item of a list by itself.
        self.statements: list[LinkEvidence] = []
        self._named: dict[str, str] = {}
        self._told: dict[Pair | str | None, int] = {}
        self._responses_read = self._revealed_read = 0
        self._traced: set[str] = set()
        self._produced: Counter[int] = Counter()
        self._beliefs: Floats | None = None
        self.refresh()

    def judge(self, words: Triple) -> Judgement:
        """A disputed link loses its tick and keeps its cross until the instructor rules on it."""
        judgement = self.tutor.judge(words, self.readings.get(words))
        if words in self.history.disputed and judgement.verdict.is_right:
            return self.tutor.judge(words)
        return judgement

    def concept_of(self, label: str) -> int | None:
        """The concept that a box on the map names."""
        match = self.tutor.course.index.match
        spelt = match(label)
        return match(self._named[label]) if spelt is None and label in self._named else spelt

    def grade(self, question: Question, response: str) -> Grade:
        return self._marking(question, response)[0]

    def refresh(self) -> None:
        """Catch up with the history."""
        history, judge = self.history, self.judge
        for moment, words in history.revealed[self._revealed_read :]:
            self._told.setdefault(judge(words).pair, moment)
        for response in history.responses[self._responses_read :]:
            if response.answer.outcome or not self._shown_only:
                self._trace(response)
        self._revealed_read, self._responses_read = len(history.revealed), len(history.responses)
        shares = independence(judge, history)
        self.evidence, self.statements, self._named = {}, [], {}
        for key, link in history.standing.items():
            if link.shown or not self._shown_only:
                judgement = judge(link.words)
                self.evidence[key] = _weighed(judgement, link.confidence, shares)
                if judgement.items:
                    self.statements += [
                        _weighed(part, link.confidence, shares) for part in judgement.parts
                    ]
                else:
                    self.statements.append(self.evidence[key])
                if (
                    reading := self.readings.get(link.words)
                ) and link.words not in history.disputed:
                    boxes = (
                        (link.words.source, reading.source),
                        (link.words.target, reading.target),
                    )
                    self._named.update(box for box in boxes if box[1])
        self._beliefs = None

    def has_seen(self, subject: Pair | str | None, before: int | None = None) -> bool:
        """Whether the answer on this pair of concepts, or to this item, has been shown."""
        moment = self._told.get(subject) if subject else None
        return moment is not None and (before is None or moment < before)

    def _marking(self, question: Question, response: str) -> _Marking:
        """Students give the same answers, so a class shares these."""
        tutor, known = self.tutor, self._markings
        words = answer_to_read(tutor, question, response) if self.readings else None
        reading = self.readings.get(words) if words else None
        key = question, response, reading
        if marking := known.get(key):
            return marking
        result, about = grade(tutor, question, response, reading), question.about
        tagged = tutor.authored.get((question.problem, question.authored), question)
        named = (it for label in tagged.concepts for it in tutor.course.index.exact(label))
        concepts = tuple(dict.fromkeys(named))
        if result.outcome == "right" and result.claim:
            # Another right answer than the one in mind shows knowledge of that other link.
            about, concepts = result.claim, self.judge(result.claim).concepts
        known[key] = result, concepts, self.judge(about).pair if about else None
        return known[key]

    def _trace(self, response: Response) -> None:
        question = response.turn.question
        result, concepts, joined = self._marking(question, response.answer.response)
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
        return likelihood_ratios(self.statements, self.tutor.link_counts) * self.tracer.ratios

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
        for link in {it.claim: it for it in self.statements}.values():
            if link.judgement.verdict.is_right and link.independence >= SHARES["hinted"]:
                produced.update(link.judgement.concepts)
        return {
            it
            for it, times in produced.items()
            if times >= PRODUCED and self.beliefs[it] >= MASTERY
        }

    def reached(self) -> set[int]:
        """The course's concepts that are on the student's map, in a box or in a link."""
        named = (self.concept_of(concept.label) for concept in self.history.map.concepts.values())
        reached = {concept for concept in named if concept is not None}
        for link in self.statements:
            if link.judgement.verdict.is_settled:
                reached.update(link.judgement.concepts)
            if link.judgement.restated:
                reached.update(step.target for step in link.judgement.chain)
        return reached

    def scores(self, scope: Collection[int] | None = None) -> Scores:
        return score(self.tutor.course, [link.judgement for link in self.statements], scope)


def _weighed(
    judgement: Judgement, confidence: Confidence, shares: dict[Pair, float]
) -> LinkEvidence:
    return LinkEvidence(judgement, confidence, shares.get(judgement.pair or (-1, -1), 1.0))
