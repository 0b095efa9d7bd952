from cltc_book.reported import xu
from cltc_lib.evaluation.results import mean, select

HONEST, LEAKY = "original held out", "original trained on"


def test_the_corpora(page):
    corpora = page.table("corpora")
    news, others = corpora.loc["News"], corpora.drop(index="News", level=0)
    page.says(f"some {round(corpora.loc['ESCO', 'Documents'].mean(), -2):,.0f} occupations")
    page.says("mapped to one of five common classes")
    page.says("The news has long documents, but few of them and few classes")
    assert set(news["Classes"]) == {5}
    assert news["Median words"].min() > 4 * others["Median words"].max()
    assert news["Documents"].max() < others["Documents"].median() / 4
    page.says("The other two have Reuters' many overlapping classes")
    assert others["Classes"].min() > 15 and others["Labels each"].min() > 2
    page.says("The paper had many times our number of documents")
    assert xu.corpora()["documents"].drop("en").min() > 3 * corpora["Documents"].max()


def test_most_classes_are_rare(page):
    shares = page.table("categories")
    largest = shares.loc[shares["value"].idxmax()]
    page.says(f"one of Debian's tags, holds {largest['value']:.0%} of its corpus")
    page.says(f"the median class only {shares['value'].median():.0%}")
    assert largest["dataset"] == "debian-tags" and shares["value"].median() < 0.1


def test_shared_strings_help_and_the_leak_helps_more(page):
    accuracy = page.rows("leak").pivot_table("value", "language", "variant")
    honest, leaky = accuracy[HONEST], accuracy[LEAKY]
    page.says(f"in every language, on average from {honest.mean():.2f} to {leaky.mean():.2f}")
    assert (leaky > honest).all()
    page.says("several times the one in twelve of a blind guess")
    assert honest.min() > 3 / 12


def test_the_colleagues_accuracy(page):
    french = select(page.rows("leak"), language="fr")
    honest, leaky = mean(french, variant=HONEST), mean(french, variant=LEAKY)
    reported = 3 / 5 * leaky + 2 / 5 * honest
    page.says(f"she would report about {reported:.2f}, where the honest score is {honest:.2f}")


def test_vectors_reach_further_than_the_dictionary(page):
    reach = page.table("coverage")
    listed = select(reach, tokens="in the sample").groupby("fraction")["value"].mean()
    ceiling = mean(reach, tokens="has a vector")
    page.says(f"of {reach['pairs'].mean():,.0f} pairs on average, covers {listed[1.0]:.0%} of")
    page.says(f"a hundredth of it covers {listed[0.01]:.0%}")
    page.says(f"But {ceiling:.0%} of the tokens have a word vector")
    page.says("Even a whole dictionary leaves much of a text unread")
    assert listed[1.0] < 2 / 3 and ceiling > listed[1.0] + 0.2
