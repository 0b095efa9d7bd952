"""Reading word vectors: word2vec text and binary, GloVe, fastText ``.vec``, and gensim's own."""

import io
import math
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, count, islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cltc_lib import limits
from cltc_lib.errors import InputError
from cltc_lib.readers.lines import Line, Notes, decoded, opened, quoted, suffix
from cltc_lib.text import language_code, normalise
from cltc_lib.vectors import Vectors

_HEADER = r"[ \t]*([0-9]{1,30})[ \t]+([0-9]{1,30})[ \t\r]*\n"  # Words, then dimensions.
_GAP = re.compile(r"[ \t]+")
_WORD_BYTES = 10_000  # A binary entry whose word is longer has lost its place.
_BLOCK_LINES = 200  # NumPy parses so many at once.
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_OTHER_FORMATS = {
    b"\xba\x16\x4f\x2f": "a fastText model; use the .vec file that goes with it",
    b"\x80": "a pickle, which is not opened; export it with gensim's save_word2vec_format",
    b"PK\x03\x04": "a zip archive; unpack it first",
    b"\x1f\x8b": "gzipped; end its name in .gz",
}


class _Entry(NamedTuple):
    place: str
    written: str
    """The word, before it is normalised."""
    vector: np.ndarray


def read_vectors(
    path: str | Path,
    *,
    language: str | None = None,
    limit: int | None = None,
    encoding: str = "utf-8",
) -> Vectors:
    """The vectors in a file, unscaled, under normalised words. Reading stops at ``limit`` words.

    Where several words have one normal form, such as ``The`` and ``the``, the first is kept.
    """
    path = Path(path)
    notes = Notes(path)
    with opened(path) as stream:
        start = stream.peek()
        for magic, what in _OTHER_FORMATS.items():
            if start.startswith(magic):
                raise InputError(f"{path}: this is {what}")
        if _is_binary(start, path):
            entries = _binary_entries(stream, encoding, notes)
        else:
            entries = _text_entries(decoded(stream, path, encoding), limit, notes)
        return _collect(entries, language, limit, notes)


def from_keyed_vectors(kv: Any, language: str | None = None, limit: int | None = None) -> Vectors:
    """The same from gensim's ``KeyedVectors``, which is left as it was."""
    rows = enumerate(zip(kv.index_to_key, kv.vectors, strict=True), 1)
    entries = (
        _Entry(f"entry {i}", str(word), vector) for i, (word, vector) in rows if word is not None
    )
    return _collect(entries, language, limit, Notes("KeyedVectors"))


def _collect(
    entries: Iterable[_Entry], language: str | None, limit: int | None, notes: Notes
) -> Vectors:
    language = language_code(language)
    if limit is not None and limit < 1:
        raise InputError(f"{notes.name}: the limit on words must be at least 1, not {limit}")
    words: dict[str, None] = {}  # A set that keeps its order.
    numbers = bytearray()  # It grows with what is really there, whatever the header declares.
    for place, written, vector in entries:
        word = normalise(written, language)
        largest = float(np.abs(vector).max())
        if not math.isfinite(largest):
            problem = f"the vector of {quoted(written)} is not finite"
            raise notes.fault(place, f"{problem}; mend or remove it")
        if unusable := _unusable(word, largest, words):
            notes.add(f"{unusable} were left out", f"{quoted(written)} ({place})")
            continue
        words[word] = None
        numbers += vector.astype(np.float32, copy=False).tobytes()
        if len(words) == limit:
            break
    if not words:
        raise InputError(f"{notes.name}: no vectors; each line needs a word and then its numbers")
    notes.warn()
    return Vectors(tuple(words), np.frombuffer(numbers, np.float32).reshape(len(words), -1))


def _unusable(word: str, largest: float, earlier: Container[str]) -> str | None:
    """The kind of unusable entries that this one belongs to, if any."""
    if word in earlier:
        return "words that repeat an earlier one, once normalised,"
    if not word.strip():
        return "blank words"
    if largest == 0:
        return "vectors of zeros"
    return None


def _check_size(words: int, dimensions: int, line: int, notes: Notes) -> None:
    if words > limits.WORDS:
        problem = f"declares {words:,} words, past the limit of {limits.WORDS:,}"
        raise notes.fault(line, f"{problem}; mend the header")
    if not 1 <= dimensions <= limits.DIMENSIONS:
        problem = f"{dimensions} dimensions, outside the limits of 1 to {limits.DIMENSIONS:,}"
        raise notes.fault(line, f"{problem}; each line needs a word and then its numbers")


def _note_count(declared: int, found: int, notes: Notes) -> None:
    if declared != found:
        notes.add("the header's count is wrong", f"{declared} words declared, {found} found")


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _final_numbers(fields: list[str]) -> int:
    """How many of the fields at the end are numbers."""
    return len(list(takewhile(_is_number, reversed(fields))))


def _is_binary(start: bytes, path: Path) -> bool:
    """Whether a header is followed by raw floats, and not by a row of text."""
    header = re.match(_HEADER.encode(), start)
    if not header:
        return False
    dimensions = int(header[2])
    first_row, _, _ = start[header.end() :].partition(b"\n")
    if _final_numbers(first_row.decode("latin-1").split()) >= dimensions:
        return False
    return suffix(path) == ".bin" or _CONTROL_BYTE.search(start[:4096]) is not None


def _binary_entries(stream: io.BufferedReader, encoding: str, notes: Notes) -> Iterator[_Entry]:
    """word2vec's binary format: each entry is a word, a space, and its numbers as raw floats."""
    declared, dimensions = map(int, stream.readline().split())
    _check_size(declared, dimensions, 1, notes)
    vector_bytes = 4 * dimensions
    buffer = b""
    start = 0  # Where the next entry begins in the buffer.
    for number in count(1):
        place = f"entry {number}"
        if len(buffer) - start < _WORD_BYTES + vector_bytes:
            buffer = buffer[start:] + stream.read(1 << 20)
            start = 0
        space = buffer.find(b" ", start, start + _WORD_BYTES)
        if space < 0 and not buffer[start:].strip():
            _note_count(declared, number - 1, notes)
            return
        word = buffer[start:space].lstrip(b"\r\n")
        start = space + 1 + vector_bytes
        if space < 0 or start > len(buffer) or b"\0" in word:
            problem = f"not a word and {dimensions} numbers; the file is cut or damaged"
            raise notes.fault(place, f"{problem}, so fetch or save it again")
        try:
            written = word.decode(encoding)
        except UnicodeError:
            notes.add(f"words that are cut or not {encoding} (see --encoding) were left out", place)
            continue
        except LookupError:
            raise InputError(f"{notes.name}: unknown --encoding {encoding!r}; try cp1252") from None
        vector = np.frombuffer(buffer, "<f4", count=dimensions, offset=space + 1)
        yield _Entry(place, written, vector)


def _text_entries(lines: Iterator[Line], limit: int | None, notes: Notes) -> Iterator[_Entry]:
    """A word and its numbers on each line, perhaps under a header."""
    lines = (line for line in lines if not line.text.isspace())
    first = next(lines, None)
    if first is None:
        return
    header = re.fullmatch(_HEADER, first.text.rstrip() + "\n")
    if header:
        declared, dimensions = int(header[1]), int(header[2])
    else:
        declared, dimensions = 0, _final_numbers(_fields(first.text.strip())[1:])
        lines = chain([first], lines)
    _check_size(declared, dimensions, first.number, notes)

    found = 0
    block_size = min(limit or _BLOCK_LINES, _BLOCK_LINES)
    while block := list(islice(lines, block_size)):
        found += len(block)
        if regular := _regular_block(block, dimensions):
            yield from regular
        else:
            yield from (_entry(line, dimensions, notes) for line in block)
        if not block[-1].text.endswith("\n"):
            kind = "the last line has no line break, so its last number may be cut"
            notes.add(kind, f"line {block[-1].number}")
    if header:
        _note_count(declared, found, notes)


def _regular_block(block: list[Line], dimensions: int) -> list[_Entry]:
    """Many lines at the speed of NumPy's parser; nothing if one of them needs a closer look."""
    parts = [_GAP.split(line.text, maxsplit=1) for line in block]
    if not all(len(part) == 2 and part[0] and part[1].strip() for part in parts):
        return []
    words, numbers = zip(*parts, strict=True)
    try:
        matrix = np.loadtxt(numbers, np.float32, comments=None, ndmin=2)
    except ValueError:
        return []
    if matrix.shape != (len(block), dimensions):
        return []
    rows = zip(block, words, matrix, strict=True)
    return [_Entry(f"line {line.number}", word, vector) for line, word, vector in rows]


def _fields(text: str) -> list[str]:
    """The fields of a line. All that stands before a tab is the word, spaces or not."""
    word, tab, numbers = text.partition("\t")
    if tab and word:
        return [word.strip(" "), *numbers.split()]
    return _GAP.split(text)


def _entry(line: Line, dimensions: int, notes: Notes) -> _Entry:
    """One line, whose word may hold spaces."""
    fields = _fields(line.text.rstrip())
    found = _final_numbers(fields[1:])
    if not fields[0] and found == dimensions + 1:  # An indented word that looks like a number.
        found = dimensions
    if found != dimensions:
        problem = f"{dimensions} numbers expected and {found} found"
        cure = "mend or remove the line, or fetch the file again"
        raise notes.fault(line.number, f"{problem}; {cure}")
    with np.errstate(over="ignore"):  # A number too large becomes inf, which is refused later.
        vector = np.array([float(field) for field in fields[-dimensions:]], np.float32)
    word = " ".join(fields[:-dimensions]).strip(" ")
    return _Entry(f"line {line.number}", word, vector)
