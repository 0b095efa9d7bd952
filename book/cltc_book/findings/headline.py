"""The headline rows of chapter 11, for that chapter, the opening page and the README.

``python -m cltc_book.findings.headline`` rewrites the README's table from the stored run.
"""

import re
from collections.abc import Mapping

import pandas as pd

from cltc_book.building import sources
from cltc_book.chapters import in_use, uneven
from cltc_book.chapters.low_resource import overview
from cltc_book.findings.verdicts import stored_runs
from cltc_lib.datasets import SIB200_OTHERS
from cltc_lib.evaluation.results import select

SAMPLE_OF_OTHERS = SIB200_OTHERS[::4]
"""The further languages of SIB-200 that the rivals read too, since encoding is slow."""

SETS = ["SIB-200", "NusaX", "INJONGO", "News", "Tweets"]
ORDINARY = [
    "SIB-200", "SIB-200, passages apart", "SIB-200, others", "NusaX", "INJONGO", "News",
    "News, every class", "Tweets",
]  # fmt: skip
CONTESTED = [
    "SIB-200", "SIB-200, others, sample", "SIB-200, uneven", "NusaX", "NusaX, uneven", "INJONGO",
    "INJONGO, ten classes", "News, sample", "Tweets, sample",
]  # fmt: skip
"""The collections on which the rivals run."""
_WITH_FEW_CLASSES = ("SIB-200", "NusaX", "News")
_KINDS = (uneven.DOMINANT, uneven.TWO, uneven.ONE)
UNEVEN = [f"{name}, {kind}" for name in _WITH_FEW_CLASSES for kind in _KINDS]
UNEVEN.append(f"INJONGO, {uneven.TEN}")
MIXED = [
    f"{name}, {how}"
    for name in ("SIB-200", "News, sample")
    for how in ("a third in English", "a third in French", "60% copies")
]

NEW = {f"new documents, {size} read": size for size in in_use.SIZES}
"""The collections of documents that training did not read, and how many others it read."""
WORDED = [in_use.ENGLISH_FOOTER, in_use.OWN_FOOTER, in_use.WITH_RECEIPTS]

_HEADLINE = [
    "SIB-200", "SIB-200, uneven", "SIB-200, new documents", "NusaX", "INJONGO", "News, sample",
    "Tweets, sample",
]  # fmt: skip
_SERIES = {
    "Adaptive": "Adaptive",
    "Adaptive, no self-training": "No self-training",
    "LaBSE, gloss": "LaBSE",
}
_MARKED = re.compile(r"(<!-- measured -->\n).*(<!-- /measured -->)", re.S)


def with_summaries(runs: pd.DataFrame) -> pd.DataFrame:
    """Chapter 11's runs, and some of them again under the name of a wider or narrower group."""
    others = select(runs, collection="SIB-200, others", language=SAMPLE_OF_OTHERS)
    groups = [others.assign(collection="SIB-200, others, sample")]
    for name in _WITH_FEW_CLASSES:
        kinds = select(runs, collection=[f"{name}, {kind}" for kind in _KINDS])
        groups.append(kinds.assign(collection=f"{name}, uneven"))
    new = select(runs, collection=list(NEW))
    if len(new):
        groups.append(new.assign(collection=new["title"] + ", new documents"))
    # A footer has five runs and the receipts have one, but each case is to count alike.
    cases = select(runs, dataset="sib200", collection=WORDED)
    cases = cases.groupby(["collection", "series", "language"]).mean(numeric_only=True)
    groups.append(cases.reset_index().assign(collection="SIB-200, shared wording"))
    return pd.concat([runs, *groups], ignore_index=True)


def table(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Accuracy in per cent: Adaptive, its controls and its strongest rival."""
    return overview(with_summaries(runs["11_adaptive_tested"]), _HEADLINE, _SERIES)


def _in_markdown(runs: Mapping[str, pd.DataFrame]) -> str:
    cells = table(runs).rename_axis("Accuracy, % (languages)").reset_index()
    rows = [cells.columns, ["---"] * cells.shape[1], *cells.to_numpy()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def readme_text(text: str) -> str:
    """The README with its measured part written from the stored run."""
    return _MARKED.sub(lambda match: match[1] + _in_markdown(stored_runs()) + match[2], text)


if __name__ == "__main__":
    readme = sources.ROOT / "README.md"
    readme.write_text(readme_text(readme.read_text("utf-8")), "utf-8")
