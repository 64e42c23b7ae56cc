"""Research data from a class: only students who agreed, and nothing that names them."""

from pathlib import Path
from typing import TYPE_CHECKING

from ontology.errors import InputError

if TYPE_CHECKING:
    from inference.logs import Log, LogOptions

_SQLITE = b"SQLite format 3\0"


def is_database(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return stream.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


def refuse_database(path: Path) -> None:
    if is_database(path):
        raise InputError("holds a class or a student's work. Choose another name.", path)


def open_log(path: Path | str, options: "LogOptions | None" = None) -> "Log":
    """Any log, or a class file under the privacy rules."""
    # Imported here because recording consent must work without the research extra.
    from inference.logs import LogOptions, read_log

    if is_database(Path(path)):
        from tutor_app.classroom.research.class_log import read_class

        return read_class(Path(path), options or LogOptions())
    return read_log(path, options or LogOptions())
