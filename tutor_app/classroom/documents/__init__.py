"""Reports and feedback sheets as files. Each is laid out once, as blocks for every format."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from inference.progress import Progress, silent
from ontology.errors import InputError
from ontology.files import write_bytes
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.documents.blocks import Document
from tutor_app.classroom.documents.class_report import class_document
from tutor_app.classroom.documents.feedback_sheet import feedback_document
from tutor_app.classroom.gradebook import write_grades
from tutor_app.classroom.report import Report
from tutor_app.tutoring.shelf import file_name, make_folder

ENDINGS = {
    ".html": "Web page",
    ".pdf": "PDF",
    ".xlsx": "Excel workbook",
    ".csv": "Grades for an LMS",
}


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"can't be written. End its name in {', '.join(ENDINGS)}.", path)


def _write(document: Document, path: Path) -> None:
    render: Callable[[Document], bytes] = import_module(f"{__name__}{path.suffix.lower()}").render
    write_bytes(path, render(document))


def write_report(classroom: Classroom, report: Report, path: Path) -> list[str]:
    """Write the format that the ending names, and return what to tell the instructor."""
    check_ending(path)
    if path.suffix.lower() == ".csv":
        if report.assignment is None:
            raise InputError(
                "has several assignments. Choose the one to grade.", classroom.store.path
            )
        return write_grades(classroom, report.assignment, path)
    _write(class_document(classroom, report), path)
    return [f"Wrote {path}."]


def write_feedback(
    classroom: Classroom,
    report: Report,
    folder: Path,
    ending: str = ".pdf",
    progress: Progress = silent,
) -> str:
    make_folder(folder)
    used: set[str] = set()
    for done, student in enumerate(report.students):
        progress(done / len(report.students), "Writing feedback sheets")
        name = file_name(student.name)
        name = f"{name} {done + 1}" if name.casefold() in used else name
        used.add(name.casefold())
        _write(feedback_document(classroom, report, student), folder / f"{name}{ending}")
    return f"Wrote {len(report.students)} feedback sheets to {folder}."
