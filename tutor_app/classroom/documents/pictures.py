"""The class report's pictures."""

import io
import warnings
from collections import Counter
from collections.abc import Callable

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from ontology.formats.picture import LinkStyle, draw_map
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.documents.blocks import Picture
from tutor_app.classroom.overview import SIGNS, Layer, class_links, overlay
from tutor_app.classroom.report import Report

MOST_NAMES, MOST_CONCEPTS, MOST_LINKS = 60, 90, 28
_STYLES: dict[Layer, tuple[str, str]] = {
    "drawn": ("#177245", "solid"),
    "unchecked": ("#946200", "dotted"),
    "missing": ("#5b6577", "dotted"),
    "wrong": ("#c0362c", "dashed"),
    "extra": ("#946200", "dashdot"),
}


def _picture(
    description: str, inches: tuple[float, float], draw: Callable[[Figure], object]
) -> Picture:
    png = io.BytesIO()
    with rc_context({"text.parse_math": False, "font.size": 7}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(inches)
        draw(figure)
        figure.savefig(png, format="png", dpi=130)
    return Picture(description, png.getvalue(), inches)


def _short(text: str) -> str:
    return text if len(text) <= 30 else text[:29] + "…"


def heat_map(classroom: Classroom, report: Report) -> list[Picture]:
    course = classroom.tutor.course
    concepts = [it for members in course.topics.values() for it in members if it in classroom.scope]
    if not (concepts and report.students):
        return []
    beliefs = np.array([it.beliefs[concepts] for it in classroom.learners.values()])
    # Of a large course, only the concepts on which students differ most can be named.
    kept = np.sort(np.argsort(-beliefs.std(axis=0), kind="stable")[:MOST_CONCEPTS])
    beliefs, concepts = beliefs[:, kept], [concepts[it] for it in kept]
    order = np.argsort(-beliefs.mean(axis=1))

    def draw(figure: Figure) -> None:
        figure.set_layout_engine("constrained")
        axes = figure.subplots()
        image = axes.imshow(
            beliefs[order], aspect="auto", cmap="RdBu", vmin=0, vmax=1, interpolation="nearest"
        )
        figure.colorbar(image, label="belief", fraction=0.02, pad=0.01)
        if len(order) <= MOST_NAMES:
            axes.set_yticks(range(len(order)), [_short(report.students[it].name) for it in order])
        else:
            axes.set_ylabel("students, strongest first")
        names = [_short(course.labels[it]) for it in concepts]
        axes.set_xticks(range(len(concepts)), names, rotation=90)
        if len(concepts) < len(classroom.scope):
            axes.set_xlabel(f"the {len(concepts)} concepts on which students differ most")

    height = 2.4 + 0.12 * min(len(order), MOST_NAMES)
    return [_picture("Belief for each student and concept", (11, height), draw)]


def class_map(classroom: Classroom) -> list[Picture]:
    links = class_links(classroom)
    fewest = min(2, len(classroom.learners))
    # The picture shows the topic with most trouble, since a whole course would be unreadable.
    trouble = Counter(
        it for link in links if link.layer == "wrong" for it in link.topics * len(link.students)
    )
    trouble = trouble or Counter(
        it for link in links if link.layer == "drawn" for it in link.topics * len(link.students)
    )
    topic = max(trouble, key=trouble.__getitem__, default="")
    chosen = []
    for layer, share in (("drawn", 0.55), ("wrong", 0.2), ("extra", 0.1), ("missing", 0.15)):
        inside = [it for it in links if it.layer == layer and set(it.topics) == {topic}]
        chosen += inside[: round(share * MOST_LINKS)]
    drawn, sources = overlay(chosen, list(_STYLES), fewest)
    if not sources:
        return []
    styles = {}
    for key, link in sources.items():
        colour, dash = _STYLES[link.layer]
        width = 1 + 2.5 * len(link.students) / len(classroom.learners) * (link.layer != "missing")
        styles[key] = LinkStyle(colour, width, dash, f"{SIGNS[link.layer]}{len(link.students)}")
    return [
        _picture(
            f"The class's commonest links{topic and ' in '}{topic}",
            (11, 7.5),
            lambda it: draw_map(it, drawn, styles),
        )
    ]
