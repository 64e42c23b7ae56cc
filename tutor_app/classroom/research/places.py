"""Which step, if any, one student's links and answers are attempts at."""

import hashlib
from collections import Counter, defaultdict

from ontology.course import Pair, pair
from ontology.spec import Triple, tidy
from tutor_app.classroom.research.records import Place
from tutor_app.classroom.research.wording import Wording
from tutor_app.store.events import Question
from tutor_app.tutoring.learner import Learner

MAP, QUESTIONS, PROBLEMS = "Map", "Questions", "Problems"
NO_TOPIC = "Course"
LONGEST_NAME, LONGEST_LEVEL = 250, 100


def fitted(name: str, limit: int = LONGEST_NAME) -> str:
    """The name within DataShop's length, and still different from other names."""
    name = tidy(name)
    if len(name) <= limit:
        return name
    return f"{name[: limit - 9]}…{hashlib.sha256(name.encode()).hexdigest()[:8]}"


class Places:
    """A topic's map is one problem, whose steps are the pairs of concepts that the course joins."""

    def __init__(self, learner: Learner, wording: Wording) -> None:
        self._tutor, self._course, self._wording = learner.tutor, learner.tutor.course, wording
        self._judge = learner.judge
        self._views: Counter[tuple[str, str]] = Counter()
        self._answered: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def _topic(self, concepts: list[int] | tuple[int, ...]) -> str:
        topic = self._course.concepts[concepts[0]].topic if concepts else ""
        return fitted(topic or NO_TOPIC, LONGEST_LEVEL)

    def _skills(self, concepts: list[int]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fitted(self._course.labels[it]) for it in concepts))

    def _concepts(self, labels: list[str] | tuple[str, ...]) -> list[int]:
        return [it for label in labels for it in sorted(self._course.index.exact(label))]

    def joined(self, words: Triple) -> Pair | None:
        judgement = self._judge(words)
        if judgement.restated:
            return pair(judgement.restated.source, judgement.restated.target)
        if judgement.source is None or judgement.target is None:
            return None
        ends = pair(judgement.source, judgement.target)
        return ends if ends in self._course.between else None

    def of_link(self, words: Triple | None, *, attempt: bool = True) -> Place:
        ends = self.joined(words) if words and attempt else None
        if ends is None:
            topic = self._topic(self._judge(words).concepts if words else ())
            return Place(topic, MAP, f"Map of {topic}")
        link = self._course.between[ends][0]
        concepts = [link.source, link.target]
        topic, skills = self._topic(concepts), self._skills(concepts)
        return Place(topic, MAP, f"Map of {topic}", 1, fitted(" — ".join(skills)), skills)

    def of_problem(self, problem: str) -> Place:
        specs = (it for it in self._course.spec.problems if it.id == problem)
        labels = [label for spec in specs for step in spec.steps for label in step.concepts]
        name = fitted(self._wording.text(problem))
        view = self._views[PROBLEMS, name] + 1
        return Place(self._topic(self._concepts(labels)), PROBLEMS, name, view)

    def of_question(self, question: Question) -> Place:
        """A question or a step that is put again after an answer begins a new view."""
        spec = self._tutor.authored.get((question.problem, question.authored))
        concepts = self._concepts(spec.concepts if spec else question.concepts)
        step = fitted(self._wording.text(question.authored)) or question.form
        if question.problem:
            place = self.of_problem(question.problem)
        else:
            about = question.about or next(iter(question.claims), None)
            name = f"{question.form}: {self._wording.link(about)}" if about else step
            place = Place(self._topic(concepts), QUESTIONS, fitted(name))
        key = place.section, place.problem
        if step in self._answered[key]:
            self._views[key] += 1
            self._answered[key].clear()
        view, skills = self._views[key] + 1, self._skills(concepts)
        return place._replace(view=view, step=step, skills=skills, item_type=question.form)

    def answered(self, place: Place) -> None:
        self._answered[place.section, place.problem].add(place.step)
