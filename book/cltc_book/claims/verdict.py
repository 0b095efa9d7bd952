"""From paired intervals to a verdict.

A claim says that an effect lies in some range. It is checked on each benchmark in several
settings, usually one for each language. A check *passes* if its whole interval lies in that range,
*fails* if none of it does, and is otherwise *open*.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from cltc_lib.evaluation.intervals import Interval

MARGIN = 0.02
"""Scores closer than this count as the same."""


@dataclass(frozen=True)
class Range:
    """Where a claim says that an effect lies."""

    low: float = -inf
    high: float = inf

    def check(self, interval: Interval) -> str:
        """``passes``, ``fails`` or ``open``."""
        if self.low < interval.low and interval.high < self.high:
            return "passes"
        return "fails" if interval.high <= self.low or interval.low >= self.high else "open"


BEATS = Range(low=0)
NO_WORSE = Range(low=-MARGIN)
MATCHES = Range(low=-MARGIN, high=MARGIN)


@dataclass(frozen=True)
class Claim:
    """One claim of a paper, and our evidence."""

    source: str
    """Paper and section, such as ``"Xu 5.1"``."""
    statement: str
    measure: str
    """What the effects are, such as ``"MAP@5, RidgeReg less TransLP"``: differences of scores."""
    evidence: Mapping[str, Mapping[str, Interval]]
    """For each benchmark, the main one first, the interval of each check."""
    expected: Range
    chapter: str
    figure: str
    """The name of the chapter's figure that shows it."""
    experiment: str
    """The name of the chapter's experiment that measured it."""
    paper: float | None = None
    """The same effect in the paper, on the scale from 0 to 1; None if it gives no numbers."""
    remark: str = ""
    """Plain text that is computed from the same runs, or that states no result."""

    def verdict_on(self, benchmark: str) -> str:
        """Holds, partly, contradicted or inconclusive; ``not run`` where there is no evidence."""
        checks = {self.expected.check(x) for x in self.evidence.get(benchmark, {}).values()}
        if "passes" in checks:
            return "holds" if len(checks) == 1 else "partly"
        if "fails" in checks:
            return "contradicted"
        return "inconclusive" if checks else "not run"

    @property
    def verdict(self) -> str:
        """The verdict on the main benchmark, which is the one that the book counts."""
        return self.verdict_on(next(iter(self.evidence), ""))

    def effect(self, benchmark: str) -> Interval:
        """The mean of a benchmark's checks, between the means of their bounds."""
        checks = self.evidence[benchmark].values()
        centre, low, high = np.mean([(x.mean, x.low, x.high) for x in checks], axis=0)
        return Interval(centre, low, high, sum(x.n for x in checks))
