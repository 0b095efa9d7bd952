"""From a file to numbered lines of sound text, and from a fault in one of them to a message."""

import gzip
import io
import re
import warnings
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from cltc_lib import limits
from cltc_lib.errors import InputError, InputWarning

JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
"""How a JSON object, or an array of them, begins."""

_CHUNK_BYTES = 1 << 20
_PLACES_SHOWN = 5
_QUOTED_CHARACTERS = 40
_SOUND_CHARACTERS = 200_000  # A file with so much accented text and none garbled is not garbled.

_BINARY_ENDINGS = {
    ".7z", ".apkg", ".bz2", ".doc", ".docx", ".dta", ".epub", ".feather", ".numbers",
    ".ods", ".odt", ".pages", ".parquet", ".pdf", ".pkl", ".pptx", ".rar", ".rds", ".rtf", ".sav",
    ".sqlite", ".tar", ".tgz", ".xls", ".xlsb", ".xz", ".zip",
}  # fmt: skip
# These are text, but their lines are not documents or pairs of words.
_STRUCTURED_ENDINGS = {
    ".arff", ".bib", ".conll", ".conllu", ".dsl", ".eaf", ".eml", ".flextext", ".htm", ".html",
    ".ipynb", ".js", ".lift", ".mbox", ".po", ".py", ".sql", ".srt", ".tbx", ".tei", ".tex",
    ".tmx", ".toml", ".vtt", ".xdxf", ".xlf", ".xliff", ".xml", ".yaml", ".yml",
}  # fmt: skip
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\.?"
_TIME = r"\d{1,2}[:.]\d\d([:.]\d\d)?(\s?[ap]\.?\s?m\.?)?"
_STRUCTURED_STARTS = {
    "XML or HTML": r"<\?xml|<!doctype|<html|<[a-z][\w:-]*(\s[^<>]*)?>\s*\n\s*<",
    "a chat export": (
        rf"\[{_DATE},? {_TIME}\] |\[{_TIME}(, {_DATE})?\] |{_DATE},? {_TIME} - "
        rf"|[^\n]{{1,60}}, \[{_DATE} {_TIME}\]\n"
    ),
    "a script": r"(window\.|module\.|var |let |const |export )[\w$. ]*=\s*[\[{]\s*[\[{\"\n]|#!/",
    "a file of subtitles": r"WEBVTT|\d+\s*\n[\d:,.]+ --> ",
    "a mailbox": r"From \S+ +\w{3} \w{3} +\d+ \d\d:|(Return-Path|Delivered-To|MIME-Version): ",
    "RTF": r"\{\\rtf",
    "PDF": r"%PDF-",
}


class Line(NamedTuple):
    """A line's number, from 1, and its text with the line break."""

    number: int
    text: str


class Notes:
    """Doubts about one file, gathered so that each kind gives one warning."""

    def __init__(self, name: object) -> None:
        self.name = name
        self.sheet: str | None = None  # The one being read, where a workbook gives several.
        self._counts: Counter[str] = Counter()
        self._places: defaultdict[str, list[str]] = defaultdict(list)

    def line(self, number: int) -> str:
        """The place of a line or row, for a message."""
        return f"sheet {self.sheet!r}, line {number}" if self.sheet else f"line {number}"

    def fault(self, place: int | str, message: str) -> InputError:
        """The error for a place in the file, or for the line of this number."""
        if isinstance(place, int):
            place = self.line(place)
        return InputError(f"{self.name}, {place}: {message}")

    def add(self, kind: str, place: str) -> None:
        """Count one case. The first few of a kind will be shown."""
        self._counts[kind] += 1
        if self._counts[kind] <= _PLACES_SHOWN:
            self._places[kind].append(place)

    def forget(self, kind: str) -> None:
        """Drop the cases of one kind, which have turned out to be harmless."""
        self._counts.pop(kind, None)

    def warn(self) -> None:
        """Give the warnings."""
        for kind, total in self._counts.items():
            shown = ", ".join(self._places[kind])
            if total > _PLACES_SHOWN:
                shown += f", ... {total} in all"
            warnings.warn(f"{self.name}: {kind}: {shown}", InputWarning, stacklevel=2)


class Mender:
    """Repairs the texts of one file that was once opened in the wrong encoding and saved again.

    >>> Mender(Notes("a.csv")).mended("El niÃ±o ganÃ³", "line 1")
    'El niño ganó'
    """

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._is_garbled = False
        self._characters_tried = 0
        # ftfy is several times slower than all the rest of `cltc predict`, so it is spared the
        # remainder of a long file whose start was sound.
        self.is_satisfied = False

    def mended(self, text: str, place: str) -> str:
        """The text as it was before it was garbled."""
        if self.is_satisfied or text.isascii():
            return text
        import ftfy

        self._characters_tried += len(text)
        # ftfy would take "Â ", a word of Sango and Sicilian, for a damaged no-break space.
        unspaced = text.replace(" ", "\0")
        mended = ftfy.fix_encoding(unspaced)
        if mended == unspaced:
            self.is_satisfied = self._characters_tried > _SOUND_CHARACTERS and not self._is_garbled
            return text
        self._is_garbled = True
        self._notes.add("text garbled by a wrong encoding was repaired", place)
        return mended.replace("\0", " ").lstrip("\ufeff")


def quoted(text: str) -> str:
    """The start of a text, fit for a message of one line."""
    if len(text) > _QUOTED_CHARACTERS:
        text = text[:_QUOTED_CHARACTERS] + "..."
    return repr(text)


def suffix(path: Path) -> str:
    """The ending that names a file's format, which comes before any ``.gz``."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_lines(path: Path, encoding: str) -> Iterator[Line]:
    """The numbered lines of a text file, one at a time."""
    if suffix(path) in _BINARY_ENDINGS:
        raise InputError(f"{path}: {suffix(path)} files are not read; save it as text, CSV or xlsx")
    _unpacked_size(path)  # This refuses a file that is packed too tightly.
    with opened(path) as stream:
        # A lexicon from Toolbox is text, but is named .db too.
        if suffix(path) == ".db" and stream.peek().startswith(b"SQLite format 3\0"):
            raise InputError(f"{path}: SQLite .db files are not read; save it as text, CSV or xlsx")
        yield from decoded(stream, path, encoding)


def mended_lines(lines: Iterator[Line], notes: Notes, together: int = 1) -> Iterator[Line]:
    """The lines, with garbled text repaired. Short ones are better judged many ``together``."""
    mender = Mender(notes)
    for first in lines:
        if mender.is_satisfied:
            yield first
            yield from lines
            return
        if together == 1 and first.text.isascii():
            yield first
            continue
        block = [first, *islice(lines, together - 1)]
        text = "".join(line.text for line in block)
        place = f"line {first.number}" if together == 1 else f"from line {first.number}"
        mended = mender.mended(text, place)
        if mended == text:
            yield from block
            continue
        for line, part in zip(block, io.StringIO(mended), strict=False):
            yield Line(line.number, part)


def refuse_other_formats(path: Path, top: list[Line], cure: str) -> None:
    """Refuse mark-up, a chat export or a script, whose lines would pass for plain text."""
    if suffix(path) in _STRUCTURED_ENDINGS:
        ending = suffix(path)
        raise InputError(f"{path}: {ending[1:].upper()} files ({ending}) are not read; {cure}")
    start = start_of(top).lstrip().lstrip("\u200e")  # WhatsApp opens with a left-to-right mark.
    for name, pattern in _STRUCTURED_STARTS.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise InputError(f"{path}: this is {name}, which is not read; {cure}")


def start_of(top: list[Line]) -> str:
    """Enough of the first lines to tell their format by."""
    return "".join(line.text[:200] for line in top)


def check_json_size(path: Path) -> None:
    """Refuse JSON that is too large to be parsed at once."""
    if _unpacked_size(path, enough=limits.JSON_BYTES) > limits.JSON_BYTES:
        problem = f"JSON past the limit of {limits.JSON_BYTES:,} bytes"
        raise InputError(f"{path}: {problem}; save it as JSON Lines, one record a line")


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file, unpacked if its name ends in ``.gz``. A dash is standard input."""
    with _reporting_faults(path):
        raw: Any
        if str(path) == "-":
            raw = io.FileIO(0, closefd=False)
        elif path.suffix.lower() == ".gz":
            raw = gzip.GzipFile(path)
        else:
            raw = io.FileIO(path)
        with io.BufferedReader(raw, _CHUNK_BYTES) as stream:
            yield stream


def decoded(stream: io.BufferedReader, path: Path, encoding: str) -> Iterator[Line]:
    """The lines of an open file, with no byte-order mark and one kind of line break."""
    try:
        reader = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    except LookupError:
        raise InputError(f"{path}: unknown --encoding {encoding!r}; try cp1252 or utf-16") from None
    fault = Notes(path).fault
    with reader:
        for number in count(1):
            try:
                text = reader.readline(limits.LINE_LENGTH + 1)
                is_too_long = len(text) > limits.LINE_LENGTH
                if is_too_long and _is_json_line(text, path):
                    check_json_size(path)
                    text += "" if text.endswith("\n") else reader.readline(limits.JSON_BYTES)
                    is_too_long = False
                text.encode()  # Fails on the marks that stand for undecoded bytes.
            except UnicodeError:
                cure = "save it as UTF-8, or name its encoding with --encoding"
                problem = f"not {encoding} text; {cure}, such as cp1252 or utf-16"
                raise fault(number, problem) from None
            if not text:
                return
            if "\0" in text:
                cure = "remove it, or give --encoding if the file is in UTF-16"
                raise fault(number, f"holds a NUL character; {cure}")
            if is_too_long:
                limit = f"{limits.LINE_LENGTH:,} characters"
                raise fault(number, f"longer than the limit of {limit}; split it")
            yield Line(number, text.lstrip("\ufeff"))


def _is_json_line(text: str, path: Path) -> bool:
    """Whether a long line is JSON, which programs often write with no line break at all."""
    return suffix(path) == ".json" or bool(JSON_START.match(text[:1000].lstrip("\ufeff")))


def _unpacked_size(path: Path, enough: float = float("inf")) -> int:
    """The bytes in a file, counted until there are ``enough``, and without keeping any."""
    if not path.is_file():  # A pipe can be read only once.
        return 0
    if path.suffix.lower() != ".gz":
        return path.stat().st_size
    size = 0
    with _reporting_faults(path), path.open("rb") as packed, gzip.open(packed) as stream:
        while size <= enough and (chunk := stream.read(_CHUNK_BYTES)):
            size += len(chunk)
            limits.check_packing(packed.tell(), size, path, "if it is real data, unpack it first")
    return size


@contextmanager
def _reporting_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a whole gzip file; fetch or pack it again") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path") from error
