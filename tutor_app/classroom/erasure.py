"""Erase a student from a class file and its backups, and keep them from coming back."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from contextlib import closing

from ontology.errors import InputError
from tutor_app.classroom.roster import entries_of
from tutor_app.classroom.uploaders import name_forms
from tutor_app.store.backups import backups
from tutor_app.store.database import Store
from tutor_app.tutoring.history import FILE_SITTING


class Tombstones:
    """Salted digests of what identified the erased students."""

    def __init__(self, store: Store) -> None:
        saved = json.loads(store.get("erased", "{}"))
        self._salt: str = saved.get("salt") or secrets.token_hex(16)
        self._digests: set[str] = set(saved.get("digests", ()))

    def _digest(self, text: str) -> str:
        return hashlib.sha256(f"{self._salt}{text.casefold()}".encode()).hexdigest()[:24]

    def add(self, ids: Iterable[str], name: str) -> None:
        self._digests.update(map(self._digest, (*ids, *_named(name))))

    def covers(self, ids: Iterable[str], name: str = "") -> bool:
        return bool(self._digests) and any(
            self._digest(it) in self._digests for it in (*ids, *_named(name))
        )

    def save(self, store: Store) -> None:
        store.put("erased", json.dumps({"salt": self._salt, "digests": sorted(self._digests)}))


def _named(name: str) -> list[str]:
    return [f"name:{form}" for form in name_forms(name) if form]


def _identifiers(store: Store) -> dict[str, set[str]]:
    """Everything by which each student is recognised, and nobody else is."""
    found = {it.id: {it.id, f"student:{it.id}"} for it in store.students()}
    for student, entry in entries_of(store).items():
        found[student] |= {*entry.ids, *(f"canvas:{it}" for it in entry.ids)}
    for student, key, _ in store.notes_from("from:"):
        found[student].add(key)
    origins = {it.id: it.origin for it in store.students()}
    for sitting, students in store.sittings().items():
        for student in students if sitting.startswith(FILE_SITTING) else ():
            found[student] |= {origins[student] + sitting} if origins[student] else set()
        if len(students) == 1 and not sitting.startswith(FILE_SITTING):
            found[min(students)].add(sitting)
    return found


def erase_student(store: Store, student: str) -> None:
    names = {it.id: it.name or it.id for it in store.students()}
    if student not in names:
        raise InputError(f"has no student with the id “{student}”.", store.path)
    everyone, erased = _identifiers(store), Tombstones(store)
    ids = everyone.pop(student).difference(*everyone.values())
    is_shared = any(name_forms(names[student]) & name_forms(names[it]) for it in everyone)
    erased.add(ids, "" if is_shared else names[student])
    # Backups go first, so that an interrupted erasure can be run again.
    for path in backups(store.path):
        with closing(Store(path)) as backup:
            try:
                _wipe(backup, ids, erased)
                continue
            except InputError:
                pass
        path.unlink()  # too damaged to clean, or to restore from
    _wipe(store, ids, erased)


def _wipe(store: Store, ids: set[str], erased: Tombstones) -> None:
    with store.transaction():
        for student, theirs in _identifiers(store).items():
            if theirs & ids:
                store.remove_student(student)
        erased.save(store)
    with store.explained():
        store.db.vacuum()
