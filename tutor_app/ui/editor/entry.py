"""Text boxes that offer labels or relations as you type."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QStringListModel, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from ontology.spec import LONGEST_LABEL

Offers = Callable[[], list[str]]


class Entry(QLineEdit):
    """Down opens the whole list. What is typed stands unless an offer is picked."""

    def __init__(self, name: str, offers: Offers = list, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.offers, self._offered = offers, QStringListModel(self)
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setMaxLength(LONGEST_LABEL)
        self._completer = QCompleter(self._offered, self)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setCompleter(self._completer)
        if popup := self._completer.popup():
            popup.setMinimumWidth(220)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._offered.setStringList(list(dict.fromkeys(self.offers())))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        if event.key() == Qt.Key.Key_Down and popup and not popup.isVisible():
            self._completer.setCompletionPrefix(self.text())
            self._completer.complete()
        else:
            super().keyPressEvent(event)


class InlineEntry(Entry):
    """Floats over the canvas. Enter or a click elsewhere accepts, and Escape cancels."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("", parent=parent)
        self._canvas = parent
        self._done: Callable[[str | None], object] | None = None
        self.returnPressed.connect(
            lambda: self.finish(self.text()), Qt.ConnectionType.QueuedConnection
        )
        self.hide()

    def open_at(
        self, at: QPoint, name: str, text: str, offers: Offers, done: Callable[[str | None], object]
    ) -> None:
        """`done` gets the text, or None if the entry was cancelled."""
        self.offers, self._done = offers, done
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setText(text)
        self.selectAll()
        room, longer = self._canvas.size(), max(name, text, key=len)
        width = max(230, self.fontMetrics().horizontalAdvance(longer) + 30)
        self.resize(min(width, room.width()), 34)
        x, y = at.x() - self.width() // 2, at.y() - self.height() // 2
        self.move(max(0, min(x, room.width() - self.width())), max(0, min(y, room.height() - 34)))
        self.show()
        self.setFocus()

    def finish(self, text: str | None) -> None:
        done, self._done = self._done, None
        if done:
            if self.hasFocus():
                self._canvas.setFocus()
            self.hide()
            done(text)

    def abandon(self) -> None:
        """Close without a word to anyone, because what was being edited may be gone."""
        if self._done:
            self._done = lambda text: None
            self.finish(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finish(None)
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reason = Qt.FocusReason
        if event.reason() not in (reason.PopupFocusReason, reason.ActiveWindowFocusReason):
            self.finish(self.text() or None)
