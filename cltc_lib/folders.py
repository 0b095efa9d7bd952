"""Folders of many files, under the rule of :mod:`cltc_lib.marks`.

A command may delete what it no longer produces, so here the mark must also say which name a file
was written under. The folder holds it, in one hidden file with a line for each file written.
"""

import shutil
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from cltc_lib.errors import InputError
from cltc_lib.files import replacing, sha256

RECORD = ".cltc-written"
"""The hidden file. Leave it out of a copy that no command should replace."""


def check_folder(folder: Path, pattern: str = "*") -> None:
    """Refuse, before any work, a folder that :func:`update_folder` is likely to refuse.

    That is one in which a file of ours was changed, or one that holds visible files although we
    never wrote to it. Only names that match ``pattern`` count. Nothing is written.
    """
    _check_way(folder, folder)
    written = _written(folder)
    for name, path in _files(folder, pattern).items():
        is_edited = name in written and sha256(path) not in written[name]
        if is_edited or not (written or name.startswith(".")):
            raise _would_be_lost(path)


def update_folder(folder: Path, fresh: Path, stale: str | None = None) -> None:
    """Copy the files of the folder ``fresh`` into ``folder``, which is made if need be.

    If that would replace a file that is not ours, :class:`~cltc_lib.errors.InputError` is raised
    and nothing has changed. Files of ours that ``fresh`` lacks are deleted if their names match
    the pattern ``stale``, in which ``*`` matches ``/`` too. All other files stay as they are.
    """
    _check_way(folder, folder)
    written = _written(folder)
    sources = _files(fresh, "*")
    changed = {}
    for name, source in sources.items():
        path, digest = folder / name, sha256(source)
        _check_way(path.parent, folder)
        if path.is_file() and sha256(path) == digest:
            continue
        is_taken = path.exists() or path.is_symlink()
        if is_taken and not _is_ours(path, written.get(name, set())):
            raise _would_be_lost(path)
        changed[name] = digest

    # The record only grows, and does so first. A run that is cut short thus leaves every file
    # marked, and two runs that write different files need no lock.
    folder.mkdir(parents=True, exist_ok=True)
    lines = [f"{digest} {name}\n" for name, digest in changed.items()]
    with (folder / RECORD).open("ab") as record:
        record.write("".join(lines).encode())
    if stale is not None:
        for name, path in _files(folder, stale).items():
            if name in written and name not in sources and _is_ours(path, written[name]):
                _delete(path, folder)
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as scratch:
            shutil.copyfile(sources[name], scratch)


def _files(folder: Path, pattern: str) -> dict[str, Path]:
    """The files at any depth whose names match, by their names within the folder."""
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in found.items()
        if fnmatchcase(name, pattern) and path.name != RECORD and path.is_file()
    }


def _written(folder: Path) -> dict[str, set[str]]:
    """The digests of all that we have written under each name."""
    written: dict[str, set[str]] = {}
    if (folder / RECORD).exists():
        for line in (folder / RECORD).read_text("utf-8", errors="replace").splitlines():
            digest, _, name = line.partition(" ")
            written.setdefault(name, set()).add(digest)
    return written


def _is_ours(path: Path, digests: set[str]) -> bool:
    return path.is_file() and not path.is_symlink() and sha256(path) in digests


def _check_way(inner: Path, folder: Path) -> None:
    """Refuse a file that stands where a folder is needed, from ``folder`` down to ``inner``."""
    for path in (inner, *inner.parents):
        if path.is_relative_to(folder) and path.exists() and not path.is_dir():
            raise InputError(f"{path}: is a file, where a folder is needed; move it")


def _delete(path: Path, folder: Path) -> None:
    """Delete a file, and the folders within ``folder`` that this leaves empty."""
    path.unlink()
    with suppress(OSError):  # The first folder that is not empty ends the loop.
        for parent in path.relative_to(folder).parents[:-1]:
            (folder / parent).rmdir()


def _would_be_lost(path: Path) -> InputError:
    return InputError(
        f"{path}: was changed after cltc wrote it, or has no mark of cltc's, and would be lost; "
        "choose another folder, or move or delete it first"
    )
