"""Connected areas of the course that many students left out."""

from collections.abc import Iterator, Mapping

import numpy as np

from ontology.course import Course
from ontology.spec import tidy
from ontology.verdicts import Judgement
from tutor_app.classroom.findings_model import Gap
from tutor_app.tutoring.learner import Learner

MANY, NEARLY_ALL = 0.25, 0.8
# A student has missed an area if their map has no more than this share of it.
TOUCHED = 0.25
LARGEST_AREA, MOST_GAPS = 12, 10


def perhaps_reached(learner: Learner) -> set[int]:
    """The concepts that the student's unchecked links may be about."""
    guesses = (link.judgement.guess for link in learner.evidence.values())
    return {
        end
        for guess in guesses
        for part in (guess.items or [guess] if guess else ())
        for end in (*part.concepts, *(step.target for step in part.chain))
    }


def _is_opaque(judgement: Judgement) -> bool:
    """Whether the link could be about anything: an end is unknown, and the reader has no guess."""
    return not (judgement.verdict.is_settled or judgement.pair or judgement.guess)


class Coverage:
    """Which concepts each student has on their map, and which they have asked about.

    A link that wasn't understood is never taken for one that wasn't drawn.
    """

    def __init__(self, course: Course, learners: Mapping[str, Learner]) -> None:
        self.course, self.students = course, list(learners)
        self.missed = np.ones((len(learners), len(course.labels)), bool)
        self.asked = np.zeros_like(self.missed)
        sizes, self._opaque, self._unchecked = np.zeros((3, len(learners)), int)
        for student, learner in enumerate(learners.values()):
            self.missed[student, list(learner.reached() | perhaps_reached(learner))] = False
            labels = {label for it in learner.history.asked for label in it.concepts}
            self.asked[student, [it for label in labels for it in course.index.exact(label)]] = True
            judgements = [link.judgement for link in learner.evidence.values()]
            sizes[student] = sum(len(link.concepts) == 2 for link in judgements)
            self._opaque[student] = sum(map(_is_opaque, judgements))
            self._unchecked[student] = sum(not link.verdict.is_settled for link in judgements)
        # Nobody draws everything. This is how often a map of each size would skip a link by chance.
        self._skip = 1 - np.minimum(sizes / max(len(course.links), 1), 1)

    def often_asked(self) -> list[int]:
        return np.flatnonzero(self.asked.mean(axis=0) >= MANY).tolist()

    def often_missed(self) -> list[int]:
        """Concepts that nearly all missed, or clearly more than their few links would explain."""
        degrees = np.array([len(it) for it in self.course.touching])
        chances = self._skip[:, None] ** degrees
        counts, size = self.missed.sum(axis=0), len(self.students)
        excess = counts - chances.sum(axis=0) - 2 * np.sqrt((chances * (1 - chances)).sum(axis=0))
        often = (counts >= NEARLY_ALL * size) | ((excess > 0) & (counts >= MANY * size))
        return np.flatnonzero(often).tolist()

    def gaps(self) -> list[Gap]:
        found, covered = [], set[int]()
        topics = [concepts for topic, concepts in self.course.topics.items() if topic]
        for area in (*topics, *self._areas()):
            fresh = 2 * len(covered.intersection(area)) < len(area)
            if len(area) > 1 and fresh and (gap := self._gap(area)):
                found.append(gap)
                covered.update(area)
        return sorted(found, key=lambda it: -len(it.students) * len(it.concepts))[:MOST_GAPS]

    def _areas(self) -> Iterator[list[int]]:
        """Grow each area from a well-linked concept, through those missed by the same students."""
        course, left = self.course, set(self.often_missed())
        for start in sorted(left, key=lambda it: (-len(course.neighbours(it) & left), it)):
            if start not in left:
                continue
            area = [start]
            left.remove(start)
            for concept in area:
                for other in sorted(course.neighbours(concept) & left):
                    missing = self.missed[:, other]
                    if len(area) < LARGEST_AREA and missing[self.missed[:, start]].mean() >= 0.5:
                        area.append(other)
                        left.remove(other)
            yield area

    def _gap(self, area: list[int]) -> Gap | None:
        course, size = self.course, len(self.students)
        at_most = (~self.missed[:, area]).sum(axis=1) + self._opaque
        missing = np.flatnonzero(at_most <= TOUCHED * len(area))
        links = {link.number for concept in area for link in course.touching[concept]}
        by_chance = (self._skip ** ((1 - TOUCHED) * len(links))).sum()
        beyond_chance = len(missing) > by_chance + 3 * np.sqrt(by_chance)
        if len(missing) < max(2, MANY * size) or not (
            beyond_chance or len(missing) >= NEARLY_ALL * size
        ):
            return None
        asked = [self.students[it] for it in missing if self.asked[it, area].any()]
        labels = [course.labels[it] for it in area]
        topic = next((name for name, concepts in course.topics.items() if concepts == area), "")
        name = f"the topic “{topic}”" if topic else f"the area around “{labels[0]}”"
        inquiry = f"{len(asked) or 'None'} of them asked about it." if self.asked.any() else ""
        count = f"{len(missing)} of {size} students"
        unchecked = self._unchecked[missing].sum()
        unread = (
            f"They have {unchecked} unchecked links, which seem to be on other things."
            if unchecked
            else ""
        )
        text = f"{count} drew little of {name} ({len(area)} concepts). {inquiry} {unread}"
        return Gap(tidy(text), labels, [self.students[it] for it in missing], asked)
