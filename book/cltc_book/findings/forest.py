"""One picture of all the claims: a row for each, with its effects on a common axis.

It is HTML with inline SVG, so that each row can link to its evidence and the text fits a phone.
"""

from collections.abc import Sequence
from html import escape
from itertools import groupby

import numpy as np
from IPython.display import HTML

from cltc_book.building.pages import anchor
from cltc_book.claims.verdict import Claim

_TICKS = (-30, -10, -2, 0, 2, 10, 30)
_REACH = 60  # Points of score at each end of the axis.
_LINE = 17  # The height of one benchmark's line, in pixels.


def forest(claims: Sequence[Claim]) -> HTML:
    """The picture, with a heading and an axis for each section of a paper."""
    ticks = ""
    for tick in _TICKS:
        label = f"{tick:+}" if tick else "0"
        ticks += f'<text x="{_x(tick / 100)}" y="12">{label}</text>'
    axis = f'<svg height="16" aria-hidden="true">{ticks}</svg>'
    rows = []
    for paper, part in groupby(claims, lambda claim: claim.source.split()[0]):
        rows.append(f'<div class="head"><b>{escape(paper)}</b>{axis}<b>Verdict</b></div>')
        rows += [_row(claim) for claim in part]
    return HTML(f'<div class="forest">{"".join(rows)}</div>')


def badge(verdict: str) -> str:
    """A verdict as a coloured label."""
    return f'<b class="verdict {verdict.replace(" ", "-")}">{verdict}</b>'


def links(claim: Claim) -> str:
    """Links to the figure that shows a claim and to the cell that measured it."""
    page = f"{claim.chapter}.html"
    return (
        f'<a href="{page}#{claim.figure}">figure</a>, '
        f'<a href="{page}#{anchor(claim.experiment)}">cell</a>'
    )


def _row(claim: Claim) -> str:
    benchmarks = [name for name, checks in claim.evidence.items() if checks]
    low, high = _place(claim.expected.low), _place(claim.expected.high)
    marks = [f'<rect x="{low:.1f}%" width="{high - low:.1f}%" height="100%"/>']
    marks.append('<line class="zero" x1="50%" x2="50%" y2="100%"/>')
    for line, name in enumerate(benchmarks):
        effect = claim.effect(name)
        y = _LINE * (line + 0.5)
        kind = "main" if line == 0 else "other"
        marks.append(
            f'<g class="{kind}"><title>{escape(name)}: {effect}</title>'
            f'<line x1="{_x(effect.low)}" x2="{_x(effect.high)}" y1="{y}" y2="{y}"/>'
            f'<circle cx="{_x(effect.mean)}" cy="{y}" r="3.5"/></g>'
        )
    if claim.paper is not None:
        marks.append(
            f'<text class="paper" x="{_x(claim.paper)}" y="{_LINE - 3}">◆'
            f"<title>the paper: {claim.paper:+.3f}</title></text>"
        )
    said = "; ".join(f"{name}: {claim.effect(name)}" for name in benchmarks)
    verdicts = "".join(
        f"<span>{badge(claim.verdict_on(name))} {escape(name)}</span>" for name in benchmarks
    )
    return (
        f"<div><p>{escape(claim.statement)} <small>({links(claim)})</small></p>"
        f'<svg height="{_LINE * max(1, len(benchmarks))}" role="img" aria-label="{escape(said)}">'
        f"{''.join(marks)}</svg><p>{verdicts or badge('not run')}</p></div>"
    )


def _place(effect: float) -> float:
    """Per cent of the axis. It is stretched near zero, where most verdicts are decided."""
    stretched = np.arcsinh(np.clip(100 * effect, -_REACH, _REACH) / 2) / np.arcsinh(_REACH / 2)
    return float(50 + 50 * stretched)


def _x(effect: float) -> str:
    return f"{_place(effect):.1f}%"
