"""The one rule that turns estimates into a verdict.

A claim says that an effect lies in some range. Each corpus gives one interval for that effect. An
interval inside the range *holds*, one wholly outside it is *contradicted*, and any other is
*inconclusive*. The claim's verdict is read in the same way off the interval of the corpora's mean,
unless two corpora disagree beyond their intervals.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from math import inf
from typing import Literal

from cltc_lib.evaluation.intervals import Interval

MAIN = (
    "extenders",
    "small-dictionary",
    "whole-dictionary",
    "mixture-model",
    "low-resource",
    "word-forms",
    "polylingual",
    "terminology",
    "profile",
)
"""The keys of the claims that the papers' abstracts and conclusions make."""

LEVEL = 1 - 0.05 / len(MAIN)
"""How often each interval holds the truth: the main claims share a 5% risk (Bonferroni)."""

RUNS = 12
"""Runs of a full experiment. Twice as many would shorten an interval by only an eighth."""

MARGIN = 0.02
"""Scores closer than this count as the same."""

HOLDS = "holds"
CONTRADICTED = "contradicted"
INCONCLUSIVE = "inconclusive"
DEPENDS = "depends on the corpus"
NOT_TESTABLE = "not testable here"
NOT_RUN = "not run"


@dataclass(frozen=True)
class Range:
    """Where a claim says that an effect lies."""

    low: float = -inf
    high: float = inf

    def side(self, interval: Interval) -> Literal["below", "inside", "above", "across"]:
        """Where the whole interval lies; ``across`` if it crosses an end of the range."""
        if interval.n < 2:  # One run has no interval.
            return "across"
        if self.low < interval.low and interval.high < self.high:
            return "inside"
        if interval.high < self.low:
            return "below"
        return "above" if interval.low > self.high else "across"

    def verdict(self, interval: Interval) -> str:
        """What one interval says of the claim."""
        return {"inside": HOLDS, "across": INCONCLUSIVE}.get(self.side(interval), CONTRADICTED)

    def disagree(self, one: Interval, other: Interval) -> bool:
        """Whether two intervals do not overlap, and an end of the range makes that matter."""
        are_apart = one.high < other.low or other.high < one.low
        say_the_same = self.side(one) == self.side(other) != "across"
        return are_apart and not say_the_same


BEATS = Range(low=0)
NO_WORSE = Range(low=-MARGIN)
MATCHES = Range(low=-MARGIN, high=MARGIN)


@dataclass(frozen=True, kw_only=True)
class Claim:
    """One claim of a paper, and our evidence."""

    key: str
    """A short name, by which links and written findings refer to the claim."""
    source: str
    """Paper and section, such as ``"Xu 5.1"``."""
    statement: str
    measure: str
    """What the effect is, such as ``"MAP@5, RidgeReg less TransLP"``."""
    evidence: Mapping[str, Interval]
    """For each corpus, what :func:`~cltc_lib.evaluation.intervals.pooled` estimated."""
    expected: Range
    chapter: str
    """The chapter whose rows, and no other's, give the evidence."""
    experiment: str
    """The name of the chapter's experiment that measured it."""
    paper: float | None = None
    """The same effect in the paper, on the scale from 0 to 1; None if it gives no numbers."""
    outside: Mapping[str, str] = field(default_factory=dict)
    """Corpora that lack the paper's condition, and why. They are shown, but not counted."""
    untestable: str = ""
    """Why no corpus of ours has the paper's condition, if none has."""
    remark: str = ""
    """Plain text that states no result."""
    unit: Literal["points", "times"] = "points"
    """For ``times``, an effect is the logarithm of a ratio, to base ten."""

    @property
    def main(self) -> bool:
        """Whether this is one of the main claims."""
        return self.key in MAIN

    @property
    def counted(self) -> list[str]:
        """The corpora that decide the verdict."""
        if self.untestable:
            return []
        return [corpus for corpus in self.evidence if corpus not in self.outside]

    def effect(self, corpus: str) -> Interval:
        """A corpus's estimate, with the interval that is drawn and judged."""
        return self.evidence[corpus].at(LEVEL)

    @property
    def overall(self) -> Interval | None:
        """The mean of the counted corpora, each with the same weight."""
        estimates = [self.evidence[corpus] for corpus in self.counted]
        return Interval.mean_of(estimates).at(LEVEL) if estimates else None

    def verdict_on(self, corpus: str) -> str:
        """What one corpus says."""
        return self.expected.verdict(self.effect(corpus)) if corpus in self.evidence else NOT_RUN

    @property
    def verdict(self) -> str:
        """What the counted corpora say together."""
        if self.untestable:
            return NOT_TESTABLE
        if (overall := self.overall) is None:
            return NOT_RUN
        pairs = combinations([self.effect(corpus) for corpus in self.counted], 2)
        if any(self.expected.disagree(*pair) for pair in pairs):
            return DEPENDS
        return self.expected.verdict(overall)
