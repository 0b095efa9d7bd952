"""95% intervals for the difference between two methods that ran on the same splits.

Random test sets drawn from one corpus share documents, so their scores vary less than those of
fresh test sets would. Nadeau and Bengio (2003) correct for this: the variance of a mean over *n*
splits is that of one split times 1/*n* + ``overlap``, where ``overlap`` is the number of test
documents over the number of the others. More splits therefore cannot make up for a small corpus.
Where there are several dictionary samples, the variance of their mean is added.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from cltc_lib.evaluation.results import select


@dataclass(frozen=True)
class Interval:
    """The mean of ``n`` values and its 95% Student interval, unbounded for a single value."""

    mean: float
    low: float
    high: float
    n: int

    @classmethod
    def of(cls, values: Sequence[float] | np.ndarray, overlap: float = 0.0) -> "Interval":
        """The interval for a list of values, or for a samples × splits matrix of them."""
        table = np.atleast_2d(np.asarray(values, dtype=float))
        half_width = _half_width(table, overlap)
        mean = float(np.nanmean(table))
        return cls(mean, mean - half_width, mean + half_width, n=int(np.isfinite(table).sum()))

    def __str__(self) -> str:
        digits = ".3f" if abs(self.mean) < 10 else ".0f"
        bounds = f"[{self.low:{digits}}, {self.high:{digits}}]" if self.n > 1 else "(one run)"
        return f"{self.mean:+{digits}} {bounds}"


def _half_width(table: np.ndarray, overlap: float) -> float:
    """Half the width of the 95% interval for the mean of a samples × splits table."""
    split_means = np.nanmean(table, axis=0)
    sample_means = np.nanmean(table, axis=1)
    variances, freedoms = [], []
    for means, correction in (split_means, overlap), (sample_means, 0.0):
        if len(means) > 1:
            variances.append(means.var(ddof=1) * (1 / len(means) + correction))
            freedoms.append(len(means) - 1)
    if not variances:
        return np.inf
    variance = sum(variances)
    if not variance > 1e-30:  # The values are equal but for rounding.
        return 0.0
    # Satterthwaite's degrees of freedom for a sum of variances.
    freedom = variance**2 / sum(v**2 / df for v, df in zip(variances, freedoms, strict=True))
    return float(stats.t.ppf(0.975, freedom) * np.sqrt(variance))


def paired(
    runs: pd.DataFrame,
    first: Mapping[str, Any],
    second: Mapping[str, Any],
    *,
    by: str = "language",
    combine: Callable[[Any, Any], Any] = np.subtract,
    **where: Any,
) -> dict[str, Interval]:
    """For each value of ``by``, the interval of ``first`` less ``second`` over the runs they share.

    ``first``, ``second`` and ``where`` select rows; ``variant`` is empty unless one of them says
    otherwise. Several selected rows of one run are averaged. The whole dictionary has one sample,
    which pairs with every sample of a smaller share. ``combine=np.divide`` gives ratios.
    """
    common = {"variant": "", **where}
    first_runs = select(runs, **{**common, **first})
    second_runs = select(runs, **{**common, **second})
    intervals = {}
    for name, group in first_runs.groupby(by, sort=False):
        left = _samples_by_splits(group)
        right = _samples_by_splits(second_runs[second_runs[by] == name])
        left, right = left.align(right, join="inner", axis="columns")
        if len(left) > 1 and len(right) > 1:  # A single sample is broadcast instead.
            left, right = left.align(right, join="inner", axis="index")
        if left.size and right.size:
            overlap = np.nan_to_num(group["overlap"].max()) if "overlap" in group else 0.0
            intervals[str(name)] = Interval.of(combine(left.to_numpy(), right.to_numpy()), overlap)
    return intervals


def _samples_by_splits(runs: pd.DataFrame) -> pd.DataFrame:
    """The mean value of each sample on each split, or NaN.

    Runs that name no split are independent repeats, and count as the splits of one sample.
    """
    if "split" in runs and runs["split"].notna().all():
        sample_of_run, split_of_run = runs["sample"], runs["split"]
    else:
        sample_of_run, split_of_run = np.zeros(len(runs)), runs["run"]
    # `pivot_table` does the same, but far more slowly on tables as small as these.
    samples, rows = np.unique(sample_of_run, return_inverse=True)
    splits, columns = np.unique(split_of_run, return_inverse=True)
    values = runs["value"].to_numpy(float)
    sums = np.zeros((len(samples), len(splits)))
    counts = np.zeros_like(sums)
    np.add.at(sums, (rows, columns), np.nan_to_num(values))
    np.add.at(counts, (rows, columns), ~np.isnan(values))
    means = sums / np.where(counts > 0, counts, np.nan)
    return pd.DataFrame(means, index=samples, columns=splits)
