# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Speed at real sizes
#
# A useful vocabulary has 200,000 words. Extending a dictionary compares every source word with every
# target word, which makes forty billion scores: 160 GB, if they were all stored. Can the methods of this
# book run at that size on a laptop, and are they as fast as the tools that you might use instead?
#
# This chapter explains the few ideas that keep them fast, then measures each against a target. You need
# {doc}`chapter 3 <03_ridgereg>` and {doc}`chapter 6 <06_clnb>`; one section uses {doc}`chapter 4 <04_translp>`. The quick run uses small
# sizes, and the full run those at which the targets are set.

# %% tags=["parameters"]
# Queries of the nearest-neighbour search.
queries = 1000  # min: 1; paper: 2000
# Keys that each query is compared with.
keys = 25000  # min: 100; paper: 100000
# Words a side, for dictionary extension.
vocabularies = [1000, 2000, 4000]  # min: 100; paper: 5000,10000,20000
# Words a side in the largest TransLP fit.
fit_words = 20000  # min: 800; paper: 200000
# Words in the vector file that is read.
file_words = 2000  # min: 100; paper: 20000
# Documents that Naive Bayes trains on, and that it labels.
documents = 2000  # min: 500; paper: 5000
# Documents in the file given to the predict command, which then gets ten times as many.
file_documents = 5000  # min: 1000; paper: 100000
# Whether to time the train command at ten times each of its usual sizes.
tenfold = False  # paper: true
# Words a side in one extension of real English and German vectors; 0 leaves it out.
real_words = 0  # min: 0; max: 200000; paper: 200000
# Whether to time multilingual MiniLM, an optional extra.
minilm = False  # paper: true
# Timings of each contender. One that has already run for five seconds is not repeated.
repeats = 1  # min: 1; paper: 2
# Seed of the made-up vectors and documents.
seed = 0  # min: 0

# %%
import numpy as np
import pandas as pd

from cltc_book.building.sources import STORED
from cltc_book.chapter import Chapter
from cltc_book.chapters.speed import classifying, commands, extending, full_size, search, workflow
from cltc_book.chapters.speed.measuring import hardware, race
from cltc_book.chapters.speed.targets import costs, least, verdicts
from cltc_book.chapters.speed.workload import Workload
from cltc_book.plotting import charts
from cltc_lib import datasets
from cltc_lib.evaluation.results import select
from cltc_lib.linalg import top_k

chapter = Chapter("13_speed", globals())
chapter.glue(hardware=hardware())
timing = {"repeats": repeats, "seed": seed}

# %% [markdown]
# ## How to time fairly
#
# This run was made on: {glue:text}`hardware`. Seconds say little about any other machine, so most targets
# are a ratio of two times from one run, or a bound on memory. Contenders get the same input and may
# use all the cores. Figures show the mean and spread of the repeats. Ratios use each contender's fastest
# repeat, because other work on the machine can only add time.

# %%
chapter.source(race)

# %% [markdown]
# Most inputs are made up: random vectors of 300 dimensions, and documents whose word frequencies follow
# Zipf's law. The cost of a matrix product depends on its shape and not on its meaning, and made-up inputs
# can have any size.
#
# ## The best $k$ without sorting
#
# Extension spends nearly all its time on one question: for each of $m$ queries, which $k$ of $n$ keys have
# the largest inner product with it? Computing every score takes
#
# $$ 2\,m\,n\,d $$ (speed-product)
#
# operations in $d$ dimensions. That is the cost of a matrix product, which a linear algebra library (a
# BLAS) runs close to the processor's limit. Choosing the best $k$ takes far fewer operations, but they are
# comparisons and jumps, which processors do slowly. Done plainly, choosing takes as long as the product or
# longer.
#
# The cure is to choose among fewer scores. Here are the twelve scores of one query, cut into four groups.
# We want the best two.

# %%
scores = np.array([3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8])
groups = scores.reshape(4, 3)
maxima = groups.max(axis=1)
best_groups = np.sort(np.argsort(-maxima)[:2])
print("maxima of the groups:", maxima)
print("scores still in play:", groups[best_groups].ravel())

# %% [markdown]
# The groups with maxima 9 and 8 are the only ones that we need to open. Any score in another group is at
# most its own group's maximum, so it is beaten by both 9 and 8 and cannot be among the best two. In general,
# **the best $k$ scores lie in the $k$ groups with the highest maxima.** With groups of $w$ scores, the slow
# choosing touches only
#
# $$ \frac{n}{w} + k\,w $$ (speed-groups)
#
# of them: the maxima, then the members of $k$ groups. Taking the maxima does read every score, but it is one
# regular pass with no jumps, and so it is cheap.
#
# `top_k` does this, and finds the best groups by applying the same step to the maxima. It works on one tile
# of queries and keys at a time, so its memory does not grow with $m\,n$, and each core takes its own tiles.
# The result is exact. Of equal scores, the one with the lowest index comes first, as in a stable sort:

# %%
rng = np.random.default_rng(seed)
some_queries, some_keys = rng.integers(-3, 4, (50, 8)), rng.integers(-3, 4, (5000, 8))
indices, _ = top_k(some_queries, some_keys, 10)
fully_sorted = np.argsort(-some_queries @ some_keys.T, axis=1, kind="stable")
np.array_equal(indices, fully_sorted[:, :10])

# %% [markdown]
# Small whole numbers give many ties, and still every index agrees. Now the race, with $k = 10$. The bare
# product computes the scores and throws them away, so it is the floor for any search that computes them all.
# `argpartition` is the plain NumPy solution. The peers are scikit-learn's brute-force search and the exact
# index of faiss, a C++ library made for this job and an optional extra here.

# %%
rivals = {
    "Bare product": search.bare_product,
    "argpartition": search.partitioned,
    "scikit-learn": search.brute_force,
}
searches = chapter.experiment("search", search.beside, rivals, queries, keys, **timing)
faiss = chapter.experiment("faiss", search.beside_faiss, queries, keys, **timing, optional=True)

# %% tags=["hide-input", "slide"]
# Stored faiss rows come from another run, so their seconds cannot be drawn beside ours.
peers = select(faiss, method="faiss") if search.faiss_installed() else None
chapter.figure(
    charts.bars(pd.concat([searches, peers]), xlabel="Seconds"),
    "speed-search",
    caption=f"The ten best of {keys:,} keys for each of {queries:,} queries. Whiskers: one standard deviation.",
    alt="Horizontal bars of the time taken by top_k, the bare matrix product and other exact searches.",
)

# %% tags=["hide-input"]
floor = least(searches, "Bare product")
chapter.glue(
    ours=least(searches, "top_k") / floor,
    plain=least(searches, "argpartition") / floor,
    gigaflops=2 * queries * keys * 300 / floor / 1e9,
)

# %% [markdown]
# In {numref}`speed-search`, `top_k` takes {glue:text}`ours:.2f` times as long as the bare product, and the
# plain solution {glue:text}`plain:.1f` times. By {eq}`speed-product`, the product ran at
# {glue:text}`gigaflops:.0f` billion operations a second. Once a search is near that floor, there is little
# left to win without giving up exactness.
#
# ## Extending a dictionary
#
# The next race covers the whole job: fit a map on a seed dictionary, then list ten translations for every
# other word. The peer is gensim's `TranslationMatrix`, which fits a least-squares map much like RidgeReg's.
# It sorts all the scores of a call at once, so we give it 2,000 words a call, as a careful user would.

# %%
extension = chapter.experiment(
    "extension", extending.beside_gensim, vocabularies=vocabularies, **timing
)

# %% tags=["hide-input", "slide"]
panel = extension["metric"].map({"seconds": "Time, seconds", "megabytes": "Peak memory, MB"})
axes = {"x": "size", "xlabel": "Words a side", "logx": True, "logy": True}
chapter.figure(
    charts.curves(
        extension.assign(panel=panel), panels="panel", ylabel="Seconds, or MB", sharey=False, **axes
    ),
    "speed-extension",
    caption="The cost of extending a dictionary, on logarithmic axes. Memory excludes the input vectors. Bands: one standard deviation.",
    alt="Two panels: time and peak memory against vocabulary size, for RidgeReg, TransLP and gensim.",
)

# %% tags=["hide-input"]
chapter.glue(
    words=max(vocabularies),
    over_gensim=least(extension, "gensim") / least(extension, "RidgeReg"),
    held=least(extension, "RidgeReg", "megabytes"),
    dense=max(vocabularies) ** 2 * 4 / 1e6,
)

# %% [markdown]
# At {glue:text}`words:,` words a side, RidgeReg runs at {glue:text}`over_gensim:.1f` times gensim's speed
# ({numref}`speed-extension`). Both compute the same product, so the difference lies in the choosing. RidgeReg
# holds {glue:text}`held:,.0f` MB at its peak, where all the scores at once would take
# {glue:text}`dense:,.0f` MB.
#
# The two panels grow differently. Time is quadratic, since {eq}`speed-product` has a vocabulary in both $m$
# and $n$: on large vocabularies, twice the words take about four times as long. Memory is one tile for each core, which stops growing
# at 100 MB, plus copies of the vectors, which grow linearly. So time is the limit at full size. The next run
# loads real English and German vectors and extends the German dictionary over them, in a fresh process whose
# whole time and memory are counted.

# %%
if real_words:
    real = chapter.experiment(
        "full_size", full_size.english_german, words=real_words, optional=True
    )
else:
    real = chapter.stored("full_size")
if len(real):
    chapter.show(
        costs(real),
        "RidgeReg on spaCy's large English and German vectors. Size is words a side.",
        1,
    )

# %% [markdown]
# That run needs `spacy-model-de_core_news_lg` from conda-forge beside the book's usual vectors. In practice you can often do less: a classifier
# needs translations only *for* the words of its documents and only *from* the words that it was trained on.
# `extend` takes both lists, as `words` and `source_words`.
#
# ## Fitting TransLP in linear time
#
# TransLP's graphs have a row and a column for every word, so fitting it looks quadratic too. But
# {doc}`chapter 4 <04_translp>` showed that the eigenvectors of the cosine graph $E E^\top$ come from the $d \times d$
# matrix $E^\top E$. Forming that for both languages takes about
#
# $$ (|V_s| + |V_t|)\, d^2 $$ (speed-gram)
#
# operations, and the rest of the fit depends on the seed dictionary alone. RidgeReg's fit learns from the seed
# words only, so we compare TransLP with that fit plus one pass over the vectors. There are two ways to count a
# pass. A *mapping* pass computes $E_s W$, which any use of RidgeReg needs. A *reading* pass only adds the
# vectors up, which is a harder test.

# %%
fits = chapter.experiment("fit", extending.fitting, largest=fit_words, **timing)

# %% tags=["hide-input"]
chapter.figure(
    charts.curves(fits, x="size", xlabel="Words a side", ylabel="Seconds"),
    "speed-fit",
    caption="The time to fit, on linear axes. Bands: one standard deviation.",
    alt="Fitting time against vocabulary size for TransLP, and for RidgeReg with each kind of pass.",
)

# %% tags=["hide-input"]
chapter.glue(
    largest=fit_words,
    fit_seconds=least(fits, "TransLP"),
    over_mapping=least(fits, "TransLP") / least(fits, "RidgeReg and a mapping pass"),
    over_reading=least(fits, "TransLP") / least(fits, "RidgeReg and a reading pass"),
)

# %% [markdown]
# At {glue:text}`largest:,` words a side, TransLP fits in {glue:text}`fit_seconds:.2f` seconds
# ({numref}`speed-fit`). That is {glue:text}`over_mapping:.1f` times RidgeReg with a mapping pass, and
# {glue:text}`over_reading:.1f` times RidgeReg with a reading pass. The first ratio should be near one, since
# $E_s W$ also takes the operations of {eq}`speed-gram`. With either method, a large vocabulary makes the
# search expensive long before it makes the fit so.
#
# ## A hundred classifiers at once
#
# A multi-label task has one binary Naive Bayes model for each category. A one-against-the-rest wrapper fits
# them in turn, and reads all the documents each time. But with a documents × categories matrix of labels, the
# word counts of every category are a single sparse product. The counts of "the rest" are then the totals less
# the category's. Translation is one more product for all categories together, and so is prediction.
#
# We time CLNB's fit, translation and prediction on 100 categories and 20,000 words, beside scikit-learn's
# one-against-the-rest `MultinomialNB`, which translates nothing. We also time one EM step of CLMM
# ({doc}`chapter 7 <07_clmm_dr>`) beside one prediction from CLNB's finished weights.

# %%
bayes = chapter.experiment("bayes", classifying.naive_bayes, documents=documents, **timing)
chapter.show(
    costs(bayes),
    "Naive Bayes with 100 categories, from word counts. Size is documents in each language.",
)
chapter.glue(
    over_wrapper=least(bayes, "scikit-learn") / least(bayes, "CLNB"),
    em_step=least(bayes, "CLMM step") / least(bayes, "CLNB prediction"),
)

# %% [markdown]
# CLNB runs at {glue:text}`over_wrapper:.1f` times the wrapper's speed, translation included. A step of CLMM costs
# {glue:text}`em_step:.1f` predictions: it makes one, counts the words again under the predicted labels, and
# passes through the dictionary in both directions. The work on the dictionary is the same however many
# documents there are, so it weighs less on a larger collection.
#
# ## What a user waits for
#
# Outside a benchmark, much of the time goes on reading files. Our reader of vectors hands NumPy many lines at a
# time, where gensim's converts each number in Python.

# %%
reading = chapter.experiment("reading", workflow.reading, words=file_words, **timing)
chapter.show(
    costs(reading), "Reading a text file of vectors with 300 dimensions. Size is words.", 2
)

# %% [markdown]
# The commands `cltc train` and `cltc predict` run as a user would run them: with their defaults, in a fresh process,
# timed from start to exit. Elapsed time overstates the wait on a busy machine, and processor time overstates it when
# several cores work, so we record the lesser of the two.
#
# No open labelled corpus is large enough, so we recombine Debian's English and German descriptions. A document is three
# random sentences of one section, and a made-up word that no other document has. The word list is FreeDict's, padded with
# made-up inflections when it runs out. One German document in a hundred is about games.

# %%
english, german = datasets.debian_sections("en"), datasets.debian_sections("de")
workload = Workload(english, german, datasets.full_dictionary("de"), rare="games", seed=seed)
usual = {"labelled": 1_400, "unlabelled": 10_000, "classes": 12, "entries": 40_000}

# %% [markdown]
# ### Predicting
#
# `predict` reads, labels and writes a batch at a time, so a longer file should cost it time but no memory. The file with one
# document measures starting up. The peer is the script that you might write instead: it loads scikit-learn's fitted
# `TfidfVectorizer` and a linear model, and labels the whole file at once. We compare the time for each document, start-up aside.

# %%
sizes = usual if tenfold else usual | {"unlabelled": 1_000, "entries": 4_000}
labelling = chapter.experiment(
    "commands", commands.predicting, workload, sizes, file_documents, repeats
)
chapter.show(costs(labelling), "Labelling a file, from start to exit. Size is documents.", 2)

# %% [markdown]
# ### Training
#
# We train at the usual sizes, then make each of the four ten times as large, one at a time. *Growth* is the time over the
# usual time, start-up included, so anything above ten would be worse than linear. The model of the longest unlabelled file then labels that
# file, which shows whether self-training has lost the rare class (recall) or filled it with other documents (precision).
# Recombined sentences repeat, so this is a test of scale and not an estimate of accuracy on real text.

# %%
if tenfold:
    training = chapter.experiment("training", commands.training, workload, usual, factor=10)
else:
    training = chapter.stored("training")
if len(training):
    grown = costs(training.assign(method=training["benchmark"]))
    chapter.show(grown.rename(columns={"Method": "Input"}), "Training, from start to exit.", 2)

# %% [markdown]
# ### Beside a transformer
#
# A trained model is only a table of words and weights, which is the practical case for the methods of this book. The last race
# labels the same Hausa news articles, from raw text, with Adaptive and with multilingual MiniLM, a small transformer.
# Both models are loaded beforehand. MiniLM may use all the cores and reads only the first 128 word pieces of an article;
# Adaptive uses one core and reads every word.

# %%
if minilm:
    transformer = chapter.experiment(
        "minilm", workflow.beside_minilm, repeats=repeats, optional=True
    )
else:
    transformer = chapter.stored("minilm")
if len(transformer):
    chapter.show(costs(transformer), "From raw text to labels. Size is articles.", 2)

# %% [markdown]
# Adaptive looks up each word once, where a transformer multiplies each word piece by millions of weights. A
# graphics card would narrow the gap. Speed is only half of the choice: {doc}`chapter 10 <10_low_resource>` shows where
# a transformer is the more accurate.
#
# ## Building the book
#
# The book's experiments are grids of languages, dictionary fractions and splits, and the cells of a grid do
# not depend on each other. They go through joblib, on local cores or on a Dask cluster, as {doc}`rerunning` explains. Methods share
# their inputs, such as word counts and extended dictionaries. Each cell gets one BLAS thread, since eight workers with eight
# threads each would fight over the same cores. The benchmarks of this chapter never go to workers.
#
# Each row of the table below is a single timing, from start to exit, on two idle cores with the data already fetched. Memory is the
# most that its processes held together; watching it slows the command a little. The full run found the texts already encoded by LaBSE, the optional encoder of
# {doc}`chapter 10 <10_low_resource>`. Chapter 6 is the slowest chapter, since with any one language it also runs
# its variants, Debian and Hausa. A row whose seconds exceed its target is a target missed. The machine was a virtual one
# whose speed drifts with its host's load, so a time near its target can fall on either side.

# %%
if (STORED / "timings.csv").exists():
    timings = pd.read_csv(STORED / "timings.csv").rename(
        columns=lambda x: x.replace("_", " ").capitalize()
    )
    chapter.show(timings, "Building and testing the book, as measured for the stored run.", 0)

# %% [markdown]
# ## Were the targets met?
#
# Each verdict below is computed from the rows above, at the largest size that was run. "Speed over" is the
# peer's time divided by ours. Growth of 1 means that time per item, or memory, is exactly flat. The ratios are set for the
# sizes of the full run, and small inputs can miss them.

# %% tags=["slide"]
everything = [
    searches,
    faiss,
    extension,
    real,
    fits,
    bayes,
    transformer,
    reading,
    labelling,
    training,
]
table = verdicts(*everything)
chapter.show(
    table,
    "Targets and measurements. Size is keys, words, documents, classes or entries, as in the sections above.",
    2,
)

# %% tags=["hide-input"]
counts = table["Verdict"].value_counts()
machines = dict.fromkeys(name for runs in everything if len(runs) for name in runs["hardware"])
chapter.glue(
    met=counts.get("met", 0),
    measured=len(table) - counts.get("not run", 0),
    machines="; and on ".join(machines),
)

# %% [markdown]
# This run meets {glue:text}`met` of the {glue:text}`measured` targets that were measured. The rows, stored ones
# included, were timed on {glue:text}`machines`.
#
# ## What this shows, and what it does not
#
# No compiled code of our own was needed. The gains come from algebra that turns loops into matrix products,
# and from never storing or sorting what will be thrown away.
#
# The verdicts are less firm than the other results in this book. A ratio near its target can cross it on a busy
# machine, or at a small size, where fixed costs weigh more. For that reason `cltc verify` does not compare
# timings. Fewer dimensions make the product cheaper but not the choosing, so `top_k` is further from its floor
# on short vectors. The peers also do things that we do not: faiss has approximate indexes that avoid the
# quadratic cost altogether, and they are the right tool for millions of keys.
#
# ## Exercises
#
# ```{exercise} How wide should a group be?
# :label: speed-width
# Find the width $w$ that minimises {eq}`speed-groups`, and the number of scores touched when $n = 100{,}000$
# and $k = 10$. Then group the maxima again, and so on, with the same $w$ at every level. How does the number of
# scores touched now grow with $n$? Why might a program still avoid very narrow groups?
# ```
#
# ```{solution} speed-width
# :class: dropdown
# The derivative $-n / w^2 + k$ is zero at $w = \sqrt{n / k}$, where the count is $2 \sqrt{n k}$. That is a width
# of 100 and 2,000 scores, a fiftieth of the whole.
#
# Each further level divides the scores by $w$ and opens $k\,w$ of them. It takes about $\log_w (n / k)$ levels to
# get down to $k$, so the count is about $k\,w \log_w (n / k)$: logarithmic in $n$. The formula favours $w$ near 3,
# but it leaves out the maxima themselves. They must be written and read again, $n / w + n / w^2 + \dots =
# n / (w - 1)$ numbers in all, so narrow groups make the cheap pass dearer. A timing has to settle the balance.
# ```
#
# ```{exercise} One from each group
# :label: speed-shortcut
# A colleague skips the second step, and returns the $k$ highest group maxima as the answer. Measure the share of
# the true best ten that this finds among 1,000 random scores in groups of 50. Then sort the scores first and
# measure again. Which case is closer to a vocabulary in alphabetical order?
# ```
#
# ```{solution-start} speed-shortcut
# :class: dropdown
# ```


# %%
def shortcut_recall(scores: np.ndarray, width: int = 50, k: int = 10) -> float:
    maxima = scores.reshape(len(scores), -1, width).max(axis=2)
    tenth_best = np.sort(scores, axis=1)[:, [-k]]
    return float((maxima >= tenth_best).sum(axis=1).mean() / k)


shuffled = np.random.default_rng(seed).random((500, 1000))
print(f"random order: {shortcut_recall(shuffled):.2f}")
print(f"sorted:       {shortcut_recall(np.sort(shuffled, axis=1)):.2f}")

# %% [markdown]
# The shortcut loses a neighbour whenever two of the best share a group. In random order that happens now and
# then. In sorted order all ten share one group, and it finds one of them. An alphabetical vocabulary leans
# towards the second case: *translate*, *translated* and *translation* stand side by side and have similar
# vectors. A benchmark on random vectors would hide this, which is one reason to prefer a method that is exact.
#
# ```{solution-end}
# ```
#
# ```{exercise} Predict, then measure
# :label: speed-predict
# From the rate of the bare product alone, predict the time to extend a dictionary of 40,000 words a side.
# Then run `cltc run 13_speed -p vocabularies 10000,20000,40000 -p repeats 1`. Was your prediction too high or
# too low, and why? What shape does RidgeReg's memory curve take?
# ```
#
# ```{solution-start} speed-predict
# :class: dropdown
# ```
# The seed holds a tenth of the words, which need no search. The rest go into {eq}`speed-product`:

# %%
rate = 2 * queries * keys * 300 / least(searches, "Bare product")
print(f"at least {2 * 36_000 * 40_000 * 300 / rate:.1f} seconds")

# %% [markdown]
# Expect the measured time to be somewhat higher. The prediction leaves out the choosing, which adds a roughly
# constant share, and the work of mapping vectors and building the dictionary, whose share falls as the vocabulary
# grows. Memory rises with the tile until that reaches its limit of 25,000 keys, and more slowly after it.
#
# ```{solution-end}
# ```
