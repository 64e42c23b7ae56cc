"""“How wrong am I?”: three distances from a link to the nearest right one."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Hamming

from ontology.course import Course, CourseLink
from ontology.relations import KIND, PART
from ontology.spec import Triple
from ontology.verdicts import Judgement, Verdict

HORIZON = 12
FAR = 1_000
LOOKALIKE = 60


@dataclass(frozen=True, slots=True)
class Distances:
    """A distance is None where no path of that sort leads to the right link."""

    manhattan: int | None
    semantic: int | None
    hamming: int | None
    overlap: int | None


def hamming(typed: str, wanted: str) -> tuple[int, int]:
    """Letters that differ and letters that agree, over the labels' common length."""
    typed, wanted = typed.casefold(), wanted.casefold()
    common = min(len(typed), len(wanted))
    differing = Hamming.distance(typed[:common], wanted[:common])
    return differing, common - differing


class Lattice:
    """The course as an undirected graph, with its hierarchy as a second one."""

    def __init__(self, course: Course) -> None:
        self.course = course
        ends = [(it.fact or it).source for it in course.links]
        ends += [(it.fact or it).target for it in course.links]
        self._ends = np.array(ends, np.intp).reshape(2, -1)
        self._codes = {name: code for code, name in enumerate(course.relations.all)}
        relations = [it.fact.relation if it.fact else "" for it in course.links]
        self._relations = np.array([self._codes.get(name, -1) for name in relations], np.intp)
        hierarchy = [any(fact.relation in (KIND, PART) for fact in it.facts) for it in course.links]
        self._graphs = [
            np.concatenate([links, links[::-1]], axis=1)
            for links in (self._ends, self._ends[:, np.array(hierarchy, bool)])
        ]
        self.steps = lru_cache(maxsize=512)(self._steps)

    def _steps(self, concept: int, hierarchy: bool = False) -> NDArray[np.int16]:
        """Steps from the concept to every other, or FAR beyond the horizon."""
        tails, heads = self._graphs[hierarchy]
        steps = np.full(len(self.course.labels), FAR, np.int16)
        steps[concept] = 0
        for depth in range(HORIZON):
            onward = heads[(steps == depth)[tails]]
            onward = onward[steps[onward] == FAR]
            if not len(onward):
                break
            steps[onward] = depth + 1
        return steps

    def distances(self, link: Triple, judgement: Judgement) -> Distances:
        if judgement.verdict.is_right:
            return Distances(0, 0, 0, sum(len(part) for part in link))
        link = self._as_read(link, judgement)
        source = self._anchor(link.source, judgement.source)
        target = self._anchor(link.target, judgement.target)
        if source is None or target is None or not self.course.links:
            return Distances(None, None, None, None)
        is_named = len(judgement.facts) == 1 and judgement.verdict is not Verdict.CONTRADICTED
        named = judgement.facts[0] if is_named else None
        # An inverse wording is compared in its relation's own direction.
        flipped = named is not None and named.source != source
        start, end = (target, source) if flipped else (source, target)
        changed = self._relations != (self._codes[named.relation] if named else -2)
        tails, heads = self._ends
        from_start, from_end = self.steps(start), self.steps(end)
        cost = from_start[tails] + from_end[heads] + changed
        # Turning a link round is one move, however far apart its ends are.
        turned = from_start[heads] + from_end[tails] + changed + (1 if named else 0)
        nearest = int(np.argmin(np.minimum(cost, turned)))
        if judgement.verdict is Verdict.REVERSED and len(judgement.chain) > 1:
            return self._compare(link, (source, target), (target, source), link.relation, 1, True)
        is_turned = bool(turned[nearest] < cost[nearest])
        moves = int(min(cost[nearest], turned[nearest]))
        if moves >= FAR:
            return Distances(None, None, None, None)
        right = (int(tails[nearest]), int(heads[nearest]))
        same_relation = not changed[nearest]
        phrase = link.relation if same_relation else _phrase(self.course.links[nearest])
        # Unknown words don't say which way they read, so they aren't counted as turned.
        swap = flipped != (is_turned and named is None)
        right = right[::-1] if swap else right
        return self._compare(link, (source, target), right, phrase, moves, same_relation)

    def _as_read(self, link: Triple, judgement: Judgement) -> Triple:
        """Words that were understood are no distance from the course's."""
        labels, claim = self.course.labels, judgement.claim
        return Triple(
            link.source if judgement.source is None else labels[judgement.source],
            claim.words.relation if claim and not claim.negated else link.relation,
            link.target if judgement.target is None else labels[judgement.target],
        )

    def _anchor(self, label: str, matched: int | None) -> int | None:
        """The concept to measure from: the one named, or else one that is spelt like it."""
        if matched is not None:
            return matched
        return next(iter(self.course.index.suggest(label, 1, LOOKALIKE)), None)

    def _compare(
        self,
        link: Triple,
        drawn: tuple[int, ...],
        right: tuple[int, ...],
        phrase: str,
        moves: int,
        same_relation: bool,
    ) -> Distances:
        course = self.course
        climbs = sum(int(self.steps(a, True)[b]) for a, b in zip(drawn, right, strict=True))
        words = [] if same_relation else [(link.relation, phrase)]
        words += [
            (typed, course.labels[wanted])
            for typed, wanted in zip((link.source, link.target), right, strict=True)
            if course.index.match(typed) != wanted
        ]
        letters = [hamming(typed, wanted) for typed, wanted in words]
        return Distances(
            manhattan=moves,
            semantic=climbs if climbs < FAR else None,
            hamming=sum(differing for differing, _ in letters),
            overlap=sum(agreeing for _, agreeing in letters),
        )


def _phrase(link: CourseLink) -> str:
    return link.fact.relation if link.fact else link.phrase
