"""Read cells as names, outcomes and numbers. Each distinct value is worked on once."""

from collections.abc import Callable
from typing import cast

import numpy as np
import polars as pl

_RIGHT = ("true", "t", "yes", "y", "correct", "right", "ok", "pass", "success")
_WRONG = ("false", "f", "no", "n", "incorrect", "wrong", "error", "bug", "fail", "hint")
WORDS = dict.fromkeys(_RIGHT, "1") | dict.fromkeys(_WRONG, "0")
BLANKS = ("", ".", "-", "na", "n/a", "nan", "null", "none", "unknown", "study")
SKILL_SEPARATOR = "~~"


class BadCell(Exception):
    """Holds the cell's position and what is wrong with it. The reader adds file and column."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__(position, cause)
        self.position, self.cause = position, cause


def refuse(values: pl.Series, bad: pl.Series, cause: str) -> None:
    if bad.any():
        position = bad.arg_true()[0]
        raise BadCell(position, f"“{str(values[position])[:60]}” {cause}")


def distinct(column: pl.Series) -> tuple[pl.Series, Callable[[pl.Series], pl.Series]]:
    """The position of one cell for each value, and how to spread results over all the cells."""
    if not (column.dtype.is_integer() or column.dtype == pl.Categorical):
        column = column.cast(pl.String).cast(pl.Categorical)
    slots = column.to_physical()
    low, high = cast(int, slots.min() or 0), cast(int, slots.max() or 0)
    if low < 0 or high > max(len(slots), 2**20):
        found = slots.unique().drop_nulls()
        high = len(found)
        slots = slots.replace_strict(found, pl.int_range(high, eager=True), default=None)
    examples = np.full(high + 2, -1, np.int32)
    filled = slots.fill_null(high + 1) if slots.has_nulls() else slots
    start = 0
    for chunk in filled.get_chunks():
        examples[chunk.to_numpy()] = np.arange(start, start + len(chunk), dtype=np.int32)
        start += len(chunk)
    present = examples[:-1] >= 0
    ranks = pl.Series(np.cumsum(present, dtype=np.uint32) - 1).set(pl.Series(~present), None)

    def spread(results: pl.Series) -> pl.Series:
        return results.gather(ranks).gather(slots)

    return pl.Series(examples[:-1][present]), spread


def per_value(column: pl.Series, read: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """`read` applied to the column's distinct values, as trimmed text."""
    if column.dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    examples, spread = distinct(column)
    values = column.gather(examples).cast(pl.String)
    try:
        results = read(values.str.strip_chars(" \t\r\n\0\xa0\ufeff"))
    except BadCell as bad:
        first = spread(pl.int_range(len(values), eager=True)).index_of(bad.position)
        raise BadCell(first or 0, bad.cause) from None
    if results.dtype == column.dtype and results.equals(column.gather(examples)):
        return column
    single = results.dtype == pl.List and (results.list.len() == 1).all(ignore_nulls=False)
    if single and len(column) and not column.has_nulls():
        # Lists of one are quicker to make from a flat column than to gather.
        return spread(results.list.first()).reshape((-1, 1)).arr.to_list()
    return spread(results)


def text(values: pl.Series, datashop: bool = False) -> pl.Series:
    """Blank is null, and everything else stays text, `007` and `NA` included."""
    if datashop:
        # These files are read without quoting, so a spreadsheet's quotes are still there.
        quoted = values.str.extract(r'^"((?:[^"]|"")*)"$').str.replace_all('""', '"', literal=True)
        values = quoted.fill_null(values).replace(".", None)
    # Exports put an apostrophe before what a spreadsheet would run as a formula.
    values = values.str.replace(r"^'('*[=+\-@])", "$1")
    if values.str.contains(r"^(\d+\.0)?$").all():
        # Whole-number ids that have been through a program's floats.
        values = values.str.strip_suffix(".0")
    return values.str.normalize("NFC").replace("", None)


def names(column: pl.Series, datashop: bool = False) -> pl.Series:
    return per_value(column, lambda values: text(values, datashop).cast(pl.Categorical))


def skill_lists(values: pl.Series) -> pl.Series:
    skill = pl.element().str.strip_chars()
    lists = values.str.split(SKILL_SEPARATOR).list.eval(skill.filter(skill != ""))
    return lists.list.unique(maintain_order=True).cast(pl.List(pl.Categorical))


def is_blank(values: pl.Series) -> pl.Series:
    return values.str.to_lowercase().is_in(BLANKS).fill_null(True)


def as_numbers(values: pl.Series) -> pl.Series:
    """Null where a value is not a number. Of a comma and a point, the last is the decimal."""
    bare = values.str.normalize("NFKC").str.to_lowercase().replace(WORDS).str.replace_all(" ", "")
    commas = bare.filter(bare.str.contains(",", literal=True))
    if len(commas):
        grouped = r"^-?[1-9]\d{0,2},\d{3}$"
        points = bare.str.contains(r",\d{3}[.,]|^[^,]*\.(\d{1,2}|\d{4,})$").any()
        if not points and commas.str.contains(grouped).all():
            cause = "could have a decimal or a thousands comma. Save numbers without either."
            refuse(values, bare.str.contains(grouped), cause)
        if points:
            bare = bare.str.replace_all(r",(\d{3})", "$1")
        else:
            bare = bare.str.replace_all(r"\.(\d{3})", "$1").str.replace(",", ".", literal=True)
    return bare.cast(pl.Float64, strict=False)


def numbers(values: pl.Series) -> pl.Series:
    """Amounts that can't be negative. Loggers write a negative one for "not measured"."""
    found = as_numbers(values)
    cause = "is not a number. Mend it, or leave the column out."
    refuse(values, found.is_null() & ~is_blank(values), cause)
    return found.set(~found.is_between(0, 2**31 - 1).fill_null(False), None)


def outcomes(values: pl.Series, partial_is_wrong: bool = False) -> pl.Series:
    found = as_numbers(values).fill_nan(None)
    found = found.floor() if partial_is_wrong else found
    cause = "is neither right nor wrong. Use 1 and 0, TRUE and FALSE, or choose another column."
    refuse(values, ~(found.is_in([0.0, 1.0]).fill_null(False) | is_blank(values)), cause)
    return found.cast(pl.Int8)
