"""Dialogs that edit a record field by field, and stay open until it is valid."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from PySide6.QtCore import QDateTime, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDateTimeEdit,
    QDialog,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ontology.errors import InputError
from tutor_app.ui.editor.entry import Entry
from tutor_app.ui.widgets import button, check_box, column, label, literal, panel, row, scrolling

Values = dict[str, Any]


@dataclass(frozen=True)
class Field:
    caption: str
    widget: QWidget
    value: Callable[[], Any]


def line(caption: str, value: object = "", offers: Sequence[str] = (), hint: str = "") -> Field:
    widget = Entry(caption, lambda: list(offers)) if offers else QLineEdit()
    widget.setPlaceholderText(hint)
    widget.setText(
        "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    )
    widget.setCursorPosition(0)
    return Field(caption, widget, lambda: widget.text().strip())


def _box(value: str, lines: int, hint: str) -> QPlainTextEdit:
    widget = QPlainTextEdit(value, tabChangesFocus=True, placeholderText=hint)
    widget.setFixedHeight(widget.fontMetrics().lineSpacing() * lines + 14)
    return widget


def text(caption: str, value: str = "", hint: str = "") -> Field:
    widget = _box(value, 3, hint)
    return Field(caption, widget, lambda: widget.toPlainText().strip())


def lines(caption: str, values: Sequence[str] = ()) -> Field:
    widget = _box("\n".join(values), max(2, min(5, len(values) + 1)), "One to a line")
    return Field(
        caption,
        widget,
        lambda: [it.strip() for it in widget.toPlainText().split("\n") if it.strip()],
    )


def flag(caption: str, value: bool) -> Field:
    widget = check_box(caption, value)
    return Field("", widget, widget.isChecked)


def choice(caption: str, options: Mapping[Any, str], value: object = None) -> Field:
    widget, keys = QComboBox(), list(options)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.addItems(list(options.values()))
    widget.setCurrentIndex(keys.index(value) if value in keys else 0)
    return Field(caption, widget, lambda: keys[widget.currentIndex()])


def ticks(caption: str, options: Sequence[Any], ticked: Sequence[Any] = ()) -> Field:
    widget = QListWidget()
    for option in options:
        state = Qt.CheckState.Checked if option in ticked else Qt.CheckState.Unchecked
        QListWidgetItem(str(option), widget).setCheckState(state)
    widget.setFixedHeight((widget.fontMetrics().lineSpacing() + 4) * min(6, len(options) or 1) + 8)

    def value() -> list[Any]:
        return [
            it
            for n, it in enumerate(options)
            if widget.item(n).checkState() == Qt.CheckState.Checked
        ]

    return Field(caption, widget, value)


def moment(caption: str, value: datetime | None) -> Field:
    """An optional local date and time."""
    wanted, picker = check_box("", value is not None), QDateTimeEdit(calendarPopup=True)
    shown = value or (datetime.now() + timedelta(days=7)).replace(hour=23, minute=59, second=59)
    picker.setDateTime(QDateTime.fromSecsSinceEpoch(int(shown.timestamp())))
    picker.setDisplayFormat("yyyy-MM-dd HH:mm")
    picker.setEnabled(wanted.isChecked())
    wanted.toggled.connect(picker.setEnabled)
    wanted.setAccessibleName(caption)
    layout = row(wanted, picker, None)
    layout.setContentsMargins(0, 0, 0, 0)

    def chosen() -> datetime | None:
        seconds = picker.dateTime().toSecsSinceEpoch()
        return datetime.fromtimestamp(seconds).astimezone() if wanted.isChecked() else None

    return Field(caption, panel(layout), chosen)


def grid(caption: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Field:
    """Rows of text, always with a blank one to type in."""
    widget = QTableWidget(len(rows) + 1, len(headings))
    widget.setHorizontalHeaderLabels(list(headings))
    widget.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    widget.verticalHeader().hide()
    widget.setTabKeyNavigation(False)
    widget.setFixedHeight(160)
    for down, cells in enumerate(rows):
        for across, cell in enumerate(cells):
            widget.setItem(down, across, QTableWidgetItem(cell))
    widget.cellChanged.connect(lambda down: widget.setRowCount(max(widget.rowCount(), down + 2)))

    def value() -> list[list[str]]:
        found = (
            [
                item.text().strip() if (item := widget.item(down, it)) else ""
                for it in range(len(headings))
            ]
            for down in range(widget.rowCount())
        )
        return [cells for cells in found if any(cells)]

    return Field(caption, widget, value)


class Form(QDialog):
    """`done` gets the values. If it raises an InputError, the form shows it and stays open."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Mapping[str, Field],
        done: Callable[[Values], object],
        verb: str = "OK",
        note: str = "",
    ) -> None:
        super().__init__(parent)
        self.fields, self._done, self.error = fields, done, label(role="wrong")
        self.setWindowTitle(title)
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setContentsMargins(0, 0, 6, 0)
        for field in fields.values():
            form.addRow(literal(field.caption), field.widget)
        self.go = button(verb, self._submit, primary=True)
        self.go.setDefault(True)
        buttons = row(self.error, button("Cancel", self.reject), self.go)
        buttons.setStretch(0, 1)
        self.setLayout(column(*[label(note, "muted")] * bool(note), scrolling(form), buttons))
        height = form.sizeHint().height() + 80 + 50 * bool(note)
        self.resize(660, min(height, self.screen().availableSize().height() - 70))
        self.finished.connect(self.deleteLater)
        self.open()

    def _submit(self) -> None:
        self.go.setFocus()  # ends any edit in a table's cell
        try:
            self._done({name: field.value() for name, field in self.fields.items()})
        except InputError as error:
            self.error.setText(str(error))
        else:
            self.accept()
