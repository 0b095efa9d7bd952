"""What every chapter's source must satisfy."""

import pytest

from cltc_book.building import sources
from cltc_book.building.execution import read_source

CHAPTERS = [name for name in sources.notebooks() if name not in sources.SUMMARY_PAGES]
FOLDED = {"hide-input", "remove-input", "hide-cell", "remove-cell"}


def code(name):
    cells = [cell for cell in read_source(name).cells if cell.cell_type == "code"]
    return [(set(cell.metadata.get("tags", [])), cell.source) for cell in cells]


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_experiment_is_folded(name):
    assert [x for tags, x in code(name) if tags & FOLDED and "chapter.experiment(" in x] == []
