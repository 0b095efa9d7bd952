"""From a file to numbered lines, and from a fault in one of them to a message."""

import gzip
import io
import warnings
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from cltc_lib import limits
from cltc_lib.errors import InputError, InputWarning

Line = tuple[int, str]
"""A line's number, from 1, and its text with the line break."""


class Notes:
    """Doubts about one file, gathered so that each kind gives one warning."""

    def __init__(self, name: object) -> None:
        self.name = name
        self._counts: Counter[str] = Counter()
        self._places: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, kind: str, place: str) -> None:
        """Count one case. The first five of a kind will be shown."""
        self._counts[kind] += 1
        if self._counts[kind] <= 5:
            self._places[kind].append(place)

    def warn(self) -> None:
        """Give the warnings."""
        for kind, total in self._counts.items():
            shown = ", ".join(self._places[kind]) + (f", ... {total} in all" if total > 5 else "")
            warnings.warn(f"{self.name}: {kind}: {shown}", InputWarning, stacklevel=2)


def fault(name: object, line: int, message: str) -> InputError:
    """The error for one line of a file."""
    return InputError(f"{name}, line {line}: {message}")


def quoted(text: str) -> str:
    """The start of a text, fit for a message of one line."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def suffix(path: Path) -> str:
    """The ending that names a file's format, which comes before any ``.gz``."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file, unpacked if its name ends in ``.gz``. A dash is standard input."""
    try:
        raw: Any
        if str(path) == "-":
            raw = io.FileIO(0, closefd=False)
        else:
            raw = gzip.GzipFile(path) if path.suffix.lower() == ".gz" else io.FileIO(path)
        with io.BufferedReader(raw, 1 << 20) as stream:
            yield stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a whole gzip file; fetch or pack it again") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path") from error


def decoded(stream: io.BufferedReader, path: Path, encoding: str) -> Iterator[Line]:
    """The lines of an open file, with no byte-order mark and one kind of line break."""
    try:
        text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    except LookupError:
        raise InputError(f"{path}: unknown --encoding {encoding!r}; try cp1252 or utf-16") from None
    undecodable = (
        f"not {encoding} text; save it as UTF-8, or name its encoding with --encoding, "
        "such as cp1252 or utf-16"
    )
    with text:
        for number in count(1):
            try:
                line = text.readline(limits.LINE_LENGTH + 1)
                line.encode()  # Fails on the marks that stand for undecoded bytes.
            except UnicodeError:
                raise fault(path, number, undecodable) from None
            if not line:
                return
            if "\0" in line:
                cure = "remove it, or give --encoding if the file is in UTF-16"
                raise fault(path, number, f"holds a NUL character; {cure}")
            if len(line) > limits.LINE_LENGTH:
                limit = f"{limits.LINE_LENGTH:,} characters"
                raise fault(path, number, f"longer than the limit of {limit}; split it")
            yield number, line.lstrip("\ufeff")


def read_lines(path: Path, encoding: str) -> Iterator[Line]:
    """The numbered lines of a text file, one at a time."""
    if suffix(path) in (".xls", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".parquet", ".zip"):
        raise InputError(f"{path}: {suffix(path)} files are not read; save it as text, CSV or xlsx")
    with opened(path) as stream:
        yield from decoded(stream, path, encoding)
