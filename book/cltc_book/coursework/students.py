"""Whose file each is, as far as the names in a class's download tell."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

# These course sites give a file, or its folder, a name that nobody would type.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r".+_(?P<name>[^_]+)_attempt_\d{4}(-\d\d){5}")
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - ")
# Canvas's names are the student, their number and the upload's number, which a person might type.
_CANVAS = re.compile(r"(?P<name>[^\W\d]\w*?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<upload>\d+)_")
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)_(?P<upload>\d+)_")

# Names of files and folders that say what is inside, and not whose it is.
_IMPERSONAL = re.compile(
    r"""
    (hw|homework|assignment|exercise|lab|week|section|untitled) ([ _-]? \d{1,2} | [ _-] [a-z])?
    | (submission|handin|hand-in|download|student|notebook|solution|answer) s?
    | work | report | draft | final | late | \(empty\)
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Student(NamedTuple):
    """Who handed a file in. Only a course site gives an ``id``, or says that the work was late."""

    name: str
    id: str = ""
    late: bool = False

    def key(self) -> tuple[str, str]:
        """What all of one student's files have in common."""
        return self.name.casefold(), self.id


def owners(files: Sequence[PurePosixPath], assignments: Sequence[str] = ()) -> list[Student]:
    """The student behind each file of one download.

    A course site's name settles it. Otherwise students are told apart where the paths first
    differ, passing over names such as ``submissions``, ``hw1`` and those of the ``assignments``.

    >>> files = ["cs101/s101.ipynb", "cs101/s102/hw1/mine.ipynb"]
    >>> [student.name for student in owners([PurePosixPath(file) for file in files])]
    ['s101', 's102']
    """
    routes = [_personal_parts(file, assignments) for file in files]
    # A list of the class, lying beside the folder of all the work, must not look like a student.
    without_loose_files = [
        route if is_notebook(file) else [part for part in route if part != file.name]
        for file, route in zip(files, routes, strict=True)
    ]
    depth = _depth_of_first_difference(without_loose_files)
    if depth is None:
        depth = _depth_of_first_difference(routes)

    students = []
    for file, route in zip(files, routes, strict=True):
        part = _students_part(file, route, depth)
        students.append(_from_course_site(file, part) or Student(_name(part, file)))
    return students


def is_notebook(file: PurePosixPath) -> bool:
    """Whether the file is named as a notebook."""
    return file.suffix.lower() == ".ipynb"


def _is_file(part: str, file: PurePosixPath) -> bool:
    """Whether a part of the path is the file, or a student's zip file that holds it."""
    return part == file.name or part.lower().endswith(".zip")


def _name(part: str, file: PurePosixPath) -> str:
    """A file's name without its suffix, or a folder's whole name, which may be ``j.smith``."""
    return PurePosixPath(part).stem if _is_file(part, file) else part


def _personal_parts(file: PurePosixPath, assignments: Sequence[str]) -> list[str]:
    """The parts of the path that might name a student."""
    parts = []
    for part in file.parts:
        name = _name(part, file)
        if name not in assignments and not _IMPERSONAL.fullmatch(name):
            parts.append(part)
    return parts


def _depth_of_first_difference(routes: list[list[str]]) -> int | None:
    """How many folders wrap the whole class, or None if the paths never part."""
    for depth in range(max(map(len, routes), default=0)):
        if len({route[depth] for route in routes if len(route) > depth}) > 1:
            return depth
    return None


def _students_part(file: PurePosixPath, route: list[str], depth: int | None) -> str:
    """The part of the path that stands for the student."""
    if depth is None:  # All is one student's, whose name is likelier on a folder than on a file.
        folders = [part for part in route if part != file.name]
        return folders[-1] if folders else file.name
    if depth < len(route):
        return route[depth]
    return file.name


def _from_course_site(file: PurePosixPath, students_part: str) -> Student | None:
    for part in file.parts:
        for pattern in (_MOODLE, _BLACKBOARD, _BRIGHTSPACE):
            if found := pattern.match(part):
                return Student(found["name"], found.groupdict().get("id", ""))

        found = _CANVAS_ANONYMOUS.match(part) or _CANVAS.match(part)
        if not found or not _is_file(part, file):
            continue
        name = found.groupdict().get("name", "anonymous")
        # Inside a student's own folder, short numbers are a date, as in ridge_2024_10_05.ipynb.
        is_plausible = part == students_part or len(found["upload"]) >= 4
        if is_plausible and not _IMPERSONAL.fullmatch(name):
            return Student(name, found["id"], late=bool(found["late"]))
    return None
