"""A student's link put into the course's terms. Concepts go by label, so readings outlast edits."""

from dataclasses import dataclass

from ontology.spec import Triple

# A short typed answer is read as the link (question, ANSWERED_BY, answer).
ANSWERED_BY = "is answered by"


@dataclass(frozen=True, slots=True)
class Claim:
    """A statement in the course's words, which the student affirms or, if `negated`, denies.

    `skips` says that it passes over headings between its ends, and `turned` that the student's
    arrow starts at its target.
    """

    words: Triple
    negated: bool = False
    skips: bool = False
    turned: bool = False

    @property
    def ends(self) -> tuple[str, str]:
        """The concepts for the student's first and second box."""
        source, _, target = self.words
        return (target, source) if self.turned else (source, target)

    def __str__(self) -> str:
        source, relation, target = self.words
        said = f"{source} → {target}" if self.skips else f"{source} {relation or '—'} {target}"
        return f"not true that {said}" if self.negated else said


@dataclass(frozen=True, slots=True)
class Reading:
    """What the reader made of a link: a claim for each item that it lists, or none if it declined.

    `source` and `target` are the concepts that the two boxes name, where that is clear. A declined
    link may have `guesses`, for an instructor to confirm. `confidence` is that of either.
    """

    claims: tuple[Claim, ...] = ()
    source: str = ""
    target: str = ""
    guesses: tuple[Claim, ...] = ()
    confidence: float = 0.0
