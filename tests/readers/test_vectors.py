import gzip
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.vectors import from_keyed_vectors, read_vectors

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = {
    "agua": [1, 0, 0.5],
    "pan": [0, 1, -0.5],
    "niño": [0.25, 0.5, 1],
    "mercado": [-1, 0.25, 0],
    "fútbol": [0.5, -1, 0.25],
}
ENGLISH = {
    "water": [1.5, -0.5],
    "bread": [-0.5, 1.5],
    "child": [1.25, -0.5],
    "market": [-1, 0.25],
    "football": [0.75, -1.25],
}
ONE = np.ones(2, "<f4").tobytes()


def table(path, **options):
    vectors = read_vectors(path, **options)
    assert vectors.matrix.dtype == np.float32
    return dict(zip(vectors.words, vectors.matrix.tolist(), strict=True))


@pytest.mark.parametrize(
    "name",
    ["clean.vec", "no_header.txt", "bom_crlf.vec", "trailing_space.vec", "tabs.vec"]
    + ["binary.bin", "binary_no_newlines.bin"],
)
def test_sample_files_that_equal_the_clean_one(inputs, name):
    assert list(table(inputs / "vectors" / name).items()) == list(CLEAN.items())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("space_in_token.vec", CLEAN | {"agua dulce": [0.5] * 3}),
        ("null_nan_words.vec", CLEAN | {"null": [0.5] * 3, "nan": [0.25] * 3}),
        ("english_2d.vec", ENGLISH),
    ],
)
def test_sample_files_with_other_words(inputs, name, expected):
    assert table(inputs / "vectors" / name) == expected


@pytest.mark.parametrize(
    ("name", "message", "more"),
    [
        ("count_too_high.vec", "6 words declared, 5 found", {}),
        ("count_too_low.vec", "4 words declared, 5 found", {}),
        ("duplicate_word.vec", "'pan' .line 5", {}),
        ("zero_vector.vec", "'vacío'", {}),
        ("nbsp_token.vec", "blank", {"10\xa0000": [0.5] * 3}),
        ("cut_utf8_word.bin", "entry 3", {}),
    ],
)
def test_sample_files_with_a_warning(inputs, name, message, more):
    with pytest.warns(InputWarning, match=f"{name}.*{message}"):
        assert table(inputs / "vectors" / name) == CLEAN | more


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cut_last_row.vec", "line 6: 3 numbers expected and 1 found"),
        ("nan_value.vec", "line 4.*niño"),
    ],
)
def test_sample_files_that_are_refused(inputs, name, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read_vectors(inputs / "vectors" / name)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("2024 1 2\n#  3 4\n. . . 5 6", {"2024": [1, 2], "#": [3, 4], ". . .": [5, 6]}),
        ("windows 10\t1\t2\na\t3 4", {"windows 10": [1, 2], "a": [3, 4]}),
        ("2 2\n  7 1 2\n  a 3e0 +4", {"7": [1, 2], "a": [3, 4]}),
    ],
)
def test_awkward_words(save, content, expected):
    assert table(save("a.txt", content + "\n")) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("2 2\na 1 2\nb 1 2 3", "line 3: 2 numbers expected and 3 found"),
        ("2 3\na 1 2\nb 1 2", "line 2: 3 numbers expected and 2 found"),
        ("1 2\na 0,5 1,5", "line 2: 2 numbers expected and 0 found"),
        ("a 1 2\nb 1 1e60", "line 2.*not finite"),
        ("99999999999 300\n", "line 1.*past the limit"),
        (b"1 999999999\na " + ONE, "line 1.*outside the limits"),
        (b"2 2\na " + ONE + b"b " + ONE[:5], "entry 2.*cut or damaged"),
        ("water\tagua", "line 1: 0 dimensions"),
        ("", "no vectors"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0", "fastText model"),
        (pickle.dumps({}), "pickle"),
        (gzip.compress(b"a 1 2", mtime=0), "end its name in .gz"),
    ],
)
def test_refusals(save, content, message):
    with pytest.raises(InputError, match=f"a.vec.*{message}"):
        read_vectors(save("a.vec", content))


def test_a_file_that_may_be_cut_inside_a_number_is_warned_of(save):
    with pytest.warns(InputWarning, match="may be cut: line 2"):
        assert table(save("a.vec", "a 1 2.25\nb 3 4.")) == {"a": [1, 2.25], "b": [3, 4]}


def test_a_limit_stops_before_a_later_fault(save):
    assert table(save("a.vec", b"9 2\na 1 2\nb 3 4\n\xff 5"), limit=2) == {"a": [1, 2], "b": [3, 4]}
    assert table(save("a.bin", b"9 2\na " + ONE + b"cut"), limit=1) == {"a": [1, 1]}
    with pytest.raises(InputError, match="at least 1"):
        read_vectors(save("a.vec", "a 1 2"), limit=0)


@pytest.mark.parametrize("name", ["a.vec", "a.txt.gz", "a.bin", "a.bin.gz", "a.w2v"])
def test_what_gensim_writes_comes_back(tmp_path, name):
    rng, binary = np.random.default_rng(0), name not in ("a.vec", "a.txt.gz")
    for size, dimensions in [(1, 2), (450, 7), (1000, 300) if name == "a.bin" else (9, 300)]:
        words = [f"{rng.choice(list('añж#'))}{i}" for i in range(size)]
        kv = KeyedVectors(dimensions)
        kv.add_vectors(words, rng.normal(size=(size, dimensions)))
        kv.save_word2vec_format(
            str(tmp_path / name), binary=binary, write_header=".txt" not in name
        )
        for read in read_vectors(tmp_path / name), from_keyed_vectors(kv):
            assert list(read.words) == words
            np.testing.assert_array_equal(read.matrix, kv.vectors)


def test_keyed_vectors_are_normalised_and_limited():
    kv = KeyedVectors(2)
    kv.add_vectors(["Ўзбек", "o‘zbek", "va", "bu"], np.arange(1, 9).reshape(4, 2))
    with pytest.warns(InputWarning, match="entry 2"):
        read = from_keyed_vectors(kv, "uz", limit=2)
    assert (read.words, read.matrix.tolist()) == (("o'zbek", "va"), [[1, 2], [5, 6]])
