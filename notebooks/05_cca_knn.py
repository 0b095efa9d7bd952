# %% [markdown]
# # The rivals: CCA, kNN and Procrustes
#
# A new method is only as convincing as the baselines that it beats. [Xu et al. (2016)](../book/references.md#xu2016) compare RidgeReg and TransLP with two others, CCA and kNN, and find both far behind at every size of dictionary. Are they weak ideas, or were they given a poor chance? And how do all four compare with the method that has since become standard?
#
# You need the test of [chapter 3](03_ridgereg.ipynb) and the singular value decomposition.

# %% [markdown] tags=["slide-only"]
# ## Were the baselines given a fair chance?
#
# - **kNN** lends each seed word's translation to its nearest neighbours.
# - **CCA** projects both languages onto the directions in which the seed pairs correlate most.
# - **Procrustes**, today's usual baseline, allows only a rotation.
# - Xu et al. find CCA and kNN far behind RidgeReg and TransLP at every size of dictionary.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages: es, fr, de, zh, any language of SIB-200, or any for which you give files.
# Unless you give files, Uzbek is run as well, and at the paper's scale XLING's French and German.
languages = ["fr"]  # paper: es,fr,de,zh
# Shares of the dictionary to start from.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1; paper: 0.01,0.1,0.25,0.5,0.75,1
# Random samples of each share.
samples = 3  # min: 1; paper: 10
# Neighbours that kNN adds on each side of a seed pair.
neighbours = 10  # min: 1
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Your own word list, for the one language in `languages`.
dictionary_file = ""  # or: path
# Your own documents in that language, on which its vectors are then trained.
target_file = ""  # or: path
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.findings.evidence import scope, show_claims
from cltc_book.names import in_words
from cltc_book.plotting import charts
from cltc_lib import WordBenchmark, compare_extenders, load_word_benchmark
from cltc_lib.extension import CCA, KNN, Extender, Procrustes, RidgeReg, TransLP

chapter = Chapter("05_cca_knn", globals())
np.set_printoptions(precision=3, suppress=True)
rng = np.random.default_rng(seed)

# %% [markdown]
# ## kNN: lend a translation to the neighbours
#
# The simplest idea, **$k$ nearest neighbours**, needs no map. For each seed pair $(s, t)$, let $s$ also translate the $k$ target words nearest to $t$, and let the $k$ source words nearest to $s$ also translate $t$. Every such pair scores 1, and every other 0. Here are the weather words of [chapter 3](03_ridgereg.ipynb) again, with one seed pair and one neighbour.

# %%
from cltc_lib.dictionary import Dictionary
from cltc_lib.vectors import Vectors

english = Vectors(
    ("sun", "rain", "rainbow", "storm"), np.array([[1, 0], [0, 1], [0.8, 0.6], [-0.6, 0.8]])
)
spanish = Vectors(
    ("sol", "lluvia", "arcoíris", "tormenta"),
    np.array([[0, 1], [-1, 0], [-0.8, 0.6], [-0.6, -0.8]]),
)
sunny = Dictionary.from_pairs([("sun", "sol")])
KNN(neighbours=1).fit(sunny, english, spanish).extend().pairs()

# %% [markdown]
# One new pair came from each direction, and both are near misses. The right pair, *rainbow*–*arcoíris*, is out of reach, because kNN moves only one end at a time. It can find a true translation only where that shares a word with a seed pair.
#
# ## CCA: meet in the middle
#
# RidgeReg moves one language to the other. **Canonical correlation analysis**, used for word vectors by [Faruqui and Dyer (2014)](../book/references.md#faruqui2014), moves both. It seeks a direction $a$ for the source and $b$ for the target along which the seed pairs agree best (the paper's eq. 16, which calls the second direction both $u$ and $w$):
#
# $$
# \max_{a, b} \; \operatorname{corr}(Xa, Zb) .
# \tag{5.1}
# $$
#
# It then seeks the best directions uncorrelated with those, and so on. One decomposition gives them all. Centre $X$ and $Z$, and let $C_s = X^\top X + \lambda I$ and $C_t = Z^\top Z + \lambda I$. Then
#
# $$
# \begin{gathered}
# C_s^{-1/2} X^\top Z \, C_t^{-1/2} = P \Sigma Q^\top, \\
# A = C_s^{-1/2} P, \quad B = C_t^{-1/2} Q .
# \end{gathered}
# \tag{5.2}
# $$
#
# Multiplying by $C^{-1/2}$ is called *whitening*: it gives the seed equal spread in every direction. The columns of $A$ and $B$ are the directions, the diagonal of $\Sigma$ holds their correlations, and a pair of words scores $\cos(e_s A, e_t B)$. As published, $\lambda = 0$; with $\lambda > 0$ we call the method *regularised*.

# %%
from cltc_lib.extension.cca import canonical_axes

chapter.source(canonical_axes)

# %% [markdown]
# See what $\lambda = 0$ does with vectors of pure noise, in five dimensions.

# %%
for pairs in (6, 10, 30, 1000):
    noise = rng.normal(size=(2, pairs, 5))
    print(f"{pairs:4} pairs: correlations {canonical_axes(*noise)[2]}")

# %% [markdown]
# There is nothing to find, yet with six pairs every correlation is perfect. Six centred points span all five dimensions, so any pattern on one side can be matched on the other. Real vectors have hundreds of dimensions, so we should expect trouble at hundreds of pairs. With fewer pairs still, [(5.1)](#equation-5.1) has many solutions. We take the one within the span of the seed, the limit of a vanishing penalty. The paper does not say what it took.

# %%
focus = "fr" if "fr" in languages else languages[0]
protocol = {"samples": samples, "seed": seed}
brief = {"samples": (samples + 2) // 3, "seed": seed}  # A side experiment takes a third as many.
ccas = {"CCA": CCA(), "CCA, regularised": CCA(penalty=1.0)}


def word_lists(*codes: str) -> list[WordBenchmark]:
    return [load_word_benchmark(code, vectors, dictionary_file, target_file) for code in codes]


def by_size() -> pd.DataFrame:
    shares = [0.01, 0.03, 0.08, 0.2, 0.5]
    return compare_extenders(ccas, word_lists(focus), shares, validation=True, **brief)


dip = chapter.experiment("dip", by_size)

# %% tags=["slide", "hide-input"]
labels = {"xlabel": "Training pairs", "ylabel": "Validation MAP@5"}
chapter.figure(
    charts.curves(dip, x="pairs", hue="series", logx=True, **labels),
    "cca-dip",
    caption=f"CCA with and without a penalty, scored on the validation pairs. Bands: one standard deviation. {scope(dip)}",
    alt="Two curves of MAP@5 against training pairs, for CCA as published and regularised.",
)


# %% tags=["hide-input"]
def describe(data: WordBenchmark) -> pd.DataFrame:
    """A benchmark's words with vectors, and the dictionary pairs that can be used."""
    facts = {
        "language": data.language,
        "words with vectors": len(data.target_vectors),
        "dimensions": data.target_vectors.dimensions,
        "pairs": len(data.pairs),
        "target words in them": len(np.unique(data.pairs[:, 1])),
    }
    return pd.DataFrame([facts])


sizes = chapter.table("sizes", lambda: describe(*word_lists(focus)))
chapter.show(in_words(sizes), "The vectors and the whole dictionary behind these curves.")

# %% [markdown] tags=["slide"]
# The gap in [the figure](#cca-dip) is widest at 313 pairs, for vectors of 300 dimensions. There the published method scores 0.03 and the regularised one 0.49. Whitening divides by the seed's smallest singular values, and [chapter 3](03_ridgereg.ipynb) showed that these are nearly zero when $X$ is nearly square. The paper gives RidgeReg a penalty and CCA none.
#
# ## Procrustes: only turn
#
# Today's usual baseline goes the other way from CCA, and allows the map *less* freedom. If $W$ must be orthogonal, a rotation or reflection, it keeps all distances within the source language, and cannot magnify noise. Finding the one that minimises $\lVert XW - Z \rVert_F$ is the **Procrustes** problem, and a singular value decomposition solves it:
#
# $$
# W = P Q^\top, \ \text{where } X^\top Z = P \Sigma Q^\top .
# \tag{5.3}
# $$
#
# Two additions usually come with it. In many dimensions a few words, called [hubs](../book/glossary.md#hub), are near to almost everything, and win queries that they should not. [CSLS](../book/glossary.md#csls), cross-domain similarity local scaling [(Conneau et al., 2018)](../book/references.md#conneau2018), marks each word down by $r$, its mean cosine to its ten nearest words in the other language:
#
# $$
# \begin{gathered}
# \operatorname{CSLS}(s, t) = \\
# 2 \cos(e_s W, e_t) - r(s) - r(t) .
# \end{gathered}
# \tag{5.4}
# $$
#
# **Self-learning** [(Artetxe et al., 2017)](../book/references.md#artetxe2017) trains on the map's own translations, and repeats. Our version adds to the seed the pairs of words that choose each other. To keep the cost linear in the vocabulary, our $r$ and our new pairs look only among the 2,000 commonest words. In our results, plain "Procrustes" has CSLS and no self-learning.

# %%
from cltc_lib.extension.procrustes import crowding, procrustes_map

chapter.source(procrustes_map, crowding)

# %% [markdown]
# Here are the map and $r$ for the toy, with both of its seed pairs and two neighbours in place of ten.

# %%
W = procrustes_map(english.matrix[:2], spanish.matrix[:2])
print(W)
r = crowding(english.matrix @ W, spanish.matrix, neighbours=2)
print(dict(zip(english.words, r.round(2).tolist(), strict=True)))

# %% [markdown]
# The map is the exact quarter turn, which RidgeReg halved. *Rain* lands in the thick of the Spanish words, so it gets the largest $r$ and is marked down most. *Sun* lands at their edge.
#
# ## All methods side by side
#
# This is the paper's figure 2. Its fifth language is Uzbek, for which it trained vectors on web text. We have only the Uzbek sentences of SIB-200, and train on those. The English vectors are the same as elsewhere. Procrustes is slow to score and no part of the paper, so outside Uzbek it gets only 4 samples, where the others get 10. Do not read much into a small gap between it and them.

# %%
papers = {"RidgeReg": RidgeReg(), "TransLP": TransLP(), **ccas, "kNN": KNN(neighbours)}
modern = {"Procrustes": Procrustes()}
on_book_data = not (dictionary_file or target_file)


def curves(methods: dict[str, Extender], protocol: dict[str, int]) -> pd.DataFrame:
    return compare_extenders(methods, word_lists(*languages), fractions, **protocol)


def in_uzbek(fractions: list[float], **options: object) -> pd.DataFrame:
    data = load_word_benchmark("uz", vectors)
    return compare_extenders(papers | modern, data, fractions, **options)


runs = chapter.experiment("curves", curves, papers, protocol)
extra = chapter.experiment("procrustes", curves, modern, brief)
uzbek = chapter.experiment("uzbek", in_uzbek, fractions, when=on_book_data, **protocol)

# %% tags=["slide", "hide-input"]
together = pd.concat([runs, extra, uzbek] if len(uzbek) else [runs, extra])
together = together.drop_duplicates(["language", "series", "fraction", "run"])
labels = {"xlabel": "Share of the dictionary", "ylabel": "MAP@5"}
chapter.figure(
    charts.curves(together, hue="series", panels="language", logx=True, **labels),
    "cca-figure-2",
    caption=f"Our version of the paper's figure 2, with regularised CCA and Procrustes added. Bands: one standard deviation over the samples. {scope(together)}",
    alt="For each language, six curves of MAP@5 against the share of the dictionary.",
)

# %% [markdown]
# Leave Uzbek aside for a moment. Elsewhere in [the figure](#cca-figure-2), kNN is last at every size. The ranking task is hard on it, because its scores of 0 and 1 leave most candidates tied, and we break ties at random. CCA as published shows its dip, and then recovers: with 100% of the dictionary it scores 0.65 in the mean over the four languages, beside RidgeReg's 0.68. Given RidgeReg's penalty, it has no dip and ends at 0.67. So most of the paper's gap between the two is a missing penalty.
#
# ### Why Uzbek differs
#
# Uzbek differs from the other four in its grammar, its word list, its number of words and the text behind its vectors. First we put it through the harder tests of [chapter 3](03_ridgereg.ipynb).

# %%
tests = ["random negatives", "dictionary negatives", "all words"]
strict = chapter.experiment(
    "uzbek-strict", in_uzbek, [1.0], tests=tests, by_word=True, when=on_book_data, **brief
)
if len(strict):
    chapter.show(
        charts.table(strict, index="series", columns="test"),
        "Uzbek with the whole dictionary, split by word. The last column is P@1. The others are MAP@5, in which guessing gives about 0.02.",
    )

# %% tags=["hide-input"]
from cltc_lib.datasets.word_benchmarks import sentences, xling_benchmark


def about_uzbek() -> pd.DataFrame:
    tokens = sum(map(len, sentences("uz")))
    return describe(load_word_benchmark("uz", vectors)).assign(tokens=tokens)


uzbek_sizes = chapter.table("uzbek-sizes", about_uzbek, when=on_book_data)
if len(uzbek_sizes):
    chapter.show(in_words(uzbek_sizes), "The Uzbek vectors, their dictionary and their text.")

# %% [markdown]
# These vectors saw 18,353 tokens, where the paper's saw 52 million. They cover 1,251 words and 1,215 pairs. The best method reaches 0.120 against random negatives, but the best against dictionary negatives is 0.035, and the best P@1 is 0.009. A method can beat chance on the paper's test just by preferring the kind of English word that the dictionary holds. The split by pairs in [the figure](#cca-figure-2) also lets it remember words from training.
#
# Is the language at fault, or the lack of text? SIB-200 has the same sentences in French, so we can give French the same handicap. We change one thing at a time: first keep only the words that those sentences give a vector, and then swap in those vectors.


# %%
from dataclasses import replace

from cltc_lib.datasets import text_vectors


def starved() -> pd.DataFrame:
    french = load_word_benchmark("fr", vectors)
    poor = text_vectors(sentences("fr")).only(french.target_vectors.words)
    kinds = {"usual vectors": french.target_vectors.only(poor.words), "little text": poor}
    data = [
        replace(french, target_vectors=space, variant=f"few words, {kind}")
        for kind, space in kinds.items()
    ]
    return compare_extenders(papers, data, **brief)


control = chapter.experiment("little-text", starved, when=on_book_data)
if len(control):
    control["vectors"] = control["variant"].str.split("few words, ").str[1]
    chapter.show(
        charts.table(control, index="series", columns="vectors"),
        "MAP@5 in French, on the same words and pairs, with two kinds of French vectors.",
    )

# %% [markdown]
# With few words but its usual vectors, French gets 0.700 from RidgeReg. With vectors from those sentences it gets 0.185. Lack of text alone takes most of the score, so our Uzbek panel says little about the methods or the language.
#
# ## A standard benchmark
#
# Our dictionaries are our own choice, so we also use the XLING lexicons [(Glavaš et al., 2019)](../book/references.md#glavas2019), which fix the training and test pairs. We take the smallest training set, of 500 pairs. Here English words are the queries, and the measure is P@1 over the whole target vocabulary. XLING has no validation pairs, so nothing is tuned.


# %%
def on_xling() -> pd.DataFrame:
    methods = papers | modern
    methods["Procrustes, cosine"] = Procrustes(neighbours=0)
    methods["Procrustes, self-learning"] = Procrustes(rounds=3)
    data = [xling_benchmark(code, vectors, pairs=500) for code in ("fr", "de")]
    return compare_extenders(methods, data, tests=["all words"], seed=seed)


def echo(extender: Extender, data: WordBenchmark) -> float:
    """The share of its answers, for a fifth of the test words, that are words of the seed."""
    train, _, test = data.split(1.0, by_word=True, rng=np.random.default_rng(0))
    extender.fit(data.words(train), data.source_vectors, data.target_vectors)
    answers, _ = extender.search(np.unique(test[:, 1])[::5], 1)
    return float(np.isin(answers, train[:, 0]).mean())


def about_xling() -> pd.DataFrame:
    data = xling_benchmark("fr", vectors, pairs=500)
    _, _, test = data.split(1.0, by_word=False, rng=rng)
    asked = len(data.words(test).target)
    facts = {"test words asked": asked, "share of all test words": asked / len(data.test.target)}
    for name, extender in {"RidgeReg": RidgeReg(), "TransLP": TransLP()}.items():
        facts[f"seed words among {name}'s answers"] = echo(extender, data)
    return pd.DataFrame([facts])


standard = chapter.costly("xling", on_xling, when=on_book_data)
facts = chapter.table("xling-facts", about_xling, when=len(standard) > 0)

# %% [markdown] tags=["slide-only"]
# - XLING is a standard word list, with fixed training and test pairs.
# - It trains on 500 common words, and tests on rarer ones.
# - The score, P@1, is how often the best of *all* words is a true translation.

# %% tags=["slide", "hide-input"]
if len(standard):
    chapter.figure(
        charts.bars(standard, x="series", hue="series", panels="language", xlabel="P@1"),
        "cca-xling",
        caption=f"P@1 on XLING with 500 training pairs. It has one fixed split, so there are no error bars. {scope(standard)}",
        alt="Bars of P@1 for eight methods, in French and German.",
    )

# %% tags=["hide-input"]
if len(facts):
    chapter.show(facts, "XLING's French test words, and the share of answers that are seed words.")

# %% [markdown]
# The order in [the figure](#cca-xling) is not that of the paper's test. In the mean of the two languages, Procrustes with self-learning wins, at 0.45; CSLS brings 0.03 of that, and self-learning 0.07. RidgeReg is the best of the paper's methods at 0.35, while TransLP collapses to 0.01. Self-learning, like TransLP, draws on untranslated words, but it matches them one by one, where TransLP keeps only their covariance. French has 1,129 test words, so the standard error of one of its scores is at most 0.015.
#
# XLING trains on the commonest words and tests on rarer ones. So a liking for words like the seed's, an asset on the paper's test, is a handicap here. In French, 75% of TransLP's answers are themselves seed words, against 3% of RidgeReg's. A few hundred pairs are also close to the size at which the published CCA fails, and kNN can seldom reach a test pair, which rarely shares a word with the seed.
#
# Our XLING scores do not compare with published ones. Those use other vectors and far larger vocabularies, and we can ask only the 56% of the French test words that have vectors on both sides.

# %% [markdown]
# ## The paper's claims
#
# The picture below judges each claim on this chapter's results. [How a claim is judged](replication.ipynb#the-rule) explains how a verdict is read off an [interval](../book/glossary.md#interval).

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# On its own test and with its own settings, the paper is right from 10% of the dictionary upwards: each of its two methods beats both baselines in each of the four languages. But it claims this for every size, and with 1% TransLP is behind CCA in all four languages, as is RidgeReg in Chinese. The first verdict hides that, because its 27.0 points are a mean over methods, shares and languages. They come mostly from kNN and from CCA's dip.
#
# The second verdict is a mean too. With the whole dictionary, RidgeReg leads CCA by 3.4 points and TransLP by 11.6, which makes 7.5.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - CCA fails where the pairs are about as many as the dimensions, because it has no penalty. Give every method the same care.
# - The order of the methods depends on the test, so choose one that resembles your use.
# - With vectors from little text, no method works.
# - A low score here does not condemn a method for classification. The near misses of kNN are often on the right subject.

# %% [markdown]
# ## Exercises
#
# ### Exercise: CCA and Procrustes are relatives
#
# Suppose that the seed is centred and $X^\top Z$ is square and of full rank. Show that as $\lambda \to \infty$, regularised CCA scores pairs exactly as Procrustes does with plain cosines.
#
# #### Solution
#
# For large $\lambda$, $C^{-1/2} \approx \lambda^{-1/2} I$, so [(5.2)](#equation-5.2) decomposes a multiple of $X^\top Z$, and has the $P$ and $Q$ of [(5.3)](#equation-5.3). A cosine ignores the common factor, and $Q$ is orthogonal, so $\cos(e_s P, e_t Q) = \cos(e_s PQ^\top, e_t)$. The penalty moves CCA smoothly from full whitening to none.

# %%
X, Z = (side - side.mean(axis=0) for side in rng.normal(size=(2, 20, 3)))
A, B, _ = canonical_axes(X, Z, penalty=1e8)
np.allclose(1e8 * A @ B.T, procrustes_map(X, Z), atol=1e-4)

# %% [markdown]
# ### Exercise: Add a method
#
# Describe each word by its cosines to the seed words of its own language. Those descriptions have the same length in both languages, so they can be compared with no map at all. Write this as a subclass of `Extender`, scoring by inner product. Which method have you met before?
#
# #### Solution
#
# A method says what it learns, and where it puts each language's words.


# %%
class Anchors(Extender):
    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        self.x_, self.z_ = self.source_.matrix[source_rows], self.target_.matrix[target_rows]

    def embed_source(self, rows: np.ndarray) -> np.ndarray:
        return self.source_.matrix[rows] @ self.x_.T

    def embed_target(self, rows: np.ndarray) -> np.ndarray:
        return self.target_.matrix[rows] @ self.z_.T


weather = Dictionary.from_pairs([("sun", "sol"), ("rain", "lluvia")])
Anchors().fit(weather, english, spanish).extend(k=1).pairs()

# %% [markdown]
# The score is $e_s X^\top Z e_t^\top$, an entry of $GYH$: the single step of propagation in [chapter 4](04_translp.ipynb). Your class goes through the paper's test like any other.


# %%
def mine() -> pd.DataFrame:
    methods = {"Anchors": Anchors(), "RidgeReg": RidgeReg()}
    return compare_extenders(methods, word_lists(focus), [0.01, 0.1], **brief)


anchors = chapter.experiment("anchors", mine)
chapter.show(
    charts.table(anchors, index="method", columns="fraction").rename(columns="{:.0%}".format),
    f"MAP@5 with two shares of the dictionary. {scope(anchors)}",
)

# %% [markdown]
# ### Exercise: Can more neighbours rescue kNN?
#
# Run this chapter in one language with `neighbours` at 1, 10, 100 and 1,000. Before you look, sketch kNN's MAP@5. What limits it at each end, and what small change to the method would help?
#
# #### Solution
#
# Use `cltc run 05_cca_knn -p languages fr -p neighbours 100`, and so on. With few neighbours, few test pairs are linked at all. With very many, the negatives are linked too, and tie with the answer at 1. So the score rises and then falls. Scoring a link by its cosine would break the ties; `KNN.links_` holds those cosines, each raised by 2. No number of neighbours helps a pair that shares neither word with the seed.
