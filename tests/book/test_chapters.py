"""What every chapter's source must satisfy."""

import pytest

from cltc_book.building import notebooks, sources, tags

CHAPTERS = [name for name in sources.notebooks() if name not in sources.SUMMARY_PAGES]


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_experiment_is_folded(name):
    cells = notebooks.read(sources.notebook_path(name)).cells
    folded = [cell.source for cell in cells if tags.of(cell) & tags.FOLDED]
    assert [code for code in folded if "chapter.experiment(" in code] == []
