"""From a file or a table to a log."""

from pathlib import Path

import polars as pl

from inference.logs.options import DEFAULTS, LogOptions
from inference.logs.steps import ALWAYS, WHERE_KNOWN, Log

NAMES = {
    "student": ["student", "user_id", "Anon Student Id"],
    "item": ["item", "item_id", "problem_id"],
    "skills": ["skills", "skill", "skill_id", "KC(Default)"],
    "correct": ["correct", "Correct First Attempt"],
    "time": ["time", "timestamp", "First Transaction Time"],
    "problem": ["problem", "Problem Name"],
    "view": ["view", "Problem View"],
    "section": ["section", "Problem Hierarchy"],
    "step": ["step", "Step Name"],
    "duration": ["duration", "Step Duration (sec)"],
    "hints": ["hints", "Hints"],
    "errors": ["errors", "Incorrects"],
    "item_type": ["item_type"],
    "resource": ["resource"],
    "unit": ["unit"],
}


def read_log(path: Path | str, options: LogOptions = DEFAULTS) -> Log:
    separator = "," if ".csv" in Path(path).suffixes else "\t"
    return as_log(pl.read_csv(path, separator=separator, infer_schema=False, quote_char=None))


def as_log(data: object, options: LogOptions = DEFAULTS) -> Log:
    """A log from a Log, a path, or a pandas or polars table."""
    if isinstance(data, Log):
        return data
    if isinstance(data, str | Path):
        return read_log(data, options)
    if not isinstance(data, pl.DataFrame):
        data = pl.DataFrame({name: data[name].tolist() for name in data})  # type: ignore
    found = {r: n for r, names in NAMES.items() for n in names if n in data.columns}
    steps = data.select(**{**found, **options.columns}).with_row_index("row")
    for name in {"item", "skills"} - set(steps.columns):
        steps = steps.with_columns(pl.lit(None, pl.String).alias(name))
    if "step" in found and "problem" in found and "item" not in found:
        steps = steps.with_columns(item=pl.concat_str("problem", "step", separator=" / "))
    if steps.schema["skills"] != pl.List:
        skills = pl.col("skills").cast(pl.String).str.split("~~").fill_null([])
        steps = steps.with_columns(skills)
    if "time" in found and not steps.schema["time"].is_temporal():
        text = pl.col("time").cast(pl.String)
        dates = text.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="ms", strict=False)
        seconds = text.cast(pl.Float64, strict=False) * 1000
        steps = steps.with_columns(dates.fill_null(seconds.cast(pl.Int64).cast(pl.Datetime("ms"))))
    order = pl.col("time").forward_fill().rank("ordinal") - 1 if "time" in found else pl.col("row")
    steps = steps.with_columns(order=order)
    types = {k: v for k, v in {**ALWAYS, **WHERE_KNOWN}.items() if k in steps.columns}
    names = [k for k, v in types.items() if v == pl.Categorical]
    steps = steps.with_columns(pl.col(names).cast(pl.String))
    steps = steps.with_columns(pl.col("skills").cast(pl.List(pl.String)))
    return Log(steps.select(pl.col(k).cast(v, strict=False) for k, v in types.items()), data.lazy)
