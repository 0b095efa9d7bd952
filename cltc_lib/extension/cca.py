"""CCA: both languages projected to where the seed pairs correlate (Xu et al., section 2.3.1)."""

from dataclasses import dataclass

import numpy as np

from cltc_lib.errors import require
from cltc_lib.extension.base import Extender, Rows
from cltc_lib.linalg import gram_spectrum, unit_rows


def canonical_axes(
    source: np.ndarray, target: np.ndarray, penalty: float = 0.0
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Eq. 16 for every canonical pair: axes A (d₁ × r), axes B (d₂ × r) and r correlations.

    Each side is centred and whitened by (XᵀX + λI)^(-1/2); the singular vectors of the whitened
    XᵀZ are then the answer. The paper has λ = 0. With no more pairs than dimensions eq. 16 then
    has many solutions, and this is the one that stays within the span of the seed vectors.
    """
    x = source - source.mean(axis=0, dtype=np.float64)
    z = target - target.mean(axis=0, dtype=np.float64)
    x_values, x_axes = gram_spectrum(x)
    z_values, z_axes = gram_spectrum(z)
    whiten_x = x_axes / np.sqrt(x_values + penalty)
    whiten_z = z_axes / np.sqrt(z_values + penalty)
    whitened = whiten_x.T @ (x.T @ z) @ whiten_z
    left, correlations, right = np.linalg.svd(whitened, full_matrices=False)
    shared = correlations > 1e-6 * correlations.max(initial=0)
    return whiten_x @ left[:, shared], whiten_z @ right[shared].T, correlations[shared]


@dataclass(eq=False)
class CCA(Extender):
    """Scores a pair by the cosine of xA and zB. The published method has no ``penalty``."""

    penalty: float = 0.0

    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Find ``source_axes_``, ``target_axes_`` and their ``correlations_``."""
        require(self.penalty >= 0, "penalty", "zero or more", self.penalty)
        x, z = self.source_.matrix[source_rows], self.target_.matrix[target_rows]
        left, right, self.correlations_ = canonical_axes(x, z, self.penalty)
        self.source_axes_, self.target_axes_ = left.astype(np.float32), right.astype(np.float32)

    def embed_source(self, rows: Rows) -> np.ndarray:
        """The directions of xA."""
        return unit_rows(self.source_.matrix[rows] @ self.source_axes_)

    def embed_target(self, rows: Rows) -> np.ndarray:
        """The directions of zB."""
        return unit_rows(self.target_.matrix[rows] @ self.target_axes_)
