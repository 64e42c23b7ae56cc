"""A class's assignments, and the packs that students receive for them."""

from collections import Counter
from pathlib import Path
from random import Random

from pydantic import TypeAdapter

from ontology.errors import InputError
from ontology.files import write_bytes
from ontology.judging.interpreter import sealed
from ontology.spec import ConceptSpec, CourseSpec, RelationSpec, Settings
from tutor_app.store import exchange
from tutor_app.store.assignment import Assignment, Brief
from tutor_app.store.database import Store
from tutor_app.store.events import Question
from tutor_app.tutoring.questions import authored_question
from tutor_app.tutoring.tutor import Tutor

_ASSIGNMENTS = TypeAdapter(dict[str, Assignment])


def assignments_of(store: Store) -> dict[str, Assignment]:
    with store.explained():
        return _ASSIGNMENTS.validate_json(store.get("assignments", "{}"))


def put_assignment(store: Store, assignment: Assignment) -> None:
    updated = assignments_of(store) | {assignment.id: assignment}
    store.put("assignments", _ASSIGNMENTS.dump_json(updated).decode())


def find_assignment(store: Store, name: str) -> Assignment:
    known = ({"": Assignment()} | assignments_of(store)).values()
    found = [it for it in known if name.casefold() in (it.id, it.title.casefold())]
    if len(found) != 1:
        titles = ", ".join(f"“{it.title}”{it.id and f' ({it.id})'}" for it in known)
        raise InputError(f"has no single assignment “{name}”. It has: {titles}.", store.path)
    return found[0]


def follow_topics(store: Store, old: CourseSpec, new: CourseSpec) -> list[str]:
    """Point each assignment whose topic is gone at the topic that has most of its concepts now."""
    lines, topics = [], {it.topic for it in new.concepts.values()}
    for assignment in assignments_of(store).values():
        followed = list(assignment.topics)
        for place, topic in enumerate(assignment.topics):
            members = (label for label, it in old.concepts.items() if it.topic == topic)
            homes = Counter(new.concepts[it].topic for it in members if it in new.concepts)
            if topic not in topics:
                followed[place] = max(homes, key=homes.__getitem__, default=topic)
                now = f"now covers “{followed[place]}”" if homes else "has lost that topic"
                lines.append(f"“{assignment.title}” covered “{topic}”, and {now}. Check its marks.")
        put_assignment(store, assignment.model_copy(update={"topics": tuple(followed)}))
    return lines


def exam_paper(tutor: Tutor, assignment: Assignment) -> list[Question]:
    """The author's questions on the assignment's topics, if questions earn any marks."""
    scope, rng, paper = tutor.scope(assignment.topics), Random(assignment.id), []
    statements = {problem.id: f"{problem.text}\n\n" for problem in tutor.course.spec.problems}
    for (problem, _), spec in tutor.authored.items() if assignment.weights.questions else ():
        if not assignment.topics or scope.intersection(map(tutor.course.number, spec.concepts)):
            # A question's tags can be its answer.
            bare = {"concepts": [], "text": statements.get(problem, "") + spec.text}
            paper.append(authored_question(spec.model_copy(update=bare), rng, problem))
    return paper


def _exam_course(tutor: Tutor, assignment: Assignment) -> CourseSpec:
    """Built up from nothing, so that no new field of a course can leak into an exam."""
    course = CourseSpec(title=tutor.course.title, settings=Settings(feedback="withheld"))
    if assignment.entry != "free":
        labels = (tutor.course.labels[concept] for concept in tutor.scope(assignment.topics))
        course.concepts = {label: ConceptSpec() for label in sorted(labels, key=str.casefold)}
        phrases = {link.phrase for link in tutor.course.links} - {""}
        course.relations = {phrase: RelationSpec() for phrase in sorted(phrases)}
    return course


def write_pack(
    path: Path,
    course: CourseSpec,
    assignment: Assignment,
    next_steps: dict[str, dict[str, list[str]]] | None = None,
) -> None:
    tutor = Tutor(course)
    if missing := set(assignment.topics) - tutor.course.topics.keys():
        topics = ", ".join(filter(None, tutor.course.topics)) or "none"
        raise InputError(f"The course has no topic “{min(missing)}”. Its topics: {topics}.")
    if assignment.exam:
        given = _exam_course(tutor, assignment)
        brief = Brief(assignment=assignment, paper=tuple(exam_paper(tutor, assignment)))
    else:
        given = course.model_copy(deep=True)
        given.rulings = [sealed(ruling) for ruling in course.rulings]
        given.settings.feedback = assignment.feedback or course.settings.feedback
        brief = Brief(assignment=assignment, next_steps=next_steps or {})
    given.settings.word_bank = assignment.entry != "free"
    pack = exchange.Pack(maptutor="pack", format=exchange.FORMAT, brief=brief, course=given)
    write_bytes(path, exchange.dump(pack))
