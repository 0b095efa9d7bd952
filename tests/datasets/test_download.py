"""Retries, against a loopback server that fails as scripted and then answers."""

import shutil
import socket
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
from cltc_lib.transfer.adaptive import english


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        status, wait = self.server.script.pop(0) if self.server.script else (200, None)
        if status == "stall":
            self.rfile.read()  # until the client gives up
        if status in ("drop", "stall"):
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
    monkeypatch.setattr("urllib3.util.retry.time", fake)
    monkeypatch.setattr(download, "_answered", set())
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
        (["cut"] * 4, [0.5, 1, 2, 4]),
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
    ("script", "wait", "retries"),
    [([429] * 5, "a minute", 4), ([(429, "600")], "10 minutes", 0), ([(503, "3600")], "60 min", 0)],
)
def test_a_busy_host_is_left_alone_with_no_trace(fetch, clock, tmp_path, script, wait, retries):
    for steps in (script, []):  # The second time, the server would have answered.
        with pytest.raises(DataUnavailable, match=f"wait {wait}.* run again, which resumes"):
            fetch(*steps)
    assert len(clock.pauses) == retries
    assert not (tmp_path / "cache").exists()
    clock.now += 61
    assert fetch() == "whole"


def test_a_host_that_throttles_by_timing_out_is_waited_for(fetch, clock, monkeypatch):
    fetch()
    monkeypatch.setattr(download, "_TIMEOUTS", (5, 0.02))
    with pytest.raises(DataUnavailable, match="limit their use.*wait a few minutes"):
        fetch(*["stall"] * 5)
    assert clock.pauses == [7.5, 15, 30, 60]


def test_so_is_one_that_stops_taking_connections(fetch, clock, monkeypatch):
    connect, faults = socket.socket.connect, []

    def throttled(*arguments):
        if faults:
            raise faults.pop()
        connect(*arguments)

    monkeypatch.setattr(socket.socket, "connect", throttled)
    fetch()
    faults += [TimeoutError()] * 3
    assert (fetch(), clock.pauses) == ("whole", [7.5, 15, 30])


@pytest.mark.parametrize("fault", [TimeoutError(), OSError(101, "Network is unreachable")])
def test_an_offline_machine_is_told_so_at_once(fetch, clock, monkeypatch, fault):
    def offline(*_):
        raise fault

    monkeypatch.setattr(socket.socket, "connect", offline)
    with pytest.raises(DataUnavailable, match="does not answer"):
        fetch()
    assert clock.pauses == [0.5]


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


def test_the_hubs_advice_names_the_variable_of_old_and_new_clients():
    advice = english._advice(ssl.SSLError("certificate verify failed"), None)
    assert "SSL_CERT_FILE" in advice and "REQUESTS_CA_BUNDLE" in advice
