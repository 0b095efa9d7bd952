"""Balanced Winnow with a thick threshold (Dagan, Karov and Roth, 1997).

Koster (2003) gives no formula. Here a term's step grows with its strength, as in the other work
that he cites for Winnow (Grove, Littlestone and Schuurmans, 2001).
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from cltc_lib.classifiers.profiles import ProfileClassifier
from cltc_lib.errors import InputError


def winnow_updates(
    weights: np.ndarray,
    documents: sparse.csr_array,
    truth: np.ndarray,
    order: Iterable[int],
    promotion: float,
    thickness: float,
) -> np.ndarray:
    """The weights after the documents have been shown one at a time, in this order.

    ``weights`` is 2 × terms × classes: w⁺, then w⁻. A document scores x · (w⁺ − w⁻). If a member
    of a class scores no more than 1 + ``thickness``, w⁺ is multiplied by ``promotion`` ** x and w⁻
    divided by it. If another document scores 1 − ``thickness`` or more, the reverse happens. The
    classes are independent, so one step serves them all.
    """
    plus, minus = weights.copy()
    signs = np.where(truth, 1.0, -1.0)
    bounds = signs + thickness  # With the score times the sign, both rules become one.
    steps = signs * np.log(promotion)
    starts, columns = documents.indptr.tolist(), documents.indices.astype(np.intp)
    for i in order:
        entries = slice(starts[i], starts[i + 1])  # Row i of the sparse matrix.
        terms, strengths = columns[entries], documents.data[entries]
        up, down = plus.take(terms, axis=0), minus.take(terms, axis=0)
        mistaken = signs[i] * strengths.dot(up - down) <= bounds[i]
        if np.count_nonzero(mistaken):
            # A class that made no mistake takes a step of 0, and so a factor of 1.
            factors = np.exp(strengths[:, None] * (steps[i] * mistaken))
            plus[terms] = up * factors
            minus[terms] = down / factors
    return np.stack([plus, minus])


class Winnow(ProfileClassifier):
    """Mistake-driven learning by multiplication, one class against the rest.

    ``terms`` is the number of terms that each class keeps (``None`` for all), and ``epochs`` the
    number of shuffled passes. :func:`winnow_updates` explains the other settings. Strengths are
    measured in units of their mean, so their scale does not matter. Each weight starts at one over
    the total strength of an average document.

    >>> Winnow().fit([[1, 0, 1], [0, 1, 1]], ["games", "mail"]).predict([[0, 1, 0]]).tolist()
    ['mail']
    """

    def __init__(
        self,
        terms: int | None = None,
        promotion: float = 1.1,
        thickness: float = 1.0,
        epochs: int = 5,
        random_state: int | None = 0,
    ) -> None:
        self.terms = terms
        self.promotion = promotion
        self.thickness = thickness
        self.epochs = epochs
        self.random_state = random_state

    def _learn(
        self, documents: sparse.csr_array, truth: np.ndarray, selected: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        if not (self.promotion > 1 and self.thickness >= 0 and self.epochs >= 1):
            raise InputError("Winnow needs promotion > 1, thickness >= 0 and epochs >= 1")
        unit = documents.data.mean() if documents.nnz else 1.0
        # A weight of zero stays zero, which keeps a term out of the classes that dropped it.
        start = np.stack([selected, selected]) * len(truth) / max(documents.nnz, 1)
        rng = np.random.default_rng(self.random_state)
        order = np.concatenate([rng.permutation(len(truth)) for _ in range(self.epochs)]).tolist()
        plus, minus = winnow_updates(
            start, documents / unit, truth, order, self.promotion, self.thickness
        )
        return (plus - minus) / unit, np.ones(truth.shape[1])
