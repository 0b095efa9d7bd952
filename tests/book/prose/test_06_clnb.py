from functools import cache

import numpy as np
import pytest
from scipy import sparse

from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_book.chapters.xu_benchmarks import SIMULATED, SMOOTHING
from cltc_book.claims import translation
from cltc_book.claims.verdict import HOLDS, INCONCLUSIVE
from cltc_lib.classifiers.naive_bayes import fit_naive_bayes
from cltc_lib.evaluation.results import select

RIDGE = "CLNB.RidgeReg"
OTHER_EXTENDERS = ["CLNB.TransLP", "CLNB.CCA", "CLNB.kNN"]


@cache
def claims():
    runs = {"06_clnb": Store(sources.STORED, "06_clnb").runs()}
    return {claim.key: claim for claim in translation.claims(runs)}


def points(rows, by="dataset", metric="macro_f1", fraction=1.0):
    """Corpora × series. A mean over its rows weighs the corpora equally, as a verdict does."""
    return 100 * select(rows, metric=metric, fraction=fraction).pivot_table("value", by, "series")


def test_smoothing_matters_with_many_categories(page):
    home = points(page.rows("english"))
    light = home["Naive Bayes, adding 0.1"]
    lift = light - home["Naive Bayes, adding 1"]
    page.says("the smoothing makes no difference")
    page.says(f"gains up to {lift.max():.0f} points and catches up with Winnow")
    assert abs(lift["news"]) < 1 and lift.drop("news").min() > 10
    assert (light > home["Winnow"]).drop("news").all()
    counts = SMOOTHING["smoothing"]
    page.says(f"five counts from {min(counts)} to the paper's {max(counts):.0f}")
    assert len(counts) == 5


def test_extension_helps_the_whole_dictionary(page):
    whole = points(page.rows("curves"))
    gains = whole[[RIDGE, *OTHER_EXTENDERS]].sub(whole["DictOnly"], axis=0)
    page.says("every extender lies above DictOnly, though kNN only just does on Debian")
    assert (gains > 0).all(axis=None) and gains.loc["debian-tags", "CLNB.kNN"] < 1
    level, gain = whole.mean(), gains.mean()
    page.says(
        f"DictOnly scores {level['DictOnly']:.0f} points and CLNB.RidgeReg {level[RIDGE]:.0f}, "
        f"a gain of {gain[RIDGE]:.0f}"
    )

    claim = claims()["whole-dictionary"]
    judged = 100 * claim.overall.mean
    page.says("central claim holds on all three corpora")
    assert {claim.verdict, *map(claim.verdict_on, SIMULATED)} == {HOLDS}
    page.says(f"gains {judged:.0f} points where it gained {100 * claim.paper:.0f} on Reuters")
    page.says(f"own {gain[RIDGE]:.0f}, chiefly because kNN gains only {gain['CLNB.kNN']:.0f}")
    assert judged == pytest.approx(gain.drop("CLNB.CCA").mean())
    assert gain["CLNB.kNN"] < judged < gain["CLNB.TransLP"] < gain[RIDGE]


def test_a_tenth_of_the_dictionary(page):
    rows = page.rows("curves")
    tenth, whole = points(rows, fraction=0.1).mean(), points(rows).mean()
    page.says(f"From 10% of the pairs it reaches {tenth[RIDGE]:.0f} points, about what DictOnly")
    assert abs(tenth[RIDGE] - whole["DictOnly"]) < 3
    page.says("The other three fall far behind there")
    assert tenth[OTHER_EXTENDERS].max() < tenth[RIDGE] - 10
    page.says(f"stays {whole[RIDGE] - tenth[RIDGE]:.0f} points behind the whole extended")

    claim = claims()["small-dictionary"]
    page.says("holds only on ESCO. On the news and on Debian the two are too close to tell apart")
    assert [claim.verdict_on(x) for x in SIMULATED] == [INCONCLUSIVE, INCONCLUSIVE, HOLDS]
    leads = [x.mean for corpus in SIMULATED for x in claim.evidence[corpus].languages.values()]
    page.says(f"behind in {sum(lead < 0 for lead in leads)} of the {len(leads)} pairs")
    page.says("Nothing supports the idea that the lead")
    assert max(claims()["lead-when-small"].evidence[x].mean for x in SIMULATED) < 0


def test_the_controls(page):
    rows = page.rows("curves")
    whole, by_language = points(rows), points(rows, ["dataset", "language"])
    page.says("does no better than not translating at all")
    assert 0 < whole.loc["debian-tags", "Untranslated"] - whole.loc["debian-tags", "DictOnly"] < 5
    page.says("MonoTrain is ahead on every corpus, though not in every language")
    assert set(whole.idxmax(axis=1)) == {"MonoTrain"} != set(by_language.idxmax(axis=1))


def test_micro_f1(page):
    macro, micro = (points(page.rows("curves"), metric=x) for x in ("macro_f1", "micro_f1"))
    page.says("is the higher of the two wherever there are rare classes")
    page.says("It ranks the methods in much the same way")
    assert (micro > macro).all(axis=None)
    assert micro.corrwith(macro, axis=1, method="spearman").min() > 0.7


def test_the_variants(page):
    varied = points(page.rows("variants"))
    spread = np.ptp(varied.filter(regex="k=|demo").to_numpy(), axis=1)
    page.says(f"move a score by about {spread.max():.0f} points at most")
    laplace = varied[f"{RIDGE}, Laplace"]
    cost = varied[f"{RIDGE}, k=10"] - laplace
    page.says(f"costs up to {cost.max():.0f} points where there are many categories")
    page.says(f"On the news it is {-cost['news']:.0f} points *better*")
    assert cost["news"] < 0 < cost.drop("news").min()
    page.says("on Debian it wipes out the whole gain of extension")
    assert (laplace - varied["DictOnly, Laplace"])["debian-tags"] < 0


def test_poor_vectors(page):
    poor = points(page.rows("scarce"))
    level = poor.mean()
    page.says(
        f"next to nothing: CLNB.RidgeReg averages {level[RIDGE]:.0f} points over the three "
        f"corpora, and DictOnly {level['DictOnly']:.0f}"
    )
    assert level[RIDGE] - level["DictOnly"] < 2
    gains = poor[[RIDGE, *OTHER_EXTENDERS]].sub(poor["DictOnly"], axis=0).stack()
    page.says(f"The one large gain is kNN's, of {gains.max():.0f} points on MasakhaNEWS")
    assert list(gains[gains > 2].index) == [("masakhanews", "CLNB.kNN")]


def test_the_word_that_means_nothing(page):
    counts = np.zeros((2, 20_000))
    counts[:, :3] = [[10, 0, 990], [990, 1, 98_009]]
    data = sparse.csr_array(counts), np.array([[True], [False]])
    heavy, light = (fit_naive_bayes(*data, True, added).linear()[0][:2, 0] for added in (1, 0.01))
    page.says("the neutral word is strong evidence against the category")
    page.says("Lighter smoothing brings both close to zero")
    assert heavy == pytest.approx(np.log(np.array([11 / 991, 1 / 2]) * 119 / 21))
    assert heavy[0] < -2 and heavy[1] > 1 and abs(light).max() < 0.25
