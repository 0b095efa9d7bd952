"""What a new user meets on installing. These tests need a package index and the model hub."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
PYTHONS = ["3.11.2", "3.12", "3.13"]  # The first is Debian 12's.


def uv(*words, requirements=()):
    """Run uv, with the index that it is configured with. Returns what it prints."""
    done = subprocess.run(
        [find_uv_bin(), "--no-python-downloads", *words],
        input="\n".join(requirements),
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0"},
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_pins_resolve_to_wheels_and_leave_nothing_unpinned(platform, python):
    extras = PROJECT["optional-dependencies"]
    wanted = PROJECT["dependencies"] + extras["test"] + extras["dask"]
    options = ["--only-binary", ":all:", "--constraint", "constraints.txt"]
    options += ["--python", sys.executable, "--no-header", "--no-annotate"]
    options += ["--python-platform", platform, "--python-version", python]
    others = [name for name in wanted if not name.startswith("cltc[")]
    resolved = uv("pip", "compile", "-", *options, requirements=others).split()
    pins = re.findall(r"^\S+==\S+", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE)
    assert set(resolved) - set(pins) == set()


def test_every_dependency_has_a_lower_bound():
    assert [name for name in PROJECT["dependencies"] if not re.search("[>=]=", name)] == []


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, so that a file missing from either is noticed."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--python", sys.executable, "--out-dir", folder)
    [path] = folder.glob("*.whl")
    return path


def test_the_wheel_holds_both_packages_and_the_book_once_and_no_solution(wheel):
    with ZipFile(wheel) as archive:
        names = archive.namelist()
        master = archive.read("cltc_book/_sources/notebooks/assignments/1_ridgereg_clnb.py")
    assert len(names) == len(set(names))
    packages = {name.partition("/")[0] for name in names if ".dist-info/" not in name}
    assert packages == {"cltc_lib", "cltc_book"}
    assert "cltc_book/_sources/book/_toc.yml" in names
    unwanted = r"__pycache__|\.ipynb|/\.\w+_cache/|_sources/book/cltc_book"
    assert [name for name in names if re.search(unwanted, name)] == []
    assert b"raise NotImplementedError" in master and b"**Answer" not in master


def test_the_readmes_example_runs_from_the_wheel_on_the_lowest_versions(tmp_path, wheel):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    lowest = ["--resolution", "lowest-direct", "--only-binary", ":all:"]
    uv("pip", "install", "--python", venv, *lowest, "--requirements", "pyproject.toml", wheel)

    # Neither the checkout, nor the test suite's settings, nor a filled cache may help.
    settings = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CLTC_", "PYTHON"))
    }
    settings["PATH"] = f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
    settings["CLTC_DATA"] = str(tmp_path / "data")
    settings["HF_HUB_CACHE"] = str(tmp_path / "hub")
    readme = (ROOT / "README.md").read_text("utf-8")
    script = re.search(r"```bash\n(cltc example.*?)\n```", readme, re.S)[1]
    done = subprocess.run(
        ["bash", "-ec", f"{script} --json"],
        cwd=tmp_path,
        env=settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert list((tmp_path / "hub").rglob("*.safetensors")), "the English model was not fetched"
    assert json.loads(done.stdout.splitlines()[-1])["accuracy"] > 0.8
