"""Take research data out of a class: who is in it, what it may say, and in which format."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QListWidget, QListWidgetItem, QWidget

from inference.progress import Progress
from tutor_app.classroom.research.consent import Consent, consents, headcount, record_consent
from tutor_app.classroom.research.dataset import gather
from tutor_app.classroom.research.formats import Format
from tutor_app.classroom.research.keys import roster_columns, save_key_table
from tutor_app.extras import require_research
from tutor_app.store.database import Store, Student
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, choose_output, column, confirm, label, restyle, row

T = TypeVar("T")
# A description, and the ending of the file. A folder has none.
FORMATS = {
    Format.CSV: ("Tidy tables, CSV (a folder)", ""),
    Format.PARQUET: ("Tidy tables, Parquet (a folder)", ""),
    Format.DATASHOP: ("DataShop transactions", ".txt"),
    Format.DATASHOP_STEPS: ("DataShop student-steps", ".txt"),
    Format.XAPI: ("xAPI statements", ".json"),
    Format.BNT_SM: ("BNT-SM evidence", ".xls"),
}
Standing = tuple[list[Student], dict[str, Consent], list[str], bool]


def _standing(store: Store) -> Standing:
    return store.students(), consents(store), roster_columns(store), store.get("simulated") == "yes"


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, texts: list[tuple[str, str]]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Free text")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(760, 520)
        self.texts = Table("Free text")
        self.texts.show_rows(("Kind", "Text"), texts)
        self.include = button("Include all of it", self.accept)
        self.leave = button("Keep it out", self.reject, primary=True)
        self.setLayout(
            column(
                label(f"{len(texts):,} texts would be exported as written", "heading"),
                label("Students often type their name or number as a concept. Look for them."),
                self.texts,
                row(None, self.include, self.leave),
            )
        )
        self.leave.setDefault(True)


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, class_path: Path) -> None:
        super().__init__(parent)
        self._path = class_path
        self._students: list[Student] = []
        self.setWindowTitle("Export research data")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(900, 560)
        self.count, self.status = label(), label()
        self.people = Table("Students and their consent", stretch=0)
        self.record = button("Record consent…", self._record)
        self.remove = button("Remove record", lambda: self._set_consent(self._chosen(), False))
        self.formats = QComboBox()
        self.formats.setAccessibleName("Format")
        self.formats.addItems([text for text, _ in FORMATS.values()])
        self.columns = QListWidget()
        self.columns.setAccessibleName("Roster columns to attach")
        self._roster_note = label("", "muted")
        self.free_text = QCheckBox("Include free text, after a preview")
        self.free_text.clicked.connect(self._preview)
        self.key_table = button("Save key table…", self._save_key)
        self.export = button("Export…", self._export, primary=True)
        who = column(
            label("Who is included", "heading"),
            self.count,
            self.people,
            row(self.record, self.remove, None),
        )
        what = column(
            label("Format", "heading"),
            self.formats,
            label("Privacy", "heading"),
            label("Students get pseudonyms. Text that isn't the course's own becomes a token."),
            self.free_text,
            self._roster_note,
            self.columns,
            None,
        )
        sides = row(who, what)
        sides.setSpacing(20)
        for side, share in ((who, 3), (what, 2)):
            side.setSpacing(8)
            sides.setStretchFactor(side, share)
        ends = row(self.key_table, None, button("Close", self.reject), self.export)
        self.setLayout(column(sides, self.status, ends))
        self.export.setDefault(True)
        self._in_class("Reading consent", _standing, self._show)

    def _in_class(
        self, title: str, work: Callable[[Store], T], done: Callable[[T], object]
    ) -> None:
        path = self._path

        def opened(_: Progress) -> T:
            with closing(Store.open(path, "class")) as store:
                return work(store)

        run_task(self, title, opened, done)

    def _show(self, standing: Standing) -> None:
        self._students, answers, columns, simulated = standing
        rows = [(it.name or it.id, it.id, answers[it.id].value) for it in self._students]
        self.people.show_rows(("Student", "Id", "Consent"), rows)
        self.count.setText(f"{'Simulated class: ' * simulated}{headcount(answers)}.")
        for control in (self.export, self.key_table, self.free_text):
            control.setEnabled(any(it.is_yes for it in answers.values()))
        # Other students may have come in, whose text has not been previewed.
        self.free_text.setChecked(False)
        self.columns.clear()
        for name in columns:
            QListWidgetItem(name, self.columns).setCheckState(Qt.CheckState.Unchecked)
        self.columns.setVisible(bool(columns))
        self._roster_note.setText(
            "Attach roster columns. A name, or a small group, can identify a student."
            if columns
            else "Import a roster to attach its columns, such as a section."
        )

    def _chosen(self) -> list[str]:
        """The selected students, or else all of them."""
        places = self.people.chosen() or range(len(self._students))
        return [self._students[place].id for place in places]

    def _record(self) -> None:
        chosen = self._chosen()
        who = (
            f"the {len(chosen)} selected" if self.people.chosen() else f"all {len(chosen)} students"
        )
        question = (
            f"Do you hold consent to research use from {who}, obtained outside MapTutor? "
            "Anyone who declined in the app stays out."
        )
        confirm(self, question, "Record", lambda: self._set_consent(chosen, True))

    def _set_consent(self, students: list[str], given: bool) -> None:
        def work(store: Store) -> Standing:
            record_consent(store, students, given=given)
            return _standing(store)

        self._in_class("Recording consent", work, self._show)

    def _preview(self, wanted: bool) -> None:
        def show(texts: list[tuple[str, str]]) -> None:
            preview = PreviewDialog(self, texts)
            preview.accepted.connect(lambda: self.free_text.setChecked(True))
            preview.open()

        if wanted:
            self.free_text.setChecked(False)
            self._in_class("Collecting free text", lambda store: gather(store).preview(), show)

    def _report(self, text: str) -> None:
        restyle(self.status, text, "right")

    def _save_key(self) -> None:
        if path := choose_output(self, "Save the key table", "key-table.csv", {".csv": "CSV"}):
            self._in_class("Saving", lambda store: save_key_table(store, path), self._report)

    def _export(self) -> None:
        form = list(FORMATS)[self.formats.currentIndex()]
        text, ending = FORMATS[form]
        # The class file's own name is not offered, as it may say whose class it is.
        output = choose_output(self, "Export", f"research-{form}{ending}", {ending: text})
        if output is None:
            return
        items = map(self.columns.item, range(self.columns.count()))
        columns = [it.text() for it in items if it.checkState() == Qt.CheckState.Checked]
        path, free = self._path, self.free_text.isChecked()

        def work(progress: Progress) -> str:
            require_research()
            from tutor_app.classroom.research.export import export_class

            return export_class(
                path, form, output, columns=columns, free_text=free, progress=progress
            )

        run_task(self, "Exporting", work, self._report)
