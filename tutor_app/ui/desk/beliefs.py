"""Students by concepts as a heat map, and how it changed over time."""

from datetime import datetime
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PySide6.QtCore import QAbstractTableModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QCheckBox, QHeaderView, QSlider, QTableView, QTabWidget

from inference.belief.network import Floats
from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.overview import beliefs_over_time
from tutor_app.tutoring.why import reasons
from tutor_app.ui.desk.section import Section
from tutor_app.ui.plot import Plot
from tutor_app.ui.table import ROOT, Index
from tutor_app.ui.theme import colours
from tutor_app.ui.widgets import column, label, panel, row, tooltip

Result = tuple[list[datetime], Floats]
Role = Qt.ItemDataRole
CELL, HEADING, MOST_TOPICS = 27, 150, 10


class _Cells(QAbstractTableModel):
    """The first row is the class's mean."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.labels: list[str] = []
        self.values: Floats = np.empty((0, 0))
        self.middle = 0.5

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.values)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.labels)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        text = (self.labels if orientation == Qt.Orientation.Horizontal else self.names)[section]
        return (
            text
            if role == Role.DisplayRole
            else tooltip(text)
            if role == Role.ToolTipRole
            else None
        )

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Role.DisplayRole:
            return str(min(99, round(100 * self.values[index.row(), index.column()])))
        if role == Role.BackgroundRole:
            away = self.values[index.row(), index.column()] - self.middle
            colour = QColor(colours().accent if away > 0 else colours().wrong)
            colour.setAlphaF(min(0.6, abs(away) * 1.2))
            return colour
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None


class _Upright(QHeaderView):
    def sectionSizeFromContents(self, section: int) -> QSize:
        return QSize(CELL, HEADING)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        text = self.model().headerData(section, Qt.Orientation.Horizontal, Role.DisplayRole)
        painter.save()
        painter.setPen(QColor(colours().text))
        painter.translate(rect.left(), rect.bottom())
        painter.rotate(-90)
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, HEADING - 8)
        painter.drawText(QRect(4, 0, HEADING, rect.width()), Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()


class Beliefs(Section[Result]):
    def __init__(self) -> None:
        super().__init__()
        self._cells, self.grid, self.plot = _Cells(), QTableView(), Plot("Beliefs over time")
        self._times: list[datetime] = []
        self._beliefs: Floats = np.empty((0, 0, 0))
        self._concepts: list[int] = []
        self.grid.setHorizontalHeader(_Upright(Qt.Orientation.Horizontal, self.grid))
        self.grid.setModel(self._cells)
        self.grid.setAccessibleName("Belief in percent, by student and concept")
        self.grid.setShowGrid(False)
        self.grid.setTabKeyNavigation(False)
        self.grid.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.grid.verticalHeader().setMaximumWidth(220)
        for header in (self.grid.horizontalHeader(), self.grid.verticalHeader()):
            header.setMinimumSectionSize(CELL)
            header.setDefaultSectionSize(CELL)
        self.grid.selectionModel().currentChanged.connect(self._explain)
        self.grid.activated.connect(self._open)
        self.time, self._when = QSlider(Qt.Orientation.Horizontal), label(wrap=False)
        self.time.setAccessibleName("As of")
        self.change, self.why = QCheckBox("Show the change since then"), label(role="muted")
        self.why.setFixedHeight(self.fontMetrics().lineSpacing() * 4)
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.time.valueChanged.connect(self._fill)
        self.change.toggled.connect(self._fill)
        self.tabs = QTabWidget()
        self.tabs.addTab(
            panel(column(row(self._when, self.time, self.change), self.grid, self.why)), "Heat map"
        )
        self.tabs.addTab(self.plot, "Over time")
        self.tabs.currentChanged.connect(lambda: self.plot.show_drawing(self._draw))
        self.setLayout(column(self.tabs))

    def compute(self, classroom: Classroom, progress: Progress) -> Result:
        times, beliefs = beliefs_over_time(classroom, progress=progress)
        return times, beliefs if times else np.array(
            [[it.beliefs for it in classroom.learners.values()]]
        )

    def present(self, result: Result) -> None:
        self._times, self._beliefs = result
        topics, scope = self.classroom.tutor.course.topics.values(), self.classroom.scope
        self._concepts = [it for members in topics for it in members if it in scope]
        self.time.setMaximum(len(self._beliefs) - 1)
        self.time.setValue(self.time.maximum())
        for widget in (self.time, self.change):
            widget.setEnabled(bool(self._times))
        self.why.setText("Pick a cell to see its evidence. Double-click to open the student's map.")
        self._fill()
        self.tabs.setCurrentIndex(0)

    def _fill(self) -> None:
        classroom, cells, step = self.classroom, self._cells, self.time.value()
        cells.beginResetModel()
        cells.values, cells.middle = np.empty((0, 0)), 0.0 if self.change.isChecked() else 0.5
        if classroom.learners:
            values = (
                self._beliefs[-1] - self._beliefs[step]
                if self.change.isChecked()
                else self._beliefs[step]
            )
            cells.values = np.vstack([values.mean(axis=0), values])[:, self._concepts]
        cells.names = ["Class average", *map(classroom.name, classroom.learners)]
        cells.labels = [classroom.tutor.course.labels[it] for it in self._concepts]
        cells.endResetModel()
        when = (
            f"As of {self._times[step].astimezone():%d %b, %H:%M}"
            if self._times
            else "Imported maps have no history."
        )
        self._when.setText(when)

    def _student(self, index: Index) -> str | None:
        return list(self.classroom.learners)[index.row() - 1] if index.row() > 0 else None

    def _explain(self, index: Index) -> None:
        if student := self._student(index):
            found = reasons(self.classroom.learners[student], self._concepts[index.column()])
            about = f"{self.classroom.name(student)}, {self._cells.labels[index.column()]}, now:"
            self.why.setText(" ".join([about, *(it.text for it in found[1:] or found)]))

    def _open(self, index: Index) -> None:
        if student := self._student(index):
            self.student_wanted.emit(student)

    def _draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        axes.set(ylim=(0, 1), ylabel="Class's average belief")
        topics = (
            list(self.classroom.tutor.course.topics.items())[:MOST_TOPICS] if self._times else []
        )
        for marker, (topic, concepts) in zip("osD^v<>ph*", topics, strict=False):
            means = self._beliefs[:, :, concepts].mean(axis=(1, 2))
            axes.plot(np.array(self._times), means, marker=marker, label=f" {topic or 'Concepts'}")
        if topics:
            axes.legend()
            axes.tick_params(axis="x", rotation=20)
        else:
            axes.set_title("Imported maps have no history.")
