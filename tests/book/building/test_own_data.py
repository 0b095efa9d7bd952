"""A chapter's parameters and benchmark, when a reader gives files."""

import pytest

from cltc_book.building import own_data, parameters, sources
from cltc_lib import datasets
from cltc_lib.errors import InputError

FILES = {
    "labelled_file": "english.tsv",
    "target_file": "spanish_labelled.tsv",
    "dictionary_file": "words.tsv",
}


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch, cltc):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    cltc("example .")


def resolve(**given):
    return parameters.resolve(sources.notebook_path("own_method"), given)


@pytest.mark.parametrize(("given", "code"), [("pt", "pt"), (["hau"], "hau"), (False, "no")])
def test_with_files_the_language_is_any_code(given, code):
    assert resolve(languages=given, **FILES)["languages"] == [code]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"languages": "pt"}, "also give files of your own: -p labelled_file FILE"),
        ({"languages": "pt", "labelled_file": "english.tsv"}, "as -p target_file FILE"),
        ({"languages": "pt", **FILES, "target_file": "lost.tsv"}, "there is no file 'lost.tsv'"),
        (FILES, "as in: -p languages pt"),
        ({"languages": "es,fr", **FILES}, "the one code of their language"),
        ({"languages": "Portuguese", **FILES}, "is not a language code"),
    ],
)
def test_a_fault_says_what_to_give(given, message):
    with pytest.raises(InputError, match=message):
        resolve(**given)


def test_trained_vectors_know_the_words_of_the_untested_documents_and_no_others(monkeypatch):
    monkeypatch.setattr(datasets, "pretrained_available", lambda language: False)
    benchmark, account = own_data.load(FILES | {"languages": ["hau"], "vectors": "pretrained"})
    tested = [text for split in benchmark.divided() for text in split.test.texts]
    documents = zip(benchmark.target.texts, benchmark.target.tokens, strict=True)
    untested = [word for text, words in documents if text not in tested for word in words]
    assert len(set(tested)) == len(tested) == pytest.approx(len(benchmark.target) / 2, abs=4)
    assert set(benchmark.target_vectors.words) == set(untested)
    assert f"trained on the {len(untested)} words of your untested documents" in account


def test_too_few_target_documents_are_refused(tmp_path):
    lines = (tmp_path / "spanish_labelled.tsv").read_text("utf-8").splitlines(keepends=True)
    (tmp_path / "spanish_labelled.tsv").write_text("".join(lines[:5]), "utf-8")
    with pytest.raises(InputError, match="too few"):
        own_data.load(FILES | {"languages": ["es"]})


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [(2000, [0.01, 0.1, 1]), (300, [0.1, 0.25, 0.5, 1]), (80, [0.25, 0.5, 1]), (12, [0.5, 1])],
)
def test_shares_suit_the_length_of_the_list(pairs, expected):
    assert own_data.shares([0.01, 0.1, 1], pairs) == expected
