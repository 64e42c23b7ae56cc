"""How far a student has come: by topic, and over time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from tutor_app.tutoring.history import History
from tutor_app.tutoring.learner import Learner


@dataclass(frozen=True, slots=True)
class TopicStanding:
    name: str
    concepts: list[int]
    mastered: int
    belief: float

    @property
    def finished(self) -> bool:
        return self.mastered == len(self.concepts)


def topics(learner: Learner, scope: Collection[int]) -> list[TopicStanding]:
    """Concepts that nothing tests are left out, so that every topic can be finished."""
    mastered, testable = learner.mastered(), learner.tutor.testable.intersection(scope)
    return [
        TopicStanding(
            name or "Concepts",
            concepts,
            len(mastered.intersection(concepts)),
            float(learner.beliefs[concepts].mean()),
        )
        for name, members in learner.tutor.course.topics.items()
        if (concepts := [it for it in members if it in testable])
    ]


def replay(final: Learner, stops: Sequence[int], *, shown_only: bool = False) -> Iterator[Learner]:
    """One learner, as it stood after each of these rising numbers of events."""
    history, events = History(), final.history.events
    learner = Learner(final.tutor, history, final.readings, shown_only=shown_only)
    for stop in stops:
        for event in events[len(history.events) : stop]:
            history.add(event)
        learner.refresh()
        yield learner


def mastery_over_time(learner: Learner, scope: Collection[int], points: int = 16) -> list[float]:
    """The mean belief in the scope at evenly spaced moments, from the start until now."""
    events, concepts = learner.history.events, list(scope)
    stops = sorted({round(len(events) * point / points) for point in range(points + 1)})
    past = replay(learner, stops, shown_only=True)
    return [float(it.beliefs[concepts].mean()) for it in past] if concepts else []
