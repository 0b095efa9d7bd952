"""RidgeReg: a linear map from source vectors to target vectors (Xu et al., section 2.1)."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from cltc_lib.errors import require
from cltc_lib.extension.base import Extender, Rows
from cltc_lib.linalg import unit_rows


def ridge_map(source: np.ndarray, target: np.ndarray, penalty: float) -> np.ndarray:
    """Eq. 2, transposed because words are rows: W = (XᵀX + λI)⁻¹ XᵀZ.

    ``source`` is X (n × d₁), ``target`` is Z (n × d₂) and W is d₁ × d₂. With fewer pairs than
    dimensions the equal form Xᵀ (XXᵀ + λI)⁻¹ Z is the smaller system. With λ = 0 the answer is
    the least-squares map of least norm.

    >>> ridge_map(np.eye(2), np.array([[0.0, 2.0], [4.0, 0.0]]), penalty=1.0).round(6)
    array([[0., 1.],
           [2., 0.]])
    """
    x, z = source.astype(np.float64), target.astype(np.float64)
    pairs, dimensions = x.shape
    if penalty == 0:
        return np.linalg.lstsq(x, z)[0]
    if pairs < dimensions:
        return x.T @ linalg.solve(x @ x.T + penalty * np.eye(pairs), z, assume_a="pos")
    return linalg.solve(x.T @ x + penalty * np.eye(dimensions), x.T @ z, assume_a="pos")


@dataclass(eq=False)
class RidgeReg(Extender):
    """Scores a pair by the cosine of xW and z. ``penalty`` is λ; the default is the paper's.

    >>> from cltc_lib.dictionary import Dictionary
    >>> from cltc_lib.vectors import Vectors
    >>> english = Vectors(("sun", "rain", "storm"), np.array([[1, 0], [0, 1], [-1, 2]]))
    >>> spanish = Vectors(("sol", "lluvia", "tormenta"), np.array([[0, 1], [1, 0], [2, -1]]))
    >>> seed = Dictionary.from_pairs([("sun", "sol"), ("rain", "lluvia")])
    >>> RidgeReg().fit(seed, english, spanish).extend(k=1).pairs()
    [('sun', 'sol'), ('rain', 'lluvia'), ('storm', 'tormenta')]
    """

    penalty: float = 1.0

    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Solve eq. 1 for ``map_``."""
        require(self.penalty >= 0, "penalty", "zero or more", self.penalty)
        x, z = self.source_.matrix[source_rows], self.target_.matrix[target_rows]
        self.map_ = ridge_map(x, z, self.penalty).astype(np.float32)

    def embed_source(self, rows: Rows) -> np.ndarray:
        """The directions of xW."""
        return unit_rows(self.source_.matrix[rows] @ self.map_)
