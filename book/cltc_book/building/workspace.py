"""What a build keeps between runs, in ``_build/work``. Deleting it only costs time."""

import json
import shutil
from pathlib import Path

from cltc_book.building.store import Store
from cltc_lib import datasets
from cltc_lib.errors import InputError
from cltc_lib.files import sha256

CLAIM = ".cltc-work"
"""The empty file that says that the folder is ours to fill and to empty."""


class Workspace:
    """Executed chapters, their results and the grids' checkpoints.

    As a context manager it notices changes in the data cache since its last use: data that was
    replaced or removed voids everything that was kept.
    """

    def __init__(self, out: Path) -> None:
        self.folder = out / "work"
        self.checkpoints = self.folder / "checkpoints"
        self.results = self.folder / "results"
        self._executed = self.folder / "executed"
        self._digests = self.folder / "data.json"

    def __enter__(self) -> "Workspace":
        claim = self.folder / CLAIM
        if not claim.exists() and any(self.folder.glob("*")):
            raise InputError(
                f"{self.folder}: was not made by cltc; move it, or choose another --out"
            )
        self.folder.mkdir(parents=True, exist_ok=True)
        claim.touch()
        if not self._has_the_same_data():
            for folder in (self.checkpoints, self._executed):
                shutil.rmtree(folder, ignore_errors=True)
        self._executed.mkdir(parents=True, exist_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._digests.write_text(json.dumps(datasets.digests()), encoding="utf-8")

    def notebook(self, chapter: str) -> Path:
        """Where the executed chapter is kept."""
        return self._executed / f"{chapter}.ipynb"

    def stamp(self, chapter: str, key: str) -> None:
        """Record that the chapter's present notebook and results were made for ``key``."""
        self._stamp(chapter).write_bytes(self._seal(chapter, key))

    def is_stamped(self, chapter: str, key: str) -> bool:
        """Whether the chapter was run for ``key``, and nothing of it is lost or damaged since."""
        stamp = self._stamp(chapter)
        return stamp.exists() and stamp.read_bytes() == self._seal(chapter, key)

    def _stamp(self, chapter: str) -> Path:
        return self._executed / f"{chapter}.stamp"

    def _seal(self, chapter: str, key: str) -> bytes:
        paths = [self.notebook(chapter), *Store(self.results, chapter).files()]
        digests = [sha256(path) for path in paths if path.exists()]
        return "\n".join([key, *digests]).encode()

    def _has_the_same_data(self) -> bool:
        """Whether all the data of the last use is still in the cache. More may have come."""
        if not self._digests.exists():
            return True
        try:
            before = json.loads(self._digests.read_bytes())
        except ValueError:  # The record is damaged, so we cannot tell.
            return False
        return before.items() <= datasets.digests().items()
