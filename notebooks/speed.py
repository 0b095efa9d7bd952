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
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from gensim.models.translation_matrix import TranslationMatrix
from scipy import sparse
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestNeighbors

from cltc_book.building.sources import TIMINGS
from cltc_book.chapter import Chapter
from cltc_book.chapters.speed import commands, full_size
from cltc_book.chapters.speed.measuring import hardware, record
from cltc_book.chapters.speed.workload import Workload
from cltc_book.plotting import charts
from cltc_lib import CrossLingualClassifier, datasets, load_benchmark
from cltc_lib.classifiers.naive_bayes import NaiveBayes, fit_naive_bayes
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import DataUnavailable
from cltc_lib.evaluation.results import select
from cltc_lib.extension import Extender, RidgeReg, TransLP
from cltc_lib.extension.base import DEMO_SEARCH
from cltc_lib.linalg import top_k
from cltc_lib.readers.vectors import read_vectors
from cltc_lib.transfer import clmm, clnb
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.vectors import Vectors

chapter = Chapter("speed", globals())
chapter.glue(hardware=hardware())

# %% [markdown]
# ## How to time fairly
#
# This run was made on: {glue:text}`hardware`. Seconds say little about any other machine, so most targets
# are a ratio of two times from one run, or a bound on memory. Contenders get the same input and may
# use all the cores. Figures show the mean and spread of the repeats. Ratios use each contender's fastest
# repeat, because other work on the machine can only add time.


# %%
def race(benchmark: str, size: int, contenders: dict[str, Callable], **where: str) -> pd.DataFrame:
    """Time each contender. They take turns, so that a busy spell does not fall on one alone."""
    found = []
    spent = dict.fromkeys(contenders, 0.0)
    for run in range(repeats):
        for method, work in contenders.items():
            if spent[method] < 5:  # One that has run for five seconds is not repeated.
                start = perf_counter()
                work()
                seconds = perf_counter() - start
                spent[method] += seconds
                found += record(benchmark, size, method, {"seconds": seconds}, run, **where)
    return pd.DataFrame(found)


# %% tags=["hide-input"]
def least(
    runs: pd.DataFrame, method: str, metric: str = "seconds", size: int | None = None
) -> float:
    """A method's least value in the runs of one benchmark, by default at their largest size."""
    size = runs["size"].max() if size is None else size
    return float(select(runs, method=method, metric=metric, size=size)["value"].min())


def costs(runs: pd.DataFrame) -> pd.DataFrame:
    """A table of the least seconds, and megabytes if measured, of each method at each size."""
    table = runs.pivot_table("value", ["method", "size"], "metric", aggfunc="min", sort=False)
    table = table.reset_index()
    table["size"] = [f"{int(size):,}" if size else "–" for size in table["size"]]
    return table.rename(columns=str.capitalize)


# %% [markdown]
# Most inputs are made up: random vectors of 300 dimensions, and documents whose word frequencies follow
# Zipf's law. The cost of a matrix product depends on its shape and not on its meaning, and made-up inputs
# can have any size.


# %% tags=["hide-input"]
def unit_vectors(size: int, rng: np.random.Generator) -> np.ndarray:
    """Random rows of 300 dimensions and length one."""
    matrix = rng.standard_normal((size, 300), dtype=np.float32)
    matrix /= np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]  # It copies nothing.
    return matrix


def made_up_languages(size: int) -> tuple[Dictionary, Vectors, Vectors]:
    """A seed dictionary and two vocabularies, one a rotation of the other: s7 translates t7."""
    rng = np.random.default_rng(seed)
    matrix = unit_vectors(size, rng)
    rotation, _ = np.linalg.qr(unit_vectors(300, rng))
    source = Vectors(tuple(f"s{i}" for i in range(size)), matrix)
    target = Vectors(tuple(f"t{i}" for i in range(size)), matrix @ rotation)
    known = min(size // 10, 5000)
    return Dictionary.from_pairs((f"s{i}", f"t{i}") for i in range(known)), source, target


def word_counts(documents: int, words: int, rng: np.random.Generator) -> sparse.csr_array:
    """Documents × words counts: 150 words a document, with frequencies by Zipf's law."""
    frequencies = 1 / np.arange(1, words + 1)
    rows = np.repeat(np.arange(documents, dtype=np.int32), 150)
    columns = rng.choice(words, len(rows), p=frequencies / frequencies.sum()).astype(np.int32)
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(documents, words))


def similarities(words: int, rng: np.random.Generator) -> sparse.csr_array:
    """The weights of an extended dictionary: ten random source words for each target word."""
    targets = np.repeat(np.arange(words), 10)
    sources = rng.integers(words, size=len(targets))
    return sparse.csr_array((rng.random(len(targets)), (sources, targets)), shape=(words, words))


# %% [markdown]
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
def bare_product(queries: np.ndarray, keys: np.ndarray, k: int) -> None:
    """Every score, thrown away. Large blocks and one reused buffer make this as fast as it gets."""
    height, width = 2000, 10_000
    buffer = np.empty((min(len(queries), height), min(len(keys), width)), dtype=np.float32)
    for i in range(0, len(queries), height):
        for j in range(0, len(keys), width):
            left, right = queries[i : i + height], keys[j : j + width]
            np.matmul(left, right.T, out=buffer[: len(left), : len(right)])


def partitioned(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """The best keys, in no order, by partitioning every score of a block of queries."""
    blocks = (queries[i : i + 500] for i in range(0, len(queries), 500))
    # The copy lets the rest of each block's indices be freed.
    return np.vstack([np.argpartition(block @ keys.T, -k)[:, -k:].copy() for block in blocks])


def brute_force(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """Euclidean distance is its fast path, and ranks unit vectors as the inner product does."""
    _, best = NearestNeighbors(algorithm="brute").fit(keys).kneighbors(queries, k)
    return best


def load_faiss() -> Callable:
    """faiss's search. The library is loaded now, so that loading it is not timed."""
    if not find_spec("faiss"):
        raise DataUnavailable('faiss is not installed: pip install ".[peers]" in the checkout')
    import faiss

    def search(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
        index = faiss.IndexFlatIP(keys.shape[1])
        index.add(keys)
        _, best = index.search(queries, k)
        return best

    return search


# %%
def time_search(benchmark: str, peers: dict[str, Callable]) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    asked, searched = unit_vectors(queries, rng), unit_vectors(keys, rng)
    methods = {"top_k": top_k} | peers
    contenders = {name: partial(search, asked, searched, 10) for name, search in methods.items()}
    return race(benchmark, keys, contenders)


rivals = {"Bare product": bare_product, "argpartition": partitioned, "scikit-learn": brute_force}
searches = chapter.experiment("search", time_search, "search", rivals)
with_faiss = chapter.experiment(
    "faiss", lambda: time_search("faiss", {"faiss": load_faiss()}), optional=True
)

# %% tags=["hide-input", "slide"]
# Stored faiss rows come from another run, so their seconds cannot be drawn beside ours.
peers = select(with_faiss, method="faiss") if find_spec("faiss") else None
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
def fit_afresh(method: type, given: Dictionary, source: Vectors, target: Vectors) -> Extender:
    """A fit on new `Vectors` objects, for which no index or eigenvector has been kept."""
    return method().fit(given, source.head(len(source)), target.head(len(target)))


def extend(method: type, given: Dictionary, source: Vectors, target: Vectors) -> Dictionary:
    return fit_afresh(method, given, source, target).extend(10, **DEMO_SEARCH)


def for_gensim(vectors: Vectors) -> KeyedVectors:
    keyed = KeyedVectors(vectors.dimensions)
    keyed.add_vectors(list(vectors.words), vectors.matrix)
    return keyed


def extend_by_gensim(
    given: Dictionary,
    source: KeyedVectors,
    target: KeyedVectors,
    words: list[str],
    batch: int = 2000,
) -> dict[str, list[str]]:
    """The ten best source words for each of these target words."""
    model = TranslationMatrix(target, source, given.swapped().pairs())
    found = {}
    for start in range(0, len(words), batch):
        asked = words[start : start + batch]
        found |= model.translate(asked, 10, source_lang_vec=target, target_lang_vec=source)
    return found


# %%
def peak_megabytes(work: Callable) -> float:
    """The most that the work holds at once, in Python objects and NumPy arrays of its own."""
    tracemalloc.start()
    try:
        work()
        _, peak = tracemalloc.get_traced_memory()
        return peak / 1e6
    finally:
        tracemalloc.stop()


def time_extension(size: int) -> pd.DataFrame:
    given, source, target = made_up_languages(size)
    unknown = list(target.words[len(given) :])
    gensim = partial(extend_by_gensim, given, for_gensim(source), for_gensim(target))
    contenders = {
        "RidgeReg": partial(extend, RidgeReg, given, source, target),
        "TransLP": partial(extend, TransLP, given, source, target),
        "gensim": partial(gensim, unknown),
    }
    times = race("extension", size, contenders)
    # Tracing memory slows the work, so it has runs of its own. One call sets gensim's peak.
    contenders["gensim"] = partial(gensim, unknown[:2000])
    peaks = []
    for name, work in contenders.items():
        peaks += record("extension", size, name, {"megabytes": peak_megabytes(work)})
    return pd.concat([times, pd.DataFrame(peaks)])


extension = chapter.experiment("extension", lambda: pd.concat(map(time_extension, vocabularies)))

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
def ridge_and_mapping(given: Dictionary, source: Vectors, target: Vectors) -> np.ndarray:
    return source.matrix @ fit_afresh(RidgeReg, given, source, target).map_


def ridge_and_reading(given: Dictionary, source: Vectors, target: Vectors) -> np.ndarray:
    fit_afresh(RidgeReg, given, source, target)
    return source.matrix.sum(axis=0) + target.matrix.sum(axis=0)


def time_fits(largest: int) -> pd.DataFrame:
    given, source, target = made_up_languages(largest)
    found = []
    for size in (largest // 8, largest // 4, largest // 2, largest):
        inputs = given, source.head(size), target.head(size)
        contenders = {
            "TransLP": partial(fit_afresh, TransLP, *inputs),
            "RidgeReg and a mapping pass": partial(ridge_and_mapping, *inputs),
            "RidgeReg and a reading pass": partial(ridge_and_reading, *inputs),
        }
        found.append(race("fit", size, contenders))
    return pd.concat(found)


fits = chapter.experiment("fit", time_fits, fit_words)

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
def time_bayes(documents: int, words: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    source, target = word_counts(documents, words, rng), word_counts(documents, words, rng)
    truth = rng.random((documents, 100)) < 0.03  # Three labels a document, on average.
    dictionary = similarities(words, rng)

    def translated() -> NaiveBayes:
        model = fit_naive_bayes(source, truth, multilabel=True)
        return clnb.translate(model, clnb.translation_table(dictionary), clnb.FLOOR)

    weights, bias = translated().linear()
    model = fit_naive_bayes(source, truth, multilabel=True)
    steps = clmm.em_steps(model, clnb.translation_table(dictionary), target)
    next(steps)  # The starting model.
    next(steps)  # The first step, which also sets EM up.
    contenders = {
        "CLNB": lambda: translated().scores(target) > 0,
        "scikit-learn": lambda: (
            OneVsRestClassifier(MultinomialNB()).fit(source, truth).predict(target)
        ),
        "CLNB prediction": lambda: target @ weights + bias > 0,
        "CLMM step": lambda: next(steps),
    }
    return race("naive Bayes", documents, contenders)


bayes = chapter.experiment("bayes", time_bayes, documents, words=20_000)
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
def time_reading(words: int) -> pd.DataFrame:
    """Write a file laid out as fastText's are, in which a thousand vectors recur, and read it."""
    pool = unit_vectors(1000, np.random.default_rng(seed)).tolist()
    numbers = [" ".join(f"{value:.4f}" for value in row) for row in pool]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.vec")
        with path.open("w", encoding="utf-8") as stream:
            stream.write(f"{words} 300\n")
            stream.writelines(f"word{i} {numbers[i % len(numbers)]}\n" for i in range(words))
        contenders = {
            "read_vectors": lambda: read_vectors(path),
            "gensim": lambda: KeyedVectors.load_word2vec_format(str(path)),
        }
        return race("reading", words, contenders)


reading = chapter.experiment("reading", time_reading, file_words)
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
def workload() -> Workload:
    english, german = datasets.debian_sections("en"), datasets.debian_sections("de")
    return Workload(english, german, datasets.full_dictionary("de"), rare="games", seed=seed)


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
    "commands", lambda: commands.predicting(workload(), sizes, file_documents, repeats)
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
    training = chapter.experiment(
        "training", lambda: commands.training(workload(), usual, factor=10)
    )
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
def time_minilm() -> pd.DataFrame:
    """Adaptive has not seen these articles. MiniLM is timed only as far as its embeddings."""
    benchmark = load_benchmark("masakhanews", "hau", vectors="none")
    (split,) = benchmark.divided()
    texts = list(split.test.texts[:256])
    encoder = SentenceEncoder("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2").load()
    classifier = CrossLingualClassifier(benchmark.dictionary, language="hau")
    classifier.fit(split.source, unlabelled=split.native.texts)
    contenders = {
        "Adaptive": lambda: classifier.predict(texts),
        "MiniLM": lambda: encoder.encode(texts, show_progress_bar=False),
    }
    return race("MiniLM", len(texts), contenders, dataset="masakhanews", language="hau")


if minilm:
    transformer = chapter.experiment("minilm", time_minilm, optional=True)
else:
    transformer = chapter.stored("minilm")
if len(transformer):
    chapter.show(costs(transformer), "From raw text to labels. Size is articles.", 2)

# %% [markdown]
# Adaptive looks up each word once, where a transformer multiplies each word piece by millions of weights. A
# graphics card would narrow the gap. Speed is only half of the choice: {doc}`chapter 11 <11_adaptive_tested>` shows where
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
# {doc}`chapter 11 <11_adaptive_tested>`. Chapter 6 is the slowest chapter, since with any one language it also runs
# its variants, Debian and Hausa. A row whose seconds exceed its target is a target missed. The machine was a virtual one
# whose speed drifts with its host's load, so a time near its target can fall on either side.

# %%
if TIMINGS.exists():
    timings = pd.read_csv(TIMINGS).rename(columns=lambda x: x.replace("_", " ").capitalize())
    chapter.show(timings, "Building and testing the book, as measured for the stored run.", 0)

# %% [markdown]
# ## Were the targets met?
#
# Each verdict below is computed from the rows above, at the largest size that was run. "Speed over" is the
# peer's time divided by ours. Growth of 1 means that time per item, or memory, is exactly flat. The ratios are set for the
# sizes of the full run, and small inputs can miss them.


# %% tags=["hide-input"]
def time_over(first: str, second: str, runs: pd.DataFrame) -> float:
    return least(runs, first) / least(runs, second)


def gigabytes(method: str, runs: pd.DataFrame) -> float:
    return least(runs, method, "megabytes") / 1000


def fit_growth(runs: pd.DataFrame) -> float:
    """The time for each word at the largest size, over that at half the size."""
    *_, half, whole = sorted(set(runs["size"]))
    return (least(runs, "TransLP") / whole) / (least(runs, "TransLP", size=half) / half)


def per_document(runs: pd.DataFrame, method: str, size: int) -> float:
    """The time for each document of a file, start-up aside."""
    working = least(runs, method, size=size) - least(runs, method, size=1)
    return max(working, 1e-9) / size  # On a short file, noise can make it zero or less.


def over_tfidf(runs: pd.DataFrame) -> float:
    _, short, _ = sorted(set(runs["size"]))
    return per_document(runs, "scikit-learn", short) / per_document(runs, "cltc predict", short)


def predict_growth(runs: pd.DataFrame) -> float:
    _, short, long = sorted(set(runs["size"]))
    return per_document(runs, "cltc predict", long) / per_document(runs, "cltc predict", short)


def memory_growth(runs: pd.DataFrame) -> float:
    _, short, long = sorted(set(runs["size"]))
    peak = partial(least, runs, "cltc predict", "megabytes")
    return peak(size=long) / peak(size=short)


class Target(NamedTuple):
    benchmark: str
    quantity: str
    rule: str
    measure: Callable[[pd.DataFrame], float]  # From the benchmark's runs to the quantity.


def targets() -> list[Target]:
    def ratio(first: str, second: str) -> Callable:
        return partial(time_over, first, second)

    def trained(metric: str) -> Callable:
        return partial(least, method="cltc train", metric=metric)

    mapping, reading = "RidgeReg and a mapping pass", "RidgeReg and a reading pass"
    return [
        Target("search", "top_k: time over the bare product's", "≤ 1.2", ratio("top_k", "Bare product")),
        Target("search", "top_k: speed over scikit-learn's", "≥ 1", ratio("scikit-learn", "top_k")),
        Target("faiss", "top_k: speed over faiss's", "≥ 1", ratio("faiss", "top_k")),
        Target("extension", "Extension: speed over gensim's", "≥ 5", ratio("gensim", "RidgeReg")),
        Target("full size", "Extension, English and German: peak GB", "≤ 3", partial(gigabytes, "RidgeReg")),
        Target("fit", f"TransLP fit: time over {mapping}", "≤ 3", ratio("TransLP", mapping)),
        Target("fit", f"TransLP fit: time over {reading}", "≤ 3", ratio("TransLP", reading)),
        Target("fit", "TransLP fit: growth in time per word, at twice the words", "≤ 1.25", fit_growth),
        Target("naive Bayes", "CLNB: speed over scikit-learn's", "≥ 5", ratio("scikit-learn", "CLNB")),
        Target("naive Bayes", "CLMM step: time over a prediction's", "≤ 10", ratio("CLMM step", "CLNB prediction")),
        Target("MiniLM", "Adaptive: speed over MiniLM's", "≥ 100", ratio("MiniLM", "Adaptive")),
        Target("reading", "Vector file: speed over gensim's", "≥ 1", ratio("gensim", "read_vectors")),
        Target("predict", "predict: seconds for one document", "≤ 1", partial(least, method="cltc predict", size=1)),
        Target("predict", "predict: speed over TfidfVectorizer and a linear model", "≥ 1", over_tfidf),
        Target("predict", "predict: growth in time per document, at ten times as many", "≤ 1.25", predict_growth),
        Target("predict", "predict: growth in memory, at ten times the documents", "≤ 1.1", memory_growth),
        Target("labelled", "train, ten times the labelled text: time over the usual", "≤ 10", trained("growth")),
        Target("labelled", "train, ten times the labelled text: seconds", "≤ 9", trained("seconds")),
        Target("unlabelled", "train, ten times the unlabelled text: time over the usual", "≤ 10", trained("growth")),
        Target("unlabelled", "train, ten times the unlabelled text: seconds", "≤ 120", trained("seconds")),
        Target("unlabelled", "train, ten times the unlabelled text: peak GB", "≤ 3", partial(gigabytes, "cltc train")),
        Target("unlabelled", "A class with 1% of that text: recall", "≥ 0.5", trained("recall")),
        Target("unlabelled", "A class with 1% of that text: precision", "≥ 0.5", trained("precision")),
        Target("classes", "train, ten times the classes: time over the usual", "≤ 10", trained("growth")),
        Target("entries", "train, ten times the dictionary: time over the usual", "≤ 10", trained("growth")),
        Target("entries", "train, ten times the dictionary: seconds", "≤ 28", trained("seconds")),
    ]  # fmt: skip


def verdict(value: float, rule: str) -> str:
    if np.isnan(value):
        return "not run"
    sign, bound = rule.split()
    holds = value <= float(bound) if sign == "≤" else value >= float(bound)
    return "met" if holds else "missed"


def verdicts(*experiments: pd.DataFrame) -> pd.DataFrame:
    """A row for each target: its size and value in these runs, and met, missed or not run."""
    measured = pd.concat(runs for runs in experiments if len(runs))
    table = []
    for target in targets():
        runs = select(measured, benchmark=target.benchmark)
        size, value = "–", np.nan
        if len(runs):
            size, value = f"{int(runs['size'].max()):,}", target.measure(runs)
        table.append((target.quantity, size, target.rule, value, verdict(value, target.rule)))
    return pd.DataFrame(table, columns=["Quantity", "Size", "Target", "Measured", "Verdict"])


# %% tags=["slide"]
everything = [
    searches,
    with_faiss,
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
# Then run `cltc run speed -p vocabularies 10000,20000,40000 -p repeats 1`. Was your prediction too high or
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
