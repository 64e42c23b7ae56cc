"""A student's session as a board."""

from PySide6.QtCore import QObject, Signal

from tutor_app.store.events import Event
from tutor_app.tutoring.session import Session
from tutor_app.ui.editor.board import Board, Mark, verdict_mark


class StudentBoard(Board):
    happened = Signal(object)

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent, session)
        self.session = session
        session.listeners.append(self._follow)

    def _follow(self, event: Event) -> None:
        self.refresh()
        self.happened.emit(event)

    def mark(self, link: str) -> Mark:
        return verdict_mark(self.session.verdict(link))

    def belief(self, concept: str) -> float | None:
        return self.session.belief(self.map.concepts[concept].label)

    def label_offers(self) -> list[str]:
        return super().label_offers() + self.session.word_bank()

    def relation_offers(self) -> list[str]:
        return self.session.tutor.course.relations.offered() + super().relation_offers()
