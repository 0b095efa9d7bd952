"""Result rows arranged as Koster's tables, as paired differences, and as words for the prose."""

from collections.abc import Mapping

import pandas as pd

from cltc_book.reported import koster
from cltc_lib.evaluation.intervals import Interval, paired
from cltc_lib.evaluation.outcome import MONO, MULTI
from cltc_lib.evaluation.results import naming, select

NAMES = {"en": "English", "es": "Spanish", "fr": "French", "de": "German", "zh": "Chinese"}
CORPORA = {"news": "News", "debian-sections": "Debian", "own": "Your files"}
PLACES = {"news": "on news", "debian-sections": "on Debian", "own": "on your files"}
_DIRECTIONS = {"": "into English", "reversed": "out of English"}


def unpacked(runs: pd.DataFrame, metric: str = "micro_f1") -> pd.DataFrame:
    """One metric's rows, with columns for their corpus, algorithm, approach, setting and mode."""
    runs = select(runs, metric=metric)
    method = runs["method"].str.extract(r"(?P<algorithm>[^.]*)\.?(?P<approach>.*)")
    variant = runs["variant"]
    return runs.assign(
        algorithm=method["algorithm"],
        corpus_name=runs["dataset"].replace(CORPORA) + ", " + runs["language"].replace(NAMES),
        approach=method["approach"],
        setting=variant.str.removesuffix(MULTI).str.removesuffix(", "),
        mode=variant.str.endswith(MULTI).map({True: MULTI, False: MONO}),
    )


def beside_paper(runs: pd.DataFrame, section: str) -> pd.DataFrame:
    """Our version of that section's table, with the paper's cells where it has the same row."""
    paper = select(koster.accuracy(), section=section)
    ours = unpacked(runs).merge(paper[["method", "setting"]].drop_duplicates())
    row_keys = ["language", "setting", "method"]
    groups = ours.groupby(["dataset", *row_keys, "mode"], sort=False)["value"]
    measured = groups.agg(mean="mean", sd="std").reset_index()
    ordered = measured.sort_values(["language", "setting"], key=_order_of_appearance)
    table = ordered[row_keys].drop_duplicates().set_index(row_keys)

    sources = dict(list(measured.replace({"dataset": CORPORA}).groupby("dataset", sort=False)))
    sources["ILO, reported"] = paper
    for source, frame in sources.items():
        for mode in (MULTI, MONO):
            table[source, mode] = _cells(select(frame, mode=mode).set_index(row_keys))
    table.columns = pd.MultiIndex.from_tuples(table.columns)
    if paper["setting"].nunique() == 1:
        table = table.droplevel("setting")
    return table.rename(index=NAMES | _DIRECTIONS).fillna("–")


def _order_of_appearance(column: pd.Series) -> pd.Series:
    codes, _ = column.factorize()
    return pd.Series(codes)


def _cells(scores: pd.DataFrame) -> pd.Series:
    """Each row's ``mean ± sd``, or its mean alone if it comes from a single split."""
    cells = [
        f"{mean:.3f}" if pd.isna(sd) else f"{mean:.3f} ± {sd:.3f}"
        for mean, sd in zip(scores["mean"], scores["sd"], strict=True)
    ]
    return pd.Series(cells, scores.index, dtype=object)


def gaps(
    runs: pd.DataFrame, first: str, second: str, metric: str = "micro_f1"
) -> dict[str, dict[str, Interval]]:
    """One label, such as ``"Winnow.mono, lemmas"``, less another: by data set, then language."""
    return {
        str(name): paired(part, naming(first), naming(second), metric=metric)
        for name, part in runs.groupby("dataset", sort=False)
    }


def differences(
    runs: pd.DataFrame, columns: Mapping[str, tuple[str, str]], metric: str = "micro_f1"
) -> pd.DataFrame:
    """A table of :func:`gaps` with their 95% intervals: a column for each pair of labels."""
    table: dict[str, dict[tuple[str, str], str]] = {title: {} for title in columns}
    for title, (first, second) in columns.items():
        for dataset, by_language in gaps(runs, first, second, metric).items():
            for language, interval in by_language.items():
                table[title][CORPORA[dataset], NAMES.get(language, language)] = str(interval)
    return pd.DataFrame(table)


def in_words(runs: pd.DataFrame, label: str, less: str = "", metric: str = "micro_f1") -> str:
    """A mean over the languages, or a difference of two, as "0.73 on news and 0.70 on Debian"."""

    def level(name: str) -> pd.Series:
        chosen = select(runs, metric=metric, **naming(name))
        return chosen.groupby("dataset", sort=False)["value"].mean()

    if less:
        values, form = level(label) - level(less), "+.2f"
    else:
        values, form = level(label), ".0%" if metric == "rejected" else ".2f"
    return " and ".join(f"{value:{form}} {PLACES[str(name)]}" for name, value in values.items())
