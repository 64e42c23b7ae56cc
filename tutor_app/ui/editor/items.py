"""The shapes on the canvas. Boxes are cached as pictures, so Python paints only what changed."""

from math import hypot

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsPolygonItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from tutor_app.ui.editor.board import Mark
from tutor_app.ui.theme import colours

CONCEPT_WIDTH, PHRASE_WIDTH, LONG_WIDTH = 130, 110, 165
GRIP, HANDLE, BAR = 16, 8, 15
_WRAP = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
_STROKES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
}


def _font(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    # Hinted text changes width with the zoom, and would wrap differently from how it was measured.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _measure(text: str, font: QFont, width: int) -> QRectF:
    width = LONG_WIDTH if len(text) > 60 else width
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e5), _WRAP, text)


def _breakable(text: str) -> str:
    """The text with places to wrap inside very long words."""
    pieces = ([word[at : at + 24] for at in range(0, len(word), 24)] for word in text.split(" "))
    return " ".join("\u200b".join(word) for word in pieces)


class Box(QGraphicsRectItem):
    def __init__(self, key: str, depth: int) -> None:
        super().__init__()
        self.key, self.chosen, self.text = key, False, ""
        self.body = QRectF()
        self.setZValue(depth)
        self.setPen(Qt.PenStyle.NoPen)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def resize(self, width: float, height: float, margin: float) -> None:
        self.body = QRectF(-width / 2, -height / 2, width, height)
        self.setRect(self.body.adjusted(-2, -2, 2, margin))
        self.update()

    def choose(self, chosen: bool) -> None:
        if chosen != self.chosen:
            self.chosen = chosen
            self.update()


class ConceptBox(Box):
    def __init__(self, key: str, *, editable: bool) -> None:
        super().__init__(key, 2)
        self._grip = GRIP if editable else 0
        self._percent: int | None = None

    def present(self, label: str, percent: int | None) -> None:
        text, had_bar = _breakable(label), self._percent is not None
        self._percent = percent
        if text != self.text or had_bar != (percent is not None):
            self.text, size = text, _measure(text, _font(14), CONCEPT_WIDTH)
            bar = 0 if percent is None else BAR
            self.resize(
                max(size.width(), 66) + 22 + self._grip, size.height() + 16 + bar, HANDLE + 2
            )
        self.update()

    def on_grip(self, point: QPointF) -> bool:
        return self.mapFromScene(point).x() < self.body.left() + self._grip + 2

    def on_handle(self, point: QPointF) -> bool:
        offset = self.mapFromScene(point) - QPointF(0, self.body.bottom())
        return hypot(offset.x(), offset.y()) <= HANDLE + 3

    def edge_towards(self, point: QPointF) -> QPointF:
        """Where a line from the centre to the point leaves the box."""
        way = point - self.pos()
        reach = max(
            abs(way.x()) / (self.body.width() / 2 + 3), abs(way.y()) / (self.body.height() / 2 + 3)
        )
        return self.pos() + way / max(reach, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        it, body = colours(), self.body
        painter.setPen(
            QPen(QColor(it.accent if self.chosen else it.muted), 2.5 if self.chosen else 1)
        )
        painter.setBrush(QColor(it.tint if self.chosen else it.surface))
        painter.drawRoundedRect(body, 9, 9)
        inner = body.adjusted(self._grip + 8, 6, -10, -6)
        painter.setPen(QColor(it.text))
        painter.setFont(_font(14))
        painter.drawText(
            inner.adjusted(0, 0, 0, 0 if self._percent is None else -BAR), _WRAP, self.text
        )
        if self._percent is not None:
            painter.setPen(QColor(it.muted))
            painter.setFont(_font(11))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(inner.adjusted(0, 0, 2, 2), corner, f"{self._percent}%")
            track = QRectF(inner.left(), inner.bottom() - 7, inner.width() - 32, 5)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in ((it.border, 1.0), (it.accent, self._percent / 100)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(track.adjusted(0, 0, (share - 1) * track.width(), 0), 2, 2)
        if self._grip:
            self._paint_controls(painter)

    def _paint_controls(self, painter: QPainter) -> None:
        it, body = colours(), self.body
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(it.muted))
        for x in (7, 12):
            for y in (-5, 0, 5):
                painter.drawEllipse(QPointF(body.left() + x, y), 1.1, 1.1)
        if self.chosen:
            centre = QPointF(0, body.bottom())
            painter.setBrush(QColor(it.accent))
            painter.drawEllipse(centre, HANDLE, HANDLE)
            painter.setPen(QPen(QColor(it.on_accent), 1.6))
            for arm in (QPointF(4, 0), QPointF(0, 4)):
                painter.drawLine(centre - arm, centre + arm)


class LinkBox(Box):
    """A link's words, which own its line and arrowhead."""

    def __init__(self, key: str) -> None:
        super().__init__(key, 1)
        self.line, self.head = QGraphicsPathItem(), QGraphicsPolygonItem()
        self.line.setData(0, key)
        self.head.setPen(Qt.PenStyle.NoPen)
        self._mark = Mark()

    def present(self, words: str, mark: Mark) -> None:
        self._mark = mark
        self.text = _breakable(f"{mark.symbol}\u00a0{words}".strip() or "—")
        size = _measure(self.text, _font(12), PHRASE_WIDTH)
        self.resize(size.width() + 14, size.height() + 6, 2)
        self._restyle()

    def choose(self, chosen: bool) -> None:
        if chosen != self.chosen:
            super().choose(chosen)
            self._restyle()

    def _restyle(self) -> None:
        mark = self._mark
        colour = QColor(getattr(colours(), mark.tone))
        self.line.setPen(QPen(colour, mark.width + 1.6 * self.chosen, _STROKES[mark.stroke]))
        self.head.setBrush(colour)

    def near_line(self, point: QPointF, reach: float) -> bool:
        """Qt counts the whole inside of a curve as part of it, so this tests the stroke alone."""
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * reach)
        return stroker.createStroke(self.line.path()).contains(point)

    def route(self, source: ConceptBox, target: ConceptBox, middle: QPointF) -> None:
        """Run from one box to the other through `middle`, where the words sit."""
        if source is target:
            start = source.edge_towards(middle + QPointF(-60, 0))
            end = source.edge_towards(middle + QPointF(60, 0))
            control = middle + QPointF(55, -12)
            path = QPainterPath(start)
            path.cubicTo(middle + QPointF(-55, -12), control, end)
        else:
            start, end = source.edge_towards(middle), target.edge_towards(middle)
            control = middle * 2 - (start + end) / 2
            path = QPainterPath(start)
            path.quadTo(control, end)
        way = end - control
        way /= hypot(way.x(), way.y()) or 1
        across, base = QPointF(-way.y(), way.x()) * 5, end - way * 12
        self.line.setPath(path)
        self.head.setPolygon(QPolygonF([end + way, base + across, base - across]))
        self.setPos(middle)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        it = colours()
        painter.setPen(QPen(QColor(it.accent), 2) if self.chosen else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(it.tint if self.chosen else it.canvas))
        painter.drawRoundedRect(self.body, 7, 7)
        painter.setPen(QColor(getattr(it, self._mark.tone)))
        painter.setFont(_font(12))
        painter.drawText(self.body.adjusted(5, 0, -5, 0), _WRAP, self.text)
