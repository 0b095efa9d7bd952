"""Trained class profiles, and the word-for-word translation that lets them read other languages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Tokens, count, positions
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.transfer.scorer import Scorer


def term_strengths(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """√count × idf, with each document scaled to unit length: documents × terms."""
    strengths = counts.astype(float)
    strengths.data = np.sqrt(strengths.data) * idf[strengths.indices]
    lengths = np.sqrt(strengths.power(2).sum(axis=1))
    strengths.data /= np.repeat(lengths, np.diff(strengths.indptr))
    return strengths


@dataclass(frozen=True, eq=False)
class ProfileScorer(Scorer):
    """Reads ``words``, rewrites them as ``terms`` by ``table``, and scores those by ``profiles``.

    ``table`` is words × terms: the identity until :meth:`through` translates it. ``profiles`` is
    terms × classes. ``spread`` is the deviation of the training scores, the unit of :meth:`scores`.
    """

    words: tuple[str, ...]
    terms: tuple[str, ...]
    table: sparse.csr_array
    idf: np.ndarray
    profiles: np.ndarray
    thresholds: np.ndarray
    spread: float
    multilabel: bool

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    def through(self, dictionary: Dictionary) -> "ProfileScorer":
        """The same profiles for the dictionary's target language.

        Each target word becomes all of its translations; a word that has none is dropped.
        """
        table = dictionary.matrix(self.terms, dictionary.target).T.tocsr()
        useful = np.flatnonzero(np.diff(table.indptr))
        if not len(useful):
            raise InputError("the dictionary translates none of the classifier's terms: add some")
        return replace(self, words=tuple(dictionary.target[i] for i in useful), table=table[useful])

    def similarities(self, tokens: Tokens) -> np.ndarray:
        """Documents × classes on the classifier's own scale, the scale of ``thresholds``."""
        return term_strengths(count(tokens, self._index) @ self.table, self.idf) @ self.profiles

    def scores(self, tokens: Tokens) -> np.ndarray:
        # With one label a document the best profile wins, whatever its own threshold.
        zero = self.thresholds if self.multilabel else np.median(self.thresholds)
        return (self.similarities(tokens) - zero) / self.spread

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """A term's part of the score is shared among the words that produced it."""
        row = count([document], self._index)
        produced = sparse.diags_array(row.data) @ self.table[row.indices]  # Words × terms.
        term_counts = row @ self.table
        strength_per_count = term_strengths(term_counts, self.idf).multiply(term_counts.power(-1))
        shares = produced @ (strength_per_count.toarray().T * self.profiles)
        return [self.words[j] for j in row.indices], shares / self.spread

    def knows(self, word: str) -> bool:
        return word in self._index

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The terms that a word is rewritten as, with their weights."""
        row = count([[word]], self._index) @ self.table
        return [(self.terms[j], float(x)) for j, x in zip(row.indices, row.data, strict=True)]
