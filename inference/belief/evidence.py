"""What a student's links say about each concept, under a conjugate Beta prior."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from inference.belief.network import Floats
from ontology.concept_map import Confidence
from ontology.course import Course
from ontology.verdicts import Judgement, Verdict

ALPHA, BETA = 2.5, 0.2
WEIGHTS = {
    Verdict.CORRECT: 1.0,
    Verdict.IMPLIED: 0.5,
    Verdict.REWORDED: 0.0,
    Verdict.REVERSED: -2.5,
    Verdict.CONTRADICTED: -2.5,
    Verdict.WRONG_RELATION: -2.5,
    Verdict.MISCONCEPTION: -3.5,
    Verdict.UNKNOWN: 0.0,
}
CONFIDENCE: dict[Confidence, float] = {"sure": 1.2, "normal": 1.0, "unsure": 0.5}


class LinkEvidence(NamedTuple):
    """`independence` is 1 for a link produced unaided, and less after help or trial and error."""

    judgement: Judgement
    confidence: Confidence = "normal"
    independence: float = 1.0

    @property
    def weight(self) -> float:
        """Successes if positive, failures if negative."""
        weight = WEIGHTS[self.judgement.verdict] * CONFIDENCE[self.confidence]
        return weight * self.independence if weight > 0 else weight

    @property
    def claim(self) -> tuple[int | None, ...]:
        """Links with the same claim count once, however often and however they are worded."""
        judgement = self.judgement
        if judgement.restated:
            return (judgement.restated.number,)
        return (judgement.verdict.is_wrong, *sorted(judgement.concepts))


def link_counts(course: Course) -> Floats:
    return np.array([len(links) for links in course.touching], float)


def likelihood_ratios(links: Iterable[LinkEvidence], counts: Floats) -> Floats:
    """Per concept, how far its links move the odds of the Beta posterior's mean share.

    With s successes and f failures among a concept's n links, the share that the student knows is
    Beta(ALPHA + s, BETA + f + n − s).
    """
    strongest: dict[tuple[int | None, ...], tuple[float, tuple[int, ...]]] = {}
    for link in links:
        weight, claim = link.weight, link.claim
        if weight and abs(weight) > abs(strongest.get(claim, (0,))[0]):
            strongest[claim] = weight, link.judgement.concepts
    tally = np.zeros((2, len(counts)))
    for weight, concepts in strongest.values():
        for concept in concepts:
            tally[int(weight < 0), concept] += abs(weight)
    successes, failures = tally
    before = ALPHA / (BETA + counts)
    after = (ALPHA + successes) / (BETA + failures + np.maximum(counts - successes, 0))
    return np.asarray(after / before)
