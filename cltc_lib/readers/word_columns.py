"""Which columns of a word list hold the word, its translations and the weight."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from cltc_lib.readers.lines import Notes, quoted
from cltc_lib.readers.tables import TOP, Row, named_width, note_rows_above, padded, without_hashtags
from cltc_lib.text import language_code, normalise
from cltc_lib.text.languages import family

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")
WORD_CLASS = re.compile(
    r"(n[mf]?|v[tib]?|[amf]|adj|adv|prep|pron|conj|det|num|interj|intj|art|propn|adp|aux|[cs]conj"
    r"|part|nns?|jj|rb|noun|proper noun|name|verb|adjective|adverb|preposition|pronoun|conjunction"
    r"|determiner|numeral|interjection|article|particle|phrase|sustantivo|verbo|adjetivo|nom|verbe"
    r"|adjectif)(\.? ?([mfnti]|tr|intr|pl))?\.?",
    re.IGNORECASE,
)

_SOURCE = re.compile(r"(source|src)([ _]?(word|term))?|word|term|english([ _](word|term))?")
_TARGET = re.compile(r"(target|tgt|trg)([ _]?(word|term))?|(\w+[ _])?translations?([ _]?\d)?")
_PLAIN_TARGET = re.compile("target|tgt|trg|translation")
_WEIGHT = re.compile(r"weight|score|probability")
_ASIDE = re.compile(
    r"|#|no\.?|id|index|unnamed: \d+|pos|part[ _]of[ _]speech|(word[ _])?class|category|type|gender"
    r"|notes?|comments?|examples?|frequency|count|rank|ipa|pronunciation"
)
# What a header may hold beside the name of a language.
_FILLERS = re.compile(r"\b(words?|terms?|translations?|gloss(es)?|meanings?|in(?= \w))\b|[()]")
_CODE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,4})?")
_NAME_THE_COLUMNS = "add a header that names the columns source and target"


class Languages(NamedTuple):
    """The codes of a word list's two languages. The target may be unknown."""

    source: str
    target: str | None


class WordColumns(NamedTuple):
    """The positions of the columns that may serve for each part of a pair, the best first."""

    source: list[int]
    targets: list[int]
    weight: list[int]


class Header(NamedTuple):
    """The row that names the columns, and what it says."""

    row: Row
    columns: WordColumns


class PairCells(NamedTuple):
    """The cells of one row, as they were typed. A missing one is empty."""

    place: str
    source: str
    target: str
    weight: str


def pair_cells(
    rows: list[Row], languages: Languages, notes: Notes, *, is_workbook: bool
) -> Iterator[PairCells]:
    """The cells of each row: under their header if there is one, and otherwise by position."""
    header = find_header(rows, languages, notes)
    if header is None:
        return _by_position(list(without_hashtags(rows, notes)), notes)
    start = rows.index(header.row)
    note_rows_above(header.row, rows[:start], notes)
    return _by_name(header, list(without_hashtags(rows[start + 1 :], notes)), notes, is_workbook)


def frame_cells(table: list[Row], languages: Languages, notes: Notes) -> Iterator[PairCells]:
    """The same for a table whose first row is known to be its header, whatever that says."""
    names_columns = _header_columns(table[0], languages, Notes(notes.name), is_first=True)
    rows = [row for row in table[0 if names_columns else 1 :] if row.filled]
    return pair_cells(rows, languages, notes, is_workbook=True)


def find_header(rows: list[Row], languages: Languages, notes: Notes) -> Header | None:
    """The first of the top rows that names the columns, by their parts or by their languages."""
    first_pair = next((row for row in rows if row.filled > 1), None)
    for row in rows[:TOP]:
        if columns := _header_columns(row, languages, notes, is_first=row is first_pair):
            return Header(row, columns)
    return None


def named_columns(cells: list[str]) -> WordColumns:
    """The columns that a header gives to the source, to the targets and to the weight.

    >>> named_columns(["No.", "Swahili translation", "Word (English)"])
    WordColumns(source=[2], targets=[1], weight=[])
    """
    keys = [re.sub(r" *\(.*\)$", "", cell.lower()) for cell in cells]

    def matching(name: re.Pattern[str]) -> list[int]:
        return [i for i, key in enumerate(keys) if name.fullmatch(key)]

    targets = matching(_TARGET)
    if not targets and keys[:1] == ["word"] and keys[2:4] == ["class", "example"]:
        targets = [1]  # A sheet from `cltc suggest`, its column renamed after the language.
    plain = [i for i in targets if _PLAIN_TARGET.match(keys[i])]  # Not a "back translation".
    return WordColumns(matching(_SOURCE), plain or targets[:1], matching(_WEIGHT))


def names_both_sides(cells: list[str]) -> bool:
    """Whether a row is a header with a column for the word and one for its translation."""
    columns = named_columns(cells)
    return bool(columns.source and columns.targets)


def _header_columns(
    row: Row, languages: Languages, notes: Notes, *, is_first: bool
) -> WordColumns | None:
    """The same as :func:`named_columns`, with languages for names too; None for a row of words."""
    named = named_columns(row.cells)
    in_source = [i for i, cell in enumerate(row.cells) if names_language(cell, languages.source)]
    if named.source and named.targets:
        # As in "Word (Spanish), Translation (English)".
        is_reversed = named.targets[0] in in_source and named.source[0] not in in_source
        if is_reversed:
            return WordColumns(named.targets[:1], named.source[:1], named.weight)
        return named
    source = in_source[:1] or named.source[:1]
    if not source:
        return None

    taken = source + named.weight + in_source
    others = {i: cell for i, cell in enumerate(row.cells) if cell and i not in taken}
    wanted = languages.target
    targets = [i for i, cell in others.items() if wanted and names_language(cell, wanted)]
    if targets:
        return WordColumns(source, targets, named.weight)
    foreign = [i for i, cell in others.items() if _language_named(cell)]
    targets = foreign
    if is_first and not foreign:  # The header may name a language that has no known name.
        if _is_code(row.cells[source[0]]):  # "en" may be a word, so its partner must be a code.
            codes = [i for i, cell in others.items() if i > source[0] and _is_code(cell)]
            targets = codes if len(codes) == 1 else []
        elif in_source:
            targets = [i for i, cell in others.items() if not _ASIDE.fullmatch(cell.lower())]
    if not targets:
        return None
    if len(targets) > 1:
        if not foreign and any(map(WORD_CLASS.fullmatch, row.cells)):
            return None  # It is the entry for the word "English".
        names = ", ".join(quoted(others[i]) for i in targets)
        cure = "give --language, or rename that column target"
        raise notes.fault(row.number, f"any of {names} may hold the translations; {cure}")
    if not foreign:
        notes.add("names of languages were taken for a header", notes.line(row.number))
    elif wanted:
        notes.add(f"the header names another language than {wanted}", quoted(others[targets[0]]))
    return WordColumns(source, targets, named.weight)


def _by_name(
    header: Header, rows: list[Row], notes: Notes, is_workbook: bool
) -> Iterator[PairCells]:
    source, targets, weight = header.columns
    width = named_width(header.row.cells)
    for number, cells in rows:
        place = notes.line(number)
        if is_workbook:  # No delimiter can slip here, so a further cell is only a remark.
            if any(cells[width:]):
                notes.add("cells in a column with no name were ignored", place)
        elif any(cells[width:]):
            cure = "name every column, and keep all translations in one cell, quoted in CSV"
            raise notes.fault(place, f"more cells than the header's {width}; {cure}")
        elif targets[0] + 1 < len(cells) < width and not weight:
            kind = "rows have fewer cells than the header; check their translation"
            notes.add(kind, f"{place} ({quoted(cells[targets[0]])})")
        if cells == header.row.cells:
            continue
        cells = padded(cells, width)
        translations = "\n".join(cells[i] for i in targets)
        yield PairCells(place, cells[source[0]], translations, cells[weight[0]] if weight else "")


def _by_position(rows: list[Row], notes: Notes) -> Iterator[PairCells]:
    """With no header, the word comes first, then its translation, then perhaps a weight."""
    margin = min((_first_filled(row.cells) for row in rows), default=0)
    rows = [Row(number, padded(cells[margin:], 4)) for number, cells in rows]
    rows = _without_word_classes(rows, margin, notes)
    paired = _paired(rows)
    for column in (0, 1):
        if _count_matches(NUMBER, paired, column) > len(paired) / 2:
            problem = f"column {margin + column + 1} holds numbers, not words"
            raise notes.fault(paired[0].number, f"{problem}; {_NAME_THE_COLUMNS}")
    has_weights = _count_matches(NUMBER, paired, 2) > 0
    width = 3 if has_weights else 2
    for number, cells in rows:
        place = notes.line(number)
        if further := [cell for cell in cells[width:] if cell]:
            kind = f"further cells were ignored; if that is wrong, {_NAME_THE_COLUMNS}"
            notes.add(kind, f"{place} ({quoted(further[0])})")
        yield PairCells(place, cells[0], cells[1], cells[2] if has_weights else "")


def _without_word_classes(rows: list[Row], margin: int, notes: Notes) -> list[Row]:
    """The rows without a column of parts of speech, which is nobody's translation."""
    paired = _paired(rows)
    for column in range(3):
        if _count_matches(WORD_CLASS, paired, column) > max(1, len(paired) / 2):
            if not any(row.cells[2] for row in paired):
                problem = f"column {margin + column + 1} holds parts of speech, not words"
                raise notes.fault(paired[0].number, f"{problem}; add the translations")
            return [Row(number, cells[:column] + cells[column + 1 :]) for number, cells in rows]
    return rows


def _first_filled(cells: list[str]) -> int:
    return next(i for i, cell in enumerate(cells) if cell)


def _paired(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.cells[0] and row.cells[1]]


def _count_matches(pattern: re.Pattern[str], rows: list[Row], column: int) -> int:
    return sum(1 for row in rows if pattern.fullmatch(row.cells[column]))


# The names of languages


def names_language(cell: str, language: str) -> bool:
    """Whether a header is this language's code, its name in English, or its own name for itself.

    >>> [names_language(cell, "es") for cell in ("Spanish word", "Español", "spa", "French")]
    [True, True, True, False]
    """
    code = family(language_code(cell)) if _is_code(cell) else _language_named(cell)
    return code == family(language) or _bare_name(cell) == _own_name(language)


def _is_code(cell: str) -> bool:
    """Whether a cell looks like a language's code, as many short words do too."""
    return bool(_CODE.fullmatch(cell.lower())) and _language_named(cell) is None


def _language_named(cell: str) -> str | None:
    """The language whose English name a header gives, by Unicode's CLDR."""
    return _english_names().get(_bare_name(cell))


def _bare_name(cell: str) -> str:
    return " ".join(_FILLERS.sub(" ", normalise(cell).replace("_", " ")).split())


@cache
def _english_names() -> dict[str, str | None]:
    from babel import Locale

    names = Locale("en").languages.items()
    return {normalise(name): family(code.split("_")[0]) for code, name in names}


@cache
def _own_name(language: str) -> str | None:
    from babel import Locale, UnknownLocaleError

    with suppress(UnknownLocaleError):
        return normalise(Locale.parse(language).language_name or language)
    return None
