"""Choosing a log, and saying which of its columns holds what."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tutor_app.classroom.research import open_log
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import choose_file

if TYPE_CHECKING:
    from inference.logs import LogOptions


def choose_log(parent: QWidget, done: Callable[[Path, "LogOptions", str], object]) -> None:
    """Call `done` with the file, how to read it, and the line that says what it holds."""
    from inference.logs import LogOptions

    if path := choose_file(parent, "Open a log or a class", "All files (*)"):
        run_task(
            parent,
            f"Reading {path.name}",
            lambda _: open_log(path).summary(),
            lambda summary: done(path, LogOptions(), summary),
        )
