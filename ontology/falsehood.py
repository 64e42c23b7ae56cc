"""Whether the course itself rules a statement out. Silence never does."""

from ontology.course import Course, Fact, pair
from ontology.reasoning import ancestors
from ontology.verdicts import Judgement, Verdict


def is_false(course: Course, judgement: Judgement) -> bool:
    """It is a wrong link, or is missing from a relation that the author declares complete."""
    if judgement.verdict.is_wrong:
        return True
    if judgement.verdict is not Verdict.UNKNOWN or len(judgement.facts) != 1:
        return False
    fact = judgement.facts[0]
    if not course.relations.all[fact.relation].spec.complete or fact.source == fact.target:
        return False
    return pair(fact.source, fact.target) not in course.between and not _partly_true(course, fact)


def _partly_true(course: Course, fact: Fact) -> bool:
    """Whether the relation holds between a wider or narrower kind of each end."""

    def related(one: int, other: int) -> bool:
        return one in ancestors(course, other) or other in ancestors(course, one)

    return any(
        related(source, fact.source) and related(target, fact.target)
        for source in course.sources.get(fact.relation, ())
        for target, _ in course.steps(source, fact.relation)
    )
