"""A student's sitting: each action becomes an event, and the tutor's view of them follows."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ontology.concept_map import Change, ConceptMap
from ontology.distances import Distances
from ontology.judging.feedback import feedback, read_as
from ontology.judging.readings import Reading
from ontology.spec import Feedback, Triple
from ontology.verdicts import Verdict
from tutor_app.store.assignment import Brief
from tutor_app.store.events import Action, Body, Checked, Disputed, Edited, Event, Read, Shown
from tutor_app.tutoring.edits import Editor
from tutor_app.tutoring.history import Assertion, History, Undoable
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.own_words import map_links
from tutor_app.tutoring.tutor import Tutor

Clock = Callable[[], datetime]


def local_time() -> datetime:
    return datetime.now().astimezone()


@dataclass(frozen=True, slots=True)
class LinkFeedback:
    verdict: Verdict
    sentence: str
    distances: Distances
    read_as: str


class Session(Editor):
    """Everything that this class returns may be shown to the student.

    New events wait in `unsaved` until whoever holds the file has written them.
    """

    def __init__(
        self,
        tutor: Tutor,
        events: Iterable[Event] = (),
        clock: Clock = local_time,
        sitting: str = "",
        brief: Brief | None = None,
    ) -> None:
        self.tutor, self.clock, self.brief = tutor, clock, brief or Brief()
        assignment = self.brief.assignment
        # An exam's course is cut down to its topics already.
        self.scope = tutor.scope(() if assignment.exam else assignment.topics)
        self.history = History(events)
        self.learner = Learner(tutor, self.history, self.history.readings, shown_only=True)
        self.unsaved: list[Event] = []
        self.listeners: list[Callable[[Event], None]] = []
        self._sitting = sitting or secrets.token_hex(6)
        self._ids = 0
        # While a reader is at hand, a link in the student's own words waits for it.
        self.has_reader = False
        self._to_read_again: dict[Triple, None] = {}
        if self.feedback_mode == "immediate":
            self.check()

    @property
    def map(self) -> ConceptMap:
        return self.history.map

    @property
    def feedback_mode(self) -> Feedback:
        return self.tutor.course.spec.settings.feedback

    def prepare(self) -> None:
        """Build now what the first link would otherwise wait for."""
        course = self.tutor.course
        self.learner.beliefs, self.tutor.lattice, course.version  # noqa: B018
        course.index.prepare()

    def new_id(self) -> str:
        self._ids += 1
        return f"{self._sitting}.{self._ids}"

    def record(self, body: Body, concepts: Iterable[str] = ()) -> Event:
        """Add an event, with the beliefs then shown for `concepts` and for the links it touches."""
        history = self.history
        number = history.events[-1].number + 1 if history.events else 0
        event = Event(self._sitting, number, self.clock(), self.tutor.course.version, body)
        drawn = len(history.assertions)
        history.add(event)
        labels = list(concepts)
        if isinstance(body, Edited):
            self._note_new_context(history.assertions[drawn:])
        if isinstance(body, Edited | Read) and self.feedback_mode == "immediate":
            links = [link.link for link in history.assertions[drawn:]]
            if isinstance(body, Read):
                read = dict(body.readings)
                links = [key for key, link in history.standing.items() if link.words in read]
            body = replace(body, shown=self._verdicts(links))
            history.show(body.shown)
        if isinstance(body, Edited | Checked | Read):
            labels += [end for shown in body.shown for end in shown.words[::2]]
        self.learner.refresh()
        beliefs = {
            label: round(it, 4) for label in labels if (it := self.belief(label)) is not None
        }
        event = replace(event, body=body, beliefs=beliefs)
        history.amend(event)
        self.unsaved.append(event)
        for listener in self.listeners:
            listener(event)
        return event

    def commit(self, action: Action, change: Change) -> None:
        self.record(Edited("edit", action, change))

    @property
    def can_undo(self) -> bool:
        return bool(self.history.undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self.history.redoable)

    def undo(self) -> None:
        self._revert("undo", self.history.undoable)

    def redo(self) -> None:
        self._revert("redo", self.history.redoable)

    def _revert(self, action: Action, stack: list[Undoable]) -> None:
        if stack:
            self.record(Edited("edit", action, stack[-1].change, reverts=stack[-1].event))

    def unchecked(self) -> list[str]:
        standing = self.history.standing.items()
        return [key for key, link in standing if link.shown is None and not self.is_waiting(key)]

    def is_waiting(self, link: str) -> bool:
        """Whether the link's verdict waits for the reader."""
        return self.has_reader and self._is_unread(self.history.standing[link].words)

    def _is_unread(self, words: Triple) -> bool:
        if not self.tutor.interpreter.needs_reading(words):
            return False
        version = self.history.read_against.get(words)
        is_stale = version != self.tutor.course.version
        return version is None or (is_stale and not self.learner.judge(words).verdict.is_settled)

    def _note_new_context(self, new: Sequence[Assertion]) -> None:
        """A new link may show what a box means, so the box's declined links get another reading."""
        boxes = {end for link in new for end in link.words[::2]}
        for words in map_links(self.history) if boxes and self.has_reader else ():
            reading = self.history.readings.get(words)
            if reading and not reading.claims and not boxes.isdisjoint(words[::2]):
                self._to_read_again[words] = None

    def to_read(self) -> list[Triple]:
        """The links that the reader should be given next, newest first."""
        if self.feedback_mode == "withheld":
            return []
        unread = dict.fromkeys(filter(self._is_unread, reversed(map_links(self.history))))
        return list(unread or self._to_read_again)

    def take_readings(self, readings: Mapping[Triple, Reading], reader: str) -> None:
        """Record the readings that are new, or that say more than the last did."""
        history, version = self.history, self.tutor.course.version
        news = [
            (words, reading)
            for words, reading in readings.items()
            if history.read_against.get(words) != version or reading.claims
        ]
        for words in readings:
            self._to_read_again.pop(words, None)
        if news:
            self.record(Read("read", reader, tuple(news)))

    def dispute(self, link: str) -> None:
        """Send a link that was misread to the instructor's review."""
        words = self.history.standing[link].words
        if self.can_dispute(link):
            self.record(Disputed("dispute", words))

    def can_dispute(self, link: str) -> bool:
        said = self.feedback(link)
        if said is None or self.history.standing[link].words in self.history.disputed:
            return False
        return bool(said.read_as) and not self.learner.evidence[link].judgement.ruled

    def check(self) -> None:
        """Show the verdicts on links that have none yet, unless the course withholds them."""
        if self.feedback_mode != "withheld" and (links := self.unchecked()):
            self.record(Checked("check", self._verdicts(links)))

    def _verdicts(self, links: Iterable[str]) -> tuple[Shown, ...]:
        shown = []
        for key in links:
            if self.is_waiting(key):
                continue
            words = self.history.standing[key].words
            judgement = self.learner.judge(words)
            sentence = feedback(words, judgement) if judgement.verdict.is_wrong else ""
            shown.append(Shown(key, words, judgement.verdict, sentence))
        return tuple(shown)

    def verdict(self, link: str) -> Verdict | None:
        evidence = self.learner.evidence.get(link) if self.feedback_mode != "withheld" else None
        return evidence.judgement.verdict if evidence else None

    def feedback(self, link: str) -> LinkFeedback | None:
        if self.verdict(link) is None:
            return None
        words, judgement = self.history.standing[link].words, self.learner.evidence[link].judgement
        distances = self.tutor.lattice.distances(words, judgement)
        sentence = feedback(words, judgement)
        return LinkFeedback(judgement.verdict, sentence, distances, read_as(words, judgement))

    def belief(self, label: str) -> float | None:
        """None while feedback is withheld, and for a concept that the course lacks."""
        concept = self.learner.concept_of(label)
        if concept is None or self.feedback_mode == "withheld":
            return None
        return float(self.learner.beliefs[concept])

    def unreached(self) -> int | None:
        """How many of the course's concepts aren't on the map yet."""
        if self.feedback_mode == "withheld":
            return None
        return len(self.scope - self.learner.reached())

    def word_bank(self) -> list[str]:
        course = self.tutor.course
        offered = self.scope if course.spec.settings.word_bank else ()
        return sorted((course.labels[concept] for concept in offered), key=str.casefold)

    def did_you_mean(self, label: str) -> list[str]:
        """Course labels that an unrecognised one nearly is. They would hint at withheld ones."""
        course = self.tutor.course
        hidden = self.feedback_mode == "withheld" and not course.spec.settings.word_bank
        if hidden or self.learner.concept_of(label) is not None:
            return []
        return [course.labels[concept] for concept in course.index.suggest(label)]

    def did_you_mean_relation(self, words: Triple) -> list[str]:
        relations = self.tutor.course.relations
        return [] if relations.wording(words.relation) else relations.suggest(words.relation)
