"""The instructor's desk: one class file, seen through several sections."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QMenu, QStackedWidget

from inference.progress import Progress
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import Decision, base_course, decisions_of, settle
from tutor_app.classroom.strategies import TaskStrategies, class_strategies
from tutor_app.store.assignment import Assignment
from tutor_app.store.database import Store
from tutor_app.ui.desk.assignments import Assignments
from tutor_app.ui.desk.beliefs import Beliefs
from tutor_app.ui.desk.class_map import ClassMap
from tutor_app.ui.desk.commands import ClassCommands
from tutor_app.ui.desk.grades import Grades
from tutor_app.ui.desk.questions import Questions
from tutor_app.ui.desk.reteach import Reteach
from tutor_app.ui.desk.review import Review
from tutor_app.ui.desk.section import Section
from tutor_app.ui.desk.strategies import StrategiesPage
from tutor_app.ui.desk.students import Students
from tutor_app.ui.page import Page
from tutor_app.ui.reader_notice import ReaderNotice
from tutor_app.ui.tasks import run_task, running
from tutor_app.ui.widgets import action, button, column, label, panel, row

Then = Callable[[], object] | None


def load_desk(path: Path, progress: Progress) -> Classroom:
    classroom = Classroom(Store.open(path, "class"))
    classroom.load(progress)
    return classroom


class _Strategies(Section[list[TaskStrategies]]):
    def __init__(self) -> None:
        super().__init__()
        self.page = StrategiesPage()
        self.setLayout(column(self.page))

    def compute(self, classroom: Classroom, progress: Progress) -> list[TaskStrategies]:
        return class_strategies(classroom)

    def present(self, result: list[TaskStrategies]) -> None:
        self.page.show_class(self.classroom, result)


class Desk(Page):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom.store.path.stem)
        self.classroom = classroom
        self.commands = ClassCommands(self)
        self.students = Students()
        self.sections: dict[str, Section[Any]] = {
            "Reteach": Reteach(),
            "Class map": ClassMap(),
            "Beliefs": Beliefs(),
            "Students": self.students,
            "Questions": Questions(),
            "Strategies": _Strategies(),
            "Review": Review(),
            "Grades": Grades(),
            "Assignments": Assignments(),
        }
        self.navigation, self._stack = QListWidget(), QStackedWidget()
        self.navigation.setAccessibleName("Sections")
        self.navigation.setObjectName("navigation")
        self.navigation.setFixedWidth(self.fontMetrics().horizontalAdvance("Assignments") + 52)
        for name in self.sections:
            QListWidgetItem(name, self.navigation).setSizeHint(QSize(0, 34))
        for section in self.sections.values():
            section.decided.connect(self._decide)
            section.altered.connect(self.reload)
            section.rescore.connect(self.rescore)
            section.student_wanted.connect(self._show_student)
        self.assignment = QComboBox(minimumContentsLength=24)
        self.assignment.setAccessibleName("Assignment")
        self.assignment.activated.connect(lambda: self.reload())
        self.bar.addWidget(self.assignment)
        banner = label(
            "Simulated class: no real students" * classroom.simulated, "pending", wrap=False
        )
        banner.setContentsMargins(0, 0, 12, 0)
        self.reader_notice = ReaderNotice()
        self.reader_notice.installed.connect(self.rescore)
        pages = column(self.reader_notice, self._stack)
        pages.setStretch(1, 1)
        body = row(self.navigation, pages)
        body.setContentsMargins(0, 0, 0, 0)
        commands = self.commands
        self.collect = button("Collect hand-ins…", commands.collect_files, primary=True)
        self.arrange(
            panel(body),
            banner,
            button("Roster…", commands.roster),
            button("Report…", commands.report),
            self.collect,
        )
        # Last, since Qt restyles a widget each time that one of its ancestors gets a parent.
        for section in self.sections.values():
            self._stack.addWidget(section)
        self.menus = [self._class_menu()]
        self._list_assignments()
        self.navigation.setCurrentRow(0)
        self.navigation.currentRowChanged.connect(lambda: self._refresh())
        # A section whose loading was cancelled loads again when it is clicked.
        self.navigation.itemClicked.connect(
            lambda: None if running(self.window()) else self._refresh()
        )
        self.setFocusProxy(self.navigation)

    def _class_menu(self) -> QMenu:
        it, menu = self.commands, QMenu("&Class", self)
        for group in (
            {
                "Collect hand-ins…": it.collect_files,
                "Collect a folder…": it.collect_folder,
                "Load a roster…": it.roster,
            },
            {"Save the report…": it.report, "Save feedback sheets…": it.feedback_sheets},
            {
                "Edit the course": it.edit_course,
                "Update the course from a file…": it.update_course,
                "Save the course with my decisions…": it.save_course,
                "Read everyone's words again…": it.read_again,
            },
            {"Export research data…": it.export_research, "Open in Research": it.open_research},
            {"Restore a backup…": it.restore},
        ):
            menu.addActions([action(self, text, run) for text, run in group.items()])
            menu.addSeparator()
        return menu

    @property
    def section(self) -> Section[Any]:
        return list(self.sections.values())[self.navigation.currentRow()]

    def go_to(self, name: str) -> None:
        self.navigation.setCurrentRow(list(self.sections).index(name))

    def appeared(self) -> None:
        self._refresh()

    def _list_assignments(self) -> None:
        chosen = self.classroom.assignment
        self.assignment.clear()
        self.assignment.addItem("All work", None)
        known = self.classroom.assignments
        for it in (known | {"": known.get("", Assignment())} if known else {}).values():
            self.assignment.addItem(it.title, it.id)
        self.assignment.setCurrentIndex(
            max(0, self.assignment.findData(chosen.id)) if chosen else 0
        )

    def _refresh(
        self, renew: Callable[[Progress], Classroom] | None = None, then: Then = None
    ) -> None:
        """Bring the section on screen up to date, after `renew` has made a new classroom."""
        section = self.section
        if renew is None and getattr(section, "classroom", None) is self.classroom:
            self._stack.setCurrentWidget(section)
            return

        def work(progress: Progress) -> object:
            # The file has changed by now, so the desk must follow it even if the rest is cancelled.
            self.classroom = renew(progress) if renew else self.classroom
            self.classroom.load(progress)
            self.classroom.learners  # noqa: B018
            return section.compute(self.classroom, progress)

        def done(result: object) -> None:
            section.classroom = self.classroom
            section.present(result)
            self.reader_notice.show_notice(self.classroom.unread_notice)
            self._stack.setCurrentWidget(section)
            self._list_assignments()
            if then:
                then()

        run_task(self, "Reading the class", work, done)

    def reload(self, then: Then = None) -> None:
        chosen = self.assignment.currentData()
        self._refresh(lambda _: Classroom(self.classroom.store, chosen), then)

    def rescore(self, then: Then = None) -> None:
        self._refresh(lambda _: self.classroom.rescored(), then)

    def _decide(self, change: Decision | list[Decision]) -> None:
        classroom = self.classroom

        def renew(progress: Progress) -> Classroom:
            # Read afresh, as a colleague may have the same file open.
            saved = decisions_of(classroom.store)
            undone = [] if isinstance(change, Decision) else change
            decisions = [it for it in saved if it not in undone]
            decisions += [change] if isinstance(change, Decision) else []
            settle(classroom.store, base_course(classroom.store), decisions)
            return classroom.rescored()

        self._refresh(renew)

    def _show_student(self, student: str) -> None:
        self.students.wanted = student
        if getattr(self.students, "classroom", None) is self.classroom:
            self.students.choose(student)
        self.go_to("Students")

    def take_files(self, paths: list[Path]) -> None:
        self.commands.collect(paths)

    def leave(self, then: Callable[[], object]) -> None:
        self.classroom.store.close()
        then()
