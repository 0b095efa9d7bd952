"""Inside a running notebook: text that follows the run, and cells that the run leaves out."""

from dataclasses import dataclass
from typing import Any

from IPython import get_ipython
from IPython.display import DisplayHandle

from cltc_book.building import markup, tags


@dataclass
class _Paragraph:
    text: str
    only: str
    handle: DisplayHandle
    shown: str = ""


class _Run:
    """What the text knows of the run. Text may stand above the cell that measures its numbers."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.unwanted = tags.OWN_DATA
        self.paragraphs: list[_Paragraph] = []

    def wording(self, paragraph: _Paragraph) -> str:
        is_left_out = paragraph.only == self.unwanted
        return "" if is_left_out else markup.filled(paragraph.text, self.values)

    def refresh(self) -> None:
        for paragraph in self.paragraphs:
            wording = self.wording(paragraph)
            if wording != paragraph.shown:
                paragraph.shown = wording
                paragraph.handle.update(_markdown(wording), raw=True)


_RUN = _Run()


def paragraph(text: str, only: str = "") -> None:
    """Show Markdown, and keep its blanks filled from the run. ``only`` is a tag for the data."""
    new = _Paragraph(text.strip(), only, DisplayHandle())
    new.shown = _RUN.wording(new)
    new.handle.display(_markdown(new.shown), raw=True)
    _RUN.paragraphs.append(new)


def begin(has_own_data: bool) -> None:
    """Start a run, which leaves out the text and the code that are for the other kind of data."""
    _RUN.values.clear()
    _RUN.unwanted = tags.unwanted(has_own_data)
    _RUN.refresh()
    shell = get_ipython()
    if shell and _leave_out not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_leave_out)


def tell(values: dict[str, Any]) -> None:
    """Hand measured values to the text."""
    _RUN.values.update(values)
    _RUN.refresh()


def figure_number(name: str) -> int:
    """The figure's place among this run's figures. Drawing it again does not change it."""
    drawn = sum(key.startswith("#") for key in _RUN.values)
    number = _RUN.values.get(f"#{name}", drawn + 1)
    tell({f"#{name}": number})
    return number


def _markdown(text: str) -> dict[str, str]:
    return {"text/markdown": text, "text/plain": text}


def _leave_out(lines: list[str]) -> list[str]:
    """A kernel is not told a cell's tags, so it goes by the comment in the cell's first line."""
    if lines and lines[0].strip() == tags.COMMENTS[_RUN.unwanted]:
        return ["pass\n"]
    return lines
