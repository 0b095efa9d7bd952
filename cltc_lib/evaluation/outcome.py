"""From a fitted method's scores to decisions, and from those to measurements."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from cltc_lib.classifiers.decisions import mono, multi
from cltc_lib.corpus import Corpus
from cltc_lib.evaluation.experiment import check_scores
from cltc_lib.evaluation.metrics import classification_scores, one_label_each
from cltc_lib.transfer.scorer import decide
from cltc_lib.transfer.task import Task


@dataclass(frozen=True, eq=False)
class Outcome:
    """One fitted method, and its documents × classes ``scores`` for the test documents."""

    task: Task
    test: Corpus
    scorer: Any
    scores: np.ndarray

    @classmethod
    def of(cls, task: Task, test: Corpus, scorer: Any) -> "Outcome":
        """Score the test documents, and refuse scores from which nothing can be decided."""
        if hasattr(scorer, "score_texts"):
            scores = np.asarray(scorer.score_texts(test.texts), dtype=float)
        else:
            scores = np.asarray(scorer.scores(test.tokens), dtype=float)
        check_scores(scores, (len(test), len(task.classes)))
        return cls(task, test, scorer, scores)

    def measured(self, mode: str) -> dict[str, float]:
        """The metrics of one decision mode. Accuracy is given for exactly one label a document.

        Where a method may give only one, it is right about a stray document with two labels if it
        gives either.
        """
        chosen = MODES[mode](self)
        truth = self.test.indicator(self.task.classes)
        if not self.task.multilabel and mode != MULTI:
            return classification_scores(one_label_each(truth, chosen), chosen)
        metrics = classification_scores(truth, chosen)
        del metrics["accuracy"]
        if mode == MULTI:
            metrics["rejected"] = float(1 - chosen.any(axis=1).mean())
        return metrics


def _up_to_three(outcome: Outcome) -> np.ndarray:
    """The classes above their thresholds, three at most. Class profiles bring their own."""
    scorer = outcome.scorer
    if hasattr(scorer, "thresholds"):
        return multi(scorer.similarities(outcome.test.tokens), scorer.thresholds)
    return multi(outcome.scores, np.zeros(len(outcome.task.classes)))


def _at_source_rates(outcome: Outcome) -> np.ndarray:
    """Give each category as often as the source does: a ranking is judged, not its threshold."""
    if not outcome.task.multilabel:
        return mono(outcome.scores)
    wanted = np.round(outcome.task.truth.mean(axis=0) * len(outcome.scores))
    best_first = np.argsort(-outcome.scores, axis=0, kind="stable")
    ranks = np.argsort(best_first, axis=0)
    return ranks < wanted


MONO = "Mono 1:1"
"""Koster's mode in which every document gets its one best class."""

MULTI = "Multi 0:3"
"""Koster's mode in which a document gets the classes that pass their thresholds, three at most."""

SOURCE_RATES = "source rates"
"""The mode in which each category is given as often as the source text has it."""

MODES: dict[str, Callable[[Outcome], np.ndarray]] = {
    "": lambda outcome: decide(outcome.scores, outcome.task.multilabel),
    MONO: lambda outcome: mono(outcome.scores),
    MULTI: _up_to_three,
    SOURCE_RATES: _at_source_rates,
}
"""The ways from scores to classes. The unnamed one is what ``cltc predict`` does."""
