"""The real commands, on a one-page book."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbformat import v4

from cltc_book.building import notebooks, sources

PAGE = """# %% [markdown]
# # A page

# %% tags=["parameters"]
# Languages.
languages = ["es"]  # choices: es,fr,de

# %%
import os
import sys

import pandas as pd

from cltc_lib.errors import DataUnavailable
from cltc_lib.evaluation.results import rows
from cltc_book.plotting import charts
from cltc_book.chapter import Chapter

chapter = Chapter("index", globals())
print("Matplotlib is building the font cache; this may take a moment.", file=sys.stderr)

# %%
def protocol():
    if os.environ.get("CLTC_MIRROR") == "gone":
        raise DataUnavailable("The <news> is out of reach; set CLTC_MIRROR.")
    return pd.DataFrame(
        rows({"p@1": 0.25}, dataset="d", language=code, method="CCA")[0] for code in languages
    )

runs = chapter.experiment("all", protocol)
chapter.glue(score=runs["value"].mean())

# %%
chapter.notice("A note", "It shares the figure's cell, as one about stored rows may.")
chapter.figure(charts.bars(runs, xlabel="P@1"), "bars", caption="A caption.", alt="One bar.")

# %% [markdown]
# It scores {glue:text}`score:.1%` in {numref}`bars`.
"""


OWN_PAGE = """# %% [markdown]
# # A page
#
# It has {glue:text}`documents:.0f` documents.

# %% [markdown] tags=["book-data"]
# They are news.

# %% [markdown] tags=["own-data"]
# They are yours.

# %% [markdown] tags=["slide-only"]
# A short version.

# %% tags=["parameters"]
languages = ["es"]  # choices: es,fr
labelled_file = ""  # or: path
target_file = ""  # or: path
dictionary_file = ""  # or: path

# %%
from cltc_book.chapter import Chapter

chapter = Chapter("index", globals())

# %% tags=["book-data"]
chapter.glue(documents=7)
print("ran on", "news")

# %% tags=["own-data"]
chapter.glue(documents=len(chapter.own_data.target))
print("ran on", chapter.own_data.language)
"""
OWN_FILES = (
    "-p labelled_file english.tsv -p target_file spanish_labelled.tsv -p dictionary_file words.tsv"
)


def papermill(line):
    command = [sys.executable, "-m", "papermill", *line.split()]
    return subprocess.run(command, capture_output=True, text=True)


def shown(path):
    """The text that Jupyter shows of a notebook, a cell or an output at a time."""
    texts = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            texts.append(cell.source)
        for output in cell.get("outputs", []):
            texts.append(output.get("text") or output.data.get("text/markdown", ""))
    return [text.strip() for text in texts if text]


@pytest.fixture
def book(tmp_path, monkeypatch):
    for folder in ("book", "notebooks"):
        (tmp_path / folder).mkdir()
    for file in ("_config.yml", "book/references.bib"):
        shutil.copyfile(sources.ROOT / file, tmp_path / file)
    (tmp_path / "book/_toc.yml").write_text(
        "format: jb-book\nroot: index\nchapters:\n- file: rerunning\n"
    )
    (tmp_path / "book/rerunning.md").write_text("# Re-running\n")
    (tmp_path / "notebooks/index.py").write_text(PAGE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLTC_SOURCES", str(tmp_path))
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    return tmp_path


def test_a_rebuild_runs_only_changed_code_and_a_failure_keeps_the_book(book, cltc):
    source, html = book / "notebooks/index.py", book / "_build/html/index.html"
    first = cltc("build", apart=True)
    assert all(text in html.read_text() for text in ("25.0%", 'alt="One bar."', "Fig. 1"))
    assert html.read_text().count("<figure") == 1 and "A note" in html.read_text()
    assert "font cache" in first.err and "output stderr" not in html.read_text()
    assert 'id="cell-all"' in html.read_text() and "THEBE_JS_URL" not in html.read_text()

    source.write_text(PAGE.replace("It scores", "It reaches"))
    assert "index: unchanged" in cltc("build", apart=True).err
    assert "It reaches" in (good := html.read_text())

    source.write_text(PAGE + "\n# %%\n1 / 0\n")
    failed = cltc("build", apart=True, fails=True)
    assert "index failed in code cell 6 (`1 / 0`): ZeroDivisionError" in failed.err
    assert html.read_text() == good
    assert pd.read_csv(book / "_build/results/index.csv")["mean"].tolist() == [0.25]


def test_missing_data_shows_stored_rows_under_a_notice_unless_strict(book, cltc, monkeypatch):
    cltc("run index -p languages fr,de", apart=True)
    shutil.copytree(book / "_build/results", book / "book/results")
    cltc("verify", apart=True)

    monkeypatch.setenv("CLTC_MIRROR", "gone")
    cltc("run index", apart=True)
    notebook = (book / "_build/notebooks/index.ipynb").read_text()
    assert "Not recomputed here" in notebook and "The &lt;news&gt; is out of reach" in notebook
    assert "It scores 25.0% in" in notebook
    summary = pd.read_csv(book / "_build/results/index.csv")
    assert summary[["language", "recomputed"]].values.tolist() == [["fr", False], ["de", False]]

    strict = cltc("run index --strict", apart=True, fails=True)
    assert "set CLTC_MIRROR" in strict.err


def test_a_sweep_keeps_each_run_and_joins_their_rows(book, cltc):
    done = cltc("sweep index languages fr es,de", apart=True)
    table, figure = map(Path, done.out.splitlines())
    rows = pd.read_csv(table)[["languages", "language"]].values.tolist()
    assert rows == [["fr", "fr"], ["es,de", "es"], ["es,de", "de"]]
    assert figure.read_bytes().startswith(b"\x89PNG")
    assert {path.parent.name for path in table.parent.glob("*/index.ipynb")} == {"fr", "es,de"}

    wrong = cltc("sweep index languages fr xx", apart=True, fails=True)
    assert "languages cannot be 'xx'" in wrong.err and "languages = fr" not in wrong.err


def test_a_misspelt_name_stops_cltc_and_plain_papermill(book, cltc, monkeypatch):
    monkeypatch.setattr(sources, "ROOT", book)
    notebooks.main()
    message = "no parameter 'langauges'; allowed: languages"
    assert message in cltc("run index -p langauges fr", apart=True, fails=True).err
    done = papermill("notebooks/index.ipynb out.ipynb -p langauges fr")
    assert done.returncode == 1 and message in done.stderr


def test_plain_papermill_shows_the_text_and_the_numbers_of_its_own_run(book, cltc, monkeypatch):
    monkeypatch.setattr(sources, "ROOT", book)
    (book / "notebooks/index.py").write_text(OWN_PAGE)
    notebooks.main()
    assert papermill("notebooks/index.ipynb out.ipynb").returncode == 0
    assert shown("out.ipynb") == [
        "# A page\n\nIt has 7 documents.",
        "They are news.",
        "ran on news",
    ]

    cltc("example .")
    done = papermill(f"notebooks/index.ipynb out.ipynb -p languages no {OWN_FILES}")
    assert done.returncode == 0, done.stderr
    assert shown("out.ipynb") == [
        "# A page\n\nIt has 60 documents.",
        "They are yours.",
        "ran on no",
    ]
    assert "index: not compared: it ran on your own files" in cltc("verify", fails=True).out


def test_an_edited_download_runs_with_its_new_parameter_on_a_readers_files(book, cltc):
    (book / "notebooks/index.py").write_text(OWN_PAGE)
    copy = notebooks.for_reader(notebooks.read(book / "notebooks/index.py"), "index")
    [settings] = [cell for cell in copy.cells if "parameters" in cell.metadata.get("tags", [])]
    settings.source += "\nfactor = 2"
    copy.cells += [v4.new_markdown_cell("## Mine"), v4.new_code_cell("print(factor * 10)")]
    nbformat.write(copy, "my copy.ipynb")
    cltc("example .")

    done = cltc(f"run 'my copy.ipynb' -p factor 3 -p languages pt {OWN_FILES}", apart=True)
    assert shown(done.out.strip())[1:] == ["They are yours.", "ran on pt", "## Mine", "30"]
    assert "news" not in Path("_build/notebooks/my copy.ipynb").read_text()
    assert re.search(r"my copy +\d+% +\d+ s  Mine\n.*100%", done.err)
