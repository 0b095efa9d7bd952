# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Which hundred words?
#
# Suppose that there is no dictionary, but you can borrow a speaker of the language for an hour. That buys perhaps a hundred translations. Which words should you ask for, and how good a classifier will they give?
#
# This chapter builds the list that `cltc suggest` prints, and measures accuracy against its length. No person translated anything here: **a dictionary plays the translator**. You need the Adaptive method of {doc}`chapter 11 <11_adaptive_tested>`.

# %% tags=["parameters"]
# MasakhaNEWS languages.
news = ["lin"]  # choices: fra,hau,lin,orm,run,swa,yor
# SIB-200 languages: any code of chapter 11.
sib = ["ewe"]
# Numbers of English words to translate.
budgets = [10, 25, 100, 1000]  # min: 1
# Draws of random words.
samples = 1  # min: 1
# Whether to run all the chapter's languages. Otherwise the others come from the stored run.
everything = False  # paper: true
# Your own labelled English documents. With the next two files, they add a panel named "own".
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# The language code of your target file.
own_language = ""
# English word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters.low_resource import here_and_stored
from cltc_book.chapters.word_order import ordered
from cltc_book.plotting import charts
from cltc_lib import compare, load_benchmark
from cltc_lib.corpus import Corpus, count
from cltc_lib.datasets.low_resource import NEWS_LANGUAGES, shared_strings_hidden
from cltc_lib.evaluation.results import mean, select
from cltc_lib.suggest import suggest, usefulness
from cltc_lib.transfer.adaptive import fit_adaptive
from cltc_lib.transfer.task import Task

chapter = Chapter("12_hundred_words", globals())

# %% [markdown]
# ## What makes a word worth asking for?
#
# Here are four documents on sport and four on politics. Before reading on, pick the one word that you would have translated for sport.

# %%
sport = ["the goal won it", "the late goal", "the goal was offside", "the team won"]
politics = ["the party won", "the party vote", "the late vote", "the party leader"]
english = Corpus(sport + politics, [("sport",)] * 4 + [("politics",)] * 4)

# %% [markdown] tags=["slide"]
# *The* is in every document on sport, but in every other one too. *Offside* is never wrong, but seldom there. A useful word is both common in its class and rare outside it. Let $p$ be the share of the documents of class $c$ that hold source word $s$, and $q$ the share of the other documents that do. Seeing the word adds $\log(p/q)$ to the log-odds of the class, and that happens $p - q$ more often inside the class than outside. We score the word by the product,
#
# $$
# u(s, c) = (p - q)\, \left|\log \frac{p + \epsilon}{q + \epsilon}\right|\, (1 - q)^4.
# $$ (words-usefulness)
#
# The constant $\epsilon = 0.05$ stops a word that occurs once from getting an infinite ratio. The last factor is a rule of thumb. It marks down words such as *and* or *with*, which can lean towards a class through its style, and which rarely have one good translation.

# %%
chapter.source(usefulness)

# %%
words = ["goal", "offside", "won", "the", "party"]
counts, truth = count(english.tokens, words), english.indicator(["sport"])
table = pd.DataFrame(
    {
        "p": counts[:4].mean(axis=0),
        "q": counts[4:].mean(axis=0),
        "u": usefulness(counts, truth)[:, 0],
    },
    index=words,
)
chapter.show(table, "How well five words mark the class sport.", digits=2)

# %% [markdown]
# *Goal* wins easily. *The* scores nothing, and *party* scores below zero, since it speaks for the other class.
#
# ## Being fair to every class
#
# One ranking of all words would spend the budget on the classes that are easiest to recognise. But a class with no translated word cannot be found at all. So the classes take turns, each naming its best remaining word. Wherever the translator stops, the classes have had equal shares. {cite:t}`karamanolakis2020` spend a translation budget in a similar spirit, on the words that a sparse classifier keeps.

# %%
chapter.show(pd.DataFrame(suggest(english, 4)), "The first four suggestions.")

# %% [markdown]
# The class and the example tell the translator which sense is meant: a *party* here has no cake. This is the list on real news, with what our French dictionary makes of it.


# %% tags=["hide-input"]
def first_words() -> pd.DataFrame:
    news_in_french = load_benchmark("masakhanews", "fra", vectors="none")
    translations = {}
    for word, translation in news_in_french.dictionary.pairs():
        translations.setdefault(word, translation)  # The first that is listed.
    best = suggest(news_in_french.source, 18)
    listed = [(each.word, each.label, translations.get(each.word, "–")) for each in best]
    return pd.DataFrame(listed, columns=["word", "class", "translation"])


first = chapter.table("first-words", first_words)
chapter.show(
    first,
    "The first suggestions from the English articles. A dash marks a word that the dictionary lacks.",
)

# %% [markdown]
# Most are the words that anyone would choose. Some belong to the time and place of the English articles, which are British, and will be of little use in news from Africa. The list cannot know that, since it reads only English. A person can, and should skip them.
#
# ## Accuracy against the number of words
#
# We order the words of the English training text in three ways: as suggested, commonest first, and at random. For a budget of $b$ words we take the first $b$ that the dictionary can translate, with all their translations, and train Adaptive on those alone. That is a method like any other, so it goes through `compare`.


# %%
def from_words(task: Task, choice: str, budget: int) -> object:
    words = ordered(task.labelled, task.dictionary, choice, max(budgets), task.seed)
    bought = set(words[:budget])
    entries = [i for i, (word, _) in enumerate(task.dictionary.pairs()) if word in bought]
    return fit_adaptive(replace(task, dictionary=task.dictionary.take(entries)))


def spending(choice: str, amounts: list[int]) -> dict:
    return {
        f"Adaptive, {b} {choice} words": partial(from_words, choice=choice, budget=b)
        for b in amounts
    }


# %% [markdown]
# A curve of accuracy against words says little by itself, because Adaptive has a second bridge: the names, numbers and loan words that both languages spell alike. So each curve has two controls. One is a budget of *no words*. The other is the same text with *shared strings hidden*, that is, rewritten letter by letter in an alphabet that English does not use. The benchmarks are those of {doc}`chapter 11 <11_adaptive_tested>`.

# %%
chosen = {"masakhanews": news, "sib200": sib}
if labelled_file or target_file or dictionary_file:
    chosen["own"] = [own_language]
every = {"masakhanews": NEWS_LANGUAGES, "sib200": ["bam", "ewe", "grn", "sag", "tso"]}


def buy_words(dataset: str, language: str) -> pd.DataFrame:
    files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
    options = files if dataset == "own" else {"target_vectors": False}
    plain = load_benchmark(dataset, language, vectors=vectors, **options)
    hidden = shared_strings_hidden(plain)
    runs = [
        compare(spending("suggested", [0, *budgets]), [plain, hidden], seed=seed),
        compare({"Adaptive, whole list": "Adaptive"}, [plain, hidden], seed=seed),
        compare(spending("frequent", budgets), hidden, seed=seed),
    ]
    for draw in range(samples):
        drawn = compare(spending("random", budgets), hidden, seed=seed + draw)
        runs.append(drawn.assign(run=drawn["run"] + 1000 * draw))
    return select(pd.concat(runs), metric="accuracy")


runs = here_and_stored(chapter, "words", buy_words, chosen, every, everything)

# %% tags=["hide-input"]
parts = runs["variant"].str.extract(r"(?P<words>\d+) (?P<choice>\w+) words")
is_hidden = runs["variant"].str.endswith("hidden")
runs = runs.assign(
    words=parts["words"].astype(float),
    choice=parts["choice"],
    text=np.where(is_hidden, "shared strings hidden", "as written"),
    budget=runs["variant"].str.removesuffix(", shared strings hidden"),
)
best = select(runs, choice="suggested")
# A logarithmic axis has no place for no words. At a single budget, they are drawn as a level.
wordless = select(best, words=0)
level = wordless.assign(words=min(budgets), text=wordless["text"] + ", no words")
axes = {"x": "words", "xlabel": "Translated words", "ylabel": "Accuracy", "logx": True}

# %% tags=["hide-input", "slide"]
shown = pd.concat([best[best["words"] > 0], level])
chapter.figure(
    charts.curves(shown, hue="text", panels="dataset", **axes),
    "words-curves",
    caption="Adaptive's accuracy from suggested words. The level lines use no words at all. Bands: one standard deviation across languages.",
    alt="Accuracy against the number of translated words, with shared strings and without, on articles and on sentences.",
)

# %%
bought = runs[runs["choice"].isna() | (runs["choice"] == "suggested")]
table = charts.table(bought, index="budget", columns=["dataset", "text"], digits=2)
chapter.show(table, "Accuracy: mean ± deviation across languages.")

# %% tags=["hide-input"]
size = min(budgets, key=lambda b: abs(b - 100))
cases = {
    "news": select(bought, dataset="masakhanews", text="as written"),
    "news_hidden": select(bought, dataset="masakhanews", text="shared strings hidden"),
    "sib": select(bought, dataset="sib200", text="as written"),
    "sib_hidden": select(bought, dataset="sib200", text="shared strings hidden"),
}
for case, part in cases.items():
    found = {
        f"{case}_none": mean(part, words=0),
        f"{case}_some": mean(part, words=size),
        f"{case}_all": mean(part, budget="whole list"),
    }
    chapter.glue(**found)
chapter.glue(size=size)

# %% [markdown]
# On the articles as they are written, {glue:text}`size` suggested words give {glue:text}`news_some:.3f`. That looks like a bargain until you see the control in {numref}`words-curves`: no words at all give {glue:text}`news_none:.3f`. An article holds enough names to say what its group of articles is about, so this figure is no evidence for the words.
#
# With shared strings hidden, the translated words are the only bridge. No words then give {glue:text}`news_hidden_none:.3f`, {glue:text}`size` give {glue:text}`news_hidden_some:.3f`, and the whole list gives {glue:text}`news_hidden_all:.3f`. This is what an hour with a speaker buys in a language that shares nothing with English.
#
# A sentence often holds none of a few chosen words. On SIB-200 as written, the same three budgets give {glue:text}`sib_none:.3f`, {glue:text}`sib_some:.3f` and {glue:text}`sib_all:.3f`; with shared strings hidden they give {glue:text}`sib_hidden_none:.3f`, {glue:text}`sib_hidden_some:.3f` and {glue:text}`sib_hidden_all:.3f`.
#
# ## Does the choice of words matter?
#
# We compare the three orders where words matter most, with shared strings hidden.

# %% tags=["slide"]
alone = select(runs[runs["words"] > 0], text="shared strings hidden")
chapter.figure(
    charts.curves(alone, hue="choice", panels="dataset", **axes),
    "words-alone",
    caption="Three orders of asking, with shared strings hidden. Bands: one standard deviation across languages and draws.",
    alt="Accuracy against the number of translated words, for suggested, frequent and random words.",
)

# %% tags=["hide-input"]
orders = select(alone, dataset="masakhanews", words=size).groupby("choice")["value"].mean()
chapter.glue(hidden_frequent=orders["frequent"], hidden_random=orders["random"])
chapter.expect(orders.idxmax() == "suggested", "suggested words are the best start on articles")
hidden = select(bought, text="shared strings hidden")
short = {
    name: mean(part, budget="whole list") - mean(part, words=size)
    for name, part in hidden.groupby("dataset")
}
chapter.expect(short["sib200"] > short["masakhanews"], "sentences need more words than articles")

# %% [markdown]
# On the articles in {numref}`words-alone`, {glue:text}`size` frequent words give {glue:text}`hidden_frequent:.3f` and as many random ones {glue:text}`hidden_random:.3f`, against {glue:text}`news_hidden_some:.3f` for suggested ones. The commonest words are mostly grammar, and random ones are mostly rare.

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# For sorting whole articles by topic, suggested words are the best start, and a short list goes much of the way. Sentences need more words than articles: go on translating. And before you credit any word list, run the same method without it.

# %% [markdown]
# A dictionary is an odd translator. It ignores the example, and gives every sense that it knows, where a person would give the right one. It also lacks many of the best words, and we let it pass over those free of charge. Where it knows fewer words than the budget, the curve goes flat for that reason alone. We have not measured what a person achieves, or how long it takes.
#
# {doc}`own_documents` goes through the same steps with files: `cltc suggest` writes the sheet, you fill it in, and `cltc train` reads it as the dictionary.
#
# ## Exercises
#
# ```{exercise} A divergence in disguise
# :label: words-divergence
# Suppose a word's count in a document is Poisson, with mean $p$ inside the class and $q$ outside. Show that $(p - q) \log(p/q)$ is the sum of the Kullback-Leibler divergences between the two distributions, one in each direction. Why does {eq}`words-usefulness` take the absolute value of the logarithm?
# ```
#
# ```{solution} words-divergence
# :class: dropdown
# A count $k$ has the log-likelihood ratio $k \log(p/q) - (p - q)$. Its mean inside the class is $p \log(p/q) - (p - q)$, which is one divergence. Swapping $p$ and $q$ gives the other, and the sum is $(p - q) \log(p/q)$.
#
# That sum is positive for a word that speaks *against* the class too. The absolute value leaves the sign of $p - q$, so a class spends its turn only on words that speak for it.
# ```
#
# ```{exercise} How long must a document be?
# :label: words-length
# The translated words of a class make up 1% of the running words of its documents. Treating words as independent, what share of sentences of 20 words hold none of them? And of articles of 400? What does that predict about {numref}`words-curves`?
# ```
#
# ```{solution-start} words-length
# :class: dropdown
# ```
# A text of $m$ words holds none with probability $0.99^m$. Most sentences are missed and almost no article is, so the curve for articles should level off at a much smaller budget. Real words come in bursts, which makes misses commoner than this.

# %%
{length: float(np.round(0.99**length, 2)) for length in (20, 400)}

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise} One word a class
# :label: words-fewest
# Run `cltc run 12_hundred_words -p news hau,yor -p budgets 2,4,6,12,24`. Yoruba has four classes here, and Hausa six. Before you look, predict what happens with shared strings hidden when there are fewer words than classes. Is one word a class enough?
# ```
#
# ```{solution} words-fewest
# :class: dropdown
# With fewer words than classes, some classes have no word of their own. Self-training may still separate their documents, but has little to tell it which group gets which name, so expect low and erratic accuracy. One word a class is the least that can work, and it is fragile: if the dictionary gives a sense that the news never uses, that class is again without a word. A few words a class are insurance against bad translations as much as they are extra evidence.
# ```
