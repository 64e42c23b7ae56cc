"""A whole-window view, such as a student's map or an instructor's desk."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QWidget

from tutor_app.tutoring.shelf import Person
from tutor_app.ui.widgets import action, column, panel, row


class Page(QWidget):
    # The user wants to go back, and then the page has gone.
    closed = Signal()
    left = Signal()
    # A page to show on top of this one.
    opened = Signal(object)
    person: Person | None = None

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setWindowTitle(title)
        self.menus: list[QMenu] = []
        self.bar = QToolBar()
        self.bar.addAction(action(self, "‹ Back", self.closed.emit, "Ctrl+W"))
        self.bar.addSeparator()

    def arrange(self, body: QWidget, *trailing: QWidget) -> None:
        """Put the toolbar, ending in these widgets, above the body."""
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        ends = row(*trailing)
        ends.setContentsMargins(0, 0, 0, 0)
        for widget in (gap, panel(ends)):
            self.bar.addWidget(widget)
        layout = column(self.bar, body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def appeared(self) -> None:
        """Called each time the page comes to the top."""

    def take_files(self, paths: list[Path]) -> None:
        """Handle files that are dropped on the window."""

    def leave(self, then: Callable[[], object]) -> None:
        """Call `then` once nothing would be lost, or the user has said that it may be."""
        then()
