from functools import partial

import numpy as np
import pytest

from cltc_lib import memo
from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import RidgeReg
from cltc_lib.linalg import unit_rows
from cltc_lib.running import checkpoints
from cltc_lib.running.grid import run_all
from cltc_lib.transfer.extended import Extension, Recipe
from cltc_lib.vectors import Vectors

ROWS = np.array([[3.0, 4.0]] * 50)
DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:-20],
    "overwritten": lambda data: b"something else",
    "one number changed": lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTC_CHECKPOINTS", str(tmp_path))
    monkeypatch.setenv("CLTC_JOBS", "1")
    monkeypatch.delenv("CLTC_SCHEDULER", raising=False)
    return tmp_path


def in_a_grid(rows):
    return run_all([partial(unit_rows, rows)])[0]


def vectors(side, seed):
    matrix = np.random.default_rng(seed).normal(size=(30, 5))
    return Vectors(tuple(f"{side}{i}" for i in range(30)), matrix).standardised()


def extended(words, target_seed=1):
    """The pairs of a new extension, as another process would make it."""
    seed = Dictionary.from_pairs((f"s{i}", f"t{i}") for i in range(8))
    recipe = Recipe(RidgeReg(), 2, "source", False)
    extension = Extension(recipe, seed, vectors("s", 0), vectors("t", target_seed))
    return set(extension.of(words).pairs())


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_checkpoint_is_made_again(damage, folder):
    right = in_a_grid(ROWS)
    np.testing.assert_allclose(right, ROWS / 5)
    (kept,) = folder.iterdir()
    kept.write_bytes(DAMAGES[damage](kept.read_bytes()))
    np.testing.assert_array_equal(in_a_grid(ROWS), right)
    np.testing.assert_array_equal(checkpoints.read(kept), right)


def test_an_extension_is_kept_under_its_inputs_and_grows_as_words_are_asked_for(
    folder, monkeypatch
):
    both, other = extended(["s20", "s21"]), extended(["s20"], target_seed=2)
    assert not list(folder.iterdir())  # Outside an experiment nothing reaches the disk.
    with memo.sharing("an experiment"):
        assert extended(["s20"]) < extended(["s20", "s21"]) == both
        assert extended(["s20"], target_seed=2) == other
        monkeypatch.setattr(RidgeReg, "learn", None)  # A second search would fail.
        assert extended(["s20", "s21"]) == both


def test_another_english_model_gets_other_checkpoints(folder, monkeypatch):
    model = folder / "model"
    model.mkdir()
    found = []
    for setting, weights in ("none", "a"), ("", "a"), (model, "a"), (model, "edited"):
        (model / "model.safetensors").write_text(weights)
        monkeypatch.setenv("CLTC_ENGLISH_MODEL", str(setting))
        found += checkpoints.paths([partial(unit_rows, ROWS)])
    assert len(set(found)) == 4
