"""What is worked out once per course and shared by all its students."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from inference.belief.evidence import link_counts
from inference.belief.network import network_of
from ontology.course import Course
from ontology.distances import Lattice
from ontology.judging.interpreter import Interpreter
from ontology.spec import CourseSpec, QuestionSpec
from ontology.verdicts import Judge

if TYPE_CHECKING:
    from inference.belief.engine import Engine


class Tutor:
    def __init__(self, spec: CourseSpec) -> None:
        self.course = Course(spec)
        self.verdicts = Judge(self.course)
        self.interpreter = Interpreter(self.verdicts)
        self.judge = self.interpreter.judge
        self.link_counts = link_counts(self.course)
        self.authored: dict[tuple[str, str], QuestionSpec] = {
            **{("", question.id): question for question in spec.questions},
            **{(it.id, step.id): step for it in spec.problems for step in it.steps},
        }

    def scope(self, topics: Collection[str] = ()) -> set[int]:
        """The concepts of these topics, or of all."""
        chosen = (it for name, it in self.course.topics.items() if name in topics or not topics)
        return {concept for concepts in chosen for concept in concepts}

    @cached_property
    def link_ends(self) -> NDArray[np.intp]:
        """The links' sources, then their targets."""
        ends = [(link.source, link.target) for link in self.course.links]
        return np.array(ends, np.intp).reshape(-1, 2).T

    @cached_property
    def testable(self) -> set[int]:
        return {end for it in self.course.links if it.wording for end in (it.source, it.target)}

    @cached_property
    def foundations(self) -> list[tuple[int, list[int], list[int]]]:
        """Each concept that builds on others, with those it needs all of and any of."""
        course = self.course
        found = (
            (
                number,
                [*map(course.number, it.needs_all), *course.parents(number)],
                [*map(course.number, it.needs_any)],
            )
            for number, it in enumerate(course.concepts)
        )
        return [it for it in found if it[1] or it[2]]

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(self.course)

    @cached_property
    def engine(self) -> "Engine":
        # numba takes half a second to load, which commands that need no beliefs are spared.
        from inference.belief.engine import Engine

        return Engine(network_of(self.course))
