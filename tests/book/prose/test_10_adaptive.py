import numpy as np
import pandas as pd
import pytest

from cltc_book import tuning
from cltc_book.building.sources import TUNING
from cltc_lib.transfer.adaptive import Settings
from cltc_lib.transfer.adaptive.self_training import class_shares, trust_in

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


def test_the_example_of_shrinkage(page):
    kept, shares = {}, {}
    for size in 30, 300:
        beliefs = np.repeat(np.eye(2), [size * 3 // 5, size * 2 // 5], axis=0)
        with_prior = class_shares(beliefs, evenness=0, chance=True)[0]
        shares[size] = (with_prior * (size + 2) - 1) / size
        kept[size] = (shares[size] - 0.5) / 0.1
        assert kept[size] == pytest.approx(1 - 2 * 0.6 * 0.4 / (size - 1) / 0.02)
    page.says(f"18 to 12 has $t = {kept[30]:.2f}$, so the share of 60% shrinks to {shares[30]:.0%}")
    page.says(f"180 to 120 has $t = {kept[300]:.2f}$, and keeps {shares[300]:.0%}")


def test_the_trust_in_a_text(page):
    half = Settings().half_trust
    twelve, thirty, thousand = (trust_in(size, 0, half) for size in (12, 30, 1000))
    page.says(rf"\tau = \frac{{n}}{{n + {half}}}")
    page.says(f"It is {thirty:.2f} with 30 documents, and {thousand:.2f} with 1,000")
    page.says(f"earn a trust of {twelve:.2f}")


def test_the_example_of_borrowing(page):
    beta = Settings().borrowing
    page.says(rf"With $\beta = {beta}$ and a cosine of 0.8, $A_{{uv}}$ is {0.8**3:.2f}")
    page.says(f"With a cosine of 0.4 it gets only {beta * 0.4**3:.0%}")
    assert 0.4**3 < 1 / beta < 0.8**3


def test_the_skill_tells_good_vectors_from_poor_ones(page):
    good, poor = (row for _, row in page.table("map").iterrows())
    needed = 2 / np.sqrt(6)
    page.says(f"With our six words that is {needed:.2f}, which the good vectors pass")
    assert poor["skill"] < needed < good["skill"]
    page.says("give weights just as readily, and wrong ones")
    assert good["arbitre"] > 0 > good["député"] and poor["arbitre"] < 0 < poor["député"]


def test_what_the_search_covers(page):
    page.says("Twelve constants, those of the translated score")
    searched = set(SEARCH.index[SEARCH["value"] > 0])
    assert searched == set(tuning.STEPS) and len(searched) == 12
    page.says("It was made without the steps for new documents")
    assert not {*tuning.USE_SWITCHES, *tuning.VECTOR_SWITCHES} & set(SEARCH.index)


def test_the_other_constants(page):
    defaults = Settings()
    page.says("Six more constants")
    assert len(tuning.USE_STEPS | tuning.VECTOR_STEPS) == 6
    page.says(f"a trust of one half | {defaults.half_trust} |")
    page.says(f"a run of shared wording | {defaults.run} |")
    page.says(f"that must hold it | {defaults.sharers} |")
    page.says(f"(#equation-10.9) | {defaults.map_penalty:g} |")
    page.says(f"the mapped weights | {defaults.map_share:g} |")
    page.says(f"the map must reach | {defaults.least_skill:g} |")
    page.says(f"only if the skill reaches {defaults.least_skill:g},")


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
