# %% [markdown]
# # Which hundred words?
#
# Suppose that `cltc train` finds no public word list for your language, but you can borrow a speaker for half an hour. That buys perhaps a hundred translations. Which words should you ask for, and how good a classifier will they give?
#
# This chapter builds the list that `cltc suggest` prints, and measures [accuracy](../book/glossary.md#accuracy) against its length. The classifier is [Adaptive](../book/glossary.md#adaptive), from [chapter 10](10_adaptive.ipynb). No person translated anything here: **a public [word list](../book/glossary.md#word-list) plays the translator**.

# %% [markdown] tags=["slide-only"]
# ### The problem
#
# - We have labelled English documents, and documents in a language that has no dictionary.
# - A speaker can translate about a hundred words for us.
# - Adaptive carries the English classifier through those words, and then learns from the unlabelled text.
# - Which words should we ask for, and how far do they go?

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# The languages to run. With your own files, the code of their language.
languages = ["ewe"]  # choices: fra,hau,lin,orm,run,swa,yor,bam,ewe,grn,sag,tso
# Whether to run all twelve languages, and not only those above.
everything = False  # paper: true
# Numbers of English words to translate.
budgets = [10, 25, 100, 1000]  # min: 1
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
from dataclasses import replace
from functools import partial

import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters.panel import Panel, scope
from cltc_book.chapters.word_order import ordered
from cltc_book.names import in_words
from cltc_book.plotting import charts
from cltc_lib import compare
from cltc_lib.corpus import Corpus, count
from cltc_lib.datasets.low_resource import NEWS_LANGUAGES, shared_strings_hidden
from cltc_lib.evaluation.results import select
from cltc_lib.suggest import suggest, usefulness
from cltc_lib.transfer.adaptive import fit_adaptive
from cltc_lib.transfer.task import Task

chapter = Chapter("12_hundred_words", globals())

# %% [markdown]
# ## What makes a word worth asking for?
#
# Here are four documents on sport and four on politics. Before reading on, pick the one word that you would have translated for sport.

# %% tags=["slide"]
sport = ["the goal won it", "the late goal", "the goal was offside", "the team won"]
politics = ["the party won", "the party vote", "the late vote", "the party leader"]
english = Corpus(sport + politics, [("sport",)] * 4 + [("politics",)] * 4)
chapter.show(pd.DataFrame({"sport": sport, "politics": politics}), "Eight labelled documents.")

# %% [markdown]
# *The* is in every document on sport, but in every other one too. *Offside* is never wrong, but seldom there. A useful word is both common in its class and rare outside it.
#
# Let $p$ be the share of the documents of class $c$ that hold source word $s$, and $q$ the share of the other documents that do. Seeing the word adds $\log(p/q)$ to the log-odds of the class, and that happens $p - q$ more often inside the class than outside. We score the word by the product,
#
# $$
# \begin{aligned}
# u(s, c) = {} & (p - q)\, \left|\log \frac{p + \epsilon}{q + \epsilon}\right| \\
# & \times (1 - q)^4 .
# \end{aligned}
# \tag{12.1}
# $$
#
# The constant $\epsilon = 0.05$ stops a word that occurs once from getting an infinite ratio. The last factor is a rule of thumb. It marks down words such as *and* or *with*, which can lean towards a class through its style, and which rarely have one good translation.

# %% [markdown] tags=["slide-only"]
# A useful word is common in its class (a share $p$ of the documents) and rare outside it (a share $q$).
#
# $$
# u = (p - q)\, \left|\log \frac{p + 0.05}{q + 0.05}\right|\, (1 - q)^4
# $$
#
# The factors say how often it speaks, how loudly, and that it is no word of grammar. The classes take turns, each naming its best remaining word.

# %%
chapter.source(usefulness)

# %% tags=["slide"]
words = ["goal", "offside", "won", "the", "party"]
counts, truth = count(english.tokens, words), english.indicator(["sport"])
shares = {"p": counts[:4].mean(axis=0), "q": counts[4:].mean(axis=0)}
table = pd.DataFrame(shares, index=words).assign(u=usefulness(counts, truth)[:, 0])
chapter.show(table, "How well five words mark the class sport.", digits=2)

# %% [markdown]
# *Goal* wins easily. *The* scores nothing, and *party* scores below zero, since it speaks for the other class.
#
# ## Being fair to every class
#
# One ranking of all words would spend the budget on the classes that are easiest to recognise. But a class with no translated word is hard to find at all. So the classes take turns, each naming its best remaining word. Wherever the translator stops, the classes have had equal shares. [Karamanolakis et al. (2020)](../book/references.md#karamanolakis2020) spend a translation budget in a similar spirit, on the words that a sparse classifier keeps.

# %%
chapter.show(pd.DataFrame(suggest(english, 4)), "The first four suggestions.")

# %% [markdown]
# The two classes alternate. The class and the example tell the translator which sense is meant: a *party* here has no cake.
#
# Real documents need three more rules, or the translator's rows would be wasted. Once *goal* is chosen, *goals* is passed over, since the forms of its translation will usually look alike, and Adaptive lets such words borrow from each other. Wording that many documents share, such as a footer, is taken out first, since it marks a publisher and not a class. And names come last, since most need no translation. A name is a word that nearly always has a capital inside a sentence.

# %% [markdown]
# We use two [benchmarks](../book/glossary.md#benchmark) of [chapter 11](11_adaptive_tested.ipynb). The **articles** are MasakhaNEWS in all of its seven languages here. The **sentences** are SIB-200 in five of that chapter's ten languages, taken to save time, so our means for sentences are not the same as its means.

# %%
every = {"masakhanews": NEWS_LANGUAGES, "sib200": ["bam", "ewe", "grn", "sag", "tso"]}
panel = Panel(chapter, every, languages, everything)


def first_words() -> pd.DataFrame:
    found = pd.DataFrame(suggest(panel.load("masakhanews", "hau").source, 36))
    return found.groupby("label")["word"].agg(", ".join).reset_index(name="words, best first")


chapter.show(chapter.table("first-words", first_words), "The first 36 English suggestions.")

# %% [markdown]
# Most are the words that anyone would choose, and none is a name. Some still belong to the time and place of the English articles: *energy* and *rising* mark business here, probably because fuel prices were in the news. The list cannot know that, since it reads only English. A person can, and may skip them.

# %% [markdown]
# ## Accuracy against the number of words
#
# We order the words of the English training text in three ways: as suggested, commonest first, and at random. For a budget of $b$ words we take the first $b$ that the word list can translate, with all their translations, and train Adaptive on those alone. That is a method like any other, so it can go through `compare`.


# %%
def from_words(task: Task, choice: str, budget: int) -> object:
    words = ordered(task.labelled, task.dictionary, choice, max(budgets), task.seed)
    bought = set(words[:budget])
    entries = [i for i, (word, _) in enumerate(task.dictionary.pairs()) if word in bought]
    return fit_adaptive(replace(task, dictionary=task.dictionary.take(entries)))


def spending(choice: str, amounts: list[int]) -> dict:
    method = partial(from_words, choice=choice)
    return {f"Adaptive, {b} {choice} words": partial(method, budget=b) for b in amounts}


# %% [markdown]
# A curve of accuracy against words says little by itself, because Adaptive has a second bridge: the [shared strings](../book/glossary.md#shared-strings), which are the names, numbers and loan words that both languages spell alike. So each curve has two controls. One is a budget of *no words*. The other is the same text with the shared strings *hidden*, that is, rewritten letter by letter in an alphabet that English does not use.

# %% [markdown] tags=["slide-only"]
# - We train Adaptive on the first 10, 25, 100 or 1,000 words. A public word list plays the translator.
# - Names, numbers and loan words are spelt alike in both languages, and cost nothing.
# - So we need two controls: **no words** at all, and the text with those **shared strings hidden** in another alphabet.


# %%
def buy_words(dataset: str, language: str) -> pd.DataFrame:
    plain = panel.load(dataset, language)
    hidden = shared_strings_hidden(plain)
    suggested = spending("suggested", [0, *budgets]) | {"Adaptive, whole list": "Adaptive"}
    others = spending("frequent", budgets) | spending("random", budgets)
    both = compare(suggested, [plain, hidden], seed=seed), compare(others, hidden, seed=seed)
    return select(pd.concat(both), metric="accuracy")


runs = panel.run("words", buy_words)

# %% tags=["hide-input"]
parts = runs["variant"].str.extract(r"(?P<words>\d+) (?P<choice>\w+) words")
is_hidden = runs["variant"].str.endswith("hidden")
runs = runs.assign(
    value=100 * runs["value"],
    words=parts["words"].astype(float),
    choice=parts["choice"].fillna("whole list"),
    text=is_hidden.map({True: "shared strings hidden", False: "as written"}),
)
size = min(runs["words"].dropna().unique(), key=lambda b: (b == 0, abs(b - 100)))
axes = {"x": "words", "xlabel": "Translated words", "ylabel": "Accuracy, %", "logx": True}

# %% tags=["hide-input", "slide"]
best = select(runs, choice="suggested")
some, wordless = best[best["words"] > 0], select(best, words=0)
# A logarithmic axis has no place for no words. At a single budget, they are drawn as a level.
level = wordless.assign(words=size, text=wordless["text"] + ", no words")
chapter.figure(
    charts.curves(pd.concat([some, level]), hue="text", panels="texts", **axes),
    "words-curves",
    caption=f"Accuracy from suggested words; the level lines use none. Bands: one standard deviation over the languages and their runs. {scope(runs)}",
    alt="Accuracy against the number of translated words, with shared strings and without.",
)

# %% [markdown]
# The control in [the figure](#words-curves) is a surprise. With no words at all, Adaptive labels 82% of the articles correctly, and the whole word list adds only 3 points. A news article is full of names, such as those of football clubs and politicians, and self-training does the rest. Sentences hold fewer names. They go from 54% with no words to 59% with 100, and to 70% with the whole list.
#
# With the shared strings hidden, the words show their worth. The articles go from 26% with none to 70% with 100, against 77% with the whole list. A sentence seldom holds any of so few words, so sentences reach only 40%, and need the whole list for 58%.

# %% [markdown]
# ## Does the choice of words matter?
#
# We compare the three orders where words matter most, with shared strings hidden.

# %% tags=["hide-input", "slide"]
alone = select(runs[runs["words"] > 0], text="shared strings hidden")
chapter.figure(
    charts.curves(alone, hue="choice", panels="texts", **axes),
    "words-alone",
    caption=f"Three orders of asking, with shared strings hidden. Bands: one standard deviation over the languages and their runs. {scope(alone)}",
    alt="Accuracy against the number of translated words, for suggested, frequent and random words.",
)

# %% [markdown]
# The choice matters when words are few. In [the figure](#words-alone), 10 suggested words label 62% of the articles correctly, and as many frequent or random ones at most 28%. By a hundred words the frequent ones have caught up, because the commonest words of the news include its topics' words. On sentences the order matters less, since no short list reaches most of them: suggested words lead the better of the other two orders by at most 6 points. It will not matter much with a list of your own that was chosen for the task, because all of its words are good ones.

# %% tags=["hide-input"]
hidden = select(runs, text="shared strings hidden")
ends = pd.concat([select(hidden, words=size), select(hidden, choice="whole list")])
by_language = ends.pivot_table("value", ["texts", "language"], "choice")
by_language = by_language[["random", "frequent", "suggested", "whole list"]]
caption = f"Accuracy in per cent from {size:.0f} words, with shared strings hidden."
chapter.show(in_words(by_language), caption, digits=0)

# %% [markdown]
# The means hide a wide spread. Suggested words win in some languages and lose in others. With so few words, self-training can settle on the wrong class for a whole group of documents. Each cell is one run, so do not read much into a single one.

# %% [markdown]
# ## Limits
#
# A word list is an odd translator. It ignores the example, and gives every sense that it knows, where a person would give the right one. It also lacks many of the best words, and we let it pass over those free of charge. Where it knows fewer words than the budget, the curve goes flat for that reason alone. We have not measured what a person achieves, or how long it takes.
#
# [Classifying your own documents](own_documents.ipynb) goes through the same steps with files: `cltc suggest` writes the sheet, you fill it in, and `cltc train` reads it as the dictionary.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Ask for words that are common in one class and rare outside it, and let the classes take turns.
# - For sorting articles by topic, a hundred such words go most of the way. Sentences need many more.
# - Shared names and numbers can do much of the work. Before you credit a word list, run the same method without it.

# %% [markdown]
# ## Exercises
#
# ### Exercise: A divergence in disguise
#
# Suppose a word's count in a document is Poisson, with mean $p$ inside the class and $q$ outside. Show that $(p - q) \log(p/q)$ is the sum of the Kullback-Leibler divergences between the two distributions, one in each direction. Why does [(12.1)](#equation-12.1) take the absolute value of the logarithm?
#
# #### Solution
#
# A count $k$ has the log-likelihood ratio $k \log(p/q) - (p - q)$. Its mean inside the class is $p \log(p/q) - (p - q)$, which is one divergence. Swapping $p$ and $q$ gives the other, and the sum is $(p - q) \log(p/q)$.
#
# That sum is positive for a word that speaks *against* the class too. The absolute value leaves the sign of $p - q$, so a class spends its turn only on words that speak for it.
#
# ### Exercise: How long must a document be?
#
# The translated words of a class make up 1% of the running words of its documents. Treating words as independent, what share of sentences of 20 words hold none of them? And of articles of 400? What does that predict about [the figure](#words-curves)?
#
# #### Solution
#
# A text of $m$ words holds none with probability $0.99^m$. Most sentences are missed and almost no article is, so the curve for articles should level off at a much smaller budget. Real words come in bursts, which makes misses commoner than this.

# %%
{length: round(0.99**length, 2) for length in (20, 400)}

# %% [markdown]
# ### Exercise: One word a class
#
# Run `cltc run 12_hundred_words -p languages hau,yor -p budgets 2,4,6,12,24`. Yoruba has four classes here, and Hausa six. Before you look, predict what happens with shared strings hidden when there are fewer words than classes. Is one word a class enough?
#
# #### Solution
#
# With fewer words than classes, some classes have no word of their own. Self-training may still separate their documents, but has little to tell it which group gets which name, so expect low and erratic accuracy. One word a class is the least that can work, and it is fragile: if the dictionary gives a sense that the documents never use, that class is again without a word. A few words a class are insurance against bad translations as much as they are extra evidence.
