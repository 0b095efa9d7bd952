"""Reading a word list: source word, target word and perhaps a weight."""

import math
import re
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from cltc_lib.dictionary import Dictionary, joined
from cltc_lib.errors import InputError
from cltc_lib.readers.checks import note_misread
from cltc_lib.readers.lines import Notes, fault, quoted
from cltc_lib.readers.word_lists import NUMBER, USE_A_TAB, WORD_CLASS, word_list_rows
from cltc_lib.text import language_code, normalise
from cltc_lib.text.markup import without_tags

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|^(?:n|v[ti]?|adj|adv)\. (?=\w\w)")
_LINK = re.compile(r"</?(?:a|abbr|small)\b[^<>]*>", re.IGNORECASE)
_CLASS_IN_ITALICS = re.compile(rf"<(i|em)>(?:{WORD_CLASS.pattern})</\1>(?=\s*\S)", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"[;|\n、،؛]|,(?!\d)|/(?![a-z]{1,2}\b)")  # but not 10,000 or km/h
_NO_ANSWER = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|ERROR!|DIV/0!)|^(?i:n/a)$", re.MULTILINE)
_BULLET = re.compile(r"^(\d+[.)]|[-*•]) +")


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
    path, notes = Path(path), Notes(path)
    languages = language_code(source_language), language_code(target_language)
    pairs, weights = [], []
    for number, (source, target, value) in word_list_rows(path, encoding, languages, notes):
        left, right = map(cell_entries, (source, target), languages)
        found = list(product(left, right))
        place = f"line {number} ({quoted(source or target.strip())})"
        note_misread(source + target, encoding, f"line {number}", notes)
        if not found:
            notes.add("rows that lack a word or its translation were left out", place)
        elif (weight := _weight(value, path, number)) == 0:
            notes.add("pairs of weight 0 were left out", place)
        else:
            pairs += found
            weights += [weight] * len(found)
    if not pairs:
        raise InputError(f"{path}: no pairs; fill in the translation column, or {USE_A_TAB}")
    notes.warn()
    return Dictionary.from_pairs(pairs, weights)


def read_dictionaries(paths: Iterable[str | Path], **options: Any) -> Dictionary:
    """The pairs of several files as one list. The options are those of :func:`read_dictionary`."""
    return joined(read_dictionary(path, **options) for path in paths)


def cell_entries(cell: str, language: str | None) -> list[str]:
    """The words or phrases in a cell, without HTML, remarks in brackets or punctuation."""
    if cell.isalpha() and (word := normalise(cell, language)).isalpha():  # Most cells are a word.
        return [word]
    cell = without_tags(_LINK.sub("", _CLASS_IN_ITALICS.sub("", cell)), gap="\n")
    cell = _REMARK.sub("", normalise(_NO_ANSWER.sub("", _BULLET.sub("", cell)), language))
    entries = [
        " ".join(part.split()).strip(' .:!?¿¡"“”„«»。') for part in _ALTERNATIVES.split(cell)
    ]
    return [normalise(entry, language) for entry in entries if any(map(str.isalnum, entry))]


def _weight(cell: str, path: Path, number: int) -> float:
    if not cell:
        return 1.0
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise fault(path, number, f"the weight {cell} is ambiguous; write it with no comma")
    if NUMBER.fullmatch(cell) and 0 <= (weight := float(cell.replace(",", "."))) < math.inf:
        return weight
    cure = "give a positive number, or a header that names the columns source and target"
    raise fault(path, number, f"{quoted(cell)} is not a weight; {cure}")
