"""What every extension method shares: matching the seed to the vectors, ranking, and output."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy import sparse

from cltc_lib.corpus import places
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.linalg import top_k, unit_rows
from cltc_lib.memo import on_disk, shared
from cltc_lib.vectors import Vectors

Rows = np.ndarray | slice
"""Some rows of a matrix of word vectors."""
ALL = slice(None)
Found = tuple[np.ndarray, np.ndarray]
"""Two n × k arrays: the best translations of each of n words, and their weights."""
_WORTH_KEEPING = 3000  # A search for fewer words takes little longer than hashing its inputs.

DEMO_SEARCH: dict[str, Any] = {"per": "target", "override": True}
"""The arguments that make :meth:`Extender.extend` follow the demo of the paper's first author."""


class Extender(ABC):
    """Scores every (source word, target word) pair, having seen a few true ones.

    A method places both languages in one space, where a pair's score is an inner product. It
    implements :meth:`learn`, and :meth:`embed_source` or :meth:`embed_target` for each side that
    it moves. This one shifts the source words by the mean offset of the seed pairs:

    >>> class Shift(Extender):
    ...     def learn(self, source_rows, target_rows):
    ...         gaps = self.target_.matrix[target_rows] - self.source_.matrix[source_rows]
    ...         self.offset_ = gaps.mean(axis=0)
    ...
    ...     def embed_source(self, rows):
    ...         return self.source_.matrix[rows] + self.offset_
    >>> english = Vectors(("sun", "rain"), np.eye(2))
    >>> spanish = Vectors(("sol", "lluvia"), np.eye(2))
    >>> seed = Dictionary.from_pairs([("sun", "sol")])
    >>> Shift().fit(seed, english, spanish).extend(k=1).pairs()
    [('sun', 'sol'), ('rain', 'lluvia')]

    After :meth:`fit`, ``source_`` and ``target_`` hold the vectors at unit length, without any of
    length zero; rows always count in those. ``unused_`` lists the seed pairs that lack a vector.
    They teach the method nothing, but stay in the extended dictionary.
    """

    _adds_to_seed_words = False

    def fit(self, seed: Dictionary, source: Vectors, target: Vectors) -> Self:
        """Learn from the seed pairs that have both vectors. Their weights play no part."""
        self.seed_, self.source_, self.target_ = seed, directions(source), directions(target)
        cells = seed.weights.tocoo()
        source_rows = places(seed.source, self.source_.index)[cells.row]
        target_rows = places(seed.target, self.target_.index)[cells.col]
        usable = (source_rows >= 0) & (target_rows >= 0)
        if not usable.any():
            raise InputError(_why_unusable(seed, self.source_, self.target_))
        self.unused_ = [
            (seed.source[i], seed.target[j])
            for i, j in zip(cells.row[~usable], cells.col[~usable], strict=True)
        ]
        self._keys: np.ndarray | None = None
        self.learn(source_rows[usable], target_rows[usable])
        return self

    @abstractmethod
    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Learn that word ``source_rows[i]`` translates word ``target_rows[i]``, for each i."""

    def embed_source(self, rows: Rows) -> np.ndarray:
        """These source words in the shared space."""
        return self.source_.matrix[rows]

    def embed_target(self, rows: Rows) -> np.ndarray:
        """These target words in the shared space."""
        return self.target_.matrix[rows]

    def score(self, target_rows: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Score n target words, each against its own row of an n × m array of source rows."""
        needed, queries = np.bincount(candidates.ravel()) > 0, self.embed_target(target_rows)
        if self._keys is None and needed.sum() < 0.9 * len(self.source_):
            keys = self.embed_source(np.flatnonzero(needed))
            candidates = (needed.cumsum() - 1)[candidates]
        else:
            keys = self._sources(ALL)
        lists = zip(candidates, queries, strict=True)
        return np.array([keys.take(row, axis=0) @ query for row, query in lists])

    def search(self, target_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """Each target word's best ``k`` source words, best first, as positions in ``among``."""
        return top_k(self.embed_target(target_rows), self._sources(among), k)

    def search_targets(self, source_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """Each source word's best ``k`` target words, best first, as positions in ``among``."""
        search = on_disk(top_k) if len(source_rows) > _WORTH_KEEPING else top_k
        return search(self.embed_source(source_rows), self.embed_target(among), k)

    def extend(
        self,
        k: int = 10,
        words: Iterable[str] | None = None,
        source_words: Iterable[str] | None = None,
        *,
        per: str = "source",
        override: bool = False,
    ) -> Dictionary:
        """The seed, and the best ``k`` translations of each word of one language.

        By default, as in the paper, every source word gets its best target words. With
        ``per="target"`` each target word gets its best source words instead. With ``override``, a
        word that the seed translates gets no other translation. The demo of the paper's first
        author does both.

        Weights are the similarities of eq. 22; a pair whose similarity is not positive is left
        out, and a seed pair keeps its own weight. ``words`` limits the result to those target
        words. ``source_words`` limits the new pairs, say to the words that a classifier knows.
        Both limits apply before the best are chosen, and both save work.
        """
        require(k >= 1, "k", "at least 1", k)
        require(per in ("source", "target"), "per", "source or target", per)
        seed, vectors = self.seed_, self.target_
        wanted = tuple(dict.fromkeys((*seed.target, *vectors.words) if words is None else words))
        sources = tuple(dict.fromkeys((*self.source_.words, *seed.source)))
        given = seed.matrix(sources, wanted)
        rows = np.arange(len(self.source_))
        if source_words is not None:
            rows = np.setdiff1d(places(source_words, self.source_.index), [-1])
        target_rows = places(wanted, vectors.index)
        columns = np.flatnonzero(target_rows >= 0)
        if override and not self._adds_to_seed_words:
            if per == "source":
                rows = np.setdiff1d(rows, given.nonzero()[0])
            else:
                columns = np.setdiff1d(columns, given.indices)
        if not len(rows) or not len(columns):
            return _compact(sources, wanted, given)
        if per == "source":
            columns = columns[np.argsort(target_rows[columns])]  # A tie goes to the commoner word.
            best, weights = self.search_targets(rows, k, target_rows[columns])
            kept = weights > 0
            cells = rows[kept.nonzero()[0]], columns[best[kept]]
        else:
            among = ALL if source_words is None else rows
            best, weights = self.search(target_rows[columns], k, among)
            kept = weights > 0
            cells = rows[best[kept]], columns[kept.nonzero()[0]]
        found = sparse.csr_array((weights[kept], cells), shape=given.shape)
        return _compact(sources, wanted, given + (found - found.multiply(given > 0)))

    def _sources(self, rows: Rows) -> np.ndarray:
        if rows is not ALL:
            return self.embed_source(rows)
        if self._keys is None:
            self._keys = self.embed_source(ALL)
        return self._keys


def require(holds: bool, setting: str, rule: str, value: object) -> None:
    """Refuse a setting that breaks its rule."""
    if not holds:
        raise InputError(f"{setting} must be {rule}, not {value!r}.")


@shared(4)
def directions(vectors: Vectors) -> Vectors:
    """The non-zero vectors at unit length; the same object if they are so already."""
    matrix = vectors.matrix.astype(np.float32, copy=False)
    squares = np.einsum("ij,ij->i", matrix, matrix)
    if matrix is vectors.matrix and np.allclose(squares, 1, atol=1e-4):
        return vectors
    kept = np.flatnonzero(squares > 0)
    return Vectors(tuple(vectors.words[i] for i in kept), unit_rows(matrix[kept]))


def _why_unusable(seed: Dictionary, source: Vectors, target: Vectors) -> str:
    swapped = sum(right in source and left in target for left, right in seed.pairs())
    cure = (
        f"Read the other way round, {swapped} do: the columns or the vectors are probably swapped."
        if swapped
        else "Check that the vectors are those of the dictionary's two languages."
    )
    return f"0 of {len(seed)} dictionary pairs have a vector on both sides. {cure}"


def _compact(
    source: tuple[str, ...], target: tuple[str, ...], weights: sparse.csr_array
) -> Dictionary:
    """A dictionary without the words that have no entry."""
    rows = np.flatnonzero(np.diff(weights.indptr))
    columns = np.flatnonzero(np.bincount(weights.indices))
    return Dictionary(
        tuple(source[i] for i in rows), tuple(target[j] for j in columns), weights[rows][:, columns]
    )
