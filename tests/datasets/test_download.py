"""Retries, against a loopback server that fails as scripted and then answers."""

import shutil
import ssl
import subprocess
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from cltc_lib.datasets import download
from cltc_lib.errors import DataUnavailable


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        status, wait = self.server.script.pop(0) if self.server.script else (200, None)
        if status == "drop":
            return
        self.send_response(200 if status == "cut" else status)
        self.send_header("Content-Length", "5")
        if wait:
            self.send_header("Retry-After", wait)
        self.end_headers()
        self.wfile.write(b"wh" if status == "cut" else b"whole")

    def log_message(self, *_):
        pass


@pytest.fixture
def clock(monkeypatch):
    """A clock that only records the pauses."""
    fake = SimpleNamespace(pauses=[], now=time.time())
    fake.sleep, fake.time = fake.pauses.append, lambda: fake.now
    monkeypatch.setattr(download, "time", fake)
    monkeypatch.setattr(download, "_PAUSES", (0.5, 1, 2, 4))
    return fake


@pytest.fixture
def fetch(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def call(*script):
            server.script = [step if isinstance(step, tuple) else (step, None) for step in script]
            base = f"http://127.0.0.1:{server.server_port}"
            download.download(base, "a", tmp_path / "a", digest=None, variable="MIRROR")
            return (tmp_path / "a").read_text("ascii")

        yield call
        server.shutdown()


@pytest.mark.parametrize(
    ("script", "pauses"),
    [
        ([429], [0.5]),
        (["drop", "cut", 503, 502], [0.5, 1, 2, 4]),
        ([(429, "7"), (503, "soon")], [7, 1]),
    ],
)
def test_passing_faults_are_waited_out(fetch, clock, script, pauses):
    assert (fetch(*script), clock.pauses) == ("whole", pauses)


def test_retry_after_may_be_a_date(fetch, clock):
    assert fetch((429, formatdate(time.time() + 100, usegmt=True))) == "whole"
    assert 40 < clock.pauses[0] <= 100


@pytest.mark.parametrize(("status", "retries"), [(404, 0), (500, 4)])
def test_a_fault_with_one_file_does_not_close_the_host(fetch, clock, status, retries):
    with pytest.raises(DataUnavailable, match=f"{status}.*MIRROR"):
        fetch(*[status] * 5)
    assert (len(clock.pauses), fetch()) == (retries, "whole")


@pytest.mark.parametrize(
    ("script", "wait", "seconds"),
    [
        ([429] * 5, "a minute", 60),
        ([(429, "600")], "10 minutes", 600),
        ([(503, "20000")], "60 minutes", 3600),
    ],
)
def test_a_busy_host_is_rested_by_every_process(fetch, clock, forget, script, wait, seconds):
    clock.now = int(clock.now)
    with pytest.raises(DataUnavailable, match=f"wait {wait} and run again, which resumes"):
        fetch(*script)
    forget()  # as in a new process
    clock.now += seconds - 1
    with pytest.raises(DataUnavailable, match="wait a minute and run again"):
        fetch()  # The server would have answered.
    clock.now += 2
    assert fetch() == "whole"


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named_and_the_advice_cures_it(tmp_path, clock, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.socket, server.script = context.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        base = f"https://127.0.0.1:{server.server_port}"
        with pytest.raises(DataUnavailable, match="certificate is not trusted.*REQUESTS_CA_BUNDLE"):
            download.download(base, "a", tmp_path / "a", digest=None, variable="MIRROR")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        download.download(base, "a", tmp_path / "a", digest=None, variable="MIRROR")
        server.shutdown()
    assert (clock.pauses, (tmp_path / "a").read_text()) == ([], "whole")


def test_a_host_that_fails_every_try_is_rested_and_then_asked_again(fetch, clock):
    for script in (["drop"] * 5, []):
        with pytest.raises(DataUnavailable, match="does not answer"):
            fetch(*script)
    clock.now += 61
    assert fetch() == "whole"
