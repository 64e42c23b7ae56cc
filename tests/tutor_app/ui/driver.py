"""Drive the real window with mouse and key events."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMessageBox

from tutor_app.ui.tasks import Task
from tutor_app.ui.window import MainWindow

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.files = qtbot, []
        self.window = MainWindow()
        self.window.resize(1366, 740)
        self.window.show()
        self.settle()
        # Only the system's file dialogs are stood in for.
        monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [self._file()])
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (self._file(), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([self._file()], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: self._file())

    def _file(self):
        return str(self.files.pop(0))

    @property
    def page(self):
        return self.window.pages[-1]

    @property
    def dialog(self):
        return next((it for it in self.window.findChildren(QDialog)[::-1] if it.isVisible()), None)

    def settle(self):
        QApplication.processEvents()
        if self.window.findChildren(Task):
            self.qtbot.waitUntil(lambda: not self.window.findChildren(Task), timeout=120_000)
        top = self.dialog or self.window
        if not top.isActiveWindow():
            top.activateWindow()
        QApplication.processEvents()

    def press(self, text, file=None):
        """Click the one visible button whose text begins like this."""
        self.files += [file] if file else []
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        found = [
            it for it in buttons if it.isVisible() and it.text().replace("&", "").startswith(text)
        ]
        assert found and found[0].isEnabled(), text
        QTest.mouseClick(found[0], LEFT, pos=QPoint(8, found[0].height() // 2))
        self.settle()

    def menu(self, text, file=None):
        self.files += [file] if file else []
        next(
            it for menu in self.page.menus for it in menu.actions() if it.text().startswith(text)
        ).trigger()
        self.settle()

    def message(self):
        """Read and close the message box."""
        assert isinstance(self.dialog, QMessageBox)
        text = self.dialog.text()
        self.press("OK")
        return text

    def _focus(self):
        return (
            QApplication.activePopupWidget()
            or (self.dialog or self.window).focusWidget()
            or self.window
        )

    def type(self, text, enter=True):
        entry = (self.dialog or self.window).focusWidget()
        QTest.keyClicks(entry, text)
        if popup := QApplication.activePopupWidget():
            popup.hide()  # as Enter does on a screen, where the popup has the keyboard
        self.settle()
        if enter:
            self.keys("Return")

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self._focus(), sequence)
            self.settle()

    def at(self, what):
        """The viewport's point for a concept's label, a link's id, or a pair of numbers."""
        canvas = self.page.canvas
        if isinstance(what, tuple):
            return QPoint(*what)
        box = (
            canvas.shapes.links.get(what) or canvas.shapes.concepts[canvas.board.editor.find(what)]
        )
        return canvas.mapFromScene(box.pos() + QPointF(3, 0))

    def click(self, what, keys=NO_KEYS):
        QTest.mouseClick(self.page.canvas.viewport(), LEFT, keys, self.at(what))

    def double_click(self, what):
        self.click(what)
        QTest.mouseDClick(self.page.canvas.viewport(), LEFT, pos=self.at(what))

    def drag(self, start, end, button=LEFT):
        viewport, start, end = self.page.canvas.viewport(), self.at(start), self.at(end)
        QTest.mousePress(viewport, button, pos=start)
        QTest.mouseMove(viewport, (start + end) / 2)
        QTest.mouseMove(viewport, end)
        QTest.mouseRelease(viewport, button, pos=end)

    def links(self):
        return ["|".join(it) for it in self.page.board.map.triples().values()]

    def close(self):
        while self.dialog:
            self.dialog.reject()
        self.settle()
        self.window.close()
        self.qtbot.waitUntil(lambda: bool(self.dialog) or not self.window.isVisible())
        self.window.hide()
        self.window.deleteLater()
