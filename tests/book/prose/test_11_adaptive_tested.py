from functools import cache

import pytest

from cltc_book import tuning
from cltc_book.building import sources
from cltc_book.building.store import Store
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
    unread = sentences["test documents not read"]
    page.says(f"falls from {whole:.0f}% to {no_model:.0f}% without the English encoders")
    page.says(f"and to {no_text:.0f}% without unlabelled text. It falls further, to {unread:.0f}%")
    assert max(no_model, no_text) < whole and unread < no_text
    page.says("The news needs almost nothing but its own text")
    losses = accuracy("News") - less["News"]
    assert list(losses[losses > 3].index) == ["no unlabelled text"]


def test_the_price_of_estimating_the_shares(page, less):
    page.says("even shares does a point or two better on SIB-200 and NusaX")
    for name in "SIB-200", "NusaX":
        assert 0.5 < less.loc["even shares assumed", name] - accuracy(name) < 2.5


def test_beside_published_systems(page, less):
    theirs = 100 * published.accuracies()
    leads = less.loc["no unlabelled text"] - theirs.groupby(level=0).max()
    page.says(f"its lead of {leads['SIB-200']:.0f} points is within the luck")
    ours = interval(by_language(select(RUNS, collection="no unlabelled text", title="SIB-200")))
    assert 0 < leads["SIB-200"] < 100 * (ours.mean - ours.low)
    page.says("well behind on the other two")
    assert leads[["NusaX", "INJONGO"]].max() < -5
    page.says("stays behind the best system on NusaX and the prompted language models")
    assert accuracy("NusaX") < theirs["NusaX"].max()
    assert accuracy("INJONGO") < theirs["INJONGO"].min()


def test_several_labels(page):
    page.says("The word list adds more in Chinese than in Spanish")
    scores = page.rows("tags").pivot_table("value", ["language", "metric"], "series")
    gains = scores["Adaptive"] - scores["Adaptive, no dictionary"]
    assert (gains["zh"] > gains["es"]).all()
