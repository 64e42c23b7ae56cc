"""Mouse and keyboard on the map. Each gesture ends in one of the editor's operations."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen
from PySide6.QtWidgets import QApplication, QGraphicsLineItem, QRubberBand

from tutor_app.tutoring.edits import Editor
from tutor_app.ui.editor.board import Board
from tutor_app.ui.editor.entry import InlineEntry
from tutor_app.ui.editor.items import Box, ConceptBox, LinkBox
from tutor_app.ui.editor.viewport import MapViewport
from tutor_app.ui.theme import colours

Gesture = Literal["pan", "band", "move", "link"]
HOW_TO = (
    "Double-click anywhere to add a concept.\n\n"
    "Drag from it to another concept to link them,\n"
    "or into empty space to add and link at once.\n\n"
    "Prefer the keyboard? Press Ctrl+L."
)
_ARROWS = {
    Qt.Key.Key_Left: QPoint(-20, 0),
    Qt.Key.Key_Right: QPoint(20, 0),
    Qt.Key.Key_Up: QPoint(0, -20),
    Qt.Key.Key_Down: QPoint(0, 20),
}
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Canvas(MapViewport):
    menu_wanted = Signal(QPoint)

    def __init__(self, board: Board, empty: str = HOW_TO) -> None:
        super().__init__(board, empty)
        self.entry = InlineEntry(self)
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self)
        self._thread = QGraphicsLineItem()
        self._gesture: Gesture | None = None
        self._pressed = self._last = QPoint()
        self._held: Box | None = None
        self._dragged = False
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleDescription("A drawing. The link table holds the same map as text.")
        board.changed.connect(self._abandon)

    def _abandon(self) -> None:
        """A change from elsewhere, such as an undo in mid-drag, ends the gesture."""
        gesture, self._gesture = self._gesture, None
        self._band.hide()
        self._hide_thread()
        self.entry.abandon()
        if gesture == "move":
            self.shapes.restyle()

    def _hide_thread(self) -> None:
        if self._thread.scene():
            self.shapes.removeItem(self._thread)

    def _box_at(self, at: QPoint) -> Box | None:
        return self.shapes.box_at(self.mapToScene(at), 3 / self.zoom)

    def _gesture_at(self, at: QPoint, box: Box | None) -> Gesture:
        if not self.board.editor:
            return "pan"
        if not isinstance(box, ConceptBox):
            return "band"
        point = self.mapToScene(at)
        return "move" if box.on_grip(point) or (box.chosen and not box.on_handle(point)) else "link"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._untouched = False
        self.entry.finish(self.entry.text() or None)
        if self.entry.isVisible():
            return
        self._pressed = self._last = event.position().toPoint()
        self._held, self._dragged = self._box_at(self._pressed), False
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._gesture = self._gesture_at(self._pressed, self._held) if is_left else "pan"

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._gesture is None:
            shapes = {"move": Qt.CursorShape.SizeAllCursor, "link": Qt.CursorShape.CrossCursor}
            gesture = self._gesture_at(at, self._box_at(at))
            self.viewport().setCursor(shapes.get(gesture, Qt.CursorShape.ArrowCursor))
            return
        self._dragged |= (at - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if not self._dragged:
            return
        if self._gesture == "pan":
            self.pan(at - self._last)
        elif self._gesture == "band":
            self._band.setGeometry(QRect(self._pressed, at).normalized())
            self._band.show()
        elif self._gesture == "move":
            self.shapes.drag(self._carried(at))
        elif isinstance(self._held, ConceptBox):
            point = self.mapToScene(at)
            self._thread.setPen(QPen(QColor(colours().accent), 2, Qt.PenStyle.DashLine))
            self._thread.setLine(QLineF(self._held.edge_towards(point), point))
            if not self._thread.scene():
                self.shapes.addItem(self._thread)
        self._last = at

    def _carried(self, at: QPoint) -> dict[str, QPointF]:
        """Where the concepts being dragged are now."""
        assert self._held is not None
        by, concepts = self.mapToScene(at) - self.mapToScene(self._pressed), self.board.map.concepts
        keys = self.board.concepts if self._held.chosen else {self._held.key}
        return {key: QPointF(concepts[key].x, concepts[key].y) + by for key in keys}

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        at, editor = event.position().toPoint(), self.board.editor
        adding = bool(event.modifiers() & _ADDING)
        self._band.hide()
        if gesture and not self._dragged:
            is_right = event.button() == Qt.MouseButton.RightButton
            if not (is_right and self._held and self._held.chosen):
                self._pick([self._held] if self._held else [], adding)
            if is_right:
                self.menu_wanted.emit(event.globalPosition().toPoint())
        elif gesture == "band":
            inside = self.items(QRect(self._pressed, at).normalized())
            self._pick([it for it in inside if isinstance(it, Box)], adding)
        elif gesture == "move" and editor:
            places = self._carried(at).items()
            editor.move({key: (round(it.x()), round(it.y())) for key, it in places})
        elif gesture == "link" and editor and self._held:
            self._drop_link(editor, self._held, at)

    def _pick(self, boxes: list[Box], adding: bool) -> None:
        concepts = {it.key for it in boxes if isinstance(it, ConceptBox)}
        links = {it.key for it in boxes if isinstance(it, LinkBox)}
        if adding:
            concepts, links = concepts ^ self.board.concepts, links ^ self.board.links
        self.board.select(concepts, links)

    def _drop_link(self, editor: Editor, source: Box, at: QPoint) -> None:
        target, point = self._box_at(at), self.mapToScene(at)
        middle = (source.pos() + point) / 2

        def ask_relation(label: str, make: Callable[[str], str], *, cancellable: bool) -> None:
            def linked(relation: str | None) -> None:
                self._hide_thread()
                if relation is not None or not cancellable:
                    self.board.select(links=[make(relation or "")])

            self._ask_relation(middle, "", linked, f"{source.text[:24]} … {label[:24]}")

        def named(label: str | None) -> None:
            if label and label.strip():
                place = round(point.x()), round(point.y())
                # Escape at the next stage keeps the concept that was just typed.
                ask_relation(
                    label,
                    lambda it: editor.add_linked(source.key, it, label, place),
                    cancellable=False,
                )
            else:
                self._hide_thread()

        if target is source:
            self._hide_thread()
        elif isinstance(target, ConceptBox):
            ask_relation(
                target.text,
                lambda it: editor.add_link(source.key, it, target.key),
                cancellable=True,
            )
        else:
            self._ask_label(point, "", named)

    def _ask_label(self, at: QPointF, text: str, done: Callable[[str | None], object]) -> None:
        self.entry.open_at(
            self.mapFromScene(at), "Name the concept", text, self.board.label_offers, done
        )

    def _ask_relation(
        self, at: QPointF, text: str, done: Callable[[str | None], object], ends: str = ""
    ) -> None:
        name = f"Linking words: {ends}" if ends else "Linking words"
        self.entry.open_at(self.mapFromScene(at), name, text, self.board.relation_offers, done)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.entry.isVisible():
            at = event.position().toPoint()
            if box := self._box_at(at):
                self.edit(box)
            else:
                self.add_concept(self.mapToScene(at))

    def add_concept(self, at: QPointF | None = None) -> None:
        """With no place given, the editor finds a free one."""

        def named(label: str | None) -> None:
            if (editor := self.board.editor) and label and label.strip():
                if key := editor.find(label):
                    self.board.reveal([key])
                else:
                    self.board.select()
                    place = None if at is None else (round(at.x()), round(at.y()))
                    self.bring_into_view([editor.add_concept(label, place)])

        if self.board.editor:
            self._ask_label(self.centre() if at is None else at, "", named)

    def edit(self, box: Box) -> None:
        editor, key = self.board.editor, box.key

        def renamed(label: str | None) -> None:
            if editor and label and label.strip() and key in editor.map.concepts:
                editor.rename(key, label)

        def reworded(relation: str | None) -> None:
            if editor and relation is not None and key in editor.map.links:
                editor.reword(key, relation)

        if editor and isinstance(box, ConceptBox):
            self._ask_label(box.pos(), editor.map.concepts[key].label, renamed)
        elif editor:
            self._ask_relation(box.pos(), editor.map.links[key].relation, reworded)

    def edit_selection(self) -> None:
        boxes: list[Box] = [self.shapes.concepts[key] for key in self.board.concepts]
        boxes += [self.shapes.links[key] for key in self.board.links]
        if len(boxes) == 1:
            self.edit(boxes[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, board = Qt.Key(event.key()), self.board
        if key in _ARROWS and board.editor and board.concepts:
            by, concepts = _ARROWS[key], board.map.concepts
            board.editor.move(
                {it: (concepts[it].x + by.x(), concepts[it].y + by.y()) for it in board.concepts}
            )
        elif key in _ARROWS:
            self.pan(_ARROWS[key] * -3)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.edit_selection()
        elif key == Qt.Key.Key_Escape:
            self._abandon()
            board.select()
        else:
            event.ignore()
