"""The list of commands. Each imports what it needs when it runs, so none pays for another."""

import sys
from collections.abc import Sequence
from io import TextIOWrapper

import typer

from ontology.errors import InputError
from tutor_app.cli import (
    classes,
    compare,
    convert,
    courses,
    doctor,
    exports,
    language_models,
    models,
    packs,
    strategy,
)
from tutor_app.cli.output import note

app = typer.Typer(
    help="A concept-mapping tutor. With no command, it opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (
    convert,
    courses,
    packs,
    classes,
    exports,
    models,
    compare,
    strategy,
    language_models,
    doctor,
):
    app.add_typer(module.commands)


def run_command(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(list(arguments), prog_name="maptutor")
    except InputError as error:
        note(f"Error: {error}")
        return 1
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
