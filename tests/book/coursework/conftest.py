import nbformat
import pytest
from nbformat import v4

from cltc_book.coursework.handouts import notebook
from cltc_book.coursework.masters import assignments, tags

GUESS = '''\
# %% [markdown]
# # Parity

# %% tags=["data"]
language = language or "xx"
given, withheld = {"examples": [1, 2]}, {"test": [(7001, 1), (7002, 0), (7003, 1), (7005, 1)]}

# %% tags=["solution"]
def parity(number):
    """Return 1 if the number is odd."""
    return number % 2

# %% tags=["check"]
# Check (1 point): the examples
# Hint: Divide.
assert parity(given["examples"][0]) == 1

# %% tags=["check", "private"]
# Check (2 points): unseen numbers
# Hint: Divide by two.
leaderboard = sum(parity(x) == y for x, y in withheld["test"]) / 4
assert leaderboard == 1
'''


@pytest.fixture(scope="session")
def known():
    return assignments()


@pytest.fixture
def private(tmp_path):
    """A teacher's folder with an assignment of their own, which has withheld labels."""
    (folder := tmp_path / "private").mkdir()
    (folder / "6_parity.py").write_text(GUESS)
    return folder


@pytest.fixture
def parity(private):
    """The teacher's own assignment, which is the quickest to mark."""
    return assignments(private)[-1]


@pytest.fixture
def hand_in():
    def save(path, assignment, *, before=(), after=(), solutions=True, change=("", "")):
        """A notebook without its checks, with one piece changed and some cells added."""
        book = notebook(assignment, solutions=solutions)
        cells = [cell for cell in book.cells if "check" not in tags(cell)]
        for cell in cells:
            cell.source = cell.source.replace(*change)
        book.cells = [*map(v4.new_code_cell, before), *cells, *map(v4.new_code_cell, after)]
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(book, path)
        return path

    return save
