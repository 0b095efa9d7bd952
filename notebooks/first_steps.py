# %% [markdown]
# # Starting with nothing
#
# You have a file of documents in a language that you cannot read, and you know which topics you are looking for. You have no labelled English, no word list, and nobody to ask. How far can you get, and what is the next thing worth having?
#
# This page measures four steps, from the cheapest to the dearest. All use [Adaptive](../book/glossary.md#adaptive), the method of [chapter 10](10_adaptive.ipynb). [The walkthrough](own_documents.ipynb) then gives the commands for each.
#
# | Step | What you give | What it costs |
# |---|---|---|
# | Names alone | an English name for each class | nothing |
# | A public list | also the language's code, by which an open [word list](../book/glossary.md#word-list) is fetched | nothing, if the language has one |
# | Labelled English | English documents of each class, in place of the names | finding or labelling a few hundred |
# | Fifty answers | also a speaker's labels for fifty documents that the model chooses | under an hour of the speaker's time |

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# The languages to run.
languages = [
    "lus"
]  # choices: bam,ewe,fij,grn,lin,lus,sag,tso,tum,twi,hau,orm,run,yor,ace,ban,bjn,bug
# Whether to run every language, and not only those above.
everything = False  # paper: true
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
import pandas as pd
from matplotlib.figure import Figure

from cltc_book.chapter import Chapter
from cltc_book.chapters import first_steps
from cltc_book.chapters.panel import Panel, scope
from cltc_book.plotting.style import colour

chapter = Chapter("first_steps", globals())
panel = Panel(chapter, first_steps.LANGUAGES, languages, everything)

# %% [markdown]
# ## A classifier from names
#
# Adaptive starts from a weight for each English word and class, which it usually learns from labelled English. With no labelled text, the weights must come from what the names mean. Classifying with no example of a class is called *zero-shot* classification.
#
# The [English model](../book/installing.md#english-model) gives each English word $s$ a [vector](../book/glossary.md#word-vector) $e_s$ of length one, and words of like meaning have a large cosine. So *football* is close to *sport*, and *vaccine* is not. Three steps turn that into weights.
#
# 1. Add up the vectors of the words in the class's name, leaving out words of grammar such as *and*.
# 2. Find the 100 English words nearest to that sum, and take the direction $m_c$ of their mean. One word's vector has accidents of spelling and sense, but what its neighbours share is the topic.
# 3. Give each word the square of its cosine with $m_c$, or zero if the cosine is negative:
#
# $$
# w_{sc} = \max(e_s \cdot m_c,\ 0)^2 .
# \tag{1}
# $$
#
# The square matters because most words have a small cosine with any topic by chance, and a document has many such words. A word with the cosine 0.6 then weighs as much as 36 words with the cosine 0.1, and not as much as six.
#
# From here on nothing is new. Each word's mean weight over the classes is taken off, since only differences decide. The word list and shared spellings carry the weights of [(1)](#equation-1) to the target language, and [self-training](../book/glossary.md#self-training) improves them on the unlabelled documents.
#
# ## What each step buys
#
# We take the test sets of [chapter 11](11_adaptive_tested.ipynb): single sentences on seven topics (SIB-200), news articles (MasakhaNEWS), and reviews with three sentiments (NusaX). The names are the sets' own labels, such as *health* and *science/technology*. The word lists are those that `cltc train` finds by the language's code. A program plays the speaker, and gives the true labels of documents that are not scored.

# %%
runs = panel.run("steps", lambda dataset, code: first_steps.steps(panel.load(dataset, code), seed))

# %% tags=["hide-input"]
steps = dict(
    zip(
        first_steps.STEPS,
        ["Names alone", "A public list", "Labelled English", "Fifty answers"],
        strict=True,
    )
)
accuracy = 100 * runs.pivot_table("value", ["texts", "language"], "series")[list(steps)]
kinds = [kind for kind in ("Sentences", "Articles", "Reviews") if kind in accuracy.index]
figure = Figure(figsize=(7.4, 3.6))
for axes, kind in zip(
    figure.subplots(1, len(kinds), sharey=True, squeeze=False)[0], kinds, strict=True
):
    each, means = accuracy.loc[kind], accuracy.loc[kind].mean()
    axes.plot(each.T.to_numpy(), color="0.75", linewidth=0.8)
    axes.plot(means.to_numpy(), "o-", color=colour("Adaptive"), linewidth=2.2)
    for place, mean in enumerate(means):
        axes.annotate(
            f"{mean:.0f}",
            (place, mean),
            (0, 7),
            textcoords="offset points",
            ha="center",
            weight="bold",
        )
    axes.set_xticks(range(len(steps)), steps.values(), rotation=35, ha="right")
    axes.set(title=kind, xlim=(-0.4, 3.4), ylim=(20, 100))
figure.axes[0].set_ylabel("Accuracy, %")
chapter.figure(
    figure,
    "first-steps",
    caption=f"Accuracy after each step. The thick line is the mean over the languages, and each thin line is one language. {scope(runs)}",
    alt="Accuracy at four steps, from names alone to fifty answers, with one panel for each kind of document.",
)

# %% [markdown]
# What a step buys depends on the documents, as [the figure](#first-steps) shows.
#
# **On articles, names are nearly enough.** They reach 84% with no word list at all, and labelled English and a list together add only 2 points. A long article in Latin letters is full of people, places and loan words that English spells the same way, and self-training does the rest.
#
# **On sentences, take every cheap step.** One sentence has few such words, so names alone get 47%. The public list adds 15 points for nothing, and labelled English adds 10 more. The languages differ most at the start, where the worst gets 23%.
#
# **On sentiment, names fail.** With the list they get 59%, against 77% with labelled English. The words nearest to *negative* are words that are used like it, and few of those are what an unhappy customer writes. Expect the same of any class that is not a topic, and of many close classes, such as the intents of a voice assistant.
#
# Fifty answers then add about 2 points on average, since the model is already good and these collections are even. [Chapter 13](13_speaker.ipynb) shows where answers are worth more.
#
# ## When the collection is uneven
#
# The test sets hold every class in fair numbers, and a real collection seldom does. So we also make collections in which one class dominates, and collections that hold only two of the classes. The model is still given all the names.

# %%
uneven = panel.run(
    "uneven", lambda dataset, code: first_steps.when_uneven(panel.load(dataset, code), seed)
)

# %% tags=["hide-input"]
uneven["start"] = uneven["series"].map(
    {first_steps.LIST: "Names", first_steps.ENGLISH: "Labelled English"}
)
by_kind = uneven.groupby(["texts", "collection", "start"])["value"]
table = 100 * pd.concat({"Mean": by_kind.mean(), "Worst": by_kind.min()}).unstack([0, "start"])
chapter.show(
    table,
    f"Accuracy in per cent on uneven collections, with a public word list. {scope(uneven)}",
    0,
)

# %% [markdown]
# On uneven collections, names with a list average 70% on sentences and 70% on articles, where labelled English gives 76% and 73%. So the ease of the even news does not carry over, for either start. The worst collections are far worse than the means: with names, one of articles gets 21%. Self-training can settle on the wrong class, as [chapter 11](11_adaptive_tested.ipynb) shows. Have a speaker check a [random sample](../book/glossary.md#audit-sample) before you rely on the counts.
#
# ## Limits
#
# - The method for names was chosen on development text in these and other languages, but the test scores of two earlier versions of it had been seen.
# - Each point is one run, on a few hundred documents a language. A gap of two or three points in one language may be luck.
# - All these languages are written in Latin letters. In another script, expect much less without a word list.
#
# ## What to remember
#
# - Start with the names of the classes and a public word list, since they cost nothing.
# - Names serve topics, above all in long documents. For short texts, and for sentiment, find labelled English.
# - Whichever step you stop at, only a random sample tells you how well it worked.
#
# ## Exercises
#
# ### Exercise: Why square the cosine?
#
# A document has one word with the cosine 0.6 to class A. Its other twenty words have the cosine 0.05 to class B, by chance, and none to A. Which class wins if the weights are the cosines, and which with [(1)](#equation-1)?
#
# #### Solution
#
# With plain cosines, B gets $20 \times 0.05 = 1$ and beats A's $0.6$. With squares, B gets $20 \times 0.0025 = 0.05$ and A gets $0.36$, so the one telling word decides.
