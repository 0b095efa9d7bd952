"""The result format: one row for each run, and their summary."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

KEY = ["dataset", "language", "method", "variant", "fraction", "metric"]
Row = dict[str, Any]


def rows(
    scores: Mapping[str, float],
    *,
    dataset: str,
    language: str,
    method: str,
    variant: str = "",
    fraction: float = 1.0,
    run: int = 0,
    **extra: Any,
) -> list[Row]:
    """One row for each metric. Rows with the same ``run`` share their sample and their split."""
    return [
        {
            "dataset": dataset,
            "language": language,
            "method": method,
            "variant": variant,
            "fraction": float(fraction),
            "metric": metric,
            "run": run,
            "value": float(value),
            **extra,
        }
        for metric, value in scores.items()
    ]


def naming(label: str, *variants: str) -> dict[str, str]:
    """The ``method`` and ``variant`` of a label, which names what differs after its first comma.

    >>> naming("CLNB.RidgeReg, no floor", "short texts")
    {'method': 'CLNB.RidgeReg', 'variant': 'no floor, short texts'}
    """
    method, _, variant = label.partition(", ")
    return {"method": method, "variant": ", ".join(name for name in (variant, *variants) if name)}


def select(frame: pd.DataFrame, **where: Any) -> pd.DataFrame:
    """The rows whose columns hold these values. A list or a tuple stands for any of its items."""
    kept = np.arange(len(frame))  # Each condition reads only the rows that passed those before it.
    for column, wanted in where.items():
        values = wanted if isinstance(wanted, list | tuple) else [wanted]
        kept = kept[frame[column].take(kept).isin(values).to_numpy()]
    return frame.take(kept)


def mean(runs: pd.DataFrame, **where: Any) -> float:
    """The mean value of the selected runs; NaN if there are none."""
    return float(select(runs, **where)["value"].mean())


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """Mean, sample standard deviation (0 for a single run) and number of runs for each key."""
    summary = runs.groupby(KEY, sort=False)["value"].agg(mean="mean", sd="std", n="size")
    return summary.fillna({"sd": 0.0}).reset_index()
