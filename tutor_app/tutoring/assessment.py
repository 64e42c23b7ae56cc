"""Everything the tutor says of one map, as plain data."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from inference.belief.network import Floats
from inference.reading.availability import why_not
from ontology.judging.feedback import feedback, read_as
from tutor_app.tutoring.history import History
from tutor_app.tutoring.learner import Learner
from tutor_app.tutoring.own_words import map_links, words_to_read
from tutor_app.tutoring.tutor import Tutor


def learner_of(tutor: Tutor, history: History, notify: Callable[[str], None]) -> Learner:
    """The work with its words read afresh. If they can't be, `notify` is told why."""
    unread = words_to_read(tutor, history)
    if not unread:
        return Learner(tutor, history)
    if reason := why_not(tutor.course):
        notify(reason)
        return Learner(tutor, history)
    from inference.reading.reader import Reader

    return Learner(tutor, history, Reader(tutor.course).read(unread, map_links(history)))


def assessment(learner: Learner, beliefs: Floats | None = None) -> dict[str, Any]:
    """Links in the student's own words, a belief per concept, and the map's scores."""
    tutor, links = learner.tutor, []
    for key, evidence in learner.evidence.items():
        words, judgement = learner.history.standing[key].words, evidence.judgement
        links.append(
            words._asdict()
            | {
                "verdict": judgement.verdict.value,
                "read_as": read_as(words, judgement) or None,
                "confidence": judgement.confidence if judgement.claim else None,
                "mix_up": judgement.mix_up,
                "feedback": feedback(words, judgement),
                "distances": asdict(tutor.lattice.distances(words, judgement)),
            }
        )
    values = learner.beliefs if beliefs is None else beliefs
    return {
        "links": links,
        "beliefs": dict(zip(tutor.course.labels, values.tolist(), strict=True)),
        "scores": asdict(learner.scores()),
    }
