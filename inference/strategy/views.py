"""From the step table to a table of problem views, each with its sequence of KCs."""

import numpy as np
import polars as pl

from inference.logs import Log
from ontology.errors import InputError

KEY = ["student", "section", "problem", "view"]


def problem_views(log: Log) -> pl.DataFrame:
    """One row per view, as the log first shows them: KEY, `order`, `kcs` and `steps`.

    Several KCs on a step are unrolled, and a step with none adds nothing. `steps` holds each KC's
    position in the log. Links of an imported map have no order, so they are left out.
    """
    if not log.has("problem"):
        raise InputError(
            "has no problem names, so it shows no strategies. Use a KDD Cup or DataShop log or a "
            "class file, or name the column with --column problem=HEADING.",
            log.name,
        )
    defaults = {"section": "", "view": 1, "ordered": True}
    missing = {name: pl.lit(it) for name, it in defaults.items() if name not in log.steps.columns}
    steps = (
        log.steps.lazy()
        .with_row_index("steps")
        .with_columns(**missing)
        .with_columns(
            pl.col("student", "section", "problem").cast(pl.String),
            pl.col("view").fill_null(1).cast(pl.Int32),
        )
        .with_columns(pl.col("section").fill_null(""))
        .filter(pl.col("problem").is_not_null(), pl.col("ordered").fill_null(True))
    )
    sequences = (
        steps.filter(pl.col("skills").list.len() > 0)
        .sort("order", maintain_order=True)
        .select(*KEY, "steps", kcs=pl.col("skills").cast(pl.List(pl.String)))
        .explode("kcs")
        .group_by(KEY)
        .agg("kcs", "steps")
    )
    return (
        steps.group_by(KEY, maintain_order=True)
        .agg(pl.col("order").min())
        .join(sequences, on=KEY, how="left", maintain_order="left")
        .with_columns(pl.col("kcs", "steps").fill_null([]))
        .collect()
    )


def with_strategies(views: pl.DataFrame, name: str) -> pl.DataFrame:
    """The views that can be learned from or scored."""
    found = views.filter(pl.col("kcs").list.len() > 0)
    if found.is_empty():
        raise InputError(
            "has no step with a KC, so it shows no strategies. Choose a KC model with --kc-model, "
            "or name the column with --column skills=HEADING.",
            name,
        )
    return found


def split(
    views: pl.DataFrame, share: float, random: np.random.Generator
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rest, and this share of (student, problem) pairs with all of their views."""
    pair = views.select(pl.struct("student", "problem").rank("dense") - 1).to_series().to_numpy()
    pairs = int(pair.max()) + 1
    held = random.permutation(pairs)[pair] < max(1, round(share * pairs))
    return views.filter(~held), views.filter(held)


def shape(problem: pl.Expr) -> pl.Expr:
    """The name without the numbers after its first word: `EG60 8x+2 = 5` is `EG60 #x+# = #`."""
    first = problem.str.extract(r"^(\S*)")
    return first + problem.str.replace(r"^\S*", "").str.replace_all(r"[\d.]+", "#")


def template(problem: pl.Expr) -> pl.Expr:
    """The first word without a serial number: `EG60 8x+2 = 5` is `EG60`, `RATIO1-20` `RATIO1`."""
    return problem.str.extract(r"^(\S*)").str.replace(r"[-_]\d+$", "")
