"""Knowledge tracing per concept, from first attempts at questions, in constant time each."""

from collections.abc import Sequence

import numpy as np

from inference.belief.network import Floats
from inference.knowledge.tracing import advance, observe
from ontology.course import Course
from ontology.spec import Tracing
from tutor_app.store.events import Form

# Chance of a right typed answer without the knowledge. With options, it is one in their number.
GUESSES: dict[Form, float] = {
    "missing_concept": 0.08,
    "name_relation": 0.15,
    "connect": 0.1,
    "short": 0.08,
    "numeric": 0.05,
}
# How much of the way from guessing to knowing a student gets with only some of a question's
# concepts.
PARTIAL = 0.2
# The share of wrong guesses that each hint turns right, and that having seen the answer does.
HINT_HELP, SEEN_HELP = 0.3, 0.45


def guess_chance(form: Form, options: int = 0, hints: int = 0, seen: bool = False) -> float:
    unaided = 1 / options if options else GUESSES.get(form, 0.1)
    return 1 - (1 - unaided) * (1 - HINT_HELP) ** hints * (1 - SEEN_HELP * seen)


def chances(guess: float, slip: float, others: float) -> tuple[float, float]:
    """P(right) without and with one concept, given P(the question's other concepts are known)."""
    gain = max(1 - slip - guess, 0)
    return guess + gain * PARTIAL * others, guess + gain * (PARTIAL + (1 - PARTIAL) * others)


class Tracer:
    def __init__(self, course: Course) -> None:
        usual = Tracing()
        self._parameters = [concept.tracing or usual for concept in course.concepts]
        self._states: dict[int, tuple[float, float]] = {}
        self.ratios: Floats = np.ones(len(course.labels))

    def _state(self, concept: int) -> tuple[float, float]:
        prior = self._parameters[concept].prior
        return self._states.get(concept, (1 - prior, prior))

    def known(self, concept: int) -> float:
        return self._state(concept)[1]

    def answer(self, concepts: Sequence[int], correct: bool, guess: float) -> None:
        before = {concept: self._state(concept) for concept in concepts}
        for concept, state in before.items():
            parameters = self._parameters[concept]
            others = [known for other, (_, known) in before.items() if other != concept]
            without, with_it = chances(guess, parameters.slip, min(others, default=1.0))
            unknown, known, _ = observe(*state, correct, without if others else guess, 1 - with_it)
            unknown, known = advance(unknown, known, parameters.learn, 0.0)
            self._states[concept] = unknown, known
            odds = min(known / max(unknown, 1e-300), 1e12)
            self.ratios[concept] = max(odds, 1e-12) * (1 - parameters.prior) / parameters.prior
