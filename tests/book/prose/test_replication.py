"""The article's findings, and what the opening page and the README repeat of them."""

from collections import Counter
from functools import cache

import pytest

from cltc_book.chapters.xu_benchmarks import SCARCE, SIMULATED
from cltc_book.claims import verdict
from cltc_book.claims.verdict import CONTRADICTED, DEPENDS, HOLDS, INCONCLUSIVE, NOT_TESTABLE
from cltc_book.findings import advice
from cltc_book.findings.verdicts import judge, stored_runs
from cltc_lib.evaluation.intervals import pooled
from cltc_lib.evaluation.results import select

RIDGE = "CLNB.RidgeReg"
runs = cache(stored_runs)


@cache
def claims():
    return {claim.key: claim for claim in judge(runs())}


def verdicts(*keys):
    return {claims()[key].verdict for key in keys}


def effect(key):
    return 100 * claims()[key].overall.mean


def effects(key, corpora):
    return [100 * claims()[key].evidence[corpus].mean for corpus in corpora]


def gains(rows, first, second, **where):
    """In points of macro-F1, for each corpus with good vectors."""
    found = pooled(rows, {"method": first}, {"method": second}, metric="macro_f1", **where)
    return {corpus: 100 * found[corpus].mean for corpus in SIMULATED}


@pytest.mark.parametrize("name", ["replication", "index", "README.md"])
def test_the_count_of_verdicts(page, name):
    for words in ("nine main claims", "five hold", "none is contradicted"):
        page.says(words, on=name)
    counted = Counter(claim.verdict for claim in claims().values() if claim.main)
    assert counted == {HOLDS: 5, DEPENDS: 1, INCONCLUSIVE: 2, NOT_TESTABLE: 1}


def test_the_rule(page):
    margin = f"{100 * verdict.MARGIN:.0f}"
    page.says(f"no worse means above −{margin} [points]")
    page.says(f"alike means within {margin} points of zero")
    page.says(f"each interval is a {verdict.LEVEL:.1%} one")
    page.says(f"comes from {verdict.RUNS} [runs]")
    assert {x.n for x in claims()["whole-dictionary"].evidence.values()} == {verdict.RUNS}


def test_extension_works_on_every_corpus(page):
    claim = claims()["whole-dictionary"]
    page.says(f"Even with the whole dictionary it gains {effect(claim.key):.0f} points")
    page.says(f"the paper gained {100 * claim.paper:.0f}, and it gains on all three corpora")
    assert verdicts(claim.key, "extenders") | set(map(claim.verdict_on, SIMULATED)) == {HOLDS}
    assert claim.overall.low < claim.paper < claim.overall.high
    alone = gains(runs()["06_clnb"], RIDGE, "DictOnly", fraction=1.0)
    page.says(f"RidgeReg alone gains {sum(alone.values()) / len(alone):.0f} on our data")
    french = claim.evidence["esco"].languages["fr"]
    page.says(f"had ever been scored, the gain is {100 * french.mean:.0f} points")


def test_extension_needs_good_vectors(page):
    page.says("extending a whole word list gains next to nothing")
    page.says("only with good word vectors", on="index")
    assert max(effects("whole-dictionary", SCARCE)) < 3
    rows = page.rows("changes")
    found = {x: gains(rows, RIDGE, "DictOnly", variant=x) for x in rows["variant"].unique()}
    page.says("noise turns the gain into a loss on every corpus, and nothing else does")
    for change, by_corpus in found.items():
        assert [gain < 0 for gain in by_corpus.values()] == [change == "noisy vectors"] * 3
    page.says("Short documents leave it much as it was")
    assert found["short documents"] == pytest.approx(found[""], abs=3)


def test_a_tenth_of_the_dictionary(page):
    claim = claims()["small-dictionary"]
    page.says(f"is true of ESCO, by {100 * claim.evidence['esco'].mean:.0f} points")
    page.says("On the news and on Debian the two are too close to tell apart")
    assert [claim.verdict_on(x) for x in SIMULATED] == [INCONCLUSIVE, INCONCLUSIVE, HOLDS]
    rows = select(runs()["06_clnb"], series=RIDGE, metric="macro_f1", dataset=SIMULATED)
    level = 100 * rows.pivot_table("value", "dataset", "fraction").mean()
    page.says(f"the tenth is then {level[1.0] - level[0.1]:.0f} points behind")


def test_the_smoothing_decides_debian(page):
    page.says("extension then gains nothing on Debian")
    assert gains(runs()["06_clnb"], RIDGE, "DictOnly", variant="Laplace")["debian-tags"] < 0


def test_shared_strings_hide_the_gain_of_translation(page):
    before, after = (
        gains(page.rows("changes"), "DictOnly", "Untranslated", variant=change)["debian-tags"]
        for change in ("", "no shared strings")
    )
    page.says("Shared strings decide whether translation seems to help")
    page.says(f"gains {before:.0f} points on Debian, and {after:.0f} once the shared strings")
    assert before < 5 and after > 15


def test_the_rivals_of_clnb(page):
    mixture, dr = claims()["mixture-model"], claims()["beats-dr"]
    page.says(f"model by {effect(mixture.key):.1f} points, far more than the paper claims")
    page.says(f"DR by {effect(dr.key):.0f} points, where the paper found {100 * dr.paper:.0f}")
    assert mixture.verdict == dr.verdict == HOLDS and mixture.overall.low > mixture.paper


def test_the_contradicted_claims(page):
    page.says("Two of them are contradicted")
    contradicted = {key for key, claim in claims().items() if claim.verdict == CONTRADICTED}
    assert contradicted == {"ridge-declines", "clmm-extended"}


def test_translps_lead_rests_on_the_test(page):
    page.says("not when the wrong answers are dictionary words too")
    assert verdicts("translp-when-large") == {HOLDS}
    stricter = ["dictionary, listed negatives", "dictionary, P@1"]
    assert max(effects("translp-when-large", stricter)) < 1


def test_kosters_claims_on_training(page):
    page.says("Koster's two main claims about training hold")
    assert verdicts("word-forms", "polylingual") == {HOLDS}


def test_kosters_claims_on_translation(page):
    terminology, profile = claims()["terminology"], claims()["profile"]
    page.says("His claims about translation stay open")
    assert terminology.verdict == profile.verdict == INCONCLUSIVE
    page.says(f"translation is {-effect('terminology'):.1f} points behind training in the language")
    page.says("The other corpora point the same way")
    assert terminology.counted == ["esco"]
    assert max(effects("terminology", terminology.evidence)) < -2
    page.says(f"costs {-effect('profile'):.0f} points more, about what it cost him")
    assert abs(profile.overall.mean - profile.paper) < 0.03


def test_the_mistakes(page):
    page.says("It knows *postal* only from *picture postcard*")
    page.says("*juego* is rightly *game*")
    page.says("*coffee* is something that merchants sell")
    reasons = list(page.table("mistakes")["Because of"])
    assert reasons == ["postal (picture)", "juego (game)", "café (coffee)"]


def test_which_method_when(page):
    others = page.rows("methods")
    page.says(f"means over the first {others['run'].nunique()} of chapter 6's runs")
    scores = advice.scores(runs()["06_clnb"], others)
    page.says("Adaptive is ahead in every row")
    assert scores.shape == (12, 15) and set(scores.idxmax(axis=1)) == {"Adaptive"}
    papers = scores.drop(columns=["Adaptive", "Untranslated"])
    behind = papers.max(axis=1) - papers[RIDGE]
    page.says("CLNB.RidgeReg is the safe choice")
    assert behind[list(SIMULATED)].max() < 3
    page.says("on Debian a tenth of the dictionary is worse than no translation")
    assert scores.loc[("debian-tags", 0.1), "Untranslated"] > papers.loc["debian-tags", 0.1].max()
    page.says("With a few broad classes, DR is as good")
    assert (papers[RIDGE] - papers["DR.RidgeReg"])["news"].abs().max() < 2
    page.says("with the whole list kNN or Koster's Rocchio does better")
    better = papers[["CLNB.kNN", "Rocchio.terminology"]].max(axis=1) - papers[RIDGE]
    assert all(better[corpus, 1.0] > 1 for corpus in SCARCE)


def test_methods_are_compared_only_on_the_runs_that_all_have(page):
    """As when a reader has run a part of chapter 6, or none."""
    others = page.rows("methods")
    part = select(runs()["06_clnb"], dataset="news", language="fr", run=0)
    scores = advice.scores(part, others)
    adaptive = select(others, method="Adaptive", dataset="news", language="fr", run=0)
    assert list(scores["Adaptive"]) == pytest.approx(list(100 * adaptive["value"]))
    assert advice.scores(part[:0], others).empty and advice.scores(part, others[:0]).empty
