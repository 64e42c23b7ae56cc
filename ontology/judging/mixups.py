"""Likely mix-ups: links that cross two like concepts. The course's shape shows them."""

from ontology.course import Course, Fact, pair
from ontology.words import content_words


def are_alike(course: Course, one: int, other: int) -> bool:
    """Whether two concepts share a word or a parent, or play much the same part in the course."""
    if one == other:
        return False
    words = [set(content_words(course.labels[concept])) for concept in (one, other)]
    if 2 * len(words[0] & words[1]) >= max(*map(len, words), 1):
        return True
    if set(course.parents(one)) & set(course.parents(other)):
        return True
    ours, theirs = _roles(course, one), _roles(course, other)
    return len(ours & theirs) >= max(2, len(ours | theirs) / 3)


def _roles(course: Course, concept: int) -> set[tuple[str, bool]]:
    facts = (fact for link in course.touching[concept] for fact in link.facts)
    return {(fact.relation, fact.source == concept) for fact in facts}


def is_mix_up(course: Course, fact: Fact) -> bool:
    """The course gives each end another partner, and one of those is like the end in its place.

    With "right ventricle pumps to lungs" and "left ventricle pumps to body", it holds of "left
    ventricle pumps to lungs". Such a link may still be true.
    """
    source, relation, target = fact
    if source == target or pair(source, target) in course.between:
        return False
    targets = [concept for concept, _ in course.steps(source, relation)]
    sources = [
        link.fact.source
        for link in course.touching[target]
        if link.fact and link.fact[1:] == (relation, target)
    ]
    if not (targets and sources):
        return False
    return any(are_alike(course, source, rival) for rival in sources) or any(
        are_alike(course, target, rival) for rival in targets
    )
