"""What mining a class yields, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from ontology.spec import Misconception, Triple
from ontology.verdicts import Verdict


@dataclass(frozen=True)
class StudentLink:
    """A link in one student's own words. `corrected` if they have since taken it back."""

    student: str
    source: str
    relation: str
    target: str
    verdict: Verdict
    corrected: bool = False
    first_attempt: bool = True
    via: Literal["map", "answer"] = "map"


@dataclass(frozen=True)
class Holder:
    """`wrong` counts links and answers that fit the rule, `right` the chances passed up."""

    id: str
    probability: float
    wrong: int
    right: int
    corrected: int


@dataclass(frozen=True)
class Finding:
    """A misconception. `claim` is `text` without the count, and `predicted` the rule's links.

    `interval` is a 95% interval for `prevalence`. `fire` is how often a holder follows the rule
    when they could, and `slip` how often anyone else does. `known` ones are in the course already.
    """

    key: str
    rule: str
    text: str
    claim: str
    students: list[str]
    links: list[StudentLink]
    prevalence: float
    interval: tuple[float, float]
    holders: list[Holder]
    question: str
    feedback: str
    predicted: list[Triple]
    fire: float
    slip: float
    known: bool = False


@dataclass(frozen=True)
class Gap:
    """A connected area that `students` left out. `asked` are those of them who asked about it."""

    text: str
    concepts: list[str]
    students: list[str]
    asked: list[str]


@dataclass(frozen=True)
class Omission:
    """A link, or a wording of one, that the course probably lacks."""

    text: str
    kind: Literal["link", "wording"]
    source: str
    relation: str
    target: str
    students: list[str]


@dataclass(frozen=True)
class Split:
    """A concept of the course that students divide into `parts`."""

    text: str
    concept: str
    parts: list[str]
    students: list[str]


@dataclass(frozen=True)
class Findings:
    misconceptions: list[Finding] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def as_known(finding: Finding) -> Misconception:
    """The finding as the course records it. It holds only the course's own words."""
    return Misconception(
        id=finding.key,
        text=finding.claim,
        links=finding.predicted,
        feedback=finding.feedback,
        rule=finding.rule,
    )
