"""Finding the change that turns a claim, on made-up runs whose answer is plain."""

import pandas as pd
import pytest

from cltc_book.claims import causes
from cltc_lib.evaluation.results import rows

GAINS = {
    ("news", causes.UNCHANGED): 0.2,
    ("news", "short documents"): 0.15,
    ("news", "rare classes"): -0.04,
    ("debian-tags", causes.UNCHANGED): -0.1,
}
"""What extension adds to DictOnly."""


def made_up(gains):
    others = {"DictOnly": 0, "Untranslated": -0.3, "CLMM": -0.02, "DR.RidgeReg": -0.2}
    return pd.DataFrame(
        row | {"series": method, "change": change}
        for (dataset, change), gain in gains.items()
        for method, lead in (others | {"CLNB.RidgeReg": gain, "Adaptive": 0.3}).items()
        for run in range(4)
        for row in rows(
            dict.fromkeys(["macro_f1", "micro_f1"], 0.5 + lead + run / 100),
            dataset=dataset,
            language="es",
            method=method,
            variant="" if change == causes.UNCHANGED else change,
            run=run,
        )
    )


def central(table):
    (name,) = (name for name in table.index if name.startswith("Extension by RidgeReg alone"))
    return table.loc[name].tolist()


def test_the_change_that_closes_most_of_the_gap_turns_the_claim():
    found = central(causes.turning_points(made_up(GAINS)))
    assert found == ["holds", "contradicted", "News, rare classes", "80%"]


def test_a_change_that_closes_under_half_of_it_does_not():
    runs = made_up(GAINS | {("news", "rare classes"): 0.1})
    assert central(causes.turning_points(runs))[2:] == ["no single change", "33%"]


def test_the_advice_names_the_best_method_on_each_kind_of_data():
    runs = made_up(GAINS)
    advice = causes.use_when({"15_why": runs})["Use"].str.split().str[0]
    assert advice.tolist() == ["CLNB.RidgeReg", "CLNB.RidgeReg", "DictOnly", "DictOnly"]
    gap = causes.gaps(runs, "CLNB.RidgeReg", "DictOnly")["News, short documents"]["Macro-F1"]
    assert gap.mean == pytest.approx(0.15)
