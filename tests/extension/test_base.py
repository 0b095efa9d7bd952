import tracemalloc

import numpy as np
import pytest

from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.extension import CCA, EXTENDERS, KNN, IterativeTransLP, Procrustes, RidgeReg, TransLP
from cltc_lib.extension.base import DEMO_SEARCH
from cltc_lib.vectors import Vectors

METHODS = [*EXTENDERS.values(), IterativeTransLP]
every_method = pytest.mark.parametrize("method", METHODS)
SPANISH = Vectors(
    ("agua", "pan", "niño", "mercado", "fútbol", "vacío"),
    np.array(
        [[1, 0, 0.5], [0, 1, -0.5], [0.25, 0.5, 1], [-1, 0.25, 0], [0.5, -1, 0.25], [0, 0, 0]]
    ),
)
ENGLISH = Vectors(
    ("void", "water", "bread", "child", "market", "football"),
    np.array([[0, 0], [1.5, -0.5], [-0.5, 1.5], [1.25, -0.5], [-1, 0.25], [0.75, -1.25]]),
)
PAIRS = list(zip(ENGLISH.words[1:], SPANISH.words, strict=False))


def weights(dictionary):
    return dict(zip(dictionary.pairs(), dictionary.weights.data, strict=True))


@pytest.mark.parametrize("method", [RidgeReg, CCA, Procrustes])
def test_a_rotation_is_recovered(method, languages):
    extended = method().fit(*languages()).extend(k=1, **DEMO_SEARCH)
    assert sum(s[1:] == t[1:] for s, t in extended.pairs()) >= 49


@pytest.mark.parametrize("method", [RidgeReg, CCA, TransLP, IterativeTransLP])
@pytest.mark.parametrize("k", [1, 4, 1000])
def test_extension_is_the_seed_and_the_best_positive_scores(method, k, languages, all_scores):
    seed, source, target = languages()
    fitted = method().fit(seed, source, target)
    scores = all_scores(fitted)
    scores /= np.diag(scores)[:25].mean() if issubclass(method, TransLP) else 1
    expected = np.where(scores >= np.sort(scores, axis=0)[-min(k, 60)], scores.clip(min=0), 0)
    expected[:, :25] = np.eye(60, 25)
    found = fitted.extend(k, **DEMO_SEARCH).matrix(source.words, target.words).toarray()
    np.testing.assert_allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize("method", [RidgeReg, CCA, TransLP, IterativeTransLP])
@pytest.mark.parametrize("override", [False, True])
def test_the_papers_direction_keeps_each_source_words_best(method, override, languages, all_scores):
    seed, source, target = languages()
    fitted = method().fit(seed, source, target)
    scores = all_scores(fitted)
    scores /= np.diag(scores)[:25].mean() if issubclass(method, TransLP) else 1
    expected = np.where(scores >= np.sort(scores, axis=1)[:, [-4]], scores.clip(min=0), 0)
    expected[:25] *= not override
    expected[range(25), range(25)] = 1
    found = fitted.extend(4, override=override)
    np.testing.assert_allclose(
        found.matrix(source.words, target.words).toarray(), expected, atol=1e-4
    )


@pytest.mark.parametrize("method", [RidgeReg, Procrustes, TransLP])
def test_per_source_word_the_limits_come_before_the_choice(method, languages):
    fitted = method().fit(*languages())
    limits = {"words": ["t44", "t31", "t2", "absent"], "source_words": ["s44", "s31", "absent"]}
    found = fitted.extend(1, **limits)
    assert set(found.pairs()) == {("s2", "t2"), ("s31", "t31"), ("s44", "t44")}


def test_procrustes_ranks_target_words_by_csls(languages):
    seed, source, target = languages(noise=0.6)
    fitted = Procrustes(neighbours=3).fit(seed, source, target)
    cosines = source.matrix @ fitted.map_ @ target.matrix.T
    csls = 2 * cosines - np.sort(cosines, axis=0)[-3:].mean(axis=0)
    best, found = fitted.search_targets(np.arange(60), 2)
    np.testing.assert_array_equal(best, np.argsort(-csls, axis=1)[:, :2])
    np.testing.assert_allclose(found, np.take_along_axis(cosines, best, 1), atol=1e-5)


def test_knn_in_the_papers_direction_keeps_every_link(languages, all_scores):
    seed, source, target = languages()
    fitted = KNN(neighbours=3).fit(seed, source, target)
    found = fitted.extend(1).matrix(source.words, target.words)
    np.testing.assert_array_equal(found.toarray(), all_scores(fitted))


@every_method
def test_words_select_from_the_whole_extension(method, languages):
    fitted = method().fit(*languages())
    whole = weights(fitted.extend(3, **DEMO_SEARCH))
    found = weights(fitted.extend(3, ["t40", "t2", "absent", "t40"], **DEMO_SEARCH))
    assert found == pytest.approx({p: w for p, w in whole.items() if p[1] in ("t2", "t40")})
    assert len(fitted.extend(words=[])) == 0


@every_method
def test_source_words_limit_the_candidates_but_not_the_seed(method, languages):
    seed, source, target = languages()
    fitted = method().fit(seed, source, target)
    allowed = ["s44", "s7", "s31", "absent"]
    expected = {
        pair: weight
        for pair, weight in weights(fitted.extend(60, **DEMO_SEARCH)).items()
        if pair[0] in allowed or pair in seed.pairs()
    }
    found = fitted.extend(3, source_words=allowed, **DEMO_SEARCH)
    assert weights(found) == pytest.approx(expected, abs=1e-5)
    assert fitted.extend(source_words=[]).pairs() == seed.pairs()


@every_method
def test_a_pair_without_vectors_is_reported_and_still_translates(method):
    seed = Dictionary.from_pairs([*PAIRS, ("cloud", "nube")], [1, 1, 1, 1, 0.25, 0.5])
    fitted = method().fit(seed, ENGLISH, SPANISH)
    assert fitted.unused_ == [("cloud", "nube")]
    assert weights(seed).items() <= weights(fitted.extend()).items()


@every_method
@pytest.mark.parametrize("size", [1, 2, 4])
def test_unequal_dimensions_work_and_zero_vectors_are_never_offered(method, size, all_scores):
    fitted = method().fit(Dictionary.from_pairs(PAIRS[:size]), ENGLISH, SPANISH)
    extended = fitted.extend(k=10)
    assert "void" not in extended.source and "vacío" not in extended.target
    assert np.isfinite(all_scores(fitted)).all() and (extended.weights.data > 0).all()


def test_a_seed_that_no_vector_covers_is_refused():
    with pytest.raises(InputError, match="0 of 5 .* 5 do.*swapped"):
        RidgeReg().fit(Dictionary.from_pairs(PAIRS).swapped(), ENGLISH, SPANISH)
    with pytest.raises(InputError, match="0 of 1 .*two languages"):
        RidgeReg().fit(Dictionary.from_pairs([("void", "vacío")]), ENGLISH, SPANISH)


@pytest.mark.parametrize(
    ("method", "setting", "value"),
    [
        (RidgeReg, "penalty", -1),
        (CCA, "penalty", float("nan")),
        (TransLP, "gamma", -1),
        (TransLP, "rank", 0),
        (KNN, "direction", "up"),
        (KNN, "neighbours", 0),
        (Procrustes, "pool", 0),
        (IterativeTransLP, "loss", "hinge"),
        (IterativeTransLP, "negatives", 0),
    ],
)
def test_an_impossible_setting_is_named(method, setting, value, languages):
    with pytest.raises(InputError, match=f"{setting} must be"):
        method(**{setting: value}).fit(*languages())


@every_method
def test_refitting_forgets_the_last_fit_and_leaves_the_vectors_alone(method, languages):
    used, data = method().fit(*languages(seed=1)), languages()
    used.extend()
    before = data[1].matrix.copy()
    assert weights(used.fit(*data).extend()) == weights(method().fit(*data).extend())
    np.testing.assert_array_equal(data[1].matrix, before)


@pytest.mark.parametrize("method", EXTENDERS.values())
def test_no_vocabulary_by_vocabulary_matrix_is_formed(method, languages):
    seed, source, target = languages(20_000, 20_000)
    tracemalloc.start()
    method().fit(seed, source, target).extend(words=target.words[:500], **DEMO_SEARCH)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000**2 / 2
