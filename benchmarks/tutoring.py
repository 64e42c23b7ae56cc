"""How well beliefs match simulated students' hidden knowledge, and how fast questions find it.

python -m benchmarks.tutoring [beliefs] [policy] [guessing]
"""

from datetime import UTC, datetime
from random import Random

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.measure import figure, main
from ontology.verdicts import Verdict
from tutor_app.classroom.simulated_student import SimulatedStudent
from tutor_app.tutoring.courses import load_course
from tutor_app.tutoring.grading import SEPARATOR
from tutor_app.tutoring.policy import at_random, most_informative
from tutor_app.tutoring.questions import QuestionMaker
from tutor_app.tutoring.quiz import Quiz
from tutor_app.tutoring.session import Session
from tutor_app.tutoring.tutor import Tutor

COURSES = ("cpu-scheduling", "photosynthesis")
# The tutor's constants were chosen on cpu-scheduling with seeds below this one.
FIRST_SEED = 1000


def students(tutor, count, policy=most_informative, first=FIRST_SEED):
    maker, start = QuestionMaker(tutor), datetime.fromtimestamp(0, UTC)
    return [SimulatedStudent(tutor, maker, Random(first + n), start, policy) for n in range(count)]


def calibration_error(truth, estimate):
    bins = np.minimum((estimate * 10).astype(int), 9)
    return np.abs(np.bincount(bins, truth - estimate)).sum() / len(truth)


def share_drawn(student):
    evidence = student.session.learner.evidence.values()
    drawn = {it.judgement.chain[0] for it in evidence if it.judgement.verdict is Verdict.CORRECT}
    return [len(drawn.intersection(links)) / len(links) for links in student.course.touching]


def beliefs():
    for name in COURSES:
        for rounds in (15, 50):
            group = students(Tutor(load_course(name)), 60)
            for student in group:
                student.work(rounds)
            truth = np.ravel([it.understands() for it in group])
            for what, estimate in (
                ("beliefs", np.ravel([it.session.learner.beliefs for it in group])),
                ("share of links drawn", np.ravel([share_drawn(it) for it in group])),
            ):
                about = f"simulated, {name}, {rounds} rounds, {what}"
                figure(f"{about}: AUC", roc_auc_score(truth, estimate))
                figure(f"{about}: calibration error", calibration_error(truth, estimate))


def accuracy_curve(tutor, policy, questions, count=80, first=FIRST_SEED):
    """The share of concepts classified rightly after each question. Nobody learns meanwhile."""
    curves = []
    for student in students(tutor, count, policy, first):
        student.learns, truth, curve = 0, student.understands(), []
        for _ in range(questions):
            student.take_question()
            curve.append(np.mean((student.session.learner.beliefs > 0.5) == truth))
        curves.append(curve)
    return np.mean(curves, axis=0)


def policy():
    for name in COURSES:
        tutor = Tutor(load_course(name))
        ours, random = (
            accuracy_curve(tutor, most_informative, 100),
            accuracy_curve(tutor, at_random, 100),
        )
        for asked in (50, 100):
            wanted = random[asked - 1]
            needed = np.argmax(ours >= wanted) + 1 if ours.max() >= wanted else np.inf
            figure(f"simulated, {name}: questions to {wanted:.0%} (random order: {asked})", needed)


def answer_at_random(quiz, rng):
    course, turn = quiz.session.tutor.course, quiz.next()
    question = turn.question
    relation = rng.choice(course.relations.offered())
    if question.options:
        response = rng.choice(question.options)
    elif question.form == "connect":
        one, other = rng.sample(question.concepts, 2)
        response = SEPARATOR.join((one, relation, other))
    else:
        typed = {"numeric": str(rng.randrange(20)), "name_relation": relation}
        response = typed.get(question.form, rng.choice(course.labels))
    quiz.answer(response)


def ever_masters(tutor, maker, seed, questions):
    rng, session = Random(seed), Session(tutor)
    quiz = Quiz(session, rng=rng, maker=maker)
    for _ in range(questions):
        answer_at_random(quiz, rng)
        if session.learner.mastered():
            return True
    return False


def guessing():
    for name in COURSES:
        tutor = Tutor(load_course(name))
        maker = QuestionMaker(tutor)
        lucky = np.mean([ever_masters(tutor, maker, FIRST_SEED + it, 150) for it in range(200)])
        figure(f"simulated, {name}: random answerers who ever master any concept", 100 * lucky, "%")


if __name__ == "__main__":
    main(beliefs, policy, guessing)
