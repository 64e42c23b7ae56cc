"""The editing commands, for toolbars, menus and shortcuts."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QToolBar, QWidget

from ontology.concept_map import Confidence
from ontology.formats import link_table, placed
from tutor_app.tutoring.edits import Editor
from tutor_app.ui.editor.canvas import Canvas
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import action

Key = QKeySequence.StandardKey


class EditActions:
    """Shortcuts work anywhere inside `owner`."""

    def __init__(self, owner: QWidget, canvas: Canvas, editor: Editor, *, confidence: bool) -> None:
        self._canvas, self._editor, board = canvas, editor, canvas.board

        def add(text: str, run: Callable[[], object], *keys: str | Key) -> QAction:
            return action(owner, text, lambda: attempt(owner, run), *keys)

        self.undo = add("Undo", editor.undo, Key.Undo)
        self.redo = add("Redo", editor.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self.add = add("Add concept", canvas.add_concept, "Ctrl+K")
        self.rename = add("Edit words", canvas.edit_selection)
        self.reverse = add("Reverse", lambda: editor.reverse(board.links), "Ctrl+R")
        self.delete = add("Delete", self._delete, Key.Delete, "Backspace")
        self.sure = add("Sure", lambda: self._toggle("sure"), "Ctrl+Shift+S")
        self.unsure = add("Unsure", lambda: self._toggle("unsure"), "Ctrl+Shift+U")
        for mark in (self.sure, self.unsure):
            mark.setCheckable(True)
            mark.setVisible(confidence)
        everything = add(
            "Select all", lambda: board.select(board.map.concepts, board.map.links), Key.SelectAll
        )
        paste = add("Paste links from a spreadsheet", self._paste, Key.Paste)
        self.arrange = add("Tidy", self._arrange, "Ctrl+T")
        self.fit = add("Fit", canvas.fit, "Ctrl+0")
        zoom_in = add("Zoom in", lambda: canvas.zoom_by(1.25), "Ctrl++", "Ctrl+=")
        zoom_out = add("Zoom out", lambda: canvas.zoom_by(0.8), "Ctrl+-")
        zoom_in.setIconText("+")
        zoom_out.setIconText("−")
        self._on_selection = (self.rename, self.reverse, self.sure, self.unsure, self.delete)
        self._view = (self.arrange, self.fit, zoom_out, zoom_in)
        self.menu = QMenu("&Map", owner)
        for group in (
            (self.undo, self.redo),
            (self.add, paste, everything),
            self._on_selection,
            self._view,
        ):
            self.menu.addActions(group)
            self.menu.addSeparator()
        canvas.menu_wanted.connect(self.menu.popup)
        board.changed.connect(self._enable)
        board.selected.connect(self._enable)
        self._enable()

    def fill(self, bar: QToolBar) -> None:
        for group in ((self.undo, self.redo), (self.add, *self._on_selection[1:]), self._view):
            bar.addActions(group)
            bar.addSeparator()

    def _enable(self) -> None:
        board = self._canvas.board
        self.undo.setEnabled(self._editor.can_undo)
        self.redo.setEnabled(self._editor.can_redo)
        self.rename.setEnabled(len(board.links) + len(board.concepts) == 1)
        self.delete.setEnabled(bool(board.links or board.concepts))
        for it in (self.reverse, self.sure, self.unsure):
            it.setEnabled(bool(board.links))
        marks = {board.map.links[key].confidence for key in board.links}
        self.sure.setChecked(marks == {"sure"})
        self.unsure.setChecked(marks == {"unsure"})

    def _toggle(self, confidence: Confidence) -> None:
        board = self._canvas.board
        already = all(board.map.links[key].confidence == confidence for key in board.links)
        self._editor.set_confidence(board.links, "normal" if already else confidence)

    def _delete(self) -> None:
        self._editor.delete(self._canvas.board.concepts, self._canvas.board.links)

    def _arrange(self) -> None:
        self._editor.arrange()
        self._canvas.fit()

    def _paste(self) -> None:
        self._editor.add_map(placed(link_table.from_text(QApplication.clipboard().text())))
        self._canvas.fit()
