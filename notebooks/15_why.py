# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # What decides a claim?
#
# Several of the papers' claims hold on the news and fail on Debian's package descriptions, or the other way round. The two corpora differ in many ways at once, so either result invites a story. This chapter tests the stories: it changes one thing at a time, and judges each claim again.
#
# You need the methods of chapters {doc}`6 <06_clnb>`, {doc}`7 <07_clmm_dr>` and {doc}`9 <09_profile_translation>`, and the four verdicts of {doc}`replication`.

# %% tags=["parameters"]
# The target language.
language = "es"  # choices: es,fr,de,zh
# Random test sets drawn from the news; 0 shows the stored rows.
repeats = 0  # min: 0; paper: 8
# Random samples of each share of the dictionary.
samples = 2  # min: 1
# Words that a shortened document keeps.
words = 50  # min: 1
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import changes
from cltc_book.chapters.profiles import designs, word_forms
from cltc_book.claims import causes
from cltc_book.plotting.effects import effects
from cltc_lib import Benchmark, compare, load_benchmark
from cltc_lib.corpus import Corpus
from cltc_lib.evaluation.splits import Repeated, places
from cltc_lib.extension import RidgeReg
from cltc_lib.transfer.clmm import fit_clmm
from cltc_lib.transfer.clnb import fit_clnb
from cltc_lib.transfer.dr import fit_dr
from cltc_lib.vectors import Vectors

chapter = Chapter("15_why", globals())

# %% [markdown] tags=["slide"]
# ## One change at a time
#
# Four changes make the news more like Debian, and two make Debian more like the news. A changed benchmark keeps its splits.
#
# | Change | Made to | What it does |
# |---|---|---|
# | short documents | news | Cuts each document of both languages to its first words, fifty by default. |
# | rare classes | news | Gives each class half as many English documents as the one before. |
# | noisy vectors | news | Adds to each word vector random noise of twice its length. |
# | common classes | Debian | Asks for only the five largest classes. |
# | no shared strings | both | Deletes each unlisted target word that also occurs in the English text. |


# %%
def rarefied(benchmark: Benchmark, ratio: float = 0.5) -> Benchmark:
    """Each class has `ratio` times the English documents of the one before, and at least one."""
    order = changes.classes_by_size(benchmark)

    def thin(english: Corpus) -> Corpus:
        sizes = Counter(label for labels in english.labels for label in labels)
        wanted = {name: max(1, ratio**rank * sizes[order[0]]) for rank, name in enumerate(order)}
        shares = [
            wanted[labels[0]] / sizes[labels[0]] if labels else 0 for labels in english.labels
        ]
        # Within each class, `places` spreads the documents evenly from 0 to 1.
        return english.take(places(english, 0) < shares)

    return benchmark.altered("rare classes", source=thin)


def blurred(benchmark: Benchmark, noise: float = 2.0) -> Benchmark:
    """Each word vector of both languages gets random noise, `noise` times its own length."""
    rng = np.random.default_rng(seed)

    def blur(space: Vectors) -> Vectors:
        random = rng.standard_normal(space.matrix.shape, np.float32)
        moved = space.matrix + random * (noise / space.dimensions**0.5)
        return Vectors(space.words, moved).standardised()

    source, target = blur(benchmark.source_vectors), blur(benchmark.target_vectors)
    return replace(benchmark.altered("noisy vectors"), source_vectors=source, target_vectors=target)


# %%
def changed(news: Benchmark, debian: Benchmark) -> Iterator[Benchmark]:
    yield news
    yield changes.shortened(news, words)
    yield rarefied(news)
    yield changes.without_shared(news)
    if news.target_vectors:
        yield blurred(news)
    yield debian
    yield changes.commonest(debian)
    yield changes.without_shared(debian)


def each(experiment: Callable, benchmarks: Iterator[Benchmark]) -> pd.DataFrame:
    frames = [experiment(b).assign(change=b.variant or causes.UNCHANGED) for b in benchmarks]
    return pd.concat(frames, ignore_index=True)


def run(name: str, experiment: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    return chapter.experiment(name, experiment) if repeats else chapter.stored(name)


# %% [markdown]
# ## Xu et al.'s claims
#
# Every method that a claim names runs on every changed benchmark, in the paper's setting.

# %%
clnb = partial(fit_clnb, extender=RidgeReg())
extenders = ["CLNB.RidgeReg", "CLNB.TransLP", "CLNB.CCA", "CLNB.kNN", "DictOnly"]
others = {name: name for name in ("MonoTrain", "Untranslated", "CLMM", "DR.RidgeReg", "Adaptive")}
others |= {
    "CLNB.RidgeReg, k=3": partial(clnb, k=3),
    "CLNB.RidgeReg, k=30": partial(clnb, k=30),
    "CLMM, extended": partial(fit_clmm, extender=RidgeReg()),
    "DR.RidgeReg, svm": partial(fit_dr, classifier="svm"),
}


def translated(benchmark: Benchmark) -> pd.DataFrame:
    curves = compare(extenders, benchmark, [0.01, 0.1, 1.0], samples=samples, seed=seed)
    return pd.concat([curves, compare(others, benchmark, seed=seed)])


def classifiers() -> pd.DataFrame:
    news = load_benchmark("news", language, vectors=vectors, repeats=repeats)
    return each(translated, changed(news, load_benchmark("debian-tags", language, vectors=vectors)))


xu = run("classifiers", classifiers)

# %% tags=["hide-input", "slide"]
pairs = {
    "Translating: DictOnly less Untranslated": ("DictOnly", "Untranslated"),
    "Extending: RidgeReg less DictOnly": ("CLNB.RidgeReg", "DictOnly"),
    "CLNB.RidgeReg less CLMM": ("CLNB.RidgeReg", "CLMM"),
    "CLNB.RidgeReg less DR": ("CLNB.RidgeReg", "DR.RidgeReg"),
}
chapter.figure(
    effects({title: causes.gaps(xu, *pair) for title, pair in pairs.items()}, "Difference in F1"),
    "why-effects",
    caption="Four differences between methods, with the whole dictionary and paired 95% intervals. A change matters where its dot lies far from that of the same corpus as it is.",
    alt="Four panels of differences between two methods, with a row for each change to the news and to Debian.",
)

# %% [markdown]
# {numref}`why-effects` shows the differences behind the main claims. The next table judges every claim. A cell gives the claim's effect in points out of 100, and its verdict: ✓ holds, (✓) partly, ✗ contradicted, ? inconclusive.

# %%
chapter.show(causes.verdict_grid(xu), "Each of Xu et al.'s claims under each change.")

# %% [markdown]
# Where the two corpora give different verdicts, we look for the change that moves one corpus's effect nearest to the other's. It *turns* the claim if it closes at least half of the gap between them.

# %% tags=["slide"]
chapter.show(causes.turning_points(xu), "The claims on which the corpora disagree.")

# %% [markdown]
# ## Koster's claims
#
# Koster's methods read no vectors, and take one label a document, so Debian's sections stand in for its tags. {doc}`Chapter 8 <08_winnow_rocchio>` varies the data in the same way for the claims on Winnow and Rocchio. Here are the claims on translation.


# %%
def profiles(benchmark: Benchmark) -> pd.DataFrame:
    quarter = Repeated(repeats, test=0.5, train=0.25, source=0.25)
    some = replace(benchmark, splits=quarter)
    whole = replace(benchmark, splits=replace(quarter, source=1.0))
    first = compare(["Winnow.mono", "Winnow.terminology"], some, seed=seed)
    second = compare({"Winnow.profile, all English": "Winnow.profile"}, whole, seed=seed)
    return pd.concat([first, second])


def terms() -> pd.DataFrame:
    news = load_benchmark("news", language, vectors="none")
    debian = designs.ilo_sized(load_benchmark("debian-sections", language))
    return each(profiles, changed(word_forms.with_forms(news), word_forms.with_forms(debian)))


koster = run("terms", terms)
chapter.show(causes.verdict_grid(koster), "Koster's claims on translation under each change.")

# %% [markdown]
# ## Use this method when
#
# Find the row that is most like your data. The table names the best two of Xu et al.'s methods and controls there, and puts {doc}`Adaptive <11_adaptive_tested>` beside them.

# %% tags=["slide"]
chapter.show(causes.use_when({"15_why": xu}), "Macro-F1 with the whole dictionary.")

# %% [markdown]
# ## What this shows, and what it does not
#
# A change that turns a claim is *enough* to move it, which does not prove that it is why the corpora differ. We chose it as the best of six, in one language, and a small gap is easily closed by chance. Changes may also act together, and some differences cannot be made at all: the news has one label a document and Debian's tags have many.
#
# ## Exercises
#
# ```{exercise} How short is short?
# :label: why-length
# Re-run this chapter with `-p repeats 5 -p words 15`. Before you look, say which should lose more from the shorter documents, DictOnly or CLNB.RidgeReg.
# ```
#
# ```{solution} why-length
# :class: dropdown
# DictOnly reads only the listed words, so in a very short document it may find none that tells. Extension reads more words, each less surely, and so has fewer of them over which to average its mistakes. Both arguments are sound, which is why the question needs a run. Compare the rows "as it is" and "short documents" in the second panel of the figure, and check whether their intervals overlap.
# ```
