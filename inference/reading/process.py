"""The reader in a process of its own, so that it neither stalls a window nor crashes one."""

import multiprocessing
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

from inference.worker import WorkerError, exit_with_parent
from ontology.course import Course
from ontology.judging.readings import Reading
from ontology.spec import CourseSpec, Triple


def _serve(pipe: Connection) -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    from inference.reading.reader import Reader

    with suppress(EOFError):
        reader = Reader(Course(CourseSpec.model_validate_json(pipe.recv())))
        reader.course.index.prepare()
        reader.read([reader.course.triple(link) for link in reader.course.links[:1]])
        while True:
            pipe.send(reader.read(*pipe.recv()))


class ReaderProcess:
    """It starts loading at once. One thread at a time may `read`, and any may `close`."""

    def __init__(self, course: CourseSpec) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end,), daemon=True)
        self._process.start()
        other_end.close()
        self._course: CourseSpec | None = course

    def read(
        self,
        wanted: Sequence[Triple],
        on_map: Sequence[Triple] = (),
        known: Mapping[Triple, Reading] | None = None,
    ) -> dict[Triple, Reading]:
        try:
            if self._course:
                self._pipe.send(self._course.to_json())
                self._course = None
            self._pipe.send((wanted, on_map, known))
            readings: dict[Triple, Reading] = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerError(
                "The reader of students' own words stopped, so links are matched by spelling only. "
                "`maptutor models` checks and repairs its files."
            ) from error
        return readings

    def close(self) -> None:
        self._process.kill()
        self._process.join()
