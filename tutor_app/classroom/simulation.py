"""A class of simulated students, marked as such."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from inference.progress import Progress, silent
from ontology.errors import InputError
from ontology.spec import CourseSpec
from tutor_app.classroom.simulated_student import SimulatedStudent
from tutor_app.store.database import Store, Student
from tutor_app.store.events import Consented
from tutor_app.tutoring.questions import QuestionMaker
from tutor_app.tutoring.tutor import Tutor

TERM_START = datetime(2026, 10, 5, 9, tzinfo=UTC)


def simulate_class(
    path: Path,
    course: CourseSpec,
    students: int = 30,
    rounds: int = 25,
    seed: int = 0,
    progress: Progress = silent,
) -> None:
    """It replaces an earlier simulated class at `path`, and nothing else."""
    if path.exists():
        with closing(Store.open(path, "class")) as old:
            if old.get("simulated") != "yes":
                raise InputError("holds a real class. Choose another name.", path)
    tutor, rng = Tutor(course), Random(seed)
    maker = QuestionMaker(tutor)
    with Store.building(path, "class", course) as store, store.transaction():
        store.put("simulated", "yes")
        for number in range(1, students + 1):
            progress(number / students, f"Simulating student {number} of {students}")
            start = TERM_START + timedelta(hours=rng.uniform(0, 120))
            student = SimulatedStudent(tutor, maker, Random(rng.random()), start)
            student.session.record(Consented("consent", agreed=True))
            student.work(rounds)
            digits = f"{number:0{max(2, len(str(students)))}}"
            store.put_student(Student(f"sim{digits}", f"Simulated student {digits}"))
            store.append(f"sim{digits}", student.session.unsaved)
