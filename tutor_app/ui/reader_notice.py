"""The line that says why students' own words aren't being read, and offers the models."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame

from inference.reading import downloads
from inference.reading.availability import NOT_INSTALLED
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, label, offer_choices, row


class ReaderNotice(QFrame):
    installed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text, self._get = label(role="pending"), button("Get the models…", self._ask)
        layout = row(self.text, self._get)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 4, 12, 4)
        self.setLayout(layout)
        self.hide()

    def show_notice(self, notice: str) -> None:
        self.text.setText(notice)
        self._get.setVisible(notice == NOT_INSTALLED)
        self.setVisible(bool(notice))

    def _ask(self) -> None:
        download = f"Download them from huggingface.co ({downloads.MEGABYTES} MB)"
        choices: dict[str, Callable[[], object]] = {
            download: partial(self._install, None),
            "Copy them from a folder…": self._from_folder,
        }
        question = "The models run on this computer. Nothing that anyone writes is sent anywhere."
        offer_choices(self, question, choices)

    def _from_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose the folder with the models"):
            self._install(Path(folder))

    def _install(self, source: Path | None) -> None:
        work = partial(downloads.install, source)
        run_task(self, "Getting the language models", work, lambda _: self.installed.emit())
