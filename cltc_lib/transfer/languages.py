"""Which documents of a collection are in the target language, with no model of any language given.

A language is described by how often each pair of neighbouring bytes occurs in its words, in UTF-8.
That is little to learn, serves every script, and hardly changes with the topic. A closely related
language passes for the target, and so does a document that mixes the target with another.
"""

import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Counted, Tokens, vocabulary

_PAIRS = 256 * 256
_SAMPLE = 1000  # Documents. More would tell no more.
_FIRST_WORDS = 100  # Of each document, for the same reason.
_GROUPS = 6  # Of the collection. Each must be in one language, and a language may fill several.
_PRIOR_PAIRS = 500  # Imaginary pairs of all the languages together, added to each one's own.
_SOURCE_WORDS = 1000  # Its commonest, which make up most of any text in the source language.

GAP = 0.4
"""Nats a pair by which a group's own spelling must beat the target's to be another language."""
DOUBT = 15.0
"""Nats by which another language must explain a document better. Names alone stay below this."""


class Language(IntEnum):
    """What a document is taken to be written in."""

    TARGET = 0
    SOURCE = 1
    OTHER = 2


@dataclass(frozen=True, eq=False)
class Languages:
    """Tells a document's language from its own words alone."""

    pairs: np.ndarray
    """The pairs of bytes that were seen, each as one number."""
    leads: np.ndarray
    """``pairs`` × rivals: the log of each pair's share there over its share in the target."""
    source_words: tuple[str, ...]
    """The commonest words of the source language."""

    @cached_property
    def _table(self) -> np.ndarray:
        table = np.zeros((_PAIRS, self.leads.shape[1]), np.float32)
        table[self.pairs] = self.leads
        return table

    @cached_property
    def _source_words(self) -> frozenset[str]:
        return frozenset(self.source_words)

    def of(self, tokens: Tokens) -> np.ndarray:
        """The :class:`Language` of each document. The result must not be altered."""
        counted = Counted.of(tokens)
        if self not in counted.findings:  # A prediction asks for its scores, words and note.
            counted.findings[self] = self._detect(counted)
        return counted.findings[self]

    def _detect(self, tokens: Counted) -> np.ndarray:
        found = np.full(len(tokens), Language.TARGET, dtype=int)
        if not self.leads.size:
            return found
        words, counts = tokens.tally
        # A word counts once, so that a name which is often repeated does not decide.
        leads = (counts > 0).T @ (byte_pairs(words) @ self._table)
        is_foreign = leads.max(axis=1) > DOUBT
        if is_foreign.any():
            is_familiar = np.array([word in self._source_words for word in words], dtype=int)
            # Over half of a text is its language's commonest words; another language has few.
            is_source = is_familiar @ counts > counts.sum(axis=0) / 3
            found[is_foreign] = np.where(is_source[is_foreign], Language.SOURCE, Language.OTHER)
        return found


NO_RIVALS = Languages(np.zeros(0, dtype=int), np.zeros((0, 0), np.float32), ())
"""Takes every document to be in the target language."""


def find_languages(text: Tokens, source: Tokens, listed: Collection[str]) -> Languages:
    """Learn the languages of a collection, given ``source`` documents and ``listed`` target words.

    The collection is clustered, and the group that holds the most listed words is taken for the
    target language. Another group is foreign if it is spelt quite differently and also holds
    listed words at under half that rate. The first documents are read, so give them in an order
    that means nothing.
    """
    text = [words[:_FIRST_WORDS] for words in text[:_SAMPLE]]
    source = [words[:_FIRST_WORDS] for words in source[:_SAMPLE]]
    words, counts = Counted.of(text).tally
    present = (counts > 0).T.astype(float)
    source_words, source_counts = Counted.of(source).tally
    source_pairs = (source_counts > 0).sum(axis=1) @ byte_pairs(source_words)

    documents = (present @ byte_pairs(words)).tocsr()
    totals = documents.sum(axis=0) + source_pairs
    pairs = np.flatnonzero(totals)
    if len(text) < 2 * _GROUPS or not documents.nnz:
        return NO_RIVALS
    documents, source_pairs = documents[:, pairs].toarray(), source_pairs[pairs]
    prior = _PRIOR_PAIRS * totals[pairs] / totals.sum()
    log_shares = partial(_log_shares, prior=prior)

    group = _clustered(documents)
    members = np.eye(_GROUPS)[group].T
    is_listed = np.array([word in listed for word in words], dtype=float)
    distinct_listed = (members @ present > 0) @ is_listed
    home = np.lexsort((members.sum(axis=1), distinct_listed))[-1]  # A tie goes to the larger.
    coverage = members @ (present @ is_listed) / np.maximum(members @ present.sum(axis=1), 1)

    # Each document is judged by its group without itself, or a small group would flatter itself.
    by_group = members @ documents
    gains = documents * (log_shares(by_group[group] - documents) - log_shares(by_group[home]))
    gap = members @ gains.sum(axis=1) / np.maximum(by_group.sum(axis=1), 1)
    is_foreign = (gap > GAP) & (coverage <= coverage[home] / 2)

    rivals = [source_pairs] if source_pairs.any() else []
    rivals += list(by_group[is_foreign])
    target = by_group[~is_foreign].sum(axis=0)
    leads = log_shares(np.reshape(rivals, (-1, len(pairs)))) - log_shares(target)
    return Languages(pairs, leads.T.astype(np.float32), vocabulary(source)[:_SOURCE_WORDS])


def strangers(group: Tokens, text: Tokens) -> np.ndarray:
    """Which of a few documents are spelt far more like the rest of their group than like a text.

    This finds a language that the text does not hold, in a group too small to be a cluster.
    """
    starts = [words[:_FIRST_WORDS] for words in [*group, *text[:_SAMPLE]]]
    words, counts = Counted.of(starts).tally
    documents = ((counts > 0).T.astype(float) @ byte_pairs(words)).tocsr()
    pairs = np.flatnonzero(documents.sum(axis=0))
    own, target = documents[: len(group), pairs].toarray(), documents[len(group) :, pairs]
    prior = _PRIOR_PAIRS * documents.sum(axis=0)[pairs] / max(documents.sum(), 1)
    leads = _log_shares(own.sum(axis=0) - own, prior) - _log_shares(target.sum(axis=0), prior)
    return (own * leads).sum(axis=1) > np.maximum(DOUBT, GAP * own.sum(axis=1))


def _log_shares(pair_counts: np.ndarray, prior: np.ndarray) -> np.ndarray:
    smoothed = pair_counts + prior
    return np.log(smoothed / smoothed.sum(axis=-1, keepdims=True))


def byte_pairs(words: Sequence[str]) -> sparse.csr_array:
    """Words × pairs of bytes, with a space at each end of a word. Digits belong to no language."""
    spaced = f" {' '.join(words)} ".encode(errors="replace")
    letters = np.frombuffer(spaced, np.uint8).astype(np.int32)
    starts = np.flatnonzero(letters == ord(" "))[: len(words) + 1]
    is_digit = (letters >= ord("0")) & (letters <= ord("9"))
    counted = ~(is_digit[:-1] | is_digit[1:])
    pairs = 256 * letters[:-1] + letters[1:]
    cells = counted[: starts[-1]].astype(np.float32), pairs[: starts[-1]], starts
    return sparse.csr_array(cells, shape=(len(words), _PAIRS))


def _clustered(documents: np.ndarray) -> np.ndarray:
    """The group of each document, by k-means on the roots of its shares of the pairs."""
    from sklearn.cluster import KMeans  # Imported here, since prediction does without it.
    from sklearn.exceptions import ConvergenceWarning

    shares = documents / np.maximum(documents.sum(axis=1, keepdims=True), 1)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Too few differ.
        return KMeans(_GROUPS, n_init=1, random_state=0).fit_predict(np.sqrt(shares))
