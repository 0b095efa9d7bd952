"""Adaptive for any number of labels a document.

Two things speak for a label. The *gist* is a linear score of the whole document, and the *keyword*
is the weight of its one most telling word, however long the rest is. A logistic regression on
unseen source documents says what each is worth in this task: tags that describe a whole text go
by the gist, and needs that a message mentions in passing go by the keyword too.

Each label is decided by itself, and nothing ties its rate in the target text to the source's.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from cltc_lib.memo import shared
from cltc_lib.transfer.adaptive.links import Lexicon
from cltc_lib.transfer.adaptive.scorer import KeywordScorer, largest, lengths, tf_idf
from cltc_lib.transfer.adaptive.settings import Settings
from cltc_lib.transfer.adaptive.source import FOLDS, Source, with_intercept

_PASSAGE_PERCENTILE = 95  # A passage has as many words as such a long source document.


@dataclass(frozen=True, eq=False)
class LabelModel:
    """The source model, in log-odds. Its matrices are source words × labels."""

    gist: np.ndarray
    keywords: np.ndarray
    bias: np.ndarray
    gist_size: np.ndarray
    """The root mean square of each label's gist over unseen source documents."""
    least_length: float
    """The :func:`typical_length` of the source documents."""
    passage: int
    """The most words that the model has learnt to judge at once."""


@shared(2, lasting=True)
def label_model(source: Source, settings: Settings) -> LabelModel:
    """Word weights from all the labelled text, scaled by how they did on folds left out."""
    least_length = typical_length(source.counts, source.idf)
    features = tf_idf(source.counts, source.idf, least_length)
    quality = source.vector_quality(settings.vector_penalty)
    present = (source.counts > 0).astype(np.float32)
    gist, keyword = np.zeros((2, *source.truth.shape), np.float32)
    for fold in range(FOLDS):
        held = source.fold == fold
        if held.any() and not held.all():
            weights = label_weights(source, fold, quality, settings)
            gist[held] = features[held] @ weights
            keyword[held] = largest(present[held], _keywords(weights))

    gist_deviation, keyword_deviation = _deviations(gist), _deviations(keyword)
    signs = np.array([gist / gist_deviation, keyword / keyword_deviation])
    (gist_slope, keyword_slope), bias = fit_slopes(signs, source.truth)
    weights = label_weights(source, None, quality, settings)
    return LabelModel(
        gist=gist_slope * weights / gist_deviation,
        keywords=keyword_slope * _keywords(weights) / keyword_deviation,
        bias=bias,
        gist_size=gist_slope * _root_mean_square(gist / gist_deviation),
        least_length=least_length,
        passage=max(int(np.percentile(source.counts.sum(axis=1), _PASSAGE_PERCENTILE)), 1),
    )


def label_weights(
    source: Source, without: int | None, quality: float, settings: Settings
) -> np.ndarray:
    """Words × labels, perhaps ``without`` one fold: both ridge regressions, by their quality."""
    on_words = source.on_words(without)
    if quality == 0:
        return on_words
    features = source.features[source.fold != without]
    on_vectors = source.on_vectors(without, settings.vector_penalty)
    on_vectors = with_intercept(on_vectors, features.sum(axis=0))
    same_scale = _deviations(features @ on_words) / _deviations(features @ on_vectors)
    return on_words + quality * same_scale * on_vectors


def fit_slopes(signs: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Logistic regression with one slope for each sign, shared by all labels, and a bias for each.

    ``signs`` is signs × documents × labels. Sharing the slopes lets common labels teach rare ones.
    A standard normal prior around one keeps the slopes sensible when there are few documents.
    """
    kinds, labels = len(signs), truth.shape[1]

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        slopes, bias = parameters[:kinds], parameters[kinds:]
        log_odds = np.tensordot(slopes, signs, 1) + bias
        errors = expit(log_odds) - truth
        value = np.logaddexp(0, log_odds).sum() - log_odds[truth].sum()
        value += ((slopes - 1) ** 2).sum() / 2
        by_slope = np.tensordot(signs, errors, 2) + slopes - 1
        return value, np.concatenate([by_slope, errors.sum(axis=0)])

    start = np.concatenate([np.ones(kinds), np.full(labels, -4.0)])
    bounds = [(0, None)] * kinds + [(-20, 20)] * labels
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
    return best[:kinds], best[kinds:]


def translate_labels(
    model: LabelModel, gist: np.ndarray, lexicon: Lexicon, settings: Settings
) -> KeywordScorer:
    """The table, given the target words' ``gist``. A word is as good a keyword as its best link."""
    assert lexicon.each is not None
    length = model.least_length
    if lexicon.is_measurable:
        length = typical_length(lexicon.counts, lexicon.idf)
        size = np.linalg.norm(_root_mean_square(tf_idf(lexicon.counts, lexicon.idf, length) @ gist))
        # Untranslated words dilute the gist. One factor undoes that for all labels together, so
        # that a label which the text lacks is not blown up to the size that it has in the source.
        gist = gist * (np.linalg.norm(model.gist_size) / size if size > 1e-6 else 1)
    # The boost at most halves the evidence that a label needs. Otherwise a label that is common in
    # the source, and hard to tell, would go to every document that shows no sign of it.
    boost = np.clip(-model.bias / 2, 0, settings.label_boost)
    table = lexicon.scorer(gist, model.bias + boost, lexicon.idf)
    return KeywordScorer.of(table, largest(lexicon.each, model.keywords), length, model.passage)


def typical_length(counts: sparse.csr_array, idf: np.ndarray) -> float:
    """The median length of the documents' tf-idf vectors.

    A shorter document is not scaled up to it, or the faint leanings of its few words would give it
    every label that they ever kept company with.
    """
    return float(np.median(lengths(counts, idf)))


def _keywords(weights: np.ndarray) -> np.ndarray:
    """Each word's weight for a label as a share of the label's best word's, or zero."""
    return np.maximum(weights, 0) / np.maximum(weights.max(axis=0), 1e-9)


def _deviations(scores: np.ndarray) -> np.ndarray:
    deviations = scores.std(axis=0)
    return np.where(deviations > 1e-6, deviations, 1)


def _root_mean_square(scores: np.ndarray) -> np.ndarray:
    return np.sqrt((scores**2).mean(axis=0))
