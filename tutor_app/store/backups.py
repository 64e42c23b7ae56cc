"""Copies of a file, kept in a folder beside it."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from ontology.errors import InputError
from ontology.files import replacing

KEPT = 10


def folder_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def backups(path: Path) -> list[Path]:
    """Newest first. They are numbered, so a clock that is set back doesn't reorder them."""
    found = (it for it in folder_of(path).glob("*.backup") if re.match(r"\d{6} ", it.name))
    return sorted(found, reverse=True)


def back_up(connection: sqlite3.Connection, path: Path, reason: str) -> Path:
    try:
        folder_of(path).mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"can't be created ({error.strerror}).", folder_of(path)) from error
    earlier = backups(path)
    number = int(earlier[0].name[:6]) + 1 if earlier else 1
    copy = folder_of(path) / f"{number:06} {reason}.backup"
    with replacing(copy) as temporary, closing(sqlite3.connect(temporary)) as destination:
        temporary.chmod(path.stat().st_mode)
        connection.backup(destination)
    for old in earlier[KEPT - 1 :]:
        old.unlink()
    return copy
