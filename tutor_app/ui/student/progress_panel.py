"""Topics, mastery over time, and the finish."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from tutor_app.tutoring import patterns
from tutor_app.tutoring.standing import TopicStanding, mastery_over_time, topics
from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.tasks import run_task
from tutor_app.ui.theme import colours
from tutor_app.ui.widgets import Part, button, clear, column, fill, label, row, scrolling, tell

MOST_TOPICS = 30


class Trend(QWidget):
    """A line from 0 to 100%, drawn by hand because a plotting library would double the memory."""

    def __init__(self, values: list[float]) -> None:
        super().__init__()
        self._values = values * 2 if len(values) == 1 else values
        self.setFixedHeight(110)
        self.setAccessibleName(f"Average belief went from {values[0]:.0%} to {values[-1]:.0%}")

    def paintEvent(self, event: QPaintEvent) -> None:
        it, area = colours(), QRectF(self.rect()).adjusted(42, 8, -6, -22)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for share in (0, 0.5, 1):
                y = area.bottom() - share * area.height()
                painter.setPen(QColor(it.border))
                painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
                painter.setPen(QColor(it.muted))
                painter.drawText(
                    QRectF(0, y - 8, 38, 16), Qt.AlignmentFlag.AlignRight, f"{share:.0%}"
                )
            below = QRectF(area.left(), area.bottom() + 4, area.width(), 18)
            painter.drawText(below, Qt.AlignmentFlag.AlignLeft, "start")
            painter.drawText(below, Qt.AlignmentFlag.AlignRight, "now")
            step = area.width() / (len(self._values) - 1)
            points = [
                QPointF(area.left() + place * step, area.bottom() - value * area.height())
                for place, value in enumerate(self._values)
            ]
            painter.setPen(QPen(QColor(it.accent), 2.5))
            painter.drawPolyline(QPolygonF(points))


class ProgressPanel(QWidget):
    topic_chosen = Signal(str)

    def __init__(self, board: StudentBoard) -> None:
        super().__init__()
        self._session, self._body = board.session, column()
        self._body.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolling(self._body)))
        # Replaying the history is too slow for the frame in which a link is dropped.
        self._soon = QTimer(self, singleShot=True, interval=400)
        self._soon.timeout.connect(self.refresh)
        board.changed.connect(self._soon.start)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            clear(self._body)
            fill(self._body, [*self._parts(), None])

    def _parts(self) -> list[Part]:
        session = self._session
        if session.feedback_mode == "withheld":
            drawn = (
                f"Links drawn: {len(session.map.links)}. Answers: {len(session.history.responses)}."
            )
            return [label("Feedback comes from your instructor.", "heading"), label(drawn)]
        found = topics(session.learner, session.scope)
        mastered, total = sum(it.mastered for it in found), sum(len(it.concepts) for it in found)
        parts: list[Part] = [label(f"{mastered} of {total} concepts mastered", "heading")]
        if total and mastered == total:
            parts.append(label("✓ Finished. You can hand in your work.", "right"))
        else:
            how = "Mastery takes a 90% belief, and two right things that you drew or typed."
            parts.append(label(how, "muted"))
        parts += map(self._topic, found[:MOST_TOPICS])
        if values := mastery_over_time(session.learner, session.scope):
            parts += [label("Average belief over time", "strong"), Trend(values)]
        scores = session.learner.scores(session.scope)
        precision = "–" if scores.precision is None else f"{scores.precision:.0%}"
        text = (
            f"Checked links that are right (precision): {precision}\n"
            f"Course links found (recall): {scores.recall:.0%}\n"
            f"Likeness to the course (Goldsmith): {scores.closeness:.0%}\n"
            f"Structure (Novak): {scores.novak} points"
        )
        parts += [label("Your map", "strong"), label(text)]
        if patterns.prolog_available():
            parts.append(
                row(button("Look for a pattern in my mistakes", self._find_patterns), None)
            )
        return parts

    def _topic(self, topic: TopicStanding) -> Part:
        bar = QProgressBar(textVisible=False, maximum=len(topic.concepts), value=topic.mastered)
        bar.setAccessibleName(f"{topic.name}: concepts mastered")
        name = f"{'✓ ' * topic.finished}{topic.name}: {topic.mastered} of {len(topic.concepts)}"
        go = button("Practise", partial(self.topic_chosen.emit, topic.name))
        go.setAccessibleName(f"Practise {topic.name}")
        go.setEnabled(not topic.finished)
        line = row(column(label(name, "right" if topic.finished else ""), bar), go)
        line.setStretch(0, 1)
        return line

    def _find_patterns(self) -> None:
        nothing = "Your mistakes so far show no pattern."
        run_task(
            self.window(),
            "Looking for patterns",
            lambda progress: patterns.own_patterns(self._session.learner, progress),
            lambda found: tell(self, "\n\n".join(found) or nothing),
        )
