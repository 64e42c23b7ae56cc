"""Have the reader go through a class's work, once. A hand-in's own readings are never used."""

from collections.abc import Mapping
from contextlib import closing

from inference.progress import Progress, silent
from inference.reading.availability import reader_version, why_not
from inference.reading.process import ReaderProcess
from inference.worker import WorkerError
from ontology.course import Course
from ontology.errors import InputError
from ontology.judging.readings import ANSWERED_BY
from tutor_app.store.database import Store
from tutor_app.store.readings import Readings, drop_readings, put_readings, readings_of
from tutor_app.tutoring.history import History
from tutor_app.tutoring.own_words import map_links, words_to_read
from tutor_app.tutoring.tutor import Tutor


def read_class(
    store: Store,
    tutor: Tutor,
    histories: Mapping[str, History],
    readings: dict[str, Readings],
    progress: Progress = silent,
) -> str:
    """Add the missing readings to `readings` and to the file. If any stay unread, say why."""
    unread = {
        student: links
        for student, history in histories.items()
        if (
            links := [
                words for words in words_to_read(tutor, history) if words not in readings[student]
            ]
        )
    }
    if not unread:
        return ""
    if reason := why_not(tutor.course):
        return reason
    notice = ""
    with closing(ReaderProcess(tutor.course.spec)) as reader:
        for done, (student, links) in enumerate(unread.items()):
            progress(
                done / len(unread), f"Reading the words of student {done + 1} of {len(unread)}"
            )
            on_map = map_links(histories[student])
            known = {
                words: readings[student][words] for words in on_map if words in readings[student]
            }
            try:
                found = reader.read(links, on_map, known)
            except WorkerError as error:
                return str(error)
            readings[student] |= found
            try:
                put_readings(store, student, found, reader_version())
            except InputError as error:
                notice = f"The students' words were read, but will have to be read again. {error}"
    return notice


def forget_unsettled(store: Store) -> None:
    """After a change to the course, links that have no verdict get another reading."""
    tutor = Tutor(store.course())
    for student, readings in readings_of(store).items():
        unsettled = [
            words
            for words, reading in readings.items()
            if not tutor.judge(words, reading).verdict.is_settled
            and not (words.relation == ANSWERED_BY and reading.claims)
        ]
        drop_readings(store, student, unsettled)


def forget_readings(store: Store) -> None:
    """Everything is then read again, by today's reader. The instructor's decisions stay."""
    if reason := why_not(Course(store.course())):
        raise InputError(f"was left as it is. {reason}", store.path)
    store.back_up("before reading again")
    with store.transaction():
        store.db.execute("DELETE FROM readings")
