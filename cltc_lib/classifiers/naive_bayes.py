"""Multinomial Naive Bayes, with the binary models of all categories fitted at once."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from cltc_lib.errors import InputError

_TINY = 1e-150  # Stands for a probability of zero, so that logarithms and ratios stay finite.


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    """``likelihood`` is P(word | class), words × classes, and ``prior`` is P(class).

    A multi-label model is one binary model for each category. Its classes are first the categories,
    then their complements. A category and its complement together are the whole text, so with
    ``share``, each category's part of that text, one last column for the whole text stands in for
    all the complements. That halves the work of fitting and of translating.
    """

    likelihood: np.ndarray
    prior: np.ndarray
    multilabel: bool
    share: np.ndarray | None = None

    def linear(self) -> tuple[np.ndarray, np.ndarray]:
        """Weights (words × classes) and biases that turn word counts into scores (eq. 18-19).

        A score is log P(c) P(x | c) or, for many labels, the log-odds of the category.
        """
        if self.multilabel:
            inside, outside = self._sides()
            prior_inside, prior_outside = np.split(self.prior, 2)
            return _log_ratio(inside, outside), _log_ratio(prior_inside, prior_outside)
        return np.log(self.likelihood + _TINY), np.log(self.prior + _TINY)

    def scores(self, counts: sparse.csr_array) -> np.ndarray:
        """Documents × classes, from documents × words counts."""
        weights, bias = self.linear()
        return counts @ weights + bias

    def in_full(self) -> "NaiveBayes":
        """The same model with a column for every complement."""
        if self.share is None:
            return self
        return replace(self, likelihood=np.hstack(self._sides()), share=None)

    def with_masses(self, masses: np.ndarray) -> "NaiveBayes":
        """A model whose likelihood is ``masses``, with each column scaled in place to sum to 1."""
        totals = masses.sum(axis=0) + _TINY
        masses /= totals
        share = None if self.share is None else self.share * totals[:-1] / totals[-1]
        return replace(self, likelihood=masses, share=share)

    def _sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The likelihoods of the categories, and of their complements."""
        inside, rest = np.split(self.likelihood, [len(self.prior) // 2], axis=1)
        if self.share is None:
            return inside, rest
        # whole = share × inside + (1 − share) × outside, solved in place since the table is large.
        outside = inside * -self.share
        outside += rest
        outside /= 1 - self.share
        return inside, outside


def _log_ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    ratio = above + _TINY
    ratio /= np.maximum(below, _TINY)
    return np.log(ratio, out=ratio)


def fit_naive_bayes(
    counts: sparse.csr_array, truth: np.ndarray, multilabel: bool = False, smoothing: float = 1.0
) -> NaiveBayes:
    """Smoothed word probabilities (Xu et al., eq. 21) and the class shares.

    ``counts`` is documents × words and ``truth`` is boolean, documents × classes. ``smoothing`` is
    the count added to every word in every class; eq. 21 adds 1.

    >>> counts = sparse.csr_array([[2, 0], [0, 6]])
    >>> fit_naive_bayes(counts, np.eye(2, dtype=bool)).likelihood
    array([[0.75 , 0.125],
           [0.25 , 0.875]])
    """
    if not 0 < smoothing < np.inf:
        raise InputError(f"smoothing must be a number above 0, not {smoothing}")
    prior = truth.mean(axis=0)
    if not multilabel:
        table = _class_counts(counts, truth) + smoothing
        return NaiveBayes(table / table.sum(axis=0), prior, multilabel=False)
    # One last class holds every document, and stands in for the complements: see `NaiveBayes`.
    everything = np.ones(len(truth), dtype=bool)
    table = _class_counts(counts, np.column_stack([truth, everything]))
    table += smoothing
    table[:, -1] += smoothing  # The whole text holds a complement's added counts too.
    sizes = table.sum(axis=0)
    table /= sizes
    priors = np.concatenate([prior, 1 - prior])
    return NaiveBayes(table, priors, multilabel=True, share=sizes[:-1] / sizes[-1])


def _class_counts(counts: sparse.csr_array, members: np.ndarray) -> np.ndarray:
    """Words × classes: how often each word occurs in the documents of each class."""
    return (sparse.csr_array(members.T, dtype=float) @ counts).T.toarray(order="C")
