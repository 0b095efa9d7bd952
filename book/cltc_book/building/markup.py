"""The chapters' MyST as plain Markdown, which is all that Jupyter renders.

What only a run can know becomes a blank: ``<<score:.1%>>`` for a measured value, and
``<<#curves>>`` for the number of a figure.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from cltc_book.building import sources

_BLANK = re.compile(r"<<(#?[\w-]+)(?::([^<>\n]*))?>>")
_EQUATION = re.compile(r"\$\$ *\(([\w-]+)\)$", re.M)
_ROLE = re.compile(r"\{(?P<role>[a-z][\w:-]*)\}`(?P<content>[^`]+)`")
_DIRECTIVE = re.compile(
    r"^(?P<fence>`{3,}|:{3,})\{(?P<kind>[\w:-]+)\}(?P<title>[^\n]*)\n"
    r"(?::[\w-]+:[^\n]*\n)*(?P<body>.*?)^(?P=fence)$",
    re.M | re.S,
)
_CODE_ROLES = ("class", "func", "meth", "mod", "attr", "data", "exc", "obj")
_TITLED = ("admonition", "dropdown", "tab-item", "card", "grid-item-card", "table")
_NOTES = ("note", "tip", "hint", "important", "warning", "caution")


class Markup:
    """The conversion for one notebook. Its equations and exercises are numbered in order.

    In a numbered ``chapter`` such as ``03_ridgereg``, equations are 3.1, 3.2 and so on.
    """

    def __init__(self, cells: Iterable[NotebookNode], chapter: str = "") -> None:
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        self._equations = _equation_numbers(prose, chapter)
        self._exercises = count(1)

    def plain(self, text: str) -> str:
        """One cell's text without MyST. Call this on the cells in their order."""
        text = _EQUATION.sub(lambda match: rf"\tag{{{self._equation(match[1])}}}" + "\n$$", text)
        text = re.sub(r"^\([\w-]+\)=\n", "", text, flags=re.M)
        text = _ROLE.sub(self._role, text)
        return _DIRECTIVE.sub(self._directive, text).strip()

    def _equation(self, label: str) -> str:
        return self._equations.get(label) or _equations_of_the_book().get(label, label)

    def _role(self, match: re.Match[str]) -> str:
        role, content = match["role"], match["content"]
        if role == "glue:text":
            return f"<<{content}>>"
        if role.startswith("cite"):
            return _citation(content.split(","), in_brackets=role != "cite:t")
        if role == "eq":
            return f"({self._equation(content)})"
        if role == "math":
            return f"${content}$"
        if titled := re.fullmatch(r"(.+?)\s*<[^<>]+>", content, re.S):
            return f"`{titled[1]}`" if role in _CODE_ROLES else titled[1]
        if role == "numref":
            return f"<<#{content}>>"
        if role == "doc":
            return f"“{_page_title(content)}”"
        if role in _CODE_ROLES:
            name = content.rpartition(".")[2] if content[0] in "~." else content
            return f"`{name}`"
        return content.replace("-", " ") if role == "ref" else content

    def _directive(self, match: re.Match[str]) -> str:
        kind, title = match["kind"], match["title"].strip()
        if kind in ("code", "code-block"):
            return f"```{title}\n{match['body']}```"
        if kind == "math":
            return f"$$\n{match['body']}$$"
        if kind in ("exercise", "exercise-start"):
            heading = f"Exercise {next(self._exercises)}. {title}".strip()
        elif kind in ("solution", "solution-start"):
            heading = "Solution"
        elif kind in _NOTES:
            heading = f"{kind.capitalize()}. {title}".strip()
        else:
            heading = title if kind in _TITLED else ""
        body = _DIRECTIVE.sub(self._directive, match["body"])
        return f"**{heading}**\n\n{body}" if heading else body


def has_blanks(text: str) -> bool:
    """Whether the text waits for anything from a run."""
    return bool(_BLANK.search(text))


def filled(text: str, values: Mapping[str, Any]) -> str:
    """The text with its blanks filled. A figure's number is the value of ``#`` and its name."""

    def fill(match: re.Match[str]) -> str:
        key, form = match[1], match[2] or ""
        if key.startswith("#"):
            if key in values:
                return f"Figure {values[key]}"
            starts_a_sentence = re.search(r"(\A|[.?!]\s+|\n\n)\Z", text[: match.start()])
            return "The figure" if starts_a_sentence else "the figure"
        if key not in values:
            return "…"
        try:
            shown = format(values[key], form)
        except (TypeError, ValueError):  # Such as None in the place of a number.
            shown = str(values[key])
        return re.sub(r"([\\`*_<>\[\]$])", r"\\\1", shown)  # The value stays plain text.

    return _BLANK.sub(fill, text)


def _equation_numbers(prose: str, chapter: str) -> dict[str, str]:
    numbered = re.match(r"0*(\d+)_", chapter)
    prefix = f"{numbered[1]}." if numbered else ""
    return {label: f"{prefix}{n}" for n, label in enumerate(_EQUATION.findall(prose), 1)}


def _equations_of_the_book() -> dict[str, str]:
    numbers: dict[str, str] = {}
    for name in sources.notebooks():
        numbers |= _equation_numbers(sources.notebook_path(name).read_text("utf-8"), name)
    return numbers


def _page_title(page: str) -> str:
    for path, heading in (
        (sources.ROOT / "notebooks" / f"{page}.py", r"^# # (.+)"),
        (sources.ROOT / "book" / f"{page}.md", r"^# (.+)"),
    ):
        if path.exists() and (found := re.search(heading, path.read_text("utf-8"), re.M)):
            return found[1]
    return page


def _citation(keys: list[str], in_brackets: bool) -> str:
    """From keys to "Xu et al. (2016)", or in brackets "(Xu et al., 2016)"."""
    known = _works(sources.ROOT / "book" / "references.bib")
    works = [known.get(key.strip(), (key.strip(), "undated")) for key in keys]
    if in_brackets:
        return "(" + "; ".join(f"{authors}, {year}" for authors, year in works) + ")"
    return ", ".join(f"{authors} ({year})" for authors, year in works)


@cache
def _works(bibliography: Path) -> dict[str, tuple[str, str]]:
    """The authors, as they are cited, and the year of each work."""
    from pybtex.database import parse_file

    works = {}
    for key, entry in parse_file(bibliography).entries.items():
        names = [
            " ".join(str(part) for part in person.rich_prelast_names + person.rich_last_names)
            for person in entry.persons.get("author", [])
        ]
        is_many = len(names) > 2 or "others" in names
        authors = f"{names[0]} et al." if is_many else " and ".join(names)
        works[key] = authors or key, entry.fields.get("year", "undated")
    return works
