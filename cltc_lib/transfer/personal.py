"""The parts of a text that point to a person: long numbers, e-mail addresses and handles."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

import regex

from cltc_lib.corpus import Corpus, Counted
from cltc_lib.text import tokenise
from cltc_lib.text.markup import without_tags

_ADDRESS = r"(?<![\w.+%-])[\w.+%-]*+[@＠]\w[\w.-]*+"  # With nothing before the sign, a handle.
# Five digits or more, in any grouping, with any letters of a code that they are a part of.
_NUMBER = r"(?<![A-Za-z])[A-Za-z]*+\d(?:(?:[\s\p{Pd}()./]{1,3}|[A-Z]{1,4})?\d){4,}+[A-Za-z\d]*+"
_ADDRESSES = regex.compile(_ADDRESS)
_PERSONAL = regex.compile(f"{_ADDRESS}|{_NUMBER}")
_SIGN = re.compile(r"[@＠]|\d\D{0,4}\d\D{0,4}\d\D{0,4}\d\D{0,4}\d")  # Far quicker to look for.


def personal_words(corpus: Corpus) -> set[str]:
    """The words that a corpus uses only within long numbers, e-mail addresses and handles.

    >>> sorted(personal_words(Corpus(["Call 3712-3456 or @ana_b", "Ana has 2 goats"])))
    ['3456', '3712', 'b']
    """
    parts = chain.from_iterable(_personal_parts(text) for text in corpus.texts)
    within = Counter(word for part in parts for word in tokenise(part, corpus.language))
    words, counts = Counted.of(corpus.tokens).tally
    uses = zip(words, counts.sum(axis=1).tolist(), strict=True)
    # The second test finds a number that is joined to a word in another script.
    return {word for word, total in uses if within[word] >= total or _SIGN.search(word)}


def address_words(text: str, language: str | None) -> list[str]:
    """The words of a text's e-mail addresses and handles."""
    if "@" not in text:
        return []
    return tokenise(" ".join(_ADDRESSES.findall(text)), language)


def _personal_parts(text: str) -> Iterable[str]:
    text = without_tags(text)
    return _PERSONAL.findall(text) if _SIGN.search(text) else ()
