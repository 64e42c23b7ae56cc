"""Add hand-ins and maps to a class file. Importing the same thing twice changes nothing."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from inference.progress import Progress, silent
from ontology import formats
from ontology.concept_map import Change, ConceptMap
from ontology.errors import InputError
from ontology.words import label_key
from tutor_app.classroom.assignments import assignments_of, put_assignment
from tutor_app.classroom.decisions import digest
from tutor_app.classroom.erasure import Tombstones
from tutor_app.classroom.owners import Owners, doubts
from tutor_app.classroom.uploaders import Uploader
from tutor_app.classroom.uploads import Upload, Uploads
from tutor_app.garbage import sparing_collection
from tutor_app.store import exchange
from tutor_app.store.assignment import Assignment
from tutor_app.store.database import Store
from tutor_app.store.events import Edited, Event
from tutor_app.tutoring.history import FILE_SITTING, History
from tutor_app.tutoring.session import Clock, local_time


@dataclass
class Receipt:
    added: set[str] = field(default_factory=set)
    seen: set[str] = field(default_factory=set)
    erased: int = 0
    unassigned: int = 0
    refused: list[InputError] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def summary(self) -> str:
        left_out = f" {self.erased} from erased students were left out." if self.erased else ""
        return (
            f"New work from {len(self.added)} students; {len(self.seen - self.added)} unchanged; "
            f"{len(self.refused)} files refused.{left_out}"
        )

    def details(self) -> list[str]:
        filed = f"{self.unassigned} named no assignment, and are under “{Assignment().title}”."
        refusals = (f"Refused: {error}" for error in self.refused)
        return [*[filed] * bool(self.unassigned), *refusals, *self.notices]


def collect(
    store: Store,
    paths: Sequence[Path],
    assignment: str = "",
    progress: Progress = silent,
    clock: Clock = local_time,
) -> Receipt:
    """The good files go in together or not at all. `assignment` is for those that name none."""
    receipt = Receipt()
    with ExitStack() as stack, sparing_collection():
        uploads = Uploads(stack, receipt.refused).under(paths)
        uploads = [it for it in uploads if it.parts != store.path.resolve().parts]
        owners = Owners(store)
        batch: dict[Uploader, list[Upload]] = defaultdict(list)
        for uploader, upload in zip(owners.expect(uploads), uploads, strict=True):
            batch[uploader].append(upload)
        if batch and store.students():
            store.back_up("before import")
        with store.transaction():
            intake = _Intake(store, owners, assignment, receipt, clock)
            for done, (uploader, files) in enumerate(batch.items()):
                progress(done / len(batch), f"Reading {files[0].parts[-1]}")
                intake.take(uploader, files)
    for student, doubt in doubts(store).items():
        receipt.notices += [f"{student}: {doubt}"] * (student in receipt.added)
    return receipt


class _Intake:
    def __init__(
        self, store: Store, owners: Owners, assignment: str, receipt: Receipt, clock: Clock
    ) -> None:
        self._store, self._assignment, self._receipt, self._clock = (
            store,
            assignment,
            receipt,
            clock,
        )
        self._owners, self._erased = owners, Tombstones(store)
        self._assignments, course = assignments_of(store), store.course()
        self._latest = {(who, name): it for who, name, it in store.notes_from("map:")}
        self._title, self._labels = course.title, set(map(label_key, course.concepts))

    def take(self, uploader: Uploader, files: list[Upload]) -> None:
        maps: list[ConceptMap] = []
        for upload in files:
            try:
                data = upload.read()
                if exchange.kind_of(data) == "hand-in":
                    hand_in = exchange.load(exchange.HandIn, data, str(upload))
                    self._check(hand_in, upload)
                else:
                    source, hand_in = formats.parse(data, str(upload)), None
                    maps.append(source.as_map())
                    self._receipt.notices += [f"{upload}: {source.notice()}"] * bool(
                        source.notice()
                    )
            except InputError as error:
                self._receipt.refused.append(error)
                continue
            if hand_in:
                self._take_hand_in(uploader, hand_in)
        if maps:
            # A path can hold somebody's name, so only its digest is kept.
            self._take_maps(uploader, maps, digest(str(files[0])))

    def _check(self, hand_in: exchange.HandIn, upload: Upload) -> None:
        course, assignment = hand_in.course, hand_in.brief.assignment
        shared = len(self._labels.intersection(map(label_key, course.concepts)))
        is_ours = course.title == self._title or 2 * shared >= max(len(course.concepts), 1)
        if not (is_ours or (assignment.id and assignment.id in self._assignments)):
            raise InputError(f"is work on another course, “{course.title}”.", str(upload))
        if any(event.sitting.startswith(FILE_SITTING) for event in hand_in.events):
            raise InputError("was not written by MapTutor. Ask for it again.", str(upload))

    def _is_erased(self, ids: list[str], name: str) -> bool:
        """A name alone decides only if no present student has it."""
        erased = self._erased.covers(ids, "" if self._owners.named(name) else name)
        self._receipt.erased += erased
        return erased

    def _take_hand_in(self, uploader: Uploader, hand_in: exchange.HandIn) -> None:
        profile, given = hand_in.student, hand_in.brief.assignment
        ids, is_loose = (
            [profile.id, *{it.sitting for it in hand_in.events}],
            uploader.source == "file",
        )
        if self._is_erased(
            ids if is_loose else [*ids, uploader.key], "" if is_loose else uploader.name
        ):
            return
        if given.id and given.id not in self._assignments:
            self._assignments[given.id] = given
            put_assignment(self._store, given)
            self._receipt.notices.append(
                f"The assignment “{given.title}” was taken from a hand-in. Check its settings."
            )
        assignment = given.id or self._assignment
        if is_loose:
            student = self._owners.of_hand_in(profile, assignment)
        else:
            student = self._owners.of_upload(uploader, profile, assignment)
        if self._add(student, hand_in.events, assignment) and not is_loose:
            self._owners.query_signature(student, profile)

    def _take_maps(self, uploader: Uploader, maps: list[ConceptMap], origin: str) -> None:
        """A later map takes the place of the earlier one, which stays in the history."""
        assignment, content = self._assignment, repr([(it.concepts, it.links) for it in maps])
        sitting = FILE_SITTING + hashlib.sha256((content + assignment).encode()).hexdigest()[:16]
        ids = [uploader.key, uploader.id] if uploader.source == "file" else [uploader.key]
        if self._is_erased(*([origin + sitting], "") if uploader.generic else (ids, uploader.name)):
            return
        if uploader.source == "file":
            student = self._owners.of_loose_map(uploader, maps[0], assignment, origin)
        else:
            student = self._owners.of_upload(uploader, None, assignment)
        events = self._store.events(student, assignment)
        versions = [it.sitting for it in events if it.sitting.startswith(FILE_SITTING)]
        # An earlier version counts as new only if it was saved over the file of the latest.
        went_back = self._latest.get((student, assignment)) == origin and versions[-1:] != [sitting]
        if sitting in versions and not went_back:
            self._add(student, [], assignment)
            return
        self._store.put_note(student, f"map:{assignment}", origin)
        old = History(it for it in events if it.sitting.startswith(FILE_SITTING)).map
        change, ids_made = Change(dict.fromkeys(old.concepts)), count()
        whole = ConceptMap()
        for drawn in maps:
            whole.apply(
                whole.joined(drawn, lambda: f"{sitting[-8:]}.{len(versions)}.{next(ids_made)}")
            )
        change.concepts |= whole.concepts
        change.links |= whole.links
        number = events[-1].number + 1 if events else 0
        edit = Edited("edit", "import", change)
        self._add(
            student,
            [Event(sitting, number, self._clock(), self._store.get("course"), edit)],
            assignment,
        )

    def _add(self, student: str, events: list[Event], assignment: str) -> bool:
        self._receipt.seen.add(student)
        is_new = self._store.append(student, events, assignment) > 0
        if is_new:
            self._receipt.added.add(student)
        if is_new and not assignment and self._assignments.keys() - {""}:
            self._receipt.unassigned += 1
        return is_new
