from dataclasses import replace

import numpy as np
import pytest

from cltc_book.chapters import changes
from cltc_lib import Benchmark
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.vectors import Vectors


@pytest.fixture
def benchmark():
    source = Corpus([f"linux no s{i}" for i in range(48)], [("abc"[i % 3],) for i in range(48)])
    target = Corpus([f"no linux t{i}" for i in range(30)], [("cccbba"[i % 6],) for i in range(30)])
    rows = np.random.default_rng(0).normal(size=(200, 100))
    vectors = Vectors(tuple(map(str, range(200))), rows).standardised()
    return Benchmark("made", source, target, Dictionary.from_pairs([("not", "no")]), vectors)


def test_short_documents_keep_their_splits(benchmark):
    short = changes.shortened(benchmark, 2)
    assert set(short.source.texts) == {"linux no"} and short.target.tokens[0] == ["no", "linux"]
    assert [x.test.groups for x in short.divided()] == [x.test.texts for x in benchmark.divided()]


def test_a_shared_string_goes_unless_the_dictionary_lists_it(benchmark):
    assert changes.without_shared(benchmark).target.tokens[0] == ["no", "t0"]


def test_noise_turns_a_vector_by_the_expected_angle(benchmark):
    benchmark = replace(benchmark, target_vectors=benchmark.source_vectors)
    noisy = changes.blurred(benchmark, 2.0)
    cosines = (noisy.source_vectors.matrix * benchmark.source_vectors.matrix).sum(axis=1)
    assert cosines.mean() == pytest.approx(5**-0.5, abs=0.02)
    assert not np.allclose(noisy.source_vectors.matrix, noisy.target_vectors.matrix)
