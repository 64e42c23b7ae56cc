"""The step table as plain integer arrays, for compiled loops."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Codes:
    """`names[codes[i]]` is the i-th value, and -1 stands for none. Names are sorted."""

    codes: NDArray[np.int32]
    names: list[str]

    def against(self, known: Sequence[str]) -> NDArray[np.int32]:
        """The codes as positions in another list, such as a fitted model's; -1 if not there."""
        position = {name: index for index, name in enumerate(known)}
        table = np.array([*(position.get(name, -1) for name in self.names), -1], np.int32)
        return table[self.codes]


@dataclass(frozen=True, eq=False)
class Encoded:
    """Arrays in the order of the step table. They are shared, so never write to them."""

    student: Codes
    item: Codes
    skill: Codes  # step i has skill.codes[skill_starts[i] : skill_starts[i + 1]]
    skill_starts: NDArray[np.int64]
    correct: NDArray[np.int8]  # -1 where there is no outcome
    ordered: NDArray[np.bool_]
    sequence: NDArray[np.int32]  # every step's position, by student and then in true order
    student_starts: NDArray[np.int64]  # student s has sequence[starts[s] : starts[s + 1]]


def encode_names(values: pl.Series) -> Codes:
    """Polars numbers categories as it meets them in a process, so they are numbered afresh."""
    if values.dtype != pl.Categorical:
        values = values.cast(pl.String).cast(pl.Categorical)
    present = values.unique().drop_nulls()
    present = present.gather(present.cast(pl.String).arg_sort())
    numbers = present.to_physical().to_numpy()
    missing = int(numbers.max(initial=0)) + 1
    table = np.full(missing + 1, -1, np.int32)
    table[numbers] = np.arange(len(numbers))
    return Codes(table[values.to_physical().fill_null(missing).to_numpy()], present.to_list())


def _starts(sizes: NDArray[np.integer]) -> NDArray[np.int64]:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def encode(steps: pl.DataFrame) -> Encoded:
    student = encode_names(steps["student"])
    order = steps["order"].to_numpy()
    key = student.codes.astype(np.int64)
    key *= order.max(initial=0) + 1
    key += order
    sequence = np.argsort(key, kind="stable").astype(np.int32)
    del key
    return Encoded(
        student=student,
        item=encode_names(steps["item"]),
        skill=encode_names(steps["skills"].explode().drop_nulls()),
        skill_starts=_starts(steps["skills"].list.len().to_numpy()),
        correct=steps["correct"].fill_null(-1).to_numpy(writable=True),
        ordered=(
            steps["ordered"].to_numpy() if "ordered" in steps.columns else np.ones(len(order), bool)
        ),
        sequence=sequence,
        student_starts=_starts(np.bincount(student.codes, minlength=len(student.names))),
    )
