"""The one conversion of a chapter into a notebook for Jupyter."""

import re

import nbformat
import pytest
from nbformat import v4

from cltc_book.building import markup, notebooks, parameters, sources
from cltc_lib.errors import InputError

LEFTOVER = re.compile(r"\{[a-z:-]+\}`|^(```|:::)+\{|^:(label|class):|~cltc_lib|\[\w+\d{4}\]", re.M)


@pytest.mark.parametrize(
    ("myst", "plain"),
    [
        ("{cite:t}`xu2016`", "Xu et al. (2016)"),
        ("{cite:p}`xu2016,koster2003`", "(Xu et al., 2016; Koster, 2003)"),
        ("{func}`~cltc_lib.compare`", "`compare`"),
        ("{term}`glosses <gloss>` and {term}`Winnow`", "glosses and Winnow"),
        ("{doc}`chapter 6 <06_clnb>`, {doc}`rerunning`", "chapter 6, “Re-running the book”"),
        ("$$\nx\n$$ (one)\nSee {eq}`one`.", "$$\nx\n\\tag{3.1}\n$$\nSee (3.1)."),
        ("```{exercise} Why?\n:label: a\nSay.\n```", "**Exercise 1. Why?**\n\nSay."),
        ("```{solution-start} a\n:class: dropdown\n```\nSo.", "**Solution**\n\n\nSo."),
        ("::::{dropdown} A\n:::{note}\nB\n:::\n::::", "**A**\n\n**Note.**\n\nB"),
    ],
)
def test_myst_becomes_plain_markdown(myst, plain):
    assert markup.Markup([v4.new_markdown_cell(myst)], "03_ridgereg").plain(myst) == plain


def test_blanks_are_filled_with_plain_text_or_wait_for_the_run():
    text = "<<#toy>> has <<p:.1%>> for <<word>>, as <<#toy>> shows."
    values = {"#toy": 2, "p": 0.256, "word": "a_b"}
    assert markup.filled(text, values) == r"Figure 2 has 25.6% for a\_b, as Figure 2 shows."
    assert markup.filled(text, {}) == "The figure has … for …, as the figure shows."


@pytest.mark.parametrize("name", sources.notebooks())
def test_no_chapter_keeps_markup_and_converting_twice_changes_nothing(name):
    once = notebooks.for_reader(notebooks.read(sources.notebook_path(name)), name)
    prose = [
        cell.source
        for cell in once.cells
        if cell.cell_type == "markdown" or "paragraph" in cell.metadata.get("tags", [])
    ]
    assert [found[0] for text in prose if (found := LEFTOVER.search(text))] == []
    twice = notebooks.for_reader(once, name)
    assert [cell.source for cell in twice.cells] == [cell.source for cell in once.cells]


def test_a_notebook_follows_its_source_until_a_reader_edits_it(tmp_path):
    source, path = tmp_path / "page.py", tmp_path / "page.ipynb"
    for code in ("x = 1", "x = 2"):
        source.write_text(f"# %%\n{code}\n")
        assert notebooks.write_beside(source)
        assert nbformat.read(path, as_version=4).cells[0].source == code

    path.write_text(edited := path.read_text().replace("x = 2", "x = 'mine'"))
    source.write_text("# %%\nx = 3\n")
    assert not notebooks.write_beside(source)
    assert path.read_text() == edited


def test_a_copys_parameters_keep_the_books_types_and_may_be_new(tmp_path):
    copy = tmp_path / "mine.py"
    settings = 'import math\nlanguages = "fr"\npenalty = 2\ndepth: int = 3\nroot = math.sqrt(2)'
    copy.write_text(
        f'# %% tags=["parameters"]\n{settings}\n# %%\nchapter = Chapter("03_ridgereg", globals())\n'
    )
    values = parameters.resolve(sources.find(str(copy)), {"depth": "4"})
    assert repr(values) == repr({"languages": ["fr"], "penalty": 2.0, "depth": 4})


def test_a_missing_or_damaged_copy_is_named(tmp_path):
    copy = tmp_path / "03_ridgereg.ipynb"
    with pytest.raises(InputError, match="there is no file"):
        sources.find(str(copy))
    copy.write_text("{")
    with pytest.raises(InputError, match="is not a notebook"):
        parameters.resolve(copy, {})
