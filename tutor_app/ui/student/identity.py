"""Ask who a student is and, once, whether their work may be used for research."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QRadioButton, QWidget

from tutor_app.tutoring.shelf import Person
from tutor_app.ui.widgets import button, column, fill, label, row

RESEARCH = (
    "May your work be used for research? Researchers would see a code in place of your name, and "
    "codes in place of words of your own unless your instructor has read and released them. Your "
    "answer is hidden during grading, and you can change it whenever you hand in."
)


class IdentityDialog(QDialog):
    """`done` gets the name, the id, and the answer on research if that was asked."""

    def __init__(
        self,
        parent: QWidget,
        person: Person,
        verb: str,
        done: Callable[[str, str, bool], object],
        *,
        ask_consent: bool = False,
        consent: bool | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(verb.rstrip("…"))
        self.setMinimumWidth(460)
        self.name = QLineEdit(person.name, maxLength=200)
        self.number = QLineEdit(person.id, maxLength=200)
        self.yes, self.no = QRadioButton("Yes, it may"), QRadioButton("No")
        self._asks = ask_consent
        form = QFormLayout()
        form.addRow("&Name", self.name)
        form.addRow("&Student number or e-mail", self.number)
        self.go = button(verb, self.accept, primary=True)
        self.go.setDefault(True)
        layout = column(form)
        if ask_consent:
            fill(layout, [label(RESEARCH), row(self.yes, self.no, None)])
            if consent is not None:
                (self.yes if consent else self.no).setChecked(True)
        fill(layout, [row(None, button("Cancel", self.reject), self.go)])
        self.setLayout(layout)
        for signal in (
            self.name.textChanged,
            self.number.textChanged,
            self.yes.toggled,
            self.no.toggled,
        ):
            signal.connect(self._enable)
        self._enable()
        self.accepted.connect(
            lambda: done(self.name.text().strip(), self.number.text().strip(), self.yes.isChecked())
        )
        self.finished.connect(self.deleteLater)

    def _enable(self) -> None:
        answered = not self._asks or self.yes.isChecked() or self.no.isChecked()
        self.go.setEnabled(
            bool(self.name.text().strip() and self.number.text().strip() and answered)
        )
