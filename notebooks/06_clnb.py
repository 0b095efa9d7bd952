# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Translating a Naive Bayes classifier
#
# We have labelled English documents, a dictionary, and documents in another language that nobody has labelled. Can we classify them without translating a single one?
#
# Cross-lingual Naive Bayes (CLNB) of {cite:t}`xu2016` translates the *model* instead. A Naive Bayes model is a table of word probabilities, a dictionary is a table of translation probabilities, and their product is a model in the new language. This chapter builds it, then asks the paper's main question: does extending a small dictionary, by the methods of chapters {doc}`3 <03_ridgereg>`, {doc}`4 <04_translp>` and {doc}`5 <05_cca_knn>`, give a better classifier? You need Bayes' rule and the corpora of {doc}`chapter 1 <01_data>`.

# %% tags=["parameters"]
# Target languages.
languages = ["es", "fr", "de", "zh"]  # choices: es,fr,de,zh
# Shares of the dictionary to start from.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1; paper: 0.01,0.1,0.25,0.5,0.75,1
# Random samples of each share.
samples = 1  # min: 1; paper: 6
# Random test sets drawn from the news.
repeats = 5  # min: 2; paper: 12
# Translations that extension gives each word.
k = 10  # min: 1
# The floor of the variants that have one.
floor = 0.1  # min: 0
# The count added to every source word; the paper adds 1.
smoothing = 1.0  # above: 0
# In how many of the languages, from the first, the variants and Debian are run.
# With 0, they and the low-resource languages come from the stored run.
probed = 1  # min: 0; paper: 4
# MasakhaNEWS languages.
news = ["hau"]  # choices: fra,hau,lin,orm,run,swa,yor; paper: hau,lin,orm,run,swa,yor
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# A folder with RCV1 and RCV2, to use in place of Debian.
rcv = ""  # or: path
# Your labelled English documents. With the next three, they take the place of the news.
labelled_file = ""  # or: path
# Your labelled documents in the target language.
target_file = ""  # or: path
# Your word list, from English to that language.
dictionary_file = ""  # or: path
# The code of that language.
own_language = ""
# Seed of every random choice.
seed = 0  # min: 0

# %%
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from cltc_book.chapter import Chapter
from cltc_book.chapters.xu_benchmarks import Benchmarks, scarce
from cltc_book.plotting import charts
from cltc_book.plotting.effects import effects
from cltc_book.reported import xu
from cltc_lib import Benchmark, compare
from cltc_lib.classifiers.naive_bayes import fit_naive_bayes
from cltc_lib.corpus import Corpus, count
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.intervals import paired
from cltc_lib.evaluation.results import mean, select
from cltc_lib.extension import CCA, KNN, RidgeReg, TransLP
from cltc_lib.transfer.clnb import fit_clnb, translate, translation_table
from cltc_lib.transfer.scorer import LinearScorer
from cltc_lib.transfer.task import Task

chapter = Chapter("06_clnb", globals())

# %% [markdown]
# ## Two documents and four words
#
# Multinomial Naive Bayes treats a class $c$ as a bag from which a document's words are drawn one by one. Training is counting. If source word $s$ occurs $N_{sc}$ times in the documents of class $c$, then
#
# $$
# P(s \mid c) = \frac{N_{sc} + 1}{\sum_{s'} N_{s'c} + |V_s|}.
# $$ (clnb-laplace)
#
# The added 1, *Laplace smoothing*, stops one unseen word from ruling a class out. This is the paper's eq. 21, and it will matter more than it seems to. Our model-written training set has one document for each class.

# %%
english = Corpus(["goal goal match", "vote law"], [("sport",), ("politics",)])
classes, source_words = ("sport", "politics"), ("goal", "match", "vote", "law")
model = fit_naive_bayes(count(english.tokens, source_words), english.indicator(classes))
chapter.show(pd.DataFrame(model.likelihood, source_words, classes), "P(s | c) in English.")

# %% [markdown]
# *Goal* occurs twice among the three words of sport, so it gets $(2 + 1)/(3 + 4)$.
#
# Now take a French dictionary with the usual faults. *Match* has two translations, one of them (*allumette*, the kind that you strike) in the wrong sense, and *vote* is missing. Dividing each row of its weights by the row's sum gives the translation table (eq. 22):
#
# $$
# T_{st} = P(t \mid s) = \frac{\mathrm{sim}(s, t)}{\sum_{t'} \mathrm{sim}(s, t')}.
# $$ (clnb-table)
#
# A given pair has similarity 1. A pair found by extension has the extender's score, or zero if that is negative, a case that the paper does not cover.

# %%
chapter.source(translation_table)
pairs = [("goal", "but"), ("match", "partie"), ("match", "allumette"), ("law", "loi")]
dictionary = Dictionary.from_pairs(pairs)
table = translation_table(dictionary.matrix(source_words, dictionary.target))
chapter.show(pd.DataFrame(table.toarray(), source_words, dictionary.target), "T, or P(t | s).", 1)

# %% [markdown] tags=["slide"]
# ## The translated model
#
# Imagine that a French word is written in two steps: draw an English word from the class, then draw its translation. If the second step does not depend on the class, summing over the hidden English word gives eq. 20,
#
# $$
# P(t \mid c) = \sum_s P(s \mid c)\, T_{st},
# $$ (clnb-translate)
#
# which is one sparse matrix product for all the classes together.

# %%
chapter.source(translate)
french = translate(model, table)
chapter.show(pd.DataFrame(french.likelihood, dictionary.target, classes), "P(t | c) in French.")

# %% [markdown]
# The probability of *match* has been shared between its two translations. That of *vote* had nowhere to go, so the library has scaled each column to add up to one again.
#
# From here on it is ordinary Naive Bayes (eq. 17-19). A document $x$ in which word $t$ occurs $x_t$ times gets the class with the highest score,
#
# $$
# \log P(c) + \sum_t x_t \log P(t \mid c),
# $$ (clnb-score)
#
# where the *prior* $P(c)$ is the class's share of the English documents, and words with no translation are skipped. `fit_clnb` does all of this in one call.

# %%
task = Task(english, dictionary, Corpus([], language="fr"), classes)
scorer = fit_clnb(task)
odds = np.exp(scorer.scores([["un", "but", "en", "fin", "de", "partie"]])[0])
dict(zip(classes, (odds / odds.sum()).round(3).tolist(), strict=True))

# %% [markdown]
# These are the class probabilities of *un but en fin de partie*, “a goal at the end of the match”. Only *but* and *partie* were read, and both favour sport. With the dictionary as given, the paper calls this method **DictOnly**. `fit_clnb(task, RidgeReg())` first extends the dictionary with the task's word vectors, which makes it **CLNB.RidgeReg**, and so on for the other extenders.
#
# When a document may have many labels, each category gets a model of its own with two classes: the category, and its *complement*, which is all the other documents. A document is given every category that is likelier than its complement. The library fits all these models at once, since a complement's counts are the totals less the category's.
#
# ## The paper's method, and the demo's
#
# The first author's public demo differs from the paper in three ways.
#
# | | The paper | The demo | Argument of `fit_clnb` |
# |---|---|---|---|
# | Direction | Each *source* word gets its $k$ best target words. | Each *target* word gets its $k$ best source words, so every word with a vector is read. | `per` |
# | Override | Every word is extended. | A word of the given dictionary keeps only its given entries, except under kNN. | `override` |
# | Floor | There is none. | A probability $f$ is spread evenly over the target words before renormalising. | `floor` |
#
# **The names `DictOnly`, `CLNB.RidgeReg` and so on stand for the paper's method**, on this page, in `compare` and in `cltc train --method`. So do the defaults of `fit_clnb`. The names that end in `.demo`, such as `CLNB.RidgeReg.demo`, follow the demo. Their floor is 0.1, which was chosen on Debian's validation folds. The demo's own is 1, and is also spread over untranslated words. Set up that way, the library matches a separate implementation of the demo on the demo's own English-Hausa data.

# %%
clnb = partial(fit_clnb, k=k, smoothing=smoothing)
methods = {
    "CLNB.RidgeReg": partial(clnb, extender=RidgeReg()),
    "CLNB.TransLP": partial(clnb, extender=TransLP()),
    "CLNB.CCA": partial(clnb, extender=CCA()),
    "CLNB.kNN": partial(clnb, extender=KNN(neighbours=k)),
    "DictOnly": clnb,
}


def fit_prior(task: Task) -> LinearScorer:
    """Read no word, and score each class by how far its share of the documents is above a half."""
    no_weights = np.zeros((0, len(task.classes)))
    return LinearScorer((), no_weights, task.truth.mean(axis=0) - 0.5)


controls = {"MonoTrain": "MonoTrain", "Untranslated": "Untranslated", "Prior": fit_prior}

# %% [markdown]
# Three controls frame the result. **MonoTrain** is Naive Bayes trained on labelled documents of the target language, the paper's upper bound. **Untranslated** applies the English model as it stands. **Prior** reads nothing: it gives the commonest English class or, with many labels, any category that most English documents have.
#
# ## Two benchmarks
#
# The paper classifies Reuters news into topics. Our main benchmark is also **news**, in the paper's four languages, with five classes in each. Every run trains on all the English articles and is tested on a random quarter of the target's. The other three quarters are what MonoTrain learns from.
#
# The second, hard benchmark is **Debian**'s package descriptions with their many tags, or Reuters itself if `rcv` names a copy. (Every story there is loaded, so give it a subset, as the paper did.) As in section 4.2.3 of the paper, both languages are cut into five folds. A run trains on three English folds and is tested on a fourth fold of the target language; the fifth is for validation. {doc}`Chapter 1 <01_data>` describes both sets, and why Debian's folds go by source package.

# %%
name, options = "news", {"vectors": vectors, "repeats": repeats}
if labelled_file or target_file or dictionary_file:
    files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
    name, options = "own", {"vectors": vectors, **files}
codes = [own_language or "und"] if name == "own" else languages
main = Benchmarks(name, codes, **options)
probe = Benchmarks(name, codes[:probed], **options)

hard = Benchmarks("debian-tags", languages[:probed], vectors=vectors)
if rcv:
    hard = Benchmarks("rcv", languages[:probed], vectors=vectors, folder=rcv)


def aside(name: str, *args: object, **options: object) -> pd.DataFrame:
    """An experiment on the probed languages, or its stored rows if there are none."""
    return chapter.experiment(name, *args, **options) if probed else chapter.stored(name)


# %% tags=["hide-input"]
def describe(benchmark: Benchmark) -> dict[str, float]:
    """The documents, classes and pairs of the first split, and how much of its test text is read."""
    split = benchmark.divided()[0]
    trained_on = set().union(*split.source.tokens)
    covered = {target for source, target in benchmark.dictionary.pairs() if source in trained_on}
    reached = set(covered)
    if benchmark.target_vectors is not None:
        reached.update(benchmark.target_vectors.words)
    words = [word for document in split.test.tokens for word in document]
    return {
        "English training": len(split.source),
        "Target training": len(split.native),
        "Target test": len(split.test),
        "Words a document": round(len(words) / len(split.test)),
        "Classes": len(benchmark.classes),
        "Pairs": len(benchmark.dictionary),
        "Coverage": np.mean([word in covered for word in words]),
        "Reach": np.mean([word in reached for word in words]),
    }


def sizes(benchmarks: Benchmarks) -> pd.DataFrame:
    table = {f"{each.name} {each.language}": describe(each) for each in benchmarks}
    return pd.DataFrame.from_dict(table, orient="index")


counted = [chapter.table("sizes", sizes, main), chapter.table("hard-sizes", sizes, hard)]
caption = "The documents and dictionary pairs of each benchmark's first run. Coverage is the share of the test text that the whole dictionary translates; reach adds the words that have a vector."
chapter.show(pd.concat(counted), caption, 2)
chapter.glue(coverage=counted[0]["Coverage"].mean(), reach=counted[0]["Reach"].mean())

# %% [markdown]
# On the main benchmark, DictOnly reads {glue:text}`coverage:.0%` of the test text, and extension could raise that to {glue:text}`reach:.0%`. The question is whether the new translations are good enough to help. As in the demo, extension looks for them in the target corpus's own vocabulary: among the common words that are in the dictionary or occur three times in that corpus. This reads no label, and makes the search about three times shorter.
#
# ## Does extension help?
#
# Each method starts from the same random samples of the dictionary. With a small share, one sample can lie far from the mean of many. The quick run draws only one, so raise `samples` before you trust a single point.

# %%
runs = chapter.experiment("curves", compare, methods, main, fractions, samples=samples, seed=seed)
bounds = chapter.experiment("controls", compare, controls, main, seed=seed)

# %% tags=["hide-input", "slide"]
curves = partial(charts.curves, xlabel="Share of the dictionary", logx=True)
both = pd.concat([runs, bounds])
chapter.figure(
    curves(select(both, metric="macro_f1"), panels="language", ylabel="Macro-F1"),
    "clnb-macro",
    caption="Our version of the paper's figure 3: macro-F1 on the main benchmark. Bands: one standard deviation over test sets and samples.",
    alt="Macro-F1 of five methods against the size of the dictionary in each language, with three controls as levels.",
)

# %% tags=["hide-input"]
chapter.figure(
    curves(select(both, metric="micro_f1"), panels="language", ylabel="Micro-F1"),
    "clnb-micro",
    caption="Our version of the paper's figure 4: micro-F1, from the same runs. With one label a document it is the accuracy.",
    alt="Micro-F1 of five methods against the size of the dictionary in each language, with three controls as levels.",
)

# %%
macro = select(both, metric="macro_f1")
scores = macro.pivot_table("value", "method", "fraction", sort=False).sort_index(axis=1)
chapter.show(scores.rename(columns="{:.0%}".format), "Macro-F1, averaged over the languages.")

# %% tags=["hide-input"]
most = runs["fraction"].max()
tenth = min(runs["fraction"].unique(), key=lambda share: abs(share - 0.1))
ridge, plain = scores.loc["CLNB.RidgeReg"], scores.loc["DictOnly"]
chapter.glue(most=most, tenth=tenth, ridge=ridge[most], plain=plain[most], small=ridge[tenth])
chapter.glue(cca_small=scores.loc["CLNB.CCA", tenth], cca=scores.loc["CLNB.CCA", most])
chapter.glue(english=scores.loc["Untranslated", 1.0], native=scores.loc["MonoTrain", 1.0])

# %% [markdown]
# Start at the right of {numref}`clnb-macro`. With {glue:text}`most:.0%` of the dictionary, DictOnly has macro-F1 {glue:text}`plain:.2f` and CLNB.RidgeReg has {glue:text}`ridge:.2f`. The difference is what extension adds. Left in English the model has {glue:text}`english:.2f`, and trained in the language it has {glue:text}`native:.2f`. MonoTrain has far fewer articles to learn from than the English model, so it need not be the upper bound that the paper takes it for.
#
# The paper's most striking claim is further left: that a tenth of the dictionary, extended, beats the whole of it unextended. From {glue:text}`tenth:.0%`, CLNB.RidgeReg reaches {glue:text}`small:.2f`. The choice of extender matters there too: CLNB.CCA has {glue:text}`cca_small:.2f` from that seed, and {glue:text}`cca:.2f` at the right. At the far left, believe a curve only where it is above Prior in {numref}`clnb-micro` as well. A model that guesses at random earns more macro-F1 than one that always gives the commonest class.
#
# ## The hard benchmark
#
# Debian's descriptions are short, and most of their many categories are rare. Common categories dominate micro-F1, and rare ones dominate macro-F1. Five folds cost more than the news does, so we take two shares and at most five samples.

# %%
shares = [0.1, 1.0]
few = {"samples": min(samples, 5), "seed": seed}
tags = aside("hard", compare, methods, hard, shares, **few)
tag_bounds = aside("hard-controls", compare, controls, hard, seed=seed)

# %% tags=["hide-input"]
both = pd.concat([tags, tag_bounds])
means = both.groupby(["metric", "method", "fraction", "run"], sort=False)["value"].mean()
chapter.figure(
    curves(means.reset_index(), panels="metric", ylabel="Score", sharey=False),
    "clnb-debian",
    caption="The hard benchmark, averaged over the probed languages. Bands: one standard deviation over folds and samples.",
    alt="Macro-F1 and micro-F1 of five methods against the size of the dictionary, with three controls as levels.",
)
whole = select(both, metric="macro_f1", fraction=1.0).groupby("method")["value"].mean()
chapter.glue(tag_ridge=whole["CLNB.RidgeReg"], tag_plain=whole["DictOnly"])
chapter.glue(tag_english=whole["Untranslated"])
micro = partial(mean, both, metric="micro_f1")
chapter.glue(tag_small=micro(method="CLNB.RidgeReg", fraction=0.1), tag_prior=micro(method="Prior"))

# %% [markdown]
# In {numref}`clnb-debian`, with the whole dictionary, CLNB.RidgeReg has macro-F1 {glue:text}`tag_ridge:.2f` and DictOnly {glue:text}`tag_plain:.2f`. Compare both with Untranslated's {glue:text}`tag_english:.2f`: wherever a curve lies below that level, translating the model did worse than leaving it in English. From a tenth of the dictionary CLNB.RidgeReg has micro-F1 {glue:text}`tag_small:.2f`, where reading nothing gives {glue:text}`tag_prior:.2f`. {doc}`Chapter 15 <15_why>` finds out, by experiment, what sets the two benchmarks apart.
#
# ## What the settings change
#
# Now we change one setting of CLNB.RidgeReg at a time, with the whole dictionary. The demo's three come first. Then come $k$, to which the paper says that the results are not sensitive, and the smoothing of {eq}`clnb-laplace`.

# %%
paper = methods["CLNB.RidgeReg"]
changes = {
    "demo's direction": {"per": "target"},
    "demo's override": {"override": True},
    f"floor={floor:g}": {"floor": floor},
    "floor=1": {"floor": 1.0},
    "demo": {"per": "target", "override": True, "floor": floor},
    "k=3": {"k": 3},
    "k=30": {"k": 30},
    "smoothing=0.1": {"smoothing": 0.1},
}
variants = {
    f"CLNB.RidgeReg, {label}": partial(paper, **change) for label, change in changes.items()
}
variants["CLNB.RidgeReg"] = paper
varied = aside("variants", compare, variants, probe, seed=seed)
hard_varied = aside("hard-variants", compare, variants, hard, seed=seed)

# %% tags=["hide-input", "slide"]
gaps = {}
for title, part in ("Main benchmark", varied), ("Hard benchmark", hard_varied):
    rows = part.replace({"macro_f1": "Macro-F1", "micro_f1": "Micro-F1"})
    gap = partial(paired, rows, by="metric", metric=["Macro-F1", "Micro-F1"])
    gaps[title] = {name: gap({"variant": name}, {}) for name in part["variant"].unique() if name}
chapter.figure(
    effects(gaps, "Change from the paper's setting"),
    "clnb-variants",
    caption="What each variant adds to CLNB.RidgeReg with the whole dictionary, averaged over the probed languages, with paired 95% intervals. The variant “demo” is CLNB.RidgeReg.demo.",
    alt="The change in macro-F1 and micro-F1 that each variant brings, on each benchmark.",
)
for key, part in ("main", varied), ("hard", hard_varied):
    score = partial(mean, part, metric="macro_f1")
    chapter.glue(**{f"{key}_k": score(variant="k=30") - score(variant="k=3")})
chapter.glue(light=mean(hard_varied, metric="macro_f1", variant="smoothing=0.1"))

# %% [markdown]
# A bar of {numref}`clnb-variants` that crosses zero is a change that these test sets cannot tell from none. From $k = 3$ to $k = 30$, macro-F1 moves by {glue:text}`main_k:+.3f` on the main benchmark and by {glue:text}`hard_k:+.3f` on the hard one. A floor adds the same amount to a word's probability in every class, so it weakens the word's evidence, most of all if the word is rare.
#
# Smoothing has nothing to do with languages, yet adding 0.1 in place of 1 takes the hard benchmark's macro-F1 from {glue:text}`tag_ridge:.2f` to {glue:text}`light:.2f`. The second exercise shows what an added 1 does to a rare category. For your own short documents, try `fit_clnb(task, smoothing=0.1)`.
#
# ## Languages that really lack resources
#
# So far we have only pretended to be short of data. The paper's real test is Uzbek, on a private corpus with two classes, news and forum posts. Our stand-ins are SIB-200's Uzbek sentences, on seven topics, and MasakhaNEWS, whole articles in languages spoken in Africa. Both are split as the news is, and each target's vectors are trained on its own documents, without their labels. The paper's Uzbek vectors had {glue:text}`paper_words:,` words to learn from. Ours have a thousand sentences, so Uzbek here shows what happens *without* usable vectors.

# %%
low = partial(scarce, news, vectors, repeats)
poor = aside("scarce", compare, methods, low(), shares, **few)
poor_bounds = aside("scarce-controls", compare, controls, low(), seed=seed)

# %% tags=["hide-input"]
both = select(pd.concat([poor, poor_bounds]), metric="accuracy")
chapter.figure(
    curves(both, panels="language", ylabel="Accuracy"),
    "clnb-scarce",
    caption="Our version of the paper's figure 5. Bands: one standard deviation over test sets and samples.",
    alt="Accuracy of five methods against the size of the dictionary in Uzbek and each MasakhaNEWS language, with three controls as levels.",
)
whole = select(both, fraction=1.0).groupby(["dataset", "method"])["value"].mean()
chapter.glue(
    uzbek_ridge=whole["sib200", "CLNB.RidgeReg"],
    uzbek_plain=whole["sib200", "DictOnly"],
    african_ridge=whole["masakhanews", "CLNB.RidgeReg"],
    african_plain=whole["masakhanews", "DictOnly"],
)
chapter.glue(paper_words=xu.UZBEK_TOKENS)

# %% [markdown]
# At the right of {numref}`clnb-scarce`, CLNB.RidgeReg has accuracy {glue:text}`uzbek_ridge:.2f` in Uzbek and DictOnly {glue:text}`uzbek_plain:.2f`. On MasakhaNEWS they average {glue:text}`african_ridge:.2f` and {glue:text}`african_plain:.2f`. {doc}`Chapter 11 <11_adaptive_tested>` returns to such languages with a method that needs no vectors for them.

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# A Naive Bayes model can be translated by one matrix product, and extension lets it read much more of the text. The page {doc}`replication` tests each of the paper's claims on these runs, with paired intervals.
#
# None of our scores can be compared with the paper's, since the data differ. Our news has five classes where Reuters has dozens, and comes from different publishers, countries and years. Its test sets overlap, and all its runs share one English training set. The bands therefore show the spread of single runs on one corpus, not how the methods would fare on another.

# %% [markdown]
# ## Exercises
#
# ```{exercise} When does translation lose nothing?
# :label: clnb-lossless
# Suppose that every source word has at least one translation, that no target word translates two source words, and that there is no floor. Show that CLNB gives a target document exactly the class probabilities that the English model gives its word-by-word translation, whatever the weights in $T$. Which of the three assumptions does extension break?
# ```
#
# ```{solution} clnb-lossless
# :class: dropdown
# Write $s(t)$ for the one source word behind $t$. Then {eq}`clnb-translate` has a single term, $P(t \mid c) = P(s(t) \mid c)\, T_{s(t)t}$, and since no row of $T$ is empty each class already adds up to one. In {eq}`clnb-score` the factor $T_{s(t)t}$ adds $\sum_t x_t \log T_{s(t)t}$ to every class alike, so it cancels. What is left is the English score of the words $s(t)$.
#
# Extension breaks the second assumption: a target word can be among the $k$ best of many source words. $P(t \mid c)$ is then a mixture, led by whichever of them is *commonest* in English, and not necessarily by the best translation.
# ```
#
# ```{exercise} A word that means nothing
# :label: clnb-rare-word
# A category has 1,000 words of training text and its complement has 99,000. The vocabulary has 20,000 words. Word A makes up 1% of the text on both sides, so it says nothing about the category. Word B occurred once, in the complement. Work out the log-odds that each adds to the category, for added counts of 1 and 0.01. Check with `fit_naive_bayes`.
# ```
#
# ```{solution-start} clnb-rare-word
# :class: dropdown
# ```
# With 1 added, A gets $\log\frac{11/21{,}000}{991/119{,}000}$ and B gets $\log\frac{1/21{,}000}{2/119{,}000}$. In the code, a third word holds the rest of the text.

# %%
counts = np.zeros((2, 20_000))
counts[:, :3] = [[10, 0, 990], [990, 1, 98_009]]
for added in (1, 0.01):
    binary = fit_naive_bayes(sparse.csr_array(counts), np.array([[True], [False]]), True, added)
    weights, _ = binary.linear()
    print(f"adding {added}: A {weights[0, 0]:+.2f}, B {weights[1, 0]:+.2f}")

# %% [markdown]
# Under Laplace smoothing the neutral word is strong evidence against the category, and the word that was only ever seen outside it is evidence in favour. Lighter smoothing brings both close to zero.
#
# ```{solution-end}
# ```
#
# ```{exercise} Does the ranking survive a better classifier?
# :label: clnb-rerun
# The comparison of extenders above rests on a classifier with the paper's smoothing. Predict which features of {numref}`clnb-macro` and {numref}`clnb-debian` will change with lighter smoothing, then run `cltc run 06_clnb -p languages es -p smoothing 0.1 -p samples 3`. Why should you not choose a smoothing from those figures?
# ```
#
# ```{solution} clnb-rerun
# :class: dropdown
# Expect little change on the news, whose English classes are large and of about one size. On Debian, expect macro-F1 to rise where the dictionary is good, because rare categories can now be given. The controls keep the paper's smoothing.
#
# The figures show test scores, so a value chosen from them would flatter the method. Choose it on `load_benchmark("debian-tags", "es", validation=True)`, together with the floor, since both damp the weights of rare words.
# ```
