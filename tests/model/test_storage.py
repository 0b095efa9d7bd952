import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cltc_lib import limits, text
from cltc_lib.errors import InputError
from cltc_lib.model import storage
from cltc_lib.transfer.encoder_model import SentenceEncoder

# Never regenerate these files: they are the promise that old models open.
HERE = Path(__file__).parent
EXPECTED = {
    f"{folder.name}/{name}": cases
    for folder in sorted(HERE.glob("version*"))
    for name, cases in json.loads((folder / "expected.json").read_bytes()).items()
}
STORED = HERE / "version1" / "translated.cltc"


@pytest.mark.parametrize("name", EXPECTED)
def test_stored_models_still_predict_what_they_did(name, monkeypatch):
    def made_up(_, texts):
        return np.array([[len(text) / 100, 1] for text in texts])

    monkeypatch.setattr(SentenceEncoder, "__call__", made_up)
    model = storage.load(HERE / name)
    for case in EXPECTED[name]:
        prediction, reasons = model.explain(case["text"], 2)
        assert list(prediction.labels) == case["labels"]
        assert prediction.known_words == case["known_words"]
        assert prediction.probabilities == pytest.approx(case["probabilities"], abs=1e-5)
        assert {each.word: list(each.translations) for each in reasons} == case["reasons"]


def test_every_kind_has_a_stored_model():
    paths = HERE.glob("version*/*.cltc")
    stored = "".join(zipfile.Path(path, "model.json").read_text() for path in paths)
    assert [kind for kind in storage._KINDS if f'"kind": "{kind}"' not in stored] == []


def test_only_a_file_of_format_1_gets_the_old_defaults(tmp_path):
    old = storage.load(HERE / "version1" / "adaptive.cltc")
    storage.save(old, tmp_path / "again")
    for model in (old, storage.load(tmp_path / "again")):
        assert (model.tokeniser, model.scorer.stem_limit) == (1, 100)
    assert type(old).tokeniser == text.VERSION and type(old.scorer).stem_limit is None


def test_equal_models_give_equal_bytes_and_no_pickle(tmp_path):
    for name in "ab":
        storage.save(storage.load(STORED), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    first, *others = zipfile.ZipFile(tmp_path / "a").namelist()
    assert first == "model.json" and all(name.startswith("arrays/") for name in others)


def test_a_failed_save_leaves_the_old_model(tmp_path, monkeypatch):
    model = storage.load(STORED)
    (tmp_path / "model").write_text("old")
    with pytest.raises(InputError, match="not a number"):
        storage.save(replace(model, shares=model.shares * np.nan), tmp_path / "model")
    with pytest.raises(InputError, match="folder does not exist"):
        storage.save(model, tmp_path / "missing" / "model")
    monkeypatch.setattr(limits, "MODEL_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        storage.save(model, tmp_path / "model")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def edited(folder, path, value):
    """A copy of the stored model with one value of its description, or one array, replaced."""
    with zipfile.ZipFile(STORED) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    node = description = json.loads(members["model.json"])
    *parents, last = path.split(".")
    for key in parents:
        node = node[key]
    if callable(value):
        name = node[last]["member"]
        members[name] = value(np.frombuffer(members[name], node[last]["type"])).tobytes()
    else:
        node[last] = value
    members["model.json"] = json.dumps(description)
    with zipfile.ZipFile(folder / "edited.cltc", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return folder / "edited.cltc"


def test_a_newer_version_is_named(tmp_path):
    assert storage.load(edited(tmp_path, "version", 1)).classes
    with pytest.raises(InputError, match="edited.cltc: .* version 5, .* up to 4; upgrade"):
        storage.load(edited(tmp_path, "version", 5))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("version", "1"),
        ("format", "other"),
        ("model", None),
        ("model.classes", ["a", "b"]),
        ("model.language", "no such code"),
        ("model.multilabel", "yes"),
        ("model.scorer", 3),
        ("model.scorer.kind", "collections.Counter"),
        ("model.scorer.extra", 1),
        ("model.scorer.words", ["too", "few"]),
        ("model.scorer.dictionary.source", ["too", "few"]),
        ("model.scorer.weights.type", "|O"),
        ("model.scorer.weights.shape", [10**9, 10**9]),
        ("model.scorer.weights.member", "missing"),
        ("model.scorer.weights", lambda array: array * np.nan),
        ("model.scorer.weights", lambda array: array[:-1]),
        ("model.scorer.dictionary.weights.indices", lambda array: array + 10**6),
        ("model.scorer.dictionary.weights.shape", [3, 10**12]),
    ],
)
def test_parts_that_do_not_fit_are_refused(tmp_path, path, value):
    with pytest.raises(InputError, match="edited.cltc: the model is damaged"):
        storage.load(edited(tmp_path, path, value))


def test_a_cut_or_flipped_file_is_refused_or_unchanged(tmp_path):
    whole, texts, rng = STORED.read_bytes(), ["el equipo", "pan"], random.Random(0)
    expected = [each.score for each in storage.load(STORED).predict(texts)]
    refused = 0
    for _ in range(300):
        at = rng.randrange(len(whole))
        flipped = whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        (tmp_path / "model").write_bytes(rng.choice([whole[:at], flipped, flipped]))
        try:
            scores = [each.score for each in storage.load(tmp_path / "model").predict(texts)]
        except InputError:
            refused += 1
        else:
            assert scores == expected
    assert refused > 200


@pytest.mark.parametrize(
    ("module", "limit"), [(limits, "MODEL_BYTES"), (storage, "_MAX_DESCRIPTION_BYTES")]
)
def test_an_oversized_model_is_refused_before_it_is_unpacked(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 100)
    monkeypatch.delattr(storage, "_take")
    with pytest.raises(InputError, match="limit of 100"):
        storage.load(STORED)


def test_other_files_are_not_called_damaged_models(tmp_path):
    np.savez(tmp_path / "arrays.npz", a=np.eye(2))
    for path in (STORED.with_name("expected.json"), tmp_path / "arrays.npz"):
        with pytest.raises(InputError, match="not a cltc model"):
            storage.load(path)
