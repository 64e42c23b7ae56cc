"""A student's sitting: each action becomes an event, and the tutor's view of them follows."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from ontology.concept_map import Change, ConceptMap
from ontology.distances import Distances
from ontology.spec import Feedback, Triple
from ontology.verdicts import Verdict, feedback
from tutor_app.store.assignment import Brief
from tutor_app.store.events import Action, Body, Checked, Edited, Event, Shown
from tutor_app.tutoring.edits import Editor
from tutor_app.tutoring.history import History, Undoable
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.tutor import Tutor

Clock = Callable[[], datetime]


def local_time() -> datetime:
    return datetime.now().astimezone()


@dataclass(frozen=True, slots=True)
class LinkFeedback:
    verdict: Verdict
    sentence: str
    distances: Distances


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
        self.learner = Learner(tutor, self.history, shown_only=True)
        self.unsaved: list[Event] = []
        self.listeners: list[Callable[[Event], None]] = []
        self._sitting = sitting or secrets.token_hex(6)
        self._ids = 0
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
        if isinstance(body, Edited) and self.feedback_mode == "immediate":
            body = replace(body, shown=self._verdicts(it.link for it in history.assertions[drawn:]))
            history.show(body.shown)
        if isinstance(body, Edited | Checked):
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
        return [key for key, link in self.history.standing.items() if link.shown is None]

    def check(self) -> None:
        """Show the verdicts on links that have none yet, unless the course withholds them."""
        if self.feedback_mode != "withheld" and (links := self.unchecked()):
            self.record(Checked("check", self._verdicts(links)))

    def _verdicts(self, links: Iterable[str]) -> tuple[Shown, ...]:
        shown = []
        for key in links:
            words = self.history.standing[key].words
            judgement = self.tutor.judge(words)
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
        return LinkFeedback(judgement.verdict, feedback(words, judgement), distances)

    def belief(self, label: str) -> float | None:
        """None while feedback is withheld, and for a concept that the course lacks."""
        concept = self.tutor.course.index.match(label)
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
        if hidden or course.index.match(label) is not None:
            return []
        return [course.labels[concept] for concept in course.index.suggest(label)]

    def did_you_mean_relation(self, words: Triple) -> list[str]:
        relations = self.tutor.course.relations
        return [] if relations.wording(words.relation) else relations.suggest(words.relation)
