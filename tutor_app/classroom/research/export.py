"""Write a class's research data in one of the formats."""

import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from inference.logs import Log
from inference.progress import Progress, silent
from ontology.errors import InputError
from ontology.files import replacing, write_bytes
from tutor_app.classroom.research import bnt_sm, datashop, refuse_database, tidy, xapi
from tutor_app.classroom.research.dataset import gather
from tutor_app.classroom.research.formats import Format
from tutor_app.classroom.research.sheets import flat_steps, write_table
from tutor_app.store.database import Store


def export_class(
    class_file: Path,
    form: Format,
    output: Path,
    *,
    columns: Sequence[str] = (),
    free_text: bool = False,
    progress: Progress = silent,
) -> str:
    """Write the export and its description, and return what to tell the user."""
    refuse_database(output)
    with closing(Store.open(class_file, "class")) as store:
        data = gather(
            store, columns=columns, free_text=free_text, beliefs=form.is_folder, progress=progress
        )
    remark = None
    if form.is_folder:
        tidy.write_tables(data, output, form.value)
    else:
        writers = {
            Format.DATASHOP: datashop.write_transactions,
            Format.DATASHOP_STEPS: datashop.write_steps,
            Format.XAPI: xapi.write_statements,
            Format.BNT_SM: bnt_sm.write_evidence,
        }
        with replacing(output) as temporary:
            remark = writers[form](data, temporary)
    about = {"format": form.value, **data.about()} | ({"remark": remark} if remark else {})
    beside = output / "about.json" if form.is_folder else Path(f"{output}.about.json")
    write_bytes(beside, json.dumps(about, indent=2).encode())
    sentences = (
        f"Wrote {'simulated data to ' * data.simulated}{output}: {data.headcount}.",
        remark,
        "It holds free text." * free_text,
    )
    return " ".join(filter(None, sentences))


def save_steps(log: Log, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise InputError("must end in .csv or .parquet.", path)
    steps = flat_steps(log.steps)
    write_table(steps.with_columns(simulated=True) if log.simulated else steps, path)
