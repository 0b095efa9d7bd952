"""Fetching files from a web server or a folder, each checked against its digest.

Files on GitHub are pinned to a commit and a checksum in ``pinned.tsv``.
"""

import csv
import os
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from cltc_lib.cache import entry
from cltc_lib.errors import DataUnavailable
from cltc_lib.files import sha256

_UPSTREAM = "https://raw.githubusercontent.com"
_TIMEOUTS = (5, 30)  # seconds to connect, and between two pieces of a file
_PAUSES = (0.5, 1.0, 2.0, 4.0)  # seconds before each further try
_LONGEST_WAIT = 120  # seconds; a server that asks for more is given up
_REST = 60  # seconds for which a host that failed every try is not asked again
_PASSING = {408, 425, 429, 500, 502, 503, 504}
_SILENT = "the server does not answer"
_unreachable: dict[str, float] = {}


@cache
def pinned() -> dict[tuple[str, str], tuple[str, str]]:
    """The commit and the SHA-256 digest of each (repository, path)."""
    lines = (files(__package__) / "pinned.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t")
    return {(row["repository"], row["path"]): (row["commit"], row["sha256"]) for row in rows}


def entry_name(repository: str, path: str) -> str:
    """What a pinned file is called in the cache."""
    return f"github/{repository}/{pinned()[repository, path][0]}/{path}"


def github_file(repository: str, path: str) -> Path:
    """A pinned file, from the cache, or else from ``CLTC_MIRROR`` or GitHub."""
    name, digest = entry_name(repository, path), pinned()[repository, path][1]
    base, remote = os.environ.get("CLTC_MIRROR") or _UPSTREAM, name.removeprefix("github/")
    return entry(name, lambda to: download(base, remote, to, digest=digest, variable="CLTC_MIRROR"))


def download(base: str, name: str, to: Path, *, digest: str | None, variable: str) -> None:
    """Copy ``base/name``. A failure names the file and the ``variable`` that sets ``base``."""
    try:
        if base.startswith(("http://", "https://")):
            _get(f"{base.rstrip('/')}/{quote(name)}", to)
        else:
            root = url2pathname(urlsplit(base).path) if base.startswith("file:") else base
            shutil.copyfile(Path(root).expanduser() / name, to)
    except OSError as error:
        reason = error.strerror or str(error)
    else:
        if digest in (None, sha256(to)):
            return
        reason = "its checksum is wrong"
    raise DataUnavailable(
        f"cannot fetch {name} ({reason}); set {variable} to a folder or URL that holds it"
    )


def _get(url: str, to: Path) -> None:
    """Fetch a file, and try again after faults that may pass."""
    import pooch
    import requests

    host = urlsplit(url).netloc
    if time.monotonic() < _unreachable.get(host, 0):
        raise OSError(_SILENT)
    fetch = pooch.HTTPDownloader(sys.stderr.isatty(), chunk_size=1 << 16, timeout=_TIMEOUTS)
    for done, pause in enumerate([*_PAUSES, 0]):
        try:
            return fetch(url, to, None)
        except requests.RequestException as error:
            reason, retries, asked = _diagnosis(error)
        if done >= retries:
            break
        time.sleep(max(pause, asked))
    if reason == _SILENT:
        _unreachable[host] = time.monotonic() + _REST
    raise OSError(reason)


def _diagnosis(error: Any) -> tuple[str, int, float]:
    """What went wrong, how many further tries it deserves, and the wait that the server asks."""
    import requests
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader, MaxRetryError

    if isinstance(error, requests.HTTPError) and error.response is not None:
        status, asked = error.response.status_code, 0.0
        with suppress(InvalidHeader):
            asked = Retry().parse_retry_after(error.response.headers.get("Retry-After", "0"))
        if asked > _LONGEST_WAIT:
            return f"HTTP status {status}; the server asks to wait {asked / 60:.0f} minutes", 0, 0
        return f"HTTP status {status}", len(_PAUSES) * (status in _PASSING), asked
    # A machine that is offline should say so within seconds.
    if isinstance(error, requests.Timeout):
        return _SILENT, 1, 0
    if isinstance(error, requests.ConnectionError):
        never_connected = any(isinstance(cause, MaxRetryError) for cause in error.args)
        return _SILENT, 2 if never_connected else len(_PAUSES), 0
    return "the transfer failed", len(_PAUSES), 0
