from cltc_lib.running import fingerprint as module


def test_only_imported_code_counts(tmp_path, monkeypatch):
    package = tmp_path / "cltc_lib"
    package.mkdir()
    monkeypatch.setattr(module, "_PACKAGE", package)

    def after(**files):
        for name, text in files.items():
            (package / f"{name}.py").write_text(text)
        module._module.cache_clear()
        module._with_imports.cache_clear()
        return module.fingerprint("from cltc_lib import a", {"k": 1})

    first = after(a="def f():\n from cltc_lib.b import x", b='"Old."\nx = 1', c="y = 1")
    assert after(c="y = 2") == first
    assert after(b='"New."\nx = 1  # A comment.') == first
    assert module.fingerprint("from cltc_lib import a", {"k": 2}) != first
    assert after(b='"New."\nx = 2') != first
