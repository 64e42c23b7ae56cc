"""Choosing the strategy model's settings."""

from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from inference.strategy.formulas import DEFAULT_FORMULAS
from inference.strategy.settings import Sampling, Settings
from ontology.files import read_bytes, write_bytes
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import button, choose_file, choose_output, label, row

SAMPLERS = {
    Sampling.RANDOM: "Random",
    Sampling.GROUP: "Naive group",
    Sampling.CLUSTERED: "Clustered",
    Sampling.ADAPTIVE: "Adaptive importance",
}


class StrategyForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.formulas, self._named = DEFAULT_FORMULAS, label("Formulas: the default ones")
        self.sampler = QComboBox()
        self.sampler.addItems(list(SAMPLERS.values()))
        self.sampler.setCurrentText(SAMPLERS[Settings.sampler])
        self.steps = QSpinBox(maximum=10**7, singleStep=500)
        self.steps.setSpecialValueText("By the log's size")
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.embeddings, self.joint = QCheckBox("Obj2Vec embeddings"), QCheckBox("Use mastery")
        self.gap = QDoubleSpinBox(maximum=100, decimals=1)
        self.gap.setSpecialValueText("No bound")
        self.group = QLineEdit(placeholderText="Mastery bands if blank")
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        form.setVerticalSpacing(4)
        form.addRow("Sampler", self.sampler)
        form.addRow("Training steps", self.steps)
        form.addRow("Seed", self.seed)
        form.addRow("Largest gap between groups, in points", self.gap)
        form.addRow("Group column", self.group)
        for box in (self.embeddings, self.joint):
            box.setChecked(True)
            form.addRow(box)
        copy = button("Copy to edit…", lambda: attempt(self, self._copy))
        form.addRow(self._named)
        form.addRow(row(button("Choose…", self._choose), copy))

    def _choose(self) -> None:
        self._use(choose_file(self, "Formulas", "Markov logic (*.mln);;All files (*)"))

    def _copy(self) -> None:
        if path := choose_output(self, "Copy the formulas", "formulas", {".mln": "Markov logic"}):
            write_bytes(path, read_bytes(self.formulas))
            self._use(path)

    def _use(self, path: Path | None) -> None:
        if path:
            self.formulas = path
            self._named.setText(f"Formulas: {path.name}")

    def settings(self) -> Settings:
        return Settings(
            sampler=list(SAMPLERS)[self.sampler.currentIndex()],
            steps=self.steps.value() or None,
            seed=self.seed.value(),
            embeddings=self.embeddings.isChecked(),
            joint=self.joint.isChecked(),
            max_gap=self.gap.value() or None,
        )
