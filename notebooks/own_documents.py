# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Classifying your own documents
#
# You have labelled documents in one language, a pile of documents in another, and an hour of a
# bilingual colleague's time. How do you get from those files to labels, and how do you know whether
# to believe them?
#
# This chapter is that workflow, and it needs none of the others. It runs offline on a small built-in
# example: model-written sentences about food, health, money and sport, in English and in Spanish.
# Every path is a parameter, so the same notebook makes a report on your own files:
#
# ```console
# $ cltc run own_documents -p labelled news.csv -p dictionary words.xlsx \
#     -p unlabelled habari.txt -p language sw -p source_vectors auto \
#     -p output labels.xlsx --output report.ipynb
# ```
#
# Each step also names the command that does the same from a shell. `cltc example DIR` gives you the
# files to try them on.

# %% tags=["parameters"]
# Labelled source-language documents. Empty takes the example's English.
labelled = ""  # or: path
# Source words and their translations. Empty takes the example's list.
dictionary = ""  # or: path
# Target-language documents to classify. If labelled, unlabelled and test are all empty, the example's Spanish.
unlabelled = ""  # or: path
# Labelled target-language documents, used only for scoring. Optional.
test = ""  # or: path
# A sheet from cltc ask that a speaker has filled in. Optional.
answers = ""  # or: path
# A filled sheet from cltc ask --random. Optional.
audit = ""  # or: path
# ISO 639 code of the target language.
language = "es"
# ISO 639 code of the source language.
source_language = "en"
# Any method that cltc train takes.
method = "Adaptive"
# Source-language vectors: none, auto (the installed ones, if any), or a file.
source_vectors = "none"  # choices: none,auto; or: path
# The column of texts in your tables, if it is not called text.
text_column = ""
# The column of labels, if it is not called label.
label_column = ""
# The encoding of your files.
encoding = "utf-8"
# A .tsv, .csv or .xlsx file to write the labels to. Empty writes none.
output = ""
# An .html file to write the report to. Empty writes none.
page = ""
# A file to keep the model in. Empty keeps none.
model = ""
# Shares of the dictionary to try.
fractions = [0.05, 0.1, 0.25, 0.5, 1.0]  # above: 0; max: 1
# Random samples of each share.
samples = 5  # min: 1
# Seed of every random choice.
seed = 0  # min: 0

# %% tags=["hide-input"]
import tempfile
import textwrap
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import clone

from cltc_book.chapter import Chapter
from cltc_book.plotting import charts
from cltc_lib import Benchmark, CrossLingualClassifier, compare, sheets
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputError, InputWarning, MethodError
from cltc_lib.evaluation.results import mean, select
from cltc_lib.evaluation.splits import Split
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary
from cltc_lib.suggest import suggest
from cltc_lib.transfer.adaptive import Settings, fit_adaptive

chapter = Chapter("own_documents", globals())
warnings.showwarning = lambda message, *_, **__: chapter.notice("Warning", str(message))

# %% tags=["hide-input"]
dataset = "own" if labelled or dictionary or unlabelled or test else "example"
if not (labelled or unlabelled or test):
    unlabelled, test = str(FOLDER / "spanish.tsv"), str(FOLDER / "spanish_labelled.tsv")
    answers, audit = answers or str(FOLDER / "answers.tsv"), audit or str(FOLDER / "audit.tsv")
if not (unlabelled or test):
    raise InputError("give the documents to classify, as the parameter unlabelled")
labelled = labelled or str(FOLDER / "english.tsv")
dictionary = dictionary or str(FOLDER / "words.tsv")
inputs = labelled, dictionary, unlabelled, test, answers, audit, source_vectors
if output:
    sheets.check_sheet(Path(output), *inputs)
for path in (model, page):
    if path:
        sheets.check_output(Path(path), *inputs)

# %% [markdown]
# ## The whole idea, by hand
#
# Take four English documents, two translated words, and the simplest method of the book: Naive Bayes
# carried through the dictionary ({doc}`chapter 6 <06_clnb>`).

# %%
toy = CrossLingualClassifier({"team": "equipo", "bank": "banco"}, method="DictOnly")
with warnings.catch_warnings(action="ignore", category=InputWarning):  # All this is too small.
    toy.fit(
        ["team wins", "team loses", "bank wins", "bank loses"], ["sport", "sport", "money", "money"]
    )

asked = ["el equipo", "equipo, equipo y banco", "equipo y banco", "hola"]
table = pd.DataFrame(toy.predict_proba(asked), index=asked, columns=toy.classes_)
table["known words"] = [each.known_words for each in toy.predictions(asked)]
chapter.show(table, "Class probabilities of four Spanish texts.", digits=2)

# %% [markdown] tags=["slide"]
# With one added to every count, *team* is three times as likely under sport as under money, and *bank*
# the reverse. So each *equipo* multiplies the odds of sport by about three, and each *banco* divides
# them by as much. (Only about three, because the method spreads a little probability over all target
# words.) The last two rows have the same probabilities for different reasons. In one the evidence
# cancels. In the other there is none, and the answer is just the share of each class in the training
# data. That is why every prediction says how many words it knew.
#
# Every method that the tool offers scores in this way. Each known word $t$ of a document $x$ adds a
# contribution $a_{tc}(x)$ to the starting score $b_c$ of class $c$, and the scores become probabilities:
#
# $$
# \begin{aligned}
# f_c(x) &= b_c + \sum_{t \in x} a_{tc}(x), \\
# P(c \mid x) &= \frac{e^{f_c(x)}}{\sum_{c'} e^{f_{c'}(x)}}.
# \end{aligned}
# $$ (own-score)
#
# Methods differ only in how they find the contributions. When a document may have several labels, each
# class is a separate question: it has the probability $1 / (1 + e^{-f_c(x)})$, and is given when that
# passes one half.

# %% [markdown]
# ## 1. Read the files
#
# A corpus is a table with a `text` column and, if it is labelled, a `label` column. A dictionary has the
# source word first and its translation second. {doc}`formats` lists everything that is accepted, and
# `cltc inspect corpus FILE` shows how a file was understood.


# %%
def read(path: str, code: str, has_labels: bool) -> Corpus:
    if not path:
        return Corpus([], language=code)
    columns = {} if path.endswith(".txt") else {"text_column": text_column or None}
    columns["label_column"] = label_column if has_labels and label_column else None
    return read_corpus(path, language=code, labelled=has_labels, encoding=encoding, **columns)


source = read(labelled, source_language, has_labels=True)
target = read(unlabelled, language, has_labels=False)
held_out = read(test, language, has_labels=True)
words = read_dictionary(
    dictionary, source_language=source_language, target_language=language, encoding=encoding
)
source, words, target, held_out

# %% [markdown]
# Check these counts against what you know of your files. A wrong column or delimiter shows here first.
#
# ## 2. Choose the words to translate
#
# A translator's time is best spent on words that are common in one class and rare in the others.
# `suggest` lets the classes take turns in naming their best word, so the list can be cut anywhere. A
# phrase from the text tells the translator which sense is meant. {doc}`Chapter 12 <12_hundred_words>` measures what this choice
# is worth.
#
# ```console
# $ cltc suggest --labelled english.tsv -n 100 --output todo.xlsx
# ```

# %%
sheet = pd.DataFrame(suggest(source, 8))
sheet["translation"] = [
    ", ".join(t for s, t in words.pairs() if s == word) for word in sheet["word"]
]
chapter.show(sheet, "The head of the list, with the translations that the dictionary has.")

# %% [markdown]
# The command leaves the translation column empty. Filled in, even in part, the sheet is the dictionary.
# Ask for the forms that real text uses, several to a cell if need be. With so little labelled text, a word
# such as *with* can look typical of a class; the translator should pass over it.
#
# ## 3. Train
#
# Give training all the target-language text that you have, including the documents that you want
# labelled. It reads no labels there. The default method, Adaptive ({doc}`chapter 11 <11_adaptive_tested>`), learns from
# that text which untranslated words keep company with the translated ones.
#
# ```console
# $ cltc train --labelled english.tsv --dictionary words.tsv --unlabelled spanish.tsv \
#     --language es --model es.cltc
# ```

# %%
classifier = CrossLingualClassifier(words, language=language, source_language=source_language)
classifier.set_params(method=method, source_vectors=source_vectors, random_state=seed)
classifier.fit(source, unlabelled=target)
for line in classifier.report_.splitlines():
    print(textwrap.fill(line, 80, subsequent_indent="    "))

# %% [markdown]
# A short list never covers many of the running words, and it need not. What matters is the last figure
# of the coverage: the share of documents that hold at least one word of the list. Training warns you when
# that is under a half, when text and list are in different alphabets, when a class has hardly any
# examples, and when there is little unlabelled text. The first line says whether the model gives each
# document one label or any number: the labelled text decides, unless you set `multilabel`. The third
# counts the documents that were set aside, since copies and other languages would mislead the method.
#
# No labelled English documents? A sheet of keywords for each class can take their place. If they are
# in the target language, as here, you need no dictionary either.
#
# ```console
# $ cltc train --keywords keywords.tsv --unlabelled spanish.tsv --language es --model keywords.cltc
# ```

# %%
from_keywords = CrossLingualClassifier(language="es", source_vectors=None)
from_keywords.fit(keywords=FOLDER / "keywords.tsv", unlabelled=FOLDER / "spanish.tsv")
from_keywords.predict(["El portero paró el balón.", "Sube la inflación."]).tolist()

# %% [markdown]
# That model gives every document exactly one class. If a document may have several or none, add
# `--multi-label`. The model is then a search: a document gets each class that it holds a keyword of, in
# the same or a close spelling.

# %%
search = CrossLingualClassifier(language="es", multilabel=True)
search.fit(keywords={"sport": ["equipo", "gol"], "money": ["banco", "precio"]})
[each.labels for each in search.predictions(["El banco compra un equipo.", "Hoy llueve."])]

# %% [markdown]
# ## 4. Ask a speaker
#
# If someone who reads the language can spare some minutes, let the model choose what they read. `ask`
# picks documents that it is unsure of and that stand for many others.
#
# ```console
# $ cltc ask es.cltc spanish.tsv -n 10 --output questions.xlsx
# ```

# %%
documents = target if len(target) else held_out
questions = classifier.ask(documents, n=4).reset_index(drop=True)
chapter.show(
    questions.assign(text=questions["text"].str[:120]), "The head of a sheet of questions."
)

# %% [markdown]
# The speaker writes a class in each row, or `none` for a document that fits no class, and you train
# again with the filled sheet. Repeat this a few times, giving all the sheets so far. The example's sheet
# also marks three sentences about the weather as `none`, which makes that a class.
#
# ```console
# $ cltc train --labelled english.tsv --dictionary words.tsv --unlabelled spanish.tsv \
#     --language es --answers answers.tsv --model es.cltc
# ```

# %%
if answers:
    classifier.fit(source, unlabelled=target, answers=answers)
classifier.classes_.tolist()

# %% [markdown]
# The speaker can also translate more words. Given a model and the text, `suggest` asks in both
# directions: for source words that nothing in the text stands for, and for target words that the model
# leans on although nothing translates them. Filled in, the sheet is a second dictionary.
# {doc}`Chapter 13 <13_speaker>` measures what labels and words are each worth.
#
# ```console
# $ cltc suggest --model es.cltc --unlabelled spanish.tsv -n 20 --output next.xlsx
# ```

# %%
chapter.show(classifier.next_words(documents, n=6), "Each row has one word for the speaker to add.")

# %% [markdown]
# ## 5. Predict
#
# What was learnt from the unlabelled text is now fixed. A document gets the same label alone as among a
# million others.
#
# ```console
# $ cltc predict es.cltc spanish.tsv --output labels.xlsx
# ```

# %%
found = classifier.classify(documents)
if output:
    labels = found.drop(columns="text")
    sheets.write_sheet(list(labels), labels.itertuples(index=False), Path(output))

found["text"] = found["text"].str[:120]
ranked = found.sort_values("score", ascending=False)
chapter.show(
    pd.concat([ranked.head(3), ranked.tail(3)]),
    "The three surest predictions and the three least sure.",
    digits=2,
)

# %% [markdown]
# `score` is the probability in {eq}`own-score` of the likeliest class, or 1 for a speaker's own answer.
# Read it as a ranking until step 7 has checked it. `note` marks a label that needs care, such as that of
# a document in another language.
#
# Often you want the documents of one class, likeliest first. They come with their text, and with any
# other columns of your file, such as a place or a date.
#
# ```console
# $ cltc predict es.cltc spanish.tsv --class health --output health.xlsx
# ```

# %%
wanted = classifier.classes_[0]
listed = classifier.classify(documents, only=wanted).head(3)
chapter.show(
    listed.assign(text=listed["text"].str[:120]), f"The likeliest in “{wanted}”.", digits=2
)

# %% [markdown]
# ## 6. See why
#
# Because {eq}`own-score` is a sum over words, an explanation is exact rather than an approximation. A word's
# weight is its contribution to the chosen class, less its mean contribution to the others. You can check
# the translations without knowing the language.
#
# ```console
# $ cltc explain es.cltc spanish.tsv
# ```

# %%
own_scores = found["score"].where(found["score"] < 1, 0)  # A score of 1 is a speaker's answer.
surest = documents.texts[own_scores.idxmax()]
reasons = pd.DataFrame(
    classifier.explain(surest, words=8), columns=["label", "word", "weight", "translations"]
)
reasons["translations"] = reasons["translations"].map(", ".join)
chapter.show(reasons, f"The words that decided “{surest[:120]}”", digits=2)

# %% [markdown]
# A word that is listed with no translation was learnt from the unlabelled text alone. Adaptive also lets
# a word borrow the translations of words that are spelt like it, which catches inflections and makes some
# false friends. A wrong translation is worth acting on: give the word its own entry, and train again.
#
# ## 7. Report, and measure
#
# Nothing so far can tell you the accuracy, since the questions were chosen for being hard. For that, have
# an *audit sample* labelled: documents drawn at random, which you do not train on. `report` turns it into
# one page that you can pass on, with each class's count, its interval, and how many of its true cases the
# model finds. The page quotes no document unless you give `--quote`. If your file has a column such as
# `place`, then `--by place` also counts the classes in each place.
#
# ```console
# $ cltc ask es.cltc spanish.tsv -n 40 --random --output sample.xlsx
# $ cltc report es.cltc spanish.tsv --audit audit.tsv --output report.html
# ```

# %%
facts = classifier.report(documents, audit=audit or None, page=page or None)
shares = pd.DataFrame({"count": facts["counts"], "as counted": facts["counted_shares"]})
shares["share"] = facts["shares"]
if facts["share_intervals"]:
    shares[["low", "high"]] = list(facts["share_intervals"].values())
chapter.show(
    shares, "The share of each class; with an audit, corrected and with a 95% interval.", 2
)
for caution in facts["cautions"]:
    chapter.notice("Caution", caution)
print("The check of the word list:", facts["word_list"])

# %% [markdown]
# The last line needs no labels. In a right list, common words have common translations, and words that
# occur together point to the same classes. The check says whether the list *agrees* with the text in
# this way or is *doubted*, or else that the text is too little to tell.
#
# If you have a file of labelled target documents, `evaluate` scores the model on it. When $n$ random
# documents give an accuracy $p$, its standard error is
#
# $$
# \sqrt{p\,(1 - p) / n}.
# $$ (own-error)
#
# ```console
# $ cltc evaluate es.cltc spanish_labelled.tsv
# ```

# %%
if len(held_out):
    scores = classifier.evaluate(held_out)
    accuracy = scores["accuracy"]
    error = np.sqrt(accuracy * (1 - accuracy) / len(held_out))
    print(f"Accuracy {accuracy:.2f} on {len(held_out):,} documents; standard error {error:.2f}")
    print(f"Always giving the commonest answer: {scores['baseline_accuracy']:.2f}")
    print(f"Mean average precision: {scores['mean_average_precision']:.2f}")
else:
    chapter.notice(
        "Nothing to measure on", "This step needs a labelled file as the parameter test."
    )

# %% [markdown]
# An accuracy means little without the figure beneath it: where most documents have no label, saying so
# every time scores well. *Average precision* judges a class's ranking instead. It is 1 if all of the
# class's documents come first, and about the class's share if the order is random.
#
# Such labels answer two practical questions. First, would more translated words help? Train on random
# parts of the dictionary, without vectors or answers, and see whether the curve is still rising at its end.


# %%
def word_curves() -> pd.DataFrame:
    split = Split(source, held_out.take([]), target, held_out)
    benchmark = Benchmark(dataset, source, held_out, words, splits=[split])
    methods = {
        "Adaptive": partial(fit_adaptive, settings=Settings(english=False)),
        "Adaptive, no self-training": partial(
            fit_adaptive, settings=Settings(english=False, self_training=False)
        ),
        "DictOnly": "DictOnly",
        "Untranslated": "Untranslated",
    }
    try:
        return compare(methods, benchmark, fractions, samples=samples, seed=seed)
    except MethodError as failed:  # A small sample may hold no pair that a method can use.
        chapter.notice("Some runs are missing", str(failed))
        return failed.results


runs = chapter.experiment("curves", word_curves) if len(held_out) else None

# %% tags=["hide-input", "slide"]
left_end = "There are no labelled documents here, so there is no curve."
if runs is not None:
    metric = "accuracy" if "accuracy" in set(runs["metric"]) else "micro_f1"
    scored = select(runs, metric=metric)
    axes = {"xlabel": f"Share of the {len(words):,} pairs", "ylabel": metric.capitalize()}
    chapter.figure(
        charts.curves(scored, hue="series", logx=True, **axes),
        "own-words",
        caption="Scores against the share of the dictionary. Bands: one standard deviation over random samples of its pairs.",
        alt="Curves of accuracy against dictionary size for Adaptive with and without self-training, DictOnly and Untranslated.",
    )
    least = select(scored, fraction=min(fractions))
    left_end = (
        f"At the left of the figure Adaptive reaches {mean(least, series='Adaptive'):.2f}, and "
        f"{mean(least, variant='no self-training'):.2f} if it does not learn from the unlabelled "
        f"text. Untranslated reaches {mean(least, method='Untranslated'):.2f}."
    )
chapter.glue(left_end=left_end)

# %% [markdown]
# {glue:text}`left_end` Untranslated uses no dictionary, only the words that are spelt the same in both
# languages. Those words and near misses such as *inflación* are a start that Adaptive gets for nothing. A
# language further from English needs more pairs.
#
# Second, if a person can check some of the labels, how good are the rest? Keep only the documents with the
# highest scores, and measure the accuracy among them.

# %%
if len(held_out):
    sureness = np.array([each.score for each in classifier.predictions(held_out)])
    usable = [
        i
        for i, labels in enumerate(held_out.labels)
        if labels and not (answers and sureness[i] == 1)
    ]
    order = sorted(usable or range(len(held_out)), key=lambda i: -sureness[i])
    kept = {f"{x:.0%}": order[: int(np.ceil(x * len(order)))] for x in (0.25, 0.5, 0.75, 1)}
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # They were given above.
        right = {share: classifier.score(held_out.take(rows)) for share, rows in kept.items()}
    chapter.show(pd.DataFrame(right, index=["accuracy"]), "Among the surest documents.", digits=2)

# %% [markdown]
# Pick the share whose accuracy your use can bear, and send the remaining documents to a reader.
#
# ## 8. Keep the model
#
# A model is one file. It holds no code and needs neither the training files nor the vectors. Python and the
# commands read the same file, which {doc}`commands` describes.

# %%
with tempfile.TemporaryDirectory() as folder:
    path = Path(model or Path(folder) / "model.cltc")
    classifier.save(path)
    reopened = CrossLingualClassifier.load(path)
    print(f"{path.stat().st_size / 1000:,.0f} kB")
np.array_equal(reopened.predict(documents), classifier.predict(documents))

# %% [markdown]
# The reopened model gives the same labels.

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# The workflow needs labelled text in one language, a short word list and unlabelled text in the other.
# {cite:t}`koster2003` proposed translating only the terms that a classifier relies on, and
# {cite:t}`xu2016` extending a small dictionary; both of their methods are a change of `method` away.
#
# The example's scores say nothing about your data. Its sentences were written to be about one topic each,
# its classes are equal in size, and Spanish shares many spellings with English. {doc}`Chapter 11 <11_adaptive_tested>` has
# the results on real news, and the cases where the method loses. Keep three limits in mind.
#
# - Without an encoder, every method sees a bag of words. That suits topics, and not sentiment, negation or irony.
# - A single-label model says `none` only of subjects that a speaker's answers have shown it.
# - If you change the dictionary or the method after seeing the held-out scores, those scores flatter you.
#   Label a fresh sample for the figure that you report.

# %% [markdown]
# ## Exercises
#
# ```{exercise} How many labels does a comparison need?
# :label: own-sample
# You expect an accuracy near 0.85. Use {eq}`own-error` to find how many documents must be labelled for a
# 95% interval of ±0.05. Why can fewer be enough to tell which of two models is the better?
# ```
#
# ```{solution} own-sample
# :class: dropdown
# The interval is about two standard errors on each side, so $2\sqrt{0.85 \times 0.15 / n} = 0.05$ and
# $n = 204$.
#
# Two models are scored on the *same* documents, and those that both get right, or both get wrong, say nothing
# about the difference. If they disagree on $m$ documents and are equally good, each wins about $m/2$ of them,
# with a standard deviation of $\sqrt{m}/2$. Winning nine of ten disagreements is therefore good evidence,
# even in a sample whose separate intervals overlap.
# ```
#
# ```{exercise} A careless translator
# :label: own-careless
# Shuffle the translations of a third of the pairs, then of all of them, and train again. Does the coverage
# notice? Does the check of the word list? Why might the labels change less than you expect?
# ```
#
# ```{solution-start} own-careless
# :class: dropdown
# ```
# The coverage cannot change, since both columns hold the same words as before. The check doubts only a list
# that is hardly better than a shuffled one, so not one that is two thirds right. The labels can
# survive much of the damage, because shared spellings and the unlabelled text outvote the wrong pairs.


# %%
def careless(share: float) -> dict:
    left, right = np.array(words.pairs()).T
    wrong = np.random.default_rng(seed).permutation(len(words))[: round(share * len(words))]
    right[wrong] = right[np.roll(wrong, 1)]
    other = clone(classifier).set_params(dictionary=list(zip(left, right, strict=True)))
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # The table will say.
        other.fit(source, unlabelled=target)
    said = ["|".join(each.labels) for each in other.predictions(documents)]
    verdict = other.report(documents)["word_list"]
    return {"shuffled": share, "same labels": (found["label"] == said).mean(), "check": verdict}


chapter.show(pd.DataFrame([careless(1 / 3), careless(1.0)]), "Two damaged word lists.", digits=2)

# %% [markdown]
# ```{solution-end}
# ```
