"""Read times as loggers and spreadsheets write them."""

from typing import cast

import polars as pl

from inference.logs.cells import as_numbers, is_blank, refuse
from inference.logs.options import DateOrder

TIME = pl.Datetime("ms")
_PARTS = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?<date>.*?\d)"
    r"(?:(?:T|,? +|,? at )(?<h>\d\d?):(?<m>\d\d)(?::(?<s>\d\d(?:[.,]\d+)?))?\s*(?<half>[ap]m)?"
    r"\s*(?:Z|UTC|GMT)?(?:(?<sign>[+-])(?<zh>\d\d):?(?<zm>\d\d)?)?)?$"
)
_DAY_AND_MONTH = r"^(\d\d?)[/.-](\d\d?)[/.-](\d\d|\d{4})$"
# A two-digit year comes first, since %Y would read it as the first century.
_FORMATS = {"ymd": ["%Y %m %d"], "dmy": ["%d %m %y", "%d %m %Y"], "mdy": ["%m %d %y", "%m %d %Y"]}
_NAMED_MONTHS = ("%d %B %y", "%d %B %Y", "%B %d %Y")
# Spreadsheets count days from 1899-12-30; this range is 1982 to 2064.
_SERIAL_DAYS, _SERIAL_EPOCH = (30_000, 60_000), 25_569
# The years 1 and 9999, in milliseconds.
_EARLIEST, _LATEST = -62_135_596_800_000, 253_402_300_799_999


def from_numbers(values: pl.Series) -> pl.Series:
    """Seconds since 1970 or any other start, or a finer unit, told by the numbers' size."""
    low, high = cast(float, values.min() or 0), cast(float, values.max() or 0)
    if values.dtype.is_float() and _SERIAL_DAYS[0] < low <= high < _SERIAL_DAYS[1]:
        values = ((values - _SERIAL_EPOCH) * 86_400).round() if (values % 1 > 0).any() else values
    per_millisecond = next((unit for unit in (10**6, 10**3, 1) if high > unit * 10**11), 0)
    values = values if values.dtype.is_float() else values.cast(pl.Int64)
    values = values // per_millisecond if per_millisecond else values * 1000
    values = values.round() if values.dtype.is_float() else values
    return values.cast(pl.Int64, strict=False).cast(TIME)


def _order_of(dates: pl.Series, usual: DateOrder | None) -> DateOrder:
    first, second = (
        dates.str.extract(_DAY_AND_MONTH, n).cast(pl.Int8, strict=False) for n in (1, 2)
    )
    if (first > 12).any():
        return "dmy"
    if (second > 12).any():
        return "mdy"
    if not usual and not dates.str.contains(".", literal=True).all():
        cause = (
            "could be day first or month first. Choose the date order (--date-order dmy or mdy)."
        )
        refuse(dates, first != second, cause)
    return usual or "dmy"


def _dates(dates: pl.Series, order: DateOrder) -> pl.Series:
    found = dates.unique().drop_nulls()
    spaced = pl.col("date").str.replace_all(r"[/.,\s-]+", " ")
    year_first = pl.col("date").str.contains(r"^\d{4}")
    readings = [
        pl.when(year_first == (form in _FORMATS["ymd"])).then(
            spaced.str.to_date(form, strict=False)
        )
        for form in (*_FORMATS["ymd"], *_FORMATS[order], *_NAMED_MONTHS)
    ]
    read = found.to_frame("date").select(pl.coalesce(readings)).to_series()
    return dates.replace_strict(found, read, default=None, return_dtype=pl.Date)


def from_text(values: pl.Series, order: DateOrder | None, usual: DateOrder | None) -> pl.Series:
    """`order` is the user's word, and `usual` the format's own where the dates don't tell.

    A time with an offset becomes UTC, and one without is taken as written.
    """
    usual_form = values.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="ms", strict=False)
    if usual_form.null_count() == values.null_count() and values.str.contains(r"^\d{4}").all():
        return usual_form
    parts = values.str.extract_groups(_PARTS).struct.unnest()
    dates = _dates(parts["date"], order or _order_of(parts["date"], usual))

    def part(name: str) -> pl.Expr:
        return pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False).fill_null(0)

    half = pl.col("half").str.to_lowercase()
    hour = pl.when(half.is_null()).then(part("h")).otherwise(part("h") % 12 + 12 * (half == "pm"))
    offset = (part("zh") * 60 + part("zm")) * pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    seconds = (hour * 60 + part("m") - offset) * 60 + part("s")
    possible = (part("h") <= 24) & (part("m") < 60) & (part("s") < 61)
    since_midnight = parts.select(pl.when(possible).then(seconds * 1000).round()).to_series()
    times = (dates.cast(TIME).cast(pl.Int64) + since_midnight.cast(pl.Int64)).cast(TIME)
    cause = "is not a date. Write it as 2024-01-31 14:05:00, or leave the column out."
    refuse(values, times.is_null() & ~is_blank(values), cause)
    return times


def read_times(column: pl.Series, order: DateOrder | None, usual: DateOrder | None) -> pl.Series:
    times = _read_any(column, order, usual)
    low, high = (
        cast(int, it or 0) for it in (times.to_physical().min(), times.to_physical().max())
    )
    if low < _EARLIEST or high > _LATEST:
        impossible = ~times.to_physical().is_between(_EARLIEST, _LATEST).fill_null(True)
        refuse(
            column.cast(pl.String),
            impossible,
            "is not a possible time. Mend it, or leave the column out.",
        )
    return times


def _read_any(column: pl.Series, order: DateOrder | None, usual: DateOrder | None) -> pl.Series:
    if column.dtype in (pl.Datetime, pl.Date):
        return column.dt.epoch("ms").cast(TIME)
    if column.dtype.is_numeric():
        return from_numbers(column.fill_nan(None) if column.dtype.is_float() else column)
    values = column.cast(pl.String).str.strip_chars()
    first = values.drop_nulls().head(100)
    if first.str.contains(r"^[-+]?[\d\s]*[.,]?\d+(?:[eE][-+]?\d+)?$").any():
        found = values.cast(pl.Float64, strict=False)
        if found.null_count() > values.null_count():
            found = as_numbers(values)
        cause = "is not a number, as the other times are. Write them all in one way."
        refuse(values, ~found.is_finite().fill_null(False) & ~is_blank(values), cause)
        return from_numbers(found.fill_nan(None))
    return from_text(values, order, usual)
