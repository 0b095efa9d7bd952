# %% [markdown]
# # Classifying your own documents
#
# You have a pile of documents in a language that you cannot read, and perhaps some labelled English and
# an hour of a bilingual colleague's time. How do you get from those to labels, and how do you know
# whether to believe them?
#
# This page goes through the job once, on a small built-in example, and needs none of the chapters.
# Paste each command into a terminal, in order. Each reads what an earlier one wrote. Under each
# command stands what it printed when this page was built.

# %% [markdown] tags=["slide-only"]
# ### The job
#
# - We have 120 English sentences, labelled *food*, *health*, *money* or *sport*.
# - We want the same labels on 160 Spanish sentences, and have no machine translation.
# - A speaker gives us an hour: to translate words, to label hard cases, and to label a random sample.
# - The command `cltc` chooses that work, and exchanges it as spreadsheets.

# %% tags=["hide-input"]
import io
import os
import shlex
import tempfile
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import pandas as pd
from IPython.display import Markdown, display

from cltc_book.chapter import Chapter
from cltc_lib.cli import app, show_warning
from cltc_lib.errors import DataUnavailable
from cltc_lib.transfer.adaptive import english

chapter = Chapter("own_documents", globals())
scratch = tempfile.TemporaryDirectory()
demo = Path(scratch.name, "demo")


def paste(*commands: str) -> None:
    """Run commands in a scratch folder, and show them with their output as a terminal would."""
    screen = io.StringIO()
    with redirect_stdout(screen), redirect_stderr(screen), warnings.catch_warnings():
        warnings.showwarning = show_warning
        for command in commands:
            print("$", command.replace("\n", " \\\n    "))
            program, *words = shlex.split(command)
            if program == "cltc":  # The only other command is `cd demo`.
                with chdir(demo if demo.exists() else scratch.name):
                    app(words, standalone_mode=False)
    display(Markdown(f"```console\n{screen.getvalue()}```"), metadata={"cltc_source": True})


def sheet(name: str) -> pd.DataFrame:
    """A workbook that a command wrote, as a spreadsheet shows it."""
    return pd.read_excel(demo / name, keep_default_na=False)


try:
    english.english_vectors()
except DataUnavailable:
    os.environ[english.VARIABLE] = "none"
    chapter.notice(
        "Built without the English model",
        "It could not be fetched, so the output here is that with CLTC_ENGLISH_MODEL=none.",
    )

# %% [markdown]
# ## 1. Install the tool, and copy the example
#
# In a copy of the project, `pip install .` installs the command `cltc`; [Installing](../book/installing.md) has the
# details, and those for Windows. Then copy the example, and go into its folder.

# %% tags=["remove-input"]
paste("cltc example demo", "cd demo")

# %% [markdown]
# All the files are model-written. `spanish.tsv` has the Spanish sentences that need labels.
#
# ## 2. Start with the names of the classes
#
# The cheapest model needs nothing but those documents, the code of their language, and an English name
# for each class. The first training on a machine takes a few minutes, because it fetches and prepares the
# [English model](../book/installing.md#english-model). Later ones take seconds.

# %% tags=["remove-input"]
if english.english_vectors():  # Without the English model, names mean nothing.
    paste(
        "cltc train --unlabelled spanish.tsv --language es\n--classes food,health,money,sport --dictionary none --model names.cltc",
        "cltc predict names.cltc spanish.tsv --output first.xlsx",
    )

# %% [markdown]
# `first.xlsx` now has a label for each sentence. **With your own documents, leave out `--dictionary none`.**
# Training then fetches a [public word list](../book/commands.md#cmd-lists), which about 400 languages have.
# The example can do without, despite the warning, because Spanish spells so many words much as English
# does.
#
# You may be able to stop here, and go on to step 8 to check the labels. [Starting with
# nothing](first_steps.ipynb) measures how far names go, and what each of the following steps adds. The
# first of those is labelled English, which says what you mean by a class better than a name can. The
# example has it in `english.tsv`. Before you trust a file, see how it is read.

# %% tags=["remove-input", "slide"]
paste("cltc inspect corpus english.tsv")

# %% [markdown]
# The first line is the one to check: with a file of your own, a wrong column or delimiter shows there
# as a wrong count or as strange classes.
#
# ## 3. Have words translated, in an Excel spreadsheet
#
# The classifier crosses into Spanish through a [word list](../book/glossary.md#word-list). A translator's time is best spent on
# words that are common in one class and rare in the others, and `suggest` finds those.

# %% tags=["remove-input", "slide"]
paste("cltc suggest --labelled english.tsv -n 100 --output todo.xlsx")

# %% [markdown]
# You would send `todo.xlsx` to your colleague, who opens it in Excel, LibreOffice or Google Sheets and
# types into the column `translation`. For the example, this command plays the colleague.

# %% tags=["remove-input"]
paste("cltc example --fill todo.xlsx")

# %% tags=["hide-input", "slide"]
words = sheet("todo.xlsx").head(6)
chapter.show(words, "The first rows of todo.xlsx, after the speaker has added translations.")

# %% [markdown] tags=["slide"]
# The classes take turns, so the translator can stop anywhere. The example phrase shows which sense is
# meant: *bank* is about money here. In so little text, a word such as *with* can look typical of a
# class by chance, and the translator leaves it blank.

# %% [markdown]
# Ask for the forms that real text uses, with commas between them if there are several. If you already
# have a dictionary, or the language has a public one, you can skip this step. To join your sheet to the
# public list, add `--dictionary public` in the next.
#
# ## 4. Train
#
# Give training the labelled English, the filled sheet, and all the Spanish that you have, including
# the documents that you want labelled.

# %% tags=["remove-input"]
TRAIN = "cltc train --labelled english.tsv --dictionary todo.xlsx\n--unlabelled spanish.tsv --language es"
paste(f"{TRAIN} --model es.cltc")

# %% [markdown]
# The warning lists the rows that the translator left blank, and does no harm. Two other lines deserve
# a look on every run.
#
# - **Coverage.** A short list covers few of the running words, and it need not cover more. What matters
#   is the last figure, the share of documents that hold at least one listed word. If it is under a
#   half, check the language and have more words translated.
# - **Word list.** The list is compared with shuffled copies of itself, which needs no labels. If it is
#   *doubted*, someone may have sorted one column of the sheet without the other.
#
# The method is [Adaptive](../book/glossary.md#adaptive), which [chapter 10](10_adaptive.ipynb) derives. It carries an English
# classifier through the word list, and then learns from the Spanish text which untranslated words keep
# company with the translated ones. The result is the one file `es.cltc`.

# %% [markdown] tags=["slide-only"]
# `cltc train` reads the labelled English, the filled sheet and the unlabelled Spanish.
#
# 1. It learns a weight for each English word and class.
# 2. The word list carries those weights to Spanish words.
# 3. It labels the Spanish text, and learns from its own labels which other words go with each class.
#
# The model is a table of Spanish words and weights. A document's score is a sum over its words.

# %% [markdown]
# ## 5. Ask a speaker about the hard documents
#
# If your colleague has ten more minutes, let the model choose what they read. `ask` picks documents
# that it is unsure of and that resemble many others. Again the second command plays the colleague.

# %% tags=["remove-input", "slide"]
paste(
    "cltc ask es.cltc spanish.tsv -n 10 --output questions.xlsx",
    "cltc example --fill questions.xlsx",
)

# %% tags=["hide-input", "slide"]
chapter.show(sheet("questions.xlsx").head(4), "The first rows of questions.xlsx, with the answers.")

# %% [markdown] tags=["slide"]
# The speaker picks each label from a drop-down list, and needs to know nothing of the method. The
# answer `none` marks a document that fits no class. It is the only way for the model to learn that
# there are such documents.

# %% [markdown]
# Train again, with the answers. It is the command of step 4 with one more option.

# %% tags=["remove-input"]
paste(f"{TRAIN}\n--answers questions.xlsx --model es.cltc")

# %% [markdown]
# You can repeat this step. Give each round's sheet a new name, and give `--answers` once for every
# sheet so far. [Chapter 13](13_speaker.ipynb) measures what such rounds are worth.
#
# ## 6. Label the documents

# %% tags=["remove-input", "slide"]
paste("cltc predict es.cltc spanish.tsv --with-text --output labels.xlsx")

# %% tags=["hide-input", "slide"]
labels = sheet("labels.xlsx")
shown = labels[["id", "label", "score", "known_words", "text"]].head(4)
chapter.show(shown, "The first rows of labels.xlsx, without its column of notes.", digits=4)

# %% [markdown] tags=["slide"]
# `score` is the model's probability for the label. Nothing has checked it yet, so use it only to rank:
# sort by it, and have a person read the lowest. A label that rests on few `known_words` deserves the
# same care.

# %% [markdown]
# The column `note` marks a speaker's own answer, a document in another language, and one with no known
# word. To list only the documents of one class, likeliest first, add `--class health`.
#
# ## 7. See why
#
# A document's score is a sum over its words, so the model can say exactly what each word added.

# %% tags=["remove-input"]
paste("cltc explain es.cltc spanish.tsv --output reasons.xlsx")

# %% tags=["hide-input", "slide"]
reasons = sheet("reasons.xlsx").query("id == 'es001'")
chapter.show(
    reasons[["label", "word", "weight", "translations"]],
    f"The rows of reasons.xlsx for “{labels['text'][0]}”",
)

# %% [markdown] tags=["slide"]
# The sentence says that tobacco harms the lungs and multiplies the risk of cancer. The translations let
# you check its label without knowing Spanish. Where the list lacks a word, the method guesses from its
# spelling. That can go well, since *pulmones* looks like *pulmonary*, or badly: *daña* means "harms",
# but looks like the name Dana.

# %% [markdown]
# If a wrong guess has a large weight, give the word a row of its own in `todo.xlsx`, and train again.
#
# ## 8. Measure how far to trust the labels
#
# The answers of step 5 cannot tell you the accuracy: those documents were chosen for being hard, and
# the model has learnt them. You need an [audit sample](../book/glossary.md#audit-sample), which is drawn at random, labelled by the
# speaker, and never trained on.

# %% tags=["remove-input", "slide"]
paste(
    "cltc ask es.cltc spanish.tsv -n 40 --random --seed 0 --output sample.xlsx",
    "cltc example --fill sample.xlsx",
    "cltc report es.cltc spanish.tsv --audit sample.xlsx --output report.html",
)

# %% [markdown]
# Open `report.html` in a browser. It is one page that you can pass on, with the accuracy and the size
# of each class, and it quotes no document. The same command writes the sizes to a spreadsheet.

# %% tags=["remove-input"]
paste("cltc report es.cltc spanish.tsv --audit sample.xlsx --output counts.xlsx")

# %% tags=["hide-input", "slide"]
counts = sheet("counts.xlsx")[["class", "count", "estimate", "low", "high"]]
chapter.show(counts, "Five columns of counts.xlsx: how many documents each class has.", digits=0)

# %% [markdown] tags=["slide"]
# `count` is how many documents got the label. `estimate` corrects that for the mistakes that the audit
# found, and `low` and `high` are the ends of its 95% [interval](../book/glossary.md#interval). The intervals are wide because so
# small a sample cannot rule out mistakes among the other documents. A larger sample narrows them.

# %% [markdown]
# If you already have labelled documents in the language, `evaluate` scores the model on them. The
# example has some, which training never saw.

# %% tags=["remove-input"]
paste("cltc evaluate es.cltc spanish_labelled.tsv")

# %% [markdown]
# Read `accuracy` beside `baseline_accuracy`, which is what always giving the commonest label would
# score. Expect less of your own data. The example's sentences were written to have one topic each, and
# Spanish shares many spellings with English. [Chapter 11](11_adaptive_tested.ipynb) has results on real
# text, and the cases in which the method does badly.
#
# ## 9. Label each day's new documents
#
# Keep `es.cltc`, and give it each new file. Here `spanish_labelled.tsv` plays today's file, since training
# never read it.

# %% tags=["remove-input"]
paste("cltc predict es.cltc spanish_labelled.tsv --output today.xlsx")

# %% [markdown]
# This needs no network and no training. A word that the model has never seen borrows from words that look
# like it, and a warning tells you if a whole file seems to be in another language.
#
# Adaptive does somewhat better on documents that it has read, as [chapter 11](11_adaptive_tested.ipynb)
# measures. So once a good deal of new text has come in, or its subjects have changed, train again with
# `--unlabelled` once for each file, and with all the answers so far. Then draw a new audit sample, because
# the old one speaks only of the old documents.
#
# ## The same in Python
#
# [`CrossLingualClassifier`](../book/api.md#cltc_lib.CrossLingualClassifier) follows scikit-learn's conventions, and reads the same files.
# Start Python in the folder `demo`, and paste this.
#
# ```python
# from cltc_lib import CrossLingualClassifier
#
# classifier = CrossLingualClassifier("todo.xlsx", language="es")
# classifier.fit("english.tsv", unlabelled="spanish.tsv", answers="questions.xlsx")
# print(classifier.predict(["El portero paró el balón.", "Sube la inflación."]))
# ```
#
# The first sentence is about a goalkeeper and the second about inflation, so it prints
# `['sport' 'money']`. `CrossLingualClassifier.load("es.cltc")` opens the model that the commands made.

# %% [markdown]
# ## With your own spreadsheets or text files
#
# Put your files in the place of `english.tsv` and `spanish.tsv`, and your language's code, such as `sw`
# or `hau`, in the place of `es`. A real speaker takes the place of `cltc example --fill`. An Excel
# workbook or a CSV file needs a column `text` and, for the English, a column `label`. The unlabelled
# text may also be a plain file with one document on each line. [File formats and limits](../book/formats.md) lists the rest.
#
# | If | Then |
# |---|---|
# | your columns have other names | add `--text-column` and `--label-column` |
# | a document may have several labels | put them in one cell, as in `food, health` |
# | you have no labelled English | use the names of step 2 throughout, or give [train](../book/commands.md#cmd-train) a few `--keywords` for each class |
# | the speaker has time for more words | [suggest](../book/commands.md#cmd-suggest) with `--model` lists what the model lacks |
# | you need counts for each place or day | give [report](../book/commands.md#cmd-report) that column with `--by` |
# | you want to compare methods on your files | see [Re-running the book](../book/rerunning.md) |

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Start with the names of the classes and a public word list. Labelled English, and a speaker's words and answers, each add to that.
# - Train on all the unlabelled text that you have, including the documents that you want labelled.
# - Chosen questions improve the model, and only a random sample measures it. Keep the two sheets apart.
# - If you change the word list after seeing the audit, the audit flatters you. Draw another: without `--seed`, every sample is a new one.
# - The model reads words and not their order. That suits topics better than negation or irony.

# %% [markdown]
# ## Exercises
#
# ### Exercise: How large an audit?
#
# An accuracy $p$ that is measured on $n$ random documents has the standard error $\sqrt{p(1-p)/n}$. You
# expect an accuracy near 0.85. How many documents must be labelled for a 95% interval of ±0.05?
#
# #### Solution
#
# The interval is about two standard errors on each side, so $2\sqrt{0.85 \times 0.15 / n} = 0.05$ and
# $n = 204$. The size of the collection hardly matters, as long as it is much larger than the sample.
#
# ### Exercise: A careless translator
#
# Save a copy of `todo.xlsx` in which the translations of the filled rows are sorted alphabetically and
# the words are left where they were. Train with the copy. Which line of the output could notice the
# damage, and which could not?
#
# #### Solution
#
# The coverage cannot notice, since both columns hold the same words as before. The check of the word
# list can. In a right list, words that occur together point to the same class, and the sorted list does
# so no better than a shuffled one. On so little text the check may only stop saying that the list
# agrees, so treat "cannot tell" as a reason to look at the sheet.
