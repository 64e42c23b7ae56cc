"""Roll DataShop transactions up into steps, as DataShop's own student-step export does."""

import polars as pl

from inference.logs import cells
from inference.logs.columns import Columns, joined, units
from inference.logs.headings import titled
from inference.logs.sequence import filled

KEY = ("student", "section", "problem", "view", "step")


def _says(column: pl.Series, word: str) -> pl.Series:
    found = cells.per_value(column, lambda it: it.str.to_lowercase().str.contains(word))
    return found.fill_null(False)


def _described(source: Columns, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with every column of `KEY`, and with hints told from errors."""
    layout, nothing = source.layout, pl.lit(None, pl.Categorical)
    rows = rows.with_columns(nothing.alias(it) for it in KEY if it not in (*rows.columns, "view"))
    levels = [
        cells.per_value(source.names(place), lambda it, title=title: f"{title} " + it)  # type: ignore[misc]
        for place, title in titled(layout.headings, "level")
    ]
    if levels:
        section = joined([level.cast(pl.Categorical) for level in levels], ", ")
        rows = rows.with_columns(section=section, unit=units(section))
    hint = _says(source.raw[str(layout.places["correct"])], "hint")
    for place in layout.find("studentresponsetype"):
        hint |= _says(source.raw[str(place)], "hint")
    rows = rows.with_columns(hint=hint, correct=pl.when(hint).then(0).otherwise("correct"))
    if parts := [source.names(it) for name in ("selection", "action") for it in layout.find(name)]:
        # An action that the tutor judged is a step even if it wasn't given a name.
        judged = pl.when(pl.col("correct").is_not_null()).then(joined(parts, " "))
        rows = rows.with_columns(pl.col("step").fill_null(judged))
    if "view" not in rows.columns:
        starts = [source.times(place) for place in layout.find("problemstarttime")]
        view = pl.col("view").rank("dense").over(KEY[:3]).cast(pl.Int32)
        rows = rows.with_columns(view=starts[0] if starts else 1).with_columns(view)
    for place in layout.find("transactionid"):
        rows = rows.with_columns(transaction=source.raw[str(place)])
    return rows.with_columns(pl.col("view").fill_null(1))


def roll_up(source: Columns, rows: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, int]]:
    """A step stands where its first transaction stood, and takes its outcome from it."""
    rows = everything = _described(source, rows)
    if "transaction" in rows.columns:
        # A file with several samples lists a transaction once in each.
        fresh = pl.struct("transaction", *KEY).is_first_distinct()
        rows = rows.filter(fresh | pl.col("transaction").is_null()).drop("transaction")
    named = rows.drop_nulls("step")
    if "time" in rows.columns:
        named = named.sort(filled(named["student"], named["time"]), maintain_order=True)
    right = (pl.col("correct") == 1).fill_null(False)
    totals = {
        "skills": pl.col("skills").explode().drop_nulls().unique(maintain_order=True),
        "hints": pl.col("hint").sum().cast(pl.Int32),
        "errors": ((pl.col("correct") == 0) & ~pl.col("hint")).sum().cast(pl.Int32),
    }
    if "duration" in rows.columns:
        # A step ends at its first correct attempt, and has no duration if its start is unknown.
        spent = pl.col("duration").filter(right.cum_sum() == right.cast(pl.UInt32)).sum()
        totals["duration"] = pl.when(pl.col("duration").first().is_not_null()).then(spent)
    firsts = pl.exclude(*KEY, "hint", *totals).first()
    steps = named.group_by(KEY).agg(firsts, **totals).sort("row")
    return steps, {
        "repeated": everything.height - rows.height,
        "not part of a step": rows.height - named.height,
        "after a step's first attempt": named.height - steps.height,
    }
