import contextlib
import os
import random
import time
from dataclasses import replace

import pytest
from pydantic_core import to_json

from benchmarks import planted
from benchmarks.misconceptions import drawn_with_feedback
from inference.misconceptions import prolog
from inference.misconceptions.mining import Limits
from ontology.concept_map import ConceptMap
from ontology.spec import CourseSpec, Triple
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.findings import as_known, find
from tutor_app.store.database import Store, Student
from tutor_app.store.events import Answered, Asked, Posed, Question
from tutor_app.tutoring.history import History
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

DESIGN = planted.Design(planted=1, kinds=(planted.reversed_relation,))


@pytest.fixture
def classroom(tmp_path):
    """Builds a class from a course, each student's links, and anything else that they did."""
    with contextlib.ExitStack() as stores:

        def build(course, maps, bodies=None):
            spec = CourseSpec.model_validate(course)
            path = tmp_path / f"{len(list(tmp_path.iterdir()))}.db"
            store = stores.enter_context(contextlib.closing(Store.create(path, "class", spec)))
            with store.transaction():
                for student, links in maps.items():
                    events = History.of_map(
                        ConceptMap.from_triples(Triple(*it) for it in links)
                    ).events
                    if bodies and student in bodies:
                        session = Session(Tutor(spec), events)
                        bodies[student](session)
                        events = session.history.events
                    store.put_student(Student(student))
                    store.append(student, events)
            return Classroom(store)

        yield build


def drawn(finding):
    return {(it.source, it.relation, it.target) for it in finding.links}


def without_prolog(monkeypatch):
    monkeypatch.setenv("LIBSWIPL_PATH", "no-such-library")
    monkeypatch.setenv("SWI_HOME_DIR", "no-such-folder")


def test_misconceptions_of_several_kinds_are_kept_apart(classroom):
    kinds = (planted.confused_concepts, planted.mutual_swap, planted.source_parent)
    made = planted.simulate(replace(DESIGN, planted=3, kinds=kinds), 1)
    findings = find(classroom(made.course(), made.maps))
    assert len(findings.misconceptions) == 3
    for plant in made.plants:
        best = max(findings.misconceptions, key=lambda it: len(drawn(it) & plant.links))
        assert len(plant.holders ^ set(best.students)) <= 2
        assert best.interval[0] < 0.25 < best.interval[1]
        assert best.text.startswith(f"{len(best.students)} of 30 students ")
    assert b'"probability"' in to_json(findings)


def test_slips_and_missing_links_are_not_misconceptions(classroom):
    made = planted.simulate(replace(DESIGN, planted=0, removed=0.1), 2)
    findings = find(classroom(made.course(), made.maps))
    assert findings.misconceptions == findings.gaps == findings.notices == []
    offered = {(it.source, it.relation, it.target) for it in findings.omissions}
    assert len(offered ^ set(made.removed)) <= 1


def test_a_confirmed_rule_is_known_and_needs_no_prolog(classroom, monkeypatch):
    made = planted.simulate(DESIGN, 3)
    (finding,) = find(classroom(made.course(), made.maps)).misconceptions
    relation = next(iter(made.plants[0].links))[1]
    assert finding.rule == f"believes(A, '{relation}', B) :- link(B, '{relation}', A)."
    known = as_known(finding)
    assert set(known.links) == made.plants[0].links
    confirmed = classroom(made.course() | {"misconceptions": [known]}, made.maps)
    (again,) = find(confirmed).misconceptions
    assert (again.known, again.key) == (True, finding.key)
    assert len(set(again.students) ^ made.plants[0].holders) <= 1
    without_prolog(monkeypatch)
    assert find(confirmed).misconceptions == [again]


def test_labels_stay_data_and_keys_outlast_changes(classroom):
    made = planted.simulate(replace(DESIGN, kinds=(planted.confused_concepts,)), 4)

    def odd(label):
        return f"{label}'), halt. % \\ \"é"

    def build(order, students):
        links = [(odd(a), r, odd(b)) for a, r, b in made.world.links[::order]]
        concepts = {odd(it): {} for it in made.world.concepts[::order]}
        maps = {it: [(odd(a), r, odd(b)) for a, r, b in made.maps[it]] for it in students}
        return classroom(made.course() | {"concepts": concepts, "links": links}, maps)

    (finding,) = find(build(1, made.maps)).misconceptions
    assert "\\'), halt. % \\\\ \"é'" in finding.rule
    (later,) = find(build(-1, list(made.maps)[3:])).misconceptions
    assert later.key == finding.key


def test_links_corrected_after_feedback_still_count(tmp_path):
    made = planted.simulate(replace(DESIGN, students=16, links=(30, 30)), 3)
    with contextlib.closing(Store.open(drawn_with_feedback(made, tmp_path), "class")) as store:
        (finding,) = find(Classroom(store)).misconceptions
    assert set(finding.students) <= made.plants[0].holders
    assert all(it.corrected for it in finding.links)


def hang(*arguments, progress):
    time.sleep(60)


def die(*arguments, progress):
    os._exit(3)


@pytest.mark.parametrize("fault", ["could not be started", "no answer", "exit code 3", "cut short"])
def test_the_rest_appears_when_prolog_fails(classroom, monkeypatch, fault):
    made = planted.simulate(replace(DESIGN, removed=0.1), 5)
    if fault == "could not be started":
        without_prolog(monkeypatch)
    elif fault == "no answer":
        monkeypatch.setattr(prolog, "_solve", hang)
        monkeypatch.setattr(prolog, "GRACE_SECONDS", 0.3)
    elif fault == "exit code 3":
        monkeypatch.setattr(prolog, "_solve", die)
    findings = find(classroom(made.course(), made.maps), limits=Limits(seconds=0))
    (notice,) = findings.notices
    assert fault in notice
    assert ("swipl --version" in notice) == (fault != "cut short")
    assert findings.omissions


def test_a_skipped_topic_is_a_gap_with_who_asked(classroom):
    made = planted.simulate(replace(DESIGN, planted=0, slips=0), 6)
    topic = made.world.topic
    skippers = list(made.maps)[:12]
    for student in skippers:
        links = made.maps[student]
        made.maps[student] = [it for it in links if "topic B" not in (topic[it[0]], topic[it[2]])]
    asked = Asked("ask", "What is it?", "", concepts=(made.world.concepts[1],))
    bodies = {skippers[0]: lambda session: session.record(asked)}
    (gap,) = find(classroom(made.course(), made.maps, bodies)).gaps
    assert (gap.students, gap.asked) == (skippers, skippers[:1])
    assert "topic B" in gap.text


def test_split_concepts_and_shared_wordings_are_reported(classroom):
    course = {
        "concepts": {"scheduler": {}, "process": {}},
        "links": [["scheduler", "picks", "process"]],
    }
    links = [
        ("scheduler", "selects", "process"),
        ("long-term scheduler", "admits", "process"),
        ("dispatcher", "is a kind of", "scheduler"),
    ]
    findings = find(classroom(course, dict.fromkeys("abc", links)))
    (split,) = findings.splits
    assert (split.concept, set(split.parts)) == ("scheduler", {"long-term scheduler", "dispatcher"})
    assert [it.relation for it in findings.omissions if it.kind == "wording"] == ["selects"]
    assert "too little evidence" in findings.notices[0]


def test_an_unknown_link_of_weak_students_is_no_omission(classroom):
    made = planted.simulate(replace(DESIGN, planted=0, slips=0.05), 7)
    rng, concepts, weak = random.Random(0), made.world.concepts, list(made.maps)[:9]
    shared = (concepts[-1], "causes", concepts[-2])
    for student in weak:
        guesses = [(rng.choice(concepts), "requires", rng.choice(concepts)) for _ in range(20)]
        made.maps[student] = [*list(made.maps[student])[:25], *guesses, shared]
    findings = find(classroom(made.course(), made.maps))
    assert findings.omissions == []
    assert [drawn(it) for it in findings.misconceptions] == [{shared}]


def test_wrong_answers_show_a_recorded_misconception(classroom):
    wrong = [{"answer": "soil", "misconception": "soil"}]
    course = {
        "concepts": {"tree": {}},
        "misconceptions": [{"id": "soil", "text": "Trees are made of soil"}],
        "questions": [
            {"id": "q", "kind": "short", "text": "From what?", "answers": ["air"], "wrong": wrong}
        ],
    }

    def answering(response):
        def act(session):
            question = Question("q", "short", "From what?", ("tree",), authored="q")
            posed = session.record(Posed("question", question))
            session.record(Answered("answer", posed.id, response, 1))

        return act

    bodies = {it: answering("soil" if it in "abc" else "air") for it in "abcdefgh"}
    (finding,) = find(classroom(course, dict.fromkeys(bodies, ()), bodies)).misconceptions
    assert (finding.students, finding.question) == (list("abc"), "From what?")


def test_by_spelling_alone_the_real_class_has_too_little_evidence_and_no_gaps(
    shared, cli, tmp_path
):
    maps, course, path = shared / "class", tmp_path / "course.yaml", tmp_path / "class.db"
    cli("convert", *sorted((maps / "instructor").iterdir()), "-o", course)
    cli("collect", path, maps / "students", "--course", course)
    with contextlib.closing(Store.open(path, "class")) as store:
        findings = find(Classroom(store))
    assert findings.misconceptions == []
    assert "too little evidence" in findings.notices[0]
    assert findings.gaps == []


def test_guessing_among_the_same_options_is_no_misconception():
    from tests.samples import session
    from tutor_app.tutoring.patterns import attempts
    from tutor_app.tutoring.questions import QuestionMaker
    from tutor_app.tutoring.quiz import Quiz

    quiz = Quiz(session())
    question = QuestionMaker(quiz.session.tutor).probe(Triple("fish", "eats", "penguin"))
    quiz.pose(question)
    assert quiz.answer("True").outcome == "wrong"
    assert attempts(quiz.session.learner) == []
