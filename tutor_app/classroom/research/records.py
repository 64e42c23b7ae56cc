"""The rows of the tidy tables. Each column's meaning is written beside it, for the dictionary."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, NamedTuple

Student = Annotated[str, "The student's pseudonym, the same in every export of this class."]
Order = Annotated[int, "The event's place among the student's events, from 0."]
Time = Annotated[datetime, "When it happened by the student's clock, in UTC."]
Feedback = Annotated[str, "The feedback shown: the course's own sentence, or a token."]
Misconception = Annotated[str, "The id of the course's misconception that it shows now."]
Item = Annotated[str, "The item in the steps table, if this is part of a step."]


class EventRow(NamedTuple):
    student: Student
    order: Order
    time: Time
    assignment: Annotated[str, "A code for the assignment."]
    sitting: Annotated[str, "A code for each time the work was opened."]
    kind: Annotated[str, "edit, check, read, dispute, question, answer, hint, ask or consent."]
    detail: Annotated[
        str,
        "An edit's action, a question's form, a hint's level, or what was asked: course or map.",
    ]
    text: Annotated[str, "The question put, the answer given or the student's own question."]
    reply: Annotated[str, "The tutor's feedback, hint or answer: course wording, or a token."]
    course_version_shown: Annotated[str, "The version of the course that the student had."]


class ConceptRow(NamedTuple):
    student: Student
    order: Order
    node: Annotated[str, "A code for the box on the map, kept when it is moved or renamed."]
    label: Annotated[str, "Its label after this event; empty if it was deleted."]
    x: Annotated[float | None, "Its distance from the left."]
    y: Annotated[float | None, "Its distance from the top."]


class LinkRow(NamedTuple):
    student: Student
    order: Order
    time: Time
    link: Annotated[str, "A code for the arrow. Rewording or reversing it adds a row."]
    source_node: Annotated[str, "The box that it starts from."]
    target_node: Annotated[str, "The box that it points to."]
    source: Annotated[str, "The first concept: course wording, or a token."]
    relation: Annotated[str, "The linking phrase: course wording, a token, or empty."]
    target: Annotated[str, "The second concept: course wording, or a token."]
    confidence: Annotated[str, "sure, normal or unsure, as last set."]
    ordered: Annotated[bool, "False if it came in an imported map, whose order is unknown."]
    verdict_shown: Annotated[str, "The verdict that the student saw; empty if none."]
    verdict_now: Annotated[str, "The verdict against the course as it is now."]
    misconception: Misconception
    feedback: Feedback
    withdrawn: Annotated[int | None, "The event that changed or removed it; empty if it stands."]
    item: Item
    read_as: Annotated[str, "What it was judged as, in course wording, if it had to be translated."]


class AnswerRow(NamedTuple):
    student: Student
    order: Order
    time: Time
    item: Item
    form: Annotated[str, "The kind of question."]
    question: Annotated[str, "An authored question's text; a token for a generated one."]
    about: Annotated[str, "The statement to judge, or else the course link asked about."]
    options: Annotated[str, "The options as they were shown, joined by ~~."]
    response: Annotated[str, "Course wording, a number, a token, or empty if skipped."]
    attempt: Annotated[int, "1 for the first answer since the question was put."]
    hints: Annotated[int, "Hints taken on the question before this answer."]
    seconds: Annotated[float, "Time since the question was put."]
    outcome_shown: Annotated[str, "right, wrong, unscored or skipped; empty if withheld."]
    outcome_now: Annotated[str, "The outcome against the course as it is now."]
    misconception: Misconception
    feedback: Feedback


class BeliefRow(NamedTuple):
    student: Student
    order: Order
    time: Time
    concept: Annotated[str, "A concept that the event touched."]
    belief_shown: Annotated[float | None, "P(understood) as shown then; empty if none was."]
    belief_now: Annotated[float | None, "P(understood) after the event, by the course now."]


class Place(NamedTuple):
    """Where an act belongs in DataShop's hierarchy. Outside any step, `step` is empty."""

    unit: str
    section: str
    problem: str
    view: int = 1
    step: str = ""
    skills: tuple[str, ...] = ()
    item_type: str = "link"

    @property
    def item(self) -> str:
        hierarchy = f"Unit {self.unit}, Section {self.section}"
        return f"{hierarchy} / {self.problem} / {self.step}" if self.step else ""


@dataclass(frozen=True, slots=True)
class Act:
    """A link drawn, an answer given or a hint taken. `time` never runs backwards."""

    event: EventRow
    time: datetime
    seconds: float | None
    place: Place
    action: str
    selection: str
    input: str = ""
    correct: bool | None = None
    shown: str = ""
    now: str = ""
    feedback: str = ""
    hint_level: int | None = None
    ordered: bool = True


@dataclass
class Records:
    events: list[EventRow] = field(default_factory=list)
    concepts: list[ConceptRow] = field(default_factory=list)
    links: list[LinkRow] = field(default_factory=list)
    answers: list[AnswerRow] = field(default_factory=list)
    beliefs: list[BeliefRow] = field(default_factory=list)
    acts: list[Act] = field(default_factory=list)
