"""Collecting, reporting and re-scoring simulated classes, and the commands on one course.

python -m benchmarks.classroom [usual] [large] [commands] [first]
"""

import os
import tempfile
import time
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

from platformdirs import user_cache_path

from benchmarks.measure import figure, main, maptutor, seconds
from benchmarks.samples import generated_course
from benchmarks.tutoring import students
from ontology import formats
from ontology.files import replacing
from ontology.formats.source import Source
from tutor_app.classroom import review
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.decisions import base_course, settle
from tutor_app.store import exchange
from tutor_app.store.database import Store
from tutor_app.tutoring.courses import load_course
from tutor_app.tutoring.tutor import Tutor

EVENTS, DISTINCT = 500, 300


@cache
def histories(count):
    group = students(Tutor(load_course("cpu-scheduling")), count)
    for student in group:
        while len(student.session.history.events) < EVENTS:
            student.work(20)
    return [it.session.history.events[:EVENTS] for it in group]


def simulated_hand_ins(count):
    """A Moodle zip, kept between runs. Past 300 students the histories repeat, under new ids."""
    course = load_course("cpu-scheduling")
    kept = user_cache_path("MapTutor", ensure_exists=True) / f"{course.version()}-{count}.zip"
    if not kept.exists():
        with replacing(kept) as path:
            write_hand_ins(path, course, count)
    return kept


def write_hand_ins(path, course, count):
    made = histories(min(count, DISTINCT))
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(count):
            events = made[number % DISTINCT]
            profile = exchange.Profile(name=f"Simulated {number}", id=f"s{number}")
            content = exchange.HandIn(
                maptutor="hand-in",
                format=exchange.FORMAT,
                student=profile,
                brief={},
                course=course,
                events=events,
            )
            data = exchange.dump(content).replace(events[0].sitting.encode(), b"%012x" % number)
            archive.writestr(f"{profile.name}_{number}_assignsubmission_file/work.mthandin", data)


def time_class(count):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive, path = simulated_hand_ins(count), folder / "class.db"
        about = f"{count} simulated students × {EVENTS} events"
        figure(
            f"{about}: collect",
            seconds(partial(maptutor, "collect", path, archive, "--course", "cpu-scheduling"), 1),
            "s",
        )
        figure(
            f"{about}: report",
            seconds(partial(maptutor, "report", path, "-o", folder / "report.html"), 1),
            "s",
        )
        classroom, times = Classroom(Store.open(path, "class")), []
        items = review.queue(classroom)
        for _ in range(3):
            began = time.perf_counter()
            decision = review.add_links(classroom, items[0].uses[:3])
            settle(classroom.store, base_course(classroom.store), [*classroom.decisions, decision])
            classroom = classroom.rescored()
            items = review.queue(classroom)
            assert all(len(it.beliefs) for it in classroom.learners.values())
            times.append(time.perf_counter() - began)
        figure(f"{about}: a decision, to new beliefs and queue", sorted(times)[1], "s")
        classroom.store.close()


def usual():
    for count in (30, 300):
        time_class(count)


def large():
    time_class(3_000)


def commands():
    for size in (100, 5_000):
        with tempfile.TemporaryDirectory() as name:
            spec, course, drawn = (
                generated_course(size, 2 * size),
                Path(name, "course.yaml"),
                Path(name, "map.csv"),
            )
            formats.write(Source("", spec), course)
            formats.write(
                Source("", spec.model_copy(update={"links": spec.links[: size // 5]})), drawn
            )
            for command in (
                ("check", course),
                ("convert", course, "-o", Path(name, "out.cxl")),
                ("assess", course, drawn, "--json"),
                ("ask", course, f"What is {spec.links[5].source}?"),
                ("pack", course, "-o", Path(name, "out.mtpack")),
            ):
                figure(
                    f"maptutor {command[0]}, {size} concepts",
                    seconds(partial(maptutor, *command), 3),
                    "s",
                )


def first():
    """Each command with nothing compiled yet, and then again."""
    with tempfile.TemporaryDirectory() as name:
        path, drawn = Path(name, "class.db"), Path(name, "map.csv")
        maptutor("simulate", "photosynthesis", "-o", path, "--students", 30)
        maptutor("convert", "photosynthesis", "-o", drawn)
        for command in (
            ("assess", "photosynthesis", drawn),
            ("report", path, "-o", Path(name, "report.html")),
            ("fit", "bkt", path, "-o", Path(name, "bkt.json")),
        ):
            with patch.dict(os.environ, NUMBA_CACHE_DIR=str(Path(name, command[0]))):
                for run in ("first", "second"):
                    taken = seconds(partial(maptutor, *command), 1)
                    figure(f"maptutor {command[0]}, {run} run", taken, "s")


if __name__ == "__main__":
    main(usual, large, commands, first)
