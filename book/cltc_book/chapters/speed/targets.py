"""The library's speed targets, and whether a run meets them.

A target is a ratio of two measurements from one benchmark, or a bound on one. Each measurement
is the least of its repeats, at the largest size that was run.
"""

import math
from collections.abc import Callable

import pandas as pd

from cltc_lib.evaluation.results import select

_PREDICT = "cltc predict"


def least(
    runs: pd.DataFrame, method: str, metric: str = "seconds", size: int | None = None
) -> float:
    """A method's least value in the runs of one benchmark, by default at their largest size."""
    size = runs["size"].max() if size is None else size
    return float(select(runs, method=method, metric=metric, size=size)["value"].min())


def costs(runs: pd.DataFrame) -> pd.DataFrame:
    """A table of the least seconds, and megabytes if measured, of each method at each size."""
    table = runs.pivot_table("value", ["method", "size"], "metric", "min", sort=False).reset_index()
    table["size"] = [f"{int(size):,}" if size else "–" for size in table["size"]]
    return table.rename(columns=str.capitalize)


def _time(method: str, *, over: str) -> Callable[[pd.DataFrame], float]:
    return lambda runs: least(runs, method) / least(runs, over)


def _gigabytes(runs: pd.DataFrame) -> float:
    return least(runs, "RidgeReg", "megabytes") / 1000


def _fit_growth(runs: pd.DataFrame) -> float:
    """The time for each word at the largest size, over that at half the size."""
    half, whole = sorted(set(runs["size"]))[-2:]
    return (least(runs, "TransLP") / whole) / (least(runs, "TransLP", size=half) / half)


def _per_document(runs: pd.DataFrame, method: str = _PREDICT, file: int = 1) -> float:
    """The time for each document of the short file (1) or the long one (2), start-up aside."""
    size = sorted(set(runs["size"]))[file]
    return max(least(runs, method, size=size) - least(runs, method, size=1), 1e-9) / size


def _predict_growth(runs: pd.DataFrame) -> float:
    return _per_document(runs, file=2) / _per_document(runs)


def _over_tfidf(runs: pd.DataFrame) -> float:
    return _per_document(runs, "scikit-learn") / _per_document(runs)


def _predict_memory(runs: pd.DataFrame) -> float:
    short, long = (least(runs, _PREDICT, "megabytes", n) for n in sorted(set(runs["size"]))[1:])
    return long / short


def _training(metric: str = "seconds", unit: int = 1) -> Callable[[pd.DataFrame], float]:
    return lambda runs: least(runs, "cltc train", metric) / unit


_GROWTH = "time over the usual"
_MAPPING, _READING = (f"RidgeReg and a {kind} pass" for kind in ("mapping", "reading"))

# For each benchmark: a quantity, how to measure it, and its bound.
_TARGETS: dict[str, list[tuple[str, Callable[[pd.DataFrame], float], str]]] = {
    "search": [
        ("top_k: time over the bare product's", _time("top_k", over="Bare product"), "≤ 1.2"),
        ("top_k: speed over scikit-learn's", _time("scikit-learn", over="top_k"), "≥ 1"),
    ],
    "faiss": [("top_k: speed over faiss's", _time("faiss", over="top_k"), "≥ 1")],
    "extension": [("Extension: speed over gensim's", _time("gensim", over="RidgeReg"), "≥ 5")],
    "full size": [("Extension, English and German: peak GB", _gigabytes, "≤ 3")],
    "fit": [
        (f"TransLP fit: time over {_MAPPING}", _time("TransLP", over=_MAPPING), "≤ 3"),
        (f"TransLP fit: time over {_READING}", _time("TransLP", over=_READING), "≤ 3"),
        ("TransLP fit: growth in time per word, at twice the words", _fit_growth, "≤ 1.25"),
    ],
    "naive Bayes": [
        ("CLNB: speed over scikit-learn's", _time("scikit-learn", over="CLNB"), "≥ 5"),
        ("CLMM step: time over a prediction's", _time("CLMM step", over="CLNB prediction"), "≤ 10"),
    ],
    "MiniLM": [("Adaptive: speed over MiniLM's", _time("MiniLM", over="Adaptive"), "≥ 100")],
    "reading": [("Vector file: speed over gensim's", _time("gensim", over="read_vectors"), "≥ 1")],
    "predict": [
        ("predict: seconds for one document", lambda runs: least(runs, _PREDICT, size=1), "≤ 1"),
        ("predict: speed over TfidfVectorizer and a linear model", _over_tfidf, "≥ 1"),
        ("predict: growth in time per document, at ten times as many", _predict_growth, "≤ 1.25"),
        ("predict: growth in memory, at ten times the documents", _predict_memory, "≤ 1.1"),
    ],
    "labelled": [
        (f"train, ten times the labelled text: {_GROWTH}", _training("growth"), "≤ 10"),
        ("train, ten times the labelled text: seconds", _training(), "≤ 9"),
    ],
    "unlabelled": [
        (f"train, ten times the unlabelled text: {_GROWTH}", _training("growth"), "≤ 10"),
        ("train, ten times the unlabelled text: seconds", _training(), "≤ 120"),
        ("train, ten times the unlabelled text: peak GB", _training("megabytes", 1000), "≤ 3"),
        ("A class with 1% of that text: recall", _training("recall"), "≥ 0.5"),
        ("A class with 1% of that text: precision", _training("precision"), "≥ 0.5"),
    ],
    "classes": [(f"train, ten times the classes: {_GROWTH}", _training("growth"), "≤ 10")],
    "entries": [
        (f"train, ten times the dictionary: {_GROWTH}", _training("growth"), "≤ 10"),
        ("train, ten times the dictionary: seconds", _training(), "≤ 28"),
    ],
}


def verdicts(*experiments: pd.DataFrame) -> pd.DataFrame:
    """One row for each target: its size and value in these runs, and met, missed or not run."""
    measured = {name: runs for e in experiments if len(e) for name, runs in e.groupby("benchmark")}
    table = []
    for benchmark, targets in _TARGETS.items():
        for quantity, measure, rule in targets:
            size, value, verdict = "–", math.nan, "not run"
            if (runs := measured.get(benchmark)) is not None:
                size, value = f"{int(runs['size'].max()):,}", measure(runs)
                sign, bound = rule.split()
                holds = value <= float(bound) if sign == "≤" else value >= float(bound)
                verdict = "not run" if math.isnan(value) else "met" if holds else "missed"
            table.append((quantity, size, rule, value, verdict))
    return pd.DataFrame(table, columns=["Quantity", "Size", "Target", "Measured", "Verdict"])
