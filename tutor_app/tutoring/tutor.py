"""What is worked out once per course and shared by all its students."""

from functools import cached_property
from typing import TYPE_CHECKING

from inference.belief.evidence import link_counts
from inference.belief.network import network_of
from ontology.course import Course
from ontology.distances import Lattice
from ontology.spec import CourseSpec, QuestionSpec
from ontology.verdicts import Judge

if TYPE_CHECKING:
    from inference.belief.engine import Engine


class Tutor:
    def __init__(self, spec: CourseSpec) -> None:
        self.course = Course(spec)
        self.judge = Judge(self.course).judge
        self.link_counts = link_counts(self.course)
        self.authored: dict[tuple[str, str], QuestionSpec] = {
            **{("", question.id): question for question in spec.questions},
            **{(it.id, step.id): step for it in spec.problems for step in it.steps},
        }

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(self.course)

    @cached_property
    def engine(self) -> "Engine":
        # numba takes half a second to load, which commands that need no beliefs are spared.
        from inference.belief.engine import Engine

        return Engine(network_of(self.course))
