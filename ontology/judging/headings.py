"""Chains of links that a student may draw as one, by skipping the headings between."""

from collections.abc import Iterator

from ontology.course import Course, CourseLink
from ontology.reasoning import Chain
from ontology.relations import KIND, PART

LONGEST_CHAIN = 3
MOST_CHAINS = 300


def _is_skippable(course: Course, link: CourseLink) -> bool:
    """An author who declares a relation says how it chains, so only that can make it follow."""
    relation = link.fact.relation if link.fact else KIND
    return relation in (KIND, PART) or not course.relations.all[relation].declared


def chains(course: Course, start: int, *, along: bool) -> Iterator[tuple[int, Chain]]:
    """Each concept that arrows lead to from `start`, or from which they lead to it, nearest first.

    A chain is given in the order of its arrows.
    """
    frontier: list[tuple[int, Chain]] = [(start, ())]
    reached, count = {start}, 0
    for _ in range(LONGEST_CHAIN):
        onward: list[tuple[int, Chain]] = []
        for concept, chain in frontier:
            for link in course.touching[concept]:
                near, far = (link.source, link.target) if along else (link.target, link.source)
                if near != concept or far in reached or (chain and not _is_skippable(course, link)):
                    continue
                longer = (*chain, link) if along else (link, *chain)
                yield far, longer
                if _is_skippable(course, link):
                    onward.append((far, longer))
                count += 1
                if count == MOST_CHAINS:
                    return
        frontier = list(dict(reversed(onward)).items())[::-1]
        reached.update(concept for concept, _ in frontier)


def chain_between(course: Course, source: int, target: int) -> Chain:
    """The shortest such chain; empty if there is none. Either end may be the one with few links."""
    for start, end, along in ((source, target, True), (target, source, False)):
        for reached, chain in chains(course, start, along=along):
            if reached == end:
                return chain
    return ()
