"""What the tabs that work on the open log have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from inference.logs import LogOptions
from inference.worker import run_in_worker
from tutor_app.ui.tasks import run_task

SIDE_WIDTH = 300


class LogTab(QWidget):
    _source: tuple[Path, LogOptions] | None = None

    def set_log(self, path: Path, options: LogOptions) -> None:
        self._source = path, options
        self._show(None)

    def _show(self, result: Any) -> None:
        raise NotImplementedError

    def _run(
        self, title: str, job: Callable[..., Any], done: Callable[[Any], object], *more: object
    ) -> None:
        """A worker process calls `job` with the log, its options and `more`."""
        arguments = (*(self._source or ()), *more)
        run_task(self, title, lambda it: run_in_worker(job, *arguments, progress=it), done)
