from functools import cache

import pytest

from cltc_book import tuning
from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_book.chapters import in_use
from cltc_book.chapters.low_resource import by_language, interval, lead
from cltc_book.findings import headline
from cltc_book.reported import published
from cltc_lib.datasets import SIB200
from cltc_lib.evaluation.results import mean, select

RUNS = headline.with_summaries(Store(sources.STORED, "11_adaptive_tested").runs())
MEANS = 100 * RUNS.groupby(["collection", "series"])["value"].mean()
RIVAL = "LaBSE, gloss"
LEVEL = ["SIB-200, others, sample", "NusaX", "News, sample", "Tweets, sample"]


def accuracy(collection, without=""):
    return MEANS[collection, f"Adaptive, no {without}" if without else "Adaptive"]


def gain(collection, of):
    return accuracy(collection) - accuracy(collection, without=of)


@cache
def ahead(collection):
    return lead(RUNS, collection, "Adaptive", RIVAL)


@pytest.fixture
def less(page):
    return 100 * page.rows("less").pivot_table("value", "collection", "title")


def test_what_self_training_and_the_word_list_add(page):
    page.says(f"It adds {gain('INJONGO', 'self-training'):.0f} [points]")
    page.says(f"on the intents and {gain('News', 'self-training'):.0f} on the news")
    page.says(f"but only {gain('SIB-200, others', 'self-training'):.1f} on the fifty other")
    assert select(RUNS, collection="SIB-200, others")["language"].nunique() == 50
    page.says(f"names do its work and it adds {gain('News', 'dictionary'):.1f}.")
    assert [name for name in headline.SETS if gain(name, "dictionary") < 5] == ["News"]


def test_passages_apart(page):
    names = "SIB-200", "SIB-200, passages apart"
    official, apart = (accuracy(name, without="self-training") for name in names)
    page.says(f"model alone falls from {official:.1f}% to {apart:.1f}%. Adaptive does not fall")
    assert apart < official and accuracy(names[1]) >= accuracy(names[0])


def test_it_fails_on_tweets(page):
    guess = 100 * select(RUNS, collection="Tweets")["commonest"].mean()
    page.says(f"Its {accuracy('Tweets'):.0f}% is hardly better than the {guess:.0f}%")
    assert 0 <= accuracy("Tweets") - guess < 2


def test_uneven_collections(page):
    *nine, ten = headline.UNEVEN
    page.says(f"nine kinds of collection Adaptive averages {sum(map(accuracy, nine)) / 9:.0f}%")
    page.says("on each of them it beats the translated model alone")
    assert len(nine) == 9 and min(gain(name, "self-training") for name in nine) > 0
    worst = select(RUNS, collection=nine, series="Adaptive").nsmallest(1, "value").iloc[0]
    page.says(f"worst runs, down to {worst['value']:.0%}")
    page.says("now and then on a collection of one class")
    assert worst["collection"].endswith("one class")
    page.says(f"hard for the same reason, at {accuracy(ten):.0f}%")
    assert accuracy(ten) < accuracy("INJONGO")


def test_mixed_collections(page):
    page.says("Other languages and copies cost nothing")
    rows = select(RUNS[RUNS["language"] != "fra"], series="Adaptive")
    for name in headline.MIXED:
        clean = name.rpartition(", ")[0]
        assert mean(rows, collection=name) == pytest.approx(mean(rows, collection=clean), abs=1e-3)


def test_neither_method_wins_everywhere(page):
    page.says(f"Adaptive leads by {100 * ahead('SIB-200').mean:.0f} points on SIB-200's ten")
    page.says("by more on their uneven collections")
    assert ahead("SIB-200, uneven").mean > ahead("SIB-200").mean > ahead("SIB-200").low > 0
    page.says(f"LaBSE leads by {-100 * ahead('INJONGO').mean:.0f} on the intents")
    assert ahead("INJONGO").high < 0
    page.says(f"they are level, and that includes {ahead(LEVEL[0]).n} further languages")
    assert all(ahead(name).low < 0 < ahead(name).high for name in LEVEL)


def test_how_far_adaptive_was_tuned(page):
    page.says("chose twelve constants for Adaptive")
    assert len(tuning.STEPS) == 12
    page.says("nine of them helped to tune Adaptive")
    assert len(set(tuning._SIB_LANGUAGES) & set(SIB200)) == 9


def test_together_they_are_best(page):
    page.says("On every ordinary collection the two together are best")
    best = {MEANS[name].idxmax() for name in ["SIB-200", "INJONGO", *LEVEL]}
    assert best == {"Adaptive, with LaBSE"}


def test_with_less_to_go_on(page, less):
    whole, sentences = accuracy("SIB-200"), less["SIB-200"]
    no_model, no_text = sentences[["no English model", "no unlabelled text"]]
    page.says(f"falls from {whole:.0f}% to {no_model:.0f}% without the English encoders")
    page.says(f"and to {no_text:.0f}% without unlabelled text.")
    assert max(no_model, no_text) < whole
    losses = accuracy("News") - less["News"]
    page.says(f"most on its own text, without which it loses {losses.max():.0f} points")
    assert losses.idxmax() == "no unlabelled text"
    page.says(f"A list of 50 words costs it only {losses['50 words']:.0f}.")
    assert losses["50 words"] < 3


def test_the_price_of_estimating_the_shares(page, less):
    sib, nusax = (less.loc["even shares assumed", x] - accuracy(x) for x in ("SIB-200", "NusaX"))
    page.says(f"even shares does {sib:.1f} points better on SIB-200 and {nusax:.1f} on NusaX")
    assert min(sib, nusax) > 0


def test_beside_published_systems(page, less):
    theirs = 100 * published.accuracies()
    leads = less.loc["no unlabelled text"] - theirs.groupby(level=0).max()
    page.says(f"leads the best of them by {leads['SIB-200']:.0f} points on SIB-200")
    ours = interval(by_language(select(RUNS, collection="no unlabelled text", title="SIB-200")))
    luck = 100 * (ours.mean - ours.low)
    page.says(f"more than the luck of so small a test set, about {luck:.0f} points")
    assert leads["SIB-200"] > luck
    page.says(f"is {-leads['NusaX']:.0f} points behind on NusaX, and {-leads['INJONGO']:.0f} on")
    assert leads[["NusaX", "INJONGO"]].max() < 0
    page.says("stays behind the best system on NusaX and the prompted language models")
    assert accuracy("NusaX") < theirs["NusaX"].max()
    assert accuracy("INJONGO") < theirs["INJONGO"].min()


@pytest.fixture
def new(page):
    """Accuracy by series, set and the number of documents read."""
    rows = page.rows("new")
    rows["read"] = rows["collection"].map(headline.NEW)
    return 100 * rows.pivot_table("value", ["series", "title"], "read")


def test_what_a_little_text_does(page, new):
    ours = new.loc["Adaptive"]
    gains = ours[[30, 100]].sub(ours[0], axis=0)
    page.says("helps the intents and the news, and hardly moves SIB-200")
    assert (gains.loc[["INJONGO", "News"]] > 1).all(axis=None)
    assert gains.loc["SIB-200"].abs().max() < 2
    page.says(f"30 documents cost NusaX {-gains.loc['NusaX', 30]:.1f} points")
    assert gains.stack().idxmin() == ("NusaX", 30)
    rows = select(page.rows("new"), series="Adaptive")
    each = 100 * rows.pivot_table("value", ["title", "language"], "collection")
    worst = (each["new documents, 0 read"] - each.min(axis=1)).max()
    page.says(f"the worst loss in any one language is {worst:.1f}.")
    trusting = new.loc["Adaptive, full trust", "NusaX"]
    page.says(f"the same 30 documents would cost NusaX {trusting[0] - trusting[30]:.1f}.")


def test_the_steps_for_new_documents(page, new):
    ablations = ["Adaptive, no borrowing", "Adaptive, full trust"]
    means = new.mean(axis=1).groupby("series").mean()
    borrowing, trust = means["Adaptive"] - means[ablations]
    page.says(f"borrowing adds {borrowing:.1f} points, and the limit on trust adds {trust:.1f}.")
    assert min(borrowing, trust) > 1
    after_100 = new[100].unstack("series")
    better = after_100[ablations].sub(after_100["Adaptive"], axis=0)
    page.says(f"both ablations do better than the default, by up to {better.max(axis=None):.1f}")
    assert (better.loc["News"] > 0).all() and (better.drop("News") < 0).all(axis=None)


def test_training_again_is_a_gain(page, new):
    gains = {name: accuracy(name) - before for name, before in new.loc["Adaptive", 100].items()}
    page.says(f"gains {gains['SIB-200']:.0f} points on SIB-200 and {gains['INJONGO']:.0f} on")
    assert min(gains.values()) > 0


def test_shared_wording(page):
    table = 100 * page.rows("wording").pivot_table("value", "collection", "series")
    footers = table.loc[in_use.NO_FOOTER] - table.loc[[in_use.ENGLISH_FOOTER, in_use.OWN_FOOTER]]
    receipts = table.loc[in_use.NO_RECEIPTS] - table.loc[in_use.WITH_RECEIPTS]
    bare = "Adaptive, nothing set aside"
    page.says(f"carry it lose up to {footers[bare].max():.0f} points")
    page.says(f"The receipts cost the sentences beside them {receipts[bare]:.0f}.")
    worst = max(footers["Adaptive"].max(), receipts["Adaptive"])
    page.says("no case loses as much as a tenth of a point")
    assert worst < 0.1 and min(footers[bare].min(), receipts[bare]) > 10
    page.says("the same footer of seventeen words")
    assert len(in_use.FOOTER.split()) == 17


def test_numbers_and_a_second_script(page):
    scores = 100 * page.rows("awkward").set_index(["collection", "series"])["value"]
    apart, as_one = scores["Lingala news"][["Adaptive, numbers apart", "Adaptive"]]
    page.says(f"Lingala news from {apart:.0f}% to {as_one:.0f}%. **That figure is not held out.**")
    assert as_one > apart
    script = scores["second script"]
    page.says(f"script scores {script['Adaptive']:.0f}%, as it does with no self-training")
    assert script["Adaptive"] == pytest.approx(script["Adaptive, no self-training"], abs=0.5)
    page.says(f"bring it down to {script['Adaptive, learnt weights for all']:.0f}%")
    assert script.idxmin() == "Adaptive, learnt weights for all"


@pytest.fixture
def by_text(page):
    """Each run's macro-F1 in Bashkir, by the words behind its vectors."""
    rows = select(page.rows("vectors"), metric="macro_f1")
    rows["split"] = rows["apart"].map({False: "official", True: "apart"})
    return 100 * rows.pivot_table("value", ["series", "fraction", "split", "run"], "words")


def mean_gains(scores):
    return scores.sub(scores[0], axis=0).drop(columns=0).groupby(["fraction", "split"]).mean()


def test_what_good_vectors_add(page, by_text):
    ours = by_text.loc["Adaptive"]
    tenth, whole = (mean_gains(ours).loc[share, 5_000_000] for share in (0.1, 1.0))
    before = ours.loc[0.1, 0].groupby("split").mean()
    page.says(f"add {tenth['official']:.1f} points on the official split and {tenth['apart']:.1f}")
    page.says(f"scores {before['official']:.0f} and {before['apart']:.0f} without them")
    page.says(f"add {whole['official']:.1f} on the official split, but only {whole['apart']:.1f}")
    page.says("they help a short list, as Xu et al. found, and we have not shown")
    assert tenth.min() > 5 and abs(whole["apart"]) < 1
    runs = (ours[5_000_000] - ours[0])[0.1, "apart"]
    page.says(f"its gains reach from {runs.min():.0f} to {runs.max():.0f}.")


def test_where_harm_begins(page, by_text):
    checked = mean_gains(by_text.loc["Adaptive"])
    unchecked = mean_gains(by_text.loc["Adaptive, vectors unchecked"])
    page.says("Harm begins below two million words")
    small = checked.columns < 2_000_000
    assert list(unchecked.loc[(0.1, "apart")] < 0) == list(small)
    assert (unchecked.loc[:, ~small] > 0).all(axis=None)
    least = -unchecked.loc[0.1, 250_000]
    page.says(f"lose {least['apart']:.0f} points there, and {least['official']:.0f} on the")
    page.says("The check drops all those vectors")
    assert (checked.loc[0.1].loc[:, small] == 0).all(axis=None)
    forgone = unchecked.loc[(0.1, "official"), 1_000_000]
    page.says(f"it forgoes {forgone:.0f} points at one million words")
    page.says(f"lets through a loss of {-checked.min(axis=None):.1f} with the whole list")
    assert forgone > 0 and checked.min(axis=1).idxmin() == (1.0, "apart")


def test_several_labels(page):
    page.says("The word list adds more in Chinese than in Spanish")
    scores = page.rows("tags").pivot_table("value", ["language", "metric"], "series")
    gains = scores["Adaptive"] - scores["Adaptive, no dictionary"]
    assert (gains["zh"] > gains["es"]).all()
