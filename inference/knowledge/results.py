"""Writing predictions and parameter tables as CSV."""

from pathlib import Path

import polars as pl

from inference.knowledge.model import Prediction, Rows
from inference.logs import Log
from ontology.files import replacing
from ontology.formats.link_table import guarded

# What `guarded` guards against, and the signed numbers that need no guard.
FORMULA, NUMBER = r"^\s*'*[=+\-@]", r"^[+\-][\d.,]+([eE][+\-]?\d+)?$"


def _as_text(column: pl.Series) -> pl.Series:
    if isinstance(column.dtype, pl.List):
        column = column.cast(pl.List(pl.String)).list.join("~~")
    if column.dtype not in (pl.String, pl.Categorical):
        return column
    column = column.cast(pl.String)
    risky = column.str.contains(FORMULA)
    if not risky.any():
        return column
    return ("'" + column).zip_with(risky & ~column.str.contains(NUMBER), column).alias(column.name)


def _as_frame(table: pl.DataFrame | Rows) -> pl.DataFrame:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if not isinstance(table, pl.DataFrame):
        table = pl.DataFrame(table, infer_schema_length=None)
    return pl.DataFrame([_as_text(column).alias(guarded(column.name)) for column in table])


def as_tsv(table: pl.DataFrame | Rows) -> bytes:
    """With six decimals."""
    return _as_frame(table).write_csv(separator="\t", float_precision=6).encode()


def write_csv(table: pl.DataFrame | Rows, path: Path) -> None:
    separator = "\t" if path.suffix.lower() == ".tsv" else ","
    with replacing(path) as temporary:
        _as_frame(table).write_csv(temporary, separator=separator)


def predictions_table(log: Log, prediction: Prediction) -> pl.DataFrame:
    """The log's responses, in its own columns and order, with the predictions beside them."""
    columns = (pl.Series(name, values) for name, values in prediction.as_columns().items())
    return log.originals().with_columns(columns)
