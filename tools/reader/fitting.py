"""Which examples each part of the reader is fitted on."""

from collections.abc import Sequence
from random import Random

import numpy as np

from inference.reading.scorers import Outcome, Scorer
from inference.reading.weights import COMPARER_GRAPH, COMPARER_WEIGHTS, SCORER_WEIGHTS
from tools.reader import fit_scorers as scorers
from tools.reader.copying import copied
from tools.reader.examples import HELD_OUT, Example, Subject, subjects
from tools.reader.fit_comparer import fit_comparer, pairs
from tools.reader.network import weightless_graph
from tools.reader.real_class import REAL, real_class
from tools.reader.spoiling import spoilt

ROUNDS, FOLDS = 3, 3


class Fitting:
    def __init__(self) -> None:
        self.rng, everything = Random(0), subjects()
        self.taught = [subject for subject in everything if subject.name not in HELD_OUT]
        self.held_out = [subject for subject in everything if subject.name in HELD_OUT]
        # Only the deciding scorer sees it, in parts that `thresholds` can leave out in turn.
        self.real = real_class(FOLDS)
        self._strangers = [
            label
            for subject in everything
            for label in subject.course.labels
            if len(label) < 40 and not subject.name.startswith("answers")
        ]

    def examples(self, subject: Subject, spoilt_share: float) -> list[Example]:
        made = spoilt(subject, self._strangers, spoilt_share, self.rng)
        return [
            *subject.examples,
            *made,
            *(copied(subject, self.rng) if subject.name != REAL else ()),
        ]

    def ranking(self, chosen: Sequence[Subject]) -> Scorer:
        rows = [
            row
            for subject in chosen
            for row in scorers.ranking_rows(subject, self.examples(subject, 0.5), self.rng)
        ]
        return scorers.fit_scorer(rows, 2, decay=1e-4)

    def deciding_rows(self, subject: Subject, ranking: Scorer) -> list[scorers.Row]:
        """Real links are few, so each is taken twice, with other spoilt ones."""
        examples = self.examples(subject, 1.0)
        examples += self.examples(subject, 1.0) if subject.name == REAL else []
        return list(scorers.deciding_rows(subject, examples, ranking, self.rng))

    def deciding(self, rows: Sequence[scorers.Row]) -> Scorer:
        return scorers.fit_scorer(rows, len(Outcome), decay=3e-3)

    def write_comparer(self) -> None:
        ranking = self.ranking(self.taught)
        rounds = [
            [
                pair
                for subject in self.taught
                for pair in pairs(subject, self.examples(subject, 0.6), ranking)
            ]
            for _ in range(ROUNDS)
        ]
        COMPARER_GRAPH.write_bytes(weightless_graph())
        np.savez(COMPARER_WEIGHTS, allow_pickle=False, **fit_comparer(rounds, self.rng))

    def write_scorers(self) -> None:
        everything, ranking = [*self.taught, *self.held_out], self.ranking(self.taught)
        names = [row for subject in everything for row in scorers.naming_rows(subject, self.rng)]
        decisions = [
            row
            for subject in (*self.held_out, *self.real)
            for row in self.deciding_rows(subject, ranking)
        ]
        fitted = {
            "naming": scorers.fit_scorer(names, 2, decay=1e-3),
            "ranking": ranking,
            "deciding": self.deciding(decisions),
        }
        arrays = {
            f"{name}.{part}": values
            for name, scorer in fitted.items()
            for part, values in scorer._asdict().items()
        }
        np.savez(SCORER_WEIGHTS, allow_pickle=False, **arrays)
