"""Finding what each student handed in, in a folder or a zip file."""

import io
import os
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from cltc_book.coursework.students import Student, is_notebook, owners
from cltc_lib.errors import InputError
from cltc_lib.limits import check_unpacked_size

_UNPACKED_BYTES = 1_000_000_000
# What zipfile raises for a file that is cut short, corrupt, or locked with a password.
_UNREADABLE = (BadZipFile, EOFError, RuntimeError, zlib.error)
# What editors, operating systems, course sites and the marker leave beside students' work.
_CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|index\.html|readme(\.md|\.txt)?"
    r"|submission_metadata\.yml|.*\.feedback\.txt",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Submission:
    """One row of the grade sheet: a notebook, or the first file of a student who sent none.

    ``name`` is its path within the download, and ``notebook`` is where it can be read.
    """

    name: PurePosixPath
    student: Student
    notebook: Path | None


class _Entry(NamedTuple):
    name: PurePosixPath
    notebook: Path | None = None
    is_folder: bool = False


def collect(
    download: Path, scratch: Path, assignments: Sequence[str] = (), leave_out: Collection[Path] = ()
) -> list[Submission]:
    """Every notebook of a folder, a zip file or a single file, and every student without one.

    Zipped notebooks are unpacked into ``scratch``. Files and folders in ``leave_out`` are the
    teacher's own.
    """
    entries = _files(list(_entries(download, scratch, leave_out)))
    students = owners([entry.name for entry in entries], assignments)
    has_row = {
        student.key() for entry, student in zip(entries, students, strict=True) if entry.notebook
    }
    submissions = []
    taken: set[str] = set()
    for entry, student in zip(entries, students, strict=True):
        if entry.notebook or student.key() not in has_row:
            has_row.add(student.key())
            submissions.append(Submission(_unused(entry.name, taken), student, entry.notebook))
    return submissions


def is_zip(path: Path | PurePosixPath) -> bool:
    """Whether the file is named as a zip file."""
    return path.suffix.lower() == ".zip"


def _entries(download: Path, scratch: Path, leave_out: Collection[Path]) -> Iterator[_Entry]:
    if download.is_dir():
        yield from _in_folder(download, scratch, {path.resolve() for path in leave_out})
    elif is_zip(download):
        try:
            with download.open("rb") as stream:
                yield from _in_zip(stream, scratch, download)
        except _UNREADABLE:
            raise InputError(
                f"{download}: this zip file is damaged or has a password; download it again"
            ) from None
    else:
        yield _Entry(PurePosixPath(download.name), download)


def _in_folder(top: Path, scratch: Path, leave_out: set[Path]) -> Iterator[_Entry]:
    def is_wanted(path: Path) -> bool:
        return not _CLUTTER.fullmatch(path.name) and path.resolve() not in leave_out

    for parent, folders, files in os.walk(top):
        # os.walk goes on into the folders that stay in this list.
        folders[:] = [name for name in folders if is_wanted(Path(parent, name))]
        for path in filter(is_wanted, (Path(parent, name) for name in folders + files)):
            name = PurePosixPath(path.relative_to(top).as_posix())
            if path.is_dir():
                yield _Entry(name, is_folder=True)
            elif is_zip(name):
                yield from _in_students_zip(path.read_bytes(), name, scratch)
            else:
                yield _Entry(name, path if is_notebook(name) else None)


def _in_zip(
    stream: IO[bytes], scratch: Path, source: object, *, open_zips: bool = True
) -> Iterator[_Entry]:
    """Each notebook is unpacked under a new name, so that none can replace another."""
    try:
        archive = ZipFile(stream, metadata_encoding="utf-8")  # macOS does not say that it is.
    except UnicodeDecodeError:
        archive = ZipFile(stream)
    check_unpacked_size(archive, _UNPACKED_BYTES, source, "unpack it, and mark the folder")
    for member in archive.infolist():
        # The name becomes that of a feedback file, so it must not lead out of their folder.
        parts = re.split(r"[/\\]", member.filename.replace(":", "_"))
        name = PurePosixPath(*[part for part in parts if part != ".."])
        clutter = [n for n, part in enumerate(name.parts) if _CLUTTER.fullmatch(part)]
        if clutter:
            yield _Entry(PurePosixPath(*name.parts[: clutter[0]]), is_folder=True)
        elif member.filename.endswith(("/", "\\")):
            yield _Entry(name, is_folder=True)
        elif is_zip(name) and open_zips:
            yield from _in_students_zip(archive.read(member), name, scratch)
        elif is_notebook(name):
            with NamedTemporaryFile(dir=scratch, delete=False) as unpacked:
                unpacked.write(archive.read(member))
            yield _Entry(name, Path(unpacked.name))
        else:
            yield _Entry(name)


def _in_students_zip(content: bytes, name: PurePosixPath, scratch: Path) -> list[_Entry]:
    """The notebooks in it, as if it were a folder, or else the zip file itself."""
    try:
        inside = list(_in_zip(io.BytesIO(content), scratch, name, open_zips=False))
    except (*_UNREADABLE, InputError):  # One student's file must not stop the class's marking.
        inside = []
    notebooks = [_Entry(name / entry.name, entry.notebook) for entry in inside if entry.notebook]
    return notebooks or [_Entry(name)]


def _files(entries: list[_Entry]) -> list[_Entry]:
    """The files in order, with a stand-in for each empty folder, which may be a student's."""
    files = [entry for entry in entries if not entry.is_folder]
    parents = {parent for entry in entries for parent in entry.name.parents}
    folders = {entry.name for entry in entries if entry.is_folder and entry.name.parts}
    files += [_Entry(folder / "(empty)") for folder in folders - parents]
    return sorted(files, key=lambda entry: entry.name)


def _unused(name: PurePosixPath, taken: set[str]) -> PurePosixPath:
    """The name, numbered if need be so that its feedback file is its own on any file system."""
    candidate, copy = name, 1
    while (key := str(candidate.with_suffix("")).casefold()) in taken:
        copy += 1
        candidate = name.with_stem(f"{name.stem} ({copy})")
    taken.add(key)
    return candidate
