"""The one wrapper for long work: its thread, its progress and cancel, and its error message."""

import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from inference.progress import Cancelled, Progress
from ontology.errors import InputError
from tutor_app.garbage import sparing_collection
from tutor_app.ui import preload
from tutor_app.ui.widgets import button, column, label, row, tell

T = TypeVar("T")
SHOW_AFTER_MS = 250


class Task(QDialog):
    """It is a child of its window until `done` has run, which is how tests wait for it."""

    _advanced = Signal(float, str)
    _ended = Signal()

    def __init__(
        self,
        parent: QWidget,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
    ) -> None:
        super().__init__(parent.window())
        self._owner, self._work, self._done = parent, work, done
        self._result: Any = None
        self._error: Exception | None = None
        self._cancelled = self._over = False
        self._doing, self._bar = label("", "muted"), QProgressBar(textVisible=False, maximum=0)
        cancel = row(None, button("Cancel", self.reject))
        self.setLayout(column(label(title, "heading"), self._bar, self._doing, cancel))
        self.setWindowTitle("MapTutor")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(420)
        self._advanced.connect(self._show_progress)
        self._ended.connect(self._end)
        # It blocks the window from the start, but quick work ends before it is ever seen.
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.show()
        QTimer.singleShot(SHOW_AFTER_MS, self, self._appear)
        # Each of a repaint's hundreds of calls into Python waits this long for the busy thread.
        sys.setswitchinterval(0.0002)
        threading.Thread(target=self._run, daemon=True).start()

    def _appear(self) -> None:
        if not self._over:
            self.hide()
            self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, False)
            self.show()

    def _progress(self, share: float, doing: str) -> None:
        if self._cancelled:
            raise Cancelled
        self._advanced.emit(share, doing)

    def _run(self) -> None:
        preload.wait()
        try:
            with sparing_collection():
                self._result = self._work(self._progress)
        except Exception as error:
            self._error = error
        self._ended.emit()

    def _show_progress(self, share: float, doing: str) -> None:
        self._bar.setMaximum(1000 if share else 0)
        self._bar.setValue(round(share * 1000))
        self._doing.setText(doing)

    def reject(self) -> None:
        self._cancelled = True
        self._doing.setText("Stopping…")

    def _end(self) -> None:
        self._over, was_active = True, self.isActiveWindow()
        self.hide()
        self.deleteLater()
        # A window that was given the keyboard while an unseen dialog blocked it never got it.
        if self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen) or was_active:
            self._owner.window().activateWindow()
        if self._error is None:
            self._done(self._result)
        elif isinstance(self._error, InputError):
            tell(self._owner, self._error, error=True)
        elif not isinstance(self._error, Cancelled):
            raise self._error


def running(window: QWidget) -> list[Task]:
    return [task for task in window.findChildren(Task) if task.isVisible()]


def run_task(
    parent: QWidget, title: str, work: Callable[[Progress], T], done: Callable[[T], object]
) -> None:
    """Run `work` on a thread, then `done` on the window's. `work` must touch no widget."""
    Task(parent, title, work, done)


def attempt(parent: QWidget, action: Callable[[], object]) -> bool:
    """Do something quick that the user's input may rule out, and say so if it does."""
    try:
        action()
    except InputError as error:
        tell(parent, error, error=True)
        return False
    return True
