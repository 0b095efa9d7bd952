"""What the unlabelled text says by itself: which of its documents are alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from cltc_lib.corpus import document_frequency
from cltc_lib.linalg import share_out
from cltc_lib.transfer.adaptive.spelling import weighted

_DENSE_SHARE = 0.03  # A piece in more of the documents is multiplied faster as a dense column.
_ROWS = 500  # Of the kernel, for one thread at a time.


def hat_matrix(kernel: np.ndarray, penalty: float) -> np.ndarray:
    """Ridge regression that leaves one out: row i predicts document i from all the others.

    Plain ridge regression predicts with ``S = K (K + λI)⁻¹ = I - λ (K + λI)⁻¹``. Leaving a
    document out sets its diagonal entry to zero, and divides the rest of its row by ``1 - Sᵢᵢ``.
    The ``kernel`` K is centred first, and λ is ``penalty`` times its mean diagonal.
    """
    inverse = _inverse(_regularised(kernel, penalty))
    hat = inverse / -inverse.diagonal()[:, None]
    np.fill_diagonal(hat, 0)
    return hat


@dataclass(frozen=True, eq=False)
class Smoother:
    """Kernel ridge regression on the unlabelled documents, ready for any values to be fitted.

    ``features`` is documents × words, in tf-idf, and ``grams`` is words × n-grams. Two documents
    are alike if they share words or pieces of words.
    """

    features: sparse.csr_array
    grams: sparse.csr_array

    def hat(self, penalty: float) -> np.ndarray:
        """Documents × documents: ``hat @ values`` is what its likes predict for each document.

        The kernel is first divided by the documents' degrees, so that a large crowd of similar
        documents does not drown a small one.
        """
        return hat_matrix(self._kernel * self._scale * self._scale[:, None], penalty)

    def word_weights(self, values: np.ndarray, penalty: float) -> np.ndarray:
        """Words × classes: the regression of :meth:`hat` on all the documents, for any new one.

        A new document is taken to have the median degree.
        """
        system = _regularised(self._kernel * self._scale * self._scale[:, None], penalty)
        factor = linalg.cho_factor(system, overwrite_a=True)
        dual = linalg.cho_solve(factor, (values - values.mean(axis=0)).astype(np.float32))
        dual = (dual - dual.mean(axis=0)) * self._scale[:, None] * np.median(self._scale)
        return self._pieces @ (self._pieces.T @ (self.features.T @ dual))

    @cached_property
    def _scale(self) -> np.ndarray:
        """One over the root of each document's degree."""
        return 1 / np.sqrt(np.maximum(self._kernel.mean(axis=1), 1e-9))

    @cached_property
    def _pieces(self) -> sparse.csr_array:
        """Words × pieces: each word's n-grams, weighted by their rarity, and the word itself.

        A piece that only one document holds cannot make it like another, and is left out.
        """
        documents, words = self.features.shape
        holding = document_frequency(self.features @ self.grams)
        grams = weighted(self.grams, np.log((documents + 1) / (holding + 1)))
        whole_words = sparse.eye_array(words, dtype=np.float32, format="csr")
        pieces = grams[:, holding > 1], whole_words[:, document_frequency(self.features) > 1]
        return sparse.hstack(pieces, format="csr")

    @cached_property
    def _kernel(self) -> np.ndarray:
        """The inner products of all the documents' pieces."""
        pieces = self.features @ self._pieces
        is_common = document_frequency(pieces) > max(_DENSE_SHARE * pieces.shape[0], 20)
        common, rare = pieces[:, is_common].toarray(), pieces[:, ~is_common]
        kernel, columns = common @ common.T, rare.T.tocsr()

        def add_rare(start: int) -> None:
            kernel[start : start + _ROWS] += (rare[start : start + _ROWS] @ columns).toarray()

        share_out(add_rare, range(0, len(kernel), _ROWS))
        return kernel


def _regularised(kernel: np.ndarray, penalty: float) -> np.ndarray:
    """``K + λI`` for the centred kernel, in the order of columns that LAPACK works in."""
    means = kernel.mean(axis=0)
    system = kernel - means
    system -= (means - means.mean())[:, None]
    system[np.diag_indices_from(system)] += penalty * system.diagonal().mean() + 1e-3
    return system.T


def _inverse(system: np.ndarray) -> np.ndarray:
    """The inverse of a positive definite matrix, from its Cholesky factor."""
    factor = linalg.cholesky(system, overwrite_a=True)
    (invert,) = linalg.get_lapack_funcs(["potri"], [factor])
    upper, _ = invert(factor, overwrite_c=True)
    return upper + np.triu(upper, 1).T
