"""The English model, on a tiny BERT with random weights that the test makes."""

import json
import shutil
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save_file
from scipy.special import erf, softmax

from cltc_lib import CrossLingualClassifier, cache, compare
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import DataUnavailable, InputError
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.transfer.adaptive import english
from cltc_lib.transfer.adaptive.bert import Bert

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
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    english._vectors.cache_clear()
    yield folder
    english._vectors.cache_clear()


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    """A loopback hub with the tiny model under every name. It can refuse with a ``status``."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.server.asked.append(self.path)
            *_, revision, file = self.path.split("/")
            exists = (folder / file).is_file()
            body = (folder / file).read_bytes() if exists else b""
            self.send_response(self.server.status if exists else 404)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", f'"{sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status = [], 200
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv(english.VARIABLE)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def cosines():
    """Of the words with each other, as a new process would find them."""
    english._vectors.cache_clear()
    matrix = english.english_vectors().matrix
    return matrix @ matrix.T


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
    ours = Bert({}, w, layers=1, heads=2).encode(np.array([ids]))
    np.testing.assert_allclose(ours[0], np.mean(outputs, 0), atol=2e-3)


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


def as_saved_with_a_classifier(folder):
    renamed = {"bert.embeddings.position_ids": np.arange(8), "cls.bias": np.ones(2, np.float32)}
    for name, array in random_bert().items():
        name = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        renamed[f"bert.{name}"] = array
    save_file(renamed, folder / "model.safetensors")


def in_f16(folder):
    halved = {name: array.astype(np.float16) for name, array in random_bert().items()}
    save_file(halved, folder / "model.safetensors")


def in_bf16(folder):
    """Written by hand: the length of the header, the header, the two high bytes of each number."""
    header, data = {}, b""
    for name, array in random_bert().items():
        high = array.astype("<f4").view(np.uint8).reshape(-1, 4)[:, 2:].tobytes()
        offsets = [len(data), len(data) + len(high)]
        header[name] = {"dtype": "BF16", "shape": array.shape, "data_offsets": offsets}
        data += high
    text = json.dumps(header).encode()
    (folder / "model.safetensors").write_bytes(len(text).to_bytes(8, "little") + text + data)


def without_vocab_txt(folder):
    (folder / "vocab.txt").unlink()
    ids = {piece: i for i, piece in enumerate(PIECES)}
    model = {"type": "WordPiece", "continuing_subword_prefix": "##", "vocab": ids}
    (folder / "tokenizer.json").write_text(json.dumps({"model": model}))


@pytest.mark.parametrize("save", [as_saved_with_a_classifier, in_f16, in_bf16, without_vocab_txt])
def test_the_same_model_saved_in_another_way_gives_the_same_vectors(save, folder):
    expected = cosines()
    save(folder)
    np.testing.assert_allclose(cosines(), expected, atol=0.02)
    weights = english._encoder(str(folder)).weights
    assert {array.dtype.name for array in weights.values()} == {"float32"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"model.safetensors": "half a download"}, "is damaged"),
        ({"model.safetensors": None}, "has no model.safetensors"),
        ({"vocab.txt": None}, "vocab.txt or tokenizer.json"),
        ({"vocab.txt": "\n".join([*PIECES, "more"])}, "is damaged"),
        ({"vocab.txt": None, "tokenizer.json": '{"model": {"type": "Unigram"}}'}, "WordPiece"),
        ({"config.json": '{"model_type": "roberta"}'}, "model_type is roberta"),
        ({"config.json": '{"hidden_act": "relu"}'}, "hidden_act is relu"),
    ],
)
def test_an_unusable_folder_is_refused_with_the_cause(files, message, folder):
    for name, text in files.items():
        (folder / name).unlink(missing_ok=True)
        if text is not None:
            (folder / name).write_text(text)
    with pytest.raises(InputError, match=message):
        english.english_vectors()


@pytest.mark.parametrize("kept_bytes", [0, 100])
def test_damaged_vectors_are_made_again(kept_bytes, folder):
    expected = cosines()
    (stored,) = cache.folder().rglob("*.npz")
    stored.write_bytes(stored.read_bytes()[:kept_bytes])
    np.testing.assert_array_equal(cosines(), expected)


def test_the_default_is_fetched_at_its_commits_and_then_needs_no_hub(hub, tmp_path, cltc):
    assert cltc("data fetch english").out == "english: ready\n"
    wanted = {f"/{name}/resolve/{commit}" for name, commit in english.REVISIONS.items()}
    assert {path.rpartition("/")[0] for path in hub.asked if "/resolve/" in path} == wanted
    hub.asked.clear()
    shutil.rmtree(tmp_path / "hub")
    assert english.english_vectors().words == ("goal", "match", "vote", "law")
    assert hub.asked == []


def test_a_model_on_the_hub_may_lack_vocab_txt(hub, folder):
    without_vocab_txt(folder)
    assert english.english_vectors().words == ("goal", "match", "vote", "law")


def test_a_damaged_download_is_fetched_again(hub, tmp_path):
    expected = cosines()
    shutil.rmtree(cache.folder())
    for weights in (tmp_path / "hub").rglob("snapshots/*/model.safetensors"):
        weights.write_bytes(b"half")
    np.testing.assert_array_equal(cosines(), expected)


@pytest.mark.parametrize(("status", "advice"), [(429, "wait a few minutes"), (503, "status 503")])
def test_a_refusal_stops_at_once_and_says_how_to_go_on(hub, status, advice):
    hub.status = status
    ways = "--source-vectors none.*source_vectors=None.*CLTC_ENGLISH_MODEL=none"
    with pytest.raises(DataUnavailable, match=f"{advice}.*{ways}"):
        english.english_vectors()
    assert len([path for path in hub.asked if "/resolve/" in path]) == 1
    hub.status = 200
    assert len(english.english_vectors()) == 4


@pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")
def test_offline_neither_training_nor_a_comparison_goes_on_without_the_model(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    pairs = [("goal", "gol"), ("law", "ley")]
    texts, labels = ["goal match", "vote law"] * 10, ["sport", "politics"] * 10
    with pytest.raises(DataUnavailable, match="connect to the internet once"):
        CrossLingualClassifier(pairs).fit(texts, labels, unlabelled=["gol", "ley"] * 15)

    truth = [(label,) for label in labels]
    target = Corpus([f"{word} {i}" for i, word in enumerate(["gol", "ley"] * 10)], truth, "es")
    benchmark = Benchmark("toy", Corpus(texts, truth, "en"), target, Dictionary.from_pairs(pairs))
    with pytest.raises(DataUnavailable, match="English model"):
        compare(["Adaptive"], benchmark)
