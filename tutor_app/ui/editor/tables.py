"""The map as editable text, for the keyboard and for screen readers."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QHeaderView,
    QSplitter,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ontology.spec import Triple
from tutor_app.ui.editor.board import Board
from tutor_app.ui.editor.entry import Entry
from tutor_app.ui.table import ROOT, Index
from tutor_app.ui.tasks import attempt
from tutor_app.ui.theme import colours
from tutor_app.ui.widgets import button, column, row, tooltip

Role = Qt.ItemDataRole


class _Rows(QAbstractTableModel):
    """One row per key. All columns but the last can be edited."""

    headings: tuple[str, ...]

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.board = board
        self.keys = self.current_keys()

    def current_keys(self) -> list[str]:
        raise NotImplementedError

    def sync(self) -> None:
        """Rows keep their places, so the keyboard's position survives an edit."""
        now = self.current_keys()
        kept, had = set(now), set(self.keys)
        for place in reversed([place for place, key in enumerate(self.keys) if key not in kept]):
            self.beginRemoveRows(ROOT, place, place)
            del self.keys[place]
            self.endRemoveRows()
        if new := [key for key in now if key not in had]:
            self.beginInsertRows(ROOT, len(self.keys), len(self.keys) + len(new) - 1)
            self.keys += new
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if is_heading else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() < len(self.headings) - 1 else _FIXED


_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = {int(it) for it in (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole)}
_ANSWERED_ROLES = _TEXT_ROLES | {int(Role.ToolTipRole), int(Role.ForegroundRole)}


class _Links(_Rows):
    headings = ("From", "Relation", "To", "")

    def current_keys(self) -> list[str]:
        return list(self.board.map.links)

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ANSWERED_ROLES:
            return None
        key = self.keys[index.row()]
        link = self.board.map.links.get(key)
        if link is None:
            return None
        if index.column() < 3:
            text = self.board.map.triple(link)[index.column()]
            return (
                text if role in _TEXT_ROLES else tooltip(text) if role == Role.ToolTipRole else None
            )
        mark = self.board.mark(key)
        if role == Role.ForegroundRole:
            return QColor(getattr(colours(), mark.tone))
        sureness = "" if link.confidence == "normal" else f", marked {link.confidence}"
        return (
            mark.symbol if role == Role.DisplayRole else (mark.caption or "No verdict") + sureness
        )

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        key, editor = self.keys[index.row()], self.board.editor
        if editor is None or (index.column() != 1 and not value.strip()):
            return False
        words = list(editor.map.triple(editor.map.links[key]))
        words[index.column()] = value
        editor.write_link(Triple(*words), key)
        return True


class _Concepts(_Rows):
    headings = ("Concept", "Belief")

    def current_keys(self) -> list[str]:
        return list(self.board.map.concepts)

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _TEXT_ROLES:
            return None
        key = self.keys[index.row()]
        if key not in self.board.map.concepts:
            return None
        if index.column() == 0:
            return self.board.map.concepts[key].label
        belief = self.board.belief(key)
        return "" if belief is None else f"{min(max(belief, 0.01), 0.99):.0%}"

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if self.board.editor and value.strip():
            self.board.editor.rename(self.keys[index.row()], value)
        return bool(value.strip())


class _Offering(QStyledItemDelegate):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._board = board

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        offers = self._board.relation_offers if index.column() == 1 else self._board.label_offers
        return Entry(
            index.model().headerData(index.column(), Qt.Orientation.Horizontal), offers, parent
        )


class _Table(QTableView):
    def __init__(
        self,
        name: str,
        rows: _Rows,
        chosen: Callable[[], set[str]],
        choose: Callable[[list[str]], None],
    ) -> None:
        super().__init__()
        self._rows, self._chosen, self._choose, self._following = rows, chosen, choose, False
        self.setModel(rows)
        self.setAccessibleName(name)
        self.setAccessibleDescription("Press F2 to edit a cell, and Delete to remove its row.")
        self.setItemDelegate(_Offering(rows.board))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 6)
        header, last = self.horizontalHeader(), rows.columnCount() - 1
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(last, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(last, 60 if rows.headings[last] else 34)
        rows.board.changed.connect(self._sync)
        rows.board.selected.connect(self._follow)
        self.selectionModel().selectionChanged.connect(self._lead)

    def _sync(self) -> None:
        self._following = True
        self._rows.sync()
        self._following = False
        self.viewport().update()
        self._lead() if self.hasFocus() else self._follow()

    def _selected(self) -> list[str]:
        return [self._rows.keys[index.row()] for index in self.selectionModel().selectedRows()]

    def _lead(self) -> None:
        if not self._following:
            self._choose(self._selected())

    def _follow(self) -> None:
        chosen, selection = self._chosen(), QItemSelection()
        if chosen == set(self._selected()):
            return
        places = [self._rows.index(n, 0) for n, key in enumerate(self._rows.keys) if key in chosen]
        for index in places:
            selection.select(index, index)
        flag = QItemSelectionModel.SelectionFlag
        self._following = True
        self.selectionModel().select(selection, flag.ClearAndSelect | flag.Rows)
        if places:
            self.selectionModel().setCurrentIndex(places[0], flag.NoUpdate)
        self._following = False


class MapTables(QWidget):
    def __init__(self, board: Board, *, with_beliefs: bool = True) -> None:
        super().__init__()
        self._board = board
        self.entries = (
            Entry("From", board.label_offers),
            Entry("Relation", board.relation_offers),
            Entry("To", board.label_offers),
        )
        for entry in self.entries:
            entry.returnPressed.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self.links = _Table(
            "Links", _Links(board), lambda: board.links, lambda it: board.reveal(links=it)
        )
        self.concepts = _Table("Concepts", _Concepts(board), lambda: board.concepts, board.reveal)
        self.concepts.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.concepts.setColumnHidden(1, not with_beliefs)
        both = QSplitter(Qt.Orientation.Vertical)
        both.addWidget(self.links)
        both.addWidget(self.concepts)
        both.setSizes([2000, 1000])
        self.setLayout(column(row(*self.entries, button("Add", self._add)), both))

    def _add(self) -> None:
        """Enter moves on to the next empty box, and adds the link once both ends are there."""
        source, relation, target = self.entries
        editor, words = self._board.editor, Triple(*(it.text().strip() for it in self.entries))
        if not words.source:
            source.setFocus()
        elif not words.target:
            (relation if self.focusWidget() is source and not words.relation else target).setFocus()
        elif editor and attempt(self, lambda: self._board.reveal(links=[editor.write_link(words)])):
            for entry in self.entries:
                entry.clear()
            source.setFocus()
