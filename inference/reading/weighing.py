"""Choose among the ways to read one link, or decline them all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from inference.reading.boxes import Box
from inference.reading.models import comparer
from inference.reading.routes import DrawnLink, Route, Step
from inference.reading.scorers import Outcome, Scorers, decision_features, ranked
from inference.reading.weights import Floats
from ontology.course import Course
from ontology.judging.contrasts import statements_contrast
from ontology.judging.interpreter import Interpreter
from ontology.judging.readings import Claim, Reading
from ontology.spec import Triple
from ontology.verdicts import WORTH_ASKING, Judge, Verdict

# The chance needed to say which concept a box names: by itself, and where its link is understood.
SURE_NAME, LIKELY_NAME = 0.8, 0.3
# A route that ranks below these, as first or as second, is not worth comparing.
WORTH_COMPARING = (0.03, 0.15)


class Thresholds(NamedTuple):
    """The confidence needed to call a link right, and wrong, from `tools.reader.thresholds`."""

    right: float = 0.8
    wrong: float = 0.85


class Attempt(NamedTuple):
    """One way to read a link, the verdict that it would get, and the chance that it is right."""

    claim: Claim
    verdict: Verdict
    confidence: float

    @property
    def is_stated(self) -> bool:
        """Whether the course itself states the claim, as true or as false."""
        return self.verdict.is_right or self.verdict is Verdict.MISCONCEPTION


class Name(NamedTuple):
    """The concept that a box most likely names."""

    concept: int
    chance: float


class Weigher:
    def __init__(self, course: Course, scorers: Scorers, thresholds: Thresholds) -> None:
        self._labels, self._scorers, self._least = course.labels, scorers, thresholds
        self._interpreter, self._comparer = Interpreter(Judge(course)), comparer()

    def read(self, link: DrawnLink) -> Reading:
        first, second = self._name(link.source), self._name(link.target)
        attempts = self._on_routes(link)
        guess = next((attempt for attempt in attempts if attempt.is_stated), None)
        sure = self._sure(attempts, first, second)
        if not sure and min(first.chance, second.chance) >= LIKELY_NAME:
            attempts += self._by_phrase(link, first.concept, second.concept)
            sure = self._sure(attempts, first, second)
        if sure:
            source, target = self._named(sure.claim, first, second)
            return Reading((sure.claim,), source, target, confidence=round(sure.confidence, 3))
        source, target = (
            self._labels[name.concept] if name.chance >= SURE_NAME else ""
            for name in (first, second)
        )
        if guess is None:
            return Reading((), source, target)
        return Reading((), source, target, (guess.claim,), round(guess.confidence, 3))

    def _name(self, box: Box) -> Name:
        if box.spelt is not None:
            return Name(box.spelt, 1.0)
        chosen = np.argsort(-box.overall, kind="stable")[:3]
        chances = self._scorers.naming.chances(box.features(chosen))[:, 1]
        chances *= [box.may_mean(concept) for concept in chosen]
        return Name(int(chosen[chances.argmax()]), float(chances.max()))

    def _named(self, claim: Claim, *names: Name) -> list[str]:
        """Each end of the claim, if the student's box is a name for it and not just a part."""
        return [
            end if self._labels[name.concept] == end and name.chance >= LIKELY_NAME else ""
            for end, name in zip(claim.ends, names, strict=True)
        ]

    def _on_routes(self, link: DrawnLink) -> list[Attempt]:
        """Ways to read the link as one of the course's own statements, likeliest first."""
        attempts: list[Attempt] = []
        routes = ranked(link, link.routes(), self._scorers.ranking)
        for least, (rank, route, features) in zip(WORTH_COMPARING, routes, strict=False):
            if rank >= least:
                attempts += self._weigh(link, route, rank, features)
            if any(
                attempt.is_stated and attempt.confidence >= self._least.right
                for attempt in attempts
            ):
                break
        if routes and not attempts:
            attempts.append(self._attempt(routes[0][1], Outcome.SAYS, 0.0))
        return sorted(attempts, key=lambda attempt: -attempt.confidence)

    def _by_phrase(self, link: DrawnLink, source: int, target: int) -> list[Attempt]:
        """With both concepts known, the phrase alone may be put into the course's words."""
        if source == target or not link.phrase:
            return []
        phrase = link.nearest_phrase(source, target)
        if not phrase:
            return []
        route = Route((Step(source, phrase, target),), along=True)
        if self._attempt(route, Outcome.SAYS, 0.0).verdict is Verdict.REWORDED:
            return []
        ((rank, _, features),) = ranked(link, [route], self._scorers.ranking)
        return self._weigh(link, route, rank, features)[:1]

    def _weigh(self, link: DrawnLink, route: Route, rank: float, features: Floats) -> list[Attempt]:
        """That the link says the route, that it denies it, and that it reverses it."""
        chances = np.zeros(len(Outcome), np.float32)
        premises = () if link.names_another_relation(route) else link.premises(route)
        for premise in premises:
            if statements_contrast(link.text, premise):
                continue
            comparison = self._comparer.compare(premise, link.text)
            weighed = decision_features(features, rank, comparison)[None]
            found = self._scorers.deciding.chances(weighed)[0]
            if found[Outcome.SAYS] >= chances[Outcome.SAYS]:
                chances = found
            if chances[Outcome.SAYS] >= self._least.right:
                break
        outcomes = (Outcome.SAYS, Outcome.DENIES, Outcome.REVERSES)
        return [self._attempt(route, outcome, float(chances[outcome])) for outcome in outcomes]

    def _attempt(self, route: Route, outcome: Outcome, confidence: float) -> Attempt:
        steps, labels = route.steps, self._labels
        words = Triple(labels[steps[0].source], steps[-1].phrase, labels[steps[-1].target])
        claim = Claim(words, outcome is Outcome.DENIES, len(steps) > 1, not route.along)
        if outcome is Outcome.REVERSES:
            claim = replace(claim, words=Triple(*reversed(words)), turned=route.along)
        judgement = self._interpreter.of_claims([claim])
        return Attempt(claim, judgement.verdict if judgement else Verdict.UNKNOWN, confidence)

    def _sure(self, attempts: Sequence[Attempt], *names: Name) -> Attempt | None:
        """The attempt that is sure enough for its verdict, if no other speaks against that."""

        def best(candidates: list[Attempt]) -> Attempt | None:
            return max(candidates, key=lambda attempt: attempt.confidence, default=None)

        right = best([attempt for attempt in attempts if attempt.verdict.is_right])
        wrong = best([attempt for attempt in attempts if attempt.verdict.is_wrong])
        is_wrong = wrong is not None and wrong.confidence >= self._least.wrong
        if right and right.confidence >= WORTH_ASKING:
            return right if right.confidence >= self._least.right and not is_wrong else None
        # Unless both concepts are named, what seems to deny a link may be about something else.
        if wrong and is_wrong and (wrong.is_stated or all(self._named(wrong.claim, *names))):
            return wrong
        beyond = best(
            [
                attempt
                for attempt in attempts
                if attempt.verdict is Verdict.UNKNOWN and not attempt.claim.negated
            ]
        )
        return beyond if beyond and beyond.confidence >= self._least.right else None
