"""Everything the tutor says of one map, as plain data."""

from dataclasses import asdict
from typing import Any

from inference.belief.network import Floats
from ontology.verdicts import feedback
from tutor_app.tutoring.learner import Learner


def assessment(learner: Learner, beliefs: Floats | None = None) -> dict[str, Any]:
    """Links in the student's own words, a belief per concept, and the map's scores."""
    tutor, links = learner.tutor, []
    for key, evidence in learner.evidence.items():
        words, judgement = learner.history.standing[key].words, evidence.judgement
        links.append(
            words._asdict()
            | {
                "verdict": judgement.verdict.value,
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
