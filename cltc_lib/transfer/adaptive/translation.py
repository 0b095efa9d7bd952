"""The source model, carried to target words before any self-training."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from cltc_lib.corpus import (
    Corpus,
    Counted,
    count,
    document_frequency,
    inverse_frequency,
    places,
    positions,
    same_words,
    vocabulary,
)
from cltc_lib.errors import InputError
from cltc_lib.memo import shared
from cltc_lib.transfer.adaptive import links, spelling
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, tf_idf
from cltc_lib.transfer.adaptive.self_training import cuts
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.source import source_weights, spread
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

_MOST_SEEN, _MOST_UNSEEN = 100_000, 30_000
_BORROWED_DOCUMENTS, _ENOUGH_DOCUMENTS = 10, 100
_BORROWING = 2.5  # The weight of links that come through look-alikes.
_SHARPNESS = 3.0
_LOWERED_CUT = 0.6  # Translation blurs the scores, so a source threshold would be too high.
_EXPLAINED = 3


class Translator:
    """A task's source model, its target vocabulary, and the links between the two.

    ``words`` holds the words of the unlabelled text, then the likeliest of the other words that
    have a link. ``features`` (unlabelled documents × words) and ``grams`` (words × n-grams) are
    what a :class:`~cltc_lib.transfer.adaptive.smoother.Smoother` needs.
    """

    def __init__(self, task: Task, settings: Settings = DEFAULTS) -> None:
        self.task = task
        self._source_words, source_counts, self._source, self._weights = _source_model(
            task.labelled, task.classes, task.multilabel, task.source_vectors
        )
        listed = task.dictionary if settings.dictionary else task.dictionary.take([])
        sides = listed.sides(task.labelled.language, task.unlabelled.language)
        senses, entries = (Counted.of(side.tokens) for side in sides)
        seen = vocabulary(task.unlabelled.tokens)[:_MOST_SEEN]
        written = _distinct(seen, self._source_words)
        words = _distinct(written, entries.tally[0])
        index = positions(words)
        counts, source = count(task.unlabelled.tokens, index), positions(self._source_words)
        parts = count(senses, source), count(entries, index)
        table = links.dictionary_links(listed, *parts, inverse_frequency(counts))
        if settings.shared:
            table = table + same_words(words, source)
        linked = table.sum(axis=1) > 0
        # Spelt in three groups, since many fits have the first two in common.
        groups = seen, self._source_words, words[len(written) :]
        sounds = settings.alike and settings.sounds
        grams = spelling.Grams.stacked(*(_ngrams(group, sounds) for group in groups))
        _, firsts = np.unique(places(chain(*groups), index), return_index=True)
        spelt = grams.matrix[firsts]
        if settings.alike:
            rarity = spelling.rarity(spelt[: len(written)])
            asking, lending = (
                spelling.weighted(spelt[x], rarity) for x in (np.s_[: len(seen)], linked)
            )
            alike = spelling.look_alikes(asking, lending, settings.least_cosine)
            alike.resize(len(words), alike.shape[1])
            table = table + _BORROWING * alike @ table[linked]
        table = links.average(table).astype(np.float32)

        expected = table @ (document_frequency(source_counts) / len(task.labelled))
        others = len(seen) + np.flatnonzero(linked[len(seen) :])
        likeliest = others[np.argsort(-expected[others], kind="stable")[:_MOST_UNSEEN]]
        kept = np.r_[np.arange(len(seen)), np.sort(likeliest)]
        self._table, counts = table[kept], counts[:, kept]
        self.grams = spelt[kept][:, : grams.as_written]
        self.words = tuple(map(words.__getitem__, kept.tolist()))
        self.idf = (target_idf(counts, expected[kept]) ** settings.idf_power).astype(np.float32)
        self.features = tf_idf(counts, self.idf).astype(np.float32)

    def translate(self) -> AdaptiveScorer:
        """Give each target word the mean weights of the source words that it is linked to."""
        table = self._table
        reachable = np.minimum(table.sum(axis=0), 1)[:, None]
        scale, bias = self._calibration(self._source @ (self._weights * reachable))
        explained = links.strongest(table, _EXPLAINED)
        used = np.unique(explained.indices)
        names = tuple(self._source_words[j] for j in used.tolist())
        weights = table @ (self._weights * scale)
        return AdaptiveScorer(self.words, self.idf, weights, bias, names, explained[:, used], None)

    def _calibration(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A scale and a bias from the source documents, as far as their words can be reached."""
        scale = _SHARPNESS / spread(scores, self.task.multilabel)
        if not self.task.multilabel:
            return scale, np.zeros(scores.shape[1])
        cut = cuts(scores, self.task.truth.mean(axis=0))
        return scale, -scale * (_LOWERED_CUT * cut + (1 - _LOWERED_CUT) * scores.mean(axis=0))


def target_idf(counts: sparse.csr_array, expected: np.ndarray) -> np.ndarray:
    """Smoothed idf of the target words.

    Where the text is too small to show which words are common, a few documents are added in which
    each word is as common as its source words, whose shares of the documents are ``expected``.
    """
    n = counts.shape[0]
    added = _BORROWED_DOCUMENTS * max(0, 1 - n / _ENOUGH_DOCUMENTS)
    documents = document_frequency(counts) + added * expected
    return 1 + np.log((1 + n + added) / (1 + documents))


@shared(2, lasting=True)
def _source_model(
    labelled: Corpus, classes: tuple[str, ...], multilabel: bool, vectors: Vectors | None
) -> tuple[tuple[str, ...], sparse.csr_array, sparse.csr_array, np.ndarray]:
    """The source words, their counts and their tf-idf in each document, and their weights."""
    if not (seen := vocabulary(labelled.tokens)):
        raise InputError("the labelled documents hold no words")
    words = _distinct(seen, vectors.words if vectors else ())
    counts = count(labelled.tokens, words)
    features = tf_idf(counts, inverse_frequency(counts)).astype(np.float32)
    weights = source_weights(features, labelled.indicator(classes), words, vectors, multilabel)
    return words, counts, features, weights


_ngrams = shared(4, lasting=True)(spelling.ngrams)


def _distinct(*groups: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))
