"""The author's page: the course on the students' own canvas, with its details beside it."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QTabWidget, QWidget

import resources
from inference.progress import Progress
from ontology.checks import concept_names, errors
from ontology.formats.source import Source
from ontology.relations import KIND, PART
from ontology.spec import CourseSpec
from tutor_app.classroom.draft import MOST_SHOWN, Draft
from tutor_app.tutoring.opening import start_course
from tutor_app.tutoring.shelf import file_name
from tutor_app.tutoring.work import Work
from tutor_app.ui.author import records
from tutor_app.ui.author.lists import CheckList, MisconceptionList, QuestionList, RelationList
from tutor_app.ui.author.recovery import Keeper
from tutor_app.ui.editor.actions import EditActions
from tutor_app.ui.editor.board import Board
from tutor_app.ui.editor.canvas import HOW_TO, Canvas
from tutor_app.ui.editor.entry import Entry
from tutor_app.ui.editor.map_files import export_map, import_map
from tutor_app.ui.editor.tables import MapTables
from tutor_app.ui.page import Page
from tutor_app.ui.student.view import StudentView
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import (
    action,
    beside,
    button,
    choose_output,
    column,
    label,
    offer_choices,
    panel,
    row,
    tell,
)

# Takes the course, and a step to run if it was accepted.
Adopt = Callable[[QWidget, CourseSpec, Callable[[], None]], None]


def open_draft(path: Path | None) -> Draft:
    draft = Draft.open(path) if path else Draft(CourseSpec(title="New course"))
    if path and path.is_relative_to(resources.ROOT):
        draft.path = None
    return draft


class _CourseBoard(Board):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent, draft)
        self._draft = draft
        draft.listeners.append(self.refresh)

    def label_offers(self) -> list[str]:
        return list(self._draft.spec.concepts)

    def relation_offers(self) -> list[str]:
        return [KIND, PART, *self._draft.spec.relations, *super().relation_offers()]


class AuthorView(Page):
    """With `adopt`, the course belongs to a class, and the main button applies it there."""

    def __init__(self, draft: Draft, adopt: Adopt | None = None) -> None:
        super().__init__("Course editor")
        self.draft, self._adopt, self.board = draft, adopt, _CourseBoard(self, draft)
        self.canvas = Canvas(
            self.board, f"{HOW_TO}\n\nOr start from a map: Course → Add a map from a file."
        )
        self.edits = EditActions(self, self.canvas, draft, confidence=False)
        self.edits.fill(self.bar)
        self.details = action(self, "Details…", self._details, "Ctrl+I")
        self.split = action(
            self, "Split…", lambda: records.split_concept(self, draft, self._chosen()[0])
        )
        self.edits.menu.addActions([self.details, self.split])
        self.bar.addActions([self.details, self.split])
        self.status = label(role="muted", wrap=False)
        self.keep = button("Apply to the class" if adopt else "Save", self._keep, primary=True)
        settings = button("Settings…", lambda: records.edit_course(self, draft))
        self.arrange(self._body(), settings, button("Preview", self.preview), self.keep)
        self.menus = [self.edits.menu, self._course_menu()]
        self.board.changed.connect(self._follow)
        self.board.selected.connect(self._enable)
        self.setFocusProxy(self.canvas)
        self.keeper = Keeper(self, draft)
        self._follow()

    def _body(self) -> QWidget:
        self.topic = QComboBox(minimumContentsLength=22)
        self.topic.setAccessibleName("Topic to show")
        self.topic.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.topic.activated.connect(self._show_topic)
        self.search = Entry("Find a concept", self.board.label_offers)
        self.search.returnPressed.connect(self._find, Qt.ConnectionType.QueuedConnection)
        self.tables, self.checks = MapTables(self.board, with_beliefs=False), CheckList(self.draft)
        self.relations, self.questions = RelationList(self.draft), QuestionList(self.draft)
        self.misconceptions, self.tabs = MisconceptionList(self.draft), QTabWidget()
        self.checks.chosen.connect(self._go_to)
        for name in ("relations", "misconceptions", "questions", "checks"):
            self.tabs.addTab(getattr(self, name), name.capitalize())
        self.tabs.insertTab(0, self.tables, "Links")
        self.tabs.setCurrentIndex(0)
        finding = row(self.topic, self.search, self.status)
        finding.setContentsMargins(8, 6, 8, 6)
        left = column(finding, self.canvas)
        left.setContentsMargins(0, 0, 0, 0)
        left.setSpacing(6)
        return beside(panel(left), self.tabs, [860, 480])

    def _course_menu(self) -> QMenu:
        menu = QMenu("&Course", self)
        menu.addActions(
            [
                action(self, self.keep.text(), self._keep, "Ctrl+S"),
                action(self, "Save as…", self.save_as),
                action(self, "Add a map from a file…", lambda: import_map(self.canvas)),
                action(self, "Export as a map…", self._export),
                action(self, "Preview as a student", self.preview, "Ctrl+P"),
                action(self, "Type a link", self._type_link, "Ctrl+L"),
            ]
        )
        return menu

    def _export(self) -> None:
        if self._is_sound():
            export_map(self, Source(self.draft.spec.title, self.draft.spec))

    def _type_link(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.tables.entries[0].setFocus()

    def _chosen(self) -> list[str]:
        return sorted(self.board.map.concepts[key].label for key in self.board.concepts)

    def _details(self) -> None:
        records.edit_concepts(self, self.draft, self._chosen())

    def _enable(self) -> None:
        self.details.setEnabled(bool(self.board.concepts))
        self.split.setEnabled(len(self.board.concepts) == 1)

    def _follow(self) -> None:
        spec, shown = self.draft.spec, len(self.board.map.concepts)
        part = f"{shown} of " if shown < len(spec.concepts) else ""
        unsaved = "" if self.draft.is_saved else " · not saved"
        self.status.setText(
            f"{part}{len(spec.concepts)} concepts, {len(spec.links)} links{unsaved}"
        )
        topics = [
            "All topics",
            *dict.fromkeys(it.topic for it in spec.concepts.values() if it.topic),
        ]
        if topics != [self.topic.itemText(it) for it in range(self.topic.count())]:
            current = self.topic.currentText() or self.draft.topic or ""
            self.topic.clear()
            self.topic.addItems(topics)
            self.topic.setCurrentText(current)
        self._enable()

    def _show_topic(self, place: int) -> None:
        self.draft.show_topic(self.topic.itemText(place) if place else None)
        self.canvas.fit()

    def _find(self) -> None:
        typed, spec = self.search.text(), self.draft.spec
        found = [typed] if typed in spec.concepts else concept_names(spec).suggest(typed, 1, 50)
        for name in found:
            self.show_concepts([name])

    def show_concepts(self, labels: list[str]) -> None:
        if not set(labels) <= {it.label for it in self.board.map.concepts.values()}:
            self.topic.setCurrentIndex(0)
            if len(self.draft.spec.concepts) > MOST_SHOWN:
                self.draft.show_around(labels[0])
            else:
                self.draft.show_topic(None)
            self.canvas.fit()
        self.board.reveal(key for key, it in self.board.map.concepts.items() if it.label in labels)

    def _go_to(self, place: tuple[Any, ...]) -> None:
        draft = self.draft
        match place:
            case ("concepts", name):
                self.show_concepts([name])
            case ("links", number):
                self.show_concepts(list(draft.spec.links[number][::2]))
            case ("relations", name):
                records.edit_relation(self, draft, name)
            case ("misconceptions", number, *_):
                records.edit_misconception(self, draft, number)
            case ("questions", number):
                records.edit_question(self, draft, number)
            case ("problems", number, "steps", step):
                records.edit_step(self, draft, number, step)
            case ("problems", number):
                records.edit_problem(self, draft, number)
            case _:
                records.edit_course(self, draft)

    def _is_sound(self) -> bool:
        found = errors(self.draft.spec)
        if found:
            self.tabs.setCurrentWidget(self.checks)
            tell(self, f"Mend this first. {found[0].message}", error=True)
        return not found

    def preview(self) -> None:
        spec, folder = self.draft.spec, tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

        def start(progress: Progress) -> Work:
            work = start_course(Path(folder.name), spec)
            work.session.prepare()
            return work

        def show(work: Work) -> None:
            view = StudentView(work, None)
            view.destroyed.connect(lambda: folder.cleanup())
            self.opened.emit(view)

        if self._is_sound():
            run_task(self, "Opening the preview", start, show)

    def _keep(self, then: Callable[[], object] = lambda: None) -> None:
        spec = self.draft.spec

        def adopted() -> None:
            self.draft.mark_saved(spec)
            self._after_saving(then)

        if not self._adopt:
            self._save(self.draft.path or self._choose_path(), then)
        elif self._is_sound():
            self._adopt(self, spec, adopted)

    def _choose_path(self) -> Path | None:
        name = f"{file_name(self.draft.spec.title)}.yaml"
        return choose_output(self, "Save the course", name, {".yaml": "MapTutor course"})

    def save_as(self) -> None:
        self._save(self._choose_path(), lambda: None)

    def _save(self, path: Path | None, then: Callable[[], object]) -> None:
        if path:
            run_task(
                self, "Saving", lambda _: self.draft.save(path), lambda _: self._after_saving(then)
            )

    def _after_saving(self, then: Callable[[], object]) -> None:
        self.keeper.keep()
        self._follow()
        then()

    def leave(self, then: Callable[[], object]) -> None:
        if self.draft.is_saved:
            then()
        else:
            choices = {self.keep.text(): lambda: self._keep(then), "Discard the changes": then}
            offer_choices(self, "The course has changes that are not saved.", choices)
