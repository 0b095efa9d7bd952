from functools import cache
from itertools import islice

import numpy as np
from scipy import sparse

from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_book.chapters.xu_benchmarks import GRIDS
from cltc_book.claims import translation
from cltc_book.claims.verdict import CONTRADICTED, HOLDS
from cltc_book.reported import xu
from cltc_lib.classifiers.naive_bayes import NaiveBayes
from cltc_lib.evaluation.results import select
from cltc_lib.transfer.clmm import em_steps, log_likelihood, posterior

RIDGE, DR = "CLNB.RidgeReg", "DR.RidgeReg"


@cache
def claims():
    runs = {"07_clmm_dr": Store(sources.STORED, "07_clmm_dr").runs()}
    return {claim.key: claim for claim in translation.claims(runs)}


def points(rows):
    """Corpora × series. A mean over its rows weighs the corpora equally, as a verdict does."""
    return 100 * select(rows, metric="macro_f1").pivot_table("value", "dataset", "series")


def test_the_first_step_by_hand(page):
    english = NaiveBayes(np.array([[0.5, 0.5], [0.4, 0.1], [0.1, 0.4]]), np.full(2, 0.5), False)
    table = sparse.csr_array([[0.5, 0.5, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    unlabelled = sparse.csr_array([[1.0, 0, 1, 0], [0, 1, 0, 1]])
    models = list(islice(em_steps(english, table, unlabelled), 5))
    first, second = posterior(models[0], unlabelled)[:, 0]
    page.says(f"the first document finance with probability {first:.1f}")
    page.says(f"the second finance with probability {second:.1f}")
    page.says(f"expects *banque* {first:.1f} times and *rive* {second:.1f} times")
    page.says("four fifths of the 0.5 that *bank* has")
    assert np.isclose(models[1].likelihood[0, 0], 0.4)
    page.says("the likelihood never falls")
    assert (np.diff([log_likelihood(model, unlabelled) for model in models]) >= 0).all()


def test_the_rehearsal_chose_the_ends_of_two_grids(page):
    chosen, most = page.table("settings"), max(GRIDS[DR]["epochs"])
    (steps,) = set(chosen["steps"])
    page.says("EM may take {}, {}, {} or {} steps".format(*GRIDS["CLMM"]["steps"]))
    page.says(f"on every corpus the rehearsal chose {steps}")
    page.says(f"up to {most} epochs. It takes them all")
    assert set(chosen["epochs"]) == {most}


def test_the_order_of_the_rivals(page):
    scores = points(page.rows("rivals"))
    level = scores.mean()
    page.says(f"CLNB.RidgeReg leads with {level[RIDGE]:.0f}")
    page.says(f"DR is the better rival, with {level[DR]:.0f}")
    page.says(f"CLMM, at {level['CLMM']:.0f}, is *worse* than the DictOnly")
    page.says(f"from which it starts, at {level['DictOnly']:.0f}")
    assert level["CLMM"] < level["DictOnly"] < level[DR] < level[RIDGE] == level.max()
    page.says("DR is level with CLNB on the news and far behind on Debian")
    page.says("by far less than on Reuters, and not at all on the news")
    behind, claim = scores[RIDGE] - scores[DR], claims()["beats-dr"]
    assert abs(behind["news"]) < 1 and behind["debian-tags"] > 5
    assert claim.verdict == HOLDS and claim.overall.high < claim.paper / 2
    page.says("The SVM does not improve on the perceptron")
    assert (scores[f"{DR}, svm"] < scores[DR]).all()


def test_the_mixture_model_and_its_floor(page):
    scores, claim = points(page.rows("rivals")), claims()["mixture-model"]
    lift = scores["CLMM, floor"] - scores["CLMM"]
    page.says(f"lifts CLMM to {scores['CLMM, floor'].mean():.0f}, mostly by its gain on the news")
    assert lift["news"] > lift.drop("news").sum() > 0
    page.says(f"Its two best versions lead by {100 * claim.overall.mean:.1f} points")
    assert claim.verdict == HOLDS
    page.says("close most of the gap on the news, though not with many categories")
    closed = lift / (scores[[RIDGE, "CLNB.TransLP"]].mean(axis=1) - scores["CLMM"])
    assert closed["news"] > 0.5 > closed.drop("news").max()
    page.says("extension harms CLMM is contradicted, if only just")
    extended = claims()["clmm-extended"]
    assert extended.verdict == CONTRADICTED and extended.overall.high > -0.01


def test_the_order_in_the_paper(page):
    table = select(xu.full_dictionary_scores(), metric="macro_f1")
    by_language = table.pivot_table("value", "method", "language")
    reuters, uzbek = by_language.drop(columns="uz").mean(axis=1), by_language["uz"]
    page.says("CLMM is close behind")
    page.says("and DR is last")
    assert 0 < reuters[RIDGE] - reuters["CLMM"] < 0.05 and reuters.idxmin() == DR
    page.says("on which DR drew level")
    assert abs(uzbek[RIDGE] - uzbek[DR]) < 0.01


def test_poor_vectors(page):
    poor = points(page.rows("scarce"))
    gains = poor.sub(poor["DictOnly"], axis=0)
    page.says("CLNB is hardly better than DictOnly")
    assert gains[[RIDGE, "CLNB.TransLP"]].max(axis=None) < 2
    page.says("holds up only where whole articles average out their noise")
    assert list(gains.index[gains[DR] > -2]) == ["masakhanews"]


def test_the_times(page):
    claim = claims()["clmm-speed"]
    ratio = {corpus: 10**found.mean for corpus, found in claim.evidence.items()}
    page.says("With its sums stored, CLMM is as fast as CLNB")
    assert all(0.5 < x < 1.2 for corpus, x in ratio.items() if corpus.endswith("our CLMM"))
    page.says(
        f"about {ratio['news']:.0f} times as long on the news, "
        f"and about {round(ratio['esco'], -1):.0f} times as long on ESCO"
    )
    page.says("The claim on speed fails on the news")
    assert claim.verdict_on("news") == CONTRADICTED
    page.says("It is about right on ESCO")
    page.says("reaches below a hundredfold")
    assert 10 ** claim.effect("esco").low < 100 < ratio["esco"]
    page.says("CLNB would be slower still if it stored nothing")
    unstored = select(page.rows("times"), metric="seconds, nothing stored")
    assert set(unstored.pivot_table("value", "method", "dataset").idxmax()) == {RIDGE}
