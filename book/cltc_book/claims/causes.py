"""The claims, judged again after one change to a benchmark, and the advice that follows."""

from collections.abc import Mapping

import pandas as pd

from cltc_book.claims import profiles, translation
from cltc_book.claims.verdict import Claim
from cltc_lib.evaluation.intervals import Interval, paired
from cltc_lib.evaluation.results import naming, select

UNCHANGED = "as it is"
_PLACES = {"news": "News", "debian-tags": "Debian", "debian-sections": "Debian"}
_RIVALS = ["Untranslated", "DictOnly", "CLNB.RidgeReg", "CLMM", "DR.RidgeReg"]


def by_change(runs: pd.DataFrame) -> dict[tuple[str, str], pd.DataFrame]:
    """The rows of each data set and change, named as if the benchmark had not been changed."""
    own = [naming(series)["variant"] for series in runs["series"]]
    rows = runs.assign(variant=own)
    return {
        (str(name), str(change)): part
        for (name, change), part in rows.groupby(["dataset", "change"], sort=False)
    }


def rejudged(runs: pd.DataFrame) -> dict[str, dict[tuple[str, str], Claim]]:
    """For each claim that these runs can test: the claim as judged on each changed benchmark."""
    found: dict[str, dict[tuple[str, str], Claim]] = {}
    for (name, change), part in by_change(runs).items():
        chapters = dict.fromkeys(["06_clnb", "07_clmm_dr", "09_profile_translation"], part)
        for claim in (*translation.claims(chapters), *profiles.claims(chapters)):
            if claim.evidence.get(name):
                found.setdefault(claim.statement, {})[name, change] = claim
    return found


def verdict_grid(runs: pd.DataFrame) -> pd.DataFrame:
    """Claims × changed benchmarks: the effect in points, with a mark for its verdict."""
    marks = {"holds": "✓", "partly": "(✓)", "contradicted": "✗", "inconclusive": "?"}
    table = {
        statement: {
            (_PLACES[name], change): (
                f"{100 * claim.effect(name).mean:+.0f}\u00a0{marks[claim.verdict_on(name)]}"
            )
            for (name, change), claim in cases.items()
        }
        for statement, cases in rejudged(runs).items()
    }
    return pd.DataFrame(table).T


def turning_points(runs: pd.DataFrame) -> pd.DataFrame:
    """For each claim with two verdicts: the change that closes most of the gap in its effect."""
    table = {}
    for statement, cases in rejudged(runs).items():
        plain = {name: claim for (name, change), claim in cases.items() if change == UNCHANGED}
        verdicts = {_PLACES[name]: claim.verdict_on(name) for name, claim in plain.items()}
        if len(set(verdicts.values())) < 2:
            continue
        effects = {name: claim.effect(name).mean for name, claim in plain.items()}
        closed = {}
        for (name, change), claim in cases.items():
            other = sum(effects.values()) - effects[name]  # There are two corpora.
            gap_before = max(abs(effects[name] - other), 1e-9)
            gap_after = abs(claim.effect(name).mean - other)
            closed[name, change] = 1 - gap_after / gap_before
        name, change = max(closed, key=lambda case: closed[case])
        found = closed[name, change] >= 0.5
        table[statement] = verdicts | {
            "What turns it": f"{_PLACES[name]}, {change}" if found else "no single change",
            "Gap closed": f"{closed[name, change]:.0%}",
        }
    return pd.DataFrame(table).T


def gaps(runs: pd.DataFrame, first: str, second: str) -> dict[str, dict[str, Interval]]:
    """One method less another, with the whole dictionary, on each changed benchmark."""
    rows = {}
    for (name, change), part in by_change(runs).items():
        named = part.replace({"macro_f1": "Macro-F1", "micro_f1": "Micro-F1"})
        where: dict = {"metric": ["Macro-F1", "Micro-F1"], "fraction": 1.0}
        rows[f"{_PLACES[name]}, {change}"] = paired(
            named, naming(first), naming(second), by="metric", **where
        )
    return rows


def use_when(runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """For each kind of data: the best of Xu et al.'s methods by macro-F1, and Adaptive's score."""
    rows = select(runs["15_why"], metric="macro_f1", fraction=1.0)
    if rows.empty:
        return pd.DataFrame()
    table = {}
    for (name, change), part in by_change(rows).items():
        scores = select(part, variant="").groupby("method")["value"].mean()
        if set(_RIVALS) <= set(scores.index):
            first, second = scores[_RIVALS].nlargest(2).index
            table[f"{_PLACES[name]}, {change}"] = {
                "Use": f"{first} ({scores[first]:.2f})",
                "Next best": f"{second} ({scores[second]:.2f})",
                "Adaptive": f"{scores['Adaptive']:.2f}",
            }
    return pd.DataFrame(table).T
