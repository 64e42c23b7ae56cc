"""Groups of students: mastery bands, a column of the log, or a table of the user's."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl

from inference.logs import Log
from inference.logs.tables import open_table
from ontology.errors import InputError

BANDS = ("low mastery", "middle mastery", "high mastery")
NO_GROUP = "no group"
MOST_GROUPS = 50
HEADINGS = ("student", "group")


def bands(levels: Mapping[str, float], cut_by: Mapping[str, float]) -> dict[str, str]:
    """Each student's band, where the bands are the thirds of the students in `cut_by`."""
    cuts = np.quantile(list(cut_by.values()), [1 / 3, 2 / 3])
    return {student: BANDS[np.searchsorted(cuts, level)] for student, level in levels.items()}


def groups_in(log: Log, column: str) -> dict[str, str]:
    """Each student's value in a column of the log or of its class's roster."""
    table = pl.DataFrame({"student": log.steps["student"], "group": log.column(column)})
    return _one_each(table, log.name, f"column “{column}”")


def read_groups(path: Path) -> dict[str, str]:
    table = open_table(path, {"student": "student", "item": "group"})
    headings = [it.casefold() for it in table.headings]
    if any(headings.count(it) != 1 for it in HEADINGS):
        raise InputError("needs one column headed student and one headed group.", path)
    columns = [pl.col(str(headings.index(it))).alias(it) for it in HEADINGS]
    return _one_each(table.read(columns), str(path))


def _one_each(table: pl.DataFrame, file: str, place: str = "") -> dict[str, str]:
    pairs = table.unique().select(pl.all().cast(pl.String).str.strip_chars())
    pairs = pairs.filter(pl.col("student") != "", pl.col("group") != "")
    spelt_alike = pl.col("group").min().over(pl.col("group").str.to_lowercase())
    pairs = pairs.with_columns(spelt_alike).unique().sort("student")
    if len(torn := pairs.filter(pl.col("student").is_duplicated())):
        cause = f"puts “{torn['student'][0]}” in more than one group. Give each student one."
        raise InputError(cause, file, place)
    if not 2 <= (number := pairs["group"].n_unique()) <= MOST_GROUPS:
        raise InputError(f"needs from 2 to {MOST_GROUPS} groups, and has {number}.", file, place)
    return dict(pairs.rows())
