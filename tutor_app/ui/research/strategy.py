"""The tab that fits the strategy model, scores it, explains it and audits it."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from ontology.files import write_bytes
from tutor_app.classroom.research import refuse_database
from tutor_app.tutoring.shelf import home
from tutor_app.ui.plot import Plot
from tutor_app.ui.research import drawings
from tutor_app.ui.research import strategy_work as work
from tutor_app.ui.research.log_tab import SIDE_WIDTH, LogTab
from tutor_app.ui.research.strategy_form import StrategyForm
from tutor_app.ui.strategy_reasons import StrategyReasons
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import (
    button,
    choose_file,
    choose_output,
    column,
    label,
    panel,
    row,
    scrolling,
)


class Scores(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.table, self.remarks = Table(name, stretch=0), label("", "muted")
        layout = column(self.table, self.remarks)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_scores(self, scored: work.Scored | None) -> None:
        headings, rows = scored.sheet if scored else ((), [])
        rounded = [[round(it, 1) if isinstance(it, float) else it for it in line] for line in rows]
        self.table.show_rows(headings, rounded)
        self.remarks.setText(" ".join(scored.remarks) if scored else "")


class StrategyTab(LogTab):
    def __init__(self) -> None:
        super().__init__()
        self.fitted: work.Fitted | None = None
        self.form, self.headline = StrategyForm(), label("", "lead")
        self.fit = button("Fit", lambda: attempt(self, self._fit), primary=True)
        self.reopen = button("Open a saved model…", self._reopen)
        self.save = button("Save model…", lambda: attempt(self, self._save))
        self.export = button("Export predictions…", lambda: attempt(self, self._export))
        self.explain, self.audit = button("Explain", self._explain), button("Audit", self._audit)
        self.student, self.problem, self.plotted = QComboBox(), QComboBox(), QComboBox()
        self.paths = Plot("Strategies")
        self.plotted.currentIndexChanged.connect(self._plot)
        for box, name in (
            (self.student, "Student"),
            (self.problem, "Problem"),
            (self.plotted, "Problem"),
        ):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(14)
        self.accuracy, self.groups = Scores("Accuracy"), Scores("Accuracy by group")
        self.reasons, self.results = StrategyReasons(), QTabWidget()
        choice = row(self.student, self.problem, self.explain)
        choice.setStretch(1, 1)
        about = label("Accuracy by mastery band, or by the group column if you name one.", "muted")
        asking = row(about, self.audit)
        asking.setStretch(0, 1)
        self.results.addTab(panel(column(self.accuracy)), "Accuracy")
        self.results.addTab(panel(column(choice, self.reasons)), "Explain")
        self.results.addTab(panel(column(asking, self.groups)), "Fairness")
        self.results.addTab(panel(column(self.plotted, self.paths)), "Paths")
        side = scrolling(column(self.form, self.fit, self.reopen, None))
        side.setFixedWidth(SIDE_WIDTH)
        main = column(self.headline, self.results, None, row(None, self.export, self.save))
        main.setStretch(1, 1)
        self.setLayout(row(side, main))
        self._show(None)

    def _show(self, fitted: work.Fitted | None) -> None:
        self.fitted = fitted
        waiting = "Press Fit." if self._source else "Open a log whose steps have problems and KCs."
        self.headline.setText(fitted.headline if fitted else waiting)
        self.results.setVisible(bool(fitted))
        for widget in (self.fit, self.reopen):
            widget.setEnabled(bool(self._source))
        for widget in (self.save, self.export):
            widget.setEnabled(bool(fitted))
        self.accuracy.show_scores(fitted.scores if fitted else None)
        self.groups.show_scores(None)
        self.reasons.show_explanation(None)
        for box in (self.student, self.problem, self.plotted):
            box.clear()
        if fitted:
            self.student.addItems(fitted.students)
            for box in (self.problem, self.plotted):
                box.addItems([" / ".join(filter(None, it)) for it in fitted.problems])

    def _plot(self, place: int) -> None:
        if self.fitted and place >= 0:
            self.paths.show_drawing(partial(drawings.strategy_paths, ways=self.fitted.ways[place]))

    def _fit(self) -> None:
        form, checkpoint = self.form, home() / "strategy.checkpoint"
        chosen = form.settings(), form.formulas, form.group.text().strip(), checkpoint
        self._run("Fitting the strategy model", work.fit, self._show, *chosen)

    def _reopen(self) -> None:
        if path := choose_file(self, "Open a saved model", "All files (*)"):
            self._run(f"Applying {path.name}", work.reopen, self._show, path)

    def _explain(self) -> None:
        if self.fitted:
            place = self.fitted.problems[self.problem.currentIndex()]
            self.reasons.explain(self, self.fitted.file, self.student.currentText(), place)

    def _audit(self) -> None:
        group = self.form.group.text().strip()
        self._run("Auditing", work.audit, self.groups.show_scores, self.fitted, group)

    def _save(self) -> None:
        kinds = {".model": "MapTutor model"}
        if self.fitted and (path := choose_output(self, "Save model", "strategy", kinds)):
            refuse_database(path)
            write_bytes(path, self.fitted.file)

    def _export(self) -> None:
        kinds = {".jsonl": "JSON lines"}
        if self.fitted and (path := choose_output(self, "Export", "strategies", kinds)):
            refuse_database(path)
            self._run("Writing predictions", work.predict, lambda _: None, self.fitted.file, path)
