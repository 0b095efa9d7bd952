import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import KNN
from cltc_lib.vectors import Vectors


@pytest.mark.parametrize("direction", ["both", "source", "target"])
def test_links_are_scikit_learns_neighbours(direction, languages, all_scores):
    seed, source, target = languages(pairs=10, noise=0.5)
    near_source, near_target = (
        NearestNeighbors(n_neighbors=3, metric="cosine").fit(side.matrix).kneighbors()[1]
        for side in (source, target)
    )
    expected = np.zeros((60, 50))
    for i in range(10):
        expected[i, i] = 1
        if direction != "source":
            expected[i, near_target[i]] = 1
        if direction != "target":
            expected[near_source[i], i] = 1
    fitted = KNN(3, direction).fit(seed, source, target)
    np.testing.assert_array_equal(all_scores(fitted), expected)
    extended = fitted.extend(60, per="target").matrix(source.words, target.words)
    np.testing.assert_array_equal(extended.toarray(), expected)


def test_the_nearer_seed_word_wins_a_contested_place():
    english = Vectors(("cat", "dog"), np.eye(2))
    spanish = Vectors(("gato", "perro", "cachorro"), np.array([[1, 0], [0, 1], [1, 2]]))
    seed = Dictionary.from_pairs([("cat", "gato"), ("dog", "perro")])
    fitted = KNN(1, "target").fit(seed, english, spanish)
    assert fitted.extend(1, ["cachorro"], per="target").pairs() == [("dog", "cachorro")]
    assert len(fitted.extend(2, ["cachorro"], per="target")) == 2
