"""The student's page: the canvas, the tutor's feedback, and the panels beside them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QTabWidget, QWidget

from ontology.errors import InputError
from ontology.formats.source import Source
from tutor_app.store.events import Consented
from tutor_app.store.exchange import HAND_IN_ENDING, Profile
from tutor_app.tutoring import shelf
from tutor_app.tutoring.work import Work
from tutor_app.ui.editor.actions import EditActions
from tutor_app.ui.editor.canvas import Canvas
from tutor_app.ui.editor.map_files import export_map, import_map
from tutor_app.ui.editor.tables import MapTables
from tutor_app.ui.page import Page
from tutor_app.ui.reader_notice import ReaderNotice
from tutor_app.ui.student.ask_panel import AskPanel
from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.student.feedback import FeedbackStrip
from tutor_app.ui.student.identity import IdentityDialog
from tutor_app.ui.student.progress_panel import ProgressPanel
from tutor_app.ui.student.quiz_panel import QuizPanel
from tutor_app.ui.student.word_bank import WordBank
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import (
    action,
    beside,
    button,
    choose_output,
    column,
    confirm,
    label,
    panel,
    restyle,
    tell,
)

RETRY_MS = 5_000


class StudentView(Page):
    """With no `person`, it is an author's preview, which can't be handed in."""

    def __init__(self, work: Work, person: shelf.Person | None) -> None:
        super().__init__(work.title if person else f"Preview: {work.title}")
        self.work, self.session, self.person = work, work.session, person
        self.board = StudentBoard(self, self.session)
        self.canvas, self.feedback = Canvas(self.board), FeedbackStrip(self.board)
        self.edits = EditActions(self, self.canvas, self.session, confidence=True)
        self.edits.fill(self.bar)
        self.unreached, self.saved = label(role="muted", wrap=False), label(wrap=False)
        self._trouble = label(role="wrong")
        self._trouble.hide()
        self.reader_notice, reader = ReaderNotice(), self.board.reader
        self.reader_notice.installed.connect(reader.start)
        reader.changed.connect(lambda: self.reader_notice.show_notice(reader.notice))
        self._saver = QTimer(self, singleShot=True)
        self._saver.timeout.connect(self._save)
        self.check = action(self, "Check my links", self.session.check, "Ctrl+Return")
        self.check.setVisible(self.session.feedback_mode == "on_request")
        self.bar.addAction(self.check)
        hand_in = button("Hand in…", self._hand_in, primary=True)
        hand_in.setEnabled(person is not None)
        for widget in (self.unreached, self.saved):
            widget.setContentsMargins(6, 0, 10, 0)
        self.arrange(self._body(), self.unreached, self.saved, hand_in)
        self.menus = [self.edits.menu, self._work_menu()]
        self.board.changed.connect(self._follow)
        self.setFocusProxy(self.canvas)
        self._follow()
        reader.start()

    def _body(self) -> QWidget:
        self.tables, self.quiz = MapTables(self.board), QuizPanel(self.board)
        self.ask, self.progress = AskPanel(self.board), ProgressPanel(self.board)
        self.tables.setFocusProxy(self.tables.entries[0])
        self.tabs = QTabWidget()
        names = {
            "Links": self.tables,
            "Questions": self.quiz,
            "Ask": self.ask,
            "Progress": self.progress,
        }
        for name, widget in names.items():
            self.tabs.addTab(widget, name)
        if self.session.word_bank():
            self.tabs.addTab(WordBank(self.board), "Words")
        brief = self.session.brief
        self.tabs.setTabVisible(1, bool(brief.paper) or not brief.assignment.exam)
        self.progress.topic_chosen.connect(self._practise)
        assignment = self.session.brief.assignment
        due = (
            f"Cut-off: {assignment.cut_off.astimezone():%d %b %Y, %H:%M}."
            if assignment.cut_off
            else ""
        )
        focus = label(f"{assignment.focus}  {due}".strip(), "strong")
        for widget in (focus, self._trouble):
            widget.setContentsMargins(12, 8, 12, 8)
        left = column(
            self._trouble,
            self.reader_notice,
            *([focus] if focus.text() else []),
            self.canvas,
            self.feedback,
        )
        left.setContentsMargins(0, 0, 0, 0)
        left.setSpacing(0)
        return beside(panel(left), self.tabs, [900, 420])

    def _work_menu(self) -> QMenu:
        menu = QMenu("&Work", self)
        for place in range(self.tabs.count()):
            keys = (f"Ctrl+{place + 1}", *(["Ctrl+L"] if place == 0 else []))
            menu.addAction(action(self, self.tabs.tabText(place), partial(self._go, place), *keys))
        menu.addActions([*self.feedback.actions(), self.check])
        menu.addSeparator()
        menu.addAction(action(self, "Add a map from a file…", lambda: import_map(self.canvas)))
        menu.addAction(action(self, "Export my map…", lambda: export_map(self, self._source())))
        if self.person:
            menu.addAction(action(self, "Hand in…", self._hand_in, "Ctrl+E"))
        return menu

    def _source(self) -> Source:
        return Source(self.work.title, self.session.map)

    def _go(self, place: int) -> None:
        if self.tabs.isTabVisible(place):
            self.tabs.setCurrentIndex(place)
            self.tabs.currentWidget().setFocus()

    def _practise(self, topic: str) -> None:
        self.tabs.setCurrentWidget(self.quiz)
        self.quiz.work_on(topic)

    def _follow(self) -> None:
        count = self.session.unreached()
        self.unreached.setText("" if count is None else f"Concepts not reached yet: {count}")
        self.check.setEnabled(bool(self.session.unchecked()))
        if self._trouble.isHidden():
            restyle(self.saved, "Saving" if self.session.unsaved else "Saved", "muted")
        # The map is painted first, and the disk is waited for afterwards.
        if self.session.unsaved and not self._saver.isActive():
            self._saver.start(20)

    def _save(self) -> bool:
        try:
            self.work.save()
        except InputError as error:
            restyle(self.saved, "Not saved", "wrong")
            self._trouble.setText(
                f"{error} MapTutor keeps trying. “Hand in” can save a copy elsewhere."
            )
            self._trouble.show()
            self._saver.start(RETRY_MS)
            return False
        self._trouble.hide()
        restyle(self.saved, "Saved", "muted")
        return True

    def leave(self, then: Callable[[], object]) -> None:
        def close() -> None:
            self._saver.stop()
            self.board.reader.stop()
            self.work.store.close()
            then()

        self.canvas.entry.finish(self.canvas.entry.text() or None)
        if self._save():
            close()
        else:
            confirm(self, "Your latest changes could not be saved.", "Leave and lose them", close)

    def _hand_in(self) -> None:
        if self.person:
            consent = self.session.history.consent
            if consent is None and self.person.id:
                consent = {"yes": True, "no": False}.get(
                    shelf.preference(f"consent {self.person.id}")
                )
            IdentityDialog(
                self,
                self.person,
                "Save hand-in…",
                self._write_hand_in,
                ask_consent=True,
                consent=consent,
            ).open()

    def _write_hand_in(self, name: str, identifier: str, consent: bool) -> None:
        stem = shelf.file_name(f"{self.work.title} - {name}")
        kinds = {HAND_IN_ENDING: "MapTutor hand-in"}
        path = choose_output(self, "Save hand-in", stem + HAND_IN_ENDING, kinds)
        if path is None:
            return
        if consent != self.session.history.consent:
            self.session.record(Consented("consent", consent))
        shelf.set_preference(f"consent {identifier}", "yes" if consent else "no")
        if attempt(self, lambda: self._sign(path, Profile(name=name, id=identifier))):
            tell(self, f"Saved {path}.\n\nUpload this file to your course's website.")

    def _sign(self, path: Path, profile: Profile) -> None:
        """Write the hand-in, and move the work to its student's own folder."""
        self.work.hand_in(path, profile)
        if self._save():
            folder = shelf.profile_folder(profile.name, profile.id)
            self.work.move_to(folder)
            self.person = shelf.Person(folder, profile.name, profile.id)
