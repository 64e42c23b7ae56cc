"""The training views as integer arrays, and the numbering of the objects in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inference.strategy.views import shape, template

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]

# BEGIN is never predicted, so it also stands for padding and for a KC that training never saw.
BEGIN, STOP, FIRST_KC = 0, 1, 2
LONGEST = 200
KINDS = ("student", "section", "problem", "template", "shape")
STUDENT, SECTION, PROBLEM, TEMPLATE, SHAPE = range(len(KINDS))
# Columns of `Cases.objects` after those: the view's number, and the problem's name alone.
VIEW, NAME = len(KINDS), len(KINDS) + 1
JOINT = "\x1f"


def object_names(views: pl.DataFrame) -> pl.DataFrame:
    """One name can call for different work in two sections, so a problem includes its section."""
    name = pl.col("problem")
    return views.select(
        "student",
        "section",
        problem=pl.col("section") + JOINT + name,
        template=template(name),
        shape=shape(name),
        name=name,
    )


@dataclass(frozen=True, eq=False)
class Cases:
    """Views in a memory's numbers. Case i's tokens run from BEGIN at `starts[i]` to its STOP."""

    objects: Ints  # -1 for an object that the memory lacks
    previous: Ints  # the student's last view of the problem among these cases, or -1
    tokens: Ints
    starts: Ints

    def __len__(self) -> int:
        return len(self.objects)

    @cached_property
    def lengths(self) -> Ints:
        """Predictions per case: its KCs and the stop."""
        return np.diff(self.starts) - 1

    @cached_property
    def owners(self) -> Ints:
        """The case that each token belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths + 1)

    @cached_property
    def repeats(self) -> Ints:
        """How often each token has already occurred in its case."""
        table = pl.DataFrame({"case": self.owners, "token": self.tokens})
        count = pl.int_range(pl.len(), dtype=pl.Int32).over("case", "token")
        return table.select(count).to_series().to_numpy(writable=True)


def pack(lengths: NDArray[np.integer], flat: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """Tokens and starts for sequences that lie end to end in `flat`."""
    starts = np.concatenate([[0], np.cumsum(lengths + 2)]).astype(np.int32)
    tokens = np.full(starts[-1], BEGIN, np.int32)
    tokens[np.arange(len(flat)) + 2 * np.repeat(np.arange(len(lengths)), lengths) + 1] = flat
    tokens[starts[1:] - 1] = STOP
    return tokens, starts


def _numbers(values: pl.Series, names: pl.Enum, first: int, missing: int) -> Ints:
    found = values.cast(names, strict=False).to_physical().cast(pl.Int32) + first
    return found.fill_null(missing).to_numpy()


class Memory:
    """Views with strategies, sorted by student and then by time."""

    def __init__(self, views: pl.DataFrame, numbered_as: "Memory | None" = None) -> None:
        self.views = views.sort("student", "order", maintain_order=True)
        if numbered_as:
            self.names: dict[str, list[str]] = numbered_as.names
        else:
            columns = [*object_names(views), views["kcs"].explode().alias("kc")]
            self.names = {it.name: it.unique().sort().to_list() for it in columns}
        self._enums = {kind: pl.Enum(names) for kind, names in self.names.items()}
        self.kcs = ["", "", *self.names["kc"]]
        self.cases = self.encode(self.views)
        self.mastery: Floats = np.zeros((len(views), 2), np.float32)

    def encode(self, views: pl.DataFrame) -> Cases:
        """Views without a `kcs` column are cases with nothing known of their strategies."""
        columns = [_numbers(it, self._enums[it.name], 0, -1) for it in object_names(views)]
        columns.insert(VIEW, views["view"].to_numpy())
        lengths, flat = np.zeros(len(views), np.int32), np.zeros(0, np.int32)
        if "kcs" in views.columns:
            kcs = views["kcs"].list.head(LONGEST)
            lengths = kcs.list.len().to_numpy().astype(np.int32)
            flat = _numbers(kcs.explode().drop_nulls(), self._enums["kc"], FIRST_KC, BEGIN)
        previous = (
            views.with_row_index()
            .sort("order", maintain_order=True)
            .with_columns(previous=pl.col("index").shift().over("student", "section", "problem"))
            .sort("index")["previous"]
        )
        return Cases(
            np.column_stack(columns).astype(np.int32),
            previous.cast(pl.Int32).fill_null(-1).to_numpy(),
            *pack(lengths, flat),
        )

    @cached_property
    def offsets(self) -> dict[str, int]:
        """Where each kind begins in one numbering of all embedded objects. 0 is `unknown`."""
        kinds = (*KINDS, "kc")
        starts = np.cumsum([1, *(len(self.names[kind]) for kind in kinds)]).tolist()
        return dict(zip((*kinds, "end"), starts, strict=True))

    def embedded(self, cases: Cases) -> Ints:
        """Each case's objects in that numbering."""
        objects = cases.objects[:, : len(KINDS)]
        return np.where(objects < 0, 0, objects + [self.offsets[it] for it in KINDS]).astype(
            np.int32
        )

    def words(self, tokens: Sequence[int]) -> list[str]:
        return [self.kcs[token] for token in tokens]
