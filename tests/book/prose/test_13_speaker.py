import pytest

from cltc_book.chapters.asking import along
from cltc_lib.evaluation.results import select


@pytest.fixture
def answers(page):
    rows = along(page.rows("answers"))
    return rows.pivot_table("value", ["metric", "dataset", "plan"], "x")


def test_answers_about_articles(page, answers):
    curves = answers.loc["accuracy", "masakhanews"]
    last = curves.columns.max()
    start = curves.loc["chosen questions", 0]
    chosen, random, alone = curves[last][["chosen questions", "random questions", "answers alone"]]
    page.says(f"{last} chosen answers lift accuracy from {start:.0f}% to {chosen:.0f}%")
    page.says(f"and random ones to {random:.0f}%")
    page.says(f"the answers alone reach {alone:.0f}%, and the English side is soon worth little")
    assert start < random < chosen < alone + 5


def test_answers_about_sentences(page, answers):
    curves = answers.loc["accuracy", "sib200"]
    start, first, *_, end = curves.loc["chosen questions"]
    page.says(f"take them from {start:.0f}% to {end:.0f}%, and the first ten cost")
    page.says(f"the first ten cost {start - first:.0f} points")
    assert first < start < end < start + 5
    page.says(f"the answers alone give {curves.loc['answers alone'].iloc[-1]:.0f}%")


def test_chosen_questions_do_best(page, answers):
    page.says("worth more that way than alone, and far more for short texts")
    ends = answers.loc["accuracy"].iloc[:, -1].unstack()
    assert set(ends.idxmax(axis=1)) == {"chosen questions"}
    gains = ends["chosen questions"] - ends["answers alone"]
    assert gains["sib200"] > 5 * gains["masakhanews"]


def test_ten_answers_repair_the_shares(page):
    errors = select(along(page.rows("shares")), metric="share error")
    each = errors.pivot_table("value", ["dataset", "language", "plan", "run"], "x")
    before, after, _ = each.nlargest(len(each) // 5, 0).mean()
    page.says(f"the error of the shares falls from {before:.0f}% to {after:.0f}%")
    assert after < before / 3
    page.says("The tweets' shares are no better after ten answers")
    gains = (each[0] - each[10]).groupby("dataset").mean()
    assert gains["afrisenti"] <= 0 < gains.drop("afrisenti").min()


def test_words_or_labels(page):
    curves = along(page.rows("minutes")).pivot_table("value", "x", ["dataset", "plan"])
    articles, sentences = curves["masakhanews"], curves["sib200"]
    page.says("words add nothing, while labels add much")
    gains = articles - articles.loc[0]
    assert gains["words"].max() < 1 and gains["labels"].loc[10:].min() > 5
    lead = sentences["words"] - sentences["labels"]
    page.says("within a point of each other for half an hour")
    page.says(f"After the whole hour words lead by {lead[60]:.0f} points")
    assert lead.loc[:30].abs().max() < 1 < lead[60]
    page.says("advice does at least as well as the better curve in both")
    for plans in articles, sentences:
        assert list(plans["advice"]) == pytest.approx(list(plans.max(axis=1)), abs=0.01)


def test_an_audit(page, answers):
    ends = answers.xs("chosen questions", level="plan").iloc[:, [0, -1]]
    articles, sentences = ends.loc["counted error", 0][["masakhanews", "sib200"]]
    page.says(f"is {articles:.0f} points out on articles, and {sentences:.0f} on sentences")
    page.says("brings that to about five, whatever the model")
    assert (abs(ends.loc["audited error"] - 5) < 1).all(axis=None)
    page.says("hold the truth more often than the 95% that they promise")
    assert (ends.loc["held"] > 95).all(axis=None)


def test_the_check_of_word_lists(page):
    page.says("The check makes no mistake here, even on sixty documents")
    given = select(page.rows("lists"), value=1)
    verdicts = set(zip(given["variant"].str.split().str[0], given["metric"], strict=True))
    assert verdicts == {("right", "agrees"), ("shuffled", "doubted")}
    assert given["variant"].str.endswith("60 documents").any()
