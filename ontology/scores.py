"""Scores for a whole map."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ontology.course import Course
from ontology.relations import KIND, PART
from ontology.verdicts import Judgement

# Novak and Gowin, Learning How to Learn (1984).
PER_LEVEL, PER_CROSS_LINK = 5, 10


@dataclass(frozen=True, slots=True)
class Scores:
    """`precision` is None until some link is right or wrong."""

    precision: float | None
    recall: float
    closeness: float
    novak: int
    levels: int
    cross_links: int


def score(
    course: Course, judgements: Sequence[Judgement], scope: Collection[int] | None = None
) -> Scores:
    """Score the links. With a `scope`, only course links between those concepts are expected."""
    right = [it for it in judgements if it.verdict.is_right]
    checked = len(right) + sum(it.verdict.is_wrong for it in judgements)
    concepts = set(range(len(course.labels)) if scope is None else scope)
    expected = {it.number for it in course.links if {it.source, it.target} <= concepts}
    found = {link.restated.number for link in right if link.restated}
    links, levels, cross_links = _structure(right)
    return Scores(
        precision=len(right) / checked if checked else None,
        recall=len(found & expected) / len(expected) if expected else 0.0,
        closeness=_closeness(course, judgements, concepts),
        novak=links + PER_LEVEL * levels + PER_CROSS_LINK * cross_links,
        levels=levels,
        cross_links=cross_links,
    )


def _closeness(course: Course, judgements: Sequence[Judgement], concepts: set[int]) -> float:
    """Goldsmith's C: the mean overlap of each concept's neighbours in the map and the course."""
    drawn: dict[int, set[int]] = defaultdict(set)
    for judgement in judgements:
        if len(judgement.concepts) == 2 and concepts.issuperset(judgement.concepts):
            one, other = judgement.concepts
            drawn[one].add(other)
            drawn[other].add(one)
    overlaps = []
    for concept in concepts:
        ours, theirs = course.neighbours(concept) & concepts, drawn.get(concept, set())
        if ours or theirs:
            overlaps.append(len(ours & theirs) / len(ours | theirs))
    return sum(overlaps) / len(overlaps) if overlaps else 0.0


def _structure(right: Sequence[Judgement]) -> tuple[int, int, int]:
    """Distinct right links, levels below the most general concept, and cross-links.

    A cross-link joins two concepts that the map already connects by another route.
    """
    import networkx as nx

    stated = {fact for link in right for fact in (link.restated or link).facts[:1]}
    downward = nx.DiGraph(
        (target, source) if relation in (KIND, PART) else (source, target)
        for source, relation, target in stated
        if source != target
    )
    if not downward:
        return len(stated), 0, 0
    tops = [concept for concept, above in downward.in_degree() if not above] or [min(downward)]
    levels = len(list(nx.bfs_layers(downward, tops))) - 1
    joined = downward.to_undirected()
    cycles = joined.number_of_edges() - len(joined) + nx.number_connected_components(joined)
    return len(stated), levels, cycles
