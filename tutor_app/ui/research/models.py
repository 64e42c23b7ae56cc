"""The tab that fits one model and shows it."""

from PySide6.QtWidgets import QTabWidget

from inference.knowledge.bkt.course import update_course
from ontology.files import write_bytes
from tutor_app.ui.research import pages, work
from tutor_app.ui.research.form import SettingsForm
from tutor_app.ui.research.log_tab import SIDE_WIDTH, LogTab
from tutor_app.ui.tasks import attempt, run_task
from tutor_app.ui.widgets import (
    button,
    choose_file,
    choose_output,
    column,
    label,
    row,
    scrolling,
    tell,
)


class ModelsTab(LogTab):
    def __init__(self) -> None:
        super().__init__()
        self.fitted: work.Fitted | None = None
        self.form = SettingsForm()
        self.fit = button("Fit", lambda: attempt(self, self._fit), primary=True)
        self.reopen = button("Open a saved model…", self._reopen)
        self.save = button("Save model…", self._save)
        self.export = button("Export predictions…", self._export)
        self.to_course = button("Write into a course…", self._write_into_course)
        self.headline, self.remarks = label("", "lead"), label("", "pending")
        self.pages = {
            "Parameters": pages.Parameters(),
            "Learning curves": pages.LearningCurves(),
            "Item curves": pages.ItemCurves(),
            "One student": pages.Traces(),
        }
        self.results = QTabWidget()
        for title, page in self.pages.items():
            self.results.addTab(page, title)
        self.results.currentChanged.connect(lambda: self._fill_page())
        side = scrolling(column(self.form, self.fit, self.reopen, None))
        side.setFixedWidth(SIDE_WIDTH)
        actions = row(None, self.to_course, self.export, self.save)
        main = column(self.headline, self.remarks, self.results, None, actions)
        main.setStretch(2, 1)
        self.setLayout(row(side, main))
        self._show(None)

    def _show(self, fitted: work.Fitted | None) -> None:
        self.fitted = fitted
        waiting = "Choose a model, and press Fit." if self._source else "Open a log to fit a model."
        self.headline.setText(fitted.headline if fitted else waiting)
        self.remarks.setText(" ".join(fitted.remarks) if fitted else "")
        self.results.setVisible(bool(fitted))
        for widget in (self.fit, self.reopen):
            widget.setEnabled(bool(self._source))
        for widget in (self.save, self.export):
            widget.setEnabled(bool(fitted))
        self.to_course.setEnabled(bool(fitted and fitted.kind.startswith("bkt")))
        self._fill_page()

    def _fill_page(self) -> None:
        if self.fitted:
            list(self.pages.values())[self.results.currentIndex()].show_fit(self.fitted)

    def _fit(self) -> None:
        self._run("Fitting the model", work.fit, self._show, *self.form.chosen())

    def _reopen(self) -> None:
        if path := choose_file(self, "Open a saved model", "All files (*)"):
            self._run(f"Applying {path.name}", work.reopen, self._show, path)

    def _save(self) -> None:
        fitted, kinds = self.fitted, {".model": "MapTutor model"}
        if fitted and (path := choose_output(self, "Save model", fitted.kind, kinds)):
            attempt(self, lambda: write_bytes(path, fitted.file))

    def _export(self) -> None:
        if self.fitted and (path := choose_output(self, "Export", "predictions", pages.CSV)):
            self._run("Writing predictions", work.predict, lambda _: None, self.fitted.file, path)

    def _write_into_course(self) -> None:
        if self.fitted and (
            path := choose_file(self, "Course to update", "Courses (*.yaml *.yml)")
        ):
            skills = self.fitted.tables["skills"]
            title = f"Updating {path.name}"
            run_task(self, title, lambda _: update_course(path, skills), lambda it: tell(self, it))
