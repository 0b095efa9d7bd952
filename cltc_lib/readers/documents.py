"""The documents in each kind of corpus file, one at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from cltc_lib import limits
from cltc_lib.errors import InputError
from cltc_lib.readers import annotations, tables
from cltc_lib.readers.labels import LabelCell, flag, listed
from cltc_lib.readers.lines import (
    Line,
    Mender,
    mended_lines,
    quoted,
    read_lines,
    refuse_other_formats,
    suffix,
)
from cltc_lib.readers.records import Record, is_json, records
from cltc_lib.readers.request import Columns, Request, column_key
from cltc_lib.readers.tables import TOP, Row, Sheet

_RECORDS_WITHOUT_LABELS = 1000  # So many lines of JSON are searched for the key of the labels.
_WITHDRAWN = "labels that were drafts, discarded, rejected or skipped were left out"
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)(?: ,(?= ))?")
_CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")
_DUMMY_PREFIX = re.compile(r"^(label|class|category)s?[_/:]", re.IGNORECASE)  # pandas.get_dummies


class Document(NamedTuple):
    """One document. The ``label`` cell and ``id`` are None where the file has no such column."""

    place: str
    text: str
    label: LabelCell | None = None
    id: str | None = None
    others: dict[str, str] | None = None
    """The cells beside the text and the id, by the names of their columns, if they are wanted."""


def documents(request: Request) -> Iterator[Document]:
    """The documents of a folder, a workbook, JSON, fastText's format, a table or plain lines."""
    path = request.path
    if request.table:
        return _from_rows(request, request.table[0], iter(request.table[1:]))
    if path.is_dir():
        return _from_folder(request)
    if suffix(path) in tables.WORKBOOKS:
        return _from_workbook(request)
    lines = dropwhile(lambda line: not line.text.strip(), read_lines(path, request.encoding))
    top = list(islice(lines, TOP))
    if not top:
        return iter(())
    if is_json(path, top):
        return _from_json(request, records(request, top, lines))
    mended = mended_lines(chain(top, lines), request.notes)
    if _FASTTEXT_LABEL.search(top[0].text):
        return _from_fasttext(request, mended)
    return _from_text(request, mended)


def _from_folder(request: Request) -> Iterator[Document]:
    root, notes = request.path, request.notes
    files = sorted(path.relative_to(root) for path in root.rglob("*") if path.is_file())
    files = [file for file in files if not any(map(_CLUTTER.fullmatch, file.parts))]
    has_subfolders = any(len(file.parts) > 1 for file in files)
    if request.labelled and not has_subfolders:
        raise InputError(f"{root}: no labels; put the files of each class in a folder of its name")
    wants_labels = request.guess_labels if request.labelled is None else request.labelled
    has_labels = has_subfolders and wants_labels
    mender = Mender(notes)
    for file in files:
        name = file.as_posix()
        is_loose = has_subfolders and len(file.parts) == 1
        if is_loose and (has_labels or file.stem.lower() == "readme"):
            notes.add("files outside the class folders were left out", name)
            continue
        if has_labels and len(file.parts) > 2:
            notes.add("only the outermost folder names the class", name)
        text = "".join(line.text for line in read_lines(root / file, request.encoding))
        label = [_whole_characters(file.parts[0])] if has_labels else None
        yield Document(name, mender.mended(text, name).strip(), label, id=name)


def _from_fasttext(request: Request, lines: Iterator[Line]) -> Iterator[Document]:
    for number, text in lines:
        if text.strip():
            labels = None if request.labelled is False else _FASTTEXT_LABEL.findall(text)
            yield Document(f"line {number}", _FASTTEXT_LABEL.sub("", text).strip(), labels)


# Tables


def _from_text(request: Request, lines: Iterator[Line]) -> Iterator[Document]:
    """The rows of a table, or else one document for each line."""
    top = list(islice(lines, TOP))
    header, delimiter = _likeliest_header(request, top)
    has_header = _is_header(request, header, delimiter, is_first=header.number == top[0].number)
    if not has_header:
        cure = "save the texts as CSV with a column named text, or as one text a line"
        refuse_other_formats(request.path, top, cure)
    if has_header or _must_be_a_table(request):
        above = [line for line in top if line.number < header.number]
        titles = [Row(number, tables.split_line(text, delimiter)) for number, text in above]
        tables.note_rows_above(header, titles, request.notes)
        below = chain(top[len(above) + 1 :], lines)
        rows = tables.delimited_rows(below, delimiter, len(header.cells), request.notes)
        return _from_rows(request, header, rows)
    if all("\t" in line.text.strip() for line in top if line.text.strip()):
        kind = "read as one text a line despite the tabs; a table needs a header that names text"
        request.notes.add(kind, f"line {top[0].number}")
    filled = (line for line in chain(top, lines) if line.text.strip())
    return (Document(f"line {line.number}", line.text.strip()) for line in filled)


def _likeliest_header(request: Request, top: list[Line]) -> tuple[Row, str]:
    """The line and delimiter that name most of the wanted columns; then the first, the widest."""

    def merit(guess: tuple[Row, str]) -> tuple[int, int, int]:
        row, _ = guess
        return request.rank(row.cells), -row.number, len(row.cells)

    guesses = (
        (Row(line.number, tables.split_line(line.text, delimiter)), delimiter)
        for line in top
        for delimiter in tables.DELIMITERS
    )
    header, delimiter = max(guesses, key=merit)
    return header, tables.ONE_COLUMN if len(header.cells) == 1 else delimiter


def _is_header(request: Request, row: Row, delimiter: str, *, is_first: bool) -> bool:
    """In a file that may be prose, the word "text" between two commas does not make a header."""
    rank = request.rank(row.cells)
    is_lone_name = is_first and len(row.cells) == 1
    return rank > 1 or (rank == 1 and (delimiter == "\t" or is_lone_name))


def _must_be_a_table(request: Request) -> bool:
    wants_columns = request.labelled or request.text_column or request.label_column
    return bool(wants_columns) or suffix(request.path) in (".csv", ".tsv")


def _from_workbook(request: Request) -> Iterator[Document]:
    with tables.workbook_sheets(request.path, request.notes) as sheets:
        for sheet in tables.in_turn(_sheets_of_documents(request, sheets), sheets, request.notes):
            header = _sheet_header(request, sheet)
            above = [row for row in sheet.top if row.number < header.number]
            tables.note_rows_above(header, above, request.notes)
            yield from _from_rows(request, header, _rows_under(header, sheet.rows))


def _sheet_header(request: Request, sheet: Sheet) -> Row:
    return max(sheet.top, key=lambda row: (request.rank(row.cells), row.filled))


def _sheets_of_documents(request: Request, sheets: list[Sheet]) -> list[Sheet]:
    """The sheet with the best header, and those whose header is like it."""
    if not sheets:
        return []
    headers = {sheet.title: _sheet_header(request, sheet).cells for sheet in sheets}

    def has_labels(names: list[str]) -> bool:
        return request.find_label(names) is not None

    def merit(names: list[str]) -> tuple[bool, bool, int]:
        rank = request.rank(names)
        return rank > 0, request.needs_labels and has_labels(names), rank

    best = max(headers.values(), key=merit)
    best_keys = {column_key(name) for name in best if name}

    def is_like_the_best(names: list[str]) -> bool:
        if request.needs_labels and has_labels(best) and not has_labels(names):
            return False
        # A sheet of notes may have "text" in a cell too, but with other neighbours.
        keys = {column_key(name) for name in names if name}
        shares_columns = keys <= best_keys or keys >= best_keys
        return request.rank(names) > 1 or (request.rank(names) == 1 and shares_columns)

    return [sheet for sheet in sheets if is_like_the_best(headers[sheet.title])] or sheets[:1]


def _rows_under(header: Row, rows: Iterator[Row]) -> Iterator[Row]:
    """A sheet's rows, cut to its header. A cell beyond it is a remark: no delimiter can slip."""
    width = tables.named_width(header.cells)
    for number, cells in rows:
        if number > header.number and any(cells[:width]):
            yield Row(number, tables.padded(cells[:width], len(header.cells)))


def _from_rows(request: Request, header: Row, rows: Iterator[Row]) -> Iterator[Document]:
    notes, names = request.notes, header.cells
    rows = tables.without_hashtags(rows, notes)
    top = list(islice(rows, TOP))
    samples = [row.cells for row in top if row.cells != names]
    columns = request.columns(notes.line(header.number), names, samples)
    width = tables.named_width(names)
    last_needed = max(columns.text, columns.label or 0)
    other_columns = _other_columns(names, columns) if request.other_columns else {}
    has_labels = columns.has_labels
    has_regular_rows = False
    for number, cells in chain(top, rows):
        place = notes.line(number)
        if cells == names:  # Files that were joined end to end repeat their header.
            notes.add("the header comes again and was skipped", place)
            continue
        if len(cells) <= last_needed or any(cells[width:]):
            cure = "give every column, and quote a text that holds the delimiter or a line break"
            raise notes.fault(place, f"{width} cells expected, {len(cells)} found; {cure}")
        if len(cells) == len(names):
            has_regular_rows = True
        elif len(cells) < width:
            notes.add("rows have fewer cells than the header", place)
            cells = tables.padded(cells, width)
        elif len(cells) > len(names) and has_regular_rows and columns.text < width - 1:
            # The last cell is empty, so a delimiter in the text may have shifted the others.
            kind = "rows have more cells than the header; quote a text that holds the delimiter"
            notes.add(kind, place)
        label = None
        if has_labels:
            typed = None if columns.label is None else cells[columns.label]
            label = _accepted_label(request, place, typed, columns, names, cells)
        identifier = None if columns.id is None else cells[columns.id]
        others = {name: cells[i] for name, i in other_columns.items()} if other_columns else None
        yield Document(place, cells[columns.text], label, identifier, others)


def _other_columns(names: list[str], columns: Columns) -> dict[str, int]:
    """Where each named column stands, besides the text and the id. A repeated name is numbered."""
    found: dict[str, int] = {}
    for i, name in enumerate(names):
        if name and i not in (columns.text, columns.id):
            found[f"{name}_{i + 1}" if name in found else name] = i
    return found


def _accepted_label(
    request: Request,
    place: str,
    label: LabelCell | None,
    columns: Columns,
    names: list[str],
    cells: Sequence[Any],
) -> LabelCell | None:
    """A row's ``label`` cell or its ticked classes, unless its annotator did not stand by it."""
    if not columns.has_labels:
        return None
    if any(annotations.withdraws(name, cells[i]) for name, i in columns.verdicts.items()):
        request.notes.add(_WITHDRAWN, place)
        return []
    if columns.has_responses:
        statuses = None if columns.statuses is None else cells[columns.statuses]
        choices, others = annotations.submitted(label, statuses)
        if others:
            request.notes.add(_WITHDRAWN, place)
        return list(annotations.most_chosen(choices))
    if label is not None:
        return label
    ticked = []
    for i in columns.classes:
        if flag(cells[i]) is None:
            problem = f"the one-hot column {names[i]!r} holds {quoted(str(cells[i]))}"
            raise request.notes.fault(place, f"{problem}; write 0 or 1")
        if flag(cells[i]):
            ticked.append(_DUMMY_PREFIX.sub("", names[i]) or names[i])
    return ticked


# JSON


def _from_json(request: Request, found: Iterator[Record]) -> Iterator[Document]:
    """The documents in some records. A key that a record lacks is an empty cell."""
    notes, mender = request.notes, Mender(request.notes)
    top = _top_records(found, request)
    if tables.starts_with_hashtags([list(record.fields.values()) for record in top[:2]], notes):
        top = top[1:]
    if not top:
        return
    names = {column_key(name): name for record in top for name in record.fields}
    samples = [_cells(record, names) for record in top[:TOP]]
    columns = request.columns(top[0].place, list(names.values()), samples)
    for record in chain(top, found):
        if not columns.has_labels and request.find_label(list(record.fields)) is not None:
            # The labels of a long file may begin late.
            names |= {column_key(name): name for name in record.fields}
            columns = request.columns(record.place, list(names.values()), samples)
        place, cells = record.place, _cells(record, names)
        if len({column_key(name) for name in record.fields}) < len(record.fields):
            request.columns(place, list(record.fields), samples)  # Refuses "text" beside "Text".
        if record.fields.get("type") == "service" and not cells[columns.text]:
            continue  # A notice in Telegram's export, such as that someone has joined.
        try:
            text = mender.mended(_json_text(cells[columns.text]), place).strip()
            label = None
            if columns.label is not None:
                label = _json_label(cells[columns.label], mender, place, columns.has_responses)
            identifier = None if columns.id is None else _json_string(cells[columns.id]).strip()
        except (ValueError, KeyError, TypeError, RecursionError):
            problem = "the text, label or id is a nested value, such as a list of spans"
            raise notes.fault(place, f"{problem}; give a string, or a list of labels") from None
        if len(text) > limits.LINE_LENGTH:
            limit = f"{limits.LINE_LENGTH:,} characters"
            raise notes.fault(place, f"the text is longer than the limit of {limit}; split it")
        if cells[columns.text] is None and len(record.fields) < len(names):
            notes.add("records have no text, and are empty documents", place)
        label = _accepted_label(request, place, label, columns, list(names.values()), cells)
        others = None
        if request.other_columns:
            others = _other_fields(record, names, columns, mender)
        yield Document(place, text, label, identifier, others)


def _other_fields(
    record: Record, names: dict[str, str], columns: Columns, mender: Mender
) -> dict[str, str]:
    """The values of a record besides its text and id. A nested one stays JSON."""
    taken = [key for i, key in enumerate(names) if i in (columns.text, columns.id)]
    others = {}
    for name, value in record.fields.items():
        key = column_key(name)
        if key not in taken:
            if isinstance(value, list | dict):
                value = json.dumps(value, ensure_ascii=False)
            heading = _whole_characters(names.get(key, name))
            others[heading] = mender.mended(_json_string(value), record.place)
    return others


def _top_records(found: Iterator[Record], request: Request) -> list[Record]:
    """The records whose keys make the header: all of an array, which is in memory anyway."""
    top = list(islice(found, TOP))
    if top and top[0].place.startswith("record"):
        top += found
    elif request.labelled is not False:
        top += islice(found, _RECORDS_WITHOUT_LABELS)
    return top


def _cells(record: Record, names: dict[str, str]) -> list[Any]:
    values = {column_key(name): value for name, value in record.fields.items()}
    return [values.get(key) for key in names]


def _json_text(value: Any) -> str:
    """A text. Telegram writes a styled one as a list of strings and of objects with a text."""
    if isinstance(value, list) and any(isinstance(piece, dict) for piece in value):
        value = "".join(piece["text"] if isinstance(piece, dict) else piece for piece in value)
    return _json_string(value)


def _json_label(value: Any, mender: Mender, place: str, is_responses: bool = False) -> Any:
    if is_responses and isinstance(value, list):  # Each annotator may have given several.
        return [_json_label(response, mender, place) for response in value]
    if isinstance(value, list | dict):
        return [mender.mended(_json_string(item), place) for item in listed(value)]
    return mender.mended(_json_string(value), place).strip()


def _json_string(value: Any) -> str:
    if isinstance(value, list | dict):
        raise ValueError("a nested value")
    if value is None:
        return ""
    return _whole_characters(value if isinstance(value, str) else json.dumps(value))


def _whole_characters(text: str) -> str:
    """JSON may hold half an emoji, and a file's name a byte that is no character."""
    return text.encode(errors="replace").decode()
