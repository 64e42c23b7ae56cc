"""The models that the ensemble chooses from."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, Literal, NamedTuple

import numpy as np

from inference.knowledge.arrays import Flags, Floats, logistic
from inference.knowledge.ensemble.examples import Examples, Weights

# Fewer answers than this train no learner.
FEWEST_ANSWERS = 60


class Bayesian(NamedTuple):
    kind: str
    settings: Mapping[str, Any]


class Learner(NamedTuple):
    module: Literal["trees", "networks"]  # imported on first use, since torch takes seconds
    kind: str
    rows: Literal["all", "new skill", "history"] = "all"

    def covers(self, examples: Examples) -> Flags:
        if self.rows == "all":
            return np.ones(len(examples), bool)
        return examples.new_skill if self.rows == "new skill" else ~examples.new_skill

    @property
    def home(self) -> Any:
        return import_module(f"{__package__}.{self.module}")


# A student's history is replayed, so these must not remember it as well.
_INDIVIDUAL = {"remember": False, "rounds": 10}
BAYESIAN = {
    "bkt-individual": Bayesian("bkt-individual", _INDIVIDUAL),
    "bkt-individual-hardest": Bayesian("bkt-individual", _INDIVIDUAL | {"several": "hardest"}),
    "bkt-forget": Bayesian("bkt-forget", {"several": "each"}),
}
# The costliest come first, so that the last jobs to finish are short ones.
LEARNERS = {
    "lstm": Learner("networks", "lstm"),
    "boosted": Learner("trees", "boosted"),
    "forest": Learner("trees", "forest"),
    "forest-history": Learner("trees", "forest", "history"),
    "network": Learner("networks", "network"),
    "logistic": Learner("networks", "logistic"),
    "svm": Learner("networks", "svm"),
    "boosted-new-skill": Learner("trees", "boosted", "new skill"),
    "forest-new-skill": Learner("trees", "forest", "new skill"),
}


def load_modules(members: Iterable[str]) -> None:
    """Call before starting jobs: threads that import at once can see a library half loaded."""
    for name in LEARNERS.keys() & set(members):
        _ = LEARNERS[name].home


def train(name: str, examples: Examples, held: Flags, seed: int) -> tuple[Weights, Floats] | None:
    """A learner fitted without the held rows, and its predictions for them; None if it can't be."""
    learner = LEARNERS[name]
    covered = learner.covers(examples)
    fitting, checking = examples.take(covered & ~held), examples.take(covered & held)
    if fitting.marked.sum() < FEWEST_ANSWERS or not checking.marked.any():
        return None
    weights = learner.home.train(learner.kind, fitting, checking, seed)
    return weights, predict(name, [weights], examples.take(held))


def predict(name: str, fits: list[Weights], examples: Examples) -> Floats:
    """The mean over a member's fits; NaN for the rows that it doesn't cover."""
    if name in BAYESIAN:
        return logistic(examples.column(name))
    learner, chances = LEARNERS[name], np.full(len(examples), np.nan)
    if (covered := learner.covers(examples)).any():
        own = examples.take(covered)
        chances[covered] = sum(learner.home.predict(learner.kind, it, own) for it in fits) / len(
            fits
        )
    return chances
