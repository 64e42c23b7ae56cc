"""Knowledge tracing per concept, from first attempts at questions, in constant time each."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from inference.belief.network import Floats
from inference.knowledge.tracing import advance, observe
from ontology.course import Course
from ontology.spec import Tracing
from tutor_app.store.events import Form

Number = TypeVar("Number", float, Floats)

# Chance of a right typed answer without the knowledge. With options, it is one in their number.
GUESSES: dict[Form, float] = {
    "missing_concept": 0.08,
    "name_relation": 0.1,
    "connect": 0.08,
    "short": 0.08,
    "numeric": 0.05,
}
# Understanding a concept with many links isn't knowing every one of them: the chances of knowing
# a given one without the understanding, and of lacking it despite that.
STRAY, LAPSE = 0.35, 0.12
# The share of wrong guesses that each hint turns right, and that having seen the answer does.
HINT_HELP, SEEN_HELP = 0.3, 0.3


@cache
def guess_chance(form: Form, options: int = 0, hints: int = 0, seen: bool = False) -> float:
    unaided = 1 / options if options else GUESSES.get(form, 0.1)
    return 1 - (1 - unaided) * (1 - HINT_HELP) ** hints * (1 - SEEN_HELP * seen)


def chances(guess: float, slip: float, share: Number) -> tuple[Number, Number]:
    """P(right) without and with a concept, for a question that covers this `share` of its links."""
    gain = max(1 - slip - guess, 0)
    return guess + gain * STRAY * (1 - share), guess + gain * (1 - LAPSE * (1 - share))


class Tracer:
    def __init__(self, course: Course) -> None:
        self._course, self._usual = course, Tracing()
        self._states: dict[int, tuple[float, float]] = {}
        self.ratios: Floats = np.ones(len(course.labels))

    def answer(
        self, concepts: Sequence[int], correct: bool, guess: float, *, on_link: bool
    ) -> None:
        for concept in concepts:
            it = self._course.concepts[concept].tracing or self._usual
            share = 1 / max(len(self._course.touching[concept]), 1) if on_link else 0.0
            without, with_it = chances(guess, it.slip, share)
            state = self._states.get(concept, (1 - it.prior, it.prior))
            unknown, known, _ = observe(*state, correct, without, 1 - with_it)
            self._states[concept] = unknown, known = advance(unknown, known, it.learn, 0.0)
            odds = min(max(known / max(unknown, 1e-300), 1e-12), 1e12)
            self.ratios[concept] = odds * (1 - it.prior) / it.prior
