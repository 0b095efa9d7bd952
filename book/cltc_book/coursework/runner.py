"""The process that runs one hand-in. It is apart from the marker so that it can be stopped.

It reads its job from standard input, and adds one line to ``outcomes.jsonl`` for each cell and
check as soon as that ends, so the checks that passed before a crash still count.
"""

import __future__

import _thread
import ast
import json
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

Names = dict[str, Any]
_STATEMENT_START = re.compile(r"\n(?=[A-Za-z_@])(?!else\b|elif\b|except\b|finally\b)")


class _Shell:
    """Stands in for IPython. No magic or shell line runs, so nothing gets installed."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.skipped: list[str] = []

    def run_line_magic(self, name: str, line: str, body: str = "") -> object:
        if name == "time":
            is_expression = isinstance(ast.parse(line).body[0], ast.Expr)
            return (eval if is_expression else exec)(line, self._names)
        if name not in ("matplotlib", "config", "load_ext", "autoreload"):
            self.skipped.append(f"skipped %{name} {line}")
        return None

    def system(self, line: str) -> list[str]:
        self.skipped.append(f"skipped !{line}")
        return []

    run_cell_magic, getoutput = run_line_magic, system


def _attempt(action: Callable[[], object], deadline: float) -> str:
    """What went wrong, or "". One step gets half of the time left, so that the rest can run."""
    timer = threading.Timer((deadline - time.time()) / 2, _thread.interrupt_main)
    try:
        try:
            timer.start()
            action()
        finally:
            timer.cancel()
    except KeyboardInterrupt:
        return "ran out of time; look for a loop that never ends, or a slow one"
    except NotImplementedError:
        return "not written yet"
    except AssertionError as error:
        return str(error) or "an assertion failed"
    except BaseException as error:
        where, trace = "", error.__traceback__
        while trace:
            file, function = trace.tb_frame.f_code.co_filename, trace.tb_frame.f_code.co_name
            if file.startswith("cell ") and function != "<module>":
                where = f"in {function}, {file}: "
            trace = trace.tb_next
        return f"{where}{type(error).__name__}: {error}".removesuffix(": ")
    return ""


def _statements(source: str) -> Iterator[ast.Module | str]:
    """A cell in pieces that can fail alone. A piece that is not Python stays a string."""
    try:
        for statement in ast.parse(source).body:
            if isinstance(statement, ast.Import):
                for alias in statement.names:
                    yield ast.Module([ast.copy_location(ast.Import([alias]), statement)], [])
            else:
                yield ast.Module([statement], [])
    except (SyntaxError, ValueError):
        yield from _STATEMENT_START.split(source)


def _execute(piece: ast.Module | str, label: str, names: Names) -> None:
    # Annotations stay unevaluated, so a name that only they use need not have been imported.
    exec(compile(piece, label, "exec", __future__.annotations.compiler_flag), names)


def _check(source: str, names: Names, barred: list[str]) -> None:
    """Run a check, which fails if any Python function of a barred package is called meanwhile."""
    called = []

    def watch(frame: FrameType, *_: object) -> None:
        if (package := str(frame.f_globals.get("__name__")).partition(".")[0]) in barred:
            called.append(package)

    threading.settrace(watch)
    sys.settrace(watch)
    try:
        exec(source, names)
    finally:
        sys.settrace(None)
    if called:
        raise AssertionError(f"your code calls {called[0]}; the task is to write this yourself")


def _main() -> None:
    # A job in the background inherits a deafness to interrupts, which the timer depends on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    job = json.load(sys.stdin)
    attempt = partial(_attempt, deadline=job["deadline"])
    student: Names = {"__name__": "__main__"}
    shell, shared = _Shell(student), dict[str, Any]()
    student |= {"get_ipython": lambda: shell, "display": print}

    def run_cell(label: str, source: str) -> Names:
        faults = [attempt(partial(_execute, s, label, student)) for s in _statements(source)]
        faults, shell.skipped = [*shell.skipped, *faults], []
        return {
            "fault": "; ".join(dict.fromkeys(f for f in faults if f != "not written yet" and f))
        }

    def run_check(number: int, sources: list[str], barred: list[str]) -> Names:
        # Of the student's names a check sees only the answers, so edited set-up cannot sway it.
        names: Names = {"withheld": job["withheld"], "shared": shared}
        fault = attempt(partial(exec, job["setup"], names))
        names |= {name: student[name] for name in job["functions"] if name in student}
        for part, source in enumerate(sources):
            names["rng"] = np.random.default_rng([job["seed"], number, part])
            if not fault and (fault := attempt(partial(_check, source, names, barred))) and part:
                fault = f"on fresh inputs: {fault}"
        score = names.get("leaderboard")
        return {"fault": fault, "score": None if score is None else float(score)}

    # The student's functions find the given names even if their own set-up cell is broken.
    attempt(partial(exec, job["setup"], student))
    steps = [partial(run_cell, *cell) for cell in job["cells"]]
    steps += [partial(run_check, number, *check) for number, check in enumerate(job["checks"])]
    with Path("outcomes.jsonl").open("w", encoding="utf-8") as outcomes:
        for step in steps:
            outcome = step()
            print(
                json.dumps(outcome | {"fault": outcome["fault"][:999]}), file=outcomes, flush=True
            )


if __name__ == "__main__":
    _main()
