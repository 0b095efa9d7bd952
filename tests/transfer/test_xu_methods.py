"""What the names stand for, and that sharing work between runs changes no score."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from cltc_lib import memo
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import EXTENDERS, RidgeReg
from cltc_lib.transfer.clmm import fit_clmm
from cltc_lib.transfer.clnb import DEMO, PAPER, fit_clnb
from cltc_lib.transfer.dr import fit_dr
from cltc_lib.transfer.methods import find_method
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

SIZE = 30
PROBES = [[f"t{i}"] for i in range(SIZE)]


@pytest.fixture
def task():
    rng = np.random.default_rng(0)
    texts = [" ".join(f"s{w}" for w in rng.integers(SIZE, size=4)) for _ in range(12)]
    source, target = (
        Vectors(tuple(f"{side}{i}" for i in range(SIZE)), rng.normal(size=(SIZE, 6))).standardised()
        for side in "st"
    )
    pairs = Dictionary.from_pairs((f"s{i}", f"t{i}") for i in range(10))
    labelled = Corpus(texts, [("ab"[i % 2],) for i in range(12)])
    return Task(labelled, pairs, Corpus(["t1 t2", "t3"]), ("a", "b"), False, source, target)


def test_the_name_is_the_papers_method_worked_out_with_dense_matrices(task):
    x, z = task.source_vectors.matrix, task.target_vectors.matrix
    mapped = x @ np.linalg.solve(x[:10].T @ x[:10] + np.eye(6), x[:10].T @ z[:10])
    cosines = mapped / np.linalg.norm(mapped, axis=1, keepdims=True) @ z.T
    similar = np.where(cosines >= np.sort(cosines)[:, [-10]], cosines.clip(0), 0)
    similar[range(10), range(10)] = 1
    counts = np.zeros((SIZE, 2))
    for i, document in enumerate(task.labelled.tokens):
        np.add.at(counts[:, i % 2], [int(word[1:]) for word in document], 1)
    seen = counts.any(axis=1)
    masses = (similar / similar.sum(axis=1, keepdims=True))[seen].T @ (counts[seen] + 1)
    odds = np.log(masses / masses.sum(axis=0)) @ [1, -1]
    scores = find_method("CLNB.RidgeReg").fit(task).scores(PROBES)
    np.testing.assert_allclose(scores @ [1, -1], odds, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "fit"),
    [
        ("DictOnly", fit_clnb),
        ("DictOnly.demo", partial(fit_clnb, **DEMO)),
        ("CLNB.RidgeReg", partial(fit_clnb, extender=RidgeReg())),
        ("CLNB.RidgeReg", partial(fit_clnb, extender=RidgeReg(), **PAPER)),
        ("CLNB.RidgeReg.demo", partial(fit_clnb, extender=RidgeReg(), **DEMO)),
        ("CLMM", fit_clmm),
        ("CLMM.RidgeReg", partial(fit_clmm, extender=RidgeReg())),
        ("DR.RidgeReg", fit_dr),
    ],
)
def test_a_name_stands_for_its_functions_defaults(task, name, fit):
    named = find_method(name).fit(task)
    np.testing.assert_array_equal(named.scores(PROBES), fit(task).scores(PROBES))


@pytest.mark.parametrize("name", ["CLNB.RidgeReg", "DictOnly", "CLMM.RidgeReg"])
def test_the_demo_differs_from_the_paper(task, name):
    paper, demo = (find_method(each).fit(task).scores(PROBES) for each in (name, f"{name}.demo"))
    assert not np.allclose(paper, demo)


def test_sharing_between_folds_and_settings_changes_no_score(task):
    fits = [partial(fit_clnb, extender=kind()) for kind in EXTENDERS.values()]
    fits += [partial(fit_clnb, extender=RidgeReg(), k=2), fit_dr]
    fits += [partial(fit_clnb, extender=RidgeReg(p), override=True) for p in (1.0, 50.0)]
    fits += [partial(fit_clnb, extender=RidgeReg(), smoothing=s, **DEMO) for s in (1.0, 0.1)]
    folds = [replace(task, labelled=task.labelled.take(range(i, i + 6))) for i in (0, 3, 6)]
    alone = [fit(fold).scores(PROBES) for fit in fits for fold in folds]
    with memo.sharing("test"):
        together = [fit(fold).scores(PROBES) for fit in fits for fold in folds]
    memo.forget()
    np.testing.assert_allclose(together, alone, atol=1e-5)


def test_a_named_method_keeps_no_users_data(task):
    method = find_method("CLNB.RidgeReg")
    method.fit(task)
    assert vars(method.fit.keywords["extender"]) == {"penalty": 1.0}
