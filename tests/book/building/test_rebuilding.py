"""When a build runs a chapter again. Executing it is replaced by a note that it was asked for."""

import json

import nbformat
import pytest

from cltc_book.building import build, sources
from cltc_book.building.execution import Options
from cltc_book.building.store import Store
from cltc_book.building.workspace import Workspace

NAME = sources.TIMED[0]


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """A call that brings a one-chapter book up to date, and says whether the chapter ran."""
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / f"{NAME}.py").write_text("# %%\nx = 1\n")
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    monkeypatch.setattr(sources, "STORED", tmp_path / "stored")
    monkeypatch.setattr(sources, "TIMINGS", tmp_path / "timings.csv")
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))

    def call(missing=()):
        executed = []

        def execute(source, name, values, options, workspace, results):
            executed.append(name)
            results.mkdir(exist_ok=True)
            Store(results, name).summary.write_text("mean\n0.5\n")
            Store(results, name).provenance.write_text(json.dumps({"missing": missing}))
            return nbformat.v4.new_notebook()

        monkeypatch.setattr(build, "execute", execute)
        with Workspace(tmp_path) as workspace:
            build._bring_up_to_date([NAME], Options(jobs=1), workspace)
        return bool(executed)

    return call


@pytest.mark.parametrize(
    "file",
    [
        f"work/executed/{NAME}.stamp",
        f"work/executed/{NAME}.ipynb",
        f"work/results/{NAME}.csv",
        f"work/results/{NAME}.json",
        "work/data.json",
        "timings.csv",
    ],
)
def test_a_damaged_or_changed_file_runs_the_chapter_again(file, runs, tmp_path):
    assert [runs(), runs()] == [True, False]
    (tmp_path / file).write_bytes(b"\xff{")
    assert [runs(), runs()] == [True, False]


def test_a_chapter_that_lacked_data_runs_again_until_it_has_it(runs):
    assert [runs(["news.csv"]), runs(["news.csv"]), runs(), runs()] == [True, True, True, False]


def test_another_english_model_runs_the_chapter_again(runs, monkeypatch):
    runs()
    monkeypatch.setenv("CLTC_ENGLISH_MODEL", "someone/else")
    assert runs()
