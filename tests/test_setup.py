"""The Makefile, which a fresh machine meets before any code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
needs_make = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make")


@pytest.fixture
def checkout(tmp_path):
    """A folder that is set up, as far as the Makefile can tell."""
    (tmp_path / ".venv/bin").mkdir(parents=True)
    shutil.copy(ROOT / "Makefile", tmp_path)
    for name in ["pyproject.toml", "constraints.txt", ".venv/.created", ".venv/.ready"]:
        (tmp_path / name).touch()
    (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    return tmp_path


def make(folder, *arguments):
    settings = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    command = ["make", "CONDA=", *arguments]
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)


@needs_make
def test_only_a_venv_with_an_unsupported_python_is_made_again(checkout):
    assert "-m venv" not in make(checkout, "--dry-run", "test").stdout
    (checkout / ".venv/bin/python").unlink()
    (checkout / ".venv/bin/python").symlink_to(shutil.which("false"))
    plan = make(checkout, "--dry-run", "test", f"PYTHON={sys.executable}").stdout
    assert "-m venv" in plan and '".[test]"' in plan and "peers" not in plan


@needs_make
def test_an_unsupported_python_is_refused_before_anything_is_removed(checkout):
    (checkout / ".venv/.created").unlink()
    done = make(checkout, "test", "PYTHON=false")
    assert done.returncode and "not Python 3.11, 3.12 or 3.13" in done.stderr
    assert (checkout / ".venv/.ready").exists()
