"""Multi-label CLNB beside scikit-learn, and a step of CLMM beside a prediction of CLNB."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB

from cltc_book.chapters.speed.measuring import race
from cltc_book.chapters.speed.synthetic import similarities, word_counts
from cltc_lib.classifiers.naive_bayes import NaiveBayes, fit_naive_bayes
from cltc_lib.transfer import clmm, clnb

WORDS = 20_000
CATEGORIES = 100


def naive_bayes(documents: int, repeats: int, seed: int) -> pd.DataFrame:
    """Train on so many documents and label as many, from counts. scikit-learn does not translate.

    Each language has 20,000 words, each target word ten translations, and a document three of the
    hundred labels on average.
    """
    rng = np.random.default_rng(seed)
    source, target = (word_counts(documents, WORDS, rng) for _ in range(2))
    truth = rng.random((documents, CATEGORIES)) < 3 / CATEGORIES
    dictionary = similarities(WORDS, 10, rng)

    def translated() -> NaiveBayes:
        model = fit_naive_bayes(source, truth, multilabel=True)
        return clnb.translate(model, clnb.translation_table(dictionary), clnb.FLOOR)

    def one_vs_rest() -> np.ndarray:
        return OneVsRestClassifier(MultinomialNB()).fit(source, truth).predict(target)

    weights, bias = translated().linear()
    model = fit_naive_bayes(source, truth, multilabel=True)
    steps = clmm.em_steps(model, clnb.translation_table(dictionary), target)
    next(steps), next(steps)  # The starting model, and the step that also sets EM up.
    contenders: dict[str, Callable[[], object]] = {
        "CLNB": lambda: translated().scores(target) > 0,
        "scikit-learn": one_vs_rest,
        "CLNB prediction": lambda: target @ weights + bias > 0,
        "CLMM step": lambda: next(steps),
    }
    return pd.DataFrame(race("naive Bayes", documents, contenders, repeats))
