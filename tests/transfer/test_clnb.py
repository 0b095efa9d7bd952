import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB

from cltc_lib.classifiers.naive_bayes import NaiveBayes, fit_naive_bayes
from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.extension import RidgeReg
from cltc_lib.transfer.clnb import DEMO, fit_clnb, fit_untranslated, translate, translation_table
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

HAUSA = Path(os.environ.get("CLTC_XU_HAUSA") or "no such folder")
NEWS = Corpus(["goal goal match", "vote law"], [("sport",), ("politics",)])


def news_task(*pairs):
    return Task(NEWS, Dictionary.from_pairs(pairs), Corpus([]), NEWS.classes)


@pytest.mark.parametrize("multilabel", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_under_an_identity_dictionary_clnb_is_multinomial_nb(seed, multilabel):
    rng = np.random.default_rng(seed)
    texts = [" ".join(rng.choice([f"w{i}" for i in range(20)], 8)) for _ in range(30)]
    labels = [("abc"[i % 3], *["d"] * (multilabel and i < 9)) for i in range(30)]
    corpus = Corpus(texts, labels)
    identity = Dictionary.from_pairs((word, word) for word in vocabulary(corpus.tokens))
    task = Task(corpus, identity, Corpus([]), corpus.classes, multilabel)
    counts = CountVectorizer().fit_transform(texts)
    if multilabel:
        peer = OneVsRestClassifier(MultinomialNB()).fit(counts, task.truth)
    else:
        peer = MultinomialNB().fit(counts, task.truth.argmax(axis=1))
    for scorer in fit_clnb(task), fit_untranslated(task):
        scores = scorer.scores(corpus.tokens)
        found = 1 / (1 + np.exp(-scores)) if multilabel else softmax(scores, axis=1)
        np.testing.assert_allclose(found, peer.predict_proba(counts))


def test_the_table_clips_negative_similarities_and_leaves_empty_rows():
    table = translation_table(sparse.csr_array([[3.0, 1.0, -5.0], [0, 0, 0], [-1.0, 0, 0]]))
    np.testing.assert_allclose(table.toarray(), [[0.75, 0.25, 0], [0, 0, 0], [0, 0, 0]])


def test_translation_worked_by_hand():
    source = NaiveBayes(np.array([[0.5], [0.3], [0.2]]), np.ones(1), multilabel=False)
    table = sparse.csr_array([[0.8, 0.2], [0, 1], [0, 0]])
    np.testing.assert_allclose(translate(source, table, 0).likelihood, [[0.5], [0.5]])
    table = sparse.csr_array([[1.0, 0], [1, 0], [0, 0]])
    np.testing.assert_allclose(translate(source, table, 0.2).likelihood, [[0.9], [0.1]])


@pytest.mark.parametrize("floor", [0, 0.3])
def test_translating_all_categories_at_once_is_translating_each_binary_model(floor):
    rng = np.random.default_rng(0)
    counts, truth = sparse.csr_array(rng.poisson(0.5, (30, 12))), rng.random((30, 4)) < 0.3
    table = translation_table(sparse.csr_array(rng.normal(-1, 1, (12, 9))))
    documents = sparse.csr_array(rng.poisson(1, (5, 9)) * (table.sum(axis=0) > 0))
    together = translate(fit_naive_bayes(counts, truth, True), table, floor).scores(documents)
    for column, labels in zip(together.T, truth.T, strict=True):
        alone = translate(fit_naive_bayes(counts, np.c_[~labels, labels]), table, floor)
        np.testing.assert_allclose(column, np.diff(alone.scores(documents)).ravel())


def test_a_sample_that_translates_nothing_leaves_the_priors():
    model = fit_naive_bayes(sparse.csr_array(np.eye(3)), np.array([[True], [True], [False]]), True)
    scores = translate(model, sparse.csr_array((3, 0))).scores(sparse.csr_array((1, 0)))
    np.testing.assert_allclose(scores, [[np.log(2)]])


def test_phrases_and_words_with_no_translation_change_nothing():
    pairs = [("goal", "but"), ("law", "loi")]
    plain = fit_clnb(news_task(*pairs))
    more = fit_clnb(news_task(*pairs, ("goal", "ligne de but"), ("cheese", "fromage")))
    np.testing.assert_allclose(more.scores([["but", "fromage", "xyz"]]), plain.scores([["but"]]))
    assert not more.knows("fromage") and more.translations("fromage") == []


def test_extension_reaches_a_word_outside_the_dictionary_through_a_training_word():
    matrix = np.array([[1, 0], [0, 1], [0.9, 0.1], [0.8, 0.2]], dtype=np.float32)
    task = replace(
        news_task(("goal", "but"), ("law", "loi")),
        source_vectors=Vectors(("goal", "law", "match", "tie"), matrix),
        target_vectors=Vectors(("but", "loi", "partie", "nul"), matrix[:, ::-1].copy()),
    )
    scorer = fit_clnb(task, RidgeReg(), k=1, **DEMO)
    assert task.classes[scorer.scores([["nul"]]).argmax()] == "sport"
    assert [word for word, _ in scorer.translations("nul")] == ["match"]


def test_unusable_input_is_refused():
    with pytest.raises(InputError, match="translates no single word"):
        fit_clnb(news_task(("cheese", "fromage")))
    with pytest.raises(InputError, match="needs word vectors"):
        fit_clnb(news_task(("goal", "but")), RidgeReg())
    with pytest.raises(InputError, match="smoothing"):
        fit_clnb(news_task(("goal", "but")), smoothing=0)
    with pytest.raises(InputError, match="floor"):
        fit_clnb(news_task(("goal", "but")), floor=-1)


@pytest.mark.skipif(not HAUSA.is_dir(), reason="CLTC_XU_HAUSA names no folder")
@pytest.mark.parametrize(("extend", "macro", "micro"), [(0, 0.433, 0.621), (1, 0.466, 0.646)])
def test_the_reference_figures_on_the_first_authors_hausa_data(extend, macro, micro):
    """The demo's recipe: a floor of 1 over the whole target vocabulary, translated or not."""
    english, hausa, given, extended = (
        sparse.csr_array(sparse.load_npz(HAUSA / f"{name}.npz"))
        for name in ("english_counts", "hausa_counts", "dictionary_given", "dictionary_extended")
    )
    train, test = (
        pd.get_dummies(pd.read_table(HAUSA / f"{name}_labels.tsv")["label"]).to_numpy()
        for name in ("english", "hausa")
    )
    table = translation_table(given + extend * extended.multiply(given.sum(axis=0) == 0).tocsr())
    predicted = translate(fit_naive_bayes(english, train), table, 1).scores(hausa).argmax(axis=1)
    found = [f1_score(test.argmax(axis=1), predicted, average=kind) for kind in ("macro", "micro")]
    assert found == pytest.approx([macro, micro], abs=0.005)
