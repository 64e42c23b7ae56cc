"""A session and its reader. The readings are made by hand, unless a test asks for the models."""

from random import Random

import pytest

from ontology.judging.readings import Claim, Reading
from tests.samples import animals, heart, link, session
from tutor_app.tutoring.questions import authored_question
from tutor_app.tutoring.quiz import Quiz

OWN = link("tuxedo bird|gobbles|sardines")
RIGHT = Reading((Claim(link("penguin|eats|fish")),), "penguin", "fish", confidence=0.9)
WRONG = Reading((Claim(link("fish|eats|penguin")),), confidence=0.9)


def with_reader(**settings):
    made = session(**settings)
    made.has_reader = True
    return made


def test_a_link_waits_for_its_reading_which_is_an_event_of_its_own():
    made = with_reader()
    plain, own = made.write_link(link("wing|is part of|bird")), made.write_link(OWN)
    assert (made.verdict(plain), made.verdict(own), made.to_read()) == ("correct", None, [OWN])
    made.take_readings({OWN: RIGHT}, "test")
    event = made.history.events[-1]
    assert (event.body.kind, event.body.shown[0].verdict) == ("read", "correct")
    assert made.feedback(own).read_as == "penguin eats fish"
    assert made.belief("tuxedo bird") == made.belief("penguin") > session().belief("penguin")
    reopened = session(events=made.history.events)
    assert (reopened.verdict(own), reopened.to_read()) == ("correct", [])


def test_verdicts_on_request_stay_hidden_until_asked_for():
    made = with_reader(feedback="on_request")
    own = made.write_link(OWN)
    made.take_readings({OWN: RIGHT}, "test")
    assert (made.verdict(own), made.belief("tuxedo bird")) == (None, None)
    made.check()
    assert made.verdict(own) == "correct"


def test_a_declined_link_is_read_again_after_a_new_neighbour_or_a_new_course():
    made = with_reader()
    made.write_link(OWN)
    made.take_readings({OWN: Reading()}, "test")
    assert made.to_read() == []
    made.write_link(other := link("tuxedo bird|is a|bird"))
    made.take_readings({other: Reading()}, "test")
    assert made.to_read() == [OWN]
    events = len(made.history.events)
    made.take_readings({OWN: Reading()}, "test")
    assert (made.to_read(), len(made.history.events)) == ([], events)
    newer = animals()
    newer.links.append(link("seal|eats|fish"))
    assert set(session(spec=newer, events=made.history.events).to_read()) == {OWN, other}


@pytest.mark.parametrize(("reading", "after"), [(RIGHT, "unknown"), (WRONG, "reversed")])
def test_disputing_a_reading_gains_nothing(reading, after):
    made = with_reader()
    own = made.write_link(OWN)
    made.take_readings({OWN: reading}, "test")
    made.dispute(own)
    assert (made.verdict(own), made.can_dispute(own)) == (after, False)


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("its the red cells", "right"),
        ("the white cells", "wrong"),
        ("not red cells", "unscored"),
        ("red cells or platelets", "unscored"),
        ("muscle cells", "unscored"),
        ("I think that the red cells must be the ones", "unscored"),
    ],
)
def test_short_answers_are_read_and_sentences_are_not(models, typed, outcome):
    from inference.reading.reader import Reader

    quiz = Quiz(session(spec=heart()))
    quiz.pose(authored_question(heart().questions[0], Random(0)))
    if words := quiz.to_read(typed):
        quiz.session.take_readings(Reader(quiz.session.tutor.course).read([words]), "test")
    assert quiz.answer(typed).outcome == outcome
