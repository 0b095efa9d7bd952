"""Learning from a speaker's answers: a small logistic model on top of the method's scores.

With one label a document, an answer moves the documents that share its themes. With several, a
label often hangs on one word of a message, so answers move the weights of single words.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import logsumexp

from cltc_lib.corpus import Corpus, count, document_frequency, inverse_frequency, vocabulary
from cltc_lib.model.background import SAMPLE, find_themes, sample
from cltc_lib.model.trained import Correction, Model, fingerprint, probabilities
from cltc_lib.transfer.adaptive.labels import typical_length
from cltc_lib.transfer.adaptive.scorer import tf_idf
from cltc_lib.transfer.adaptive.settings import DEFAULTS
from cltc_lib.transfer.personal import personal_words

_WIDEST_SPREAD = 2.5
"""Naive Bayes is surer than any answers could correct, so its scores are first cut down to this."""


class Freedom(NamedTuple):
    """How far answers may move a class's log-odds: the deviations of a normal prior."""

    by_content: float
    """For a typical document's themes; with several labels, for a word's tf-idf weight."""
    overall: float
    """For all documents alike."""


UNTAUGHT = Freedom(by_content=3.0, overall=1.0)
"""For a class whose scores know nothing of the answers."""
TAUGHT = Freedom(by_content=1.0, overall=0.3)
"""For one whose method has learnt from them already. More would count each answer twice."""
FOR_WORDS = Freedom(by_content=18.0, overall=0.3)
"""The first is for a word that always goes with the label. Most get a small part of it."""


def fit_shift(
    scores: np.ndarray,
    features: np.ndarray | sparse.csr_array,
    truth: np.ndarray,
    multilabel: bool = False,
    freedom: np.ndarray | float = 1.0,
) -> np.ndarray:
    """The likeliest ``W`` for ``scores + features @ W``, under a normal prior around zero.

    This is logistic regression with an offset. With no evidence ``W`` is zero, so the scores stay.
    ``freedom`` is the prior's deviation, for all of ``W`` or for each entry.
    """
    shape = features.shape[1], truth.shape[1]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shifted = scores + features @ (freedom * flat.reshape(shape))
        normalisers = np.logaddexp(0, shifted) if multilabel else logsumexp(shifted, axis=1)
        loss = normalisers.sum() - shifted[truth].sum() + flat @ flat / 2
        errors = probabilities(shifted, multilabel) - truth
        return loss, (freedom * (features.T @ errors)).ravel() + flat

    start = np.zeros(shape).ravel()
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
    return freedom * best.reshape(shape)


def company(counts: sparse.csr_array, beliefs: np.ndarray) -> np.ndarray:
    """Words × labels, from 0 to 1: how closely a word's documents are those that have a label.

    It is the cosine of the word's presence with the centred beliefs, or zero if that is negative.
    """
    centred = beliefs - beliefs.mean(axis=0)
    lengths = np.outer(np.sqrt(document_frequency(counts)), np.linalg.norm(centred, axis=0))
    return np.maximum((counts > 0).T @ centred, 0) / np.maximum(lengths, 1e-9)


def corrected(
    model: Model,
    answers: Corpus,
    unlabelled: Corpus,
    *,
    seed: int = 0,
    freedom: Freedom = UNTAUGHT,
    temper: bool = False,
) -> Model:
    """The model, corrected by settled answers. It gains the class ``none`` if they use it.

    ``freedom`` is for a model of one label a document. With ``temper``, scores that are too far
    apart to be corrected are first brought closer.
    """
    classes = tuple(str(name) for name in model.classes)
    added = tuple(label for label in answers.classes if label not in classes)
    # Each class keeps its score, and an added one starts from the mean score of the others.
    means = np.full((len(classes), len(added)), 1 / len(classes))
    carried = np.hstack([np.eye(len(classes)), means])
    if temper:
        scores = model.scores(answers)
        deviations = scores if model.multilabel else scores - scores.mean(axis=1, keepdims=True)
        spread = np.sqrt((deviations**2).mean())
        carried *= _WIDEST_SPREAD / max(spread, _WIDEST_SPREAD)

    truth = answers.indicator(classes + added)
    read = _as_evidence(model, answers)
    if model.multilabel:
        others = _as_evidence(model, _others(unlabelled, answers, seed))
        table = _by_words(model, carried, read, truth, others)
    else:
        freedoms = [freedom] * len(classes) + [UNTAUGHT] * len(added)
        text = _as_evidence(model, _with_answers(unlabelled, answers, seed))
        table = _by_themes(model.scores(answers) @ carried, read, truth, text, freedoms, seed)
    # Words that the unlabelled text holds too were judged there.
    personal = personal_words(answers).difference(vocabulary(unlabelled.tokens))
    correction = Correction(
        carried=carried,
        answered=tuple(fingerprint(words) for words in answers.tokens),
        answers=truth,
        personal=frozenset(personal),
        **table._asdict(),
    )
    shares = np.pad(model.shares, (0, len(added)))
    return replace(model, classes=model.classes + added, shares=shares, correction=correction)


class _Table(NamedTuple):
    """The fields of a :class:`~cltc_lib.model.trained.Correction` that are fitted."""

    words: tuple[str, ...]
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    least_length: float = 0.0


def _by_themes(
    scores: np.ndarray,
    answers: Corpus,
    truth: np.ndarray,
    text: Corpus,
    freedoms: list[Freedom],
    seed: int,
) -> _Table:
    themes = find_themes(text, seed)
    places = themes.of(answers.tokens)
    by_content, overall = np.transpose(freedoms)
    freedom = np.vstack([np.tile(by_content, (places.shape[1], 1)), overall])
    features = np.column_stack([places, np.ones(len(answers))])
    shift = fit_shift(scores, features, truth, freedom=freedom)
    by_theme, intercept = shift[:-1], shift[-1]
    # Themes are linear in the words, so the shift can be stored as a weight for each word.
    weights = (themes.axes @ by_theme).astype(np.float32)
    return _Table(themes.words, themes.idf, weights, bias=intercept - themes.centre @ by_theme)


def _by_words(
    model: Model, carried: np.ndarray, answers: Corpus, truth: np.ndarray, others: Corpus
) -> _Table:
    """A few answers cannot tell which of a message's words earned its label. The other documents
    can: a word is free to move as far as it keeps :func:`company` with that label."""
    tokens = [*answers.tokens, *others.tokens]
    words = vocabulary(tokens)
    counts = count(tokens, words)
    idf = inverse_frequency(counts).astype(np.float32)
    least_length = typical_length(counts, idf)
    beliefs = truth.astype(float)
    if len(others):
        beliefs = np.vstack([beliefs, probabilities(model.scores(others) @ carried, True)])

    features = tf_idf(counts[: len(answers)], idf, least_length)
    used = np.unique(features.indices)
    by_word = FOR_WORDS.by_content * company(counts[:, used], beliefs)
    freedom = np.vstack([by_word, np.full(truth.shape[1], FOR_WORDS.overall)])
    features = sparse.hstack([features[:, used], np.ones((len(answers), 1))], format="csr")
    # Scores lean towards giving a label, which F1 rewards, and answers are not to undo that. As in
    # Adaptive, the lean is at most what a document with no words still lacks for the label.
    lean = np.clip(-model.scorer.scores([[]]) @ carried, 0, DEFAULTS.label_boost)
    scores = model.scores(answers) @ carried - lean
    shift = fit_shift(scores, features, truth, multilabel=True, freedom=freedom)
    weights = np.zeros((len(words), truth.shape[1]), np.float32)
    weights[used] = shift[:-1]
    return _Table(words, idf, weights, bias=shift[-1], least_length=least_length)


def _as_evidence(model: Model, corpus: Corpus) -> Corpus:
    """The documents with only the words that the model goes by; the same object if that is all."""
    tokens = model.scorer.evidence(corpus.tokens)
    return corpus if tokens is corpus.tokens else corpus.with_tokens(tokens)


def _others(unlabelled: Corpus, answers: Corpus, seed: int) -> Corpus:
    """A sample of the documents that have no answer, each once."""
    answered = {tuple(words) for words in answers.tokens}
    others = sample(unlabelled, SAMPLE, seed).distinct()
    return others.take([tuple(words) not in answered for words in others.tokens])


def _with_answers(unlabelled: Corpus, answers: Corpus, seed: int) -> Corpus:
    """Text in which to find themes: the answered documents, and plenty of others."""
    if len(unlabelled) <= SAMPLE and set(answers.texts) <= set(unlabelled.texts):
        return unlabelled
    others = sample(unlabelled, max(SAMPLE - len(answers), SAMPLE // 2), seed)
    return Corpus([*others.texts, *answers.texts], words=[*others.tokens, *answers.tokens])
