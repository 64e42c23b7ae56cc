"""Tidy tables, with a dictionary of their columns."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, get_args, get_type_hints

import polars as pl

from ontology.errors import InputError
from tutor_app.classroom.research import records
from tutor_app.classroom.research.dataset import Dataset
from tutor_app.classroom.research.datashop import step_log, transactions
from tutor_app.classroom.research.sheets import flat_steps, write_table

UTC_TIME = pl.Datetime("ms", "UTC")
_TYPES: dict[object, pl.DataType] = {
    str: pl.String(),
    int: pl.Int64(),
    float: pl.Float64(),
    bool: pl.Boolean(),
    datetime: UTC_TIME,
}
_STUDENT = get_args(records.Student)[1]
_STEPS = {
    "student": _STUDENT,
    "item": "Section, problem and step together.",
    "skills": "The step's concepts, joined by ~~.",
    "correct": "1 if the first attempt is right, 0 if wrong, skipped or a hint; else empty.",
    "order": "Sorting by this gives each student's sequence.",
    "time": "When the first attempt was made, in UTC.",
    "problem": "A topic's map, a question or a multi-step problem.",
    "view": "1 the first time that the student met the problem.",
    "section": "The topic, then Map, Questions or Problems.",
    "unit": "The topic.",
    "step": "The pair of concepts, or the question or step.",
    "duration": "Seconds spent up to the first right attempt, or else the last.",
    "hints": "Hints taken on the step.",
    "errors": "Wrong attempts at the step.",
    "item_type": "link, or the kind of question.",
    "ordered": "False if it came in an imported map, whose order is unknown.",
}
_EVERYWHERE = {
    "course_version": "The version of the course that everything is scored against now.",
    "simulated": "True if the class is simulated.",
}
Described = tuple[pl.DataFrame, dict[str, str]]


def _table(kind: type, rows: Sequence[NamedTuple]) -> Described:
    hints = {name: get_args(it) for name, it in get_type_hints(kind, include_extras=True).items()}
    schema = {name: _TYPES[next(iter(get_args(it)), it)] for name, (it, _) in hints.items()}
    frame = pl.DataFrame([tuple(row) for row in rows], schema, orient="row")
    return frame, {name: meaning for name, (_, meaning) in hints.items()}


def _students(data: Dataset) -> Described:
    rows = [
        {"student": student} | {f"roster_{name}": value for name, value in columns.items()}
        for student, columns in data.students.items()
    ]
    return pl.DataFrame(rows), dict.fromkeys(rows[0], "From the roster.") | {"student": _STUDENT}


def tables(data: Dataset) -> dict[str, pl.DataFrame]:
    found = data.records
    steps = flat_steps(step_log(transactions(data)[0]).steps)
    described = {
        "students": _students(data),
        "events": _table(records.EventRow, found.events),
        "concepts": _table(records.ConceptRow, found.concepts),
        "links": _table(records.LinkRow, found.links),
        "answers": _table(records.AnswerRow, found.answers),
        "beliefs": _table(records.BeliefRow, found.beliefs),
        "steps": (steps.select(*_STEPS).cast({"time": UTC_TIME}), _STEPS),
    }
    frames, dictionary = {}, []
    for name, (frame, meanings) in described.items():
        frames[name] = frame = frame.with_columns(
            pl.col(pl.String).replace("", None),
            course_version=pl.lit(data.course_version),
            simulated=pl.lit(data.simulated),
        )
        dictionary += [
            (name, column, str(kind.base_type()), (meanings | _EVERYWHERE)[column])
            for column, kind in frame.schema.items()
        ]
    headings = ["table", "column", "type", "meaning"]
    return frames | {"dictionary": pl.DataFrame(dictionary, headings, orient="row")}


def write_tables(data: Dataset, folder: Path, ending: str) -> None:
    """The dictionary is always CSV, to be read by eye."""
    frames = tables(data)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"can't be made a folder for the tables ({error.strerror}). Choose another name."
        raise InputError(cause, folder) from error
    for name, frame in frames.items():
        write_table(frame, folder / f"{name}.{'csv' if name == 'dictionary' else ending}")
