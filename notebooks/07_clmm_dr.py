# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Two rivals: a mixture model and a shared space
#
# CLNB translates a word in the same way whatever the document is about, and it commits us to Naive Bayes. {cite:t}`xu2016` compare it with two methods that each drop one of those limits. The cross-lingual mixture model (CLMM) learns translations that depend on the class. Dimension reduction (DR) puts the documents of both languages in one vector space, where any classifier will do.
#
# The paper reports that CLNB is as good as CLMM and hundreds of times faster, and that on Reuters it is much better than DR. This chapter builds both rivals and checks. It follows on from {doc}`chapter 6 <06_clnb>`, and uses the map of {doc}`chapter 3 <03_ridgereg>`. It helps to have met the expectation-maximisation ({term}`EM`) algorithm.

# %% tags=["parameters"]
# Target languages.
languages = ["es", "fr", "de", "zh"]  # choices: es,fr,de,zh
# Shares of the dictionary to start from.
fractions = [0.1, 1.0]  # above: 0; max: 1; paper: 0.01,0.1,0.25,0.5,0.75,1
# Random samples of each share.
samples = 1  # min: 1; paper: 3
# Random test sets drawn from the news.
repeats = 5  # min: 2; paper: 12
# Steps of EM in CLMM.
steps = 1  # min: 0
# Probability that CLMM spreads evenly over the target words.
floor = 0.1  # min: 0
# In how many of the languages, from the first, Debian is run, EM is traced and times are taken.
# With 0, these and the low-resource languages come from the stored run.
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
import timeit
from functools import partial
from itertools import islice, product

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters.xu_benchmarks import Benchmarks, scarce
from cltc_book.plotting import charts
from cltc_book.plotting.effects import effects
from cltc_book.reported import xu
from cltc_lib import compare
from cltc_lib.classifiers.naive_bayes import NaiveBayes
from cltc_lib.corpus import Corpus, count
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.intervals import paired
from cltc_lib.evaluation.outcome import Outcome
from cltc_lib.evaluation.results import mean, select
from cltc_lib.extension import RidgeReg
from cltc_lib.transfer.clmm import em_steps, fit_clmm, log_likelihood, posterior
from cltc_lib.transfer.clnb import FLOOR, source_model, translate, translation_table
from cltc_lib.transfer.dr import fit_dr, weighted_vectors
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

chapter = Chapter("07_clmm_dr", globals())

# %% [markdown]
# ## One word, two senses
#
# English *bank* is *banque* in a story about money and *rive* in a story about rivers. Take a model in which *bank* is equally common in both classes, a dictionary that lists both senses, and two French documents without labels.

# %%
source_words, classes = ("bank", "money", "river"), ("finance", "nature")
english = NaiveBayes(np.array([[0.5, 0.5], [0.4, 0.1], [0.1, 0.4]]), np.array([0.5, 0.5]), False)
pairs = [("bank", "banque"), ("bank", "rive"), ("money", "argent"), ("river", "fleuve")]
dictionary = Dictionary.from_pairs(pairs)
table = translation_table(dictionary.matrix(source_words, dictionary.target))
unlabelled = count([["banque", "argent"], ["rive", "fleuve"]], dictionary.target)

# %% [markdown]
# CLNB gives *banque* and *rive* half of *bank* each, in both classes, so neither word says anything. Yet the unlabelled text holds a clue: *banque* keeps company with *argent*, which we know means finance.
#
# ## The mixture model
#
# CLMM {cite:p}`shi2010` gives each class its own translation probabilities $\theta_{stc} = P(t \mid s, c)$, which may be non-zero only for pairs in the dictionary. The English model stays fixed, and $\theta$ is chosen to make the unlabelled documents likely. Its log-likelihood, the paper's eq. 23, sums over every English document $x'$ from which $x = (t_1, \dots, t_m)$ could have come:
#
# $$
# \begin{aligned}
# \ell(\theta) &= \sum_x \log \sum_c P(c)\, P(x \mid c), \\
# P(x \mid c) &= \sum_{x' = (s_1, \dots, s_m)} \prod_{i=1}^m \theta_{s_i t_i c}\, P(s_i \mid c).
# \end{aligned}
# $$ (clmm-likelihood)
#
# If each word has two possible sources, a document of 100 words has $2^{100}$ of those. But each position chooses its source word independently, so the sum of products is a product of sums:
#
# $$
# \begin{aligned}
# P(x \mid c) &= \prod_t P(t \mid c)^{x_t}, \\
# P(t \mid c) &= \sum_s \theta_{stc}\, P(s \mid c).
# \end{aligned}
# $$ (clmm-factorised)
#
# This is Naive Bayes again. Once $\theta$ is known, $P(t \mid c)$ can be stored, and CLMM predicts exactly as CLNB does.

# %% [markdown] tags=["slide"]
# Two things are hidden: each document's class, and each word's source. EM alternates between guessing them and counting. The E step classifies the unlabelled documents with the present model, and counts how often each word is expected in each class, $R_{tc}$. The M step shares that count among the word's possible sources, and renormalises over $t$:
#
# $$
# \begin{aligned}
# R_{tc} &= \sum_x x_t\, P(c \mid x), \\
# \theta_{stc} &\leftarrow \frac{\theta_{stc}\, R_{tc} / P(t \mid c)}{\sum_{t'} \theta_{st'c}\, R_{t'c} / P(t' \mid c)}.
# \end{aligned}
# $$ (clmm-update)
#
# We start from CLNB's table, $\theta_{stc} = T_{st}$, and watch the word *banque*.

# %%
chapter.source(posterior)
models = list(islice(em_steps(english, table, unlabelled, floor=0), 5))
trace = pd.DataFrame([model.likelihood[0] for model in models], columns=classes)
trace["log-likelihood"] = [log_likelihood(model, unlabelled) for model in models]
chapter.show(trace.rename(index="Step {}".format), "P(banque | c) and the objective, step by step.")

# %% [markdown]
# Follow the first step by hand. *Argent* makes the first document finance with probability 0.8, and *fleuve* makes the second finance with probability 0.2. So finance expects *banque* 0.8 times and *rive* 0.2 times, and gives *banque* four fifths of the 0.5 that *bank* has. Later steps sharpen this, and the likelihood never falls.
#
# Notice what EM cannot do. *Money* has one translation, so nothing about it can change, and a word outside the dictionary stays unread. CLMM chooses among senses; it does not add words.
#
# `fit_clmm(task)` runs this on the task's unlabelled text. With many labels, each category has its own mixture of two classes. It has the demo's floor, which the paper does not mention: without one, a word that is missing from the unlabelled text ends up impossible in every class, and a word seen once can decide a document alone.
#
# ## How many steps?
#
# The paper does not say when to stop. We take the two benchmarks of {doc}`chapter 6 <06_clnb>`, news as the main one and Debian as the hard one. EM reads the target's training documents, without their labels. To choose the number of steps we score Debian's validation folds.

# %%
name, options = "news", {"vectors": vectors, "repeats": repeats}
if labelled_file or target_file or dictionary_file:
    files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
    name, options = "own", {"vectors": vectors, **files}
codes = [own_language or "und"] if name == "own" else languages
main = Benchmarks(name, codes, **options)
probe = Benchmarks(name, codes[:probed], **options)

name, options = ("rcv", {"folder": rcv}) if rcv else ("debian-tags", {})
hard = Benchmarks(name, languages[:probed], vectors=vectors, **options)
held_out = Benchmarks(name, languages[:probed], vectors=vectors, validation=True, **options)


def aside(name: str, *args: object, **options: object) -> pd.DataFrame:
    """An experiment on the probed languages, or its stored rows if there are none."""
    return chapter.experiment(name, *args, **options) if probed else chapter.stored(name)


# %%
clmm = partial(fit_clmm, floor=floor, steps=steps)
stops = {f"CLMM, validation, steps={n}": partial(clmm, steps=n) for n in (0, 1, 2, 4)}
path = aside("steps", compare, stops, held_out, seed=seed)
by_steps = charts.table(path, index="variant", columns="metric")
chapter.show(by_steps, "CLMM on the validation folds. Mean ± deviation over folds and languages.")

# %% tags=["hide-input"]
best = path.groupby("variant")["value"].mean().idxmax()
chapter.glue(best_steps=int(best.rpartition("=")[2]), steps=steps)

# %% [markdown]
# The likelihood rises at every step, but F1 need not, because EM is rewarded for explaining the text and not for finding our categories. By the mean of both measures, the best number of steps in this run is {glue:text}`best_steps`. Below we take {glue:text}`steps`; the library's default was fixed on the validation folds of all four languages, with pretrained vectors.
#
# ## Documents as vectors
#
# DR {cite:p}`klementiev2012` does without translation tables. RidgeReg's map $W$ carries English word vectors into the target language's space. A document in either language is then a weighted sum of its words' vectors $e_w$, each of which has unit length:
#
# $$
# v(x) = \sum_w x_w\, \mathrm{idf}(w)\, e_w.
# $$ (dr-document)
#
# The inverse document frequency $\mathrm{idf}(w)$ is larger for rarer words, and each language has its own. A classifier trained on English sums can be applied to foreign ones as it is.
#
# The paper's classifier is the *averaged perceptron*. It visits the training documents in random order, ten times here. Whenever it puts one on the wrong side, it adds that document's vector to its weights, or subtracts it for a negative example. The answer is the mean of the weights over all visits, which is far steadier than their last value.
#
# In this made-up example the French vectors are the English ones turned through a right angle, and the dictionary has neither of the words that we classify.

# %%
chapter.source(weighted_vectors)
plane = np.array([[1.0, 0.0], [0.0, 1.0], [0.8, -0.6], [-0.6, 0.8]])
source = Vectors(("money", "river", "loan", "lake"), plane)
target = Vectors(("argent", "fleuve", "crédit", "lac"), plane @ [[0, 1], [-1, 0]])
labelled = Corpus(["money loan", "river lake"], [("finance",), ("nature",)])
given = Dictionary.from_pairs([("money", "argent"), ("river", "fleuve")])
scorer = fit_dr(Task(labelled, given, Corpus([]), classes, False, source, target))
{word: classes[scorer.scores([[word]]).argmax()] for word in ("crédit", "lac")}

# %% [markdown]
# Both are right. Like extension, DR reads every word that has a vector. Unlike it, DR never decides *which* English word a foreign one stands for.
#
# ## The rivals on the news
#
# The paper ran CLMM and DR on the whole dictionary only, finding CLMM too slow for more. We can afford every share.

# %%
methods = {
    "CLNB.RidgeReg": "CLNB.RidgeReg",
    "CLMM": clmm,
    "DR.RidgeReg": "DR.RidgeReg",
    "DictOnly": "DictOnly",
}
shares = [*fractions, 1.0]
curves = chapter.experiment("curves", compare, methods, main, shares, samples=samples, seed=seed)

# %% tags=["hide-input", "slide"]
macro = select(curves, metric="macro_f1")
labels = {"xlabel": "Share of the dictionary", "ylabel": "Macro-F1"}
chapter.figure(
    charts.curves(macro, panels="language", logx=True, **labels),
    "clmm-news",
    caption="The rivals on the main benchmark. Bands: one standard deviation over test sets and samples.",
    alt="Macro-F1 of CLNB.RidgeReg, CLMM, DR and DictOnly against the size of the dictionary in each language.",
)
at_right = select(macro, fraction=1.0).groupby("method")["value"].mean()
chapter.glue(ridge=at_right["CLNB.RidgeReg"], dr=at_right["DR.RidgeReg"])
chapter.glue(clmm=at_right["CLMM"], plain=at_right["DictOnly"])

# %% [markdown]
# At the right of {numref}`clmm-news`, with the whole dictionary and averaged over languages, CLNB.RidgeReg has macro-F1 {glue:text}`ridge:.2f` and DR has {glue:text}`dr:.2f`. Both use vectors to read words that the dictionary lacks. CLMM and DictOnly read only the dictionary's words, and have {glue:text}`clmm:.2f` and {glue:text}`plain:.2f`.
#
# ## The paper's table 6
#
# The paper's table has two more extenders, and two footnotes: that CLMM is worse on an extended dictionary, and that a support-vector machine (SVM) in DR does about as well as the perceptron. We run them all with the whole dictionary, and CLMM without its floor as well. The low-resource languages are those of chapter 6.

# %%
extended = partial(clmm, extender=RidgeReg())
others = {
    "CLNB.TransLP": "CLNB.TransLP",
    "CLNB.kNN": "CLNB.kNN",
    "CLMM, extended": extended,
    "CLMM, no floor": partial(clmm, floor=0),
    "DR.RidgeReg, svm": partial(fit_dr, classifier="svm"),
}
whole = chapter.experiment("whole", compare, others, main, seed=seed)
whole = pd.concat([select(curves, fraction=1.0), whole])
tags = aside("hard", compare, methods | others, hard, seed=seed)
poor = aside("scarce", compare, methods, scarce(news, vectors, repeats), seed=seed)

# %%
reported = xu.full_dictionary_scores()
reported["dataset"] = np.where(reported["language"] == "uz", "paper: Uzbek", "paper: Reuters")
ours = select(pd.concat([whole, tags, poor]), variant="", metric=["macro_f1", "micro_f1"])
table6 = pd.concat([ours, reported]).pivot_table("value", ["metric", "dataset"], "method")
caption = "The whole dictionary, averaged over languages. The paper's rows are on other data."
chapter.show(table6[list(xu.METHODS)], caption, 2)

# %% tags=["hide-input"]
chapter.figure(
    charts.bars(select(poor, metric="accuracy"), panels="language", xlabel="Accuracy"),
    "clmm-scarce",
    caption="The low-resource languages, one by one. Error bars: one standard deviation over test sets.",
    alt="Accuracy of CLNB.RidgeReg, CLMM, DR and DictOnly in Uzbek and each MasakhaNEWS language.",
)

# %% [markdown]
# Compare methods along a row of the table, and never our row with the paper's. {numref}`clmm-scarce` is our nearest equivalent of its Uzbek task, on which DR and CLNB.RidgeReg were level. Whether a gap is more than the luck of the test sets needs a paired interval.

# %%
pairs = {
    "CLNB.RidgeReg less CLMM": ("CLNB.RidgeReg", "CLMM"),
    "CLNB.TransLP less CLMM": ("CLNB.TransLP", "CLMM"),
    "CLNB.RidgeReg less DR": ("CLNB.RidgeReg", "DR.RidgeReg"),
    "CLMM: given less extended": ("CLMM", "CLMM, extended"),
    "CLMM: floor less none": ("CLMM", "CLMM, no floor"),
    "DR: SVM less perceptron": ("DR.RidgeReg, svm", "DR.RidgeReg"),
}


def gaps(runs: pd.DataFrame) -> dict:
    rows = runs.assign(variant="").replace({"macro_f1": "Macro-F1", "micro_f1": "Micro-F1"})
    gap = partial(paired, rows, by="metric", metric=["Macro-F1", "Micro-F1"])
    return {name: gap({"series": a}, {"series": b}) for name, (a, b) in pairs.items()}


# %% tags=["hide-input", "slide"]
found = {"Main benchmark": gaps(whole), "Hard benchmark": gaps(tags)}
chapter.figure(
    effects(found, "Difference in score"),
    "clmm-variants",
    caption="Differences with the whole dictionary, averaged over languages, with paired 95% intervals.",
    alt="Six differences between methods in macro-F1 and micro-F1, on each benchmark.",
)
for key, panel in zip(("main", "hard"), found.values(), strict=True):
    chapter.glue(**{f"{key}_dr": panel["CLNB.RidgeReg less DR"]["Macro-F1"].mean})
    chapter.glue(**{f"{key}_extended": panel["CLMM: given less extended"]["Macro-F1"].mean})
by_method = select(reported, dataset="paper: Reuters", metric="macro_f1")
chapter.glue(
    paper_dr=mean(by_method, method="CLNB.RidgeReg") - mean(by_method, method="DR.RidgeReg")
)

# %% [markdown]
# In the paper, CLNB.RidgeReg's lead over DR in macro-F1 on Reuters is {glue:text}`paper_dr:+.2f`. In {numref}`clmm-variants` it is {glue:text}`main_dr:+.2f` on the main benchmark and {glue:text}`hard_dr:+.2f` on the hard one. CLMM on the given dictionary, less CLMM on the extended one, is {glue:text}`main_extended:+.2f` and {glue:text}`hard_extended:+.2f`, where the paper's footnote says that it is above zero. Our EM starts from CLNB's table and stops early; the paper gives neither its start nor its steps.
#
# The SVM is untuned: it has the usual cost parameter, $C = 1$, on document vectors scaled to a mean length of 1. Where it loses, that does not show that a tuned one would.
#
# ## Is CLMM slow?
#
# The paper says that CLMM's prediction takes time in proportion to the size of the dictionary, and CLNB's only to the length of the document. By {eq}`clmm-factorised` that need not be so. We time both on the test documents' words. We also time them with *nothing stored*, redoing the sum over the dictionary for every document, as the paper's cost implies.


# %%
def seconds_to_predict(outcome: Outcome) -> float:
    """The fastest of three times over the test documents' words, counting included."""
    times = timeit.repeat(
        lambda: outcome.scorer.scores(list(outcome.test.tokens)), number=1, repeat=3
    )
    return min(times)


def seconds_with_nothing_stored(outcome: Outcome) -> float:
    """The time if the model were translated anew for each document. Only the first is timed."""
    _, model = source_model(outcome.task)
    links = outcome.scorer.dictionary
    document = count(outcome.test.tokens[:1], links.target)

    def classify_one() -> np.ndarray:
        return translate(model, links.weights, FLOOR).scores(document)

    return min(timeit.repeat(classify_one, number=1, repeat=3)) * len(outcome.test)


# %%
timed = {"CLNB.RidgeReg, timed": "CLNB.RidgeReg", "CLMM, timed": clmm}
clocks = {"seconds": seconds_to_predict, "seconds, nothing stored": seconds_with_nothing_stored}
times = aside("times", compare, timed, probe, seed=seed, measures=clocks)
hard_times = aside("hard-times", compare, timed, hard, seed=seed, measures=clocks)

# %% tags=["hide-input"]
seconds = select(pd.concat([times, hard_times]), metric="seconds")
chapter.figure(
    charts.bars(seconds, panels="dataset", xlabel="Seconds"),
    "clmm-times",
    caption="The time to classify one test set with a fitted model, on one core. Error bars: one standard deviation.",
    alt="Prediction time of CLNB.RidgeReg and CLMM on each benchmark.",
)
stored = mean(hard_times, method="CLNB.RidgeReg", metric="seconds")
chapter.glue(
    predict_ratio=mean(hard_times, method="CLMM", metric="seconds") / stored,
    naive_ratio=mean(hard_times, method="CLMM", metric="seconds, nothing stored") / stored,
    own_ratio=mean(hard_times, method="CLNB.RidgeReg", metric="seconds, nothing stored") / stored,
)

# %% [markdown]
# On the hard benchmark of {numref}`clmm-times`, a fitted CLMM takes {glue:text}`predict_ratio:.1f` times as long to predict as CLNB.RidgeReg. With nothing stored it takes {glue:text}`naive_ratio:,.0f` times as long, and CLNB.RidgeReg itself then takes {glue:text}`own_ratio:,.0f` times as long. A gap like the paper's can thus come from the implementation alone. We have not seen the paper's code for CLMM, so we cannot say that it did.

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# CLMM is CLNB with a table for each class, and predicts in the same way. It can only choose among the translations that it is given. DR needs no table at all, but rests wholly on the vectors. The page {doc}`replication` judges each claim, and {doc}`chapter 15 <15_why>` asks when each method is the one to use.
#
# The paper leaves open the number of EM steps, the idf, the perceptron's epochs and the SVM's cost, and other choices could move these scores. On Debian and in Uzbek, the unlabelled text translates some of the English training documents, which is kinder than the paper's setting. None of the test documents is among them.

# %% [markdown]
# ## Exercises
#
# ```{exercise} Check the factorisation
# :label: clmm-enumerate
# For the two French documents of the first example, compute {eq}`clmm-likelihood` at step 0 by listing every pair of English words. Compare it with the first row of the trace. How many terms would a document of 20 words need?
# ```
#
# ```{solution-start} clmm-enumerate
# :class: dropdown
# ```
# There are $3^2$ English documents for each class, most of them with probability zero. Twenty words would need $3^{20}$, more than three billion, where {eq}`clmm-factorised` needs 20 sums of three terms.

# %%
theta, total = table.toarray(), 0.0
for document in ([0, 2], [1, 3]):
    terms = [
        english.prior[c] * np.prod(theta[words, document] * english.likelihood[words, c])
        for c in range(2)
        for words in product(range(3), repeat=2)
    ]
    total += np.log(sum(terms))
print(f"listed {total:.3f}, factorised {log_likelihood(models[0], unlabelled):.3f}")

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise} EM without θ
# :label: clmm-tilt
# Suppose that an extended dictionary has 100,000 pairs. With 140 categories and their complements, $\theta$ has 28 million entries. Show from {eq}`clmm-update` that after any number of steps $\theta_{stc} = T_{st}\, a_{tc} / \sum_{t'} T_{st'}\, a_{t'c}$ for some matrix $a$. Write one step with matrix products alone, and check it on the first example.
# ```
#
# ```{solution-start} clmm-tilt
# :class: dropdown
# ```
# It holds at the start, with $a = 1$. If it holds now, the denominator of $\theta$ does not depend on $t$, so it cancels in {eq}`clmm-update`, and the form holds again with $a_{tc} \leftarrow a_{tc} R_{tc} / P(t \mid c)$. Putting it into {eq}`clmm-factorised` gives
#
# $$
# P(t \mid c) = a_{tc} \sum_s T_{st}\, \frac{P(s \mid c)}{\sum_{t'} T_{st'}\, a_{t'c}},
# $$
#
# which is two products with $T$. The library works this way, and calls $a$ the *tilt*.

# %%
odds = np.exp(models[0].scores(unlabelled))
expected = unlabelled.T @ (odds / odds.sum(axis=1, keepdims=True))
tilt = expected / models[0].likelihood
after = tilt * (table.T @ (english.likelihood / (table @ tilt)))
np.allclose(after, models[1].likelihood)

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise} Who needs the vectors most?
# :label: clmm-vectors
# The vectors that {doc}`chapter 2 <02_embeddings>` trains are much worse than pretrained ones. Rank DictOnly, CLMM, CLNB.RidgeReg and DR by how much you expect each to lose, then compare `cltc run 07_clmm_dr -p languages de -p vectors trained` with this page. Why might DictOnly change at all?
# ```
#
# ```{solution} clmm-vectors
# :class: dropdown
# DR depends on the vectors for every word, even those in the dictionary. CLNB.RidgeReg keeps the given entries, and uses vectors only to add to them. CLMM and DictOnly use none.
#
# They can still change, because the "whole" dictionary is defined as the pairs whose words both have a vector ({doc}`chapter 1 <01_data>`). Vectors trained on software documentation select other pairs, and perhaps more useful ones. So compare each method with the DictOnly of its own run.
# ```
