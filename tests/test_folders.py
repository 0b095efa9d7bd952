import random
import shutil
import tempfile
from pathlib import Path

import pytest

from cltc_lib import folders
from cltc_lib.errors import InputError
from cltc_lib.folders import RECORD, check_folder, update_folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def held(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def update(folder, files, stale="*"):
    with tempfile.TemporaryDirectory() as fresh:
        put(Path(fresh), files)
        update_folder(folder, Path(fresh), stale)


def test_our_files_are_replaced_or_dropped_in_a_copy_too_and_others_stay(out, tmp_path):
    check_folder(out)
    update(out, {"index.html": "1", "old/deep/a b.html": "2"})
    put(out, {"CNAME": "mine", "backup.html": "1"})
    copy = shutil.copytree(out, tmp_path / "copy", copy_function=shutil.copyfile)
    check_folder(copy)
    update(copy, {"index.html": "3"})
    assert held(copy) == {"index.html": "3", "CNAME": "mine", "backup.html": "1"}
    assert not (copy / "old").exists()


def test_only_files_that_match_the_pattern_are_stale(out):
    update(out, {"one/a.csv": "1", "two/a.csv": "2"})
    update(out, {"three.csv": "3"}, stale=None)
    update(out, {"one/b.csv": "4"}, stale="one/*")
    assert held(out) == {"one/b.csv": "4", "two/a.csv": "2", "three.csv": "3"}


def test_an_edit_or_somebody_elses_folder_is_refused_before_any_work(out, tmp_path):
    update(out, {"a.csv": "1"})
    put(out, {"a.csv": "typed over"})
    put(tmp_path / "thesis", {"b.csv": "mine", ".DS_Store": ""})
    for folder in (out, tmp_path / "thesis"):
        with pytest.raises(InputError, match=r"\.csv: .*would be lost"):
            check_folder(folder)
        check_folder(folder, "*.png")
        check_folder(folder, ".*")


def test_a_file_in_the_place_of_a_folder_and_the_reverse_are_refused(out):
    put(out, {"a": "mine", "b/c": "mine"})
    for files in ({"0": "1", "a/deep/x": "1"}, {"0": "1", "b": "1"}):
        with pytest.raises(InputError):
            update(out, files)
    with pytest.raises(InputError, match="is a file"):
        check_folder(out / "a")
    assert held(out) == {"a": "mine", "b/c": "mine"}


def test_an_update_that_was_cut_short_can_be_repeated(out, monkeypatch):
    update(out, {"a": "1", "b": "1"})
    copy = shutil.copyfile

    def failing(source, to):
        if source.name == "b":
            raise KeyboardInterrupt
        copy(source, to)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folders.shutil, "copyfile", failing)
        update(out, {"a": "2", "b": "2"})
    assert held(out) == {"a": "2", "b": "1"}
    check_folder(out)
    update(out, {"a": "3", "b": "3"})
    assert held(out) == {"a": "3", "b": "3"}


def test_no_sequence_of_updates_and_edits_loses_a_persons_file(out):
    rng, names = random.Random(0), ["a", "b", "c/d", "c/e", "f/g/h"]
    theirs, ours = {}, {}
    for step in range(150):
        name, action = rng.choice(names), rng.random()
        if action < 0.15:
            theirs[name] = f"typed {step}"
            put(out, theirs)
        elif action < 0.5:
            theirs.pop(name, None)
            ours.pop(name, None)
            (out / name).unlink(missing_ok=True)
        else:
            wanted = {name: f"made {rng.randrange(3)}" for name in rng.sample(names, 2)}
            if wanted.keys() & theirs.keys():
                with pytest.raises(InputError, match="would be lost"):
                    update(out, wanted)
            else:
                update(out, wanted)
                ours = wanted
        assert held(out) == ours | theirs
