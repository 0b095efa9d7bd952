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
        source: dict[str, int] = {}
        target: dict[str, int] = {}
        cells: dict[tuple[int, int], float] = {}
        values = [1.0] * len(pairs) if weights is None else weights
        for (left, right), weight in zip(pairs, values, strict=True):
            cell = source.setdefault(left, len(source)), target.setdefault(right, len(target))
            cells.setdefault(cell, weight)
        where = np.array(list(cells), dtype=np.int32).reshape(-1, 2).T
        matrix = sparse.csr_array(
            (list(cells.values()), tuple(where)), shape=(len(source), len(target)), dtype=float
        )
        return cls(tuple(source), tuple(target), matrix)

    def __len__(self) -> int:
        return self.weights.nnz

    def __repr__(self) -> str:
        return f"Dictionary({len(self)} pairs)"

    def pairs(self) -> list[tuple[str, str]]:
        """The (source, target) pairs, in the order of ``weights.data``."""
        cells = self.weights.tocoo()
        source, target = self.source.__getitem__, self.target.__getitem__
        rows, columns = cells.row.tolist(), cells.col.tolist()
        return list(zip(map(source, rows), map(target, columns), strict=True))

    def sides(self, source: str | None, target: str | None) -> tuple[Corpus, Corpus]:
        """The entries of each side as texts in these languages, which are tokenised only once."""
        if (source, target) not in self._sides:
            self._sides[source, target] = _read(self.source, source), _read(self.target, target)
        return self._sides[source, target]

    @cached_property
    def _sides(self) -> dict[tuple, tuple[Corpus, Corpus]]:
        return {}

    def swapped(self) -> "Dictionary":
        """The same pairs, read from target to source."""
        return Dictionary(self.target, self.source, self.weights.T.tocsr())

    def take(self, rows: Sequence[int] | np.ndarray) -> "Dictionary":
        """The pairs at these positions of :meth:`pairs`."""
        pairs, chosen = self.pairs(), np.asarray(rows, dtype=int)
        return Dictionary.from_pairs([pairs[i] for i in chosen], self.weights.data[chosen])

    def sample(self, fraction: float, rng: np.random.Generator) -> "Dictionary":
        """A random share of the pairs, at least one."""
        size = max(1, round(fraction * len(self)))
        return self.take(np.sort(rng.permutation(len(self))[:size]))

    def matrix(self, source: Sequence[str], target: Sequence[str]) -> sparse.csr_array:
        """The weights laid out on other vocabularies; pairs outside them are left out."""
        cells = self.weights.tocoo()
        rows, columns = (
            _moved(cells.row, self.source, source),
            _moved(cells.col, self.target, target),
        )
        kept = (rows >= 0) & (columns >= 0)
        where = rows[kept], columns[kept]
        return sparse.csr_array((cells.data[kept], where), shape=(len(source), len(target)))


def joined(dictionaries: Iterable[Dictionary]) -> Dictionary:
    """The pairs of several dictionaries as one. A repeated pair keeps its first weight."""
    if len(parts := list(dictionaries)) == 1:
        return parts[0]
    pairs = [pair for part in parts for pair in part.pairs()]
    return Dictionary.from_pairs(pairs, [w for part in parts for w in part.weights.data.tolist()])


def _read(entries: Sequence[str], language: str | None) -> Corpus:
    return Corpus(entries, language=language, words=[tokenise(x, language) for x in entries])


def _moved(indices: np.ndarray, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
    """Positions in one vocabulary as positions in another, or -1."""
    return indices if old is new else _places(tuple(old), tuple(new))[indices]


@shared(32)
def _places(old: tuple[str, ...], new: tuple[str, ...]) -> np.ndarray:
    return places(old, new).astype(np.int32)
