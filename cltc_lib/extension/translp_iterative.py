"""TransLP by the paper's general route: any graph, any smooth loss, gradient steps on eq. 15."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse, special

from cltc_lib.errors import require
from cltc_lib.extension.base import Rows
from cltc_lib.extension.graphs import cosine_spectrum, neighbour_spectrum
from cltc_lib.extension.translp import TransLP
from cltc_lib.linalg import Spectrum
from cltc_lib.vectors import Vectors

Loss = Callable[[np.ndarray, float], tuple[np.ndarray, np.ndarray]]
"""From scores and their label, 0 or 1, to the losses and their derivatives."""
Block = tuple[np.ndarray, np.ndarray]
"""Some source rows and some target rows, standing for every pair of one with the other."""


def squared_loss(scores: np.ndarray, label: float) -> tuple[np.ndarray, np.ndarray]:
    """(F − y)² and its derivative."""
    errors = scores - label
    return errors**2, 2 * errors


def logistic_loss(scores: np.ndarray, label: float) -> tuple[np.ndarray, np.ndarray]:
    """log(1 + exp F) − yF and its derivative."""
    softplus = np.log1p(np.exp(-np.abs(scores))) + np.maximum(scores, 0)
    return softplus - label * scores, special.expit(scores) - label


def sample_blocks(shape: tuple[int, int], negatives: int, rng: np.random.Generator) -> list[Block]:
    """Deal both vocabularies into the same number of hands, and pair the hands off.

    Every word takes part, each target word meets at least ``negatives`` source words (or all of
    them), and a pair is in the sample with a chance of about one over the number of blocks.
    """
    source_words, target_words = shape
    count = max(1, min(source_words // negatives, target_words))
    sources, targets = (np.array_split(rng.permutation(size), count) for size in shape)
    return list(zip(sources, targets, strict=True))


class Objective:
    """Eq. 15 as a function from α (k₁ × k₂) to its value and its gradient.

    Every seed pair counts. The other pairs are those of ``blocks``, scaled up to stand for all, so
    that a step is linear in the vocabularies. With one block the sum is exact. ``offset`` is added
    to every score.
    """

    def __init__(
        self,
        source: Spectrum,
        target: Spectrum,
        seed: sparse.csr_array,
        blocks: list[Block],
        *,
        loss: Loss,
        gamma: float,
        offset: float = 0.0,
    ) -> None:
        self.loss, self.offset = loss, offset
        self.stiffness = gamma / np.outer(source.values, target.values)
        rows, columns = seed.nonzero()
        self.seed = source.vectors[rows], target.vectors[columns]
        self.blocks = [
            (source.vectors[i], target.vectors[j], seed[i][:, j].nonzero()) for i, j in blocks
        ]

    def __call__(self, alpha: np.ndarray) -> tuple[float, np.ndarray]:
        """The gradient is Uᵀ ℓ'(F) V + γα / λμᵀ."""
        value = np.sum(self.stiffness * alpha**2) / 2
        gradient = self.stiffness * alpha

        # The seed pairs, whose label is 1.
        u, v = self.seed
        alpha = alpha.astype(u.dtype)
        losses, slopes = self.loss(np.sum((u @ alpha) * v, axis=1) + self.offset, 1)
        value += losses.sum(dtype=float)
        gradient += (u.T * slopes) @ v

        # The sampled pairs, whose label is 0. A seed pair among them has been counted already.
        for u, v, seeded in self.blocks:
            losses, slopes = self.loss(u @ alpha @ v.T + self.offset, 0)
            losses[seeded] = slopes[seeded] = 0
            value += len(self.blocks) * losses.sum(dtype=float)
            gradient += len(self.blocks) * (u.T @ slopes @ v)
        return float(value), gradient


def minimise(objective: Objective, curvature: float, steps: int) -> np.ndarray:
    """α after at most ``steps`` of L-BFGS from zero.

    U and V are orthonormal, so with a loss whose second derivative starts at ``curvature``, the
    Hessian starts near curvature + γ / λμᵀ. Each α is rescaled to make that 1.
    """
    scale = (curvature + objective.stiffness.astype(float)) ** -0.5

    def rescaled(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = objective(scale * flat.reshape(scale.shape))
        return value, (scale * gradient).ravel()

    options = {"maxiter": steps, "ftol": 1e-7}
    start = np.zeros(scale.size)
    result = optimize.minimize(rescaled, start, jac=True, method="L-BFGS-B", options=options)
    return scale * result.x.reshape(scale.shape)


@dataclass(eq=False)
class IterativeTransLP(TransLP):
    """TransLP on a sparse graph of ``neighbours`` a word, or on the cosine graph if that is None.

    ``loss`` is "squared" or "logistic". Each target word meets about ``negatives`` source words,
    drawn with ``random_state``. The paper has no intercept. Nearly every pair is a negative, so
    the logistic loss here adds the log-odds of a seed pair to F, which is then free to rank.
    """

    neighbours: int | None = 20
    loss: str = "squared"
    negatives: int = 500
    steps: int = 20
    random_state: int = 0

    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Find the eigenvectors ``u_`` and ``v_``, then ``alpha_``."""
        self._check()
        source, target = self._spectrum(self.source_), self._spectrum(self.target_)
        joined = len(source.values) > 0 and len(target.values) > 0
        require(joined, "neighbours", "None when no two words are alike", self.neighbours)
        shape = len(self.source_), len(self.target_)
        seed = sparse.csr_array((np.ones(len(source_rows)), (source_rows, target_rows)), shape)
        blocks = sample_blocks(shape, self.negatives, np.random.default_rng(self.random_state))
        if self.loss == "logistic":
            seed_rate = seed.nnz / (shape[0] * shape[1] + 1)
            loss, offset = logistic_loss, float(special.logit(seed_rate))
            curvature = seed_rate * (1 - seed_rate)
        else:
            loss, offset = squared_loss, 0.0
            curvature = 2.0
        objective = Objective(
            source, target, seed, blocks, loss=loss, gamma=self.gamma, offset=offset
        )
        self.u_, self.v_ = source.vectors, target.vectors
        self.alpha_ = minimise(objective, curvature, self.steps).astype(np.float32)
        fitted = self.embed_source(source_rows) * self.embed_target(target_rows)
        self.seed_score_ = float(fitted.sum()) / len(source_rows)

    def embed_source(self, rows: Rows) -> np.ndarray:
        """Rows of U."""
        return self.u_[rows]

    def embed_target(self, rows: Rows) -> np.ndarray:
        """Rows of Vαᵀ."""
        return self.v_[rows] @ self.alpha_.T

    def _spectrum(self, vectors: Vectors) -> Spectrum:
        if self.neighbours is None:
            return cosine_spectrum(vectors, self.rank)
        return neighbour_spectrum(vectors, self.neighbours, self.rank)

    def _check(self) -> None:
        super()._check()
        require(self.loss in ("squared", "logistic"), "loss", "squared or logistic", self.loss)
        linked = self.neighbours is None or self.neighbours >= 1
        require(linked, "neighbours", "at least 1, or None", self.neighbours)
        require(self.negatives >= 1, "negatives", "at least 1", self.negatives)
        require(self.steps >= 1, "steps", "at least 1", self.steps)
