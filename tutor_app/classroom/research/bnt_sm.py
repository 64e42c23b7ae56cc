"""BNT-SM evidence: one row for each skill of each step, where 1 is false and 2 is true."""

from pathlib import Path

import polars as pl

from tutor_app.classroom.research.dataset import Dataset
from tutor_app.classroom.research.datashop import step_log, transactions, write_tabs
from tutor_app.classroom.research.sheets import guard


def write_evidence(data: Dataset, path: Path) -> str:
    """The toolkit reads each student's rows as a sequence, so unordered steps can't go in."""
    frame, _ = transactions(data)
    steps = step_log(frame).steps
    extra = frame.select(r"^CF \((course version|simulated|roster .*)\)$")[steps["row"]]
    extra = extra.rename(lambda name: name[len("CF (") : -1].replace(" ", "_"))
    usable = steps.hstack(extra).filter("ordered", pl.col("skills").list.len() > 0)
    table = usable.explode("skills").select(
        user=pl.col("student").cast(pl.String),
        skill=pl.col("skills").cast(pl.String),
        knowledge=pl.lit("NULL"),
        correct=(pl.col("correct") + 1).cast(pl.String).fill_null("NULL"),
        item=pl.col("item").cast(pl.String),
        **{name: pl.selectors.by_name(name) for name in extra.columns},
    )
    table = table.with_columns(guard(table.select("skill")))
    write_tabs(table.sort("skill", "user", maintain_order=True), path)
    unordered = int((~steps["ordered"]).sum())
    skill_less = steps.height - unordered - usable.height
    if not unordered + skill_less:
        return ""
    return f"Steps left out: {unordered} from imported maps, {skill_less} with no skill."
