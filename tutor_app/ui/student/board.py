"""A student's session as a board."""

from PySide6.QtCore import QObject, Signal

from tutor_app.store.events import Event
from tutor_app.tutoring.session import Session
from tutor_app.ui.editor.board import Board, Mark, verdict_mark
from tutor_app.ui.student.reading import LiveReader

READING = Mark("·", "Reading your words", "muted", "dotted")
MIX_UP = Mark("?!", "Look again", "pending", "dotted")


class StudentBoard(Board):
    happened = Signal(object)

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent, session)
        self.session = session
        self.reader = LiveReader(self, session)
        self.reader.changed.connect(self.refresh)
        session.listeners.append(self._follow)

    def _follow(self, event: Event) -> None:
        self.refresh()
        self.happened.emit(event)

    def mark(self, link: str) -> Mark:
        session = self.session
        if session.feedback_mode == "immediate" and session.is_waiting(link):
            return READING
        verdict = session.verdict(link)
        if verdict and session.learner.evidence[link].judgement.mix_up:
            return MIX_UP
        return verdict_mark(verdict)

    def belief(self, concept: str) -> float | None:
        return self.session.belief(self.map.concepts[concept].label)

    def label_offers(self) -> list[str]:
        return super().label_offers() + self.session.word_bank()

    def relation_offers(self) -> list[str]:
        return self.session.tutor.course.relations.offered() + super().relation_offers()
