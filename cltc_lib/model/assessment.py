"""Scoring a user's model on the user's own labelled documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from cltc_lib.corpus import Corpus, count
from cltc_lib.errors import InputError
from cltc_lib.evaluation.metrics import classification_scores, one_label_each
from cltc_lib.model.advice import some, warn
from cltc_lib.model.answers import NONE, Spellings, extra_choices
from cltc_lib.model.trained import Label, Model, Prediction

Scores = dict[str, float]


@dataclass(frozen=True)
class Marked:
    """True and predicted labels, as boolean documents × ``classes`` matrices."""

    classes: list[str]
    truth: np.ndarray
    predicted: np.ndarray
    scores: np.ndarray
    """The score of each prediction."""
    known_words: np.ndarray
    counted: np.ndarray
    """Which of the given documents have a row."""

    @property
    def right(self) -> np.ndarray:
        """Whether each document got exactly its true labels."""
        return (self.truth == self.predicted).all(axis=1)


def mark(
    model: Model, batches: Iterable[Corpus], name: object, needs_a_class: bool = True
) -> Marked:
    """Predict labelled documents, leaving out those that the model has a speaker's answer for.

    A label that the model lacks is ``none`` to a model that has learnt it, and otherwise an error.
    A document with no label is left out, unless the model is multi-label: then it belongs to no
    class, as does one labelled ``none``. ``name`` is for messages. With ``needs_a_class``, labels
    of which the model has not one are refused.
    """
    spellings = Spellings([*model.classes, *extra_choices(model.classes)])
    truth: list[tuple[str, ...]] = []
    predictions: list[Prediction] = []
    counted: list[bool] = []
    answered = 0
    for batch in batches:
        has_truth = np.array([model.multilabel or bool(labels) for labels in batch.labels], bool)
        has_answer = model.has_answer(batch)
        answered += int((has_truth & has_answer).sum())
        counts = has_truth & ~has_answer
        counted += counts.tolist()
        part = batch.take(counts)
        truth += [spellings.respelt(labels) for labels in part.labels]
        predictions += model.predict(part)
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
    truth = _in_the_models_terms(model, truth, name)
    classes += sorted(set().union(*truth).difference(classes))
    true = indicator(truth, classes)
    predicted = indicator([each.labels for each in predictions], classes)
    if not model.multilabel:
        if Corpus([""] * len(truth), truth).multilabel:
            warn(f"{name}: the model gives one label, so documents with several count as errors")
        else:  # As in training, a stray second label does not change the task.
            true = one_label_each(true, predicted)
    return Marked(
        classes=classes,
        truth=true,
        predicted=predicted,
        scores=np.array([each.score for each in predictions]),
        known_words=np.array([each.known_words for each in predictions]),
        counted=np.array(counted),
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
    """The overall scores, and the precision, recall, F1 and size of each class."""
    overall = classification_scores(marked.truth, marked.predicted)
    overall["documents"] = len(marked.truth)
    overall["no_known_words"] = int((marked.known_words == 0).sum())
    by_class = {
        name: _class_scores(marked.truth[:, j], marked.predicted[:, j])
        for j, name in enumerate(marked.classes)
    }
    return overall, by_class


def _in_the_models_terms(
    model: Model, truth: list[tuple[str, ...]], name: object
) -> list[tuple[str, ...]]:
    """The true labels, with ``none`` and unknown labels read as :func:`mark` describes."""
    extra = extra_choices(model.classes)
    classes = [str(label) for label in model.classes]
    unknown = sorted(set().union(*truth).difference(classes, extra))
    if model.multilabel:
        truth = [() if labels == extra else labels for labels in truth]
    has_learnt_none = model.correction is not None and classes[-1] == NONE
    if unknown and has_learnt_none:
        warn(f"{name}: labels that the model lacks count as {NONE}: {some(unknown)}")
        truth = [tuple(NONE if label in unknown else label for label in row) for row in truth]
    elif unknown:
        warn(f"{name}: labels that the model lacks count as errors: {some(unknown)}")
    return truth


def _class_scores(truth: np.ndarray, predicted: np.ndarray) -> Scores:
    hits = int((truth & predicted).sum())
    size, claimed = int(truth.sum()), int(predicted.sum())
    return {
        "precision": hits / max(claimed, 1),
        "recall": hits / max(size, 1),
        "f1": 2 * hits / max(size + claimed, 1),
        "documents": size,
    }
