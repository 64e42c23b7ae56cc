"""What speaks for each concept as the meaning of one box on a student's map."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from inference.reading.models import Encoder
from inference.reading.names import Names
from inference.reading.weights import Floats
from ontology.course import Course
from ontology.judging.contrasts import contrast
from ontology.spec import Triple
from ontology.words import content_words, english_share

MOST_NEIGHBOURS = 12
# Below this share of English words, labels are matched by spelling alone.
ENGLISH_LABELS = 0.5
# "Term: its definition", "Term (a remark)" and "Term - its definition".
_HEAD = re.compile(r":\s| \(| [-–—] ")
_NUMBERING = re.compile(r"^(?:\d{1,2}[.)]|[•*-])\s*(?=[^\W\d])")


def unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text)


class Concepts:
    """A course's concepts, prepared for comparison with boxes."""

    def __init__(self, course: Course, encoder: Encoder) -> None:
        self.course, self.encoder, self.names = course, encoder, Names(course, encoder)
        ends = np.array([(link.source, link.target) for link in course.links], int).reshape(-1, 2)
        self.tails, self.heads = np.concatenate([ends, ends[:, ::-1]]).T
        self.degrees = np.log1p([len(links) for links in course.touching])
        self.in_english = english_share(course.labels) >= ENGLISH_LABELS

    def beside(self, text: str) -> Floats:
        """For each concept, how much the text resembles the likeliest of its neighbours."""
        best = np.zeros(len(self.degrees), np.float32)
        np.maximum.at(best, self.tails, self.names.likeness(text).overall[self.heads])
        return best


class Box:
    """`others` are the boxes that the student has linked this one to."""

    def __init__(self, concepts: Concepts, text: str, others: Sequence[str] = ()) -> None:
        self.concepts, self.text, self._others = concepts, unnumbered(text), others
        self.head = _HEAD.split(self.text, maxsplit=1)[0] or self.text
        self.spelt = concepts.course.index.match(self.text)
        self.likeness = concepts.names.likeness(self.text)
        self._head_likeness = concepts.names.likeness(self.head).overall
        self.overall: Floats = np.maximum(self.likeness.overall, self._head_likeness - 0.05)
        if self.spelt is not None:
            self.overall[self.spelt] = 1

    @classmethod
    def on_map(cls, concepts: Concepts, text: str, links: Iterable[Triple]) -> "Box":
        ends = (link[::2] for link in links if text in link[::2])
        return cls(
            concepts, text, [unnumbered(end) for both in ends for end in both if end != text]
        )

    def name(self, concept: int) -> str:
        """The concept's name that is most like the box."""
        return self.concepts.names.names[int(self.likeness.name[concept])]

    def may_mean(self, concept: int) -> bool:
        """The limits that no score overrides."""
        if concept == self.spelt:
            return True
        name = self.name(concept)
        if not self.concepts.in_english or contrast(self.head, name) or contrast(self.text, name):
            return False
        if self.spelt is None:
            return True
        # A box that names one concept can stand for another only if one label holds the other.
        label = self.concepts.names.likeness(self.concepts.course.labels[self.spelt])
        shares = (self.likeness.within, self.likeness.covers, label.covers)
        return any(share[concept] > 0.8 for share in shares)

    @cached_property
    def _beside_others(self) -> dict[str, Floats]:
        others = list(dict.fromkeys(self._others))[:MOST_NEIGHBOURS]
        return {other: self.concepts.beside(other) for other in others}

    @cached_property
    def _constants(self) -> list[float]:
        names = self.concepts.names
        return [
            float(np.log1p(len(content_words(self.text)))),
            names.commonness(self.text),
            float(names.centre @ self.concepts.encoder.vector(self.text)),
            float(self.overall.max()),
        ]

    def features(self, chosen: np.ndarray, partner: str = "") -> Floats:
        """A row for each chosen concept. The link to `partner` is not counted as context."""
        likeness, overall = self.likeness, self.overall
        second, first = np.partition(np.append(overall, 0), -2)[-2:]
        rival = np.where(overall[chosen] == first, second, first)
        context = [near[chosen] for other, near in self._beside_others.items() if other != partner]
        support = np.array(context or [np.zeros(len(chosen))])
        is_spelt = chosen == self.spelt
        columns = [
            likeness.meaning[chosen],
            likeness.within[chosen],
            likeness.covers[chosen],
            likeness.initials[chosen],
            self._head_likeness[chosen],
            overall[chosen] - rival,
            likeness.meaning[chosen] - likeness.meaning.max(),
            is_spelt,
            ~is_spelt & (self.spelt is not None),
            np.log1p(self.concepts.names.sizes[likeness.name[chosen]]),
            self.concepts.degrees[chosen],
            support.mean(axis=0),
            support.max(axis=0),
        ]
        constants = np.tile([*self._constants, np.log1p(len(context))], (len(chosen), 1))
        return np.column_stack([*columns, constants]).astype(np.float32)
