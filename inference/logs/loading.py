"""Bring a table's needed columns into memory, compactly and in one pass."""

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
import polars as pl

from inference.logs.cells import SKILL_SEPARATOR
from inference.logs.tables import UNREADABLE, Table

_INTEGER = re.compile(r"(0|[1-9]\d{0,17})?", re.ASCII)
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d(\.\d+)?(Z?)")
_FRACTIONS = {4: "%.3f", 7: "%.6f"}
# Digits. Such numbers leave room to grow a hundredfold and still fit in four bytes.
_NARROW = 8
# Small enough to stay in the processor's cache.
_BLOCK = 2**17


def _has_padded_number(path: Path, separator: str) -> bool:
    """Whether any cell could be like 007, which reading it as an integer would spoil."""
    with path.open("rb") as stream:
        tail = b""
        while block := stream.read(_BLOCK):
            data = np.frombuffer(tail + block, np.uint8)
            # Tabs, line ends, spaces, quotes, plus signs and commas all come before "-".
            starts = data[:-2] < ord("-")
            if separator > "-":
                starts |= data[:-2] == ord(separator)
            digit_next = data[2:] - np.uint8(ord("0")) < 10
            if (starts & (data[1:-1] == ord("0")) & digit_next).any():
                return True
            tail = block[-2:]
    return False


def _sampled(table: Table, place: int) -> list[str]:
    return [row[place] for row in table.sample if place < len(row) and row[place]]


def _time_format(cells: list[str]) -> str:
    """Polars reads a fraction of a second seven times faster when told its length."""
    found = [it for cell in cells if (it := _ISO_TIME.fullmatch(cell))]
    if not found:
        return ""
    fractions = {it[2] or "" for it in found}
    shapes = {it if it in ("", ".0") else _FRACTIONS.get(len(it), "%.f") for it in fractions}
    fraction = shapes.pop() if len(shapes) == 1 else "%.f"
    return f"%Y-%m-%d{found[0][1]}%H:%M:%S{fraction}{found[0][3]}"


def _quickly(table: Table, names: Collection[int], amounts: Collection[int]) -> pl.DataFrame:
    """Parse numbers and ISO times while reading, trusting the first rows. Fails if they lied."""
    assert isinstance(table.data, Path)
    samples = {place: _sampled(table, place) for place in (*names, *amounts)}
    integers = {
        it for it, cells in samples.items() if cells and all(map(_INTEGER.fullmatch, cells))
    }
    if not integers.isdisjoint(names) and _has_padded_number(table.data, table.separator):
        integers -= set(names)
    columns = []
    for place, cells in samples.items():
        column = pl.col(str(place))
        if place not in names and (form := _time_format(cells)):
            column = column.str.to_datetime(form, time_unit="ms", cache=False)
        elif place in integers and max(map(len, cells)) < _NARROW:
            column = column.cast(pl.UInt32 if place in names else pl.Int32)
        elif place not in integers and (place in names or len(set(cells)) < len(cells) / 2):
            column = column.cast(pl.Categorical)
        columns.append(column)
    return table.collect(columns, integers)


def load(table: Table, names: Collection[int], amounts: Collection[int] = ()) -> pl.DataFrame:
    """`names` are columns whose text matters. `amounts` may come back parsed, or as text."""
    amounts = [place for place in amounts if place not in names]
    if isinstance(table.data, Path):
        try:
            return _quickly(table, names, amounts)
        except UNREADABLE:
            pass
    schema, columns = table.scan().collect_schema(), []
    for place in dict.fromkeys((*names, *amounts)):
        column, kind = pl.col(str(place)), schema[str(place)]
        if kind in (pl.List, pl.Array):
            column = column.cast(pl.List(pl.String)).list.join(SKILL_SEPARATOR)
        elif not (kind.is_numeric() or kind.is_temporal() or kind == pl.Categorical):
            column = column.cast(pl.String)
            column = column.cast(pl.Categorical) if place in names else column
        columns.append(column)
    return table.read(columns)
