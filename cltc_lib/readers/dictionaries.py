"""Reading a word list: source word, target word and perhaps a weight."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from cltc_lib.dictionary import Dictionary, joined
from cltc_lib.errors import InputError
from cltc_lib.readers.labels import OTHER_COMMAS, OTHER_SEMICOLONS
from cltc_lib.readers.lines import Notes, quoted
from cltc_lib.readers.tables import Row
from cltc_lib.readers.word_columns import NUMBER, WORD_CLASS, Languages, PairCells, frame_cells
from cltc_lib.readers.word_lists import USE_A_TAB, word_list_cells
from cltc_lib.text import language_code, normalise, warn_if_zawgyi
from cltc_lib.text.markup import without_tags

# What a cell may hold beside its entries.
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|^(?:n|v[ti]?|adj|adv)\. (?=\w\w)")
_CLASS_AFTER = re.compile(  # As in "agua f.", but not in "100 m." or "p. m."
    r"(?<=[^\W\d]{2}) (?:n?[mf]|n|pl|v[ti]?|adj|adv)\.(?= *(?:[,;/|]|$))", re.MULTILINE
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")  # [[word]] or [[page|word]]
_LINK = re.compile(r"</?(?:a|abbr|small)\b[^<>]*>", re.IGNORECASE)
_CLASS_IN_ITALICS = re.compile(rf"<(i|em)>(?:{WORD_CLASS.pattern})</\1>(?=\s*\S)", re.IGNORECASE)
_DIGIT_IN_TAGS = re.compile(r"<(su[bp])>([1-9])</\1>", re.IGNORECASE)
_NO_ANSWER = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|ERROR!|DIV/0!)|^(?i:n/a)$", re.MULTILINE)
_BULLET = re.compile(r"^(\d+[.)]|[-*•]) +", re.MULTILINE)
_NEXT_SENSE = re.compile(r" [2-9][.)] +")
_ALTERNATIVES = re.compile(  # But not 10,000 or km/h.
    rf"[;|\n{OTHER_COMMAS}{OTHER_SEMICOLONS}]|,(?!\d)|/(?![a-z]{{1,2}}\b)"
)
_PUNCTUATION = ' *.:!?¿¡"“”„«»。።፧।॥။។۔؟։'

# An encoding that lacks a letter saves it as a question mark, which no word has before a letter.
_LOST_LETTER = re.compile(r"\?[^\W\d_]|\ufffd")
_ALL_LOST = re.compile(r"\?\?[ ?]*")
_LOST_LETTERS = "saving has turned letters into ?"
_SAVE_AGAIN = "save the original again as xlsx, or as CSV UTF-8"

_SMALL_DIGITS = {"sup": "⁰¹²³⁴⁵⁶⁷⁸⁹", "sub": "₀₁₂₃₄₅₆₇₈₉"}
_SMALL = "".join(_SMALL_DIGITS.values())
_DIGIT = re.compile(f"[0-9{_SMALL}]")
_DIGIT_INSIDE = re.compile(rf"[^\W\d{_SMALL}][0-9{_SMALL}]+ ?[^\W\d{_SMALL}]")
_NUMBER_AFTER = re.compile(f"(?P<word>[^0-9{_SMALL}]+?)[ _#]?(?P<number>[0-9{_SMALL}]+)")
_NUMBER_BEFORE = re.compile(f"(?P<number>[{_SMALL}])(?P<word>[^0-9{_SMALL}]+)")


def read_dictionary(
    path: str | Path,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    encoding: str = "utf-8",
) -> Dictionary:
    """The normalised pairs of a text file, CSV, xlsx or Toolbox lexicon. Phrases are kept whole.

    A cell may hold several translations. Rows that give no pair are counted in a warning.
    """
    notes = Notes(path)
    source, target = language_code(source_language), language_code(target_language)
    rows = word_list_cells(Path(path), encoding, _in_headers(source, target), notes)
    return _dictionary(list(rows), source, target, notes)


def table_dictionary(table: list[Row], source: str | None, target: str | None) -> Dictionary:
    """:func:`read_dictionary` for a header and rows in memory, between languages of these codes."""
    notes = Notes("dictionary")
    rows = frame_cells(table, _in_headers(source, target), notes)
    return _dictionary(list(rows), source, target, notes)


def _in_headers(source: str | None, target: str | None) -> Languages:
    """Headers are matched with English unless another source is named, or English is the target."""
    return Languages(source or ("und" if target == "en" else "en"), target)


def _dictionary(
    rows: list[PairCells], source_code: str | None, target_code: str | None, notes: Notes
) -> Dictionary:
    warn_if_zawgyi(cell for row in rows for cell in (row.source, row.target))
    has_lost_letters = _has_lost_letters(rows)

    sources, targets, weights = [], [], []
    for row in rows:
        left = _alternatives(row.source, source_code)
        right = _alternatives(row.target, target_code)
        if has_lost_letters and (damaged := _damaged(left, right)):
            kind = f"{_LOST_LETTERS}, so words were left out; {_SAVE_AGAIN}"
            notes.add(kind, f"{row.place} ({quoted(damaged[0])})")
            left = [entry for entry in left if entry not in damaged]
            right = [entry for entry in right if entry not in damaged]
            if not (left and right):
                continue
        found = list(product(_tidied(left, source_code), _tidied(right, target_code)))
        if not found:
            notes.add("rows that lack a word or its translation were left out", _shown(row))
            continue
        weight = _weight(row, notes)
        if weight == 0:
            notes.add("pairs of weight 0 were left out", _shown(row))
            continue
        for source, target in found:
            sources.append(source)
            targets.append(target)
            weights.append(weight)

    if not sources and has_lost_letters:
        raise InputError(f"{notes.name}: no pairs, as {_LOST_LETTERS}; {_SAVE_AGAIN}")
    if not sources:
        raise InputError(f"{notes.name}: no pairs; fill in the translation column, or {USE_A_TAB}")
    notes.warn()
    pairs = zip(_unnumbered(sources, targets), _unnumbered(targets, sources), strict=True)
    return Dictionary.from_pairs(pairs, weights)


def read_dictionaries(paths: Iterable[str | Path], **options: Any) -> Dictionary:
    """The pairs of several files as one list. The options are those of :func:`read_dictionary`."""
    return joined(read_dictionary(path, **options) for path in paths)


def cell_entries(cell: str, language: str | None) -> list[str]:
    """The words or phrases in a cell, without HTML, remarks in brackets or punctuation.

    >>> cell_entries("1. Niño (boy) 2. <b>niña</b>, cría.", "es")
    ['niño', 'niña', 'cría']
    """
    return _tidied(_alternatives(cell, language), language)


def check_direction(
    dictionary: Dictionary, source_words: Iterable[str], target_words: Iterable[str], name: object
) -> None:
    """Refuse a word list that fits the two vocabularies far better with its columns swapped.

    A vocabulary that is not known may be empty.

    >>> swapped = Dictionary.from_pairs([("agua", "water"), ("pan", "bread")])
    >>> check_direction(swapped, ["water", "bread"], [], "words.tsv")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    cltc_lib.errors.InputError: words.tsv: 0 of 2 pairs found, but 2 with the columns swapped; ...
    """
    found, swapped = _fits(dictionary, source_words, target_words)
    if _is_far_more(swapped, found):
        raise InputError(
            f"{name}: {found} of {len(dictionary)} pairs found, but {swapped} with the columns "
            "swapped; put the source word first and its translation second"
        )


def is_reversed(
    dictionary: Dictionary, source_words: Iterable[str], target_words: Iterable[str]
) -> bool:
    """Whether :func:`check_direction` would refuse the list."""
    found, swapped = _fits(dictionary, source_words, target_words)
    return _is_far_more(swapped, found)


def _is_far_more(swapped: int, found: int) -> bool:
    return swapped > max(1, 2 * found)


def _fits(
    dictionary: Dictionary, source_words: Iterable[str], target_words: Iterable[str]
) -> tuple[int, int]:
    """How many pairs fit the vocabularies as they stand, and how many when swapped."""
    source, target = set(source_words), set(target_words)
    # A word scores 1 if only its own side's vocabulary has it, and -1 if only the other's.
    left = np.array([(word in source) - (word in target) for word in dictionary.source], int)
    right = np.array([(word in target) - (word in source) for word in dictionary.target], int)
    pairs = dictionary.weights.tocoo()
    fit = left[pairs.row] + right[pairs.col]
    return int((fit > 0).sum()), int((fit < 0).sum())


def _alternatives(cell: str, language: str | None) -> list[str]:
    """The parts of a cell, normalised but with their punctuation."""
    if cell.isalpha():  # Most cells are one word.
        return [normalise(cell, language)]
    cell = _DIGIT_IN_TAGS.sub(lambda tag: _SMALL_DIGITS[tag[1].lower()][int(tag[2])], cell)
    cell = _CLASS_IN_ITALICS.sub("", cell)
    cell = _WIKI_LINK.sub(r"\1", cell)
    cell = without_tags(_LINK.sub("", cell), gap="\n")
    if cell.startswith(("1. ", "1) ")):
        cell = _NEXT_SENSE.sub("\n", cell)
    cell = _NO_ANSWER.sub("", _BULLET.sub("", cell))
    cell = _REMARK.sub("", normalise(cell, language))
    cell = _CLASS_AFTER.sub("", cell)
    return [" ".join(part.split()) for part in _ALTERNATIVES.split(cell)]


def _tidied(parts: list[str], language: str | None) -> list[str]:
    entries = []
    for part in parts:
        if part.isalpha():
            entries.append(part)
        elif any(character.isalnum() for character in part):
            entries.append(normalise(part.strip(_PUNCTUATION), language))
    return entries


def _has_lost_letters(rows: list[PairCells]) -> bool:
    cells = [cell for row in rows for cell in (row.source, row.target)]
    # A speaker may answer a few words with ???, but then not most of them.
    if sum(1 for cell in cells if _ALL_LOST.fullmatch(cell)) > len(rows) / 2:
        return True
    suspects = [cell for cell in cells if _LOST_LETTER.search(cell)]
    # A question mark in a remark or in a link's address does not count.
    return any(_LOST_LETTER.search(part) for cell in suspects for part in _alternatives(cell, None))


def _damaged(sources: list[str], targets: list[str]) -> list[str]:
    """In a list that has lost letters, the entries of a row that have.

    A question mark at the end is a lost letter too, unless the pair is a question on both sides.
    """
    is_question = all(any(entry.endswith("?") for entry in side) for side in (sources, targets))
    return [
        entry
        for entry in sources + targets
        if _LOST_LETTER.search(entry) or (entry.endswith("?") and not is_question)
    ]


def _unnumbered(entries: list[str], partners: list[str]) -> list[str]:
    """One side of some pairs, without the numbers by which a dictionary tells homographs apart.

    >>> _unnumbered(["banco₁", "vela1", "vela2", "mp3"], ["bank", "sail", "candle", "mp3"])
    ['banco', 'vela', 'vela', 'mp3']
    """
    with_digits = {entry for entry in entries if _DIGIT.search(entry)}
    # Where digits often stand inside words, they mark tones, and the texts have them too.
    if sum(1 for entry in with_digits if _DIGIT_INSIDE.search(entry)) > len(set(entries)) / 10:
        return entries
    numbered = {}
    numbers_of: dict[str, set[str]] = defaultdict(set)
    for entry in with_digits:
        if match := _NUMBER_AFTER.fullmatch(entry) or _NUMBER_BEFORE.fullmatch(entry):
            numbered[entry] = match
            numbers_of[match["word"]].add(unicodedata.normalize("NFKC", match["number"]))
    # Homographs are numbered 1, 2, 3 and perhaps a little further.
    series = {word for word, found in numbers_of.items() if {"1", "2"} <= found <= set("123456")}

    def unnumbered(entry: str, partner: str) -> str:
        if entry not in numbered or re.search("[0-9]", partner):  # As in "type 1", "tipo 1".
            return entry
        word, number = numbered[entry]["word"], numbered[entry]["number"]
        # A lone number is a homograph's if it is small, or if the list numbers others so; but not
        # in a unit or a formula, such as m² or CO₂.
        is_lone = len(number) == 1 and len(word) > 2 and (number in _SMALL or bool(series))
        return word if word in series or is_lone else entry

    return [unnumbered(entry, partner) for entry, partner in zip(entries, partners, strict=True)]


def _shown(row: PairCells) -> str:
    return f"{row.place} ({quoted(row.source or row.target.strip())})"


def _weight(row: PairCells, notes: Notes) -> float:
    cell = row.weight
    if not cell:
        return 1.0
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):  # A decimal comma, or thousands?
        raise notes.fault(row.place, f"the weight {cell} is ambiguous; write it with no comma")
    if NUMBER.fullmatch(cell):
        weight = float(cell.replace(",", "."))
        if 0 <= weight < math.inf:
            return weight
    cure = "give a positive number, or a header that names the columns source and target"
    raise notes.fault(row.place, f"{quoted(cell)} is not a weight; {cure}")
