"""What a chapter says of its evidence: the picture of its claims, and the scope of a figure."""

import pandas as pd
from IPython.display import HTML, display

from cltc_book.chapter import Chapter
from cltc_book.claims.verdict import LEVEL, Claim
from cltc_book.findings.forest import chapter_forest
from cltc_book.findings.verdicts import further_claims, judge, main_claims
from cltc_book.findings.wording import corpus_name, language_names
from cltc_book.names import listed

_MOST_NAMED = 6  # A caption counts its languages if there are more.
_FEWEST_RUNS = 3  # With two, an interval is hundreds of points wide.
_LEGEND = (
    f"Each bar is a {LEVEL:.1%} interval, in points out of 100 or, after a ×, as a ratio. "
    "The thin line marks no difference. "
    "A claim holds (✓) where the bar lies inside the shaded range, is contradicted (✗) where it "
    "lies wholly outside, and is otherwise inconclusive (?)."
)


def show_claims(chapter: Chapter) -> None:
    """Draw the claims that the chapter's rows bear on. Call it after the chapter's experiments."""
    judged = [x for x in judge({chapter.name: chapter.runs()}) if x.chapter == chapter.name]
    claims = [x for x in main_claims(judged) + further_claims(judged) if _has_enough_runs(x)]
    caption = f"This chapter's claims. {_LEGEND}" if claims else ""
    if lacking := len(judged) - len(claims):
        caption += (
            f" This run cannot judge {lacking} of the chapter's {len(judged)} claims. A verdict "
            f"needs at least {_FEWEST_RUNS} runs of the methods, shares and corpora it needs."
        )
    display(HTML(f'<p class="table-caption">{caption}</p>'))
    display(chapter_forest(claims))


def scope(rows: pd.DataFrame) -> str:
    """For a caption, such as "News in Spanish, 3 runs." Corpora of the same extent go together."""
    corpora: dict[str, list[str]] = {}
    for dataset, part in rows.groupby("dataset", sort=False):
        codes = list(part["language"].unique())
        languages = f"{len(codes)} languages" if len(codes) > _MOST_NAMED else language_names(codes)
        extent = f"{languages}, {_runs(part['run'].nunique())}"
        corpora.setdefault(extent, []).append(corpus_name(str(dataset)))
    return "; ".join(f"{listed(names)} in {extent}" for extent, names in corpora.items()) + "."


def _has_enough_runs(claim: Claim) -> bool:
    corpora = claim.evidence if claim.untestable else claim.counted
    return any(claim.evidence[corpus].n >= _FEWEST_RUNS for corpus in corpora)


def _runs(count: int) -> str:
    return "one run" if count == 1 else f"{count} runs"
