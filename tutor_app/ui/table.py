"""A read-only, sortable table of plain values."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from tutor_app.figures import Percent as Percent
from tutor_app.figures import shown
from tutor_app.ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
WIDEST_COLUMN = 340


class _Rows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headings: Sequence[str] = ()
        self.rows: list[tuple[int, Sequence[object]]] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.headings[section]
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return shown(self.rows[index.row()][1][index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.data(index))
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(row: tuple[int, Sequence[object]]) -> tuple[float, str]:
            value = row[1][column] if column >= 0 else row[0]
            return (
                (value, "") if isinstance(value, int | float) else (-1e308, str(value).casefold())
            )

        self.beginResetModel()
        self.rows.sort(key=key, reverse=column >= 0 and order == Qt.SortOrder.DescendingOrder)
        self.endResetModel()


class Table(QTableView):
    """Rows are numbered as they were given, however they are sorted on screen."""

    picked = Signal(int)
    opened = Signal(int)

    def __init__(self, name: str, stretch: int = -1) -> None:
        super().__init__()
        self._rows, self._stretch = _Rows(), stretch
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setResizeContentsPrecision(40)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.selectionModel().currentRowChanged.connect(self._pick)
        self.activated.connect(lambda index: self.opened.emit(self._rows.rows[index.row()][0]))

    def wrap_rows(self) -> None:
        """Show long cells in full. It is slow for thousands of rows."""
        self.setWordWrap(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self._rows.rows[index.row()][0])

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        self._rows.beginResetModel()
        self._rows.headings, self._rows.rows = headings, list(enumerate(rows))
        self._rows.endResetModel()
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.resizeColumnsToContents()
        for column in range(len(headings)):
            self.setColumnWidth(column, min(self.columnWidth(column) + 8, WIDEST_COLUMN))
        if headings:
            header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
            header.setSectionResizeMode(
                self._stretch % len(headings), QHeaderView.ResizeMode.Stretch
            )

    def chosen(self) -> list[int]:
        return sorted(self._rows.rows[it.row()][0] for it in self.selectionModel().selectedRows())

    def choose(self, number: int) -> None:
        for place, (given, _) in enumerate(self._rows.rows):
            if given == number:
                self.selectRow(place)
