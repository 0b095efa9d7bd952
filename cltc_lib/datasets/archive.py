"""Files from Debian's archive: through the machine's apt, or else over HTTP."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from cltc_lib.cache import folder
from cltc_lib.datasets.download import download
from cltc_lib.errors import DataUnavailable

PACKAGES = "binary-amd64/Packages"
TRANSLATIONS = {"en": "en", "es": "es", "fr": "fr", "de": "de", "zh": "zh_CN"}
"""Debian's name for each language."""

Answer = TypeVar("Answer")

_SUITE = "bookworm"
_SNAPSHOT = "https://snapshot.debian.org/archive/debian/20260713T000000Z"
_VARIABLE = "CLTC_DEBIAN_MIRROR"
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_FIELD = re.compile(r"^([\w-]+): ?(.*(?:\n .*)*)", re.MULTILINE)
_UNPACK = {".xz": lzma.decompress, ".bz2": bz2.decompress, ".gz": gzip.decompress}

# The hooks are cleared because they would act on the system's own package state.
_APT_SETTINGS = """
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Default-Release;
#clear Acquire::Languages;
Acquire::Languages "{languages}";
Acquire::http::Timeout "10";
Acquire::Retries "1";
APT::Architecture "amd64";
Dir::Cache "{state}";
Dir::Etc::SourceList "{state}/sources.list";
Dir::Etc::SourceParts "-";
Dir::State::Lists "{state}/lists";
Dir::State::status "/dev/null";
"""


def stanzas(index: str) -> Iterator[dict[str, str]]:
    """The fields of each record of an index: python-debian's job, in a tenth of its time."""
    return (dict(_FIELD.findall(record)) for record in index.split("\n\n") if record.strip())


class _Http:
    """A mirror read directly. ``Release`` vouches for the indexes, and they for the packages."""

    def __init__(self, base: str) -> None:
        self.base = base

    def release(self) -> str:
        return self._release().get("Version", "unknown")

    def index(self, name: str) -> str:
        rows = (line.split() for line in self._release().get("SHA256", "").strip().splitlines())
        listed = {path: digest for digest, _, path in rows}
        for suffix, unpack in _UNPACK.items():
            path = f"main/{name}{suffix}"
            if path in listed:
                return unpack(self._read(f"dists/{_SUITE}/{path}", listed[path])).decode()
        raise DataUnavailable(f"the Debian mirror lists no {name}; set {_VARIABLE} to another")

    def package(self, name: str, to: Path) -> None:
        locations = _locations(self)
        if name not in locations:
            raise DataUnavailable(f"the Debian mirror lists no {name}; set {_VARIABLE} to another")
        path, digest = locations[name]
        download(self.base, path, to, digest=digest, variable=_VARIABLE)

    def _release(self) -> dict[str, str]:
        text = self._read(f"dists/{_SUITE}/Release", digest=None).decode("latin-1")
        return next(stanzas(text), {})

    def _read(self, name: str, digest: str | None) -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            download(self.base, name, Path(scratch, "file"), digest=digest, variable=_VARIABLE)
            return Path(scratch, "file").read_bytes()


@cache
def _locations(mirror: _Http) -> dict[str, tuple[str, str]]:
    """The path and the digest of each package."""
    records = stanzas(mirror.index(PACKAGES))
    return {record["Package"]: (record["Filename"], record["SHA256"]) for record in records}


class _Apt:
    """The machine's own mirror, read by apt with private state. apt checks Debian's signature."""

    def __init__(self, addresses: list[str]) -> None:
        self.state = folder() / "apt"
        (self.state / "lists/partial").mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(self.state / "lock")
        options = f"arch=amd64 target=Packages,Translations signed-by={_KEYRING}"
        sources = "".join(f"deb [{options}] {address} {_SUITE} main\n" for address in addresses)
        settings = _APT_SETTINGS.format(state=self.state, languages=",".join(TRANSLATIONS.values()))
        with self.lock:
            (self.state / "sources.list").write_text(sources, "utf-8")
            (self.state / "apt.conf").write_text(settings, "utf-8")
            self._apt("update", show=True)

    def release(self) -> str:
        return self._describe(PACKAGES, "VERSION")

    def index(self, name: str) -> str:
        with self.lock:
            command = ["/usr/lib/apt/apt-helper", "cat-file", self._describe(name, "FILENAME")]
            return subprocess.run(command, capture_output=True, check=True).stdout.decode()

    def package(self, name: str, to: Path) -> None:
        self._apt("download", name, within=to.parent, show=True)
        fetched = list(to.parent.glob(f"{name}_*.deb"))
        if not fetched:
            raise self._failure(name)
        fetched[0].replace(to)

    def _describe(self, name: str, field: str) -> str:
        wanted = f"MetaKey: main/{name}"
        found = self._apt("indextargets", "--format", f"$({field})", "Origin: Debian", wanted)
        if not found:
            raise self._failure(name)
        return found[0]

    def _apt(self, *arguments: str, within: Path | None = None, show: bool = False) -> list[str]:
        command = ["apt-get", "-c", str(self.state / "apt.conf"), *arguments]
        output = sys.stderr if show and sys.stderr.isatty() else subprocess.PIPE
        with self.lock:
            done = subprocess.run(command, cwd=within, stdout=output, stderr=subprocess.DEVNULL)
        return (done.stdout or b"").decode().splitlines()

    def _failure(self, name: str) -> DataUnavailable:
        return DataUnavailable(
            f"apt cannot fetch Debian's {name}; set {_VARIABLE} to a Debian mirror's URL or folder"
        )


class _AptOrHttp:
    """apt until it first fails, and from then on the HTTP route."""

    def __init__(self, addresses: list[str], base: str) -> None:
        self.addresses, self.http = addresses, _Http(base)
        self.apt: _Apt | None = None
        self.failed = False

    def release(self) -> str:
        return self._ask(lambda route: route.release())

    def index(self, name: str) -> str:
        return self._ask(lambda route: route.index(name))

    def package(self, name: str, to: Path) -> None:
        self._ask(lambda route: route.package(name, to))

    def _ask(self, question: Callable[[_Apt | _Http], Answer]) -> Answer:
        if not self.failed:
            try:
                self.apt = self.apt or _Apt(self.addresses)
                return question(self.apt)
            except (DataUnavailable, OSError, subprocess.CalledProcessError):
                self.failed = True
        return question(self.http)


def _apt_addresses() -> list[str]:
    """The mirrors from which this machine's apt takes the suite; none on other systems."""
    if not (shutil.which("apt-get") and _KEYRING.exists()):
        return []
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    done = subprocess.run([*command, f"Release: {_SUITE}", "Component: main"], capture_output=True)
    return sorted(set(done.stdout.decode().split()))


@cache
def archive() -> _AptOrHttp | _Http:
    """The route: the mirror in ``CLTC_DEBIAN_MIRROR``, else apt, else Debian's dated snapshot."""
    if named := os.environ.get(_VARIABLE):
        return _Http(named)
    addresses = _apt_addresses()
    return _AptOrHttp(addresses, _SNAPSHOT) if addresses else _Http(_SNAPSHOT)


def package_files(package: str, suffixes: tuple[str, ...]) -> dict[str, bytes]:
    """The contents of those files of a package whose names end so, sorted by name."""
    from debian.arfile import ArFile

    with tempfile.TemporaryDirectory() as scratch:
        archive().package(package, Path(scratch, "package.deb"))
        members = ArFile(fileobj=io.BytesIO(Path(scratch, "package.deb").read_bytes()))
    data = next(member for member in members if member.name.startswith("data.tar"))
    contents = {}
    with tarfile.open(fileobj=io.BytesIO(data.read())) as tar:
        for item in tar:
            if item.isfile() and item.name.endswith(suffixes):
                stream = tar.extractfile(item)
                assert stream is not None  # Every regular file has one.
                contents[item.name] = stream.read()
    return dict(sorted(contents.items()))
