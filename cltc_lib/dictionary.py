"""A weighted bilingual word list: what extension produces and transfer consumes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Corpus, places
from cltc_lib.memo import shared
from cltc_lib.text import tokenise


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """Translations as a sparse source × target matrix of positive weights."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    weights: sparse.csr_array

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[str, str]], weights: Iterable[float] | None = None
    ) -> "Dictionary":
        """Build from normalised (source, target) pairs. A repeated pair keeps its first weight."""
        pairs = list(pairs)
        if weights is None:
            weights = [1.0] * len(pairs)
        row_of: dict[str, int] = {}
        column_of: dict[str, int] = {}
        cells: dict[tuple[int, int], float] = {}
        for (source, target), weight in zip(pairs, weights, strict=True):
            row = row_of.setdefault(source, len(row_of))
            column = column_of.setdefault(target, len(column_of))
            cells.setdefault((row, column), weight)
        rows, columns = np.array(list(cells), dtype=np.int32).reshape(-1, 2).T
        shape = len(row_of), len(column_of)
        matrix = sparse.csr_array((list(cells.values()), (rows, columns)), shape, dtype=float)
        return cls(tuple(row_of), tuple(column_of), matrix)

    def __len__(self) -> int:
        return self.weights.nnz

    def __repr__(self) -> str:
        return f"Dictionary({len(self)} pairs)"

    def pairs(self) -> list[tuple[str, str]]:
        """The (source, target) pairs, in the order of ``weights.data``."""
        cells = self.weights.tocoo()
        sources = [self.source[i] for i in cells.row.tolist()]
        targets = [self.target[j] for j in cells.col.tolist()]
        return list(zip(sources, targets, strict=True))

    def sides(self, source: str | None, target: str | None) -> tuple[Corpus, Corpus]:
        """The entries of each side as texts in these languages, which are tokenised only once."""
        languages = source, target
        if languages not in self._sides:
            self._sides[languages] = _as_texts(self.source, source), _as_texts(self.target, target)
        return self._sides[languages]

    @cached_property
    def _sides(self) -> dict[tuple, tuple[Corpus, Corpus]]:
        return {}

    def swapped(self) -> "Dictionary":
        """The same pairs, read from target to source."""
        return Dictionary(self.target, self.source, self.weights.T.tocsr())

    def take(self, rows: Sequence[int] | np.ndarray) -> "Dictionary":
        """The pairs at these positions of :meth:`pairs`."""
        pairs = self.pairs()
        chosen = np.asarray(rows, dtype=int)
        return Dictionary.from_pairs([pairs[i] for i in chosen], self.weights.data[chosen])

    def sample(self, fraction: float, rng: np.random.Generator) -> "Dictionary":
        """A random share of the pairs, at least one."""
        size = max(1, round(fraction * len(self)))
        return self.take(np.sort(rng.permutation(len(self))[:size]))

    def matrix(self, source: Sequence[str], target: Sequence[str]) -> sparse.csr_array:
        """The weights laid out on other vocabularies; pairs outside them are left out."""
        cells = self.weights.tocoo()
        rows = _moved(cells.row, self.source, source)
        columns = _moved(cells.col, self.target, target)
        kept = (rows >= 0) & (columns >= 0)
        shape = len(source), len(target)
        return sparse.csr_array((cells.data[kept], (rows[kept], columns[kept])), shape)


def joined(dictionaries: Iterable[Dictionary]) -> Dictionary:
    """The pairs of several dictionaries as one. A repeated pair keeps its first weight."""
    parts = list(dictionaries)
    if len(parts) == 1:
        return parts[0]
    pairs = [pair for part in parts for pair in part.pairs()]
    weights = [weight for part in parts for weight in part.weights.data.tolist()]
    return Dictionary.from_pairs(pairs, weights)


def _as_texts(entries: Sequence[str], language: str | None) -> Corpus:
    # Left to itself, the corpus would also warn of a script that is written without spaces.
    words = [tokenise(entry, language) for entry in entries]
    return Corpus(entries, language=language, words=words)


def _moved(indices: np.ndarray, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
    """Positions in one vocabulary as positions in another, or -1."""
    if old is new:
        return indices
    return _places(tuple(old), tuple(new))[indices]


@shared(32)
def _places(old: tuple[str, ...], new: tuple[str, ...]) -> np.ndarray:
    return places(old, new).astype(np.int32)
