"""The headline rows, for the opening page and the README.

``python -m cltc_book.findings.headline`` rewrites the README's table and figure from the stored
run.
"""

import re
import textwrap
from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from cltc_book.building import sources
from cltc_book.chapters.low_resource import GROUPS, complete, grouped
from cltc_book.findings import summary
from cltc_book.findings.verdicts import judge, stored_runs
from cltc_book.plotting import charts
from cltc_book.plotting.style import use_book_style
from cltc_lib.evaluation.results import select

_SERIES = (
    "Adaptive", "Adaptive, no dictionary", "Adaptive, no self-training",
    "Adaptive, test text left out", "CLNB.RidgeReg", "CLNB.RidgeReg, self-trained",
    "LaBSE, self-trained", "LaBSE, gloss, self-trained", "Adaptive, with LaBSE",
)  # fmt: skip
_NAMES = {
    "DictOnly": "DictOnly, the word list alone",
    "CLNB.RidgeReg": "CLNB.RidgeReg, Xu et al.",
    "MiniLM": "MiniLM, a multilingual transformer",
    "LaBSE": "LaBSE, a multilingual transformer",
    "Adaptive": "Adaptive, this book",
    "MonoTrain, linear": "MonoTrain, with target labels",
}
_MARKED = re.compile(r"(<!-- measured -->\n).*(<!-- /measured -->)", re.S)


def _by_series(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    rows = select(runs["10_low_resource"], metric="accuracy")
    variant = rows["variant"].str.removesuffix("every class")
    return grouped(rows.assign(series=(rows["method"] + ", " + variant).str.rstrip(", ")))


def with_controls(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Adaptive's accuracies, with its controls and rivals wherever they ran in a whole group."""
    rows = complete(select(_by_series(runs), group=GROUPS))
    return pd.concat(select(rows, series=series) for series in _SERIES)


def table(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """:func:`with_controls` in per cent, as mean ± deviation over each group's languages."""
    rows = with_controls(runs)
    cells = charts.table(
        rows.assign(value=100 * rows["value"]), index="series", columns="group", digits=1
    )
    sizes = rows.groupby("group")["row"].nunique()
    groups = [group for group in GROUPS if group in sizes]
    return cells[groups].rename(columns=lambda group: f"{group} ({sizes[group]})")


def figure(runs: Mapping[str, pd.DataFrame]) -> Figure:
    """:func:`with_controls` on the four sets of short texts."""
    rows = select(with_controls(runs), group=GROUPS[:4])
    return charts.bars(rows, x="series", panels="group", xlabel="Accuracy")


def accuracies(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each main method's accuracy on the news and SIB-200's ten languages, under its ``name``."""
    rows = select(_by_series(runs), group=[GROUPS[0], GROUPS[4]])
    return pd.concat(select(rows, series=key).assign(name=name) for key, name in _NAMES.items())


def _in_markdown(runs: Mapping[str, pd.DataFrame]) -> str:
    cells = table(runs).rename_axis("Accuracy, % (languages)").reset_index()
    rows = [cells.columns, ["---"] * cells.shape[1], *cells.to_numpy()]
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"{textwrap.fill(' '.join(summary.sentences(judge(runs))), 100)}\n\n{lines}"


def readme_text(text: str) -> str:
    """The README with its measured part written from the stored run."""
    return _MARKED.sub(lambda match: match[1] + _in_markdown(stored_runs()) + match[2], text)


if __name__ == "__main__":
    readme = sources.ROOT / "README.md"
    readme.write_text(readme_text(readme.read_text("utf-8")), "utf-8")
    use_book_style()
    figure(stored_runs()).savefig(sources.STORED / "headline.png", dpi=130)
