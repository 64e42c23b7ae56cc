"""A matplotlib figure in the window's colours, which the user can save."""

from collections.abc import Callable
from io import BytesIO

from matplotlib import rc_context
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from ontology.files import write_bytes
from tutor_app.ui.tasks import attempt
from tutor_app.ui.theme import LIGHT, Colours, colours
from tutor_app.ui.widgets import button, choose_output, column, row

Drawing = Callable[[Figure], object]
PICTURES = {".png": "PNG picture", ".svg": "SVG picture", ".pdf": "PDF"}


def _style(it: Colours) -> dict[str, object]:
    ink = ("text.color", "axes.labelcolor", "xtick.color", "ytick.color")
    return dict.fromkeys(ink, it.text) | {
        "axes.facecolor": it.surface,
        "axes.edgecolor": it.border,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "font.size": 9,
        # Labels are users' text, in which $ is not mathematics.
        "text.parse_math": False,
    }


class _Canvas(FigureCanvasQTAgg):
    def draw(self) -> None:
        """Ticks are made while drawing, so every draw needs the style."""
        with rc_context(_style(colours())):  # type: ignore[arg-type]
            super().draw()  # type: ignore[no-untyped-call]


class Plot(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._drawing: Drawing | None = None
        self.figure = Figure(layout="constrained")
        self.canvas = _Canvas(self.figure)  # type: ignore[no-untyped-call]
        self.canvas.setAccessibleName(name)
        self.canvas.setMinimumHeight(180)
        layout = column(self.canvas, row(None, button("Save picture…", self._save)))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_drawing(self, drawing: Drawing) -> None:
        """`drawing` fills an empty figure. It is called again for a new theme, and to save."""
        self._drawing = drawing
        with rc_context(_style(colours())):  # type: ignore[arg-type]
            self.figure.clear()
            self.figure.set_facecolor(colours().surface)
            drawing(self.figure)
        self.canvas.draw_idle()  # type: ignore[no-untyped-call]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._drawing:
            self.show_drawing(self._drawing)
        super().changeEvent(event)

    def _save(self) -> None:
        if self._drawing and (path := choose_output(self, "Save picture", self._name, PICTURES)):
            figure, picture = (
                Figure(tuple(self.figure.get_size_inches()), layout="constrained"),
                BytesIO(),
            )
            with rc_context(_style(LIGHT)):  # type: ignore[arg-type]
                self._drawing(figure)
                ending = path.suffix.lower() if path.suffix.lower() in PICTURES else ".png"
                figure.savefig(picture, format=ending[1:], dpi=200)
            attempt(self, lambda: write_bytes(path, picture.getvalue()))
