# %% [markdown]
# # An hour with a speaker
#
# Most projects can borrow someone who reads the target language, though not for long. Should that person translate words or label documents? Which documents? And how can a few labels tell you what to believe about the thousands that nobody will read?
#
# [Koster (2003)](../book/references.md#koster2003) ends his paper by proposing to improve a translated classifier with a few checked documents. This chapter measures the tool's way of doing so, with [Adaptive](../book/glossary.md#adaptive) and one label a document; [chapter 14](14_relief.ipynb) has several. No person took part: **the true labels play the speaker**, who therefore never errs or tires.

# %% [markdown] tags=["slide-only"]
# ### The problem
#
# - We have a translated classifier, and one hour with someone who reads the language.
# - Which documents should they label, and how do a few answers correct the model?
# - Would translating words be a better use of the hour?
# - In the experiments the true labels play the speaker, who never errs.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# The languages to run. With your own files, the code of their language.
languages = ["ewe"]  # choices: hau,lin,orm,run,yor,bam,ewe,grn,sag,tso
# Whether to run all ten languages and the tweets, and not only those above.
everything = False  # paper: true
# Rounds of ten questions.
rounds = 5  # min: 1
# The assumed time to label one article, or one of your own documents.
seconds_an_article = 60  # min: 1; max: 600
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
from functools import cache

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import asking
from cltc_book.chapters.panel import Panel, scope
from cltc_book.chapters.speaker import Round, speaker
from cltc_book.plotting import charts
from cltc_lib import Benchmark, compare
from cltc_lib.evaluation.results import select
from cltc_lib.model.learning import fit_shift

chapter = Chapter("13_speaker", globals())

# %% [markdown] tags=["slide"]
# ## Learning from a few answers
#
# Fifty labels are too few to learn the classes from, but enough to learn *where the model is wrong*. So the tool keeps the model's score $f_c(x)$ for document $x$ and class $c$, and fits only a correction:
#
# $$
# P(c \mid x) \propto e^{\,f_c(x) + w_c^\top z(x) + b_c}.
# \tag{13.1}
# $$
#
# The vector $z(x)$ places the document among the main themes of the unlabelled text. A [prior](../book/glossary.md#prior) holds $w_c$ and $b_c$ near zero, so the scores move only as far as the answers demand.

# %% [markdown]
# This is [logistic regression](../book/glossary.md#logistic-regression) that starts from the model's scores. The themes are found by latent semantic analysis [(Deerwester et al., 1990)](../book/references.md#deerwester1990): they are the directions in which the documents' [tf-idf](../book/glossary.md#tf-idf) vectors vary most.
#
# Take a model that favours the first of two classes for four documents. Two are about one theme and two about another. The speaker says that the first document belongs to the *second* class.

# %% tags=["slide"]
scores = np.tile([1.0, 0.0], (4, 1))
themes = 3 * np.array([[1.0, 0.0], [0.9, 0.1], [0.1, 0.9], [0.0, 1.0]])
shift = fit_shift(scores[:1], themes[:1], truth=np.array([[False, True]]))

odds = {"before": np.exp(scores), "after": np.exp(scores + themes @ shift)}
second = pd.DataFrame({when: x[:, 1] / x.sum(axis=1) for when, x in odds.items()})
second.index = ["the answered one", "its neighbour", "a distant one", "an unrelated one"]
chapter.show(second, "The probability of a class, when a speaker gives it to one document.", 2)

# %% [markdown]
# One answer turns its neighbour too, and leaves the unrelated document as it was. Adaptive also uses the answers itself: during [self-training](../book/glossary.md#self-training) it holds the answered documents at their labels, as label propagation does [(Zhu et al., 2003)](../book/references.md#zhu2003). A speaker may answer `none`, for a document that fits no class, and that becomes one more $c$ in [(13.1)](#equation-13.1).

# %% [markdown] tags=["slide"]
# ## Which documents to ask about
#
# A good question is one that the model doubts, that resembles many other doubtful documents, and that differs from the questions before it. `cltc ask` repeatedly takes the document $i$ with the largest
#
# $$
# \sqrt{u_i}\,\sum_j u_j \max(0,\, s_{ij} - m_j).
# \tag{13.2}
# $$
#
# The doubt $u_i$ is one less the gap between the two highest probabilities. The likeness of two documents' themes is $s_{ij}$, and $m_j$ is the likeness of $j$ to the nearest document already chosen.

# %% [markdown]
# Letting a model choose its questions is called [active learning](../book/glossary.md#active-learning) [(Settles and Craven, 2008)](../book/references.md#settles2008). To test it, we start from the whole [word list](../book/glossary.md#word-list) and train again after every ten answers. There are two controls: questions drawn at random, and a classifier that learns from the answers alone. The speaker is never asked about a test document.

# %% [markdown]
# We use MasakhaNEWS **articles** in five languages and SIB-200 **sentences** in five. Unlike chapters 11 and 12, we leave in the classes that only one language has, as in practice. Some articles are about religion, which the English side lacks, so their right answer is `none`. That, and the choice of languages, is why the accuracy with no answers is not the one in those chapters.

# %%
every = {
    "masakhanews": ["hau", "lin", "orm", "run", "yor"],
    "sib200": ["bam", "ewe", "grn", "sag", "tso"],
}
panel = Panel(chapter, every, languages, everything)


@cache
def benchmark(dataset: str, language: str) -> Benchmark:
    loaded = panel.load(dataset, language, every_class=True)
    return asking.with_speaker(loaded, loaded.divided(seed))


# %%
def answering(dataset: str, language: str) -> pd.DataFrame:
    data, ten, methods = benchmark(dataset, language), Round(labels=10), {}
    for done in range(rounds + 1):
        methods[f"Adaptive, {10 * done} chosen questions"] = speaker([ten] * done)
    for done in range(1, rounds + 1):
        methods[f"Answers alone, {10 * done} answers alone"] = speaker([ten] * done, alone=True)
    for done in sorted({0, rounds // 2, rounds}):
        drawn = [Round(labels=10 * done, random=True)] if done else []
        methods[f"Adaptive, {10 * done} random questions"] = speaker(drawn)
    return compare(methods, data, seed=seed, measures=asking.measures())


answers = asking.along(panel.run("answers", answering))

# %% tags=["hide-input", "slide"]
curve = select(answers, metric="accuracy")
axes = {"x": "x", "hue": "plan", "panels": "texts", "ylabel": "Accuracy, %", "sharey": False}
bands = "Bands: one standard deviation, with the differences between languages taken out."
chapter.figure(
    charts.curves(asking.levelled(curve), xlabel="Answers", **axes),
    "speaker-answers",
    caption=f"Accuracy against the number of answers. {bands} {scope(curve)}",
    alt="Accuracy curves for chosen questions, random questions and the answers alone.",
)

# %% [markdown]
# On the articles of [the figure](#speaker-answers), 50 chosen answers lift accuracy from 73% to 87%, and random ones to 84%. Articles fall into a few clear themes, so one answer corrects many of them. For the same reason the answers alone reach 84%, and the English side is soon worth little.
#
# Sentences are another matter. They resemble each other so little that the answers only take them from 70% to 71%, and the first ten cost 3 points. Here the translated model is what counts, for the answers alone give 35%.

# %% [markdown] tags=["slide"]
# ## When the shares are wrong
#
# Adaptive estimates how common each class is. Without labels, a class that translation favours looks just like a class that is common, and only a speaker can tell the two apart. Do ten or twenty answers suffice? We try collections in which one class dominates, or only one or two classes occur. We add tweets, whose sentiment the word lists carry badly.

# %% [markdown]
# Each language gives two collections of each uneven kind, made as in [chapter 11](11_adaptive_tested.ipynb). The tweets are AfriSenti's development sets, half for questions and half for scoring. Beside the accuracy we measure the *error of the shares*: the least share of the documents that would have to change class for every class's count to be right.


# %%
def repairing(dataset: str, language: str) -> pd.DataFrame:
    if dataset == "afrisenti":
        data = [asking.halved(panel.load(dataset, language, split="dev"), seed)]
    else:
        data = asking.uneven_collections(panel.load(dataset, language), seed)
    few = {f"Adaptive, {10 * n} answers": speaker([Round(labels=10)] * n) for n in range(3)}
    return compare(few, data, seed=seed, measures={"share error": asking.misplaced})


tweets = {"afrisenti": ["ary", "orm", "pcm", "twi"]}
with_tweets = Panel(chapter, every | tweets, languages, everything)
repairs = with_tweets.run("shares", repairing, when=not chapter.own_data)

# %% tags=["hide-input", "slide"]
if len(repairs):
    shown = select(asking.along(repairs), metric=["accuracy", "share error"])
    each = shown.pivot_table("value", ["texts", "language", "plan", "run"], ["metric", "x"])
    table = each.groupby("texts").mean()
    table.loc["The worst fifth"] = each.nlargest(max(len(each) // 5, 1), ("share error", 0)).mean()
    table = table.rename(columns={"accuracy": "Accuracy", "share error": "Error of the shares"})
    caption = f"Per cent, after 0, 10 and 20 answers. The last row has the collections whose shares began furthest out. {scope(shown)}"
    chapter.show(table, caption, digits=0)

# %% [markdown]
# Ten answers repair much of the damage. In the worst collections, the error of the shares falls from 50% to 7%. A wrong share is one mistake that is repeated in hundreds of documents, so a few answers expose it. The tweets' shares are no better after ten answers, since their trouble is not only the shares: the model cannot tell their classes apart.

# %% [markdown] tags=["slide"]
# ## Words or labels?
#
# Now start with no word list at all, as `--dictionary none` does. The speaker can translate the words that `cltc suggest` proposes, label the documents that `cltc ask` proposes, or do whichever `cltc train` last advised. The costs are **assumed, not measured**: 15 seconds for a word, 40 for a sentence, and by default 60 for an article.

# %% [markdown]
# The advice is a rule: words, if the documents are short and ten or more of the classes' names and best words lack a translation; otherwise labels. The word list plays the translator. A word that it lacks costs its time and yields nothing, so words do worse here than in [chapter 12](12_hundred_words.ipynb), where such words were free.


# %%
def spending(dataset: str, language: str) -> pd.DataFrame:
    seconds_a_label = 40 if dataset == "sib200" else seconds_an_article
    marks, methods = [0, 10, 30, 60], {}
    for plan in "words", "labels", "advice":
        steps = []
        for seconds in 60 * np.diff(marks):
            labels = 0 if plan == "words" else int(seconds / seconds_a_label)
            words = 0 if plan == "labels" else int(seconds / 15)
            steps.append(Round(labels, words, advised=plan == "advice"))
        for done, mark in enumerate(marks):
            methods[f"Adaptive, {mark} minutes of {plan}"] = speaker(steps[:done], word_list=False)
    return select(compare(methods, benchmark(dataset, language), seed=seed), metric="accuracy")


hour = asking.along(panel.run("minutes", spending))

# %% tags=["hide-input", "slide"]
chapter.figure(
    charts.curves(asking.levelled(hour), xlabel="The speaker's minutes", **axes),
    "speaker-minutes",
    caption=f"Accuracy against the speaker's time, starting with no word list. The curve of advice hides any that it follows. {bands} {scope(hour)}",
    alt="Accuracy curves for time spent on words, on labels and as advised.",
)

# %% [markdown]
# The answer in [the figure](#speaker-minutes) depends on the length of the documents. Articles share so many names with English that words add nothing, while labels add much. On sentences the two are within a point of each other for half an hour. After the whole hour words lead by 3 points, because a word reaches every sentence that holds it, and a label little beyond its own. The tool's advice does at least as well as the better curve in both.

# %% [markdown] tags=["slide"]
# ## How many documents are about what?
#
# Counting a model's labels counts its mistakes too, and they do not cancel. An [audit sample](../book/glossary.md#audit-sample), drawn at random and kept out of training, corrects the counted share $\hat q_c$ of class $c$:
#
# $$
# \hat p_c = \hat q_c\, u_c + (1 - \hat q_c)\, v_c .
# \tag{13.3}
# $$
#
# Here $u_c$ is the share that truly belongs to $c$ among the sampled documents that the model gave it, and $v_c$ is the same among the others.

# %% [markdown]
# Each of the two rates gets an exact binomial [interval](../book/glossary.md#interval), so a rare class that the sample misses is not taken to be absent. As in prediction-powered inference [(Angelopoulos et al., 2023)](../book/references.md#angelopoulos2023), the result is sound however bad the model is, and a better model makes it narrower. The questions of [(13.2)](#equation-13.2) cannot serve as an audit, because they were chosen for being hard.
#
# `cltc ask --random` draws a new sample each time that it is run. The sample is one of documents, so a text that has many copies may be drawn several times, and its answer counts each time. A row that the speaker skips may be a hard one, so the intervals widen to allow for any answer to it.
#
# The first experiment also drew 200 audits of 50 documents from each test set. The errors below are those of the worst class.

# %% tags=["hide-input", "slide"]
headings = {
    "counted error": "Error of the count",
    "audited error": "Error after an audit",
    "width": "Width of the interval",
    "held": "Intervals that hold the truth",
}
ends = [0, answers["x"].max()]
audits = select(answers, metric=list(headings), plan="chosen questions", x=ends)
table = audits.pivot_table("value", ["texts", "x"], "metric")[list(headings)]
table = table.rename(columns=headings).rename(index="{} answers".format, level="x")
chapter.show(table, f"Class shares with an audit of 50, in per cent. {scope(audits)}", digits=0)

# %% [markdown]
# Before any answers, a plain count for the worst class is 14 points out on articles, and 10 on sentences. An audit of fifty brings that to about five, whatever the model. Its intervals are wide and cautious, and hold the truth more often than the 95% that they promise. (If your own test set has 50 documents or fewer, the audit reads all of it, and no error is left.)

# %% [markdown]
# ## Is the word list any good?
#
# One check needs no speaker. If a list is right, common target words have common translations, and target words that occur together have translations that point to the same classes. `cltc train` measures both, and compares the list with 199 shuffles of itself. The list *agrees* if it leads them clearly, and is *doubted* if a right list of its size would have led by more. Otherwise the tool says that it *cannot tell*.
#
# We give the check each language's list, and three copies whose translations were shuffled, as happens when one column of a spreadsheet is sorted alone.


# %%
def checking(dataset: str, language: str) -> pd.DataFrame:
    return asking.list_checks(benchmark(dataset, language), seed)


verdicts = panel.run("lists", checking)
counts = verdicts.pivot_table("value", "variant", "metric", aggfunc="sum").astype(int)
chapter.show(counts, f"How many word lists get each verdict. {scope(verdicts)}")

# %% [markdown]
# The check makes no mistake here, even on sixty documents. These lists have thousands of pairs, though. With a short list it more often says that it cannot tell, and a list whose rows have only slipped by one can pass, since neighbours in the alphabet are often related.

# %% [markdown]
# ## Limits
#
# A real speaker makes mistakes, and may draw the borders of the classes elsewhere, so expect smaller gains. The tool's settings were chosen on development data, and each language has one run.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Use a speaker's labels to correct the model, in rounds. They are worth more that way than alone, and far more for short texts.
# - The first ten or twenty answers repair class shares that are far out.
# - With no word list, label long documents, but start with words for short ones.
# - Keep part of the hour for a random sample. Nothing else measures the accuracy or the shares.

# %% [markdown]
# ## Exercises
#
# ### Exercise: When is the model worth having?
#
# A class has the share $p = 0.3$. The model misses a share $a$ of all documents that belong to it, and wrongly gives it a share $b$. Find the variance of [(13.3)](#equation-13.3) in a large collection. For $a = b$, when is it less than that of the audit sample alone?
#
# #### Solution
#
# The model gives the class to a share $q = p - a + b$, so $u = 1 - b/q$ and $v = a/(1 - q)$. About $nq$ of the sampled documents measure $u$ and the others $v$, so the variance is $\big(q\,u(1 - u) + (1 - q)\,v(1 - v)\big)/n$. The sample alone has $p(1 - p)/n = 0.21/n$, which is more by $q(1 - q)(u - v)^2/n$. So the model helps unless $u = v$, which for $a = b$ means $a = 0.21$: its labels then say nothing of the truth.
#
# ### Exercise: Skimming
#
# A speaker who reads only the headline might label an article in 15 seconds. Run the chapter with `-p languages lin -p seconds_an_article 15`. What does the simulation leave out, in the labels' favour?
#
# #### Solution
#
# The curve of labels is squeezed to a quarter of its width, and that of words is unchanged. But the simulated speaker stays as accurate as before, where a real one who skims errs most on the unclear documents, which are the ones that [(13.2)](#equation-13.2) picks.
