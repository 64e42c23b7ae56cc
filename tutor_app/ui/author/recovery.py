"""A copy of an unsaved course, which outlives a crash and is offered back."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QTimer
from PySide6.QtWidgets import QWidget

from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from tutor_app.classroom.draft import Draft
from tutor_app.tutoring import shelf
from tutor_app.ui.locks import window_lock
from tutor_app.ui.page import Page
from tutor_app.ui.widgets import offer_choices

AFTER_MS = 1000


def _lock(path: Path) -> QLockFile:
    """Held while the copy's editor is open, in any window."""
    return window_lock(Path(f"{path}.lock"))


class Keeper(QTimer):
    def __init__(self, page: Page, draft: Draft) -> None:
        super().__init__(page, singleShot=True, interval=AFTER_MS)
        self._draft, self.path = draft, shelf.home() / f"{uuid4().hex}.draft"
        self._lock = _lock(self.path)
        self.timeout.connect(self.keep)
        page.left.connect(self._drop)
        draft.listeners.append(self.start)
        self.keep()

    def keep(self) -> None:
        if self._draft.is_saved:
            self._drop()
            return
        # The editor still says "not saved", and Save reports a disk's faults.
        with suppress(InputError):
            shelf.make_folder(self.path.parent)
            if self._lock.isLocked() or self._lock.tryLock(0):
                write_bytes(self.path, self._draft.snapshot())

    def _drop(self) -> None:
        self.stop()
        if self._lock.isLocked():
            self.path.unlink(missing_ok=True)
            self._lock.unlock()


def abandoned() -> tuple[Path, Draft] | None:
    for path in shelf.home().glob("[!.]*.draft"):
        if _lock(path).tryLock(0):
            # A damaged copy is left where it is, and must not bar the way to the editor.
            with suppress(InputError, ValueError):
                return path, Draft.restored(read_bytes(path))
    return None


def offer_back(
    parent: QWidget,
    found: tuple[Path, Draft],
    edit: Callable[[Draft], object],
    otherwise: Callable[[], object],
) -> None:
    path, draft = found

    def choose(then: Callable[[], object]) -> None:
        then()
        path.unlink(missing_ok=True)

    choices = {
        "Go on with them": lambda: choose(lambda: edit(draft)),
        "Discard them": lambda: choose(otherwise),
        "Ask me next time": otherwise,
    }
    offer_choices(parent, f"MapTutor closed with unsaved changes to “{draft.spec.title}”.", choices)
