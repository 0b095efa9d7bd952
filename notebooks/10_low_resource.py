# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Beyond the papers: learning from unlabelled text
#
# Both papers carry a model across the dictionary and then stop. But whoever wants to classify documents in Hausa *has* documents in Hausa, and they say a good deal even without labels: articles on football resemble each other, whether or not the dictionary knows their words. How much is that worth?
#
# This chapter builds Adaptive, the default method of `cltc train`, and tests it on topics, sentiment and intents in more than sixty languages. Every figure stands beside its controls and beside a multilingual transformer, which then changes sides and becomes a partner. You need ridge regression ({doc}`chapter 3 <03_ridgereg>`) and the idea of translating a model ({doc}`chapter 6 <06_clnb>`).

# %% tags=["parameters"]
# MasakhaNEWS languages.
news = ["lin"]  # choices: fra,hau,lin,orm,run,swa,yor
# SIB-200 languages, of the ten that have published results.
sib = ["ewe"]  # choices: bam,ewe,fij,grn,lin,lus,sag,tso,tum,twi
# Further SIB-200 languages: any code in the figure of all languages, or uz, de or zh.
others = ["hin"]
# NusaX languages.
nusax = ["ace"]  # choices: ace,ban,bjn,bug
# INJONGO languages.
injongo = []  # choices: ewe,hau,lin,orm,swa,twi,yor
# Whether to run every language. Otherwise the others come from the stored run.
everything = False  # paper: true
# The papers' methods to run beside CLNB.RidgeReg.
methods = [
    "DictOnly"
]  # choices: Untranslated,DictOnly,CLNB.TransLP,CLNB.CCA,CLNB.kNN,CLMM,DR.RidgeReg,Winnow.terminology,Winnow.profile,Rocchio.terminology,Rocchio.profile
# MasakhaNEWS languages that are also run under strain.
strained = []  # choices: fra,hau,lin,orm,run,swa,yor
# SIB-200 languages that are also run under strain.
strained_sib = ["ewe"]  # choices: bam,ewe,fij,grn,lin,lus,sag,tso,tum,twi
# Target languages for Debian's tags.
languages = []  # choices: es,fr,de,zh
# Test folds of Debian.
folds = 1  # min: 1; max: 4
# Whether to run the encoder, which needs an optional extra. Otherwise its stored rows are shown.
transformer = False  # paper: true
# The encoder: a model's name on a hub, or a folder.
encoder = "sentence-transformers/LaBSE"
# The encoder's arithmetic. bfloat16 is slow on processors that lack that type.
precision = "float32"  # choices: float32,bfloat16
# Your own labelled English documents. With the next two files, they add a row named "own".
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# The language code of your target file.
own_language = ""
# English word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import low_resource as extra
from cltc_book.plotting import charts
from cltc_book.plotting.languages import ladder
from cltc_book.reported import lexc_gen
from cltc_lib import Benchmark, compare, datasets, load_benchmark
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.encoded import CachedEncoder
from cltc_lib.datasets.low_resource import NEWS_LANGUAGES
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.intervals import Interval
from cltc_lib.evaluation.results import mean, select
from cltc_lib.transfer.adaptive import Settings, fit_adaptive
from cltc_lib.transfer.adaptive.self_training import balanced_weights
from cltc_lib.transfer.adaptive.smoother import hat_matrix
from cltc_lib.transfer.encoder import fit_head, fit_partnered
from cltc_lib.transfer.methods import find_method
from cltc_lib.transfer.task import Task

chapter = Chapter("10_low_resource", globals())

# %% [markdown]
# ## Two translations, six words learnt
#
# Take two English documents, a dictionary of two words, and a few French documents with no labels. We fit Adaptive twice, without the French text and with it, and ask how far each French word leans towards sport.

# %%
english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
french = Corpus(["but équipe", "équipe ballon but", "loi sénat", "sénat maire loi"] * 3)
words = ["but", "équipe", "ballon", "loi", "sénat", "maire"]

leaning = {}
for name, text in ("no French text", Corpus([])), ("with it", french):
    scorer = fit_adaptive(Task(english, pairs, text, english.classes))
    politics, sport = scorer.scores([[word] for word in words]).T
    leaning[name] = sport - politics
chapter.show(pd.DataFrame(leaning, index=words).T, "Log-odds of sport against politics.", digits=1)

# %% [markdown]
# Alone, the dictionary gives a weight to two words. With the text, *équipe* and *ballon* lean towards sport because they keep company with *but*. The translated model labels the documents, roughly, and a second model learns from those labels. This is *self-training*. {cite:t}`karamanolakis2020` use the same plan, with a sparse translated teacher and a larger student.
#
# ## The method
#
# ### Translate a linear model
#
# A document is a row of tf-idf features, $(1 + \log x_t)\,\mathrm{idf}_t$, scaled to length one. On the English side we train up to three linear models and average their weights into $B$, with a row for each source word and a column for each class.
#
# - Ridge regression leans on the few best words.
# - Naive Bayes spreads its weight widely, which helps when the dictionary lacks the best words.
# - Ridge regression on English word vectors gives a weight to words that training never saw. The vectors come from the *English model*, two small sentence encoders that are fetched on first use ({doc}`credits`), and failing that from the `vectors` parameter. Its share depends on how well it predicts held-out English labels, so poor vectors do little harm. No target vectors are needed.
#
# A target word $t$ is linked to source words in two direct ways: by the dictionary, $D$, and by being spelt the same, $I$, as names and loans are. It also borrows the links of words that look like it, which catches inflections and cognates. $A_{tt'}$ is the cubed cosine of two words' character 3- to 5-grams, or zero where the cosine is low. The n-grams are also taken from each word's rough sound in Latin letters, so that *интернет* can find *internet*. With $X$ for the features of the target documents,
#
# $$
# T = \operatorname{average}\big((D + I) + 2.5\,A\,(D + I)\big), \qquad F_0 = X\,T B.
# $$ (adaptive-translate)
#
# Here *average* divides each row by its sum, unless the sum is small. So a target word gets the *mean* weight of its translations. CLNB goes the other way and splits a source word among its translations, as probabilities require and weights do not. On the target side the idf is squared, because a mistranslated common word shifts every document.
#
# ### Ask similar documents
#
# Let $Q$ hold our present beliefs: a row of class probabilities for each of the $n$ unlabelled documents. Let $K$ hold the documents' inner products, over words and character n-grams. Ridge regression fitted to $Q$ predicts $SQ$, with
#
# $$
# S = K\,(K + \lambda I)^{-1}.
# $$ (adaptive-smoother)
#
# $S$ is computed once, so a round of self-training is one matrix product. Two details matter. Entry $K_{ij}$ is first divided by the square roots of the sums of rows $i$ and $j$, so that a crowd of similar documents does not drown a few. And the diagonal of $S$, a document's vote on itself, is cut to 0.6 of itself, or each document would mostly confirm what it already believed. Since $S$ has $n^2$ entries, a text of over 2,500 documents is dealt into blocks, and the blocks' models are averaged.

# %%
chapter.source(hat_matrix)

# %% [markdown]
# ### Centre as if the classes were even
#
# Translation adds an unknown offset to each class's score. The usual cure subtracts the mean score over the target text, which assumes that the classes are about equally common. Watch it fail on six political documents and two on sport, with scores for sport against politics that are all 2 too high.

# %%
score = np.array([-1.5, -1.2, -1.0, -1.0, -0.3, -0.2, 0.9, 1.1]) + 2
beliefs = np.eye(2)[[0] * 6 + [1] * 2]
weights = (beliefs / beliefs.sum(axis=0)).mean(axis=1)
centred = {"as translated": score, "less the mean": score - score.mean()}
centred["less the balanced mean"] = score - weights @ score
names = [f"politics {i}" for i in range(1, 7)] + ["sport 1", "sport 2"]
chapter.show(pd.DataFrame(centred, index=names).T, "Above zero means sport.", digits=2)

# %% [markdown]
# The plain mean lies inside the large class and cuts a piece off it. The *balanced* mean, the mean of the class means, lies between the classes. We do not know the classes, but we have beliefs, so each round gives document $i$ the weight
#
# $$
# w_i \propto \sum_c \frac{Q_{ic}}{n_c + 2}, \qquad n_c = \sum_i Q_{ic}.
# $$ (adaptive-weights)
#
# Write $z_w(\cdot)$ for scores less their weighted mean, over their weighted deviation. One round is then
#
# $$
# F = \tau \big(a\, z_w(F_0) + (1 - a)\, z_w(SQ)\big) + \beta\, \frac{n_c}{n}, \qquad Q \leftarrow \operatorname{softmax}(F).
# $$ (adaptive-round)
#
# The first term keeps the classes tied to their English meanings. The last gives a doubtful document to the common class. Bayes' rule would put $\log n_c$ there, but on development data a strong logarithm starved the small classes. We run 15 rounds with $\tau = 2.8$ and $\beta = 2.3$, starting from smoothed scores that keep their offset, since it is the best first guess at which class is common. The more documents there are, the surer their vote, so $a$ falls slowly: it is 0.47 at 300 documents and 0.33 at 2,500.
#
# The number of classes matters too. With fewer than five, $\beta$ is scaled down, or one class takes everything. With dozens, a faint class is more often mistranslated than absent, so the columns of both terms are *levelled*: brought closer to one deviation each. Each class is then also too small a group for ridge regression to see, so $S$ gives an extra vote to a document's ten nearest *neighbours*. With several labels a document there is one round, and each label is given as often as in English.
#
# Finally, one more ridge regression turns $F$ into a weight for each word. The model is a table of words, prediction is one sparse product, and no document's label depends on the rest of its batch.
#
# ## A fair test
#
# Four public sets supply the text ({doc}`credits`). Each trains on English alone. The unlabelled text includes the test documents, without their labels, as it would for someone who has a collection to sort.
#
# | Set | A document | Classes | Unlabelled target text |
# |---|---|---|---|
# | MasakhaNEWS | A news article | Up to six topics | All its articles |
# | SIB-200 | One sentence | Seven topics | The dev and test splits |
# | NusaX | A short review or post | Three sentiments | The dev and test splits |
# | INJONGO | A request to a voice assistant | Forty intents | The dev and test splits |
#
# SIB-200 and NusaX are translations of one text, so their train splits would lend the English labels to the target language, and no method reads them. From INJONGO's English we drop the requests that were translated from the target language. MasakhaNEWS is usually cut to the classes that both languages have, which cleans the text by its labels. So we also run it with *every class* left in: an article on religion, which English lacks, is then read, scored and always wrong.
#
# One set of defaults serves all languages and tasks. It was chosen on development data, which is the dev splits and held-out parts of the train splits, never on test labels. The *languages* are the ones that we test on, so expect a little less from a new one.

# %%
asked = {"sib200": sib + others, "nusax": nusax, "injongo": injongo, "masakhanews": news}
if labelled_file or target_file or dictionary_file:
    asked["own"] = [own_language]
known = {
    "sib200": [*datasets.SIB200, *datasets.SIB200_OTHERS],
    "nusax": datasets.NUSAX,
    "injongo": datasets.INJONGO,
    "masakhanews": NEWS_LANGUAGES,
}


def load(dataset: str, language: str, **options: object) -> Benchmark:
    files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
    options = files if dataset == "own" else {"target_vectors": False} | options
    return load_benchmark(dataset, language, vectors=vectors, **options)


def accuracy(fits: dict, *benchmarks: Benchmark) -> pd.DataFrame:
    return select(compare(fits, benchmarks, seed=seed), metric="accuracy")


def without(step: str) -> Callable:
    return partial(fit_adaptive, settings=Settings(**{step: False}))


def measure(
    name: str, experiment: Callable, here: dict = asked, full: dict = known
) -> pd.DataFrame:
    """Run an experiment on this run's languages, and add the full run's rows for the others."""
    return extra.here_and_stored(chapter, name, experiment, here, full, everything)


# %% [markdown]
# A headline needs two controls. *No dictionary* shows how much comes free, from names and loan words that both languages spell alike. *No self-training* shows what the word list gives by itself.


# %%
def with_controls(dataset: str, language: str) -> pd.DataFrame:
    fits = {
        "Adaptive": "Adaptive",
        "Adaptive, no dictionary": without("dictionary"),
        "Adaptive, no self-training": without("self_training"),
    }
    benchmarks = [load(dataset, language)]
    if dataset == "masakhanews":
        benchmarks.append(load(dataset, language, every_class=True))
    return accuracy(fits, *benchmarks)


ours = measure("controls", with_controls)

# %% [markdown]
# ### A strong rival
#
# An *encoder* is a neural network that turns a text into one vector, so that a text and its translation get nearly the same. LaBSE {cite:p}`feng2020` was trained for this on 109 languages. We fit a *head* to it: ridge regression from the vectors of the English documents to their labels. It needs no dictionary, and it reads a text's first 128 tokens.
#
# To be fair to it, we give it what Adaptive has. It gets the unlabelled text, on which its scores are centred and then self-trained by {eq}`adaptive-round`. And it gets the word list, as a *gloss*: each text is also read word by word in English, and the two scores are added.
#
# ### A partner too
#
# Adaptive can add the head's scores to its own, $F_0$, before it self-trains. The encoder's share should depend on whether it knows the language, and we have no labels to ask. Its vectors tell us instead. In a language that it knows, documents differ along the head's directions as much as English ones do; in a strange one they differ mostly in other ways. Let $r$ be the part of the vectors' spread that lies along the head, relative to that part in English, and at most 1. The encoder's share is $0.7\,r^{2.5}$.

# %%
model, name = CachedEncoder(encoder, precision), encoder.rstrip("/").split("/")[-1]
head, glossed = partial(fit_head, encoder=model), partial(extra.fit_glossed, encoder=model)


def with_encoder(dataset: str, language: str) -> pd.DataFrame:
    fits = {
        name: head,
        f"{name}, self-trained": partial(extra.then_self_trained, fit=head),
        f"Adaptive, with {name}": partial(fit_partnered, encoder=model),
    }
    if dataset in ("nusax", "own") or (dataset == "sib200" and language in datasets.SIB200):
        fits[f"{name}, gloss, self-trained"] = partial(extra.then_self_trained, fit=glossed)
    return accuracy(fits, load(dataset, language))


# Encoding is slow, so the full run leaves out the articles, and glosses only two of the sets.
encoded = known | {"masakhanews": []}
wanted = (asked | {"masakhanews": []} if everything else asked) if transformer else {}
rivals = extra.here_and_stored(
    chapter, "encoder", with_encoder, wanted, encoded, everything and transformer, optional=True
)

# %% [markdown]
# ## The results

# %% tags=["slide"]
runs = extra.grouped(pd.concat([ours, rivals]))
whole = extra.complete(runs)
chapter.show(
    charts.table(whole, index="series", columns="group"),
    "Accuracy: mean ± deviation across languages. A dash marks a method that did not run in all of a column's languages.",
)

# %% tags=["hide-input"]
TEN, OTHER, NUSAX, INJONGO, NEWS, EVERY = extra.GROUPS
partner, trained = f"Adaptive, with {name}", f"{name}, self-trained"
groups = {"ten": TEN, "other": OTHER, "nusax": NUSAX, "injongo": INJONGO, "news": NEWS}
columns = {"": "Adaptive", "_wordless": "Adaptive, no dictionary", "_both": partner}
columns["_translated"] = "Adaptive, no self-training"
for key, group in (groups | {"every": EVERY}).items():
    chapter.glue(**{key + end: extra.shown(whole, group, one) for end, one in columns.items()})
by_language = runs.pivot_table("value", "row", "series").reindex(
    columns=list(dict.fromkeys([*runs["series"], partner, trained]))
)
best_rival = by_language.filter(regex=f"^{re.escape(name)}").max(axis=1).dropna()
met = by_language.loc[best_rival.index]
familiar = runs[runs["language"].isin(extra.KNOWN_TO_LABSE if name == "LaBSE" else ())]["row"]
lead, is_familiar = best_rival - met["Adaptive"], met.index.isin(familiar)
gain = met[partner] - np.maximum(met["Adaptive"], best_rival)
chapter.glue(
    met=len(met),
    familiar=int(is_familiar.sum()),
    wins_familiar=int((lead[is_familiar] > 0).sum()),
    unfamiliar=int((~is_familiar).sum()),
    wins_unfamiliar=int((lead[~is_familiar] > 0).sum()),
    winners=", ".join(lead[~is_familiar & (lead > 0.05)].index) or "none",
    gain=str(Interval.of(gain)) if len(met) else "not measured",
    behind=int((gain < -0.02).sum()),
    worst=f"{gain.min():+.3f} ({gain.idxmin()})" if len(met) else "not measured",
)

# %% [markdown]
# On sentences in SIB-200's ten languages, Adaptive scores {glue:text}`ten`. It has {glue:text}`ten_wordless` with no dictionary and {glue:text}`ten_translated` with no self-training. On the articles it scores {glue:text}`news`, but {glue:text}`news_wordless` with no dictionary at all: news holds enough names to say which group of documents is which, and {doc}`chapter 11 <11_hundred_words>` has to hide them to see what words are worth. With every class left in, the articles score {glue:text}`every`. That is the figure to expect from a collection that nobody has cleaned.
#
# Self-training helps when documents of one class resemble each other more than they resemble the rest. It also removes the offset that translation gives each class. On sentiment it takes accuracy from {glue:text}`nusax_translated` to {glue:text}`nusax`, and on intents from {glue:text}`injongo_translated` to {glue:text}`injongo`.

# %% tags=["hide-input", "slide"]
chapter.figure(
    ladder(runs[runs["group"] != EVERY], ["Adaptive", trained, partner], set(familiar)),
    "adaptive-languages",
    caption="Every language, sorted by Adaptive's accuracy. Shaded and starred: LaBSE was trained on the language. Rows that name no set are SIB-200's, with their script if it is not Latin.",
    alt="For each language, dots for the accuracy of Adaptive, the self-trained encoder, and both together.",
)

# %% [markdown]
# Where does the encoder win? Give it the best of its variants in each row of {numref}`adaptive-languages`, which flatters it a little. It then beats Adaptive in {glue:text}`wins_familiar` of the {glue:text}`familiar` rows whose language it was trained on, and in {glue:text}`wins_unfamiliar` of the other {glue:text}`unfamiliar`. Among those others it leads by more than five points in: {glue:text}`winners`. A test set of SIB-200 has about 200 sentences, so a smaller gap in one language may be chance.
#
# The two together score {glue:text}`ten_both` on the ten languages and {glue:text}`nusax_both` on sentiment. Against whichever of the two is better in each row, the mean difference is {glue:text}`gain`, with its 95% interval. The partnership is more than two points behind in {glue:text}`behind` of {glue:text}`met` rows; its worst difference is {glue:text}`worst`.
#
# ### Beside the papers' methods
#
# CLNB gets target vectors trained on the unlabelled text. Equation {eq}`adaptive-round` takes any classifier's scores, so we self-train CLNB as well. MonoTrain, a linear model, is the one method here that has labels in the target language.


# %%
def beside_papers(dataset: str, language: str) -> pd.DataFrame:
    fits = {method: method for method in [*methods, "CLNB.RidgeReg"]}
    clnb = find_method("CLNB.RidgeReg").fit
    fits["CLNB.RidgeReg, self-trained"] = partial(extra.then_self_trained, fit=clnb)
    fits["MonoTrain, linear"] = extra.LINEAR_MONOTRAIN
    return accuracy(fits, load(dataset, language, target_vectors=True))


topics = {"sib200": datasets.SIB200, "masakhanews": NEWS_LANGUAGES}
papers = measure("papers", beside_papers, {"sib200": sib, "masakhanews": news}, topics)
beside = extra.complete(select(extra.grouped(pd.concat([papers, ours])), group=[TEN, NEWS]))
beside = beside[~beside["series"].str.startswith("Adaptive, ")]
chapter.show(charts.table(beside, index="series", columns="group"), "Accuracy on topics.")

# %% tags=["hide-input"]
adaptive = select(runs, group=TEN, series=["Adaptive", "Adaptive, no self-training", partner])
adaptive = adaptive.pivot_table("value", "series", "language")
published = lexc_gen.accuracies()[adaptive.columns]
table = pd.concat([published, adaptive])
chapter.show(
    table.assign(mean=table.mean(axis=1)),
    "Accuracy on SIB-200. The rows of Adaptive are ours; the others are published.",
    digits=2,
)
chapter.glue(published=published.mean(axis=1).max())

# %% [markdown]
# MonoTrain is no ceiling: for French, Hausa and Swahili news the study does not use the train files, so it learns from a few hundred articles.
#
# The second table is that of {cite:t}`yong2024`, who fine-tuned transformers for the same languages, with the same word lists. Their best mean is {glue:text}`published:.3f`. Their systems read no unlabelled target text, and ours does, even with no self-training, for its spellings and word frequencies. With no such text at all, Adaptive scores {glue:text}`textless`, and that is the figure to set beside theirs.
#
# ## Which step does the work?
#
# We switch off one step at a time. Each is a switch of `Settings`, which also holds the method's main numbers.


# %%
def ablation(dataset: str, language: str) -> pd.DataFrame:
    steps = {
        "no English model": "english",
        "no look-alikes": "alike",
        "no sounds": "sounds",
        "no shared strings": "shared",
        "no class shares": "balance",
        "no neighbours": "neighbour_vote",
        "no levelling of translated scores": "levelling",
    }
    fits = {f"Adaptive, {label}": without(step) for label, step in steps.items()}
    return accuracy(fits, load(dataset, language))


scripts = ["ary", "asm", "bak", "bho", "bod", "kas"]
short = known | {"sib200": [*datasets.SIB200, *scripts], "masakhanews": []}
removed = measure("steps", ablation, asked | {"masakhanews": []}, short)

# %% tags=["slide"]
pairs = extra.grouped(
    pd.concat([ours, removed]).merge(removed[["dataset", "language"]].drop_duplicates())
)
full = select(pairs, series="Adaptive").groupby("row")["value"].mean()
change = pairs.assign(value=100 * (pairs["value"] - pairs["row"].map(full)))
chapter.show(
    charts.table(
        change[change["series"] != "Adaptive"], index="variant", columns="group", digits=1
    ),
    "The change in accuracy without each step, in points: mean ± deviation across languages. The full run's other languages are six in other scripts.",
)

# %% [markdown]
# A figure above zero is a step that does not pay on that set. It stays on all the same, since switching it by this table would be tuning on test labels.
#
# ## Under strain
#
# Benchmarks are balanced by design; a real archive may be mostly politics. We resample the news, test set included, so that one class has three quarters of it, and let each class take a turn. Always naming that class would score about 0.75, so read macro-F1 too. We also take text away: first the test documents, then all but twenty of the rest, then all.


# %%
def strain(dataset: str, language: str) -> pd.DataFrame:
    plain = load(dataset, language)
    less = [
        extra.reading(plain, "test text left out"),
        extra.reading(plain, "20 unlabelled documents", 20),
        extra.reading(plain, "no unlabelled text", 0),
    ]
    found = [compare(["Adaptive"], [plain, *less], seed=seed)]
    if dataset == "masakhanews":
        fits = {"Adaptive": "Adaptive", "Adaptive, no class shares": without("balance")}
        found.append(compare(fits, load(dataset, language, lopsided=True), seed=seed))
    return select(pd.concat(found), metric=["accuracy", "macro_f1"])


strains = measure("strain", strain, {"masakhanews": strained, "sib200": strained_sib}, topics)
turns = strains.groupby(["dataset", "language", "variant", "metric"], sort=False, as_index=False)
turns = turns["value"].mean().replace({"variant": {"": "as above"}})
chapter.show(
    charts.table(turns, index="variant", columns=["dataset", "metric"]),
    "Adaptive under strain: mean ± deviation across languages.",
)

# %% tags=["hide-input"]
skewed = select(strains, variant="lopsided", metric="accuracy")["value"]
even = mean(turns, variant="no class shares, lopsided", metric="accuracy")
lopsided = mean(turns, variant="lopsided", metric="accuracy")
chapter.glue(
    **{
        key: extra.in_words(value)
        for key, value in {"even": even, "lopsided": lopsided, "worst_turn": skewed.min()}.items()
    },
    textless=extra.in_words(
        mean(turns, dataset="sib200", variant="no unlabelled text", metric="accuracy")
    ),
)

# %% [markdown]
# With plain centring, accuracy on lopsided news is {glue:text}`even`: self-training carves the large class up to fill the others. With class shares it is {glue:text}`lopsided`. The mean hides bad turns, the worst at {glue:text}`worst_turn`. A class that was small to begin with makes a sample of a few dozen articles, and if the first guess picks the wrong class as the common one, later rounds seldom undo it.
#
# With less text Adaptive falls back by degrees: of $n$ documents, the self-trained model gets a share $n / (n + 20)$, and the translated one the rest.
#
# Some scripts put no spaces between words, so the tokeniser must cut them ({doc}`formats`). What is that worth? Shan is written in the script of Burmese, and is cut into syllables by the same rule. We run it again with only its spaces to go by, and leave sounds out of both runs.


# %%
def cutting() -> pd.DataFrame:
    shan = load("sib200", "shn")
    return accuracy({"Adaptive, no sounds": without("sounds")}, shan, extra.uncut(shan))


cut = chapter.experiment("cutting", cutting)
chapter.show(cut[["variant", "value"]], "Accuracy in Shan: cut into syllables, and not.")

# %% [markdown]
# Last comes a task with many labels a document: the Debian tags of {doc}`chapter 6 <06_clnb>`, with the same defaults. Package descriptions share so many names with English that the control matters here too.


# %%
def many_labels(dataset: str, language: str) -> pd.DataFrame:
    tags = load_benchmark(dataset, language, vectors=vectors)
    first, _, *rest = tags.divided(seed)  # The second fold served for development.
    fits = {"Adaptive": "Adaptive", "Adaptive, no dictionary": without("dictionary")}
    return compare(fits, replace(tags, splits=[first, *rest][:folds]), seed=seed)


tags = measure("tags", many_labels, {"debian-tags": languages}, {"debian-tags": ["es", "zh"]})
if len(tags):
    chapter.show(
        charts.table(tags, index="series", columns=["language", "metric"]), "Debian's tags."
    )

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# - For topics, unlabelled text does much of a dictionary's job. The word list has only to name the groups that the text already forms.
# - A figure means little without its control: shared names alone go far in news.
# - If an encoder knows your language, or a close relative, use it: `cltc train --encoder` weighs it against the word list for you. If it knows neither, expect little gain, or a small loss.
# - Every document is given one of the English classes, even if none fits, and a class that the text lacks can capture a group of documents. Train only on the classes that you expect to find.

# %% [markdown]
# With many labels, a collection whose label rates differ much from the English ones will be mislabelled. All sixty SIB-200 languages translate the same sentences, so their mean is surer about languages than about texts.
#
# ## Exercises
#
# ```{exercise} A document's own vote
# :label: adaptive-own-vote
# Show that ridge regression fitted *without* document $i$ predicts $\big((Sq)_i - S_{ii} q_i\big) / (1 - S_{ii})$ for it, where $q$ is a column of $Q$. What does self-training do as $\lambda \to 0$ if the diagonal is left in?
# ```
#
# ```{solution-start} adaptive-own-vote
# :class: dropdown
# ```
# Let $p$ be the prediction of the model fitted without $i$. Put the document back with $p$ as its target. It adds no loss, so the fit does not change, and $p = \sum_{j \ne i} S_{ij} q_j + S_{ii}\, p$. Solve for $p$.
#
# With more words than documents, $S$ tends to the identity, apart from centring, as $\lambda \to 0$. Then $SQ = Q$: every belief is confirmed and nothing is learnt.

# %%
points = np.random.default_rng(0).normal(size=(20, 200))
{
    penalty: float(hat_matrix(points @ points.T, penalty, own=1).diagonal().mean().round(2))
    for penalty in (10, 1, 0.01)
}

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise} Why add two?
# :label: adaptive-add-two
# Equation {eq}`adaptive-weights` divides by $n_c + 2$. Take 50 documents in each of two classes, and one document wrongly believed to belong to a third, absent class. Compute that document's weight with and without the 2. What would it do to the next round?
# ```
#
# ```{solution-start} adaptive-add-two
# :class: dropdown
# ```
# Without the 2, the stray document has a third of all the weight, so its noise moves the centre, and with it every document's scores. With the 2 it has well under half of that, while classes of any real size still count alike.

# %%
beliefs = np.repeat(np.eye(3), [50, 50, 1], axis=0)
plain = (beliefs / beliefs.sum(axis=0)).mean(axis=1)
{"without": round(float(plain[-1]), 2), "with": round(float(balanced_weights(beliefs)[-1]), 2)}

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise} A leak without a test label
# :label: adaptive-leak
# SIB-200's train split in Ewe translates the English training sentences. Suppose that we added it, without its labels, to the unlabelled text. No test label is involved, so what could be wrong? Which control would give it away? Try it.
# ```
#
# ```{solution-start} adaptive-leak
# :class: dropdown
# ```
# The English model has learnt those very sentences by heart, names and numbers included, so it labels their translations almost perfectly. The "unlabelled" text is then labelled text in all but name, which no real user has. The control with no dictionary gives it away: it gains far more than a method with no dictionary should.


# %%
def leak() -> pd.DataFrame:
    fair = load("sib200", "ewe")
    (split,) = fair.divided()
    leaky = replace(fair, splits=[replace(split, unlabelled=fair.target)], variant="train read")
    return accuracy({"Adaptive, no dictionary": without("dictionary")}, fair, leaky)


chapter.experiment("leak", leak)[["variant", "value"]]

# %% [markdown]
# ```{solution-end}
# ```
