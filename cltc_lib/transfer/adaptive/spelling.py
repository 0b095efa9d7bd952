"""Words as bags of character n-grams, so that inflections and cognates can find each other."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import regex
from anyascii import anyascii
from scipy import sparse

from cltc_lib.corpus import document_frequency, inverse_frequency, places
from cltc_lib.linalg import share_out

_ACCENTS = regex.compile("[\u0300-\u036f]")
_NOT_SOUNDED = re.compile("[^a-z0-9\n]")
_SOFT_C = re.compile("c(?=[eiy])|ti(?=on)")
_DOUBLED = re.compile(r"(.)\1+")
_ROUGH = str.maketrans("cqzvyeow", "kksbiiuu", "h")
_NO_VOWELS = str.maketrans("", "", "aiu")
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)
_LONGEST, _KEY_BITS = 5, 62
_COMMON = 600  # An n-gram that more words share says little, and costs most of the time.
_BLOCK = 2000
_REMEMBERED = 100_000  # words whose look-alikes an index keeps


def sounds(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each word as it roughly sounds, in Latin letters with three vowels; and with no vowels.

    A loan word or a name keeps these forms better than its spelling.

    >>> sounds(["computer", "kɔmpyuta", "компьютер"])
    (['kumputir', 'kumpiuta', 'kumpiutir'], ['kmptr', 'kmpt', 'kmptr'])
    """
    text = "".join(f"{word}\n" for word in words)
    latin = text.translate({ord(c): anyascii(c).lower() for c in set(text)})
    latin = _SOFT_C.sub("s", _NOT_SOUNDED.sub("", latin)).replace("ph", "f").replace("x", "ks")
    rough = latin.translate(_ROUGH)
    voiced, bare = (_DOUBLED.sub(r"\1", x) for x in (rough, rough.translate(_NO_VOWELS)))
    return voiced.split("\n")[:-1], bare.split("\n")[:-1]


class Grams(NamedTuple):
    """A words × n-grams ``matrix`` of ones, and the sorted ``keys`` that name its columns."""

    keys: np.ndarray
    matrix: sparse.csr_array

    @classmethod
    def stacked(cls, *parts: "Grams") -> "Grams":
        """The words of all the parts, in order, over the n-grams of all."""
        keys, columns = np.unique(np.concatenate([p.keys for p in parts]), return_inverse=True)
        moves = np.split(columns.astype(np.int32), np.cumsum([len(p.keys) for p in parts]))
        matrices = [
            sparse.csr_array((m.data, move[m.indices], m.indptr), (m.shape[0], len(keys)))
            for (_, m), move in zip(parts, moves, strict=False)
        ]
        return cls(keys, sparse.vstack(matrices, format="csr"))

    @property
    def as_written(self) -> int:
        """How many columns, from the first, hold runs of letters and not of sounds."""
        return int(np.searchsorted(self.keys, np.uint64(1 << _KEY_BITS)))


def ngrams(words: Sequence[str], with_sounds: bool = False) -> Grams:
    """The runs of 3 to 5 characters in each word and, if asked, of 4 or 5 in its :func:`sounds`."""
    forms = [words, *(sounds(words) if with_sounds else ())]
    runs = [run for i, form in enumerate(forms) for run in _runs(form, 4 if i else 3, i)]
    rows, keys = map(np.concatenate, zip(*runs, strict=True))
    keys, columns = np.unique(keys, return_inverse=True)
    cells = np.ones(len(columns), bool), (rows, columns.astype(np.int32))
    return Grams(keys, sparse.csr_array(cells, shape=(len(words), len(keys))).astype(np.float32))


def _runs(words: Sequence[str], shortest: int, kind: int) -> Iterator[tuple[np.ndarray, ...]]:
    """For each length, the word and the key of every run. A key's first bits hold ``kind``.

    Accents are dropped, and a space marks each end of a word. All words are hashed together as one
    string, which is ten times as fast as slicing them one by one.
    """
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", "".join(f" {w} \n" for w in words)))
    letters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    word_at = np.cumsum(np.r_[0, letters == ord("\n")], dtype=np.int32)
    hashes = np.zeros(len(letters) + 1, np.uint64)
    for size in range(1, _LONGEST + 1):
        hashes = hashes[:-1] * _HASH_BASE + letters[size - 1 :]
        if size >= shortest:
            inside = word_at[:-size] == word_at[size:]
            keys = hashes[inside] & np.uint64((1 << _KEY_BITS) - 1) | np.uint64(kind << _KEY_BITS)
            yield word_at[:-size][inside], keys


def rarity(grams: sparse.csr_array) -> np.ndarray:
    """The idf of each n-gram among these words, or zero if a great many of them hold it."""
    return np.where(document_frequency(grams) > _COMMON, 0, inverse_frequency(grams))


def weighted(grams: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Each n-gram times its weight, and then each word scaled to length one."""
    weights, scaled = weights.astype(np.float32), grams.copy()
    lengths = np.maximum(np.sqrt(grams @ weights**2), 1e-9)
    scaled.data = weights[grams.indices] / np.repeat(lengths, np.diff(grams.indptr))
    scaled.eliminate_zeros()
    return scaled


def look_alikes(
    queries: sparse.csr_array, candidates: sparse.csr_array, least: float
) -> sparse.csr_array:
    """Queries × candidates: the cubed cosine of their :func:`weighted` n-grams, if not too low."""
    columns = candidates.T.tocsr()

    def block(start: int) -> sparse.csr_array:
        cosines = queries[start : start + _BLOCK] @ columns
        cosines.data[cosines.data < least] = 0
        cosines.eliminate_zeros()
        return cosines.power(3)

    return sparse.vstack(share_out(block, range(0, max(queries.shape[0], 1), _BLOCK)), "csr")


class SpellingIndex:
    """Some words, made ready for finding the look-alikes of any others among them."""

    def __init__(self, words: Sequence[str], with_sounds: bool, least: float) -> None:
        self._with_sounds, self._least = with_sounds, least
        self._keys, grams = ngrams(words, with_sounds)
        self._rarity = rarity(grams)
        self._columns = weighted(grams, self._rarity).T.tocsr()
        self._met: tuple[list[str], sparse.csr_array] = [], self._search([])

    def look_alikes(self, queries: Sequence[str]) -> sparse.csr_array:
        """Queries × words, as from :func:`look_alikes`."""
        if len(queries) < _BLOCK:
            return self._search(queries)
        # A long file comes in batches, which have many of their new words in common.
        met, found = self._met
        unmet = sorted(set(queries).difference(met))
        met, found = met + unmet, sparse.vstack([found, self._search(unmet)], format="csr")
        if len(met) <= _REMEMBERED:
            self._met = met, found
        return found[places(queries, met)]

    def _search(self, queries: Sequence[str]) -> sparse.csr_array:
        keys, grams = ngrams(queries, self._with_sounds)
        rows = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        is_held = self._keys[rows] == keys
        # An n-gram that none of the words holds is as rare as can be, and makes a query less alike.
        rarest = 1 + np.log(1 + self._columns.shape[1])
        spelt = weighted(grams, np.where(is_held, self._rarity[rows], rarest))
        return look_alikes(spelt[:, is_held], self._columns[rows[is_held]].T, self._least)
