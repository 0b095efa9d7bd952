import os
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from threadpoolctl import threadpool_info

from cltc_lib.errors import InputError
from cltc_lib.readers.dictionaries import read_dictionary
from cltc_lib.running import checkpoints
from cltc_lib.running.grid import run_all


def run_grid(cell, **fixed):
    calls = [partial(cell, size=size, sample=n, **fixed) for size in (20, 30) for n in range(4)]
    return pd.DataFrame([row for rows in run_all(calls) for row in rows])


@pytest.fixture(autouse=True)
def serial(monkeypatch):
    monkeypatch.setenv("CLTC_JOBS", "1")
    monkeypatch.delenv("CLTC_SCHEDULER", raising=False)


@pytest.fixture
def cell():
    """A local function, so that it travels to the workers whole."""

    def spectrum(size, sample, fuse=""):
        if fuse and sample == 2 and Path(fuse).exists():
            Path(fuse).unlink(missing_ok=True)
            os._exit(1)
        matrix = np.random.default_rng(sample).random((size, size))
        threads = max(pool["num_threads"] for pool in threadpool_info())
        return [{"size": size, "value": np.linalg.norm(matrix, 2), "threads": threads}]

    return spectrum


def test_local_workers_give_the_serial_rows_on_one_thread_each(cell, monkeypatch):
    expected = run_grid(cell)
    monkeypatch.setenv("CLTC_JOBS", "2")
    assert_frame_equal(run_grid(cell), expected)
    assert expected["size"].tolist() == [20] * 4 + [30] * 4
    assert set(expected["threads"]) == {1}


def test_a_dask_cluster_gives_the_serial_rows_even_when_a_worker_dies(cell, monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    expected = run_grid(cell)
    fuse = tmp_path / "fuse"
    fuse.touch()
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        monkeypatch.setenv("CLTC_SCHEDULER", cluster.scheduler_address)
        assert_frame_equal(run_grid(cell), expected)
        assert_frame_equal(run_grid(cell, fuse=str(fuse)), expected)
    assert not fuse.exists()


def test_a_bad_scheduler_address_is_named(cell, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setenv("CLTC_SCHEDULER", "nonsense://127.0.0.1")
    with pytest.raises(InputError, match="nonsense://"):
        run_grid(cell)


def test_an_interrupted_grid_resumes_and_a_changed_file_reruns(monkeypatch, tmp_path):
    monkeypatch.setenv("CLTC_CHECKPOINTS", str(tmp_path / "kept"))
    first, second = tmp_path / "first.tsv", tmp_path / "second.tsv"
    first.write_text("cat\tchat\n")
    calls = [partial(read_dictionary, path=str(path)) for path in (first, second)]
    with pytest.raises((InputError, FileNotFoundError)):
        run_all(calls)
    (kept,) = (tmp_path / "kept").iterdir()
    checkpoints.write(kept, "the kept result")
    second.write_text("dog\tchien\n")
    assert run_all(calls)[0] == "the kept result"
    first.write_text("cow\tvache\n")
    assert run_all(calls)[0].pairs() == [("cow", "vache")]
