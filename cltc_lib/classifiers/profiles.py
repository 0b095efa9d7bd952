"""What Winnow and Rocchio share: one weighted list of terms, a profile, for each class."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import ParameterGrid
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, is_multilabel
from sklearn.utils.validation import (
    check_is_fitted,
    check_non_negative,
    column_or_1d,
    validate_data,
)

from cltc_lib.classifiers.decisions import mono, multi
from cltc_lib.errors import InputError

_VALIDATION_SHARE = 1 / 3


def chi_squared(documents: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    """Pearson's χ² between holding a term and belonging to a class: terms × classes.

    ``documents`` is documents × terms and ``truth`` documents × classes. Koster (2003) does not
    say which measure chose the terms; this is the usual one.
    """
    n = len(truth)
    present = (documents > 0).astype(float)
    both = present.T @ truth.astype(float)
    holders = present.sum(axis=0)[:, None]
    members = truth.sum(axis=0)
    margins = holders * (n - holders) * members * (n - members)
    return n * (n * both - holders * members) ** 2 / np.maximum(margins, 1)


def best_terms(documents: sparse.csr_array, truth: np.ndarray, terms: int | None) -> np.ndarray:
    """A terms × classes mask of each class's best ``terms`` by χ²; ``None`` keeps them all.

    >>> documents = sparse.csr_array([[1, 1, 0], [1, 1, 1], [0, 1, 1], [0, 1, 0]])
    >>> best_terms(documents, np.array([[True], [True], [False], [False]]), 1).ravel().tolist()
    [True, False, False]
    """
    selected = np.ones((documents.shape[1], truth.shape[1]), dtype=bool)
    if terms is not None and terms < len(selected):
        ranking = np.argsort(-chi_squared(documents, truth), axis=0, kind="stable")
        np.put_along_axis(selected, ranking[terms:], False, axis=0)
    return selected


class ProfileClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A linear classifier on term strengths, with its own selection of terms for each class.

    Fitting sets ``profiles_`` (terms × classes), ``thresholds_`` and ``classes_``.
    """

    terms: int | None
    profiles_: np.ndarray
    thresholds_: np.ndarray

    @abstractmethod
    def _learn(
        self, documents: sparse.csr_array, truth: np.ndarray, selected: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The profiles, which are zero outside ``selected``, and the thresholds."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from documents × terms strengths, and labels or a documents × classes indicator."""
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=float, multi_output=True)
        check_non_negative(X, type(self).__name__)
        check_classification_targets(y)
        self._indicator_dtype = y.dtype if is_multilabel(y) else None
        if self._indicator_dtype is None:
            self.classes_, codes = np.unique(column_or_1d(y, warn=True), return_inverse=True)
            truth = codes[:, None] == np.arange(len(self.classes_))
        else:
            truth = sparse.csr_array(y).toarray() > 0
            self.classes_ = np.arange(truth.shape[1])
        documents = sparse.csr_array(X, copy=True)
        documents.sum_duplicates()
        documents.eliminate_zeros()
        self.profiles_, self.thresholds_ = self.learn(documents, truth)
        return self

    def learn(
        self, documents: sparse.csr_array, truth: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Profiles and thresholds for a boolean documents × classes ``truth``; stores nothing."""
        if self.terms is not None and not (isinstance(self.terms, Integral) and self.terms > 0):
            raise InputError(f"terms must be a positive whole number or None, not {self.terms!r}")
        return self._learn(documents, truth, best_terms(documents, truth, self.terms))

    def _scores(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False) @ self.profiles_

    def decision_function(self, X: Any) -> np.ndarray:
        """Scores, in scikit-learn's shapes. With many labels, the margins over the thresholds."""
        scores = self._scores(X)
        if self._indicator_dtype is not None:
            return scores - self.thresholds_
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        """Mono 1:1, the best class; or, if fitted on an indicator, every class that passes."""
        scores = self._scores(X)
        if self._indicator_dtype is not None:
            return (scores > self.thresholds_).astype(self._indicator_dtype)
        return self.classes_[scores.argmax(axis=1)]

    def predict_multi(self, X: Any, most: int = 3) -> np.ndarray:
        """Multi 0:3, as a boolean documents × classes matrix."""
        return multi(self._scores(X), self.thresholds_, most)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.multi_label = True
        # As for MultinomialNB: profiles have no intercept, so they suit text and not blobs.
        tags.classifier_tags.poor_score = True
        return tags


def tune(
    estimator: ProfileClassifier,
    grid: Mapping[str, Sequence[Any]],
    documents: sparse.csr_array,
    truth: np.ndarray,
    seed: int = 0,
    multilabel: bool = False,
) -> ProfileClassifier:
    """A copy with the settings that do best on a held-out third of these training documents.

    The measure is micro-F1: of the thresholds if ``multilabel``, and otherwise of Mono 1:1.
    Ties go to the settings listed first.
    """
    shuffled = np.random.default_rng(seed).permutation(len(truth))
    held = shuffled < int(_VALIDATION_SHARE * len(truth))
    training, validation = documents[~held], documents[held]

    def micro_f1(candidate: ProfileClassifier) -> float:
        profiles, thresholds = candidate.learn(training, truth[~held])
        scores = validation @ profiles
        chosen = scores > thresholds if multilabel else mono(scores)
        return 2 * (chosen & truth[held]).sum() / max(chosen.sum() + truth[held].sum(), 1)

    candidates = [clone(estimator).set_params(**settings) for settings in ParameterGrid(grid)]
    return max(candidates, key=micro_f1)
