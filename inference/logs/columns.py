"""A table's rows under the step table's names and types, still one for each row."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import polars as pl

from inference.logs import cells
from inference.logs.headings import Layout, plain, titled
from inference.logs.loading import load
from inference.logs.options import LogOptions
from inference.logs.steps import ALWAYS, WHERE_KNOWN
from inference.logs.tables import Table
from inference.logs.times import read_times
from ontology.errors import InputError

NAMES = ("item", "problem", "section", "unit", "step", "item_type", "resource")
AMOUNTS = ("correct", "time", "order", "view", "duration", "hints", "errors", "ordered")
_TRANSACTION_NAMES = ("selection", "action", "studentresponsetype", "transactionid")
_UNIT = r"(?i)^unit (.*?)(?:, (?:section|module) .*)?$"
NO_SKILLS = pl.lit([], ALWAYS["skills"])


def joined(parts: Sequence[pl.Series], separator: str) -> pl.Series:
    """One name for each combination of names, built once for each."""
    key = pl.zeros(len(parts[0]), pl.UInt64, eager=True)
    for number, part in enumerate(parts):
        if number > 1:
            examples, spread = cells.distinct(key)
            key = spread(pl.int_range(len(examples), dtype=pl.UInt64, eager=True))
        key = key * 2**32 + (part.to_physical().cast(pl.UInt64) + 1).fill_null(0)
    examples, spread = cells.distinct(key)
    texts = (pl.lit(part.gather(examples).cast(pl.String)) for part in parts)
    names = pl.select(pl.concat_str(texts, separator=separator, ignore_nulls=True)).to_series()
    return spread(names.replace("", None).cast(pl.Categorical))


class Columns:
    """Reads the rows that have a student, and counts the others in `left_out`."""

    def __init__(self, table: Table, layout: Layout, options: LogOptions) -> None:
        self.table, self.layout, self.options = table, layout, options
        places = layout.places
        names = [places[role] for role in ("student", *NAMES) if role in places] + layout.skills
        amounts = [places[role] for role in AMOUNTS if role in places]
        if layout.dialect == "transactions":
            names += [place for place, _ in titled(layout.headings, "level")]
            names += [place for name in _TRANSACTION_NAMES[:-1] for place in layout.find(name)]
            amounts += layout.find("transactionid")
            amounts += layout.find("problemstarttime") * ("view" not in places)
        elif layout.dialect == "assistments":
            amounts += layout.find("original") + layout.find("attemptcount")
        elif layout.name("time") == "time":
            names += layout.find("date")
        self.raw = load(table, names, amounts).with_row_index("row")
        self.raw = self.raw.with_columns(student=self.names(places["student"]))
        self.left_out: dict[str, int] = {}
        self._keep_students()

    def _keep_students(self) -> None:
        """Empty rows go without a word. So that it is counted, a row needs some cell filled."""
        raw, places = self.raw, self.layout.places
        if raw["student"].has_nulls():
            text = pl.exclude("row", "student").cast(pl.String).str.strip_chars()
            nameless = raw.filter(pl.col("student").is_null())
            self.left_out["with no student"] = nameless.filter(pl.any_horizontal(text != "")).height
            raw = raw.drop_nulls("student")
        cells_read = [
            it for it in raw.columns if it not in ("row", "student", str(places["student"]))
        ]
        if cells_read and all(raw[it].has_nulls() for it in cells_read):
            raw, before = (
                raw.filter(pl.any_horizontal(pl.col(cells_read).is_not_null())),
                raw.height,
            )
            self.left_out["with only one cell"] = before - raw.height
        if raw.height and plain(raw["student"][-1]) in ("total", "totals", "grandtotal"):
            self.left_out["of totals"], raw = 1, raw.head(-1)
        if "correct" in places and not raw[str(places["correct"])].dtype.is_numeric():
            header = pl.all_horizontal(
                pl.col(str(places[role])).cast(pl.String) == self.layout.headings[places[role]]
                for role in ("student", "correct")
            )
            raw, before = raw.filter(~header.fill_null(False)), raw.height
            self.left_out["repeating the header"] = before - raw.height
        self.raw = raw

    @contextmanager
    def cells_of(self, place: int) -> Iterator[pl.Series]:
        try:
            yield self.raw[str(place)]
        except cells.BadCell as bad:
            line = self.table.place(self.raw["row"][bad.position])
            where = f"{line}, column “{self.layout.headings[place]}”"
            raise InputError(bad.cause, self.table.name, where) from None

    def read(self, place: int, reader: Callable[[pl.Series], pl.Series]) -> pl.Series:
        with self.cells_of(place) as column:
            return cells.per_value(column, reader)

    def names(self, place: int) -> pl.Series:
        return cells.names(self.raw[str(place)], self.layout.from_datashop)

    def amounts(self, place: int) -> pl.Series:
        column = self.raw[str(place)]
        if column.dtype.is_numeric():
            return column.to_frame().select(pl.when(pl.first() >= 0).then(pl.first())).to_series()
        return self.read(place, cells.numbers)

    def times(self, place: int) -> pl.Series:
        with self.cells_of(place) as column:
            for date in self.layout.find("date"):
                if str(date) in self.raw.columns and date != place:
                    column = self._with_date(self.raw[str(date)].cast(pl.String), column)
            usual = "mdy" if self.layout.dialect == "transactions" else None
            return read_times(column, self.options.date_order, usual)  # type: ignore[arg-type]

    @staticmethod
    def _with_date(dates: pl.Series, times: pl.Series) -> pl.Series:
        """Beside a date, "time" is the time of day, or else how long the answer took."""
        text = times.cast(pl.String).str.strip_chars()
        if text.str.contains(r"^\d\d?:\d\d").any():
            return (dates.str.strip_chars().str.strip_suffix(" 00:00:00") + " " + text).fill_null(
                dates
            )
        return dates if text.cast(pl.Float64, strict=False).max() is not None else times

    def _skill_lists(self, values: pl.Series) -> pl.Series:
        values = cells.text(values, self.layout.from_datashop)
        if self.layout.dialect == "assistments":
            # Ids pass through pandas as 1.0, and one release joins them as 9_15.
            ids = values.str.extract(r"^(\d+(?:_\d+)*)(?:\.0)?$")
            values = ids.str.replace_all("_", cells.SKILL_SEPARATOR).fill_null(values)
        return cells.skill_lists(values)

    def _skills(self) -> pl.Series | pl.Expr:
        places = self.layout.skills
        if not places:
            return NO_SKILLS
        if len(places) == 1:
            lists = self.read(places[0], self._skill_lists)
        else:
            together = joined([self.names(place) for place in places], cells.SKILL_SEPARATOR)
            lists = cells.per_value(together, cells.skill_lists)
        return pl.lit(lists).fill_null(NO_SKILLS) if lists.has_nulls() else lists

    def frame(self) -> pl.DataFrame:
        # Each column is worked on by one core, so the skills go on beside the others.
        with ThreadPoolExecutor(1) as beside:
            skills, found = beside.submit(self._skills), self._others()
        return self.raw.select("student", "row", skills=skills.result(), **found)

    def _others(self) -> dict[str, pl.Series]:
        layout, places = self.layout, self.layout.places
        found = {role: self.names(places[role]) for role in NAMES if role in places}
        for role in ("view", "duration", "hints", "errors"):
            if role in places:
                amounts = self.amounts(places[role])
                amounts = amounts / 1000 if layout.name(role) == "msfirstresponse" else amounts
                found[role] = amounts.cast(WHERE_KNOWN[role], strict=False)
        if "correct" in places:
            found["correct"] = self._outcomes(places["correct"])
        if "ordered" in places:
            found["ordered"] = self.read(places["ordered"], cells.outcomes).fill_null(1) == 1
        if "time" in places:
            found["time"] = self.times(places["time"])
        if "order" in places:
            column = self.raw[str(places["order"])]
            found["order"] = column if column.dtype.is_numeric() else self._order(places["order"])
        if layout.dialect == "assistments" and "errors" not in found:
            for place in layout.find("attemptcount"):
                found["errors"] = (self.amounts(place).cast(pl.Int32, strict=False) - 1).clip(0)
        if "section" in found and "unit" not in found and layout.from_datashop:
            found["unit"] = units(found["section"])
        return found

    def _outcomes(self, place: int) -> pl.Series:
        column = self.raw[str(place)]
        if column.dtype.is_integer() and {column.min(), column.max()} <= {0, 1}:
            return column.cast(pl.Int8)
        lenient = self.layout.dialect == "assistments"
        return self.read(place, partial(cells.outcomes, partial_is_wrong=lenient))

    def _order(self, place: int) -> pl.Series:
        def read(values: pl.Series) -> pl.Series:
            found = cells.as_numbers(values).fill_nan(None)
            cause = "is not a number. Mend it, or leave the column out."
            cells.refuse(values, found.is_null() & ~cells.is_blank(values), cause)
            return found

        return self.read(place, read)


def units(sections: pl.Series) -> pl.Series:
    """The unit in a Problem Hierarchy, or else its top level."""

    def unit(values: pl.Series) -> pl.Series:
        return values.str.extract(_UNIT).fill_null(values.str.extract("^([^,]+)"))

    return cells.per_value(sections, lambda values: unit(values).cast(pl.Categorical))
