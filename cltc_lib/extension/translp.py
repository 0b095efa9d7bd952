"""TransLP on the cosine graph, where it has a closed form (Xu et al., section 2.2)."""

from dataclasses import dataclass

import numpy as np

from cltc_lib.errors import require
from cltc_lib.extension.base import ALL, Extender, Found, Rows
from cltc_lib.extension.graphs import principal_axes


def closed_form(
    overlap: np.ndarray, source_values: np.ndarray, target_values: np.ndarray, gamma: float
) -> np.ndarray:
    """The minimiser of eq. 15 under squared loss: α = UᵀYV / (1 + γ / 2λμᵀ), element by element.

    ``overlap`` is UᵀYV (k₁ × k₂); the values are the eigenvalues λ of G and μ of H.

    >>> closed_form(np.ones((2, 1)), np.array([3.0, 1.0]), np.array([1.0]), gamma=2.0)
    array([[0.75],
           [0.5 ]])
    """
    return overlap / (1 + gamma / (2 * np.outer(source_values, target_values)))


@dataclass(eq=False)
class TransLP(Extender):
    """Spreads the seed over the product of two cosine graphs, with squared loss on all pairs.

    On these graphs the scores are bilinear, F = E_s W E_tᵀ, so a fit reads each language's vectors
    for its d × d Gram matrix and forms nothing larger. ``gamma`` and ``rank`` default to the
    paper's. :class:`~cltc_lib.extension.IterativeTransLP` takes other graphs and losses.
    """

    gamma: float = 1e-6
    rank: int = 500

    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Find ``map_``, the W of F = UαVᵀ = E_s W E_tᵀ, without forming U or V."""
        self._check()
        source_values, source_axes = principal_axes(self.source_).leading(self.rank)
        target_values, target_axes = principal_axes(self.target_).leading(self.rank)
        to_u, to_v = source_axes / np.sqrt(source_values), target_axes / np.sqrt(target_values)
        cross = self.source_.matrix[source_rows].T @ self.target_.matrix[target_rows]
        alpha = closed_form(to_u.T @ cross @ to_v, source_values, target_values, self.gamma)
        self.map_ = to_u @ alpha @ to_v.T
        self.seed_score_ = float(np.sum(self.map_ * cross)) / len(source_rows)

    def embed_target(self, rows: Rows) -> np.ndarray:
        """zWᵀ, whose inner product with a source vector is F."""
        return self.target_.matrix[rows] @ self.map_.T

    def search(self, target_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """The best source words, weighted by F over the mean F of the seed pairs.

        F shrinks as the vocabularies grow, and beside a given entry of weight 1 it would count
        for nothing. Among predicted entries the common factor cancels in eq. 22.
        """
        return self._rescaled(*super().search(target_rows, k, among))

    def search_targets(self, source_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """The best target words, weighted as in :meth:`search`."""
        return self._rescaled(*super().search_targets(source_rows, k, among))

    def _rescaled(self, rows: np.ndarray, scores: np.ndarray) -> Found:
        return rows, scores / self.seed_score_ if self.seed_score_ > 0 else scores

    def _check(self) -> None:
        require(self.gamma >= 0, "gamma", "zero or more", self.gamma)
        require(self.rank >= 1, "rank", "at least 1", self.rank)
