"""What a build keeps between runs, in ``_build/work``. Deleting it only costs time."""

import json
import shutil
from pathlib import Path

from cltc_lib import datasets


class Workspace:
    """Executed chapters, their results and the grids' checkpoints.

    As a context manager it notices changes in the data cache since its last use. Replaced data
    voids everything that was kept; new data sets ``has_new_data``.
    """

    def __init__(self, out: Path) -> None:
        self.folder = out / "work"
        self.checkpoints = self.folder / "checkpoints"
        self.executed = self.folder / "executed"
        self.results = self.folder / "results"
        self.has_new_data = False
        self._digests = self.folder / "data.json"

    def __enter__(self) -> "Workspace":
        before = json.loads(self._digests.read_bytes()) if self._digests.exists() else {}
        now = datasets.digests()
        self.has_new_data = now != before
        if not before.items() <= now.items():
            for folder in (self.checkpoints, self.executed):
                shutil.rmtree(folder, ignore_errors=True)
        self.executed.mkdir(parents=True, exist_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._digests.write_text(json.dumps(datasets.digests()), encoding="utf-8")
