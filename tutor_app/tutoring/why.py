"""The evidence behind a belief, naming only what the student has drawn or answered."""

from dataclasses import dataclass

import numpy as np

from tutor_app.tutoring.learner import Learner

NOTICEABLE = 0.01


@dataclass(frozen=True, slots=True)
class Reason:
    """`direction` is 1 if it raises the belief, -1 if it lowers it, and 0 otherwise."""

    direction: int
    text: str


def reasons(learner: Learner, concept: int) -> list[Reason]:
    prior = learner.tutor.engine.network.priors[concept]
    found = [Reason(0, f"Everyone starts at about {prior:.0%}.")]
    for key, link in learner.evidence.items():
        if any(concept in part.concepts for part in link.judgement.parts):
            notes = [link.judgement.verdict.caption.lower()]
            notes += [f"you were {link.confidence}"] * (link.confidence != "normal")
            notes += ["counts less after help or retries"] * (
                link.weight > 0 and link.independence < 1
            )
            words = learner.history.standing[key].words
            direction = (link.weight > 0) - (link.weight < 0)
            found.append(Reason(direction, f"“{words}”: {', '.join(notes)}."))
    outcomes = [
        it.grade.outcome
        for it in learner.graded
        if concept in it.concepts and not it.response.attempt and it.grade.outcome != "unscored"
    ]
    if outcomes:
        text = f"Questions on it: {outcomes.count('right')} of {len(outcomes)} right first time."
        found.append(Reason(1 if learner.tracer.ratios[concept] > 1 else -1, text))
    own = learner.ratios()
    alone = np.ones_like(own)
    alone[concept] = own[concept]
    shift = learner.beliefs[concept] - learner.tutor.engine.beliefs(alone)[concept]
    if abs(shift) >= NOTICEABLE:
        text = f"Your work on other concepts moves it by {shift * 100:+.0f} points."
        found.append(Reason(1 if shift > 0 else -1, text))
    return found
