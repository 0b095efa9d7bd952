"""Learning from a speaker's answers: a small logistic model on top of the method's scores."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from cltc_lib.corpus import Corpus
from cltc_lib.model.background import SAMPLE, find_themes, sample
from cltc_lib.model.trained import Correction, Model, fingerprint, probabilities

_WIDEST_SPREAD = 2.5
"""Naive Bayes is surer than any answers could correct, so its scores are first cut down to this."""


def fit_shift(
    scores: np.ndarray, features: np.ndarray, truth: np.ndarray, multilabel: bool = False
) -> np.ndarray:
    """The likeliest ``W`` for ``scores + features @ W``, under a standard normal prior.

    This is logistic regression with an offset. With no evidence ``W`` is zero, so the scores stay.
    """
    shape = features.shape[1], truth.shape[1]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shifted = scores + features @ flat.reshape(shape)
        normalisers = np.logaddexp(0, shifted) if multilabel else logsumexp(shifted, axis=1)
        loss = normalisers.sum() - shifted[truth].sum() + flat @ flat / 2
        errors = probabilities(shifted, multilabel) - truth
        return loss, (features.T @ errors).ravel() + flat

    start = np.zeros(shape).ravel()
    return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x.reshape(shape)


def corrected(
    model: Model,
    answers: Corpus,
    unlabelled: Corpus,
    *,
    seed: int = 0,
    freedom: float = 3.0,
    temper: bool = False,
) -> Model:
    """The model, corrected by settled answers. It gains the class ``none`` if they use it.

    An answer moves the documents that share its themes, and the class shares as a whole.
    ``freedom`` is the prior deviation of a typical document's correction, in log-odds. With
    ``temper``, scores that are too far apart to be corrected are first brought closer.
    """
    classes = tuple(str(name) for name in model.classes)
    added = tuple(label for label in answers.classes if label not in classes)
    scores = model.scores(answers)
    # Each class keeps its score, and an added one starts from the mean score of the others.
    means = np.full((len(classes), len(added)), 1 / len(classes))
    carried = np.hstack([np.eye(len(classes)), means])
    if temper:
        deviations = scores if model.multilabel else scores - scores.mean(axis=1, keepdims=True)
        spread = np.sqrt((deviations**2).mean())
        carried *= _WIDEST_SPREAD / max(spread, _WIDEST_SPREAD)

    themes = find_themes(_with_answers(unlabelled, answers, seed), seed)
    features = np.column_stack([freedom * themes.of(answers.tokens), np.ones(len(answers))])
    truth = answers.indicator(classes + added)
    shift = fit_shift(scores @ carried, features, truth, model.multilabel)
    by_theme, intercept = freedom * shift[:-1], shift[-1]
    # Themes are linear in the words, so the shift can be stored as a weight for each word.
    correction = Correction(
        carried=carried,
        words=themes.words,
        idf=themes.idf,
        weights=(themes.axes @ by_theme).astype(np.float32),
        bias=intercept - themes.centre @ by_theme,
        answered=tuple(fingerprint(words) for words in answers.tokens),
        answers=truth,
    )
    shares = np.pad(model.shares, (0, len(added)))
    return replace(model, classes=model.classes + added, shares=shares, correction=correction)


def _with_answers(unlabelled: Corpus, answers: Corpus, seed: int) -> Corpus:
    """Text in which to find themes: the answered documents, and plenty of others."""
    if len(unlabelled) <= SAMPLE and set(answers.texts) <= set(unlabelled.texts):
        return unlabelled
    others = sample(unlabelled, max(SAMPLE - len(answers), SAMPLE // 2), seed)
    return Corpus([*others.texts, *answers.texts], words=[*others.tokens, *answers.tokens])
