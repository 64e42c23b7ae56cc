"""The class list, read from a Canvas or Moodle gradebook export or a plain table."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ontology.errors import InputError
from ontology.files import read_bytes
from ontology.formats.tables import read_rows
from tutor_app.store.database import Store

# Columns that identify a student, in the order in which one is chosen as their id.
ID_COLUMNS = (
    "sis user id", "id number", "student number", "student id", "email address", "email", "e-mail",
    "username", "sis login id", "id",
)  # fmt: skip
_NAME_COLUMNS = (
    "student",
    "name",
    "full name",
    "student name",
    "first name",
    "last name",
    "surname",
)
_NOT_STUDENTS = ("points possible", "student, test", "test student")


@dataclass(frozen=True)
class Entry:
    name: str
    ids: list[str]
    columns: dict[str, str]


@dataclass(frozen=True)
class Roster:
    """`points` is what each of a Canvas gradebook's assignments is out of."""

    entries: list[Entry]
    points: dict[str, float]


def cell(columns: dict[str, str], heading: str) -> str:
    return next((it for name, it in columns.items() if name.casefold() == heading), "")


def _entry(columns: dict[str, str]) -> Entry:
    names = [it for heading in _NAME_COLUMNS if (it := cell(columns, heading))]
    split = cell(columns, "first name") and not cell(columns, "student")
    name = " ".join(names[-2:]) if split else next(iter(names), "")
    return Entry(name, [it for heading in ID_COLUMNS if (it := cell(columns, heading))], columns)


def entries_of(store: Store) -> dict[str, Entry]:
    return {student: _entry(json.loads(it)) for student, it in store.notes("roster").items()}


def read_roster(path: Path) -> Roster:
    def is_header(cells: Sequence[str]) -> bool:
        return any(it.strip().casefold() in ID_COLUMNS for it in cells)

    wanted = "name,student number (or e-mail)"
    (_, header), *rows = read_rows(read_bytes(path), str(path), is_header, wanted)
    entries: list[Entry] = []
    lines: dict[str, int] = {}
    points: dict[str, float] = {}
    for line, cells in rows:
        entry = _entry(dict(zip(header, cells, strict=False)))
        if entry.name.casefold() == "points possible":
            numbers = (
                it for it in entry.columns.items() if re.fullmatch(r"\d+([.,]\d\d?)?", it[1])
            )
            points = {heading: float(it.replace(",", ".")) for heading, it in numbers}
        if entry.name.casefold() in _NOT_STUDENTS or not (entry.name or entry.ids):
            continue
        if not entry.ids:
            raise InputError(f"“{entry.name}” has no id or e-mail. Add one.", path, f"line {line}")
        if (first := lines.setdefault(entry.ids[0].casefold(), line)) != line:
            cause = f"the id “{entry.ids[0]}” is on line {first} too. Keep one."
            raise InputError(cause, path, f"line {line}")
        entries.append(entry)
    if not entries:
        raise InputError("lists no students.", path)
    return Roster(entries, points)
