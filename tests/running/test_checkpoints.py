from functools import partial

import numpy as np
import pytest

from cltc_lib import memo
from cltc_lib.linalg import unit_rows
from cltc_lib.running import checkpoints
from cltc_lib.running.grid import run_all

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


def on_disk(rows):
    with memo.sharing("an experiment"):
        return checkpoints.on_disk(unit_rows)(rows)


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("compute", [in_a_grid, on_disk])
def test_a_damaged_checkpoint_is_made_again(compute, damage, folder):
    right = compute(ROWS)
    np.testing.assert_allclose(right, ROWS / 5)
    (kept,) = folder.iterdir()
    kept.write_bytes(DAMAGES[damage](kept.read_bytes()))
    np.testing.assert_array_equal(compute(ROWS), right)
    np.testing.assert_array_equal(checkpoints.read(kept), right)


def test_results_on_disk_are_filed_by_the_contents_of_the_arguments(folder):
    on_disk(ROWS)
    (kept,) = folder.iterdir()
    checkpoints.write(kept, "the kept result")
    assert on_disk(ROWS.copy()) == "the kept result"
    np.testing.assert_allclose(on_disk(-ROWS), -ROWS / 5)


def test_outside_an_experiment_nothing_reaches_the_disk(folder):
    np.testing.assert_allclose(checkpoints.on_disk(unit_rows)(ROWS), ROWS / 5)
    assert not list(folder.iterdir())


def test_another_english_model_gets_other_checkpoints(folder, monkeypatch):
    model = folder / "model"
    model.mkdir()
    found = []
    for setting, weights in ("none", "a"), ("", "a"), (model, "a"), (model, "edited"):
        (model / "model.safetensors").write_text(weights)
        monkeypatch.setenv("CLTC_ENGLISH_MODEL", str(setting))
        found += checkpoints.paths([partial(unit_rows, ROWS)])
    assert len(set(found)) == 4
