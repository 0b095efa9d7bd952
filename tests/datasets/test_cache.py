import hashlib
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cltc_lib import cache
from cltc_lib.datasets.download import download
from cltc_lib.errors import DataUnavailable

WHOLE = hashlib.sha256(b"whole").hexdigest()


def write(path):
    path.write_text("whole")


def test_an_entry_is_made_once_and_its_digest_is_reported():
    cache.entry("set/file.txt", write)
    cache.entry(cache.derived("other.txt", 1), write)
    assert cache.entry("set/file.txt", pytest.fail).read_text() == "whole"
    assert cache.digests() == {"set/file.txt": WHOLE}


def test_an_interrupt_leaves_no_entry():
    def interrupted(path):
        path.write_text("wh")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.entry("file", interrupted)
    assert {path.name for path in cache.folder().iterdir()} <= {"file.lock"}
    assert cache.entry("file", write).read_text() == "whole"


def test_a_process_that_dies_leaves_no_entry_and_no_lock():
    code = (
        "import os; from cltc_lib.cache import entry\n"
        "entry('file', lambda path: (path.write_text('wh'), os._exit(9)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert cache.digests() == {}
    assert cache.entry("file", write).read_text() == "whole"


@pytest.mark.parametrize("victim", ["file", "file.sha256"])
def test_a_damaged_entry_is_made_again(victim):
    cache.entry("file", write)
    (cache.folder() / victim).write_bytes(b"\xff")
    assert cache.entry("file", write).read_text() == "whole"
    assert cache.recorded("file") == WHOLE


def test_rivals_make_an_entry_once():
    made, start = [], threading.Barrier(4)

    def read(_):
        start.wait()
        return cache.entry("file", lambda path: (made.append(1), write(path))).read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(4))) == ["whole"] * 4
    assert made == [1]


def fetch(base, name="a file.txt"):
    return cache.entry("x", lambda to: download(base, name, to, digest=WHOLE, variable="MIRROR"))


@pytest.mark.parametrize("route", ["folder", "file", "http"])
def test_download_is_silent_off_a_terminal(route, mirror, server, capfd):
    write(mirror / "a file.txt")
    base = {"folder": str(mirror), "file": mirror.as_uri(), "http": server.url + "/"}[route]
    assert fetch(base).read_text() == "whole"
    assert capfd.readouterr() == ("", "")


def test_download_shows_progress_on_a_terminal(mirror, server, capsys, monkeypatch):
    write(mirror / "a file.txt")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    fetch(server.url)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "fault", "reason"),
    [("absent", None, "404"), ("other", None, "checksum"), ("other", "cut", "transfer failed")],
)
def test_a_bad_download_names_the_file_and_the_cure(name, fault, reason, mirror, server):
    (mirror / "other").write_text("something else")
    server.fault = fault
    with pytest.raises(DataUnavailable, match=f"{name}: .*{reason}.*set MIRROR"):
        fetch(server.url, name)
    assert cache.digests() == {}


def test_a_server_that_does_not_answer_is_asked_for_one_file_only(server):
    server.fault = "hang up"
    for name in "abc":
        with pytest.raises(DataUnavailable, match="does not answer"):
            fetch(server.url, name)
    assert server.asked == ["/a"] * 5
