"""The steps of Adaptive, joined."""

from dataclasses import replace
from typing import Literal

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.transfer.adaptive.english import english_vectors
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer
from cltc_lib.transfer.adaptive.self_training import self_train, self_train_labels
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.smoother import Smoother
from cltc_lib.transfer.adaptive.translation import Translator
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

LEAST_DOCUMENTS = 10
"""With fewer unlabelled documents there is no self-training."""

_HALF_TRUSTED = 20

SourceVectors = Vectors | Literal["auto"] | None


def fit_adaptive(
    task: Task,
    settings: Settings = DEFAULTS,
    *,
    answers: Corpus | None = None,
    vectors: SourceVectors = "auto",
) -> AdaptiveScorer:
    """Translate a linear model through the dictionary, then self-train it on the unlabelled text.

    Source vectors help and are optional; target vectors are not used. Either side of the dictionary
    may hold phrases. All that is learnt is frozen in the scorer. ``answers`` are labelled target
    documents, whose beliefs are held at their labels.

    >>> from cltc_lib.corpus import Corpus
    >>> from cltc_lib.dictionary import Dictionary
    >>> english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
    >>> pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
    >>> french = Corpus(["but équipe", "équipe ballon but", "loi sénat", "sénat maire loi"] * 3)
    >>> scorer = fit_adaptive(Task(english, pairs, french, english.classes))
    >>> [english.classes[c] for c in scorer.scores([["ballon"], ["sénat"]]).argmax(axis=1)]
    ['sport', 'politics']
    """
    task, known = with_answers(task, answers)
    translator = translator_for(task, settings, vectors)
    scorer = translator.translate()
    return adapt(scorer, translator, settings, known)[0] if settings.self_training else scorer


def translator_for(task: Task, settings: Settings, vectors: SourceVectors = "auto") -> Translator:
    """With these source vectors; "auto" means the English model's, or else the task's."""
    if not settings.english:
        vectors = None
    elif vectors == "auto":
        vectors = english_vectors(task.labelled.language) or task.source_vectors
    return Translator(replace(task, source_vectors=vectors), settings)


def self_trained(task: Task, scores: np.ndarray) -> np.ndarray:
    """Any classifier's scores for the unlabelled documents, after Adaptive's self-training."""
    translator = translator_for(task, Settings(english=False, alike=False))
    hat = Smoother(translator.features, translator.grams, classes=len(task.classes)).hat
    return self_train(scores - scores.mean(axis=1, keepdims=True), hat)[0]


def with_answers(task: Task, answers: Corpus | None) -> tuple[Task, np.ndarray]:
    """The task with all answered documents among the unlabelled, and the labels that are known."""
    if answers is None:
        return task, np.zeros((len(task.unlabelled), len(task.classes)), bool)
    texts, present = task.unlabelled.texts, set(task.unlabelled.texts)
    added = answers.take([text not in present for text in answers.texts])
    texts, words = [*texts, *added.texts], [*task.unlabelled.tokens, *added.tokens]
    labels = dict(zip(answers.texts, answers.labels, strict=True))
    found = [labels.get(text, ()) for text in texts]
    joined = Corpus(texts, found, task.unlabelled.language, words=words)
    return replace(task, unlabelled=joined), joined.indicator(task.classes)


def blocks(translator: Translator, size: int, everywhere: np.ndarray) -> list[np.ndarray]:
    """The documents that hold a word, dealt at random into equal blocks of ``size`` at most.

    The documents under the mask ``everywhere`` join every block, unless they would fill one.
    """
    has_words = np.diff(translator.features.indptr) > 0
    common = np.flatnonzero(has_words & everywhere & (everywhere.sum() < size))
    rows = np.setdiff1d(np.flatnonzero(has_words), common)
    dealt = np.random.default_rng(translator.task.seed).permutation(rows)
    parts = np.array_split(dealt, max(1, -(-len(rows) // size)))
    return [np.sort(np.r_[part, common]) for part in parts]


def adapt(
    scorer: AdaptiveScorer,
    translator: Translator,
    settings: Settings,
    known: np.ndarray,
    view: np.ndarray | None = None,
) -> tuple[AdaptiveScorer, np.ndarray]:
    """Self-train on each block of the text, and fold the mean outcome into the word table.

    ``view`` is another classifier's scores for the documents, which are added to the table's. The
    second result is the multiple of them that goes with the new table, for each class. The less
    text there is, the more of the translated model is kept.
    """
    task, parts = translator.task, blocks(translator, settings.block, known.sum(axis=1) > 0)
    n, multiples = sum(map(len, parts)), np.zeros(len(task.classes))
    if len(parts[0]) < LEAST_DOCUMENTS:
        return scorer, multiples + 1
    learnt, bias = np.zeros_like(scorer.weights), np.zeros(len(task.classes))
    for rows in parts:
        smoother = Smoother(
            translator.features[rows], translator.grams, settings, len(task.classes)
        )
        given = smoother.features @ scorer.weights + (0 if view is None else view[rows])
        if task.multilabel:
            logits, multiple = self_train_labels(given, smoother.hat, task.truth.mean(axis=0))
        else:
            logits, multiple = self_train(given, smoother.hat, settings, known[rows])
        weights, offset = smoother.word_weights(logits - multiple * given)
        learnt, bias, multiples = learnt + weights, bias + offset, multiples + multiple
    trust = n / (n + _HALF_TRUSTED)
    multiples = trust * multiples / len(parts) + 1 - trust
    weights = multiples * scorer.weights + trust * learnt / len(parts)
    bias = trust * bias / len(parts) + (1 - trust) * scorer.bias
    return replace(scorer, weights=weights.astype(np.float32), bias=bias), multiples
