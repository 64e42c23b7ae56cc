"""From a file or a table to a log."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from inference.logs import cells, sequence
from inference.logs.columns import NO_SKILLS, Columns, joined
from inference.logs.headings import Layout, lay_out
from inference.logs.loading import load
from inference.logs.options import DEFAULTS, LogOptions
from inference.logs.steps import ALWAYS, WHERE_KNOWN, Log, counted
from inference.logs.tables import Table, open_table
from inference.logs.transactions import roll_up
from ontology.errors import InputError

# 2001 in milliseconds. Smaller times count from some start of their own, in an unknown unit.
_CALENDAR = 10**12 - 22 * 10**9


def read_log(path: Path | str, options: LogOptions = DEFAULTS) -> Log:
    """Read a log in any format. Raises InputError, naming the place, if it can't be read."""
    return read_table(partial(open_table, Path(path), options.columns), options)


def as_log(data: object, options: LogOptions = DEFAULTS) -> Log:
    """A log from a Log, a path, or a pandas or polars table."""
    if isinstance(data, Log):
        return data
    if isinstance(data, str | PathLike):
        return read_log(Path(data), options)
    if not isinstance(data, pl.DataFrame | pl.LazyFrame):
        if not hasattr(data, "iloc"):
            raise TypeError(f"A log is a path or a table, not {type(data).__name__}.")
        data = _from_pandas(data)
    return read_table(partial(Table.of, data, "The table"), options)


def _from_pandas(table: Any) -> pl.DataFrame:
    """Column by column, because polars' own conversion needs pyarrow."""
    columns = []
    for name, column in table.items():
        values = column.to_numpy()
        if values.dtype == object:
            values = column.astype(object).where(column.notna(), None).tolist()
        elif values.dtype.kind == "M":
            values = values.astype("datetime64[ms]")
        columns.append(pl.Series(str(name), values, strict=False, nan_to_null=True))
    return pl.DataFrame(columns)


def _require(layout: Layout, options: LogOptions, file: str) -> None:
    optional = layout.dialect != "transactions" and (
        layout.dialect == "steps" or options.columns.get("correct") == ""
    )
    for role, what in (("student", "the student"), ("correct", "right or wrong")):
        if role not in layout.places and not (role == "correct" and optional):
            raise InputError(
                f"has no column that is known to hold {what}. Choose one "
                f"(--column {role}=HEADING) from: {', '.join(layout.headings[:40])[:600]}.",
                file,
            )


def _item(steps: pl.DataFrame) -> pl.Series | pl.Expr:
    """Step names recur across problems, and problem names across sections."""
    if "item" in steps.columns:
        return steps["item"]
    parts = [steps[it] for it in ("section", "problem", "step") if it in steps.columns]
    if "step" in steps.columns or ("problem" in steps.columns and "view" not in steps.columns):
        return joined(parts, " / ")
    return pl.lit(None, pl.Categorical)


def _with_item_skills(steps: pl.DataFrame, path: Path) -> pl.DataFrame:
    table = open_table(path, {})
    layout = lay_out(table.headings, DEFAULTS, table.name)
    place = layout.places.get("item", layout.places.get("problem"))
    if place is None or not layout.skills:
        raise InputError("needs the columns item and skill. Rename its headings.", path)
    raw = load(table, [place, *layout.skills])
    together = joined([cells.names(raw[str(it)]) for it in layout.skills], cells.SKILL_SEPARATOR)
    pairs = pl.DataFrame(
        {
            "item": cells.names(raw[str(place)]),
            "skills": cells.per_value(together, cells.skill_lists),
        }
    )
    lists = pairs.group_by("item").agg(
        pl.col("skills").explode().drop_nulls().unique(maintain_order=True)
    )
    steps = steps.drop("skills").join(lists, "item", "left", maintain_order="left")
    if steps["skills"].null_count() == steps.height:
        raise InputError("lists none of the log's items. Check that both use the same ids.", path)
    return steps.with_columns(pl.col("skills").fill_null(NO_SKILLS))


def _varies(steps: pl.DataFrame, column: str) -> bool:
    readings = steps.get_column(column, default=pl.Series()).to_physical()
    return readings.min() != readings.max()


def _is_exact(clock: pl.Series, layout: Layout) -> bool:
    """Whether two answers by one student to one item can't have the same reading."""
    if clock.name == "order":
        return layout.name("order") == "orderid"
    start = clock.head(10_000)
    return layout.from_datashop or bool(((start > _CALENDAR) & (start % 60_000 != 0)).any())


def _sequenced(steps: pl.DataFrame, layout: Layout) -> tuple[pl.DataFrame, dict[str, int], str]:
    """The steps with `order`, the rows merged away, and the role that moved rows, if any did."""
    role = next((role for role in ("order", "time") if _varies(steps, role)), None)
    if role is None:
        return steps.with_columns(sequence.ranks(steps.height, None)), {}, ""
    readings = steps[role].to_physical()
    clock = sequence.filled(steps["student"], readings)
    arranged = sequence.arrange(steps["student"], clock)
    exact = _is_exact(clock.alias(role), layout)
    steps = steps.with_columns(sequence.ranks(steps.height, arranged))
    merged: dict[str, int] = {}
    has_items = steps["item"].null_count() < steps.height
    if layout.dialect != "transactions" and (has_items or (role == "order" and exact)):
        # Rows without a reading are never the same answer.
        moments = readings if readings.has_nulls() else clock
        steps, merged = sequence.merge_answers(steps, moments, arranged, exact)
    return steps, merged, "" if arranged is None else role


def read_table(source: Callable[[], Table], options: LogOptions) -> Log:
    table = source()
    layout = lay_out(table.headings, options, table.name, table.sample)
    _require(layout, options, table.name)
    columns = Columns(table, layout, options)
    steps, left_out, notes = columns.frame(), Counter(columns.left_out), []
    if layout.dialect == "transactions":
        steps, rolled = roll_up(columns, steps)
        left_out.update(rolled)
    for place in layout.find("original") if layout.dialect == "assistments" else ():
        if scaffolding := int((columns.amounts(place) == 0).sum()):
            notes.append(f"{counted(scaffolding, 'row')} of scaffolding read")
    del columns
    if steps.is_empty():
        raise InputError("has no responses below its header. Export it again.", table.name)
    steps = steps.with_columns(item=_item(steps))
    if "correct" not in steps.columns:
        steps = steps.with_columns(correct=pl.lit(None, pl.Int8))
    if "view" in steps.columns:
        steps = steps.with_columns(pl.col("view").fill_null(1))
    steps, merged, moved = _sequenced(steps, layout)
    left_out.update(merged)
    if moved:
        notes.append(f"put in order by “{layout.headings[layout.places[moved]]}”")
    if "time" in steps.columns and not steps["time"].to_physical().max():
        steps = steps.drop("time")
    if options.item_skills:
        steps = _with_item_skills(steps, Path(options.item_skills))
    elif len(layout.kc_models) > 1 and layout.kc_model:
        notes.append(f"KC model “{layout.kc_model}”, one of {len(layout.kc_models)}")
    steps = steps.select(name for name in (*ALWAYS, *WHERE_KNOWN) if name in steps.columns)
    marks = layout.find("simulated") + layout.find("cfsimulated")
    simulated = bool(marks) and _first_is_true(table, marks[0])
    return Log(steps, source, table.name, dict(+left_out), tuple(notes), simulated)


def _first_is_true(table: Table, place: int) -> bool:
    first = table.first_rows(1)[0][place]
    return str(first).strip().casefold() in ("1", "true", "yes")
