"""Put each student's rows in order, and make one response of the rows that share an answer."""

import numpy as np
import polars as pl
from numpy.typing import NDArray


def _where(condition: pl.Expr, **columns: pl.Series) -> pl.Series:
    """The rows that meet a condition. Streamed, as copying a column costs more than testing it."""
    rows = pl.LazyFrame({name: it.to_physical() for name, it in columns.items()})
    found = rows.with_row_index().filter(condition).select("index")
    return found.collect(engine="streaming").to_series()


def _in_order(students: pl.Series, clock: pl.Series) -> bool:
    """Logs are mostly written by time or by student, and then no sort is needed."""
    if clock.is_sorted():
        return True
    student, reading = pl.col("student"), pl.col("clock")
    breaks = student.ne_missing(student.shift()) | (reading < reading.shift())
    return students.gather(_where(breaks, student=students, clock=clock)).is_unique().all()


def filled(students: pl.Series, clock: pl.Series) -> pl.Series:
    """A row with no time stays after the student's row before it in the file."""
    if not clock.has_nulls():
        return clock
    frame = pl.DataFrame({"student": students, "clock": clock})
    nearest = pl.col("clock").forward_fill().backward_fill().over("student").fill_null(0)
    return frame.select(nearest).to_series()


def arrange(students: pl.Series, clock: pl.Series) -> NDArray[np.uint32] | None:
    """The rows by clock, with ties in file order; None if the file's order will do."""
    if _in_order(students, clock):
        return None
    readings, bits = clock.to_numpy(), len(clock).bit_length()
    if not clock.dtype.is_integer() or int(readings.max()) - int(readings.min()) >> (63 - bits):
        return np.argsort(readings, kind="stable").astype(np.uint32)
    # With the row number in its low bits, numpy's vectorised sort is a stable one.
    packed: NDArray[np.int64] = np.subtract(readings, readings.min(), dtype=np.int64)
    packed <<= bits
    packed |= np.arange(len(clock), dtype=np.uint32)
    packed.sort()
    packed &= (1 << bits) - 1
    return packed.astype(np.uint32)


def ranks(count: int, arranged: NDArray[np.uint32] | None) -> pl.Series:
    if arranged is None:
        return pl.int_range(count, eager=True).alias("order")
    order = np.empty(count, np.int64)
    order[arranged] = np.arange(count, dtype=np.uint32)
    return pl.Series("order", order)


def _tied(clock: pl.Series, arranged: NDArray[np.uint32] | None) -> NDArray[np.integer]:
    """The rows that share their moment with another. Only these can share an answer."""
    moment = pl.col("moment")
    same = (moment == moment.shift()) | (moment == moment.shift(-1))
    places = _where(same, moment=clock if arranged is None else clock.gather(arranged)).to_numpy()
    return places if arranged is None else arranged[places]


def _may_repeat(rows: pl.DataFrame) -> NDArray[np.bool_]:
    """Sorting short hashes rules most rows out, at a fraction of the cost of grouping them."""
    hashes = rows.select(pl.all().to_physical()).hash_rows().cast(pl.UInt32, wrap_numerical=True)
    ordered = np.sort(hashes.to_numpy())
    return hashes.is_in(pl.Series(ordered[1:][ordered[1:] == ordered[:-1]]).implode()).to_numpy()


def merge_answers(
    steps: pl.DataFrame, clock: pl.Series, arranged: NDArray[np.uint32] | None, exact: bool
) -> tuple[pl.DataFrame, dict[str, int]]:
    """Rows that agree on student, item, moment and outcome are one answer with several skills.

    If the skills agree too, the row is a repeat, but only by an `exact` clock: within a day or
    a minute, a student can answer one item twice.
    """
    key: list[str] = [it for it in ("student", "item", "view", "correct") if it in steps.columns]
    places = _tied(clock, arranged)
    places = places[_may_repeat(steps.select("student", "item", moment=clock)[places])]
    rows = steps.select(*key, "skills", moment=clock)[places].with_columns(place=places)
    key.append("moment")
    rows = rows.filter(pl.struct(key).is_duplicated()).sort("place")
    if rows.is_empty():
        return steps, {}
    rows = rows.with_columns(named=pl.col("skills").cast(pl.List(pl.String)).list.join("\0"))
    rows = rows.with_columns(again=pl.int_range(pl.len()).over(*key, "named"))
    repeats = int((rows["again"] > 0).sum()) if exact else 0
    answers = rows.group_by(key if exact else [*key, "again"]).agg(
        pl.col("place").first(),
        pl.col("skills").explode().drop_nulls().unique(maintain_order=True),
    )
    source = np.arange(steps.height, dtype=np.int32)
    source[rows["place"].to_numpy()] = -1
    source[answers["place"].to_numpy()] = steps.height + np.arange(answers.height)
    skills = pl.concat([steps["skills"], answers["skills"]]).gather(source[source >= 0])
    left_out = {
        "repeated": repeats,
        "listing another skill for the same answer": rows.height - answers.height - repeats,
    }
    return steps.filter(source >= 0).with_columns(skills), left_out
