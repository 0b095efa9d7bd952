# %% [markdown]
# # Cross-lingual text classification
#
# You have labelled documents in English, and a pile of text in a language that has no labels and no machine translation. Someone can give you
# a short word list. How well can you classify the pile?

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Whose rows to summarise: the stored full run's, or those in the folder of results.
rows = "stored"  # choices: build,stored; paper: build
# The folder for the tables of results.
results_folder = "_build/results"

# %% tags=["remove-input"]
from cltc_book.chapter import Chapter
from cltc_book.findings import headline
from cltc_book.findings.verdicts import stored_runs
from cltc_book.plotting.problem import problem_picture

chapter = Chapter("index", globals())

# %% tags=["remove-input"]
chapter.figure(
    problem_picture(),
    "index-problem",
    caption="The problem, with model-written Spanish as the new language. The word list never mentions “gol” or “préstamo”, but the unlabelled text shows the company they keep.",
    alt="Three boxes, labelled English, a short word list and Spanish text with no labels, point to a fourth: labels for new Spanish sentences.",
)

# %% [markdown]
# Two papers answer by carrying the English *classifier* across the word list. [Xu et al. (2016)](../book/references.md#xu2016) lengthen the list with the help of [word vectors](../book/glossary.md#word-vector), and pass a [Naive Bayes](../book/glossary.md#naive-bayes) model through it. [Koster (2003)](../book/references.md#koster2003) translates only the terms that mark each class. This book rebuilds both on open data, tests their claims, and then builds a stronger method, which you can run on your own files.
#
# ## What we found
#
# **The papers mostly replicate.** Of their nine main claims, five hold and none is contradicted. Lengthening a word list does give a better classifier, but only with good word vectors, which the languages that need it most seldom have. We could not confirm that translated terms are as good as labels in the new language. [Did it replicate?](replication.ipynb) has the argument.
#
# **The unlabelled text can be worth a good deal.** Our method, [Adaptive](../book/glossary.md#adaptive), translates a classifier and then lets it learn from its own labels for the pile, which is called [self-training](../book/glossary.md#self-training). It needs no vectors for the new language, though it draws on two small pretrained English [encoders](../book/glossary.md#encoder). The table sets it beside the same method without self-training, and beside its strongest rival. That is LaBSE, a large multilingual neural network, which we gave the same word list and the same self-training.

# %% tags=["remove-input"]
runs = chapter.results() if rows == "build" else stored_runs()
if len(runs.get("11_adaptive_tested", [])):
    chapter.show(
        headline.table(runs),
        "Accuracy in per cent with no labels in the new language. Each row is a mean over the number of languages in brackets, and ± gives its 95% interval. “Worst” is Adaptive's lowest run. “New documents” were not read in training, which had 0, 30 or 100 others. A “sample” is the part of a collection that LaBSE, which is slow, read too. A dash was not run.",
    )
else:
    chapter.notice("No table", "Run 11_adaptive_tested into the same folder of results first.")

# %% [markdown]
# Adaptive is ahead of LaBSE on the topics of sentences (SIB-200), most of all when one class dominates. It is level on sentiment (NusaX) and on news, and behind on the intents of requests (INJONGO). On tweets no method beats always naming the commonest class. What self-training adds varies widely: 21 points on INJONGO, but only 0.4 on SIB-200 in 50 further languages. On new documents, which training never read, Adaptive loses 4 points on SIB-200. [Chapter 11](11_adaptive_tested.ipynb) has the controls, and the published systems that beat us.

# %% [markdown]
# ## Where to start
#
# | You want to | Read |
# |---|---|
# | learn the subject | the chapters in order, from [chapter 1](01_data.ipynb). You need Python, linear algebra and basic probability. The [glossary](../book/glossary.md) has the terms and the notation. |
# | classify your own files | [Installing](../book/installing.md), then [Classifying your own documents](own_documents.ipynb) |
# | see one real job done | [chapter 14](14_relief.ipynb) |
# | check the papers | [Did it replicate?](replication.ipynb), then [Re-running the book](../book/rerunning.md) |
# | teach a course | [Teaching with this book](../book/teaching.md) |
# | try a method of your own | [Try a method of your own](own_method.ipynb) |
