"""A Gradescope autograder: the archive to upload, and what its ``run_autograder`` calls."""

import io
import json
import re
import sys
import tempfile
import time
from dataclasses import asdict
from importlib.metadata import requires, version
from importlib.resources import files
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat

from cltc_book.coursework.blanking import blank
from cltc_book.coursework.marking import Mark, mark
from cltc_book.coursework.masters import PROJECT_PACKAGES, Assignment, tags
from cltc_book.coursework.submissions import collect
from cltc_lib.errors import InputError

# Gradescope's own Python may be older than the library needs, so uv brings another.
_SETUP = """\
#!/usr/bin/env bash
set -e
root="${{AUTOGRADER:-/autograder}}"
python3 -m pip --version || {{ apt-get update && apt-get install -y python3-pip; }}
python3 -m pip install --target "$root/uv" uv
"$root/uv/bin/uv" venv --python {python} "$root/venv"
"$root/uv/bin/uv" pip install --python "$root/venv" -r "$root/source/requirements.txt"
"""
_RUN = """\
#!/usr/bin/env bash
root="${AUTOGRADER:-$PWD}"
export PATH="$root/venv/bin:$PATH" PYTHONPATH="$root/source"
exec python3 -P -m cltc_book.coursework.gradescope "$root"
"""
_UNIX = 3  # In a zip file, the system whose permissions a member has.
_EXECUTABLE = 0o100755 << 16


def autograder(assignment: Assignment, seed: int, time_limit: int) -> dict[str, bytes]:
    """The archive, by name. It holds both packages, every check and the data, but no solution."""
    job = {"assignment": _without_solutions(assignment), "seed": seed, "time_limit": time_limit}
    texts = {
        "setup.sh": _SETUP.format(python=f"{sys.version_info.major}.{sys.version_info.minor}"),
        "run_autograder": _RUN,
        "requirements.txt": _requirements(),
        "job.json": json.dumps(job),
    }
    contents = {name: text.encode() for name, text in texts.items()} | _package_files()
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in contents.items():
            member = ZipInfo(name)
            member.create_system = _UNIX
            member.external_attr = _EXECUTABLE
            archive.writestr(member, content, ZIP_DEFLATED)
    return {f"{assignment.name}.zip": stream.getvalue()}


def results(root: Path) -> dict[str, Any]:
    """The content of ``results.json`` for the one notebook in ``root/submission``."""
    start = time.monotonic()
    job = json.loads((root / "source" / "job.json").read_bytes())
    fields = job["assignment"]
    fields["cells"] = nbformat.from_dict(fields["cells"])
    assignment = Assignment(**fields)
    with tempfile.TemporaryDirectory() as scratch:
        submissions = collect(root / "submission", Path(scratch))
        notebooks = [submission.notebook for submission in submissions if submission.notebook]
        if len(notebooks) != 1:
            message = f"Hand in one .ipynb file; there are {len(notebooks)} here."
            return {"score": 0, "output": message}
        try:
            result = mark(notebooks[0], [assignment], job["time_limit"], job["seed"])
        except InputError as error:
            return {"score": 0, "output": f"Expected {assignment.name}.ipynb. {error}"}
    return {
        "score": result.points,
        "execution_time": round(time.monotonic() - start),
        "output": "\n".join(result.notes),
        "tests": _tests(result),
        "leaderboard": [] if result.score is None else [{"name": "Score", "value": result.score}],
    }


def _without_solutions(assignment: Assignment) -> dict[str, Any]:
    """The assignment's fields, with only its code cells, and the solutions among them blank."""
    cells = []
    for cell in assignment.code_cells:
        source = blank(cell.source) if "solution" in tags(cell) else cell.source
        cells.append({"cell_type": "code", "metadata": cell.metadata, "source": source})
    return asdict(assignment) | {"cells": cells}


def _requirements() -> str:
    """The project's dependencies, without its extras, at the versions that are installed here."""
    lines = []
    for requirement in requires("cltc") or []:
        if "extra ==" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            lines.append(f"{name}=={version(name)}\n")
    return "".join(lines)


def _package_files() -> dict[str, bytes]:
    """Both packages, without the book's sources that an installed wheel keeps inside one."""
    contents = {}
    for package in PROJECT_PACKAGES:
        folder = Path(str(files(package)))
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder.parent)
            if path.is_file() and not {"_sources", "__pycache__"} & set(inside.parts):
                contents[inside.as_posix()] = path.read_bytes()
    return contents


def _tests(result: Mark) -> list[dict[str, Any]]:
    tests = []
    for number, outcome in enumerate(result.outcomes, 1):
        check = outcome.check
        tests.append(
            {
                "number": str(number),
                "name": check.title,
                "score": outcome.points,
                "max_score": check.points,
                "output": f"{outcome.fault}\nHint: {check.hint}" if outcome.fault else "",
                "visibility": "after_published" if "private" in check.tags else "visible",
            }
        )
    return tests


if __name__ == "__main__":
    output = Path(sys.argv[1], "results", "results.json")
    output.parent.mkdir(exist_ok=True)
    output.write_text(json.dumps(results(Path(sys.argv[1])), indent=1), encoding="utf-8")
