"""Fetching files from a web server or a folder, each checked against its digest.

Files on GitHub are pinned to a commit and a checksum in ``pinned.tsv``.
"""

import csv
import hashlib
import math
import os
import shutil
import time
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from urllib3 import Retry, exceptions

from cltc_lib.cache import entry
from cltc_lib.errors import DataUnavailable
from cltc_lib.files import sha256

Pin = tuple[str, str]
"""A commit, and a file's digest there: its SHA-256, or git's own name for its contents."""

_GITHUB = "https://raw.githubusercontent.com"
_BLOB_DIGITS = 40  # A SHA-256 digest has 64.
_TIMEOUTS = (5, 30)  # seconds to connect, and between two pieces of a file
_PAUSES = (0.5, 1.0, 2.0, 4.0)  # seconds before each further try
_LONGEST_WAIT = 120  # seconds; a server that asks for more is given up
_REST = 60  # seconds for which a host that failed every try is not asked again
_PATIENCE = 15  # how many times longer the pauses are for a host that seems to throttle us
_TOO_MANY_REQUESTS = 429
_PASSING = {408, 425, _TOO_MANY_REQUESTS, 500, 502, 503, 504}
_SILENT = "the server does not answer"
_RESUME = "and run again, which resumes where this stopped"

_answered: set[str] = set()  # the hosts that this process has reached
_unreachable: dict[str, tuple[float, str]] = {}  # until when a host is left alone, and why


class _Retry(Retry):
    """urllib3's policy with our pauses, which gives up at once where waiting is of no use."""

    def get_backoff_time(self) -> float:
        pause = _PAUSES[len(self.history) - 1]
        return pause * self.backoff_factor if _is_timeout(self.history[-1].error) else pause

    def get_retry_after(self, response: Any) -> float:
        return _asked_wait(response)

    def increment(self, *arguments: Any, **fault: Any) -> Any:
        response = fault.get("response")
        asks_too_much = response is not None and _asked_wait(response) > _LONGEST_WAIT
        is_hopeless = asks_too_much or _is_untrusted(fault.get("error"))
        return Retry.increment(self.new(total=0) if is_hopeless else self, *arguments, **fault)


@cache
def pinned() -> dict[tuple[str, str], Pin]:
    """The commit and the SHA-256 digest of each (repository, path)."""
    lines = (files(__package__) / "pinned.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t")
    return {(row["repository"], row["path"]): (row["commit"], row["sha256"]) for row in rows}


def entry_name(repository: str, path: str, pin: Pin | None = None) -> str:
    """What a pinned file is called in the cache."""
    commit, _ = pin or pinned()[repository, path]
    return f"github/{repository}/{commit}/{path}"


def github_file(repository: str, path: str, pin: Pin | None = None) -> Path:
    """A pinned file, from the cache, or else from ``CLTC_MIRROR`` or GitHub.

    Only a file that is not among the :func:`pinned` ones needs its ``pin``.
    """
    commit, digest = pin or pinned()[repository, path]
    base = os.environ.get("CLTC_MIRROR") or _GITHUB

    def fetch(to: Path) -> None:
        download(base, f"{repository}/{commit}/{path}", to, digest=digest, variable="CLTC_MIRROR")

    return entry(entry_name(repository, path, pin), fetch)


def download(base: str, name: str, to: Path, *, digest: str | None, variable: str) -> None:
    """Copy ``base/name``. A failure names the file and the ``variable`` that sets ``base``."""
    try:
        if base.startswith(("http://", "https://")):
            _get(f"{base.rstrip('/')}/{quote(name)}", to)
        else:
            root = url2pathname(urlsplit(base).path) if base.startswith("file:") else base
            shutil.copyfile(Path(root).expanduser() / name, to)
        if digest is not None and not _has_digest(to, digest):
            raise OSError("its checksum is wrong")
    except OSError as error:
        reason = error.strerror or str(error)
        raise DataUnavailable(
            f"cannot fetch {name}: {reason}. To read it from another folder or URL, set {variable}"
        ) from None


def _has_digest(path: Path, digest: str) -> bool:
    if len(digest) != _BLOB_DIGITS:
        return digest == sha256(path)
    content = path.read_bytes()
    return digest == hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def _get(url: str, to: Path) -> None:
    """Fetch a file, and try again after faults that may pass."""
    import requests

    host = urlsplit(url).netloc
    until, reason = _unreachable.get(host, (0.0, ""))
    if time.time() < until:
        raise OSError(reason)
    # A machine that is offline should say so within seconds. But Debian's snapshot service
    # throttles by timing out, so a host that has answered before deserves more patience.
    retry = _Retry(
        total=len(_PAUSES),
        connect=None if host in _answered else 1,
        other=2,
        status_forcelist=_PASSING,
        raise_on_status=False,
        backoff_factor=_PATIENCE if host in _answered else 1,
    )
    try:
        _transfer(url, to, retry)
    except requests.RequestException as error:
        reason = _reason(error)
        if reason == _SILENT or reason.endswith(_RESUME):
            _unreachable[host] = (time.time() + _REST, reason)
        raise OSError(reason) from None


def _transfer(url: str, to: Path, retry: _Retry) -> None:
    import requests
    from tqdm import tqdm

    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
        response = session.get(url, stream=True, timeout=_TIMEOUTS)
        _answered.add(urlsplit(url).netloc)
        response.raise_for_status()
        progress = tqdm(
            total=response.raw.length_remaining, unit="B", unit_scale=True, disable=None
        )
        try:
            with to.open("wb") as file, progress:
                for piece in response.iter_content(1 << 16):
                    progress.update(file.write(piece))
            return
        except requests.RequestException as error:
            # urllib3 retries only until the headers arrive, so a later fault is handed back to it.
            retry = response.raw.retries
            if not retry.total:
                raise
            retry = retry.increment("GET", url, error=_cause(error))
        finally:
            response.close()
    retry.sleep()
    _transfer(url, to, retry)


def _reason(error: Any) -> str:
    """What went wrong with the last try, and what to do about it."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        status, seconds = error.response.status_code, _asked_wait(error.response.raw)
        if status != _TOO_MANY_REQUESTS and not (status in _PASSING and seconds):
            return f"HTTP status {status}"
        minutes = math.ceil(seconds / 60)
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        return f"the server has had too many requests; wait {wait} {_RESUME}"
    if _is_untrusted(error):
        return (
            "the server's certificate is not trusted; if your network uses its own, name that "
            "in REQUESTS_CA_BUNDLE"
        )
    if _is_timeout(_cause(error)):
        return (
            "the server does not answer in time, which is how some limit their use; "
            f"if you are online, wait a few minutes {_RESUME}"
        )
    return _SILENT if isinstance(error, requests.ConnectionError) else "the transfer failed"


def _cause(error: Exception) -> Any:
    """The error of urllib3 that an error of requests wraps."""
    cause = error.args[0] if error.args else error
    return cause.reason if isinstance(cause, exceptions.MaxRetryError) else cause


def _is_timeout(error: object) -> bool:
    """urllib3 counts a refused connection and an unknown name as timeouts, which they are not."""
    is_offline = isinstance(error, exceptions.NewConnectionError)
    return isinstance(error, exceptions.TimeoutError) and not is_offline


def _is_untrusted(error: object) -> bool:
    return "CERTIFICATE_VERIFY" in str(error)


def _asked_wait(response: Any) -> float:
    """The seconds that ``Retry-After`` asks for; zero if it is absent or makes no sense."""
    try:
        return Retry().get_retry_after(response) or 0
    except exceptions.InvalidHeader:
        return 0
