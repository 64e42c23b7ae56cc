"""Everything a student does, in their own words and with what they were shown.

Events name concepts by label, never by number, so they can be scored against any later course.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, TypeAdapter

from ontology.concept_map import Change
from ontology.judging.readings import Reading
from ontology.spec import Triple
from ontology.verdicts import Verdict

Action = Literal[
    "add", "link", "rename", "reword", "reverse", "confidence", "delete", "move", "arrange",
    "import", "kit", "undo", "redo",
]  # fmt: skip
Form = Literal[
    "missing_concept", "name_relation", "true_false", "choose", "find_wrong", "connect",
    "choice", "short", "numeric",
]  # fmt: skip
Outcome = Literal["right", "wrong", "unscored", "skipped"]


@dataclass(frozen=True, slots=True)
class Shown:
    """The verdict that the student saw on the link with this id."""

    link: str
    words: Triple
    verdict: Verdict
    feedback: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """A question as it was put.

    `item` is the same whenever the same thing is asked in the same form. A generated question is
    about the course link `about`, and `claims` holds the statement behind each option, or the one
    that is judged true or false. `blank` is the part of `about` that a typed answer fills.
    """

    item: str
    form: Form
    text: str
    concepts: tuple[str, ...]
    options: tuple[str, ...] = ()
    about: Triple | None = None
    claims: tuple[Triple, ...] = ()
    blank: Literal["source", "relation", "target"] | None = None
    authored: str = ""
    problem: str = ""
    unit: str = ""


@dataclass(frozen=True, slots=True)
class Edited:
    """A change to the map. An undo or redo names the event that it `reverts`."""

    kind: Literal["edit"]
    action: Action
    change: Change
    shown: tuple[Shown, ...] = ()
    reverts: str = ""


@dataclass(frozen=True, slots=True)
class Checked:
    """Verdicts that the student asked to see."""

    kind: Literal["check"]
    shown: tuple[Shown, ...]


@dataclass(frozen=True, slots=True)
class Read:
    """What the reader on the student's computer made of their words, and the verdicts then shown.

    A class reads the words again for itself, so these readings decide no mark.
    """

    kind: Literal["read"]
    reader: str
    readings: tuple[tuple[Triple, Reading], ...]
    shown: tuple[Shown, ...] = ()


@dataclass(frozen=True, slots=True)
class Disputed:
    """The student says that these words of theirs were misread."""

    kind: Literal["dispute"]
    words: Triple


@dataclass(frozen=True, slots=True)
class Posed:
    kind: Literal["question"]
    question: Question


@dataclass(frozen=True, slots=True)
class Answered:
    """`posed` is the question's event. `outcome` is None if the student wasn't shown it."""

    kind: Literal["answer"]
    posed: str
    response: str
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    outcome: Outcome | None = None
    feedback: str = ""
    told: tuple[Triple, ...] = ()


@dataclass(frozen=True, slots=True)
class Hinted:
    """`subject` is a question's event or a link's id. `told` holds the course links given away."""

    kind: Literal["hint"]
    subject: str
    level: int
    text: str
    about: Triple | None = None
    told: tuple[Triple, ...] = ()


@dataclass(frozen=True, slots=True)
class Asked:
    """A student's question, put to the course or to their own map."""

    kind: Literal["ask"]
    text: str
    answer: str
    of: Literal["course", "map"] = "course"
    answered: bool = True
    concepts: tuple[str, ...] = ()
    told: tuple[Triple, ...] = ()


@dataclass(frozen=True, slots=True)
class Consented:
    """The student's answer on research use. The latest one holds."""

    kind: Literal["consent"]
    agreed: bool


Body = Edited | Checked | Read | Disputed | Posed | Answered | Hinted | Asked | Consented


@dataclass(frozen=True, slots=True)
class Event:
    """Events are ordered by `order`, which a wrong clock can't upset.

    `number` is one more than the highest known when the event was made, and `sitting` is random for
    each time the work is opened, so histories from two computers merge without clashing. `beliefs`
    are those shown afterwards for the concepts that the event touched.
    """

    sitting: Annotated[str, Field(min_length=1, max_length=64)]
    number: Annotated[int, Field(ge=0, lt=2**40)]
    at: AwareDatetime
    course: str
    body: Annotated[Body, Field(discriminator="kind")]
    beliefs: dict[str, float] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return f"{self.sitting}-{self.number}"

    @property
    def order(self) -> tuple[int, str]:
        return self.number, self.sitting


EVENT = TypeAdapter(Event)
EVENTS = TypeAdapter(list[Event])
