"""The command that installs the models with which students' own words are read."""

from pathlib import Path
from typing import Annotated

import typer

from tutor_app.cli.output import note, progress_bar

commands = typer.Typer()


def explained(notice: str) -> str:
    """The notice, with the command that mends it if it is about missing models."""
    from inference.reading.availability import NOT_INSTALLED
    from inference.reading.downloads import MEGABYTES

    if notice == NOT_INSTALLED:
        return f"{notice} To download them ({MEGABYTES} MB), run `maptutor models`."
    return notice


@commands.command()
def models(
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="Copy them from here instead."),
    ] = None,
) -> None:
    """Download the language models from huggingface.co, or check and repair them."""
    from inference.reading import downloads

    with progress_bar() as progress:
        downloads.install(source, progress)
    note(f"The language models are in {downloads.models_folder()}.")
