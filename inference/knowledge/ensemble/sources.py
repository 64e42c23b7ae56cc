"""Everything fitted that features are read from, and the reading of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from inference import knowledge
from inference.knowledge.arrays import Floats, Ints, find
from inference.knowledge.ensemble.examples import Examples
from inference.knowledge.ensemble.features import INDIVIDUAL, features
from inference.knowledge.ensemble.library import BAYESIAN
from inference.knowledge.ensemble.runs import Keys
from inference.knowledge.ensemble.steps import Steps
from inference.knowledge.ensemble.tallies import Tally
from inference.knowledge.model import Model
from inference.logs import Log

Bayesians = dict[str, Model[Any]]


def fit_bayesians(log: Log, columns: list[str], seed: int) -> Bayesians:
    """With one skill a step, the hardest is the set, so that model is left out."""
    return {
        name: knowledge.fit(kind, log, seed=seed, **settings)
        for name, (kind, settings) in BAYESIAN.items()
        if "hardest" in columns or settings.get("several") != "hardest"
    }


def trace(bayesians: Bayesians, log: Log) -> dict[str, Floats]:
    """Their predictions, by student and in true order."""
    found = {}
    for name, model in bayesians.items():
        columns = model.predict(log).as_columns()
        found[name] = columns["p_correct"][log.encoded.sequence]
        if name == INDIVIDUAL:
            found[f"{name}: P(known)"] = columns["p_known"][log.encoded.sequence]
    return found


@dataclass(frozen=True, eq=False)
class Sources:
    columns: list[str]
    easiest_last: list[str]
    usual: float  # the share of right answers
    skills: Keys  # the commonest, sorted
    tallies: dict[str, Tally]

    def examples(self, log: Log, group: Ints, traced: dict[str, Floats]) -> Examples:
        """`group` is each student's in the tallies, or -1. `traced` is what `trace` gave."""
        steps = Steps.of(log, self.columns, self.easiest_last)
        found = {
            name: values.astype(np.float32)
            for name, values in features(
                steps, self.tallies, group[steps.student], self.usual, traced
            )
        }
        skill = find(self.skills, steps.keys["skill"]) + 1
        values = np.ascontiguousarray(np.array(list(found.values())).T)
        return Examples(list(found), values, steps.correct, steps.student, skill)
