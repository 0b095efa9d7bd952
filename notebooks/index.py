# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Cross-lingual text classification
#
# You have labelled documents in English, and a pile of text in a language that has no labels and no machine translation. Someone can give you
# a short word list. How well can you classify the pile?

# %% tags=["parameters"]
# Whose rows to summarise: the stored full run's, or this build's.
rows = "stored"  # choices: build,stored; paper: build

# %% tags=["remove-input"]
from cltc_book.chapter import Chapter
from cltc_book.findings import headline, summary
from cltc_book.findings.verdicts import judge, stored_runs
from cltc_book.plotting.problem import problem_picture
from cltc_lib.evaluation.results import mean

chapter = Chapter("index", globals())

# %% tags=["remove-input"]
chapter.figure(
    problem_picture(),
    "index-problem",
    caption="The problem, with model-written Spanish as the new language. The word list never mentions *gol* or *préstamo*, but the unlabelled text shows the company they keep.",
    alt="Three boxes, labelled English, a short word list and Spanish text with no labels, point to a fourth: labels for new Spanish sentences.",
)

# %% [markdown]
# Two papers answer by translating the *classifier* in place of the documents. {cite:t}`xu2016` grow the word list through word vectors and
# pass a Naive Bayes model through it. {cite:t}`koster2003` translates only the terms that mark each class. This book rebuilds both on open
# data, tests their claims, and then builds a stronger method, which you can run on your own files.
#
# ## Did the papers replicate?

# %% tags=["remove-input"]
runs = chapter.results() if rows == "build" else stored_runs()
hidden = {
    name: mean(runs["12_hundred_words"], dataset="masakhanews", variant=variant)
    for name, variant in {
        "none": "0 suggested words, shared strings hidden",
        "chosen": "100 suggested words, shared strings hidden",
        "random": "100 random words, shared strings hidden",
    }.items()
}
run = "the stored full run" if rows == "stored" else f"this build, at the {chapter.scale} scale"
chapter.glue(run=run, found=" ".join(summary.sentences(judge(runs))), **hidden)

# %% [markdown]
# {glue:text}`found`
#
# The papers' own corpora are licensed or private, so we compare claims, never numbers as if they were on the same data. {doc}`replication`
# shows every claim in one picture. All figures on this page come from {glue:text}`run`.
#
# ## Can we do better?
#
# Our method, *Adaptive*, translates a linear model and then *self-trains* it: it learns from its own labels for the unlabelled text. We test it
# on the topics of sentences (SIB-200), on sentiment (NusaX), on requests to a voice assistant (INJONGO) and on the topics of news articles.
# Beside it stand two controls, the same method with no dictionary and with no self-training, and a run in which the unlabelled text leaves out the test documents. Its rivals are Xu et al.'s CLNB and LaBSE, a
# multilingual transformer, which can also be given the word list as a *gloss*, or be Adaptive's partner.

# %% tags=["remove-input"]
chapter.figure(
    headline.figure(runs),
    "index-headline",
    caption="Accuracy on short texts, with no labels in the target language. Bars are means over languages, with one standard deviation. A missing bar was not run.",
    alt="Bars of accuracy on four benchmarks for Adaptive, its two controls, Xu et al.'s method, LaBSE, and Adaptive with LaBSE.",
)

# %% tags=["remove-input"]
chapter.show(headline.table(runs), "Accuracy in per cent: mean ± deviation over so many languages.")

# %% [markdown]
# Read each figure against its controls. News shares so many names with English that it says little about a word list; the short texts of
# {numref}`index-headline` say more. {doc}`Chapter 11 <11_adaptive_tested>` gives the method, and the languages in which the transformer wins.
#
# What are a few words worth, then? With the shared names hidden, Adaptive labels {glue:text}`none:.0%` of the articles correctly from no words,
# {glue:text}`random:.0%` from a hundred random ones, and {glue:text}`chosen:.0%` from a hundred that it chose
# ({doc}`chapter 12 <12_hundred_words>`).
#
# ## Where to start
#
# | You want to | Read |
# |---|---|
# | learn the subject | the chapters in order, from {doc}`chapter 1 <01_data>`. You need Python, linear algebra and basic probability. The {doc}`glossary <glossary>` lists the notation. |
# | classify your own files | {doc}`own_documents`, then the {doc}`commands <commands>` and {doc}`file formats <formats>` |
# | make the most of an hour with a speaker | {doc}`chapter 13 <13_speaker>` |
# | check the papers | {doc}`replication`, then {doc}`chapter 15 <15_why>` and {doc}`rerunning` |
# | teach a course | {doc}`teaching` |
# | try a method of your own | {doc}`own_method`, then {doc}`chapter 11 <11_adaptive_tested>` for the scores to beat |
