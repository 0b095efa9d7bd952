"""The claims of Xu et al. on translated classifiers: section 5.2, and the choice of k.

Every effect on a score is in macro-F1, which the paper reports first. Where a claim names several
methods, their mean stands for them; the chapters' tables give each one.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cltc_book.building.store import no_runs
from cltc_book.chapters.xu_benchmarks import SCARCE
from cltc_book.claims.verdict import BEATS, MATCHES, NO_WORSE, Claim, Range
from cltc_book.reported import xu
from cltc_lib.evaluation.intervals import Pooled, pooled
from cltc_lib.evaluation.results import mean, select

_RIDGE = "CLNB.RidgeReg"
_PROPOSED = [_RIDGE, "CLNB.TransLP"]
_OLDER = ["CLNB.CCA", "CLNB.kNN"]
_POOR_VECTORS = "Their vectors saw under a hundredth of the text that the paper's poorest did."
_NO_UZBEK = (
    "The paper's Uzbek vectors were trained on 52 million words. None of our languages with few "
    "resources has a hundredth of that."
)
_FEW_LABELS = "They have far fewer labelled documents than English, and the paper's had as many."
_OUTSIDE = dict.fromkeys(SCARCE, _POOR_VECTORS)
_HUNDREDFOLD = Range(low=2)

_xu = partial(Claim, source="Xu 5.2", outside=_OUTSIDE)


def claims(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Each claim, judged on the runs of chapters 6 and 7."""
    extension = _on_extension(runs.get("06_clnb", no_runs()))
    return extension + _on_rivals(runs.get("07_clmm_dr", no_runs()))


def _on_extension(rows: pd.DataFrame) -> list[Claim]:
    claim = partial(_xu, chapter="06_clnb", experiment="curves", expected=BEATS)
    lead = partial(_lead, rows)
    three = [*_PROPOSED, "CLNB.kNN"]
    others = ["CLNB.TransLP", *_OLDER, "DictOnly"]
    least, whole = {"fraction": 0.01}, {"fraction": 1.0}
    return [
        claim(
            key="small-dictionary",
            statement="A tenth of the dictionary, extended, beats all of it unextended",
            measure="Macro-F1, CLNB.RidgeReg with 10% less DictOnly with 100%",
            evidence=pooled(
                rows,
                {"method": _RIDGE, "fraction": 0.1},
                {"method": "DictOnly", "fraction": 1.0},
                metric="macro_f1",
            ),
        ),
        claim(
            key="whole-dictionary",
            statement="Extending even the whole dictionary gives a better classifier",
            measure="Macro-F1 with 100%, the mean of RidgeReg, TransLP and kNN less DictOnly",
            evidence=lead(three, "DictOnly"),
            paper=_in_paper(three, "DictOnly"),
        ),
        claim(
            key="low-resource",
            statement="RidgeReg is best in a language that really lacks resources",
            measure="Macro-F1 with 10% and 100%, CLNB.RidgeReg less the mean of the other three "
            "extenders and DictOnly",
            evidence=_lead(select(rows, dataset=list(SCARCE)), _RIDGE, others, fraction=[0.1, 1.0]),
            experiment="scarce",
            outside={},
            untestable=_NO_UZBEK,
        ),
        claim(
            key="classifying-extenders",
            statement="CLNB classifies better with RidgeReg or TransLP than with CCA or kNN",
            measure="Macro-F1 with 1%, 10% and 100%, the mean of the first two less that of the "
            "others",
            evidence=lead(_PROPOSED, _OLDER, fraction=[0.01, 0.1, 1.0]),
        ),
        claim(
            key="lead-when-small",
            statement="RidgeReg and TransLP's lead in CLNB is larger with a small dictionary",
            measure="Macro-F1, their lead over CCA and kNN with 1% less that with 100%",
            evidence=pooled(
                rows,
                [least | {"method": _PROPOSED}, whole | {"method": _OLDER}],
                [least | {"method": _OLDER}, whole | {"method": _PROPOSED}],
                metric="macro_f1",
            ),
        ),
        claim(
            key="upper-bound",
            source="Xu 4.2",
            statement="No translated model beats one that is trained in the target language",
            measure="Macro-F1, MonoTrain less the mean of RidgeReg and TransLP with 100%",
            evidence=lead("MonoTrain", _PROPOSED),
            expected=NO_WORSE,
            outside=_OUTSIDE | dict.fromkeys(["news", "debian-tags"], _FEW_LABELS),
        ),
        claim(
            key="choice-of-k",
            source="Xu 2.1",
            statement="The number of translations that extension gives a word hardly matters",
            measure="Macro-F1 of CLNB.RidgeReg with 100%, 30 translations less 3",
            evidence=_between_variants(rows, _RIDGE, "k=30", "k=3"),
            expected=MATCHES,
            experiment="variants",
        ),
    ]


def _on_rivals(rows: pd.DataFrame) -> list[Claim]:
    claim = partial(_xu, chapter="07_clmm_dr", experiment="rivals", expected=BEATS)
    lead = partial(_lead, rows)
    factorised = _slowdown(rows, "seconds")
    aside = {f"{corpus}, our CLMM": found for corpus, found in factorised.items()}
    return [
        claim(
            key="mixture-model",
            statement="CLNB is as good as the mixture model CLMM, or better",
            measure="Macro-F1 with 100%, the mean of RidgeReg and TransLP less CLMM",
            evidence=lead(_PROPOSED, "CLMM"),
            expected=NO_WORSE,
            paper=_in_paper(_PROPOSED, "CLMM"),
        ),
        claim(
            key="beats-dr",
            statement="CLNB beats DR, which sums a document's word vectors",
            measure="Macro-F1 with 100%, CLNB.RidgeReg less DR.RidgeReg",
            evidence=lead(_RIDGE, "DR.RidgeReg"),
            paper=_in_paper(_RIDGE, "DR.RidgeReg"),
        ),
        claim(
            key="dr-low-resource",
            statement="On a simple task in a language with few resources, CLNB and DR are alike",
            measure="Macro-F1 with 100%, CLNB.RidgeReg less DR.RidgeReg",
            evidence=_lead(select(rows, dataset=list(SCARCE)), _RIDGE, "DR.RidgeReg"),
            expected=MATCHES,
            paper=_in_paper(_RIDGE, "DR.RidgeReg", languages=["uz"]),
            experiment="scarce",
            outside={},
            untestable=_NO_UZBEK,
        ),
        claim(
            key="clmm-speed",
            statement="CLMM predicts hundreds of times more slowly than CLNB",
            measure="Time to predict, CLMM as the paper describes it over CLNB.RidgeReg",
            evidence=_slowdown(rows, "seconds, nothing stored") | aside,
            expected=_HUNDREDFOLD,
            unit="times",
            experiment="times",
            outside=dict.fromkeys(aside, "Ours stores the sum that the paper's repeats."),
        ),
        claim(
            key="clmm-extended",
            statement="CLMM is worse on an extended dictionary",
            measure="Macro-F1 with 100%, CLMM less CLMM.RidgeReg",
            evidence=lead("CLMM", "CLMM.RidgeReg"),
            remark="Our EM starts from CLNB's table; the paper does not give its start.",
        ),
        claim(
            key="dr-svm",
            source="Xu 3.2",
            statement="In DR, a support-vector machine does about as well as the perceptron",
            measure="Macro-F1 with 100%, the support-vector machine less the perceptron",
            evidence=_between_variants(rows, "DR.RidgeReg", "svm", ""),
            expected=MATCHES,
        ),
    ]


def _lead(rows: pd.DataFrame, first: Any, second: Any, fraction: Any = 1.0) -> dict[str, Pooled]:
    """One method, or the mean of a list of them, less another."""
    return pooled(rows, {"method": first}, {"method": second}, metric="macro_f1", fraction=fraction)


def _between_variants(
    rows: pd.DataFrame, method: str, first: str, second: str
) -> dict[str, Pooled]:
    where = {"method": method, "metric": "macro_f1", "fraction": 1.0}
    return pooled(rows, {"variant": first}, {"variant": second}, **where)


def _slowdown(rows: pd.DataFrame, clock: str) -> dict[str, Pooled]:
    """The logarithm of CLMM's time, by this clock, over CLNB's."""
    timed = select(rows, variant="timed", metric=["seconds", clock])
    logarithms = timed.assign(value=np.log10(timed["value"]))
    slow, fast = {"method": "CLMM", "metric": clock}, {"method": _RIDGE, "metric": "seconds"}
    return pooled(logarithms, slow, fast, variant="timed")


def _in_paper(first: Any, second: Any, languages: Any = ("es", "fr", "de", "zh")) -> float:
    """The same lead in the paper's table 6."""
    table = select(xu.full_dictionary_scores(), metric="macro_f1", language=languages)
    return mean(table, method=first) - mean(table, method=second)
