"""The verdict on a link in a student's own words. No model is used here.

An instructor's ruling comes first, then the course's own wording, and last the reader's reading.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ontology.course import pair
from ontology.judging.contrasts import link_identity
from ontology.judging.headings import chain_between
from ontology.judging.mixups import is_mix_up
from ontology.judging.readings import Claim, Reading
from ontology.spec import Misconception, Ruling, Triple
from ontology.verdicts import Judge, Judgement, Verdict

RULED_WRONG = Misconception(id="ruled-wrong", feedback="Your instructor marked this as wrong.")


def _digest(words: Triple) -> str:
    return hashlib.sha256(repr(link_identity(words)).encode()).hexdigest()[:20]


def sealed(ruling: Ruling) -> Ruling:
    """The ruling without the student's words, which classmates must not be sent."""
    if ruling.says is None:
        return ruling
    return ruling.model_copy(update={"says": None, "digest": _digest(ruling.says)})


class Interpreter:
    def __init__(self, judge: Judge) -> None:
        self.course, self._by_spelling = judge.course, judge.judge
        self._rulings = {sealed(ruling).digest: ruling for ruling in self.course.spec.rulings}
        self.judge = lru_cache(maxsize=200_000)(self._judge)

    def needs_reading(self, words: Triple) -> bool:
        judgement = self.judge(words)
        return not (judgement.verdict.is_settled or judgement.ruled)

    def _judge(self, words: Triple, reading: Reading | None = None) -> Judgement:
        spelt = self._by_spelling(words)
        ruling = self._rulings.get(_digest(words)) if self._rulings else None
        if ruling and (ruled := self._ruled(ruling, spelt, reading)):
            return replace(ruled, ruled=True)
        if spelt.verdict.is_settled or reading is None:
            return self._with_nudge(spelt)
        if read := self.of_claims(reading.claims):
            return replace(read, confidence=reading.confidence)
        guess = self.of_claims(reading.guesses)
        return replace(self._unread(spelt, reading), guess=guess, confidence=reading.confidence)

    def _ruled(self, ruling: Ruling, spelt: Judgement, reading: Reading | None) -> Judgement | None:
        """None if the ruling rests on links that the course no longer has."""
        unread = self._unread(spelt, reading or Reading())
        if ruling.verdict == "unchecked":
            return unread
        if ruling.verdict == "wrong":
            known = RULED_WRONG.model_copy(
                update={"feedback": ruling.feedback or RULED_WRONG.feedback}
            )
            return Judgement(
                Verdict.MISCONCEPTION, unread.source, unread.target, misconception=known
            )
        meant = self.of_claims([self._as_claim(words, ruling.negated) for words in ruling.means])
        return meant if meant and meant.verdict.is_settled else None

    def _as_claim(self, words: Triple, negated: bool) -> Claim:
        return Claim(words, negated, skips=not self._by_spelling(words).verdict.is_settled)

    def _concept(self, label: str) -> int | None:
        found = self.course.index.exact(label) if label else ()
        return min(found) if len(found) == 1 else None

    def _unread(self, spelt: Judgement, reading: Reading) -> Judgement:
        """What is known of a link whose claim isn't: at most its two concepts."""
        source = self._concept(reading.source) if spelt.source is None else spelt.source
        target = self._concept(reading.target) if spelt.target is None else spelt.target
        if (source, target) == (spelt.source, spelt.target) and not spelt.verdict.is_settled:
            return self._with_nudge(spelt)
        unknown = Judgement(Verdict.UNKNOWN, source, target)
        if unknown.pair and (joined := self.course.between.get(unknown.pair)):
            return replace(unknown, verdict=Verdict.REWORDED, chain=(joined[0],))
        return unknown

    def _with_nudge(self, judgement: Judgement) -> Judgement:
        is_open = judgement.verdict is Verdict.UNKNOWN and len(judgement.facts) == 1
        if is_open and is_mix_up(self.course, judgement.facts[0]):
            return replace(judgement, mix_up=True)
        return judgement

    def of_claims(self, claims: Sequence[Claim]) -> Judgement | None:
        """A list is as good as its worst item. None if a claim names a concept that is gone."""
        parts = [part for claim in claims if (part := self._of_claim(claim))]
        if not parts or len(parts) < len(claims):
            return None
        if len(parts) == 1:
            return parts[0]
        worst = min(parts, key=lambda part: (not part.verdict.is_wrong, part.verdict.is_right))
        return replace(worst, items=tuple(parts))

    def _of_claim(self, claim: Claim) -> Judgement | None:
        source, target = self._concept(claim.words.source), self._concept(claim.words.target)
        if source is None or target is None:
            return None
        if claim.skips and self._by_spelling(claim.words).verdict.is_settled:
            claim = replace(claim, skips=False)
        judgement = self._affirmed(claim, source, target)
        if claim.negated and judgement.verdict.is_right:
            judgement = replace(judgement, verdict=Verdict.CONTRADICTED)
        elif claim.negated:
            # The opposite of something false, or of something unknown, need not be true.
            judgement = Judgement(Verdict.UNKNOWN, source, target)
        if claim.turned:
            judgement = replace(judgement, source=target, target=source)
        return replace(judgement, claim=claim)

    def _affirmed(self, claim: Claim, source: int, target: int) -> Judgement:
        course, spelt = self.course, self._by_spelling(claim.words)
        if spelt.verdict is Verdict.REWORDED:
            for link in course.between[pair(source, target)]:
                if not link.phrase and course.triple(link) == claim.words:
                    return Judgement(Verdict.CORRECT, source, target, chain=(link,))
        if not claim.skips:
            return self._with_nudge(spelt)
        if chain := chain_between(course, source, target):
            return Judgement(Verdict.IMPLIED, source, target, spelt.facts, chain)
        if chain := chain_between(course, target, source):
            return Judgement(Verdict.REVERSED, source, target, spelt.facts, chain)
        return Judgement(Verdict.UNKNOWN, source, target)
