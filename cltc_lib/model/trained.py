"""A trained model: all that prediction needs, and nothing that only training does."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Corpus, Tokens, count, positions
from cltc_lib.model.familiar import Familiar
from cltc_lib.text import VERSION, tokenise, warn_if_unspaced
from cltc_lib.transfer.adaptive.scorer import tf_idf
from cltc_lib.transfer.encoder_model import EncoderHead
from cltc_lib.transfer.languages import Language, Languages
from cltc_lib.transfer.scorer import Scorer

Label = str | int | float | bool

WITHHELD = "\ufffd"
"""With a number after it, this stands for a personal word in a model file. No token holds it."""

_FINGERPRINT_WORDS = 2000  # This many fit in a spreadsheet's cell. Stored models depend on it.
_MOST_TRANSLATIONS = 3
_FAINT = 0.25  # A translation with less than this part of the best one's weight is not shown.


class Prediction(NamedTuple):
    """What a model says of one document."""

    labels: tuple[Label, ...]
    """The one best class or, from a multi-label model, all above one half; likeliest first."""
    score: float
    """The probability of the likeliest class."""
    known_words: int
    """How many distinct words counted. With none, the answer is only the training shares."""
    probabilities: np.ndarray
    """One for each class, in the order of the classes of whatever made the prediction."""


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
    commonness: np.ndarray | None
    """For each of ``listed``, the mean logarithm of how many labelled documents hold its
    translations. None if those were too few, or only keywords."""
    verdict: str
    """Whether the word list "agrees" with the text, is "doubted", or the text "cannot tell"."""
    chance: float | None
    """The chance that a shuffled list fits the text as well, if there was text to tell by."""
    wanted: tuple[str, ...]
    """The source words most worth translating that the list lacks, best first."""
    wanted_for: tuple[str, ...]
    """The class that each of them points to."""
    languages: Languages | None
    """What tells the language of a document, unless the scorer holds that itself."""
    gaps: int = 0
    """So many of the first ``wanted`` are a class's name, or among its best words."""
    familiar: Familiar | None = None
    """What tells a file in another language; None with too little text, or before version 4."""
    personal: frozenset[str] = field(default=frozenset(), metadata={"stored": False})
    """The :func:`~cltc_lib.transfer.personal.personal_words` of the training texts."""


@dataclass(frozen=True, eq=False)
class Correction:
    """What a model keeps of a speaker's answers: the answers, and a correction to its scores.

    Corrected scores are ``scores @ carried``, plus tf-idf times ``weights``, plus ``bias``.
    ``carried`` has a row for each of the method's classes, and a column for each of the model's:
    the same, and perhaps ``none``. ``answers`` is a boolean matrix of the labels that the speaker
    gave, with a row for each :func:`fingerprint` in ``answered``.
    """

    carried: np.ndarray
    words: tuple[str, ...]
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    answered: tuple[str, ...]
    answers: np.ndarray
    least_length: float = 0.0
    """A document whose tf-idf vector is shorter than this is not scaled up."""
    personal: frozenset[str] = field(default=frozenset(), metadata={"stored": False})
    """The :func:`~cltc_lib.transfer.personal.personal_words` of the answered documents."""

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return positions(self.answered)

    @cached_property
    def _has_weight(self) -> np.ndarray:
        # Themes give every word a weight, if only zero. Single words are those of the answers.
        return np.logical_or(self.weights.any(axis=1), self.least_length == 0)

    def applied(self, scores: np.ndarray, tokens: Tokens) -> np.ndarray:
        """The method's scores for these documents, corrected."""
        return scores @ self.carried + self._features(tokens) @ self.weights + self.bias

    def contributions(
        self, document: Sequence[str], words: Sequence[str], weights: np.ndarray
    ) -> tuple[list[str], np.ndarray]:
        """The method's account of what each word of a document adds, corrected."""
        features = self._features([document])
        total = dict(zip(words, weights @ self.carried, strict=True))
        for j, value in zip(features.indices, features.data, strict=True):
            if self._has_weight[j]:
                word = self.words[j]
                total[word] = total.get(word, 0) + value * self.weights[j]
        return list(total), np.reshape(list(total.values()), (-1, len(self.bias)))

    def knows(self, word: str) -> bool:
        """Whether the word has a weight here."""
        return word in self._index and bool(self._has_weight[self._index[word]])

    def rows(self, tokens: Tokens) -> np.ndarray:
        """Each document's row of ``answers``, or -1 if it has none."""
        return np.array([self._rows.get(fingerprint(words), -1) for words in tokens], dtype=int)

    def _features(self, tokens: Tokens) -> sparse.csr_array:
        counts = count(tokens, self._index)
        return tf_idf(counts, self.idf, self.least_length).astype(self.weights.dtype)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model:
    """A scorer, with what turns text into its input and its scores into labels."""

    method: str
    language: str | None
    source_language: str | None
    classes: tuple[Label, ...]
    """Those of the labelled text, and then ``none`` if a speaker's answers have added it."""
    multilabel: bool
    shares: np.ndarray
    """Each class's share of the labelled documents."""
    scorer: Scorer
    report: tuple[str, ...] = ()
    """What training said, line by line."""
    tokeniser: int = VERSION
    """The version of the tokeniser that read the training text."""
    head: EncoderHead | None = None
    """Adds a sentence encoder's scores to the scorer's."""
    correction: Correction | None = None
    background: Background | None = None

    @property
    def searches(self) -> bool:
        """Whether it looks for keywords, so that a document with no known word is no guess."""
        return self.scorer.searches

    @property
    def languages(self) -> Languages | None:
        """What tells the language of a document. A file of format 1 or 2 has none."""
        return self.scorer.detector() or (self.background.languages if self.background else None)

    @property
    def personal(self) -> frozenset[str]:
        """The words of its tables that could identify somebody, and that no file may hold."""
        parts = [part.personal for part in (self.background, self.correction) if part]
        return frozenset().union(*parts)

    def language_of(self, tokens: Tokens) -> np.ndarray:
        """The :class:`~cltc_lib.transfer.languages.Language` of each document."""
        if self.languages is None:
            return np.full(len(tokens), Language.TARGET)
        return self.languages.of(self.scorer.evidence(tokens))

    def is_foreign(self, tokens: Tokens) -> bool:
        """Whether these documents, taken together, are in neither of the model's languages."""
        seen = self.background
        if seen is None or seen.familiar is None:
            return False
        not_source = np.flatnonzero(self.language_of(tokens) != Language.SOURCE).tolist()
        return seen.familiar.is_foreign(self.scorer.evidence(tokens).take(not_source), seen.listed)

    def read(self, documents: Corpus | Sequence[str]) -> Corpus:
        """The documents, split into words as this model's training text was."""
        corpus = documents if isinstance(documents, Corpus) else Corpus(documents)
        if corpus.language == self.language and self.tokeniser == VERSION:
            return corpus
        warn_if_unspaced(corpus.texts, self.tokeniser)
        tokens = [tokenise(text, self.language, self.tokeniser) for text in corpus.texts]
        return replace(corpus, language=self.language).with_tokens(tokens)

    def predict(self, documents: Corpus | Sequence[str]) -> list[Prediction]:
        """One prediction for each text, which no other affects. A speaker's answer is repeated."""
        corpus = self.read(documents)
        if not len(corpus):
            return []
        known_words = self._count_known(corpus.tokens)
        chances = probabilities(self.scores(corpus), self.multilabel)
        if self.head:  # An encoder reads any word, known or not.
            no_evidence = np.array([not words for words in corpus.tokens])
        else:
            no_evidence = known_words == 0
        chances[no_evidence] = self.shares
        if self.correction:
            rows = self.correction.rows(corpus.tokens)
            is_answered = rows >= 0
            chances[is_answered] = self.correction.answers[rows[is_answered]]
        best = chances.max(axis=1).tolist()
        columns = zip(self._labels(chances), best, known_words.tolist(), chances, strict=True)
        return [Prediction(*row) for row in columns]

    def scores(self, corpus: Corpus) -> np.ndarray:
        """Documents × classes, as log-odds, for a corpus that has been :meth:`read`."""
        scores = self.scorer.scores(corpus.tokens)
        if self.head:
            scores = scores + self.head.score_texts(corpus.texts)
        if self.correction:
            scores = self.correction.applied(scores, self.scorer.evidence(corpus.tokens))
        return scores

    def has_answer(self, documents: Corpus) -> np.ndarray:
        """For each document, whether the model was trained on a speaker's answer for it."""
        if self.correction is None:
            return np.zeros(len(documents), dtype=bool)
        return self.correction.rows(self.read(documents).tokens) >= 0

    def explain(self, text: str, words: int = 5) -> tuple[Prediction, list[Reason]]:
        """The prediction and, for each of its labels, the words that spoke most for it."""
        (prediction,) = self.predict([text])
        document = tokenise(text, self.language, self.tokeniser)
        known, weights = self.contributions(document)
        meanings = [self.translations(word) for word in known]
        if self.scorer.detector() and self.language_of([document])[0] == Language.SOURCE:
            meanings = [(word,) for word in known]
        reasons = []
        for label in prediction.labels:
            column = weights[:, self.classes.index(label)]
            reasons += [
                Reason(label, known[i], float(column[i]), meanings[i])
                for i in np.argsort(-column, kind="stable")[:words]
                if column[i] > 0
            ]
        return prediction, reasons

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """The known words of a document, and each one's :attr:`Reason.weight` for each class."""
        known, weights = self.scorer.contributions(document)
        if self.correction:
            (document,) = self.scorer.evidence([document])
            known, weights = self.correction.contributions(document, known, weights)
        return known, weights if self.multilabel else _margins(weights)

    def translations(self, word: str, besides: str | None = None) -> tuple[str, ...]:
        """The :attr:`Reason.translations` of a word, as they would be without ``besides``."""
        if not self.scorer.knows(word):
            return ()
        weighted = sorted(self.scorer.translations(word), key=lambda pair: -pair[1])
        weighted = [pair for pair in weighted if not pair[0].startswith(WITHHELD)]
        weighted = [pair for pair in weighted if pair[0] != besides]
        if not weighted:
            return ()
        _, strongest = weighted[0]
        shown = [source for source, weight in weighted if weight >= _FAINT * strongest]
        return tuple(shown[:_MOST_TRANSLATIONS])

    def _count_known(self, tokens: Tokens) -> np.ndarray:
        """How many distinct words of each document have a weight."""
        tokens = self.scorer.evidence(tokens)
        words, _ = tokens.tally
        is_corrected = np.zeros(len(words), dtype=bool)
        if self.correction:
            is_corrected[:] = [self.correction.knows(word) for word in words]
        return self.scorer.count_known(tokens, also=is_corrected)

    def _labels(self, chances: np.ndarray) -> list[tuple[Label, ...]]:
        """The :attr:`Prediction.labels` of each row of probabilities."""
        if not self.multilabel:
            return [(self.classes[j],) for j in chances.argmax(axis=1).tolist()]
        rows, columns = np.nonzero(chances > 0.5)
        likeliest_first = np.argsort(-chances[rows, columns], kind="stable")
        labels: list[tuple[Label, ...]] = [()] * len(chances)
        for row, j in np.column_stack([rows, columns])[likeliest_first].tolist():
            labels[row] += (self.classes[j],)
        return labels


def probabilities(scores: np.ndarray, multilabel: bool) -> np.ndarray:
    """The logistic function of each score for many labels; the softmax of each row for one."""
    scores = np.asarray(scores, dtype=float)
    if multilabel:
        return 1 / (1 + np.exp(-np.maximum(scores, -700)))  # Beyond that, the power would overflow.
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fingerprint(document: Sequence[str]) -> str:
    """A name for a document that survives a spreadsheet, which joins lines and cuts long cells."""
    start = " ".join(document[:_FINGERPRINT_WORDS])
    return hashlib.blake2b(start.encode(), digest_size=8).hexdigest()


def _margins(weights: np.ndarray) -> np.ndarray:
    """Each entry less the mean of the others in its row: only differences decide a single label."""
    others = (weights.sum(axis=1, keepdims=True) - weights) / (weights.shape[1] - 1)
    return weights - others
