"""What a reader returns."""

from collections import Counter
from dataclasses import dataclass, field

from ontology.concept_map import ConceptMap
from ontology.merge import course_from_map, map_of, merge
from ontology.spec import CourseSpec


@dataclass
class Source:
    """A file's content, as a drawn map or as a course, and counts of what was left out."""

    title: str
    content: ConceptMap | CourseSpec
    skipped: Counter[str] = field(default_factory=Counter)

    def as_map(self) -> ConceptMap:
        return self.content if isinstance(self.content, ConceptMap) else map_of(self.content)

    def as_course(self) -> CourseSpec:
        if isinstance(self.content, CourseSpec):
            return self.content.model_copy(update={"title": self.content.title or self.title})
        return merge([course_from_map(self.content, self.title)], self.title)

    def notice(self) -> str:
        """What was left out, in words; empty if nothing was."""
        counts = ", ".join(f"{what} ({count})" for what, count in (+self.skipped).items())
        return counts and f"Left out: {counts}."
