"""The argument and options of every command that reads a log.

def fit(log: LogPath, column: Columns = None, item_skills: ItemSkills = None,
        kc_model: KcModel = None, date_order: DateOrder = None) -> None:
    steps = load_log(log, log_options(column, item_skills, kc_model, date_order))
"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontology.errors import InputError
from tutor_app.cli.output import note
from tutor_app.extras import require_research

if TYPE_CHECKING:
    from inference.logs import Log, LogOptions


class Dates(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


LogPath = Annotated[Path, typer.Argument(metavar="LOG", help="A class file or a log.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=HEADING",
        help="Which column holds what, such as student=Pupil. Repeat as needed.",
    ),
]
ItemSkills = Annotated[
    Path | None, typer.Option("--item-skills", help="A table of items and their skills.")
]
KcModel = Annotated[
    str | None, typer.Option("--kc-model", help="Which KC model of a DataShop file to use.")
]
DateOrder = Annotated[
    Dates | None, typer.Option("--date-order", help="How to read a date such as 01/02/2024.")
]


def log_options(
    columns: list[str] | None = None,
    item_skills: Path | None = None,
    kc_model: str | None = None,
    date_order: Dates | None = None,
) -> "LogOptions":
    require_research()
    from inference.logs import LogOptions

    mapping = {}
    for pair in columns or []:
        role, equals, heading = pair.partition("=")
        if not equals:
            raise InputError(f"Write --column {pair} as ROLE=HEADING, such as student=Pupil.")
        mapping[role.strip()] = heading.strip()
    return LogOptions(mapping, item_skills, kc_model, date_order.value if date_order else None)


def load_log(path: Path, options: "LogOptions") -> "Log":
    """Open a log or a class file, and say on standard error what was read."""
    from tutor_app.classroom.research import open_log

    log = open_log(path, options)
    note(f"{path.name}: {log.summary()}")
    return log
