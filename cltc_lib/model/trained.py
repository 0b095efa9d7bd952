"""A trained model: all that prediction needs, and nothing that only training does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cltc_lib.corpus import Corpus, Counted
from cltc_lib.model.correction import Correction
from cltc_lib.model.labels import Label, Spellings
from cltc_lib.text import VERSION, tokenise, warn_if_unspaced
from cltc_lib.transfer.encoder_model import EncoderHead
from cltc_lib.transfer.scorer import Scorer


class Prediction(NamedTuple):
    """What a model says of one document."""

    labels: tuple[Label, ...]
    """The one best class or, from a multi-label model, all above one half; likeliest first."""
    score: float
    """The probability of the likeliest class."""
    known_words: int
    """How many distinct words counted. With none, the answer is only the training shares."""
    probabilities: np.ndarray
    """One for each class, in the model's order."""


class Reason(NamedTuple):
    """A word that spoke for a label."""

    label: Label
    """The predicted label."""
    word: str
    """The word of the document, normalised."""
    weight: float
    """What it added to the label's score; with single labels, beyond the mean of the others."""
    translations: tuple[str, ...]
    """The source words that it stood for, strongest first; three at most, and no faint ones."""


@dataclass(frozen=True, eq=False)
class Background:
    """What training saw and prediction does not need, kept for reports and suggestions."""

    listed: tuple[str, ...]
    """Target words that the word list translates into words of the labelled text."""
    leanings: np.ndarray
    """``listed`` × classes: how each word's translations are spread over the classes."""
    chance: float | None
    """The chance that a shuffled list agrees with itself as well, if there was text to tell by."""
    wanted: tuple[str, ...]
    """The source words most worth translating that the list lacks, best first."""
    wanted_for: tuple[str, ...]
    """The class that each of them points to."""
    trigrams: tuple[str, ...]
    """The commonest runs of three characters in the unlabelled text."""
    familiar: float
    """Their share of all such runs there."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A scorer, with what turns text into its input and its scores into labels.

    ``shares`` holds each class's share of the labelled documents, ``report`` what training said,
    and ``tokeniser`` the version of the tokeniser that it used. ``head`` adds a sentence encoder's
    scores to the scorer's. The defaults are those of a file of version 1.
    """

    method: str
    language: str | None
    source_language: str | None
    classes: tuple[Label, ...]
    multilabel: bool
    shares: np.ndarray
    scorer: Scorer
    report: tuple[str, ...]
    tokeniser: int = 1
    head: EncoderHead | None = None
    correction: Correction | None = None
    background: Background | None = None

    def read(self, documents: Corpus | Sequence[str]) -> Corpus:
        """The documents, split into words as this model's training text was."""
        corpus = documents if isinstance(documents, Corpus) else Corpus(documents)
        if (corpus.language, self.tokeniser) == (self.language, VERSION):
            return corpus
        warn_if_unspaced(corpus.texts, self.tokeniser)
        tokens = [tokenise(text, self.language, self.tokeniser) for text in corpus.texts]
        return replace(corpus, language=self.language).with_tokens(tokens)

    def predict(self, documents: Corpus | Sequence[str]) -> list[Prediction]:
        """One prediction for each text, which no other affects. A speaker's answer is repeated."""
        corpus = self.read(documents)
        if not len(corpus):
            return []
        distinct, counts = Counted.of(corpus.tokens).tally
        knows = self._knows if self.correction else self.scorer.knows
        held = counts[np.fromiter(map(knows, distinct), bool)]
        known = np.bincount(held.indices, minlength=len(corpus)).tolist()
        chances = probabilities(self.scores(corpus), self.multilabel)
        chances[np.equal([*map(len, corpus.tokens)] if self.head else known, 0)] = self.shares
        if self.correction:
            rows = self.correction.rows(corpus.tokens)
            chances[rows >= 0] = self.correction.answers[rows[rows >= 0]]
        sizes = (chances > 0.5).sum(axis=1).tolist() if self.multilabel else [1] * len(corpus)
        order = np.argsort(-chances, axis=1, kind="stable")[:, : max(sizes)]
        ranked = np.fromiter(self.classes, object)[order].tolist()
        labels = [tuple(row[:size]) for row, size in zip(ranked, sizes, strict=True)]
        return list(map(Prediction, labels, chances.max(axis=1).tolist(), known, chances))

    def scores(self, corpus: Corpus) -> np.ndarray:
        """Documents × classes, as log-odds, for a corpus that has been :meth:`read`."""
        scores = self.scorer.scores(corpus.tokens)
        if self.head:
            scores = scores + self.head.score_texts(corpus.texts)
        return self.correction.applied(scores, corpus.tokens) if self.correction else scores

    def has_answer(self, documents: Corpus) -> np.ndarray:
        """For each document, whether the model was trained on a speaker's answer for it."""
        if self.correction is None:
            return np.zeros(len(documents), dtype=bool)
        return self.correction.rows(self.read(documents).tokens) >= 0

    def explain(self, text: str, words: int = 5) -> tuple[Prediction, list[Reason]]:
        """The prediction and, for each of its labels, the words that spoke most for it."""
        (prediction,) = self.predict([text])
        known, weights = self.contributions(tokenise(text, self.language, self.tokeniser))
        reasons = []
        for label in prediction.labels:
            column = weights[:, self.classes.index(label)]
            reasons += [
                Reason(label, known[i], float(column[i]), self.translations(known[i]))
                for i in np.argsort(-column, kind="stable")[:words]
                if column[i] > 0
            ]
        return prediction, reasons

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """The known words of a document, and each one's :attr:`Reason.weight` for each class."""
        known, weights = self.scorer.contributions(document)
        if self.correction:
            known, weights = self.correction.contributions(document, known, weights)
        return known, weights if self.multilabel else _margins(weights)

    def translations(self, word: str) -> tuple[str, ...]:
        """The :attr:`Reason.translations` of a word."""
        translates = hasattr(self.scorer, "translations") and self.scorer.knows(word)
        weighted = self.scorer.translations(word) if translates else []  # type: ignore[attr-defined]
        best = sorted(weighted, key=lambda pair: -pair[1])[:3]
        return tuple(source for source, weight in best if weight >= best[0][1] / 4)

    @cached_property
    def spellings(self) -> Spellings:
        """The classes, however a file spells them."""
        return Spellings(self.classes)

    def _knows(self, word: str) -> bool:
        return self.scorer.knows(word) or bool(self.correction and self.correction.knows(word))


def probabilities(scores: np.ndarray, multilabel: bool) -> np.ndarray:
    """The logistic function of each score for many labels; the softmax of each row for one."""
    scores = np.asarray(scores, dtype=float)
    if multilabel:
        return np.exp(-np.logaddexp(0, -scores))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _margins(weights: np.ndarray) -> np.ndarray:
    """Each entry less the mean of the others in its row: only differences decide a single label."""
    others = (weights.sum(axis=1, keepdims=True) - weights) / (weights.shape[1] - 1)
    return weights - others
