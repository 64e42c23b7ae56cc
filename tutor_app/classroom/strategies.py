"""How a class went about each problem and each topic's map, found by counting alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from ontology.course import pair
from tutor_app.classroom.classroom import Classroom
from tutor_app.tutoring.learner import Learner

MOST_STRATEGIES = 5
# A pack goes to every student, so it says nothing that fewer than this many did.
FEWEST_STUDENTS = 3
FEWEST_LINKS = 3
NO_TOPIC = "Course"
CHAIN = "Chains: each link goes on from the newest concept"
HUB = "Hubs: link after link from one concept"
BRANCHES = "Branches: links grow from all over the map"
PIECES = "Pieces: separate links, joined up later if at all"
OTHER = "Other orders"


class Task(NamedTuple):
    kind: Literal["problem", "map"]
    id: str
    title: str


class Step(NamedTuple):
    """A problem's step by its id, or a link by its two concepts."""

    names: tuple[str, ...]
    right: bool | None


@dataclass(frozen=True)
class Attempt:
    """`score` is the share of the problem's steps right first time, or of the topic's links."""

    student: str
    task: Task
    steps: tuple[Step, ...]
    score: float
    began: int

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(" – ".join(step.names) for step in self.steps)


@dataclass(frozen=True)
class Strategy:
    name: str
    attempts: list[Attempt]

    @property
    def score(self) -> float:
        return fmean(it.score for it in self.attempts)

    @property
    def typical(self) -> tuple[str, ...]:
        """The order that is most like the others."""
        orders = Counter(it.order for it in self.attempts)
        common = orders.most_common(50)
        return min(
            (order for order, _ in common),
            key=lambda it: sum(n * Indel.normalized_distance(it, other) for other, n in common),
        )


@dataclass(frozen=True)
class TaskStrategies:
    task: Task
    strategies: list[Strategy] = field(default_factory=list)

    @property
    def students(self) -> int:
        return sum(len(it.attempts) for it in self.strategies)


def _problems(student: str, learner: Learner) -> Iterator[Attempt]:
    """A step takes its place, and its mark, from the first answer to it."""
    firsts: dict[str, dict[str, Step]] = defaultdict(dict)
    began: dict[str, int] = {}
    for it in learner.graded:
        question, outcome = it.response.turn.question, it.grade.outcome
        if question.problem and (question.problem, question.authored) in learner.tutor.authored:
            step = Step((question.authored,), None if outcome == "unscored" else outcome == "right")
            firsts[question.problem].setdefault(question.authored, step)
            began.setdefault(question.problem, it.response.moment)
    for problem in learner.tutor.course.spec.problems:
        if steps := tuple(firsts[problem.id].values()):
            marked = len(problem.steps) - sum(it.right is None for it in steps)
            score = sum(it.right is True for it in steps) / max(marked, 1)
            task = Task("problem", problem.id, problem.title or problem.id)
            yield Attempt(student, task, steps, score, began[problem.id])


def _maps(student: str, learner: Learner) -> Iterator[Attempt]:
    """A link belongs to the topics of both its concepts, and counts when it is first drawn."""
    course, judge, history = learner.tutor.course, learner.judge, learner.history
    drawn: dict[str, dict[tuple[int, int], Step]] = defaultdict(dict)
    began: dict[str, int] = {}
    right = set()
    for link in history.assertions:
        found = judge(link.words)
        if found.source is None or found.target is None:
            continue
        ends, verdict = pair(found.source, found.target), found.verdict
        if verdict.is_right and link.withdrawn is None:
            right.add(ends)
        if not link.imported:
            names = course.labels[found.source], course.labels[found.target]
            step = Step(names, verdict.is_right if verdict.is_right or verdict.is_wrong else None)
            for topic in {course.concepts[end].topic for end in ends}:
                drawn[topic].setdefault(ends, step)
                began.setdefault(topic, link.moment)
    for topic, concepts in course.topics.items():
        if len(drawn[topic]) >= FEWEST_LINKS:
            wanted = {pair(it.source, it.target) for one in concepts for it in course.touching[one]}
            score = len(wanted & right) / max(len(wanted), 1)
            task = Task("map", topic, f"Map of {topic or NO_TOPIC}")
            yield Attempt(student, task, tuple(drawn[topic].values()), score, began[topic])


def attempts(classroom: Classroom) -> list[Attempt]:
    return [
        attempt
        for student, learner in classroom.learners.items()
        for kind in (_problems, _maps)
        for attempt in kind(student, learner)
    ]


def building_style(steps: tuple[Step, ...]) -> str:
    """Two students rarely draw links in the same order, so a map is known by its commonest move."""
    moves: Counter[str] = Counter()
    seen: set[str] = set()
    last: set[str] = set()
    newest: set[str] = set()
    for step in steps:
        ends = set(step.names)
        if seen:
            elsewhere = BRANCHES if ends & seen else PIECES
            moves[CHAIN if ends & newest else HUB if ends & last else elsewhere] += 1
        fresh = ends - seen
        last, newest = ends, {step.names[-1]} if len(fresh) > 1 else fresh
        seen |= ends
    return moves.most_common(1)[0][0]


def _strategies(task: Task, tried: list[Attempt]) -> list[Strategy]:
    ways: dict[str, list[Attempt]] = defaultdict(list)
    for it in tried:
        ways[building_style(it.steps) if task.kind == "map" else " → ".join(it.order)].append(it)
    found = sorted(map(Strategy, ways, ways.values()), key=lambda it: (-len(it.attempts), it.name))
    if len(found) <= MOST_STRATEGIES + 1:
        return found
    rest = [attempt for it in found[MOST_STRATEGIES:] for attempt in it.attempts]
    return [*found[:MOST_STRATEGIES], Strategy(OTHER, rest)]


def _by_task(tried: list[Attempt]) -> dict[Task, list[Attempt]]:
    tasks: dict[Task, list[Attempt]] = defaultdict(list)
    for it in tried:
        tasks[it.task].append(it)
    return tasks


def class_strategies(classroom: Classroom) -> list[TaskStrategies]:
    """Problems and then maps, each with its strategies from the commonest down."""
    tasks = _by_task(attempts(classroom))
    ordered = sorted(tasks, key=lambda it: (it.kind == "map", it.title))
    return [TaskStrategies(task, _strategies(task, tasks[task])) for task in ordered]


def next_steps(classroom: Classroom) -> dict[str, dict[str, list[str]]]:
    """By problem and then by the steps done (sorted, joined by |): the likeliest next steps.

    It counts students who scored at least the class's median on the problem, and at least half.
    """
    tried = [it for name, learner in classroom.learners.items() for it in _problems(name, learner)]
    table: dict[str, dict[str, list[str]]] = {}
    for task, group in _by_task(tried).items():
        bar = max(0.5, median(it.score for it in group))
        moves = Counter(
            ("|".join(sorted(it.order[:at])), step)
            for it in group
            if it.score >= bar
            for at, step in enumerate(it.order)
        )
        for (done, step), students in sorted(moves.items(), key=lambda it: (-it[1], it[0])):
            if students >= FEWEST_STUDENTS:
                table.setdefault(task.id, {}).setdefault(done, []).append(step)
    return table
