"""Writing files so that a failed run leaves the old ones whole, and naming their contents."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cltc_lib.marks import mark, refuse_to_lose, sha256

__all__ = ["amending", "replacing", "sha256", "writing"]

_WRITE_FAILURES = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS}
_STEM_CHARACTERS = 50  # of a name, so that the scratch file's is never too long


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of ``path`` if the block ends without error.

    Nothing is checked or marked, so this is for files that only we use, such as the cache's.
    A replaced file keeps its permissions. The scratch file stands in plain view beside it, and not
    in a temporary folder, whose private permissions Windows would pass on to the result.
    """
    path = Path(path)
    tag = f".partial-{secrets.token_hex(4)}"
    scratch = path.with_name(path.stem[:_STEM_CHARACTERS] + tag + path.suffix)
    try:
        yield scratch
        if path.exists():
            _copy_permissions(path, scratch)
        scratch.replace(path)
    except OSError as error:
        # A failed write names no file, or the scratch one, which means nothing to the user.
        is_nameless = not error.filename and error.errno in _WRITE_FAILURES
        if is_nameless or tag in str(error.filename):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


def writing(path: str | Path) -> AbstractContextManager[BinaryIO]:
    """A stream whose bytes take the place of ``path`` if the ``with`` block ends without error.

    This is for every file that a user asks for. It follows the rule of :mod:`cltc_lib.marks`: the
    new file is marked, and one that is not ours is refused. That happens at the end, so call
    :func:`cltc_lib.sheets.check_output` before long work. A link is followed, not replaced.
    """
    return _gathering(Path(path), as_ours=True)


def amending(path: str | Path) -> AbstractContextManager[BinaryIO]:
    """Like :func:`writing`, for a file that the user asked us to edit. It is then the user's."""
    return _gathering(Path(path), as_ours=False)


@contextmanager
def _gathering(path: Path, as_ours: bool) -> Iterator[BinaryIO]:
    """The bytes gather in a file with no name, which the system removes even after a kill."""
    real = path.resolve()
    with replacing(real) as scratch, tempfile.TemporaryFile(dir=real.parent) as gathered:
        yield gathered
        if as_ours:
            refuse_to_lose(path)
        gathered.seek(0)
        if real.exists():
            scratch.touch(mode=0o600)  # The old file may be private, so the copy starts so.
        with scratch.open("wb") as stream:
            shutil.copyfileobj(gathered, stream)
        if as_ours:
            mark(scratch)


def _copy_permissions(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only a member of the group may give a file to it.
            os.chown(new, -1, old.stat().st_gid)
    with suppress(OSError):  # Some file systems, such as a memory stick's, have no permissions.
        shutil.copymode(old, new)
