"""Improving any classifier's scores on unlabelled documents, given which of them are alike.

``scores`` is documents × classes throughout, and ``hat`` is documents × documents: see
:attr:`~cltc_lib.transfer.adaptive.smoother.Smoother.hat`.
"""

import numpy as np
from scipy.special import expit, softmax

from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.source import spread

_FIRST_SHARPNESS, _FIRST_LEAN = 1.5, 1.3
_FEW_CLASSES, _MANY_CLASSES = 5, 8
_LEAST_TEXT, _USUAL_TEXT, _FADING = 100, 300, 0.17
_CALIBRATION = 0.7  # The last round is too sure of itself by about this factor.
_MULTILABEL_SHARPNESS, _MULTILABEL_GIVEN_SHARE = 2.5, 0.6


def balanced_weights(beliefs: np.ndarray) -> np.ndarray:
    """A weight for each document, under which every class that is present counts about the same.

    The rows of ``beliefs`` sum to one, and so do the weights. Two documents are added to each
    class's size, so that a class that is all but absent has little say.
    """
    weights = (beliefs / (beliefs.sum(axis=0) + 2)).sum(axis=1)
    return weights / weights.sum()


def multitude(classes: int) -> float:
    """From 0 to 1: how far so many classes count as many, each a small group of documents."""
    return classes**2 / (classes**2 + _MANY_CLASSES**2)


def given_share(documents: int, settings: Settings = DEFAULTS) -> float:
    """The given scores' part in a round. It falls as more documents make their likes surer."""
    return min(1, settings.given_share * (max(documents, _LEAST_TEXT) / _USUAL_TEXT) ** -_FADING)


def standardise(scores: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Scores less their weighted mean, over one deviation for all classes; and that deviation."""
    centred = scores - weights @ scores
    deviation = float(np.sqrt((weights @ centred**2).mean()))
    deviation = deviation if deviation > 1e-5 else 1.0
    return centred / deviation, deviation


def self_train(
    scores: np.ndarray,
    hat: np.ndarray,
    settings: Settings = DEFAULTS,
    known: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Better log-odds for one label a document, and the multiple of ``scores`` that they contain.

    Each round mixes what similar documents are believed to be with the given scores. Both are
    centred as if the classes were equally common, and each class then gets a bonus for its
    estimated share. ``known`` marks the labels of documents whose beliefs are held fixed.
    """
    n, classes = scores.shape
    share, sharpness = given_share(n, settings), settings.sharpness
    # Among two or three classes a full bonus feeds on itself, and one class takes all.
    bonus = settings.balance * settings.share_bonus * min(1, (classes - 1) / (_FEW_CLASSES - 1))
    # Among many classes a faint one is more often mistranslated than absent, so it is amplified.
    many, spreads = multitude(classes), scores.std(axis=0)
    gain = (spreads + 0.01 * spreads.mean() + 1e-9) ** -(settings.levelling * many**2)
    scores = scores * (gain := gain / gain.mean())
    even = np.full(n, 1 / n)
    lean = settings.balance * _FIRST_LEAN * scores.mean(axis=0) / standardise(scores, even)[1]
    logits = _FIRST_SHARPNESS * (standardise(_smooth(hat, scores), even)[0] + lean)
    for _ in range(settings.rounds):
        beliefs = softmax(logits, axis=1)
        if known is not None:
            beliefs = np.where(known.any(axis=1, keepdims=True), known, beliefs)
        weights = balanced_weights(beliefs) if settings.balance else even
        given, deviation = standardise(scores, weights)
        learnt, _ = standardise(_smooth(hat, beliefs), weights)
        learnt /= (weights @ learnt**2 + 1e-9) ** (many / 2)
        logits = sharpness * (share * given + (1 - share) * learnt) + bonus * beliefs.mean(axis=0)
    return _CALIBRATION * logits, _CALIBRATION * sharpness * share * gain / deviation


def self_train_labels(
    scores: np.ndarray, hat: np.ndarray, rates: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The same for many labels: one round, with each label as common as its entry in ``rates``."""
    share, deviations = _MULTILABEL_GIVEN_SHARE, spread(scores, multilabel=True)
    given = scores / deviations
    learnt = _smooth(hat, expit(_MULTILABEL_SHARPNESS * (given - cuts(given, rates))))
    mixed = share * given + (1 - share) * learnt / spread(learnt, multilabel=True)
    logits = _MULTILABEL_SHARPNESS * (mixed - cuts(mixed, rates))
    return logits, _MULTILABEL_SHARPNESS * share / deviations


def cuts(scores: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """For each class, the score that a share ``rates`` of the documents exceeds."""
    return np.array([np.quantile(s, 1 - rate) for s, rate in zip(scores.T, rates, strict=True)])


def _smooth(hat: np.ndarray, values: np.ndarray) -> np.ndarray:
    return hat @ (values - values.mean(axis=0)).astype(hat.dtype)
