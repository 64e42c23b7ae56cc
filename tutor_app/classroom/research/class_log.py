"""A class file as a log."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from inference.logs import Log, LogOptions
from inference.logs.tables import Table
from ontology.errors import InputError
from tutor_app.classroom.research.dataset import gather
from tutor_app.classroom.research.datashop import step_log, transactions
from tutor_app.classroom.research.keys import roster_columns
from tutor_app.classroom.research.sheets import flat_steps
from tutor_app.store.database import Store


def read_class(path: Path, options: LogOptions) -> Log:
    with closing(Store.open(path, "class")) as store:
        data = gather(store, columns=[it for it in roster_columns(store) if it != "student"])
    log = step_log(transactions(data)[0], LogOptions(item_skills=options.item_skills))
    if not len(log):
        raise InputError(
            "has no steps yet: no answers, and no links between concepts that the course joins "
            f"({data.headcount}). Collect more work, or review the unknown links.",
            path,
        )
    steps = log.steps.with_columns(row=pl.int_range(pl.len(), dtype=pl.UInt32))
    own = flat_steps(steps).drop("order")
    own = own.with_columns(simulated=True) if data.simulated else own
    people = pl.DataFrame([{"student": it, **row} for it, row in data.students.items()])
    return replace(
        log,
        steps=steps,
        source=partial(Table.of, own, "The class"),
        # The file's name could say whose class it is, and saved models keep this one.
        name="The class",
        notes=(data.headcount,),
        class_file=path,
        roster=people.cast({"student": pl.Categorical}) if data.roster_columns else None,
    )
