"""Choosing a log, and saying which of its columns holds what."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QWidget

from ontology.errors import InputError
from tutor_app.classroom.research import is_database, open_log
from tutor_app.extras import require_research
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, choose_file, column, label, restyle, row

if TYPE_CHECKING:
    from inference.logs import LogOptions
    from inference.logs.headings import Layout

Done = Callable[[Path, "LogOptions", str], object]
TABLES = "*.csv *.tsv *.txt *.xlsx *.parquet *.gz"
CAPTIONS = {
    "student": "Student", "correct": "Right or wrong", "item": "Item", "skills": "Skill",
    "time": "Time", "order": "Order", "problem": "Problem", "step": "Step", "view": "Problem view",
    "section": "Section", "unit": "Unit", "duration": "Duration", "hints": "Hints",
    "errors": "Errors", "item_type": "Item type", "resource": "Resource", "ordered": "Has an order",
}  # fmt: skip
DATE_ORDERS = {"Tell from the dates": None, "Day first": "dmy", "Month first": "mdy"}


@dataclass(frozen=True)
class Reading:
    """One try at a log. `message` is its summary, or else why it couldn't be read."""

    options: "LogOptions"
    message: str
    worked: bool
    has_skills: bool = False
    layout: "Layout | None" = None
    sample: tuple[tuple[object, ...], ...] = ()


def _read(path: Path, options: "LogOptions | None") -> Reading:
    require_research()
    from inference.logs import LogOptions
    from inference.logs.headings import lay_out
    from inference.logs.tables import open_table

    options = options or LogOptions()
    if is_database(path):
        return Reading(options, open_log(path, options).summary(), True, True)
    table = open_table(path, options.columns)
    layout, sample = lay_out(table.headings, options, table.name, table.sample), table.first_rows(6)
    try:
        log = open_log(path, options)
    except InputError as error:
        cause = re.sub(r" \(--[^)]*\)", "", error.cause)  # the command line's way to mend it
        message = str(InputError(cause, Path(error.file).name, error.place))
        return Reading(options, message, False, False, layout, sample)
    return Reading(options, log.summary(), True, log.has("skills"), layout, sample)


def _choice(name: str, entries: Mapping[str, object], now: object) -> QComboBox:
    box = QComboBox(minimumContentsLength=14)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in entries.items():
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(now), 0))
    return box


class LogDialog(QDialog):
    def __init__(self, parent: QWidget, path: Path, reading: Reading, done: Done) -> None:
        super().__init__(parent)
        assert reading.layout
        self._path, self._done, self._reading, layout = path, done, reading, reading.layout
        self._item_skills = reading.options.item_skills
        self.setWindowTitle(f"Read {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(940, 600)
        places = layout.places | ({"skills": layout.skills[0]} if layout.skills else {})
        self._given = {role: layout.headings[place] for role, place in places.items()}
        headings = {"(none)": "", **{it: it for it in layout.headings if it}}
        self.roles = {
            role: _choice(caption, headings, self._given.get(role, ""))
            for role, caption in CAPTIONS.items()
            if not (role == "skills" and layout.kc_model)
        }
        self.kc_model = _choice("KC model", {it: it for it in layout.kc_models}, layout.kc_model)
        self.dates = _choice("Date order", DATE_ORDERS, reading.options.date_order)
        boxes = [*self.roles.values(), *[self.kc_model] * bool(layout.kc_model), self.dates]
        forms = [QFormLayout() for _ in range(3)]
        for place, box in enumerate(boxes):
            forms[place * len(forms) // len(boxes)].addRow(box.accessibleName(), box)
        sample = Table("The first rows")
        sample.show_rows(layout.headings, reading.sample)
        self._table_name, self.status = label("", "muted", wrap=False), label()
        self.choose_table = button("Item-to-skill table…", self._choose_table)
        self.check = button("Check", lambda: self._try(self._show))
        self.use = button("Open", lambda: self._try(self._finish), primary=True)
        self.setLayout(
            column(
                label("Which column holds what?", "heading"),
                label(
                    "A log needs a student and an outcome. Models use the rest if it is there.",
                    "muted",
                ),
                sample,
                row(*forms),
                row(self.choose_table, self._table_name, None),
                self.status,
                row(self.check, None, button("Cancel", self.reject), self.use),
            )
        )
        self.use.setDefault(True)
        self._show(reading)

    def _options(self) -> "LogOptions":
        from inference.logs import LogOptions

        chosen = {role: box.currentData() for role, box in self.roles.items()}
        changed = {role: it for role, it in chosen.items() if it != self._given.get(role, "")}
        kept = {
            role: it for role, it in self._reading.options.columns.items() if role not in changed
        }
        model, dates = self.kc_model.currentData(), self.dates.currentData()
        return LogOptions(kept | changed, self._item_skills, model, dates)

    def _try(self, then: Callable[[Reading], object]) -> None:
        path, options = self._path, self._options()
        run_task(self, f"Reading {path.name}", lambda _: _read(path, options), then)

    def _choose_table(self) -> None:
        """Cancelling the chooser removes the table."""
        self._item_skills = choose_file(self, "Items and their skills", f"Tables ({TABLES})")
        self._try(self._show)

    def _show(self, reading: Reading) -> None:
        restyle(self.status, reading.message, "" if reading.worked else "wrong")
        table = self._item_skills
        self._table_name.setText(table.name if table else "None: skills come from the log.")

    def _finish(self, reading: Reading) -> None:
        self._show(reading)
        if reading.worked:
            self.accept()
            self._done(self._path, reading.options, reading.message)


def read_with_help(
    parent: QWidget, path: Path, done: Done, options: "LogOptions | None" = None
) -> None:
    """Ask about the columns if the log fails or has no skills, or to change earlier `options`."""

    def decide(reading: Reading) -> None:
        if reading.layout is None or (reading.has_skills and options is None):
            done(path, reading.options, reading.message)
        else:
            LogDialog(parent, path, reading, done).open()

    run_task(parent, f"Reading {path.name}", lambda _: _read(path, options), decide)


def choose_log(parent: QWidget, done: Done) -> None:
    """Call `done` with the file, how to read it, and the line that says what it holds."""
    if path := choose_file(parent, "Open a log or a class", f"All files (*);;Logs ({TABLES})"):
        read_with_help(parent, path, done)
