"""The cross-lingual mixture model of Shi et al. (2010), as Xu et al. describe it (section 3.2.1).

EM learns translation probabilities P(t | s, c) that depend on the class. Stored outright they take
one number for each dictionary pair and class. But every update multiplies them by a factor of
(t, c) and renormalises each (s, c), so they always have the form

    P(t | s, c) = T[s, t] tilt[t, c] / Σᵤ T[s, u] tilt[u, c],

and only ``tilt``, target words × classes, is kept.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cltc_lib.classifiers.naive_bayes import NaiveBayes
from cltc_lib.corpus import count
from cltc_lib.errors import InputError
from cltc_lib.extension import Extender
from cltc_lib.transfer import clnb
from cltc_lib.transfer.extended import source_model, task_dictionary
from cltc_lib.transfer.task import Task

STEPS = 1
"""The default number of EM steps. The paper does not say when to stop."""

# Keeps divisions finite. A word that matters takes hundreds of steps to sink this low.
_LEAST_TILT = 1e-280


def posterior(model: NaiveBayes, counts: sparse.csr_array) -> np.ndarray:
    """The E step: P(c | x) for each document, with a column for each class or complement."""
    scores = model.scores(counts)
    if model.multilabel:
        inside = (1 + np.tanh(scores / 2)) / 2  # The logistic function, without overflow.
        return np.hstack([inside, 1 - inside])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def log_likelihood(model: NaiveBayes, counts: sparse.csr_array) -> float:
    """Eq. 23, whose sum over translated documents factorises into a sum for each word.

    With many labels it is added up over the categories' binary mixtures.
    """
    joint = NaiveBayes(model.in_full().likelihood, model.prior, multilabel=False).scores(counts)
    if model.multilabel:
        inside, outside = np.split(joint, 2, axis=1)
        return float(np.logaddexp(inside, outside).sum())
    return float(np.logaddexp.reduce(joint, axis=1).sum())


def em_steps(
    source: NaiveBayes, table: sparse.csr_array, counts: sparse.csr_array, floor: float = 0.0
) -> Iterator[NaiveBayes]:
    """The target-language model after 0, 1, 2... steps of EM, without end. Step 0 is CLNB.

    ``table`` is P(t | s) from :func:`~cltc_lib.transfer.clnb.translation_table`, and ``counts`` is
    unlabelled documents × target words. The paper has no ``floor``, so a word that is missing from
    the unlabelled text may end with no probability in any class. It then favours none.
    """
    model = clnb.translate(source, table, floor)
    yield model
    source, model = source.in_full(), model.in_full()
    used = np.flatnonzero(table.sum(axis=1))
    table, likelihood = table[used], source.likelihood[used]
    backwards = table.T.tocsr()
    families = _families(table)
    tilt = np.ones_like(model.likelihood)
    while True:
        # Multiply by each word's expected count in each class, over its present probability there.
        tilt *= counts.T @ posterior(model, counts)
        tilt /= np.maximum(model.likelihood, _LEAST_TILT)
        # A family's common factor cancels in P(t | s, c); left in, it would overflow.
        tilt /= families.T @ (families @ tilt + _LEAST_TILT)
        np.maximum(tilt, _LEAST_TILT, out=tilt)
        # P(t | c) = Σₛ P(s | c) P(t | s, c), with P(t | s, c) in the form given at the top.
        translated = tilt * (backwards @ (likelihood / (table @ tilt)))
        model = source.with_masses(translated + floor / len(tilt))
        yield model


def _families(table: sparse.csr_array) -> sparse.csr_array:
    """Families × target words. A chain of dictionary pairs joins the words of a family."""
    graph = sparse.block_array([[None, table.T], [table, None]])
    _, components = connected_components(graph, directed=False)
    family = components[: table.shape[1]]  # The graph's first nodes are the target words.
    return sparse.csr_array((np.ones(len(family)), (family, np.arange(len(family)))))


def fit_clmm(
    task: Task,
    extender: Extender | None = None,
    k: int = 10,
    floor: float = 0.0,
    steps: int = STEPS,
    *,
    per: str = "source",
    override: bool = False,
    smoothing: float = 1.0,
) -> clnb.TranslatedScorer:
    """Start from CLNB and take ``steps`` of EM on the task's unlabelled text.

    An ``extender`` extends the dictionary first (footnote 7), as in
    :func:`~cltc_lib.transfer.clnb.fit_clnb`. The defaults are the paper's, and make the method
    named ``CLMM``. A ``floor`` of 0.1 damps the evidence of words that the unlabelled text seldom
    has. With no unlabelled text it is CLNB.

    >>> from cltc_lib.corpus import Corpus
    >>> from cltc_lib.dictionary import Dictionary
    >>> english = Corpus(["bank money", "bank river"], [("finance",), ("nature",)])
    >>> pairs = [("bank", "banque"), ("bank", "rive"), ("money", "argent"), ("river", "fleuve")]
    >>> french = Corpus(["banque argent", "rive fleuve"], language="fr")
    >>> scorer = fit_clmm(Task(english, Dictionary.from_pairs(pairs), french, english.classes))
    >>> english.classes[scorer.scores([["rive"]]).argmax()]
    'nature'
    """
    if steps < 0:
        raise InputError(f"steps must be 0 or more, not {steps}")
    words, source = source_model(task, smoothing)
    table = clnb.probabilities(task_dictionary(task, words, extender, k, per, override), words)
    models = em_steps(source, table.weights, count(task.unlabelled.tokens, table.target), floor)
    after_steps = next(islice(models, steps, None))
    return clnb.as_scorer(after_steps, table)
