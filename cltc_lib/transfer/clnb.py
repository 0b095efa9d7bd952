"""Cross-lingual Naive Bayes (Xu et al., section 3.1): translate the model, not the documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from cltc_lib.classifiers.naive_bayes import NaiveBayes
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.extension.base import DEMO_SEARCH, Extender
from cltc_lib.transfer.extended import source_model, task_dictionary
from cltc_lib.transfer.scorer import LinearScorer
from cltc_lib.transfer.task import Task

FLOOR = 0.1
"""The floor of the ``.demo`` methods, chosen for all languages on Debian's validation folds."""

PAPER: dict[str, Any] = {"per": "source", "override": False, "floor": 0.0}
"""The paper's three settings of :func:`fit_clnb`, which are its defaults."""

DEMO: dict[str, Any] = {**DEMO_SEARCH, "floor": FLOOR}
"""The same three as the demo of the paper's first author has them, but for a lower floor."""


def translation_table(similarities: sparse.csr_array) -> sparse.csr_array:
    """P(t | s) from source × target similarities (eq. 22).

    The paper has no rule for a negative similarity: it counts as zero. A source word with no
    translation keeps a row of zeros.
    """
    positive = similarities.maximum(0)
    totals = positive.sum(axis=1)
    return (sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ positive).tocsr()


def translate(model: NaiveBayes, table: sparse.csr_array, floor: float = 0.0) -> NaiveBayes:
    """The target-language model: P(t | c) = Σₛ P(s | c) P(t | s) (eq. 20).

    ``table`` is source × target. Each class is renormalised, as in the first author's demo, since
    the source words with no translation take their probability with them. Before that, the demo
    spreads a ``floor`` of probability (there it is 1) evenly over the target words. The paper has
    no floor.
    """
    if not 0 <= floor < np.inf:
        raise InputError(f"floor must be a number from 0 upwards, not {floor}")
    masses = table.T.tocsr() @ model.likelihood
    masses += floor / max(len(masses), 1)
    return model.with_masses(masses)


@dataclass(frozen=True, eq=False)
class TranslatedScorer(LinearScorer):
    """A linear scorer that keeps the ``dictionary`` from which its words got their weights."""

    dictionary: Dictionary

    @cached_property
    def _by_target(self) -> sparse.csr_array:
        return self.dictionary.swapped().weights

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The source words behind a target word, heaviest first."""
        if not self.knows(word):
            return []
        row = self._by_target[[self._index[word]]]
        order = np.argsort(-row.data, kind="stable")
        return [(self.dictionary.source[row.indices[i]], float(row.data[i])) for i in order]


def probabilities(dictionary: Dictionary, words: Sequence[str]) -> Dictionary:
    """Eq. 22 for these source ``words``, over the target words that translate one of them.

    Phrases are left out, since no single token can match one.
    """
    target = [word for word in dictionary.target if " " not in word]
    table = translation_table(dictionary.matrix(words, target))
    kept = np.flatnonzero(table.sum(axis=0))
    if not len(kept):
        raise InputError("the dictionary translates no single word of the labelled text")
    return Dictionary(tuple(words), tuple(target[j] for j in kept), table[:, kept])


def as_scorer(model: NaiveBayes, table: Dictionary) -> TranslatedScorer:
    """The scorer of a model over the target words of ``table``."""
    weights, bias = _centred(model)
    return TranslatedScorer(table.target, weights, bias, table)


def _centred(model: NaiveBayes) -> tuple[np.ndarray, np.ndarray]:
    """Linear form in which a word's weights say which class it favours. No decision changes."""
    weights, bias = model.linear()
    if not model.multilabel:
        weights = weights - weights.mean(axis=1, keepdims=True)
    return weights, bias


def fit_clnb(
    task: Task,
    extender: Extender | None = None,
    k: int = 10,
    floor: float = 0.0,
    smoothing: float = 1.0,
    *,
    per: str = "source",
    override: bool = False,
) -> TranslatedScorer:
    """Train Naive Bayes on the source text and translate it. With no ``extender`` this is DictOnly.

    ``k``, ``per`` and ``override`` go to :meth:`~cltc_lib.extension.Extender.extend`, for the
    words of the labelled text. The defaults are the paper's, so ``fit_clnb(task, RidgeReg())`` is
    the method named ``CLNB.RidgeReg``; with ``**DEMO`` it is ``CLNB.RidgeReg.demo``. A tenth of
    the paper's ``smoothing`` serves short documents and rare categories better.

    >>> from cltc_lib.corpus import Corpus
    >>> english = Corpus(["goal goal match", "vote law"], [("sport",), ("politics",)])
    >>> pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
    >>> scorer = fit_clnb(Task(english, pairs, Corpus([], language="fr"), english.classes))
    >>> english.classes[scorer.scores([["un", "but"]]).argmax()]
    'sport'
    >>> scorer.translations("but")
    [('goal', 1.0)]
    """
    words, model = source_model(task, smoothing)
    table = probabilities(task_dictionary(task, words, extender, k, per, override), words)
    return as_scorer(translate(model, table.weights, floor), table)


def fit_untranslated(task: Task, smoothing: float = 1.0) -> LinearScorer:
    """The source model as it stands: only words spelt the same in both languages count."""
    words, model = source_model(task, smoothing)
    weights, bias = _centred(model)
    return LinearScorer(words, weights, bias)
