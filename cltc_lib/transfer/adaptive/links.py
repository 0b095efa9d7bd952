"""Which source words stand behind each target word. Links are target words × source words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from cltc_lib.corpus import (
    Corpus,
    count,
    document_frequency,
    places,
    positions,
    same_words,
    vocabulary,
)
from cltc_lib.dictionary import Dictionary
from cltc_lib.memo import shared
from cltc_lib.transfer.adaptive import spelling
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, as_read, count_as_read
from cltc_lib.transfer.adaptive.settings import Settings
from cltc_lib.transfer.adaptive.source import Source

LEAST_DOCUMENTS = 10
"""With fewer unlabelled documents there is no self-training, and no scale is taken from them."""

MOST_WORDS = 100_000
"""The most words of a text that get a weight. This bounds the size of a model."""

_MOST_UNSEEN = 30_000  # And so many words that the unlabelled text lacks, but a later one may hold.
_BORROWED_DOCUMENTS = 10
_EXPLAINED, _FAINT = 3, 0.2  # An explanation names so many links of a word, unless they are faint.


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The target ``words``: those of the unlabelled text, then the likeliest others with a link."""

    words: tuple[str, ...]
    source_words: tuple[str, ...]
    mean: sparse.csr_array
    """Links that make a word the mean of its translations: each row sums to one at most."""
    each: sparse.csr_array | None
    """Links that let a word stand for each of its translations in full; for several labels."""
    counts: sparse.csr_array
    """Unlabelled documents × words."""
    expected: np.ndarray
    """For each word, the share of the labelled documents that hold its translations."""
    grams: sparse.csr_array
    """Words × runs of letters."""
    lenders: np.ndarray
    """The rows of the words that have links of their own."""
    one_number: bool

    @property
    def is_measurable(self) -> bool:
        """Whether there is enough unlabelled text to learn from."""
        return self.counts.shape[0] >= LEAST_DOCUMENTS

    @cached_property
    def idf(self) -> np.ndarray:
        """Smoothed inverse document frequency.

        A small text cannot show which words are common. So a few imaginary documents are added,
        in which each word is as common as is ``expected``.
        """
        documents = self.counts.shape[0] + _BORROWED_DOCUMENTS
        holding = document_frequency(self.counts) + _BORROWED_DOCUMENTS * self.expected
        return (1 + np.log((1 + documents) / (1 + holding))).astype(np.float32)

    def scorer(self, weights: np.ndarray, bias: np.ndarray, idf: np.ndarray) -> AdaptiveScorer:
        """The table of these weights, with the strongest links of each word to explain it."""
        explained = _strongest(self.mean)
        used = np.unique(explained.indices)
        names = tuple(self.source_words[j] for j in used.tolist())
        weights, links = weights.astype(np.float32), explained[:, used]
        return AdaptiveScorer(
            self.words, idf, weights, bias, names, links, one_number=self.one_number
        )


def link_words(
    source: Source,
    dictionary: Dictionary,
    sides: tuple[Corpus, Corpus],
    text: Corpus,
    settings: Settings,
    multilabel: bool = False,
    further: Sequence[str] = (),
) -> Lexicon:
    """Link target words by the dictionary, by shared spelling, and through their look-alikes.

    ``sides`` are the dictionary's source and target entries, cut into words. ``further`` words are
    treated as if the text held them.
    """
    senses, entries = sides
    in_use = as_read([*vocabulary(text.tokens), *further], settings.one_number)
    seen = _distinct(in_use)[:MOST_WORDS]
    written = _distinct(seen, source.words)
    words = _distinct(written, vocabulary(entries.tokens))
    index, source_index = positions(words), positions(source.words)

    listed = dictionary_links(
        dictionary, count(senses.tokens, source_index), count(entries.tokens, index)
    )
    same = same_words(words, source_index) * float(settings.shared)
    direct = _shares(listed, least=1) + same
    is_linked = direct.sum(axis=1) > 0

    groups = seen, source.words, words[len(written) :]
    grams, as_written = _spelt(groups, index, settings.alike and settings.sounds)
    alike = sparse.csr_array((len(words), is_linked.sum()))
    if settings.alike:
        rarity = spelling.rarity(grams[: len(written)])
        borrowers = spelling.weighted(grams[: len(seen)], rarity)
        lenders = spelling.weighted(grams[is_linked], rarity)
        alike = spelling.look_alikes(borrowers, lenders, settings.least_cosine)
        alike.resize(len(words), alike.shape[1])  # Other words borrow when they are met.
    # A word with only faint links stays faint.
    mean = _shares(direct + settings.borrowing * alike @ direct[is_linked], least=1)

    expected = mean @ (document_frequency(source.counts) / len(source.truth))
    unseen = len(seen) + np.flatnonzero(is_linked[len(seen) :])
    likeliest = unseen[np.argsort(-expected[unseen], kind="stable")[:_MOST_UNSEEN]]
    kept = np.concatenate([np.arange(len(seen)), np.sort(likeliest)])

    each = None
    if multilabel:
        whole = listed + same
        each = (whole + alike @ whole[is_linked]).minimum(1)[kept].astype(np.float32)
    kept_words = tuple(words[i] for i in kept.tolist())
    is_personal = places(kept_words, tuple(source.personal)) >= 0
    return Lexicon(
        words=kept_words,
        source_words=source.words,
        mean=mean[kept].astype(np.float32),
        each=each,
        counts=count_as_read(text.tokens, kept_words, settings.one_number),
        expected=expected[kept],
        grams=grams[kept][:, :as_written],
        lenders=np.flatnonzero(is_linked[kept] & ~is_personal).astype(np.int32),
        one_number=settings.one_number,
    )


def dictionary_links(
    dictionary: Dictionary, senses: sparse.csr_array, entries: sparse.csr_array
) -> sparse.csr_array:
    """The dictionary as links from 0 to 1, given the counts of the words of each side's entries.

    A phrase is shared out among its words. On the target side it links only the words that have no
    entry of their own: if *eau* is listed as water, *eau de vie* does not make it brandy.
    """
    pairs = dictionary.weights.T.tocsr()
    if not pairs.nnz:
        return sparse.csr_array((entries.shape[1], senses.shape[1]))
    # Only the ratios between one entry's weights matter, so its best translation gets one.
    best = pairs.max(axis=1).toarray().ravel()
    meanings = _scaled(pairs, 1 / np.maximum(best, 1e-12)) @ _shares(senses)
    is_word = entries.sum(axis=1) == 1
    own = entries[is_word].T @ meanings[is_word]
    from_phrases = _shares(_shares(entries[~is_word]).T @ meanings[~is_word], least=1)
    has_no_entry = own.sum(axis=1) == 0
    return (own + _scaled(from_phrases, has_no_entry)).minimum(1).tocsr()


def _spelt(
    groups: Sequence[tuple[str, ...]], index: dict[str, int], with_sounds: bool
) -> tuple[sparse.csr_array, int]:
    """The words of ``index`` × n-grams, and how many of the columns are letters and not sounds.

    The words come in groups, since the fits of an experiment have some groups in common.
    """
    grams = spelling.Grams.stacked(*(_ngrams(group, with_sounds) for group in groups))
    _, first_rows = np.unique(places(chain(*groups), index), return_index=True)
    return grams.matrix[first_rows], grams.as_written


_ngrams = shared(4, lasting=True)(spelling.ngrams)


def _strongest(links: sparse.csr_array) -> sparse.csr_array:
    """The few largest entries of each row, unless all of the row's together are faint."""
    cells = links.tocoo()
    order = np.lexsort((-cells.data, cells.row))
    rank_in_row = np.arange(len(order)) - links.indptr[cells.row[order]]
    kept = order[rank_in_row < _EXPLAINED]
    kept = kept[links.sum(axis=1)[cells.row[kept]] >= _FAINT]
    return sparse.csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), links.shape)


def _shares(matrix: sparse.sparray, least: float = 1e-12) -> sparse.csr_array:
    """Each row over its sum, or over ``least`` if that is more."""
    return _scaled(matrix, 1 / np.maximum(matrix.sum(axis=1), least))


def _scaled(matrix: sparse.sparray, factors: np.ndarray) -> sparse.csr_array:
    """Each row times its factor."""
    return (sparse.diags_array(factors.astype(float)) @ matrix).tocsr()


def _distinct(*groups: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))
