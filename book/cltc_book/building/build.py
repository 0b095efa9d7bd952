"""``cltc build``: execute what changed, render the book, and only then replace the last one."""

import json
import os
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import joblib
import nbformat

from cltc_book.building import pages, parameters, sources
from cltc_book.building.execution import ChapterFailed, Options, execute, read_source
from cltc_book.building.rendering import render
from cltc_book.building.slides import write_slides
from cltc_book.building.store import Store
from cltc_book.building.workspace import Workspace
from cltc_lib import datasets
from cltc_lib.datasets.catalogue import catalogue
from cltc_lib.errors import CltcError, DataUnavailable
from cltc_lib.files import sha256
from cltc_lib.running.fingerprint import fingerprint


def build_book(out: Path, options: Options) -> Path:
    """Write ``out/html`` and ``out/results``, and return the opening page."""
    if sys.stderr.isatty():
        _fetch_in_view()
    names = sources.notebooks()
    summaries = [name for name in names if name in sources.SUMMARY_PAGES]
    # The full run's timings are published, so nothing else may run beside them.
    alone = [name for name in names if name in sources.TIMED and options.scale == "paper"]
    with Workspace(out) as workspace:
        for group in ([n for n in names if n not in summaries + alone], alone, summaries):
            _bring_up_to_date(group, options, workspace)
    staged, executed = {}, {}
    for name in names:
        kept = nbformat.read(workspace.executed / f"{name}.ipynb", as_version=4)
        executed[name] = notebook = pages.with_outputs(read_source(name), kept)
        declared = parameters.declared(sources.notebook_path(name))
        page = pages.for_book(notebook, name, declared, _values(name, options))
        staged[f"{name}.ipynb"] = nbformat.writes(page)
        staged[f"downloads/{name}.ipynb"] = nbformat.writes(pages.for_download(notebook))
    _say("rendering")
    html = render(staged, workspace.folder)
    write_slides(executed, html / "slides")
    for name, fresh in (("html", html), ("results", workspace.results)):
        shutil.rmtree(out / name, ignore_errors=True)
        shutil.copytree(fresh, out / name)
    return out / "html" / "index.html"


def _fetch_in_view() -> None:
    """Fetch the data before the chapters would, since a kernel cannot show progress bars."""
    for data_set in catalogue().values():
        if data_set.status() != "cached":
            with suppress(DataUnavailable):  # The chapter that needs it will say so.
                data_set.fetch()


def _bring_up_to_date(names: list[str], options: Options, workspace: Workspace) -> None:
    """Run the chapters that something has changed for: side by side, and the longest first."""
    keys = {name: _key(name, options, workspace) for name in names}
    stale = [name for name in names if not _is_current(name, keys[name], options, workspace)]
    stale.sort(key=lambda name: -Store(sources.STORED, name).facts().get("seconds", 0))
    abreast = max(1, min(options.cores, len(stale)))
    each = replace(options, jobs=1) if abreast > 1 else options
    jobs = (joblib.delayed(_run)(name, keys[name], each, workspace) for name in stale)
    faults = joblib.Parallel(abreast, batch_size=1, pre_dispatch="all")(jobs)
    if any(faults):
        raise CltcError("\n".join(filter(None, faults)))
    for name in names:
        if missing := Store(workspace.results, name).facts().get("missing"):
            _say(f"{name}: data out of reach, so stored rows are shown: {', '.join(missing)}")


def _is_current(name: str, key: str, options: Options, workspace: Workspace) -> bool:
    stamp, facts = workspace.executed / f"{name}.stamp", Store(workspace.results, name).facts()
    worth_retrying = facts.get("missing") and (options.strict or workspace.has_new_data)
    current = bool(stamp.exists() and stamp.read_text() == key and facts and not worth_retrying)
    if current:
        _say(f"{name}: unchanged")
    return current


def _run(name: str, key: str, options: Options, workspace: Workspace) -> str:
    """Execute a chapter and keep it. A failure is returned, so that the others can finish."""
    stamp, start = workspace.executed / f"{name}.stamp", time.monotonic()
    stamp.unlink(missing_ok=True)
    _say(f"{name}: running")
    try:
        notebook = execute(name, _values(name, options), options, workspace, workspace.results)
    except ChapterFailed as error:
        _say(f"{name}: failed")
        return str(error)
    nbformat.write(notebook, stamp.with_suffix(".ipynb"))
    stamp.write_text(key)
    _say(f"{name}: done in {time.monotonic() - start:.0f} s")
    return ""


def _values(name: str, options: Options) -> dict[str, Any]:
    return parameters.resolve(sources.notebook_path(name), {}, options.scale)


def _key(name: str, options: Options, workspace: Workspace) -> str:
    """Changes with the chapter's code and what that reads, but not with its prose."""
    cells = [cell.source for cell in read_source(name).cells if cell.cell_type == "code"]
    read = Store(sources.STORED, name).files()
    if name in sources.SUMMARY_PAGES:
        chapters = [other for other in sources.notebooks() if other not in sources.SUMMARY_PAGES]
        folders = (workspace.results, sources.STORED)
        read += [path for f in folders for other in chapters for path in Store(f, other).files()]
    surroundings = [
        cells,
        options.scale,
        datasets.pretrained_available(),
        os.environ.get("CLTC_MIRROR"),
        [sha256(path) for path in read],
    ]
    return fingerprint("\n".join(cells), {**_values(name, options), "": [json.dumps(surroundings)]})


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
