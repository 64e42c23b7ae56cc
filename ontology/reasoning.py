"""What follows from a course by transitivity and inheritance, and by which links."""

from collections import deque

from ontology.course import Course, CourseLink, Fact
from ontology.relations import KIND, PART

Chain = tuple[CourseLink, ...]
# A concept, and whether the chain that reached it has used the relation yet.
_State = tuple[int, bool]
MOST_STATES = 2_000


def derive(course: Course, fact: Fact) -> Chain | None:
    """The shortest chain of course links that gives the fact, if one is within the bound."""
    chain = _search(course, fact)
    if chain is None and course.relations.all[fact.relation].spec.symmetric:
        return _search(course, Fact(fact.target, fact.relation, fact.source))
    return chain


def consequences(course: Course, source: int, relation: str) -> set[int]:
    """The concepts that the course's links lead to from `source` by the relation."""
    reached = _walk(course, source, relation, None)
    return {concept for concept, used in reached if used and concept != source}


def ancestors(course: Course, concept: int) -> dict[int, Chain]:
    """The concept and all that it is a kind of, each with the links that lead there."""
    reached = _walk(course, concept, KIND, None)
    return {state[0]: _chain(reached, state) for state in reversed(reached)}


def _search(course: Course, fact: Fact) -> Chain | None:
    source, relation, target = fact
    if source == target:
        return None
    ends: dict[int, Chain] = {target: ()}
    if relation == PART and course.relations.all[PART].spec.inherited:
        # A kind has its parent's parts.
        ends = ancestors(course, target)
        if source in ends:
            return None
    reached = _walk(course, source, relation, ends)
    state = next(reversed(reached))
    if not (state[1] and state[0] in ends):
        return None
    chain = _chain(reached, state) + ends[state[0]][::-1]
    return None if _is_excepted(course, fact, chain) else chain


def _is_excepted(course: Course, fact: Fact, chain: Chain) -> bool:
    """An exception also holds for the kinds below it: what penguins can't, no penguin can."""
    if not (course.exceptions or course.misconceptions):
        return False
    on_chain = {end for link in chain for end in (link.source, link.target)}
    return any(
        barred in course.exceptions or barred in course.misconceptions
        for source in on_chain & ancestors(course, fact.source).keys()
        for target in on_chain & ancestors(course, fact.target).keys()
        for barred in [course.fact(source, fact.relation, target)]
    )


def _walk(
    course: Course, source: int, relation: str, ends: dict[int, Chain] | None
) -> dict[_State, tuple[_State, CourseLink] | None]:
    """Breadth-first search that stops at the first of `ends` reached through the relation."""
    spec = course.relations.all[relation].spec
    reached: dict[_State, tuple[_State, CourseLink] | None] = {(source, False): None}
    queue = deque(reached)
    while queue and len(reached) < MOST_STATES:
        concept, used = state = queue.popleft()
        moves = []
        if spec.transitive or not used:
            moves.append((relation, True))
        if relation != KIND and spec.inherited and not used:
            moves.append((KIND, False))
        for name, now_used in moves:
            for onward, link in course.steps(concept, name):
                if (onward, now_used) not in reached:
                    reached[onward, now_used] = (state, link)
                    if now_used and ends is not None and onward in ends:
                        return reached
                    queue.append((onward, now_used))
    return reached


def _chain(reached: dict[_State, tuple[_State, CourseLink] | None], state: _State) -> Chain:
    links = []
    while step := reached[state]:
        state, link = step
        links.append(link)
    return tuple(reversed(links))
