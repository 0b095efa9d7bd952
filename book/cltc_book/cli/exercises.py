"""``cltc exercises``: hand out and mark the graded assignments."""

import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile, ZipFile

import typer

from cltc_lib.errors import InputError
from cltc_lib.limits import WORKBOOK_BYTES, check_unpacked_size

commands = typer.Typer(help="Hand out and mark the graded assignments.", no_args_is_help=True)

Private = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A folder of your own checks and assignments.")
]
Language = Annotated[str, typer.Option(help="The open assignment's language, such as hau or swa.")]
Seed = Annotated[int, typer.Option(min=0, help="Draws the fresh inputs. Keep yours secret.")]
TimeLimit = Annotated[int, typer.Option(min=1, max=86_400, help="Seconds for each notebook.")]


@commands.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the notebooks go.")],
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Write the teacher's copies. Needs a clone.")
    ] = False,
    gradescope: Annotated[
        bool, typer.Option("--gradescope", help="Write Gradescope autograders instead.")
    ] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="An assignment's name or number.")
    ] = None,
    language: Language = "",
    private: Private = None,
    seed: Seed = 0,
    time_limit: TimeLimit = 120,
) -> None:
    """Write the assignments as notebooks. An existing file is never overwritten."""
    from cltc_book.coursework import handouts, masters
    from cltc_book.coursework.gradescope import autograder

    if solutions and gradescope:
        raise InputError("an autograder holds no solutions; give --solutions or --gradescope")
    known = {assignment.name: assignment for assignment in masters.assignments(private)}
    names = {name.partition("_")[0]: name for name in known} | {name: name for name in known}
    if unknown := set(only or []) - set(names):
        raise InputError(f"there is no assignment {min(unknown)!r}; choose from {', '.join(known)}")
    make = (
        partial(autograder, seed=seed, time_limit=time_limit)
        if gradescope
        else partial(handouts.files, solutions=solutions)
    )
    for path in handouts.export(folder, [known[names[n]] for n in only or known], make, language):
        print(path)


@commands.command()
def check(
    path: Annotated[
        Path,
        typer.Argument(metavar="FILE|FOLDER", help="A notebook, or a folder or zip file of them."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="Write the grade sheet here (.tsv, .csv or .xlsx), not to the screen.",
        ),
    ] = None,
    time_limit: TimeLimit = 120,
    seed: Seed = 0,
    language: Language = "",
    private: Private = None,
    feedback: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="For feedback files. By default, beside the sheet."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Notebooks to mark at once. By default, one a core.")
    ] = None,
) -> None:
    """Mark a notebook, or a folder into a grade sheet. This runs the student's code.

    The code runs with your rights and no sandbox, so mark other people's work in a container or
    a spare account. The exit status is 0 only if every check passes.
    """
    from cltc_book.coursework import grades, marking, masters
    from cltc_lib.sheets import check_format

    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder")
    if output is not None:
        check_format(output)
        if output.suffix in (".ipynb", ".zip") or output.is_dir() or not output.parent.is_dir():
            raise InputError(f"{output}: name a .tsv, .csv or .xlsx file in a folder that exists")
        feedback = feedback or output.with_name(f"{output.stem}-feedback")
    if feedback and feedback.is_file():
        raise InputError(f"{feedback}: this is a file; name a folder with --feedback")
    known = masters.assignments(private)
    mark = partial(marking.mark, known=known, time_limit=time_limit, seed=seed, language=language)
    print("Marking runs the student's code, with your rights.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        if path.is_file() and path.suffix.lower() == ".zip":
            path = _unpacked(path, Path(scratch, path.name))
        if path.is_file() and feedback is None:
            print((result := mark(path)).report())
            raise typer.Exit(0 if result.passed else 1)
        if not seed:
            print("Students can try seed 0 themselves: choose a --seed.", file=sys.stderr)
        folder, files = (path, grades.submissions(path)) if path.is_dir() else (path.parent, [path])
        marks = grades.mark_all(files, folder, mark, jobs)
    grades.write_grades(marks, output)
    if feedback:
        grades.write_feedback(marks, feedback)
        print(f"Feedback files are in {feedback}", file=sys.stderr)
    if output and any(result.score is not None for result in marks.values()):
        grades.write_leaderboard(marks, board := output.with_stem(f"{output.stem}-leaderboard"))
        print(f"The leaderboard is {board}", file=sys.stderr)
    raise typer.Exit(0 if all(result.passed for result in marks.values()) else 1)


def _unpacked(download: Path, folder: Path) -> Path:
    folder.mkdir()
    try:
        with ZipFile(download) as archive:
            check_unpacked_size(archive, WORKBOOK_BYTES, download, "unpack it, and mark the folder")
            archive.extractall(folder)
    except BadZipFile:
        raise InputError(f"{download}: this zip file is damaged; download it again") from None
    return folder
