from functools import partial

import pytest

from cltc_book.plotting.style import use_book_style
from cltc_lib.running import fingerprint as module
from cltc_lib.running.identity import identity


@pytest.mark.parametrize("name", ["cltc_lib", "cltc_book"])
def test_only_imported_code_counts(name, tmp_path, monkeypatch):
    assert (module.packages()[name] / "__init__.py").is_file()
    monkeypatch.setitem(module.packages(), name, tmp_path)

    def after(**files):
        for stem, text in files.items():
            (tmp_path / f"{stem}.py").write_text(text)
        module._module.cache_clear()
        module._with_imports.cache_clear()
        return module.fingerprint(f"from {name} import a", {"k": 1})

    first = after(a=f"def f():\n from {name}.b import x", b='"Old."\nx = 1', c="y = 1")
    assert after(c="y = 2") == first
    assert after(b='"New."\nx = 1  # A comment.') == first
    assert module.fingerprint(f"from {name} import a", {"k": 2}) != first
    assert after(b='"New."\nx = 2') != first


def test_the_books_functions_keep_their_checkpoints_and_a_readers_do_not():
    assert identity(partial(use_book_style)) is not None
    assert identity(partial(test_only_imported_code_counts)) is None
