"""Training under a bound on the gap in accuracy between groups of students."""

from collections.abc import Mapping

import numpy as np

from inference.strategy.memory import FIRST_KC, Cases, Floats, Ints

# A group with fewer held-out KCs than this is too noisy to steer by.
FEWEST_KCS = 50
STEP, HEAVIEST = 0.25, 8.0


class Bound:
    """Dual ascent: a group's loss weighs more for as long as it trails the best by over the bound.

    It only ever lifts a trailing group's weight. No prediction is spoilt to narrow the gap.
    """

    def __init__(
        self, points: float, groups: Mapping[str, str], students: list[str], held_out: Cases
    ) -> None:
        self.points, self.names = points, sorted(set(groups.values()))
        number = {name: at for at, name in enumerate(self.names)}
        self._of_student = np.array([number.get(groups.get(it, ""), -1) for it in students])
        self._held_out = held_out
        # The last one is for students in no group, and stays 0.
        self.multipliers = np.zeros(len(self.names) + 1, np.float32)

    def _groups(self, cases: Cases) -> Ints:
        return np.asarray(self._of_student[cases.objects[:, 0]], np.int32)

    def accuracies(self, guesses: Ints) -> dict[str, float]:
        cases = self._held_out
        truth, groups = np.roll(cases.tokens, -1), self._groups(cases)[cases.owners]
        right = {
            name: (guesses == truth)[(groups == at) & (truth >= FIRST_KC)]
            for at, name in enumerate(self.names)
        }
        return {name: 100 * float(it.mean()) for name, it in right.items() if len(it) >= FEWEST_KCS}

    def update(self, guesses: Ints) -> None:
        found = self.accuracies(guesses)
        for name, accuracy in found.items():
            at, excess = self.names.index(name), max(found.values()) - accuracy - self.points
            self.multipliers[at] = np.clip(self.multipliers[at] + STEP * excess, 0, HEAVIEST)

    def weights(self, cases: Cases) -> Floats:
        weights = 1 + self.multipliers[self._groups(cases)]
        return np.asarray(weights / weights.mean(), np.float32)

    def report(self, guesses: Ints) -> dict[str, object]:
        found = self.accuracies(guesses)
        gap = max(found.values()) - min(found.values()) if len(found) > 1 else None
        met = gap is not None and gap <= self.points
        return {"bound": self.points, "gap": gap, "met": met, "next_kc": list(found.items())}
