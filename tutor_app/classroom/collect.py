"""Add students' maps to a class file."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ontology import formats
from ontology.concept_map import Change, ConceptMap
from ontology.errors import InputError
from tutor_app.store.database import Store, Student
from tutor_app.store.events import Edited, Event
from tutor_app.tutoring.history import History
from tutor_app.tutoring.session import Clock, local_time


@dataclass(frozen=True)
class Submission:
    owner: Student
    drawn: ConceptMap


@dataclass
class Receipt:
    added: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    refused: list[InputError] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from sorted(it for it in path.rglob("[!.]*") if it.is_file())
        else:
            yield path


def read_submissions(paths: Sequence[Path], receipt: Receipt) -> list[Submission]:
    submissions = []
    for path in _files(paths):
        try:
            source = formats.read(path)
        except InputError as error:
            receipt.refused.append(error)
            continue
        receipt.notices += [f"{path}: {source.notice()}"] * bool(source.notice())
        name = formats.stem(path.name)
        submissions.append(Submission(Student(name, name, str(path.resolve())), source.as_map()))
    return submissions


def file_submissions(
    store: Store, submissions: Sequence[Submission], receipt: Receipt, clock: Clock = local_time
) -> None:
    """All of them go in, or none. Work that is already there changes nothing."""
    owners = {it.id: it for it in store.students()}
    with store.transaction():
        for submission in submissions:
            owner, change = submission.owner, submission.drawn.as_change()
            digest = hashlib.sha256(repr(change).encode()).hexdigest()[:16]
            events = store.events(owner.id)
            if any(event.sitting == digest for event in events):
                receipt.unchanged.append(owner.id)
                continue
            if owners.setdefault(owner.id, owner).origin != owner.origin:
                cause = f"“{owner.id}” already came from {owners[owner.id].origin}. Rename one."
                receipt.refused.append(InputError(cause, owner.origin))
                continue
            old = History(events).map
            change = Change(
                dict.fromkeys(old.concepts) | change.concepts,
                dict.fromkeys(old.links) | change.links,
            )
            edit = Edited("edit", "import", change)
            store.put_student(owner)
            store.append(owner.id, [Event(digest, len(events), clock(), store.get("course"), edit)])
            receipt.added.append(owner.id)
