# %% [markdown]
# # Extending a dictionary with ridge regression
#
# Suppose that you can afford to have a few hundred words translated, and your documents use twenty thousand. Can the few teach you the rest?
#
# [Chapter 2](02_embeddings.ipynb) showed that word vectors trained separately on two languages have similar shapes. If one cloud of points is roughly a turned and stretched copy of the other, then a few matching points fix the transformation, and it carries every other word along. That is **RidgeReg**, the first method of [Xu et al. (2016)](../book/references.md#xu2016), after [Mikolov et al. (2013)](../book/references.md#mikolov2013).
#
# This chapter derives it, then sets up the test that the next two chapters reuse. You need least squares and the cosine of two vectors.

# %% [markdown] tags=["slide-only"]
# ## Can a few translations teach the rest?
#
# - Word vectors of two languages have roughly the same shape.
# - A few known pairs, the *seed*, fix a linear map $W$ from one space to the other.
# - Carry any English word across, and take the nearest target words as its translations.
# - Then test it: is the true translation ranked above a hundred random words?

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages: es, fr, de, zh, any language of SIB-200, or any for which you give files.
languages = ["es", "fr"]  # paper: es,fr,de,zh
# Shares of the dictionary to start from.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1; paper: 0.01,0.1,0.25,0.5,0.75,1
# Random samples of each share.
samples = 5  # min: 1; paper: 10
# The ridge penalty λ. The paper sets it to 1.
penalty = 1.0  # min: 0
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
from cltc_book.plotting import charts
from cltc_lib import WordBenchmark, compare_extenders, load_word_benchmark

chapter = Chapter("03_ridgereg", globals())
np.set_printoptions(precision=3, suppress=True)
rng = np.random.default_rng(seed)

# %% [markdown]
# ## Four words on a plane
#
# Here are four English words and four Spanish ones, with made-up vectors of two dimensions. We know two translations: *sun* is *sol*, and *rain* is *lluvia*. Those pairs are the [seed dictionary](../book/glossary.md#seed-dictionary), or just the seed. (The parameter `seed` is another thing: it fixes the random numbers.)

# %%
from cltc_lib.vectors import Vectors

english = Vectors(
    ("sun", "rain", "rainbow", "storm"), np.array([[1, 0], [0, 1], [0.8, 0.6], [-0.6, 0.8]])
)
spanish = Vectors(
    ("sol", "lluvia", "arcoíris", "tormenta"),
    np.array([[0, 1], [-1, 0], [-0.8, 0.6], [-0.6, -0.8]]),
)
X, Z = english.matrix[:2], spanish.matrix[:2]

# %% [markdown]
# The rows of $X$ are the seed's English vectors and the rows of $Z$ their translations. We want a matrix $W$ with $XW \approx Z$. Here $X$ is the identity, so $W = Z$ would fit exactly: a quarter turn to the left. Ridge regression with the paper's penalty returns half of that.

# %%
from cltc_lib.extension.ridge import ridge_map

W = ridge_map(X, Z, penalty=1.0)
W


# %% tags=["slide", "hide-input"]
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cltc_book.plotting.style import SOURCE_COLOUR, TARGET_COLOUR, colour


def draw_words(axes: Axes, space: Vectors, ink: str, marker: str, lift: float = 0.13) -> None:
    """Each word as a named point on a ray. The first two are the seed, and are filled."""
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    for i, (word, (x, y)) in enumerate(zip(space.words, space.matrix, strict=True)):
        axes.plot([0, x], [0, y], color=ink, linewidth=0.6, alpha=0.5)
        axes.plot(x, y, marker, color=ink, markerfacecolor=ink if i < 2 else "white", markersize=7)
        axes.text(x, y + lift, word, ha="center", va="center", color=ink, bbox=backing)


figure = Figure(figsize=(7.4, 3.9))
left, right = figure.subplots(1, 2, sharex=True, sharey=True)
draw_words(left, english, SOURCE_COLOUR, "o")
draw_words(right, spanish, TARGET_COLOUR, "s")
draw_words(right, Vectors(english.words, english.matrix @ W), colour("RidgeReg"), "o", lift=-0.13)
left.set(title="Source space", ylabel="Second dimension")
right.set(title="Target space, with each $e_s W$")
for axes in (left, right):
    axes.set(xlabel="First dimension", aspect="equal", xlim=(-1.35, 1.35), ylim=(-1.35, 1.35))
chapter.figure(
    figure,
    "ridge-toy",
    caption="Two seed pairs (filled) fix the map. It carries the other English words (hollow circles) towards their translations (hollow squares).",
    alt="Four English vectors, and the same four turned by a quarter and halved, each pointing near its Spanish translation.",
)

# %% [markdown]
# Follow *storm* in [the figure](#ridge-toy). Its vector $(-0.6, 0.8)$ becomes $(-0.4, -0.3)$, which has length $0.5$. The cosine with *tormenta*, $(-0.6, -0.8)$, is $(0.24 + 0.24) / 0.5 = 0.96$. The runner-up is *lluvia*, at $0.8$. The right word wins although the seed never mentioned it, and a related word comes second. The halving does no harm, because a cosine ignores length.
#
# ## The equations
#
# With $n$ seed pairs and vectors of $d$ dimensions, $X$ and $Z$ are $n \times d$. (Nothing below needs the two languages to have the same $d$.) RidgeReg minimises (the paper's eq. 1, transposed)
#
# $$
# \lVert XW - Z \rVert_F^2 + \lambda \lVert W \rVert_F^2 ,
# \tag{3.1}
# $$
#
# where $\lVert \cdot \rVert_F^2$ is the sum of a matrix's squared entries. The first term asks each seed word to land on its translation. The second prefers a small map, and its weight $\lambda$ is the **penalty**. The gradient is $2 X^\top (XW - Z) + 2 \lambda W$, and setting it to zero gives (eq. 2)
#
# $$
# W = (X^\top X + \lambda I)^{-1} X^\top Z .
# \tag{3.2}
# $$
#
# In the toy, $X^\top X + \lambda I = 2I$, hence the half. The penalty is more than a refinement. With fewer pairs than dimensions $X^\top X$ has no inverse, and infinitely many maps fit the seed perfectly. Any $\lambda > 0$ picks one.
#
# A source word $s$ and a target word $t$, with vectors $e_s$ and $e_t$, then get the score
#
# $$
# \operatorname{sim}(s, t) = \cos(e_s W, e_t) .
# \tag{3.3}
# $$

# %% [markdown] tags=["slide-only"]
# The rows of $X$ and $Z$ are the seed's vectors. RidgeReg minimises
#
# $$
# \lVert XW - Z \rVert_F^2 + \lambda \lVert W \rVert_F^2,
# $$
#
# which gives $W = (X^\top X + \lambda I)^{-1} X^\top Z$. A pair of words then scores $\cos(e_s W, e_t)$. With fewer pairs than dimensions, only the penalty $\lambda$ makes the answer unique.

# %%
chapter.source(ridge_map)

# %% [markdown]
# ## The library call
#
# Every extension method has the same two steps. `fit` learns from the seed, and `extend` returns a weighted dictionary that holds the seed and the best $k$ target words for each source word.

# %%
from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import Extender, RidgeReg

toy_seed = Dictionary.from_pairs([("sun", "sol"), ("rain", "lluvia"), ("cloud", "nube")])
fitted = RidgeReg(penalty=1.0).fit(toy_seed, english, spanish)
extended = fitted.extend(k=2)
chapter.show(
    pd.DataFrame(extended.weights.toarray(), extended.source, extended.target),
    "The extended dictionary: the weight of each pair.",
    digits=2,
)
print("Seed pairs without vectors:", fitted.unused_)

# %% [markdown]
# The row of *storm* holds the two cosines that we worked out. *Cloud* and *nube* have no vectors: they taught the map nothing, but they still translate. A pair with a negative cosine is dropped, since [chapter 6](06_clnb.ipynb) will turn these weights into probabilities.
#
# That call is the paper's method. Its first author's demo differs in two ways, and `extend` has an argument for each: it finds the best source words for each *target* word (`per="target"`), and a word that the seed translates gets no other translation (`override=True`). Chapter 6 measures what the demo does to a classifier.
#
# Now real words. A `WordBenchmark` holds a word list and the vectors of both languages. Where this chapter and the next two need one language, it is French, or the first of `languages` if French is not among them. We fit on half of the dictionary, and ask about target words drawn at random from outside that half.

# %%
focus = "fr" if "fr" in languages else languages[0]
protocol = {"samples": samples, "seed": seed}
brief = {"samples": (samples + 2) // 3, "seed": seed}  # A side experiment takes a third as many.
ridge = RidgeReg(penalty)


def word_lists(*codes: str) -> list[WordBenchmark]:
    return [load_word_benchmark(code, vectors, dictionary_file, target_file) for code in codes]


# %% tags=["hide-input"]
def best_guesses(extender: Extender, data: WordBenchmark) -> pd.DataFrame:
    """Ten target words that training did not see: their translations, and the best guesses."""
    train, _, test = data.split(1.0, by_word=True, rng=np.random.default_rng(seed))
    extender.fit(data.words(train), data.source_vectors, data.target_vectors)
    queries = pd.unique(test[:, 1])[:10]
    best, _ = extender.search(queries, 4)
    source_words = np.array(data.source_vectors.words)
    sources, targets = data.pairs.T
    table = []
    for query, guessed in zip(queries, best, strict=True):
        listed = sources[targets == query][:3]
        word = data.target_vectors.words[query]
        table.append((word, ", ".join(source_words[listed]), ", ".join(source_words[guessed])))
    return pd.DataFrame(table, columns=["word", "dictionary", "best guesses"])


guesses = chapter.table("guesses", lambda: best_guesses(RidgeReg(penalty), *word_lists(focus)))
chapter.show(guesses, "Held-out words, and RidgeReg's four best guesses among all English words.")

# %% [markdown]
# Read the wrong guesses as well as the right ones. Vectors place a word near others that are *used* alike, so the errors tend to be near synonyms, words of the same kind (*sister* for *fille*) and even opposites (*female* for *mâle*). Those would spoil a translation. They may do no harm to a topic classifier.
#
# ## The paper's test
#
# Section 4.1 of the paper measures this as a ranking task.
#
# 1. Sample a share of the dictionary's pairs, to imitate a language with few resources.
# 2. Split the sample: half to train, a quarter to choose settings (*validation*), and a quarter to test.
# 3. For each test pair, draw 100 random English words as *negatives*.
# 4. Each target word of the test quarter is a *query*. Pool its translations and their negatives, and rank them by score.
#
# A query with $m$ true translations in the test quarter earns the **average precision at 5**. The paper gives no formula for it, and we use
#
# $$
# \mathrm{AP@5} = \frac{1}{\min(m, 5)} \sum_{r=1}^{5} y_r \, \frac{y_1 + \dots + y_r}{r} ,
# \tag{3.4}
# $$
#
# where $y_r$ is 1 if the word at rank $r$ is true, and 0 otherwise. A single translation earns 1 in first place, $1/2$ in second, and nothing below fifth. Two translations in places 1 and 4 earn $(1/1 + 2/4) / 2 = 0.75$. [MAP@5](../book/glossary.md#map@5) is the mean over queries. Guessing scores about $0.02$.
#
# `compare_extenders` runs this test. It gives every extender the same splits and negatives, and returns one row for each run. `chapter.experiment` only records those rows for the book.


# %%
def curves() -> pd.DataFrame:
    return compare_extenders({"RidgeReg": ridge}, word_lists(*languages), fractions, **protocol)


runs = chapter.experiment("curves", curves)
runs[["language", "method", "fraction", "run", "metric", "value", "pairs"]].head(3)

# %% [markdown] tags=["slide-only"]
# - Keep a random share of the dictionary. Train on half of its pairs, and test on a quarter.
# - For each test pair, rank the true English word among 100 random ones.
# - It earns 1 in first place, 1/2 in second, and nothing below fifth. The mean is *MAP@5*, and guessing gives 0.02.

# %% tags=["slide", "hide-input"]
chapter.figure(
    charts.curves(
        runs, x="pairs", hue="language", xlabel="Training pairs", ylabel="MAP@5", logx=True
    ),
    "ridge-curves",
    caption=f"RidgeReg against the number of pairs that it trains on, which is half of each sample. Bands: one standard deviation over the samples. {scope(runs)}",
    alt="One curve for each language, of MAP@5 against training pairs on a logarithmic axis.",
)

# %% tags=["hide-input"]
chapter.show(
    charts.table(runs, index="language", columns="fraction").rename(columns="{:.0%}".format),
    "MAP@5 by share of the dictionary: mean ± standard deviation.",
)

# %% [markdown]
# With 1% of the dictionary, about 37 training pairs, MAP@5 averages 0.25 over the languages in [the figure](#ridge-curves). With all of it, MAP@5 averages 0.68. Mind the logarithmic axis: equal steps to the right multiply the work of translating. Small samples give wide bands partly because their test quarters are small too.
#
# The paper reports that RidgeReg got *worse* as the dictionary grew, in every language but Chinese, and suggests that a fixed $\lambda$ overfitted. Our curves rise instead, and its explanation is doubtful. The first term of [(3.1)](#equation-3.1) grows with $n$, so with thousands of pairs the penalty matters little, and overfitting should be less likely. We can look at $\lambda$ directly.
#
# ## How much does the penalty matter?
#
# We vary $\lambda$ in one language. Since the result could guide a choice, it is scored on the validation quarter.

# %%
penalties = [0.001, 0.1, 1.0, 10.0, 100.0]
shares = [0.01, 0.1, 1.0]


def by_penalty() -> pd.DataFrame:
    methods = {f"RidgeReg, penalty={value:g}": RidgeReg(value) for value in penalties}
    return compare_extenders(methods, word_lists(focus), shares, validation=True, **brief)


varied = chapter.experiment("penalty", by_penalty)
varied["penalty"] = varied["series"].str.split("=").str[1].astype(float)
varied["share"] = varied["fraction"].map("{:.0%} of the dictionary".format)

# %% tags=["slide", "hide-input"]
chapter.figure(
    charts.curves(
        varied, x="penalty", hue="share", xlabel="Penalty λ", ylabel="Validation MAP@5", logx=True
    ),
    "ridge-penalty",
    caption=f"The effect of the penalty at three sizes of dictionary. Bands: one standard deviation. {scope(varied)}",
    alt="Three curves of validation MAP@5 against the ridge penalty.",
)

# %% [markdown]
# Given a list of extenders, the protocol lets each run choose among them on its validation pairs, of which it uses at most 500.


# %%
def tuning() -> pd.DataFrame:
    methods = {"RidgeReg": ridge, "RidgeReg, tuned": [RidgeReg(value) for value in penalties]}
    return compare_extenders(methods, word_lists(focus), shares, **brief)


chosen = chapter.experiment("tuned", tuning)
chapter.show(
    charts.table(chosen, index="series", columns="fraction").rename(columns="{:.0%}".format),
    "Test MAP@5 with the fixed penalty, and with the one that each run's validation quarter chose.",
)

# %% [markdown]
# In [the figure](#ridge-penalty) the penalty matters most with a tenth of the dictionary, where it moves MAP@5 by 0.36. The dangerous size for a small penalty is where the pairs are about as many as the dimensions; the first exercise shows why. Choosing $\lambda$ afresh for every run gains nothing: the test score changes by −0.005 on average. The loss comes from the smallest sample, which leaves too few validation pairs to choose well. The rest of the book keeps the paper's value.
#
# ## Is the test too easy?
#
# The protocol may flatter a method in three ways, and we can remove each.
#
# - It splits *pairs*, so a query may have been trained on with another of its translations. A split **by word** keeps all of a target word's pairs on one side.
# - A random English word is often a name or an inflected form, which no dictionary would list. **Dictionary negatives** are drawn from the English words that translate something else.
# - A real extension chooses among all English words. [P@1](../book/glossary.md#p@1), the test `all words`, is the share of unseen queries whose best word in the whole vocabulary is a listed translation.
#
# We also rank each pair alone against its own 100 negatives (**per-pair**), the other natural reading of the protocol.


# %%
def strict(by_word: bool) -> pd.DataFrame:
    tests = ["random negatives", "per-pair", "dictionary negatives", "all words"]
    methods = {"RidgeReg": ridge}
    data = word_lists(*languages)
    return compare_extenders(methods, data, [max(fractions)], tests=tests, by_word=by_word, **brief)


by_pair = chapter.experiment("strict", strict, by_word=False)
by_word = chapter.experiment("by-word", strict, by_word=True)
both = pd.concat([by_pair.assign(split="by pair"), by_word.assign(split="by word")])
chapter.show(
    charts.table(both, index=["split", "test"], columns="language"),
    "RidgeReg with the largest dictionary. The test against all words gives P@1, and the others MAP@5.",
)

# %% [markdown]
# Averaged over the languages, the paper's test gives 0.69 and the split by word gives 0.69. (The first differs a little from the end of the curves, because this experiment has four samples and they have ten.) The split by word also gathers more translations into each query, so the per-pair rows are the cleaner comparison. On those, the split by word changes the score by −0.022, which is all that the map gained or lost by having seen the word. Dictionary negatives bring the score to 0.64. Against the whole vocabulary, the first guess is a listed translation for 42% of unseen words, and in Chinese for only 24%. Keep that figure in mind when you read a MAP@5.

# %% [markdown]
# Our words are the 20,000 commonest of each language, which have the best vectors. On the other hand, a correct guess that the dictionary happens not to list counts as wrong, so P@1 understates.

# %% [markdown]
# ## The paper's claims
#
# The picture below judges the paper's claim that RidgeReg gets worse as the dictionary grows. Like the claim, it leaves out Chinese. [How a claim is judged](replication.ipynb#the-rule) explains how a verdict is read off an [interval](../book/glossary.md#interval).

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# The paper's falling curves do not come back: the whole dictionary scores 15 [points](../book/glossary.md#point) more than a tenth of it. Every added pair is more evidence for the same map, and we see no sign of the overfitting that it suspected.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - A linear map that is learnt from a seed costs one small linear system, and ranks translations far better than chance.
# - More pairs make a better map. The penalty matters most where the pairs are about as many as the dimensions.
# - Ranking among a hundred random words is an easy test. Among all words, the first guess is right for 42% of new words.
# - A good word list is only a means. [Chapter 6](06_clnb.ipynb) asks whether it makes a good classifier.

# %% [markdown]
# ## Exercises
#
# ### Exercise: Where a small penalty hurts
#
# Write $X = A \Sigma B^\top$, its thin singular value decomposition, and show that [(3.2)](#equation-3.2) is $W = B \operatorname{diag}\bigl(\sigma_i / (\sigma_i^2 + \lambda)\bigr) A^\top Z$. What is the most that noise in $Z$ can be amplified? Then find the smallest singular value of $n$ random unit vectors in 100 dimensions, for $n$ below, at and above 100.
#
# #### Solution
#
# $X^\top Z = B \Sigma A^\top Z$ lies in the span of $B$, where $X^\top X + \lambda I$ multiplies the $i$-th direction by $\sigma_i^2 + \lambda$. Dividing gives the formula. The factor $\sigma / (\sigma^2 + \lambda)$ peaks at $\sigma = \sqrt{\lambda}$, where it is $1 / (2 \sqrt{\lambda})$. With no penalty it is $1 / \sigma$, and the smallest $\sigma$ decides.

# %%
from cltc_lib.linalg import unit_rows

rng = np.random.default_rng(seed)
for n in (10, 50, 100, 200, 1000):
    smallest = np.linalg.svdvals(unit_rows(rng.normal(size=(n, 100)))).min()
    print(f"n = {n:4}: without a penalty, noise grows by up to {1 / smallest:.1f}")

# %% [markdown]
# When there are few vectors they are nearly orthogonal, and when there are many they cover every direction well. In between, a square $X$ is nearly singular. So without a penalty, *more* pairs can give a worse map, until their number is well past the dimension.
#
# ### Exercise: What a small seed cannot see
#
# Show that any part of a source vector orthogonal to all the seed's source vectors has no effect on its translation. Predict what happens to the toy if the seed holds *sun* and *sol* alone, then check.
#
# #### Solution
#
# The product $X^\top (XX^\top + \lambda I)$ equals $(X^\top X + \lambda I) X^\top$, which gives $W = X^\top (XX^\top + \lambda I)^{-1} Z$. So $e_s W$ depends on $e_s$ only through $e_s X^\top$, its similarities to the seed words, and it is a mixture of their translations. With one pair, every word maps to a multiple of *sol*.

# %%
english.matrix @ ridge_map(X[:1], Z[:1], penalty=1.0)

# %% [markdown]
# *Sun* and *rainbow* now point the same way, and no cosine can tell them apart. *Rain* maps to zero. A seed should therefore cover many subjects.
#
# ### Exercise: More pairs, or better vectors?
#
# You can either enlarge your dictionary tenfold or replace vectors trained on a little text with pretrained ones. Design two runs of this chapter that tell you which to do. What makes the comparison unfair?
#
# #### Solution
#
# Run `cltc run 03_ridgereg -p languages fr -p fractions 0.1,1 -p vectors trained`, then the same with `-p vectors pretrained`. Compare trained vectors at 100% with pretrained ones at 10%. Use the axis of training pairs, because "100%" counts only the pairs that have vectors. For the same reason the two runs are tested on different words. A fair test would keep the pairs that both sets of vectors cover, as [chapter 2](02_embeddings.ipynb) does with `Vectors.only`.
