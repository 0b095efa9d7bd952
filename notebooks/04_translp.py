# %% [markdown]
# # Propagating translations: TransLP
#
# RidgeReg looks only at the words of the seed. Yet we hold vectors for thousands of other words, and they show how each language is laid out. Can words that nobody translated help to translate?
#
# **TransLP**, transductive label propagation, is the second method of [Xu et al. (2016)](../book/references.md#xu2016), adapted from [Liu and Yang (2015)](../book/references.md#liu2015). *Transductive* means that the items to be labelled take part in training. The idea fits in a sentence: *if two words translate each other, then words like the first probably translate words like the second.* Taken literally, that is a problem with one unknown for every pair of words, 400 million for our vocabularies. This chapter shrinks it step by step until it takes a fraction of a second, and checks each step on a toy. At the end of the road stands a surprise about what the method really is.
#
# You need [chapter 3](03_ridgereg.ipynb), eigenvectors, and the multivariate Gaussian.

# %% [markdown] tags=["slide-only"]
# ## Can untranslated words help?
#
# - RidgeReg looks only at the seed's words. TransLP uses all of them.
# - Within each language, a graph joins words by their cosines: $G$ in English and $H$ in the target.
# - The seed is a matrix $Y$ of ones and zeros, and we want a score $F_{st}$ for every pair.
# - If two words translate each other, words like the first probably translate words like the second.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages: es, fr, de, zh, any language of SIB-200, or any for which you give files.
languages = ["fr"]  # paper: es,fr,de,zh
# Shares of the dictionary to start from.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1; paper: 0.01,0.1,0.25,0.5,0.75,1
# Random samples of each share.
samples = 3  # min: 1; paper: 10
# The weight γ of the prior. The default is the paper's.
gamma = 1e-06  # min: 0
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
from cltc_lib.extension import TransLP, graphs

chapter = Chapter("04_translp", globals())
np.set_printoptions(precision=3, suppress=True)
rng = np.random.default_rng(seed)


def check(claim: str, left: np.ndarray, right: np.ndarray) -> None:
    """Stop the book if the two sides of a step differ."""
    np.testing.assert_allclose(left, right, atol=1e-4)
    print(f"Checked: {claim}")


# %% [markdown]
# ## A toy
#
# Five English words and four Spanish ones have made-up unit vectors, the rows of $E_s$ and $E_t$. Within each language we join words by their cosine. That gives two **graphs**, $G = E_s E_s^\top$ and $H = E_t E_t^\top$. Nothing joins the languages except the seed: $Y_{st}$ is 1 for *cat*–*gato* and *car*–*coche*, and 0 elsewhere.

# %%
from cltc_lib.dictionary import Dictionary
from cltc_lib.vectors import Vectors

Es = np.array([[1, 0, 0], [0.8, 0, 0.6], [0, 0, 1], [0, 0.8, 0.6], [0, 1, 0]])
Et = np.array([[0, 1, 0], [0.6, 0.8, 0], [0.6, 0, 0.8], [0, 0, 1]])
english = Vectors(("cat", "horse", "saddle", "cart", "car"), Es)
spanish = Vectors(("gato", "caballo", "carreta", "coche"), Et)
toy_seed = Dictionary.from_pairs([("cat", "gato"), ("car", "coche")])
G, H = Es @ Es.T, Et @ Et.T
Y = toy_seed.matrix(english.words, spanish.words).toarray()

# %% [markdown]
# Call two *pairs* alike when both their ends are alike: the similarity of $(s, t)$ and $(s', t')$ is $G_{ss'} H_{tt'}$. Then *horse*–*caballo* resembles the seed pair *cat*–*gato* by $0.8 \times 0.8 = 0.64$, and *horse*–*coche* resembles it by $0.8 \times 0 = 0$. Summing over the seed gives one step of propagation, $GYH$.


# %% tags=["slide", "hide-input"]
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cltc_book.plotting.style import SOURCE_COLOUR, TARGET_COLOUR, colour


def draw_graph(axes: Axes, space: Vectors, side: int, ink: str, marker: str) -> np.ndarray:
    """Words joined by lines as thick as their cosine, on the left (-1) or right (1). Returns their places."""
    steps = np.arange(len(space))
    bow = np.minimum(
        steps, steps[::-1]
    )  # The column bends outwards, so that no line hides another.
    places = np.column_stack([side * (0.6 + 0.5 * bow), -steps])
    for (i, j), cosine in np.ndenumerate(space.matrix @ space.matrix.T):
        if i < j and cosine > 0.01:
            axes.plot(*places[[i, j]].T, color=ink, linewidth=5 * cosine, alpha=0.35)
    axes.plot(*places.T, marker, color=ink, markersize=10, zorder=3)
    for word, (x, y) in zip(space.words, places, strict=True):
        axes.text(x + side * 0.2, y, word, ha="left" if side > 0 else "right", va="center")
    return places


def draw_links(axes: Axes, scores: np.ndarray) -> None:
    """Both graphs, the seed, and each other Spanish word's best English word outside the seed."""
    left = draw_graph(axes, english, -1, SOURCE_COLOUR, "o")
    right = draw_graph(axes, spanish, 1, TARGET_COLOUR, "s")
    axes.text(-0.6, 0.55, "$G$", ha="center", color=SOURCE_COLOUR, size=12)
    axes.text(0.6, 0.55, "$H$", ha="center", color=TARGET_COLOUR, size=12)
    outside_seed = np.where(Y.any(axis=1, keepdims=True), -np.inf, scores)
    lines = {}
    for t in range(len(spanish)):
        if Y[:, t].any():
            s = Y[:, t].argmax()
            kind, style = "seed pair", {"color": "black"}
        else:
            s = outside_seed[:, t].argmax()
            kind, style = "predicted", {"color": colour("TransLP"), "linestyle": "--"}
        (lines[kind],) = axes.plot(*np.transpose([left[s], right[t]]), **style)
    axes.legend(lines.values(), lines.keys(), loc="lower center", ncols=2)
    axes.set(xlim=(-2.7, 2.3), ylim=(-len(english) - 0.1, 0.9))
    axes.set_axis_off()


def draw_scores(axes: Axes, scores: np.ndarray) -> None:
    axes.imshow(scores, cmap="Oranges", vmin=0, vmax=1.5 * scores.max())
    for (s, t), score in np.ndenumerate(scores):
        weight = "bold" if Y[s, t] else "normal"
        axes.text(t, s, f"{score:.2f}", ha="center", va="center", weight=weight)
    axes.set_xticks(range(len(spanish)), spanish.words)
    axes.set_yticks(range(len(english)), english.words)
    axes.set(title="Scores $F$", xlabel="Target word", ylabel="Source word")


figure = Figure(figsize=(7.4, 3.7))
left, right = figure.subplots(1, 2, width_ratios=[1.15, 1])
draw_links(left, G @ Y @ H)
draw_scores(right, G @ Y @ H)
chapter.figure(
    figure,
    "translp-toy",
    caption="One step of propagation, F = GYH. Left: the two graphs, with lines as thick as their cosines, the seed, and the best links between the other words. Right: the score of every pair, with the seed in bold.",
    alt="Two small word graphs joined by two seed links and two predicted links, beside a table of scores for all twenty pairs.",
)

# %% [markdown]
# Among the untranslated words, [the figure](#translp-toy) finds both missing pairs. It also shows a flaw: *cat*–*caballo* gets $1 \times 0.8$, more than the right answer's $0.64$. A seed word draws all its neighbours' translations to itself. One step spreads the ones of $Y$ and ignores its zeros. TransLP fits both.
#
# ## From a Gaussian field to a small problem
#
# ### Step 1: a prior over all scores
#
# Let $F$ hold a score for every pair, and let $\operatorname{vec} F$ stack its columns. The similarities of all pairs of pairs form the **Kronecker product** $K = H \otimes G$: a grid of copies of $G$, each multiplied by one entry of $H$. TransLP takes it as a covariance (the paper's eq. 3):
#
# $$
# \begin{gathered}
# \operatorname{vec} F \sim \mathcal{N}(0, K), \\
# \operatorname{Cov}(F_{st}, F_{s't'}) = G_{ss'} H_{tt'} .
# \end{gathered}
# \tag{4.1}
# $$
#
# Under this *Gaussian random field*, similar pairs have similar scores. One identity lets us avoid ever forming $K$: $(H \otimes G) \operatorname{vec} A = \operatorname{vec}(GAH)$ for symmetric $H$.


# %%
def vec(matrix: np.ndarray) -> np.ndarray:
    return matrix.ravel(order="F")


K = np.kron(H, G)
check("K vec Y = vec(GYH)", K @ vec(Y), vec(G @ Y @ H))
print("With the paper's order, G ⊗ H:", np.allclose(np.kron(G, H) @ vec(Y), vec(G @ Y @ H)))

# %% [markdown]
# The paper writes $G \otimes H$, which belongs with stacking *rows*. It is a harmless slip until you code it.
#
# ### Step 2: fit the seed, under the prior
#
# Minus the log density of [(4.1)](#equation-4.1) is, up to a constant, half of $r(F) = (\operatorname{vec} F)^\top K^\dagger \operatorname{vec} F$, where $\dagger$ is the pseudoinverse (eq. 5). Adding a loss $\ell$ for every pair gives the objective (eq. 4):
#
# $$
# \min_F \; \sum_{s,t} \ell(F_{st}, Y_{st}) + \frac{\gamma}{2} \, r(F) .
# \tag{4.2}
# $$
#
# The weight $\gamma$ says how much the prior counts.
#
# There is a trap here. With more words than dimensions, $G$ and $H$ are singular, and so is $K$. A Gaussian gives *no* probability to directions of zero variance. The pseudoinverse gives them no *penalty* instead. So [(4.2)](#equation-4.2) needs a condition that the paper leaves unsaid: $\operatorname{vec} F$ must lie in the range of $K$. Write it as $Ka$. With squared loss, the objective is then $\lVert Ka - \operatorname{vec} Y \rVert^2 + \frac{\gamma}{2} a^\top K a$, and its minimiser is
#
# $$
# \operatorname{vec} F = K \left(K + \tfrac{\gamma}{2} I\right)^{-1} \operatorname{vec} Y .
# \tag{4.3}
# $$
#
# This is the reference for every later step. We compare it with the literal reading, for a $\gamma$ so large that the prior should force all scores to zero.


# %%
def naive_scores(G: np.ndarray, H: np.ndarray, Y: np.ndarray, gamma: float) -> np.ndarray:
    K = np.kron(H, G)
    a = np.linalg.solve(K + gamma / 2 * np.eye(len(K)), vec(Y))
    return (K @ a).reshape(Y.shape, order="F")


K_plus = np.linalg.pinv(K, rtol=1e-10, hermitian=True)
proper = naive_scores(G, H, Y, gamma=1e6)
literal = np.linalg.solve(np.eye(len(K)) + 1e6 / 2 * K_plus, vec(Y))
print(f"Largest score: {proper.max():.3f} in the range of K, {literal.max():.3f} read literally")

toy_gamma = 1.0
F = naive_scores(G, H, Y, toy_gamma)

# %% [markdown]
# Read literally, the objective copies part of $Y$ straight into $F$, however strong the prior.
#
# ### Step 3: use eigenvectors as coordinates
#
# Keep the $k_s$ and $k_t$ leading eigenpairs of the graphs, all with positive eigenvalues, and build $F$ from them (eq. 6–8):
#
# $$
# \begin{gathered}
# G \approx U \operatorname{diag}(\lambda) \, U^\top, \\
# H \approx V \operatorname{diag}(\mu) \, V^\top, \\
# F = U \alpha V^\top .
# \end{gathered}
# \tag{4.4}
# $$
#
# In this chapter $\lambda_i$ is an eigenvalue, as in the paper, and not the ridge penalty. The unknown is now $\alpha$, a matrix of $k_s \times k_t$ numbers. Any such $F$ lies in the range of $K$, which closes the trap. The toy's graphs have rank 3, so three eigenvectors lose nothing.

# %%
lam, U = graphs.cosine_spectrum(english, rank=3)
mu, V = graphs.cosine_spectrum(spanish, rank=3)
check("U diag(λ) Uᵀ = G", U * lam @ U.T, G)
check("V diag(μ) Vᵀ = H", V * mu @ V.T, H)
check("the reference F has the form UαVᵀ", U @ (U.T @ F @ V) @ V.T, F)

# %% [markdown]
# ### Step 4: the penalty becomes a weighted sum
#
# The pseudoinverse of a Kronecker product is the product of the pseudoinverses. With the identity of step 1, $r(F) = \langle F, G^\dagger F H^\dagger \rangle$, where the brackets sum the products of matching entries. Put in [(4.4)](#equation-4.4), and $U^\top U = V^\top V = I$ leaves (eq. 9–14)
#
# $$
# \begin{gathered}
# r(F) = \Bigl\langle \alpha, \operatorname{diag}(\lambda)^{-1} \alpha \operatorname{diag}(\mu)^{-1} \Bigr\rangle \\
# = \sum_{i,j} \frac{\alpha_{ij}^2}{\lambda_i \mu_j} .
# \end{gathered}
# \tag{4.5}
# $$

# %%
alpha = rng.normal(size=(3, 3))
any_F = U @ alpha @ V.T
G_plus, H_plus = (np.linalg.pinv(graph, rtol=1e-10, hermitian=True) for graph in (G, H))
r = vec(any_F) @ K_plus @ vec(any_F)
check("eq. 10, K† = H† ⊗ G†", K_plus, np.kron(H_plus, G_plus))
check("eq. 11, r = ⟨F, G† F H†⟩", r, np.sum(any_F * (G_plus @ any_F @ H_plus)))
check("eq. 14, r = Σ α² / λμ", r, np.sum(alpha**2 / np.outer(lam, mu)))

# %% [markdown] tags=["slide-only"]
# ## From 400 million unknowns to a filter
#
# Write the scores in the graphs' eigenvectors, $F = U \alpha V^\top$, with eigenvalues $\lambda_i$ and $\mu_j$. Fit the seed by least squares, and penalise rough patterns with a weight $\gamma$. Each coefficient then has a closed form:
#
# $$
# \alpha_{ij} = \frac{(U^\top Y V)_{ij}}{1 + \gamma / (2 \lambda_i \mu_j)} .
# $$
#
# TransLP is a low-pass filter on the seed.

# %% [markdown]
# An eigenvector with a large eigenvalue varies smoothly over its graph: similar words get similar entries. So [(4.5)](#equation-4.5) makes smooth patterns cheap and rough ones dear. We have reached the paper's eq. 15:
#
# $$
# \begin{gathered}
# \min_\alpha \; \sum_{s,t} \ell\bigl((U \alpha V^\top)_{st}, Y_{st}\bigr) \\
# {} + \frac{\gamma}{2} \sum_{i,j} \frac{\alpha_{ij}^2}{\lambda_i \mu_j} .
# \end{gathered}
# \tag{4.6}
# $$
#
# ### Step 5: a closed form
#
# The paper stops there and takes gradient steps. With squared loss there is no need. Because $U$ and $V$ have orthonormal columns, $\lVert U \alpha V^\top - Y \rVert_F^2 = \lVert \alpha - U^\top Y V \rVert_F^2$ plus a constant. Each $\alpha_{ij}$ now has a parabola of its own, whose lowest point is
#
# $$
# \alpha_{ij} = \frac{(U^\top Y V)_{ij}}{1 + \gamma / (2 \lambda_i \mu_j)} .
# \tag{4.7}
# $$
#
# In words: express the seed in the eigenvectors, and turn down its rough components. TransLP is a low-pass filter.

# %%
from cltc_lib.extension.translp import closed_form

chapter.source(closed_form)


# %%
from scipy import optimize


def eq_15(flat: np.ndarray) -> float:
    a = flat.reshape(3, 3)
    return np.sum((U @ a @ V.T - Y) ** 2) + toy_gamma / 2 * np.sum(a**2 / np.outer(lam, mu))


alpha = closed_form(U.T @ Y @ V, lam, mu, toy_gamma)
check(
    "a general optimiser finds the same α", optimize.minimize(eq_15, np.zeros(9)).x, alpha.ravel()
)
check("the closed form equals the Kronecker solve", U @ alpha @ V.T, F)
chapter.show(pd.DataFrame(F, english.words, spanish.words), "TransLP's scores on the toy.", 2)

# %% [markdown]
# Compare this with [the figure](#translp-toy). The zeros of $Y$ have pushed back: the high scores have all shrunk, and wrong pairs such as *horse*–*carreta* have gone below zero. But *horse*–*caballo* is one of those zeros too. TransLP treats every unknown pair as a wrong one, and relies on smoothness to lift the true ones. And *cat* still tops the column of *caballo*. The liking for seed words has survived, and we shall meet it again on real data.
#
# ### Step 6: it was a linear map all along
#
# The cosine graph has rank $d$ at most. If $E_s^\top E_s \, q = \lambda q$, then $E_s q / \sqrt{\lambda}$ is a unit eigenvector of $G$ with the same eigenvalue. So the eigenpairs come from a $d \times d$ matrix, and no graph is ever built. Collect those $q$ as the columns of $Q$, and the target side's in $R$. With the seed's vectors in $X$ and $Z$ as before, $E_s^\top Y E_t = X^\top Z$, and [(4.7)](#equation-4.7) becomes
#
# $$
# \begin{gathered}
# F = E_s W E_t^\top, \\
# W = Q \left[ \frac{(Q^\top X^\top Z R)_{ij}}{\lambda_i \mu_j + \gamma / 2} \right] R^\top .
# \end{gathered}
# \tag{4.8}
# $$
#
# The paper presents TransLP as a non-linear mapping. On its own graph it is bilinear: a pair scores $e_s W e_t^\top$, which is linear in each word's vector, with a $W$ of the same shape as RidgeReg's. Here are the two together, with a ridge penalty of 1 and $\gamma \to 0$:
#
# $$
# \begin{gathered}
# W_{\text{RidgeReg}} = (X^\top X + I)^{-1} X^\top Z, \\
# W_{\text{TransLP}} = \\
# (E_s^\top E_s)^{-1} \, X^\top Z \, (E_t^\top E_t)^{-1} .
# \end{gathered}
# \tag{4.9}
# $$
#
# Both start from $X^\top Z$. RidgeReg corrects it by the spread of the *seed's* source vectors. TransLP corrects it by the spread of *both whole vocabularies*, and that is all that the untranslated words contribute. The library's `TransLP` computes [(4.8)](#equation-4.8).

# %% [markdown] tags=["slide-only"]
# ## It was a linear map all along
#
# On cosine graphs, a pair scores $e_s W e_t^\top$. For a small $\gamma$,
#
# $$
# W = (E_s^\top E_s)^{-1} \, X^\top Z \, (E_t^\top E_t)^{-1} .
# $$
#
# RidgeReg corrects $X^\top Z$ by the spread of the seed's words. TransLP corrects it by the spread of both whole vocabularies, $E_s$ and $E_t$.

# %%
chapter.source(TransLP.learn)

# %%
W = TransLP(toy_gamma).fit(toy_seed, english, spanish).map_
check("the library's bilinear map gives the same F", Es @ W @ Et.T, F)
limit = np.linalg.inv(Es.T @ Es) @ (Es.T @ Y @ Et) @ np.linalg.inv(Et.T @ Et)
check("its limit for small γ", TransLP(1e-9).fit(toy_seed, english, spanish).map_, limit)

# %% [markdown]
# [The appendix](translp_derivations.ipynb) times these steps, lists a few slips in the paper's equations, and tries other graphs and losses.
#
# ## TransLP against RidgeReg
#
# The paper claims a crossing: RidgeReg wins with 1% of the dictionary, and TransLP with the larger shares. We run the test of [chapter 3](03_ridgereg.ipynb) with the paper's settings, and once more with $\gamma$ chosen on each run's validation pairs.

# %%
focus = "fr" if "fr" in languages else languages[0]
protocol = {"samples": samples, "seed": seed}
brief = {"samples": (samples + 2) // 3, "seed": seed}  # A side experiment takes a third as many.
translp = TransLP(gamma)
gammas = [1e-6, 1e3, 1e4, 1e5, 1e7]
rivals = {"RidgeReg": "RidgeReg", "TransLP": translp}


def word_lists(*codes: str) -> list[WordBenchmark]:
    return [load_word_benchmark(code, vectors, dictionary_file, target_file) for code in codes]


def curves() -> pd.DataFrame:
    methods = rivals | {"TransLP, tuned": [TransLP(value) for value in gammas]}
    return compare_extenders(methods, word_lists(*languages), fractions, **protocol)


runs = chapter.experiment("curves", curves)

# %% tags=["slide", "hide-input"]
labels = {"xlabel": "Share of the dictionary", "ylabel": "MAP@5"}
chapter.figure(
    charts.curves(runs, hue="series", panels="language", logx=True, **labels),
    "translp-curves",
    caption=f"RidgeReg, TransLP, and TransLP with γ chosen on validation pairs. Bands: one standard deviation over the samples. {scope(runs)}",
    alt="For each language, three curves of MAP@5 against the share of the dictionary.",
)

# %% [markdown]
# The curves of [the figure](#translp-curves) do cross. In the mean over the four languages, with 1% of the dictionary TransLP is 0.108 behind RidgeReg, and with 100% it is 0.082 ahead. Its early deficit is largely the fault of the paper's tiny $\gamma$. By [(4.9)](#equation-4.9) it divides by the eigenvalues, which magnifies the weakest directions, where a few pairs give mostly noise. A tuned $\gamma$ filters those out, and wins back 0.093 at the smallest share.
#
# ### What kind of lead is it?
#
# RidgeReg's cosine scales every mapped English word to the same length. TransLP's score does not, so it can favour some English words for *every* query. We should expect it to favour those that resemble the seed's: plain dictionary words, rather than names and inflected forms. In the paper's test the true answer is always such a word, and a random negative often is not. Negatives drawn from the dictionary, as in the last chapter, take that clue away. This experiment also splits the dictionary by word, so that no test word has been seen in training. Its lead against random negatives is therefore not quite that of the curves.


# %%
def harder() -> pd.DataFrame:
    tests = ["random negatives", "dictionary negatives", "all words"]
    data = word_lists(*languages)
    return compare_extenders(rivals, data, [max(fractions)], tests=tests, by_word=True, **brief)


strict = chapter.experiment("by-word", harder)
chapter.show(
    charts.table(strict, index=["test", "method"], columns="language").loc[strict["test"].unique()],
    f"{strict['fraction'].max():.0%} of the dictionary, split by word. The test against all words gives P@1, and the others MAP@5. {scope(strict)}",
)

# %% [markdown] tags=["slide"]
# Against the paper's random negatives, TransLP leads by 6.0 points out of 100, in the mean over the languages. Against dictionary negatives the lead vanishes, at −0.1. So it came from knowing what a dictionary word looks like, and not what the query means. In P@1, which is closest to what an extension has to do, RidgeReg is ahead by 4.5 points.
#
# ### The paper's table 3
#
# These are the paper's six English words, translated by TransLP from the whole dictionary.


# %% tags=["hide-input"]
def translations(benchmarks: list[WordBenchmark], words: list[str]) -> pd.DataFrame:
    """TransLP's four best target words for each of these, with a star on the given pairs."""
    table = {}
    for data in benchmarks:
        source, target = data.source_vectors, data.target_vectors
        fitted = TransLP(gamma).fit(data.dictionary, source, target)
        given = set(data.dictionary.pairs())
        asked = [word for word in words if word in source]
        queries = np.array([source.index[word] for word in asked], dtype=int)
        best, _ = fitted.search_targets(queries, 4)
        table[data.language] = {}
        for word, found in zip(asked, best, strict=True):
            answers = [target.words[row] for row in found]
            starred = [f"{answer}*" if (word, answer) in given else answer for answer in answers]
            table[data.language][word] = ", ".join(starred)
    return pd.DataFrame(table, index=words).rename_axis("English").reset_index()


six = ["kill", "conference", "president", "research", "private", "style"]
examples = chapter.table("examples", lambda: translations(word_lists(focus), six))
caption = "TransLP's four best translations. A star marks a pair that was in the dictionary."
chapter.show(in_words(examples), caption)

# %% [markdown]
# The unstarred words are the extension. As in the paper's table, they include inflected forms, such as *recherches* and *privée*, and words of the same subject, such as *enterrer* (to bury) for *kill*. The preposition *par* has nothing to do with *president*. Where such a very common word intrudes, suspect the division by eigenvalues: [(4.9)](#equation-4.9) magnifies any vector that lies along a rare direction. The paper's test hardly notices such words, because 100 random negatives seldom include one.

# %% [markdown]
# ## The paper's claims
#
# The picture below judges each claim on this chapter's results. [How a claim is judged](replication.ipynb#the-rule) explains how a verdict is read off an [interval](../book/glossary.md#interval).

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# Both halves of the crossing come back on the paper's test. Unfold the second claim to see how much it depends on that test. The paper does not say which loss it ran, or whether it made its graphs sparse. We took squared loss, the one that it names, and the cosine graph that it defines.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - A model of every pair of words reduces, exactly, to a small linear map, which uses the untranslated words only through their covariance.
# - On the paper's test, RidgeReg wins with a tiny seed and TransLP with a large one.
# - TransLP's lead comes from liking the kind of word that dictionaries list. It is gone when the test takes that clue away.

# %% [markdown]
# ## Exercises
#
# ### Exercise: A very strong prior
#
# Show that as $\gamma \to \infty$, TransLP ranks pairs exactly as one step of propagation does. What is $W$ then, and what has become of the untranslated words?
#
# #### Solution
#
# For large $\gamma$, [(4.7)](#equation-4.7) tends to $\frac{2}{\gamma} \lambda_i (U^\top Y V)_{ij} \mu_j$, so $F \to \frac{2}{\gamma} GYH$. A positive factor changes no ranking. By [(4.8)](#equation-4.8), $W \to \frac{2}{\gamma} X^\top Z$, which involves the seed alone. The untranslated words have dropped out: a *stronger* prior makes the method *less* transductive.

# %%
check("γF/2 tends to GYH", 1e7 / 2 * naive_scores(G, H, Y, 1e7), G @ Y @ H)

# %% [markdown]
# ### Exercise: A graph too rich to learn from
#
# Replace the toy's graphs by $\exp G$ and $\exp H$, taken entry by entry. These have full rank. Predict the scores under the paper's $\gamma$, then check. What, then, made TransLP generalise on real words?
#
# #### Solution
#
# With all eigenvectors kept and $\gamma$ near zero, $F = U U^\top Y V V^\top = Y$.

# %%
naive_scores(np.exp(G), np.exp(H), Y, gamma=1e-6).round(3) + 0  # Adding 0 turns -0.0 into 0.0.

# %% [markdown]
# The model returns the seed and predicts nothing. With the paper's $\gamma$, all generalisation comes from the low rank: $F$ is the projection of $Y$ on a space too small to hold it.
