"""Marks, how each was reached, overrides, and the export to an LMS."""

from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.gradebook import write_grades
from tutor_app.classroom.marks import Mark, graded_assignment, marks, override
from tutor_app.store.assignment import Assignment
from tutor_app.tutoring.grading import read_number
from tutor_app.tutoring.shelf import file_name
from tutor_app.ui import forms
from tutor_app.ui.desk.section import Section, split
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, choose_output, column, label, panel, row, tell

Result = tuple[Assignment | None, list[Mark]]


def _status(mark: Mark) -> str:
    notes = {
        "no hand-in": mark.computed is None,
        "overridden": mark.final != mark.computed,
        f"exported as {mark.exported}": mark.changed,
        "work after the cut-off": mark.late_events,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


class Grades(Section[Result]):
    def __init__(self) -> None:
        super().__init__()
        self._assignment, self._place = Assignment(), 0
        self.marks: list[Mark] = []
        self.summary, self.heading, self.how = label(role="muted"), label(role="heading"), label()
        self.table = Table("Marks")
        self.table.picked.connect(self._pick)
        self.table.opened.connect(self._override)
        self.export = button("Export grades…", self._export, primary=True)
        self.change = button("Override or comment…", self._override)
        show_map = button(
            "Open the map", lambda: self.student_wanted.emit(self.marks[self._place].student)
        )
        self._detail = panel(column(self.heading, self.how, row(self.change, show_map, None), None))
        top = row(self.summary, self.export)
        top.setStretch(0, 1)
        layout = column(top, split(self.table, self._detail, (3, 2)))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def compute(self, classroom: Classroom, progress: Progress) -> Result:
        assignment = graded_assignment(classroom)
        return assignment, marks(classroom, assignment) if assignment else []

    def present(self, result: Result) -> None:
        assignment, self.marks = result
        self._assignment = assignment or Assignment()
        missing, changed = (
            sum(it.computed is None for it in self.marks),
            sum(it.changed for it in self.marks),
        )
        summary = (
            f"{self._assignment.title}, out of {self._assignment.points:g}. "
            f"Missing hand-ins: {missing}. "
            f"Changed since the last export: {changed}. Points and weights are under Assignments."
        )
        self.summary.setText(
            summary if assignment else "Choose an assignment in the toolbar to grade it."
        )
        rows = [
            (self.classroom.name(it.student), it.final, _status(it), it.comment)
            for it in self.marks
        ]
        self.table.show_rows(("Student", "Mark", "Notes", "Comment"), rows)
        self._detail.setVisible(bool(rows))
        self.export.setEnabled(bool(rows))
        self.table.choose(min(self._place, len(rows) - 1))

    def _pick(self, place: int) -> None:
        self._place, mark = place, self.marks[place]
        self.heading.setText(self.classroom.name(mark.student))
        self.how.setText("\n\n".join(mark.explanation()))

    def _override(self) -> None:
        mark = self.marks[self._place]

        def save(values: forms.Values) -> None:
            given = read_number(values["mark"]) if values["mark"] else None
            override(self.classroom.store, self._assignment, mark.student, given, values["comment"])
            self.rescore.emit()

        fields = {
            "mark": forms.line(
                "Mark", mark.final if mark.final != mark.computed else None, hint="As computed"
            ),
            "comment": forms.text("Comment", mark.comment),
        }
        forms.Form(self, self.classroom.name(mark.student), fields, save)

    def _export(self) -> None:
        name = f"{file_name(self._assignment.title)} grades.csv"

        def done(lines: list[str]) -> None:
            self.rescore.emit()
            tell(self.window(), "\n\n".join(it[:600] for it in lines))

        if path := choose_output(
            self, "Export grades", name, {".csv": "Grades for Canvas or Moodle"}
        ):
            run_task(
                self.window(),
                "Writing grades",
                lambda _: write_grades(self.classroom, self._assignment, path),
                done,
            )
