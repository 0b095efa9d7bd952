# %% [markdown]
# # Winnow, Rocchio and training in two languages at once
#
# Suppose that you have a few labelled documents in each of two languages. Must you keep two classifiers, and find out the language of
# every new document? Or can you pour all the examples into one learner and let it cope? [Koster (2003)](../book/references.md#koster2003) answers that it depends
# on the learner: Winnow copes, and Rocchio does not.
#
# This chapter builds both, measures them in one language at a time under three representations of the text, and then mixes the
# languages. Nothing is translated until [chapter 9](09_profile_translation.ipynb). You need dot products and the corpora of [chapter 1](01_data.ipynb).

# %% [markdown] tags=["slide-only"]
# ## One classifier for two languages?
#
# - You have a few labelled documents in each of two languages. Can one learner take them all?
# - Koster (2003) says that Winnow can, and that Rocchio cannot.
# - Both give each class $c$ a *profile* $w_c$, a weight for every word, and score a document $x$ by $x \cdot w_c$.
# - They differ in where the weights come from.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["es"]  # choices: es,fr,de,zh; paper: es,fr,de,zh
# The corpora.
corpora = ["news", "debian-sections", "esco"]  # choices: news,debian-sections,esco
# Runs. Each draws its own training and test documents.
repeats = 2  # min: 2; paper: 12
# Your own labelled English documents. Give all three files, or none.
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list, from English to that language.
dictionary_file = ""  # or: path
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters.profiles import designs, variants, word_forms
from cltc_book.findings.evidence import scope, show_claims
from cltc_book.findings.wording import language_names
from cltc_book.plotting import charts
from cltc_lib.evaluation.results import select

chapter = Chapter("08_winnow_rocchio", globals())

# %% [markdown]
# ## Four documents, two profiles
#
# Both learners give each class $c$ a [profile](../book/glossary.md#profile) $w_c$, a weight for every *term* (a word, or later a phrase), and score a document $x$ by $x \cdot w_c$. They differ
# in where the weights come from. Here are four model-written documents.

# %%
from cltc_lib.corpus import Corpus, count, vocabulary

toy = Corpus(
    ["free chess game", "free game", "free mail server", "chess mail"],
    labels=[("games",), ("games",), ("mail",), ("mail",)],
)
words = vocabulary(toy.tokens)
documents, truth = count(toy.tokens, words), toy.indicator(toy.classes)
pd.DataFrame(documents.toarray().astype(int), toy.texts, words)

# %% [markdown] tags=["slide"]
# ### Rocchio
#
# Rocchio averages. With $D_c$ the documents of the class and $\bar D_c$ the rest,
#
# $$
# w_c \propto \frac{1}{|D_c|} \sum_{x \in D_c} x - \frac{\rho}{|\bar D_c|} \sum_{x \in \bar D_c} x,
# \tag{8.1}
# $$
#
# scaled to unit length, where $\rho$ says how strongly the other documents repel. Rocchio never checks whether the result classifies anything correctly.

# %% [markdown]
# For `games` with $\rho = 1$, *game* gets $1 - 0$, *free* gets $1 - \frac12$ and *chess* gets $\frac12 - \frac12$.

# %%
from cltc_lib.classifiers.rocchio import Rocchio, rocchio_profiles

chapter.source(rocchio_profiles)

# %% [markdown] tags=["slide"]
# ### Winnow
#
# Winnow learns only by checking. In its balanced form [(Dagan et al., 1997)](../book/references.md#dagan1997) each term has two positive weights, and $w_c = w_c^+ - w_c^-$.
# It reads one document at a time. Let $y = 1$ for a member of the class and $y = -1$ otherwise. The threshold is 1, but it is
# *thick*: a document counts as a mistake unless it clears the threshold by $\delta$ on the right side. Only a mistake changes anything, by a factor $\alpha > 1$ for each occurrence of a term $t$:
#
# $$
# \begin{gathered}
# \text{if } y \, (x \cdot w_c - 1) \le \delta: \\
# w_{ct}^+ \leftarrow w_{ct}^+ \, \alpha^{y x_t}, \\
# w_{ct}^- \leftarrow w_{ct}^- \, \alpha^{-y x_t}.
# \end{gathered}
# \tag{8.2}
# $$

# %%
from cltc_lib.classifiers.winnow import Winnow, winnow_updates

chapter.source(winnow_updates)

# %% [markdown]
# Koster gives no formulas, so the details are ours. The exponent $x_t$ follows [Grove et al. (2001)](../book/references.md#grove2001). Follow the profile of `games`
# by hand, with $\alpha = 2$, $\delta = \frac12$ and all weights starting at 1:

# %%
start = np.ones((2, len(words), 1))
trace = {}
for seen, text in enumerate(toy.texts, 1):
    plus, minus = winnow_updates(start, documents, truth[:, :1], range(seen), 2.0, 0.5)
    trace[f"after “{text}”"] = (plus - minus).ravel()
pd.DataFrame(trace, words).T

# %% [markdown]
# The first document scores 0, a mistake, so its three terms rise to $2 - \frac12$. The second scores 3 and changes nothing. The third
# is not a game but scores 1.5 through *free*, so its terms are demoted and *free* is back at zero. The fourth now scores
# $1.5 - 1.5 = 0$, which is low enough. Unlike Rocchio, Winnow has dropped *free*, the word that misled it, and kept *chess*, which has not yet done so.
#
# ## From scores to classes
#
# The paper decides in two ways. [Mono 1:1](../book/glossary.md#mono-1:1) gives each document its best class. [Multi 0:3](../book/glossary.md#multi-0:3) gives it up to three classes, those that
# pass their thresholds, and so may give it none. Winnow's thresholds are the 1 that it was trained for; Rocchio's are the cuts with
# the best F1 on the training documents. Both learners are scikit-learn estimators. Here are their decisions in each mode on two new documents:

# %%
new = count([["chess", "game"], ["server"]], words)
for model in (Winnow(epochs=20), Rocchio()):
    model.fit(documents, [label for (label,) in toy.labels])
    print(type(model).__name__, model.predict(new), model.predict_multi(new).tolist())

# %% [markdown]
# For Winnow, the second document leans to `mail` without passing its threshold: Mono 1:1 labels it, and Multi 0:3 rejects it.
#
# The paper never defines its "Accuracy". In Mono 1:1 we count the documents whose best class is right, and call that share [accuracy](../book/glossary.md#accuracy). Where a document has several labels, any of them is right. In Multi 0:3 we use [micro-F1](../book/glossary.md#micro-f1).
#
# On real text we replace the count $x_t$ by $\sqrt{x_t} \, \mathrm{idf}(t)$, where the inverse document frequency, $\mathrm{idf}$, is larger for rarer terms, and we scale each document to unit length. Each learner tunes itself on a held-out third of its training documents. It chooses whether a class keeps all its terms or only the 150 that depend most on it, by Pearson's $\chi^2$. Rocchio also chooses between $\rho = 1$ and $\frac12$. Winnow makes five passes with $\alpha = 1.1$ and $\delta = 1$.

# %% [markdown]
# ## What the paper found
#
# Koster's documents, from the International Labour Organisation (ILO), are not public. They are long, and each belongs to one of twelve classes. These are his accuracies.

# %% tags=["hide-input"]
from cltc_book.reported import koster

caption = "Mono 1:1 accuracy on the ILO corpus, from sections 4 and 5 of Koster (2003)."
chapter.show(koster.learners(), caption, 1)

# %% [markdown]
# Look for three patterns. Winnow is ahead of Rocchio, most clearly in English. The form of the words hardly matters to Winnow. And on a mixture of the languages Winnow lands between its two scores, while Rocchio falls below both.
#
# ## One language at a time
#
# The paper compares three forms of the text.
#
# - *Keywords* are the words as they stand, in lower case.
# - *Lemmas* replace each word by its dictionary form. We use the simplemma package.
# - *Normalised* text contracts a term of several words, such as `prime_minister`, into one. A run of two or three words is a term if its parts occur together far more often than chance would have it, and if spaCy's part-of-speech tagger reads it as a noun phrase. We have no tagger for Chinese, so there the first test alone decides. No label is read.
#
# As in the paper, each [run](../book/glossary.md#run) trains on a quarter of a language's documents. It is tested on a separate half.

# %% [markdown]
# Our stand-ins for the ILO corpus are those of [chapter 1](01_data.ipynb): news, Debian's twelve sections, thinned to the ILO's size, and ESCO's occupations. Winnow's settings were fixed on training documents of Debian.

# %%
study = designs.Study(corpora, languages, repeats, own=chapter.own_data)
forms = {
    "keywords": lambda corpus: corpus,
    "lemmas": word_forms.lemmatised,
    "normalised": word_forms.normalised,
}
untagged = word_forms.lacking_tagger(["en", *languages])


def one_language() -> pd.DataFrame:
    english = [designs.in_english(benchmark) for benchmark in study.in_first_language()]
    cases = [
        benchmark.altered(name, target=form)
        for benchmark in english + study.benchmarks()
        for name, form in forms.items()
    ]
    rows = designs.scored(["Winnow.mono", "Rocchio.mono"], cases, seed)
    return rows.assign(untagged=language_names(untagged)) if untagged else rows


alone = chapter.experiment("representations", one_language, comparable=not untagged)
alone = select(alone, metric="accuracy")

# %% tags=["hide-input", "slide"]
alone["learner"] = alone["method"].str.removesuffix(".mono")
bars = {"x": "variant", "hue": "learner", "panels": "dataset", "xlabel": "Accuracy"}
stand_in = ""
if "untagged" in alone:
    stand_in = f" This run has no tagger for {alone['untagged'].iloc[0]}. In its place, any words that occur together far more often than by chance count as a phrase."
chapter.figure(
    charts.bars(charts.over_languages(alone), **bars),
    "winnow-representations",
    caption=f"Our version of Koster's figure 1: each learner trained and tested in one language, with three forms of the words. Error bars: one standard deviation over the runs. {scope(alone)}{stand_in}",
    alt="Pairs of bars for Winnow and Rocchio under keywords, lemmas and normalised text, in a panel for each corpus.",
)

# %% [markdown]
# The form of the words hardly matters. In [the figure](#winnow-representations), averaged over the corpora, lemmas gain Winnow 1.0 [points](../book/glossary.md#point) and phrases cost it 1.1. The verdict at the end of the chapter takes the mean of the two, which is −0.1. Koster explains why: if two forms of a word are common, each earns its own weight, and if they are rare, they decide few documents. If the bars are as alike on your own documents, plain words will do.
#
# The two learners are about level where each document has one class. On ESCO, with keywords, Winnow leads by 6 points in English and by 7 in the other languages. Its classes overlap, so their centres lie close together, and it pays to learn from mistakes which words really part them.

# %% [markdown]
# ## Both languages in one classifier
#
# [Poly-lingual training](../book/glossary.md#poly-lingual-training) needs no new algorithm: put the documents together and train. As the paper does, we train on 15% of a mixture in which English has its share of the ILO corpus. A document and its translation always fall on the same side of the split.
#
# The paper sets this beside its monolingual scores, which had other training sets. A direct test keeps the documents fixed, and compares one classifier for both languages with a *separate* one for each.
#
# Koster expects Rocchio to fail, because a bilingual class has two very different centres. We can make that precise.

# %% [markdown] tags=["slide"]
# If a share $p_c$ of a class's training documents is Spanish, its [centroid](../book/glossary.md#centroid) is $(1 - p_c) \, \mu_c^{\text{en}} + p_c \, \mu_c^{\text{es}}$. A Spanish document $x$ shares few words with the English part, so
#
# $$
# x \cdot \mu_c \approx p_c \; x \cdot \mu_c^{\text{es}}.
# \tag{8.3}
# $$
#
# All Spanish centroids resemble each other, because all hold *de*, *para* and *que*. The factor $p_c$ can therefore outweigh the topic. Winnow feels the same pull, but it corrects each mistake.

# %% [markdown]
# If that is the cause, the harm should grow when the classes' shares $p_c$ differ more. So we add an *uneven* mixture, in which half of the classes keep only a fifth of their English documents, and the rest a fifth of the other language's.

# %%
from cltc_lib.transfer.methods import fit_labelled

ways = {"polylingual": fit_labelled, "polylingual, separate": variants.fit_separate}


def mixtures() -> pd.DataFrame:
    even, uneven = designs.Mixture(repeats), designs.Mixture(repeats, uneven=True)
    cases = [designs.mixed(benchmark, even) for benchmark in study.benchmarks()]
    cases += [designs.mixed(benchmark, uneven, "uneven") for benchmark in study.benchmarks()]
    return designs.scored(variants.both_learners(ways, labels=True), cases, seed)


both = select(chapter.experiment("mixtures", mixtures), metric="accuracy")

# %% [markdown] tags=["slide-only"]
# - We train one classifier on both languages *together*, or a *separate* one for each.
# - In the *uneven* mixture, half of the classes are mostly English, and the rest mostly not.

# %% tags=["hide-input", "slide"]
both["learner"] = both["method"].str.removesuffix(".polylingual")
shown = both.replace({"variant": {"": "together", "uneven": "together, uneven"}})
chapter.figure(
    charts.bars(charts.over_languages(shown), **bars),
    "rocchio-pull",
    caption=f"One classifier for English and another language together, or a separate one for each, on the same mixed test documents. Error bars: one standard deviation over the runs. {scope(both)}",
    alt="Pairs of bars for Winnow and Rocchio, trained together and separately, on even and uneven mixtures.",
)

# %% [markdown]
# In [the figure](#rocchio-pull), compare each *together* with the *separate* below it. A gap is the price of one classifier for both languages. Winnow pays little: on the even mixtures it is never a point behind, and on the uneven ones it loses 4 points on the news and gains 4 on Debian. Rocchio loses 4.2 points on average over the even mixtures, most of it on the news, whose classes differ in size from one language to the other. On the uneven mixtures it loses 13, and more than before on every corpus, as [(8.3)](#equation-8.3) predicts. So Rocchio is confused not by two languages as such, but by classes that have different shares of them.

# %% [markdown]
# ## The paper's claims

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# Both of Koster's main claims in this chapter hold: the form of the words does not matter, and one Winnow serves two languages. His two claims against Rocchio point the right way on every corpus, but our corpora are too small to settle them. These are also our Winnow and our Rocchio. His system had its own term weighting and thresholds, which the paper does not describe, and a small gap could turn on such details.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Rocchio averages a class's documents. Winnow changes its weights only after a mistake.
# - Lemmas and phrases make little difference to a classifier that has seen enough text.
# - One Winnow classifier can serve two languages, with no linguistic resource at all.
# - Before you give that job to Rocchio, check that every class has about the same mixture of languages.

# %% [markdown]
# ## Exercises
#
# ### Exercise: Winnow is a perceptron in disguise
#
# Both weights of a term start at $w_0$. Show that $w_{ct} = 2 w_0 \sinh(z_t \ln \alpha)$, where $z_t$ is the weight that the perceptron of [chapter 7](07_clmm_dr.ipynb) would
# have after the same mistakes. When do the two learners behave alike, and what does Winnow do differently otherwise?
#
# #### Solution
#
# A perceptron adds $y x_t$ at each mistake, so $z_t = \sum y x_t$ over the mistakes. By [(8.2)](#equation-8.2) the same sum collects in the
# exponents: $w^+_{ct} = w_0 \alpha^{z_t}$ and $w^-_{ct} = w_0 \alpha^{-z_t}$, whose difference is $2 w_0 \sinh(z_t \ln \alpha)$.
# While $|z_t \ln \alpha|$ is small, $\sinh$ is nearly linear, and Winnow is a scaled perceptron. Beyond that a weight grows exponentially, so
# the few terms that keep correcting mistakes in one direction soon outweigh all the rest.
#
# ### Exercise: Make Rocchio fail
#
# Use [(8.3)](#equation-8.3) to write a tiny bilingual training set on which Rocchio gets one of its own training documents wrong,
# although a single word gives away the class of each. Check that Winnow gets them all right.
#
# #### Solution
#
# Make `games` mostly English and `mail` mostly Spanish, and give the documents of each language some words in common.

# %%
games = 4 * ["this is a game"] + ["esto es un juego"]
mail = ["this is a mail"] + 4 * ["esto es un correo"]
labels = 5 * ["games"] + 5 * ["mail"]
tokens = Corpus(games + mail).tokens
counts = count(tokens, vocabulary(tokens))
for model in (Rocchio(), Winnow(epochs=50)):
    print(type(model).__name__, model.fit(counts, labels).predict(counts[[4, 5]]))

# %% [markdown]
# Rocchio sends the Spanish game to `mail` and the English mail to `games`: it has learnt the language. Winnow makes the same mistakes at
# first, and is corrected by them.

# %% [markdown]
# ### Exercise: Is Spanish harder, or only smaller?
#
# The paper puts its lower Spanish scores down to both the language and the smaller training set. Which of our corpora can separate the two? Look at its rows in `alone`.
#
# #### Solution
#
# ESCO has the same documents in every language, and each run trains on the same ones.

# %%
plain = select(alone, variant="keywords", learner="Winnow")
by_language = charts.points(plain, index="dataset", columns="language")
chapter.show(by_language, "Winnow's accuracy with keywords, in per cent.", 1)

# %% [markdown]
# A gap in ESCO's row is due to the language, or to its translators. A gap in the other rows may also be due to the number of documents and, in the news, to publishers who draw the lines between their sections differently.
