"""The model-written courses and model-labelled links in examples/. Its README has the layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from inference.reading.boxes import Box, Concepts
from inference.reading.lists import items_of
from inference.reading.models import encoder
from inference.reading.routes import DrawnLink, Route, Statements, Step
from inference.reading.scorers import Outcome
from ontology.course import Course
from ontology.spec import ConceptSpec, CourseSpec, Triple

FOLDER = Path(__file__).with_name("examples")
# The comparer never sees these, so the scorer that weighs its opinion learns how good that is.
HELD_OUT = (
    *("networking", "nursing", "cloud", "ethics", "contracts", "safety"),
    *("pharmacology", "rivers"),
    *("kidney", "government", "forces", "accounting", "answers-2", "labels-2"),
)
NOT_SAID = (Outcome.DENIES, Outcome.REVERSES, Outcome.OTHER)
# What would be a right outcome for a link with each label, against the route that it is about.
OUTCOMES: dict[str, tuple[Outcome, ...]] = {
    "stated": (Outcome.SAYS,),
    **dict.fromkeys(("negated", "opposite"), (Outcome.DENIES,)),
    "backwards": (Outcome.REVERSES,),
    **dict.fromkeys(("unrelated", "hostile"), (Outcome.DENIES, Outcome.OTHER)),
    **dict.fromkeys(("swapped", "aside", "beyond", "empty", "nonsense", "moved"), (Outcome.OTHER,)),
    "false": NOT_SAID,
}
# Links with these labels join the two ends of their route.
SAME_ENDS = ("stated", "negated", "opposite", "backwards", "unrelated", "aside")


@dataclass(frozen=True)
class Example:
    student: str
    words: Triple
    label: str
    routes: tuple[Route, ...] = ()

    def outcomes(self, route: Route) -> tuple[Outcome, ...]:
        """What would be right against this route. Empty where the label doesn't tell."""
        if any(route.steps == own.steps for own in self.routes):
            return OUTCOMES[self.label]
        has_same_ends = any(set(route.ends) == set(own.ends) for own in self.routes)
        if self.label == "stated":
            is_near = has_same_ends or any(set(route.steps) & set(own.steps) for own in self.routes)
            return () if is_near or not self.routes else (Outcome.OTHER,)
        if has_same_ends:
            return ()
        return (Outcome.OTHER,) if self.label in ("beyond", "empty", "aside") else NOT_SAID


class Subject:
    """One course, with the links that its students drew."""

    def __init__(self, name: str, course: Course, examples: list[Example]) -> None:
        self.name, self.course = name, course
        self.statements = Statements(Concepts(course, encoder()))
        self.is_bank = name[-1].isdigit()
        self.is_outline = sum(len(label.split()) > 7 for label in course.labels) > 3
        self.written = examples
        self.examples = [item for example in examples for item in self._listed(example)]

    def _listed(self, example: Example) -> Iterator[Example]:
        """The reader takes a list item by item, so we do."""
        words = example.words
        sources, targets = (
            items_of(Box(self.statements.concepts, text)) for text in (words.source, words.target)
        )
        items = [Triple(source, words.relation, target) for source in sources for target in targets]
        if len(items) == 1:
            yield example
        elif example.label == "stated" and len(items) == len(example.routes):
            for item, route in zip(items, example.routes, strict=True):
                yield replace(example, words=item, routes=(route,))

    def drawn(self, example: Example, *, on_map: bool = True) -> DrawnLink:
        """The link among its student's others, or alone, as the first on a map is."""
        others = [
            other.words
            for other in self.examples
            if other.student == example.student and on_map and not self.is_bank
        ]
        source, phrase, target = example.words
        boxes = [Box.on_map(self.statements.concepts, text, others) for text in (source, target)]
        return DrawnLink(self.statements, boxes[0], phrase, boxes[1])


def _route(path: str, steps: dict[int, Step]) -> Route | None:
    """None for a path that turns round on the way, which the reader doesn't follow."""
    numbers = [int(number) for number in path.split()]
    along = numbers[0] > 0
    chain = [steps[abs(number)] for number in (numbers if along else reversed(numbers))]
    is_joined = all(one.target == other.source for one, other in pairwise(chain))
    is_one_way = all((number > 0) == along for number in numbers)
    return Route(tuple(chain), along) if is_joined and is_one_way else None


def read_subject(path: Path) -> Subject:
    head, _, body = path.read_text(encoding="utf-8").partition("\n---\n")
    title = re.split("[:(]", head.splitlines()[0].removeprefix("#"))[0].strip()
    rows = [line.split("|") for line in head.splitlines() if "|" in line]
    links = {int(number): Triple(*words) for number, *words in rows}
    concepts = {end: ConceptSpec() for link in links.values() for end in link[::2]}
    course = Course(CourseSpec(title=title, concepts=concepts, links=list(links.values())))
    steps = {
        number: Step(course.number(source), phrase, course.number(target))
        for number, (source, phrase, target) in links.items()
    }
    examples = []
    for line in filter(None, body.splitlines()):
        student, source, phrase, target, label, paths = line.split("|")
        routes = (_route(path, steps) for path in paths.split(";") if path.strip())
        words = Triple(source, phrase, target)
        examples.append(Example(student, words, label, tuple(filter(None, routes))))
    return Subject(path.stem, course, examples)


def subjects() -> list[Subject]:
    return [read_subject(path) for path in sorted(FOLDER.glob("*.txt"))]
