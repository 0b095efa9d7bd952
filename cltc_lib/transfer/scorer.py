"""What a transfer method returns: plain data that scores target-language documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from cltc_lib.classifiers.decisions import mono
from cltc_lib.corpus import Tokens, count, positions


class Scorer(Protocol):
    """A fitted method. It is a frozen dataclass of strings, numbers and arrays, so it can be saved.

    A document's scores never depend on the other documents of the batch.
    """

    def scores(self, tokens: Tokens) -> np.ndarray:
        """Documents × classes, on the scale of log-odds as far as the method allows."""
        ...

    def contributions(self, document: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """The distinct known words of a document, and what each adds to each class's score."""
        ...

    def knows(self, word: str) -> bool:
        """Whether the word can change a score."""
        ...


@dataclass(frozen=True, eq=False)
class LinearScorer:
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


def decide(scores: np.ndarray, multilabel: bool) -> np.ndarray:
    """Scores to a boolean documents × classes matrix: those above zero, or else the best one."""
    return scores > 0 if multilabel else mono(scores)
