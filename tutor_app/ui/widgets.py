"""Small widgets that keep users' text as text: Qt would otherwise read it as HTML."""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QDialog,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

DETAILS_SHOWN = 4
# None stands for a stretch.
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """`role` is title, heading, lead, strong, muted, right, wrong or pending."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    widget.setText(text)
    return widget


def restyle(widget: QLabel, text: str, role: str = "") -> None:
    widget.setText(text)
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def tooltip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For buttons, tabs and menus, which read & as a shortcut."""
    return text.replace("&", "&&")


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setProperty("primary", primary)
    widget.setAutoDefault(True)
    widget.clicked.connect(lambda: action())
    return widget


def check_box(text: str, checked: bool) -> QCheckBox:
    widget = QCheckBox(literal(text))
    widget.setChecked(checked)
    return widget


def action(
    owner: QWidget, text: str, run: Callable[[], object], *keys: str | QKeySequence.StandardKey
) -> QAction:
    """A command whose shortcuts work while `owner` is on screen."""
    command = QAction(text, owner)
    command.setShortcuts([QKeySequence(key) for key in keys])
    if keys:
        shortcut = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        command.setToolTip(f"{command.iconText()} ({shortcut})")
    command.triggered.connect(lambda: run())
    owner.addAction(command)
    return command


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say the text without moving the focus."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def fill(layout: QBoxLayout, parts: Iterable[Part]) -> None:
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def row(*parts: Part) -> QHBoxLayout:
    layout = QHBoxLayout()
    fill(layout, parts)
    return layout


def column(*parts: Part) -> QVBoxLayout:
    layout = QVBoxLayout()
    fill(layout, parts)
    return layout


def panel(layout: QLayout, *, card: bool = False) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", card)
    frame.setLayout(layout)
    return frame


def beside(main: QWidget, side: QWidget, widths: list[int]) -> QSplitter:
    """`main` takes any room that the window gains."""
    body = QSplitter(childrenCollapsible=False)
    body.addWidget(main)
    body.addWidget(side)
    body.setStretchFactor(0, 1)
    body.setSizes(widths)
    return body


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(layout))
    return area


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "MapTutor", "", parent=parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def tell(
    parent: QWidget, text: object, *, error: bool = False, details: Sequence[str] = ()
) -> None:
    """The first few `details` are shown, and the rest are behind a button."""
    icon = QMessageBox.Icon.Warning if error else QMessageBox.Icon.Information
    box = _box(parent, icon, "\n\n".join([str(text), *details[:DETAILS_SHOWN]]))
    if len(details) > DETAILS_SHOWN:
        box.setDetailedText("\n\n".join(details))
    box.open()


def confirm(
    parent: QWidget, text: str, verb: str, action: Callable[[], object], details: Sequence[str] = ()
) -> None:
    """Run `action` if the user presses the button named `verb`. `details` are behind a button."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    box.setDetailedText("\n".join(details))
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def offer_choices(
    parent: QWidget, question: str, choices: Mapping[str, Callable[[], object]]
) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("MapTutor")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def choose(text: str) -> None:
        dialog.accept()
        choices[text]()

    buttons = (button(text, partial(choose, text)) for text in choices)
    dialog.setLayout(
        column(label(question, "heading"), *buttons, row(None, button("Cancel", dialog.reject)))
    )
    dialog.setMinimumWidth(440)
    dialog.open()


def choose_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", kinds)[0]]


def choose_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, "", kinds)[0]
    return Path(name) if name else None


def choose_output(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` maps endings to descriptions. The path returned has the ending that was chosen."""
    filters = {f"{text} (*{ending})": ending for ending, text in kinds.items()}
    dialog = QFileDialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
