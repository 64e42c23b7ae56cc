"""From a choice on the first screen to a page. Pages are imported only when they are wanted."""

import os
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile

from inference.progress import Progress, within
from ontology.errors import InputError
from ontology.files import read_bytes
from tutor_app.tutoring import shelf
from tutor_app.ui.locks import window_lock
from tutor_app.ui.page import Page
from tutor_app.ui.tasks import attempt, run_task, running
from tutor_app.ui.widgets import choose_file, choose_files, choose_output, offer_choices, tell

if TYPE_CHECKING:
    from ontology.spec import CourseSpec
    from tutor_app.classroom.draft import Draft
    from tutor_app.store.database import Store
    from tutor_app.tutoring.work import Work
    from tutor_app.ui.window import MainWindow

# What is loaded in the background ends in a step for the window's own thread.
Finish = Callable[[], object]
CLASS_ENDING = ".mtclass"


class Routes:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def commands(self) -> dict[str, Callable[[], object]]:
        return {
            "Open a pack, hand-in, map or class…": self.choose_and_open,
            "Write a course": self.author,
            "New class…": self.new_class,
            "Explore a simulated class": self.simulated_class,
            "Research": self.research,
        }

    def _load(self, title: str, load: Callable[[Progress], Finish]) -> None:
        start = self._window.start
        if not running(self._window):
            run_task(start, title, load, lambda finish: attempt(self._window, finish))

    def _push_alone(self, store: "Store", make: Callable[[], Page]) -> None:
        """A second window would lose nothing, but would show a map that is out of date."""
        name = f"maptutor-{zlib.crc32(os.fsencode(store.path.resolve())):08x}.lock"
        lock = window_lock(shelf.home() / name)
        if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
            store.close()
            raise InputError("is already open in another MapTutor window.", store.path)
        page = make()
        page.left.connect(lambda: lock.unlock())
        self._window.push(page)

    def _pack(self, work: "Work", path: Path) -> Finish:
        """On a shared computer, the work that a pack leads to may be somebody else's."""
        start, links = self._window.start, len(work.session.map.links)
        if not (links or work.session.history.responses):
            return self._student(work)
        work.close()
        who = f"{start.person.name}'s work" if start.person.name else "the guest's work"
        choices: dict[str, Finish] = {
            f"Go on with {who}": partial(self.open_path, work.store.path),
            "Start as somebody else…": partial(start.ask_who, partial(self.open_path, path)),
        }
        question = f"“{work.title}” has been started on this computer, with {links} links so far."
        return partial(offer_choices, self._window, question, choices)

    def _student(self, work: "Work") -> Finish:
        from tutor_app.ui.student.view import StudentView

        work.session.prepare()

        def show() -> None:
            owner = [it for it in shelf.people() if it.folder == work.store.path.parent]
            person = owner[0] if owner else self._window.start.person
            self._push_alone(work.store, lambda: StudentView(work, person))

        return show

    def _desk(self, path: Path, progress: Progress) -> Finish:
        from tutor_app.ui.desk.view import Desk, load_desk

        state = load_desk(path, progress)
        others = [it for it in shelf.preference("classes").splitlines() if it != str(path)]
        shelf.set_preference("classes", "\n".join([str(path), *others[:7]]))
        return lambda: self._push_alone(state.store, lambda: Desk(state))

    def start_course(self, path: Path) -> None:
        def load(progress: Progress) -> Finish:
            from tutor_app.tutoring.courses import load_course
            from tutor_app.tutoring.opening import start_course

            return self._student(start_course(self._window.start.person.folder, load_course(path)))

        self._load("Opening the course", load)

    def choose_and_open(self) -> None:
        self.open_paths(choose_files(self._window, "Open", "All files (*)"))

    def open_paths(self, paths: list[Path]) -> None:
        """Several files are maps to merge into a course, each as a topic."""
        if len(paths) > 1:
            self._import(
                paths, lambda it: self._edit(it.model_copy(update={"title": "New course"}))
            )
        elif paths:
            self.open_path(paths[0])

    def _edit(self, course: "CourseSpec") -> None:
        def load(progress: Progress) -> Finish:
            from tutor_app.classroom.draft import Draft
            from tutor_app.ui.author.view import AuthorView

            draft = Draft(course)
            return lambda: self._window.push(AuthorView(draft))

        self._load("Opening the course", load)

    def open_path(self, path: Path) -> None:
        self._load(f"Opening {path.name}", lambda progress: self._open(path.absolute(), progress))

    def _open(self, path: Path, progress: Progress) -> Finish:
        from tutor_app.store import exchange
        from tutor_app.store.database import Store, kind_of_file
        from tutor_app.tutoring import opening
        from tutor_app.tutoring.work import Work

        stored = kind_of_file(path)
        if stored == "class":
            return self._desk(path, progress)
        if stored == "student":
            return self._student(Work(Store.open(path, "student")))
        data, folder = read_bytes(path), self._window.start.person.folder
        if exchange.kind_of(data) == "pack":
            pack = exchange.load(exchange.Pack, data, str(path))
            return self._pack(opening.open_pack(folder, pack), path)
        if exchange.kind_of(data) == "hand-in":
            return self._student(
                opening.open_hand_in(exchange.load(exchange.HandIn, data, str(path)))
            )
        from ontology import formats
        from ontology.concept_map import ConceptMap

        is_map = isinstance(formats.parse(data, str(path)).content, ConceptMap)
        return lambda: self._ask_purpose(path, is_map)

    def _ask_purpose(self, path: Path, is_map: bool) -> None:
        choices: dict[str, Finish] = {
            f"Go on drawing it, checked against “{offer.title}”": partial(
                self._continue, path, offer.path
            )
            for offer in shelf.offers()
        }
        choices["Go on drawing it, checked against another course…"] = lambda: self._continue(path)
        choices = choices if is_map else {}
        choices["Study it as a course, on a blank map"] = lambda: self.start_course(path)
        choices["Edit it as a course"] = lambda: self.author(path)
        offer_choices(self._window, f"What would you like to do with {path.name}?", choices)

    def _continue(self, path: Path, course: Path | None = None) -> None:
        course = course or choose_file(self._window, "Choose the course", "All files (*)")

        def load(progress: Progress) -> Finish:
            from ontology import formats
            from tutor_app.tutoring.courses import load_course
            from tutor_app.tutoring.opening import start_course
            from tutor_app.ui.editor.map_files import drawable

            source = formats.read(path)
            drawn = drawable(source, path)
            work = start_course(self._window.start.person.folder, load_course(course or ""))
            work.session.add_map(drawn)
            show = self._student(work)

            def finish() -> None:
                show()
                if source.notice():
                    tell(self._window, source.notice())

            return finish

        if course:
            self._load("Opening the map", load)

    def _import(self, paths: list[Path], done: Callable[["CourseSpec"], object]) -> None:
        def load(progress: Progress) -> Finish:
            from tutor_app.ui.import_dialog import import_course

            return lambda: import_course(self._window.start, paths, done)

        self._load("Reading", load)

    def author(self, path: Path | None = None) -> None:
        def load(progress: Progress) -> Finish:
            from tutor_app.ui.author import recovery
            from tutor_app.ui.author.view import AuthorView, open_draft

            def edit(draft: "Draft") -> None:
                self._window.push(AuthorView(draft))

            asked, found = partial(edit, open_draft(path)), recovery.abandoned()
            return (
                partial(recovery.offer_back, self._window, found, edit, asked) if found else asked
            )

        if path and path.suffix.lower() not in (".yaml", ".yml"):
            self._import([path], self._edit)
        else:
            self._load("Opening the course", load)

    def new_class(self) -> None:
        def from_files() -> None:
            if paths := choose_files(
                self._window, "Choose a course, or maps to merge", "All files (*)"
            ):
                self._import(paths, partial(self._create_class, untitled=len(paths) > 1))

        choices: dict[str, Finish] = {"A course file, or my own maps…": from_files}
        for offer in shelf.offers():
            choices[offer.title] = partial(self._import, [offer.path], self._create_class)
        offer_choices(self._window, "Which course does the class follow?", choices)

    def _create_class(self, course: "CourseSpec", *, untitled: bool = False) -> None:
        course.title = "My class" if untitled else course.title
        name, kinds = shelf.file_name(course.title) + CLASS_ENDING, {CLASS_ENDING: "MapTutor class"}
        path = choose_output(self._window, "Save the class as", name, kinds)

        def load(progress: Progress) -> Finish:
            from tutor_app.store.database import Store

            assert path is not None
            course.title = path.stem if untitled else course.title
            Store.create(path, "class", course).close()
            return self._desk(path, progress)

        if path:
            self._load("Creating the class", load)

    def simulated_class(self) -> None:
        def load(progress: Progress) -> Finish:
            from tutor_app.classroom.simulation import simulate_class
            from tutor_app.tutoring.courses import load_course

            path = shelf.home() / f"Simulated class{CLASS_ENDING}"
            if not path.exists():
                shelf.make_folder(path.parent)
                simulate_class(
                    path, load_course("cpu-scheduling"), progress=within(progress, 0, 0.7)
                )
            return self._desk(path, within(progress, 0.7, 1))

        self._load("Making a simulated class", load)

    def research(self) -> None:
        def load(progress: Progress) -> Finish:
            from tutor_app.ui.research_page import research_page

            return research_page(self._window.push, progress)

        self._load("Loading the research tools", load)
