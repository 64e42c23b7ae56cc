"""What to reteach next, with the evidence behind each item."""

from PySide6.QtWidgets import QListWidget

from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision
from tutor_app.classroom.documents.class_report import coverage, prevalence
from tutor_app.classroom.findings_model import Finding, Findings, as_known
from tutor_app.classroom.overview import class_links
from tutor_app.classroom.report import Lesson, findings_of, lessons, shortfalls, wrong_links
from tutor_app.figures import Percent
from tutor_app.ui import forms
from tutor_app.ui.desk.section import Evidence, Section, split
from tutor_app.ui.widgets import button, column, label, panel, row

Result = tuple[Findings, list[Lesson], str]
_EMPTY = (
    "There is no work here yet. Make a pack under Assignments, then drop the hand-ins, a folder or "
    "your LMS's zip on this window."
)


class Reteach(Section[Result]):
    def __init__(self) -> None:
        super().__init__()
        self.lessons: list[Lesson] = []
        self._findings: dict[str, Finding] = {}
        self.summary, self.text, self.advice = label(role="muted"), label(role="heading"), label()
        self.figures, self.rule = label(role="muted"), label(role="muted")
        self.list, self.evidence = QListWidget(), Evidence(self)
        self.list.setAccessibleName("What to reteach")
        self.list.setWordWrap(True)
        self.list.setSpacing(5)
        self.list.currentRowChanged.connect(self._pick)
        self.confirm = button("Confirm…", self._confirm, primary=True)
        self.dismiss = button("Dismiss", self._dismiss)
        detail = column(
            self.text,
            self.figures,
            self.advice,
            self.evidence,
            self.rule,
            row(self.confirm, self.dismiss, None),
        )
        detail.setContentsMargins(10, 0, 0, 0)
        self._detail = panel(detail)
        self._detail.hide()
        layout = column(
            label("What to reteach next", "heading"),
            self.summary,
            split(self.list, self._detail, (4, 6)),
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def compute(self, classroom: Classroom, progress: Progress) -> Result:
        findings = findings_of(classroom, progress)
        size = len(classroom.learners)
        summary = f"{size} students. {coverage(classroom.verdicts())}" if size else _EMPTY
        found = lessons(classroom, findings, wrong_links(classroom, class_links(classroom)))
        return findings, found + shortfalls(findings), summary

    def present(self, result: Result) -> None:
        findings, self.lessons, summary = result
        self._findings = {it.key: it for it in findings.misconceptions}
        self.summary.setText(
            " ".join([summary, *(findings.notices if self.classroom.learners else ())])
        )
        self.list.clear()
        self.list.addItems([it.text for it in self.lessons])
        self._detail.setVisible(bool(self.lessons))
        self.list.setCurrentRow(0)

    def _finding(self) -> Finding | None:
        return self._findings.get(self.lessons[self.list.currentRow()].finding)

    def _pick(self, place: int) -> None:
        if place < 0:
            return
        lesson, finding = self.lessons[place], self._finding()
        self.text.setText(lesson.text)
        self.advice.setText(lesson.advice)
        for widget in (self.figures, self.rule, self.dismiss):
            widget.setVisible(finding is not None)
        self.confirm.setVisible(finding is not None and not finding.known)
        if finding is None:
            self.evidence.show_evidence(("What they did",), lesson.evidence)
            return
        self.figures.setText(prevalence(finding))
        self.rule.setText("" if finding.known else f"As a Prolog rule: {finding.rule[:400]}")
        chances = {it.id: Percent(it.probability) for it in finding.holders}
        rows = ((student, chances.get(student), words) for student, words in lesson.evidence)
        self.evidence.show_evidence(("Holds it", "What they did"), rows)

    def _confirm(self) -> None:
        finding = self._finding()
        assert finding is not None

        def record(values: forms.Values) -> None:
            known = as_known(finding).model_copy(update=values)
            self.decided.emit(Decision(kind="misconception", misconception=known))

        fields = {
            "text": forms.line("What students believe", finding.claim),
            "feedback": forms.text("What they are told", finding.feedback),
        }
        examples = "; ".join(map(str, finding.predicted[:3]))
        note = f"The course will record {len(finding.predicted)} links as wrong: {examples}…"
        forms.Form(self, "Confirm the misconception", fields, record, "Add to the course", note)

    def _dismiss(self) -> None:
        if finding := self._finding():
            self.decided.emit(Decision(kind="dismiss", text=finding.key, meaning=finding.claim))
