"""Commands that fit and use knowledge models."""

import typer

commands = typer.Typer()
