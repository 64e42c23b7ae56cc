"""What a reader returns."""

from collections import Counter
from dataclasses import dataclass, field

from ontology.concept_map import ConceptMap
from ontology.formats.vocabulary import Vocabulary
from ontology.merge import course_from_map, map_of
from ontology.spec import CourseSpec


@dataclass
class Source:
    """A file's content, as a drawn map or as a course, and counts of what was left out.

    An ontology keeps its `vocabulary`, from which it can be had in another language.
    """

    title: str
    content: ConceptMap | CourseSpec
    skipped: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)
    vocabulary: Vocabulary | None = None

    @classmethod
    def of_vocabulary(cls, vocabulary: Vocabulary, language: str = "") -> "Source":
        spec, skipped, remarks = vocabulary.course(language or vocabulary.languages[0])
        return cls(spec.title, spec, skipped, remarks, vocabulary)

    @property
    def languages(self) -> list[str]:
        """The codes of the languages that it has labels in, the default first."""
        return self.vocabulary.languages if self.vocabulary else []

    def in_language(self, language: str) -> "Source":
        """With its labels in that language, if it has any."""
        if self.vocabulary is None or language not in self.languages:
            return self
        source = Source.of_vocabulary(self.vocabulary, language)
        source.title = self.title
        return source

    def as_map(self) -> ConceptMap:
        return self.content if isinstance(self.content, ConceptMap) else map_of(self.content)

    def as_course(self) -> CourseSpec:
        if isinstance(self.content, CourseSpec):
            return self.content.model_copy(update={"title": self.content.title or self.title})
        return course_from_map(self.content, self.title)

    def notice(self) -> str:
        """What was left out or changed, in words; empty if nothing was."""
        counts = ", ".join(f"{what} ({count:,})" for what, count in (+self.skipped).items())
        return " ".join(filter(None, [counts and f"Left out: {counts}.", *self.remarks]))
