"""The book's subcommands. They join ``cltc`` through the entry point in ``pyproject.toml``."""

import typer

from cltc_book.cli import building, exercises

commands = typer.Typer()
commands.add_typer(building.commands)
commands.add_typer(exercises.commands, name="exercises")
