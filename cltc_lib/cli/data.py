"""``cltc data``: see and fetch the public data."""

import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from cltc_lib.errors import DataUnavailable, InputError

if TYPE_CHECKING:
    from cltc_lib.datasets.catalogue import DataSet

commands = typer.Typer(help="List and fetch data sets, public word lists and the English model.")

_Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME]...",
        help="A data set, or a language's code for its word lists. By default, all the sets.",
    ),
]


@commands.command("list")
def list_sets(names: _Names = None) -> None:
    """List the data sets, their licences, and whether each is in the cache. Fetches nothing."""
    from cltc_lib import cache
    from cltc_lib.datasets.pretrained import MODELS, pretrained_available
    from cltc_lib.datasets.public_lists import public_lists

    sets = _chosen(names)
    table = [("name", "status", "licence", "about")]
    table += [(name, one.status(), one.licence, one.about) for name, one in sets.items()]
    widths = [max(len(cell) for cell in column) for column in zip(*table, strict=True)]
    for row in table:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        print("  ".join(cells).rstrip())
    if names:
        return
    codes = sorted({code for each in public_lists() for code in each.languages if code.isalpha()})
    print("\nLanguages with a public word list (`cltc data list CODE` takes any ISO 639 code):")
    print(textwrap.fill(" ".join(codes), width=100, initial_indent="  ", subsequent_indent="  "))
    installed = ", ".join(language for language in MODELS if pretrained_available(language))
    print(f"\nPretrained vectors: {installed or 'none installed; they come from conda-forge'}")
    print(f"Cache: {cache.folder()}")
    if sets["debian"].status() == "cached":
        print(_release())


@commands.command()
def fetch(names: _Names = None) -> None:
    """Fetch data sets or word lists now, for work offline. Damaged files are fetched again."""
    missing = []
    for name, one in _chosen(names).items():
        try:
            one.fetch()
        except DataUnavailable as error:
            missing.append(name)
            print(f"{name}: {error}", file=sys.stderr)
        else:
            remark = f". {_release()}" if name == "debian" else ""
            print(f"{name}: ready{remark}", flush=True)
    if missing:
        raise DataUnavailable(f"could not fetch {', '.join(missing)}")


def _chosen(names: list[str] | None) -> dict[str, "DataSet"]:
    """The sets of these names, and every word list that training may try for these languages."""
    from cltc_lib.datasets.catalogue import as_data_set, catalogue
    from cltc_lib.datasets.public_lists import own_lists, related_lists

    sets, chosen = catalogue(), {}
    for name in names or sets:
        if name in sets:
            chosen[name] = sets[name]
            continue
        try:
            lists = own_lists(name) + related_lists(name)
        except InputError:  # It is no language code either.
            lists = []
        if not lists:
            raise InputError(
                f"there is no data set {name!r}, and no word list for a language of that code; "
                f"choose from {', '.join(sets)}, or the codes that `cltc data list` shows"
            )
        chosen |= {each.title: as_data_set(each) for each in lists}
    return chosen


def _release() -> str:
    from cltc_lib.datasets import debian_release

    return debian_release().describe()
