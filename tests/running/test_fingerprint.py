"""What voids a checkpoint or a page, tried on a copy of the real sources."""

import shutil
from functools import partial

import pytest

from cltc_book.building import build, sources
from cltc_book.building.execution import Options
from cltc_book.building.workspace import Workspace
from cltc_book.plotting.style import use_book_style
from cltc_lib.running import fingerprint
from cltc_lib.running.identity import identity
from cltc_lib.transfer.clnb import fit_clnb


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Replaces some text in a file of the copy."""
    for name, folder in list(fingerprint.packages().items()):
        shutil.copytree(folder, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
        monkeypatch.setitem(fingerprint.packages(), name, tmp_path / name)

    def replace(file, old, new):
        text = (tmp_path / file).read_text("utf-8")
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new, 1), "utf-8")
        fingerprint.code_digest.cache_clear()

    return replace


@pytest.mark.parametrize(
    ("file", "old", "new", "voids_a_checkpoint"),
    [
        ("cltc_lib/cli/training.py", "The model file to write", "The file to write", False),
        ("cltc_book/plotting/style.py", "import", "import ", False),
        ("cltc_lib/transfer/clnb.py", "P(t | s) from", "The table P(t | s) from", True),
        ("cltc_lib/linalg.py", "_GROUP = 14", "_GROUP = 15", True),
        ("cltc_lib/datasets/pinned.tsv", "a", "b", True),
    ],
)
def test_any_edit_voids_a_page_and_only_the_librarys_work_a_checkpoint(
    file, old, new, voids_a_checkpoint, edit, tmp_path
):
    def keys():
        page = build._key("06_clnb", Options(), Workspace(tmp_path))
        return page, identity(partial(fit_clnb, k=3))

    (page, checkpoint), again = keys(), keys()
    assert again == (page, checkpoint) and "06_clnb" in sources.notebooks()
    edit(file, old, new)
    new_page, new_checkpoint = keys()
    assert new_page != page
    assert (new_checkpoint != checkpoint) == voids_a_checkpoint


def test_the_books_functions_keep_their_checkpoints_until_edited_and_a_readers_never_do(edit):
    before = identity(partial(use_book_style))
    edit("cltc_book/names.py", "import", "import ")
    assert None is not before != identity(partial(use_book_style))
    assert identity(partial(edit)) is None
