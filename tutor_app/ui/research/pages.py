"""The pages that show a fitted model. Whatever they show can be exported."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QSplitter, QWidget

from inference.knowledge.model import Rows
from inference.knowledge.results import write_csv
from tutor_app.ui.plot import Drawing, Plot
from tutor_app.ui.research import drawings
from tutor_app.ui.research.work import Fitted
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import attempt
from tutor_app.ui.widgets import button, choose_output, column, row

CSV = {".csv": "CSV table"}
ALL_SKILLS = "All skills"


class Figures(Table):
    """A table of rows with named cells. It shows them rounded, and exports them in full."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.rows: Rows = []
        self.export = button("Export table…", self._export)
        self.export.setEnabled(False)

    def show_figures(self, rows: Rows) -> None:
        self.rows = rows
        self.export.setEnabled(bool(rows))
        cells = [[_shown(value) for value in it.values()] for it in rows]
        self.show_rows(list(rows[0]) if rows else [], cells)

    def _export(self) -> None:
        if path := choose_output(self, "Export table", self.accessibleName(), CSV):
            attempt(self, lambda: write_csv(self.rows, path))


def _shown(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return round(value, 3) + 0.0 if isinstance(value, float) else value


class Chooser(QComboBox):
    """A list that may be long, so typing searches it."""

    def __init__(self, name: str) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(26)
        if completer := self.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    def offer(self, names: list[str]) -> None:
        self.blockSignals(True)
        self.clear()
        self.addItems(names)
        self.blockSignals(False)


class Page(QWidget):
    """It is filled when it comes into view, so a fit doesn't wait for plots that nobody opens."""

    def __init__(self, name: str, choosing: str) -> None:
        super().__init__()
        self.choice, self.figures = Chooser(choosing), Figures(name)
        self.choice.currentIndexChanged.connect(lambda: self.refresh())
        self.top = row(self.choice, None, self.figures.export)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(self.figures)
        self.setLayout(column(self.top, self.splitter))
        self.fitted: Fitted

    def show_fit(self, fitted: Fitted) -> None:
        if getattr(self, "fitted", None) is not fitted:
            self.fitted = fitted
            self.choice.offer(self.names())
            self.refresh()

    def names(self) -> list[str]:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError


class Parameters(Page):
    def __init__(self) -> None:
        super().__init__("Parameters", "Table")
        self.choice.setEditable(False)

    def names(self) -> list[str]:
        return [name.replace("_", " ").capitalize() for name in self.fitted.tables]

    def refresh(self) -> None:
        self.figures.show_figures(list(self.fitted.tables.values())[self.choice.currentIndex()])


class PlotPage(Page):
    def __init__(self, name: str, choosing: str) -> None:
        super().__init__(name, choosing)
        self.plot = Plot(name)
        self.splitter.insertWidget(0, self.plot)
        self.splitter.setSizes([700, 300])

    def show_both(self, rows: Rows, drawing: Drawing) -> None:
        self.figures.show_figures(rows)
        self.plot.show_drawing(drawing)


class LearningCurves(PlotPage):
    def __init__(self) -> None:
        super().__init__("Learning curve", "Skill")

    def names(self) -> list[str]:
        return [ALL_SKILLS, *self.fitted.study.seen.names]

    def refresh(self) -> None:
        place = self.choice.currentIndex()
        rows = self.fitted.study.learning_curve(place - 1 if place else None)
        title = f"Skill {self.choice.itemText(place)}" if place else ALL_SKILLS
        self.show_both(rows, lambda figure: drawings.learning_curve(figure, title, rows))


class ItemCurves(PlotPage):
    def __init__(self) -> None:
        super().__init__("Item curve", "Item")

    def names(self) -> list[str]:
        return self.fitted.study.item.names

    def refresh(self) -> None:
        place = self.choice.currentIndex()
        name = self.choice.itemText(place)
        rows = self.fitted.study.item_curve(place) if place >= 0 else []
        item = next((it for it in self.fitted.tables.get("items", []) if it["item"] == name), {})
        title = f"Item {name}" if place >= 0 else "This log has no items"
        self.show_both(rows, lambda figure: drawings.item_curve(figure, title, rows, item))


class Traces(PlotPage):
    def __init__(self) -> None:
        super().__init__("Student's trace", "Student")
        self.skill = Chooser("Skill")
        self.skill.currentIndexChanged.connect(lambda: self._draw())
        self.top.insertWidget(1, self.skill)
        self._rows: Rows = []

    def names(self) -> list[str]:
        return self.fitted.study.student.names

    def refresh(self) -> None:
        self._rows = self.fitted.study.trace(self.choice.currentIndex())
        self.skill.offer([ALL_SKILLS, *dict.fromkeys(row["skill"] for row in self._rows)])
        self._draw()

    def _draw(self) -> None:
        place = self.skill.currentIndex()
        skill, student = (
            self.skill.itemText(place),
            self.choice.itemText(self.choice.currentIndex()),
        )
        rows = [row for row in self._rows if not place or row["skill"] == skill]
        title = f"Student {student}, {f'skill {skill}' if place else 'all skills'}"
        self.show_both(rows, lambda figure: drawings.trace(figure, title, rows))
