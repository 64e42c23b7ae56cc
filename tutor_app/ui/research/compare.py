"""The tab that cross-validates several models."""

from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from inference.knowledge import KINDS
from inference.knowledge.evaluation import drawings
from inference.knowledge.evaluation.plan import BASELINE, USUAL_MODELS, Plan
from inference.knowledge.evaluation.results import TABLES, Comparison
from inference.knowledge.model import Rows
from tutor_app.ui.plot import Plot
from tutor_app.ui.research import compare_work
from tutor_app.ui.research.log_tab import SIDE_WIDTH, LogTab
from tutor_app.ui.research.pages import Figures
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import button, choose_output, column, label, panel, row, scrolling


class Bars(QWidget):
    """The largest few as a chart, and all of them as a table."""

    def __init__(self, name: str, meaning: str) -> None:
        super().__init__()
        self._meaning, self.plot, self.figures = meaning, Plot(name), Figures(name)
        layout = row(self.plot, column(self.figures, row(None, self.figures.export)))
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_rows(self, rows: Rows) -> None:
        self.figures.show_figures(rows)
        if rows:
            self.plot.show_drawing(partial(drawings.bars, rows=rows, meaning=self._meaning))


class PlanForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        self.models = {name: QCheckBox(kind.title) for name, kind in KINDS.items()}
        for name, box in self.models.items():
            box.setChecked(name in (*USUAL_MODELS, BASELINE))
            box.setEnabled(name != BASELINE)
            form.addRow(box)
        self.by = QComboBox()
        self.by.addItem("Whole students", "student")
        self.by.addItem("Later steps", "time")
        self.folds, self.seed = QSpinBox(minimum=2, maximum=100), QSpinBox(maximum=2**31 - 1)
        self.folds.setValue(Plan.folds)
        self.cluster = QLineEdit(placeholderText="none: this computer")
        form.addRow("Hold out", self.by)
        form.addRow("Folds", self.folds)
        form.addRow("Seed", self.seed)
        form.addRow("Dask address", self.cluster)

    def plan(self) -> Plan:
        models = tuple(name for name, box in self.models.items() if box.isChecked())
        return Plan(self.seed.value(), models, self.by.currentData(), self.folds.value())


class CompareTab(LogTab):
    def __init__(self) -> None:
        super().__init__()
        self.comparison: Comparison | None = None
        self.form = PlanForm()
        self.start = button("Compare", self._compare, primary=True)
        self.save = button("Save results…", self._save)
        self.headline, self.remarks = label("", "lead"), label("", "pending")
        self.tables = {title: Table(title) for title in TABLES}
        self.calibration = Plot("Calibration")
        self.weights = Bars("Ensemble weights", "Weight in the blend, averaged over the folds")
        self.importance = Bars("Feature importance", "Share of the trees' gain")
        hint = "Brackets hold 95% intervals. A higher AUC is better; for the rest, lower is."
        self.results = QTabWidget()
        self.results.addTab(panel(column(*self.tables.values(), label(hint, "muted"))), "Scores")
        self.results.addTab(self.calibration, "Calibration")
        self.results.addTab(self.weights, "Ensemble weights")
        self.results.addTab(self.importance, "Feature importance")
        side = scrolling(column(self.form, self.start, None))
        side.setFixedWidth(SIDE_WIDTH)
        main = column(self.headline, self.remarks, self.results, None, row(None, self.save))
        main.setStretch(2, 1)
        self.setLayout(row(side, main))
        self._show(None)

    def _show(self, comparison: Comparison | None) -> None:
        self.comparison = comparison
        waiting = "Tick some models, and press Compare." if self._source else "Open a log first."
        self.headline.setText(comparison.headline if comparison else waiting)
        self.remarks.setText(" ".join(comparison.notes) if comparison else "")
        self.results.setVisible(bool(comparison))
        self.start.setEnabled(bool(self._source))
        self.save.setEnabled(bool(comparison))
        if not comparison:
            return
        for title, table in self.tables.items():
            table.show_rows(*comparison.table(title))
        self.calibration.show_drawing(partial(drawings.calibration_plot, comparison=comparison))
        ensemble = comparison.ensemble
        for page, rows in (
            (self.weights, ensemble.weights),
            (self.importance, ensemble.importance),
        ):
            page.show_rows(rows)
            self.results.setTabVisible(self.results.indexOf(page), bool(rows))

    def _compare(self) -> None:
        cluster = self.form.cluster.text().strip()
        self._run("Comparing models", compare_work.run, self._show, self.form.plan(), cluster)

    def _save(self) -> None:
        found, kinds = self.comparison, {".json": "Results, with what it takes to repeat them"}
        if found and (path := choose_output(self, "Save results", "comparison", kinds)):
            attempt(self, lambda: found.save(path))
