"""Procrustes with CSLS (Conneau et al., 2018) and self-learning (Artetxe et al., 2017)."""

from dataclasses import dataclass

import numpy as np

from cltc_lib.errors import require
from cltc_lib.extension.base import ALL, Extender, Found, Rows
from cltc_lib.linalg import stable_top_k, top_k, unit_rows


def procrustes_map(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The orthogonal W (d₁ × d₂) that minimises ‖XW − Z‖: ABᵀ, where XᵀZ = AΣBᵀ.

    Directions of which the seed says nothing are mapped to zero, not rotated at random.

    >>> procrustes_map(np.eye(2), np.array([[0.0, 3.0], [-2.0, 0.0]])).round(6) + 0
    array([[ 0.,  1.],
           [-1.,  0.]])
    """
    left, singular, right = np.linalg.svd(source.T.astype(np.float64) @ target, full_matrices=False)
    seen = singular > 1e-10 * singular[0]
    return (left[:, seen] @ right[seen]).astype(source.dtype)


def crowding(words: np.ndarray, others: np.ndarray, neighbours: int) -> np.ndarray:
    """The r of CSLS: each word's mean cosine to its nearest words in the other language."""
    _, cosines = top_k(words, others, neighbours)
    return cosines.mean(axis=1)


@dataclass(eq=False)
class Procrustes(Extender):
    """Rotates the source vectors, and ranks by CSLS, which marks down words near to everything.

    CSLS is 2 cos(xW, z) − r(x) − r(z). The last term is the same for every candidate of one target
    word, so the score is cos(xW, z) − r(x) / 2. Weights in the dictionary are the plain cosines.

    ``neighbours`` is the size of the neighbourhood in r; 0 ranks by cosine. Each of ``rounds`` of
    self-learning refits on the seed and the pairs that choose each other. Both look only among the
    ``pool`` commonest words, which keeps the cost linear in the vocabulary.
    """

    neighbours: int = 10
    rounds: int = 0
    pool: int = 2000

    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Find the rotation ``map_``."""
        require(self.neighbours >= 0, "neighbours", "zero or more", self.neighbours)
        require(self.rounds >= 0, "rounds", "zero or more", self.rounds)
        require(self.pool >= 1, "pool", "at least 1", self.pool)
        source, target = self.source_.matrix, self.target_.matrix
        self.map_ = procrustes_map(source[source_rows], target[target_rows])
        for _ in range(self.rounds):
            new_source, new_target = self._mutual_pairs()
            self.map_ = procrustes_map(
                source[np.r_[source_rows, new_source]], target[np.r_[target_rows, new_target]]
            )

    def embed_source(self, rows: Rows) -> np.ndarray:
        """The direction of xW, then one more coordinate that holds −r(x) / 2."""
        mapped = unit_rows(self.source_.matrix[rows] @ self.map_)
        return self._marked_down(mapped, self.target_.matrix[: self.pool])

    def embed_target(self, rows: Rows) -> np.ndarray:
        """z, then a 1."""
        return _with_ones(self.target_.matrix[rows])

    def search(self, target_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """The best source words by CSLS, with their cosines."""
        keys = self._sources(among)
        rows, scores = top_k(self.embed_target(target_rows), keys, k)
        return rows, scores - keys[rows, -1]

    def search_targets(self, source_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """The best target words by CSLS, with their cosines. Here it is r(z) that counts."""
        # Every word is mapped, since a product's rounding depends on the rows that it holds.
        mapped = unit_rows(self.source_.matrix @ self.map_)
        keys = self._marked_down(self.target_.matrix[among], mapped[: self.pool])
        rows, scores = stable_top_k(_with_ones(mapped[source_rows]), keys, k)
        return rows, scores - keys[rows, -1]

    def _marked_down(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The vectors with one more coordinate, −r / 2, which a query's last 1 adds to a score."""
        if not self.neighbours:
            return np.pad(words, ((0, 0), (0, 1)))
        return np.column_stack([words, -crowding(words, others, self.neighbours) / 2])

    def _mutual_pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """The source and target rows of the common words that are each other's best by CSLS."""
        source = unit_rows(self.source_.matrix[: self.pool] @ self.map_)
        target = self.target_.matrix[: self.pool]
        best_source = self._best(target, source)
        best_target = self._best(source, target)
        mutual = np.flatnonzero(best_target[best_source] == np.arange(len(target)))
        return best_source[mutual], mutual

    def _best(self, queries: np.ndarray, keys: np.ndarray) -> np.ndarray:
        rows, _ = top_k(_with_ones(queries), self._marked_down(keys, queries), 1)
        return rows[:, 0]


def _with_ones(words: np.ndarray) -> np.ndarray:
    return np.pad(words, ((0, 0), (0, 1)), constant_values=1)
