"""The opening page's findings on Adaptive, and the README's.

What the two say of the papers' claims is held in ``test_replication.py``.
"""

from functools import cache

from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_book.chapters.low_resource import lead
from cltc_book.findings import headline
from cltc_book.reported import published
from cltc_lib.evaluation.results import mean, select


@cache
def stored():
    return Store(sources.STORED, "11_adaptive_tested").runs()


def test_adaptive_and_its_rival(page):
    for name in ("index", "README.md"):
        page.says("ahead of LaBSE on the topics of sentences", on=name)
        page.says("level on sentiment (NusaX) and on news, and behind on the intents", on=name)
        page.says("no method beats always naming the commonest class", on=name)
    runs = headline.with_summaries(stored())
    leads = {name: lead(runs, name, "Adaptive", "LaBSE, gloss") for name in headline.CONTESTED}
    assert leads["SIB-200, uneven"].mean > leads["SIB-200"].mean > leads["SIB-200"].low > 0
    assert all(leads[name].low < 0 < leads[name].high for name in ("NusaX", "News, sample"))
    assert leads["INJONGO"].high < 0
    tweets = select(runs, collection="Tweets, sample")
    assert tweets.groupby("series")["value"].mean().max() < tweets["commonest"].mean()


def test_what_self_training_adds(page):
    most, least = (
        lead(stored(), name, "Adaptive", "Adaptive, no self-training")
        for name in ("INJONGO", "SIB-200, others")
    )
    page.says(
        f"{100 * most.mean:.0f} points on INJONGO, "
        f"but only {100 * least.mean:.1f} on SIB-200 in {least.n} further languages"
    )
    assert most.low > 0.1 and least.mean < 0.02


def test_new_documents(page):
    runs = headline.with_summaries(stored())
    read, new = (
        mean(runs, collection=name, series="Adaptive")
        for name in ("SIB-200", "SIB-200, new documents")
    )
    page.says(f"never read, Adaptive loses {100 * (read - new):.0f} points on SIB-200")
    page.says("does best on documents that it has read", on="README.md")
    assert read > new


def test_the_readmes_limits(page):
    runs, best = stored(), published.accuracies().groupby(level=0).max()
    bare = 100 * mean(runs, collection="no unlabelled text", title="SIB-200")
    page.says(f"scores {bare:.0f} on SIB-200", on="README.md")
    page.says(f"best published {100 * best['SIB-200']:.0f}", on="README.md")
    page.says("Published systems beat it on NusaX and INJONGO", on="README.md")
    assert all(mean(runs, collection=x, series="Adaptive") < best[x] for x in ("NusaX", "INJONGO"))
