"""A course as its author wrote it. `ontology.course` indexes it for use."""

import hashlib
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from ontology.errors import InputError

FORMAT = 2
LONGEST_LABEL = 2_000
MOST_NEEDS = 12


def tidy(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join(text.split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("this can't be blank")
    return text


def _as_list(value: object) -> object:
    if isinstance(value, str):
        return [value] if value else []
    return value


Phrase = Annotated[str, Field(max_length=LONGEST_LABEL), AfterValidator(tidy)]
Label = Annotated[Phrase, AfterValidator(_not_blank)]
Labels = Annotated[list[Label], BeforeValidator(_as_list)]
Probability = Annotated[float, Field(gt=0, lt=1)]
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
Feedback = Literal["immediate", "on_request", "withheld"]


class Triple(NamedTuple):
    """A link in words. The relation is blank on an unlabelled link."""

    source: Label
    relation: Phrase
    target: Label

    @property
    def arrowed(self) -> str:
        """For lists of real links, which seldom read as sentences."""
        return " → ".join(filter(None, self))

    def __str__(self) -> str:
        return f"{self.source} {self.relation or '—'} {self.target}"


class Strict(BaseModel):
    """A misspelt key is an error, because ignoring it would drop what the author meant."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], values: object) -> Model:
    """The model from values that a user gave in a form or as options."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        field = " ".join(it for it in first["loc"] if isinstance(it, str)).replace("_", " ")
        cause = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{field}: {cause}." if field else f"{cause}.") from error


class Tracing(Strict):
    """Knowledge-tracing parameters. The chance of a guess comes from each question's form."""

    prior: Probability = 0.3
    learn: Annotated[float, Field(ge=0, lt=1)] = 0.04
    slip: Annotated[float, Field(gt=0, lt=0.5)] = 0.1


class ConceptSpec(Strict):
    topic: Phrase = ""
    aliases: Labels = []
    description: str = ""
    mention: Phrase = ""
    needs_all: Annotated[Labels, Field(max_length=MOST_NEEDS)] = []
    needs_any: Annotated[Labels, Field(max_length=MOST_NEEDS)] = []
    tracing: Tracing | None = None
    position: tuple[Coordinate, Coordinate] | None = None


class RelationSpec(Strict):
    aliases: Labels = []
    inverse: Labels = []
    overlaps: Labels = []
    transitive: bool = False
    symmetric: bool = False
    inherited: bool = True
    complete: bool = False
    distinct: bool = True


class Misconception(Strict):
    id: Label
    text: str = ""
    links: list[Triple] = []
    feedback: str = ""
    rule: str = ""


class Ruling(Strict):
    """An instructor's word on a link in a student's words, which outranks the reader's.

    It is judged as the links that it `means`, or if `negated` as their denial, unless it is plainly
    `wrong` or is left `unchecked`. In a pack, a `digest` stands in for what the student `says`.
    """

    says: Triple | None = None
    digest: str = ""
    means: list[Triple] = []
    negated: bool = False
    verdict: Literal["wrong", "unchecked"] | None = None
    feedback: str = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.says or self.digest):
            raise ValueError("give the student's link under says")
        return self


class WrongAnswer(Strict):
    answer: Label
    feedback: str = ""
    misconception: str = ""


class QuestionSpec(Strict):
    id: Label
    kind: Literal["choice", "short", "numeric"]
    text: str
    concepts: Labels = []
    answers: Labels = []
    wrong: list[WrongAnswer] = []
    tolerance: Annotated[float, Field(ge=0)] = 0
    unit: str = ""
    hint: str = ""
    explanation: str = ""


class StepSpec(QuestionSpec):
    after: Labels = []


class ProblemSpec(Strict):
    id: Label
    title: str
    text: str
    steps: Annotated[list[StepSpec], Field(min_length=1)]


class Settings(Strict):
    feedback: Feedback = "immediate"
    word_bank: bool = False
    questions_allowed: Annotated[int, Field(ge=0)] | None = None


def _blank_is_empty(value: object) -> object:
    return {} if value == "" else value


class CourseSpec(Strict):
    # Every earlier format is a valid course of this one.
    format: Annotated[int, AfterValidator(lambda number: max(number, FORMAT))] = FORMAT
    title: Phrase = ""
    description: str = ""
    settings: Settings = Settings()
    relations: dict[Label, Annotated[RelationSpec, BeforeValidator(_blank_is_empty)]] = {}
    concepts: dict[Label, Annotated[ConceptSpec, BeforeValidator(_blank_is_empty)]] = {}
    links: list[Triple] = []
    exceptions: list[Triple] = []
    misconceptions: list[Misconception] = []
    rulings: list[Ruling] = []
    questions: list[QuestionSpec] = []
    problems: list[ProblemSpec] = []

    def to_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def version(self) -> str:
        """A digest of the content: equal courses have equal versions."""
        return hashlib.sha256(self.to_json().encode()).hexdigest()[:12]
