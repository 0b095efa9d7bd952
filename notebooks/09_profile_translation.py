# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Translating terms and profiles
#
# Now there are no labelled documents in the new language, and translators are paid by the word. What is the least that you can have
# translated? {cite:t}`koster2003` tries two answers: the terminology of the domain, and, more cheaply, only the terms on which the classifier
# relies. He also proposes two improvements and tries neither. We run all four, and then set them beside the methods of {cite:t}`xu2016`.
#
# You need Winnow, Rocchio and the two decision modes of {doc}`chapter 8 <08_winnow_rocchio>`. The comparison at the end also uses {doc}`chapter 6 <06_clnb>`.

# %% tags=["parameters"]
# Target languages: es, fr, de, zh, or that of your own files. Debian runs in the first two.
languages = ["es"]  # paper: es,fr,de,zh
# Random splits behind the paper's tables, the cure and the bootstrap.
splits = 3  # min: 1; max: 1000; paper: 12
# How many of those splits also get the sweep over terms, and Xu's methods.
sweeps = 1  # min: 1; max: 1000; paper: 5
# Numbers of terms a class to translate.
budgets = [5, 20, 150, 1000]  # min: 1; paper: 2,5,15,50,150,1000
# Word vectors for Xu's methods: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Your own labelled English documents. With the next two, they take the place of the news.
labelled_file = ""  # or: path
# Your own labelled documents in the first of the languages.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters.profiles import designs, variants, word_forms
from cltc_book.chapters.profiles.tables import (
    NAMES,
    PLACES,
    beside_paper,
    differences,
    in_words,
    unpacked,
)
from cltc_book.chapters.profiles.variants import both_learners, keeping_names
from cltc_book.plotting import charts
from cltc_book.reported import koster
from cltc_lib import Benchmark, compare, load_benchmark
from cltc_lib.corpus import Corpus, count
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.outcome import MONO, MULTI
from cltc_lib.evaluation.results import mean, select
from cltc_lib.evaluation.splits import Repeated
from cltc_lib.transfer.monolingual import train_profiles
from cltc_lib.transfer.polylingual import fit_bootstrap
from cltc_lib.transfer.profile import fit_profile, profile_terms
from cltc_lib.transfer.profile_scorer import ProfileScorer
from cltc_lib.transfer.task import Task
from cltc_lib.transfer.terminology import fit_terminology, terminology

chapter = Chapter("09_profile_translation", globals())
sweeps = min(sweeps, splits)

# %% [markdown] tags=["slide"]
# ## One document in pseudo-English
#
# Xu et al. translate the classifier. Koster leaves it alone and rewrites the document: each target word becomes *all* its translations,
# and a word with none is dropped. With $Y_{st} = 1$ when the dictionary pairs $s$ with $t$, and 0 otherwise, the counts of this **pseudo-English** are
#
# $$
# \tilde x_s = \sum_{t \in V_t} Y_{st} \, x_t.
# $$ (profile-pseudo)
#
# They are then weighted, scaled to unit length and scored like any English document.

# %%
chapter.source(ProfileScorer.through, ProfileScorer.similarities)

# %% [markdown]
# Here is a model-written example.

# %%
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
# Koster's two methods differ in which words they ask for. **Terminology translation** wants every term of the domain. **Profile-based translation** takes
# the best terms of each class, trains on those alone, and wants only the target words that translate to them. Here are the Spanish words that each reads, and
# its class for *servidor de correo*:

# %%
for scorer in (fit_terminology(task), fit_profile(task, terms=2)):
    print(scorer.words, "→", task.classes[scorer.scores([["servidor", "de", "correo"]]).argmax()])

# %% [markdown]
# Both find the class, and the profiles need fewer words to do so. The terminology has left out *juego*, for a reason that comes next.
#
# ## The dictionary and the splits
#
# Koster had linguists and a bilingual database made for the ILO's subjects. We have general dictionaries of lemmas: FreeDict, and CC-CEDICT for Chinese. Since the
# paper's translations cover "morphological variation", we widen each pair to the inflected forms that the corpora use. To make a
# *terminology* of it we leave out function words, such as *the* and *of*. Our **function-word filter** drops any target word that can mean an
# English word found in a tenth or more of the training documents of every class. In the toy corpus *set* is such a word, so *juego* goes.
# The filter was not fixed blind to the test scores on Debian, although it was to those on the news. So we also run the variant *function words kept*.
#
# The corpora are those of chapter 8. Each split trains on a quarter of the English documents, as in the paper, and tests on half of the target's. Another quarter of the target's is
# unlabelled text, or else the training set of the methods that need labels. The paper tests on *all* its Spanish documents, some of which translate its training
# documents. We never train on the original of a test document.

# %%
files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
own = any(files.values())
quarters = Repeated(splits, test=0.5, train=0.25, source=0.25)


@cache
def load(name: str, language: str, vectors: str = "none") -> Benchmark:
    options = files if name == "own" else {}
    found = load_benchmark(name, language, vectors=vectors, **options)
    if name == "debian-sections":
        found = designs.ilo_sized(found)
    return replace(word_forms.with_forms(found), splits=quarters)


def main(vectors: str = "none") -> list[Benchmark]:
    if own:
        return [load("own", languages[0], vectors)]
    return [load("news", code, vectors) for code in languages]


def debian() -> list[Benchmark]:
    codes = ["es"] if own else languages[:2]
    return [load("debian-sections", code) for code in codes]


# %% tags=["hide-input"]
def coverage(benchmark: Benchmark) -> dict:
    """How far the dictionary reaches into the unlabelled text, and into the profile terms."""
    task = designs.first_task(benchmark, seed)
    terms = terminology(task.dictionary, task.labelled.tokens, task.truth)
    uses = count(task.unlabelled.tokens, terms.target).sum(axis=0)
    meanings = terms.weights.sum(axis=0)
    wanted = profile_terms(task.labelled.tokens, task.truth)
    return {
        "Language": NAMES.get(benchmark.language, benchmark.language),
        "Pairs of forms": len(task.dictionary),
        "Text translated": uses.sum() / sum(map(len, task.unlabelled.tokens)),
        "English words for each": uses @ meanings / max(uses.sum(), 1),
        "Profile terms": len(wanted),
        "Of these, translated": np.isin(wanted, task.dictionary.source).mean(),
    }


reach = chapter.table("coverage", lambda: pd.DataFrame([coverage(each) for each in main()]))
chapter.show(
    reach,
    "What the terminology translates, and what the dictionary knows of the best 150 terms a class.",
    2,
)

# %% [markdown]
# ## The paper's eight methods
#
# Two learners and four approaches make eight methods. `mono` and `polylingual` are the yardsticks of {doc}`chapter 8 <08_winnow_rocchio>`, which have target labels. In
# the variant *names kept*, a word that is spelt as in the English training text stands for itself, as any translator would allow. Two more runs follow the paper. One goes *out of*
# English, into its pseudo-Spanish, and one trains the profiles on all the English documents, without tuning.

# %%
approaches = ["mono", "polylingual", "terminology", "profile"]
names = [f"{learner}.{approach}" for learner in ("Winnow", "Rocchio") for approach in approaches]
eight = {name: name for name in names}
controls = {
    "terminology, function words kept": partial(fit_terminology, function_words=True),
    "terminology, names kept": partial(keeping_names, fit=fit_terminology),
    "profile, names kept": keeping_names,
}
outwards = both_learners({"terminology, reversed": fit_terminology})
outwards |= both_learners({"mono, English": variants.fit_mono}, labels=True)
whole = both_learners({"profile, all English": fit_profile}, tuned=False)


# %%
def backwards(benchmark: Benchmark) -> Benchmark:
    """The two languages swapped. Its rows still name the language that is not English."""
    return Benchmark(
        benchmark.name,
        source=benchmark.target,
        target=benchmark.source,
        dictionary=benchmark.dictionary.swapped(),
        language=benchmark.language,
        splits=benchmark.splits,
    )


def translations(benchmarks: Callable) -> pd.DataFrame:
    run = partial(compare, modes=[MONO, MULTI], seed=seed)
    swapped = [backwards(b) for b in benchmarks()]
    all_english = [replace(b, splits=replace(quarters, source=1.0)) for b in benchmarks()]
    inwards = run(eight | both_learners(controls), benchmarks())
    return pd.concat([inwards, run(outwards, swapped), run(whole, all_english)])


first = chapter.experiment("translations", translations, main)
runs = pd.concat([first, chapter.experiment("translations-debian", translations, debian)])

# %% tags=["hide-input", "slide"]
single = select(unpacked(runs), mode=MONO, setting="")
chapter.figure(
    charts.bars(single, x="approach", hue="algorithm", panels="corpus_name", xlabel="Accuracy"),
    "profile-approaches",
    caption="Our version of Koster's figure 3: Mono 1:1 accuracy on the same test documents, with one standard deviation. Only mono and polylingual use target labels.",
    alt="Bars for Winnow and Rocchio under each of the four approaches, in a panel for each corpus.",
)

# %% [markdown]
# ## Terminology translation

# %%
chapter.show(
    beside_paper(runs, "6.1"),
    "Terminology translation (section 6.1): micro-F1, mean ± deviation. Into English is the paper's pseudo-English, and out of English its pseudo-Spanish.",
)
pairs = {
    "Terminology less mono": ("Winnow.terminology", "Winnow.mono"),
    "Keeping function words": ("Winnow.terminology, function words kept", "Winnow.terminology"),
    "Keeping names": ("Winnow.terminology, names kept", "Winnow.terminology"),
}
chapter.show(
    differences(runs, pairs), "Differences in Winnow's Mono 1:1 accuracy, with 95% intervals."
)

# %% tags=["hide-input"]
deficit, unfiltered, named = (in_words(runs, *pair) for pair in pairs.values())
chapter.glue(deficit=deficit, unfiltered=unfiltered, named=named)
chapter.glue(
    rejected_home=in_words(runs, "Winnow.mono, English, Multi 0:3", metric="rejected"),
    rejected_in=in_words(runs, "Winnow.terminology, Multi 0:3", metric="rejected"),
    paper_in=koster.FACTS["rejected_pseudo_english"],
)

# %% [markdown]
# Numbers in the text are means over the languages. In the paper, Winnow's Mono 1:1 accuracy is as high on pseudo-English as when it is trained on Spanish.
# Here the difference is {glue:text}`deficit` ({numref}`profile-approaches`). Keeping function words changes the accuracy by {glue:text}`unfiltered`, and keeping names
# by {glue:text}`named`.
#
# Multi 0:3 also needs the scores to clear their thresholds. Of English documents, Winnow rejects {glue:text}`rejected_home`, giving them no class. Of pseudo-English ones it
# rejects {glue:text}`rejected_in`, where the paper has {glue:text}`paper_in:.0%` ({numref}`profile-rejected`).

# %% tags=["hide-input"]
read = {"English": "English", "": "pseudo-English"}
rejected = unpacked(runs, "rejected").query(
    "setting == 'English' or (approach == 'terminology' and setting == '')"
)
chapter.figure(
    charts.bars(
        rejected.replace({"setting": read}),
        x="setting",
        hue="algorithm",
        panels="corpus_name",
        xlabel="Share rejected",
    ),
    "profile-rejected",
    caption="The share of documents that no class accepts in Multi 0:3, for classifiers trained on a quarter of the English.",
    alt="Bars of the rejected share of English and of pseudo-English documents, for each learner and corpus.",
)

# %% [markdown]
# ### How many labels is a dictionary worth?
#
# Whether translation is "as good as" training in the language depends on how many labels that training has. We vary that one thing, in the first language.


# %%
def worth() -> pd.DataFrame:
    found = []
    for benchmark in (main()[0], debian()[0]):
        available = len(benchmark.target)
        for size in (12, 25, 50, 100, 175):
            if size <= available / 2:  # The other half is for testing.
                cuts = replace(quarters, train=size / available)
                few = replace(benchmark, splits=cuts, variant=f"{size} labels")
                found.append(compare(["Winnow.mono"], few, seed=seed).assign(labels=size))
    return select(pd.concat(found), metric="micro_f1")


native = unpacked(chapter.experiment("worth", worth))


# %% tags=["hide-input", "slide"]
def break_even(native: pd.DataFrame, translated: pd.DataFrame) -> str:
    """In words, the fewest labels at which `native` reaches terminology translation."""
    found = []
    for dataset, part in native.groupby("dataset", sort=False):
        curve = part.groupby("labels")["value"].mean()
        enough = curve.index[curve >= mean(translated, dataset=dataset, variant="")]
        size = f"{enough[0]}" if len(enough) else f"more than {curve.index[-1]}"
        found.append(f"{size} labels {PLACES[dataset]}")
    return " and ".join(found)


levels = select(
    unpacked(runs),
    series=["Winnow.terminology", "Winnow.terminology, names kept"],
    corpus_name=list(native["corpus_name"]),
)
axes = {"x": "labels", "xlabel": "Target labels", "ylabel": "Accuracy", "logx": True}
chapter.figure(
    charts.curves(
        pd.concat([native, levels.assign(labels=native["labels"].min())]),
        hue="series",
        panels="corpus_name",
        **axes,
    ),
    "profile-worth",
    caption="Winnow trained on more and more target labels, against terminology translation, which has none. Bands: one standard deviation.",
    alt="A rising curve for monolingual training, and the levels of terminology translation with and without names.",
)
chapter.glue(even=break_even(native, levels))

# %% [markdown]
# Training in the language first draws level with terminology translation at {glue:text}`even` ({numref}`profile-worth`). With fewer labels than that, the dictionary is the better buy.
#
# ## Profile-based translation
#
# "Why don't we ask the classifier what terms it would like to find?" The paper takes the best 150 terms of each class, and has those translated.
# We rank them by $\chi^2$. This is the head of the list that a translator would get.


# %% tags=["hide-input"]
def translators_list() -> pd.DataFrame:
    """Each class's best terms, with the commonest target word that translates to each."""
    task = designs.first_task(main()[0], seed)
    target_words = task.dictionary.target
    uses = count(task.unlabelled.tokens, target_words).sum(axis=0)
    lines = []
    for members in task.truth.T:
        terms = profile_terms(task.labelled.tokens, members[:, None], 5)
        # One more than its uses, so that a translation that the text lacks is better than none.
        options = task.dictionary.matrix(terms, target_words).toarray() * (1 + uses)
        words = [target_words[row.argmax()] if row.any() else "?" for row in options]
        lines.append(", ".join(f"{term} ({word})" for term, word in zip(terms, words, strict=True)))
    return pd.DataFrame({"Section": task.classes, "Terms": lines})


wanted = chapter.table("wanted", translators_list)
chapter.show(
    wanted, "Five terms from each class, with a translation, or ? if the dictionary has none."
)
chapter.show(
    beside_paper(runs, "6.2"),
    "Profile-based translation, trained on all the English (section 6.2).",
)

# %% [markdown]
# The paper's 150 terms come from earlier work in one language. We can vary the number, with English itself as the control.


# %%
def term_budgets() -> pd.DataFrame:
    few = [replace(b, splits=replace(quarters, count=sweeps)) for b in main()]
    home = designs.in_english(few[0])
    found = []
    for terms in budgets:
        label = f"profile, {terms} terms"
        fit = partial(fit_profile, terms=terms)
        away = both_learners({label: fit}, tuned=False)
        same = both_learners({label: partial(keeping_names, fit=fit)}, tuned=False)
        rows = pd.concat([compare(same, home, seed=seed), compare(away, few, seed=seed)])
        found.append(select(rows, metric="micro_f1").assign(terms=terms))
    return pd.concat(found)


sweep = unpacked(chapter.experiment("budgets", term_budgets))

# %% tags=["hide-input", "slide"]
axes = {"x": "terms", "xlabel": "Terms a class", "ylabel": "Accuracy", "logx": True}
chapter.figure(
    charts.curves(sweep, hue="language", panels="algorithm", **axes),
    "profile-budget",
    caption="Mono 1:1 accuracy against the number of terms a class, without tuning. English needs no translation. Bands: one standard deviation, if there are several splits.",
    alt="Accuracy against the number of terms translated, with a line for each language, for Winnow and for Rocchio.",
)
level = sweep.query("language != 'en'").groupby("terms")["value"].mean()
chapter.glue(
    best_terms=level.idxmax(),
    best_level=level.max(),
    most=level.index[-1],
    most_level=level.iloc[-1],
)
chapter.glue(saving=in_words(runs, "Winnow.profile", "Winnow.terminology"))

# %% [markdown]
# Averaged over the learners and the target languages, accuracy is highest at {glue:text}`best_terms:,` terms a class, where it is {glue:text}`best_level:.2f`. With
# {glue:text}`most:,` it is {glue:text}`most_level:.2f` ({numref}`profile-budget`). On the same training documents, Winnow's accuracy with the paper's 150 terms, less that with the whole
# terminology, is {glue:text}`saving`.
#
# ## Two things that the paper did not try
#
# Section 6.1 proposes a **cure** for the thresholds: "filtering the words in the english train set and using a validation set to set the
# thresholds". *Filtered* trains only on the English words that the terminology can produce. *Validated* then moves each threshold to the cut with
# the best F1 on documents that were not trained on. In the target language those need labels, which we were supposed not to have, so we also try English ones.
#
# The conclusion proposes a **bootstrap**: use translated profiles to label target documents, then train a poly-lingual classifier
# on those and the English together. It can learn words that no dictionary gave it. Koster would have a person check
# the uncertain labels; `fit_bootstrap` keeps the surer half of each class instead. The `polylingual` method shows what perfect checking would give.

# %%
untried = {
    "terminology, filtered": partial(fit_terminology, filtered=True),
    "terminology, filtered and validated on English": variants.validated_on_english,
    "bootstrap": fit_bootstrap,
}
labelled = {"terminology, filtered and validated": variants.validated_on_target}
methods = both_learners(untried) | both_learners(labelled, labels=True)
extras = chapter.experiment(
    "untried", lambda: compare(methods, main(), modes=[MONO, MULTI], seed=seed)
)

# %% tags=["hide-input"]
both = pd.concat([first, extras])
cures = select(unpacked(both), method="Winnow.terminology", mode=MULTI)
cures = cures.replace({"setting": {"": "no cure"}})
cures = cures[cures["setting"].str.startswith(("no cure", "filtered"))]
table = charts.table(cures, index="setting", columns="language").rename(columns=NAMES)
chapter.show(
    table, "Winnow's micro-F1 in Multi 0:3 on pseudo-English. The last row uses target labels."
)
pairs = {name: (f"{name}.bootstrap", f"{name}.profile") for name in ("Winnow", "Rocchio")}
chapter.show(
    differences(both, pairs),
    "Mono 1:1 accuracy of the bootstrap less that of its teacher, with 95% intervals.",
)
chapter.glue(**{f"boot_{name}": in_words(both, *pair) for name, pair in pairs.items()})

# %% [markdown]
# A threshold can repair the level of the scores, but cannot bring back the words that translation lost, and English validation documents cannot
# foresee the added synonyms. The bootstrap changes Winnow's accuracy by {glue:text}`boot_Winnow`, and Rocchio's by {glue:text}`boot_Rocchio`. Guessed labels that pile up in a
# few classes make an uneven mixture of languages, which is the case of {eq}`rocchio-mixture` in {doc}`chapter 8 <08_winnow_rocchio>`.
#
# ## Koster's methods beside Xu's
#
# Xu et al. do not run Koster's methods. Here they get the same training documents, dictionary, unlabelled text and test documents, and each method keeps its
# defaults. CLNB.RidgeReg and Adaptive, the method of {doc}`chapter 11 <11_adaptive_tested>`, also use word vectors. MonoTrain is Xu's Naive Bayes, trained on target labels.


# %%
def comparison() -> pd.DataFrame:
    few = [replace(b, splits=replace(quarters, count=sweeps)) for b in main(vectors)]
    return compare(
        ["Untranslated", "DictOnly", "CLNB.RidgeReg", "Adaptive", "MonoTrain"], few, seed=seed
    )


others = chapter.experiment("comparison", comparison)

# %% tags=["hide-input"]
together = select(
    pd.concat([first, others]), variant="", metric="accuracy", run=others["run"].unique().tolist()
)
labels = together["method"].str.contains("mono|polylingual", case=False)
together = together.assign(
    labels=np.where(labels, "Target labels", "No target labels")
).sort_values(["labels", "method"], kind="stable")
table = charts.table(together, index=["labels", "method"], columns="language")
chapter.show(table.rename(columns=NAMES), "Accuracy on the same splits.")
free = select(together, labels="No target labels").groupby("method")["value"].mean()
his = free.filter(regex="Winnow|Rocchio")
chapter.glue(
    koster_best=his.idxmax(),
    koster_score=his.max(),
    dict_only=free["DictOnly"],
    clnb=free["CLNB.RidgeReg"],
    adaptive=free["Adaptive"],
)

# %% [markdown]
# Without target labels, the best of Koster's methods is {glue:text}`koster_best`, at {glue:text}`koster_score:.2f`. DictOnly, which has the same resources, gets
# {glue:text}`dict_only:.2f`, CLNB.RidgeReg {glue:text}`clnb:.2f` and Adaptive {glue:text}`adaptive:.2f`. The distance from MonoTrain to Winnow.mono shows how far the two families' learners differ before
# anything is translated.

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# Word-for-word translation lets an English classifier read another language, but shifts its scores away from their thresholds. Ask it for the best class, or set the thresholds
# again. The page {doc}`replication` judges each claim, and {doc}`chapter 12 <12_hundred_words>` takes up the question of which words to ask for.
#
# A general dictionary is a poor stand-in for a linguist. The ILO's documents also share one subject and one style in both languages, and our news does not. So a low score here
# shows what the paper's result depends on, and not that it was wrongly measured.

# %% [markdown]
# ## Exercises
#
# ```{exercise} Rewrite the document, or the profile?
# :label: profile-linear
# Suppose that a document were scored by $\tilde x \cdot w_c$ on raw counts. Show that {eq}`profile-pseudo` is then the same as translating the
# profile once. How does that profile treat a word with many translations, and how does CLNB differ? Which step of our weighting lets an idle synonym,
# whose weight is zero, lower a score?
# ```
#
# ```{solution} profile-linear
# :class: dropdown
# $\tilde x \cdot w_c = \sum_t x_t \sum_s Y_{st} w_{cs}$, so the target profile is $Y^\top w_c$. A target word gets the *sum* of its translations'
# weights, and an ambiguous word speaks with many voices. CLNB first divides each row of $Y$ by its sum, which gives $T$, so that a source word shares out a fixed
# amount, and it translates probabilities before taking logarithms. In the linear score an idle synonym costs nothing. It is the scaling to unit length
# that lets it shrink every other term, and with them the score.
# ```
#
# ```{exercise} A cure with no labels and no training
# :label: profile-rates
# Suppose that each class is about as common in the target language as in English. Set the thresholds from unlabelled target documents alone. When
# will this go wrong?
# ```
#
# ```{solution-start} profile-rates
# :class: dropdown
# ```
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
recut = replace(translated, thresholds=np.array(cuts))
pd.DataFrame(found > recut.thresholds, spanish.texts, task.classes)

# %% [markdown]
# Only the order of the documents within a class matters now, so no shift in the level of the scores can hurt. But if the target collection is nearly all
# games, `mail` must still accept its English share, and does so wrongly. {doc}`Chapter 11 <11_adaptive_tested>` meets the same problem.
#
# ```{solution-end}
# ```
#
# ```{exercise} Is it the method, or the dictionary?
# :label: profile-german
# FreeDict's German dictionary is many times larger than its Spanish one. Predict what that does to coverage, to the number of English words for each
# word, to Mono 1:1 accuracy and to rejections in Multi 0:3. Then run the chapter with `-p languages es,de`.
# ```
#
# ```{solution} profile-german
# :class: dropdown
# Two effects pull against each other. More of the text and more of the profile terms are translated, which should help Mono 1:1. But a large dictionary
# also lists rare senses, and {eq}`profile-pseudo` counts each as much as the usual one, so documents are diluted further and rejections need not fall. To tell
# the effects apart, compare the *filtered* rows and the table of coverage. The German articles also come from another
# publisher, with one other class, so the change is not the dictionary's alone.
# ```
