"""The picture of claims: for each one, its intervals against the range that it expects.

It is HTML that brings its own styles, so its text fits a page, a phone, a slide and Jupyter.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import isfinite
from pathlib import Path
from typing import Literal

from IPython.display import HTML

from cltc_book.building.pages import anchor
from cltc_book.claims.verdict import CONTRADICTED, DEPENDS, HOLDS, Claim
from cltc_book.findings.wording import amount, corpus_name, estimate
from cltc_book.names import language_name
from cltc_lib.evaluation.intervals import Interval, Pooled

Detail = Literal["none", "folded", "open"]
_MARKS = {HOLDS: "✓", CONTRADICTED: "✗"}
_PADDING = 0.06  # The share of an axis that stays empty at each end.


def forest(claims: Sequence[Claim], detail: Detail = "none") -> HTML:
    """The claims, each with a link to its chapter. ``detail`` adds the bar of every corpus."""
    return _styled([_Drawing(claim).html(detail, in_chapter=False) for claim in claims])


def chapter_forest(claims: Sequence[Claim]) -> HTML:
    """The picture to which :func:`forest` links."""
    return _styled([_Drawing(x).html("open" if x.main else "folded", True) for x in claims])


def address(claim: Claim) -> str:
    """Where the claim's chapter draws it."""
    return f"{claim.chapter}.html#claim-{claim.key}"


def _styled(blocks: Sequence[str]) -> HTML:
    styles = Path(__file__).with_suffix(".css").read_text("utf-8")
    return HTML(f"<style>{styles}</style>{''.join(blocks)}")


@dataclass(frozen=True)
class _Drawing:
    """One claim, on an axis of its own."""

    claim: Claim

    def html(self, detail: Detail, in_chapter: bool) -> str:
        """The statement and its verdict, with the bars that decide it or with all of them."""
        claim = self.claim
        source = escape(claim.source)
        if not in_chapter:
            source = f'<a class="evidence" href="{address(claim)}">{source}</a>'
        verdict = f'<b class="badge-of {claim.verdict.split()[0]}">{claim.verdict}</b>'
        heading = f"<p>{escape(claim.statement.rstrip('.'))} ({source}). {verdict}</p>"
        if detail == "open":
            body = heading + self._in_full(in_chapter)
        else:
            body = f'<div class="brief">{heading}<div>{self._deciding()}</div></div>'
        if detail == "folded":
            body += f"<details><summary>Every corpus</summary>{self._in_full(in_chapter)}</details>"
        return f'<div class="claim" data-claim="{claim.key}">{body}</div>'

    def _deciding(self) -> str:
        """What the verdict is read off."""
        claim = self.claim
        if claim.untestable:
            return f"<p>{escape(claim.untestable)}</p>"
        if claim.verdict == DEPENDS or len(claim.counted) < 2:
            return "".join(self._corpus(corpus) for corpus in claim.counted)
        return self._mean()

    def _in_full(self, in_chapter: bool) -> str:
        claim = self.claim
        aside = [corpus for corpus in claim.evidence if corpus not in claim.counted]
        rows = [self._corpus(corpus) for corpus in claim.counted]
        if len(claim.counted) > 1 and claim.verdict != DEPENDS:
            rows.append(self._mean())
        rows += [self._corpus(corpus) for corpus in aside]
        if claim.paper is not None:
            rows.append(self._point("The paper", claim.paper, "paper"))
        cell = f'<a href="{claim.chapter}.html#{anchor(claim.experiment)}">See the code</a>.'
        target = f' id="claim-{claim.key}"' if in_chapter else ""
        measure = f'<p class="notes">{escape(claim.measure.rstrip("."))}. {cell}</p>'
        notes = f'<p class="notes">{escape(self._notes())}</p>'
        return f'<div class="in-full"{target}>{measure}<div>{"".join(rows)}</div>{notes}</div>'

    def _notes(self) -> str:
        """Why a corpus does not count, the claim's remark, and the effect in each language."""
        claim = self.claim
        notes = [claim.untestable]
        excused: dict[str, list[str]] = {}
        for corpus, reason in claim.outside.items():
            if corpus in claim.evidence:
                excused.setdefault(reason, []).append(corpus_name(corpus))
        notes += [f"Not counted ({'; '.join(names)}): {why}" for why, names in excused.items()]
        notes.append(claim.remark)
        for corpus, found in claim.evidence.items():
            languages = found.languages if isinstance(found, Pooled) else {}
            effects = [
                f"{language_name(code)} {amount(each.mean, claim.unit)}"
                for code, each in languages.items()
            ]
            if effects:
                notes.append(f"{corpus_name(corpus)} ({found.n} runs): {', '.join(effects)}.")
        return " ".join(note for note in notes if note)

    def _corpus(self, corpus: str) -> str:
        kind = "counted" if corpus in self.claim.counted else "aside"
        return self._bar(corpus_name(corpus), self.claim.effect(corpus), kind)

    def _mean(self) -> str:
        overall = self.claim.overall
        label = f"Mean of {len(self.claim.counted)} corpora"
        return self._bar(label, overall, "mean") if overall else ""

    def _bar(self, label: str, interval: Interval, kind: str) -> str:
        reading = self.claim.expected.verdict(interval)
        marks = self._span("bar", interval.low, interval.high) + self._at("dot", interval.mean)
        mark = f'<abbr title="{reading}">{_MARKS.get(reading, "?")}</abbr>'
        text = f"{mark} {estimate(interval, self.claim.unit)}"
        return self._row(label, marks, text, kind, reading)

    def _point(self, label: str, effect: float, kind: str) -> str:
        return self._row(label, self._at("dot", effect), amount(effect, self.claim.unit), kind)

    def _row(self, label: str, marks: str, text: str, kind: str, reading: str = "") -> str:
        expected = self.claim.expected
        ground = self._span("band", expected.low, expected.high) + self._at("zero", 0)
        return (
            f'<div class="bar-row {kind}"><span>{escape(label)}</span>'
            f'<span class="track {reading}" aria-hidden="true">{ground}{marks}</span>'
            f"<span>{text}</span></div>"
        )

    def _span(self, kind: str, low: float, high: float) -> str:
        left, right = self._place(low), self._place(high)
        return f'<i class="{kind}" style="left:{left:.1f}%;width:{right - left:.1f}%"></i>'

    def _at(self, kind: str, effect: float) -> str:
        return f'<i class="{kind}" style="left:{self._place(effect):.1f}%"></i>'

    def _place(self, effect: float) -> float:
        """Per cent of the axis, which reaches from the least thing drawn to the greatest."""
        low, high = self._ends
        share = (effect - low) / ((high - low) or 1)
        return 100 * min(1, max(0, _PADDING + share * (1 - 2 * _PADDING)))

    @cached_property
    def _ends(self) -> tuple[float, float]:
        claim = self.claim
        drawn = [0, claim.expected.low, claim.expected.high, claim.paper or 0]
        for interval in map(claim.effect, claim.evidence):
            drawn += [interval.low, interval.mean, interval.high]
        finite = [effect for effect in drawn if isfinite(effect)]
        return min(finite), max(finite)
