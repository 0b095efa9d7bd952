# %% [markdown]
# # The data, and what stands in for the papers'
#
# Suppose that you have thousands of labelled English documents, and need a classifier for a language in which you have none. English is then the [source language](../book/glossary.md#source-language), and the other is the [target language](../book/glossary.md#target-language). Both papers that this book follows bridge the gap with a [word list](../book/glossary.md#word-list). [Xu et al. (2016)](../book/references.md#xu2016) start from a short one and extend it with [word vectors](../book/glossary.md#word-vector). [Koster (2003)](../book/references.md#koster2003) asks how few translated terms will do.
#
# We cannot test them on their own data. The Reuters news of Xu et al. needs a licence, and their Uzbek text and Koster's documents are not public. This chapter introduces three open stand-ins and asks how they differ, because those differences decide what a replication can mean. Until [chapter 8](08_winnow_rocchio.ipynb), "the paper" means Xu et al.'s. You need only Python and a little linear algebra.

# %% [markdown] tags=["slide-only"]
# ## The problem
#
# - We have labelled documents in English, the *source* language.
# - We want to classify documents in a *target* language that has no labels and no machine translation.
# - The only bridge is a word list, and it may be short.
# - A classifier sees a document as a bag of words: $x_t$ is its count of the word $t$.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["es", "fr", "de", "zh"]  # choices: es,fr,de,zh
# The corpora. A folder that holds Reuters' RCV1 and RCV2 may stand among them.
corpora = ["news", "debian-tags", "esco"]  # choices: news,debian-tags,esco; or: path
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Your own labelled English documents. Give all three files, or none.
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list, from English to that language.
dictionary_file = ""  # or: path
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
from collections import Counter
from itertools import chain

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.names import in_words, language_name, listed
from cltc_book.plotting import charts
from cltc_lib import Benchmark, datasets
from cltc_lib.evaluation.results import select

chapter = Chapter("01_data", globals())

# %% [markdown]
# ## Three documents and five pairs
#
# Every method in the book sees a document as a [bag of words](../book/glossary.md#bag-of-words): how often each word occurs, with the order forgotten. Here are three
# model-written French documents.

# %%
from cltc_lib.corpus import Corpus, count, vocabulary

french = Corpus(
    ["Un jeu de cartes", "Le jeu d’échecs, un jeu libre", "Un lecteur de courrier IMAP"],
    labels=[("game",), ("game",), ("mail",)],
    language="fr",
)
words = vocabulary(french.tokens)
counts = count(french.tokens, words)
pd.DataFrame(counts.toarray().astype(int), columns=words)

# %% [markdown]
# Each row is a document $x$, and $x_t$ is its count of the target word $t$. Each occurrence of a word is a [token](../book/glossary.md#token). **Rows are documents or words throughout this book.** Xu et
# al. put them in columns, so our equations are the transposes of theirs.
#
# The tokeniser has lowered the case and cut *d’échecs* in two. Corpora, dictionaries and vectors all go through the same one, since a word
# spelt differently in any of the three would be lost without a sign. It also cuts Chinese into words, in simplified characters, and brings Uzbek's two alphabets together.

# %%
from cltc_lib.text import tokenise

tokenise("免費的國際象棋遊戲", "zh"), tokenise("Ўзбек tili, O‘zbek tili", "uz")

# %% [markdown]
# A dictionary is a matrix too. $Y$ has a row for each source word $s$ and a column for each target word $t$, and $Y_{st} = 1$ if the pair is
# listed.

# %%
from cltc_lib.dictionary import Dictionary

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
# ### Two numbers that describe a dictionary
#
# The [branching factor](../book/glossary.md#branching-factor) is the mean number of translations of a listed source word. The
# [coverage](../book/glossary.md#coverage) is the share of the target text's tokens that it can translate:
#
# $$
# \text{coverage} = \frac{\sum_x \sum_t x_t \, [\,t \text{ is listed}\,]}{\sum_x \sum_t x_t}.
# \tag{1.1}
# $$
#
# The square brackets are 1 if the dictionary lists $t$, and 0 otherwise.


# %%
from collections.abc import Collection
from functools import cache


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

# %% [markdown]
# ## Three corpora
#
# No open corpus is like Reuters in every way, so we take three that are each like it in some. The page [Data and credits](../book/credits.md) names their makers.
#
# **News** has Reuters' kind of text. The English and French articles come from MasakhaNEWS, and the Spanish, German and Chinese from three other sets. An article's label is the section in which its publisher put it, mapped to one of five common classes. No article translates another.
#
# **Debian** describes each of its software packages in a paragraph or two. Volunteers have translated many descriptions, and have given the packages *tags* such as `game::board`. We keep the tags that name a topic, add their parents, and take one description for each [source package](../book/glossary.md#source-package). Like Reuters, this is a [multi-label](../book/glossary.md#multi-label) task, in which a document may have several labels. For Koster's task, which has one label a document, we use twelve of Debian's *sections* instead.
#
# **ESCO** is the European Commission's description of some 2,800 occupations, a paragraph each. Its subject, work, is that of Koster's documents. ESCO has no labels, so we derive them. We take the knowledge that it calls essential to an occupation, and climb its hierarchy to the fields of education, such as *law* or *mechanics and metal trades*. These labels describe the job and not the paragraph, so some are noisy. The Spanish and German files are third parties' copies, perhaps of another version. There is no Chinese.

# %% [markdown] tags=["slide-only"]
# ## Three corpora stand in for Reuters
#
# - **News**: long articles from different publishers, in five classes.
# - **Debian**: short descriptions of software, translated by volunteers, with many tags each.
# - **ESCO**: paragraphs on occupations, translated officially, with many labels each.
# - We compare the papers' *claims* with our results, and never their numbers with ours.

# %% [markdown]
# A [benchmark](../book/glossary.md#benchmark) holds all that an experiment needs: the labelled `source` corpus, the `target` corpus, a `dictionary`, and word vectors. The library fetches the book's data on first use.

# %%
from cltc_book.chapters.xu_benchmarks import Study

study = Study(corpora, languages, vectors, runs=1, seed=seed, own=chapter.own_data)


def describe(data: Benchmark) -> dict[str, float]:
    return {
        "Documents": len(data.target),
        "In English": len(data.source),
        "Classes": len(data.classes),
        "Labels each": np.mean([len(labels) for labels in data.target.labels]),
        "Median words": round(np.median([len(words) for words in data.target.tokens])),
        "Shared, %": round(100 * covered(frequencies(data.target), frequencies(data.source))),
    }


def sizes() -> pd.DataFrame:
    found = {(data.name, data.language): describe(data) for data in chain(*study.benchmarks)}
    return in_words(pd.DataFrame.from_dict(found, orient="index").rename_axis([None, "language"]))


caption = "The target corpora. The last column is the share of the tokens whose spelling also occurs in the English documents."
chapter.show(chapter.table("corpora", sizes), caption, digits=1)

# %% [markdown]
# The news has long documents, but few of them and few classes. The other two have Reuters' many overlapping classes, in texts of a few sentences. Each language has its own set of classes in the news and in Debian, so compare methods within a language, and never scores across languages. A large last column means that an English classifier can read much of the text with no word list. Many of the shared spellings are accidents, such as the French *pour*, but Debian's include the names of programs and formats, which say a lot about a topic.

# %% tags=["hide-input"]
from cltc_book.reported import xu

paper = pd.concat([xu.corpora(), xu.dictionaries(), xu.embedding_text()["tokens"] // 10**6], axis=1)
paper.columns = ["Documents", "Classes", "Word pairs", "Branching", "Millions of words for vectors"]
shown = in_words(paper).map(lambda number: f"{number:,g}", na_action="ignore")
chapter.show(shown, "The data of Xu et al. (2016), from their tables 1, 2 and 4.")

# %% [markdown]
# The paper had many times our number of documents, so our results will be less certain than its were.

# %% [markdown]
# ## How common is a class?


# %% tags=["hide-input", "slide"]
def class_shares() -> pd.DataFrame:
    """Each corpus's classes in its first language, largest first, with their share of the documents."""
    found = []
    for data, *_ in study.benchmarks:
        largest_first = Counter(chain.from_iterable(data.target.labels)).most_common()
        for rank, (_, size) in enumerate(largest_first, start=1):
            found.append((data.name, data.language, rank, size / len(data.target)))
    return pd.DataFrame(found, columns=["dataset", "language", "rank", "value"])


shares = chapter.table("categories", class_shares)
names = [language_name(code) for code in shares["language"].unique()]
axes = {
    "xlabel": "Rank of the class",
    "ylabel": "Share of the documents",
    "logx": True,
    "logy": True,
}
chapter.figure(
    charts.curves(shares, x="rank", hue="dataset", **axes),
    "data-categories",
    caption=f"How common each class is in {listed(names)}, largest first. Both axes are logarithmic.",
    alt="The share of documents falls steeply with a class's rank.",
)

# %% [markdown] tags=["slide"]
# In [the figure](#data-categories) the largest class, one of Debian's tags, holds 76% of its corpus, and the median class only 4%. A classifier that always says no is nearly always right about a rare class, so counting right answers would flatter it. We use [F1](../book/glossary.md#f1), which is high only if the labels that are given are right, and the right ones are given. [Micro-F1](../book/glossary.md#micro-f1) pools all decisions, and is ruled by the large classes. [Macro-F1](../book/glossary.md#macro-f1) gives each class one vote, and is ruled by the many small ones.

# %% [markdown]
# ## A trap: test documents that are translations
#
# Each of Debian's target documents translates an English one, and shares its names, acronyms and numbers. If the original is in the training set, a classifier can recognise the *package* without understanding the *topic*. Such a [leak](../book/glossary.md#leak) makes scores too high.
#
# To measure it, we deal the packages into five parts, called *folds*. A package's fold comes from a hash of its name and the seed, which makes it the same in every language.

# %%
from cltc_lib.evaluation.splits import Split, folds

print("English:", folds(["gnuchess", "mutt", "vim", "xboard"], 5, seed))
print("French: ", folds(["mutt", "xboard"], 5, seed))

# %% [markdown]
# We train [Naive Bayes](../book/glossary.md#naive-bayes), the paper's classifier, on three folds of the English sections, and apply it to the target documents **with no translation at all**. Then we score separately the documents whose originals it trained on, and the rest. Like every classification experiment of the book, this one calls `compare`, which runs each method on each split and returns a row for each score. `chapter.experiment` only records those rows.

# %%
from dataclasses import replace
from functools import partial

from cltc_lib import compare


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
    for code in languages:
        plain = Benchmark("debian-sections", english, datasets.debian_sections(code), dictionary)
        for name, leaky in {"original held out": False, "original trained on": True}.items():
            data.append(replace(plain, splits=partial(rotations, leaky=leaky), variant=name))
    return select(compare(["Untranslated"], data, seed=seed), metric="accuracy")


leak = chapter.experiment("leak", leaks, when=not chapter.own_data)

# %% tags=["hide-input", "slide"]
if len(leak):
    chapter.figure(
        charts.bars(leak, x="language", hue="variant", xlabel="Accuracy with no translation"),
        "data-leak",
        caption="One English classifier on Debian's target documents, by whether it was trained on their English originals. Error bars: one standard deviation over five rotations of the folds.",
        alt="For each language, accuracy on documents whose English original was held out, and on those whose original was trained on.",
    )

# %% [markdown]
# [The figure](#data-leak) carries two lessons. The leak lifts accuracy in every language, on average from 0.53 to 0.68, a gain that a careless study would credit to its method. No later experiment allows it. Debian is always split by source package, and ESCO by groups of related occupations, since those read alike.
#
# The second lesson is in the honest score, which is several times the one in twelve of a blind guess. An English classifier learns something about technical text from [shared strings](../book/glossary.md#shared-strings) alone. We call this [baseline](../book/glossary.md#baseline) Untranslated, and a method has shown something about translation only if it beats it.

# %% [markdown]
# ## How far does a dictionary reach?

# %% [markdown]
# We use FreeDict for Spanish, French and German, and, like the paper, CC-CEDICT for Chinese. To make "100% of the dictionary" mean roughly what it does in the paper, we keep the pairs whose words are both among the 20,000 commonest in their language. If those still outnumber the paper's dictionary, the rarest go.

# %% [markdown]
# The paper imitates a language with few resources by keeping a random share of the pairs. We draw five such samples of each share, and measure their coverage [(1.1)](#equation-1.1) of the target documents.


# %%
def coverage() -> pd.DataFrame:
    found = []
    for data in chain(*study.benchmarks):
        counts = frequencies(data.target)
        for run in range(5):
            key = (data.name, data.language, len(data.dictionary), run)
            for fraction in (0.01, 0.1, 0.25, 0.5, 0.75, 1.0):
                sample = data.dictionary.sample(fraction, np.random.default_rng([seed, run]))
                found.append((*key, "in the sample", fraction, covered(counts, sample.target)))
            found.append((*key, "has a vector", 1.0, covered(counts, data.target_vectors.words)))
    columns = ["dataset", "language", "pairs", "run", "tokens", "fraction", "value"]
    return pd.DataFrame(found, columns=columns)


reach = chapter.table("coverage", coverage)

# %% tags=["hide-input", "slide"]
axes = {"xlabel": "Share of the dictionary", "ylabel": "Share of the tokens"}
averaged = charts.over_languages(reach.drop(columns="pairs"))
chapter.figure(
    charts.curves(averaged, hue="tokens", panels="dataset", **axes),
    "data-reach",
    caption="The tokens that a sample of the dictionary can translate, and those that have a word vector, averaged over the languages. Bands: one standard deviation over the samples.",
    alt="For each corpus, coverage against the share of the dictionary, under a level line for the tokens that have a vector.",
)

# %% [markdown] tags=["slide"]
# The whole dictionary, of 7,369 pairs on average, covers 56% of the tokens in [the figure](#data-reach), and a hundredth of it covers 2%. These are means over all the corpora and languages. But 86% of the tokens have a word vector. **That gap is Xu et al.'s opportunity**: if vectors can suggest translations, a classifier can read the words between the curve and the level line. [Chapter 2](02_embeddings.ipynb) asks whether they can.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Open data can test whether one method beats another. It cannot reproduce a paper's numbers.
# - Keep a document and its translations on the same side of every split.
# - Before you credit a dictionary, see what the classifier does with none.
# - Even a whole dictionary leaves much of a text unread, because it lists base forms.

# %% [markdown]
# ## Exercises
#
# ### Exercise: The shape of the coverage curve
#
# Suppose that each pair is kept independently with probability $f$. The target word $t$ makes up a share $p_t$ of the tokens and is in $b_t$ pairs.
# Derive the expected coverage. When is it a straight line in $f$, and what does a bent curve in [the figure](#data-reach) tell you?
#
# #### Solution
#
# A word is lost only if all of its pairs are, which has probability $(1-f)^{b_t}$. So the expected coverage is
#
# $$
# \sum_t p_t \left(1 - (1-f)^{b_t}\right).
# $$
#
# This is linear if no word is in more than one pair, and concave otherwise. Its slope at $f = 0$ is $\sum_t p_t b_t$ and its value at $f = 1$ is the sum of $p_t$ over the
# listed words. Their ratio is the mean number of pairs behind a covered *token*. A strong bend therefore says that a typical covered token has many translations. The words that a small
# sample is likeliest to cover are the most ambiguous.

# %% [markdown]
# ### Exercise: Folds by position
#
# A colleague splits each language into five folds on its own, at random. She trains on three English folds and tests on one French fold. What share of her test documents
# have their original in training? Simulate it for 1,000 packages of which half are translated, and compare with `folds`. Use [the figure](#data-leak) to predict her accuracy.
#
# #### Solution
#
# The two draws are independent, so an original is in training with probability $3/5$.

# %%
rng = np.random.default_rng(seed)
packages = [f"package-{i}" for i in range(1000)]
separate = rng.integers(5, size=1000), rng.integers(5, size=500)
grouped = folds(packages, 5, seed), folds(packages[:500], 5, seed)
for name, (source_fold, target_fold) in {"separate": separate, "by package": grouped}.items():
    leaked = source_fold[:500][target_fold == 4] < 3
    print(f"{name}: {leaked.mean():.0%} of the test documents leak")

# %% [markdown]
# Her accuracy mixes the figure's two kinds of bar in those proportions. In French she would report about 0.52, where the honest score is 0.44.

# %% [markdown]
# ### Exercise: Whose common words?
#
# Run `cltc run 01_data -p vectors trained`, and then the same with `pretrained`. The dictionaries change size, although their sources have not changed. Why? Predict what happens to their
# coverage of each benchmark, and then look.
#
# #### Solution
#
# The dictionary keeps only pairs with a vector on both sides. The trained vectors have read only about software, and text about software lacks many everyday words, so a dictionary shrinks unless it has pairs to spare, as the German one does. Its coverage of Debian
# need not fall, because the words that went are also absent from package descriptions. It can even rise, since "commonest" now means
# commonest in text about software. News does use the words that went. Which words a list holds matters more than how many, an idea that [chapter 12](12_hundred_words.ipynb) takes as far as it will go.
