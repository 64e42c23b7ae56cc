"""Who has agreed to research use. Without a recorded yes, a student is left out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum

from ontology.errors import InputError
from tutor_app.store.database import Store
from tutor_app.store.events import Consented

NOTE = "consent"


class Consent(StrEnum):
    AGREED = "agreed"
    RECORDED = "recorded by you"
    DECLINED = "declined"
    UNANSWERED = "no answer"

    @property
    def is_yes(self) -> bool:
        return self in (Consent.AGREED, Consent.RECORDED)


def own_answer(store: Store, student: str) -> bool | None:
    """The student's latest answer. Where a wrong clock leaves that in doubt, it is no."""
    answers, lasts = [], []
    for assignment in store.assignments_of(student):
        events = store.events(student, assignment)
        given = [(it.at, not it.body.agreed) for it in events if isinstance(it.body, Consented)]
        answers += given
        lasts += given[-1:]
    return not (max(answers)[1] or max(lasts)[1]) if answers else None


def consents(store: Store) -> dict[str, Consent]:
    recorded, found = store.notes(NOTE), {}
    for student in store.students():
        answer = own_answer(store, student.id)
        if answer is not None:
            found[student.id] = Consent.AGREED if answer else Consent.DECLINED
        elif recorded.get(student.id) == "yes":
            found[student.id] = Consent.RECORDED
        else:
            found[student.id] = Consent.UNANSWERED
    return found


def record_consent(store: Store, students: Iterable[str], *, given: bool = True) -> None:
    """Record a yes obtained elsewhere, or take the record back. A student's own answer stands."""
    students, known = list(students), {it.id for it in store.students()}
    if strangers := [it for it in students if it not in known]:
        cause = f"has no student “{strangers[0]}”. Nothing was recorded; check the id."
        raise InputError(cause, store.path)
    with store.transaction():
        for student in students:
            store.put_note(student, NOTE, "yes" if given else "")


def headcount(answers: Mapping[str, Consent]) -> str:
    counts = Counter(answers.values())
    declined, silent = counts[Consent.DECLINED], counts[Consent.UNANSWERED]
    return (
        f"{len(answers) - declined - silent} of {len(answers)} students included, "
        f"{declined + silent} left out ({declined} declined, {silent} with no recorded consent)"
    )
