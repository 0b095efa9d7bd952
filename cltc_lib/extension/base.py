"""What every extension method shares: matching the seed to the vectors, ranking, and output."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy import sparse

from cltc_lib.corpus import places
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError, require
from cltc_lib.linalg import stable_top_k, top_k, unit_rows
from cltc_lib.memo import shared
from cltc_lib.vectors import Vectors

Rows = np.ndarray | slice
"""Some rows of a matrix of word vectors."""
ALL = slice(None)
Found = tuple[np.ndarray, np.ndarray]
"""Two n × k arrays: the best translations of each of n words, and their weights."""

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

    _adds_to_seed_words = False  # Whether words that the seed translates escape `override`.

    def fit(self, seed: Dictionary, source: Vectors, target: Vectors) -> Self:
        """Learn from the seed pairs that have both vectors. Their weights play no part."""
        self.seed_ = seed
        self.source_, self.target_ = directions(source), directions(target)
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
        self._all_sources: np.ndarray | None = None
        self._all_targets: np.ndarray | None = None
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
        queries = self.embed_target(target_rows)
        needed = np.bincount(candidates.ravel()) > 0
        if self._all_sources is None and needed.sum() < 0.9 * len(self.source_):
            # Embed only the source words that are candidates, and renumber those to match.
            keys = self.embed_source(np.flatnonzero(needed))
            candidates = (needed.cumsum() - 1)[candidates]
        else:
            keys = self._sources(ALL)
        lists = zip(candidates, queries, strict=True)
        return np.array([keys.take(rows, axis=0) @ query for rows, query in lists])

    def search(self, target_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """Each target word's best ``k`` source words, best first, as positions in ``among``."""
        return top_k(self.embed_target(target_rows), self._sources(among), k)

    def search_targets(self, source_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """Each source word's best ``k`` target words, best first, as positions in ``among``.

        A word's result does not depend on which others are asked for, even in its rounding, and
        of target words with the same vector the commonest comes first.
        """
        return stable_top_k(self._sources(ALL)[source_rows], self._targets()[among], k)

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
        Both limits apply before the best are chosen, and both save work. So to look up a few
        source words, give ``source_words``; for target words, give ``words`` and ``per="target"``.
        """
        require(k >= 1, "k", "at least 1", k)
        require(per in ("source", "target"), "per", "source or target", per)
        seed = self.seed_
        if words is None:
            words = (*seed.target, *self.target_.words)
        # The result is laid out as sources × targets. Source words with a vector come first, so
        # that such a word's row is also the row of its vector.
        sources = tuple(dict.fromkeys((*self.source_.words, *seed.source)))
        targets = tuple(dict.fromkeys(words))
        given = seed.matrix(sources, targets)

        # The rows and columns that may get new pairs.
        if source_words is None:
            rows = np.arange(len(self.source_))
        else:
            rows = np.setdiff1d(places(source_words, self.source_.index), [-1])
        vector_of_column = places(targets, self.target_.index)
        columns = np.flatnonzero(vector_of_column >= 0)
        if override and not self._adds_to_seed_words:
            given_rows, given_columns = given.nonzero()
            if per == "source":
                rows = np.setdiff1d(rows, given_rows)
            else:
                columns = np.setdiff1d(columns, given_columns)
        if not len(rows) or not len(columns):
            return _compact(sources, targets, given)

        # Each word that asks gets a row of `best`: k positions among the other language's words.
        if per == "source":
            # In the order of the vectors, so that a tie goes to the commoner word.
            columns = columns[np.argsort(vector_of_column[columns])]
            best, weights = self.search_targets(rows, k, vector_of_column[columns])
            asking, place = np.nonzero(weights > 0)
            cells = rows[asking], columns[best[asking, place]]
        else:
            among = ALL if source_words is None else rows
            best, weights = self.search(vector_of_column[columns], k, among)
            asking, place = np.nonzero(weights > 0)
            cells = rows[best[asking, place]], columns[asking]
        found = sparse.csr_array((weights[asking, place], cells), shape=given.shape)
        new = found - found.multiply(given > 0)  # A seed pair keeps its own weight.
        return _compact(sources, targets, given + new)

    def _sources(self, rows: Rows) -> np.ndarray:
        """:meth:`embed_source`, which is done only once for the whole vocabulary."""
        if rows is not ALL:
            return self.embed_source(rows)
        if self._all_sources is None:
            self._all_sources = self.embed_source(ALL)
        return self._all_sources

    def _targets(self) -> np.ndarray:
        """:meth:`embed_target` of every word. Equal vectors that only rounding parts are joined."""
        if self._all_targets is None:
            embedded = self.embed_target(ALL)
            copies, firsts = _copies(self.target_)
            gaps = np.abs(embedded[copies] - embedded[firsts]).max(axis=1, initial=0)
            parted = (gaps > 0) & (gaps < 1e-4 * np.abs(embedded[firsts]).max(axis=1, initial=0))
            if parted.any():
                embedded = embedded.copy()
                embedded[copies[parted]] = embedded[firsts[parted]]
            self._all_targets = embedded
        return self._all_targets


@shared(4)
def _copies(vectors: Vectors) -> tuple[np.ndarray, np.ndarray]:
    """The rows that repeat an earlier vector, and for each the first row that has it."""
    seen: dict[bytes, int] = {}
    firsts = np.array([seen.setdefault(row.tobytes(), i) for i, row in enumerate(vectors.matrix)])
    copies = np.flatnonzero(firsts != np.arange(len(firsts)))
    return copies, firsts[copies]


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
