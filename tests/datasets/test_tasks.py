import numpy as np
import pytest

from cltc_lib import load_benchmark
from cltc_lib.datasets import tasks
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.vectors import Vectors

WORDS = ("rare", "énigme", "jeu", "numéro")


@pytest.fixture(autouse=True)
def small_vectors(debian, monkeypatch):
    monkeypatch.setattr(tasks, "word_vectors", lambda *_: Vectors(WORDS, np.eye(4)))
    monkeypatch.setattr(tasks, "study_dictionary", lambda *_: Dictionary.from_pairs([("a", "jeu")]))


@pytest.mark.parametrize("validation", [False, True])
def test_no_test_documents_original_is_trained_on(validation):
    benchmark = load_benchmark("debian-tags", "fr", validation=validation)
    splits = benchmark.divided(seed=3)
    assert set(benchmark.target.groups) <= set(benchmark.source.groups)
    assert sorted(g for x in splits for g in x.test.groups) == sorted(benchmark.target.groups)
    for split in splits:
        seen = {*split.source.groups, *split.native.groups, *split.unlabelled.groups}
        assert seen and not seen & set(split.test.groups)


def test_no_target_text_chooses_the_candidate_translations():
    assert load_benchmark("debian-tags", "fr").target_vectors.words == WORDS


def test_reuters_needs_its_folder():
    with pytest.raises(InputError, match="folder"):
        load_benchmark("rcv", "fr", folder="")
