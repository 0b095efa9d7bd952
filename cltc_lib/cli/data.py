"""``cltc data``: see and fetch the public data."""

import sys
from typing import Annotated

import typer

from cltc_lib.errors import DataUnavailable, check_choice

commands = typer.Typer(help="List and fetch the public data sets and the English model.")


@commands.command("list")
def list_sets() -> None:
    """List the data sets, their licences, and whether each is in the cache. Fetches nothing."""
    from cltc_lib import cache
    from cltc_lib.datasets.catalogue import catalogue
    from cltc_lib.datasets.pretrained import MODELS, pretrained_available

    sets = catalogue()
    table = [("name", "status", "licence", "about")]
    table += [(name, one.status(), one.licence, one.about) for name, one in sets.items()]
    widths = [max(len(cell) for cell in column) for column in zip(*table, strict=True)]
    for row in table:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        print("  ".join(cells).rstrip())
    installed = ", ".join(language for language in MODELS if pretrained_available(language))
    print(f"\nPretrained vectors: {installed or 'none installed; they come from conda-forge'}")
    print(f"Cache: {cache.folder()}")
    if sets["debian"].status() == "cached":
        print(_release())


@commands.command()
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Names from `cltc data list`; by default, all."),
    ] = None,
) -> None:
    """Fetch data sets now, for work offline later. Damaged files are fetched again."""
    from cltc_lib.datasets.catalogue import catalogue

    sets, missing = catalogue(), []
    for name in names or ():
        check_choice("data set", name, sets)
    for name in dict.fromkeys(names or sets):
        try:
            sets[name].fetch()
        except DataUnavailable as error:
            missing.append(name)
            print(f"{name}: {error}", file=sys.stderr)
        else:
            remark = f". {_release()}" if name == "debian" else ""
            print(f"{name}: ready{remark}", flush=True)
    if missing:
        raise DataUnavailable(f"could not fetch {', '.join(missing)}")


def _release() -> str:
    from cltc_lib.datasets import debian_release

    return debian_release().describe()
