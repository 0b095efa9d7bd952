"""A word's extension does not depend on what was extended before, even among equal vectors."""

import numpy as np
import pytest

from cltc_lib import datasets
from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import CCA, KNN, Procrustes, RidgeReg, TransLP
from cltc_lib.linalg import stable_top_k
from cltc_lib.transfer.extended import Extension, Recipe
from cltc_lib.vectors import Vectors

SIZE = 3000


@pytest.fixture(scope="module", params=["spaCy's", "made up"])
def vectors(request):
    """spaCy's medium models give many words the same vector, and the made-up ones imitate that."""
    if request.param == "made up":
        rng = np.random.default_rng(0)
        matrix = rng.normal(size=(SIZE, 300)).astype(np.float32)[rng.integers(SIZE, size=SIZE)]
        return Vectors(tuple(f"w{i}" for i in range(SIZE)), matrix).standardised()
    if not datasets.pretrained_available("es"):
        pytest.skip("spaCy's Spanish vectors are not installed")
    spanish = datasets.word_vectors("es", "pretrained")
    return Vectors(spanish.words[-SIZE:], spanish.matrix[-SIZE:])  # Rare words share the most.


@pytest.mark.parametrize("extender", [RidgeReg, TransLP, CCA, KNN, Procrustes])
def test_words_get_the_same_translations_alone_and_after_others(extender, vectors):
    assert len({row.tobytes() for row in vectors.matrix}) < 0.9 * SIZE
    seed = Dictionary.from_pairs((word, word) for word in vectors.words[:400])
    wanted = vectors.words[100:1100:3]

    def after(*earlier):
        fresh = Vectors(vectors.words, vectors.matrix)  # Nothing is remembered for these yet.
        if earlier:  # kNN remembers neighbours from one seed to the next.
            extender().fit(seed.take(np.arange(0, 400, 7)), fresh, fresh)
        extension = Extension(Recipe(extender(), 10, "source", False), seed, fresh, fresh)
        for words in earlier:
            extension.of(words)
        return extension.of(wanted).weights

    assert (after() != after(vectors.words[:601:2], wanted[-1:])).nnz == 0


@pytest.mark.parametrize("extender", [RidgeReg, TransLP, CCA])
def test_of_equal_vectors_the_commoner_word_wins(extender, vectors):
    seed = Dictionary.from_pairs((word, word) for word in vectors.words[:400])
    best, _ = extender().fit(seed, vectors, vectors).search_targets(np.arange(0, SIZE, 9), 1)
    firsts = {}
    for row, vector in enumerate(vectors.matrix):
        firsts.setdefault(vector.tobytes(), row)
    assert set(best.ravel()) <= set(firsts.values())


def test_the_stable_search_matches_a_sort_however_many_keys_are_equal():
    rng = np.random.default_rng(1)
    keys = rng.normal(size=(6, 50)).astype(np.float32)[rng.integers(6, size=500)]
    queries = np.vstack([rng.normal(size=(20, 50)), np.zeros(50)]).astype(np.float32)
    exact = (queries[:, None].astype(float) * keys).sum(axis=2)
    found, scores = stable_top_k(queries, keys, 3)
    np.testing.assert_array_equal(found, np.argsort(-exact, axis=1, kind="stable")[:, :3])
    np.testing.assert_allclose(scores, np.take_along_axis(exact, found, 1), rtol=1e-4)
