"""The themes of the target text: latent semantic analysis (Deerwester et al., 1990)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

from cltc_lib.corpus import Corpus, Tokens, count, inverse_frequency, vocabulary
from cltc_lib.memo import shared
from cltc_lib.transfer.adaptive.scorer import tf_idf

SAMPLE = 3000
"""More documents than this add little to the themes, or to a choice of questions."""

_MOST_WORDS, _MOST_THEMES, _ENOUGH_DOCUMENTS = 30_000, 80, 100


@dataclass(frozen=True, eq=False)
class Themes:
    """Directions in tf-idf space, as ``axes`` (words × themes), and the average document.

    The axes are scaled by their variance, so that a theme which many documents share counts far
    more than one of a few, and together so that a typical document has length one.
    """

    words: tuple[str, ...]
    idf: np.ndarray
    axes: np.ndarray
    centre: np.ndarray

    def of(self, tokens: Tokens) -> np.ndarray:
        """Documents × themes."""
        return tf_idf(count(tokens, self.words), self.idf) @ self.axes - self.centre


def sample(corpus: Corpus, size: int, seed: int) -> Corpus:
    """So many documents at random, in their own order; or all of them."""
    if len(corpus) <= size:
        return corpus
    return corpus.take(np.sort(np.random.default_rng(seed).permutation(len(corpus))[:size]))


@shared(2)
def find_themes(corpus: Corpus, seed: int = 0) -> Themes:
    """The themes of a :data:`SAMPLE` of the documents."""
    tokens = sample(corpus, SAMPLE, seed).tokens
    least = 2 if len(tokens) >= _ENOUGH_DOCUMENTS else 1
    words = vocabulary([list(set(document)) for document in tokens], least)[:_MOST_WORDS]
    counts = count(tokens, words)
    idf = (inverse_frequency(counts) ** 1.5).astype(np.float32)
    features = tf_idf(counts, idf).astype(np.float32)
    axes = _principal_axes(features, seed)
    places = features @ axes
    centre = places.mean(axis=0)
    length = max(float(np.sqrt(((places - centre) ** 2).sum(axis=1).mean())), 1e-9)
    return Themes(words, idf, axes / length, centre / length)


def _principal_axes(features: sparse.csr_array, seed: int) -> np.ndarray:
    size = min(_MOST_THEMES, min(features.shape) - 1)
    if size < 1 or not (features[1:] != features[:-1]).nnz:
        return np.zeros((features.shape[1], 1), np.float32)
    found = PCA(size, svd_solver="arpack", random_state=seed).fit(features)
    return found.components_.T * found.explained_variance_
