"""The controls for answering one question, in whichever form it takes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from ontology.spec import Triple
from tutor_app.store.events import Question
from tutor_app.ui.editor.entry import Entry
from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.widgets import button, column, fill, label, row


class _Choice(QRadioButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt's own arrow keys move the focus without picking, so the answer box takes them."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Option(QWidget):
    """A radio button's own text can't wrap, so a label stands beside it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.choice = _Choice()
        self.choice.setAccessibleName(text)
        layout = row(self.choice, label(text))
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 3, 0, 3)
        self.setLayout(layout)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.choice.setFocus()
        self.choice.click()


class AnswerBox(QWidget):
    def __init__(self, board: StudentBoard, question: Question, submit: Callable[[], None]) -> None:
        super().__init__()
        self._question, self._submit = question, submit
        self._ends = sorted(question.concepts)
        self.options, layout = QButtonGroup(self), column()
        self.entry = Entry("Your answer", parent=self)
        self.entry.returnPressed.connect(submit, Qt.ConnectionType.QueuedConnection)
        self.entry.setVisible(not question.options)
        self._first, self._second = label(role="strong"), label(role="strong")
        if question.form in ("name_relation", "connect"):
            self.entry.offers = board.relation_offers
            self.entry.setPlaceholderText("Linking words (↓ for a list)")
        elif question.form == "missing_concept":
            self.entry.offers = board.session.word_bank
        if question.options:
            for number, text in enumerate(question.options):
                option = _Option(text)
                self.options.addButton(option.choice, number)
                layout.addWidget(option)
        elif question.form == "connect":
            swap = button("⇅ Swap", self._swap)
            swap.setAutoDefault(False)
            fill(layout, [self._first, row(self.entry, swap), self._second])
            self._swap()
        else:
            fill(layout, [row(self.entry, label(question.unit, wrap=False))])
        layout.setContentsMargins(0, 4, 0, 4)
        self.setLayout(layout)
        self.setFocusProxy(self.options.button(0) if question.options else self.entry)

    def _swap(self) -> None:
        self._ends.reverse()
        self._first.setText(self._ends[0])
        self._second.setText(self._ends[-1])

    def response(self) -> str:
        if self._question.options:
            picked = self.options.checkedId()
            return self._question.options[picked] if picked >= 0 else ""
        return self.entry.text().strip()

    def link(self) -> Triple:
        return Triple(self._ends[0], self.response(), self._ends[-1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter answers, and digits and arrows pick an option."""
        count, step = len(self._question.options), {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
        number = event.key() - Qt.Key.Key_1.value
        if count and Qt.Key(event.key()) in step:
            number = (self.options.checkedId() + step[Qt.Key(event.key())]) % count
        if count and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._submit()
        elif 0 <= number < count:
            self.options.button(number).setFocus()
            self.options.button(number).setChecked(True)
        else:
            super().keyPressEvent(event)
