"""Commands that take research data out of a class."""

import typer

commands = typer.Typer()
