"""What to ask next. A policy is any function of this shape."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from inference.belief.network import Floats
from ontology.course import Pair, pair
from ontology.spec import Tracing, Triple
from tutor_app.store.events import Form, Question
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.mastery import chances, guess_chance
from tutor_app.tutoring.questions import QuestionMaker, authored_question


@dataclass(frozen=True)
class Situation:
    """`scope` holds the concepts that the student is working on."""

    learner: Learner
    maker: QuestionMaker
    scope: Collection[int]
    rng: Random


Policy = Callable[[Situation], Question | None]

SHORTLIST = 10
# Questions that pass before a missed one returns, or a misconception is probed again.
SPACING = 4
RETURN_BONUS, REPEAT_PENALTY, SAME_FORM_PENALTY, AUTHORED_BONUS = 1.6, 0.35, 0.75, 1.1
# A question with options is preferred at the very start, and after a run of misses.
WARM_UP, STRUGGLING, EASING = 2, 3, 3.0
OFF_TOPIC_PENALTY = 0.2
_USUAL = Tracing()
OPTIONS: dict[Form, int] = {"choose": 4, "find_wrong": 4, "true_false": 2}


def _entropy(p: ArrayLike) -> Floats:
    p = np.asarray(p)
    return np.asarray(-p * np.log2(p) - (1 - p) * np.log2(1 - p))


def information(beliefs: Floats, shares: Floats, guess: float) -> Floats:
    """Bits that an answer carries about each concept, if it covers these shares of their links."""
    without, with_it = chances(guess, _USUAL.slip, shares)
    noise = (1 - beliefs) * _entropy(without) + beliefs * _entropy(with_it)
    return _entropy(without + (with_it - without) * beliefs) - noise


def _readiness(learner: Learner) -> Floats:
    """From 0.5 to 1, by how well what a concept builds on is understood."""
    beliefs, ready = learner.beliefs, np.ones(len(learner.beliefs))
    for concept, needs_all, needs_any in learner.tutor.foundations:
        weakest = min((beliefs[it] for it in needs_all), default=1)
        strongest = max((beliefs[it] for it in needs_any), default=1)
        ready[concept] = min(1, 0.5 + min(weakest, strongest))
    return ready


def _urgency(learner: Learner) -> dict[Pair | str | None, float]:
    """A factor for each pair or item asked before: low at first, then high if it was missed."""
    turns = list(learner.history.turns.values())
    missed = {
        it.response.turn.id
        for it in learner.graded
        if not it.response.attempt and it.grade.outcome in ("wrong", "skipped")
    }
    factors: dict[Pair | str | None, float] = {}
    times: Counter[Pair | str | None] = Counter()
    for age, turn in zip(range(len(turns), 0, -1), turns, strict=True):
        about = turn.question.about
        subject = learner.tutor.judge(about).pair if about else turn.question.item
        times[subject] += 1
        factors[subject] = REPEAT_PENALTY ** (times[subject] - (turn.id in missed))
        if age <= SPACING:
            factors[subject] *= 0.01 * age
        elif turn.id in missed:
            factors[subject] *= RETURN_BONUS * (1 + age / 10)
    return factors


def _probe(situation: Situation) -> Question | None:
    """A question on a known misconception that the student has shown and not been probed on."""
    learner, course = situation.learner, situation.learner.tutor.course
    asked = [turn.question.item for turn in learner.history.turns.values()]
    if any(item.startswith("probe:") for item in asked[-SPACING:]):
        return None
    suspected = {
        known.id
        for link in learner.history.assertions
        if link.shown and (known := learner.judge(link.words).misconception)
    }
    suspected |= {it.grade.misconception for it in learner.graded[:-1]}
    for known in course.spec.misconceptions:
        if known.id not in suspected:
            continue
        tests = [
            authored_question(spec, situation.rng)
            for spec in course.spec.questions
            if any(wrong.misconception == known.id for wrong in spec.wrong)
        ]
        tests += [situation.maker.probe(link) for link in _still_wrong(learner, known.links)[:2]]
        if sum(test.item in asked for test in tests) < 2:
            for test in tests:
                concepts = set(map(course.number, test.concepts))
                if test.item not in asked and not concepts.isdisjoint(situation.scope):
                    return test
    return None


def _still_wrong(learner: Learner, links: list[Triple]) -> list[Triple]:
    return [link for link in links if learner.tutor.judge(link).verdict.is_wrong]


def _candidates(situation: Situation) -> Iterator[tuple[float, Form, Callable[[], Question]]]:
    learner, maker, rng = situation.learner, situation.maker, situation.rng
    course, beliefs = learner.tutor.course, learner.beliefs
    wanted = np.zeros(len(beliefs))
    wanted[list(set(situation.scope) - learner.mastered())] = 1
    ready, urgency = _readiness(learner), _urgency(learner)
    sources, targets = learner.tutor.link_ends
    worth = np.maximum(wanted[sources], wanted[targets]) * np.minimum(
        ready[sources], ready[targets]
    )
    inside = np.isin(learner.tutor.link_ends, list(situation.scope)).all(axis=0)
    worth *= np.where(inside, 1, OFF_TOPIC_PENALTY)
    for subject, factor in urgency.items():
        if isinstance(subject, tuple):
            for link in course.between.get(subject, ()):
                worth[link.number] *= factor
    for key in learner.history.standing:
        joined = learner.evidence[key].judgement.pair if key in learner.evidence else None
        if joined and learner.has_seen(joined):
            for link in course.between.get(joined, ()):
                worth[link.number] *= REPEAT_PENALTY
    shares = 1 / np.maximum(learner.tutor.link_counts, 1)
    typed = information(beliefs, shares, 0.1)
    ranking = worth * (typed[sources] + typed[targets])
    found = 0
    for number in np.argsort(-ranking, kind="stable").tolist():
        if found == SHORTLIST or not worth[number]:
            break
        link = course.links[number]
        both = [link.source, link.target]
        seen = learner.has_seen(pair(*both))
        for form in maker.forms(number):
            guess = guess_chance(form, OPTIONS.get(form, 0), seen=seen)
            bits = float(information(beliefs[both], shares[both], guess).sum())
            yield bits * worth[number], form, partial(maker.make, number, form, rng)
        found += bool(maker.forms(number))
    for spec in course.spec.questions:
        concepts = [course.number(label) for label in spec.concepts]
        need = wanted[concepts].max() * ready[concepts].min() if concepts else 0.5
        item = f"question:{spec.id}"
        if need and (concepts or item not in urgency):
            options = len(spec.answers) + len(spec.wrong) if spec.kind == "choice" else 0
            guess = guess_chance(spec.kind, options, seen=learner.has_seen(item))
            tested = beliefs[concepts[:2]] if concepts else np.array([0.5])
            bits = float(information(tested, 0 * tested, guess).sum())
            score = AUTHORED_BONUS * bits * need * urgency.get(item, 1)
            yield score, spec.kind, partial(authored_question, spec, rng)


def most_informative(situation: Situation) -> Question | None:
    """Probe a suspected misconception, or else ask what tells most and the student is ready for."""
    if probe := _probe(situation):
        return probe
    turns = list(situation.learner.history.turns.values())[-SPACING:]
    recent = Counter(turn.question.form for turn in turns)
    latest = situation.learner.graded[-STRUGGLING:]
    missed = [
        it for it in latest if it.grade.outcome != "right" and not it.response.turn.question.options
    ]
    easing = EASING if len(missed) == STRUGGLING or len(turns) < WARM_UP else 1

    def preference(form: Form) -> float:
        variety = SAME_FORM_PENALTY ** recent[form] * situation.rng.uniform(0.85, 1.15)
        return variety * (easing if form in OPTIONS else 1)

    scored = [(score * preference(form), make) for score, form, make in _candidates(situation)]
    return max(scored, key=lambda it: it[0])[1]() if scored else None


def at_random(situation: Situation) -> Question | None:
    """The same questions in random order: each subject once, before any comes again."""
    learner, maker, rng = situation.learner, situation.maker, situation.rng
    course, scope = learner.tutor.course, set(situation.scope)
    asked = Counter(
        it.question.about or it.question.authored for it in learner.history.turns.values()
    )
    pool: list[tuple[int, Callable[[], Question]]] = [
        (asked[course.triple(link)], partial(maker.make, link.number, rng.choice(forms), rng))
        for link in course.links
        if scope & {link.source, link.target} and (forms := maker.forms(link.number))
    ]
    pool += [
        (asked[spec.id], partial(authored_question, spec, rng))
        for spec in course.spec.questions
        if scope & set(map(course.number, spec.concepts))
    ]
    return min(pool, key=lambda it: (it[0], rng.random()))[1]() if pool else None
