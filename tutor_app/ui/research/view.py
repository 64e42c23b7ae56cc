"""The Research view: one chosen log, and a tab for each thing to do with it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from inference.logs import LogOptions
from tutor_app.classroom.research import is_database, open_log
from tutor_app.ui.log_dialog import choose_log, read_with_help
from tutor_app.ui.research.compare import CompareTab
from tutor_app.ui.research.models import ModelsTab
from tutor_app.ui.research.nets import NetsTab
from tutor_app.ui.research.strategy import StrategyTab
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, column, label, row

# A tab is a widget with a method `set_log(path, options)`.
TABS: dict[str, Callable[[], Any]] = {
    "Models": ModelsTab,
    "Compare": CompareTab,
    "Bayes nets": NetsTab,
    "Strategy": StrategyTab,
}


class ResearchView(QWidget):
    closed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.name = label("Research", "heading")
        self.summary = label("Open a log of answers, or a class file.", "muted")
        self.back = button("Back", self.closed.emit)
        self.open = button("Open a log or a class…", lambda: choose_log(self, self.set_log))
        self.columns = button("Columns…", self._change_columns)
        self.columns.setEnabled(False)
        self.tabs, self._pages = QTabWidget(self), [make() for make in TABS.values()]
        for title, page in zip(TABS, self._pages, strict=True):
            self.tabs.addTab(page, title)
        top = row(self.back, column(self.name, self.summary), self.columns, self.open)
        top.setStretch(1, 1)
        top.setSpacing(12)
        layout = column(top, self.tabs)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def open_path(self, path: Path) -> None:
        run_task(
            self,
            f"Reading {path.name}",
            lambda _: open_log(path).summary(),
            lambda summary: self.set_log(path, LogOptions(), summary),
        )

    def _change_columns(self) -> None:
        read_with_help(self, self._path, self.set_log, self._options)

    def set_log(self, path: Path, options: LogOptions, summary: str) -> None:
        self._path, self._options = path, options
        self.columns.setEnabled(not is_database(path))
        self.name.setText(path.name)
        self.summary.setText(summary)
        for page in self._pages:
            page.set_log(path, options)
