"""What a student's events add up to. Nothing here depends on the course."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from ontology.concept_map import Change, ConceptMap, Confidence
from ontology.judging.readings import Reading
from ontology.spec import Triple
from ontology.verdicts import Verdict
from tutor_app.store.events import (
    Action,
    Answered,
    Asked,
    Checked,
    Consented,
    Disputed,
    Edited,
    Event,
    Hinted,
    Posed,
    Question,
    Read,
    Shown,
)

# Begins the sitting of a map that was collected as a file, and so has no time of its own.
FILE_SITTING = "file-"


@dataclass(slots=True)
class Assertion:
    """A link from when it was drawn or reworded until it was changed or removed.

    Moments are positions in the history. An `imported` link has no order among its fellows.
    """

    link: str
    words: Triple
    confidence: Confidence
    moment: int
    at: datetime
    imported: bool = False
    shown: Verdict | None = None
    withdrawn: int | None = None


@dataclass(slots=True)
class Turn:
    """A question, with the hints taken on it and the answers given."""

    id: str
    question: Question
    moment: int
    at: datetime
    hints: list[Hinted] = field(default_factory=list)
    answers: list[Answered] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Help:
    """A course link that the tutor pointed towards, gave away, or confirmed when it was typed."""

    moment: int
    words: Triple
    kind: Literal["hinted", "told", "confirmed"]


@dataclass(frozen=True, slots=True)
class Response:
    """One answer. `hints` is how many the student had taken on the question by then."""

    turn: Turn
    answer: Answered
    moment: int
    at: datetime
    attempt: int
    hints: int


@dataclass(frozen=True, slots=True)
class Undoable:
    event: str
    action: Action
    change: Change


class History:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events: list[Event] = []
        self.map = ConceptMap()
        self.assertions: list[Assertion] = []
        self.standing: dict[str, Assertion] = {}
        self.undoable: list[Undoable] = []
        self.redoable: list[Undoable] = []
        self.turns: dict[str, Turn] = {}
        self.responses: list[Response] = []
        self.link_hints: dict[str, list[Hinted]] = {}
        self.asked: list[Asked] = []
        self.help: list[Help] = []
        # Links that the student has seen to be right, whoever said them first.
        self.revealed: list[tuple[int, Triple]] = []
        self.consent: bool | None = None
        # What the student's own computer read, and against which version of the course.
        self.readings: dict[Triple, Reading] = {}
        self.read_against: dict[Triple, str] = {}
        self.disputed: set[Triple] = set()
        for event in events:
            self.add(event)

    @classmethod
    def of_map(cls, drawn: ConceptMap) -> "History":
        """The history of a map that was drawn elsewhere."""
        edit = Edited("edit", "import", drawn.as_change())
        return cls([Event("import", 0, datetime.fromtimestamp(0, UTC), "", edit)])

    def add(self, event: Event) -> None:
        moment, body = len(self.events), event.body
        self.events.append(event)
        is_own = False
        match body:
            case Edited():
                self._edit(event, body, moment)
                self.show(body.shown)
            case Checked():
                self.show(body.shown)
            case Read():
                self.readings.update(body.readings)
                self.read_against.update((words, event.course) for words, _ in body.readings)
                self.show(body.shown)
            case Disputed():
                self.disputed.add(body.words)
            case Posed():
                self.turns[event.id] = Turn(event.id, body.question, moment, event.at)
                about = body.question.about
                self.help += [Help(moment, about, "hinted")] if about else []
            case Answered() if turn := self.turns.get(body.posed):
                attempt, hints = len(turn.answers), len(turn.hints)
                self.responses.append(Response(turn, body, moment, event.at, attempt, hints))
                turn.answers.append(body)
                is_own = body.outcome == "right" and not (turn.question.options or attempt or hints)
            case Hinted():
                turn = self.turns.get(body.subject)
                (turn.hints if turn else self.link_hints.setdefault(body.subject, [])).append(body)
                self.help += [Help(moment, body.about, "hinted")] if body.about else []
            case Asked():
                self.asked.append(body)
            case Consented():
                self.consent = body.agreed
        if isinstance(body, Answered | Hinted | Asked):
            self.help += [
                Help(moment, words, "confirmed" if is_own else "told") for words in body.told
            ]
            self.revealed += [(moment, words) for words in body.told]

    def amend(self, event: Event) -> None:
        """Replace the newest event by the same one with what was shown filled in."""
        self.events[-1] = event

    def show(self, verdicts: Iterable[Shown]) -> None:
        for shown in verdicts:
            assertion = self.standing.get(shown.link)
            if assertion and not (assertion.shown and assertion.shown.is_settled):
                assertion.shown = shown.verdict
                if shown.verdict.is_right:
                    self.revealed.append((len(self.events) - 1, assertion.words))

    def _edit(self, event: Event, edit: Edited, moment: int) -> None:
        undo = self.map.apply(edit.change)
        self._stack(Undoable(event.id, edit.action, undo), edit.reverts)
        renamed = [
            key
            for key, old in undo.concepts.items()
            if old and key in self.map.concepts and self.map.concepts[key].label != old.label
        ]
        for key in dict.fromkeys([*undo.links, *(self.map.links_at(renamed) if renamed else ())]):
            old, link = self.standing.get(key), self.map.links.get(key)
            if old and link and old.words == self.map.triple(link):
                old.confidence = link.confidence
                continue
            if old:
                self.standing.pop(key).withdrawn = moment
                self.link_hints.pop(key, None)
            if link:
                words, imported = self.map.triple(link), edit.action == "import"
                new = Assertion(key, words, link.confidence, moment, event.at, imported)
                self.standing[key] = new
                self.assertions.append(new)

    def _stack(self, step: Undoable, reverts: str) -> None:
        if step.action == "kit":
            return
        if step.action not in ("undo", "redo"):
            self.undoable.append(step)
            self.redoable.clear()
            return
        source, destination = self.undoable, self.redoable
        if step.action == "redo":
            source, destination = destination, source
        # After a merge, the step that was reverted need not be on top.
        for place in reversed(range(len(source))):
            if source[place].event == reverts:
                destination.append(Undoable(step.event, source.pop(place).action, step.change))
                return
