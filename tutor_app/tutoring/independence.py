"""How far each link was the student's own work, rather than told, hinted or found by trial."""

from collections import Counter, defaultdict
from collections.abc import Callable

from ontology.course import Pair
from ontology.spec import Triple
from ontology.verdicts import Judgement
from tutor_app.tutoring.history import Help, History

SHARES = {"told": 0.25, "hinted": 0.5, "confirmed": 0.75}
# Withdrawing one link may be a change of mind; a run of them is a search.
FREE_TRIES = 1


def _aided(given: list[Help], before: int) -> float:
    """Whoever stated the link first settles it: the tutor, or the student in an answer."""
    kinds = [it.kind for it in given if it.moment < before]
    return SHARES[next((it for it in kinds if it != "hinted"), "hinted")] if kinds else 1


def independence(judge: Callable[[Triple], Judgement], history: History) -> dict[Pair, float]:
    """A share in (0, 1] for each pair of concepts that the student has linked.

    It is fixed by the first right link on the pair, so deleting and redrawing neither earns nor
    costs anything.
    """
    shares: dict[Pair, float] = {}
    settled: set[Pair] = set()
    helped: dict[Pair, list[Help]] = defaultdict(list)
    for given in history.help:
        if joined := judge(given.words).pair:
            helped[joined].append(given)
    wrong_on: Counter[Pair] = Counter()
    tries_at: dict[int, set[object]] = defaultdict(set)
    statements = ((link, part) for link in history.assertions for part in judge(link.words).parts)
    for assertion, judgement in statements:
        joined = judgement.pair
        if joined is None or joined in settled:
            continue
        verdict = judgement.verdict
        if verdict.is_right:
            aid = _aided(helped[joined], assertion.moment) if joined in helped else 1
            tries = len(tries_at[joined[0]] | tries_at[joined[1]])
            shares[joined] = aid / (1 + 2 * wrong_on[joined] + max(0, tries - FREE_TRIES))
            settled.add(joined)
            for concept in joined:
                tries_at[concept] = set()
        elif assertion.shown and assertion.shown.is_wrong:
            wrong_on[joined] += 1
        if not verdict.is_right and assertion.shown and assertion.withdrawn is not None:
            for concept in joined:
                tries_at[concept].add(assertion.words)
    return shares
