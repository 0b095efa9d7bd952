"""Wording that many documents share, such as a footer or a template, and keys that find copies.

Both look only at words without a digit, since a template's numbers change from one use to the next.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from cltc_lib.corpus import Counted, Tokens, places

_DIGIT = re.compile(r"\d")
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)
_LEAST_SHARE = 1 / 200  # In a large text, an ordinary phrase reaches any fixed number of documents.


def word_keys(words: Sequence[str]) -> np.ndarray:
    """A 64-bit number for each word, or zero if it has a digit. Stored models depend on these."""
    digests = (
        bytes(8) if _DIGIT.search(word) else hashlib.blake2b(word.encode(), digest_size=8).digest()
        for word in words
    )
    return np.frombuffer(b"".join(digests), "<u8")


def document_keys(tokens: Tokens) -> np.ndarray:
    """The sum of each document's :func:`word_keys`, which its numbers do not change.

    >>> first, second, third = document_keys([["paid", "20"], ["paid", "35"], ["sent", "20"]])
    >>> bool(first == second != third)
    True
    """
    words, counts = Counted.of(tokens).tally
    return counts.T.astype(np.uint64) @ word_keys(words)


@dataclass(frozen=True, eq=False)
class Wording:
    """The sorted keys of the shared ``runs``, each of ``length`` words."""

    runs: np.ndarray
    length: int

    def removed(self, tokens: Tokens) -> Counted:
        """The documents without the words of these runs, or the numbers within and after them."""
        tokens = Counted.of(tokens)
        if not len(self.runs):
            return tokens
        found = _runs(tokens, self.length)
        starts = found.starts[_among(found.keys, self.runs)]
        if not len(starts):
            return tokens
        is_shared = np.zeros(np.count_nonzero(found.is_word) + 1, dtype=bool)
        for offset in range(self.length):
            is_shared[1 + starts + offset] = True
        is_kept = ~is_shared[np.cumsum(found.is_word)]  # A number goes with the word before it.
        ends = np.cumsum([len(words) for words in tokens]).tolist()
        shortened = Counted(tokens)
        for row in np.unique(found.documents[starts]).tolist():
            own = is_kept[ends[row] - len(tokens[row]) : ends[row]]
            first_word = int(found.is_word[ends[row] - len(own) : ends[row]].argmax())
            own[:first_word] = own[first_word]  # Or, if it comes first, with the word after it.
            shortened[row] = list(compress(tokens[row], own.tolist()))
        return shortened


def find_wording(tokens: Tokens, length: int, sharers: int) -> Wording:
    """The runs of ``length`` words that at least ``sharers`` of these distinct documents hold.

    >>> texts = [f"{word} sent from my phone".split() for word in ("rain", "flood", "fire")]
    >>> find_wording(texts, length=3, sharers=3).removed(texts)
    [['rain'], ['flood'], ['fire']]
    """
    least = max(sharers, _LEAST_SHARE * len(tokens))
    found = _runs(Counted.of(tokens), length)
    # Nearly all runs occur once, and are quickly ruled out.
    keys, uses = np.unique(found.keys, return_counts=True)
    repeated = _among(found.keys, keys[uses >= least])
    keys, documents = found.keys[repeated], found.documents[found.starts[repeated]]
    once_a_document = np.unique(keys + documents.astype(np.uint64), return_index=True)[1]
    keys, holders = np.unique(keys[once_a_document], return_counts=True)
    return Wording(keys[holders >= least], length)


class _Runs(NamedTuple):
    is_word: np.ndarray
    """For each token of all the documents, whether it has no digit."""
    documents: np.ndarray
    """The document of each of those words."""
    starts: np.ndarray
    """The place among those words at which each run starts."""
    keys: np.ndarray


def _runs(tokens: Counted, length: int) -> _Runs:
    """Every run of so many words within a document, hashed all at once."""
    words, _ = tokens.tally
    keys = word_keys(words)[places(chain.from_iterable(tokens), words)]
    documents = np.repeat(np.arange(len(tokens), dtype=np.int32), [len(each) for each in tokens])
    is_word = keys != 0
    keys, documents = keys[is_word], documents[is_word]
    number = max(len(keys) - length + 1, 0)
    hashes = np.zeros(number, np.uint64)
    for offset in range(length):
        hashes *= _HASH_BASE
        hashes += keys[offset : offset + number]
    starts = np.flatnonzero(documents[:number] == documents[length - 1 :])
    return _Runs(is_word, documents, starts, hashes[starts])


def _among(keys: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Like ``np.isin``, which would sort all the keys."""
    if not len(ordered):
        return np.zeros(len(keys), dtype=bool)
    return ordered.take(np.searchsorted(ordered, keys), mode="clip") == keys
