"""A class file read against its current course."""

from functools import cached_property

from tutor_app.store.database import Store, Student
from tutor_app.store.events import Event
from tutor_app.tutoring.history import History
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.tutor import Tutor


class Classroom:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.tutor = Tutor(store.course())
        self.students: dict[str, Student] = {it.id: it for it in store.students()}
        self.simulated = store.get("simulated") == "yes"

    def events(self, student: str) -> list[Event]:
        """All the student's events, one assignment after another."""
        store = self.store
        return [it for name in store.assignments_of(student) for it in store.events(student, name)]

    @cached_property
    def learners(self) -> dict[str, Learner]:
        return {
            student: Learner(self.tutor, History(self.events(student)))
            for student in self.students
        }
