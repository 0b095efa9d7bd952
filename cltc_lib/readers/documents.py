"""The documents in each kind of corpus file, one at a time."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from cltc_lib.errors import InputError
from cltc_lib.readers import one_hot
from cltc_lib.readers.delimited import (
    DELIMITERS,
    ONE_COLUMN,
    Row,
    delimited_rows,
    note_rows_above,
    split_line,
)
from cltc_lib.readers.labels import listed
from cltc_lib.readers.lines import Line, fault, quoted, read_lines, suffix
from cltc_lib.readers.records import Record, is_json, not_a_document, records
from cltc_lib.readers.request import Request
from cltc_lib.readers.workbooks import WORKBOOKS, workbook_rows

_TOP = 30  # lines in which the header is sought
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)(?: ,(?= ))?")
_CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")


class Document(NamedTuple):
    """One document. The ``label`` cell and ``id`` are None where the file has no such column."""

    place: str
    text: str
    label: str | list[str] | None = None
    id: str | None = None


def documents(request: Request) -> Iterator[Document]:
    """The documents of a folder, a workbook, JSON, fastText's format, a table or plain lines."""
    path = request.path
    if path.is_dir():
        return _from_folder(request)
    if suffix(path) in WORKBOOKS:
        return _from_workbook(request)
    lines = dropwhile(lambda line: not line[1].strip(), read_lines(path, request.encoding))
    top = list(islice(lines, _TOP))
    if not top:
        return iter(())
    if is_json(path, top):
        return _from_json(request, records(path, top, lines))
    if _FASTTEXT_LABEL.search(top[0][1]):
        return _from_fasttext(request, chain(top, lines))
    return _from_text(request, top, lines)


def _label_cell(value: object) -> str | list[str]:
    return list(map(_string, listed(value))) if isinstance(value, list | dict) else _string(value)


def _ticked(request: Request, place: str, classes: list[str], row: Mapping) -> list[str]:
    """The classes whose one-hot columns say yes."""
    for name in classes:
        if one_hot.flag(row.get(name)) is None:
            problem = f"the one-hot column {name!r} holds {quoted(str(row[name]))}"
            raise InputError(f"{request.path}, {place}: {problem}; write 0 or 1")
    return [one_hot.class_name(name) for name in classes if one_hot.flag(row.get(name))]


def _string(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("a nested value")
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="replace").decode().strip()  # JSON may hold half an emoji


def _from_folder(request: Request) -> Iterator[Document]:
    root = request.path
    files = sorted(path.relative_to(root) for path in root.rglob("*") if path.is_file())
    files = [file for file in files if not any(map(_CLUTTER.fullmatch, file.parts))]
    has_classes = any(len(file.parts) > 1 for file in files)
    is_wanted = request.guess_labels if request.labelled is None else request.labelled
    labelled = has_classes and is_wanted
    if request.labelled and not has_classes:
        raise InputError(f"{root}: no labels; put the files of each class in a folder of its name")
    for file in files:
        if has_classes and len(file.parts) == 1 and (labelled or file.stem.lower() == "readme"):
            request.notes.add("files outside the class folders were left out", file.name)
            continue
        if labelled and len(file.parts) > 2:
            request.notes.add("only the outermost folder names the class", file.as_posix())
        text = "".join(line for _, line in read_lines(root / file, request.encoding)).strip()
        label = [_string(file.parts[0])] if labelled else None
        yield Document(file.as_posix(), text, label, file.as_posix())


def _from_json(request: Request, found: Iterator[Record]) -> Iterator[Document]:
    if not (top := list(islice(found, _TOP))):
        return
    names = list(top[0][2])
    values = [[record.get(name) for name in names] for _, _, record in top]
    classes = request.class_columns(top[0][0], names, values)
    for number, place, record in chain(top, found):
        cells = list(record.values())
        try:
            text, label, identifier = request.checked_columns(number, list(record), bool(classes))
        except InputError as error:  # the records of an array have no lines of their own
            raise InputError(str(error).replace(f", line {number}:", f", {place}:", 1)) from None
        labels = _ticked(request, place, classes, record) if classes else None
        try:
            yield Document(
                place,
                _string(cells[text]),
                labels if label is None else _label_cell(cells[label]),
                None if identifier is None else _string(cells[identifier]),
            )
        except (ValueError, RecursionError):
            raise not_a_document(request.path, number, place) from None


def _from_fasttext(request: Request, lines: Iterator[Line]) -> Iterator[Document]:
    for number, line in lines:
        if line.strip():
            labels = None if request.labelled is False else _FASTTEXT_LABEL.findall(line)
            yield Document(f"line {number}", _FASTTEXT_LABEL.sub("", line).strip(), labels)


def _from_workbook(request: Request) -> Iterator[Document]:
    rows = workbook_rows(request.path, lambda cells: request.rank(cells) > 0, request.notes)
    if top := list(islice(rows, _TOP)):
        header = max(top, key=lambda row: (request.rank(row[1]), sum(map(bool, row[1]))))
        note_rows_above(header[1], top[: top.index(header)], request.notes)
        below = chain(top[top.index(header) + 1 :], rows)
        width = len(header[1])  # a cell beyond it is a remark, since no delimiter can slip
        padded = ((number, (cells + [""] * width)[:width]) for number, cells in below)
        yield from _from_rows(request, header, (row for row in padded if any(row[1])))


def _from_text(request: Request, top: list[Line], rest: Iterator[Line]) -> Iterator[Document]:
    is_table = suffix(request.path) in (".csv", ".tsv") or bool(
        request.labelled or request.text_column or request.label_column
    )
    guesses = [
        (i, mark, split_line(top[i][1], mark)) for i in range(len(top)) for mark in DELIMITERS
    ]
    i, delimiter, names = max(guesses, key=lambda g: (request.rank(g[2]), -g[0], len(g[2])))
    rank = request.rank(names)
    if len(names) == 1:
        delimiter = ONE_COLUMN
    # In a file that may be prose, the word "text" between two commas does not make a header.
    if is_table or rank > 1 or (rank and (delimiter == "\t" or (i, len(names)) == (0, 1))):
        above = [(number, split_line(line, delimiter)) for number, line in top[:i]]
        note_rows_above(names, above, request.notes)
        rows = delimited_rows(chain(top[i + 1 :], rest), delimiter, len(names), request.notes)
        return _from_rows(request, (top[i][0], names), rows)
    if all("\t" in line.strip() for _, line in top if line.strip()):
        kind = "read as one text a line despite the tabs; a table needs a header that names text"
        request.notes.add(kind, f"line {top[0][0]}")
    return (Document(f"line {n}", line.strip()) for n, line in chain(top, rest) if line.strip())


def _from_rows(request: Request, header: Row, rows: Iterator[Row]) -> Iterator[Document]:
    top = list(islice(rows, _TOP))
    classes = request.class_columns(*header, [cells for _, cells in top if cells != header[1]])
    text, label, identifier = request.checked_columns(*header, bool(classes))
    names = header[1]
    width = max(i for i, name in enumerate(names) if name) + 1
    has_regular_rows = False
    for number, cells in chain(top, rows):
        if cells == names:  # files joined end to end repeat their header
            request.notes.add("the header comes again and was skipped", f"line {number}")
            continue
        if len(cells) <= max(text, label or 0) or any(cells[width:]):
            cure = "give every column, and quote a text that holds the delimiter or a line break"
            raise fault(request.path, number, f"{width} cells expected, {len(cells)} found; {cure}")
        has_regular_rows |= len(cells) == len(names)
        if has_regular_rows and len(cells) > len(names) and text < width - 1:
            kind = "rows have more cells than the header; quote a text that holds the delimiter"
            request.notes.add(kind, f"line {number}")
        if len(cells) < width:
            request.notes.add("rows have fewer cells than the header", f"line {number}")
            cells += [""] * width
        place, labels = f"line {number}", None
        if classes:
            labels = _ticked(request, place, classes, dict(zip(names, cells, strict=False)))
        yield Document(
            place,
            cells[text],
            labels if label is None else cells[label],
            None if identifier is None else cells[identifier],
        )
