from nbformat import v4

from cltc_book.building import slides, sources


def tagged(new, source, **more):
    return new(source, metadata={"tags": ["slide"]}, **more)


def test_a_deck_holds_the_tagged_cells_with_their_values_figures_and_mathematics(tmp_path):
    glued = v4.new_output(
        "display_data",
        {"application/papermill.record/text/plain": "0.256"},
        metadata={"scrapbook": {"name": "p"}},
    )
    figure = {"cltc_figure": {"name": "f", "caption": "A < B", "alt": "Bars."}}
    picture = v4.new_output("display_data", {"image/png": "AAAA"}, metadata=figure)
    prose = "{cite:t}`xu2016` get {glue:text}`p:.1%` ({numref}`f`) with $a_i < b_i$."
    prose += " See {eq}`sum`:\n\n$$\nx + y\n$$ (sum)"
    chapter = v4.new_notebook(
        cells=[
            v4.new_markdown_cell("# Title\n\nUntagged.\n\n## A section"),
            v4.new_code_cell("hidden()", outputs=[glued]),
            tagged(v4.new_markdown_cell, prose),
            tagged(v4.new_code_cell, "draw()", outputs=[picture]),
            tagged(v4.new_code_cell, "print(1)", outputs=[v4.new_output("stream", text="<1>")]),
        ]
    )
    slides.write_slides({"03_ridgereg": chapter}, tmp_path)
    deck = (tmp_path / "lecture-02.html").read_text(encoding="utf-8")
    assert deck.count("<h2>A section</h2>") == 3
    assert 'Xu 2016 get 25.6% with <span class="math inline">a_i &lt; b_i</span>' in deck
    assert 'src="data:image/png;base64,AAAA" alt="Bars."><figcaption>A &lt; B' in deck
    assert "<li>See (1):</li>" in deck and r"\tag{1}" in deck
    assert "<pre>print(1)</pre><pre>&lt;1&gt;</pre>" in deck
    assert not any(text in deck for text in ("Untagged", "hidden()", "draw()", "http"))
    assert (tmp_path / "mathjax.js").stat().st_size > 1_000_000


def test_every_lecture_of_the_plan_names_chapters_that_exist():
    lectures = slides.lectures()
    assert len(lectures) == 10
    assert all(names and set(names) <= set(sources.notebooks()) for _, names in lectures.values())
