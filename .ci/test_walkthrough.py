"""The walkthrough, pasted into a shell as a reader would paste it.

Here both the page and the shell go without the English model, which needs a network.
"""

import ast
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys

import IPython.display
import pytest

import cltc_book.chapter  # noqa: F401  Loaded first, so that it keeps the real `display`.
from cltc_book.building import sources
from cltc_lib import CrossLingualClassifier

PAGE = sources.notebook_path("own_documents")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs a POSIX shell")
def test_a_shell_prints_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTC_ENGLISH_MODEL", "none")
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("CLTC_RESULTS", str(tmp_path / "results"))
    outputs = []
    monkeypatch.setattr(IPython.display, "display", lambda shown, **_: outputs.append(shown))
    runpy.run_path(str(PAGE))["scratch"].cleanup()
    blocks = [shown.data for shown in outputs if isinstance(shown, IPython.display.Markdown)]
    screen = "".join(block.removeprefix("```console\n").removesuffix("```") for block in blocks)
    commands = COMMAND.findall(screen)
    assert len(commands) > 10

    prose = re.sub(r"^# ?", "", PAGE.read_text(encoding="utf-8"), flags=re.M)
    program, printed = re.search(r"```python\n(.*?)```.*?prints\s`(.*?)`", prose, re.S).groups()
    python = shlex.quote(sys.executable)
    script = [f'cltc() {{ {python} -m cltc_lib "$@" 2>&1; }}']
    script += [f"echo {shlex.quote(f'$ {command}')}\n{command}" for command in commands]
    script += [f"{python} -c {shlex.quote(program)}"]
    done = subprocess.run(
        ["bash", "-ec", "\n".join(script)], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert done.stdout == f"{screen}{printed}\n", done.stderr

    reopened = CrossLingualClassifier.load(tmp_path / "demo" / "es.cltc")
    sentences = ast.literal_eval(re.search(r"predict\((.*?)\)", program)[1])
    assert str(reopened.predict(sentences)) == printed
