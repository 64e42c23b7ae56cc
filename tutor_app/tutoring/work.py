"""A student's work file, and the session that is open on it."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from ontology.files import write_bytes
from ontology.spec import CourseSpec
from tutor_app.store import exchange
from tutor_app.store.assignment import Brief
from tutor_app.store.database import Store, Student
from tutor_app.tutoring import shelf
from tutor_app.tutoring.session import Clock, Session, local_time
from tutor_app.tutoring.tutor import Tutor

# A work file holds one student, who need not have said who they are yet.
OWNER = "me"


def brief_of(store: Store) -> Brief:
    with store.explained():
        return Brief.model_validate_json(store.get("brief", "{}"))


def create_work(path: Path, course: CourseSpec) -> Store:
    shelf.make_folder(path.parent)
    return Store.create(path, "student", course, Student(OWNER))


class Work:
    def __init__(self, store: Store, clock: Clock = local_time) -> None:
        self.store = store
        tutor = Tutor(store.course())
        self.session = Session(tutor, store.events(OWNER), clock, brief=brief_of(store))

    @classmethod
    def open(cls, path: Path, clock: Clock = local_time) -> Self:
        return cls(Store.open(path, "student"), clock)

    @property
    def title(self) -> str:
        assignment = self.session.brief.assignment
        return assignment.title if assignment.id else self.session.tutor.course.title

    def save(self) -> None:
        """Write the new events. If that fails they stay in the session, to be written next time."""
        if events := list(self.session.unsaved):
            self.store.append(OWNER, events)
            del self.session.unsaved[: len(events)]

    def hand_in(self, path: Path, student: exchange.Profile) -> None:
        """It is written from memory, so it rescues work that the disk has refused."""
        session = self.session
        content = exchange.HandIn(
            maptutor="hand-in",
            format=exchange.FORMAT,
            student=student,
            brief=session.brief,
            course=session.tutor.course.spec,
            events=session.history.events,
        )
        write_bytes(path, exchange.dump(content))

    def move_to(self, folder: Path) -> None:
        path = self.store.path
        if path.parent != folder and path.is_relative_to(shelf.home()):
            self.store.close()
            with suppress(OSError):  # it stays where it was
                path = path.rename(shelf.new_work_path(folder, self.title))
            self.store = Store.open(path, "student")

    def close(self) -> None:
        self.save()
        self.store.close()
