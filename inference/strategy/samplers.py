"""The paper's four ways to choose which views to train on."""

import numpy as np
from numpy.typing import NDArray

from inference.strategy.embeddings import clusters
from inference.strategy.memory import PROBLEM, STUDENT, Floats, Ints
from inference.strategy.settings import Sampling, Settings

Picks = NDArray[np.int64]
PER_GROUP = 16
STUDENT_CLUSTERS, PROBLEM_CLUSTERS = 8, 40


class Sampler:
    """Every view alike, and none twice before all have been drawn once.

    `state` is all that a sampler carries from round to round, so a checkpoint can hold it.
    """

    def __init__(self, views: int) -> None:
        self.state = {"drawn": np.zeros(views, np.float32)}

    def chances(self) -> NDArray[np.float64]:
        """How often each view should be drawn, up to a constant."""
        return np.ones(len(self.state["drawn"]))

    def draw(self, number: int, random: np.random.Generator) -> Picks:
        """Each view is owed draws in proportion to its chance, and the most owed are taken."""
        chances, drawn = self.chances(), self.state["drawn"]
        turns = np.arange(1, 5 + 2 * number // len(drawn))[:, None]
        due = (turns - random.random(len(drawn))) * chances.mean() / chances
        picks = np.argsort(drawn + due, axis=None)[:number] % len(drawn)
        drawn += np.bincount(picks, minlength=len(drawn)) * chances.mean() / chances
        return random.permutation(picks)

    def observe(self, picks: Picks, losses: Floats) -> None:
        """Hear the mean loss per step of the views that were just trained on."""


class NaiveGroup(Sampler):
    """Some views of each of some students, and as many of each of some problems."""

    def __init__(self, students: Ints, problems: Ints) -> None:
        super().__init__(len(students))
        self._groupings = students, problems

    def draw(self, number: int, random: np.random.Generator) -> Picks:
        picks = []
        for groups in self._groupings:
            members = np.argsort(groups, kind="stable")
            _, starts, sizes = np.unique(groups[members], return_index=True, return_counts=True)
            chosen = random.integers(len(sizes), size=number // (2 * PER_GROUP) + 1)
            chosen = np.repeat(chosen, PER_GROUP)
            picks.append(members[starts[chosen] + random.integers(sizes[chosen])])
        return random.permutation(np.concatenate(picks))[:number]


class Clustered(Sampler):
    """Views of one student cluster and one problem cluster are a cell of exchangeable views.

    A cell's share grows as the root of its size. Equal shares would spend most of the training on
    the few views of the smallest cells.
    """

    def __init__(self, students: Ints, problems: Ints) -> None:
        super().__init__(len(students))
        cells = students.astype(np.int64) * (problems.max() + 1) + problems
        _, self._cells, self._sizes = np.unique(cells, return_inverse=True, return_counts=True)

    def chances(self) -> NDArray[np.float64]:
        return np.asarray(self._sizes[self._cells] ** -0.5)


class Adaptive(Clustered):
    """Clustered, with each cell's share scaled by how badly it is being predicted."""

    def __init__(self, students: Ints, problems: Ints) -> None:
        super().__init__(students, problems)
        self.state["importance"] = np.ones(len(self._sizes), np.float32)

    def chances(self) -> NDArray[np.float64]:
        return super().chances() * self.state["importance"][self._cells]

    def observe(self, picks: Picks, losses: Floats) -> None:
        cells, importance = self._cells[picks], self.state["importance"]
        relative = np.bincount(cells, losses / (losses.mean() + 1e-9), len(importance))
        # The old value counts as a few views, so a cell seen once moves only a little.
        seen = np.bincount(cells, minlength=len(importance))
        importance[:] = np.maximum((relative + 4 * importance) / (seen + 4), 0.1)


def make_sampler(settings: Settings, objects: Ints, vectors: Floats) -> Sampler:
    """`objects` are each view's, numbered as `vectors` are."""
    groupings = [objects[:, STUDENT], objects[:, PROBLEM]]
    if settings.sampler == Sampling.RANDOM:
        return Sampler(len(objects))
    if settings.sampler == Sampling.GROUP:
        return NaiveGroup(*groupings)
    clustered = []
    for grouping, most in zip(groupings, (STUDENT_CLUSTERS, PROBLEM_CLUSTERS), strict=True):
        members, member = np.unique(grouping, return_inverse=True)
        clustered.append(clusters(vectors[members], most, settings.seed)[member])
    return (Adaptive if settings.sampler == Sampling.ADAPTIVE else Clustered)(*clustered)
