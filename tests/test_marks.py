"""A file is ours if it carries our mark and is as we left it. No other is replaced."""

import os
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from cltc_lib.errors import InputError
from cltc_lib.files import amending, writing
from cltc_lib.sheets import check_output, write_sheet

MODELS = sorted(Path(__file__).parent.rglob("adaptive.cltc"))


@pytest.fixture(autouse=True)
def as_a_new_user(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def write(name, content=b"ours"):
    with writing(name) as stream:
        stream.write(content)


def assert_is_kept(name):
    before = Path(name).read_bytes()
    with pytest.raises(InputError, match="would be lost"):
        check_output(Path(name))
    with pytest.raises(InputError, match="would be lost"):
        write(name)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("predict", "a.tsv"),
        ("predict", "a.csv"),
        ("predict", "a.xlsx"),
        ("explain", "a.tsv"),
        ("ask", "a.xlsx"),
        ("report", "a.html"),
        ("report", "a.csv"),
    ],
)
def test_a_second_run_works_on_new_input_until_one_byte_is_changed(cltc, command, name):
    for texts in ("el equipo\nel banco\n", "el pan\nel partido\nel banco\n"):
        Path("in.txt").write_text(texts)
        cltc(command, MODELS[-1], "in.txt", "-o", name)
    assert sorted(path.name for path in Path().iterdir()) == [name, "in.txt"]
    edited = bytearray(Path(name).read_bytes())
    edited[-30] ^= 1
    Path(name).write_bytes(edited)
    assert "would be lost" in cltc(command, MODELS[-1], "in.txt", "-o", name, fails=True).err
    assert Path(name).read_bytes() == edited


@pytest.mark.parametrize(
    "text",
    [
        "<!DOCTYPE html>\n<p>My site</p>",
        '{"cells": [], "nbformat": 4}',
        "id\tlabel\tscore\tknown_words\tnote\n1\ta\t0.9\t2\t\n",
        "id,text,label\n1,el niño,\n",
        "PK\x03\x04 cut short",
    ],
)
def test_a_file_that_only_looks_like_ours_is_kept(text):
    Path("mine").write_text(text, "utf-8")
    assert_is_kept("mine")


@pytest.mark.parametrize(
    "edit",
    [{"value": 0.75}, {"comment": Comment("unsure", "")}, {"fill": PatternFill("solid", "FF0000")}],
)
def test_any_edit_protects_a_workbook_even_if_it_is_then_cut_short(edit):
    path = Path("a.xlsx")
    write_sheet(["score"], [[0.5]], path)
    book = openpyxl.load_workbook(path)
    for name, value in edit.items():
        setattr(book.active["A2"], name, value)
    book.save(path)
    assert_is_kept(path)
    path.write_bytes(path.read_bytes()[:-200])
    assert_is_kept(path)


def test_an_edit_made_while_the_command_runs_is_kept():
    write("a")
    with pytest.raises(InputError, match="would be lost"), writing("a") as stream:
        stream.write(b"new")
        Path("a").write_text("typed")
    assert [path.read_text() for path in Path().iterdir()] == ["typed"]


def test_a_plain_copy_of_our_file_and_an_empty_file_may_be_replaced():
    write("a")
    shutil.copyfile("a", "copy")
    Path("empty").touch()
    for name in ("copy", "empty"):
        write(name, b"new")
        assert Path(name).read_bytes() == b"new"


def test_a_second_run_needs_no_home_folder(tmp_path):
    (tmp_path / "state").touch()  # Not even root can make a folder here.
    try:
        os.setxattr(tmp_path / "state", "user.test", b"")
    except (AttributeError, OSError):
        pytest.skip("needs extended attributes")
    write("a")
    Path("a").rename("moved")
    write("moved", b"new")
    Path("moved").write_bytes(b"typed")
    assert_is_kept("moved")


def test_a_file_that_we_only_amended_is_the_users():
    write("a")
    with amending("a") as stream:
        stream.write(b"filled in")
    assert_is_kept("a")


def test_the_example_is_input_that_no_command_replaces(cltc):
    cltc("example ."), cltc("example .")
    assert_is_kept("words.tsv")


@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.parent.name)
def test_a_model_of_any_release_is_ours_until_it_is_changed(model):
    for name in ("intact", "added", "cut"):
        shutil.copyfile(model, name)
    with zipfile.ZipFile("added", "a") as archive:
        archive.writestr("notes.txt", "mine")
    Path("cut").write_bytes(model.read_bytes()[:-200])
    assert_is_kept("added")
    assert_is_kept("cut")
    write("intact")
    assert Path("intact").read_bytes() == b"ours"
