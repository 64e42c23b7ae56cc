"""Tables that are safe to open in a spreadsheet."""

from pathlib import Path

import polars as pl

from inference.logs.cells import SKILL_SEPARATOR
from ontology.files import replacing

_FORMULA, _NUMBER = r"^\s*'*[=+\-@]", r"^-?\d+(\.\d+)?(e[-+]?\d+)?$"


def guard(table: pl.DataFrame) -> pl.DataFrame:
    """An apostrophe goes before text that a spreadsheet would run. Negative numbers stay."""
    text = pl.col(pl.String)
    runs = text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)
    return table.with_columns(pl.when(runs).then("'" + text).otherwise(text).name.keep())


def flat_steps(steps: pl.DataFrame) -> pl.DataFrame:
    """The step table in plain text and numbers, as a log that any reader takes."""
    skills = pl.col("skills").cast(pl.List(pl.String)).list.join(SKILL_SEPARATOR).replace("", None)
    return steps.drop("row").with_columns(skills, pl.col(pl.Categorical).cast(pl.String))


def write_table(table: pl.DataFrame, path: Path) -> None:
    with replacing(path) as temporary:
        if path.suffix.lower() == ".parquet":
            table.write_parquet(temporary)
        else:
            guard(table).write_csv(temporary, datetime_format="%Y-%m-%d %H:%M:%S%.3f")
