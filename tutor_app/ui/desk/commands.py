"""The desk's commands on the class file as a whole."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from inference.progress import Progress, within
from inference.reading.availability import reader_version
from ontology import formats
from ontology.changes import differences
from ontology.files import read_bytes, write_bytes
from ontology.formats import course_yaml
from ontology.spec import CourseSpec
from tutor_app.classroom import documents
from tutor_app.classroom.collect import Receipt, collect
from tutor_app.classroom.decisions import base_course, decided, update_course
from tutor_app.classroom.draft import Draft
from tutor_app.classroom.enrolment import load_roster
from tutor_app.classroom.reading import forget_readings
from tutor_app.classroom.report import build_report
from tutor_app.classroom.roster import read_roster
from tutor_app.extras import require_research
from tutor_app.store.backups import backups
from tutor_app.store.readings import reader_versions
from tutor_app.tutoring.shelf import file_name
from tutor_app.ui import forms
from tutor_app.ui.author.view import AuthorView
from tutor_app.ui.import_dialog import FILE_KINDS, import_course
from tutor_app.ui.research_page import research_page
from tutor_app.ui.tasks import attempt, run_task
from tutor_app.ui.widgets import choose_file, choose_files, choose_output, confirm, tell

if TYPE_CHECKING:
    from tutor_app.ui.desk.view import Desk


class ClassCommands:
    def __init__(self, desk: "Desk") -> None:
        self._desk, self._store = desk, desk.classroom.store

    def _folder(self, title: str) -> Path | None:
        name = QFileDialog.getExistingDirectory(self._desk, title)
        return Path(name) if name else None

    def collect_files(self) -> None:
        self.collect(choose_files(self._desk, "Choose hand-ins, maps or a zip", "All files (*)"))

    def collect_folder(self) -> None:
        if folder := self._folder("Choose a folder of hand-ins"):
            self.collect([folder])

    def collect(self, paths: list[Path]) -> None:
        desk, assignment = self._desk, self._desk.classroom.assignment

        def done(receipt: Receipt) -> None:
            desk.reload(lambda: tell(desk, receipt.summary(), details=receipt.details()))

        if paths:
            work = partial(collect, self._store, paths, assignment.id if assignment else "")
            run_task(desk, "Collecting", work, done)

    def roster(self) -> None:
        desk = self._desk
        if path := choose_file(
            desk, "Choose a gradebook export", "Tables (*.csv *.tsv *.txt *.xlsx)"
        ):
            run_task(
                desk,
                "Reading the roster",
                lambda _: load_roster(self._store, read_roster(path)),
                lambda summary: desk.reload(lambda: tell(desk, summary)),
            )

    def report(self) -> None:
        desk, classroom = self._desk, self._desk.classroom
        kinds = {it: text for it, text in documents.ENDINGS.items() if it != ".csv"}
        if path := choose_output(desk, "Save the report", f"{self._store.path.stem} report", kinds):
            run_task(
                desk,
                "Writing the report",
                lambda progress: documents.write_report(
                    classroom, build_report(classroom, progress), path
                ),
                lambda lines: tell(desk, "\n".join(lines)),
            )

    def feedback_sheets(self) -> None:
        desk, classroom = self._desk, self._desk.classroom

        def write(folder: Path, progress: Progress) -> str:
            report = build_report(classroom, within(progress, 0, 0.5))
            return documents.write_feedback(
                classroom, report, folder, progress=within(progress, 0.5, 1)
            )

        if folder := self._folder("Choose a folder for the feedback sheets"):
            run_task(desk, "Writing feedback", partial(write, folder), partial(tell, desk))

    def edit_course(self) -> None:
        desk = self._desk
        run_task(
            desk,
            "Opening the course",
            lambda _: Draft(base_course(self._store)),
            lambda draft: desk.opened.emit(AuthorView(_as_saved(draft), self._adopt)),
        )

    def update_course(self) -> None:
        desk = self._desk
        if paths := choose_files(desk, "Choose the course's new version", FILE_KINDS):
            import_course(desk, paths, lambda course: self._adopt(desk, course, lambda: None))

    def _adopt(self, parent: QWidget, course: CourseSpec, then: Callable[[], None]) -> None:
        def apply() -> None:
            run_task(
                parent, "Updating the course", lambda _: update_course(self._store, course), applied
            )

        def applied(lines: list[str]) -> None:
            idle = [it for it in lines if it not in changes]
            self._desk.rescore(then)
            if idle:
                tell(self._desk, "The course is updated.", details=idle)

        changes = differences(base_course(self._store), course)
        text = "\n\n".join([*changes, "Everyone is re-scored, and your review decisions are kept."])
        confirm(
            parent,
            text[:3000] if changes else "Only the layout differs, if anything.",
            "Apply",
            apply,
        )

    def save_course(self) -> None:
        """Saving over the author's own file adds the decisions to it, and keeps its comments."""
        desk, course = self._desk, self._desk.classroom.tutor.course.spec

        def write(path: Path) -> str:
            original = read_bytes(path) if path.exists() else None
            theirs = formats.parse(original, str(path)).as_course() if original else course
            is_newer = not self._store.has_course(theirs)
            spec = decided(theirs, desk.classroom.decisions)[0] if is_newer else course
            write_bytes(path, course_yaml.write(spec, original, str(path)))
            kept = " It had been edited elsewhere, so it gains only your review decisions."
            return f"Saved {path}.{kept * is_newer}"

        name = f"{file_name(course.title)}.yaml"
        if path := choose_output(
            desk, "Save the course with your decisions", name, {".yaml": "MapTutor course"}
        ):
            run_task(desk, "Saving", lambda _: write(path), partial(tell, desk))

    def read_again(self) -> None:
        desk = self._desk
        is_current = reader_versions(self._store) in ([], [reader_version()])
        text = (
            f"This class was read by {'the installed' if is_current else 'another version of the'} "
            "reader. Reading it again can change verdicts and marks. Your decisions stay, and the "
            "class is backed up first."
        )

        def forget() -> None:
            run_task(
                desk, "Backing up", lambda _: forget_readings(self._store), lambda _: desk.rescore()
            )

        confirm(desk, text, "Read again", forget)

    def restore(self) -> None:
        desk = self._desk
        options = {
            it: f"{datetime.fromtimestamp(it.stat().st_mtime):%d %b %Y, %H:%M:%S}, {it.stem[7:]}"
            for it in backups(self._store.path)
        }

        def restore(values: forms.Values) -> None:
            run_task(
                desk,
                "Restoring",
                lambda _: self._store.restore(values["backup"]),
                lambda _: desk.reload(),
            )

        if options:
            note = "The class as it is now is backed up first."
            forms.Form(
                desk,
                "Restore a backup",
                {"backup": forms.choice("Backup", options)},
                restore,
                "Restore",
                note,
            )
        else:
            tell(desk, "There are no backups yet. One is made before each import.")

    def export_research(self) -> None:
        def show() -> None:
            from tutor_app.ui.export_dialog import ExportDialog

            ExportDialog(self._desk, self._store.path).open()

        run_task(
            self._desk,
            "Loading the research tools",
            lambda _: require_research(),
            lambda _: attempt(self._desk, show),
        )

    def open_research(self) -> None:
        desk = self._desk
        load = partial(research_page, desk.opened.emit, log=self._store.path)
        run_task(desk, "Loading the research tools", load, lambda finish: finish())


def _as_saved(draft: Draft) -> Draft:
    draft.mark_saved(draft.spec)
    return draft
