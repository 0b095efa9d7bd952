import pytest

from cltc_book.claims import extension
from cltc_book.claims.verdict import HOLDS
from cltc_lib.evaluation.results import select


@pytest.fixture
def curves(page):
    return page.rows("curves").pivot_table("value", ["fraction", "language"], "series")


def test_cca_dips_where_the_pairs_are_as_many_as_the_dimensions(page):
    means = page.rows("dip").pivot_table("value", index="pairs", columns="series")
    pairs = (means["CCA, regularised"] - means["CCA"]).idxmax()
    plain, cured = means.loc[pairs, ["CCA", "CCA, regularised"]]
    dimensions = page.table("sizes")["dimensions"].item()
    page.says(f"widest at {pairs:.0f} pairs, for vectors of {dimensions} dimensions")
    page.says(f"the published method scores {plain:.2f} and the regularised one {cured:.2f}")
    page.says("CCA fails where the pairs are about as many as the dimensions")
    assert pairs == pytest.approx(dimensions, rel=0.2) and pairs == means["CCA"].idxmin()


def test_procrustes_has_fewer_samples(page):
    few, many = (page.rows(name)["run"].nunique() for name in ("procrustes", "curves"))
    page.says(f"it gets only {few} samples, where the others get {many}")
    assert few < many


def test_knn_is_last(page, curves):
    procrustes = page.rows("procrustes").groupby(["fraction", "language"])["value"].mean()
    page.says("kNN is last at every size")
    assert set(curves.assign(Procrustes=procrustes).idxmin(axis=1)) == {"kNN"}


def test_a_penalty_closes_most_of_ccas_gap(page, curves):
    means = curves.groupby("fraction").mean()
    cca, cured, ridge = (means[name] for name in ("CCA", "CCA, regularised", "RidgeReg"))
    page.says(f"with {means.index[-1]:.0%} of the dictionary it scores {cca.iloc[-1]:.2f} in the")
    page.says(f"over the four languages, beside RidgeReg's {ridge.iloc[-1]:.2f}")
    page.says(f"it has no dip and ends at {cured.iloc[-1]:.2f}")
    page.says("most of the paper's gap between the two is a missing penalty")
    assert cured.is_monotonic_increasing and not cca.is_monotonic_increasing
    assert all(cured - cca > (ridge - cca) / 2)


def test_uzbek(page):
    sizes = page.table("uzbek-sizes").iloc[0]
    best = page.rows("uzbek-strict").pivot_table("value", index="series", columns="test").max()
    page.says(f"These vectors saw {sizes['tokens']:,} tokens")
    page.says(f"They cover {sizes['words with vectors']:,} words and {sizes['pairs']:,} pairs")
    page.says(f"The best method reaches {best['random negatives']:.3f} against random negatives")
    page.says(f"the best against dictionary negatives is {best['dictionary negatives']:.3f}")
    page.says(f"the best P@1 is {best['all words']:.3f}")
    page.says("With vectors from little text, no method works")
    assert best["dictionary negatives"] < 0.05 < best["random negatives"]
    assert best["all words"] < 0.02


def test_little_text_takes_most_of_the_score_in_french(page):
    means = select(page.rows("little-text"), method="RidgeReg").groupby("variant")["value"].mean()
    usual, little = means["few words, usual vectors"], means["few words, little text"]
    page.says(f"French gets {usual:.3f} from RidgeReg")
    page.says(f"from those sentences it gets {little:.3f}. Lack of text alone takes most")
    assert little < usual / 2


def test_the_order_on_xling(page):
    scores = page.rows("xling").groupby("series")["value"].mean()
    top, ridge = scores["Procrustes, self-learning"], scores["RidgeReg"]
    csls, self_learning = (
        scores["Procrustes"] - scores["Procrustes, cosine"],
        top - scores["Procrustes"],
    )
    page.says(f"Procrustes with self-learning wins, at {top:.2f}")
    page.says(f"CSLS brings {csls:.2f} of that, and self-learning {self_learning:.2f}")
    page.says(f"RidgeReg is the best of the paper's methods at {ridge:.2f}")
    page.says(f"TransLP collapses to {scores['TransLP']:.2f}")
    assert top == scores.max() and csls > 0
    assert ridge > 10 * scores[["TransLP", "CCA", "kNN"]].max()


def test_xlings_french_words(page):
    facts = page.table("xling-facts").iloc[0]
    asked = facts["test words asked"]
    translp, ridge = (facts[f"seed words among {x}'s answers"] for x in ("TransLP", "RidgeReg"))
    page.says(f"French has {asked:,.0f} test words")
    page.says(f"its scores is at most {0.5 / asked**0.5:.3f}")  # A share's largest standard error.
    page.says(f"{translp:.0%} of TransLP's answers are themselves seed words, against {ridge:.0%}")
    page.says(f"only the {facts['share of all test words']:.0%} of the French test words")
    assert translp > 10 * ridge


def test_the_paper_is_right_except_at_the_smallest_share(page, curves):
    baseline = curves[["CCA", "kNN"]].max(axis=1)
    is_behind = curves[["RidgeReg", "TransLP"]].le(baseline, axis=0)
    least, second = curves.index.unique("fraction")[:2]
    page.says(f"the paper is right from {second:.0%} of the dictionary upwards")
    page.says(f"with {least:.0%} TransLP is behind CCA in all four languages")
    page.says("as is RidgeReg in Chinese")
    assert not is_behind.loc[second:].any(axis=None)
    assert list(is_behind.loc[least, "TransLP"]) == [True] * 4
    assert list(is_behind.loc[least].query("RidgeReg").index) == ["zh"]


def test_the_verdicts_are_means(page, curves):
    claims = {claim.key: claim for claim in extension.claims({page.name: page.store.runs()})}
    overall, whole = claims["extenders"], claims["beats-cca"]
    means = curves.groupby("fraction").mean().loc[[0.01, 0.1, 1.0]]
    over_cca = 100 * means[["RidgeReg", "TransLP"]].sub(means["CCA"], axis=0)
    ridge, translp = over_cca.loc[1.0]
    page.says(f"its {100 * overall.overall.mean:.1f} points are a mean")
    page.says("They come mostly from kNN and from CCA's dip")
    page.says(f"RidgeReg leads CCA by {ridge:.1f} points and TransLP by {translp:.1f}")
    page.says(f"which makes {100 * whole.overall.mean:.1f}")
    assert overall.verdict == whole.verdict == HOLDS
    assert over_cca.loc[[0.01, 1.0]].mean(axis=None) < 100 * overall.overall.mean / 4
