import numpy as np
import pytest

from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_book.claims import profiles
from cltc_book.claims.verdict import HOLDS, INCONCLUSIVE
from cltc_lib.classifiers.winnow import winnow_updates
from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.evaluation.results import select


@pytest.fixture(scope="module")
def claims():
    store = Store(sources.STORED, "08_winnow_rocchio")
    return {claim.key: claim for claim in profiles.claims({store.chapter: store.runs()})}


def accuracy(page, experiment, method, **where):
    """Points, with a row for each corpus and a column for each variant."""
    rows = select(page.rows(experiment), method=method, metric="accuracy", **where)
    return 100 * rows.pivot_table("value", "dataset", "variant")


def test_winnow_by_hand(page):
    toy = Corpus(["free chess game", "free game", "free mail server", "chess mail"])
    words = vocabulary(toy.tokens)
    documents, is_game = count(toy.tokens, words), np.array([[1], [1], [0], [0]], bool)
    start, scores = np.ones((2, len(words), 1)), []
    for seen in range(4):
        plus, minus = winnow_updates(start, documents, is_game, range(seen), 2.0, 0.5)
        scores.append((documents @ (plus - minus))[seen, 0])
    page.says(f"The first document scores {scores[0]:g}, a mistake")
    page.says(f"The second scores {scores[1]:g} and changes nothing")
    page.says(f"is not a game but scores {scores[2]:g} through *free*")
    page.says(f"= {scores[3]:g}$, which is low enough")
    weights = dict(zip(words, (plus - minus).ravel(), strict=True))
    assert weights["free"] == 0 < weights["chess"]


def test_the_form_of_the_words_hardly_matters(page, claims):
    forms = accuracy(page, "representations", "Winnow.mono").mean()
    gains = forms - forms["keywords"]
    page.says(f"lemmas gain Winnow {gains['lemmas']:.1f} [points]")
    page.says(f"phrases cost it {-gains['normalised']:.1f}.")
    page.says(f"the mean of the two, which is {100 * claims['word-forms'].overall.mean:.1f}.")
    page.says("The form of the words hardly matters. In")
    assert gains["normalised"] < 0 < gains["lemmas"] and np.ptp(forms) < 3


def test_winnow_leads_on_esco(page, claims):
    leads = {name: 100 * x.mean for name, x in claims["winnow-beats-rocchio"].evidence.items()}
    english, others = leads.pop("esco"), leads.pop("esco, other languages")
    page.says(f"Winnow leads by {english:.0f} points in English and by {others:.0f} in the other")
    page.says("about level where each document has one class")
    assert max(map(abs, leads.values())) < 3 < min(english, others)


def price_of_mixing(page, learner):
    scores = accuracy(page, "mixtures", f"{learner}.polylingual")
    return scores["separate"] - scores[""], scores["separate, uneven"] - scores["uneven"]


def test_mixing_costs_winnow_little(page):
    even, uneven = price_of_mixing(page, "Winnow")
    lost, gained = uneven["news"], -uneven["debian-sections"]
    page.says("on the even mixtures it is never a point behind")
    page.says(f"it loses {lost:.0f} points on the news and gains {gained:.0f} on Debian")
    assert even.max() < 1 and lost == uneven.max() and min(lost, gained) > 0
    assert abs(even.mean()) < 2 and abs(uneven.mean()) < 4


def test_unevenness_harms_rocchio(page, claims):
    even, uneven = price_of_mixing(page, "Rocchio")
    page.says(f"Rocchio loses {even.mean():.1f} points on average over the even mixtures, most of")
    page.says(f"it loses {uneven.mean():.0f}, and more than before on every corpus")
    assert even.mean() == pytest.approx(100 * claims["rocchio-confused"].overall.mean)
    assert even["news"] > even.sum() / 2 > 0 and (uneven > even).all()


def test_the_verdicts(page, claims):
    page.says("Both of Koster's main claims in this chapter hold")
    assert claims["word-forms"].verdict == claims["polylingual"].verdict == HOLDS
    page.says("point the right way on every corpus, but our corpora are too small to settle them")
    for claim in claims["rocchio-confused"], claims["winnow-beats-rocchio"]:
        assert claim.verdict == INCONCLUSIVE
        assert all(claim.evidence[corpus].mean > 0 for corpus in claim.counted)
