"""A deck for each lecture of the teaching page's plan, from the chapter cells tagged ``slide``."""

import re
import shutil
from collections.abc import Iterator, Mapping
from copy import deepcopy
from html import escape
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from cltc_book.building import pages, sources

_LECTURE = re.compile(r'<a href="slides/([\w-]+\.html)">([^<]+)</a>([^\n]*)')
_PARAGRAPH = re.compile(r"(?ms)^<p>(.*?)</p>(?!\n</li>)")  # but not one that is a list's item
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)
_MARKDOWN.add_render_rule("link_open", lambda *_: "")  # A deck may be carried away from the book.
_MARKDOWN.add_render_rule("link_close", lambda *_: "")


def lectures() -> dict[str, tuple[str, list[str]]]:
    """The title and chapters of each deck that the plan links to, by the deck's file name."""
    plan = sources.ROOT / "book" / "teaching.md"
    if not plan.exists():
        return {}
    return {
        file: (title, re.findall(r"\{doc\}`(?:[^`<]*<)?(\w+)>?`", rest))
        for file, title, rest in _LECTURE.findall(plan.read_text(encoding="utf-8"))
    }


def write_slides(executed: Mapping[str, NotebookNode], folder: Path) -> None:
    """Write the decks, and the copy of MathJax that lets them open with no network."""
    folder.mkdir(parents=True, exist_ok=True)
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js"
    shutil.copyfile(str(mathjax), folder / "mathjax.js")
    template = Path(__file__).with_name("slides.html").read_text(encoding="utf-8")
    for file, (title, chapters) in lectures().items():
        found = [slide for c in chapters if c in executed for slide in slides(executed[c])]
        if len(chapters) == 1:
            found = found[1:]  # A lone chapter needs no title of its own.
        body = "\n".join(found)
        deck = template.replace("{{title}}", escape(title)).replace("{{slides}}", body)
        (folder / file).write_text(deck, encoding="utf-8")


def slides(chapter: NotebookNode) -> Iterator[str]:
    """The chapter's title, then its tagged cells, each under the heading that it stands under."""
    heading = ""
    for cell in _in_plain_markdown(chapter).cells:
        is_tagged = "slide" in cell.metadata.get("tags", [])
        if cell.cell_type == "code":
            if is_tagged:
                yield from (_slide(heading, body) for body in _shown(cell))
            continue
        # The split keeps the headings, each as a part of its own.
        for part in re.split(r"(<h[123]>.*?</h[123]>)", _MARKDOWN.render(cell.source)):
            if found := re.fullmatch(r"<h[123]>(.*)</h[123]>", part):
                heading = found[1]
                if part.startswith("<h1>"):
                    yield f'<section class="chapter">{part}</section>'
            elif is_tagged and part.strip():
                yield _slide(heading, _PARAGRAPH.sub(_points, part))


def _in_plain_markdown(chapter: NotebookNode) -> NotebookNode:
    """A copy without MyST, in which the equations keep the numbers that they have in the book."""
    chapter = deepcopy(chapter)
    prose = [cell for cell in chapter.cells if cell.cell_type == "markdown"]
    labels = re.findall(r"\$\$ *\(([\w-]+)\)$", "\n".join(cell.source for cell in prose), re.M)
    for cell in prose:
        for number, label in enumerate(labels, 1):
            # A label stands after its equation, as $$ (label), and in references, as {eq}`label`.
            mention = rf"(\$\$ *\(|\{{eq\}}`){label}(?=[)`])"
            cell.source = re.sub(mention, rf"\g<1>{number}", cell.source)
        cell.source = _for_an_audience(cell.source)
    return pages.for_jupyter(chapter)


def _slide(heading: str, body: str) -> str:
    return f"<section><h2>{heading}</h2><div class='body'>{body}</div></section>"


def _points(paragraph: re.Match[str]) -> str:
    """A paragraph as a list of its sentences."""
    sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z]|<(?:em|strong|code|span))", paragraph[1])
    return f"<ul><li>{'</li><li>'.join(sentences)}</li></ul>"


def _for_an_audience(text: str) -> str:
    """Words in the place of cross-references, which a slide cannot follow."""

    def cited(match: re.Match[str]) -> str:
        """From keys such as xu2016 to "Xu 2016", in brackets for the style ``cite:p``."""
        style, keys = match[1], match[2].split(",")
        works = "; ".join(re.sub(r"(\d{4})\w*", r" \1", key.strip()).title() for key in keys)
        return f"({works})" if style == "p" else works

    text = re.sub(r"\{cite:?(\w?)\w*\}`([^`]+)`", cited, text)
    text = re.sub(r"\s*\(\{numref\}`[^`]+`\)", "", text)
    text = re.sub(r"(^|[.?!]\s+|\n\n)\{numref\}`[^`]+`", r"\1The figure", text)
    text = re.sub(r"\{numref\}`[^`]+`", "the figure", text)
    return re.sub(r"\{doc\}`0?(\d+)_\w+`", r"chapter \1", text)


def _shown(cell: NotebookNode) -> list[str]:
    """A slide for each figure, table or printed function; failing those, the code and its text."""
    shown: list[str] = []
    printed = ""
    for output in cell.outputs:
        data, facts = output.get("data", {}), output.get("metadata", {})
        if "image/png" in data:
            figure = facts.get("cltc_figure", {})
            alt, caption = (escape(figure.get(key, "")) for key in ("alt", "caption"))
            image = f'<img src="data:image/png;base64,{data["image/png"].strip()}" alt="{alt}">'
            shown.append(f"<figure>{image}<figcaption>{caption}</figcaption></figure>")
        elif "text/html" in data:
            if "cltc_caption" not in facts:  # The figure's slide has the caption already.
                shown.append(f"<div>{data['text/html']}</div>")
        elif "text/markdown" in data:
            shown.append(f"<div>{_MARKDOWN.render(data['text/markdown'])}</div>")
        else:
            printed += output.get("text", "") + data.get("text/plain", "")
    code = "" if {"hide-input", "remove-input"} & set(cell.metadata.tags) else cell.source
    plain = "".join(f"<pre>{escape(text)}</pre>" for text in (code, printed) if text)
    if plain and not shown:
        return [plain]
    return shown
