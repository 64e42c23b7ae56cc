"""The strategy model's commands."""

import typer

commands = typer.Typer()
