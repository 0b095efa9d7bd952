"""Several labels from keywords alone: a search that knows translations and close spellings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Tokens, count, positions
from cltc_lib.transfer.adaptive.scorer import largest
from cltc_lib.transfer.scorer import Scorer

_SURE = 3.0  # The log-odds of a label whose keyword is there in full, or against one that is not.


@dataclass(frozen=True, eq=False)
class SearchScorer(Scorer):
    """A label is given if every word of one of its keywords is more than half present.

    ``links`` is ``words`` × ``source_words``, from 0 to 1. ``keywords`` marks the source words of
    each keyword or phrase, and ``labels`` is keywords × labels.
    """

    words: tuple[str, ...]
    source_words: tuple[str, ...]
    links: sparse.csr_array
    keywords: sparse.csr_array
    labels: np.ndarray

    searches = True

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    def scores(self, tokens: Tokens) -> np.ndarray:
        present = largest(count(tokens, self._index) > 0, self.links.toarray())
        # A phrase is as present as its most absent word.
        found = 1 - largest(self.keywords, 1 - present.T).T
        return _SURE * (2 * largest(sparse.csr_array(found), self.labels) - 1)

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """Each label's lead over an empty document, shared among the words that point to it."""
        rows = count([document], self._index).indices
        pointing = self.links[rows] @ self.keywords.T @ self.labels
        lead = self.scores([document]) + _SURE
        parts = lead * pointing / np.maximum(pointing.sum(axis=0), 1e-9)
        return [self.words[j] for j in rows], parts

    def knows(self, word: str) -> bool:
        return word in self._index

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The keywords' words that a word stands for."""
        row = count([[word]], self._index) @ self.links
        return [
            (self.source_words[j], float(x)) for j, x in zip(row.indices, row.data, strict=True)
        ]
