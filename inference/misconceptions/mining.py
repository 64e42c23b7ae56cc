"""Feed a class's evidence to the learner, and read back its rules."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from inference.misconceptions.evidence import Evidence, Statement, bits
from inference.misconceptions.prolog import solve
from inference.misconceptions.standing import Standings
from inference.progress import Progress, silent
from ontology.reasoning import consequences
from ontology.verdicts import Judge

LOOKALIKE = 80
BEAMS = [14, 3]


class Literal(NamedTuple):
    """Negative arguments are variables."""

    name: str
    arguments: tuple[int, ...]


Clause = tuple[Literal, ...]


class Tally(NamedTuple):
    """The rule's links that a student drew, the chances they passed up, and what that weighs."""

    wrong: int
    right: int
    log_ratio: float


@dataclass(frozen=True)
class Rule:
    """Each clause starts with its head. `links` maps a prediction to the link that it rewrites."""

    clauses: list[Clause]
    gain: float
    fire: float
    slip: float
    links: dict[Statement, Statement | None]
    tallies: dict[int, Tally]


@dataclass(frozen=True)
class Mined:
    rules: list[Rule]
    finished: bool = True
    inferences: int = 0


@dataclass(frozen=True)
class Limits:
    """A rule needs this many holders, and this margin in nats over its description length."""

    holders: int = 2
    margin: float = 3.0
    seconds: float = 60.0


def mine(
    standings: Standings,
    limits: Limits,
    often_asked: Collection[int] = (),
    often_missed: Collection[int] = (),
    progress: Progress = silent,
) -> Mined:
    """The rules, best first. Raises PrologError if Prolog is missing, hangs or dies."""
    evidence = standings.evidence
    if sum(map(len, evidence.other.values())) <= limits.holders or not evidence.right:
        return Mined([])
    facts = [
        *_background(evidence),
        *(f"often_asked({it})" for it in often_asked),
        *(f"often_missed({it})" for it in often_missed),
    ]
    right = [f"right({a},{r},{b},{bits(who)})" for (a, r, b), who in evidence.right.items()]
    batches = [batch for first in (True, False) if (batch := _batch(standings, first))]
    request = (
        f"mine([{','.join(facts)}], class({len(evidence.attempts)}, [{','.join(right)}]), "
        f"[{','.join(batches)}], limits({limits.holders}, {limits.margin}), "
        f"settings({BEAMS}, 0, {limits.seconds / len(batches):f}))"
    )
    finished, replies, inferences = solve("holding", request, limits.seconds, progress)
    judge = Judge(evidence.course).judge
    rules = [_rule(*reply) for reply in replies]
    for rule in rules:
        for link in list(rule.links):
            if judge(evidence.vocabulary.words(link)).verdict.is_right:
                del rule.links[link]
    return Mined(sorted(rules, key=lambda it: -it.gain), bool(finished), inferences)


def _batch(standings: Standings, first: bool) -> str:
    links = []
    for link, drawers in standings.evidence.other.items():
        if who := [student for student, attempt in drawers.items() if attempt.first == first]:
            links.append("wrong({},{},{},{},{})".format(*link, bits(who), standings[link]))
    return f"[{','.join(links)}]" if links else ""


def _background(evidence: Evidence) -> Iterator[str]:
    course, relations = evidence.course, evidence.vocabulary.relations
    yield f"size({len(course.labels)},{len(relations)})"
    for number, relation in enumerate(relations):
        yield from [f"symmetric({number})"] * relation.symmetric
        yield from [f"hierarchy({number})"] * relation.hierarchy
    yield from ("link({},{},{})".format(*it) for it in evidence.right)
    yield from ("rules_out({},{},{})".format(*it) for it in sorted(_settled(evidence)))
    for number, (topic, concepts) in enumerate(course.topics.items()):
        yield from (f"topic({it},{number})" for it in concepts if topic)
    labels = [it.casefold() for it in course.labels]
    for one, label in enumerate(labels):
        alike = process.extract(label, labels, scorer=fuzz.ratio, score_cutoff=LOOKALIKE, limit=5)
        # Where many labels are alike, as numbered ones are, likeness says nothing.
        if len(alike) < 5:
            yield from (f"lookalike({one},{other})" for _, _, other in alike if other != one)


def _settled(evidence: Evidence) -> set[Statement]:
    """The links that are right, and those whose wrongness the course already records."""
    course, vocabulary = evidence.course, evidence.vocabulary
    settled = set(evidence.right) | evidence.implied
    kinds = {it for it in range(len(course.labels)) if course.parents(it)}
    for names, number in vocabulary.numbers.items():
        for name in names:
            for source in kinds.union(course.sources.get(name, ())):
                reached = consequences(course, source, name)
                settled.update(vocabulary.oriented(source, number, it) for it in reached)
    for source, name, target in (*course.misconceptions, *course.exceptions):
        for names, number in vocabulary.numbers.items():
            if name in names:
                settled.add(vocabulary.oriented(source, number, target))
    return settled - evidence.other.keys()


def _rule(
    clauses: list[Any], gain: float, fire: float, slip: float, links: list[Any], groups: list[Any]
) -> Rule:
    return Rule(
        [
            tuple(Literal("".join(map(chr, name)), tuple(rest)) for name, *rest in clause)
            for clause in clauses
        ],
        gain,
        fire,
        slip,
        {Statement(*link): Statement(*origin[0]) if origin else None for link, *origin in links},
        {student: Tally(*tally) for students, *tally in groups for student in students},
    )
