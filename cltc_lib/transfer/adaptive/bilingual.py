"""A fitted Adaptive model: its word tables, and what decides how a document is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Counted, Tokens, places, positions
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, KeywordScorer, as_read, largest
from cltc_lib.transfer.adaptive.spelling import SpellingIndex
from cltc_lib.transfer.adaptive.wording import Wording, document_keys
from cltc_lib.transfer.languages import Language, Languages
from cltc_lib.transfer.scorer import Scorer


@dataclass(frozen=True, eq=False)
class Lenders:
    """The ``rows`` of a table from which a word that it lacks may borrow, and on what terms.

    The other fields are those of :class:`~cltc_lib.transfer.adaptive.settings.Settings`.
    """

    rows: np.ndarray
    least_cosine: float
    borrowing: float
    sounds: bool


@dataclass(frozen=True, eq=False)
class Learnt:
    """What self-training leaves, besides the weights that it gives to new documents."""

    translated: np.ndarray | None
    """The table's weights before self-training, for documents unlike those that it read."""
    read: np.ndarray
    """The sorted :func:`~.wording.document_keys` of the documents that it read, if few."""
    remainders: np.ndarray
    """``read`` × classes: the log-odds that it found for them, less the table's."""

    def remainder(self, tokens: Tokens) -> np.ndarray:
        """Documents × classes, with zeros for a new document."""
        found = np.zeros((len(tokens), self.remainders.shape[1]), np.float32)
        if len(self.read):
            keys = document_keys(tokens)
            rows = np.searchsorted(self.read, keys).clip(max=len(self.read) - 1)
            was_read = self.read[rows] == keys
            found[was_read] = self.remainders[rows[was_read]]
        return found


@dataclass(frozen=True, eq=False)
class BilingualScorer(Scorer):
    """Documents in the source language go to the ``source`` table, and all others to ``target``.

    Shared ``wording`` is taken out first. A word that ``target`` lacks borrows from the ``lenders``
    that look like it. Files before version 4 have only the first three fields.
    """

    target: AdaptiveScorer
    source: AdaptiveScorer
    languages: Languages
    wording: Wording | None = None
    lenders: Lenders | None = None
    learnt: Learnt | None = None
    uses_vectors: bool = False
    """Whether target word vectors had a part in the weights."""

    @property
    def words(self) -> tuple[str, ...]:
        """The target table's words."""
        return self.target.words

    def scores(self, tokens: Tokens) -> np.ndarray:
        tokens = self.evidence(tokens)
        scores = self._table(tokens, Language.TARGET).scores(tokens)
        if self.learnt:
            scores += self.learnt.remainder(tokens)
        languages = self.languages.of(tokens)
        for language in Language.SOURCE, Language.OTHER:
            rows = np.flatnonzero(languages == language).tolist()
            if rows:
                part = Counted(tokens[i] for i in rows)
                scores[rows] = self._table(part, language).scores(part)
        return scores

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        tokens = self.evidence([document])
        return self._table(tokens, self.languages.of(tokens)[0]).contributions(tokens[0])

    def knows(self, word: str) -> bool:
        return self._table(Counted([[word]]), Language.TARGET).knows(word)

    def count_known(self, tokens: Counted, also: np.ndarray) -> np.ndarray:
        known = self._table(tokens, Language.TARGET).count_known(tokens, also)
        for row in np.flatnonzero(self.languages.of(tokens) == Language.SOURCE).tolist():
            known[row] = sum(self.source.knows(word) for word in set(tokens[row]))
        return known

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The source words behind a target word, strongest first."""
        return self._table(Counted([[word]]), Language.TARGET).translations(word)

    def detector(self) -> Languages:
        return self.languages

    def evidence(self, tokens: Tokens) -> Counted:
        """Without shared wording. A document that has no other is read whole."""
        tokens = Counted.of(tokens)
        if self.wording is None:
            return tokens
        findings: Any = tokens.findings
        if self.wording not in findings:
            left = self.wording.removed(tokens)
            findings[self.wording] = None
            if left is not tokens:
                left = Counted(words or whole for words, whole in zip(left, tokens, strict=True))
                findings[self.wording], findings = left, left.findings
                findings[self.wording] = None  # What is left must not be cut a second time.
        return tokens.findings[self.wording] or tokens  # type: ignore[return-value]

    def _table(self, tokens: Counted, language: int) -> AdaptiveScorer:
        """The table that reads these documents, if they are in this language."""
        if language == Language.SOURCE:
            return self.source
        if language == Language.OTHER and self._translated:
            return self._with_borrowers(self._translated, tokens)
        findings: Any = tokens.findings
        if self not in findings:  # A prediction asks for its scores, and for its known words.
            findings[self] = self._with_borrowers(self.target, tokens)
        return findings[self]

    def _with_borrowers(self, table: AdaptiveScorer, tokens: Counted) -> AdaptiveScorer:
        """A table of just these documents' words, in which the new ones have borrowed weights."""
        if self.lenders is None:
            return table
        words = list(set(as_read(tokens.tally.words, table.one_number)))
        rows = places(words, self._index)
        # Both parts are sorted, so that not even a sum's rounding depends on the batch.
        known, new = np.sort(rows[rows >= 0]), sorted(words[i] for i in np.flatnonzero(rows < 0))
        if not new:
            return table
        alike = self._spellings.look_alikes(new)
        cells = alike.data, self.lenders.rows[alike.indices], alike.indptr
        alike = sparse.csr_array(cells, shape=(len(new), len(table.words)))
        # As in training, a word is the mean of its look-alikes, and faint if they all are.
        totals = np.maximum(alike.sum(axis=1), 1 / self.lenders.borrowing)
        mean = sparse.diags_array(1 / totals) @ alike
        changes: dict[str, Any] = {
            "words": (*(table.words[i] for i in known.tolist()), *new),
            "idf": np.concatenate([table.idf[known], np.full(len(new), self._rarest)]),
            "weights": np.vstack([table.weights[known], mean @ table.weights]),
            "links": sparse.vstack([table.links[known], mean @ table.links], format="csr"),
        }
        if isinstance(table, KeywordScorer):
            changes["keywords"] = np.vstack([table.keywords[known], largest(alike, table.keywords)])
        return replace(table, **changes)

    @cached_property
    def _translated(self) -> AdaptiveScorer | None:
        if self.learnt is None or self.learnt.translated is None:
            return None
        no_bias = np.zeros_like(self.target.bias)
        return replace(self.target, weights=self.learnt.translated, bias=no_bias)

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    @cached_property
    def _rarest(self) -> np.floating:
        return self.target.idf.max()

    @cached_property
    def _spellings(self) -> SpellingIndex:
        assert self.lenders is not None
        words = [self.words[i] for i in self.lenders.rows.tolist()]
        return SpellingIndex(words, self.lenders.sounds, self.lenders.least_cosine)
