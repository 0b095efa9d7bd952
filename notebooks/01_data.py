# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # The data, and what stands in for the papers'
#
# Suppose that you have thousands of labelled English documents, and need a classifier for a language in which you have none. English is then the
# *source* language, and the other is the *target*. Both papers that this book follows bridge the gap with a word list. {cite:t}`xu2016` start from a short one and extend it with
# word vectors; {cite:t}`koster2003` asks how few translated terms will do. To test either you need three things: **labelled
# documents** in both languages (the target labels only for scoring), a **dictionary**, and **unlabelled text** to learn
# vectors from.
#
# We cannot use the papers' own. The Reuters news corpora RCV1 and RCV2 need a licence, and Koster's documents from the International Labour
# Organisation and Xu's Uzbek corpus are not public. This chapter introduces open stand-ins, real news and Debian's package descriptions, and asks how they differ, because those differences decide what a
# replication can mean. We will compare our results with the papers' *claims*, and never treat the numbers as if they were measured on the same data. Until {doc}`chapter 8 <08_winnow_rocchio>`, "the paper" means Xu et al.'s. You need only Python and a little linear algebra.

# %% tags=["parameters"]
# Target languages of the main benchmark.
languages = ["es", "fr", "de", "zh"]
# The main benchmark. Only news has the paper's four languages; chapter 10 lists the others'.
dataset = "news"  # choices: news,masakhanews,sib200,nusax,injongo
# Shares of the dictionary whose coverage is measured.
fractions = [0.01, 0.1, 0.25, 0.5, 0.75, 1.0]  # above: 0; max: 1
# Random samples of each share.
samples = 5  # min: 1; paper: 10
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# A folder with RCV1 and RCV2, to use in place of Debian's tags.
rcv = ""  # or: path
# Your own labelled English documents. Give all three files, for the one language in `languages`.
labelled_file = ""  # or: path
# Your own labelled target documents.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial
from itertools import chain, product

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.plotting import charts
from cltc_book.reported import xu
from cltc_lib import Benchmark, compare, datasets, load_benchmark
from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.datasets.news import SECTIONS
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.results import mean, select
from cltc_lib.evaluation.splits import Split, folds
from cltc_lib.text import tokenise

chapter = Chapter("01_data", globals())


# %% tags=["hide-input"]
def beside(ours: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    """Our table with the paper's rows for the same languages."""
    return pd.concat({"Ours": ours, "Xu et al.": paper.reindex(ours.index)}, axis=1)


# %% [markdown]
# ## Three documents and five pairs
#
# Every method in the book sees a document as a bag of words: how often each word occurs, with the order forgotten. Here are three
# model-written French documents.

# %%
french = Corpus(
    ["Un jeu de cartes", "Le jeu d’échecs, un jeu libre", "Un lecteur de courrier IMAP"],
    labels=[("game",), ("game",), ("mail",)],
    language="fr",
)
words = vocabulary(french.tokens)
counts = count(french.tokens, words)
pd.DataFrame(counts.toarray().astype(int), columns=words)

# %% [markdown]
# Each row is a document $x$, and $x_t$ is its count of the target word $t$. Each occurrence of a word is a *token*. **Rows are documents or words throughout this book.** Xu et
# al. put them in columns, so our equations are the transposes of theirs.
#
# The tokeniser has lowered the case and cut *d’échecs* in two. Corpora, dictionaries and vectors all go through the same one, since a word
# spelt differently in any of the three would be lost without a sign. It also cuts Chinese into words, in simplified characters, and brings Uzbek's two alphabets together.

# %%
tokenise("免費的國際象棋遊戲", "zh"), tokenise("Ўзбек tili, O‘zbek tili", "uz")

# %% [markdown]
# A dictionary is a matrix too. $Y$ has a row for each source word $s$ and a column for each target word $t$, and $Y_{st} = 1$ if the pair is
# listed.

# %%
pairs = [
    ("game", "jeu"),
    ("game", "gibier"),
    ("play", "jeu"),
    ("card", "carte"),
    ("mail", "courrier"),
]
dictionary = Dictionary.from_pairs(pairs)
pd.DataFrame(dictionary.weights.toarray().astype(int), dictionary.source, dictionary.target)

# %% [markdown] tags=["slide"]
# Two numbers describe it. The **branching factor** is the mean number of translations of a listed source word, here $5/4$. The
# **coverage** is the share of the target text's tokens that it can translate:
#
# $$
# \text{coverage} = \frac{\sum_x \sum_t x_t \, [\,t \text{ is listed}\,]}{\sum_x \sum_t x_t}.
# $$ (data-coverage)
#
# The square brackets are 1 if $Y_{st} > 0$ for some $s$, and 0 otherwise.


# %%
def covered(counts: Counter[str], words: Collection[str]) -> float:
    """The share of a text's tokens that are among these words."""
    return sum(counts[word] for word in words) / counts.total()


@cache
def frequencies(corpus: Corpus) -> Counter[str]:
    return Counter(chain.from_iterable(corpus.tokens))


print(f"{covered(frequencies(french), dictionary.target):.0%} of the tokens")

# %% [markdown]
# The example already holds the book's three difficulties. Most tokens have no entry. *Cartes* is missed although *carte* is listed,
# because dictionaries give base forms. And *gibier*, game that is hunted, is a correct translation in the wrong sense. There is one gift as
# well: *IMAP* needs no translating.
#
# ## The main benchmark: news
#
# Reuters is news, so our main benchmark is news too, in the paper's four languages: Spanish (es), French (fr), German (de) and Chinese (zh). The English articles, and the French, come from MasakhaNEWS; the other three
# sets have other makers, whom the page {doc}`credits` names. An article's label is the section in which its publisher put it. We map those sections to common classes and drop the rest.

# %%
mapping = {}
for code, classes in SECTIONS.items():
    mapping[code] = {name: section for section, name in classes.items()}
chapter.show(pd.DataFrame(mapping).drop(columns="en"), "Each publisher's section for each class.")

# %% [markdown]
# A `Benchmark` holds all that an experiment needs: the labelled `source` corpus, the `target` corpus, a `dictionary`, and word vectors. The library fetches the data on first use.
# With the parameter `dataset`, or with three files of your own, another benchmark takes the place of the news in this chapter's tables.


# %%
@cache
def main(code: str) -> Benchmark:
    if labelled_file or target_file or dictionary_file:
        files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
        return load_benchmark("own", code, **files)
    if dataset == "news":
        return load_benchmark("news", code, vectors=vectors, min_count=0)
    return load_benchmark(dataset, code)


def describe(load: Callable[[str], Benchmark], codes: list[str]) -> pd.DataFrame:
    table = {}
    for data in map(load, codes):
        table[data.language] = {
            "English documents": len(data.source),
            "documents": len(data.target),
            "categories": len(data.classes),
            "median words": round(np.median([len(words) for words in data.target.tokens])),
            "shared tokens": covered(frequencies(data.target), frequencies(data.source)),
        }
    return pd.DataFrame.from_dict(table, orient="index")


news = chapter.table("main", describe, main, languages)
chapter.show(
    news,
    "The main benchmark. Shared tokens are those whose spelling also occurs in the English documents.",
    digits=2,
)

# %% tags=["hide-input"]
chapter.glue(news_least=news["documents"].min(), news_most=news["documents"].max())
chapter.glue(news_length=news["median words"].median())

# %% [markdown]
# The target sets hold {glue:text}`news_least:,` to {glue:text}`news_most:,` documents, typically of {glue:text}`news_length:.0f` words. That is few, so experiments score many random parts of each set,
# and their intervals allow for the overlap between those parts. As in Reuters, no article translates another. Unlike Reuters, the sets come from different publishers, countries and years, and each article has one label.
#
# ## The second benchmark: Debian's package descriptions
#
# Debian describes each of its software packages in a paragraph or two of English. Volunteers have translated many of the descriptions, and
# have tagged packages by topic, with tags such as `game::board` and `works-with::audio`. That gives the same categories in every language,
# several to a document and arranged in a hierarchy, as in Reuters. It is the harder benchmark, and the one that still runs when GitHub cannot be reached.
# With a licence for Reuters, the parameter `rcv` puts the paper's own data in its place.
#
# We keep the tags that name a topic, and add their parents, so `game::board` implies `game`. A package with no such tag is unlabelled, not
# a negative example, and is left out. One program is often shipped as several packages with nearly the same description, so we take one
# document for each *source package*, Debian's name for the code that they are all built from. A category is kept for a language if it has at least
# 25 documents there.

# %%
studied = [code for code in languages if code in ("es", "fr", "de", "zh")] or ["fr"]


@cache
def second(code: str) -> Benchmark:
    if rcv:
        return load_benchmark("rcv", code, folder=rcv, vectors=vectors, min_count=0)
    return load_benchmark("debian-tags", code, vectors=vectors, min_count=0)


sizes = chapter.table("second", describe, second, studied)
chapter.show(
    beside(sizes, xu.corpora()),
    "The multi-label corpora, beside table 4 of the paper.",
    digits=2,
)


# %% tags=["hide-input"]
def debian_release() -> pd.DataFrame:
    """Debian's release, the corpus's digest, and a sentence on whether they are the usual ones."""
    found = datasets.debian_release()
    return pd.DataFrame([found._asdict()]).assign(sentence=found.describe())


release = chapter.table("release", debian_release)
chapter.glue(release=release["sentence"].iloc[0], smallest=sizes["documents"].min())
chapter.glue(length=sizes["median words"].median(), shared=sizes["shared tokens"].mean())
chapter.glue(news_shared=news["shared tokens"].mean())

# %% [markdown]
# {glue:text}`release` A typical document has {glue:text}`length:.0f` words, and the smallest corpus has {glue:text}`smallest:,`
# documents. On average {glue:text}`shared:.0%` of the tokens also occur in English, against {glue:text}`news_shared:.0%` in the main benchmark. Many are accidents, such as the French *pour*, or a *de* in somebody's name.
# {doc}`Chapter 15 <15_why>` tests which of these differences changes a method's fortunes. Each language also has its own set of
# categories, so compare methods within a language, and never scores across languages.


# %% tags=["slide", "hide-input"]
def category_shares() -> pd.DataFrame:
    """Each language's categories, largest first. `value` is their share of the documents."""
    found = []
    for code in studied:
        target = datasets.tagged_task(code, rcv)[1]
        largest_first = Counter(chain.from_iterable(target.labels)).most_common()
        for rank, (category, size) in enumerate(largest_first, start=1):
            found.append((code, rank, category, size / len(target)))
    return pd.DataFrame(found, columns=["language", "rank", "category", "value"])


shares = chapter.table("categories", category_shares)
figure = charts.curves(
    shares,
    x="rank",
    hue="language",
    xlabel="Rank of the category",
    ylabel="Share of the documents",
    logx=True,
    logy=True,
)
chapter.figure(
    figure,
    "data-categories",
    caption="How common each category is, largest first. These are exact counts, so there is no spread. Both axes are logarithmic.",
    alt="In every language the share of documents falls steeply with the category's rank.",
)
chapter.glue(largest=shares["value"].max(), median=shares["value"].median())

# %% [markdown]
# {numref}`data-categories` shows a long tail. The largest category holds {glue:text}`largest:.0%` of a language's documents and the median
# one {glue:text}`median:.1%`. A classifier that always says no would be nearly always right about most categories, so accuracy is useless here. We
# use F1, the harmonic mean of *precision* (the share of the labels given that are right) and *recall* (the share of the right labels that are given).
# It is averaged in two ways: *micro* pools all decisions and is ruled by the large categories, while *macro* gives each category one vote
# and is ruled by the tail.
#
# Koster's task gives each document exactly one of twelve classes. Debian files each package under one *section*, and we take twelve that name a topic.


# %% tags=["hide-input"]
def section_sizes() -> pd.DataFrame:
    table = {}
    for code in ["en", *studied]:
        table[code] = Counter(chain.from_iterable(datasets.debian_sections(code).labels))
    return pd.DataFrame(table).fillna(0).astype(int).sort_values("en", ascending=False)


sections = chapter.table("sections", section_sizes)
chapter.show(sections.T, "The single-label corpora: documents in each section.")

# %% [markdown]
# Koster's classes were uneven too. But where a language has only a handful of documents in a section, that class's score means little.
#
# ## A trap: Debian's target documents are translations
#
# The stories in RCV2 were written independently of those in RCV1. Each of Debian's target documents, however, translates an English one, and
# shares its names, acronyms and numbers. If the English original is in the training set, a classifier can recognise the *package* without
# understanding the *topic*.
#
# Experiments on Debian deal the documents into five parts, called *folds*, and rotate which are trained on and which are tested. Ours go by source package.
# A package's fold comes from a hash of its name and the seed, which makes it the same in every language:

# %%
print("English:", folds(["gnuchess", "mutt", "vim", "xboard"], 5, seed))
print("French: ", folds(["mutt", "xboard"], 5, seed))

# %% [markdown]
# How much does that matter? We train Naive Bayes, the paper's classifier, on three folds of the English sections, and apply it to the target
# documents **with no translation at all**. Then we score separately the documents whose originals it trained on, and the rest.
# Like every classification experiment of the book, this one is a call of `compare`, which runs each method on each split of each benchmark and returns a row for each score. `chapter.experiment` records the rows for the book.


# %%
@cache
def part(corpus: Corpus, run: int, inside: bool = True) -> Corpus:
    """The documents of this run's three training folds, or else of the other two."""
    rotated = (folds(corpus.groups, 5, seed) - run) % 5
    return corpus.take(rotated < 3 if inside else rotated >= 3)


def rotations(english: Corpus, target: Corpus, seed: int, leaky: bool) -> list[Split]:
    none = Corpus([])
    return [Split(part(english, run), none, none, part(target, run, leaky)) for run in range(5)]


def leaks() -> pd.DataFrame:
    english = datasets.debian_sections("en")
    data = []
    for code in studied:
        plain = Benchmark("debian-sections", english, datasets.debian_sections(code), dictionary)
        for name, leaky in {"original held out": False, "original trained on": True}.items():
            data.append(replace(plain, splits=partial(rotations, leaky=leaky), variant=name))
    return select(compare(["Untranslated"], data, seed=seed), metric="accuracy")


leak = chapter.experiment("leak", leaks)

# %% tags=["slide", "hide-input"]
chapter.figure(
    charts.bars(leak, x="language", hue="variant", xlabel="Accuracy with no translation"),
    "data-leak",
    caption="The same English classifier on two kinds of target document. Error bars: one standard deviation over five rotations of the folds.",
    alt="For each language, accuracy on documents whose English original was held out, and on those whose original was trained on.",
)
held_out, trained_on = leak.groupby("variant", sort=False)["value"].mean()
majority = (sections.max() / sections.sum()).drop("en").mean()
chapter.glue(held_out=held_out, trained_on=trained_on, majority=majority)
chapter.expect(majority < held_out < trained_on, "shared strings help, and the leak helps more")

# %% [markdown]
# {numref}`data-leak` carries two lessons. The leak lifts mean accuracy from {glue:text}`held_out:.2f` to {glue:text}`trained_on:.2f`, a gain
# that a careless study would credit to its method. No experiment after this one allows it. For the same reason, no labelled package
# contributes any text to the word vectors that we train.
#
# The second lesson is in the honest score. Always naming the commonest section would score {glue:text}`majority:.2f`, so an English classifier
# learns something about technical text from shared strings alone. We call this baseline `Untranslated`. A
# method has shown something about translation only if it beats its own kind of classifier used untranslated.
#
# ## Dictionaries
#
# We use FreeDict for Spanish, French and German, and, like the paper, CC-CEDICT for Chinese. They range from thousands of one-word pairs to
# hundreds of thousands. To make "100% of the dictionary" mean roughly what it does in the paper, we keep the pairs whose words are both
# among the 20,000 commonest in their language's vectors. If those still outnumber the paper's dictionary, the rarest go.


# %% tags=["hide-input"]
def dictionary_sizes() -> pd.DataFrame:
    table = {}
    for code in studied:
        listed = datasets.study_dictionary(code, vectors)
        table[code] = {"pairs": len(listed), "branching": len(listed) / len(listed.source)}
    return pd.DataFrame.from_dict(table, orient="index")


lists = chapter.table("dictionaries", dictionary_sizes)
chapter.show(
    beside(lists, xu.dictionaries()),
    "The dictionaries, beside table 1 of the paper.",
    digits=2,
)
chapter.glue(fewest=round(lists["pairs"].min() / 100), most=round(lists["pairs"].max() / 100))

# %% [markdown]
# Where our count is below the paper's, the open dictionary has no more to give. The paper's hardest setting, 1% of the dictionary, here
# means {glue:text}`fewest` pairs in the smallest and {glue:text}`most` in the largest. What can so few pairs translate? We sample each
# dictionary and measure its coverage {eq}`data-coverage` of the target documents in both benchmarks.


# %%
def coverage(load: Callable[[str], Benchmark], codes: list[str]) -> pd.DataFrame:
    found = []
    for data in map(load, codes):
        counts = frequencies(data.target)
        key = (data.name, data.language)
        for fraction, run in product(fractions, range(samples)):
            sample = data.dictionary.sample(fraction, np.random.default_rng([seed, run]))
            found.append((*key, "listed", fraction, covered(counts, sample.target)))
        if data.target_vectors:
            found.append((*key, "has a vector", 1.0, covered(counts, data.target_vectors.words)))
    return pd.DataFrame(found, columns=["dataset", "language", "tokens", "fraction", "value"])


first = chapter.table("main-coverage", coverage, main, languages)
reach = pd.concat([first, chapter.table("second-coverage", coverage, second, studied)])

# %% tags=["slide", "hide-input"]
reach["series"] = reach["dataset"] + ", " + reach["tokens"]
labels = {"xlabel": "Share of the dictionary", "ylabel": "Share of the tokens"}
chapter.figure(
    charts.curves(reach, hue="series", panels="language", **labels),
    "data-reach",
    caption="The tokens that a sample of the dictionary can translate, and those among the 20,000 words that have a vector. Bands: one standard deviation over samples.",
    alt="For each language and benchmark, coverage against the share of the dictionary, under a level line for the tokens that have a vector.",
)
listed = select(reach, tokens="listed").groupby("fraction")["value"].mean()
chapter.glue(least_share=listed.index[0], least=listed.iloc[0], most_share=listed.index[-1])
chapter.glue(greatest=listed.iloc[-1], ceiling=mean(reach, tokens="has a vector"))

# %% [markdown]
# Averaged over the languages and benchmarks of {numref}`data-reach`, {glue:text}`least_share:.0%` of the dictionary covers {glue:text}`least:.0%` of the
# tokens, and {glue:text}`most_share:.0%` of it covers {glue:text}`greatest:.0%`. But {glue:text}`ceiling:.0%` of the tokens have a word
# vector. **That gap is Xu et al.'s opportunity**: if vectors can suggest translations, a classifier can read the words between a curve and its level line.
# Where a band is wide, it is because a few words such as *de* make up much of any text, and a sample either has them or does not.
#
# ## Unlabelled text
#
# The paper trained its target vectors on Wikipedia, and took English ones trained on Google News. By default we use spaCy's *pretrained*
# vectors, each learnt from web text and Wikipedia in its own language. Where those are not installed, the book uses vectors *trained* on the
# spot, from the descriptions of unlabelled packages and from LibreOffice's help pages.


# %% tags=["hide-input"]
def text_sizes() -> pd.DataFrame:
    table = {code: datasets.embedding_text_size(code) for code in ["en", *studied]}
    return pd.DataFrame.from_dict(table, orient="index")


text = chapter.table("embedding_text", text_sizes)
paper_text = xu.embedding_text()
chapter.show(
    beside(text, paper_text).map("{:,}".format),
    "The text behind the trained vectors, beside table 2 of the paper. Our vocabulary counts every distinct word.",
)
chapter.glue(shortfall=(paper_text["tokens"] / text["tokens"]).min())

# %% [markdown]
# The paper had at least {glue:text}`shortfall:.0f` times as much text in each language. {doc}`Chapter 2 <02_embeddings>` measures what that costs.
#
# ## Languages that are really short of resources
#
# Spanish, French, German and Chinese only imitate languages with few resources. Four more benchmarks have real ones: news (MasakhaNEWS), single sentences on seven topics (SIB-200), sentiment (NusaX) and
# the intents of short requests (INJONGO). {doc}`Chapter 11 <11_adaptive_tested>` describes and uses them. SIB-200 is also our only Uzbek, the paper's fifth language.

# %% [markdown] tags=["slide"]
# ## What these stand-ins can show, and what they cannot
#
# They can show whether one method beats another on the same documents, with the same dictionary, and how that changes as the dictionary
# shrinks. Most of the papers' claims are of that kind.
#
# They cannot reproduce a number. Our news has Reuters' kind of text, but few articles and few classes. Debian has Reuters' many overlapping categories, but its descriptions are short and technical. They are also translations, so
# the target documents are on exactly the same subjects as the English ones, which real collections seldom are. Volunteers chose what to translate
# and what to tag, and a missing tag counts against a classifier that was right. So the book counts its verdicts on the news, and gives Debian's beside them. Where the two disagree, we must ask what in the
# data is the cause.

# %% [markdown]
# ## Exercises
#
# ```{exercise} The shape of the coverage curve
# :label: data-expected
# Suppose that each pair is kept independently with probability $f$. The target word $t$ makes up a share $p_t$ of the tokens and is in $b_t$ pairs.
# Derive the expected coverage. When is it a straight line in $f$, and what does a bent curve in {numref}`data-reach` tell you?
# ```
#
# ```{solution} data-expected
# :class: dropdown
# A word is lost only if all of its pairs are, which has probability $(1-f)^{b_t}$. So the expected coverage is
#
# $$
# \sum_t p_t \left(1 - (1-f)^{b_t}\right).
# $$
#
# This is linear if no word is in more than one pair, and concave otherwise. Its slope at $f = 0$ is $\sum_t p_t b_t$ and its value at $f = 1$ is the sum of $p_t$ over the
# listed words. Their ratio is the mean number of pairs behind a covered *token*. A strong bend therefore says that a typical covered token has many translations. The words that a small
# sample is likeliest to cover are the most ambiguous.
# ```
#
# ```{exercise} Folds by position
# :label: data-shuffle
# A colleague splits each language into five folds on its own, at random. She trains on three English folds and tests on one French fold. What share of her test documents
# have their original in training? Simulate it for 1,000 packages of which half are translated, and compare with `folds`. Use {numref}`data-leak` to predict her accuracy.
# ```
#
# ```{solution-start} data-shuffle
# :class: dropdown
# ```
# The two draws are independent, so an original is in training with probability $3/5$.

# %%
rng = np.random.default_rng(seed)
packages = [f"package-{i}" for i in range(1000)]
separate = rng.integers(5, size=1000), rng.integers(5, size=500)
grouped = folds(packages, 5, seed), folds(packages[:500], 5, seed)
for name, (source_fold, target_fold) in {"separate": separate, "by package": grouped}.items():
    leaked = source_fold[:500][target_fold == 4] < 3
    print(f"{name}: {leaked.mean():.0%} of the test documents leak")
print(f"Her accuracy: about {0.6 * trained_on + 0.4 * held_out:.2f}, not {held_out:.2f}")

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise} Whose common words?
# :label: data-domain
# Run `cltc run 01_data -p vectors trained`, and then the same with `pretrained`. Most of the dictionaries change size, although their sources have not changed. Why? Predict what happens to their
# coverage of each benchmark, and then look.
# ```
#
# ```{solution} data-domain
# :class: dropdown
# The dictionary keeps only pairs with a vector on both sides, and text about software lacks many everyday words, so a dictionary shrinks unless it has pairs to spare, as the German one does. Its coverage of Debian
# need not fall, because the words that went are also absent from package descriptions. It can even rise, since "commonest" now means
# commonest in text about software. News does use the words that went. Which words a list holds matters more than how many, an idea that {doc}`chapter 12 <12_hundred_words>` takes as far as it will go.
# ```
