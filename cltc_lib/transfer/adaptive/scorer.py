"""Tf-idf features, and the word table that Adaptive leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Counted, Tokens, places, positions

_SHORTEST_STEM, _LONGEST_STEM = 5, 20


def tf_idf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """``(1 + log count) idf`` for each word of a document, each document scaled to length one."""
    values = (1 + np.log(counts.data)) * idf[counts.indices]
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(rows, values**2))[rows]
    return sparse.csr_array((values, counts.indices, counts.indptr), shape=counts.shape)


@dataclass(frozen=True, eq=False)
class AdaptiveScorer:
    """Scores are :func:`tf_idf` features times ``weights`` (words × classes), plus ``bias``.

    An unknown word is read as the longest known one of five letters or more that it starts or ends
    with. Models of file version 1 do that only in documents of up to ``stem_limit`` words.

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

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    @cached_property
    def _has_weight(self) -> dict[str, bool]:
        flags = (self.weights != 0).sum(axis=1).astype(bool).tolist()
        return dict(zip(self.words, flags, strict=True))

    def scores(self, tokens: Tokens) -> np.ndarray:
        return self._features(tokens) @ self.weights + self.bias

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        written = {self._row(word): word for word in reversed(self._readable(document))}
        row = self._features([document])
        parts = row.data[:, None] * self.weights[row.indices]
        counted = parts.any(axis=1)
        return [written[j] for j in row.indices[counted]], parts[counted]

    def knows(self, word: str) -> bool:
        if (known := self._has_weight.get(word)) is not None:
            return known
        row = self._row(word)
        return row >= 0 and self._has_weight[self.words[row]]

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The source words behind a word, strongest first; none if only its company taught it."""
        if not self.knows(word):
            return []
        row = self.links[[self._row(word)]]
        order = np.argsort(-row.data, kind="stable")
        return [(self.source_words[row.indices[j]], float(row.data[j])) for j in order]

    def _features(self, tokens: Tokens) -> sparse.csr_array:
        counted = Counted.of(tokens if self.stem_limit is None else map(self._readable, tokens))
        rows = places(words := counted.tally[0], self._index)
        rows[rows < 0] = [self._row(words[i]) for i in np.flatnonzero(rows < 0).tolist()]
        # In the table's own precision, or each call would first convert the whole table.
        return tf_idf(counted.in_columns(rows, len(self.words)), self.idf).astype(
            self.weights.dtype
        )

    def _readable(self, document: Sequence[str]) -> Sequence[str]:
        if self.stem_limit is None or len(document) <= self.stem_limit:
            return document
        return [word for word in document if word in self._index]

    def _row(self, word: str) -> int:
        """The row of the word, or else of its stem, or else -1."""
        index = self._index
        if word in index:
            return index[word]
        for size in range(min(len(word) - 1, _LONGEST_STEM), _SHORTEST_STEM - 1, -1):
            if (part := word[:size]) in index or (part := word[-size:]) in index:
                return index[part]
        return -1
