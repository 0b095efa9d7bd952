"""Puts the book's sources into the wheel, with the assignments' solutions left out."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_INTO = "cltc_book/_sources"


class Sources(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # Such an install reads the checkout itself.
            return
        root = Path(self.root)
        included = build_data["force_include"]
        # The package in book/ is in the wheel already, under its own name.
        pages = [path for path in root.glob("book/*") if path.name != "cltc_book"]
        chapters = root.glob("notebooks/*.py")
        for path in [root / "_config.yml", *pages, *chapters]:
            included[str(path)] = f"{_INTO}/{path.relative_to(root).as_posix()}"

        blanking = runpy.run_path(str(root / "book/cltc_book/coursework/blanking.py"))
        for master in root.glob("notebooks/assignments/*.py"):
            text = blanking["without_solutions"](master.read_text(encoding="utf-8"))
            Path(self._scratch.name, master.name).write_text(text, encoding="utf-8")
        included[self._scratch.name] = f"{_INTO}/notebooks/assignments"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
