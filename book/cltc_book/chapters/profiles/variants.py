"""Controls and variants of Koster's methods. Each takes a task and an algorithm.

They are here, even where one chapter alone runs them, because the runs of a method that is defined
in a notebook are never checkpointed, and at the papers' scale these take many minutes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from cltc_lib.corpus import Corpus, Tokens, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.splits import places
from cltc_lib.memo import shared
from cltc_lib.transfer.methods import Method, fit_labelled, supervised
from cltc_lib.transfer.monolingual import ALGORITHMS
from cltc_lib.transfer.profile import fit_profile, source_profiles
from cltc_lib.transfer.profile_scorer import ProfileScorer
from cltc_lib.transfer.task import Task
from cltc_lib.transfer.terminology import fit_terminology, terminology, translatable, validated

Fit = Callable[..., Any]


def both_learners(
    fits: dict[str, Fit], tuned: bool = True, labels: bool = False
) -> dict[str, Method]:
    """Each of these with Winnow and with Rocchio: ``"profile"`` becomes ``"Winnow.profile"``...

    ``labels`` gives them the target's training labels. Learners that are not ``tuned`` keep their
    default settings.
    """
    methods = {}
    for name, estimator in ALGORITHMS.items():
        algorithm = name if tuned else estimator()
        for label, fit in fits.items():
            bound = partial(fit, algorithm=algorithm)
            methods[f"{name}.{label}"] = supervised(bound) if labels else Method("", bound)
    return methods


fit_mono = partial(fit_labelled, source=False)
"""Class profiles from the target's own labels."""


@dataclass(frozen=True, eq=False)
class _Routed:
    """Two classifiers, and the choice between them for each document."""

    english: Any
    foreign: Any
    thresholds = 0.0  # `similarities` has already taken off each classifier's own.

    def scores(self, tokens: Tokens) -> np.ndarray:
        english, foreign = self.english.scores(tokens), self.foreign.scores(tokens)
        return np.where(self._is_english(tokens), english, foreign)

    def similarities(self, tokens: Tokens) -> np.ndarray:
        english = self.english.similarities(tokens) - self.english.thresholds
        foreign = self.foreign.similarities(tokens) - self.foreign.thresholds
        return np.where(self._is_english(tokens), english, foreign)

    def _is_english(self, tokens: Tokens) -> np.ndarray:
        """A column with a row for each document."""
        english = [sum(map(self.english.knows, words)) for words in tokens]
        foreign = [sum(map(self.foreign.knows, words)) for words in tokens]
        return np.greater(english, foreign)[:, None]


def fit_separate(task: Task, algorithm: Any) -> _Routed:
    """A classifier for each language. A document goes to the one that knows more of its words."""
    return _Routed(english=source_profiles(task, algorithm), foreign=fit_mono(task, algorithm))


def keeping_names(task: Task, algorithm: Any, fit: Fit = fit_profile) -> ProfileScorer:
    """The method, with every word of the English training text also translating to itself."""
    return fit(replace(task, dictionary=_with_names(task.dictionary, task.labelled)), algorithm)


@shared(16)
def _with_names(dictionary: Dictionary, english: Corpus) -> Dictionary:
    names = ((word, word) for word in vocabulary(english.tokens))
    return Dictionary.from_pairs(chain(dictionary.pairs(), names))


def validated_on_target(task: Task, algorithm: Any, filtered: bool = True) -> ProfileScorer:
    """Terminology translation with its thresholds set on the target's training labels."""
    assert task.native is not None
    scorer = fit_terminology(task, algorithm, filtered)
    return validated(scorer, task.native.tokens, task.native.indicator(task.classes))


def validated_on_english(task: Task, algorithm: Any) -> ProfileScorer:
    """Filtered terminology translation, with a third of the English set aside for thresholds."""
    held = places(task.labelled, task.seed) < 1 / 3
    terms = terminology(task.word_pairs, task.labelled.tokens, task.truth)
    rest = replace(task, labelled=task.labelled.take(~held))
    scorer = source_profiles(rest, algorithm, translatable(terms))
    return validated(scorer, task.labelled.take(held).tokens, task.truth[held]).through(terms)
