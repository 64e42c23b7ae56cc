"""An assignment, and what a student's copy of it carries."""

from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from ontology.spec import Feedback, Label, Strict
from tutor_app.store.events import Question

Entry = Literal["free", "word_bank", "kit"]
Weight = Annotated[float, Field(ge=0)]


class Weights(Strict):
    """The relative worth of each part of a mark."""

    links: Weight = 70
    accuracy: Weight = 20
    structure: Weight = 10
    questions: Weight = 0

    @model_validator(mode="after")
    def _count_for_something(self) -> Self:
        if not sum(dict(self).values()):
            raise ValueError("at least one weight must be above 0")
        return self


class Assignment(Strict):
    """With no `topics` it covers the whole course. The one with no id is work that had no pack.

    `expected_links` is how many course links earn the full mark for links; 0 means all of them.
    """

    id: Annotated[str, Field(max_length=64)] = ""
    title: Label = "Work without a pack"
    focus: str = ""
    topics: tuple[str, ...] = ()
    cut_off: AwareDatetime | None = None
    points: Annotated[float, Field(gt=0)] = 100
    weights: Weights = Weights()
    expected_links: Annotated[int, Field(ge=0)] = 0
    exam: bool = False
    entry: Entry = "free"
    feedback: Feedback | None = None


class Brief(Strict):
    """`paper` holds an exam's questions, without their answers.

    `next_steps` maps a problem, then its steps done so far, to the steps that a class took next.
    """

    assignment: Assignment = Assignment()
    paper: tuple[Question, ...] = ()
    next_steps: dict[str, dict[str, list[str]]] = Field(default_factory=dict)
