import zlib

import pytest
from nbformat import v4

from cltc_book.building import slides, sources

INVENTORY = """\
CSLS std:term -1 glossary.html#term-CSLS -
06_clnb std:doc -1 06_clnb.html Translating a classifier
f std:label -1 03_ridgereg.html#$ A caption
cltc_lib.compare py:function 1 api.html#$ -
"""


@pytest.fixture
def deck_of(tmp_path, monkeypatch):
    """Makes the deck of a chapter with these cells, in a site that has only its inventory."""
    header = b"# Sphinx inventory version 2\n# Project: p\n# Version: 1\n# zlib follows.\n"
    (tmp_path / "objects.inv").write_bytes(header + zlib.compress(INVENTORY.encode()))
    monkeypatch.setattr(slides, "lectures", lambda: {"deck.html": ("A lecture", ["03_ridgereg"])})

    def made(*cells):
        opening = v4.new_markdown_cell("# Title\n\nUntagged.\n\n## A section")
        chapter = v4.new_notebook(cells=[opening, *cells])
        slides.write_slides({"03_ridgereg": chapter}, tmp_path / "slides")
        return (tmp_path / "slides" / "deck.html").read_text(encoding="utf-8")

    return made


def prose(source, tag="slide"):
    return v4.new_markdown_cell(source, metadata={"tags": [tag]})


def code(source, *outputs):
    return v4.new_code_cell(source, metadata={"tags": ["slide"]}, outputs=list(outputs))


def test_a_deck_holds_the_tagged_cells_with_their_mathematics(deck_of, tmp_path):
    figure = {"cltc_figure": {"name": "f", "caption": "A < B", "alt": "Bars."}}
    picture = v4.new_output("display_data", {"image/png": "AAAA"}, metadata=figure)
    text = "[Xu et al. (2016)](../book/references.md#xu2016) get 25.6% ([the figure](#f)) with "
    text += "$a_i < b_i$. See [(1)](#equation-1):\n\n$$\nx + y\n\\tag{1}\n$$"
    deck = deck_of(
        v4.new_code_cell("hidden()"),
        prose(text),
        code("draw()", picture),
        code("print(1)", v4.new_output("stream", text="<1>")),
    )
    assert deck.count("<h2>A section</h2>") == 3
    assert 'Xu et al. (2016) get 25.6% with <span class="math inline">a_i &lt; b_i</span>' in deck
    assert 'src="data:image/png;base64,AAAA" alt="Bars."><figcaption>A &lt; B' in deck
    assert "<li>See (1):</li>" in deck and r"\tag{1}" in deck
    assert '<pre>print(1)</pre><pre class="output">&lt;1&gt;</pre>' in deck
    assert not any(text in deck for text in ("Untagged", "hidden()", "draw()", "http"))
    assert (tmp_path / "slides" / "mathjax.js").stat().st_size > 1_000_000


def test_a_toys_table_is_shown_with_what_its_cell_prints(deck_of):
    table = v4.new_output("display_data", {"text/html": "<table></table>"})
    deck = deck_of(code("toy()", v4.new_output("stream", text="two words"), table))
    assert "two words</pre><div><table></table></div>" in deck and "toy()" not in deck


def test_a_slide_only_cell_has_its_own_title_until_the_page_goes_on(deck_of):
    deck = deck_of(prose("### In short\n\nBrief.", "slide-only"), code("1"), prose("Longer."))
    assert "<h2>In short</h2><div class='body'>\n<p>Brief.</p>" in deck
    assert "<h2>In short</h2><div class='body'><pre>1</pre>" in deck
    assert "<h2>A section</h2><div class='body'><p>Longer.</p>" in deck


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("[it](../book/glossary.md#csls)", '<a href="../glossary.html#term-CSLS">it</a>'),
        ("[chapter 6](06_clnb.ipynb)", '<a href="../06_clnb.html">chapter 6</a>'),
        ("In [the figure](#f)", 'In <a href="../03_ridgereg.html#f">the figure</a>'),
        ("[`c`](../book/api.md#cltc_lib.compare)", '"../api.html#cltc_lib.compare"><code>c</code>'),
        ("[unknown](../book/glossary.md#unknown)", "<p>unknown</p>"),
        ('<a href="#row">row</a>', '<a href="../03_ridgereg.html#row">'),
        ("[site](https://example.org)", '<a href="https://example.org">'),
    ],
)
def test_references_become_links_into_the_book(deck_of, source, shown):
    assert shown in deck_of(prose(source))


def test_every_lecture_of_the_plan_names_chapters_that_exist():
    lectures = slides.lectures()
    assert len(lectures) >= 10
    assert all(names and set(names) <= set(sources.notebooks()) for _, names in lectures.values())
