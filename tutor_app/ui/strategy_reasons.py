"""One predicted strategy with its reasons, for the instructor's desk and the Research view."""

from PySide6.QtWidgets import QWidget

from inference.worker import run_in_worker
from tutor_app.classroom.strategy_model import Explained, explain
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import column, label


class StrategyReasons(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.notes = label("", "lead"), label("", "muted")
        self.options, self.reasons = Table("Likeliest strategies"), Table("Facts, by effect")
        self.options.setMaximumHeight(130)
        layout = column(self.headline, self.notes, self.options, self.reasons, None)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.show_explanation(None)

    def show_explanation(self, found: Explained | None) -> None:
        self.headline.setText(found.headline if found else "")
        self.notes.setText(" ".join(found.notes) if found else "")
        self.options.setVisible(bool(found))
        self.reasons.setVisible(bool(found and found.reasons[1]))
        if found:
            self.options.show_rows(*found.options)
            self.reasons.show_rows(*found.reasons)

    def explain(self, owner: QWidget, file: bytes, student: str, place: tuple[str, str]) -> None:
        """`place` is a section and a problem."""
        run_task(
            owner,
            "Explaining the prediction",
            lambda it: run_in_worker(explain, file, student, *place, progress=it),
            self.show_explanation,
        )
