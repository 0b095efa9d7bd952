"""Each written finding, beside the check that the stored run bears it out.

A test fails if its sentence has left the page, or if a new stored run no longer supports it. Either
way, read the page again. What a chapter says of its own figures is checked by ``chapter.expect``.
"""

from collections import Counter
from functools import cache

import pytest

from cltc_book.building import sources
from cltc_book.building.store import Store, read_frame
from cltc_book.chapters.low_resource import lead
from cltc_book.claims.verdict import CONTRADICTED, DEPENDS, HOLDS, INCONCLUSIVE, NOT_TESTABLE
from cltc_book.findings import advice, headline
from cltc_book.findings.verdicts import further_claims, judge, main_claims, stored_runs
from cltc_book.reported import published
from cltc_lib.evaluation.intervals import pooled
from cltc_lib.evaluation.results import mean, select

RUNS = stored_runs()
CLAIMS = {claim.key: claim for claim in judge(RUNS)}
SIMULATED = ["news", "debian-tags", "esco"]
SCARCE = ["disaster", "masakhanews", "sib200"]
ARTICLE = "replication"


def says(page, sentence):
    path = sources.ROOT / page if page.endswith(".md") else sources.notebook_path(page)
    return sentence in " ".join(path.read_text("utf-8").replace("\n# ", " ").split())


def verdicts(*keys):
    return {CLAIMS[key].verdict for key in keys}


def on(key):
    return {corpus: CLAIMS[key].verdict_on(corpus) for corpus in CLAIMS[key].evidence}


def effects(key, corpora=None):
    claim = CLAIMS[key]
    return [100 * claim.evidence[corpus].mean for corpus in corpora or claim.counted]


@cache
def article_rows(name):
    return read_frame(Store(sources.STORED, ARTICLE).frames / f"{name}.csv")


def gains(first, second, change):
    found = pooled(article_rows("changes"), {"method": first}, {"method": second}, variant=change)
    return {corpus: 100 * estimate.mean for corpus, estimate in found.items()}


@pytest.mark.parametrize("page", [ARTICLE, "index", "README.md"])
def test_the_count_of_verdicts(page):
    assert says(page, "nine main claims") and says(page, "five hold")
    assert says(page, "none is contradicted")
    counted = Counter(claim.verdict for claim in main_claims(list(CLAIMS.values())))
    assert counted == {HOLDS: 5, DEPENDS: 1, INCONCLUSIVE: 2, NOT_TESTABLE: 1}


def test_extension_works_on_every_corpus():
    assert says(ARTICLE, "it gains on all three corpora")
    assert says("06_clnb", "central claim holds on all three corpora")
    assert verdicts("whole-dictionary", "extenders") == {HOLDS}
    assert {on("whole-dictionary")[corpus] for corpus in SIMULATED} == {HOLDS}
    claim = CLAIMS["whole-dictionary"]
    assert claim.overall.low < claim.paper < claim.overall.high


def test_extension_needs_good_vectors():
    assert says(ARTICLE, "extending a whole word list gains next to nothing")
    assert says(ARTICLE, "noise turns the gain into a loss on every corpus, and nothing else does")
    assert says("index", "only with good word vectors")
    assert max(effects("whole-dictionary", SCARCE)) < 3
    for change in article_rows("changes")["variant"].unique():
        found = gains("CLNB.RidgeReg", "DictOnly", change)
        assert [gain < 0 for gain in found.values()] == [change == "noisy vectors"] * 3


def test_a_tenth_of_the_dictionary():
    assert says(ARTICLE, "the tenth comes within a few points of the whole")
    assert says("06_clnb", "holds only on ESCO")
    assert [corpus for corpus, x in on("small-dictionary").items() if x == HOLDS] == ["esco"]
    assert min(effects("small-dictionary")) > -3
    assert max(effects("lead-when-small")) < 0


def test_the_smoothing_decides_debian():
    assert says(ARTICLE, "extension then gains nothing on Debian")
    sides = {"method": "CLNB.RidgeReg"}, {"method": "DictOnly"}
    gain = pooled(RUNS["06_clnb"], *sides, variant="Laplace", metric="macro_f1")["debian-tags"]
    assert gain.mean < 0


def test_shared_strings_hide_the_gain_of_translation():
    assert says(ARTICLE, "Shared strings decide whether translation seems to help")
    before, after = (gains("DictOnly", "Untranslated", x) for x in ("", "no shared strings"))
    assert before["debian-tags"] < 5 < 15 < after["debian-tags"]


def test_the_rivals_of_clnb():
    assert says(ARTICLE, "far more than the paper claims")
    assert says("07_clmm_dr", "by far less than on Reuters, and not at all on the news")
    assert says("07_clmm_dr", "about right on ESCO") and says("07_clmm_dr", "fails on the news")
    assert verdicts("mixture-model", "beats-dr") == {HOLDS}
    assert CLAIMS["mixture-model"].overall.low > CLAIMS["mixture-model"].paper
    assert CLAIMS["beats-dr"].overall.high < CLAIMS["beats-dr"].paper / 2
    assert abs(effects("beats-dr", ["news"])[0]) < 1
    assert CLAIMS["clmm-speed"].evidence["esco"].mean > 2
    assert on("clmm-speed")["news"] == CONTRADICTED


def test_the_contradicted_claims():
    assert says(ARTICLE, "Two of them are contradicted")
    further = further_claims(list(CLAIMS.values()))
    contradicted = {claim.key for claim in further if claim.verdict == CONTRADICTED}
    assert contradicted == {"ridge-declines", "clmm-extended"}


def test_translps_lead_rests_on_the_test():
    assert says(ARTICLE, "not when the wrong answers are dictionary words too")
    assert says("04_translp", "Both halves of the crossing come back")
    assert verdicts("ridge-when-small", "translp-when-large") == {HOLDS}
    stricter = ["dictionary, listed negatives", "dictionary, P@1"]
    assert max(effects("translp-when-large", stricter)) < 1


def test_kosters_claims_on_training():
    assert says(ARTICLE, "Koster's claims about training hold")
    assert says("08_winnow_rocchio", "point the right way on every corpus")
    assert verdicts("word-forms", "polylingual") == {HOLDS}
    assert verdicts("rocchio-confused", "winnow-beats-rocchio") == {INCONCLUSIVE}
    assert min(effects("rocchio-confused") + effects("winnow-beats-rocchio")) > 0


def test_kosters_claims_on_translation():
    assert says(ARTICLE, "His claims about translation stay open")
    assert says(ARTICLE, "The other corpora point the same way")
    assert says("09_profile_translation", "Every one of these claims is inconclusive")
    keys = [key for key, claim in CLAIMS.items() if claim.chapter.startswith("09")]
    assert verdicts(*keys) == {INCONCLUSIVE}
    assert max(effects("terminology", CLAIMS["terminology"].evidence)) < -2
    assert [corpus for corpus, x in on("terminology").items() if x == CONTRADICTED] == ["news"]
    assert abs(CLAIMS["profile"].overall.mean - CLAIMS["profile"].paper) < 0.03
    assert {on("thresholds")[corpus] for corpus in ("news", "debian-sections")} == {HOLDS}


def test_which_method_when():
    assert says(ARTICLE, "CLNB.RidgeReg is the safe choice")
    assert says(ARTICLE, "Adaptive is ahead in every row")
    scores = advice.scores(RUNS["06_clnb"], article_rows("methods"))
    assert scores.shape == (12, 15) and set(scores.idxmax(axis=1)) == {"Adaptive"}
    papers = scores.drop(columns=["Adaptive", "Untranslated"])
    behind = papers.max(axis=1) - papers["CLNB.RidgeReg"]
    assert behind[SIMULATED].max() < 3
    assert all(behind[corpus, 1.0] > 1 for corpus in SCARCE)
    assert scores.loc[("debian-tags", 0.1), "Untranslated"] > papers.loc["debian-tags", 0.1].max()


@pytest.mark.parametrize("page", ["index", "README.md"])
def test_adaptive_and_its_rival(page):
    assert says(page, "ahead of LaBSE on the topics of sentences")
    assert says(page, "level on sentiment (NusaX) and on news, and behind on the intents")
    assert says(page, "no method beats always naming the commonest class")
    runs = headline.with_summaries(RUNS["11_adaptive_tested"])
    leads = {name: lead(runs, name, "Adaptive", "LaBSE, gloss") for name in headline.CONTESTED}
    assert leads["SIB-200, uneven"].mean > leads["SIB-200"].mean > leads["SIB-200"].low > 0
    assert all(leads[name].low < 0 < leads[name].high for name in ("NusaX", "News, sample"))
    assert leads["INJONGO"].high < 0
    tweets = select(runs, collection="Tweets, sample")
    assert tweets.groupby("series")["value"].mean().max() < tweets["commonest"].mean()


def test_the_readmes_limits():
    runs, best = RUNS["11_adaptive_tested"], published.accuracies().groupby(level=0).max()
    bare = 100 * mean(runs, collection="no unlabelled text", title="SIB-200")
    assert says("README.md", f"scores {bare:.0f} on SIB-200")
    assert says("README.md", f"best published {100 * best['SIB-200']:.0f}")
    assert says("README.md", "Published systems beat it on NusaX and INJONGO")
    assert all(mean(runs, collection=x, series="Adaptive") < best[x] for x in ("NusaX", "INJONGO"))
