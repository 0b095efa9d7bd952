import pytest

ORDERS = ["suggested", "frequent", "random"]
AMOUNTS = ["0 suggested words", "100 suggested words", "whole list"]


@pytest.fixture
def means(page):
    return 100 * page.rows("words").pivot_table("value", "variant", "dataset")


def hidden(*variants):
    return [f"{variant}, shared strings hidden" for variant in variants]


def test_the_text_as_written(page, means):
    none, _, whole = means.loc[AMOUNTS, "masakhanews"]
    page.says(f"Adaptive labels {none:.0f}% of the articles correctly, and the whole word list")
    page.says(f"adds only {whole - none:.0f} points")
    assert whole - none < 0.25 * (means.loc[AMOUNTS[2]] - means.loc[AMOUNTS[0]])["sib200"]
    none, some, whole = means.loc[AMOUNTS, "sib200"]
    page.says(f"from {none:.0f}% with no words to {some:.0f}% with 100, and to {whole:.0f}% with")
    assert none < some < whole


def test_with_shared_strings_hidden(page, means):
    none, some, whole = means.loc[hidden(*AMOUNTS), "masakhanews"]
    page.says(f"from {none:.0f}% with none to {some:.0f}% with 100, against {whole:.0f}%")
    page.says("a hundred such words go most of the way. Sentences need many more")
    assert some - none > 0.75 * (whole - none)
    none, some, whole = means.loc[hidden(*AMOUNTS), "sib200"]
    page.says(f"reach only {some:.0f}%, and need the whole list for {whole:.0f}%")
    assert some - none < 0.5 * (whole - none)


def test_the_choice_matters_when_words_are_few(page, means):
    def by_order(budget, dataset):
        return means.loc[hidden(*(f"{budget} {order} words" for order in ORDERS)), dataset]

    chosen, *others = by_order(10, "masakhanews")
    page.says(f"10 suggested words label {chosen:.0f}% of the articles")
    page.says(f"frequent or random ones at most {max(others):.0f}%")
    assert chosen > max(others) + 20
    page.says("By a hundred words the frequent ones have caught up")
    chosen, frequent, _ = by_order(100, "masakhanews")
    assert frequent > chosen - 1
    page.says("On sentences the order matters less")
    leads = []
    for budget in page.store.facts()["parameters"]["budgets"]:
        chosen, *others = by_order(budget, "sib200")
        leads.append(chosen - max(others))
    page.says(f"the better of the other two orders by at most {max(leads):.0f} points")
    assert min(leads) > 0 and max(leads) < 10


def test_the_means_hide_a_wide_spread(page):
    rows = page.rows("words")
    page.says("Suggested words win in some languages and lose in others")
    variants = hidden(*(f"100 {order} words" for order in ORDERS))
    winners = rows.pivot_table("value", "language", "variant")[variants].idxmax(axis=1)
    assert set(winners == variants[0]) == {True, False}
    page.says("Each cell is one run")
    assert rows["run"].nunique() == 1


def test_the_first_suggestions(page):
    words = page.table("first-words").set_index("label").iloc[:, 0].str.split(", ")
    page.says("and none is a name")
    assert not {"nhs", "sunak", "rishi", "labour", "olympic", "musk"} & set(words.sum())
    page.says("*energy* and *rising* mark business")
    assert {"energy", "rising"} <= set(words["business"])
