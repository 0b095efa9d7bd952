"""The process that runs one hand-in. It is apart from the marker so that it can be stopped.

Its arguments are the file that holds its job, and a log. It adds a line to the log as each step
starts and ends, so that the marker knows what passed before a crash, and which step to blame.
"""

import __future__

import _thread
import builtins
import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn, TextIO

import numpy as np
import psutil

Names = dict[str, Any]

NOT_WRITTEN = "not written yet"
OUT_OF_TIME = "ran out of time; look for a loop that never ends, or a slow one"
OUT_OF_MEMORY = "used more than the limit of {gigabytes:g} GB of memory"
_MOST_PROMPTS = 20  # A step that asks for input more often than this is asking in a loop.
_HARMLESS_MAGICS = ("matplotlib", "config", "load_ext", "autoreload")


@dataclass(frozen=True)
class Job:
    """What to run. The steps are numbered from 0: the statements, and then the checks."""

    setup: str
    statements: list[tuple[str, str]]  # The label of each one's cell, and its source.
    checks: list[list[str]]  # For each, the visible check and then those on fresh inputs.
    barred: list[list[str]]  # For each check, the packages that it may not reach.
    functions: list[str]  # The names of the student's answers.
    withheld: Any
    seed: int
    deadline: float
    memory_bytes: int
    skip: list[int]  # Steps that an earlier process came to grief in.


@dataclass(frozen=True)
class Result:
    """What went wrong in a step, or "". One that would only waste time again is ``never_again``."""

    fault: str
    score: float | None = None
    never_again: bool = False


class _Shell:
    """Stands in for IPython. No magic or shell line runs, so nothing gets installed."""

    def __init__(self) -> None:
        self.skipped: list[str] = []

    def run_line_magic(self, name: str, line: str) -> None:
        if name not in _HARMLESS_MAGICS:
            self.skipped.append(f"skipped %{name} {line}")

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        self.skipped.append(f"skipped %%{name} {line}")

    def system(self, line: str) -> None:
        self.skipped.append(f"skipped !{line}")

    def getoutput(self, line: str) -> list[str]:
        self.system(line)
        return []


class _Session:
    """The student's notebook as it runs, one step at a time."""

    def __init__(self, job: Job, log: TextIO) -> None:
        self.job = job
        self.log = log
        self.folder = Path.cwd()
        self.shell = _Shell()
        self.shared: Names = {}  # What checks pass on to later checks.
        self.step = 0
        self.interrupt_at = 0.0
        self.prompts = 0

        # As in Jupyter, the notebook is the module __main__, where pickle finds its functions.
        sys.modules["__main__"] = ModuleType("__main__")
        self.student = vars(sys.modules["__main__"])
        self.student.update(get_ipython=lambda: self.shell, display=print)
        vars(builtins)["input"] = self._input

    def run(self) -> None:
        # The student's functions find the given names even if their own set-up cell is broken.
        self._allow_time()
        self._attempt(partial(exec, self.job.setup, self.student))

        steps = [partial(self._statement, label, source) for label, source in self.job.statements]
        steps += [partial(self._check, number) for number in range(len(self.job.checks))]
        for number, step in enumerate(steps):
            if number in self.job.skip:
                continue
            self.step, self.prompts = number, 0
            self._allow_time()
            self._record(until=self.interrupt_at)
            result = step()
            # The marker looks only now and then, and might blame the next step for this one.
            if psutil.Process().memory_info().rss > self.job.memory_bytes:
                self._give_up(OUT_OF_MEMORY.format(gigabytes=self.job.memory_bytes / 1e9))
            self._record(result=asdict(result))

    def _statement(self, label: str, source: str) -> Result:
        def execute() -> None:
            # Annotations stay unevaluated, so a name that only they use need not be imported.
            flags = __future__.annotations.compiler_flag
            exec(compile(source, label, "exec", flags), self.student)

        self.shell.skipped.clear()
        fault = self._attempt(execute)
        skipped = "; ".join(dict.fromkeys(self.shell.skipped))
        return Result(fault or skipped, never_again=fault == OUT_OF_TIME)

    def _check(self, number: int) -> Result:
        if not self.folder.exists():  # The student tidied it away, but libraries expect one.
            self.folder.mkdir(parents=True)
            os.chdir(self.folder)
        # Of the student's names a check sees only the answers, so edited set-up cannot sway it.
        names: Names = {"withheld": self.job.withheld, "shared": self.shared}
        fault = self._attempt(partial(exec, self.job.setup, names))
        names |= {name: self.student[name] for name in self.job.functions if name in self.student}
        prefix = ""
        for part, source in enumerate(self.job.checks[number]):
            if fault:
                break
            prefix = "on fresh inputs: " if part > 0 else ""
            names["rng"] = np.random.default_rng([self.job.seed, number, part])
            fault = self._attempt(partial(_run_barring, self.job.barred[number], source, names))
        score = names.get("leaderboard")
        return Result(
            fault=prefix + fault if fault else "",
            score=None if score is None else float(score),
            never_again=fault == OUT_OF_TIME,
        )

    def _allow_time(self) -> None:
        """One step gets half of the time left, so that the rest can run."""
        self.interrupt_at = (time.time() + self.job.deadline) / 2

    def _attempt(self, action: Callable[[], object]) -> str:
        """What went wrong, or "" if nothing did."""
        timer = threading.Timer(self.interrupt_at - time.time(), _thread.interrupt_main)
        try:
            try:
                timer.start()
                action()
            finally:
                timer.cancel()
        except BaseException as error:
            return _describe(error)[:1000]
        return ""

    def _input(self, prompt: object = "") -> NoReturn:
        """Nobody is there to answer. A loop that swallows the error would ask for ever."""
        self.prompts += 1
        if self.prompts > _MOST_PROMPTS:
            self._give_up("keeps asking for input, which nobody types during marking")
        raise EOFError("nobody types input during marking")

    def _give_up(self, fault: str) -> NoReturn:
        """End the process, which no ``except`` can prevent. The next one will skip this step."""
        self._record(result=asdict(Result(fault, never_again=True)))
        os._exit(1)

    def _record(self, **event: object) -> None:
        self.log.write(json.dumps({"step": self.step, **event}) + "\n")
        self.log.flush()


def _describe(error: BaseException) -> str:
    """An exception in words for the student, with the function of theirs that it arose in."""
    if isinstance(error, KeyboardInterrupt):
        return OUT_OF_TIME
    if isinstance(error, NotImplementedError):
        return NOT_WRITTEN
    if isinstance(error, AssertionError):
        return str(error) or "an assertion failed"
    where = ""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        cell, function = frame.f_code.co_filename, frame.f_code.co_name
        if cell.startswith("cell ") and function != "<module>":
            where = f"in {function}, {cell}: "
    return f"{where}{type(error).__name__}: {error}".removesuffix(": ")


def _run_barring(barred: list[str], source: str, names: Names) -> None:
    """Run a check, which fails if any Python function of a barred package is called meanwhile."""
    called = []

    def watch(frame: FrameType, *_: object) -> None:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package in barred:
            called.append(package)

    threading.settrace(watch)
    sys.settrace(watch)
    try:
        exec(source, names)
    finally:
        sys.settrace(None)
    if called:
        raise AssertionError(f"your code calls {called[0]}; the task is to write this yourself")


def _main(job_file: Path, log_file: Path) -> NoReturn:
    # A job in the background inherits a deafness to interrupts, which the timer depends on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    job = Job(**json.loads(job_file.read_bytes()))
    with log_file.open("a", encoding="utf-8") as log:
        _Session(job, log).run()
    os._exit(0)  # Without waiting for any thread that the student left running.


if __name__ == "__main__":
    _main(Path(sys.argv[1]), Path(sys.argv[2]))
