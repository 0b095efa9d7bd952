# %% [markdown]
# # Translating a Naive Bayes classifier
#
# We have labelled English documents, a [word list](../book/glossary.md#word-list), and documents in another language that nobody has labelled. Can we classify them without translating a single one?
#
# Cross-lingual Naive Bayes (CLNB) of [Xu et al. (2016)](../book/references.md#xu2016) translates the *model* instead. A Naive Bayes model is a table of word probabilities, a dictionary is a table of translation probabilities, and their product is a model in the new language. This chapter builds it, then asks the paper's main question: does extending a small dictionary, by the methods of chapters [3](03_ridgereg.ipynb), [4](04_translp.ipynb) and [5](05_cca_knn.ipynb), give a better classifier? You need Bayes' rule and the corpora of [chapter 1](01_data.ipynb).

# %% [markdown] tags=["slide-only"]
# ## Translate the model, not the documents
#
# - We have labelled English documents, a word list, and unlabelled text in another language.
# - Naive Bayes is a table of word probabilities: $P(s \mid c)$, for an English word $s$ and a class $c$.
# - A word list is a table too: $T_{st} = P(t \mid s)$, which shares $s$ among its translations $t$.
# - Does a longer, guessed word list give a better classifier than a short, true one?

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["es"]  # choices: es,fr,de,zh; paper: es,fr,de,zh
# The corpora. A folder that holds Reuters' RCV1 and RCV2 may stand among them.
corpora = ["news", "debian-tags", "esco"]  # choices: news,debian-tags,esco; or: path
# Shares of the dictionary to start from.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1
# Runs. Each draws its own documents and its own sample of the dictionary.
repeats = 2  # min: 2; paper: 12
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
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
from cltc_book.findings.evidence import scope, show_claims
from cltc_book.plotting import charts
from cltc_lib.evaluation.results import select

chapter = Chapter("06_clnb", globals())

# %% [markdown]
# ## Two documents and four words
#
# Multinomial Naive Bayes treats a class $c$ as a bag from which a document's words are drawn one by one. Training is counting. If source word $s$ occurs $N_{sc}$ times in the documents of class $c$, then
#
# $$
# P(s \mid c) = \frac{N_{sc} + 1}{\sum_{s'} N_{s'c} + |V_s|}.
# \tag{6.1}
# $$
#
# The added 1, Laplace [smoothing](../book/glossary.md#smoothing), stops one unseen word from ruling a class out. This is the paper's eq. 21, and it will matter more than it seems to. Our model-written training set has one document for each class.

# %%
from cltc_lib.classifiers.naive_bayes import fit_naive_bayes
from cltc_lib.corpus import Corpus, count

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
# \tag{6.2}
# $$
#
# A given pair has similarity 1. A pair found by extension has the extender's score, or zero if that is negative, a case that the paper does not cover.

# %%
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.clnb import fit_clnb, translate, translation_table

chapter.source(translation_table)
pairs = [("goal", "but"), ("match", "partie"), ("match", "allumette"), ("law", "loi")]
dictionary = Dictionary.from_pairs(pairs)
table = translation_table(dictionary.matrix(source_words, dictionary.target))
chapter.show(pd.DataFrame(table.toarray(), source_words, dictionary.target), "T, or P(t | s).", 1)

# %% [markdown] tags=["slide"]
# ## The translated model
#
# Imagine that a French word $t$ is written in two steps: draw an English word $s$ from the class $c$, then draw its translation. If the second step does not depend on the class, summing over the hidden English word gives eq. 20,
#
# $$
# P(t \mid c) = \sum_s P(s \mid c)\, T_{st},
# \tag{6.3}
# $$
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
# \tag{6.4}
# $$
#
# where the [prior](../book/glossary.md#prior) $P(c)$ is the class's share of the English documents, and words with no translation are skipped. `fit_clnb` does all of this in one call.

# %%
from cltc_lib.transfer.task import Task

task = Task(english, dictionary, Corpus([], language="fr"), classes)
scorer = fit_clnb(task)
odds = np.exp(scorer.scores([["un", "but", "en", "fin", "de", "partie"]])[0])
dict(zip(classes, (odds / odds.sum()).round(3).tolist(), strict=True))

# %% [markdown]
# These are the class probabilities of *un but en fin de partie*, “a goal at the end of the match”. Only *but* and *partie* were read, and both favour sport. With the dictionary as given, the paper calls this method **DictOnly**. `fit_clnb(task, RidgeReg())` first extends the dictionary with the task's word vectors, which makes it **CLNB.RidgeReg**, and so on for the other extenders.
#
# When a document may have many labels, each category gets a model of its own with two classes: the category, and its *complement*, which is all the other documents. A document is given every category that is likelier than its complement. The library fits all these models at once, since a complement's counts are the totals less the category's.

# %% [markdown]
# ## A fair start: choose the smoothing
#
# Before we judge a translated classifier, we should know that it works in English. Two of our corpora have many labels a document, and most of their categories are small. We train on one half of the English documents and test on the other, with the paper's added count of 1 and with a tenth of it. Winnow, a classifier of [chapter 8](08_winnow_rocchio.ipynb), is the yardstick. The score is [macro-F1](../book/glossary.md#macro-f1), in [points](../book/glossary.md#point) out of 100.

# %%
from cltc_book.chapters.xu_benchmarks import SCARCE, Study

study = Study(corpora, languages, vectors, repeats, seed, own=chapter.own_data)

# %% [markdown] tags=["slide-only"]
# - Naive Bayes adds a count to every word in every class, and the paper adds 1.
# - A small category then has more invented words than real ones, and is hardly ever given.
# - So we check the classifier in English first, and choose the count there.

# %% tags=["slide"]
home = chapter.experiment("english", study.in_english, when=not chapter.own_data)
if len(home):
    scores = charts.points(select(home, metric="macro_f1"), index="series", columns="dataset")
    chapter.show(scores, f"Macro-F1 with no translation at all. {scope(home)}", 1)

# %% [markdown]
# On the news, whose five classes are large, the smoothing makes no difference. With many categories the paper's value is ruinous, and a tenth of it gains up to 30 points and catches up with Winnow. The cause is a count. A small category has a few thousand words of text, and adding 1 to every word of the vocabulary gives it several times as many invented ones. Its model is then nearly uniform, so every common word counts against it, and it is hardly ever given. To judge translation with such a classifier would be unfair to the paper.

# %% [markdown]
# Every method in this chapter and the next gets its open settings chosen, and all in the same way. We hold a *rehearsal* in English: half of the labelled documents train, the other half play the target language, and the dictionary leads from English to the target language and back, gaps and wrong senses included. No target document is read. All methods that are built on Naive Bayes then share the smoothing that suits it best.

# %%
chosen = chapter.table("settings", study.chosen, ["DictOnly"])
chapter.show(chosen, "The count that is added to every word, as the rehearsal chose it.", 2)

# %% [markdown]
# The rehearsal could choose among five counts from 0.01 to the paper's 1. We use its choice below, and come back to the paper's value at the end.
#
# ## Does extension help?
#
# The paper imitates a language with few resources by keeping a random share of the dictionary. Each [run](../book/glossary.md#run) here draws a random half of the English documents to train on, a random half of the target documents to test on, and its own sample of the dictionary. All methods meet the same draws.
#
# Two controls frame the result. [MonoTrain](../book/glossary.md#monotrain) is Naive Bayes trained on the labelled other half of the target documents, which the paper treats as an upper bound. [Untranslated](../book/glossary.md#untranslated) applies the English model as it stands, and so reads only [shared strings](../book/glossary.md#shared-strings).

# %%
methods = ["CLNB.RidgeReg", "CLNB.TransLP", "CLNB.CCA", "CLNB.kNN", "DictOnly"]
methods += ["MonoTrain", "Untranslated"]
runs = chapter.experiment("curves", study.compare, methods, fractions)
macro = select(runs, metric="macro_f1")

# %% [markdown] tags=["slide-only"]
# - *DictOnly* translates through a random share of the dictionary.
# - The four *CLNB* methods first extend that share through word vectors.
# - *MonoTrain* has labels in the target language. *Untranslated* has neither labels nor a dictionary.
# - All meet the same documents, and are scored by macro-F1.

# %% tags=["hide-input", "slide"]
in_points = charts.over_languages(macro.assign(value=100 * macro["value"]))
axes = {"xlabel": "Share of the dictionary", "ylabel": "Macro-F1, in points", "logx": True}
controls = ["MonoTrain", "Untranslated"]
figure = charts.curves(in_points, panels="dataset", controls=controls, sharey=False, **axes)
figure.set_figheight(4.6)
for panel in figure.axes:
    panel.set_ylim(bottom=0)
chapter.figure(
    figure,
    "clnb-macro",
    caption=f"Our version of the paper's figure 3. DictOnly has the dictionary as given, and the four CLNB methods extend it. The dashed and dotted levels are the controls, which use no dictionary. Each panel has its own scale. Lines are means over languages and runs, and bands are one standard deviation over the runs. {scope(macro)}",
    alt="Macro-F1 of five methods against the share of the dictionary in each corpus, with two controls as levels.",
)

# %% [markdown]
# Extension helps. At the right of each panel of [the figure](#clnb-macro), where the dictionary is whole, every extender lies above DictOnly, though kNN only just does on Debian. Averaged over the three corpora, DictOnly scores 34 points and CLNB.RidgeReg 45, a gain of 11. Even a whole dictionary lists base forms and little else, and the vectors supply the inflected forms and the near synonyms.
#
# With a small dictionary the choice of extender matters far more, and RidgeReg is the one to choose. From 10% of the pairs it reaches 36 points, about what DictOnly does with all of them. The other three fall far behind there. For TransLP and CCA, chapters 4 and 5 found the reason: with the paper's settings, neither has a penalty that works.
#
# Debian holds a warning. Its descriptions share so many names with English that DictOnly, which skips them, does no better than not translating at all.
#
# On data of your own, look at the slope too. If DictOnly's curve is still rising at the right, more word pairs are likely to help.

# %%
whole = select(runs, fraction=runs["fraction"].max(), metric=["macro_f1", "micro_f1"])
caption = f"Both kinds of F1 with the largest share of the dictionary. {scope(whole)}"
chapter.show(charts.points(whole, index="method", columns=["dataset", "metric"]), caption, 1)

# %% [markdown]
# [Micro-F1](../book/glossary.md#micro-f1) is the higher of the two wherever there are rare classes, since those are the hard ones. It ranks the methods in much the same way, so we judge the paper's claims by macro-F1 alone. To count both would count the same predictions twice. MonoTrain is ahead on every corpus, though not in every language, so it is no strict bound.

# %% [markdown]
# ## What the settings change
#
# The paper says that it hardly matters how many translations, $k$, extension gives each word; its value is 10. We try 3 and 30, and we put back its added count of 1, under the name *Laplace*.
#
# We also try the first author's public demo, which differs from the paper in three ways. It gives each *target* word its best source words, so that every word with a vector is read. It does not extend a word that the dictionary lists. And it spreads a *floor* of probability evenly over the target words, which weakens the evidence of rare ones. These are the arguments `per`, `override` and `floor` of `fit_clnb`, and a method's name that ends in `.demo` sets all three.

# %% [markdown]
# Our floor of 0.1 was chosen on validation folds of Debian. With the demo's own floor of 1, the library matches a separate implementation of the demo on its English-Hausa data.

# %%
variants = [f"CLNB.RidgeReg, k={k}" for k in (3, 10, 30)] + ["CLNB.RidgeReg.demo"]
variants += ["CLNB.RidgeReg, Laplace", "DictOnly, Laplace", "MonoTrain, Laplace"]
varied = select(chapter.costly("variants", study.compare, variants), metric="macro_f1")
if len(varied):
    caption = f"Macro-F1 with the whole dictionary. {scope(varied)}"
    chapter.show(charts.points(varied, index="series", columns="dataset"), caption, 1)

# %% [markdown]
# The choice of $k$ and the demo's three changes move a score by about 4 points at most. The smoothing is another matter. The paper's value costs up to 21 points where there are many categories, and on Debian it wipes out the whole gain of extension. On the news it is 3 points *better* than the rehearsal's choice, so a setting that suits English is not always the best one abroad.

# %% [markdown]
# ## Languages that really lack resources
#
# So far we have only pretended to be short of data. The paper's real test is Uzbek, on a private corpus. Our stand-ins are text messages in Haitian Creole, news in six languages of Africa (MasakhaNEWS), and Uzbek sentences (SIB-200). We have no pretrained vectors for these languages, so we train them on documents that no run tests.

# %%
scarce = Study(list(SCARCE), languages, vectors, repeats, seed)
poor = chapter.costly("scarce", scarce.compare, methods, [0.1, 1.0], when=not chapter.own_data)
poor = select(poor, metric="macro_f1", fraction=1.0)
if len(poor):
    scores = charts.points(poor, index="method", columns="dataset")
    chapter.show(scores, f"Macro-F1 with the whole word list. {scope(poor)}", 1)

# %% [markdown]
# Here extension gains next to nothing: CLNB.RidgeReg averages 29 points over the three corpora, and DictOnly 28. The one large gain is kNN's, of 7 points on MasakhaNEWS. All this is no evidence against the paper, whose Uzbek vectors had over a hundred times as much text to learn from as any of these. It does show what the method needs. [Chapter 10](10_adaptive.ipynb) returns to such languages with a method that needs no vectors for them.

# %% [markdown]
# ## The paper's claims
#
# Means alone do not say whether a gap is more than luck. For each claim we take the [paired difference](../book/glossary.md#paired-difference) that it is about, and its [interval](../book/glossary.md#interval). [How a claim is judged](replication.ipynb#the-rule) explains how a verdict is read off that interval.

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# The paper's central claim holds on all three corpora. The claim names RidgeReg, TransLP and kNN, so the verdict takes their mean, which gains 8 points where it gained 9 on Reuters. That is less than RidgeReg's own 11, chiefly because kNN gains only 4.
#
# The paper's most striking claim, that a tenth of the dictionary can beat the whole, holds only on ESCO. On the news and on Debian the two are too close to tell apart. That is remarkable enough, but it is not the large lead in every language that the paper reports: our tenth is behind in 5 of the 11 pairs of a corpus and a language. Nothing supports the idea that the lead of RidgeReg and TransLP grows as the dictionary shrinks, because TransLP is poor there.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - A Naive Bayes model can be translated by one matrix product.
# - With good word vectors, extension improves even a whole dictionary. An extended tenth does about as well as the whole unextended, but stays 9 points behind the whole extended.
# - With poor vectors it gains next to nothing, and languages with few resources often have poor vectors.
# - Check a classifier in English before you translate it. With many small categories, adding 1 to every count ruins it.

# %% [markdown]
# ## Exercises
#
# ### Exercise: When does translation lose nothing?
#
# Suppose that every source word has at least one translation, that no target word translates two source words, and that there is no floor. Show that CLNB gives a target document exactly the class probabilities that the English model gives its word-by-word translation, whatever the weights in $T$. Which of the three assumptions does extension break?
#
# #### Solution
#
# Write $s(t)$ for the one source word behind $t$. Then [(6.3)](#equation-6.3) has a single term, $P(t \mid c) = P(s(t) \mid c)\, T_{s(t)t}$, and since no row of $T$ is empty each class already adds up to one. In [(6.4)](#equation-6.4) the factor $T_{s(t)t}$ adds $\sum_t x_t \log T_{s(t)t}$ to every class alike, so it cancels. What is left is the English score of the words $s(t)$.
#
# Extension breaks the second assumption: a target word can be among the $k$ best of many source words. $P(t \mid c)$ is then a mixture, led by whichever of them is *commonest* in English, and not necessarily by the best translation.
#
# ### Exercise: A word that means nothing
#
# A category has 1,000 words of training text and its complement has 99,000. The vocabulary has 20,000 words. Word A makes up 1% of the text on both sides, so it says nothing about the category. Word B occurred once, in the complement. Work out the log-odds that each adds to the category, for added counts of 1 and 0.01. Check with `fit_naive_bayes`.
#
# #### Solution
#
# With 1 added, A gets $\log\frac{11/21{,}000}{991/119{,}000}$ and B gets $\log\frac{1/21{,}000}{2/119{,}000}$. In the code, a third word holds the rest of the text.

# %%
from scipy import sparse

counts = np.zeros((2, 20_000))
counts[:, :3] = [[10, 0, 990], [990, 1, 98_009]]
for added in (1, 0.01):
    binary = fit_naive_bayes(sparse.csr_array(counts), np.array([[True], [False]]), True, added)
    weights, _ = binary.linear()
    print(f"adding {added}: A {weights[0, 0]:+.2f}, B {weights[1, 0]:+.2f}")

# %% [markdown]
# Under Laplace smoothing the neutral word is strong evidence against the category, and the word that was only ever seen outside it is evidence in favour. Lighter smoothing brings both close to zero.
#
# ### Exercise: Better vectors, or a longer list?
#
# Run `cltc run 06_clnb -p corpora news -p vectors trained`, which replaces the pretrained vectors by the poor ones of [chapter 2](02_embeddings.ipynb). Predict first which curves of [the figure](#clnb-macro) will move. Why should you not choose $k$ from this chapter's table of variants?
#
# #### Solution
#
# Every extended curve rests on the vectors, and should fall towards DictOnly or below it. MonoTrain and Untranslated read neither vectors nor the dictionary, so they stay. DictOnly moves a little, because our dictionary holds only pairs with vectors.
#
# The table shows test scores, so a $k$ chosen from it would flatter the method. Choose it in a rehearsal, with [`choose`](../book/api.md#cltc_lib.evaluation.selection.choose).
