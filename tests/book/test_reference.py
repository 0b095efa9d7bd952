"""The command and API references against the program itself."""

import doctest
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
import typer

from cltc_lib import datasets
from cltc_lib.cli import app
from cltc_lib.datasets import catalogue
from cltc_lib.model import storage
from cltc_lib.transfer.methods import METHODS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "book" / "commands.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## ([^\n]+)\n(.*?)(?=^## |\Z)", PAGE, re.M | re.S))
# These run chapters, as CI does with them at a small size. Here they are only parsed.
PARSED_ONLY = ("build", "run", "sweep")

pytestmark = pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")


def leaves(command, name=""):
    if not hasattr(command, "commands"):
        return {name.strip(): command}
    parts = (leaves(child, f"{name} {word}") for word, child in command.commands.items())
    return {name: leaf for part in parts for name, leaf in part.items()}


COMMANDS = leaves(typer.main.get_command(app))


def flags(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_synopsis_has_exactly_the_commands_flags_and_each_is_explained(name):
    section = SECTIONS[name.split()[0]]
    synopsis = re.search(rf"^cltc {name}\b.*(\n    .*)*", section, re.M)[0]
    options = [each.opts for each in COMMANDS[name].params if each.opts[0].startswith("-")]
    options += [each.secondary_opts for each in COMMANDS[name].params if each.secondary_opts]
    assert flags(synopsis) - {"-p"} == {spellings[0] for spellings in options}
    prose = re.sub(r"```.*?```", "", section + SECTIONS["What all commands share"], flags=re.S)
    assert {flag for spellings in options for flag in spellings} <= flags(prose)


def test_every_method_and_every_kind_in_a_model_file_is_listed():
    assert [each.name for each in METHODS if f"`{each.name}`" not in SECTIONS["train"]] == []
    formats = (ROOT / "book" / "formats.md").read_text(encoding="utf-8")
    assert [kind for kind in storage._KINDS if f"| `{kind}` |" not in formats] == []


def examples(page):
    """The lines of a page's shell blocks, without their prompts."""
    text = (ROOT / "book" / page).read_text(encoding="utf-8").replace("\\\n", "")
    blocks = re.findall(r"^```(?:console|bash)\n(.*?)^```", text, re.M | re.S)
    return [line.removeprefix("$ ") for block in blocks for line in block.splitlines()]


@pytest.mark.parametrize("page", ["commands.md", "formats.md", "installing.md"])
def test_the_examples_run(page, cltc, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "pretrained_available", lambda language="en": False)
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    # There is no network here. Fetching itself is tested against local servers.
    monkeypatch.setattr(catalogue.DataSet, "fetch", lambda self: None)
    lines = [line for line in examples(page) if line.startswith(("cltc ", "cd "))]
    assert len(lines) >= 3
    for line in lines:
        program, name, *words = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(name)
            Path("en.vec").write_text("team 1 0\nbank 0 1\nloan -1 2\n")
            Path("es.vec").write_text("equipo 0 1\nbanco 1 0\ndinero 2 -1\n")
        elif name in PARSED_ONLY:
            COMMANDS[name].make_context(name, words)
        elif name == "verify":
            shutil.copytree(ROOT / "book" / "results", "_build/results")
            cltc(name, *words)
        elif line.startswith("cltc exercises check"):
            cltc(name, *words, fails=True)  # The page says so: nothing has been filled in.
            assert Path(words[-1]).exists()
        else:
            cltc(name, *words)


def test_the_page_on_installing_names_real_targets_and_every_extra():
    page = (ROOT / "book" / "installing.md").read_text(encoding="utf-8")
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.M)
    named = set(re.findall(r"(?:^|`)make (\w+)", page, re.M))
    assert named and named <= set(targets)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = re.findall(r"^\| `(\w+)` \|", page.partition("## Optional extras")[2], re.M)
    assert sorted(extras) == sorted(project["optional-dependencies"])


def test_the_api_pages_examples_hold():
    failed, tried = doctest.testfile(
        str(ROOT / "book" / "api.md"), module_relative=False, encoding="utf-8"
    )
    assert tried and not failed
