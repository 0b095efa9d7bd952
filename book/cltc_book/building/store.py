"""A folder of results: ``_build/results``, or the stored run in ``book/results``.

For each chapter it holds ``<chapter>.csv`` (the summary), ``<chapter>.json`` (the provenance) and
``runs/<chapter>/`` (a CSV of single runs for each experiment, and a JSON file for each other
table).
"""

import glob
import json
import shutil
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from cltc_book.building import own_files
from cltc_lib.evaluation.results import KEY
from cltc_lib.folders import check_folder, update_folder

_TYPES = dict.fromkeys(KEY, str) | {"fraction": float}


@dataclass(frozen=True)
class Store:
    """One chapter's part of a results folder."""

    folder: Path
    chapter: str

    @property
    def summary(self) -> Path:
        return self.folder / f"{self.chapter}.csv"

    @property
    def provenance(self) -> Path:
        return self.folder / f"{self.chapter}.json"

    @property
    def frames(self) -> Path:
        return self.folder / "runs" / self.chapter

    def files(self) -> list[Path]:
        """The chapter's files."""
        paths = [self.summary, self.provenance, *sorted(self.frames.glob("*"))]
        return [path for path in paths if path.is_file()]

    def runs(self, without: Collection[str] = ()) -> pd.DataFrame:
        """The single runs of all the chapter's experiments, but for the files ``without``."""
        paths = [path for path in sorted(self.frames.glob("*.csv")) if path.name not in without]
        if not paths:
            return no_runs()
        return pd.concat(map(read_frame, paths), ignore_index=True).drop_duplicates([*KEY, "run"])

    def facts(self) -> dict[str, Any]:
        """The provenance; empty if the chapter has not run."""
        return json.loads(self.provenance.read_bytes()) if self.provenance.exists() else {}

    def write_facts(self, facts: dict[str, Any]) -> None:
        """Replace the provenance."""
        self.provenance.write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")

    def is_of_own_data(self) -> bool:
        """Whether the chapter ran on a reader's files."""
        return own_files.are_named(self.facts().get("parameters", {}))

    def check(self) -> None:
        """Refuse, before a run, a folder in which its results would replace somebody's files."""
        for pattern in (self.summary.name, self.provenance.name, self._frames_pattern):
            check_folder(self.folder, pattern)

    def copy_to(self, folder: Path) -> None:
        """Replace the chapter's files in another results folder."""
        with tempfile.TemporaryDirectory() as scratch:
            for path in self.files():
                copy = scratch / path.relative_to(self.folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            update_folder(folder, Path(scratch), stale=self._frames_pattern)

    @property
    def _frames_pattern(self) -> str:
        return f"runs/{glob.escape(self.chapter)}/*"


def no_runs() -> pd.DataFrame:
    """An empty table of runs."""
    return pd.DataFrame(columns=[*KEY, "run", "value"]).astype(
        _TYPES | {"run": int, "value": float}
    )


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    """Result rows as CSV; any other table as JSON, which keeps its index and its types."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".csv":
        frame.round(dict.fromkeys(["value", "mean", "sd"], 6)).to_csv(
            path, index=False, na_rep="NaN"
        )
    else:
        text = json.dumps(frame.to_dict("tight"), ensure_ascii=False, default=lambda x: x.tolist())
        path.write_text(text + "\n", encoding="utf-8")


def read_frame(path: Path) -> pd.DataFrame:
    """What :func:`write_frame` wrote."""
    if path.suffix == ".csv":
        return pd.read_csv(path, dtype=_TYPES, keep_default_na=False, na_values=["NaN"])
    return pd.DataFrame.from_dict(json.loads(path.read_bytes()), orient="tight")
