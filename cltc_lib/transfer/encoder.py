"""A multilingual sentence encoder with a linear head: alone, and as Adaptive's second view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import Ridge

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.text import tokenise
from cltc_lib.transfer.adaptive.bilingual import BilingualScorer
from cltc_lib.transfer.adaptive.links import LEAST_DOCUMENTS
from cltc_lib.transfer.adaptive.method import SourceVectors, Steps
from cltc_lib.transfer.adaptive.scorer import KeywordScorer
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.source import deviation
from cltc_lib.transfer.encoder_model import EncoderHead, SentenceEncoder
from cltc_lib.transfer.task import Task

PENALTY = 2.0
"""The ridge penalty of the head."""

_MOST_SHARE = 0.7  # The encoder's part of the evidence, in a language that it knows well.
_DOUBT = 2.5  # The power of its familiarity by which that part falls.


@dataclass(frozen=True, eq=False)
class Partnered:
    """A word table and an encoder's head, whose scores add up."""

    table: BilingualScorer
    head: EncoderHead
    share: float
    """The encoder's part of the evidence, from 0 to 1."""
    language: str | None

    def score_texts(self, texts: Sequence[str]) -> np.ndarray:
        """Documents × classes."""
        tokens = [tokenise(text, self.language) for text in texts]
        return self.table.scores(tokens) + self.head.score_texts(texts)


def fit_head(
    task: Task, encoder: SentenceEncoder, penalty: float = PENALTY, centring: float = 1.0
) -> EncoderHead:
    """Ridge regression on the labelled documents' vectors, scaled on the unlabelled text.

    A language shifts all its vectors. With ``centring`` at 1 the unlabelled text's mean score is
    taken off, which cures that but hides which classes are common; at 0 the source's is.
    """
    source, target = _vectors(task.labelled, task.unlabelled, encoder)
    return _head(encoder, source, task.truth, target, penalty, centring)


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
    steps = Steps.prepare(task, settings, answers, vectors)
    source, target = _vectors(task.labelled, steps.text, encoder)
    head = _head(encoder, source, task.truth, target, PENALTY, centring=1)
    share = _MOST_SHARE * familiarity(source, target, head.weights) ** _DOUBT
    table, learnt = steps.translated(), None
    scale = share / (1 - share) * deviation(table.scores(steps.text.tokens))
    if steps.can_self_train:
        view = scale * (target @ head.weights + head.bias)
        table, learnt, multiple = steps.adapted(table, view)
        scale *= multiple
    elif isinstance(table, KeywordScorer):
        # These log-odds are to be believed as they stand, so the encoder takes its part from the
        # gist, whose place it fills, and is not added on top.
        table, scale = replace(table, weights=(1 - share) * table.weights), (1 - share) * scale
    head = replace(head, weights=scale * head.weights, bias=scale * head.bias)
    return Partnered(steps.finished(table, learnt), head, share, task.unlabelled.language)


def _vectors(
    labelled: Corpus, text: Corpus, encoder: SentenceEncoder
) -> tuple[np.ndarray, np.ndarray]:
    if len(text) < LEAST_DOCUMENTS:
        raise InputError(
            f"an encoder needs at least {LEAST_DOCUMENTS} unlabelled documents in the target "
            f"language, and there are {len(text)}; give more, or leave the encoder out"
        )
    return encoder(labelled.texts), encoder(text.texts)


def _head(
    encoder: SentenceEncoder,
    source: np.ndarray,
    truth: np.ndarray,
    target: np.ndarray,
    penalty: float,
    centring: float,
) -> EncoderHead:
    ridge = Ridge(penalty).fit(source, truth.astype(np.float32))
    weights = ridge.coef_.reshape(truth.shape[1], -1).T
    weights = weights / deviation(target @ weights)
    centre = centring * target.mean(axis=0) + (1 - centring) * source.mean(axis=0)
    return EncoderHead(encoder, weights, -centre @ weights)
