"""Turn what a student opens (a course, a pack, a hand-in or their own file) into work."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ontology import formats
from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.files import read_bytes
from ontology.layout import arranged
from ontology.spec import CourseSpec
from tutor_app.store import exchange
from tutor_app.store.assignment import Brief
from tutor_app.store.database import Store
from tutor_app.tutoring import shelf
from tutor_app.tutoring.history import History
from tutor_app.tutoring.work import OWNER, Work, brief_of, create_work


def _existing(folder: Path, wanted: Callable[[Store], bool]) -> Store | None:
    for path in shelf.recent_work(folder):
        with suppress(InputError), closing(Store.open(path, "student")) as store:
            if wanted(store):
                return Store.open(path, "student")
    return None


def _new(folder: Path, course: CourseSpec, brief: Brief) -> Store:
    title = brief.assignment.title if brief.assignment.id else course.title
    store = create_work(shelf.new_work_path(folder, title), course)
    store.put("brief", brief.model_dump_json())
    return store


def start_course(folder: Path, course: CourseSpec) -> Work:
    """A new map. One that was started on this course and left empty is used again."""
    version = course.version()
    store = _existing(
        folder,
        lambda it: (
            it.get("course") == version
            and not brief_of(it).assignment.id
            and not it.assignments_of(OWNER)
        ),
    )
    return Work(store or _new(folder, course, Brief()))


def open_pack(folder: Path, pack: exchange.Pack) -> Work:
    """A newer pack of the same assignment changes the course and keeps the student's work."""
    assignment = pack.brief.assignment
    store = _existing(folder, lambda it: brief_of(it).assignment.id == assignment.id)
    store = store or _new(folder, pack.course, pack.brief)
    with store.transaction():
        store.set_course(pack.course)
        store.put("brief", pack.brief.model_dump_json())
    work = Work(store)
    session = work.session
    if assignment.entry == "kit" and not session.history.events:
        kit = ConceptMap.from_triples((), session.word_bank())
        kit.apply(arranged(kit))
        session.commit("kit", session.map.joined(kit, session.new_id))
        work.save()
    return work


def open_hand_in(hand_in: exchange.HandIn) -> Work:
    """The work goes to its own student's profile, and merges with any that is already there."""
    folder = shelf.profile_folder(hand_in.student.name, hand_in.student.id)
    assignment, ids = hand_in.brief.assignment.id, {event.id for event in hand_in.events}

    def is_same(store: Store) -> bool:
        if assignment:
            return brief_of(store).assignment.id == assignment
        return any(event.id in ids for event in store.events(OWNER))

    store = _existing(folder, is_same) or _new(folder, hand_in.course, hand_in.brief)
    store.append(OWNER, hand_in.events)
    return Work(store)


def read_history(path: Path, notify: Callable[[str], None]) -> History:
    """The history in a work file or a hand-in, or that of a map drawn elsewhere."""
    if path.suffix == shelf.WORK_ENDING:
        with closing(Store.open(path, "student")) as store:
            return History(store.events(OWNER))
    data = read_bytes(path)
    if exchange.kind_of(data) == "hand-in":
        return History(exchange.load(exchange.HandIn, data, str(path)).events)
    source = formats.parse(data, str(path))
    if source.notice():
        notify(f"{path}: {source.notice()}")
    return History.of_map(source.as_map())
