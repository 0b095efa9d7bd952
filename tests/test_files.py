import os
import stat

import pytest

from cltc_lib.files import replacing, writing


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [p.read_text() for p in tmp_path.iterdir()] == ["old"]
    with replacing(path) as scratch:
        scratch.write_text("new")
    assert [p.read_text() for p in tmp_path.iterdir()] == ["new"]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_replaced_file_keeps_its_permissions_and_a_new_one_gets_the_usual(tmp_path):
    (tmp_path / "usual").touch()
    (tmp_path / "private").touch(0o600)
    (tmp_path / "shared").touch()
    (tmp_path / "shared").chmod(0o664)
    for name in ("private", "shared", "new"):
        with writing(tmp_path / name) as stream:
            stream.write(b"text")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    usual = modes.pop("usual")
    assert modes == {"private": 0o600, "shared": 0o664, "new": usual}


@pytest.mark.skipif(os.name != "posix", reason="Windows lists the file until its process ends")
def test_half_written_text_has_no_name_that_a_kill_could_leave(tmp_path):
    with writing(tmp_path / "labels.tsv") as stream:
        stream.write(b"private text")
        stream.flush()
        assert list(tmp_path.iterdir()) == []
    assert (tmp_path / "labels.tsv").read_bytes() == b"private text"
