"""The claims of Xu et al., section 5.1, on extending a dictionary.

The paper shows these results only as curves, so it has no effect sizes to set beside ours.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import product

import pandas as pd

from cltc_book.claims.verdict import BEATS, Claim
from cltc_lib.evaluation.intervals import Interval, paired
from cltc_lib.evaluation.results import KEY, select

_RIDGE = {"method": "RidgeReg"}
_TRANSLP = {"method": "TransLP"}
Checks = dict[str, Interval]


def claims(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Each claim, judged on pooled MAP@5 with the paper's own settings."""
    ridge = _rows(runs, "03_ridgereg")
    translp = _rows(runs, "04_translp")
    rivals = _rows(runs, "05_cca_knn")
    both = pd.concat([translp, select(rivals, language="uz")]).drop_duplicates([*KEY, "run"])
    sizes = sorted(select(rivals, method="CCA", variant="")["fraction"].unique())
    crossing = {"chapter": "04_translp", "figure": "translp-curves", "experiment": "curves"}
    field = {"chapter": "05_cca_knn", "figure": "cca-figure-2", "experiment": "curves"}

    def claim(statement: str, measure: str, evidence: dict, where: dict, remark: str) -> Claim:
        shown = "" if "+nan" in remark else remark  # Its experiment did not run.
        return Claim(
            "Xu 5.1", statement, f"MAP@5, {measure}", evidence, BEATS, **where, remark=shown
        )

    return [
        claim(
            "RidgeReg beats TransLP with 1% of the dictionary",
            "RidgeReg less TransLP",
            _evidence(both, partial(paired, first=_RIDGE, second=_TRANSLP, fraction=0.01)),
            crossing,
            "With γ chosen on validation pairs, in place of the paper's, TransLP's score changes "
            f"by {_gap(translp, _TRANSLP | {'variant': 'tuned'}, _TRANSLP, fraction=0.01)}.",
        ),
        claim(
            "TransLP beats RidgeReg with the whole dictionary",
            "TransLP less RidgeReg",
            _evidence(both, partial(paired, first=_TRANSLP, second=_RIDGE, fraction=1.0)),
            crossing,
            "Changing only the test, on a split by word, TransLP's lead is "
            f"{_gap(translp, _TRANSLP, _RIDGE, variant='by-word')} against random negatives, "
            f"{_gap(translp, _TRANSLP, _RIDGE, variant='by-word, dictionary negatives')} against "
            "words that the dictionary lists, and "
            f"{_gap(translp, _TRANSLP, _RIDGE, variant='by-word', metric='p@1')} in P@1.",
        ),
        claim(
            "RidgeReg and TransLP both beat CCA and kNN, averaged over dictionary sizes",
            "for the closest of the four comparisons",
            _evidence(rivals, partial(_weakest, sizes={"": sizes})),
            field,
            "The text behind the vectors sets Uzbek apart. On the same French words and pairs, "
            f"RidgeReg leads kNN by {_lead_on(rivals, 'usual vectors')} with the usual vectors, "
            f"and by {_lead_on(rivals, 'little text')} with vectors from as little text.",
        ),
        claim(
            "RidgeReg and TransLP both beat CCA and kNN at every dictionary size",
            "for the comparison and size with the weakest evidence",
            _evidence(rivals, partial(_weakest, sizes={f" at {100 * x:g}%": [x] for x in sizes})),
            field,
            "Averaged over the sizes, giving CCA the penalty that RidgeReg has changes its score "
            f"by {_gap(rivals, {'variant': 'regularised'}, {}, method='CCA')}.",
        ),
        claim(
            "RidgeReg gets worse as the dictionary grows, except in Chinese",
            "a tenth of the dictionary less the whole",
            _evidence(ridge[ridge["language"] != "zh"], _decline),
            {"chapter": "03_ridgereg", "figure": "ridge-curves", "experiment": "curves"},
            "The paper blames its fixed penalty. Choosing the penalty on validation pairs changes "
            "the score with the whole dictionary by "
            f"{_gap(ridge, {'variant': 'tuned'}, {}, fraction=1.0)}.",
        ),
    ]


def _rows(runs: Mapping[str, pd.DataFrame], chapter: str) -> pd.DataFrame:
    found = runs.get(chapter, pd.DataFrame(columns=[*KEY, "run", "value"]))
    return select(found, dataset="dictionary")


def _evidence(rows: pd.DataFrame, check: Callable[[pd.DataFrame], Checks]) -> dict[str, Checks]:
    """Uzbek is a benchmark of its own: its vectors come from a thousand sentences."""
    rows = select(rows, metric="map@5", variant="")
    uzbek = rows["language"] == "uz"
    found = {"dictionary": check(rows[~uzbek]), "dictionary, Uzbek": check(rows[uzbek])}
    return {name: checks for name, checks in found.items() if checks or name == "dictionary"}


def _decline(rows: pd.DataFrame) -> Checks:
    # The whole dictionary comes first, so that the interval allows for its larger overlap.
    rows = select(rows, method="RidgeReg")
    return paired(
        rows, {"fraction": 1.0}, {"fraction": 0.1}, combine=lambda whole, tenth: tenth - whole
    )


def _weakest(rows: pd.DataFrame, sizes: Mapping[str, list[float]]) -> Checks:
    """For each language, a check that fails, or else the lowest: if that one passes, all do."""
    found: dict[str, list[tuple[str, Interval]]] = {}
    for ours, rival, label in product(("RidgeReg", "TransLP"), ("CCA", "kNN"), sizes):
        intervals = paired(rows, {"method": ours}, {"method": rival}, fraction=sizes[label])
        for language, interval in intervals.items():
            name = f"{language}, {ours} less {rival}{label}"
            found.setdefault(language, []).append((name, interval))
    return dict(min(checks, key=_strength) for checks in found.values())


def _strength(check: tuple[str, Interval]) -> tuple[bool, float]:
    """Checks that fail sort first, and the rest by their lower bound."""
    _, interval = check
    return interval.high > 0, interval.low


def _lead_on(rows: pd.DataFrame, vectors: str) -> str:
    return _gap(rows, _RIDGE, {"method": "kNN"}, variant=f"few words, {vectors}")


def _gap(rows: pd.DataFrame, first: dict, second: dict, **where: object) -> str:
    """The mean difference, over the languages other than Uzbek that ran both sides."""
    chosen: dict = {"metric": "map@5"} | where
    gaps = paired(rows[rows["language"] != "uz"], first, second, **chosen)
    return f"{pd.Series([x.mean for x in gaps.values()], dtype=float).mean():+.2f}"
