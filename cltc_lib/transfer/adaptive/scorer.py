"""Tf-idf features, and the word tables that Adaptive leaves behind."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Counted, Tokens, places, positions
from cltc_lib.transfer.scorer import Scorer, words_among

_SHORTEST_STEM, _LONGEST_STEM = 5, 20


def as_read(words: Sequence[str], one_number: bool) -> Sequence[str]:
    """The words as a table knows them. With ``one_number``, every number is the word "0".

    >>> as_read(["won", "3", "2", "g20"], one_number=True)
    ['won', '0', '0', 'g20']
    """
    return ["0" if word.isdigit() else word for word in words] if one_number else words


def count_as_read(tokens: Tokens, words: Sequence[str], one_number: bool) -> sparse.csr_array:
    """Documents × ``words``: the counts of the tokens :func:`as_read`."""
    counted = Counted.of(tokens)
    return counted.in_columns(places(as_read(counted.tally.words, one_number), words), len(words))


def tf_idf(counts: sparse.csr_array, idf: np.ndarray, least: float = 0.0) -> sparse.csr_array:
    """``(1 + log count) idf`` for each word, over its document's length, or ``least`` if more."""
    values = _unscaled(counts, idf)
    divisors = np.maximum(_lengths(counts, values), least)
    values /= np.repeat(divisors, np.diff(counts.indptr))
    return sparse.csr_array((values.astype(idf.dtype), counts.indices, counts.indptr), counts.shape)


def lengths(counts: sparse.csr_array, idf: np.ndarray) -> np.ndarray:
    """The length of each document's tf-idf vector, before it is scaled."""
    return _lengths(counts, _unscaled(counts, idf))


def largest(rows: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """Like ``rows @ weights``, but the largest product in place of their sum; at least zero."""
    best = np.zeros((rows.shape[0], weights.shape[1]), np.float32)
    sizes = np.diff(rows.indptr)
    longest_first = np.argsort(-sizes)
    starts = rows.indptr[longest_first]
    # The first entries of all the rows are taken at once, then their second ones, and so on.
    for place in range(sizes.max(initial=0)):
        reached = np.count_nonzero(sizes > place)
        entries = starts[:reached] + place
        products = rows.data[entries, None] * weights[rows.indices[entries]]
        np.maximum(best[:reached], products, out=best[:reached])
    return best[np.argsort(longest_first)]


@dataclass(frozen=True, eq=False)
class AdaptiveScorer(Scorer):
    """Scores are :func:`tf_idf` features times ``weights`` (words × classes), plus ``bias``.

    An unknown word is read as the longest known one of five letters or more that it starts or ends
    with. Models of file version 1 do that only in documents of up to ``stem_limit`` words. Since
    version 4 a target table meets no unknown word, as each has borrowed from its look-alikes first.

    ``links`` (words × ``source_words``) holds each word's strongest translations. It serves
    explanations only.
    """

    words: tuple[str, ...]
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    source_words: tuple[str, ...]
    links: sparse.csr_array
    stem_limit: int | None = None
    one_number: bool = False
    """Whether words are looked up :func:`as_read`."""

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    @cached_property
    def _has_weight(self) -> np.ndarray:
        return (self.weights != 0).any(axis=1)

    def scores(self, tokens: Tokens) -> np.ndarray:
        return self._features(self._counts(tokens)) @ self.weights + self.bias

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        counts = self._counts([document])
        parts = self._features(counts).data[:, None] * self.weights[counts.indices]
        return self._as_written(document, counts.indices, parts)

    def knows(self, word: str) -> bool:
        row = self._row(word)
        return row >= 0 and bool(self._has_weight[row])

    def count_known(self, tokens: Counted, also: np.ndarray) -> np.ndarray:
        has_weight = np.append(self._has_weight, False)  # The row -1 is an unknown word's.
        return words_among(tokens, has_weight[self._rows(tokens)] | also)

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The source words behind a word, strongest first; none if only its company taught it."""
        if not self.knows(word):
            return []
        if self.one_number and word.isdigit():
            return [(word, 1.0)]
        row = self.links[[self._row(word)]]
        order = np.argsort(-row.data, kind="stable")
        return [(self.source_words[row.indices[j]], float(row.data[j])) for j in order]

    def _as_written(
        self, document: Sequence[str], rows: np.ndarray, parts: np.ndarray
    ) -> tuple[list[str], np.ndarray]:
        """The document's words that these rows of the table stand for, unless they add nothing."""
        written = {self._row(word): word for word in reversed(self._readable(document))}
        counted = parts.any(axis=1)
        return [written[j] for j in rows[counted]], parts[counted]

    def _features(self, counts: sparse.csr_array) -> sparse.csr_array:
        # In the table's own precision, or each call would first convert the whole table.
        return tf_idf(counts, self.idf).astype(self.weights.dtype, copy=False)

    def _counts(self, tokens: Tokens) -> sparse.csr_array:
        """Documents × ``words``."""
        if self.stem_limit is not None:
            tokens = [self._readable(document) for document in tokens]
        counted = Counted.of(tokens)
        return counted.in_columns(self._rows(counted), len(self.words))

    def _rows(self, tokens: Counted) -> np.ndarray:
        """The :meth:`_row` of each word of the documents' tally."""
        if self not in tokens.findings:
            words = as_read(tokens.tally.words, self.one_number)
            rows = places(words, self._index)
            unknown = np.flatnonzero(rows < 0).tolist()
            long_enough = [i for i in unknown if len(words[i]) > _SHORTEST_STEM]
            rows[long_enough] = [self._row(words[i]) for i in long_enough]
            tokens.findings[self] = rows
        return tokens.findings[self]

    def _readable(self, document: Sequence[str]) -> Sequence[str]:
        if self.stem_limit is None or len(document) <= self.stem_limit:
            return document
        return [word for word in document if word in self._index]

    def _row(self, word: str) -> int:
        """The row of the word, or else of its stem, or else -1."""
        index = self._index
        (word,) = as_read([word], self.one_number)
        row = index.get(word)
        if row is not None:
            return row
        for size in range(min(len(word) - 1, _LONGEST_STEM), _SHORTEST_STEM - 1, -1):
            for part in word[:size], word[-size:]:
                if part in index:
                    return index[part]
        return -1


@dataclass(frozen=True, eq=False, kw_only=True)
class KeywordScorer(AdaptiveScorer):
    """For several labels: the linear score, plus each label's best keyword.

    A long document is cut into passages, and each label gets the score of its best passage. So
    what a document says in one place does not fade among all that it says elsewhere.
    """

    keywords: np.ndarray
    """Words × labels, none below zero."""
    least_length: float
    """A passage whose tf-idf vector is shorter than this is not scaled up."""
    passage: int
    """The most words in a passage."""

    @classmethod
    def of(
        cls, table: AdaptiveScorer, keywords: np.ndarray, least_length: float, passage: int
    ) -> "KeywordScorer":
        """A linear table, with keywords added."""
        linear = {field.name: getattr(table, field.name) for field in fields(table)}
        keywords = keywords.astype(np.float32)
        return cls(**linear, keywords=keywords, least_length=least_length, passage=passage)

    @cached_property
    def _has_weight(self) -> np.ndarray:
        return ((self.weights != 0) | (self.keywords != 0)).any(axis=1)

    def scores(self, tokens: Tokens) -> np.ndarray:
        tokens = Counted.of(tokens)
        if all(len(document) <= self.passage for document in tokens):
            return self._scores(self._counts(tokens))
        cut = [self._passages(document) for document in tokens]
        passages = tokens.cut_into(passage for each in cut for passage in each)
        first_passages = np.cumsum([0] + [len(each) for each in cut[:-1]])
        counts = passages.in_columns(self._rows(tokens), len(self.words))
        return np.maximum.reduceat(self._scores(counts), first_passages)

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        counts = self._counts(self._passages(document))
        features, best = self._features(counts), self._scores(counts).argmax(axis=0)
        rows = np.unique(counts.indices)
        used = features[best][:, rows].toarray().T  # Words × labels: each in its best passage.
        parts, keywords = used * self.weights[rows], (used > 0) * self.keywords[rows]
        if len(rows):
            parts[keywords.argmax(axis=0), np.arange(len(best))] += keywords.max(axis=0)
        return self._as_written(document, rows, parts)

    def _scores(self, counts: sparse.csr_array) -> np.ndarray:
        best_keywords = largest(counts > 0, self.keywords)
        return self._features(counts) @ self.weights + best_keywords + self.bias

    def _features(self, counts: sparse.csr_array) -> sparse.csr_array:
        return tf_idf(counts, self.idf, self.least_length)

    def _passages(self, document: Sequence[str]) -> list[Sequence[str]]:
        """The document in equal parts, as few as will do."""
        number = math.ceil(len(document) / self.passage)
        if number <= 1:
            return [document]
        size = math.ceil(len(document) / number)
        return [document[start : start + size] for start in range(0, len(document), size)]


def _unscaled(counts: sparse.csr_array, idf: np.ndarray) -> np.ndarray:
    return (1 + np.log(counts.data, dtype=float)) * idf[counts.indices]


def _lengths(counts: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    return np.sqrt(np.bincount(rows, values**2, minlength=counts.shape[0]))
