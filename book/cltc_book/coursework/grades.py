"""Marking a class: whose file each is, the grade sheet, feedback files and the leaderboard."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from joblib import cpu_count
from tqdm import tqdm

from cltc_book.coursework.marking import Mark
from cltc_lib.errors import CltcError, InputError
from cltc_lib.sheets import Row, write_sheet

Marks = dict[PurePosixPath, Mark]
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_file")
_CANVAS = (
    re.compile(r"(?:LATE_)?anon_(?P<id>[^\W_]+)_\d+_"),
    re.compile(r"(?P<name>[^\W\d]\w*?)(?:_LATE)?_(?P<id>\d+)_\d+_"),
)


class Student(NamedTuple):
    """Who handed a file in, as far as its name tells."""

    name: str
    id: str = ""
    late: str = ""


def student(file: PurePosixPath) -> Student:
    """From a Moodle or Canvas download name; otherwise the file's folder, or else its name.

    >>> student(PurePosixPath("lastfirst_LATE_123_4567_work.ipynb"))
    Student(name='lastfirst', id='123', late='late')
    """
    for part in file.parts:
        if found := _MOODLE.match(part):
            return Student(found["name"], found["id"])
    for pattern in _CANVAS:
        if found := pattern.match(file.name):
            late = "late" if "LATE" in found[0].split("_") else ""
            return Student(found.groupdict().get("name", "anonymous"), found["id"], late)
    return Student(file.parent.name or file.stem)


def submissions(folder: Path) -> list[Path]:
    """The notebooks in a folder and below it, without Jupyter's checkpoints and hidden files."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and (path.suffix.lower() == ".ipynb" or _is_all_they_sent(path, folder))
    ]


def mark_all(
    files: list[Path], folder: Path, mark: Callable[[Path], Mark], jobs: int | None = None
) -> Marks:
    """Mark the files, one to a core. One that cannot be marked does not stop the others."""

    def attempt(path: Path) -> Mark:
        try:
            return mark(path)
        except (CltcError, OSError) as error:
            return Mark("", [], [f"not marked: {str(error).removeprefix(f'{path}: ')}"])

    if not files:
        raise InputError(f"{folder}: there is no .ipynb file in this folder")
    with ThreadPoolExecutor(jobs or cpu_count()) as pool:  # Each thread waits for a process.
        marks = list(tqdm(pool.map(attempt, files), "Marking", len(files), unit=" notebooks"))
    names = (PurePosixPath(path.relative_to(folder).as_posix()) for path in files)
    return dict(zip(names, marks, strict=True))


def write_grades(marks: Marks, path: Path | None) -> None:
    """A row for each file, and after the totals a column for each check."""
    earned = [
        {
            f"{mark.assignment} #{number}: {check.title}": 0 if fault else check.points
            for number, (check, fault) in enumerate(mark.outcomes, 1)
        }
        for mark in marks.values()
    ]
    checks = list(dict.fromkeys(title for points in earned for title in points))
    checks.sort(key=lambda title: title.partition(" #")[0])
    header = ["file", "assignment", "points", "out_of", "feedback", "student", "student_id", "late"]
    rows: list[Row] = []
    for (file, mark), points in zip(marks.items(), earned, strict=True):
        totals = str(file), mark.assignment, mark.points, mark.out_of or "", mark.feedback()
        rows.append((*totals, *student(file), *(points.get(title, "") for title in checks)))
    write_sheet([*header, *checks], rows, path)


def write_feedback(marks: Marks, folder: Path) -> None:
    """A text file for each hand-in, under its own name, by which a course site knows its owner."""
    for file, mark in marks.items():
        path = folder / file.with_suffix(".feedback.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{mark.report()}\n", encoding="utf-8")


def write_leaderboard(marks: Marks, path: Path) -> None:
    """The hand-ins that have a score, best first within each language. Ties share a rank."""
    scored = sorted(
        (mark.assignment, mark.language, -mark.score, student(file))
        for file, mark in marks.items()
        if mark.score is not None
    )
    rows = []
    for assignment, language, loss, who in scored:
        rank = 1 + sum(other[:2] == (assignment, language) and other[2] < loss for other in scored)
        rows.append((rank, who.name, who.id, round(-loss, 4), assignment, language))
    write_sheet(["rank", "student", "student_id", "score", "assignment", "language"], rows, path)


def _is_all_they_sent(path: Path, folder: Path) -> bool:
    """A student who sent a PDF and no notebook gets a row that says so."""

    def owner(file: Path) -> str:
        return student(PurePosixPath(file.relative_to(folder).as_posix())).id

    return bool(who := owner(path)) and who not in map(owner, path.parent.glob("*.ipynb"))
