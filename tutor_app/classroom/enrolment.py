"""Put a roster into a class."""

import json
from collections import Counter
from dataclasses import replace

from tutor_app.classroom.erasure import Tombstones
from tutor_app.classroom.owners import CLASH, SAME_ID, Owners
from tutor_app.classroom.roster import Roster
from tutor_app.classroom.uploaders import name_key
from tutor_app.store.database import Store, Student


def load_roster(store: Store, roster: Roster) -> str:
    """Match entries to the students already there, and add the rest as yet to hand in."""
    entries = roster.entries
    owners, erased = Owners(store), Tombstones(store)
    namesakes = Counter(name_key(entry.name) for entry in entries)
    if owners.students:
        store.back_up("before roster")
    matched = added = 0
    clashing: list[str] = []
    with store.transaction():
        store.put("points_possible", json.dumps(roster.points))
        for entry in entries:
            is_unique = namesakes[name_key(entry.name)] == 1
            student = owners.on_roster(entry, by_name=is_unique)
            if not student and erased.covers(entry.ids, entry.name if is_unique else ""):
                continue
            matched, added = matched + bool(student), added + (not student)
            known = owners.students.get(student or "") or Student(owners.free_id(entry.ids[0]))
            if not student and known.id != entry.ids[0]:
                clashing.append(entry.ids[0])
            owners.put(replace(known, name=entry.name or known.name), entry)
            store.put_note(known.id, "roster", json.dumps(entry.columns))
        for other in owners.students.keys() & clashing:
            store.put_note(other, CLASH, SAME_ID)
    unlisted = len(owners.students.keys() - owners.roster.keys())
    return f"Roster: {matched} matched, {added} yet to hand in, {unlisted} with work but not on it."
