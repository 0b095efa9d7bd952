from cltc_book.claims import profiles
from cltc_book.claims.verdict import CONTRADICTED, HOLDS, INCONCLUSIVE
from cltc_lib.evaluation.results import select

DEBIAN = "debian-sections"


def points(page, metric="accuracy"):
    """A row for each corpus, and a column for each series."""
    return 100 * select(page.store.runs(), metric=metric).pivot_table("value", "dataset", "series")


def test_translation_is_behind_training_in_the_language(page):
    scores = points(page)
    loss = scores["Winnow.mono"] - scores["Winnow.terminology"]
    page.says(f"training in the language: for Winnow by {loss.min():.0f} to {loss.max():.0f}")
    assert loss.min() > 0 and (scores["Rocchio.mono"] > scores["Rocchio.terminology"]).all()


def test_names_help_most_on_debian(page):
    scores = points(page)
    added = scores["Winnow.terminology"] - scores["Winnow.terminology, dictionary alone"]
    page.says(f"matters most on Debian, where it is worth {added[DEBIAN]:.0f} points")
    page.says(f"job titles together add only {added['esco']:.0f},")
    assert added.idxmax() == DEBIAN and 0 < added["esco"] < 4


def test_the_bootstrap_disappoints(page):
    scores = points(page)
    winnow, rocchio = (
        scores[f"{x}.profile"] - scores[f"{x}.bootstrap"] for x in ("Winnow", "Rocchio")
    )
    page.says(f"costs Winnow {winnow['esco']:.0f} points on ESCO and gains it less than one")
    page.says(f"it costs Rocchio {rocchio.min():.0f} to {rocchio.max():.0f}.")
    assert winnow["esco"] > 0 and winnow.drop("esco").between(-1, 0).all() and rocchio.min() > 0


def test_a_few_terms_do_only_on_debian(page):
    rows = select(page.rows("budgets"), metric="accuracy")
    curves = 100 * rows.pivot_table("value", ["dataset", "method"], "terms")
    commonest = 100 * page.table("commonest")["share"]

    debian = curves.loc[DEBIAN].mean()
    page.says(
        f"an accuracy of {debian[5]:.0f}% there, twenty give {debian[20]:.0f}%, and a thousand "
        f"{debian[1000]:.0f}%, where the commonest class has {commonest[DEBIAN]:.0f}%"
    )
    assert debian[1000] - debian[5] < 5 and debian[5] > 2 * commonest[DEBIAN]

    esco, winnow = curves.loc["esco"].mean(), curves.loc["esco", "Winnow.profile"]
    page.says(f"five terms only match the commonest class, with {commonest['esco']:.0f}%")
    page.says(f"Winnow needs 150 to reach {winnow[150]:.0f}%")
    assert abs(esco[5] - commonest["esco"]) < 1 and winnow[150] - winnow[20] > 5

    page.says(f"no number of terms beats the commonest class, with {commonest['news']:.0f}%")
    assert set(rows["language"]) == {"es"}
    assert (curves.loc["news"] < commonest["news"]).all(axis=None)


def test_only_labels_cure_the_thresholds(page):
    rejected, f1 = (
        points(page, metric).mean().rename(lambda name: name.removeprefix("Winnow.terminology, "))
        for metric in ("rejected", "multi_f1")
    )
    at_home, abroad = rejected["Winnow.mono, English"], rejected["dictionary alone"]
    page.says(f"no class to {at_home:.0f}% of English documents, and to {abroad:.0f}% of those")
    page.says("The verdict below has a smaller gap")
    assert rejected["Winnow.terminology"] < abroad
    page.says("Filtering alone hardly helps")
    assert rejected["filtered"] > at_home + 20 and abroad - rejected["filtered"] < 5
    page.says("Setting the thresholds again does help")
    page.says("Keeping function words makes things worse")
    assert f1["function words kept"] < f1["dictionary alone"] < f1["filtered and validated"]


def test_the_verdicts(page):
    judged = profiles.claims({page.name: page.store.runs()})
    claims = {claim.key: claim for claim in judged if claim.chapter == page.name}
    page.says("Every one of these claims is inconclusive")
    assert {claim.verdict for claim in claims.values()} == {INCONCLUSIVE}

    terminology = claims["terminology"]
    page.says("on all three corpora, though only on the news is that beyond doubt")
    assert [x.mean < -0.02 for x in terminology.evidence.values()] == [True] * 3
    assert [x for x in terminology.evidence if terminology.verdict_on(x) == CONTRADICTED] == [
        "news"
    ]

    page.says("The profile terms lose about as little as they did in the paper")
    assert abs(claims["profile"].overall.mean - claims["profile"].paper) < 0.03

    page.says("The thresholds fail as he describes on both corpora that are not counted")
    assert [claims["thresholds"].verdict_on(x) for x in claims["thresholds"].outside] == [HOLDS] * 2
