"""The first screen: courses, recent work, and the ways in for instructors and researchers."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QPushButton, QWidget

from tutor_app.tutoring import shelf
from tutor_app.ui.student.identity import IdentityDialog
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import Part, button, column, label, panel, row, scrolling


class StartPage(QWidget):
    """Where several students share a computer, each sees their work once they pick their name."""

    course_chosen = Signal(Path)
    file_chosen = Signal(Path)

    def __init__(self, commands: dict[str, Callable[[], object]]) -> None:
        super().__init__()
        self.person = shelf.guest()
        self.who = QComboBox(minimumContentsLength=18)
        self.who.setAccessibleName("Who is working")
        self.who.activated.connect(self._choose_person)
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent work")
        self.recent.setSpacing(3)
        self.recent.setMinimumHeight(90)
        for signal in (self.recent.itemClicked, self.recent.itemActivated):
            signal.connect(
                lambda item: self.file_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
            )
        self.starts: list[QPushButton] = []
        self.buttons = {name: button(name, run) for name, run in commands.items()}
        self._people: list[shelf.Person] = []
        self.setLayout(column(scrolling(row(None, self._body(), None))))

    def _body(self) -> QWidget:
        opening, *teaching, research = self.buttons.values()
        heading = row(
            label("MapTutor", "title"), None, label("Working as", "muted", wrap=False), self.who
        )
        layout = column(
            heading,
            label("Draw what you know, and find out what to learn next.", "lead"),
            row(*map(self._card, shelf.offers())),
            row(label("Recent work", "heading", wrap=False), None, opening),
            self.recent,
            label("Teaching and research", "heading"),
            row(*teaching, research, None),
        )
        layout.setSpacing(14)
        body = panel(layout)
        body.setMaximumWidth(980)
        body.setMinimumWidth(860)
        return body

    def _card(self, offer: shelf.Offer) -> Part:
        start = button("Start a map", partial(self.course_chosen.emit, offer.path), primary=True)
        start.setAccessibleName(f"Start a map of {offer.title}")
        self.starts.append(start)
        layout = column(
            label(offer.title, "heading"), label(offer.description, "muted"), row(start, None)
        )
        layout.setContentsMargins(18, 16, 18, 16)
        return panel(layout, card=True)

    def refresh(self, person: shelf.Person | None = None) -> None:
        named = shelf.people()
        self._people = [shelf.guest(), *named]
        self.person = person or (named[0] if len(named) == 1 else shelf.guest())
        self.who.clear()
        self.who.addItems(["Guest", *(f"{it.name} ({it.id})" for it in named), "Someone else…"])
        folders = [it.folder for it in self._people]
        self.who.setCurrentIndex(
            folders.index(self.person.folder) if self.person.folder in folders else 0
        )
        classes = [Path(it) for it in shelf.preference("classes").splitlines()]
        self.recent.clear()
        for path in (*shelf.recent_work(self.person.folder), *filter(Path.is_file, classes)):
            when = datetime.fromtimestamp(path.stat().st_mtime)
            kind = "Class: " if path in classes else ""
            item = QListWidgetItem(f"{kind}{path.stem}  ·  {when:%d %b %Y, %H:%M}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        if not self.recent.count():
            empty = QListWidgetItem(
                "Your maps appear here. They are saved as you draw.", self.recent
            )
            empty.setFlags(Qt.ItemFlag.NoItemFlags)

    def _choose_person(self, place: int) -> None:
        is_new = place == len(self._people)
        self.refresh(self.person if is_new else self._people[place])
        if is_new:
            self.ask_who(lambda: None)

    def ask_who(self, then: Callable[[], object]) -> None:
        def add(name: str, identifier: str) -> None:
            self.refresh(shelf.Person(shelf.profile_folder(name, identifier), name, identifier))
            then()

        def given(name: str, identifier: str, _: bool) -> None:
            attempt(self, partial(add, name, identifier))

        IdentityDialog(self, shelf.guest(), "Continue", given).open()
