# %% [markdown]
# # Translating terms and profiles
#
# Now there are no labelled documents in the new language, and translators are paid by the word. What is the least that you can have
# translated? [Koster (2003)](../book/references.md#koster2003) tries two answers: the terminology of the domain, and, more cheaply, only the terms on which the classifier
# relies. He also proposes two improvements and tries neither. We run all four.
#
# You need Winnow, Rocchio and the two decision modes of [chapter 8](08_winnow_rocchio.ipynb).

# %% [markdown] tags=["slide-only"]
# ## What is the least that must be translated?
#
# - There are no labels in the new language, and translators are paid by the word.
# - *Terminology translation* has every term of the domain translated.
# - *Profile-based translation* has only each class's best 150 terms translated.
# - Either way, the English classifier stays as it is, and the document is rewritten for it.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Target languages. With your own files, the code of their language.
languages = ["es"]  # choices: es,fr,de,zh; paper: es,fr,de,zh
# The corpora.
corpora = ["news", "debian-sections", "esco"]  # choices: news,debian-sections,esco
# Runs. Each draws its own training and test documents.
repeats = 2  # min: 2; paper: 12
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
from cltc_book.chapters.profiles import designs, variants, word_forms
from cltc_book.findings.evidence import scope, show_claims
from cltc_book.plotting import charts
from cltc_lib.evaluation.results import select

chapter = Chapter("09_profile_translation", globals())

# %% [markdown] tags=["slide"]
# ## Rewriting a document as pseudo-English
#
# Xu et al. translate the classifier. Koster leaves it alone and rewrites the document: each target word becomes *all* its translations,
# and a word with none is dropped. With $Y_{st} = 1$ when the dictionary pairs $s$ with $t$, and 0 otherwise, the counts of this **pseudo-English** are
#
# $$
# \tilde x_s = \sum_{t \in V_t} Y_{st} \, x_t.
# \tag{9.1}
# $$
#
# They are then weighted, scaled to unit length and scored like any English document.

# %%
from cltc_lib.transfer.profile_scorer import ProfileScorer

chapter.source(ProfileScorer.through, ProfileScorer.similarities)

# %% [markdown]
# Here is a model-written example.

# %%
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.monolingual import train_profiles
from cltc_lib.transfer.task import Task

english = Corpus(
    ["chess game", "card game set", "mail server", "mail filter set"],
    labels=[("games",), ("games",), ("mail",), ("mail",)],
)
pairs = [("game", "juego"), ("set", "juego"), ("mail", "correo"), ("server", "servidor")]
pairs += [("card", "naipes"), ("filter", "filtro")]
task = Task(english, Dictionary.from_pairs(pairs), Corpus([], language="es"), english.classes)
rocchio = train_profiles(english.tokens, task.truth, "Rocchio")
translated = rocchio.through(task.dictionary)
{word: translated.translations(word) for word in ["juego", "de", "ajedrez"]}

# %% [markdown]
# So *juego de ajedrez*, “chess game”, is read as *game set*. It has lost *chess*, which would have helped, and gained *set*, which says nothing and takes
# up part of the document's unit length. Compare its scores with those of a proper translation:

# %%
scores = {
    "chess game": rocchio.similarities([["chess", "game"]])[0],
    "juego de ajedrez": translated.similarities([["juego", "de", "ajedrez"]])[0],
    "threshold": rocchio.thresholds,
}
pd.DataFrame(scores, task.classes).T.round(2)

# %% [markdown]
# `games` still wins, but with a lower score, while the threshold stays where English put it. Mono 1:1 needs only the order of the scores.
# Multi 0:3 needs their level too, and every further loss brings it closer to rejecting the document.
#
# Koster's two methods differ in which words they ask for. [Terminology](../book/glossary.md#terminology) translation wants every term of the domain. [Profile-based translation](../book/glossary.md#profile-translation) takes
# the best terms of each class, trains on those alone, and wants only the target words that translate to them. Here are the Spanish words that each reads, and
# its class for *servidor de correo*:

# %%
from cltc_lib.transfer.profile import fit_profile
from cltc_lib.transfer.terminology import fit_terminology

for scorer in (fit_terminology(task), fit_profile(task, terms=2)):
    print(scorer.words, "→", task.classes[scorer.scores([["servidor", "de", "correo"]]).argmax()])

# %% [markdown]
# Both find the class, and the profiles need fewer words to do so. The terminology has left out *juego*. A terminology holds no function words, such as *the* and *of*, so we drop any target word that can mean an English word found in a tenth or more of the training documents of every class. In this toy, *set* is such a word.

# %% [markdown]
# ## What the paper found
#
# *Mono* is the yardstick, a classifier trained on labelled Spanish documents. *Reversed* goes the other way: it is trained in Spanish, and reads English documents as pseudo-Spanish.

# %% tags=["hide-input"]
from cltc_book.reported import koster

caption = "Scores on the ILO corpus, from sections 4.1 and 6 of Koster (2003)."
chapter.show(koster.translations(), caption, 1)

# %% [markdown]
# With Winnow, and asked only for the best class, terminology translation is as good as training in Spanish. The profile terms alone lose a few points more. In Multi 0:3, where thresholds decide, translation does much worse.
#
# ## In place of a linguist
#
# Koster had linguists, and a bilingual database made for the ILO's subjects. We come as near to that as open data allows, in three steps.
#
# 1. We widen each pair of the dictionary to the inflected forms that the documents use, since the paper's translations cover "morphological variation".
# 2. A word that is spelt as in the English training text stands for itself, as a translator would keep a name.
# 3. Where a corpus has terms of its own, we add them.

# %% [markdown]
# Only ESCO has such terms: the titles of its occupations, in each language. We pair up their words by how faithfully they occur together, so that *mine manager* and *mine surveyor* teach us the word for *mine*. A description opens with its title, so we use the titles of training documents only. News and Debian have just a general dictionary, and so lack the paper's condition.

# %% [markdown]
# The variant *dictionary alone* stops after the first step. Each run trains on a quarter of the English documents, and is tested on half of the target's, none of which translates a training document. The yardstick trains on another quarter of the target's.
#
# The paper's conclusion also proposes a *bootstrap*: let the translated profiles label target documents, and then train a poly-lingual classifier on those and the English together. Koster would have a person check the uncertain labels. We keep the surer half of each class instead.

# %%
from functools import partial

from cltc_book.chapters.profiles.terms import with_terms
from cltc_lib.transfer.polylingual import fit_bootstrap

study = designs.Study(corpora, languages, repeats, own=chapter.own_data)
by_terms = partial(with_terms, fit=fit_terminology)
translated_ways = {
    "terminology": by_terms,
    "terminology, dictionary alone": fit_terminology,
    "profile": partial(with_terms, fit=fit_profile),
    "bootstrap": partial(with_terms, fit=fit_bootstrap),
}
inwards = variants.both_learners({"mono": variants.fit_mono}, labels=True)
inwards |= variants.both_learners(translated_ways)
outwards = variants.both_learners({"terminology, reversed": by_terms})
outwards |= variants.both_learners({"mono, English": variants.fit_mono}, labels=True)


# %%
def translations() -> pd.DataFrame:
    benchmarks = [word_forms.with_forms(benchmark) for benchmark in study.benchmarks()]
    swapped = [designs.backwards(benchmark) for benchmark in benchmarks]
    into_english = designs.scored(inwards, benchmarks, seed)
    return pd.concat([into_english, designs.scored(outwards, swapped, seed)])


runs = chapter.experiment("translations", translations)
runs[["learner", "approach"]] = runs["series"].str.split(".", expand=True)
accuracy = select(runs, metric="accuracy")

# %% [markdown] tags=["slide-only"]
# - *Mono* is the yardstick: it is trained on labels in the new language.
# - *Terminology* has a dictionary, names and any terms of the domain; *dictionary alone* lacks the last two.
# - *Profile* translates only each class's best terms, and *bootstrap* then retrains on its own guesses.
# - *Reversed* trains in the other language, and reads English.

# %% tags=["hide-input", "slide"]
shown = charts.over_languages(accuracy[accuracy["approach"] != "mono, English"])
chapter.figure(
    charts.bars(shown, x="approach", hue="learner", panels="dataset", xlabel="Accuracy"),
    "profile-approaches",
    caption=f"Our version of Koster's figure 3. Only mono has labels in the language that it is tested on. Error bars: one standard deviation over the runs. {scope(accuracy)}",
    alt="Bars for Winnow and Rocchio under each approach, in a panel for each corpus.",
)

# %% [markdown]
# On every corpus of [the figure](#profile-approaches), translation is behind training in the language: for Winnow by 8 to 22 [points](../book/glossary.md#point). A pseudo-English document has lost every unlisted word, and has gained every wrong sense of the listed ones. What a translator would add matters most on Debian, where it is worth 11 points, because the names of programs say so much. On ESCO, names and job titles together add only 2, since the test occupations have other titles.
#
# The bootstrap disappoints. Beside the profiles that it starts from, it costs Winnow 7 points on ESCO and gains it less than one elsewhere, and it costs Rocchio 11 to 21. Its guessed labels pile up in a few classes, which makes just the uneven mixture of languages that misleads Rocchio in [(8.3)](08_winnow_rocchio.ipynb#equation-8.3). [Chapter 10](10_adaptive.ipynb) finds a way to learn from guessed labels.

# %% [markdown]
# ## How few terms will do?
#
# The paper's 150 terms a class come from earlier work in one language. We vary the number. The terms are those whose presence depends most on the class, by Pearson's $\chi^2$, and the learners keep their default settings. We use one language of each corpus, and note the accuracy of always naming its commonest class, which needs no translation at all.


# %%
def budget(terms: int) -> pd.DataFrame:
    fit = partial(with_terms, fit=partial(fit_profile, terms=terms))
    methods = variants.both_learners({f"profile, {terms} terms": fit}, tuned=False)
    benchmarks = [word_forms.with_forms(benchmark) for benchmark in study.in_first_language()]
    return designs.scored(methods, benchmarks, seed).assign(terms=terms)


def commonest() -> pd.DataFrame:
    truths = {x.name: x.target.indicator(x.classes) for x in study.in_first_language()}
    return pd.Series({name: x.mean(axis=0).max() for name, x in truths.items()}).to_frame("share")


sweep = chapter.experiment("budgets", lambda: pd.concat(map(budget, [5, 20, 150, 1000])))
sweep = select(sweep, metric="accuracy")
baseline = chapter.table("commonest", commonest)["share"]

# %% tags=["hide-input", "slide"]
axes = {"x": "terms", "xlabel": "Terms a class", "ylabel": "Accuracy", "logx": True}
figure = charts.curves(sweep, hue="method", panels="dataset", **axes)
for plot, corpus in zip(figure.axes, sweep["dataset"].unique(), strict=True):
    plot.axhline(baseline[corpus], color="grey", linestyle=":")
chapter.figure(
    figure,
    "profile-budget",
    caption=f"Accuracy against the number of terms of each class that are translated. Dotted lines: always naming the commonest class. Bands: one standard deviation over the runs. {scope(sweep)}",
    alt="Accuracy against the number of terms translated, for Winnow and Rocchio, in a panel for each corpus.",
)

# %% [markdown]
# Only on Debian does [the figure](#profile-budget) show that a few terms will do. Averaged over the two learners, five terms a class give an accuracy of 54% there, twenty give 55%, and a thousand 56%, where the commonest class has 17%. The best few terms carry most of what can be translated, and each further one brings its wrong senses along.
#
# On ESCO, five terms only match the commonest class, with 29%, and Winnow needs 150 to reach 39%. On the Spanish news no number of terms beats the commonest class, with 49%, so those curves say little. [Chapter 12](12_hundred_words.ipynb) builds on the idea of translating only a few well-chosen words.

# %% [markdown]
# ## When thresholds decide
#
# In Multi 0:3 a document gets only the classes whose thresholds it passes, and the toy showed that translation lowers its scores. The paper proposes a cure, and does not try it. *Filtered* trains only on the English words that the dictionary can produce. *Validated* then moves each threshold to the cut with the best F1 on labelled target documents, which we were supposed not to have.
#
# The same experiment checks our own filter of function words, by keeping them.


# %%
def cures() -> pd.DataFrame:
    methods = {
        "Winnow.terminology, filtered": partial(fit_terminology, filtered=True),
        "Winnow.terminology, filtered and validated": variants.VALIDATED,
        "Winnow.terminology, function words kept": partial(fit_terminology, function_words=True),
    }
    return designs.scored(methods, map(word_forms.with_forms, study.benchmarks()), seed)


cured = chapter.experiment("cures", cures)

# %% tags=["hide-input"]
before = select(runs, series=["Winnow.mono, English", "Winnow.terminology, dictionary alone"])
compared = select(pd.concat([before, cured]), metric=["rejected", "multi_f1"])
compared = compared.replace({"rejected": "Rejected, %", "multi_f1": "Micro-F1"})
table = charts.points(compared, index="variant", columns=["metric", "dataset"]).sort_index(axis=1)
caption = "Winnow in Multi 0:3, on English and on text translated by the dictionary alone."
chapter.show(table, f"{caption} {scope(cured)}", 0)

# %% [markdown]
# Averaged over the corpora, Winnow gives no class to 32% of English documents, and to 78% of those translated by the dictionary alone. (The verdict below has a smaller gap, because it adds the names and terms.) Filtering alone hardly helps, because it does nothing about the added synonyms that dilute a document. Setting the thresholds again does help, but it needs labels. Keeping function words makes things worse, for they dilute a document further.

# %% [markdown]
# ## The paper's claims

# %% tags=["remove-input"]
show_claims(chapter)

# %% [markdown]
# Every one of these claims is inconclusive. A quarter of a small corpus is little to train on, so the runs differ a good deal and the intervals are wide. Still, the estimates lean. Terminology translation is behind training in the language on all three corpora, though only on the news is that beyond doubt, and the news lacks Koster's terminology. The profile terms lose about as little as they did in the paper. The thresholds fail as he describes on both corpora that are not counted.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Word-for-word translation lets an English classifier read another language, but less well than labels in that language would.
# - A few terms a class can do nearly as well as a thousand, but not on every corpus. Compare with always naming the commonest class.
# - Translation lowers every score, so thresholds from English no longer fit. Ask for the best class, or set them again.

# %% [markdown]
# ## Exercises
#
# ### Exercise: Rewrite the document, or the profile?
#
# Suppose that a document were scored by $\tilde x \cdot w_c$ on raw counts. Show that [(9.1)](#equation-9.1) is then the same as translating the
# profile once. How does that profile treat a word with many translations, and how does CLNB differ? Which step of our weighting lets an idle synonym,
# whose weight is zero, lower a score?
#
# #### Solution
#
# $\tilde x \cdot w_c = \sum_t x_t \sum_s Y_{st} w_{cs}$, so the target profile is $Y^\top w_c$. A target word gets the *sum* of its translations'
# weights, and an ambiguous word speaks with many voices. CLNB first divides each row of $Y$ by its sum, which gives $T$, so that a source word shares out a fixed
# amount, and it translates probabilities before taking logarithms. In the linear score an idle synonym costs nothing. It is the scaling to unit length
# that lets it shrink every other term, and with them the score.
#
# ### Exercise: A cure with no labels and no training
#
# Suppose that each class is about as common in the target language as in English. Set the thresholds from unlabelled target documents alone. When
# will this go wrong?
#
# #### Solution
#
# Cut each class's scores so that it accepts the same share of documents as it has in English.

# %%
spanish = Corpus(
    ["juego de ajedrez", "un juego de naipes", "servidor de correo", "filtro de correo"]
)
found = translated.similarities(spanish.tokens)
cuts = [
    np.quantile(column, 1 - rate)
    for column, rate in zip(found.T, task.truth.mean(axis=0), strict=True)
]
pd.DataFrame(found > np.array(cuts), spanish.texts, task.classes)

# %% [markdown]
# Only the order of the documents within a class matters now, so no shift in the level of the scores can hurt. But if the target collection is nearly all
# games, `mail` must still accept its English share, and does so wrongly. [Chapter 10](10_adaptive.ipynb) meets the same problem.

# %% [markdown]
# ### Exercise: Is it the method, or the dictionary?
#
# FreeDict's German dictionary is many times larger than its Spanish one. Predict what that does to Mono 1:1 accuracy and to rejections in Multi 0:3. Then run `cltc run 09_profile_translation -p languages de -p corpora esco`.
#
# #### Solution
#
# Two effects pull against each other. More of the text and more of the profile terms are translated, which should help Mono 1:1. But a large dictionary
# also lists rare senses, and [(9.1)](#equation-9.1) counts each as much as the usual one, so documents are diluted further and rejections need not fall. ESCO has the same documents in both languages, so the subjects are not the cause. But German also joins words into compounds that no dictionary lists, so the change is not the dictionary's alone.
