"""The claims of Xu et al. on translated classifiers: section 5.2, and the choice of k.

Each is judged on the paper's own setting, and checked for macro-F1 and for micro-F1 in each
language. One that names several methods is judged by its least favourable pair.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from cltc_book.claims.verdict import BEATS, MATCHES, NO_WORSE, Claim, Range
from cltc_book.reported import xu
from cltc_lib.evaluation.intervals import Interval, paired
from cltc_lib.evaluation.results import KEY, select

_Side = Mapping[str, Any]
_Effect = Callable[[pd.DataFrame], dict[str, Interval]]

_RIDGE = {"method": "CLNB.RidgeReg"}
_TRANSLP = {"method": "CLNB.TransLP"}
_CCA = {"method": "CLNB.CCA"}
_KNN = {"method": "CLNB.kNN"}
_PLAIN = {"method": "DictOnly"}
_CLMM = {"method": "CLMM"}
_DR = {"method": "DR.RidgeReg"}
_METRICS = {"macro_f1": "macro", "micro_f1": "micro"}
_TOPICS = ("news", "own", "debian-tags", "rcv")
_SCARCE = ("masakhanews", "sib200")


def claims(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Each claim, judged on the runs of chapters 6 and 7."""
    return [*_on_extension(partial(_claim, runs, "06_clnb")), *_on_rivals(runs)]


def _on_extension(claim: Callable[..., Claim]) -> Iterator[Claim]:
    curves = partial(claim, figure="clnb-macro", experiment="curves")
    yield curves(
        "CLNB classifies better with RidgeReg or TransLP than with CCA or kNN",
        "F1 over all dictionary sizes, the weaker of the first two less the stronger of the others",
        _least([_RIDGE, _TRANSLP], [_CCA, _KNN], fraction=None),
    )
    yield curves(
        "The lead of RidgeReg and TransLP in classification is larger with a small dictionary",
        "F1, their mean lead over CCA and kNN with 1% and 10% of the dictionary less that with all",
        _growth_of_the_lead,
    )
    yield curves(
        "Extension by RidgeReg, TransLP or kNN beats DictOnly, even with the whole dictionary",
        "F1 at 100%, the weakest of the three less DictOnly",
        _least([_RIDGE, _TRANSLP, _KNN], [_PLAIN]),
    )
    yield curves(
        "Extension by RidgeReg alone beats DictOnly with the whole dictionary",
        "F1 at 100%, CLNB.RidgeReg less DictOnly",
        _least([_RIDGE], [_PLAIN]),
    )
    yield curves(
        "A tenth of the dictionary, extended by RidgeReg, beats all of it unextended",
        "F1, CLNB.RidgeReg at 10% less DictOnly at 100%",
        _least([_RIDGE | {"fraction": 0.1}], [_PLAIN]),
    )
    yield claim(
        "In a real low-resource language, RidgeReg beats the other extenders and DictOnly",
        "F1 over all dictionary sizes, CLNB.RidgeReg less the strongest of the others",
        _least([_RIDGE], [_TRANSLP, _CCA, _KNN, _PLAIN], fraction=None),
        figure="clnb-scarce",
        experiment="scarce",
        datasets=_SCARCE,
        note="Our vectors come from each benchmark's own text, a tiny part of what the paper had.",
    )
    yield curves(
        "Training in the target language is an upper bound for a translated model",
        "F1, MonoTrain less the stronger of CLNB.RidgeReg and CLNB.TransLP at 100%",
        _least([{"method": "MonoTrain"}], [_RIDGE, _TRANSLP]),
        NO_WORSE,
        source="Xu 4.2",
        experiment="controls",
        note="The paper's languages have as many labelled documents as English; ours have fewer.",
    )
    yield claim(
        "The number k of translations hardly matters",
        "F1 of CLNB.RidgeReg at 100%, k = 30 less k = 3",
        _least([_RIDGE | {"variant": "k=30"}], [_RIDGE | {"variant": "k=3"}]),
        MATCHES,
        source="Xu 2.1",
        figure="clnb-variants",
        experiment="variants",
    )


def _on_rivals(runs: Mapping[str, pd.DataFrame]) -> Iterator[Claim]:
    claim = partial(_claim, runs, "07_clmm_dr", figure="clmm-variants", experiment="whole")
    yield claim(
        "CLNB with RidgeReg or TransLP is as good as CLMM, or better",
        "F1 at 100%, the weaker of the two less CLMM",
        _least([_RIDGE, _TRANSLP], [_CLMM]),
        NO_WORSE,
    )
    yield claim(
        "CLNB predicts hundreds of times faster than CLMM",
        "The share of CLMM's time to predict that CLNB.RidgeReg saves; a hundredfold is 0.99",
        _time_saved,
        Range(0.99),
        figure="clmm-times",
        experiment="times",
        note="CLMM's sum factorises by word, so a fitted CLMM is an ordinary Naive Bayes model.",
    )
    yield claim(
        "CLMM is worse on an extended dictionary",
        "F1 of CLMM, the given dictionary less RidgeReg's extension of it",
        _least([_CLMM], [_CLMM | {"variant": "extended"}]),
        note="Our EM starts from CLNB's table; the paper gives neither its start nor its steps.",
    )
    yield claim(
        "CLNB beats DR",
        "F1 at 100%, CLNB.RidgeReg less DR.RidgeReg",
        _least([_RIDGE], [_DR]),
        figure="clmm-news",
        experiment="curves",
    )
    yield claim(
        "On a simpler task in a low-resource language, CLNB is still no worse than DR",
        "F1 at 100%, CLNB.RidgeReg less DR.RidgeReg",
        _least([_RIDGE], [_DR]),
        NO_WORSE,
        figure="clmm-scarce",
        experiment="scarce",
        datasets=_SCARCE,
    )
    yield claim(
        "In DR, an SVM does about as well as the averaged perceptron",
        "F1 at 100%, SVM less perceptron",
        _least([_DR | {"variant": "svm"}], [_DR]),
        MATCHES,
        source="Xu 3.2",
        note="The paper does not state the SVM's cost parameter, and ours is untuned.",
    )


def _claim(
    runs: Mapping[str, pd.DataFrame],
    chapter: str,
    statement: str,
    measure: str,
    effect: _Effect,
    expected: Range = BEATS,
    *,
    figure: str,
    experiment: str,
    source: str = "Xu 5.2",
    datasets: Sequence[str] = _TOPICS,
    note: str = "",
) -> Claim:
    rows = runs.get(chapter, pd.DataFrame(columns=[*KEY, "run", "value"]))
    measured = {name: effect(select(rows, dataset=name)) for name in datasets}
    evidence = {name: checks for name, checks in measured.items() if checks}
    table6 = xu.full_dictionary_scores().assign(variant="", fraction=1.0, run=0)
    is_uzbek = table6["language"] == "uz"  # The paper's one low-resource language.
    theirs = effect(table6[is_uzbek] if datasets == _SCARCE else table6[~is_uzbek])
    paper = float(np.mean([x.mean for x in theirs.values()])) if theirs else None
    claim = Claim(
        source,
        statement,
        measure,
        evidence,
        expected,
        chapter=chapter,
        figure=figure,
        experiment=experiment,
        paper=paper,
    )
    return replace(claim, remark=f"{_tally(claim)} {note}".strip())


def _tally(claim: Claim) -> str:
    """What the means say, whatever their intervals."""
    counts = [
        f"{sum(claim.expected.low < x.mean < claim.expected.high for x in checks.values())} "
        f"of {len(checks)} checks on {name}"
        for name, checks in claim.evidence.items()
    ]
    return f"The mean agrees with the claim in {' and '.join(counts)}." if counts else ""


def _gaps(runs: pd.DataFrame, first: _Side, second: _Side, **where: Any) -> dict[str, Interval]:
    """``first`` less ``second``, in each language and metric."""
    return {
        f"{language} {short}": interval
        for metric, short in _METRICS.items()
        for language, interval in paired(runs, first, second, metric=metric, **where).items()
    }


def _least(firsts: list[_Side], seconds: list[_Side], fraction: float | None = 1.0) -> _Effect:
    """The least of the gaps. It is above a bound if all are, and below it if any is."""

    def effect(runs: pd.DataFrame) -> dict[str, Interval]:
        rows = runs if fraction else _in_every_sample(runs)
        where: dict = {"fraction": fraction} if fraction else {}
        gaps = [_gaps(rows, *pair, **where) for pair in product(firsts, seconds)]
        shared = [name for name in sorted(gaps[0]) if all(name in gap for gap in gaps)]
        return {name: _lowest([gap[name] for gap in gaps]) for name in shared}

    return effect


def _lowest(intervals: Sequence[Interval]) -> Interval:
    """The least of the means, and the least of each bound."""
    mean, low, high = np.min([(x.mean, x.low, x.high) for x in intervals], axis=0)
    return Interval(mean, low, high, n=intervals[0].n)


def _in_every_sample(runs: pd.DataFrame) -> pd.DataFrame:
    """The whole dictionary has one sample. Repeat it, so that each sample covers all the sizes."""
    if "sample" not in runs:
        return runs
    whole = select(runs, fraction=1.0)
    copies = [whole.assign(sample=sample) for sample in runs["sample"].unique() if sample != 0]
    return pd.concat([runs, *copies])


def _growth_of_the_lead(runs: pd.DataFrame) -> dict[str, Interval]:
    """With these weights, the mean of four rows is the mean of two less the mean of the others."""
    weights = {"CLNB.RidgeReg": 2, "CLNB.TransLP": 2, "CLNB.CCA": -2, "CLNB.kNN": -2}
    rows = select(runs, method=list(weights))
    leads = rows.assign(value=rows["value"] * rows["method"].map(weights))
    return _gaps(leads, {"fraction": [0.01, 0.1]}, {"fraction": 1.0})


def _time_saved(runs: pd.DataFrame) -> dict[str, Interval]:
    where = {"metric": "seconds", "variant": "timed"}
    return paired(runs, _RIDGE, _CLMM, combine=lambda ours, theirs: 1 - ours / theirs, **where)
