"""The student's own questions, put to the course or to their map."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from ontology.enquiry import LONGEST_QUESTION
from tutor_app.tutoring import asking
from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.widgets import announce, button, column, label, panel, row, scrolling

_EXAMPLES = (
    "You can ask: What is X? What does X do to Y? What are the kinds or parts of X? Is X a Y? "
    "How is X related to Y? How do X and Y differ?\n\n"
    "“Test my map” answers from your own links alone, and highlights the ones it followed."
)


class AskPanel(QWidget):
    def __init__(self, board: StudentBoard) -> None:
        super().__init__()
        self._board, self._session = board, board.session
        self.entry = QLineEdit(placeholderText="Type a question", maxLength=LONGEST_QUESTION)
        self.entry.setAccessibleName("Your question")
        self.entry.returnPressed.connect(self._ask)
        self.tutor, self.own = QRadioButton("Ask the tutor"), QRadioButton("Test my map")
        self.tutor.setChecked(True)
        self._left = label(role="muted", wrap=False)
        self._answers = column(label(_EXAMPLES, "muted"), None)
        self._answers.setContentsMargins(0, 0, 0, 0)
        ask = row(self.entry, button("Ask", self._ask, primary=True))
        self.setLayout(
            column(ask, row(self.tutor, self.own, None, self._left), scrolling(self._answers))
        )
        self.setFocusProxy(self.entry)
        for asked in self._session.history.asked[-10:]:
            self._show(asked.text, asked.answer)
        self._count()

    def _count(self) -> None:
        left = asking.questions_left(self._session)
        self._left.setText("" if left is None else f"{left} left")
        self.tutor.setEnabled(left != 0)
        if left == 0:
            self.own.setChecked(True)

    def _ask(self, question: str = "") -> None:
        question = question or self.entry.text().strip()
        if not question:
            return
        if self.own.isChecked():
            result = asking.ask_map(self._session, question)
            answer = result.answer
            self._board.reveal(links=result.links)
            self._show(f"Your map: {question}", answer.text, answer.suggestions)
        else:
            answer = asking.ask_course(self._session, question)
            self._show(question, answer.text, answer.suggestions)
        announce(self, answer.text)
        if answer.informs:
            self.entry.clear()
        self.entry.selectAll()
        self._count()

    def _show(self, question: str, answer: str, suggestions: tuple[str, ...] = ()) -> None:
        offers = [button(text, partial(self._ask, text)) for text in suggestions]
        for offer in offers:
            offer.setMinimumWidth(100)
        card = panel(column(label(question, "strong"), label(answer), *offers), card=True)
        self._answers.insertWidget(0, card)
