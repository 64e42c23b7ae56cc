"""One part of the desk. It works out what it shows in the background, and only when on screen."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.ui.table import Table

T = TypeVar("T")


class Section(QWidget, Generic[T]):
    # A Decision to add, or a list of them to undo.
    decided = Signal(object)
    # The students or their work changed.
    altered = Signal()
    # Only the rules for marking it changed.
    rescore = Signal()
    student_wanted = Signal(str)
    classroom: Classroom

    def compute(self, classroom: Classroom, progress: Progress) -> T:
        """Runs off the window's thread."""
        raise NotImplementedError

    def present(self, result: T) -> None:
        raise NotImplementedError


class Evidence(Table):
    """Rows that each begin with a student, whose map a double-click opens."""

    def __init__(self, section: Section[Any]) -> None:
        super().__init__("Evidence")
        self._section, self._students = section, [""]
        self.setToolTip("Double-click a row to open that student's map.")
        self.opened.connect(lambda place: section.student_wanted.emit(self._students[place]))

    def show_evidence(self, headings: tuple[str, ...], rows: Iterable[tuple[Any, ...]]) -> None:
        listed, name = list(rows), self._section.classroom.name
        self._students = [it[0] for it in listed]
        self.show_rows(("Student", *headings), [(name(it[0]), *it[1:]) for it in listed])


def split(
    first: QWidget, second: QWidget, sizes: tuple[int, int], *, down: bool = False
) -> QSplitter:
    both = QSplitter(Qt.Orientation.Vertical if down else Qt.Orientation.Horizontal)
    both.setChildrenCollapsible(False)
    both.addWidget(first)
    both.addWidget(second)
    both.setSizes([1000 * size for size in sizes])
    return both
