"""The class's maps laid over the course."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QSlider

from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.overview import MOST_LINKS, SIGNS, ClassLink, Layer, class_links, overlay
from tutor_app.ui.desk.section import Evidence, Section, split
from tutor_app.ui.editor.board import Board, Mark
from tutor_app.ui.editor.canvas import Canvas
from tutor_app.ui.table import Table
from tutor_app.ui.widgets import check_box, column, label, row

_LOOKS: dict[Layer, tuple[str, str]] = {
    "drawn": ("right", "solid"),
    "unchecked": ("pending", "dotted"),
    "missing": ("muted", "dotted"),
    "wrong": ("wrong", "dashed"),
    "extra": ("pending", "dashed"),
}


class ClassMap(Section[list[ClassLink]]):
    def __init__(self) -> None:
        super().__init__()
        self._links: list[ClassLink] = []
        self.shown: dict[str, ClassLink] = {}
        self.board = Board(self)
        self.canvas = Canvas(self.board, "No link is shared by this many students.")
        self.table, self.evidence = Table("The links on the class's map", stretch=0), Evidence(self)
        self.table.wrap_rows()
        self.topic, self._count = QComboBox(), label(wrap=False)
        self.topic.setAccessibleName("Topic")
        self.threshold = QSlider(Qt.Orientation.Horizontal)
        self.threshold.setMinimum(1)
        self.threshold.setAccessibleName("Fewest students")
        self.layers = {it: check_box(f"{SIGNS[it]} {it}", True) for it in _LOOKS}
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self.redraw)
        for signal in (
            self.topic.activated,
            self.threshold.valueChanged,
            *(it.toggled for it in self.layers.values()),
        ):
            signal.connect(lambda: self._soon.start())
        self.board.selected.connect(self._pick)
        self.table.picked.connect(lambda place: self.board.reveal(links=[list(self.shown)[place]]))
        side = split(self.table, self.evidence, (1, 1), down=True)
        layout = column(
            row(self.topic, *self.layers.values(), self.threshold, self._count),
            split(self.canvas, side, (7, 3)),
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def compute(self, classroom: Classroom, progress: Progress) -> list[ClassLink]:
        return class_links(classroom)

    def present(self, result: list[ClassLink]) -> None:
        self._links, size = result, max(1, len(self.classroom.learners))
        topics = [it for it in self.classroom.tutor.course.topics if it]
        current = self.topic.currentText() or next(iter(topics), "")
        self.topic.clear()
        self.topic.addItems(["All topics", *topics])
        self.topic.setCurrentText(current)
        if self.threshold.maximum() != size:
            self.threshold.setMaximum(size)
            self.threshold.setValue(max(1, round(size / 8)))
        self.redraw()

    def redraw(self) -> None:
        self._soon.stop()
        layers = [layer for layer, box in self.layers.items() if box.isChecked()]
        topic = self.topic.currentText() if self.topic.currentIndex() else None
        drawn, self.shown = overlay(self._links, layers, self.threshold.value(), topic)
        marks = {}
        for key, link in self.shown.items():
            width = (
                1.2 + 4 * (link.layer != "missing") * len(link.students) / self.threshold.maximum()
            )
            marks[key] = Mark(
                f"{SIGNS[link.layer]}{len(link.students)}", link.layer, *_LOOKS[link.layer], width
            )
        self.board.select()
        self.board.show(drawn, marks)
        self.canvas.fit()
        cut = f", first {MOST_LINKS} links" * (len(self.shown) == MOST_LINKS)
        self._count.setText(f"{self.threshold.value()} or more students{cut}")
        rows = [(str(it.words), it.layer, len(it.students)) for it in self.shown.values()]
        self.table.show_rows(("Link", "", "Students"), rows)

    def _pick(self) -> None:
        rows = [it for key in self.board.links for it in self.shown[key].students.items()]
        self.evidence.show_evidence(
            ("In their words",), ((who, words or "(not drawn)") for who, words in rows)
        )
