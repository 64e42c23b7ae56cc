"""A comparison's plots, for the screen and for files."""

from io import BytesIO
from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure

from inference.knowledge.evaluation.results import Comparison
from inference.knowledge.model import Rows
from ontology.files import write_bytes

# Okabe and Ito's colour-blind-safe palette; with the markers, no two models look alike.
COLOURS = ("#888888", "#2b8cca", "#e69f00", "#009e73", "#d55e00", "#cc79a7")
MARKERS = "Xs^Dov<"
# A point from fewer responses than this is mostly noise.
FEWEST_RESPONSES, MOST_BARS = 10, 15


def calibration_plot(figure: Figure, comparison: Comparison) -> None:
    axes = figure.add_subplot(xlabel="Predicted chance of a right answer", ylabel="Share right")
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.set_title(f"Calibration{' (simulated data)' * comparison.record['simulated']}", loc="left")
    axes.plot([0, 1], [0, 1], ":", color=COLOURS[0], label="perfect")
    for (kind, result), colour, marker in zip(
        comparison.results.items(), cycle(COLOURS), cycle(MARKERS)
    ):
        points = [it for it in result.calibration if it["responses"] >= FEWEST_RESPONSES]
        if points := points or result.calibration:
            across, up = ([it[name] for it in points] for name in ("predicted", "observed"))
            axes.plot(across, up, marker=marker, color=colour, markersize=5, label=kind)
    figure.legend(loc="outside right center")


def bars(figure: Figure, rows: Rows, meaning: str) -> None:
    """Each row is a name and a number."""
    names, values = zip(*(row.values() for row in rows[:MOST_BARS][::-1]), strict=True)
    figure.add_subplot(xlabel=meaning).barh(names, values, color=COLOURS[1])


def save_calibration_plot(comparison: Comparison, path: Path) -> None:
    figure, picture = Figure((7, 5), layout="constrained"), BytesIO()
    calibration_plot(figure, comparison)
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=150)
    write_bytes(path, picture.getvalue())
