"""The rows of a word list: in a workbook, in delimited or typed text, or in a Toolbox lexicon."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from cltc_lib.errors import InputError
from cltc_lib.readers import tables
from cltc_lib.readers.lines import (
    JSON_START,
    Line,
    Notes,
    mended_lines,
    quoted,
    read_lines,
    refuse_other_formats,
    start_of,
    suffix,
)
from cltc_lib.readers.tables import DELIMITERS, TOP, Row, Sheet
from cltc_lib.readers.word_columns import (
    NUMBER,
    Languages,
    PairCells,
    find_header,
    names_both_sides,
    names_language,
    pair_cells,
)

USE_A_TAB = "put a tab between the source word and its translation"

_SAMPLE = 1000  # Lines from which the delimiter, the format and the encoding's damage are told.
_COMMENT = re.compile(r"#+ |sep=.$|#(separator|html|[a-z]+ column):")  # The last are Anki's.
_TYPED_SEPARATOR = re.compile(r" [-–—] |[-=]>|[=→]|: ")
# A delimiter does not count between quotation marks, in an HTML entity, or as a decimal comma.
_NO_DELIMITER = re.compile(r'"[^"]*"|&#?\w+;|(?<=\s\d),(?=\d)')

_TOOLBOX_ENTRY = re.compile(r"\\lx[ \t_]")
_TOOLBOX_FIELD = re.compile(r"\\(\S+)\s*(.*)", re.DOTALL)
_TOOLBOX_HEADWORD = re.compile(r"(lx|se)(_\S+)?")  # A lexeme or a subentry, and a writing system.


def word_list_cells(
    path: Path, encoding: str, languages: Languages, notes: Notes
) -> Iterator[PairCells]:
    """The source, target and weight cells of each row."""
    if suffix(path) not in tables.WORKBOOKS:
        rows = _text_file_rows(path, encoding, languages.source, notes)
        yield from pair_cells(rows, languages, notes, is_workbook=False)
        return
    with tables.workbook_sheets(path, notes) as sheets:
        for sheet in tables.in_turn(_sheets_of_words(sheets, languages, path), sheets, notes):
            yield from pair_cells(list(sheet.rows), languages, notes, is_workbook=True)


def _sheets_of_words(sheets: list[Sheet], languages: Languages, path: Path) -> list[Sheet]:
    """The sheets that have a word list's header, or else the first.

    A workbook may have a sheet for each language. If a title or a header names the target
    language, only such sheets are read.
    """
    target = languages.target
    target_names = {}  # By title: the header of the translations.
    # A sheet of notes may pass for a header of languages, so plain headers are tried first.
    for sheet in sorted(sheets, key=_has_plain_header, reverse=True):
        header = find_header(sheet.top, languages, Notes(path))
        if header:
            target_names[sheet.title] = header.row.cells[header.columns.targets[0]]
    headed = [sheet for sheet in sheets if sheet.title in target_names]
    if not headed:
        return sheets[:1]
    if target and (titled := [sheet for sheet in sheets if names_language(sheet.title, target)]):
        return titled
    names = list(target_names.values())
    wanted = [name for name in names if target and names_language(name, target)] or names[:1]
    keys = {name.lower() for name in wanted}
    return [sheet for sheet in headed if target_names[sheet.title].lower() in keys]


def _has_plain_header(sheet: Sheet) -> bool:
    return any(names_both_sides(row.cells) for row in sheet.top)


def _text_file_rows(path: Path, encoding: str, source_language: str, notes: Notes) -> list[Row]:
    cure = "save the word list as CSV, TSV or xlsx"
    lines = list(mended_lines(read_lines(path, encoding), notes, together=_SAMPLE))
    uncommented = [line for line in lines if not _COMMENT.match(line.text)]
    if any(_TOOLBOX_ENTRY.match(line.text) for line in uncommented[:_SAMPLE]):
        return _toolbox_rows(uncommented, source_language)  # Under any name, even .tbx.
    refuse_other_formats(path, lines[:TOP], cure)
    if suffix(path) in (".json", ".jsonl") or JSON_START.match(start_of(lines[:TOP])):
        raise InputError(f"{path}: a dictionary is not read from JSON; {cure}")
    return _text_rows(uncommented, notes, is_csv=suffix(path) == ".csv")


def _text_rows(lines: list[Line], notes: Notes, *, is_csv: bool) -> list[Row]:
    """Rows by the delimiter of the header; failing that, by the one that most lines have."""
    texts = [line.text for line in lines if line.text.strip()]
    for text, delimiter in product(texts[:TOP], DELIMITERS):
        names = tables.split_line(text, delimiter)
        if names_both_sides(names):
            rows = list(tables.delimited_rows(lines, delimiter, len(names), notes))
            return _split_at_spaces(rows, notes) if len(names) == 2 else rows

    has_tabs = any("\t" in text.strip() for text in texts)
    if has_tabs and not is_csv:
        delimiter = "\t"
    elif not has_tabs and _are_typed_pairs(texts):
        lines = [Line(number, _TYPED_SEPARATOR.sub("\t", text, count=1)) for number, text in lines]
        delimiter = "\t"
    else:
        delimiter = _commonest_delimiter(texts[:_SAMPLE], is_csv)
    if not delimiter:
        return _spaced_rows(lines, notes)
    return _split_at_spaces(list(tables.delimited_rows(lines, delimiter, 2, notes)), notes)


def _are_typed_pairs(texts: list[str]) -> bool:
    """Whether most lines are like ``water - agua`` or ``water = agua``."""
    return sum(1 for text in texts if _TYPED_SEPARATOR.search(text)) > len(texts) / 2


def _commonest_delimiter(texts: list[str], is_csv: bool) -> str:
    """The delimiter that most lines hold, or any line of a CSV file; empty if there is none."""
    bare = [_NO_DELIMITER.sub("", text) for text in texts]
    lines_with = {mark: sum(mark in text for text in bare) for mark in DELIMITERS}
    best = max(DELIMITERS, key=lambda mark: lines_with[mark])
    enough = 0 if is_csv else len(bare) / 2
    return best if lines_with[best] > enough else ""


def _spaced_rows(lines: list[Line], notes: Notes) -> list[Row]:
    """Rows whose cells are divided by spaces alone, so that none may be a phrase."""
    rows = [Row(number, text.split()) for number, text in lines if text.strip()]
    weighted = [row for row in rows if len(row.cells) == 3 and NUMBER.fullmatch(row.cells[2])]
    width = 3 if len(weighted) > len(rows) / 2 else 2
    for number, cells in rows:
        if len(cells) > width:
            raise notes.fault(number, f"{quoted(' '.join(cells))} is ambiguous; {USE_A_TAB}")
    return rows


def _split_at_spaces(rows: list[Row], notes: Notes) -> list[Row]:
    """Read a line of two words and no delimiter as a pair, unless it could well be a phrase."""
    has_phrases = any(len(row.cells) > 1 and " " in row.cells[0] for row in rows)
    kept = []
    for row in rows:
        words = row.cells[0].split()
        if len(row.cells) > 1 or len(words) < 2:
            kept.append(row)
            continue
        place = f"line {row.number} ({quoted(row.cells[0])})"
        if len(words) == 2 and not has_phrases:
            notes.add("lines with no delimiter were split at their space", place)
            kept.append(Row(row.number, words))
        else:
            notes.add(f"ambiguous lines were left out; {USE_A_TAB}", place)
    return kept


# The standard format of Toolbox and FLEx, in which each field starts with a marker such as \lx.


def _toolbox_rows(lines: list[Line], source_language: str) -> list[Row]:
    """Under a header, each headword or subentry with the glosses of all its senses."""
    numbers: list[int] = []
    spellings: list[list[str]] = []
    glosses: list[list[str]] = []
    previous = ""
    for number, marker, value in _toolbox_fields(lines):
        if _TOOLBOX_HEADWORD.fullmatch(marker):
            is_another_script = marker[:2] == previous[:2] and marker != previous
            if not (is_another_script and numbers):
                numbers.append(number)
                spellings.append([])
                glosses.append([])
            spellings[-1].append(value)
        elif numbers and _is_gloss(marker, source_language):
            glosses[-1].append(re.sub(r"_|(?<=\w)\.(?=\w)", " ", value))  # As in "go.out".
        previous = marker
    rows = [Row(0, ["source", "target"])]
    for number, sources, targets in zip(numbers, glosses, spellings, strict=True):
        rows.append(Row(number, ["\n".join(sources), "\n".join(targets)]))
    return rows


def _is_gloss(marker: str, language: str) -> bool:
    if suffixed := re.fullmatch(r"g[en]?_(\S+)", marker):
        return names_language(suffixed[1], language)
    return marker == ("ge" if language == "en" else "gn")  # English, or the national language.


def _toolbox_fields(lines: list[Line]) -> Iterator[tuple[int, str, str]]:
    """Each field's line, marker and value, which may run on over the lines below."""
    fields: list[list[Line]] = []
    for line in lines:
        if line.text.startswith("\\"):
            fields.append([])
        if fields:
            fields[-1].append(line)
    for field in fields:
        if found := _TOOLBOX_FIELD.match("".join(line.text for line in field)):
            yield field[0].number, found[1], " ".join(found[2].split())
