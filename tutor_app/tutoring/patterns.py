"""What one student has asserted, and the learner's view of their own errors."""

from inference.misconceptions.evidence import Attempt, Evidence
from inference.misconceptions.mining import Limits, mine
from inference.misconceptions.phrasing import Phrasing
from inference.misconceptions.prolog import PrologError, prolog_available
from inference.misconceptions.standing import Standings
from inference.progress import Progress, silent
from ontology.course import Pair
from tutor_app.tutoring.learner import Learner

__all__ = ["attempts", "own_patterns", "prolog_available"]

# One student's few links can't give a class's certainty, and a hint to look again costs little.
ALONE = Limits(holders=1, margin=-1.0, seconds=20.0)
FEWEST_LINKS = 3


def attempts(learner: Learner, shown_only: bool = False) -> list[Attempt]:
    """Every link that the student ever drew or typed as an answer, in order."""
    history, judge = learner.history, learner.judge
    standing = {
        part.facts or link.words
        for link in history.standing.values()
        for part in judge(link.words).parts
    }
    marked_wrong: set[Pair | None] = set()
    found = []
    for link in history.assertions:
        if (shown_only and link.shown is None) or link.words in history.disputed:
            continue
        for judgement in judge(link.words).parts:
            joined = judgement.pair
            told = judgement.verdict.is_right and learner.has_seen(joined, link.moment)
            corrected = (
                link.withdrawn is not None and (judgement.facts or link.words) not in standing
            )
            first = not told and joined not in marked_wrong
            found.append(Attempt(link.words, judgement, first, corrected))
            if link.shown and link.shown.is_wrong:
                marked_wrong.add(joined)
    for graded in learner.graded:
        claim, response = graded.grade.claim, graded.response
        # Guessers all pick from the same few options, which would look like a shared idea.
        picked = claim and response.turn.question.options and not judge(claim).misconception
        if claim and graded.grade.outcome != "unscored" and not picked:
            mended = graded.grade.outcome == "wrong" and mended_since(learner, response.moment)
            first = not response.attempt and not graded.aided
            found.append(Attempt(claim, judge(claim), first, mended, "answer"))
    return found


def mended_since(learner: Learner, moment: int) -> bool:
    """Whether the question that was answered at this moment has been answered rightly since."""
    later = [it for it in learner.graded if it.response.moment >= moment]
    item = later[0].response.turn.question.item
    return any(
        it.grade.outcome == "right" and it.response.turn.question.item == item for it in later
    )


def own_patterns(learner: Learner, progress: Progress = silent) -> list[str]:
    """Sentences that name only links which the student has already been told are wrong.

    If Prolog fails or is cut short, a sentence says so.
    """
    course = learner.tutor.course
    if course.spec.settings.feedback == "withheld":
        return []
    marked = [
        it
        for it in attempts(learner, shown_only=True)
        if it.judgement.verdict.is_right or it.judgement.verdict.is_wrong
    ]
    evidence = Evidence(course, [marked])
    if len(evidence.other) < FEWEST_LINKS:
        return []
    try:
        mined = mine(Standings(evidence), ALONE, progress=progress)
    except PrologError as error:
        return [f"Your links could not be searched for patterns. {error}"]
    phrasing, sentences = Phrasing(evidence.vocabulary), []
    for rule in mined.rules:
        own = [evidence.other[it][0] for it in rule.links if it in evidence.other]
        if len(own) >= FEWEST_LINKS:
            listed = ", ".join(f"“{it.words}”" + " (since changed)" * it.corrected for it in own)
            habit, advice = phrasing.own_habit(rule.clauses[0]), phrasing.feedback(rule.clauses[0])
            sentences.append(f"A pattern: {habit}: {listed}. {advice}")
    return sentences + ["The search ran out of time, so there may be more."] * (not mined.finished)
