import pytest

from benchmarks import planted
from ontology.spec import CourseSpec, Triple
from tutor_app.tutoring.patterns import attempts, own_patterns
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

MADE = planted.simulate(planted.Design(planted=0, students=0), 0)
CAUSES, REQUIRES = MADE.world.of("causes"), MADE.world.of("requires")


def session_with(links, feedback="immediate"):
    spec = CourseSpec.model_validate(MADE.course() | {"settings": {"feedback": feedback}})
    session = Session(Tutor(spec))
    for link in links:
        session.write_link(Triple(*link))
    return session


def test_a_pattern_names_only_the_students_own_links():
    backwards = [it[::-1] for it in CAUSES[:4]]
    session = session_with([*backwards, *REQUIRES, REQUIRES[0][::-1]])
    (sentence,) = own_patterns(session.learner)
    assert "wrong way" in sentence
    named = {it for it in MADE.world.concepts if it in sentence}
    assert named == {end for link in backwards for end in link[::2]}


def test_scattered_slips_are_no_pattern():
    a, _, b = REQUIRES[0]
    slips = [CAUSES[0][::-1], (a, "produces", b), MADE.world.of(planted.PART)[0][::-1]]
    assert own_patterns(session_with([*slips, *CAUSES[1:], *REQUIRES[1:]]).learner) == []


@pytest.mark.parametrize("feedback", ["withheld", "on_request"])
def test_nothing_is_said_about_links_that_had_no_verdict(feedback):
    assert own_patterns(session_with([it[::-1] for it in CAUSES], feedback).learner) == []


def test_a_link_mended_after_feedback_is_no_first_attempt():
    session = session_with([CAUSES[0][::-1]])
    session.write_link(Triple(*CAUSES[0]), next(iter(session.map.links)))
    found = [(it.first, it.corrected) for it in attempts(session.learner)]
    assert found == [(True, True), (False, False)]
