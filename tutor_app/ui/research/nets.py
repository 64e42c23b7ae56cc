"""The tab that runs a dynamic Bayes net from BNT-SM's files."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from inference.knowledge.dbn.examples import EXAMPLES, copy_example
from inference.knowledge.model import Rows
from inference.logs import LogOptions
from inference.worker import run_in_worker
from tutor_app.ui.research import work
from tutor_app.ui.research.pages import Figures
from tutor_app.ui.tasks import attempt, run_task
from tutor_app.ui.widgets import button, choose_file, column, label, row

ABOUT = (
    "A BNT-SM property.xml describes a network and names its own evidence files. "
    "The results are written beside it. The two examples have simulated evidence."
)


class NetsTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.run = button("Run a property.xml…", self._choose, primary=True)
        self.examples = [
            button(f"Try {title}…", partial(self._try, name)) for name, title in EXAMPLES.items()
        ]
        self.chain = QCheckBox("Take all of a skill's rows as one sequence, whatever their user")
        self.written, self.remarks = label(), label("", "pending")
        self.figures = Figures("Network parameters")
        actions = row(self.run, *self.examples, None, self.figures.export)
        about = label(ABOUT, "muted")
        self.setLayout(column(about, actions, self.chain, self.written, self.remarks, self.figures))

    def set_log(self, path: Path, options: LogOptions) -> None:
        """A network's evidence is named in its own file, so the chosen log plays no part."""

    def _choose(self) -> None:
        if path := choose_file(self, "Run a BNT-SM model", "BNT-SM models (*.xml)"):
            self._run(path)

    def _try(self, name: str) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Where to put the example"):
            attempt(self, lambda: self._run(copy_example(name, Path(folder, name))))

    def _run(self, path: Path) -> None:
        title, job = f"Running {path.name}", (path, self.chain.isChecked())
        run_task(self, title, lambda it: run_in_worker(work.run_net, *job, progress=it), self._show)

    def _show(self, outcome: tuple[Rows, list[str], list[Path]]) -> None:
        parameters, warnings, files = outcome
        self.figures.show_figures(parameters)
        self.remarks.setText(" ".join(warnings))
        names = ", ".join(file.name for file in files)
        self.written.setText(f"Wrote {names} in {files[0].parent}." if files else "")
