"""What keeps a chapter's figures and the book's verdicts in step.

Verdicts come from a full run, and a default build makes only a quick one. So a chapter draws its
claims from the full run, with its own estimates beside them, and each caption names its run.
"""

from collections.abc import Mapping, Sequence
from html import escape
from math import isclose

import pandas as pd
from IPython.display import HTML, display

from cltc_book.building import sources
from cltc_book.building.store import Store, read_frame
from cltc_book.chapter import Chapter
from cltc_book.claims.verdict import LEVEL, Claim
from cltc_book.findings.forest import chapter_forest
from cltc_book.findings.verdicts import further_claims, judge, main_claims
from cltc_book.findings.wording import corpus_name, language_names
from cltc_book.names import listed
from cltc_lib.evaluation.intervals import Interval, Pooled
from cltc_lib.evaluation.results import KEY

_MOST_NAMED = 6  # A caption counts its languages if there are more.
_LEGEND = (
    f"Each bar is a {LEVEL:.1%} interval, in points out of 100, and the thin line is zero. "
    "A claim holds (✓) where the bar lies inside the shaded range, is contradicted (✗) where it "
    "lies wholly outside, and is otherwise inconclusive (?)."
)


def show_claims(chapter: Chapter) -> None:
    """Draw the chapter's claims from the full run. Call it after the chapter's experiments."""
    here = chapter.store
    is_full = chapter.scale == "paper"
    full = here if is_full else Store(sources.STORED, here.chapter)
    claims = _claims_of(full)
    quick = {} if is_full else _fresh_estimates(_claims_of(here), claims)
    run = "this full run" if is_full else "the stored full run"
    caption = f"This chapter's claims, judged on {run}. {_LEGEND}"
    display(HTML(f'<p class="table-caption">{caption}</p>'))
    display(chapter_forest(claims, quick))
    if quick:
        display(HTML(f'<p class="why-two">{escape(_why_two_answers(quick))}</p>'))
    if lacking := sum(not claim.evidence for claim in claims):
        chapter.notice(
            "Not in the full run",
            f"There are no rows in {run} for {lacking} of these {len(claims)} claims. "
            f"The command “cltc run {here.chapter} --scale paper” measures them.",
        )


def scope(chapter: Chapter, rows: pd.DataFrame) -> str:
    """For a caption: which run these rows are from, their corpora, languages and number of runs."""
    here = chapter.store
    is_quick = chapter.scale != "paper" and not chapter.own_data
    own_run = "This run" if chapter.own_data else "Quick run" if is_quick else "Full run"
    borrowed = _is_borrowed(rows, here)
    parts = {own_run: rows[~borrowed], "Stored full run": rows[borrowed]}
    said = [f"{run}: {_extent(part)}." for run, part in parts.items() if len(part)]
    has_claims = any(claim.chapter == here.chapter for claim in judge({}))
    if is_quick and has_claims and not borrowed.all():
        said.append("The chapter's claims give the full run's estimates.")
    return " ".join(said)


def _claims_of(store: Store) -> list[Claim]:
    """The claims of one chapter, main ones first, judged on its rows in this store."""
    judged = judge({store.chapter: store.runs()})
    own = [claim for claim in judged if claim.chapter == store.chapter]
    return main_claims(own) + further_claims(own)


def _fresh_estimates(
    quick: Sequence[Claim], full: Sequence[Claim]
) -> dict[str, dict[str, Interval]]:
    """By claim and corpus, the quick run's estimates that are not simply the stored rows again."""
    stored = {claim.key: claim.evidence for claim in full}
    fresh: dict[str, dict[str, Interval]] = {}
    for claim in quick:
        for corpus, found in claim.evidence.items():
            known = stored[claim.key].get(corpus)
            if known and not (known.n == found.n and isclose(known.mean, found.mean)):
                fresh.setdefault(claim.key, {})[corpus] = found
    return fresh


def _why_two_answers(quick: Mapping[str, Mapping[str, Interval]]) -> str:
    estimates = [found for of_claim in quick.values() for found in of_claim.values()]
    codes = [code for found in estimates if isinstance(found, Pooled) for code in found.languages]
    return (
        f"The chapter's other figures show the quick run, which covers {language_names(codes)} "
        f"with {_runs(max(found.n for found in estimates))} at most. Its estimates differ from "
        "the full run's because a few runs vary by chance, and because it may cover fewer "
        "languages and dictionary sizes. The note under each claim gives the full run's effect in "
        "each language. Only the full run decides a verdict."
    )


def _is_borrowed(rows: pd.DataFrame, store: Store) -> "pd.Series[bool]":
    """For each row, whether the chapter took it from the stored run."""
    summary = read_frame(store.summary)
    shared = [column for column in KEY if column in rows]
    taken = summary[~summary["recomputed"].astype(bool)]
    is_taken = pd.MultiIndex.from_frame(rows[shared]).isin(pd.MultiIndex.from_frame(taken[shared]))
    return pd.Series(is_taken, index=rows.index)


def _extent(rows: pd.DataFrame) -> str:
    """Such as "News in Spanish, 3 runs". Corpora with the same languages and runs go together."""
    corpora: dict[str, list[str]] = {}
    for dataset, part in rows.groupby("dataset", sort=False):
        codes = list(part["language"].unique())
        languages = f"{len(codes)} languages" if len(codes) > _MOST_NAMED else language_names(codes)
        extent = f"{languages}, {_runs(part['run'].nunique())}"
        corpora.setdefault(extent, []).append(corpus_name(str(dataset)))
    return "; ".join(f"{listed(names)} in {extent}" for extent, names in corpora.items())


def _runs(count: int) -> str:
    return "one run" if count == 1 else f"{count} runs"
