"""The headline rows of chapter 11, for that chapter, the opening page and the README.

``python -m cltc_book.findings.headline`` rewrites the README's table and figure from the stored
run.
"""

import re
import textwrap
from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from cltc_book.building import sources
from cltc_book.chapters import uneven
from cltc_book.chapters.low_resource import by_language, interval, overview
from cltc_book.findings import summary
from cltc_book.findings.verdicts import judge, stored_runs
from cltc_book.plotting.style import use_book_style
from cltc_lib.datasets import SIB200_OTHERS
from cltc_lib.evaluation.results import select

SAMPLE_OF_OTHERS = SIB200_OTHERS[::4]
"""The further languages of SIB-200 that the rivals read too, since encoding is slow."""

ORDINARY = [
    "SIB-200", "SIB-200, passages apart", "SIB-200, others", "SIB-200, others, sample", "NusaX",
    "INJONGO", "News", "News, every class", "News, sample", "Tweets", "Tweets, sample",
]  # fmt: skip
_WITH_FEW_CLASSES = ("SIB-200", "NusaX", "News")
_KINDS = (uneven.DOMINANT, uneven.TWO, uneven.ONE)
UNEVEN = [f"{name}, {kind}" for name in _WITH_FEW_CLASSES for kind in _KINDS]
UNEVEN.append(f"INJONGO, {uneven.TEN}")
MIXED = [
    f"{name}, {how}"
    for name in ("SIB-200", "News, sample")
    for how in ("a third in English", "a third in French", "60% copies")
]

_HEADLINE = [
    "SIB-200", "SIB-200, passages apart", "SIB-200, uneven", "SIB-200, a third in English",
    "NusaX", "NusaX, uneven", "INJONGO", "INJONGO, ten classes", "News", "News, uneven",
    "News, sample", "Tweets", "Tweets, sample",
]  # fmt: skip
_SERIES = {
    "Adaptive": "Adaptive",
    "Adaptive, no self-training": "No self-training",
    "Adaptive, no dictionary": "No dictionary",
    "LaBSE, gloss": "LaBSE",
    "Adaptive, with LaBSE": "Both",
}
_DRAWN = {
    "Adaptive, no self-training": ("#999999", "|", "The translated model alone"),
    "LaBSE, gloss": ("#0072B2", "s", "LaBSE, with the word list and self-training"),
    "Adaptive": ("#882255", "o", "Adaptive"),
}
_MARKED = re.compile(r"(<!-- measured -->\n).*(<!-- /measured -->)", re.S)


def with_summaries(runs: pd.DataFrame) -> pd.DataFrame:
    """Chapter 11's runs, and some of them again under the name of a wider or narrower group."""
    others = select(runs, collection="SIB-200, others", language=SAMPLE_OF_OTHERS)
    groups = [others.assign(collection="SIB-200, others, sample")]
    for name in _WITH_FEW_CLASSES:
        kinds = select(runs, collection=[f"{name}, {kind}" for kind in _KINDS])
        groups.append(kinds.assign(collection=f"{name}, uneven"))
    return pd.concat([runs, *groups], ignore_index=True)


def table(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Accuracy in per cent: Adaptive, its controls and its strongest rival."""
    return overview(with_summaries(runs["11_adaptive_tested"]), _HEADLINE, _SERIES)


def figure(runs: Mapping[str, pd.DataFrame]) -> Figure:
    """The collections of :func:`table` on which the rival ran, with 95% intervals."""
    rows = with_summaries(runs["11_adaptive_tested"])
    contested = set(select(rows, series="LaBSE, gloss")["collection"])
    names = [name for name in _HEADLINE if name in contested]
    drawing = Figure(figsize=(6.4, 1.4 + 0.4 * len(names)))
    axes = drawing.subplots()
    for place, (series, (colour, marker, label)) in enumerate(_DRAWN.items()):
        found = [interval(by_language(select(rows, collection=x, series=series))) for x in names]
        axes.errorbar(
            [100 * each.mean for each in found],
            [row + 0.22 * (1 - place) for row in range(len(names))],
            xerr=[100 * (each.high - each.mean) for each in found],
            fmt=marker,
            color=colour,
            label=label,
        )
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="Accuracy, %", ylim=(len(names) - 0.5, -0.5))
    axes.grid(axis="x")
    drawing.legend(loc="outside upper center", reverse=True)
    return drawing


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
