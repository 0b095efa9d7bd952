"""Result rows arranged as Koster's tables, as paired differences, and as words for the prose."""

from collections.abc import Mapping

import pandas as pd

from cltc_book.reported import koster
from cltc_lib.evaluation.intervals import Interval, paired
from cltc_lib.evaluation.outcome import MONO, MULTI
from cltc_lib.evaluation.results import naming, select

NAMES = {"en": "English", "es": "Spanish", "fr": "French", "de": "German", "zh": "Chinese"}
CORPORA = {"news": "News", "debian-sections": "Debian", "own": "Your files"}
_PLACES = {"news": "on news", "debian-sections": "on Debian", "own": "on your files"}
_DIRECTIONS = {"": "into English", "reversed": "out of English"}


def unpacked(runs: pd.DataFrame, metric: str = "micro_f1") -> pd.DataFrame:
    """One metric's rows, with columns for their corpus, algorithm, approach, setting and mode."""
    runs = select(runs, metric=metric)
    method, variant = runs["method"].str.partition("."), runs["variant"]
    return runs.assign(
        algorithm=method[0],
        corpus_name=runs["dataset"].replace(CORPORA) + ", " + runs["language"].replace(NAMES),
        approach=method[2],
        setting=variant.str.removesuffix(MULTI).str.removesuffix(", "),
        mode=variant.str.endswith(MULTI).map({True: MULTI, False: MONO}),
    )


def beside_paper(runs: pd.DataFrame, section: str) -> pd.DataFrame:
    """Our version of that section's table, with the paper's cells where it has the same row."""
    paper = select(koster.accuracy(), section=section)
    ours = unpacked(runs).merge(paper[["method", "setting"]].drop_duplicates())
    keys = ["language", "setting", "method", "mode"]
    groups = ours.groupby(["dataset", *keys], sort=False)["value"]
    measured = groups.agg(mean="mean", sd="std").reset_index()
    ordered = measured.sort_values(keys[:2], key=lambda column: pd.Series(column.factorize()[0]))
    table = ordered[keys[:3]].drop_duplicates().set_index(keys[:3])
    sources = measured.replace({"dataset": CORPORA}).groupby("dataset", sort=False)
    for source, frame in (*sources, ("ILO, reported", paper)):
        for mode in (MULTI, MONO):
            cells = select(frame, mode=mode).set_index(keys[:3])
            spread = (
                cells["sd"].map(" ± {:.3f}".format, na_action="ignore").astype(object).fillna("")
            )
            table[source, mode] = cells["mean"].map("{:.3f}".format) + spread
    table.columns = pd.MultiIndex.from_tuples(table.columns)
    if paper["setting"].nunique() == 1:
        table = table.droplevel("setting")
    return table.rename(index=NAMES | _DIRECTIONS).fillna("–")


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
    table = {
        title: {
            (CORPORA[name], NAMES.get(language, language)): str(interval)
            for name, part in gaps(runs, *pair, metric).items()
            for language, interval in part.items()
        }
        for title, pair in columns.items()
    }
    return pd.DataFrame(table)


def in_words(runs: pd.DataFrame, label: str, less: str = "", metric: str = "micro_f1") -> str:
    """A mean over the languages, or a difference of two, as "0.73 on news and 0.70 on Debian"."""

    def level(name: str) -> pd.Series:
        chosen = select(runs, metric=metric, **naming(name))
        return chosen.groupby("dataset", sort=False)["value"].mean()

    values = level(label).sub(level(less)) if less else level(label)
    form = "+.2f" if less else ".0%" if metric == "rejected" else ".2f"
    return " and ".join(f"{x:{form}} {_PLACES[str(name)]}" for name, x in values.items())


def by_change(runs: pd.DataFrame, columns: Mapping[str, tuple[str, str]]) -> pd.DataFrame:
    """:func:`differences` in one language, with a row for each variant of the benchmarks."""
    named = pd.DataFrame(map(naming, runs["series"]), index=runs.index)["variant"]
    change = [x.removeprefix(y).lstrip(", ") for x, y in zip(runs["variant"], named, strict=True)]
    return differences(runs.assign(variant=named, language=change), columns)


def break_even(native: pd.DataFrame, translated: pd.DataFrame) -> str:
    """In words, the fewest ``labels`` at which ``native`` reaches terminology translation."""
    found = []
    for name, part in native.groupby("dataset", sort=False):
        curve = part.groupby("labels")["value"].mean()
        level = select(translated, dataset=name, variant="")["value"].mean()
        enough = curve.index[curve >= level]
        size = f"{enough[0]}" if len(enough) else f"more than {curve.index[-1]}"
        found.append(f"{size} labels {_PLACES[str(name)]}")
    return " and ".join(found)
