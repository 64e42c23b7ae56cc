"""Put a student's links into a course's terms, or decline. docs/reader.md has the method."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from inference.reading.boxes import Box, Concepts
from inference.reading.lists import items_of
from inference.reading.models import encoder
from inference.reading.names import THREADS
from inference.reading.routes import DrawnLink, Statements
from inference.reading.scorers import Scorers
from inference.reading.weighing import Thresholds, Weigher
from ontology.course import Course, pair
from ontology.judging.mixups import are_alike
from ontology.judging.readings import ANSWERED_BY, Reading
from ontology.spec import ConceptSpec, CourseSpec, QuestionSpec, Triple


class Reader:
    def __init__(
        self, course: Course, scorers: Scorers | None = None, thresholds: Thresholds | None = None
    ) -> None:
        self.course, self._scorers = course, scorers or Scorers.shipped()
        self._thresholds = thresholds or Thresholds()
        self._weigher = Weigher(course, self._scorers, self._thresholds)
        self._concepts = Concepts(course, encoder())
        self._statements = Statements(self._concepts)
        steps = (step for problem in course.spec.problems for step in problem.steps)
        self._questions = {question.text: question for question in (*course.spec.questions, *steps)}
        self._for_question = lru_cache(maxsize=200)(self._question_reader)

    def read(
        self,
        wanted: Sequence[Triple],
        on_map: Sequence[Triple] = (),
        known: Mapping[Triple, Reading] | None = None,
    ) -> dict[Triple, Reading]:
        """`on_map` holds the student's links as context, and `known` the readings that stand."""
        around = defaultdict(list)
        for link in on_map:
            for end in {link.source, link.target}:
                around[end].append(link)

        @lru_cache(maxsize=200)
        def box(text: str) -> Box:
            return Box.on_map(self._concepts, text, around.get(text, ()))

        def read_one(words: Triple) -> Reading:
            if words.relation == ANSWERED_BY and words.source in self._questions:
                return self._for_question(words.source).read_answer(words)
            return self._read_link(box(words.source), words.relation, box(words.target))

        with ThreadPoolExecutor(THREADS) as pool:
            readings = dict(zip(wanted, pool.map(read_one, wanted), strict=True))
        return self._one_meaning_a_box(readings, known or {})

    def _question_reader(self, text: str) -> "Reader":
        return Reader(Course(_as_course(self._questions[text])), self._scorers, self._thresholds)

    def read_answer(self, words: Triple) -> Reading:
        """Only a listed answer is recognised: denying one says nothing of what is meant."""
        question, answer = (Box(self._concepts, text) for text in words[::2])
        if len(items_of(answer)) > 1:
            return Reading()
        reading = self._weigher.read(DrawnLink(self._statements, question, words.relation, answer))
        claims = tuple(
            claim
            for claim in reading.claims
            if claim.words in self.course.spec.links and not claim.negated
        )
        return Reading(claims, confidence=reading.confidence)

    def _read_link(self, source: Box, phrase: str, target: Box) -> Reading:
        sources, targets = self._listed(source), self._listed(target)
        if len(sources) > 1 and len(targets) > 1:
            return Reading()  # which goes with which is anyone's guess
        items = [
            self._weigher.read(DrawnLink(self._statements, first, phrase, second))
            for first in sources
            for second in targets
        ]
        if len(items) == 1:
            return items[0]
        named = (
            items[0].source if len(sources) == 1 else "",
            items[0].target if len(targets) == 1 else "",
        )
        return _of_list(items, *named)

    def _listed(self, box: Box) -> list[Box]:
        items = items_of(box)
        return [Box(self._concepts, item) for item in items] if len(items) > 1 else [box]

    def _one_meaning_a_box(
        self, readings: dict[Triple, Reading], known: Mapping[Triple, Reading]
    ) -> dict[Triple, Reading]:
        """A box can't be one concept in one link and that concept's twin in another."""
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for words, reading in {**known, **readings}.items():
            weight = round(100 * reading.confidence) * (1 if words in readings else 10)
            for text, concept in _box_meanings(words, reading):
                votes[text][concept] += weight
        for words, reading in readings.items():
            for text, concept in _box_meanings(words, reading):
                if self._are_twins(text, concept, votes[text].most_common(1)[0][0]):
                    readings[words] = Reading(
                        guesses=reading.claims, confidence=reading.confidence / 2
                    )
        return readings

    def _are_twins(self, text: str, one: str, other: str) -> bool:
        """Like concepts that no link joins, of which the text doesn't simply name a common part."""
        first, second = self.course.index.match(one), self.course.index.match(other)
        if first is None or second is None or pair(first, second) in self.course.between:
            return False
        is_named = self.course.index.match(text) is not None
        return not is_named and are_alike(self.course, first, second)


def _box_meanings(words: Triple, reading: Reading) -> list[tuple[str, str]]:
    """Each box with the concept that the link was read as having there, unless it is a list."""
    if len(reading.claims) != 1 or words.relation == ANSWERED_BY:
        return []
    return list(zip(words[::2], reading.claims[0].ends, strict=True))


def _of_list(items: Sequence[Reading], source: str, target: str) -> Reading:
    """A list is read only if every item is. Otherwise what was read of it becomes a guess."""
    confidence = min(item.confidence for item in items)
    if all(item.claims for item in items):
        claims = dict.fromkeys(claim for item in items for claim in item.claims)
        return Reading(tuple(claims), source, target, confidence=confidence)
    guesses = dict.fromkeys(claim for item in items for claim in (*item.claims, *item.guesses))
    is_whole = all(item.claims or item.guesses for item in items)
    return Reading((), source, target, tuple(guesses), confidence if is_whole else 0.0)


def _as_course(question: QuestionSpec) -> CourseSpec:
    listed = [*question.answers, *(wrong.answer for wrong in question.wrong)]
    return CourseSpec.model_construct(
        concepts={label: ConceptSpec() for label in (question.text, *listed)},
        links=[Triple(question.text, ANSWERED_BY, answer) for answer in listed],
    )
