"""The main window: a stack of pages over the first screen."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget

from tutor_app.tutoring import shelf
from tutor_app.ui.page import Page
from tutor_app.ui.routes import Routes
from tutor_app.ui.start import StartPage
from tutor_app.ui.tasks import running
from tutor_app.ui.theme import apply_theme
from tutor_app.ui.widgets import action

TITLE_BAR = QSize(4, 28)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.routes = Routes(self)
        self.start = StartPage(self.routes.commands())
        self.start.course_chosen.connect(self.routes.start_course)
        self.start.file_chosen.connect(self.routes.open_path)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self.setCentralWidget(self._stack)
        self._file, self._view = QMenu("&File", self), QMenu("&View", self)
        self._open = action(self, "Open…", self.routes.choose_and_open, "Ctrl+O")
        self._file.addActions([self._open, action(self, "Quit", self.close, "Ctrl+Q")])
        for name, text in (("system", "Match the system"), ("light", "Light"), ("dark", "Dark")):
            self._view.addAction(action(self, text, partial(self._set_theme, name)))
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - TITLE_BAR).boundedTo(QSize(1440, 860)))
        self.start.refresh()
        self._show_top()

    def _set_theme(self, name: str) -> None:
        shelf.set_preference("theme", name)
        if isinstance(app := QApplication.instance(), QApplication):
            apply_theme(app, name)

    def push(self, page: Page) -> None:
        self.pages.append(page)
        self._stack.addWidget(page)
        page.closed.connect(self.pop)
        page.opened.connect(self.push)
        self._show_top()

    def pop(self, then: Callable[[], object] | None = None) -> None:
        page = self.pages[-1]

        def left() -> None:
            self.pages.remove(page)
            self._stack.removeWidget(page)
            page.left.emit()
            page.deleteLater()
            if not self.pages:
                gc.unfreeze()
            self.start.refresh(page.person or self.start.person)
            self._show_top()
            if then:
                then()

        page.leave(left)

    def _show_top(self) -> None:
        page = self.pages[-1] if self.pages else None
        self._stack.setCurrentWidget(page or self.start)
        self.setWindowTitle(f"{page.windowTitle()} – MapTutor" if page else "MapTutor")
        self._open.setEnabled(page is None)
        self.menuBar().clear()
        for menu in (self._file, *(page.menus if page else ()), self._view):
            self.menuBar().addMenu(menu)
        (page or self.start).setFocus()
        if page:
            page.appeared()

    def closeEvent(self, event: QCloseEvent) -> None:
        if tasks := running(self):
            event.ignore()
            for task in tasks:
                task.reject()
            QTimer.singleShot(100, self, self.close)
        elif self.pages:
            event.ignore()
            self.pop(lambda: QTimer.singleShot(0, self, self.close))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if running(self):
            return
        if paths and self.pages:
            self.pages[-1].take_files(paths)
        else:
            self.routes.open_paths(paths)
