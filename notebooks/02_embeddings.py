# %% [markdown]
# # Word vectors, and why two languages share their geometry
#
# [Chapter 1](01_data.ipynb) left us with a gap: most words of a target document are in no small dictionary. Unlabelled text is cheap, and it says a good
# deal about what a word means, since words that mean similar things turn up among similar words. A [word vector](../book/glossary.md#word-vector), or embedding, packs that
# evidence into a few hundred numbers.
#
# This chapter trains such vectors and asks three questions. What do they learn? Why should vectors trained on French alone have anything to
# do with vectors trained on English alone? And how much text does it take before they help a classifier? You need inner products, and the
# gradient of logistic regression.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["fr"]  # choices: es,fr,de,zh; paper: es,fr,de,zh
# Random samples of each share.
samples = 2  # min: 1; paper: 5
# What the trained vectors are compared with: pretrained ones, or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Passes over the training text.
epochs = 10  # min: 1
# Your own labelled English documents. Give all three files, or none.
labelled_file = ""  # or: path
# Your own labelled target documents, on whose text that language's vectors are then trained.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.findings.evidence import scope
from cltc_book.plotting import charts
from cltc_lib import WordBenchmark, compare_extenders, load_word_benchmark
from cltc_lib.evaluation.results import rows, select

chapter = Chapter("02_embeddings", globals())

# %% [markdown] tags=["slide"]
# ## Guessing a word from its neighbours
#
# Like [Xu et al. (2016)](../book/references.md#xu2016), we use the continuous bag-of-words model, [CBOW](../book/glossary.md#cbow) [(Mikolov et al., 2013)](../book/references.md#mikolov2013cbow). It plays a game on the text: hide a word $w$, and guess it from
# the set $C$ of words around it. Every word has two vectors of $d$ numbers, $e_w$ for when it is context and $o_w$ for when it is the answer. The context is
# summed up by its mean,
#
# $$
# h = \frac{1}{|C|} \sum_{v \in C} e_v .
# $$

# %% [markdown] tags=["slide"]
# A softmax over the whole vocabulary would be slow. *Negative sampling* [(Mikolov et al., 2013)](../book/references.md#mikolov2013negative) asks only that the true word be told from a few random words $N$,
# by logistic regression, with $\sigma(a) = 1 / (1 + \exp(-a))$:
#
# $$
# \begin{aligned}
# L = {} & -\log \sigma(o_w \cdot h) \\
# & - \sum_{u \in N} \log \sigma(-o_u \cdot h), \\
# \frac{\partial L}{\partial h} = {} & -\bigl(1 - \sigma(o_w \cdot h)\bigr)\, o_w \\
# & + \sum_{u \in N} \sigma(o_u \cdot h)\, o_u .
# \end{aligned}
# \tag{2.1}
# $$

# %% [markdown]
# Take one step by hand, in two dimensions. The text is "drink hot tea", the hidden word is *hot*, and the one random word is *slow*. The step subtracts this gradient from each context vector.

# %%
from scipy.special import expit

context = np.array([[1.0, 0.0], [-1.0, 0.0]])  # e for "drink" and "tea"
hot, slow = np.array([0.0, 1.0]), np.array([0.0, -1.0])  # o for the answer and the random word

for step in range(2):
    h = context.mean(axis=0)
    loss = -np.log(expit(hot @ h)) - np.log(expit(-slow @ h))
    print(f"step {step}: h = {h}, loss = {loss:.3f}")
    context -= -(1 - expit(hot @ h)) * hot + expit(slow @ h) * slow

# %% [markdown]
# At first $h = 0$, both guesses are even odds, and the loss is $2 \log 2$. The step moves each context vector towards $o_\text{hot}$ and away from
# $o_\text{slow}$, and the loss falls. Real training moves the $o$ vectors too, and repeats this for every word of the text.
#
# Now imagine the step for "drink hot coffee". *Coffee* gets the same push as *tea* did. **Words that keep the same company get the same pushes, and end up close
# together**, even if they never meet. We keep the $e$ vectors, as the rows of a matrix $E$, and throw the $o$ vectors away.
#
# ## The library call
#
# `train_vectors` runs gensim's CBOW with up to five words of context on each side and five random words. It uses one thread, so a seed gives the same vectors every
# time. Here is a model-written language of three kinds of sentence. No sentence has two drinks in it.

# %%
from cltc_lib.embedding import train_vectors
from cltc_lib.linalg import top_k
from cltc_lib.vectors import Vectors

kinds = [
    ["pour sip brew", "hot sweet strong", "tea coffee cocoa"],
    ["feed stroke walk", "furry tame hungry", "cat dog goat"],
    ["park drive repair", "fast rusty noisy", "car bus van"],
]
rng = np.random.default_rng(seed)
sentences = [[str(rng.choice(slot.split())) for slot in kinds[i % 3]] for i in range(6000)]
toy = train_vectors(sentences, dimensions=10, seed=seed).standardised()


def nearest(space: Vectors, word: str, k: int = 5) -> list[str]:
    """The k other words with the largest inner product; none if the word has no vector."""
    if word not in space:
        return []
    best, _ = top_k(space.rows([word]), space.matrix, k + 1)  # One of them is the word itself.
    others = [space.words[row] for row in best[0] if space.words[row] != word]
    return others[:k]


{word: nearest(toy, word, k=2) for word in ["tea", "dog", "rusty"]}

# %% [markdown]
# The nearest words are those that could fill the same slot. "Nearest" means the largest [cosine](../book/glossary.md#cosine-similarity). `standardised()` scales each row to length one, subtracts the mean row, and scales
# again, after which an inner product *is* a cosine. All vectors in this book are standardised.
#
# ## Vectors from real text
#
# Now we train on LibreOffice's help pages, and on the descriptions of those Debian packages that no experiment uses. That is about two million words at most, where the paper had hundreds of millions. Each language is trained on its own, keeping words that occur at least three times. The first run is slow, and the result is
# cached. We call these vectors **trained**, and compare them with spaCy's **pretrained** ones, which have 300 dimensions and were learnt from web crawls and Wikipedia. Each measurement below is a function of the kind of vector, and `both` runs it twice.

# %%
from collections.abc import Callable
from functools import cache

from cltc_lib.datasets import trained_vectors, word_vectors

training = {"epochs": epochs, "seed": seed}
fractions = chapter.shares([0.01, 0.1, 1.0])
other = "pretrained" if vectors == "trained" else vectors


@cache
def load(code: str, kind: str) -> Vectors:
    if kind != "trained":
        return word_vectors(code, kind)
    return trained_vectors(code, **training).head(20_000).standardised()


def both(record: Callable, name: str, measure: Callable, when: bool = True) -> pd.DataFrame:
    """The rows of both kinds of vector. The pretrained ones need not be installed."""
    first = record(f"{name}_trained", measure, "trained", when=when).assign(vectors="Trained")
    second = record(f"{name}_pretrained", measure, other, when=when, optional=True)
    return pd.concat([first, second.assign(vectors="Pretrained")], ignore_index=True)


# %%
asked = {"image": "en", "red": "en", "python": "en", "water": "en", "fichier": "fr", "maison": "fr"}


def neighbours(kind: str) -> pd.DataFrame:
    found = [", ".join(nearest(load(code, kind), word)) for word, code in asked.items()]
    return pd.DataFrame({"word": list(asked), "neighbours": found})


near = both(chapter.table, "neighbours", neighbours).replace("", "(no vector)")
chapter.show(
    near.pivot_table("neighbours", "word", "vectors", aggfunc="first", sort=False),
    "The five nearest neighbours of four English and two French words.",
)

# %% [markdown]
# The trained vectors have read only about software. Compare the words that it uses often, such as *image* and *fichier* (file), with *water* and *maison* (house), which it seldom needs.
# Notice too that neighbours are not synonyms: the neighbours of a colour are the *other* colours. A dictionary extended from vectors will inherit that mistake.
#
# ## Two languages, one shape
#
# Training starts from random numbers, so a coordinate means nothing: the first coordinate of *red* is unrelated to the first of *rouge*. What the text decides is how words lie *relative
# to each other*. And since people write about much the same world in every language, *rouge* should be close to *bleu* just as *red* is close to *blue*.

# %%
chosen = {
    "en": "two three four red green blue day month year image photo video",
    "fr": "deux trois quatre rouge vert bleu jour mois année image photo vidéo",
}


def cosines(kind: str) -> pd.DataFrame:
    """A row for every two of a language's chosen words. A word without a vector is left out."""
    found = []
    for code, words in chosen.items():
        space = load(code, kind).only(words.split())
        products = (space.matrix @ space.matrix.T).astype(float).round(3)
        for (i, j), cosine in np.ndenumerate(products):
            found.append((space.words[i], space.words[j], cosine, code))
    return pd.DataFrame(found, columns=["row", "column", "value", "language"])


tables = both(chapter.table, "cosines", cosines)


# %% [markdown] tags=["slide-only"]
# ## Two languages, one shape
#
# - *Trained* vectors are our own, from at most two million words about software.
# - *Pretrained* ones are spaCy's, from web crawls and Wikipedia.
# - Each language is trained alone. Do their words still lie in the same pattern?
# - If so, a linear map can translate words. We score that by MAP@5, which is 1 if the true translation always comes first.

# %% tags=["slide", "hide-input"]
from matplotlib.figure import Figure


def heat_maps(tables: pd.DataFrame) -> Figure:
    """A row of maps for each kind of vector, with a column for each language."""
    kinds = tables["vectors"].unique()
    names = {"en": "English", "fr": "French"}
    figure = Figure(figsize=(7.4, 2.7 * len(kinds)))
    grid = figure.subplots(len(kinds), len(names), squeeze=False)
    for kind, row in zip(kinds, grid, strict=True):
        for code, axes in zip(names, row, strict=True):
            part = select(tables, vectors=kind, language=code)
            words = part["row"].unique()
            square = part.pivot(index="row", columns="column", values="value").loc[words, words]
            image = axes.imshow(square.to_numpy(float), cmap="RdBu_r", vmin=-1, vmax=1)
            axes.set_xticks(range(len(words)), words, rotation=90, fontsize=8.5)
            axes.set_yticks(range(len(words)), words, fontsize=8.5)
            axes.set_title(f"{kind}: {names[code]}")
    figure.colorbar(image, ax=grid, label="Cosine", shrink=0.6)
    return figure


chapter.figure(
    heat_maps(tables),
    "embeddings-cosines",
    caption="Cosines among twelve English words, and among their French translations. No model saw both languages.",
    alt="Heat maps with the same four blocks along the diagonal: numbers, colours, periods of time and pictures.",
)

# %% [markdown]
# The two heat maps in each row of [the figure](#embeddings-cosines) show the same four blocks. To say that exactly, take $n$ translation pairs, and stack the source words' vectors in $X$ and the target
# words' in $Z$. The heat maps are $XX^\top$ and $ZZ^\top$. [Mikolov et al. (2013)](../book/references.md#mikolov2013) observed that words are arranged alike in different languages, which we can write as
#
# $$
# XX^\top \approx ZZ^\top .
# \tag{2.2}
# $$
#
# If the two were equal, one set of vectors would be a rotation or reflection of the other (the first exercise), and a single matrix $W$ with $XW = Z$ would translate every word. This is the
# assumption behind the next three chapters.
#
# We chose those twelve words to make a clear picture. For a fair test we draw 500 pairs from the dictionary, and correlate the entries of the two matrices in [(2.2)](#equation-2.2). Unrelated
# spaces would give zero, and a perfect rotation one. In this test and the next, the pretrained vectors are cut down to the trained ones' vocabulary, so both face nearly the same words.


# %%
def agreement(X: np.ndarray, Z: np.ndarray) -> float:
    """The correlation between the entries of XXᵀ and ZZᵀ above the diagonal."""
    above = np.triu_indices(len(X), k=1)
    return float(np.corrcoef((X @ X.T)[above], (Z @ Z.T)[above])[0, 1])


def sampled_agreement(data: WordBenchmark, rng: np.random.Generator) -> float:
    """The agreement of 500 random pairs, among which no word is repeated."""
    pairs = rng.permutation(data.pairs)
    for side in (0, 1):  # Keep the first pair of each source word, then of each target word.
        _, firsts = np.unique(pairs[:, side], return_index=True)
        pairs = pairs[np.sort(firsts)]
    sources, targets = pairs[:500].T
    return agreement(data.source_vectors.matrix[sources], data.target_vectors.matrix[targets])


# %%
from dataclasses import replace

from cltc_lib.datasets import text_vectors
from cltc_lib.readers.corpora import read_corpus


@cache
def trained_target(code: str) -> Vectors:
    if target_file:  # Your text may be short, so every word of it gets a vector.
        tokens = read_corpus(target_file, language=code).tokens
        return text_vectors(tokens, min_count=1, **training)
    return load(code, "trained")


@cache
def same_words(code: str, kind: str) -> WordBenchmark:
    source, target = load("en", "trained"), trained_target(code)
    if kind != "trained":
        source = word_vectors("en", kind, limit=100_000).only(source.words).standardised()
        target = word_vectors(code, kind, limit=100_000).only(target.words).standardised()
    data = load_word_benchmark(code, "trained", dictionary_file)
    name = "trained" if kind == "trained" else "pretrained"
    return replace(data, source_vectors=source, target_vectors=target, variant=f"{name} vectors")


def agreements(kind: str) -> pd.DataFrame:
    found = []
    for code in languages:
        data = same_words(code, kind)
        where = {"dataset": data.name, "language": data.language, "variant": data.variant}
        for run in range(samples):
            value = sampled_agreement(data, np.random.default_rng([seed, run]))
            found += rows({"agreement": value}, method="RidgeReg", run=run, **where)
    return pd.DataFrame(found)


shapes = both(chapter.experiment, "agreement", agreements)
chapter.show(
    charts.table(shapes, index="language", columns="vectors", digits=2),
    "Correlation of English cosines with those of the translations. Cells are mean ± deviation over samples of pairs.",
)

# %% [markdown]
# Averaged over the languages, the correlation is 0.18 for the trained vectors and 0.25 for the pretrained. The shared shape is real, and it is far from exact. Most pairs
# of random words are unrelated, so their cosines are largely noise, and a word with several senses has one vector but several translations.
#
# ## Are they good enough to translate words?
#
# We borrow a method and a score from [chapter 3](03_ridgereg.ipynb), which explains both. RidgeReg fits $W$ by least squares on half of a sample of the dictionary. For each pair in another quarter, it then ranks the true
# English word among 100 random ones. The score, [MAP@5](../book/glossary.md#map@5), is 1 if the true ones always come first, and about 0.02 for guessing.


# %%
def translation(kind: str) -> pd.DataFrame:
    data = [same_words(code, kind) for code in languages]
    return compare_extenders(["RidgeReg"], data, fractions, samples=samples, seed=seed)


scores = both(chapter.experiment, "translation", translation)

# %% tags=["slide", "hide-input"]
labels = {"xlabel": "Share of the dictionary", "ylabel": "MAP@5"}
chapter.figure(
    charts.curves(scores, hue="vectors", panels="language", logx=True, **labels),
    "embeddings-translation",
    caption=f"Word translation by RidgeReg with each kind of vector. Bands: one standard deviation over samples of the dictionary. {scope(scores)}",
    alt="For each language, MAP@5 against the share of the dictionary, with trained and with pretrained vectors.",
)

# %% [markdown]
# With the whole dictionary, the trained vectors of [the figure](#embeddings-translation) reach 0.34 on average over the languages, and the pretrained 0.63. (The left end is too noisy to rank them, since a small sample leaves only a few pairs to test on.) If lack of text is
# the cause of the gap, it should depend on how often the training text uses a word. We split the test words by their rank in it, commonest first.


# %%
def in_bands(data: WordBenchmark, ranked: Vectors) -> list[WordBenchmark]:
    """One split, as a benchmark for each band of ranks, which tests only the words of that band."""
    train, _, test = data.split(1.0, by_word=False, rng=np.random.default_rng(seed))
    ranks = np.array([ranked.index[data.target_vectors.words[row]] for row in test[:, 1]])
    limits = {"1 to 1,000": (0, 1000), "1,001 to 3,000": (1000, 3000), "over 3,000": (3000, np.inf)}
    trained = replace(data, dictionary=data.words(train))
    found = []
    for name, (start, stop) in limits.items():
        inside = (start <= ranks) & (ranks < stop)
        if inside.any():
            variant = f"{data.variant}, ranks {name}"
            found.append(replace(trained, test=data.words(test[inside]), variant=variant))
    return found


def by_rank(kind: str) -> pd.DataFrame:
    data = []
    for code in languages:
        data += in_bands(same_words(code, kind), ranked=trained_target(code))
    return compare_extenders(["RidgeReg"], data, seed=seed)


bands = both(chapter.experiment, "ranks", by_rank)
bands["ranks"] = bands["variant"].str.split("ranks ").str[1]
chapter.show(
    charts.table(bands, index=["vectors", "language"], columns="ranks", digits=2),
    "MAP@5 by the target word's rank in the training text, on one split of the whole dictionary.",
)

# %% [markdown]
# Averaged over the languages, the trained vectors score 0.51 on the commonest words and 0.20 on the rarest. The pretrained ones, which have met all of these words many times, score 0.62 and 0.64.
# A vector needs many sightings of its word, and the rare words that lack them are the very ones that a small dictionary lacks too.
#
# ## Are they good enough to classify?
#
# What we want in the end is a better classifier. [Chapter 6](06_clnb.ipynb) translates an English Naive Bayes model through a dictionary, either as given ([DictOnly](../book/glossary.md#dictonly)) or extended by RidgeReg. We borrow its experiment, with the whole dictionary and each kind of vector, and subtract the first score from the second. (To run it on files of your own, give them to that chapter.)
#
# The trained vectors have read no news, so we also run Debian's tags, whose subject they know.

# %%
from cltc_book.chapters.xu_benchmarks import Study


def classify(kind: str) -> pd.DataFrame:
    study = Study(["news", "debian-tags"], languages, kind, runs=samples, seed=seed)
    runs = select(study.compare(["DictOnly", "CLNB.RidgeReg"]), metric="macro_f1")
    return runs.assign(variant="trained vectors" if kind == "trained" else "pretrained vectors")


classified = both(chapter.experiment, "classifying", classify, when=not chapter.own_data)

# %% tags=["hide-input", "slide"]
if len(classified):
    by_method = 100 * classified.pivot_table(
        "value", ["dataset", "vectors", "language", "run"], "method", sort=False
    )
    gains = (by_method["CLNB.RidgeReg"] - by_method["DictOnly"]).reset_index(name="value")
    figure = charts.bars(
        gains, x="vectors", hue="vectors", panels="dataset", xlabel="Gain in points of macro-F1"
    )
    for axes in figure.axes:
        axes.axvline(0, color="black", linewidth=0.8)
    chapter.figure(
        figure,
        "embeddings-gain",
        caption=f"What extension adds to the dictionary as given; left of the black line it does harm. Error bars: one standard deviation over languages and runs. {scope(classified)}",
        alt="Bars of the gain in macro-F1 for each corpus, with trained and with pretrained vectors.",
    )

# %% [markdown]
# On the news of [the figure](#embeddings-gain), extension gains 10 [points](../book/glossary.md#point) of [macro-F1](../book/glossary.md#macro-f1) with pretrained vectors, and loses 8 with trained ones. Most words that are left for extension to translate are rare, and we have just seen how trained vectors fare on those. Even on Debian, whose subject they know, they lose 4 points where the pretrained ones gain 8. (All four are means over the languages.)

# %% [markdown]
# The comparison does not isolate the amount of text. The pretrained vectors also have more dimensions and broader subjects. They have a flaw of their own: outside English, spaCy's smaller models store only 20,000 distinct vectors and give each rarer word the vector of a similar one. And the trained vectors have an advantage that real ones would lack, since LibreOffice's help says the same things in every language.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Words that keep the same company get nearby vectors. Neighbours share a subject, but need not share a meaning.
# - Vectors that were trained on separate languages have roughly the same shape, so a linear map can translate words.
# - A good vector needs many sightings of its word. The paper's "low-resource" language is short of dictionary entries, and not of text.
# - The rest of the book therefore uses pretrained vectors, and says so whenever it has only trained ones.

# %% [markdown]
# ## Exercises
#
# ### Exercise: From equal cosines to a rotation
#
# Let $X$ and $Z$ be $n \times d$, with $X$ of rank $d$, and suppose that $XX^\top = ZZ^\top$ exactly. Show that the least-squares map $W = (X^\top X)^{-1} X^\top Z$ is orthogonal, and that $XW = Z$. What does
# the condition on the rank say about a very small dictionary?
#
# #### Solution
#
# Write $X^+ = (X^\top X)^{-1} X^\top$, so that $X^+ X = I$ and $W = X^+ Z$. Then
#
# $$
# W W^\top = X^+ Z Z^\top (X^+)^\top = (X^+ X)(X^+ X)^\top = I .
# $$
#
# A matrix $A$ has the same column space as $AA^\top$, so $X$ and $Z$ have the same one. $XX^+$ projects onto it, and so $XW = XX^+Z = Z$.
#
# Rank $d$ needs at least $d$ pairs. With fewer, the pairs say nothing about the remaining directions, however well the two spaces agree. One per cent of our dictionaries is fewer pairs than the pretrained vectors have
# dimensions, which is one reason why RidgeReg has a penalty.
#
# ### Exercise: The same text twice
#
# Train the toy language again with another seed. Predict, and then measure, the cosine between a word's two vectors, and the agreement of the two spaces in the sense of [(2.2)](#equation-2.2). Could you
# add new words to a set of vectors by training again on more text and copying their rows across?
#
# #### Solution
#
# The loss [(2.1)](#equation-2.1) depends only on inner products, so rotating every vector leaves it unchanged, and the random start picks the rotation. Expect unrelated coordinates and nearly the same shape.

# %%
again = train_vectors(sentences, dimensions=10, seed=seed + 1).standardised()
print(f"mean cosine of a word with itself: {np.sum(toy.matrix * again.matrix, axis=1).mean():.2f}")
print(f"agreement of the two spaces:       {agreement(toy.matrix, again.matrix):.2f}")

# %% [markdown]
# Copied rows would be meaningless. Even two runs on one language need a map between them, fitted on the words that they share.
#
# ### Exercise: Can patience replace text?
#
# Run `cltc run 02_embeddings -p epochs 2`, and again with 5 and with 20. Before you look, predict how MAP@5 will respond in each band of ranks. Can enough passes close the gap to the pretrained vectors?
#
# #### Solution
#
# More passes cure one fault and not the other. After two, a rare word has had only a handful of updates and its vector is still badly fitted, so further passes help. But a word seen three times has three contexts, however often
# they are replayed, and fitting them better only learns their accidents. Expect gains that flatten, with the rarest band still far behind. Passes reduce the error of optimisation; only text reduces the error of estimation.
