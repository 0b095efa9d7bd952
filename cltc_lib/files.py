"""Writing files so that a failed run leaves the old ones whole, and naming their contents."""

import errno
import hashlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_WRITE_FAILURES = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS}
_STEM_CHARACTERS = 50  # of a name, so that the scratch file's is never too long


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of ``path`` if the block ends without error.

    A replaced file keeps its permissions. The scratch file stands in plain view beside it, and not
    in a temporary folder, whose private permissions Windows would pass on to the result.
    """
    path = Path(path)
    mark = f".partial-{secrets.token_hex(4)}"
    scratch = path.with_name(path.stem[:_STEM_CHARACTERS] + mark + path.suffix)
    try:
        yield scratch
        if path.exists():
            _copy_permissions(path, scratch)
        scratch.replace(path)
    except OSError as error:
        # A failed write names no file, or the scratch one, which means nothing to the user.
        is_nameless = not error.filename and error.errno in _WRITE_FAILURES
        if is_nameless or mark in str(error.filename):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def writing(path: str | Path) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes take the place of ``path`` if the block ends without error.

    This is for users' data. The bytes gather in a file that has no name, so the system removes
    them even if the process is killed. A link is followed, not replaced.
    """
    path = Path(path).resolve()
    with replacing(path) as scratch, tempfile.TemporaryFile(dir=path.parent) as gathered:
        yield gathered
        gathered.seek(0)
        if path.exists():
            scratch.touch(mode=0o600)  # The old file may be private, so the copy starts so.
        with scratch.open("wb") as stream:
            shutil.copyfileobj(gathered, stream)


def sha256(path: Path) -> str:
    """The hexadecimal SHA-256 digest of a file."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _copy_permissions(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only a member of the group may give a file to it.
            os.chown(new, -1, old.stat().st_gid)
    with suppress(OSError):  # Some file systems, such as a memory stick's, have no permissions.
        shutil.copymode(old, new)
