"""The desk's page on how the class went about each problem and map."""

from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from inference.strategy.settings import FEWEST_STUDENTS, FEWEST_VIEWS
from inference.worker import run_in_worker
from tutor_app.classroom import strategy_model
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.strategies import Attempt, TaskStrategies
from tutor_app.extras import has_research
from tutor_app.ui.strategy_reasons import StrategyReasons
from tutor_app.ui.table import Percent, Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, column, label, panel, row

SIDE_WIDTH = 340
SCORES = {"problem": "Right first time", "map": "Topic's links drawn right"}
NOTHING = (
    "No strategies yet. They come from multi-step problems, and from maps drawn in MapTutor: "
    "an imported map has no order."
)


class StrategiesPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._found: list[TaskStrategies] = []
        self._chosen: TaskStrategies | None = None
        self._attempts: list[Attempt] = []
        self._names: dict[str, str] = {}
        self._links: strategy_model.Links = []
        self._simulated = False
        self._model: bytes | None = None
        self.summary, self.typical = label("", "muted"), label()
        self.tasks = Table("Problems and maps", stretch=0)
        self.strategies, self.students = Table("Strategies", stretch=0), Table("Who used it")
        self.tasks.picked.connect(self._show_task)
        self.strategies.picked.connect(self._show_strategy)
        self.tasks.setFixedWidth(SIDE_WIDTH)
        self.student, self.reasons = QComboBox(), StrategyReasons()
        self.student.setAccessibleName("Student")
        self.student.currentIndexChanged.connect(lambda: self.reasons.show_explanation(None))
        self.predict = button("Predict and explain", self._predict, primary=True)
        self.tabs = QTabWidget()
        counted = column(self.strategies, self.typical, self.students)
        counted.setStretch(0, 2)
        counted.setStretch(2, 3)
        self.tabs.addTab(panel(counted), "The class")
        asking = row(self.student, self.predict, None)
        self.tabs.addTab(panel(column(asking, self.reasons)), "Predict for a student")
        self._body = panel(row(self.tasks, self.tabs))
        layout = column(self.summary, self._body, None)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_class(self, classroom: Classroom, found: list[TaskStrategies]) -> None:
        self._found, self._simulated = found, classroom.simulated
        attempts = [one for task in self._found for it in task.strategies for one in it.attempts]
        links = strategy_model.links_of(classroom.tutor.course)
        if (attempts, links) != (self._attempts, self._links):
            self._attempts, self._links, self._model = attempts, links, None
        self._names = {key: it.name or key for key, it in classroom.students.items()}
        self.student.clear()
        for key, name in sorted(self._names.items(), key=lambda it: it[1].casefold()):
            self.student.addItem(name, key)
        obstacle = self._obstacle()
        self.tabs.setTabVisible(1, not obstacle)
        counted = f"Found by counting what students did. {obstacle}".strip()
        self.summary.setText(
            "Simulated class. " * self._simulated + (counted if attempts else NOTHING)
        )
        self._body.setVisible(bool(attempts))
        before, tasks = self._chosen, [it.task for it in self._found]
        rows = [(it.task.title, it.students) for it in self._found]
        self.tasks.show_rows(("Problem or map", "Students"), rows)
        self.tasks.choose(tasks.index(before.task) if before and before.task in tasks else 0)

    def _obstacle(self) -> str:
        if not strategy_model.supports_model(self._attempts):
            return (
                f"There is too little work to predict from: that takes {FEWEST_VIEWS} problems or "
                f"maps by {FEWEST_STUDENTS} students or more, and there are {len(self._attempts)}."
            )
        return "" if has_research() else "Predicting for a student needs the research tools."

    def _show_task(self, number: int) -> None:
        self._chosen = chosen = self._found[number]
        rows = [(it.name, len(it.attempts), Percent(it.score)) for it in chosen.strategies]
        self.strategies.show_rows(("Strategy", "Students", SCORES[chosen.task.kind]), rows)
        self.strategies.choose(0)
        self.reasons.show_explanation(None)

    def _show_strategy(self, number: int) -> None:
        if self._chosen:
            strategy = self._chosen.strategies[number]
            order = strategy.typical
            self.typical.setText(
                f"Typical order: {' → '.join(order[:12])}{' …' * (len(order) > 12)}"
            )
            rows = [
                (self._names[it.student], Percent(it.score), " → ".join(it.order))
                for it in strategy.attempts
            ]
            self.students.show_rows(("Student", SCORES[self._chosen.task.kind], "Order"), rows)

    def _predict(self) -> None:
        if self._model:
            self._explain(self._model)
            return
        given = strategy_model.fit_class, self._attempts, self._links, self._simulated
        title = "Learning this class's strategies"
        run_task(self, title, lambda it: run_in_worker(*given, progress=it), self._explain)

    def _explain(self, model: bytes) -> None:
        self._model = model
        if self._chosen:
            place = strategy_model.place_of(self._chosen.task)
            self.reasons.explain(self, model, self.student.currentData(), place)
