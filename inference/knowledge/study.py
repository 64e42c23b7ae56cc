"""A fitted model's curves, as plain data that needs neither the model nor the log."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from inference.knowledge.arrays import Flags, Floats, Ints
from inference.knowledge.model import Prediction, Rows, rows_of
from inference.knowledge.skills import Visits, visits
from inference.logs import Log
from inference.logs.encoding import Codes

BANDS = 8


def _means(group: Ints, **columns: Any) -> dict[str, Any]:
    sizes = np.bincount(group)
    used = np.flatnonzero(sizes)
    means = {name: np.bincount(group, it)[used] / sizes[used] for name, it in columns.items()}
    return means | {"answers": sizes[used]}


@dataclass(frozen=True, eq=False)
class Study:
    seen: Visits
    student: Codes
    item: Codes
    correct: Ints
    rank: Ints  # each step's place in true order
    ordered: Flags
    predicted: dict[str, Floats]
    ability: Floats  # by student: the model's estimate, or else their share of right answers
    has_ability: bool

    @classmethod
    def of(cls, log: Log, prediction: Prediction, tables: dict[str, Rows]) -> "Study":
        data, predicted = log.encoded, prediction.as_columns()
        rank = np.empty(len(log), np.int32)
        rank[data.sequence] = np.arange(len(log))
        if has_ability := "ability" in predicted:
            # A student whom the model hasn't met gets the estimate before their last answer.
            latest = predicted["ability"][data.sequence[data.student_starts[1:] - 1]]
            fitted = {row["student"]: row.get("ability") for row in tables.get("students", [])}
            pairs = zip(data.student.names, latest, strict=True)
            ability = np.array([fitted.get(name) or estimate for name, estimate in pairs])
        else:
            right, marked = (np.bincount(data.student.codes, data.correct >= it) for it in (1, 0))
            ability = right / np.maximum(marked, 1)
        codes = data.student, data.item, data.correct, rank, data.ordered
        return cls(visits(log, "each"), *codes, predicted, ability, has_ability)

    def _against(self, steps: Ints) -> dict[str, Any]:
        return {"observed": self.correct[steps], "predicted": self.predicted["p_correct"][steps]}

    def learning_curve(self, skill: int | None) -> Rows:
        """Share right at each opportunity, for one skill or all. Unordered steps have no place."""
        seen = self.seen
        counted = (seen.correct >= 0) & self.ordered[seen.step]
        part = slice(None) if skill is None else slice(*seen.starts[skill : skill + 2])
        steps, before = seen.step[part][counted[part]], seen.earlier(counted)[part][counted[part]]
        means = _means(before, **self._against(steps))
        return rows_of(opportunity=np.arange(len(means["answers"])) + 1, **means)

    def item_curve(self, item: int) -> Rows:
        """Share right among students of each band of ability."""
        steps = np.flatnonzero((self.item.codes == item) & (self.correct >= 0))
        ability = self.ability[self.student.codes[steps]]
        if not len(steps):
            return []
        bands = min(BANDS, 1 + len(steps) // 5)
        edges = np.quantile(ability, np.arange(1, bands) / bands)
        band = np.searchsorted(edges, ability)
        heading = "ability" if self.has_ability else "share_right_overall"
        return rows_of(**_means(band, **{heading: ability}, **self._against(steps)))

    def trace(self, student: int) -> Rows:
        """One student's steps in order, with a row for each skill of a step."""
        own = np.flatnonzero(self.student.codes[self.seen.step] == student)
        own = own[np.argsort(self.rank[self.seen.step[own]], kind="stable")]
        steps, items = self.seen.step[own], [*self.item.names, None]
        return rows_of(
            step=self.rank[steps] - self.rank[steps[0]] + 1,
            skill=[self.seen.names[code] for code in self.seen.skill[own]],
            item=[items[code] for code in self.item.codes[steps]],
            correct=[None if it < 0 else it for it in self.correct[steps].tolist()],
            **{name: values[steps] for name, values in self.predicted.items()},
        )
