"""Each step of Adaptive against scikit-learn, brute force or a case worked by hand."""

from collections import Counter

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import MultinomialNB

from cltc_lib.corpus import count, inverse_frequency
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.adaptive import Settings, labels, links, self_training, source, spelling
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, largest, tf_idf
from cltc_lib.transfer.adaptive.smoother import Smoother, hat_matrix
from cltc_lib.transfer.adaptive.target_vectors import ridge_map
from cltc_lib.transfer.adaptive.wording import find_wording


def random_features(documents=40, words=25):
    counts = sparse.csr_array(np.random.default_rng(0).poisson(0.5, (documents, words)) * 1.0)
    return counts, tf_idf(counts, inverse_frequency(counts))


def test_tf_idf_is_scikit_learns():
    counts, features = random_features(words=5)
    assert (counts.sum(axis=1) == 0).any()
    expected = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    np.testing.assert_allclose(features.toarray(), expected.toarray())


def test_a_short_document_is_not_scaled_up_past_the_least_length():
    counts = sparse.csr_array([[1.0, 0], [1, 1]])
    found = tf_idf(counts, np.array([3.0, 4.0]), least=4).toarray()
    np.testing.assert_allclose(found, [[0.75, 0], [0.6, 0.8]])


def test_largest_is_the_maximum_of_the_products():
    counts, _ = random_features(words=5)
    weights = np.random.default_rng(1).random((5, 3))
    expected = (counts.toarray()[:, :, None] * weights).max(axis=1)
    np.testing.assert_allclose(largest(counts, weights), expected, rtol=1e-6)


def test_ridge_weights_are_scikit_learns():
    _, features = random_features()
    truth = np.random.default_rng(1).random((40, 3)) < 0.4
    expected = Ridge(fit_intercept=False).fit(features.toarray(), truth - truth.mean(axis=0))
    np.testing.assert_allclose(source.ridge_weights(features, truth), expected.coef_.T, atol=0.03)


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
def test_a_phrase_links_only_the_words_that_have_no_entry(scale):
    pairs = [("water", "eau"), ("brandy", "eau vie"), ("bank", "rive"), ("shore", "rive")]
    dictionary = Dictionary.from_pairs(pairs, scale * np.array([1, 1, 1, 4]))
    english = count([entry.split() for entry in dictionary.source], dictionary.source)
    french = count([entry.split() for entry in dictionary.target], ["eau", "vie", "rive"])
    found = links.dictionary_links(dictionary, english, french).toarray()
    np.testing.assert_allclose(found, [[1, 0, 0, 0], [0, 0.5, 0, 0], [0, 0, 0.25, 1]])


def test_the_hat_is_leave_one_out_ridge():
    rng = np.random.default_rng(2)
    points, values = rng.normal(size=(12, 5)), rng.normal(size=12)
    centred = points - points.mean(axis=0)
    ridge = Ridge(0.5 * (centred**2).sum(axis=1).mean() + 1e-3, fit_intercept=False)
    expected = [
        ridge.fit(np.delete(centred, i, 0), np.delete(values, i)).predict(centred[[i]])[0]
        for i in range(12)
    ]
    np.testing.assert_allclose(hat_matrix(points @ points.T, 0.5) @ values, expected)


def test_word_weights_give_a_new_document_the_vote_of_ridge_regression():
    # Each document has two of the words and each word two documents, so all degrees are equal.
    ring = (np.eye(12) + np.roll(np.eye(12), 1, axis=1)).astype(np.float32) / 2**0.5
    values = np.random.default_rng(3).normal(5, 1, size=(12, 2))
    smoother = Smoother(sparse.csr_array(ring), sparse.csr_array((12, 1), dtype=np.float32))
    penalty = 6 * ring.var(axis=0).sum()
    expected = Ridge(penalty).fit(ring, values).coef_.T
    np.testing.assert_allclose(smoother.word_weights(values, 6), expected, atol=1e-4)


def test_chance_takes_its_variance_from_the_shares_distance_to_even():
    beliefs = np.repeat(np.eye(2), [7, 3], axis=0)
    # The squared distance is 2 × 0.2², and the variance of the two means is 2 × 0.21 / 9.
    size = 10 * (0.5 + 0.2 * (1 - 0.42 / 9 / 0.08))
    found = self_training.class_shares(beliefs, evenness=0, chance=True)
    np.testing.assert_allclose(found, np.array([size + 1, 11 - size]) / 12)
    nearly_even = np.repeat(np.eye(2), [6, 4], axis=0)
    np.testing.assert_allclose(self_training.class_shares(nearly_even, 0, chance=True), 0.5)


def test_shares_of_a_case_worked_by_hand():
    beliefs = np.repeat(np.eye(3), [24, 6, 0], axis=0)
    found = self_training.class_shares(beliefs, evenness=0.2)  # 1 + 2 imaginary ones in each.
    np.testing.assert_allclose(found, np.array([27, 9, 3]) / 39)


def test_offsets_are_the_most_probable_shift():
    rng = np.random.default_rng(8)
    log_odds, truth = rng.normal(size=(15, 4)), np.eye(4, dtype=bool)[rng.integers(2, size=15)]

    def loss(shift):
        return shift @ shift / 2 - log_softmax(log_odds + shift, axis=1)[truth].sum()

    expected = minimize(loss, np.zeros(4)).x
    np.testing.assert_allclose(self_training.offsets(log_odds, truth), expected, atol=0.01)


def test_caution_recovers_a_known_exaggeration():
    rng = np.random.default_rng(9)
    fair = rng.normal(0, 2, (4000, 4))
    favoured = (softmax(fair, axis=1).cumsum(axis=1) > rng.random((4000, 1))).argmax(axis=1)
    given = np.eye(4)[favoured]
    assert self_training.caution(given, given + 2.5 * fair) == pytest.approx(0.4, abs=0.02)


def test_slopes_are_logistic_regressions_with_a_column_for_each_label():
    rng = np.random.default_rng(10)
    signs = rng.normal(size=(2, 3000, 3))
    truth = rng.logistic(size=(3000, 3)) < 2 * signs[0] + 0.5 * signs[1] + [-3, -1, 0]
    design = np.hstack([signs.reshape(2, -1).T, np.tile(np.eye(3), (3000, 1))])
    expected = LogisticRegression(C=1e6, fit_intercept=False).fit(design, truth.ravel()).coef_[0]
    np.testing.assert_allclose(np.concatenate(labels.fit_slopes(signs, truth)), expected, atol=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_class_shares_save_a_lopsided_collection(seed):
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(3), [160, 20, 20])
    points = 3 * np.eye(3, 30)[truth] + rng.normal(size=(200, 30))
    scores = np.eye(3)[truth] + rng.normal(0, 0.7, (200, 3))
    scores /= source.deviation(scores)
    hat = hat_matrix(points @ points.T, Settings().penalty)
    outcomes = (
        scores,
        self_training.self_train(scores, hat, Settings(balance=False)),
        self_training.self_train(scores, hat),
    )
    given, even, estimated = ((s.argmax(axis=1) == truth).mean() for s in outcomes)
    assert estimated > max(given, even) + 0.1


def test_bayes_weights_are_scikit_learns_when_the_classes_are_of_one_size():
    half = random_features(20)[1].toarray()
    features = sparse.csr_array(np.vstack([half, half[:, ::-1]]))
    expected = MultinomialNB(alpha=0.1).fit(features, np.repeat([0, 1], 20)).feature_log_prob_
    found = source.bayes_weights(features, np.repeat(np.eye(2), 20, axis=0), 0.1)
    np.testing.assert_allclose(np.diff(found).ravel(), np.diff(expected, axis=0)[0], atol=1e-9)


def test_the_intercept_zeroes_the_average_document_and_leaves_unseen_words_alone():
    weights, average = np.array([[2.0, -2], [1, -1], [5, -5]]), np.array([1.0, 3, 0])
    found = source.with_intercept(weights, average)
    np.testing.assert_allclose(found, [[0.75, -0.75], [-0.25, 0.25], [5, -5]])


def test_a_crowd_of_like_documents_does_not_drown_a_few():
    features = sparse.csr_array(np.repeat(np.eye(3, dtype=np.float32), [90, 90, 4], axis=0))
    hat = Smoother(features, sparse.csr_array((3, 1), dtype=np.float32)).hat(3.5)
    few = np.arange(184) >= 180
    plain = hat_matrix((features @ features.T).toarray(), 3.5)
    assert (hat @ few)[-1] > 0.85 > 0.75 > (plain @ few)[-1]


def test_poor_vectors_get_no_say():
    rng = np.random.default_rng(4)
    truth, topic = np.arange(90) % 2, np.arange(60) % 2
    counts = sparse.csr_array(rng.poisson(np.where(truth[:, None] == topic, 0.3, 0.05)) * 1.0)
    good, poor = (
        source.Source(tuple(range(60)), counts, np.eye(2, dtype=bool)[truth], embedding)
        for embedding in (np.eye(2)[topic] + rng.normal(0, 0.1, (60, 2)), rng.normal(size=(60, 2)))
    )
    assert good.vector_quality(4) > 0.8
    assert poor.vector_quality(4) < 0.05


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


def test_the_index_finds_the_cosines_that_brute_force_does():
    words, queries = ["election", "electron", "football"], ["elections", "footballer", "zz"]

    def grams(word):
        return {f" {word} "[i : i + n] for n in (3, 4, 5) for i in range(len(word) + 3 - n)}

    holders = Counter(gram for word in words for gram in grams(word))

    def unit(word):
        weights = {gram: 1 + np.log(4 / (1 + holders[gram])) for gram in grams(word)}
        return {gram: x / np.linalg.norm([*weights.values()]) for gram, x in weights.items()}

    cosines = [
        [sum(x * unit(word).get(gram, 0) for gram, x in unit(query).items()) for word in words]
        for query in queries
    ]
    index = spelling.SpellingIndex(words, with_sounds=False, least=0.01)
    for rows in [0, 1, 2], [2, 1] * 1000, [1, 0] * 1000, [0] * 2000:  # Large batches are kept.
        found = index.look_alikes([queries[row] for row in rows])
        np.testing.assert_allclose(found.toarray(), np.power(cosines, 3)[rows], atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_wording_is_what_brute_force_finds(seed):
    rng = np.random.default_rng(seed)
    texts = [rng.choice(list("abc"), rng.integers(0, 9)).tolist() for _ in range(40)]
    runs = [[tuple(text[i : i + 3]) for i in range(len(text) - 2)] for text in texts]
    holders = Counter(run for each in runs for run in set(each))
    expected = []
    for text, own in zip(texts, runs, strict=True):
        covered = {i + j for i, run in enumerate(own) if holders[run] >= 5 for j in range(3)}
        expected.append([word for i, word in enumerate(text) if i not in covered])
    assert expected != texts
    assert find_wording(texts, length=3, sharers=5).removed(texts) == expected


def test_numbers_neither_break_a_run_nor_outlive_it():
    texts = ["7 paid 20 to you 1 rain 3", "snow 4 paid 1 500 to you"]
    tokens = [text.split() for text in texts]
    assert find_wording(tokens, 3, 2).removed(tokens) == [["rain", "3"], ["snow", "4"]]


def test_the_map_and_its_skill_are_scikit_learns():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(25, 4))
    outputs = inputs[:, :2] + rng.normal(size=(25, 2))
    matrix, skill = ridge_map(inputs, outputs, 3)
    np.testing.assert_allclose(matrix, Ridge(3).fit(inputs, outputs).coef_.T)
    held_out = cross_val_predict(Ridge(3), inputs, outputs, cv=LeaveOneOut())
    a, b = held_out - outputs.mean(axis=0), outputs - outputs.mean(axis=0)
    assert skill == pytest.approx((a * b).sum() / np.linalg.norm(a) / np.linalg.norm(b))
