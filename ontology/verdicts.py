"""The verdict on one link. A link is wrong only where the course rules it out."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from ontology.course import Course, CourseLink, Fact, Pair, pair
from ontology.judging.readings import Claim
from ontology.reasoning import Chain, ancestors, derive
from ontology.relations import KIND, PART, Wording
from ontology.spec import Misconception, Triple

WORTH_ASKING = 0.25


class Verdict(StrEnum):
    CORRECT = "correct"
    IMPLIED = "implied"
    REWORDED = "reworded"
    REVERSED = "reversed"
    CONTRADICTED = "contradicted"
    WRONG_RELATION = "wrong_relation"
    MISCONCEPTION = "misconception"
    UNKNOWN = "unknown"

    @cached_property
    def is_right(self) -> bool:
        return self in (Verdict.CORRECT, Verdict.IMPLIED)

    @cached_property
    def is_wrong(self) -> bool:
        return self.is_settled and not self.is_right

    @cached_property
    def is_settled(self) -> bool:
        """Whether the link was found right or wrong."""
        return self not in (Verdict.REWORDED, Verdict.UNKNOWN)

    @property
    def symbol(self) -> str:
        """A sign that tells verdicts apart without colour."""
        return _SYMBOLS[list(Verdict).index(self)]

    @property
    def caption(self) -> str:
        return _CAPTIONS[self]


_SYMBOLS = ("✓", "(✓)", "…", "⇄", "✗", "✗", "✗!", "?")
_CAPTIONS = {
    Verdict.CORRECT: "Correct",
    Verdict.IMPLIED: "Follows from the course",
    Verdict.REWORDED: "Not checked yet",
    Verdict.REVERSED: "Reversed",
    Verdict.CONTRADICTED: "The course says otherwise",
    Verdict.WRONG_RELATION: "Wrong relation",
    Verdict.MISCONCEPTION: "Misconception",
    Verdict.UNKNOWN: "Not found in the course",
}


@dataclass(frozen=True)
class Judgement:
    """A verdict and its grounds. `source` and `target` are in the order the student drew.

    A link that was translated has the `claim` that it was judged as, and the reader's `confidence`
    in it. One that the reader declined may have a `guess`, and then the confidence is in that. One
    that lists several things has a judgement for each in `items`.
    """

    verdict: Verdict
    source: int | None
    target: int | None
    facts: tuple[Fact, ...] = ()
    chain: Chain = ()
    misconception: Misconception | None = None
    claim: Claim | None = None
    confidence: float = 1.0
    items: tuple["Judgement", ...] = ()
    guess: "Judgement | None" = None
    mix_up: bool = False
    ruled: bool = False

    @property
    def parts(self) -> tuple["Judgement", ...]:
        """The statements that count. A list that is partly unchecked counts for nothing yet."""
        return self.items if self.items and self.verdict.is_settled else (self,)

    @property
    def claims(self) -> tuple[Claim, ...]:
        """What it was translated as: one claim, one for each item of a list, or none."""
        return tuple(part.claim for part in self.items or [self] if part.claim)

    @property
    def restated(self) -> CourseLink | None:
        """The course link that it says. Where it skips headings, that is the last of the chain."""
        if self.verdict is Verdict.CORRECT:
            return self.chain[0]
        skips = self.verdict is Verdict.IMPLIED and self.claim and self.claim.skips
        return self.chain[-1] if skips else None

    @property
    def likely(self) -> "Judgement | None":
        """The guess, if it is good enough to put to an instructor."""
        return self.guess if self.confidence >= WORTH_ASKING else None

    @cached_property
    def concepts(self) -> tuple[int, ...]:
        return tuple({end: None for end in (self.source, self.target) if end is not None})

    @cached_property
    def pair(self) -> Pair | None:
        """Both ends in rising order, if both are concepts of the course."""
        return (
            None if self.source is None or self.target is None else pair(self.source, self.target)
        )


class Judge:
    """Gives verdicts on links in the course's own words, and remembers them."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.judge = lru_cache(maxsize=200_000)(self._judge)

    def _judge(self, link: Triple) -> Judgement:
        course = self.course
        source, target = course.index.match(link.source), course.index.match(link.target)
        if source is None or target is None:
            return Judgement(Verdict.UNKNOWN, source, target)
        wording = course.relations.wording(link.relation)
        facts = course.facts(source, wording, target)
        unknown = Judgement(Verdict.UNKNOWN, source, target, facts)
        joined = course.between.get(pair(source, target), [])
        if wording and (found := self._in_known_words(unknown, wording, joined)):
            return found
        if joined:
            return replace(unknown, verdict=Verdict.REWORDED, chain=(joined[0],))
        return unknown

    def _in_known_words(
        self, link: Judgement, wording: Wording, joined: list[CourseLink]
    ) -> Judgement | None:
        course, facts = self.course, link.facts
        stated = [it for it in joined if not set(facts).isdisjoint(it.facts)]
        if stated:
            best = max(stated, key=lambda it: it.facts == facts)
            return replace(link, verdict=Verdict.CORRECT, chain=(best,))
        # An ambiguous wording gets the benefit of the doubt: one right reading is enough.
        for fact in facts:
            if chain := derive(course, fact):
                return replace(link, verdict=Verdict.IMPLIED, chain=chain)
        if known := self._misconception(facts, wording):
            return replace(link, verdict=Verdict.MISCONCEPTION, misconception=known)
        if not wording.directed:
            return None
        if chain := self._backwards(facts, joined):
            return replace(link, verdict=Verdict.REVERSED, chain=chain)
        if wording.sole and joined and all(self._differs(facts[0], it) for it in joined):
            return replace(link, verdict=Verdict.WRONG_RELATION, chain=(joined[0],))
        return None

    def _misconception(self, facts: tuple[Fact, ...], wording: Wording) -> Misconception | None:
        course = self.course
        recorded = [course.misconceptions.get(fact) for fact in facts]
        if all(recorded):
            return recorded[0]
        if wording.sole and course.exceptions:
            source, relation, target = facts[0]
            if any(
                course.fact(kind, relation, target) in course.exceptions
                for kind in ancestors(course, source)
            ):
                return Misconception(
                    id="exception", feedback="This is true of related things, but not of this one."
                )
        return None

    def _backwards(self, facts: tuple[Fact, ...], joined: list[CourseLink]) -> Chain | None:
        flipped = [Fact(target, relation, source) for source, relation, target in facts]
        for link in joined:
            if link.wording and link.wording.directed and not set(flipped).isdisjoint(link.facts):
                return (link,)
        # A hierarchy has no cycles, so a chain of it rules out the way back as one link does.
        if len(flipped) == 1 and flipped[0].relation in (KIND, PART):
            chain = derive(self.course, flipped[0])
            if chain and all(it.facts[0].relation == flipped[0].relation for it in chain):
                return chain
        return None

    def _differs(self, fact: Fact, link: CourseLink) -> bool:
        stated = link.fact
        return stated is not None and self.course.relations.differ(fact.relation, stated.relation)
