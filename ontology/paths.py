"""The chain of course links that connects two concepts, by a bounded search."""

from ontology.course import Course, CourseLink, pair
from ontology.reasoning import Chain, derive
from ontology.verdicts import Judgement

LONGEST = 6
# Links looked at before giving up, which keeps a search to a few milliseconds on any course.
MOST_LINKS = 15_000


def connect(course: Course, one: int, other: int) -> Chain:
    """The shortest chain, searched from both ends at once; empty if none is within the bounds."""
    reached: list[dict[int, CourseLink | None]] = [{one: None}, {other: None}]
    frontiers, budget = [[one], [other]], MOST_LINKS
    for _ in range(LONGEST if one != other else 0):
        side = int(len(frontiers[1]) < len(frontiers[0]))
        frontier, frontiers[side] = frontiers[side], []
        for concept in frontier:
            for link in course.touching[concept]:
                budget -= 1
                if budget < 0:
                    return ()
                onward = link.source + link.target - concept
                if onward not in reached[side]:
                    reached[side][onward] = link
                    if onward in reached[1 - side]:
                        return _back(reached[0], onward)[::-1] + _back(reached[1], onward)
                    frontiers[side].append(onward)
    return ()


def _back(reached: dict[int, CourseLink | None], concept: int) -> Chain:
    links = []
    while link := reached[concept]:
        links.append(link)
        concept = link.source + link.target - concept
    return tuple(links)


def relate(course: Course, one: int, other: int) -> Chain:
    """What the course says of two concepts: their own links, what follows, or else any chain."""
    if joined := course.between.get(pair(one, other)):
        return tuple(joined)
    chain = connect(course, one, other)
    for relation in dict.fromkeys(link.fact.relation for link in chain if link.fact):
        for source, target in ((one, other), (other, one)):
            if derived := derive(course, course.fact(source, relation, target)):
                return derived
    return chain


def grounds(course: Course, judgement: Judgement) -> Chain:
    """The links that show why a link got its verdict, or what is true in its place."""
    if judgement.chain or judgement.source is None or judgement.target is None:
        return judgement.chain
    if joined := course.between.get(pair(judgement.source, judgement.target)):
        return tuple(joined)
    for source, relation, target in judgement.facts:
        instead = [link for _, link in course.steps(source, relation)]
        instead += [
            it for it in course.touching[target] if it.fact and it.fact[1:] == (relation, target)
        ]
        if instead:
            return tuple(instead[:3])
    return connect(course, judgement.source, judgement.target)
