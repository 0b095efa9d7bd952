import numpy as np

from cltc_book.claims import extension
from cltc_book.claims.verdict import CONTRADICTED
from cltc_lib.evaluation.results import mean, select
from cltc_lib.extension.ridge import ridge_map


def test_the_toy(page):
    sol, lluvia, tormenta, storm = np.array([[0, 1], [-1, 0], [-0.6, -0.8], [-0.6, 0.8]])
    mapped = storm @ ridge_map(np.eye(2), np.array([sol, lluvia]), penalty=1.0)
    length = np.linalg.norm(mapped)
    page.says(f"which has length ${length:.1f}$")
    page.says(f"/ {length:.1f} = {mapped @ tormenta / length:.2f}$. The runner-up")
    page.says(f"The runner-up is *lluvia*, at ${mapped @ lluvia / length:.1f}$")


def test_the_score_of_guessing(page):
    chance = sum(1 / rank for rank in range(1, 6)) / 101
    page.says(f"Guessing scores about ${chance:.2f}$")
    page.says(f"guessing gives {chance:.2f}")
    page.says(f"about {chance:.2f} for guessing", on="02_embeddings")
    page.says("ranks translations far better than chance")
    assert page.rows("curves").groupby(["language", "fraction"])["value"].mean().min() > 5 * chance


def test_the_wrong_guesses(page):
    guesses = page.table("guesses").set_index("word")["best guesses"].str.split(", ")
    page.says("(*sister* for *fille*) and even opposites (*female* for *mâle*)")
    assert "sister" in guesses["fille"] and "female" in guesses["mâle"]


def test_the_curves_rise(page):
    runs = page.rows("curves")
    least = select(runs, fraction=0.01)
    page.says(f"about {least['pairs'].mean():.0f} training pairs, MAP@5 averages {mean(least):.2f}")
    page.says(f"With all of it, MAP@5 averages {mean(runs, fraction=1.0):.2f}")
    page.says("Our curves rise instead")
    page.says("More pairs make a better map")
    assert (np.diff(runs.pivot_table("value", "language", "fraction")) > 0).all()


def test_the_papers_claim_is_contradicted(page):
    claims = extension.claims({page.name: page.store.runs()})
    (claim,) = [each for each in claims if each.key == "ridge-declines"]
    gain = -100 * claim.overall.mean
    page.says(f"falling curves do not come back: the whole dictionary scores {gain:.0f} [points]")
    assert claim.verdict == CONTRADICTED


def test_the_penalty_matters_most_with_a_tenth(page):
    scores = page.rows("penalty").pivot_table("value", "variant", "fraction")
    ranges = scores.max() - scores.min()
    page.says(f"most with a tenth of the dictionary, where it moves MAP@5 by {ranges[0.1]:.2f}")
    assert ranges.idxmax() == 0.1


def test_tuning_gains_nothing(page):
    scores = page.rows("tuned").pivot_table("value", "fraction", "variant")
    gains = scores["tuned"] - scores[""]
    page.says(f"gains nothing: the test score changes by {gains.mean():+.3f} on average")
    page.says("The loss comes from the smallest sample")
    assert gains[0.01] < gains.mean() < 0 and gains.drop(0.01).abs().max() < 0.005


def test_the_stricter_tests(page):
    by_pair, by_word = page.rows("strict"), page.rows("by-word")
    usual, unseen = (rows.groupby("test")["value"].mean() for rows in (by_pair, by_word))
    page.says(f"the paper's test gives {usual['random negatives']:.2f}")
    page.says(f"the split by word gives {unseen['random negatives']:.2f}")
    page.says("this experiment has four samples and they have ten")
    assert (by_pair["run"].nunique(), page.rows("curves")["run"].nunique()) == (4, 10)
    page.says(f"by word changes the score by {unseen['per-pair'] - usual['per-pair']:+.3f}")
    page.says(f"Dictionary negatives bring the score to {usual['dictionary negatives']:.2f}")


def test_the_first_guess_is_more_often_wrong(page):
    exact = select(page.rows("by-word"), test="all words").groupby("language")["value"].mean()
    page.says(f"{exact.mean():.0%} of unseen words, and in Chinese for only {exact['zh']:.0%}")
    page.says(f"is an easy test. Among all words, the first guess is right for {exact.mean():.0%}")
    assert exact.idxmin() == "zh" and exact.mean() < 0.5
