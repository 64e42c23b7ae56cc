import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from ontology.spec import CourseSpec, Triple
from tutor_app.classroom import strategies
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.strategies import Step, building_style, class_strategies, next_steps
from tutor_app.store.database import Store, Student
from tutor_app.tutoring.history import History
from tutor_app.tutoring.quiz import Quiz
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

LINKS = [Triple(one, "feeds", other) for one, other in ("pq", "qr", "rs", "st")]
STEPS = [{"id": it, "kind": "numeric", "text": it, "answers": ["1"]} for it in "abc"]
COURSE = CourseSpec(
    concepts={it: {} for it in "pqrst"},
    links=LINKS,
    problems=[{"id": "sum", "title": "A sum", "text": "", "steps": STEPS}],
)


def solving(order, answer="1"):
    session, (problem,) = Session(Tutor(COURSE)), COURSE.problems
    quiz = Quiz(session, rng=Random(0))
    for step in order:
        quiz.take_step(problem, problem.steps["abc".index(step)])
        quiz.answer(answer)
    return session.unsaved


@pytest.fixture
def class_of(tmp_path):
    with closing(Store.create(tmp_path / "class", "class", COURSE)) as store:

        def make(*works):
            for number, events in enumerate(works):
                store.put_student(Student(str(number), f"Student {number}"))
                store.append(str(number), events)
            return Classroom(store)

        yield make


def test_who_used_which_order_and_how_it_went(class_of):
    (found,) = class_strategies(class_of(solving("cab", "7"), solving("abc"), solving("abc")))
    assert (found.task.title, found.students) == ("A sum", 3)
    shown = [(it.name, [one.student for one in it.attempts], it.score) for it in found.strategies]
    assert shown == [("a → b → c", ["1", "2"], 1), ("c → a → b", ["0"], 0)]


def test_next_steps_come_from_three_or_more_who_did_well(class_of):
    good = [solving(it) for it in ["bac"] * 4 + ["abc"] * 3 + ["cba"] * 2]
    table = next_steps(class_of(*good, *(solving("cab", "7") for _ in range(4))))
    assert table == {"sum": {"": ["b", "a"], "a|b": ["c"], "b": ["a"], "a": ["b"]}}


def test_a_drawn_map_has_a_strategy_and_an_imported_one_none(class_of):
    session = Session(Tutor(COURSE))
    for link in LINKS[:3]:
        session.write_link(link)
    (found,) = class_strategies(class_of(session.unsaved, History.of_map(session.map).events))
    (only,) = found.strategies
    assert (only.name, only.score, found.students) == (strategies.CHAIN, 0.75, 1)
    assert only.typical == ("p – q", "q – r", "r – s")


@pytest.mark.parametrize(
    ("links", "style"),
    [("ab bc cd de", "CHAIN"), ("ab ac ad ae", "HUB"), ("ab cd ef gh", "PIECES"),
     ("ab cd ae cf bg", "BRANCHES"), ("ba ca da ea", "HUB")],
)  # fmt: skip
def test_building_styles(links, style):
    steps = tuple(Step(tuple(it), True) for it in links.split())
    assert building_style(steps) == getattr(strategies, style)


def test_counting_loads_no_research_package():
    code = (
        "import sys, tutor_app.ui.desk.strategies;"
        "print({'torch', 'polars', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
