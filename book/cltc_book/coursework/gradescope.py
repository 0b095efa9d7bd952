"""A Gradescope autograder: the archive to upload, and what its ``run_autograder`` calls."""

import io
import json
import re
import sys
import time
from dataclasses import asdict
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat

from cltc_book.coursework.blanking import blank
from cltc_book.coursework.grades import submissions
from cltc_book.coursework.marking import mark
from cltc_book.coursework.masters import Assignment, tags
from cltc_lib.errors import InputError
from cltc_lib.running.fingerprint import packages

# Gradescope's own Python may be older than the library needs, so uv brings another.
_SETUP = """\
#!/usr/bin/env bash
set -e
root="${{AUTOGRADER:-/autograder}}"
python3 -m pip --version || {{ apt-get update && apt-get install -y python3-pip; }}
python3 -m pip install --target "$root/uv" uv
"$root/uv/bin/uv" venv --python {0.major}.{0.minor} "$root/venv"
"$root/uv/bin/uv" pip install --python "$root/venv" -r "$root/source/requirements.txt"
"""
_RUN = """\
#!/usr/bin/env bash
root="${AUTOGRADER:-$PWD}"
export PATH="$root/venv/bin:$PATH" PYTHONPATH="$root/source"
exec python3 -P -m cltc_book.coursework.gradescope "$root"
"""


def autograder(assignment: Assignment, seed: int, time_limit: int) -> dict[str, bytes]:
    """The archive, by name. It holds the library, every check and the data, but no solution."""
    job = asdict(assignment)
    job["cells"] = [
        {
            **cell,
            "id": "",
            "source": blank(cell.source) if "solution" in tags(cell) else cell.source,
        }
        for cell in assignment.cells
        if cell.cell_type == "code"
    ]
    needed = [re.split(r"[^\w.-]", line)[0] for line in requires("cltc") or [] if ";" not in line]
    texts = {
        "setup.sh": _SETUP.format(sys.version_info),
        "run_autograder": _RUN,
        "requirements.txt": "".join(f"{name}=={version(name)}\n" for name in needed),
        "job.json": json.dumps({"assignment": job, "seed": seed, "time_limit": time_limit}),
    }
    contents = {name: text.encode() for name, text in texts.items()}
    for package in packages().values():
        for path in sorted(package.rglob("*")):
            inside = path.relative_to(package.parent)
            if path.is_file() and not {"_sources", "__pycache__"} & set(inside.parts):
                contents[inside.as_posix()] = path.read_bytes()
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            member = ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100755 << 16  # Executable on Unix.
            archive.writestr(member, content, ZIP_DEFLATED)
    return {f"{assignment.name}.zip": stream.getvalue()}


def results(root: Path) -> dict[str, Any]:
    """The content of ``results.json`` for the one notebook in ``root/submission``."""
    start, job = time.monotonic(), json.loads((root / "source" / "job.json").read_bytes())
    fields = job["assignment"]
    assignment = Assignment(**fields | {"cells": nbformat.from_dict(fields["cells"])})
    files = [path for path in submissions(root / "submission") if path.suffix.lower() == ".ipynb"]
    if len(files) != 1:
        return {"score": 0, "output": f"Hand in one .ipynb file; there are {len(files)} here."}
    try:
        result = mark(files[0], [assignment], job["time_limit"], job["seed"])
    except InputError as error:
        return {"score": 0, "output": f"Expected {assignment.name}.ipynb. {error}"}
    tests = [
        {
            "number": str(number),
            "name": check.title,
            "score": 0 if fault else check.points,
            "max_score": check.points,
            "output": fault and f"{fault}\nHint: {check.hint}",
            "visibility": "after_published" if "private" in check.tags else "visible",
        }
        for number, (check, fault) in enumerate(result.outcomes, 1)
    ]
    return {
        "score": result.points,
        "execution_time": round(time.monotonic() - start),
        "output": "\n".join(result.notes),
        "tests": tests,
        "leaderboard": [] if result.score is None else [{"name": "Score", "value": result.score}],
    }


if __name__ == "__main__":
    output = Path(sys.argv[1], "results", "results.json")
    output.parent.mkdir(exist_ok=True)
    output.write_text(json.dumps(results(Path(sys.argv[1])), indent=1), encoding="utf-8")
