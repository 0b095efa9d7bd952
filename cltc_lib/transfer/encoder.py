"""A multilingual sentence encoder with a linear head: alone, and as Adaptive's second view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import Ridge

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.text import tokenise
from cltc_lib.transfer.adaptive.method import (
    LEAST_DOCUMENTS,
    SourceVectors,
    adapt,
    translator_for,
    with_answers,
)
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.source import spread
from cltc_lib.transfer.encoder_model import EncoderHead, SentenceEncoder
from cltc_lib.transfer.task import Task

_PENALTY = 2.0
_MOST_SHARE, _DOUBT = 0.7, 2.5


@dataclass(frozen=True, eq=False)
class Partnered:
    """A word table and an encoder's head, whose scores add up."""

    table: AdaptiveScorer
    head: EncoderHead
    share: float
    """The encoder's part of the evidence, from 0 to 1."""
    language: str | None

    def score_texts(self, texts: Sequence[str]) -> np.ndarray:
        """Documents × classes."""
        tokens = [tokenise(text, self.language) for text in texts]
        return self.table.scores(tokens) + self.head.score_texts(texts)


def fit_head(task: Task, encoder: SentenceEncoder) -> EncoderHead:
    """Ridge regression on the labelled documents' vectors, standardised on the unlabelled text."""
    return _fit_head(task, encoder)[0]


def _fit_head(task: Task, encoder: SentenceEncoder) -> tuple[EncoderHead, np.ndarray, np.ndarray]:
    """The head, and the vectors of the labelled and of the unlabelled documents."""
    if len(task.unlabelled) < LEAST_DOCUMENTS:
        raise InputError(
            f"an encoder needs at least {LEAST_DOCUMENTS} unlabelled documents in the target "
            f"language, and there are {len(task.unlabelled)}; give more, or leave the encoder out"
        )
    source, target = encoder(task.labelled.texts), encoder(task.unlabelled.texts)
    ridge = Ridge(_PENALTY).fit(source, task.truth.astype(np.float32))
    weights = ridge.coef_.reshape(len(task.classes), -1).T
    scores = target @ weights
    scale = 1 / spread(scores, multilabel=False)
    return EncoderHead(encoder, scale * weights, -scale * scores.mean(axis=0)), source, target


def familiarity(source: np.ndarray, target: np.ndarray, weights: np.ndarray) -> float:
    """How well an encoder reads the target language, from both languages' vectors and its head.

    It is the part of the target vectors' spread that lies along the head's ``weights``, relative to
    that part in the source: near 1 in a language that the encoder knows, and about half in one
    where it sees only spelling. It needs no target label.
    """

    def along(vectors: np.ndarray) -> float:
        return (vectors @ weights).std(axis=0).mean() / max(vectors.std(axis=0).mean(), 1e-9)

    return float(min(1, along(target) / max(along(source), 1e-9)))


def fit_partnered(
    task: Task,
    encoder: SentenceEncoder,
    settings: Settings = DEFAULTS,
    *,
    answers: Corpus | None = None,
    vectors: SourceVectors = "auto",
) -> Partnered:
    """Adaptive, with the encoder's scores added to the translated model's before self-training."""
    task, known = with_answers(task, answers)
    head, source, target = _fit_head(task, encoder)
    share = _MOST_SHARE * familiarity(source, target, head.weights) ** _DOUBT
    translator = translator_for(task, settings, vectors)
    table = translator.translate()
    scale = share / (1 - share) * spread(translator.features @ table.weights, task.multilabel)
    if settings.self_training:
        view = scale * (target @ head.weights + head.bias)
        table, multiples = adapt(table, translator, settings, known, view)
        scale = scale * multiples
    head = replace(head, weights=scale * head.weights, bias=scale * head.bias)
    return Partnered(table, head, share, task.unlabelled.language)
