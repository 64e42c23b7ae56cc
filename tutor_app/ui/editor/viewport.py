"""Looking at a map: zoom, pan and fit."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from tutor_app.ui.editor.board import Board
from tutor_app.ui.editor.scene import MapScene
from tutor_app.ui.theme import colours

SMALLEST, LARGEST = 0.05, 3.0
EXTENT = 500_000


class MapViewport(QGraphicsView):
    def __init__(self, board: Board, empty: str = "") -> None:
        super().__init__()
        self.board, self.shapes, self._empty = board, MapScene(board), empty
        self._untouched, self._was_empty = True, True
        self.setScene(self.shapes)
        self.setSceneRect(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setBackgroundBrush(QColor(colours().canvas))
        self.setAccessibleName("Map")
        board.pointed.connect(self.bring_into_view)
        board.changed.connect(self._repaint_notice)

    def _repaint_notice(self) -> None:
        if self._was_empty or not self.board.map.concepts:
            self.viewport().update()
        self._was_empty = not self.board.map.concepts

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_by(self, factor: float, around: QPoint | None = None) -> None:
        self._untouched = False
        around = self.viewport().rect().center() if around is None else around
        fixed = self.mapToScene(around)
        zoom = min(LARGEST, max(SMALLEST, self.zoom * factor))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.pan(around - self.mapFromScene(fixed))

    def pan(self, by: QPoint) -> None:
        self._untouched = False
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())

    def fit(self) -> None:
        self._frame(self.shapes.itemsBoundingRect(), 1.0)

    def _frame(self, area: QRectF, most: float) -> None:
        area, room = area.adjusted(-30, -30, 30, 30), self.viewport().rect()
        zoom = max(SMALLEST, min(most, room.width() / area.width(), room.height() / area.height()))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.centerOn(area.center())

    def bring_into_view(self, concepts: list[str]) -> None:
        area = QRectF()
        for key in concepts:
            if box := self.shapes.concepts.get(key):
                area |= box.sceneBoundingRect()
        seen = self.mapToScene(self.viewport().rect()).boundingRect()
        if area.isNull() or seen.contains(area):
            return
        if area.width() + 60 < seen.width() and area.height() + 60 < seen.height():
            self.ensureVisible(area, 24, 24)
        else:
            self._frame(area, self.zoom)

    def centre(self) -> QPointF:
        return self.mapToScene(self.viewport().rect().center())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position().toPoint())
        else:
            by = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not by.x()
            self.pan(by.transposed() if sideways else by)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._untouched:
            self.fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.scene():
            self.setBackgroundBrush(QColor(colours().canvas))
            self.shapes.restyle()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.board.map.concepts:
            painter.resetTransform()
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * 1.3)
            painter.setFont(font)
            painter.setPen(QColor(colours().muted))
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(self.viewport().rect().adjusted(30, 0, -30, 0), flags, self._empty)
