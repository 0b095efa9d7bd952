# %% [markdown]
# # Two rivals: a mixture model and a shared space
#
# CLNB translates a word in the same way whatever the document is about, and it commits us to Naive Bayes. [Xu et al. (2016)](../book/references.md#xu2016) compare it with two methods that each drop one of those limits. The cross-lingual mixture model (CLMM) learns translations that depend on the class. Dimension reduction (DR) puts the documents of both languages in one vector space, where any classifier will do.
#
# The paper reports that CLNB is as good as CLMM and hundreds of times faster, and that on Reuters it is much better than DR. This chapter builds both rivals and checks. It follows on from [chapter 6](06_clnb.ipynb), and uses the map of [chapter 3](03_ridgereg.ipynb). It helps to have met the expectation-maximisation ([EM](../book/glossary.md#em)) algorithm.

# %% [markdown] tags=["slide-only"]
# ## Two rivals of CLNB
#
# - CLNB translates a word in the same way in every class, and it must be Naive Bayes.
# - The mixture model, CLMM, lets each class $c$ have its own table, $\theta_{stc} = P(t \mid s, c)$: *bank* is *banque* in finance and *rive* in nature.
# - Dimension reduction, DR, sums a document's word vectors in a space that both languages share, and trains any classifier there.
# - Xu et al. report that CLNB matches the first, far faster, and beats the second.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["es"]  # choices: es,fr,de,zh; paper: es,fr,de,zh
# The corpora. A folder that holds Reuters' RCV1 and RCV2 may stand among them.
corpora = ["news", "esco"]  # choices: news,debian-tags,esco; or: path; paper: news,debian-tags,esco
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

chapter = Chapter("07_clmm_dr", globals())

# %% [markdown]
# ## One word, two senses
#
# English *bank* is *banque* in a story about money and *rive* in a story about rivers. Take a model in which *bank* is equally common in both classes, a dictionary that lists both senses, and two French documents without labels.

# %%
from cltc_lib.classifiers.naive_bayes import NaiveBayes
from cltc_lib.corpus import Corpus, count
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.clnb import source_model, translate, translation_table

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
# CLMM [(Shi et al., 2010)](../book/references.md#shi2010) gives each class its own translation probabilities $\theta_{stc} = P(t \mid s, c)$, which may be non-zero only for pairs in the dictionary. The English model stays fixed, and $\theta$ is chosen to make the unlabelled documents likely. Its log-likelihood, the paper's eq. 23, sums over every English document $x' = (s_1, \dots, s_m)$ from which $x = (t_1, \dots, t_m)$ could have come:
#
# $$
# \begin{gathered}
# \ell(\theta) = \sum_x \log \sum_c P(c)\, P(x \mid c), \\
# P(x \mid c) = \sum_{x'} \prod_{i=1}^m \theta_{s_i t_i c}\, P(s_i \mid c).
# \end{gathered}
# \tag{7.1}
# $$
#
# If each word has two possible sources, a document of 100 words has $2^{100}$ of those. But each position chooses its source word independently, so the sum of products is a product of sums:
#
# $$
# \begin{aligned}
# P(x \mid c) &= \prod_t P(t \mid c)^{x_t}, \\
# P(t \mid c) &= \sum_s \theta_{stc}\, P(s \mid c).
# \end{aligned}
# \tag{7.2}
# $$
#
# This is Naive Bayes again. Once $\theta$ is known, $P(t \mid c)$ can be stored, and CLMM predicts exactly as CLNB does.

# %% [markdown] tags=["slide"]
# Two things are hidden in the unlabelled text: each document's class, and each word's source. EM alternates between guessing them and counting. The E step classifies the unlabelled documents with the present model, and counts how often each word is expected in each class, $R_{tc}$. The M step shares that count among the word's possible sources, and renormalises over $t$:
#
# $$
# \begin{aligned}
# R_{tc} &= \sum_x x_t\, P(c \mid x), \\
# \theta_{stc} &\leftarrow \frac{\theta_{stc}\, R_{tc} / P(t \mid c)}{\sum_{t'} \theta_{st'c}\, R_{t'c} / P(t' \mid c)}.
# \end{aligned}
# \tag{7.3}
# $$

# %% [markdown]
# We start from CLNB's table, $\theta_{stc} = T_{st}$, and watch the word *banque*.

# %%
from itertools import islice, product

from cltc_lib.transfer.clmm import em_steps, log_likelihood, posterior

chapter.source(posterior)
models = list(islice(em_steps(english, table, unlabelled), 5))
trace = pd.DataFrame([model.likelihood[0] for model in models], columns=classes)
trace["log-likelihood"] = [log_likelihood(model, unlabelled) for model in models]
chapter.show(trace.rename(index="Step {}".format), "P(banque | c) and the objective, step by step.")

# %% [markdown]
# Follow the first step by hand. *Argent* makes the first document finance with probability 0.8, and *fleuve* makes the second finance with probability 0.2. So finance expects *banque* 0.8 times and *rive* 0.2 times, and gives *banque* four fifths of the 0.5 that *bank* has. Later steps sharpen this, and the likelihood never falls.
#
# Notice what EM cannot do. *Money* has one translation, so nothing about it can change, and a word outside the dictionary stays unread. CLMM chooses among senses; it does not add words.
#
# `fit_clmm(task)` runs this on the task's unlabelled text. With many labels, each category has its own mixture of two classes. EM is rewarded for explaining the text, and not for finding our categories, so more steps need not be better. The paper does not say when to stop.

# %% [markdown] tags=["slide-only"]
# ## Documents as vectors
#
# DR maps the English word vectors into the target's space by RidgeReg. A document in either language is then a weighted sum of its words' vectors:
#
# $$
# v(x) = \sum_w x_w\, \mathrm{idf}(w)\, e_w.
# $$
#
# A perceptron that is trained on English sums can be applied to foreign ones as it is.

# %% [markdown]
# ## Documents as vectors
#
# DR [(Klementiev et al., 2012)](../book/references.md#klementiev2012) does without translation tables. RidgeReg's map $W$ carries English word vectors into the target language's space. A document in either language is then a weighted sum of its words' vectors $e_w$, each of which has unit length:
#
# $$
# v(x) = \sum_w x_w\, \mathrm{idf}(w)\, e_w.
# \tag{7.4}
# $$
#
# The inverse document frequency $\mathrm{idf}(w)$ is larger for rarer words, and each language has its own. A classifier trained on English sums can be applied to foreign ones as it is.
#
# The paper's classifier is the *averaged perceptron*. It visits the training documents in random order, in several passes, or *epochs*. Whenever it puts one on the wrong side, it adds that document's vector to its weights, or subtracts it for a negative example. The answer is the mean of the weights over all visits, which is far steadier than their last value.
#
# In this made-up example the French vectors are the English ones turned through a right angle, and the dictionary has neither of the words that we classify.

# %%
from cltc_lib.transfer.dr import fit_dr, weighted_vectors
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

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

# %% [markdown]
# ## The rivals, side by side
#
# We use the corpora and runs of [chapter 6](06_clnb.ipynb), and the whole dictionary, as the paper's table 6 does. EM reads the half of the target documents that is not tested, without their labels.
#
# The paper leaves three settings open: the steps of EM, the perceptron's epochs, and the cost $C$ of the support-vector machine (SVM) that a footnote tries in the perceptron's place. Chapter 6's rehearsal in English chooses them, as it chose the smoothing.

# %%
from cltc_book.chapters.xu_benchmarks import SCARCE, Study

study = Study(corpora, languages, vectors, repeats, seed, own=chapter.own_data)
with_settings = ["CLMM", "DR.RidgeReg", "DR.RidgeReg, svm"]
lacks_debian = chapter.scale == "quick" and chapter.is_books()  # Then show the stored table.
chosen = chapter.table("settings", study.chosen, with_settings, when=not lacks_debian)
chapter.show(chosen, "The settings that the rehearsal chose.", 2)

# %% [markdown]
# EM may take 1, 2, 4 or 8 steps, and on every corpus the rehearsal chose 1. With none, CLMM would be DictOnly, which stands beside it below. The perceptron may take up to 40 epochs. It takes them all, so more might help DR a little.
#
# CLMM runs as published. Two variants of it are ours: *CLMM.RidgeReg* starts from the extended dictionary, as in the paper's footnote 7, and *floor* spreads a little probability over all target words, so that a word seen once cannot decide a document alone.

# %%
methods = ["CLNB.RidgeReg", "CLNB.TransLP", "DictOnly", "CLMM", "DR.RidgeReg"]
variants = ["CLMM.RidgeReg", "CLMM, floor", "DR.RidgeReg, svm"]
runs = chapter.experiment("rivals", study.compare, methods + variants)
macro = select(runs, metric="macro_f1")

# %% tags=["hide-input", "slide"]
bars = {"x": "series", "hue": "series", "panels": "dataset", "xlabel": "Macro-F1"}
chapter.figure(
    charts.bars(charts.over_languages(macro), **bars),
    "clmm-rivals",
    caption=f"CLNB and its rivals, with the whole dictionary. Error bars: one standard deviation over the runs. {scope(macro)}",
    alt="Bars of macro-F1 for CLNB, DictOnly, CLMM, DR and their variants, in a panel for each corpus.",
)

# %% [markdown]
# Averaged over the corpora of [the figure](#clmm-rivals), CLNB.RidgeReg leads with 45 [points](../book/glossary.md#point) of [macro-F1](../book/glossary.md#macro-f1), and DR is the better rival, with 41. Both read words that the dictionary lacks. DR is level with CLNB on the news and far behind on Debian, because a sum of vectors keeps a document's broad subject and blurs the single word that marks a rare category. The SVM does not improve on the perceptron.
#
# CLMM, at 27, is *worse* than the DictOnly from which it starts, at 34. EM has only a few hundred unlabelled articles of the news to learn from. A word that it does not meet in a class becomes all but impossible there, and one such word then overrules a whole article. Our floor prevents that, and lifts CLMM to 36, mostly by its gain on the news. If CLMM is far below its variant with a floor on your own data, suspect the same cause.
#
# Here is the paper's own comparison.

# %% tags=["hide-input"]
from cltc_book.reported import xu

reported = xu.full_dictionary_scores()
reported["corpus"] = np.where(reported["language"] == "uz", "Uzbek", "Reuters")
paper = charts.points(reported, index="method", columns=["corpus", "metric"])
chapter.show(paper, "Table 6 of Xu et al. (2016), with Reuters averaged over four languages.", 1)

# %% [markdown]
# The paper's scores are on other data, so compare only the order. CLNB leads there too, but its rivals change places: CLMM is close behind, perhaps because Reuters gave it dozens of times as many unlabelled documents as our news does, and DR is last. Uzbek was an easy task of two classes, on which DR drew level. These are our languages with few resources.

# %%
scarce = Study(list(SCARCE), languages, vectors, repeats, seed)
poor = chapter.costly("scarce", scarce.compare, methods, when=not chapter.own_data)
if len(poor):
    scores = charts.points(select(poor, metric="macro_f1"), index="method", columns="dataset")
    chapter.show(scores, f"Macro-F1 in the languages that really lack resources. {scope(poor)}", 1)

# %% [markdown]
# With vectors from so little text, CLNB is hardly better than DictOnly. DR, which has nothing but the vectors, holds up only where whole articles average out their noise.

# %% [markdown]
# ## Is CLMM slow?
#
# The paper says that CLMM's prediction takes time in proportion to the size of the dictionary, because it sums over a word's sources afresh for every document. By [(7.2)](#equation-7.2), those sums can be stored, and the library stores them. We time both ways, and judge the claim on the paper's.

# %%
from dataclasses import replace
from time import process_time
from timeit import repeat

from cltc_lib.evaluation.outcome import Outcome


def seconds(outcome: Outcome) -> float:
    """The fastest of three times to classify the test documents, counting their words included."""
    tokens = outcome.test.tokens
    return min(
        repeat(lambda: outcome.scorer.scores(list(tokens)), timer=process_time, number=1, repeat=3)
    )


def seconds_with_nothing_stored(outcome: Outcome) -> float:
    """The time if the sums were made anew for each document. Only the first is timed."""
    _, model = source_model(outcome.task)
    links = outcome.scorer.dictionary
    document = count(outcome.test.tokens[:1], links.target)

    def classify_one() -> np.ndarray:
        return translate(model, links.weights).scores(document)

    return min(repeat(classify_one, timer=process_time, number=1, repeat=3)) * len(outcome.test)


# %%
from cltc_book.names import in_words

clocks = {"seconds": seconds, "seconds, nothing stored": seconds_with_nothing_stored}
in_every_corpus = [code for code in languages if code != "zh"]  # ESCO has no Chinese.
first = replace(study, languages=in_every_corpus[:1] or languages)
timed = ["CLNB.RidgeReg, timed", "CLMM, timed"]
times = select(
    chapter.experiment("times", first.compare, timed, measures=clocks), metric=list(clocks)
)
clocked = times.pivot_table("value", ["metric", "method"], "dataset", sort=False)
chapter.show(in_words(clocked), f"Seconds to classify a test set. {scope(times)}", 4)

# %% [markdown]
# With its sums stored, CLMM is as fast as CLNB, for it is the same kind of table. With nothing stored it takes about 2 times as long on the news, and about 120 times as long on ESCO. The ratio grows with the number of categories, since each has sums of its own, and shrinks with the length of the documents, which both must read. CLNB would be slower still if it stored nothing, so the paper's gap lies in the implementation, and not in the model.

# %% [markdown]
# ## The paper's claims

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# CLNB is indeed at least as good as CLMM. Its two best versions lead by 17.5 points on average. The margin flatters it, since our floor would close most of the gap on the news, though not with many categories. CLNB also beats DR, by far less than on Reuters, and not at all on the news. The claim on speed fails on the news, which has five categories. It is about right on ESCO, which has about as many as Reuters, though the interval there reaches below a hundredfold. The footnote that extension harms CLMM is contradicted, if only just.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - CLMM is CLNB with a table for each class. It can only choose among the translations that it is given, and it needs much unlabelled text, or a floor.
# - DR needs no table at all, but rests wholly on the vectors. It suits a few broad classes.
# - With many categories, translating the model through an extended dictionary beats both.
# - A sum over all translations of a document is a product of small sums, so CLMM need not be slow.

# %% [markdown]
# ## Exercises
#
# ### Exercise: Check the factorisation
#
# For the two French documents of the first example, compute [(7.1)](#equation-7.1) at step 0 by listing every pair of English words. Compare it with the first row of the trace. How many terms would a document of 20 words need?
#
# #### Solution
#
# There are $3^2$ English documents for each class, most of them with probability zero. Twenty words would need $3^{20}$, more than three billion, where [(7.2)](#equation-7.2) needs 20 sums of three terms.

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
# ### Exercise: EM without θ
#
# Suppose that an extended dictionary has 100,000 pairs. With 140 categories and their complements, $\theta$ has 28 million entries. Show from [(7.3)](#equation-7.3) that after any number of steps $\theta_{stc} = T_{st}\, a_{tc} / \sum_{t'} T_{st'}\, a_{t'c}$ for some matrix $a$. Write one step with matrix products alone, and check it on the first example.
#
# #### Solution
#
# It holds at the start, with $a = 1$. If it holds now, the denominator of $\theta$ does not depend on $t$, so it cancels in [(7.3)](#equation-7.3), and the form holds again with $a_{tc} \leftarrow a_{tc} R_{tc} / P(t \mid c)$. Putting it into [(7.2)](#equation-7.2) gives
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
# ### Exercise: Who needs the vectors most?
#
# The vectors that [chapter 2](02_embeddings.ipynb) trains are much worse than pretrained ones. Rank DictOnly, CLMM, CLNB.RidgeReg and DR by how much you expect each to lose, then compare `cltc run 07_clmm_dr -p corpora news -p vectors trained` with this page. Why might DictOnly change at all?
#
# #### Solution
#
# DR depends on the vectors for every word, even those in the dictionary. CLNB.RidgeReg keeps the given entries, and uses vectors only to add to them. CLMM and DictOnly use none.
#
# They can still change, because the "whole" dictionary is defined as the pairs whose words both have a vector ([chapter 1](01_data.ipynb)). Vectors trained on software documentation select other pairs, and perhaps more useful ones. So compare each method with the DictOnly of its own run.
