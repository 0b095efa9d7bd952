"""Which method to use when: every method of the book, on the same runs."""

import pandas as pd

from cltc_book.names import title
from cltc_lib.evaluation.results import select

RUNS = 3
"""How many of chapter 6's runs the slower methods repeat."""

SHARES = [0.1, 1.0]
KOSTERS = [
    f"{learner}.{approach}"
    for learner in ("Winnow", "Rocchio")
    for approach in ("terminology", "profile", "bootstrap")
]


def scores(chapter_6: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """Macro-F1 out of 100: corpus and share × method, on the runs and languages that all have."""
    both = pd.concat([chapter_6[chapter_6["language"] != "en"], others])
    rows = select(both, metric="macro_f1", variant="", fraction=SHARES)
    each_run = rows.pivot_table(
        "value", ["dataset", "fraction", "language", "run"], "method", sort=False
    )
    unsupervised = each_run.drop(columns=["MonoTrain", "CLNB.RidgeReg.demo"], errors="ignore")
    return 100 * unsupervised.dropna().groupby(["dataset", "fraction"], sort=False).mean()


def table(scores: pd.DataFrame) -> pd.DataFrame:
    """For each row of :func:`scores`, the best two of the papers' methods, and Adaptive."""
    found = {}
    for (corpus, share), row in scores.iterrows():
        best = row.drop("Adaptive").nlargest(2)
        first, second = (f"{method}, {score:.0f}" for method, score in best.items())
        cells = {"Best of the papers": first, "Next": second, "Adaptive": f"{row['Adaptive']:.0f}"}
        found[title(corpus), f"{share:.0%}"] = cells
    return pd.DataFrame.from_dict(found, orient="index").sort_index()
