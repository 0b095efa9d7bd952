import numpy as np

from cltc_book.building import notebooks, sources
from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.intervals import pooled
from cltc_lib.evaluation.results import select
from cltc_lib.transfer.task import Task


def toy_scores(rarity=""):
    """What the page's own class gives on its toy, perhaps with another formula for the rarity."""
    cells = [cell.source for cell in notebooks.read(sources.notebook_path("own_method")).cells]
    method, toy = (next(x for x in cells if word in x) for word in ("class Nearest", "toy = "))
    if rarity:
        method = method.replace("rarity = ", f"rarity = {rarity}  # ")
    names = {x.__name__: x for x in (Corpus, Dictionary, Task, count, vocabulary)} | {"np": np}
    exec(f"{method}\n{toy}", names)
    return names["NearestCentre"](names["toy"]).scores([["el", "gol"]])[0]


def test_the_toy(page):
    sport, politics = toy_scores()
    page.says(f"\\log 2 = {sport:.2f}$. Politics gets nothing")
    assert politics == 0
    sport, politics = toy_scores("np.ones(len(english))")
    page.says(f"sport gets ${sport:.2f}$ and politics ${politics:.2f}$")


def test_the_curve(page):
    level = 100 * select(page.rows("mine"), metric="macro_f1").pivot_table(
        "value", "method", "fraction"
    )
    page.says(f"our method scores {level[0.01]['Mine']:.0f} [points]")
    page.says(f"with 1% of the dictionary, and {level[1.0]['Mine']:.0f} with all of it")
    page.says("CLNB.RidgeReg does best with every share")
    assert set(level.idxmax()) == {"CLNB.RidgeReg"}


def test_the_intervals(page):
    rows = select(page.rows("mine"), metric="macro_f1")
    leads = [
        (rival, pooled(rows, {"method": "Mine"}, {"method": rival}, fraction=share)["news"])
        for rival in ("DictOnly", "CLNB.RidgeReg")
        for share in rows["fraction"].unique()
    ]
    lost_to = [rival for rival, lead in leads if lead.high < 0]
    undecided = sum(lead.low <= 0 <= lead.high for _, lead in leads)
    page.says(
        f"Of these {len(leads)} intervals, {len(lost_to)} are losses, both to CLNB.RidgeReg, "
        f"and {undecided} include zero"
    )
    assert lost_to == ["CLNB.RidgeReg"] * 2 and len(lost_to) + undecided == len(leads)
