"""Fetching files from a web server or a folder, each checked against its digest.

Files on GitHub are pinned to a commit and a checksum in ``pinned.tsv``.
"""

import csv
import math
import os
import shutil
import sys
import time
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from cltc_lib.cache import entry, folder
from cltc_lib.errors import DataUnavailable
from cltc_lib.files import sha256

_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUTS = (5, 30)  # seconds to connect, and between two pieces of a file
_PAUSES = (0.5, 1.0, 2.0, 4.0)  # seconds before each further try
_LONGEST_WAIT = 120  # seconds; a server that asks for more is given up
_REST = 60  # seconds for which a host that failed every try is not asked again
_LONGEST_REST = 3600  # seconds, whatever the server asks for
_TOO_MANY_REQUESTS = 429
_PASSING = {408, 425, _TOO_MANY_REQUESTS, 500, 502, 503, 504}
_SILENT = "the server does not answer"

# When each silent host may be asked again. Only this process waits, since the user may reconnect.
_unreachable: dict[str, float] = {}


class _Fault(NamedTuple):
    """What went wrong with one try, and what to do about it."""

    reason: str
    retries: int  # how many further tries it deserves
    wait: float = 0  # the seconds that the server asks us to wait
    busy: bool = False  # whether the server wants to be left alone


@cache
def pinned() -> dict[tuple[str, str], tuple[str, str]]:
    """The commit and the SHA-256 digest of each (repository, path)."""
    lines = (files(__package__) / "pinned.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t")
    return {(row["repository"], row["path"]): (row["commit"], row["sha256"]) for row in rows}


def entry_name(repository: str, path: str) -> str:
    """What a pinned file is called in the cache."""
    commit, _ = pinned()[repository, path]
    return f"github/{repository}/{commit}/{path}"


def github_file(repository: str, path: str) -> Path:
    """A pinned file, from the cache, or else from ``CLTC_MIRROR`` or GitHub."""
    commit, digest = pinned()[repository, path]
    base = os.environ.get("CLTC_MIRROR") or _GITHUB

    def fetch(to: Path) -> None:
        download(base, f"{repository}/{commit}/{path}", to, digest=digest, variable="CLTC_MIRROR")

    return entry(entry_name(repository, path), fetch)


def download(base: str, name: str, to: Path, *, digest: str | None, variable: str) -> None:
    """Copy ``base/name``. A failure names the file and the ``variable`` that sets ``base``."""
    try:
        if base.startswith(("http://", "https://")):
            _get(f"{base.rstrip('/')}/{quote(name)}", to)
        else:
            root = url2pathname(urlsplit(base).path) if base.startswith("file:") else base
            shutil.copyfile(Path(root).expanduser() / name, to)
        if digest is not None and digest != sha256(to):
            raise OSError("its checksum is wrong")
    except OSError as error:
        reason = error.strerror or str(error)
        raise DataUnavailable(
            f"cannot fetch {name}: {reason}. To read it from another folder or URL, set {variable}"
        ) from None


def _get(url: str, to: Path) -> None:
    """Fetch a file, and try again after faults that may pass."""
    import pooch
    import requests

    host = urlsplit(url).netloc
    _refuse_while_resting(host)
    fetch = pooch.HTTPDownloader(sys.stderr.isatty(), chunk_size=1 << 16, timeout=_TIMEOUTS)
    retried = 0
    while True:
        try:
            fetch(url, to, None)
            return
        except requests.RequestException as error:
            fault = _diagnosis(error)
        if retried >= fault.retries:
            break
        time.sleep(max(_PAUSES[retried], fault.wait))
        retried += 1
    if fault.busy:
        _rest(host, min(max(fault.wait, _REST), _LONGEST_REST))
        _refuse_while_resting(host)
    if fault.reason == _SILENT:
        _unreachable[host] = time.time() + _REST
    raise OSError(fault.reason)


def _diagnosis(error: Any) -> _Fault:
    import requests
    from urllib3.exceptions import MaxRetryError

    every_retry = len(_PAUSES)
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        reason = f"HTTP status {status}"
        if status not in _PASSING:
            return _Fault(reason, retries=0)
        wait = _retry_after(error.response.headers.get("Retry-After", "0"))
        if wait > _LONGEST_WAIT:
            return _Fault(reason, retries=0, wait=wait, busy=True)
        return _Fault(reason, every_retry, wait, busy=status == _TOO_MANY_REQUESTS)
    if isinstance(error, requests.exceptions.SSLError) and "CERTIFICATE_VERIFY" in str(error):
        return _Fault(
            "the server's certificate is not trusted; if your network uses its own, name that "
            "in REQUESTS_CA_BUNDLE",
            retries=0,
        )
    # A machine that is offline should say so within seconds.
    if isinstance(error, requests.Timeout):
        return _Fault(_SILENT, retries=1)
    if isinstance(error, requests.ConnectionError):
        never_connected = any(isinstance(cause, MaxRetryError) for cause in error.args)
        return _Fault(_SILENT, retries=2 if never_connected else every_retry)
    return _Fault("the transfer failed", every_retry)


def _retry_after(header: str) -> float:
    """The seconds that this header asks for, as a number or as a date; zero if it is neither."""
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    try:
        return Retry().parse_retry_after(header)
    except InvalidHeader:
        return 0


def _rest_marker(host: str) -> Path:
    """An empty file whose time is the end of a busy host's rest. Every process sees it."""
    return folder() / "resting" / quote(host, safe="")


def _rest(host: str, seconds: float) -> None:
    marker, end = _rest_marker(host), time.time() + seconds
    marker.parent.mkdir(parents=True, exist_ok=True)
    marker.touch()
    os.utime(marker, (end, end))


def _refuse_while_resting(host: str) -> None:
    if time.time() < _unreachable.get(host, 0):
        raise OSError(_SILENT)
    marker = _rest_marker(host)
    seconds = marker.stat().st_mtime - time.time() if marker.exists() else 0
    if seconds > 0:
        minutes = math.ceil(seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        raise OSError(
            f"{host} has had too many requests; wait {wait} and run again, which resumes where "
            "this stopped"
        )
