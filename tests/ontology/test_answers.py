import pytest

from ontology.answers import Answerer
from ontology.course import Course
from ontology.paths import connect
from ontology.verdicts import Judge
from tests.samples import animals

COURSE = Course(animals())
answer = Answerer(Judge(COURSE)).answer


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What is an avian?", "A feathered creature"),
        ("whats a pengiun", "A penguin is a kind of bird."),
        ("What do penguins do to fish?", "A penguin eats fish."),
        ("what are the kinds of birds", "a penguin and a sparrow"),
        ("Which types of animal are there?", "a bird and fish"),
        ("waht are the parts of a wing", "A feather is a part of a wing."),
        ("What parts does a sparrow have?", "A wing is a part of a bird."),
        ("Is an emperor penguin an animal?", "Yes. Emperor penguin is a kind of penguin."),
        ("is a bird a penguin", "No, it is the other way round."),
        ("Are seals fish?", "No, that is a common misconception."),
        ("Do seals eat fish?", "doesn't say"),
        ("What feeds on fish?", "A penguin eats fish."),
        ("Where do sparrows live?", "A sparrow lives in hedge."),
        ("How is a feather related to a bird?", "A feather is a part of a wing. A wing is"),
        ("How do penguins and sparrows differ?", "Both are kinds of bird."),
        ("what's the diffrence between a sparrow and a penguin", "A penguin eats fish."),
        ("Can a bird be a wing?", "doesn't say so"),
        ("Can a penguin be a bird?", "doesn't say so"),
        ("What is flight helped with by?", "A wing helps with flight."),
        ("What did penguins eat?", "A penguin eats fish."),
        ("list the birds", "a penguin and a sparrow"),
        ("Which animals are birds?", "a penguin and a sparrow"),
        ("Why do penguins eat fish?", "A penguin eats fish."),
        ("What does a sparrow eat?", "doesn't say"),
    ],
)
def test_answers(question, expected):
    assert expected in answer(question).text


def test_an_exception_is_not_inherited():
    assert "flight" not in answer("What can a penguin do?").text
    assert answer("Can a penguin do flight?").text == "No."


@pytest.mark.parametrize("question", ["penguin bird huh what", "", "?", "((", "x " * 5000])
def test_it_offers_questions_that_it_can_answer(question):
    puzzled = answer(question)
    assert not puzzled.informs
    assert puzzled.suggestions
    assert all(answer(it).informs for it in puzzled.suggestions)


def test_chains_are_shortest():
    assert len(connect(COURSE, COURSE.number("sea"), COURSE.number("hedge"))) == 5


def test_the_command(cli):
    assert "Yes" in cli("ask", "photosynthesis", "Do leaves absorb light?").out
    assert "bundled course" in cli("ask", "no-such", "What?", ok=False).err
