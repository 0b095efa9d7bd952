"""Profile-based translation (Koster 2003, section 6.2): translate only what the classes need."""

from collections.abc import Iterable

import numpy as np

from cltc_lib.classifiers.profiles import ProfileClassifier, best_terms
from cltc_lib.corpus import Corpus, Tokens, count, vocabulary
from cltc_lib.errors import InputError
from cltc_lib.memo import shared
from cltc_lib.transfer.monolingual import train_profiles
from cltc_lib.transfer.profile_scorer import ProfileScorer
from cltc_lib.transfer.task import Task


def source_profiles(
    task: Task, algorithm: str | ProfileClassifier, only: Iterable[str] | None = None
) -> ProfileScorer:
    """The classifier of the source language, which reads ``only`` some words or else all."""
    words = None if only is None else frozenset(only)
    return _trained(
        task.labelled, tuple(task.classes), algorithm, words, task.multilabel, task.seed
    )


@shared(100)
def _trained(
    corpus: Corpus,
    classes: tuple[str, ...],
    algorithm: str | ProfileClassifier,
    only: frozenset[str] | None,
    multilabel: bool,
    seed: int,
) -> ProfileScorer:
    truth = corpus.indicator(classes)
    return train_profiles(
        corpus.tokens, truth, algorithm, only=only, multilabel=multilabel, seed=seed
    )


def profile_terms(tokens: Tokens, truth: np.ndarray, terms: int = 150) -> tuple[str, ...]:
    """Step 1: the best ``terms`` of each class, merged into one list for the translator.

    >>> profile_terms([["a", "game"], ["a", "server"]], np.eye(2, dtype=bool), terms=2)
    ('game', 'server')
    """
    if terms < 1:
        raise InputError(f"a profile needs at least one term, not {terms}")
    words = vocabulary(tokens)
    wanted = best_terms(count(tokens, words), truth, terms).any(axis=1)
    return tuple(words[j] for j in np.flatnonzero(wanted))


def fit_profile(
    task: Task, algorithm: str | ProfileClassifier = "Winnow", terms: int = 150
) -> ProfileScorer:
    """Steps 2-4: train on the profile terms alone, and read only the words that translate to them.

    The task's dictionary plays the translator, so a term that it lacks goes untranslated.
    """
    wanted = _wanted(task.labelled, tuple(task.classes), terms)
    return source_profiles(task, algorithm, wanted).through(task.word_pairs)


@shared(100)
def _wanted(corpus: Corpus, classes: tuple[str, ...], terms: int) -> tuple[str, ...]:
    return profile_terms(corpus.tokens, corpus.indicator(classes), terms)
