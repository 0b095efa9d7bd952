"""The results of a running chapter: written as they come, and set beside the stored run's."""

import platform
import tempfile
import time
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from cltc_book.building import parameters, published, sources
from cltc_book.building.store import Store, no_runs, read_frame, write_frame
from cltc_book.building.verification import SCORES, compare_chapter, same_table
from cltc_book.names import listed
from cltc_lib import datasets
from cltc_lib.evaluation.results import KEY, summarise

_RECORDED_PACKAGES = ("cltc", "numpy", "scipy", "scikit-learn", "gensim", "pandas")


class Recording:
    """One run of a chapter, whose files go to the results ``folder``."""

    def __init__(self, name: str, scale: str, values: Mapping[str, Any], folder: Path) -> None:
        self.folder = folder
        self._start = time.monotonic()
        self._scratch = tempfile.TemporaryDirectory()
        self._here = Store(Path(self._scratch.name), name)
        self._stored = Store(sources.STORED, name)
        self._frames: dict[str, pd.DataFrame] = {}
        self._copied: dict[str, str] = {}  # Each with the reason, if its data was out of reach.
        self._not_comparable: set[str] = set()
        versions = {package: version(package) for package in _RECORDED_PACKAGES}
        self._facts = {
            "profile": scale,
            "vectors": values.get("vectors"),
            "seed": values.get("seed"),
            "parameters": {key: x for key, x in values.items() if key != parameters.RESULTS},
            "stamp": published.stamp(name) if name in sources.notebooks() else {},
            "versions": {"python": platform.python_version()} | versions,
        }
        self._write()

    def keep(self, file: str, frame: pd.DataFrame, comparable: bool = True) -> pd.DataFrame:
        """Write a frame and read it back, so that fresh and stored rows behave alike."""
        self._copied.pop(file, None)
        if not comparable:
            self._not_comparable.add(file)
        return self._add(file, frame)

    def copy(self, file: str, absence: str) -> pd.DataFrame:
        """Take a frame from the stored run. ``absence`` says what data was wanted and missing."""
        self._copied[file] = absence
        return self._add(file, read_frame(self._stored.frames / file))

    def account(self) -> tuple[str, bool]:
        """How much of the stored run was recomputed, in words, and whether any of it disagrees."""
        if not self._stored.facts():
            return "", False
        if not self._stored.frames.exists():
            return "This page has no experiment of its own to recompute.", False
        shown = "a full run" if self._facts["profile"] == "paper" else "the stored full run"
        made = self._made()
        outcome, disagrees = self._outcome() if made else ("", False)
        text = f"This page shows {shown}. This build recomputed {made or 'none of it'}{outcome}."
        if absence := next(filter(None, self._copied.values()), ""):
            text += f" Some data was out of reach: {absence.rstrip('.')}."
        return text, disagrees

    def _made(self) -> str:
        """What this run has computed so far, such as "36 of the 900 stored results"."""
        rows, tables = self._here.runs(without=self._copied), len(self._fresh_tables())
        made = []
        if rows["metric"].isin(SCORES).any():
            made.append(f"{len(rows):,} of the {len(self._stored.runs()):,} stored results")
        elif len(rows):  # A quick run times other sizes than the full one.
            made.append(f"{len(rows):,} measurements")
        if tables:
            made.append("one table" if tables == 1 else f"{tables} tables")
        return listed(made) if made else ""

    def _outcome(self) -> tuple[str, bool]:
        """The clause that says how that compares with the stored run, and whether it disagrees."""
        if self._facts["vectors"] != self._stored.facts()["vectors"]:
            return ", which cannot be compared, since it lacks spaCy's word vectors", False
        compared, disagreements = compare_chapter(self._here, self._stored)
        for file in sorted(self._fresh_tables() - self._not_comparable):
            path, compared = self._stored.frames / file, compared + 1
            if not (path.exists() and same_table(self._frames[file], read_frame(path))):
                disagreements.append(f"the table “{path.stem}”")
        if disagreements:
            examples = "; ".join(each.strip() for each in disagreements[:3])
            return f", and disagrees in {len(disagreements):,}, such as {examples}", True
        if self._not_comparable:
            rest = ", and the rest of it agrees" if compared else ""
            return f". What needs spaCy's models, which it lacks, cannot be compared{rest}", False
        return ", and all of it agrees" if compared else ", but timings are not compared", False

    def _fresh_tables(self) -> set[str]:
        return {file for file in self._frames if file.endswith(".json")} - set(self._copied)

    def _add(self, file: str, frame: pd.DataFrame) -> pd.DataFrame:
        if file.endswith(".csv"):
            frame = frame if len(frame) else no_runs()
            repeated = frame[frame.duplicated([*KEY, "run"])]
            if len(repeated):
                raise ValueError(f"two rows share a key and a run: {repeated.iloc[0].to_dict()}")
        write_frame(frame, self._here.frames / file)
        self._frames[file] = read_frame(self._here.frames / file)
        self._write()
        return self._frames[file].copy()

    def _write(self) -> None:
        experiments = [file for file in self._frames if file.endswith(".csv")]
        frames = [self._frames[x].assign(recomputed=x not in self._copied) for x in experiments]
        runs = pd.concat(frames or [no_runs().assign(recomputed=True)])
        runs = runs.drop_duplicates([*KEY, "run"])
        fresh = runs.groupby(KEY, sort=False)["recomputed"].all().to_numpy()
        write_frame(summarise(runs).assign(recomputed=fresh), self._here.summary)
        so_far = {
            "experiments": [Path(file).stem for file in experiments],
            "seconds": round(time.monotonic() - self._start),
            "not_recomputed": sorted(self._copied),
            "missing": sorted(file for file, absence in self._copied.items() if absence),
            "not_comparable": sorted(self._not_comparable),
            "data": datasets.digests(),
        }
        self._here.write_facts(self._facts | so_far)
        self._here.copy_to(self.folder)
