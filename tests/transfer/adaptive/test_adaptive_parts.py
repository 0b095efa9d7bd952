"""Each step of Adaptive against scikit-learn, brute force or a case worked by hand."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import kneighbors_graph

from cltc_lib.corpus import count, inverse_frequency
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.adaptive import Settings, links, source, spelling
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, tf_idf
from cltc_lib.transfer.adaptive.self_training import balanced_weights, self_train
from cltc_lib.transfer.adaptive.smoother import Smoother, hat_matrix, neighbours


def random_features(documents=40, words=25):
    counts = sparse.csr_array(np.random.default_rng(0).poisson(0.5, (documents, words)) * 1.0)
    return counts, tf_idf(counts, inverse_frequency(counts))


def test_tf_idf_is_scikit_learns():
    counts, features = random_features(words=5)
    assert (counts.sum(axis=1) == 0).any()
    expected = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    np.testing.assert_allclose(features.toarray(), expected.toarray())


def test_ridge_weights_are_scikit_learns():
    _, features = random_features()
    targets = np.random.default_rng(1).normal(size=(40, 3))
    expected = Ridge(fit_intercept=False).fit(features.toarray(), targets).coef_.T
    np.testing.assert_allclose(source.ridge_weights(features, targets), expected, atol=0.03)


def test_ngrams_overlap_as_scikit_learns_do():
    words = ["hospital", "hôpital", "banana", "ab", "x", "больница", "больницы", "医院"]
    plain = [word.replace("ô", "o") for word in words]
    theirs = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5), binary=True)
    expected, ours = theirs.fit_transform(plain), spelling.ngrams(words).matrix
    np.testing.assert_array_equal((ours @ ours.T).toarray(), (expected @ expected.T).toarray())


def test_look_alikes_are_cubed_cosines_above_the_cut():
    grams = spelling.ngrams(["election", "elections", "electron", "football"]).matrix
    spelt = spelling.weighted(grams, spelling.rarity(grams))
    cosines = (spelt @ spelt.T).toarray()
    found = spelling.look_alikes(spelt, spelt, 0.35).toarray()
    np.testing.assert_allclose(found, np.where(cosines >= 0.35, cosines**3, 0), atol=1e-6)
    assert found[0, 1] > 0.1
    assert found[0, 3] == 0


@pytest.mark.parametrize("scale", [1, 0.01])
def test_a_phrase_goes_mostly_to_its_rare_word(scale):
    pairs = [("water", "de eau"), ("bank", "rive"), ("shore", "rive")]
    dictionary = Dictionary.from_pairs(pairs, scale * np.array([1, 1, 3]))
    english = count([entry.split() for entry in dictionary.source], ["water", "bank", "shore"])
    french = count([entry.split() for entry in dictionary.target], ["de", "eau", "rive"])
    found = links.dictionary_links(dictionary, english, french, np.array([1.0, 3, 3]))
    np.testing.assert_allclose(
        found.toarray(), [[0.1**1.3, 0, 0], [0.9**1.3, 0, 0], [0, 0.25, 0.75]], rtol=1e-5
    )


def test_strongest_links_leave_out_faint_words():
    table = sparse.csr_array([[0.2, 0.5, 0.3], [0.1, 0, 0], [0, 0, 1]])
    assert links.strongest(table, 2).toarray().tolist() == [[0, 0.5, 0.3], [0, 0, 0], [0, 0, 1]]


def test_hat_without_own_votes_is_leave_one_out_ridge():
    rng = np.random.default_rng(2)
    points, values = rng.normal(size=(12, 5)), rng.normal(size=12)
    centred = points - points.mean(axis=0)
    ridge = Ridge(0.5 * (centred**2).sum(axis=1).mean() + 1e-3, fit_intercept=False)
    expected = [
        ridge.fit(np.delete(centred, i, 0), np.delete(values, i)).predict(centred[[i]])[0]
        for i in range(12)
    ]
    np.testing.assert_allclose(hat_matrix(points @ points.T, 0.5, 0) @ values, expected)
    whole = ridge.fit(centred, values).predict(centred)
    np.testing.assert_allclose(hat_matrix(points @ points.T, 0.5, 1) @ values, whole)


def test_word_weights_reproduce_the_scores():
    features = random_features(30, 200)[1].astype(np.float32)
    smoother = Smoother(features, spelling.ngrams([f"w{i}" for i in range(200)]).matrix)
    scores = np.random.default_rng(3).normal(5, 1, size=(30, 2))
    weights, bias = smoother.word_weights(scores)
    np.testing.assert_allclose(features @ weights + bias, scores, atol=0.3)


def test_balanced_weights_even_out_the_classes():
    weights = balanced_weights(np.repeat(np.eye(3), [900, 100, 0], axis=0))
    assert weights[:900].sum() == pytest.approx(0.5, abs=0.01)
    assert weights.sum() == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
def test_class_shares_save_a_lopsided_collection(seed):
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(3), [160, 20, 20])
    points = 3 * np.eye(3, 30)[labels] + rng.normal(size=(200, 30))
    scores = np.eye(3)[labels] + rng.normal(0, 0.7, (200, 3))
    hat = hat_matrix(points @ points.T, 0.5, 0.25)
    outcomes = (
        scores,
        self_train(scores, hat, Settings(balance=False))[0],
        self_train(scores, hat)[0],
    )
    given, even, balanced = ((s.argmax(axis=1) == labels).mean() for s in outcomes)
    assert balanced > max(given, even) + 0.1


def test_the_source_model_mixes_ridge_with_scikit_learns_naive_bayes():
    half = random_features(20)[1].toarray()
    features = sparse.csr_array(np.vstack([half, half[:, ::-1]]))  # Two classes of equal mass.
    labels, truth = np.repeat([0, 1], 20), np.repeat(np.eye(2), 20, axis=0)
    ridge = Ridge(fit_intercept=False).fit(features.toarray(), truth - 0.5).coef_[0]
    bayes = -np.diff(MultinomialNB(alpha=0.1).fit(features, labels).feature_log_prob_, axis=0)[0]
    ridge, bayes = (weights / (features @ weights).std() for weights in (ridge, bayes))
    found = source.source_weights(features, truth, range(25), None, multilabel=False)[:, 0]
    np.testing.assert_allclose(found, (ridge + 2 * bayes) / 3, atol=0.03)
    assert np.abs(found - ridge).max() > 0.15


def test_a_crowd_of_like_documents_does_not_drown_a_few():
    features = sparse.csr_array(np.repeat(np.eye(3, dtype=np.float32), [90, 90, 4], axis=0))
    hat = Smoother(features, sparse.csr_array((3, 1), dtype=np.float32)).hat
    few = np.arange(184) >= 180
    plain = hat_matrix((features @ features.T).toarray(), Settings().penalty, Settings().own_vote)
    assert (hat @ few)[-1] > 0.85 > 0.75 > (plain @ few)[-1]


def test_poor_vectors_get_no_say():
    rng = np.random.default_rng(4)
    labels, topic = np.arange(90) % 2, np.arange(60) % 2
    counts = sparse.csr_array(rng.poisson(np.where(labels[:, None] == topic, 0.3, 0.05)) * 1.0)
    features, targets = tf_idf(counts, np.ones(60)), np.eye(2)[labels] - 0.5
    good = np.eye(2)[topic] + rng.normal(0, 0.1, (60, 2))
    assert source.vector_quality(features, targets, good) > 0.8
    assert source.vector_quality(features, targets, rng.normal(size=(60, 2))) < 0.05


def test_a_version_1_table_reads_stems_in_short_documents_only():
    table = sparse.csr_array([[1.0], [0], [0]])
    weights = np.array([[1.0], [2], [0]])
    words = ("mpira", "goli", "zzz")
    scorer = AdaptiveScorer(words, np.ones(3), weights, [0], ("ball",), table, stem_limit=100)
    documents = [["mpirani"], ["wampira"], ["golini"], ["mpirani"] * 101]
    assert scorer.scores(documents).ravel().tolist() == [1, 1, 0, 0]
    assert scorer.contributions(["mpirani", "zzz"])[0] == ["mpirani"]
    assert scorer.translations("mpirani") == [("ball", 1.0)]
    assert not scorer.knows("zzz")


def test_neighbours_are_scikit_learns_graph_made_symmetric_and_normalised():
    points = np.random.default_rng(5).random((30, 6))
    graph = kneighbors_graph(points, 4, mode="distance", metric="cosine")
    graph.data = 1 - graph.data
    graph = (graph + graph.T).toarray()
    expected = graph / np.sqrt(np.outer(graph.sum(axis=1), graph.sum(axis=1)))
    np.testing.assert_allclose(neighbours(points @ points.T, 4), expected, atol=1e-6)


def test_neighbours_vote_among_many_classes_and_hardly_among_two():
    features = random_features(60, 80)[1].astype(np.float32)
    grams = sparse.csr_array((80, 1), dtype=np.float32)
    plain = Smoother(features, grams, Settings(neighbour_vote=0), classes=40).hat
    two, forty = ((Smoother(features, grams, classes=k).hat - plain).sum() / 60 for k in (2, 40))
    assert two < 0.001
    assert forty == pytest.approx(Settings().neighbour_vote, rel=0.15)


def test_levelling_finds_the_faint_classes_among_many():
    rng = np.random.default_rng(6)
    labels = np.arange(400) % 40
    scores = (np.eye(40)[labels] + rng.normal(0, 0.25, (400, 40))) * np.repeat([1, 0.2], 20)
    level, plain = (
        (self_train(scores, np.zeros((400, 400)), x)[0].argmax(axis=1) == labels)[labels >= 20]
        for x in (Settings(), Settings(levelling=0))
    )
    assert level.mean() > plain.mean() + 0.2


def test_the_given_scores_count_for_less_in_a_longer_text():
    scores = np.random.default_rng(7).normal(size=(300, 3))
    short, long = (
        self_train(text, np.zeros((len(text),) * 2), Settings(balance=False))[1]
        for text in (scores, np.tile(scores, (4, 1)))
    )
    np.testing.assert_allclose(long / short, 4**-0.17, rtol=1e-5)
