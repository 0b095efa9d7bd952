"""``cltc verify``: this run's summary rows against the stored run's."""

from pathlib import Path

import pandas as pd

from cltc_book.building.store import Store, read_frame
from cltc_lib.errors import InputError
from cltc_lib.evaluation.results import KEY

TOLERANCE = 0.01
"""How far two means over the same runs may differ, for another processor or library version."""
SCORES = ["map@5", "p@1", "macro_f1", "micro_f1", "multi_f1", "accuracy"]


def compare(results: Path, stored: Path) -> tuple[list[str], bool]:
    """A report, and whether the two folders agree. Timings and sizes are not compared."""
    chapters = sorted(path.stem for path in results.glob("*.csv"))
    if not chapters:
        raise InputError(f"{results} holds no results; run `cltc build` or `cltc run` first")
    report = []
    compared = faults = 0
    for name in chapters:
        ours, theirs = Store(results, name), Store(stored, name)
        if ours.is_of_own_data():
            report.append(f"{name}: not compared: it ran on your own files")
            continue
        if not theirs.facts():
            report.append(f"{name}: not compared: it has no stored run")
            continue
        used, wanted = ours.facts().get("vectors"), theirs.facts()["vectors"]
        if used != wanted:
            report.append(f"{name}: not compared: it used vectors {used}, the stored run {wanted}")
            continue
        count, mismatches = compare_chapter(ours, theirs)
        if ours.facts().get("parameters") == theirs.facts()["parameters"]:
            mismatches += _absences(ours, theirs)
        if files := ours.facts().get("not_comparable"):
            names = ", ".join(Path(file).stem for file in files)
            report.append(f"{name}: not compared, for want of spaCy's models: {names}")
        if count or mismatches:
            report.append(f"{name}: {count} rows compared, {len(mismatches)} mismatches")
            report += mismatches
        compared += count
        faults += len(mismatches)
    if not compared:
        return [*report, "nothing could be compared"], False
    return [*report, f"{compared} rows compared, {faults} mismatches"], faults == 0


def compare_chapter(ours: Store, theirs: Store) -> tuple[int, list[str]]:
    """How many means both runs have, and a line for each that differs."""
    both = _side_by_side(ours, theirs)
    shared = both[both["side"] == "both"]
    is_close = (shared["mean"] - shared["mean_stored"]).abs() <= TOLERANCE
    far = shared[~is_close]  # This way round, a mean that is not a number is a mismatch.
    return len(shared), [
        f"  {_name(row)}: {row['mean']:.3f}, stored {row['mean_stored']:.3f} ± {TOLERANCE}"
        for _, row in far.iterrows()
    ]


def same_table(ours: pd.DataFrame, theirs: pd.DataFrame) -> bool:
    """Whether two tables have the same labels and words, and numbers within the tolerance."""
    try:
        pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=0, atol=TOLERANCE)
    except AssertionError:
        return False
    return True


def _absences(ours: Store, theirs: Store) -> list[str]:
    both = _side_by_side(ours, theirs)
    absences = {"left_only": "not in the stored run", "right_only": "missing from this run"}
    lone = both[both["side"] != "both"]
    return [f"  {_name(row)}: {absences[row['side']]}" for _, row in lone.iterrows()]


def _side_by_side(ours: Store, theirs: Store) -> pd.DataFrame:
    """The scores of either run, but for those of ours that prove nothing."""
    both = _scores(ours, theirs).merge(
        _scores(theirs, ours), "outer", on=KEY, suffixes=("", "_stored"), indicator="side"
    )
    both = both[both["recomputed"].ne(False)]  # These are copies of the stored rows.
    for file in ours.facts().get("not_comparable", []):
        for path in (ours.frames / file, theirs.frames / file):
            if path.suffix == ".csv" and path.exists():
                unlike = pd.MultiIndex.from_frame(read_frame(path)[KEY])
                both = both[~pd.MultiIndex.from_frame(both[KEY]).isin(unlike)]
    return both


def _scores(store: Store, other: Store) -> pd.DataFrame:
    """The summary's scores, with each mean moved to the runs that ``other`` has too.

    A run's number fixes its sample and its fold, so a short run repeats the start of a long one.
    """
    runs = store.runs()
    common = runs.merge(other.runs()[[*KEY, "run"]])
    shift = common.groupby(KEY)["value"].mean() - runs.groupby(KEY)["value"].mean()
    summary = read_frame(store.summary).join(shift.rename("shift"), on=KEY)
    summary["mean"] += summary["shift"].fillna(0)
    return summary[summary["metric"].isin(SCORES)]


def _name(row: pd.Series) -> str:
    return " / ".join(str(row[column]) for column in KEY if row[column] != "")
