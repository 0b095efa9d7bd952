import copy
from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from cltc_lib.corpus import Corpus, Counted, count, vocabulary


def test_counts_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    tokens = [rng.choice(list("abcdef"), size).tolist() for size in rng.integers(0, 9, 30)]
    expected = CountVectorizer(analyzer=list, vocabulary=list("dazb")).transform(tokens)
    np.testing.assert_array_equal(count(tokens, list("dazb")).toarray(), expected.toarray())


def test_the_vocabulary_is_by_frequency_and_then_alphabetical():
    assert vocabulary(["ccbbd", "aac"], min_count=2) == ("c", "a", "b")


def test_a_part_keeps_its_columns_in_step():
    corpus = Corpus(["One", "Two", "Three"], [("a",), ("a", "b"), ()], ids=["1", "2", "3"])
    assert corpus.tokens == [["one"], ["two"], ["three"]]
    for part in corpus.take([1, 2]), corpus.take(np.array([False, True, True])):
        assert (part.tokens, part.ids, part.groups) == ([["two"], ["three"]], ["2", "3"], [])
        assert part.indicator(["b", "z"]).tolist() == [[True, False], [False, False]]


def test_an_altered_copy_of_counted_tokens_is_counted_afresh():
    tokens = Corpus(["one two", "two"]).tokens
    assert count(tokens, ["two", "one"]).toarray().tolist() == [[1, 1], [1, 0]]
    altered = copy.deepcopy(tokens)
    altered[1].append("one")
    assert count(altered, ["two", "one"]).toarray().tolist() == [[1, 1], [1, 1]]


@pytest.mark.parametrize("seed", range(5))
def test_a_part_has_the_counts_of_its_own_documents(seed):
    rng = np.random.default_rng(seed)
    texts = [" ".join(rng.choice(list("abcdefghijklmnop"), rng.integers(4))) for _ in range(12)]
    whole = Corpus(texts, words=[text.split() for text in texts])
    part = whole.take(rng.integers(-12, 12, 8)).take(rng.integers(8, size=5))
    uses = Counter(" ".join(part.texts).split())
    words = vocabulary(part.tokens)
    assert words == tuple(sorted(uses, key=lambda word: (-uses[word], word)))
    expected = [[text.split().count(word) for word in words] for text in part.texts]
    assert count(part.tokens, words).toarray().tolist() == expected


@pytest.mark.parametrize(
    ("single", "double", "none", "multilabel"),
    [(700, 1, 0, False), (20, 1, 0, False), (19, 1, 0, True), (2, 1, 100, True), (0, 0, 3, False)],
)
def test_a_few_stray_second_labels_do_not_make_a_corpus_multilabel(
    single, double, none, multilabel
):
    labels = [("a",)] * single + [("a", "b")] * double + [()] * none
    assert Corpus(["text"] * len(labels), labels).multilabel is multilabel


def test_passages_are_counted_as_if_they_were_documents():
    whole = Counted([["c", "a"], ["a", "b", "a", "c"], [], ["d"]])
    for documents in (whole, whole.take([3, 1])):
        passages = [words[start : start + 2] for words in documents for start in (0, 2)]
        cut = documents.cut_into(passages)
        assert cut.tally.words == documents.tally.words
        assert (count(cut, "abcd") != count(passages, "abcd")).nnz == 0
