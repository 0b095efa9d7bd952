"""What the unlabelled text says by itself: which of its documents are alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from cltc_lib.corpus import document_frequency
from cltc_lib.linalg import share_out
from cltc_lib.transfer.adaptive.self_training import multitude
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.spelling import weighted

_COPYING_PENALTY, _NEIGHBOURS, _ROWS = 0.05, 10, 500


@dataclass(frozen=True, eq=False)
class Smoother:
    """Kernel ridge regression on the unlabelled documents, ready for any values to be fitted.

    ``features`` is documents × words, in tf-idf, and ``grams`` is words × n-grams. Two documents
    are alike if they share words or pieces of words.
    """

    features: sparse.csr_array
    grams: sparse.csr_array
    settings: Settings = DEFAULTS
    classes: int = 2

    @cached_property
    def hat(self) -> np.ndarray:
        """Documents × documents: ``hat @ values`` is what its likes predict for each document.

        The kernel is first divided by the documents' degrees, so that a large crowd of similar
        documents does not drown a small one. Many ``classes`` make groups too small for ridge
        regression to see, so the nearest neighbours then get a vote of their own.
        """
        degrees = self._kernel.mean(axis=1)
        scale = 1 / np.sqrt(degrees + 0.01 * degrees.mean() + 1e-12)
        kernel = self._kernel * scale * scale[:, None]
        ridge = hat_matrix(kernel, self.settings.penalty, self.settings.own_vote)
        vote = self.settings.neighbour_vote * multitude(self.classes) ** 2
        return ridge + vote * neighbours(self._kernel, _NEIGHBOURS)

    def word_weights(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Weights (words × classes) and a bias that nearly give the documents these scores."""
        system = _regularised(_centred(self._kernel), _COPYING_PENALTY)
        centred = (scores - scores.mean(axis=0)).astype(np.float32)
        dual = linalg.cho_solve(linalg.cho_factor(system.T, overwrite_a=True), centred)
        dual -= dual.mean(axis=0)
        weights = self._pieces @ (self._pieces.T @ (self.features.T @ dual))
        return weights, (scores - self.features @ weights).mean(axis=0)

    @cached_property
    def _pieces(self) -> sparse.csr_array:
        """Words × pieces: each word's n-grams, weighted by their rarity, and the word itself."""
        n = self.features.shape[0]
        frequency = document_frequency(self.features @ self.grams)
        rarity = np.log((n + 1) / (frequency + 1)).astype(np.float32)
        grams = weighted(self.grams, rarity)
        grams = grams[:, (frequency > 1) & (frequency < n / 2)]
        words = sparse.eye_array(grams.shape[0], dtype=np.float32, format="csr")
        words = words[:, document_frequency(self.features) > 1]
        return sparse.hstack([grams, words], format="csr")

    @cached_property
    def _kernel(self) -> np.ndarray:
        """All inner products. Common pieces are multiplied as a dense block, which is faster."""
        pieces = self.features @ self._pieces
        common = document_frequency(pieces) > max(pieces.shape[0] / 35, 20)
        dense, rest = pieces[:, common].toarray(), pieces[:, ~common]
        kernel, columns = dense @ dense.T, rest.T.tocsr()

        def add_rest(start: int) -> None:
            kernel[start : start + _ROWS] += (rest[start : start + _ROWS] @ columns).toarray()

        share_out(add_rest, range(0, len(kernel), _ROWS))
        return kernel


def hat_matrix(kernel: np.ndarray, penalty: float, own: float) -> np.ndarray:
    """``K (K + λI)⁻¹`` for the centred kernel, with each document's vote on itself cut down.

    λ is ``penalty`` times the mean diagonal. With ``own`` = 1 this is plain ridge regression; with
    0, each row is exactly the prediction of a model fitted without that document.
    """
    centred = _centred(kernel)
    system = _regularised(centred, penalty)
    ridge = system[0, 0] - centred[0, 0]
    hat = -ridge * _inverse(system)
    removed = (1 - own) * (1 + hat.diagonal())
    hat[np.diag_indices_from(hat)] += 1 - removed
    return hat / (1 - removed)[:, None]


def neighbours(kernel: np.ndarray, k: int) -> np.ndarray:
    """Each document joined to its ``k`` nearest by their cosine, symmetrically: D^-½ A D^-½."""
    lengths, k = np.sqrt(kernel.diagonal() + 1e-9), min(k, len(kernel))
    links = kernel / lengths / lengths[:, None]
    np.fill_diagonal(links, 0)
    links = sparse.csr_array(links * (links >= np.partition(links, -k, axis=1)[:, [-k]]))
    links = links + links.T
    scale = 1 / np.sqrt(links.sum(axis=1) + 1e-9)
    return (links * scale * scale[:, None]).toarray()


def _inverse(system: np.ndarray) -> np.ndarray:
    """The inverse of a positive definite matrix, which is overwritten, from its Cholesky factor."""
    factor = linalg.cholesky(system.T, overwrite_a=True)
    potri = linalg.get_lapack_funcs("potri", (factor,))
    inverse, _ = potri(factor, overwrite_c=True)
    inverse += np.triu(inverse, 1).T  # LAPACK fills in the upper triangle alone.
    return inverse.T


def _centred(kernel: np.ndarray) -> np.ndarray:
    means = kernel.mean(axis=0)
    centred = kernel - means
    centred -= (means - means.mean())[:, None]
    return centred


def _regularised(kernel: np.ndarray, penalty: float) -> np.ndarray:
    """``K + λI``. It is symmetric, so callers give LAPACK its transpose, which needs no copy."""
    system = kernel.copy()
    system[np.diag_indices_from(system)] += penalty * kernel.diagonal().mean() + 1e-3
    return system
