"""Packages that build on the library. Each names its subcommands of ``cltc`` in an entry point."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points


@cache
def plugins() -> EntryPoints:
    """The installed entry points of the group ``cltc.commands``; each loads as a Typer."""
    return entry_points(group="cltc.commands")
