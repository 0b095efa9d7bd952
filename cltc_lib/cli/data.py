"""``cltc data``: see and fetch the public data."""

import sys
from typing import Annotated

import typer

from cltc_lib.errors import DataUnavailable

commands = typer.Typer(help="List and fetch the public data that the book uses.")


@commands.command("list")
def list_sets() -> None:
    """List the data sets, their licences, and whether each is in the cache. Fetches nothing."""
    from cltc_lib import cache
    from cltc_lib.datasets.catalogue import catalogue
    from cltc_lib.datasets.pretrained import MODELS, pretrained_available

    sets = catalogue()
    table = [("name", "status", "licence", "about")]
    table += [(name, one.status(), one.licence, one.about) for name, one in sets.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    installed = ", ".join(filter(pretrained_available, MODELS))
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
    from cltc_lib.errors import check_choice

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
            print(f"{name}: ready" + (f". {_release()}" if name == "debian" else ""), flush=True)
    if missing:
        raise DataUnavailable(f"could not fetch {', '.join(missing)}")


def _release() -> str:
    from cltc_lib.datasets import debian_release

    return debian_release().describe()
