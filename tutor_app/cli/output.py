"""What commands print. Results go to standard output, and everything else to standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from inference.progress import Progress, silent
from ontology.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Output = Annotated[Path, typer.Option("-o", "--output", help="The file to write.")]
CourseName = Annotated[
    str,
    typer.Argument(metavar="COURSE", help="A course file, a bundled course's name, or a map."),
]


def note(text: object) -> None:
    if text:
        print(text, file=sys.stderr)


def print_json(value: object) -> None:
    from pydantic_core import to_json

    print(to_json(value, indent=2, ensure_ascii=True, inf_nan_mode="null").decode())


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, shown only in a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn()
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, doing: bar.update(task, completed=share, description=doing)


def check_output(output: Path, *inputs: Path | None) -> None:
    """Before the long work, so that a slip in a name neither wastes it nor destroys a file."""
    from tutor_app.classroom.research import refuse_database

    refuse_database(output)
    if output.exists() and any(it and it.exists() and output.samefile(it) for it in inputs):
        raise InputError("is also an input. Choose a name that isn't one of the inputs.", output)
    if output.is_dir():
        raise InputError("is a folder. Name a file in a folder that exists.", output)
    if not output.parent.is_dir():
        raise InputError("is in a folder that doesn't exist. Choose a folder that exists.", output)
