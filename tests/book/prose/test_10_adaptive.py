import pandas as pd

from cltc_book.building.sources import TUNING
from cltc_lib.transfer.adaptive import Settings

SEARCH = pd.read_csv(TUNING, index_col="setting")
SCORES = 100 * SEARCH.drop(columns="value")
CHANGES = SCORES - SCORES.iloc[0]  # The first row has the defaults.
WITHOUT = CHANGES[SEARCH["value"] == 0]


def test_estimated_shares_empty_the_absent_class(page):
    alone, even, estimated = (page.table("toy") == 2).sum()
    page.says(f"gives the absent class {alone} points")
    page.says(f"even shares leaves it {even}, because")
    page.says(f"estimated shares it keeps {estimated}:")
    assert estimated < min(alone, even) / 2


def test_the_optimum_is_flat(page):
    moves = CHANGES.loc[SEARCH["value"] > 0, "objective"]
    page.says(f"costs more than {-moves.min():.1f} points")
    page.says("until none gains a tenth of a point")
    assert moves.min() > -1 and moves.max() < 0.1


def test_every_step_helps_on_average(page):
    page.says("every step helps on both kinds of collection")
    assert (WITHOUT[["ordinary", "uneven"]] < 0).all(axis=None)
    page.says("matter most on ordinary collections")
    assert set(WITHOUT["ordinary"].nsmallest(2).index) == {"english", "shared"}
    page.says("matter far more when the classes are uneven")
    both = WITHOUT.loc[["intercept", "balance"]]
    assert (both["uneven"] < 3 * both["ordinary"]).all()


def test_where_estimated_shares_lose(page):
    cost = WITHOUT.loc["balance"]
    page.says("owe their gain to one set, the intents")
    assert cost[["sib200", "nusax", "masakhanews", "afrisenti", "50 words"]].mean() > 0
    page.says(f"cost {cost['sib200']:.1f} points on SIB-200, {cost['nusax']:.1f} on NusaX")
    page.says(f"and {cost['ten classes']:.1f} where only ten")
    page.says("better there not to estimate the shares", on="11_adaptive_tested")
    assert cost[["sib200", "nusax", "ten classes"]].min() > 0


def test_the_exercise_on_an_empty_class(page):
    kappa, classes = Settings().evenness, 7
    page.says(rf"$\kappa = {kappa}$ and seven classes")
    page.says(f"which is {kappa / classes / (1 + kappa):.1%}")
