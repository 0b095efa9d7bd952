"""The claims of both papers, and the table of their evidence."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd
from IPython.display import HTML

from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_book.claims import extension, profiles, translation
from cltc_book.claims.verdict import Claim
from cltc_book.findings.forest import badge, links

_MARKS = {"passes": "✓", "fails": "✗", "open": "?"}


def judge(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Every claim of both papers, with its evidence from the chapters' runs."""
    return [claim for paper in (extension, translation, profiles) for claim in paper.claims(runs)]


def stored_runs() -> dict[str, pd.DataFrame]:
    """The runs of every chapter in the stored run."""
    return {name: Store(sources.STORED, name).runs() for name in sources.notebooks()}


def verdict_table(claims: Sequence[Claim]) -> HTML:
    """One row for each claim."""
    rows = "".join(_row(claim) for claim in claims)
    head = "<tr><th>Claim</th><th>Verdict and effect [95% interval]</th></tr>"
    return HTML(f'<table class="verdicts"><thead>{head}</thead><tbody>{rows}</tbody></table>')


def _row(claim: Claim) -> str:
    found = "".join(_on(name, claim) for name, checks in claim.evidence.items() if checks)
    paper = "" if claim.paper is None else f"<p>In the paper: {claim.paper:+.3f}</p>"
    return (
        f"<tr><td><p><b>{escape(claim.statement)}</b> "
        f"<small>({escape(claim.source)}; {links(claim)})</small></p>"
        f"<p>{escape(claim.remark)}</p></td>"
        f"<td><p>{escape(claim.measure)}</p>{found or badge('not run')}{paper}</td></tr>"
    )


def _on(benchmark: str, claim: Claim) -> str:
    """A benchmark's verdict and effect, which unfold into its checks."""
    verdict = claim.verdict_on(benchmark)
    checks = "".join(
        f"<li>{_MARKS[claim.expected.check(interval)]} {escape(name)}: <span>{interval}</span></li>"
        for name, interval in claim.evidence[benchmark].items()
    )
    return (
        f"<details><summary>{badge(verdict)} {escape(benchmark)}: "
        f"<span>{claim.effect(benchmark)}</span></summary><ul>{checks}</ul></details>"
    )
