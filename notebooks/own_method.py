# %% [markdown]
# # Try a method of your own
#
# You have an idea for carrying a classifier from one language to another. Is it better than what the papers propose? This page writes a new method in a dozen lines, runs it beside two methods of [Xu et al. (2016)](../book/references.md#xu2016), and asks whether the differences are more than luck.
#
# To try your own idea, download the notebook from the box “Re-run this page”, change those lines, and run it in Jupyter or with `cltc run own_method.ipynb`. You need NumPy and the main idea of [chapter 6](06_clnb.ipynb).

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["es"]  # choices: es,fr,de,zh
# Shares of the dictionary.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1
# Runs on the news. Each draws its own documents and its own sample of the dictionary.
repeats = 4  # min: 2; paper: 12
# Your own labelled English documents. Give all three files, or none.
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list, from English to that language.
dictionary_file = ""  # or: path
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
from dataclasses import replace

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.findings.evidence import scope
from cltc_book.plotting import charts
from cltc_lib import Benchmark, compare, load_benchmark
from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.intervals import pooled
from cltc_lib.evaluation.results import select
from cltc_lib.evaluation.splits import Halves
from cltc_lib.transfer.task import Task

chapter = Chapter("own_method", globals())

# %% [markdown]
# ## The method
#
# A method is a class or a function that is called with a [`Task`](../book/api.md#cltc_lib.transfer.task.Task). The task holds the labelled English documents, a [word list](../book/glossary.md#word-list) and some unlabelled text in the [target language](../book/glossary.md#target-language). It never holds a test label, so a method cannot cheat by accident.
#
# What the method returns needs only one thing, `scores(tokens)`. That takes a list of words for each document, and gives a matrix with a row for each document and a column for each of `task.classes`. The highest score in a row wins.
#
# Our new method describes each class by the sum of its English documents, its **centre**. Rare words count for more, since a word that is in every document tells no classes apart. A target word then takes the average weight of its English translations.


# %%
class NearestCentre:
    def __init__(self, task: Task) -> None:
        english = vocabulary(task.labelled.tokens)
        counts = count(task.labelled.tokens, english)
        rarity = np.log(len(task.labelled) / (counts > 0).sum(axis=0))
        centres = rarity[:, None] * (counts.sqrt().T @ task.truth)  # English words × classes
        centres /= np.linalg.norm(centres, axis=0).clip(min=1e-12)  # Or large classes would win.

        self.words = task.dictionary.target
        links = task.dictionary.matrix(english, self.words)  # English words × target words
        meanings = np.maximum(links.sum(axis=0), 1)
        self.weights = links.T @ (rarity[:, None] * centres) / meanings[:, None]

    def scores(self, tokens: list[list[str]]) -> np.ndarray:
        return count(tokens, self.words).sqrt() @ self.weights


# %% [markdown]
# Before any experiment, try a new method on a case whose answer you know. This one is model-written: two English documents, three word pairs, and the Spanish for “the goal”.

# %%
english = Corpus(["the goal", "the law"], [("sport",), ("politics",)])
pairs = Dictionary.from_pairs([("the", "el"), ("goal", "gol"), ("law", "ley")])
toy = Task(english, pairs, Corpus([], language="es"), classes=("sport", "politics"))
NearestCentre(toy).scores([["el", "gol"]]).round(2)

# %% [markdown]
# Sport wins, as it should. *Gol* brings the rarity of *goal*, which is in one document of two: $\log 2 = 0.69$. Politics gets nothing from *el*, because *the* is in both documents and its rarity is $\log 1 = 0$.
#
# ## The experiment
#
# We take two rivals from chapter 6. [DictOnly](../book/glossary.md#dictonly) has only the word list, as ours does. CLNB.RidgeReg first lengthens the list with the help of [word vectors](../book/glossary.md#word-vector).
#
# [`compare`](../book/api.md#cltc_lib.compare) runs the methods with several shares of the word list. Within one [run](../book/glossary.md#run), all three get the same training documents, the same sample of the list and the same test documents. We score them by [macro-F1](../book/glossary.md#macro-f1), which gives each class an equal say.

# %% [markdown]
# The documents are the news articles of [chapter 1](01_data.ipynb). Each run trains on a random half of the English articles, and is tested on a random half of the target language's. To use documents and a word list of your own, see [Re-running the book](../book/rerunning.md).


# %%
def news(language: str) -> Benchmark:
    return replace(load_benchmark("news", language, vectors=vectors), splits=Halves(repeats))


def experiment() -> pd.DataFrame:
    methods = {"Mine": NearestCentre, "DictOnly": "DictOnly", "CLNB.RidgeReg": "CLNB.RidgeReg"}
    benchmarks = [chapter.own_data] if chapter.own_data else [news(code) for code in languages]
    return compare(methods, benchmarks, fractions, samples=1, seed=seed)


runs = select(chapter.experiment("mine", experiment), metric="macro_f1")

# %% tags=["hide-input"]
in_points = charts.over_languages(runs.assign(value=100 * runs["value"]))
axes = {"xlabel": "Share of the dictionary", "ylabel": "Macro-F1, in points", "logx": True}
chapter.figure(
    charts.curves(in_points, **axes),
    "own-curve",
    caption=f"The new method beside two of the paper's. Bands: one standard deviation over the runs. {scope(runs)}",
    alt="Macro-F1 against the share of the dictionary, for three methods.",
)

# %% [markdown]
# In [the figure](#own-curve) our method scores 17 [points](../book/glossary.md#point) with 1% of the dictionary, and 61 with all of it. It reads only the words that the list translates, so a short list leaves it almost blind. CLNB.RidgeReg does best with every share, because it can also read words that the list lacks. That makes DictOnly the fair rival: it differs from our method in the classifier alone.

# %% [markdown]
# ## Is the difference real?
#
# Do not judge by whether the bands overlap. Part of their width is luck that all methods share, such as a hard test set. A [paired difference](../book/glossary.md#paired-difference) removes that part, by subtracting one method's score from the other's within each run. [`pooled`](../book/api.md#cltc_lib.evaluation.intervals.pooled) gives the mean of those differences and its 95% [interval](../book/glossary.md#interval).

# %%
leads = {}
for rival in ("DictOnly", "CLNB.RidgeReg"):
    for share in sorted(runs["fraction"].unique()):
        (lead,) = pooled(runs, {"method": "Mine"}, {"method": rival}, fraction=share).values()
        leads[rival, f"{100 * share:g}%"] = 100 * np.array([lead.mean, lead.low, lead.high])
table = pd.DataFrame(leads, index=["Our lead", "From", "To"]).T
chapter.show(table, f"Our lead over each rival, in points of macro-F1. {scope(runs)}", 1)

# %% [markdown]
# An interval wholly above zero is a win for our method, and one wholly below zero is a loss. Of these 6 intervals, 2 are losses, both to CLNB.RidgeReg, and 4 include zero. The latter do not show that the methods are equal, only that this experiment is too small to tell them apart. More runs narrow an interval a little, but every run draws on the same documents, so in the end only more documents help.
#
# ## What to remember
#
# - A method takes a task and returns something with `scores`. [`compare`](../book/api.md#cltc_lib.compare) does the rest, and treats your method as it treats ours.
# - Check it on a toy first. Then compare it with a rival that has the same resources.
# - Judge by paired differences and their intervals, not by two means.
# - If you change a method after each look at its test score, that score comes to flatter it. Settle the method on one language, and only then run the others.
#
# If your method raises an error, or returns scores of the wrong shape, the other methods still finish, and the error names the run that failed. To try a new way of extending a dictionary, subclass [`Extender`](../book/api.md#cltc_lib.extension.Extender) and score it as [chapter 3](03_ridgereg.ipynb) does.
#
# ## Exercises
#
# ### Exercise: Does rarity matter?
#
# Make a second method in which every word has the rarity 1, and add it to `methods`. What does it give on the toy? How would you decide whether rarity helps?
#
# #### Solution
#
# Each centre then has two words of weight $1/\sqrt{2}$, so sport gets $1.41$ and politics $0.71$. Sport still wins, but *el* votes too. In a long document such common words can outvote the few that name the subject. Give `pooled` your two methods, and see whether the interval excludes zero. Removing one part of a method in this way is called an [ablation](../book/glossary.md#ablation).
#
# ### Exercise: Lend it a longer list
#
# Our method and CLNB.RidgeReg differ both in the classifier and in the word list. Change `NearestCentre` so that only the classifier differs.
#
# #### Solution
#
# Import `RidgeReg` from `cltc_lib.extension`, and start `__init__` with these lines. They replace the task's word list by an extended one.
#
#     fitted = RidgeReg().fit(task.dictionary, task.source_vectors, task.target_vectors)
#     task = replace(task, dictionary=fitted.extend(k=10))
#
# Whatever gap remains between the two methods is then due to how they use the same list.
