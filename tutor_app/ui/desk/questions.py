"""Wrong links that students were sure of, and how each question behaved."""

from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.item_analysis import (
    ConfidentError,
    QuestionStats,
    confident_errors,
    question_stats,
)
from tutor_app.figures import percent
from tutor_app.ui.desk.section import Evidence, Section, split
from tutor_app.ui.table import Table
from tutor_app.ui.widgets import column, label, panel

Result = tuple[list[ConfidentError], list[QuestionStats]]


class Questions(Section[Result]):
    def __init__(self) -> None:
        super().__init__()
        self._result: Result = [], []
        self.errors, self.questions = Table("Confident but wrong", 0), Table("Questions", 0)
        self.evidence, self.about = Evidence(self), label("Pick a row to see who is behind it.")
        self.errors.picked.connect(self._pick_error)
        self.questions.picked.connect(self._pick_question)
        lists = split(
            panel(column(label("Confident but wrong", "heading"), self.errors)),
            panel(
                column(label("Questions, those that misbehave first", "heading"), self.questions)
            ),
            (1, 2),
            down=True,
        )
        self.setLayout(column(split(lists, panel(column(self.about, self.evidence)), (2, 1))))

    def compute(self, classroom: Classroom, progress: Progress) -> Result:
        return confident_errors(classroom), question_stats(classroom)

    def present(self, result: Result) -> None:
        self._result = errors, stats = result
        self.errors.show_rows(
            ("Link marked “sure”", "Students"), [(it.words, len(it.students)) for it in errors]
        )
        rows = [
            (
                it.text,
                len(it.responses),
                percent(it.right),
                it.discrimination and round(it.discrimination, 2),
                "⚠" * bool(it.trouble),
            )
            for it in stats
        ]
        self.questions.show_rows(("Question", "Answers", "Right", "Discrimination", ""), rows)
        self.evidence.show_evidence((), ())

    def _pick_error(self, place: int) -> None:
        error = self._result[0][place]
        self.about.setText(error.words)
        self.evidence.show_evidence((), ((it,) for it in error.students))

    def _pick_question(self, place: int) -> None:
        stats = self._result[1][place]
        self.about.setText(f"{stats.text}\n\n{stats.trouble}".strip())
        self.evidence.show_evidence(
            ("Outcome", "First answer"),
            ((it.student, it.outcome, it.response) for it in stats.responses),
        )
