"""Bring a map file onto the canvas, and write one out."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from inference.progress import Progress
from ontology import formats
from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.formats.source import Source
from ontology.layout import untangled
from tutor_app.tutoring.shelf import file_name
from tutor_app.ui.editor.canvas import Canvas
from tutor_app.ui.import_dialog import FILE_KINDS
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import choose_file, choose_output, tell

MOST_CONCEPTS = 1_000
_KINDS = {
    ".png": "PNG picture",
    ".svg": "SVG picture",
    ".pdf": "PDF",
    ".cxl": "CmapTools",
    ".csv": "Link table",
    ".graphml": "GraphML",
    ".ttl": "Turtle",
}


def drawable(source: Source, name: object) -> ConceptMap:
    if len(source.as_map().concepts) > MOST_CONCEPTS:
        cause = f"has over {MOST_CONCEPTS:,} concepts, too many to draw. Use it as a course."
        raise InputError(cause, str(name))
    drawn = formats.placed(source)
    drawn.apply(untangled(drawn))
    return drawn


def import_map(canvas: Canvas) -> None:
    path, editor = choose_file(canvas, "Add a map", FILE_KINDS), canvas.board.editor
    if not (path and editor):
        return

    def read(progress: Progress) -> tuple[ConceptMap, str]:
        source = formats.read(path)
        return drawable(source, path), source.notice()

    def add(result: tuple[ConceptMap, str]) -> None:
        editor.add_map(result[0])
        canvas.fit()
        if result[1]:
            tell(canvas, result[1])

    run_task(canvas, "Reading the map", read, add)


def export_map(parent: QWidget, source: Source) -> None:
    def report(path: Path) -> None:
        if lost := formats.losses(source, path):
            tell(parent, lost)

    if path := choose_output(parent, "Export the map", file_name(source.title), _KINDS):
        run_task(
            parent, "Writing the map", lambda _: formats.write(source, path), lambda _: report(path)
        )
