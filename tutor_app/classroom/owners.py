"""Decide whose a piece of work is. In doubt it stays apart, and the instructor is asked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from ontology.concept_map import ConceptMap
from ontology.words import label_key
from tutor_app.classroom.roster import Entry, cell, entries_of
from tutor_app.classroom.uploaders import Uploader, name_forms, name_key, name_words, uploaders
from tutor_app.classroom.uploads import Upload
from tutor_app.store.database import Store, Student
from tutor_app.store.exchange import Profile
from tutor_app.tutoring.history import FILE_SITTING, History

CLASH = "clash"
SAME_ID = "Another student has the same id or file name, so the two were kept apart."
SAME_NAME = "Another student has the same name, so the two were kept apart."
OTHER_NAME = "The hand-in is signed with a different name or id from its uploader's."


def _alike(one: str, other: str) -> bool:
    """Whether two spellings could be one person's name."""
    ours, theirs = set(name_words(one)), set(name_words(other))
    return (
        not (ours and theirs)
        or bool(name_forms(one) & name_forms(other))
        or ours <= theirs
        or theirs <= ours
    )


def _related(one: str, other: str) -> bool:
    """Whether the names could be one person's, given that an id says so: Bob and Robert Bunce."""
    return _alike(one, other) or not set(name_words(one)).isdisjoint(name_words(other))


def _claims(drawn: ConceptMap) -> set[tuple[str, ...]]:
    return {tuple(map(label_key, words)) for words in drawn.triples().values()}


class Owners:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.students: dict[str, Student] = {}
        self.roster: dict[str, Entry] = {}
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_origin: dict[str, set[str]] = defaultdict(set)
        # One import never gives two loose maps to one student.
        self._claimed: set[str] = set()
        self._by_key: dict[str, str] = {}
        self._keys: dict[str, dict[str, str]] = defaultdict(dict)
        self._namesakes: Counter[str] = Counter()
        entries = entries_of(store)
        for student in store.students():
            self._index(student, entries.get(student.id))
        for known, key, assignment in store.notes_from("from:"):
            self._by_key[key], self._keys[known][key] = known, assignment

    def expect(self, uploads: Sequence[Upload]) -> list[Uploader]:
        """Who each file of one import says that it is from."""
        batch = uploaders(uploads, self._by_key)
        self._namesakes = Counter(name_key(it.name) for it in set(batch))
        return batch

    def _index(self, student: Student, entry: Entry | None) -> None:
        self.students[student.id] = student
        if entry:
            self.roster[student.id] = entry
            self._by_key.setdefault(f"canvas:{cell(entry.columns, 'id')}", student.id)
        for identifier in (student.id, *(entry.ids if entry else ())):
            self._by_id[identifier.casefold()].add(student.id)
        self._by_origin[student.origin].add(student.id)
        for form in name_forms(student.name or student.id) - {""}:
            self._by_name[form].add(student.id)

    def put(self, student: Student, entry: Entry | None = None) -> None:
        self._store.put_student(student)
        self._index(student, entry)

    def free_id(self, wanted: str) -> str:
        ids = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
        return next(it for it in ids if it.casefold() not in self._by_id)

    def named(self, name: str) -> set[str]:
        return {it for form in name_forms(name) for it in self._by_name.get(form, ())}

    def _with_id(self, identifier: str) -> set[str]:
        return self._by_id.get(identifier.casefold(), set())

    def _is_taken(self, student: str, uploader: Uploader, assignment: str) -> bool:
        """Whether the LMS knows the student as somebody else. Moodle renumbers per assignment."""
        keys = dict(self._keys[student])
        if student in self.roster and (number := cell(self.roster[student].columns, "id")):
            keys[f"canvas:{number}"] = assignment
        return any(
            key != uploader.key
            and key.startswith(f"{uploader.source}:")
            and (uploader.source == "canvas" or used_for == assignment)
            for key, used_for in keys.items()
        )

    def _file(
        self, found: Iterable[str], new: Student, key: str, assignment: str, doubt: str
    ) -> str:
        """The one student found, or else a new one. The key leads to them from now on."""
        candidates = set(found)
        if len(candidates) == 1:
            student = candidates.pop()
        else:
            student = self.free_id(new.id)
            doubt = doubt or (
                SAME_ID if student != new.id else SAME_NAME if self.named(new.name) else ""
            )
            self.put(replace(new, id=student))
            if doubt:
                self._store.put_note(student, CLASH, doubt)
        if key not in self._keys[student]:
            self._by_key[key], self._keys[student][key] = student, assignment
            self._store.put_note(student, f"from:{key}", assignment)
        return student

    def of_upload(self, uploader: Uploader, profile: Profile | None, assignment: str) -> str:
        """The LMS has the last word on who uploaded a file; a hand-in only adds their id."""
        agrees = profile is not None and _alike(uploader.name, profile.name)
        claimed = self._with_id(profile.id) if profile and agrees else set()
        free = {it for it in claimed if not self._is_taken(it, uploader, assignment)}
        found = {
            it for it in free if _related(self.students[it].name, profile.name if profile else "")
        }
        if uploader.key in self._by_key:
            found = {self._by_key[uploader.key]}
        elif not found and self._namesakes[name_key(uploader.name)] == 1:
            named = {it for it in self.named(uploader.name) if not agrees or it in self.roster}
            if len(named) == 1 and not self._is_taken(min(named), uploader, assignment):
                found = named
        new = Student(uploader.id if uploader.source == "canvas" else uploader.name, uploader.name)
        if profile and agrees:
            new = Student(profile.id, profile.name)
        elif uploader.source == "moodle" and self._namesakes[name_key(uploader.name)] > 1:
            new = replace(new, id=f"{uploader.name} {uploader.id}")
        return self._file(found, new, uploader.key, assignment, "")

    def query_signature(self, student: str, profile: Profile) -> None:
        """Flag an upload that is signed by somebody other than its uploader."""
        name, signers = self.students[student].name, self._with_id(profile.id)
        if not (_alike(name, profile.name) or student in signers) or (
            signers and student not in signers
        ):
            self._store.put_note(student, CLASH, OTHER_NAME)

    def of_hand_in(self, profile: Profile, assignment: str) -> str:
        key = f"profile:{profile.id.casefold()}:{name_key(profile.name)}"
        found = {
            it for it in self._with_id(profile.id) if _related(self.students[it].name, profile.name)
        }
        found = {self._by_key[key]} if key in self._by_key else found
        return self._file(found, Student(profile.id, profile.name), key, assignment, "")

    def of_loose_map(
        self, uploader: Uploader, drawn: ConceptMap, assignment: str, origin: str
    ) -> str:
        """A map under a known stem is that student's, unless it looks like somebody else's."""
        claims = _claims(drawn)

        def is_theirs(student: str) -> bool:
            if student in self._claimed:
                return False
            old = _claims(History(self._store.events(student, assignment)).map)
            same_place = self.students[student].origin == origin
            if uploader.generic:
                return bool(old) and (old <= claims if same_place else old == claims)
            return same_place or len(old & claims) >= len(old) / 2

        by_stem = self._with_id(uploader.id) or self.named(uploader.id) & self.roster.keys()
        by_stem = by_stem | (
            {self._by_key[uploader.key]} if uploader.key in self._by_key else set()
        )
        found = [
            it
            for group in (self._by_origin[origin], by_stem)
            for it in sorted(group)
            if is_theirs(it)
        ]
        doubt = SAME_ID if self._namesakes[name_key(uploader.name)] > 1 else ""
        new = Student(uploader.id, "", origin)
        student = self._file(found[:1], new, uploader.key, assignment, doubt)
        self._claimed.add(student)
        return student

    def on_roster(self, entry: Entry, *, by_name: bool) -> str | None:
        """The student whom a roster's row is about."""
        found = {it for identifier in entry.ids for it in self._with_id(identifier)}
        found = {
            it for it in found if it in self.roster or _related(self.students[it].name, entry.name)
        }
        if (key := f"canvas:{cell(entry.columns, 'id')}") in self._by_key:
            found = {self._by_key[key]}
        found = {it for it in found if it not in self.roster or self.roster[it].ids[0] in entry.ids}
        if not found and by_name:
            found = self.named(entry.name) - self.roster.keys()
        return found.pop() if len(found) == 1 else None


def doubts(store: Store) -> dict[str, str]:
    """What the instructor should look into, by student."""
    found = store.notes(CLASH)
    for sitting, students in store.sittings().items():
        if len(students) > 1 and not sitting.startswith(FILE_SITTING):
            for student in students:
                others = ", ".join(sorted(students - {student}))
                found[student] = f"The same history of work was also handed in by {others}."
    return found


def merge_students(store: Store, student: str, into: str) -> None:
    store.back_up("before merging students")
    with store.transaction():
        store.remove_student(student, heir=into)
        store.drop_note(into, CLASH)
