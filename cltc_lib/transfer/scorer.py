"""What a transfer method returns: plain data that scores target-language documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol

import numpy as np

from cltc_lib.classifiers.decisions import mono
from cltc_lib.corpus import Counted, Tokens, count, positions
from cltc_lib.transfer.languages import Languages


class Scorer(Protocol):
    """A fitted method. It is a frozen dataclass of strings, numbers and arrays, so it can be saved.

    A document's scores never depend on the other documents of the batch. A comparison needs only
    :meth:`scores`. The rest serves a trained model, and a subclass inherits the usual answers.
    """

    searches: ClassVar[bool] = False
    """Whether it looks for keywords, so that a document with no known word is no guess."""

    def scores(self, tokens: Tokens) -> np.ndarray:
        """Documents × classes, on the scale of log-odds as far as the method allows."""
        ...

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """The distinct known words of a document, and what each adds to each class's score."""
        ...

    def knows(self, word: str) -> bool:
        """Whether the word can change a score."""
        ...

    def count_known(self, tokens: Counted, also: np.ndarray) -> np.ndarray:
        """How many distinct words of each document are known, or ``also`` marked in the tally."""
        is_known = np.array([self.knows(word) for word in tokens.tally.words], dtype=bool)
        return words_among(tokens, is_known | also)

    def translations(self, word: str) -> list[tuple[str, float]]:
        """The source words behind a word, with their weights."""
        return []

    def evidence(self, tokens: Tokens) -> Counted:
        """The words of each document that it goes by."""
        return Counted.of(tokens)

    def detector(self) -> Languages | None:
        """What it tells languages by, if it reads the source language's documents untranslated."""
        return None


@dataclass(frozen=True, eq=False)
class LinearScorer(Scorer):
    """Scores are word counts times ``weights`` (words × classes), plus ``bias``."""

    words: tuple[str, ...]
    weights: np.ndarray
    bias: np.ndarray

    @cached_property
    def _index(self) -> dict[str, int]:
        return positions(self.words)

    def scores(self, tokens: Tokens) -> np.ndarray:
        return count(tokens, self._index) @ self.weights + self.bias

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        row = count([document], self._index)
        return [self.words[j] for j in row.indices], row.data[:, None] * self.weights[row.indices]

    def knows(self, word: str) -> bool:
        return word in self._index


def words_among(tokens: Counted, marked: np.ndarray) -> np.ndarray:
    """How many distinct words of each document are ``marked`` among the words of the tally."""
    return np.bincount(tokens.tally.counts[marked].indices, minlength=len(tokens))


def decide(scores: np.ndarray, multilabel: bool) -> np.ndarray:
    """Scores to a boolean documents × classes matrix: those above zero, or else the best one."""
    return scores > 0 if multilabel else mono(scores)
