"""A student's work file, and the session that is open on it."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Self

from ontology import formats
from ontology.errors import InputError
from ontology.spec import CourseSpec
from tutor_app.store.database import Store, Student
from tutor_app.tutoring.history import History
from tutor_app.tutoring.session import Clock, Session, local_time
from tutor_app.tutoring.shelf import WORK_ENDING
from tutor_app.tutoring.tutor import Tutor

# A work file holds one student, who need not have said who they are yet.
OWNER = "me"


class Work:
    def __init__(self, store: Store, clock: Clock = local_time) -> None:
        self.store = store
        self.session = Session(Tutor(store.course()), store.events(OWNER), clock)

    @classmethod
    def start(cls, path: Path, course: CourseSpec, clock: Clock = local_time) -> Self:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"can't be created ({error.strerror}).", path.parent) from error
        return cls(Store.create(path, "student", course), clock)

    @classmethod
    def open(cls, path: Path, clock: Clock = local_time) -> Self:
        return cls(Store.open(path, "student"), clock)

    def save(self) -> None:
        """Write the new events. If that fails they stay in the session, to be written next time."""
        if events := list(self.session.unsaved):
            with self.store.transaction():
                if not self.store.students():
                    self.store.put_student(Student(OWNER))
                self.store.append(OWNER, events)
            del self.session.unsaved[: len(events)]

    def close(self) -> None:
        self.save()
        self.store.close()


def read_history(path: Path, notify: Callable[[str], None]) -> History:
    """The history in a work file, or that of a map drawn elsewhere."""
    if path.suffix == WORK_ENDING:
        with closing(Store.open(path, "student")) as store:
            return History(store.events(OWNER))
    source = formats.read(path)
    if source.notice():
        notify(f"{path}: {source.notice()}")
    return History.of_map(source.as_map())
