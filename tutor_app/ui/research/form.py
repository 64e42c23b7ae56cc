"""Choosing a kind of model and its settings."""

from dataclasses import fields
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from inference.knowledge import KINDS
from inference.knowledge.bkt.settings import BKTSettings, parse_fixed, parse_priors
from inference.knowledge.pfa import PFASettings
from inference.knowledge.settings import Settings

CHOICES: dict[type[Settings], dict[str, str]] = {
    BKTSettings: {
        "method": "Method",
        "constraint": "Constraint",
        "guess_by": "Guess and slip per",
        "learn_by": "Learning rate per",
        "several": "Several skills",
        "shrink": "Draw skills together",
    },
    PFASettings: {"difficulty": "Difficulty per", "counts": "Counts"},
}
WORDING = {
    "em": "EM with restarts",
    "grid": "Grid search",
    "genetic": "Genetic algorithm",
    "bounded": "No mastery from wrong answers",
    "sum": "Guess + slip < 1",
    "half": "Both under 0.5",
    "strict": "Guess < 0.3, slip < 0.1",
    "auto": "Automatic",
    "set": "The set is one skill",
    "hardest": "Only the hardest",
    "each": "Each of them",
    "pair": "Pair of items",
    "log": "Logarithmic",
}


class SettingsForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self._form.setVerticalSpacing(4)
        self.kind, self.seed = QComboBox(), QSpinBox(maximum=2**31 - 1)
        for name, kind in KINDS.items():
            self.kind.addItem(kind.title, name)
        self._form.addRow("Model", self.kind)
        self.choices: dict[str, QComboBox] = {}
        for settings, titles in CHOICES.items():
            types = {field.name: field.type for field in fields(settings)}
            for name, title in titles.items():
                self.choices[name] = box = QComboBox()
                for value in get_args(types[name]):
                    box.addItem(WORDING.get(value, value.replace("_", " ").capitalize()), value)
                self._form.addRow(title, box)
        self.fixed = QLineEdit(placeholderText="such as guess=0.25 slip=0.1")
        self.priors = QLineEdit(placeholderText="such as slip=0.1:20 (worth 20 answers)")
        self._form.addRow("Fixed parameters", self.fixed)
        self._form.addRow("Priors", self.priors)
        self._form.addRow("Seed", self.seed)
        self.kind.currentIndexChanged.connect(self._adapt)
        self._adapt()

    def _offered(self) -> dict[str, str]:
        home = KINDS[self.kind.currentData()].home
        return {"bkt.model.BKT": CHOICES[BKTSettings], "pfa.PFA": CHOICES[PFASettings]}.get(
            home, {}
        )

    def _adapt(self) -> None:
        preset = KINDS[self.kind.currentData()].settings
        for name, box in self.choices.items():
            self._form.setRowVisible(box, name in self._offered() and name not in preset)
        for line in (self.fixed, self.priors):
            self._form.setRowVisible(line, "method" in self._offered())

    def chosen(self) -> tuple[str, dict[str, Any]]:
        """The kind and its settings. It raises InputError for text that can't be read."""
        settings: dict[str, Any] = {"seed": self.seed.value()}
        for name, box in self.choices.items():
            if self._form.isRowVisible(box):
                settings[name] = box.currentData()
        if self._form.isRowVisible(self.fixed):
            settings["fixed"] = parse_fixed(self.fixed.text().replace(", ", " ").split())
            settings["priors"] = parse_priors(self.priors.text().replace(", ", " ").split())
        return self.kind.currentData(), settings
