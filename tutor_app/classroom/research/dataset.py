"""A class under the privacy rules. Every research output is made from this and nothing else."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from inference.progress import Progress, silent
from ontology.errors import InputError
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.research.consent import Consent, consents, headcount
from tutor_app.classroom.research.keys import Key, roster, roster_columns
from tutor_app.classroom.research.records import Records
from tutor_app.classroom.research.replay import Replay
from tutor_app.classroom.research.wording import TUTORS_TEXT, Wording
from tutor_app.store.database import Store
from tutor_app.store.events import Event


@dataclass(frozen=True)
class Dataset:
    """`withheld` is no part of any output: it is the free text, for the instructor to preview."""

    records: Records
    class_code: str
    course_title: str
    course_version: str
    simulated: bool
    free_text: bool
    headcount: str
    consent: Counter[Consent]
    roster_columns: Sequence[str]
    students: dict[str, dict[str, str]]  # roster columns, by pseudonym
    withheld: Counter[tuple[str, str]]

    def about(self) -> dict[str, object]:
        return {
            "course": self.course_title,
            "course_version": self.course_version,
            "class": self.class_code,
            "simulated": self.simulated,
            "students_included": len(self.students),
            "students_left_out": self.consent.total() - len(self.students),
            "students_declined": self.consent[Consent.DECLINED],
            "students_without_consent": self.consent[Consent.UNANSWERED],
            "free_text": self.free_text,
            "roster_columns": list(self.roster_columns),
        }

    def preview(self) -> list[tuple[str, str]]:
        """The kind and wording of each free text, with what students typed first."""
        return sorted(self.withheld, key=lambda it: (it[0] == TUTORS_TEXT, it[0], it[1].casefold()))


def _timeline(store: Store, student: str) -> list[tuple[str, Event]]:
    """Assignments are interleaved by time, and each keeps its own order whatever the clock said."""
    strands = (
        [(name, event) for event in store.events(student, name)]
        for name in store.assignments_of(student)
    )
    return list(heapq.merge(*strands, key=lambda it: it[1].at))


def gather(
    store: Store,
    *,
    columns: Sequence[str] = (),
    free_text: bool = False,
    beliefs: bool = False,
    progress: Progress = silent,
) -> Dataset:
    """`columns` are roster columns to attach. Replaying `beliefs` takes most of the time."""
    answers, known = consents(store), roster_columns(store)
    if not any(answer.is_yes for answer in answers.values()):
        remedy = "If you obtained consent elsewhere, record it with `maptutor consent`."
        raise InputError(f"{headcount(answers)}. {remedy}", store.path)
    if missing := [it for it in columns if it not in known]:
        offer = f"Choose from: {', '.join(known)}." if known else "Import a roster first."
        raise InputError(f"has no roster column “{missing[0]}”. {offer}", store.path)
    room, key, records, details = Classroom(store), Key(store), Records(), roster(store)
    room.read(progress)
    wording, naming = Wording(room.tutor, key, free_text=free_text), Wording(room.tutor, key)
    # In order of pseudonym, since the order of the ids would give them away.
    included = sorted((key.pseudonym(it), it) for it, answer in answers.items() if answer.is_yes)
    for done, (_, student) in enumerate(included):
        progress(done / len(included), f"Student {done + 1} of {len(included)}")
        events = _timeline(store, student)
        replay = Replay(
            student, events, room.tutor, room.readings[student], key, wording, naming, records
        )
        replay.write()
        if beliefs:
            replay.write_beliefs()
    return Dataset(
        records=records,
        class_code=key.code("class"),
        course_title=room.tutor.course.title,
        course_version=room.tutor.course.version,
        simulated=room.simulated,
        free_text=free_text,
        headcount=headcount(answers),
        consent=Counter(answers.values()),
        roster_columns=list(dict.fromkeys(columns)),
        students={
            pseudonym: {it: details.get(student, {}).get(it, "") for it in columns}
            for pseudonym, student in included
        },
        withheld=wording.withheld,
    )
