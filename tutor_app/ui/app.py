"""Start the window."""

import os
import sys
import traceback
from pathlib import Path
from types import TracebackType


def has_screen() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


def run(path: Path | None = None) -> int:
    if not has_screen():
        print("There is no screen to open a window on. See `maptutor --help`.", file=sys.stderr)
        return 1
    try:
        from PySide6.QtCore import QTimer
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        print(f"Qt can't be loaded ({error}). Run: python3 run.py setup", file=sys.stderr)
        return 1
    import resources
    from tutor_app.tutoring import shelf
    from tutor_app.ui import preload
    from tutor_app.ui.theme import apply_theme
    from tutor_app.ui.widgets import tell
    from tutor_app.ui.window import MainWindow

    app = QApplication(["MapTutor"])
    app.setStyle("Fusion")
    apply_theme(app, shelf.preference("theme"))
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app, shelf.preference("theme")))
    window = MainWindow()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(kind, error, trace)
        text = f"MapTutor hit a fault of its own. What was saved is safe.\n\n{error!r}"[:1000]
        tell(window, text, error=True)

    def after_first_paint() -> None:
        app.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "maptutor.svg")))
        preload.start()
        if path:
            window.routes.open_path(path)

    sys.excepthook = report
    window.show()
    QTimer.singleShot(60, after_first_paint)
    code = app.exec()
    preload.wait()
    return code
