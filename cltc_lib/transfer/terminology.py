"""Terminology translation (Koster 2003, section 6.1), and the cure proposed for its thresholds."""

from dataclasses import replace

import numpy as np

from cltc_lib.classifiers.decisions import best_thresholds
from cltc_lib.classifiers.profiles import ProfileClassifier
from cltc_lib.corpus import Tokens, count
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.profile import source_profiles
from cltc_lib.transfer.profile_scorer import ProfileScorer
from cltc_lib.transfer.task import Task

_COMMON = 0.1  # The share of a class's documents that makes a word common in it.


def terminology(dictionary: Dictionary, tokens: Tokens, truth: np.ndarray) -> Dictionary:
    """The dictionary's domain terms, as far as the labelled source documents can tell.

    The paper translates a list of terms, and a general dictionary also holds function words. A
    source word that is in a tenth or more of the documents of every class is no term of any; a
    target word that can mean one is left out with all its translations.
    """
    present = count(tokens, dictionary.source) > 0
    groups = np.hstack([truth, ~truth]).astype(float)  # Each class, and each one's complement.
    common = (present.T @ groups >= _COMMON * groups.sum(axis=0)).all(axis=1)
    means_a_common_word = dictionary.weights.T @ common > 0
    kept = np.flatnonzero(~means_a_common_word)
    targets = tuple(dictionary.target[j] for j in kept)
    return Dictionary(dictionary.source, targets, dictionary.weights[:, kept])


def translatable(dictionary: Dictionary) -> list[str]:
    """The source words that translation can produce."""
    return [dictionary.source[i] for i in np.flatnonzero(dictionary.weights.sum(axis=1))]


def fit_terminology(
    task: Task,
    algorithm: str | ProfileClassifier = "Winnow",
    filtered: bool = False,
    *,
    function_words: bool = False,
) -> ProfileScorer:
    """Train in the source language, and read target documents word for word, terms only.

    ``filtered`` is the first half of the cure: train only on words that translation can produce.
    With ``function_words`` the whole dictionary is used, and not just its domain terms.

    >>> from cltc_lib.corpus import Corpus
    >>> from cltc_lib.dictionary import Dictionary
    >>> english = Corpus(["chess game", "mail server"], [("games",), ("mail",)])
    >>> words = Dictionary.from_pairs([("game", "juego"), ("mail", "correo")])
    >>> task = Task(english, words, Corpus([], language="es"), english.classes)
    >>> task.classes[fit_terminology(task).scores([["un", "juego"]]).argmax()]
    'games'
    """
    terms = task.word_pairs
    if not function_words:
        terms = terminology(terms, task.labelled.tokens, task.truth)
    only = translatable(terms) if filtered else None
    return source_profiles(task, algorithm, only).through(terms)


def validated(scorer: ProfileScorer, tokens: Tokens, truth: np.ndarray) -> ProfileScorer:
    """The second half of the cure: thresholds set on labelled documents that were not trained on.

    A class with no member among them keeps its threshold.
    """
    cuts = best_thresholds(scorer.similarities(tokens), truth)
    return replace(scorer, thresholds=np.where(truth.any(axis=0), cuts, scorer.thresholds))
