"""Holding the process that runs a hand-in to its time and memory.

A step is one of the student's statements, or a check. If a step ends the process, or has to be
killed, the hand-in is run again without it. So a fault costs that step and no other.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import psutil

from cltc_book.coursework import runner
from cltc_book.coursework.handouts import data_file, loading_cell
from cltc_book.coursework.masters import Assignment
from cltc_book.coursework.reading import Statement
from cltc_book.coursework.runner import OUT_OF_MEMORY, OUT_OF_TIME, Job, Result

MEMORY_BYTES = 4_000_000_000
"""What a notebook and the processes that it starts may hold at once."""

# Where Linux states a container's memory, in versions 2 and 1 of its control groups.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_MARKER_BYTES = 200_000_000  # for the marker itself, and for growth between two of its looks
_WATCH_SECONDS = 0.05
_GRACE_SECONDS = 1  # For a step to heed the runner's own interruption, before it is killed.
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "CLTC_JOBS")


class _Progress:
    """Follows the runner's log, and keeps the results from one process to the next."""

    def __init__(self) -> None:
        self.results: dict[int, Result] = {}
        self.running: int | None = None
        self.running_until = 0.0

    def read(self, log: Path) -> None:
        self.running = None
        # What follows the last line break is still being written.
        for line in log.read_text(encoding="utf-8").split("\n")[:-1]:
            event = json.loads(line)
            if "result" in event:
                self.results.setdefault(event["step"], Result(**event["result"]))
                self.running = None
            else:
                self.running, self.running_until = event["step"], event["until"]

    def to_skip(self) -> list[int]:
        return sorted(step for step, result in self.results.items() if result.never_again)


def run(
    assignment: Assignment, statements: list[Statement], time_limit: float, seed: int
) -> tuple[list[Result], list[Result]]:
    """The results of the student's statements, and those of the assignment's checks."""
    deadline = time.time() + time_limit
    steps = len(statements) + len(assignment.checks)
    progress = _Progress()
    while True:
        skipped = progress.to_skip()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            job = Job(
                setup=_setup(assignment, Path(scratch)),
                statements=[(cell, source) for cell, source in statements],
                checks=[[check.source, *check.fresh] for check in assignment.checks],
                barred=[assignment.barred_in(check) for check in assignment.checks],
                functions=assignment.functions,
                withheld=assignment.data["withheld"] if assignment.data else None,
                seed=seed,
                deadline=deadline,
                memory_bytes=memory_limit(),
                skip=skipped,
            )
            ending = _run_once(job, Path(scratch), progress)
        if time.time() >= deadline:
            ending = f"not finished within the time limit of {time_limit:g} s"
            break
        if progress.running is not None:
            progress.results[progress.running] = Result(ending, never_again=True)
        if len(progress.results) == steps or progress.to_skip() == skipped:
            break  # All is done, or another run would end in the same way.
    results = [progress.results.get(step, Result(ending)) for step in range(steps)]
    return results[: len(statements)], results[len(statements) :]


def memory_limit() -> int:
    """:data:`MEMORY_BYTES`, or less in a small container, such as Gradescope's of 768 MB.

    Our limit must come first, since the container's may end the marking with no result at all.
    """
    limit = MEMORY_BYTES
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # There is no container, or its limit is "max".
            container = int(Path(name).read_text("ascii"))
            limit = min(limit, max(container - _MARKER_BYTES, container // 2))
    return round(limit, -7)


def _own_folder(scratch: Path) -> Path:
    """Where the notebook runs. Nothing that marking needs is in it, or in its parent."""
    folder = scratch / "student" / "work"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _setup(assignment: Assignment, scratch: Path) -> str:
    """The code that runs before each check. It reads the data from a copy of its own."""
    if not assignment.data:
        return "\n".join(assignment.setup)
    name, given = data_file(assignment), json.dumps(assignment.data["given"])
    for folder in (scratch, _own_folder(scratch)):
        (folder / name).write_text(given, encoding="utf-8")
    return "\n".join([loading_cell(str(scratch / name)), *assignment.setup])


def _run_once(job: Job, scratch: Path, progress: _Progress) -> str:
    """Run the job in a new process until that ends or passes a limit, and say which it was."""
    job_file, log = scratch / "job.json", scratch / "log.jsonl"
    job_file.write_text(json.dumps(asdict(job)), encoding="utf-8")
    log.touch()
    folder = _own_folder(scratch)
    settings = dict.fromkeys(_THREAD_SETTINGS, "1")
    settings["MPLBACKEND"] = "agg"  # Figures open no window.
    settings["TMPDIR"] = str(folder.parent)  # Its temporary files go when it does.
    process = subprocess.Popen(
        [sys.executable, "-P", runner.__file__, job_file, log],
        cwd=folder,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        while process.poll() is None:
            progress.read(log)
            is_stuck = (
                progress.running is not None
                and time.time() > progress.running_until + _GRACE_SECONDS
            )
            if is_stuck or time.time() >= job.deadline:
                return OUT_OF_TIME
            if _memory_held(process) > job.memory_bytes:
                return OUT_OF_MEMORY.format(gigabytes=job.memory_bytes / 1e9)
            time.sleep(_WATCH_SECONDS)
        return f"Python stopped with status {process.returncode}"
    finally:
        _stop(process)
        progress.read(log)


def _memory_held(process: subprocess.Popen) -> int:
    """Bytes in use by the process and those that it started."""
    total = 0
    with suppress(psutil.Error):  # Any of them may end while it is being measured.
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            total += member.memory_info().rss
    return total


def _stop(process: subprocess.Popen) -> None:
    """End the process and whatever it started."""
    if sys.platform == "win32":
        # There a virtual environment's python.exe is a launcher, and the runner is its child.
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
