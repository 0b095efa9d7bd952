"""Controls and variants of Koster's methods. Each takes a task and an algorithm.

They are here, even where one chapter alone runs them, because the runs of a method that is defined
in a notebook are never checkpointed, and at the papers' scale these take many minutes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cltc_lib.corpus import Tokens
from cltc_lib.transfer.methods import Method, fit_labelled, supervised
from cltc_lib.transfer.monolingual import ALGORITHMS
from cltc_lib.transfer.profile import source_profiles
from cltc_lib.transfer.profile_scorer import ProfileScorer
from cltc_lib.transfer.task import Task
from cltc_lib.transfer.terminology import fit_terminology, validated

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


def _fit_validated(task: Task) -> ProfileScorer:
    assert task.native is not None
    scorer = fit_terminology(task, "Winnow", filtered=True)
    return validated(scorer, task.native.tokens, task.native.indicator(task.classes))


VALIDATED = supervised(_fit_validated)
"""Filtered terminology translation, with Winnow's thresholds set on the target's labels."""
