from random import Random

import pytest

from benchmarks.tutoring import ever_masters, students
from ontology.errors import InputError
from ontology.falsehood import is_false
from resources import bundled_courses
from tests.samples import animals, link, session
from tutor_app.store.assignment import Brief
from tutor_app.tutoring.courses import load_course
from tutor_app.tutoring.grading import grade, read_number
from tutor_app.tutoring.hints import question_hint
from tutor_app.tutoring.questions import GENERATED, QuestionMaker, authored_question
from tutor_app.tutoring.quiz import Quiz
from tutor_app.tutoring.standing import mastery_over_time, topics
from tutor_app.tutoring.tutor import Tutor

EATS, SPARROW = 8, 3


def posed(number, form, made=None):
    made = made or session()
    quiz = Quiz(made, rng=Random(0))
    quiz.pose(QuestionMaker(made.tutor).make(number, form, Random(0)))
    return quiz


@pytest.mark.parametrize("name", bundled_courses())
def test_every_generated_question_is_fair(name):
    tutor, rng, seen = Tutor(load_course(name)), Random(0), set()
    maker = QuestionMaker(tutor)
    for it in tutor.course.links:
        for form in maker.forms(it.number):
            question = maker.make(it.number, form, rng)
            seen.add(form)
            for judgement in map(tutor.judge, question.claims):
                assert judgement.verdict.is_right or is_false(tutor.course, judgement)
            outcomes = [grade(tutor, question, option).outcome for option in question.options]
            assert not outcomes or sorted(outcomes) == ["right"] + ["wrong"] * (len(outcomes) - 1)
    assert seen == set(GENERATED)
    for (problem, _), spec in tutor.authored.items():
        question = authored_question(spec, rng, problem)
        assert {grade(tutor, question, it).outcome for it in spec.answers} == {"right"}
        assert all(grade(tutor, question, it.answer).outcome == "wrong" for it in spec.wrong)


def test_typed_answers():
    assert posed(SPARROW, "missing_concept").answer("Birds").outcome == "right"
    assert posed(SPARROW, "missing_concept").answer("animal").outcome == "right"
    assert posed(EATS, "name_relation").answer("feeds on").outcome == "right"
    assert posed(EATS, "name_relation").answer("is eaten by").outcome == "wrong"
    quiz = posed(EATS, "missing_concept")
    assert quiz.answer("squid").outcome == "unscored"
    assert quiz.session.belief("penguin") == session().belief("penguin")


def test_connecting_puts_the_link_on_the_map():
    quiz = posed(EATS, "connect")
    assert quiz.connect(link("fish|eats|penguin")) is None
    assert quiz.connect(link("fish|is eaten by|penguin")) in quiz.session.map.links


def test_only_the_first_attempt_counts_and_hints_weaken_it():
    def belief(*responses, hints=0):
        quiz = posed(EATS, "name_relation")
        for _ in range(hints):
            quiz.hint()
        for response in responses:
            quiz.answer(response)
        return quiz.session.belief("fish")

    assert (
        belief("eats")
        > belief("eats", hints=2)
        > session().belief("fish")
        > belief("eats", hints=3)
    )
    assert belief("is eaten by", "eats") == belief("is eaten by") < session().belief("fish")
    typed, picked = posed(SPARROW, "name_relation"), posed(SPARROW, "true_false")
    typed.answer("is a")
    holds = picked.session.tutor.judge(picked.turn.question.claims[0]).verdict.is_right
    assert picked.answer(str(holds)).outcome == "right"
    assert picked.session.belief("sparrow") < typed.session.belief("sparrow")


def test_numbers():
    assert [read_number(it, "ms") for it in ("3.5", "3,5 ms", "7/2", " +3.50MS")] == [3.5] * 4
    for text in ("1,234", "three", "1/0", "nan"):
        with pytest.raises(InputError):
            read_number(text)


def test_a_problem_can_be_taken_in_more_than_one_order():
    quiz = Quiz(session(brief=Brief(next_steps={"colony": {"": ["chicks"]}})))
    (problem,) = quiz.problems()
    assert [it.id for it in quiz.steps_open(problem)] == ["adults", "chicks"]
    assert "The chicks?" in quiz.suggest_step(problem).text
    for response in ("1 kg", "6", "7"):
        quiz.take_step(problem, quiz.steps_open(problem)[-1])
        assert quiz.answer(response).outcome == "right"
    assert quiz.steps_open(problem) == []
    assert [it.answer.seconds for it in quiz.session.history.responses] == [60] * 3


def test_a_suspected_misconception_is_probed_even_after_its_link_is_deleted():
    made = session("seal|is a|fish")
    made.undo()
    assert Quiz(made).next().question.authored == "coat"


def test_a_missed_question_returns_but_not_at_once():
    (student,) = students(Tutor(animals()), 1)
    student.known, student.held = set(range(13)), []
    missed = posed(EATS, "name_relation", student.session)
    missed.answer("")
    later = []
    for _ in range(16):
        student.take_question()
        later.append(student.quiz.turn and student.quiz.turn.question.about)
    assert link("penguin|eats|fish") in later[3:]
    assert link("penguin|eats|fish") not in later[:3]


def test_a_student_who_knows_it_all_reaches_the_finish():
    (student,) = students(Tutor(animals()), 1)
    student.known, student.held = set(range(13)), []
    for _ in range(80):
        student.take_question()
    learner, scope = student.session.learner, student.session.scope
    assert student.quiz.next() is None
    assert all(it.finished for it in topics(learner, scope))
    trend = mastery_over_time(learner, scope)
    assert trend[0] < 0.4 < 0.9 < trend[-1]


def test_few_random_answerers_ever_master_anything():
    tutor = Tutor(load_course("photosynthesis"))
    maker = QuestionMaker(tutor)
    assert sum(ever_masters(tutor, maker, seed, 50) for seed in range(60)) < 3


def test_withheld_answers_are_only_recorded():
    quiz = Quiz(session(feedback="withheld"), rng=Random(0))
    quiz.next()
    assert quiz.hint() is None
    answer = quiz.answer("fish")
    assert (answer.outcome, answer.feedback, answer.told) == (None, "", ())


def test_the_policy_is_swappable():
    question = authored_question(animals().questions[1], Random(0))
    quiz = Quiz(session(), policy=lambda situation: question)
    assert quiz.next().question is question
    assert quiz.answer("the wings").outcome == "right"


@pytest.mark.parametrize("name", bundled_courses())
def test_the_second_hint_keeps_a_typed_answer_back(name):
    tutor = Tutor(load_course(name))
    for spec in tutor.course.spec.questions:
        hint = question_hint(tutor, authored_question(spec, Random(0)), 2).text.partition("”.")[2]
        assert spec.kind != "short" or spec.answers[0].casefold() not in hint.casefold()
