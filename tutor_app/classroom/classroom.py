"""A class file read against its current course, for one assignment or for all."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from inference.progress import Progress, silent
from ontology.verdicts import Verdict
from tutor_app.classroom.assignments import assignments_of
from tutor_app.classroom.decisions import decisions_of
from tutor_app.classroom.reading import read_class
from tutor_app.garbage import sparing_collection
from tutor_app.store.assignment import Assignment
from tutor_app.store.database import Store, Student
from tutor_app.store.events import Event
from tutor_app.store.readings import readings_of
from tutor_app.tutoring.history import FILE_SITTING, History
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.tutor import Tutor


def until(events: Iterable[Event], moment: datetime) -> list[Event]:
    """The events up to a time. A sitting that has passed it stays past, whatever its clock says."""
    late: set[str] = set()
    kept = []
    for event in events:
        if event.at > moment and not event.sitting.startswith(FILE_SITTING):
            late.add(event.sitting)
        if event.sitting not in late:
            kept.append(event)
    return kept


class Classroom:
    """With no `assignment`, each student's work for all of them is read as one history."""

    def __init__(
        self,
        store: Store,
        assignment: str | None = None,
        histories: dict[str, History] | None = None,
    ) -> None:
        self.store, self.tutor = store, Tutor(store.course())
        self.assignments = assignments_of(store)
        self.assignment = (
            None if assignment is None else self.assignments.get(assignment, Assignment())
        )
        self.scope = self.tutor.scope(self.assignment.topics if self.assignment else ())
        self.decisions = decisions_of(store)
        self.students: dict[str, Student] = {it.id: it for it in store.students()}
        self.simulated = store.get("simulated") == "yes"
        self._histories = histories
        self.readings = readings_of(store)
        # Why some of the students' words are unread, once `load` has found that they are.
        self.unread_notice = ""
        self._is_read = self.simulated

    def name(self, student: str) -> str:
        """The student's name, with their id if another has the same name."""
        name = self.students[student].name or student
        return f"{name} ({student})" if name in self._shared_names else name

    @cached_property
    def _shared_names(self) -> set[str]:
        return {it for it, n in Counter(it.name for it in self.students.values()).items() if n > 1}

    def events(self, student: str) -> list[Event]:
        store = self.store
        names = [self.assignment.id] if self.assignment else store.assignments_of(student)
        return [event for name in names for event in store.events(student, name)]

    def load(self, progress: Progress = silent) -> dict[str, History]:
        """The histories of the students who have handed anything in. New words are read."""
        if self._histories is None:
            histories = {}
            with sparing_collection():
                for done, student in enumerate(self.students):
                    progress(done / len(self.students), "Reading the students' work")
                    if events := self.events(student):
                        histories[student] = History(events)
            self._histories = histories
        if not self._is_read:
            self.unread_notice = read_class(
                self.store, self.tutor, self._histories, self.readings, progress
            )
            self._is_read = True
        return self._histories

    def read(self, progress: Progress = silent) -> None:
        """Read any new words now. Simulated students use the course's, so theirs never need it."""
        if not self._is_read:
            self.load(progress)

    @cached_property
    def learners(self) -> dict[str, Learner]:
        with sparing_collection():
            return {
                student: Learner(self.tutor, history, self.readings[student])
                for student, history in self.load().items()
            }

    def verdicts(self) -> dict[str, int]:
        links = (link for learner in self.learners.values() for link in learner.evidence.values())
        counts = Counter(link.judgement.verdict for link in links)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    def rescored(self) -> "Classroom":
        """The same work against the course as it is now."""
        return Classroom(
            self.store, self.assignment.id if self.assignment else None, self._histories
        )
