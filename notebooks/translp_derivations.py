# %% [markdown]
# # More on TransLP
#
# [Chapter 4](04_translp.ipynb) reduced TransLP to a closed form. This appendix measures what that saves, and what its two settings do. It then gives up the two assumptions behind the closed form, since the paper does not say that it made them.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# The target language.
language = "fr"  # choices: es,fr,de,zh
# Random samples of each share of the dictionary, and repeats of each timing.
samples = 1  # min: 1; paper: 3
# Words a side in the full run's experiment on neighbour graphs, whose eigenvectors are slow to find.
graph_words = 4000  # min: 1000; max: 20000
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
from cltc_lib import WordBenchmark, compare_extenders, load_word_benchmark
from cltc_lib.evaluation.results import rows
from cltc_lib.extension import IterativeTransLP, TransLP

chapter = Chapter("translp_derivations", globals())

# %% [markdown]
# ## Slips in the paper
#
# None changes the method, but each would stop a program that followed the paper to the letter.
#
# | Where | As printed | As it should be |
# |---|---|---|
# | Eq. 3, 5, 9, 10 | $G \otimes H$, with columns stacked | $H \otimes G$ |
# | Eq. 4, 5 | any $F$ | $F$ in the range of the covariance |
# | Eq. 6–8, 12–15 | $v$ for the eigenvectors of $G$, and often of both graphs | $F = U \alpha V^\top$, with $U$ from $G$ and $V$ from $H$ |
# | After eq. 15 | a step is linear in the vocabularies | true of squared loss; other losses visit every pair, unless pairs are sampled |
# | Section 3 | $V'$ is the source vocabulary | in section 2 it was the target's |
#
# ## What the algebra buys
#
# Solving [(4.3)](04_translp.ipynb#equation-4.3) for $N$ words a side takes memory that grows as $N^4$ and time that grows as $N^6$. The closed form takes time that grows as $N d^2$. We time both on random vectors, along with the iterative solver that comes later on this page. The two slower solvers get only the smaller sizes.


# %%
from collections.abc import Callable, Sequence
from time import process_time

from threadpoolctl import threadpool_limits

from cltc_lib.dictionary import Dictionary
from cltc_lib.linalg import unit_rows
from cltc_lib.vectors import Vectors


def kronecker_fit(given: Dictionary, source: Vectors, target: Vectors) -> np.ndarray:
    G, H = source.matrix @ source.matrix.T, target.matrix @ target.matrix.T
    K, Y = np.kron(H, G), given.matrix(source.words, target.words).toarray()
    return K @ np.linalg.solve(K + np.eye(len(K)) / 2, Y.ravel(order="F"))


def seconds_to_fit(fit: Callable, words: tuple[str, ...], matrix: np.ndarray) -> float:
    """Processor seconds on one core, with a tenth of the words as the seed."""
    given = Dictionary.from_pairs((word, word) for word in words[: len(words) // 10])
    # New objects each time, or the eigenvectors of the last fit would be reused.
    source, target = Vectors(words, matrix), Vectors(words, matrix)
    with threadpool_limits(1):
        start = process_time()
        fit(given, source, target)
        return process_time() - start


# %%
def fit_times(sizes: list[int]) -> pd.DataFrame:
    solvers = {  # Each with the most words that it gets.
        "Kronecker solve": (kronecker_fit, 50),
        "iterative": (IterativeTransLP(1.0, neighbours=None, steps=5).fit, 10_000),
        "closed form": (TransLP(1.0).fit, np.inf),
    }
    where = {"dataset": "dictionary", "language": "en", "method": "TransLP"}
    rng = np.random.default_rng(seed)
    found = []
    for size in sizes:
        words = tuple(str(i) for i in range(size))
        matrix = unit_rows(rng.standard_normal((size, 100), dtype=np.float32))
        for name, (fit, most_words) in solvers.items():
            if size > most_words:
                continue
            variant = f"{name}, {size} random vectors"
            for run in range(samples):
                timed = {"seconds": seconds_to_fit(fit, words, matrix)}
                found += rows(timed, variant=variant, run=run, solver=name, words=size, **where)
    return pd.DataFrame(found)


sizes = [20, 30, 45, 300, 3000, 30_000, 100_000]
cost = chapter.experiment("cost", fit_times, sizes)

# %% tags=["hide-input"]
labels = {"xlabel": "Words in each language", "ylabel": "Processor seconds"}
chapter.figure(
    charts.curves(cost, x="words", hue="solver", logx=True, logy=True, **labels),
    "translp-cost",
    caption="Time for one fit, with vectors of 100 dimensions. Bands: one standard deviation of the repeats.",
    alt="On logarithmic axes, the Kronecker solve rises almost vertically and stops at 45 words; the closed form rises gently to 100,000.",
)

# %% [markdown]
# In [the figure](#translp-cost) the direct solve needs 0.24 seconds for 45 words a side. The closed form needs 0.08 seconds for 100,000, where $K$ would have $10^{20}$ entries. The iterative solver is linear in the vocabulary too, but pays for every step.
#
# ## The effect of γ and of rank
#
# By [(4.7)](04_translp.ipynb#equation-4.7), $\gamma$ acts only where it is comparable with $2 \lambda_i \mu_j$. The eigenvalues of a cosine graph sum to the number of words, so with 20,000 words in 300 dimensions the non-zero ones average about 67, and their products run to thousands. The paper's $10^{-6}$ does nothing at that scale, so our curve starts at 1. Lowering the rank is a blunter filter, which removes rough components outright.


# %%
def word_list() -> WordBenchmark:
    return load_word_benchmark(language, vectors)


def vary(
    setting: str, values: list[float], data: WordBenchmark, shares: Sequence[float] = (0.01, 0.1, 1)
) -> pd.DataFrame:
    named = {f"TransLP, {setting}={value:g}": value for value in values}
    methods = {name: TransLP(**{setting: value}) for name, value in named.items()}
    runs = compare_extenders(methods, data, shares, validation=True, samples=samples, seed=seed)
    return runs.assign(x=runs["series"].map(named))


by_gamma = chapter.experiment("gamma", lambda: vary("gamma", [1, 1e3, 1e4, 1e5, 1e7], word_list()))
by_rank = chapter.experiment("rank", lambda: vary("rank", [10, 30, 100, 300], word_list()))

# %% tags=["hide-input"]
both = pd.concat([by_gamma.assign(setting="Weight of the prior"), by_rank.assign(setting="Rank")])
both["share"] = both["fraction"].map("{:.0%} of the dictionary".format)
labels = {"xlabel": "γ", "ylabel": "Validation MAP@5"}
figure = charts.curves(both, x="x", hue="share", panels="setting", logx=True, **labels)
figure.axes[1].set_xlabel("Eigenvectors of each graph")
chapter.figure(
    figure,
    "translp-settings",
    caption=f"Two ways to smooth. Bands: one standard deviation. {scope(both)}",
    alt="Validation MAP@5 against gamma and against rank, at three sizes of dictionary.",
)

# %% [markdown]
# In [the figure](#translp-settings), the smaller the seed, the more smoothing it wants: a larger $\gamma$, or fewer eigenvectors. Equation [(4.9)](04_translp.ipynb#equation-4.9) says why: dividing by the eigenvalues magnifies the weakest directions, where a few pairs give mostly noise. The paper allows ranks of up to 500, but this graph has no more than $d$ eigenvectors to offer.
#
# ## The general route: other graphs, other losses
#
# The closed form rested on squared loss, and the bilinear map on the cosine graph. `IterativeTransLP` gives up both, and needs three more ideas.
#
# **A sparse graph.** Join each word to its 20 nearest only. This really is non-linear in the vectors, but it is no longer a covariance: it is not symmetric, and even when made so it has negative eigenvalues. We make it symmetric, divide each edge by the square roots of its ends' *degrees* (the sums of their edges), and keep the largest *positive* eigenvalues. Lanczos iteration, a refinement of the paper's power iteration, finds them in a large graph.
#
# **A gradient.** For any smooth loss, the derivative of [(4.6)](04_translp.ipynb#equation-4.6) by $\alpha_{ij}$ is $\bigl(U^\top \ell'(F, Y) \, V\bigr)_{ij} + \gamma \, \alpha_{ij} / (\lambda_i \mu_j)$, where $\ell'$ is the slope of the loss at each pair. The logistic loss $\log(1 + \exp F_{st}) - Y_{st} F_{st}$ suits labels of 0 and 1. We add a fixed offset to its scores, the log-odds that a random pair is in the seed.
#
# **Sampled negatives.** That gradient visits every pair. We keep all seed pairs, let each target word meet about 500 random source words, and scale the loss of those pairs up to stand for the rest. A step is then linear in the vocabularies.
#
# On real words we cut both vocabularies to their 4,000 commonest words (the parameter `graph_words`), so these scores compare only with each other. Each combination chooses its $\gamma$ on validation pairs, from values that suit its scale.


# %%
def commonest(data: WordBenchmark, words: int) -> WordBenchmark:
    source, target = data.source_vectors.head(words), data.target_vectors.head(words)
    return replace(data, source_vectors=source, target_vectors=target, variant=f"{words} words")


def stepping(gammas: list[float], **settings: object) -> list[IterativeTransLP]:
    return [IterativeTransLP(value, steps=10, **settings) for value in gammas]


def routes() -> pd.DataFrame:
    ways = {
        "cosine graph, closed form": [TransLP(1e-6), TransLP(100.0)],
        "cosine graph, squared loss": stepping([1e-6, 100.0], neighbours=None),
        "cosine graph, logistic loss": stepping([0.1, 1.0], neighbours=None, loss="logistic"),
        "neighbour graph, squared loss": stepping([1e-6, 10.0]),
        "neighbour graph, logistic loss": stepping([1e-3, 0.1], loss="logistic"),
        "neighbour graph, squared loss, rank 100": stepping([1e-6, 10.0], rank=100),
    }
    small = commonest(word_list(), graph_words)
    methods = {f"TransLP, {name}": choices for name, choices in ways.items()}
    return compare_extenders(methods, small, samples=samples, seed=seed)


general = chapter.costly("routes", routes)

# %% tags=["hide-input"]
if len(general):
    general["way"] = general["series"].str.removeprefix("TransLP, ")
    chapter.show(
        charts.table(general, index="way", columns="metric"),
        f"Graphs and losses, with the whole dictionary. The rank is at most 500 unless stated. {scope(general)}",
    )

# %% [markdown]
# The first two rows solve the same problem, exactly and from sampled negatives: 0.747 and 0.746. So sampling costs nothing. Logistic loss gives 0.734. The neighbour graph gives 0.555 at rank 500 and 0.404 at rank 100. Its leading eigenvectors describe clusters of words, and it takes many of them to tell one member of a cluster from another. The cosine graph's $d$ eigenvectors keep all that is in the vectors, which helps as far as their fine detail is meaning and not noise.

# %% [markdown]
# ## Exercise
#
# ### Exercise: Does γ carry over?
#
# You tuned $\gamma$ with 20,000 words a side, and now move to 200,000 with the same seed. Predict the new best value. Test the prediction in the other direction, with `vary("gamma", [1e2, 1e3, 1e4, 1e5], commonest(word_list(), 5000))`. What else changes in that run?
#
# #### Solution
#
# If the new words are spread like the old, $E^\top E$ and all its eigenvalues grow tenfold on each side. The filter in [(4.7)](04_translp.ipynb#equation-4.7) depends on $\gamma / (\lambda_i \mu_j)$, so the same filter needs a hundred times the $\gamma$. With 5,000 words, expect the best value to fall about sixteenfold. But the smaller vocabulary also covers fewer pairs, and a smaller seed wants more smoothing. Give `vary` larger `shares`, until the column `pairs` matches that of `by_gamma`, before you compare.
