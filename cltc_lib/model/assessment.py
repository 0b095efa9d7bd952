"""Scoring a user's model on the user's own labelled documents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from cltc_lib.corpus import Corpus, count
from cltc_lib.errors import InputError
from cltc_lib.evaluation.metrics import classification_scores, one_label_each
from cltc_lib.model.advice import some, warn
from cltc_lib.model.answers import NONE, Spellings, extra_choices
from cltc_lib.model.trained import Label, Model, Prediction

Scores = dict[str, Any]
"""Numbers by name. One that cannot be measured is None."""


@dataclass(frozen=True)
class Marked:
    """True and predicted labels, as boolean documents × ``classes`` matrices."""

    classes: list[str]
    truth: np.ndarray
    predicted: np.ndarray
    probabilities: np.ndarray
    """Documents × ``classes``; zero for a class that the model lacks."""
    known_words: np.ndarray
    counted: np.ndarray
    """Which of the given documents have a row."""
    multilabel: bool
    """Whether a document may have any number of true labels."""

    @property
    def scores(self) -> np.ndarray:
        """The score of each prediction."""
        return self.probabilities.max(axis=1)

    @property
    def right(self) -> np.ndarray:
        """Whether each document got exactly its true labels."""
        return (self.truth == self.predicted).all(axis=1)


def mark(
    model: Model, batches: Iterable[Corpus], name: object, needs_a_class: bool = True
) -> Marked:
    """Predict labelled documents, leaving out those that the model has a speaker's answer for.

    A label that the model lacks is ``none`` to a model that has learnt it, and otherwise an error.
    A document with no label is left out, unless the model or the true labels are multi-label: then
    it belongs to no class. ``name`` is for messages. With ``needs_a_class``, labels of which the
    model has not one are refused.
    """
    spellings = Spellings([*model.classes, *extra_choices(model.classes)])
    truth: list[tuple[str, ...]] = []
    predictions: list[Prediction] = []
    has_answer: list[bool] = []
    for batch in batches:
        truth += [spellings.respelt(labels) for labels in batch.labels]
        predictions += model.predict(batch)
        has_answer += model.has_answer(batch).tolist()
    multilabel = model.multilabel or Corpus([""] * len(truth), truth).multilabel
    has_truth = np.array([multilabel or bool(labels) for labels in truth], dtype=bool)
    counted = has_truth & ~np.array(has_answer, dtype=bool)
    answered = int(has_truth.sum() - counted.sum())
    truth, predictions = list(compress(truth, counted)), list(compress(predictions, counted))
    if answered and not truth:
        raise InputError(f"{name}: the model was trained on all of its labels; use other documents")
    if answered:
        warn(f"{name}: left out {answered:,} documents whose answers the model was trained on")
    classes = [str(label) for label in model.classes]
    if not truth or (needs_a_class and not names_a_class(model, truth)):
        raise InputError(
            f"{name}: none of its labels ({some(sorted(set().union(*truth)))}) is a class of the "
            f"model ({some(classes)}); spell them as in the training file"
        )
    truth = _in_the_models_terms(model, truth, name, multilabel)
    classes += sorted(set().union(*truth).difference(classes))
    true = indicator(truth, classes)
    predicted = indicator([each.labels for each in predictions], classes)
    if not multilabel:  # As in training, a stray second label does not change the task.
        true = one_label_each(true, predicted)
    elif not model.multilabel:
        warn(
            f"{name}: its documents have any number of labels, but the model gives each exactly "
            "one; train it with --multi-label (in Python, multilabel=True)"
        )
    probabilities = np.zeros(true.shape)
    probabilities[:, : len(model.classes)] = [each.probabilities for each in predictions]
    if multilabel and _has_learnt_none(model):  # Such truth says none by giving no label.
        kept = np.array([label != NONE for label in classes])
        classes = list(compress(classes, kept))
        true, predicted, probabilities = true[:, kept], predicted[:, kept], probabilities[:, kept]
    return Marked(
        classes=classes,
        truth=true,
        predicted=predicted,
        probabilities=probabilities,
        known_words=np.array([each.known_words for each in predictions]),
        counted=counted,
        multilabel=multilabel,
    )


def names_a_class(model: Model, rows: Iterable[tuple[str, ...]]) -> bool:
    """Whether any of these labels is an answer that the model's speaker could give."""
    spellings = Spellings([*model.classes, *extra_choices(model.classes)])
    return any(spellings.named(label) for row in set(rows) for label in spellings.respelt(row))


def indicator(rows: Iterable[Sequence[Label]], classes: Sequence[str]) -> np.ndarray:
    """Each document's labels as a row of a boolean documents × classes matrix."""
    names = [[str(label) for label in row] for row in rows]
    return count(names, classes).astype(bool).toarray()


def assess(marked: Marked) -> tuple[Scores, dict[str, Scores]]:
    """The overall scores, and each class's precision, recall, F1, size and average precision."""
    by_class = {
        name: _class_scores(marked.truth[:, j], marked.predicted[:, j], marked.probabilities[:, j])
        for j, name in enumerate(marked.classes)
    }
    ranked = [row["average_precision"] for row in by_class.values() if row["documents"]]
    overall: Scores = classification_scores(marked.truth, marked.predicted)
    overall["documents"] = len(marked.truth)
    overall["no_known_words"] = int((marked.known_words == 0).sum())
    overall["mean_average_precision"] = float(np.mean(ranked)) if ranked else None
    _, overall["baseline_accuracy"] = baseline(marked)
    return overall, by_class


def baseline(marked: Marked) -> tuple[tuple[str, ...], float]:
    """The best labels to give every document unread, which may be none, and their accuracy."""
    uses = Counter(tuple(compress(marked.classes, row)) for row in marked.truth.tolist())
    commonest = max(sorted(uses), key=lambda labels: uses[labels])
    return commonest, uses[commonest] / len(marked.truth)


def average_precision(truth: np.ndarray, scores: np.ndarray) -> float:
    """The mean, over the true documents, of the precision among those that score at least as much.

    >>> average_precision(np.array([True, False, False, True]), np.array([4, 3, 2, 1]))
    0.75
    """
    of_all, of_true = np.sort(scores), np.sort(scores[truth])
    true_above = len(of_true) - np.searchsorted(of_true, of_true)
    all_above = len(of_all) - np.searchsorted(of_all, of_true)
    return float(np.mean(true_above / all_above))


def _has_learnt_none(model: Model) -> bool:
    return model.correction is not None and model.classes[-1] == NONE


def _in_the_models_terms(
    model: Model, truth: list[tuple[str, ...]], name: object, multilabel: bool
) -> list[tuple[str, ...]]:
    """The true labels, with ``none`` and unknown labels read as :func:`mark` describes."""
    extra = extra_choices(model.classes)
    classes = [str(label) for label in model.classes]
    unknown = sorted(set().union(*truth).difference(classes, extra))
    if multilabel:
        truth = [() if labels == extra else labels for labels in truth]
    if unknown and _has_learnt_none(model):
        warn(f"{name}: labels that the model lacks count as {NONE}: {some(unknown)}")
        truth = [tuple(NONE if label in unknown else label for label in row) for row in truth]
    elif unknown:
        warn(f"{name}: labels that the model lacks count as errors: {some(unknown)}")
    return truth


def _class_scores(truth: np.ndarray, predicted: np.ndarray, chances: np.ndarray) -> Scores:
    hits = int((truth & predicted).sum())
    size, claimed = int(truth.sum()), int(predicted.sum())
    return {
        "precision": hits / max(claimed, 1),
        "recall": hits / max(size, 1),
        "f1": 2 * hits / max(size + claimed, 1),
        "documents": size,
        "average_precision": average_precision(truth, chances) if size else None,
    }
