import pandas as pd
import pytest

from cltc_book.claims.translation import claims
from cltc_lib.evaluation.results import rows

EXTENDED = ["CLNB.RidgeReg", "CLNB.TransLP", "CLNB.CCA", "CLNB.kNN"]


def made_up(scores, metric="micro_f1", sample=0, **key):
    """Rows in which every method is worse on later splits, so only paired gaps are steady."""
    key = {"dataset": "news", "language": "fr", "sample": sample, **key}
    return [
        row
        for method, score in scores.items()
        for n in range(5)
        for row in rows({metric: score * (1 - n / 20)}, method=method, run=n, split=n, **key)
    ]


def judged(opening, found, chapter="06_clnb"):
    every = claims({chapter: pd.DataFrame(found)} if found else {})
    (claim,) = (c for c in every if c.statement.startswith(opening))
    return claim


def test_with_no_runs_nothing_is_judged():
    assert {claim.verdict for claim in claims({})} == {"not run"}


@pytest.mark.parametrize(("knn", "verdict"), [(0.4, "holds"), (0.2, "contradicted")])
def test_a_claim_about_several_methods_rests_on_the_weakest(knn, verdict):
    scores = {"CLNB.RidgeReg": 0.6, "CLNB.TransLP": 0.5, "CLNB.kNN": knn, "DictOnly": 0.3}
    claim = judged("Extension by RidgeReg, TransLP", made_up(scores))
    assert claim.verdict == verdict
    assert claim.evidence["news"]["fr micro"].mean == pytest.approx(0.9 * (knn - 0.3))


def test_each_benchmark_has_its_verdict_and_variants_do_not_count():
    found = made_up({"CLNB.RidgeReg": 0.2, "DictOnly": 0.4}, dataset="debian-tags")
    found += made_up({"CLNB.RidgeReg": 0.5, "DictOnly": 0.4})
    found += made_up({"CLNB.RidgeReg": 0.0}, variant="demo")
    claim = judged("Extension by RidgeReg alone", found)
    assert (claim.verdict, claim.verdict_on("debian-tags")) == ("holds", "contradicted")
    assert "1 of 1 checks on news and 0 of 1 checks on debian-tags" in claim.remark


def test_the_papers_effect_comes_from_its_table():
    gaps = [0.104, 0.114, 0.076, 0.079, 0.275, 0.219, 0.228, 0.251]
    assert judged("Extension by RidgeReg alone", []).paper == pytest.approx(sum(gaps) / 8)
    assert judged("On a simpler task", []).paper == pytest.approx(0.005)
    assert judged("A tenth", []).paper is None


def test_samples_that_disagree_leave_a_claim_inconclusive():
    found = made_up({"DictOnly": 0.4})
    for sample, score in enumerate([0.3, 0.7, 0.5]):
        found += made_up({"CLNB.RidgeReg": score}, sample=sample, fraction=0.1)
    claim = judged("A tenth", found)
    assert (claim.effect("news").mean, claim.verdict) == (pytest.approx(0.09), "inconclusive")


def test_every_sample_is_averaged_with_the_whole_dictionary():
    found = made_up(dict(zip(EXTENDED, [0.9, 0.9, 0.3, 0.3], strict=True)))
    for sample in range(3):
        found += made_up(dict.fromkeys(EXTENDED, 0.2), sample=sample, fraction=0.1)
    assert judged("CLNB classifies", found).effect("news").mean == pytest.approx(0.9 * 0.3)


def test_the_lead_is_a_difference_of_means():
    small = made_up(dict(zip(EXTENDED, [0.5, 0.3, 0.1, 0.1], strict=True)), fraction=0.1)
    whole = made_up(dict(zip(EXTENDED, [0.6, 0.6, 0.6, 0.4], strict=True)))
    assert judged("The lead", small + whole).effect("news").mean == pytest.approx(0.9 * 0.2)


@pytest.mark.parametrize(("ratio", "verdict"), [(300, "holds"), (20, "contradicted")])
def test_speed_is_judged_as_a_ratio(ratio, verdict):
    found = made_up({"CLMM": ratio, "CLNB.RidgeReg": 1}, "seconds", variant="timed")
    assert judged("CLNB predicts", found, "07_clmm_dr").verdict == verdict
