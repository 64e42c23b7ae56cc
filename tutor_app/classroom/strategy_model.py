"""The strategy model as jobs for the worker. A model travels as its file's bytes."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from inference.progress import Progress
from inference.strategy.settings import is_enough
from ontology.course import Course
from tutor_app.classroom.strategies import Attempt, Task
from tutor_app.store.database import Store
from tutor_app.tutoring.courses import load_course

if TYPE_CHECKING:
    from inference.logs import Log
    from inference.strategy.model import StrategyModel

Links = list[tuple[str, str]]
Sheet = tuple[tuple[str, ...], list[tuple[object, ...]]]


class Explained(NamedTuple):
    """Plain values, so that the window never loads torch."""

    headline: str
    notes: list[str]
    options: Sheet
    reasons: Sheet


def links_of(course: Course) -> Links:
    return [(course.labels[it.source], course.labels[it.target]) for it in course.links]


def course_links(log: "Log", course: str | None = None) -> Links:
    """Those of the course that is named, or else of the class that the log came from."""
    if course:
        return links_of(Course(load_course(course)))
    if not log.class_file:
        return []
    with closing(Store.open(log.class_file, "class")) as store:
        return links_of(Course(store.course()))


def packed(model: "StrategyModel") -> bytes:
    with TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model"))
        return path.read_bytes()


def unpacked(file: bytes) -> "StrategyModel":
    from inference.strategy.model import StrategyModel

    with TemporaryDirectory() as folder:
        (path := Path(folder, "model")).write_bytes(file)
        return StrategyModel.load(path)


def explain(file: bytes, student: str, section: str, problem: str, progress: Progress) -> Explained:
    from inference.strategy import explanation

    progress(0, "Taking each fact away in turn")
    found = explanation.explain(unpacked(file), student, problem, section)
    return Explained(found.headline(), found.notes, found.options(), found.table())


def supports_model(attempts: Sequence[Attempt]) -> bool:
    return is_enough(len(attempts), len({it.student for it in attempts}))


def place_of(task: Task) -> tuple[str, str]:
    """The task as a log's section and problem."""
    return ("Maps", task.title) if task.kind == "map" else ("Problems", task.id)


def fit_class(
    attempts: Sequence[Attempt], links: Links, simulated: bool, progress: Progress
) -> bytes:
    """For the instructor's own screen, so it is of the whole class and is never written out."""
    import polars as pl

    from inference.logs import as_log
    from inference.strategy.fitting import Background, fit

    rows = []
    for it in sorted(attempts, key=lambda it: (it.student, it.began)):
        # A map's strategy is the order in which its concepts were first linked.
        firsts: dict[str, bool | None] = {}
        for step in it.steps:
            firsts |= {name: step.right for name in step.names if name not in firsts}
        rows += [(it.student, *place_of(it.task), [kc], right) for kc, right in firsts.items()]
    headings = ["student", "section", "problem", "skills", "correct"]
    table = pl.DataFrame(rows, headings, orient="row", infer_schema_length=None)
    log = replace(as_log(table.cast({"correct": pl.Int8})), simulated=simulated)
    return packed(fit(log, background=Background(links=links), progress=progress))
