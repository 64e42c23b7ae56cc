"""The step table that every model reads: one row per response, in the order of its source."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inference.logs.encoding import Codes, Encoded, encode, encode_names
from inference.logs.headings import place_of
from inference.logs.tables import Table

# Names are categorical, four bytes a row; cast them to String for work on the text.
ALWAYS = pl.Schema(
    {
        "student": pl.Categorical(),
        "item": pl.Categorical(),  # null where the log has no items
        "skills": pl.List(pl.Categorical()),  # empty, never null, where a step has none
        "correct": pl.Int8(),  # null where there is no outcome, as in KDD Cup test files
        "order": pl.Int64(),  # a rank: sorting by it gives each student's true sequence
        "row": pl.UInt32(),  # which row of the source this is, from 0
    }
)
WHERE_KNOWN = pl.Schema(
    {
        "time": pl.Datetime("ms"),
        "problem": pl.Categorical(),
        "view": pl.Int32(),
        "section": pl.Categorical(),  # the Problem Hierarchy, as written
        "unit": pl.Categorical(),
        "step": pl.Categorical(),
        "duration": pl.Float32(),  # seconds
        "hints": pl.Int32(),
        "errors": pl.Int32(),
        "item_type": pl.Categorical(),
        "resource": pl.Categorical(),
        "ordered": pl.Boolean(),  # false for the links of an imported map
    }
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _look_alikes(names: pl.Series, noun: str) -> str:
    """Ids can differ by case alone, so such names are pointed out and never merged."""
    forms = names.str.normalize("NFKC").str.to_lowercase().str.replace(r"\.0?$", "")
    alike = pl.DataFrame({"form": forms, "name": names}).filter(forms.is_duplicated())
    if alike.is_empty():
        return ""
    one, other = alike.sort("form", "name")["name"][:2]
    return f"“{one}” and “{other}” are spelt differently, so they count as two {noun}s"


def _unique(headings: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        name = heading or f"column {place}"
        while name in names:
            name = f"{name} {place}"
        names[name] = None
    return list(names)


@dataclass(frozen=True, eq=False)
class Log:
    """Steps, and what became of the source's other rows.

    `source` gives every row of the source in its own columns. It is lazy, so that a large
    file is read again only by those who want more of it than the steps.
    """

    steps: pl.DataFrame
    source: Callable[[], Table] | None = None
    name: str = ""
    left_out: Mapping[str, int] = field(default_factory=dict)  # rows, by reason
    notes: tuple[str, ...] = ()
    simulated: bool = False
    class_file: Path | None = None
    roster: pl.DataFrame | None = None  # by student; given out only when asked for by name

    def __len__(self) -> int:
        return self.steps.height

    def has(self, column: str) -> bool:
        """Whether any step has a value in this column."""
        if column == "skills":
            return bool(self.steps["skills"].list.len().max())
        return column in self.steps.columns and self.steps[column].null_count() < len(self)

    def take(self, rows: pl.Expr | NDArray[np.bool_] | NDArray[np.integer]) -> Self:
        """The same log cut to some steps, by a condition, a mask or positions."""
        if isinstance(rows, pl.Expr):
            return replace(self, steps=self.steps.filter(rows))
        positions = np.flatnonzero(rows) if rows.dtype == np.bool_ else rows
        return replace(self, steps=self.steps[positions])

    def originals(self, columns: Sequence[str] | None = None) -> pl.DataFrame:
        """The source's own columns, with one row for each step. Repeated headings are numbered."""
        table = self.source() if self.source else Table.of(self.steps, self.name)
        names = _unique(table.headings)
        places = (
            range(len(names))
            if columns is None
            else [place_of(names, it, self.name) for it in columns]
        )
        found = table.read([pl.col(str(place)).alias(names[place]) for place in places])
        rows = self.steps["row"]
        whole = len(rows) == found.height and rows.is_sorted() and rows.n_unique() == len(rows)
        return found if whole or not self.source else found[rows]

    def column(self, name: str) -> pl.Series:
        """A column of the source or of a class's roster, such as a group to audit, by step."""
        if self.roster is None or name not in self.roster.columns:
            return self.originals([name]).to_series()
        students = self.steps.select("student")
        return students.join(self.roster, "student", "left", maintain_order="left")[name]

    @cached_property
    def encoded(self) -> Encoded:
        return encode(self.steps)

    def codes(self, column: str) -> Codes:
        """Integer codes for any column of names, such as `resource`; all -1 if it is absent."""
        if column not in self.steps.columns:
            return Codes(np.full(len(self), -1, np.int32), [])
        return encode_names(self.steps[column])

    @cached_property
    def digest(self) -> str:
        """SHA-256 of who answered what, how and in which order, whatever the file's format."""
        data, digest = self.encoded, hashlib.sha256()
        for names in (data.student, data.item, data.skill):
            digest.update("\0".join([*names.names, ""]).encode())
            digest.update(names.codes.data)
        for array in (data.skill_starts, data.correct, data.sequence):
            digest.update(array.data)
        return digest.hexdigest()

    def summary(self) -> str:
        """One line: what was read, what was left out and why."""
        steps = self.steps
        columns = {
            "student": steps["student"],
            "item": steps["item"],
            "skill": steps["skills"].explode(),
        }
        names = {noun: it.unique().drop_nulls().cast(pl.String) for noun, it in columns.items()}
        counts = [
            counted(len(self), "response"),
            *(counted(len(it), noun) for noun, it in names.items()),
        ]
        # Step names are often formulas, in which X and x do differ.
        typed = [noun for noun in names if noun != "item" or "step" not in steps.columns]
        doubts = [doubt for noun in typed if (doubt := _look_alikes(names[noun], noun))]
        kept = {
            "with no skill": (steps["skills"].list.len() == 0).sum() * self.has("skills"),
            "with no outcome": steps["correct"].null_count(),
            "unordered": (~steps["ordered"]).sum() if "ordered" in steps.columns else 0,
        }
        remarks = ", ".join(f"{number:,} {what}" for what, number in kept.items() if number)
        reasons = ", ".join(f"{n:,} {why}" for why, n in self.left_out.items() if n)
        parts = [
            ", ".join(counts) + (f" ({remarks})" if remarks else ""),
            f"rows left out: {reasons}" if reasons else "no rows left out",
            *self.notes,
            *doubts,
        ]
        return f"{'Simulated data: ' if self.simulated else ''}{'; '.join(parts)}."
