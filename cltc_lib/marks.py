"""The one rule for replacing a file: it is ours if it carries our mark and is as we left it.

The mark is the SHA-256 digest of the bytes that were written, so any edit voids it. A plain table
has no room for it, and it is therefore kept in two places that the user never sees. The file's
extended attribute needs no home folder, but only Linux offers it, and a plain copy drops it. The
user's state folder knows the file under any name, but only on this computer. Either is enough.
"""

import hashlib
import os
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from cltc_lib import limits
from cltc_lib.errors import InputError

_ATTRIBUTE = "user.cltc.sha256"
_NO_DATE = zipfile.ZipInfo().date_time


def sha256(path: Path) -> str:
    """The hexadecimal SHA-256 digest of a file."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def mark(path: Path) -> None:
    """Record that we wrote this file. If nothing can hold the mark, the file counts as foreign."""
    digest = sha256(path)
    if hasattr(os, "setxattr"):
        with suppress(OSError):
            os.setxattr(path, _ATTRIBUTE, digest.encode())
    with suppress(OSError):
        _register().mkdir(parents=True, exist_ok=True)
        (_register() / digest).touch()


def is_ours(path: Path) -> bool:
    """Whether we wrote this file, and nobody has changed a byte of it since."""
    digest = sha256(path)
    if hasattr(os, "getxattr"):
        with suppress(OSError):
            if os.getxattr(path, _ATTRIBUTE) == digest.encode():
                return True
    with suppress(OSError):
        if (_register() / digest).exists():
            return True
    return _is_intact_model(path)


def may_replace(path: Path) -> bool:
    """Whether nobody's work would be lost: the file is absent, empty or ours."""
    if not path.exists():
        return True
    return path.is_file() and (path.stat().st_size == 0 or is_ours(path))


def refuse_to_lose(path: Path) -> None:
    """Raise :class:`~cltc_lib.errors.InputError` unless we :func:`may_replace` the file."""
    if not may_replace(path):
        raise InputError(
            f"{path}: was changed after cltc wrote it, or has no mark of cltc's, and would be "
            "lost; choose another name, or delete it first"
        )


def _register() -> Path:
    """A folder with an empty file for each digest. It holds neither names nor text."""
    return user_state_path("cltc") / "written"


def _is_intact_model(path: Path) -> bool:
    """A model carries a mark of its own, from any computer and any release.

    Its archive starts with ``model.json``, holds a checksum of each member, and dates none of
    them, whereas a program that adds or changes a member dates it.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            limits.check_unpacked_size(archive, limits.MODEL_BYTES, path, "")
            with archive.open("model.json") as description:
                is_model = b'"format": "cltc-model"' in description.read(100)
            is_undated = all(member.date_time == _NO_DATE for member in members)
            return is_model and is_undated and archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError):
        return False
