"""``cltc build``, ``run``, ``sweep`` and ``verify``."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cltc_lib.errors import InputError

commands = typer.Typer()


class _Scale(StrEnum):
    quick = "quick"
    paper = "paper"


_SCALE = typer.Option("--scale", "--profile", help="paper runs the papers' protocols in full.")
_ScaleOption = Annotated[_Scale, _SCALE]
_Strict = Annotated[
    bool, typer.Option("--strict", help="Fail when data is missing, rather than show stored rows.")
]
_Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Cores to use. Default: all, up to 4.")
]
_Scheduler = Annotated[
    str, typer.Option(metavar="ADDRESS", help="Send the experiment grids to this Dask scheduler.")
]
_Out = Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The build folder.")]


@commands.command()
def build(
    scale: _ScaleOption = _Scale.quick,
    strict: _Strict = False,
    jobs: _Jobs = None,
    scheduler: _Scheduler = "",
    out: _Out = Path("_build"),
) -> None:
    """Run the chapters that changed, and write the book to DIR/html."""
    from cltc_book.building.build import build_book
    from cltc_book.building.execution import Options

    print(build_book(out, Options(scale.value, strict, jobs, scheduler)))


@commands.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(
    words: Annotated[list[str], typer.Argument(metavar="CHAPTER [-p NAME VALUE]...")],
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.ipynb", dir_okay=False, help="Default: DIR/notebooks/CHAPTER.ipynb."
        ),
    ] = None,
    figures: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", file_okay=False, help="Also save PNG and PDF figures here."),
    ] = None,
    scale: Annotated[_Scale | None, _SCALE] = None,
    strict: _Strict = False,
    jobs: _Jobs = None,
    scheduler: _Scheduler = "",
    out: _Out = Path("_build"),
) -> None:
    """Run one chapter, or your edited copy of one (a .py or .ipynb file).

    Each -p NAME VALUE sets a parameter; a list is typed as fr,de. An executed notebook keeps the
    parameters and the scale of its run.
    """
    from cltc_book.building import parameters, sources

    names, given = _names_and_parameters(words)
    if len(names) != 1:
        raise InputError(
            f"give one chapter, then -p NAME VALUE for each parameter; got: {' '.join(words)}"
        )
    path = sources.find(names[0])
    size = scale.value if scale else sources.scale_of(path)
    values = parameters.to_inject(path, parameters.injected(path) | given, size)
    output = output or out / "notebooks" / f"{path.stem}.ipynb"
    if output.suffix != ".ipynb" or output.resolve().parent == sources.ROOT / "notebooks":
        raise InputError(f"--output {output} must end in .ipynb and lie outside the book's sources")
    if output.resolve() == path.resolve():
        raise InputError(f"the run would overwrite {path}; name another file with --output")

    from cltc_book.building.execution import Options, run_chapter

    options = Options(size, strict, jobs, scheduler)
    run_chapter(path, values, options, out=out, output=output, figures=figures)
    print(output)


@commands.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def sweep(
    words: Annotated[
        list[str], typer.Argument(metavar="CHAPTER PARAMETER VALUE... [-p NAME VALUE]...")
    ],
    experiment: Annotated[
        str, typer.Option(metavar="NAME", help="What to draw. Default: the first that changes.")
    ] = "",
    metric: Annotated[
        str, typer.Option(metavar="NAME", help="Default: the experiment's main score.")
    ] = "",
    scale: _ScaleOption = _Scale.quick,
    strict: _Strict = False,
    jobs: _Jobs = None,
    scheduler: _Scheduler = "",
    out: _Out = Path("_build"),
) -> None:
    """Run one chapter for each value of a parameter, and write one table and one figure."""
    names, given = _names_and_parameters(words)
    if len(names) < 4:
        raise InputError(
            "give a chapter, a parameter and two or more values, as in: 03_ridgereg seed 1 2"
        )
    if names[1] in given:
        raise InputError(f"{names[1]} is the parameter that varies, so -p cannot also fix it")

    from cltc_book.building import sources
    from cltc_book.building import sweep as sweeping
    from cltc_book.building.execution import Options

    options = Options(scale.value, strict, jobs, scheduler)
    chapter, parameter, *values = names
    folder = sweeping.sweep(
        sources.find(chapter),
        parameter,
        values,
        fixed=given,
        options=options,
        out=out,
        experiment=experiment,
        metric=metric,
    )
    print(folder / "table.csv", folder / "figure.png", sep="\n")


@commands.command()
def verify(out: _Out = Path("_build")) -> None:
    """Compare DIR/results with the stored run. Exits with 1 on a mismatch."""
    from cltc_book.building import sources
    from cltc_book.building.verification import compare

    report, agrees = compare(out / "results", sources.STORED)
    print("\n".join(report))
    raise typer.Exit(0 if agrees else 1)


def _names_and_parameters(words: list[str]) -> tuple[list[str], dict[str, str]]:
    """Take the ``-p NAME VALUE`` triples apart: typer has no repeatable option with two values."""
    rest = list(words)
    names, given = [], {}
    while rest:
        word = rest.pop(0)
        if word not in ("-p", "--parameter"):
            names.append(word)
        elif len(rest) < 2:
            raise InputError("-p takes a name and a value, as in: -p languages fr,de")
        else:
            name, value, *rest = rest
            given[name] = value
    return names, given
