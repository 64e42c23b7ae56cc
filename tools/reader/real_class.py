"""The real class in ../shared, whose links are model-labelled, as examples for the scorers."""

import csv
from copy import copy
from dataclasses import replace
from pathlib import Path

from inference.reading.routes import Route
from ontology import formats
from ontology.course import Course
from ontology.spec import Triple, tidy
from tools.reader.examples import Example, Subject

REAL = "real"
SHARED = Path(__file__).parents[3] / "shared" / "data"


def real_class(parts: int) -> list[Subject]:
    """Its students, dealt into parts. Without ../shared there are none."""
    if not SHARED.is_dir():
        return []
    maps = [formats.read(path) for path in sorted((SHARED / "class" / "instructor").iterdir())]
    course = Course(formats.combine(maps, "Real class").as_course())
    with (SHARED / "wording" / "class-links.tsv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    restated = {}
    examples = []
    for row in rows:
        words = Triple(*(tidy(row[column]) for column in Triple._fields))
        links = [link.split(" | ") for link in row["course_links"].split(" ~~ ") if link]
        restated[words] = {
            (course.index.match(link[0]), course.index.match(link[-1])) for link in links
        }
        examples.append(Example(row["student"], words, row["truth"]))
    subject = Subject(REAL, course, examples)

    def fits(route: Route, example: Example) -> bool:
        """The labels name links, and not ends. A chain is about its last link."""
        return route.steps[-1][::2] in restated[example.words]

    routed = []
    for example in subject.examples:
        routes = subject.drawn(example).routes()[:6]
        routed.append(
            replace(example, routes=tuple(route for route in routes if fits(route, example)))
        )
    students, dealt = sorted({example.student for example in routed}), []
    for part in range(parts):
        dealt.append(copy(subject))
        dealt[-1].examples = [
            example for example in routed if example.student in students[part::parts]
        ]
    return dealt
