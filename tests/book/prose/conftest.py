"""These tests hold what the pages say to the stored run, one file for each page.

A test fails if its sentence has left the page, if a number in it is not the stored run's, or if the
run no longer bears it out. `make numbers` corrects the numbers; the sentences need a writer.
"""

import os
import re

import pytest

from cltc_book.building import sources
from cltc_book.building.store import Store, read_frame

NUMBER = r"(?<![\w@.-])[+−]?\d+(?:,\d{3})*(?:\.\d+)?"
GAP = r"\s+(?:#\s+)?"  # A sentence may go on in the next line of a notebook's comment.


class Page:
    def __init__(self, name):
        self.name = name
        self.store = Store(sources.STORED, name)

    def rows(self, experiment):
        return read_frame(self.store.frames / f"{experiment}.csv")

    def table(self, name):
        return read_frame(self.store.frames / f"{name}.json")

    def says(self, words, on=""):
        """Assert that these words stand on the page, and with these numbers wherever they do.

        `on` names another notebook, or a path such as README.md.
        """
        __tracebackhide__ = True
        name = on or self.name
        path = sources.ROOT / name if name.endswith(".md") else sources.notebook_path(name)
        words = re.sub(r"(?<![\w-])-(?=\d)", "−", words)
        wanted = re.findall(NUMBER, words)
        pieces = [GAP.join(map(re.escape, piece.split(" "))) for piece in re.split(NUMBER, words)]
        text = path.read_text("utf-8")
        places = list(re.finditer(f"({NUMBER})".join(pieces), text))
        assert places, f"{path.name} does not say: {words}"
        if os.environ.get("CLTC_UPDATE_NUMBERS"):
            for place in reversed(places):
                for group in range(len(wanted), 0, -1):
                    text = text[: place.start(group)] + wanted[group - 1] + text[place.end(group) :]
            path.write_text(text, "utf-8")
            return
        for place in places:
            assert list(place.groups()) == wanted, f"{path.name} says: {place[0]}\nand not: {words}"


@pytest.fixture
def page(request):
    """The page after which the test's file is named."""
    return Page(request.path.stem.removeprefix("test_"))
