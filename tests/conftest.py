import hashlib
import os
import shlex
import subprocess
import sys
import warnings
from dataclasses import replace
from typing import NamedTuple

import pytest

from cltc_lib.cli import main
from cltc_lib.datasets import public_lists


class Ran(NamedTuple):
    """What a command printed to standard output and to standard error."""

    out: str
    err: str


@pytest.fixture
def cltc(monkeypatch, capsys):
    """The one way in which tests call the command: `cltc("train ...", path, fails=True)`.

    A first string is split as a shell would split it, and further words are passed as they are.
    The exit status must agree with `fails`. `apart` runs the command in a process of its own.
    """

    def here(words):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["cltc", *words])
        with warnings.catch_warnings(), pytest.raises(SystemExit) as ending:
            warnings.simplefilter("always")
            main()
        out, err = capsys.readouterr()
        status = ending.value.code
        return status, Ran(out, err + (status if isinstance(status, str) else ""))

    def elsewhere(words):
        command = [sys.executable, "-m", "cltc_lib", *words]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ)
        return done.returncode, Ran(done.stdout, done.stderr)

    def run(line, *more, fails=False, apart=False):
        words = [*shlex.split(line), *map(str, more)]
        status, ran = elsewhere(words) if apart else here(words)
        assert bool(status) == fails, (status, ran.err, ran.out)
        return ran

    return run


@pytest.fixture
def publish_lists(tmp_path, monkeypatch):
    """A call that makes some texts the only public word lists in reach, each under its name."""
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("CLTC_MIRROR", str(tmp_path / "lists"))
    table = list(public_lists.public_lists())
    monkeypatch.setattr(public_lists, "public_lists", lambda: table)

    def put(texts):
        for row, each in enumerate(table):
            if each.name in texts:
                content = texts[each.name].encode()
                file = tmp_path / "lists" / each.entry_name.removeprefix("github/")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
                table[row] = replace(each, pin=(each.pin[0], hashlib.sha256(content).hexdigest()))

    return put
