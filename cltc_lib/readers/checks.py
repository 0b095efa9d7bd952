"""Faults that leave a file well formed: swapped columns, and the wrong encoding."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.readers.lines import Notes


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
    source, target = set(source_words), set(target_words)
    left = np.array([(word in source) - (word in target) for word in dictionary.source], int)
    right = np.array([(word in target) - (word in source) for word in dictionary.target], int)
    cells = dictionary.weights.tocoo()
    fit = left[cells.row] + right[cells.col]
    found, swapped = int((fit > 0).sum()), int((fit < 0).sum())
    if swapped > max(1, 2 * found):
        raise InputError(
            f"{name}: {found} of {len(dictionary)} pairs found, but {swapped} with the columns "
            "swapped; put the source word first and its translation second"
        )


def note_misread(text: str, encoding: str, place: str, notes: Notes) -> None:
    """Notice UTF-8 that was read in the encoding of another file, which garbles its accents."""
    if encoding != "utf-8" and not text.isascii():
        with suppress(UnicodeError):
            if len(text.encode(encoding).decode()) < len(text):
                cure = "save every file as UTF-8 and drop --encoding"
                notes.add(f"looks like UTF-8, and is garbled as {encoding}; {cure}", place)
