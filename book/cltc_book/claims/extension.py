"""The claims of Xu et al., section 5.1, on extending a dictionary.

The paper shows these results only as curves, so it has no effect sizes to set beside ours.
"""

from collections.abc import Mapping
from functools import partial

import pandas as pd

from cltc_book.building.store import no_runs
from cltc_book.claims.verdict import BEATS, Claim
from cltc_lib.evaluation.intervals import Pooled, Selection, pooled
from cltc_lib.evaluation.results import select

_RIDGE = {"method": "RidgeReg"}
_TRANSLP = {"method": "TransLP"}
_PROPOSED = {"method": ["RidgeReg", "TransLP"]}
_UZBEK = "dictionary, Uzbek"
_WORD_LISTS = ["dictionary", "own"]  # The study's, and a reader's files.
_STRICTER_TESTS = {
    "listed negatives": {"variant": "by-word, dictionary negatives"},
    "P@1": {"variant": "by-word", "metric": "p@1"},
}
_STRICTER = [f"{corpus}, {test}" for corpus in [*_WORD_LISTS, _UZBEK] for test in _STRICTER_TESTS]

_claim = partial(
    Claim,
    source="Xu 5.1",
    expected=BEATS,
    experiment="curves",
    outside={_UZBEK: "Its vectors saw a thousand sentences, and the paper's 52 million words."}
    | dict.fromkeys(_STRICTER, "These are our stricter tests, and not the paper's."),
)


def claims(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Each claim, judged on MAP@5 with the paper's own settings."""
    ridge = _rows(runs, "03_ridgereg")
    translp = _rows(runs, "04_translp")
    rivals = _rows(runs, "05_cca_knn")
    stricter = {
        f"{corpus}, {name}": found
        for name, test in _STRICTER_TESTS.items()
        for corpus, found in _lead(translp, _TRANSLP, _RIDGE, fraction=1.0, **test).items()
    }
    but_chinese = ridge[ridge["language"] != "zh"]
    return [
        _claim(
            key="extenders",
            statement="RidgeReg and TransLP extend a dictionary better than CCA and kNN",
            measure="MAP@5 with 1%, 10% and 100%, the first two less the others",
            evidence=_lead(
                rivals, _PROPOSED, {"method": ["CCA", "kNN"]}, fraction=[0.01, 0.1, 1.0]
            ),
            chapter="05_cca_knn",
        ),
        _claim(
            key="beats-cca",
            statement="RidgeReg and TransLP beat CCA even with the whole dictionary",
            measure="MAP@5 with 100%, the mean of RidgeReg and TransLP less CCA",
            evidence=_lead(rivals, _PROPOSED, {"method": "CCA"}, fraction=1.0),
            chapter="05_cca_knn",
        ),
        _claim(
            key="ridge-when-small",
            statement="RidgeReg beats TransLP with 1% of the dictionary",
            measure="MAP@5 with 1%, RidgeReg less TransLP",
            evidence=_lead(translp, _RIDGE, _TRANSLP, fraction=0.01),
            chapter="04_translp",
        ),
        _claim(
            key="translp-when-large",
            statement="TransLP beats RidgeReg with the whole dictionary",
            measure="MAP@5 with 100%, TransLP less RidgeReg",
            evidence=_lead(translp, _TRANSLP, _RIDGE, fraction=1.0) | stricter,
            chapter="04_translp",
        ),
        _claim(
            key="ridge-declines",
            statement="RidgeReg gets worse as the dictionary grows, except in Chinese",
            measure="RidgeReg's MAP@5 with 10% less that with 100%",
            evidence=_lead(but_chinese, {"fraction": 0.1}, {"fraction": 1.0}, **_RIDGE),
            chapter="03_ridgereg",
        ),
    ]


def _rows(runs: Mapping[str, pd.DataFrame], chapter: str) -> pd.DataFrame:
    """A chapter's rows on word lists, with the study's Uzbek as a corpus of its own."""
    rows = select(runs.get(chapter, no_runs()), dataset=_WORD_LISTS)
    is_uzbek = (rows["dataset"] == "dictionary") & (rows["language"] == "uz")
    return rows.assign(dataset=rows["dataset"].mask(is_uzbek, _UZBEK))


def _lead(
    rows: pd.DataFrame, first: Selection, second: Selection, **where: object
) -> dict[str, Pooled]:
    return pooled(rows, first, second, **{"metric": "map@5", **where})
