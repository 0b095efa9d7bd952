import os

import numpy as np
import pytest

from cltc_lib import cache, datasets, embedding
from cltc_lib.datasets import pretrained, vectors
from cltc_lib.errors import DataUnavailable, InputError

TOKENS = [["red", "wine"], ["white", "wine"], ["red", "rose"]]


@pytest.fixture
def trainings(monkeypatch):
    """The trainings that really run. A quick stand-in takes gensim's place."""
    calls = []

    def train(tokens, **settings):
        calls.append(settings)
        words = tuple(sorted({word for text in tokens for word in text}))
        return embedding.Vectors(words, np.eye(len(words), dtype=np.float32))

    monkeypatch.setattr(embedding, "train_vectors", train)
    return calls


def test_text_vectors_are_trained_again_only_for_other_text_or_settings(trainings):
    first, again = (datasets.text_vectors(TOKENS, seed=1) for _ in range(2))
    assert first.words == again.words == ("red", "rose", "white", "wine")
    np.testing.assert_allclose(again.matrix.mean(axis=0), 0, atol=1e-7)
    datasets.text_vectors(TOKENS, seed=2)
    datasets.text_vectors([["red"], ["wine", "white", "wine"], ["red", "rose"]], seed=2)
    assert trainings == [{"seed": 1}, {"seed": 2}, {"seed": 2}]


def test_trained_vectors_see_only_the_embedding_text(debian, trainings, forget):
    expected = ("files", "free", "library", "open", "save")
    assert datasets.word_vectors("en", "trained", None).words == expected
    forget()
    assert datasets.word_vectors("en", "trained", 2).words == expected[:2]
    assert len(trainings) == 1


@pytest.fixture
def own(tmp_path):
    (tmp_path / "en.vec").write_text("4 2\nhome 1 0\nhouse 0 2\ngame 1 1\nsave 3 1\n")
    (tmp_path / "fr.vec").write_text("3 2\nMaison 1 0\nsauver 0 2\nchat 2 1\n")
    return tmp_path


def test_own_vectors_come_from_a_folder_or_a_pattern(own):
    for name in str(own), str(own / "{language}.vec"):
        found = datasets.word_vectors("fr", name, 2)
        assert found.words == ("maison", "sauver")
        np.testing.assert_allclose(found.matrix, np.array([[1, -1], [-1, 1]]) / 2**0.5, atol=1e-6)
    with pytest.raises(InputError, match=r"de\.vec: no such file"):
        datasets.word_vectors("de", str(own))


def test_the_study_dictionary_keeps_the_commonest_covered_pairs(debian, own, monkeypatch, forget):
    covered = [("home", "maison"), ("house", "maison"), ("save", "sauver")]
    assert datasets.study_dictionary("fr", str(own)).pairs() == covered
    forget()
    monkeypatch.setitem(vectors.STUDY_SIZES, "fr", 2)
    assert datasets.study_dictionary("fr", str(own)).pairs() == covered[:2]


def test_pretrained_words_follow_key_order_and_the_first_spelling(tmp_path, monkeypatch):
    folder = tmp_path / "tiny_model/tiny_model-1.0/vocab"
    folder.mkdir(parents=True)
    (tmp_path / "tiny_model/__init__.py").touch()
    with (folder / "vectors").open("wb") as stream:
        np.save(stream, np.arange(10, dtype=np.float32).reshape(5, 2))
    keys = [",", "Haus", "und", "haus", "1999", "E-Mail", "Bau", "alt"], [0, 3, 1, 2, 0, 0, 3, 4]
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(pretrained, "_keys", lambda _: keys)
    found = pretrained.pretrained_vectors("de", 3, "tiny_model")
    assert found.words == ("haus", "und", "bau")
    assert found.matrix.tolist() == [[6, 7], [2, 3], [6, 7]]


def test_missing_pretrained_vectors_name_the_cure(monkeypatch):
    monkeypatch.setitem(pretrained.MODELS, "fr", "absent_model")
    assert not datasets.pretrained_available("fr")
    with pytest.raises(DataUnavailable, match="spacy-model-absent_model"):
        datasets.word_vectors("fr", "pretrained")
    assert cache.digests() == {}


def test_auto_is_trained_where_nothing_pretrained_is_installed(debian, trainings, monkeypatch):
    monkeypatch.setitem(pretrained.MODELS, "en", "absent_model")
    assert datasets.word_vectors("en", "auto") is datasets.word_vectors("en", "trained", 20_000)


def test_an_edited_file_of_vectors_is_read_again(debian, own):
    assert ("save", "sauver") in datasets.study_dictionary("fr", str(own)).pairs()
    (own / "fr.vec").write_text("2 2\nmaison 1 0\nchat 2 1\n")
    os.utime(own / "fr.vec", (0, 0))
    assert datasets.study_dictionary("fr", str(own)).target == ("maison",)
