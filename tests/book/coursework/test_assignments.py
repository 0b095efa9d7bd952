"""The five masters: their solutions pass, plausible mistakes fail, and hand-outs hold neither."""

import json
import re
import sys
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from cltc_book.building.sources import ROOT
from cltc_book.coursework import handouts, masters
from cltc_book.coursework.blanking import without_solutions
from cltc_book.coursework.marking import mark
from cltc_lib.datasets.catalogue import catalogue
from cltc_lib.errors import DataUnavailable, InputError, InputWarning

ALL = RIDGE, TRANSLP, BUDGET, KOSTER, OPEN = range(5)

# Plausible mistakes, as (right, wrong) pieces of the solution, and words of the check they fail.
MISTAKES = [
    (RIDGE, "penalty * np.eye(X.shape[1])", "penalty * len(X) * np.eye(X.shape[1])", "minimises"),
    (RIDGE, "np.linalg.norm(mapped, axis=1)", "np.linalg.norm(E_s, axis=1)", "are cosines"),
    (RIDGE, "axis=0)[k:], 0, axis=0)", "axis=1)[:, k:], 0, axis=1)", "k best"),
    (RIDGE, "smoothed.sum(axis=1,", "(smoothed - 1).sum(axis=1,", "smoothed"),
    (RIDGE, "similarities.sum(axis=1,", "similarities.sum(axis=0,", "shares its probability"),
    (RIDGE, "np.where(totals > 0, totals, 1)", "totals", "no translation"),
    (RIDGE, " + np.log(prior)", "", "uses the prior"),
    (RIDGE, "words.any(axis=0)", "slice(None)", "unknown words"),
    (TRANSLP, "np.kron(H, G)", "np.kron(G, H)", "direct solution"),
    (TRANSLP, " / np.sqrt(values[kept])", " / values[kept]", "unit eigenvectors"),
    (TRANSLP, "values > 1e-9 * values[-1]", "values != 0", "null space"),
    (TRANSLP, "gamma / (2 * np.outer(lam, mu))", "gamma / np.outer(lam, mu)", "closed form"),
    (TRANSLP, "+ gamma * alpha", "+ gamma / 2 * alpha", "finite differences"),
    (TRANSLP, "(U[queries] @ closed_form(lam, U, mu, V, pairs, gamma) @ V.T)",
     "(U @ closed_form(lam, U, mu, V, pairs, gamma) @ V.T)[queries]", "little memory"),
    (BUDGET, "-inside * np.log(inside / outside)", "-inside", "telling and common"),
    (BUDGET, "-inside * np.log(inside / outside)", "-inside / outside", "telling and common"),
    (BUDGET, "counts[:, seeds].sum", "(counts[:, seeds] > 0).sum", "votes"),
    (BUDGET, "scores - scores.max(axis=1, keepdims=True)", "scores", "soft labels"),
    (BUDGET, "budget // (labels.max() + 1)", "budget", "within any budget"),
    (BUDGET, "in range(10)", "in range(0)", "twelve words"),
    (RIDGE, "(1 - squares @ shrink) ** 2", "(1 - squares @ shrink)", "leave-one-out"),
    (TRANSLP, "residual + size / before * direction", "residual", "150 products"),
    (BUDGET, "in range(12)", "in range(0)", "mistakes are found"),
    (KOSTER, "X[~member].mean", "X[~member].sum", "Rocchio"),
    (KOSTER, "(plus - minus) - 1)", "(plus - minus))", "Winnow"),
    (KOSTER, "~np.isin(english_groups, tested)", "english_groups == english_groups", "no group"),
    (KOSTER, " + share / (1 - share)", "", "overlapping"),
    (KOSTER, 'harm["Rocchio"] - harm["Winnow"]', 'harm["Rocchio"]', "measures the claim"),
    (KOSTER, "np.unique(groups, return_inverse=True)[1]", "np.arange(len(d))", "exact"),
]  # fmt: skip


@cache
def made_up_corpora():
    """Stands in for Debian: three classes of noisy words, some of them shared."""
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=200)
    return {
        code: {
            "texts": [
                " ".join(code * (w % 2) + "w" * (w + 2) for w in rng.integers(c, c + 9, size=5))
                for c in labels
            ],
            "labels": [[str(c)] for c in labels],
            "groups": [str(i // 2) for i in range(200)],
        }
        for code in ("en", "es")
    }


def passes(assignment, title, right="", wrong=""):
    names = {"given": made_up_corpora()}
    solutions = "\n".join(assignment.code("solution"))
    assert right in solutions
    exec("\n".join([*assignment.setup, solutions.replace(right, wrong)]), names)
    [check] = [check for check in assignment.checks if title in check.title]
    try:
        for source in (check.source, *check.fresh):
            exec(source, names | {"rng": np.random.default_rng(1)})
    except AssertionError:
        return False
    return True


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("number", "right", "wrong", "title"), MISTAKES)
def test_a_plausible_mistake_fails_its_check(known, number, right, wrong, title):
    assert not passes(known[number], title, right, wrong)


def test_the_replications_solution_passes_without_debians_data(known):
    assert all(passes(known[KOSTER], check.title) for check in known[KOSTER].checks)


@pytest.mark.parametrize("number", [TRANSLP, BUDGET, KOSTER, OPEN])
def test_the_teachers_copy_gets_full_marks(tmp_path, known, number):
    if number == KOSTER and catalogue()["debian"].status() != "cached":
        pytest.skip("needs Debian's descriptions: run 'cltc data fetch debian'")
    try:
        assignment = known[number].with_data()
    except DataUnavailable as error:
        pytest.skip(str(error))
    path = handouts.export(tmp_path, [assignment], lambda a: handouts.files(a, solutions=True))[0]
    result = mark(path, known, seed=5)
    assert (result.points, result.out_of, result.notes) == (25, 25, []), result.report()
    if number == OPEN:
        handed_out = "".join(file.decode() for file in handouts.files(assignment).values())
        texts = (json.dumps(t, ensure_ascii=False) for t, _ in assignment.data["withheld"]["test"])
        assert not any(text in handed_out for text in texts)
        assert 0.5 < result.score < 1


@pytest.mark.parametrize("number", ALL)
def test_a_hand_out_is_plain_markdown_with_its_time_and_no_solution(known, number):
    notebook = handouts.notebook(known[number])
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not re.search(r"```\{|:::|\{\w+(:\w+)?\}`|\*\*Answer|withheld\[", text)
    assert "**Time:**" in text and "Hard:" in text
    stubs = "\n".join(cell.source for cell in notebook.cells if "solution" in masters.tags(cell))
    assert stubs.count("raise NotImplementedError") == len(known[number].functions)
    assert not re.search(r"^ +(return |\w+ = )", re.sub(r'(?s)""".*?"""', "", stubs), re.M)
    assert all(check.fresh or "private" in check.tags for check in known[number].checks)


def test_the_wheels_masters_give_the_same_hand_outs_and_checks_but_no_solutions(tmp_path, known):
    for path in (ROOT / "notebooks" / "assignments").glob("*.py"):
        (tmp_path / path.name).write_text(without_solutions(path.read_text("utf-8")), "utf-8")
    for whole, blanked in zip(known, masters.assignments(tmp_path), strict=True):
        assert handouts.files(blanked) == handouts.files(whole)
        assert (blanked.checks, blanked.barred) == (whole.checks, whole.barred)
        assert not any("**Answer" in cell.source for cell in blanked.cells)
        with pytest.raises(InputError, match="from a clone"):
            handouts.files(blanked, solutions=True)


def test_in_colab_the_first_cells_ask_for_the_wheel_and_the_data(tmp_path, monkeypatch, known):
    uploads, magics = ["4_koster_replication.json", "cltc.whl"], []

    def upload():
        (tmp_path / uploads[-1]).write_text("[1]")
        return {uploads.pop(): b""}

    colab = SimpleNamespace(files=SimpleNamespace(upload=upload))
    shell = SimpleNamespace(run_line_magic=lambda *call: magics.append(call))
    names = {"get_ipython": lambda: shell}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    for cell in handouts.notebook(known[KOSTER]).cells[2:4]:
        exec(TransformerManager().transform_cell(cell.source), names)
    assert (names["wheel"], names["given"]) == ("cltc.whl", [1])
    assert magics == [("pip", 'install --quiet "{wheel}"')]


def test_export_keeps_work_and_restores_what_is_missing(tmp_path, known, cltc):
    first, second = handouts.export(tmp_path, known[:2])
    first.write_text("my work")
    second.unlink()
    with pytest.warns(InputWarning, match=first.name):
        assert handouts.export(tmp_path, known[:2]) == [second]
    again = cltc("exercises export --solutions --only 2", tmp_path, fails=True)
    assert "untouched" in again.err
    assert "no assignment '9'" in cltc("exercises export --only 9", tmp_path, fails=True).err
    assert first.read_text() == "my work"
    assert "NotImplementedError" in second.read_text(encoding="utf-8")


def test_export_leaves_out_only_the_assignment_whose_data_is_out_of_reach(tmp_path, known):
    source = "from cltc_lib.errors import DataUnavailable\nraise DataUnavailable('no network')"
    cell = nbformat.v4.new_code_cell(source, metadata={"tags": ["data"]})
    with pytest.warns(InputWarning, match="left out 5_open_language.*no network"):
        paths = handouts.export(tmp_path, [known[RIDGE], replace(known[OPEN], cells=[cell])])
    assert [path.name for path in paths] == ["1_ridgereg_clnb.ipynb"]


def test_export_follows_a_changed_master_unless_the_notebook_was_worked_in(tmp_path, parity):
    folder = tmp_path / "handouts"
    handouts.export(folder, [parity], language="hau")
    notebook, data = handouts.export(folder, [parity], language="swa")
    assert nbformat.read(notebook, 4).metadata["cltc_language"] == "swa"
    notebook.write_text("my work")
    given = data.read_bytes()
    other_data = {notebook.name: b"new", data.name: b"[]"}
    with pytest.raises(InputError, match="untouched"):
        handouts.export(folder, [parity], lambda _: other_data)
    assert (notebook.read_text(), data.read_bytes()) == ("my work", given)


def test_an_installed_package_takes_the_solutions_from_the_clone(tmp_path, monkeypatch, cltc):
    wheel, master = tmp_path / "_sources", "notebooks/assignments/2_translp.py"
    (wheel / master).parent.mkdir(parents=True)
    (wheel / master).write_text(without_solutions((ROOT / master).read_text("utf-8")), "utf-8")
    monkeypatch.setattr(masters, "ROOT", wheel)
    line = "exercises export --solutions --only 2"
    monkeypatch.chdir(tmp_path)
    assert "from a clone" in cltc(line, tmp_path, fails=True).err
    monkeypatch.chdir(ROOT / "book")
    cltc(line, tmp_path)
    assert "**Answer" in (tmp_path / "2_translp.ipynb").read_text("utf-8")
