"""The English model, on a tiny BERT with random weights that the test makes."""

import json
import shutil

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import erf, softmax

from cltc_lib import CrossLingualClassifier
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.transfer.adaptive import english
from cltc_lib.transfer.adaptive.bert import encode

PIECES = ["[CLS]", "[SEP]", "goal", "match", "vote", "law", "##s", "!"]
WIDTH = 8


def random_bert():
    rng = np.random.default_rng(0)
    shapes = {f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
    shapes |= {"attention.output.dense": (WIDTH, WIDTH), "attention.output.LayerNorm": (WIDTH,)}
    shapes |= {"intermediate.dense": (12, WIDTH), "output.dense": (WIDTH, 12)}
    shapes |= {"output.LayerNorm": (WIDTH,)}
    shapes = {f"encoder.layer.0.{name}": shape for name, shape in shapes.items()}
    shapes |= {"embeddings.LayerNorm": (WIDTH,)}
    for part in "word", "position", "token_type":
        shapes[f"embeddings.{part}_embeddings"] = len(PIECES), WIDTH
    arrays = {f"{name}.weight": rng.normal(0, 0.5, shape) for name, shape in shapes.items()}
    arrays |= {f"{name}.bias": rng.normal(0, 0.5, shape[0]) for name, shape in shapes.items()}
    return {name: array.astype(np.float32) for name, array in arrays.items()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "model"
    folder.mkdir()
    save_file(random_bert(), folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\n".join(PIECES))
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(shape))
    monkeypatch.setenv(english.VARIABLE, str(folder))
    monkeypatch.setattr(huggingface_hub, "cached_assets_path", lambda *_: tmp_path)
    english._vectors.cache_clear()
    return folder


def test_the_forward_pass_is_berts_written_out_one_token_at_a_time():
    w, ids = random_bert(), [0, 3, 1]

    def affine(name, x):
        return w[f"encoder.layer.0.{name}.weight"] @ x + w[f"encoder.layer.0.{name}.bias"]

    def norm(name, x):
        return (x - x.mean()) / x.std() * w[f"{name}.LayerNorm.weight"] + w[
            f"{name}.LayerNorm.bias"
        ]

    word, place, kind = (
        w[f"embeddings.{part}_embeddings.weight"] for part in ("word", "position", "token_type")
    )
    tokens = [norm("embeddings", word[j] + place[i] + kind[0]) for i, j in enumerate(ids)]
    q, k, v = (
        np.array([affine(f"attention.self.{part}", x) for x in tokens])
        for part in ("query", "key", "value")
    )
    outputs = []
    for i, x in enumerate(tokens):
        heads = [softmax(k[:, h] @ q[i, h] / 2) @ v[:, h] for h in (slice(4), slice(4, 8))]
        x = x + affine("attention.output.dense", np.concatenate(heads))
        x = norm("encoder.layer.0.attention.output", x)
        wide = affine("intermediate.dense", x)
        x = x + affine("output.dense", wide * (1 + erf(wide / 2**0.5)) / 2)
        outputs.append(norm("encoder.layer.0.output", x))
    np.testing.assert_allclose(encode(np.array([ids]), w, 1, 2)[0], np.mean(outputs, 0), atol=2e-3)


def test_a_folder_gives_a_vector_for_each_whole_word(folder):
    vectors = english.english_vectors()
    assert vectors.words == ("goal", "match", "vote", "law")
    np.testing.assert_allclose(np.linalg.norm(vectors.matrix, axis=1), 1, atol=0.01)


def test_two_encoders_give_the_mean_of_their_cosines(folder, monkeypatch):
    other = shutil.copytree(folder, folder.with_name("other"))
    save_file({name: -x for name, x in random_bert().items()}, other / "model.safetensors")
    found = []
    for setting in folder, other, f"{folder}, {other}":
        monkeypatch.setenv(english.VARIABLE, str(setting))
        matrix = english.english_vectors().matrix
        found.append(matrix @ matrix.T)
    assert np.abs(found[0] - found[1]).max() > 0.05
    np.testing.assert_allclose(found[2], (found[0] + found[1]) / 2, atol=0.01)


@pytest.mark.parametrize(
    ("options", "used"),
    [
        ({}, True),
        ({"source_language": "eng"}, True),
        ({"source_vectors": "none"}, False),
        ({"source_language": "sw"}, False),
    ],
)
@pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")
def test_training_says_whether_it_used_the_model(folder, options, used):
    classifier = CrossLingualClassifier([("goal", "gol"), ("law", "ley")], **options)
    classifier.fit(
        ["goal match", "vote law"] * 10, ["sport", "politics"] * 10, unlabelled=["gol"] * 30
    )
    assert any("English model" in line for line in classifier._model.report) == used


def test_an_incomplete_or_damaged_folder_is_named(folder):
    (folder / "model.safetensors").write_bytes(b"half a download")
    with pytest.raises(InputError, match="damaged"):
        english.english_vectors()
    (folder / "vocab.txt").unlink()
    with pytest.raises(InputError, match=r"has no vocab\.txt"):
        english.english_vectors()


def test_offline_there_is_a_warning_and_no_vectors(folder, monkeypatch):
    def offline(*_):
        raise ConnectionError

    monkeypatch.delenv(english.VARIABLE)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.warns(InputWarning, match="could not be fetched"):
        assert english.english_vectors() is None
