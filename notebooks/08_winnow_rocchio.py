# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Winnow, Rocchio and training in two languages at once
#
# Suppose that you have a few labelled documents in each of two languages. Must you keep two classifiers, and find out the language of
# every new document? Or can you pour all the examples into one learner and let it cope? {cite:t}`koster2003` answers that it depends
# on the learner: Winnow copes, and Rocchio does not.
#
# This chapter builds both, measures them in one language at a time under three representations of the text, and then mixes the
# languages. Nothing is translated until {doc}`chapter 9 <09_profile_translation>`. You need dot products and the corpora of {doc}`chapter 1 <01_data>`.

# %% tags=["parameters"]
# Languages to study beside English: es, fr, de, zh, or that of your own files. Debian runs in the first two.
languages = ["es"]  # paper: es,fr,de,zh
# Random splits behind each table.
splits = 3  # min: 1; max: 1000; paper: 12
# Random splits behind each learning curve.
curve_splits = 2  # min: 1; max: 1000; paper: 16
# Random splits behind the search for causes; 0 shows the stored rows.
why_splits = 0  # min: 0; max: 1000; paper: 12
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
from functools import cache

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import changes
from cltc_book.chapters.profiles import designs, word_forms
from cltc_book.chapters.profiles.designs import Mixture, mixed
from cltc_book.chapters.profiles.tables import NAMES, beside_paper, differences, in_words, unpacked
from cltc_book.chapters.profiles.variants import both_learners, fit_mono, fit_separate
from cltc_book.plotting import charts
from cltc_book.reported import koster
from cltc_lib import Benchmark, compare, load_benchmark
from cltc_lib.classifiers.rocchio import Rocchio, rocchio_profiles
from cltc_lib.classifiers.winnow import Winnow, winnow_updates
from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.evaluation.outcome import MONO, MULTI
from cltc_lib.evaluation.results import naming, select
from cltc_lib.evaluation.splits import Repeated
from cltc_lib.transfer.methods import fit_labelled
from cltc_lib.transfer.monolingual import ALGORITHMS
from cltc_lib.transfer.phrases import tagger_available
from cltc_lib.transfer.profile import source_profiles

chapter = Chapter("08_winnow_rocchio", globals())

# %% [markdown]
# ## Four documents, two profiles
#
# Both learners give each class $c$ a **profile** $w_c$, a weight for every *term* (a word, or later a phrase), and score a document $x$ by $x \cdot w_c$. They differ
# in where the weights come from. Here are four model-written documents.

# %%
toy = Corpus(
    ["free chess game", "free game", "free mail server", "chess mail"],
    labels=[("games",), ("games",), ("mail",), ("mail",)],
)
words = vocabulary(toy.tokens)
documents, truth = count(toy.tokens, words), toy.indicator(toy.classes)
pd.DataFrame(documents.toarray().astype(int), toy.texts, words)

# %% [markdown] tags=["slide"]
# **Rocchio** averages. With $D_c$ the documents of the class and $\bar D_c$ the rest,
#
# $$
# w_c \propto \frac{1}{|D_c|} \sum_{x \in D_c} x \;-\; \rho \, \frac{1}{|\bar D_c|} \sum_{x \in \bar D_c} x,
# $$ (rocchio-profile)
#
# scaled to unit length, where $\rho$ says how strongly the other documents repel. For `games` with $\rho = 1$, *game* gets $1 - 0$, *free* gets $1 - \frac12$ and *chess* gets
# $\frac12 - \frac12$. Rocchio never checks whether the result classifies anything correctly.

# %%
chapter.source(rocchio_profiles)

# %% [markdown] tags=["slide"]
# **Winnow** learns only by checking. In its balanced form {cite:p}`dagan1997` each term has two positive weights, and $w_c = w_c^+ - w_c^-$.
# It reads one document at a time. Let $y = 1$ for a member of the class and $y = -1$ otherwise. The threshold is 1, but it is
# *thick*: a document counts as a mistake unless it clears the threshold by $\delta$ on the right side. Only a mistake changes anything, by a factor $\alpha > 1$ for each occurrence of a term $t$:
#
# $$
# \begin{gathered}
# \text{if } y \, (x \cdot w_c - 1) \le \delta: \\
# w_{ct}^+ \leftarrow w_{ct}^+ \, \alpha^{y x_t}, \quad w_{ct}^- \leftarrow w_{ct}^- \, \alpha^{-y x_t}.
# \end{gathered}
# $$ (winnow-update)

# %%
chapter.source(winnow_updates)

# %% [markdown]
# Koster gives no formulas, so the details are ours. The exponent $x_t$ follows {cite:t}`grove2001`. Follow the profile of `games`
# by hand, with $\alpha = 2$, $\delta = \frac12$ and all weights starting at 1:

# %%
start = np.ones((2, len(words), 1))
trace = {}
for seen, text in enumerate(toy.texts, 1):
    plus, minus = winnow_updates(start, documents, truth[:, :1], range(seen), 2.0, 0.5)
    trace[f"after “{text}”"] = (plus - minus).ravel()
pd.DataFrame(trace, words).T

# %% [markdown]
# The first document scores 0, a mistake, so its three terms rise to $2 - \frac12$. The second scores 3 and changes nothing. The third
# is not a game but scores 1.5 through *free*, so its terms are demoted and *free* is back at zero. The fourth now scores
# $1.5 - 1.5 = 0$, which is low enough. Unlike Rocchio, Winnow has dropped *free*, the word that misled it, and kept *chess*, which has not yet done so.
#
# ## From scores to classes
#
# The paper decides in two ways. **Mono 1:1** gives each document its best class. **Multi 0:3** gives it up to three classes, those that
# pass their thresholds, and so may give it none. Winnow's thresholds are the 1 that it was trained for; Rocchio's are the cuts with
# the best F1 on the training documents. Both learners are scikit-learn estimators. Here are their decisions in each mode on two new documents:

# %%
new = count([["chess", "game"], ["server"]], words)
for model in (Winnow(epochs=20), Rocchio()):
    model.fit(documents, [label for (label,) in toy.labels])
    print(type(model).__name__, model.predict(new), model.predict_multi(new).tolist())

# %% [markdown]
# For Winnow, the second document leans to `mail` without passing its threshold: Mono 1:1 labels it, and Multi 0:3 rejects it.
# The paper never defines its "Accuracy". We use micro-F1, which in Mono 1:1 is exactly the share of documents classified correctly.
#
# On real text, in this chapter and the next, we replace the count $x_t$ by $\sqrt{x_t} \, \mathrm{idf}(t)$ and scale each document to unit length. The inverse
# document frequency, $\mathrm{idf}$, is larger for rarer terms.
# **Term selection** lets each class keep only the terms whose presence depends most on membership, by Pearson's $\chi^2$.
#
# Every classifier in the tables is tuned on a held-out third of its own training documents, then trained again on them all.
# The choice is between 150 terms a class and all of them, and for Rocchio also between $\rho = 1$ and $\frac12$. Winnow makes five
# passes with $\alpha = 1.1$ and $\delta = 1$, values chosen inside the training quarter of one split of Debian, and never on the news.
#
# ## Two stand-ins for the ILO corpus
#
# Koster's corpus of documents from the International Labour Organisation (ILO) is not public. It has twelve classes and one label a
# document. Our main stand-in is real news, whose articles are long, as his documents are. The second is Debian's package descriptions,
# labelled with twelve sections and thinned to the ILO's size where there are more.

# %%
files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
own = any(files.values())


@cache
def main() -> list[Benchmark]:
    if own:
        return [load_benchmark("own", languages[0], **files)]
    return [load_benchmark("news", code, vectors="none") for code in languages]


@cache
def debian() -> list[Benchmark]:
    codes = ["es"] if own else languages[:2]
    return [designs.ilo_sized(load_benchmark("debian-sections", code)) for code in codes]


# %% tags=["hide-input"]
def by_language(benchmarks: list[Benchmark]) -> dict[str, Corpus]:
    targets = {NAMES.get(each.language, each.language): each.target for each in benchmarks}
    return {"English": benchmarks[0].source} | targets


def corpus_sizes(benchmarks: list[Benchmark]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Language": name,
            "Documents": len(corpus),
            "Classes": len(corpus.classes),
            "Smallest class": corpus.indicator(corpus.classes).sum(axis=0).min(),
            "Words a document": round(sum(map(len, corpus.tokens)) / len(corpus)),
        }
        for name, corpus in by_language(benchmarks).items()
    )


sizes = {
    "Your files" if own else "News": chapter.table("sizes", lambda: corpus_sizes(main())),
    "Debian": chapter.table("sizes-debian", lambda: corpus_sizes(debian())),
}
sizes = pd.concat({name: table.set_index("Language") for name, table in sizes.items()})
chapter.show(sizes, "The corpora. English news is cut to the classes of the first language.")
chapter.glue(
    ilo_en=koster.DOCUMENTS["en"],
    ilo_es=koster.DOCUMENTS["es"],
    ilo_words=koster.FACTS["words_per_document"],
)

# %% [markdown]
# The ILO corpus has {glue:text}`ilo_es:,` Spanish documents and {glue:text}`ilo_en:,` English ones, which average {glue:text}`ilo_words:,` words.
# Many of the paper's arguments rest on the law of large numbers, and on either stand-in it gets less to work with.


# %% tags=["hide-input"]
def heaviest_terms() -> pd.DataFrame:
    task = designs.first_task(main()[0], seed)
    table = {"Section": list(task.classes)}
    for name, learner in ALGORITHMS.items():
        scorer = source_profiles(task, learner())
        heaviest = np.argsort(-scorer.profiles, axis=0)[:6]  # A column for each class.
        table[name] = [", ".join(scorer.terms[row] for row in column) for column in heaviest.T]
    return pd.DataFrame(table)


profiles = chapter.table("profiles", heaviest_terms)
chapter.show(
    profiles, "The heaviest terms of each profile, trained on a quarter of the English documents."
)

# %% [markdown]
# As Koster warns, a profile is a list of statistically prominent strings, not of concepts. For Rocchio a term gains weight by being typical of
# a class, and for Winnow by correcting mistakes.
#
# ## One language at a time
#
# The paper's "25/75 shuffle" trains on a random quarter and tests on the rest. The suffix `.mono` means monolingual: trained and tested in one language.


# %%
def monolingual(load: Callable, shuffles: Repeated) -> list[Benchmark]:
    targets = load()
    english = designs.in_english(targets[0])
    return [replace(benchmark, splits=shuffles) for benchmark in [english, *targets]]


def baselines(load: Callable) -> pd.DataFrame:
    corpora = monolingual(load, Repeated(splits, test=0.75))
    return compare(["Winnow.mono", "Rocchio.mono"], corpora, modes=[MONO, MULTI], seed=seed)


runs = pd.concat(
    [
        chapter.experiment("baselines", baselines, main),
        chapter.experiment("baselines-debian", baselines, debian),
    ]
)
chapter.show(
    beside_paper(runs, "4.1"), "Keywords (section 4.1). Micro-F1, mean ± deviation over the splits."
)
chapter.glue(rejected=in_words(runs, "Winnow.mono, Multi 0:3", metric="rejected"))

# %% [markdown]
# The ILO columns show the pattern to look for. They are not scores to match. In Multi 0:3 a document may hold too little evidence to pass any
# threshold: averaged over the languages, Winnow rejects {glue:text}`rejected`.
#
# The paper then compares three **representations** of the text:
#
# - *Keywords* are the lower-cased words.
# - *Lemmas* replace each word by its dictionary form, using the simplemma package. The paper lemmatises nouns and verbs only. Chinese words do not change.
# - *Normalised* text contracts multi-word terms, such as `prime_minister`, into one. A run of two or three words is a term if its parts occur together
#   far more often than chance would have it, by mutual information and the likelihood ratio, and if spaCy's tagger reads it as a noun phrase.
#   The table says where there was no tagger to ask. No label is read.


# %% tags=["hide-input"]
def best_phrases() -> pd.DataFrame:
    table = []
    for name, corpus in by_language(main()).items():
        found = word_forms.multi_word_terms(corpus)
        filtered = "applied" if tagger_available(str(corpus.language)) else "not applied"
        for length in (2, 3):
            written = ["_".join(term) for term in found if len(term) == length]
            table.append((name, length, len(written), filtered, ", ".join(written[:3])))
    return pd.DataFrame(table, columns=["Language", "Words", "Terms", "Filter", "Best"])


terms = chapter.table("terms", best_phrases)
chapter.show(terms, "Terms of two and three words, and whether the noun-phrase filter was applied.")

# %% [markdown]
# We want intervals for small differences, and test sets that hold three quarters of a corpus are nearly the same set every time. So we still train on a quarter, but
# test on only one other quarter. The expected scores do not change, and the spread over the splits says more about them.


# %%
def representations(load: Callable) -> pd.DataFrame:
    forms = {
        "keywords": lambda corpus: corpus,
        "lemmas": word_forms.lemmatised,
        "normalised": word_forms.normalised,
    }
    corpora = monolingual(load, Repeated(splits, test=0.25, train=0.25))
    cases = [b.altered(name, target=form) for b in corpora for name, form in forms.items()]
    return compare(["Winnow.mono", "Rocchio.mono"], cases, modes=[MONO, MULTI], seed=seed)


forms = pd.concat(
    [
        chapter.experiment("representations", representations, main),
        chapter.experiment("representations-debian", representations, debian),
    ]
)

# %% tags=["hide-input", "slide"]
single = select(unpacked(forms), mode=MONO)
chapter.figure(
    charts.bars(single, x="setting", hue="algorithm", panels="corpus_name", xlabel="Accuracy"),
    "winnow-representations",
    caption="Our version of Koster's figure 1: Mono 1:1 accuracy under each representation, with one standard deviation.",
    alt="Pairs of bars for Winnow and Rocchio under keywords, lemmas and normalised text, in a panel for each corpus.",
)

# %% [markdown]
# Bars that overlap can still differ, since all the methods meet the same splits. So we take differences split by split. The intervals allow for
# test sets that share documents, which makes them wide: a small corpus stays small however often it is shuffled.

# %%
pairs = {
    "Winnow less Rocchio": ("Winnow.mono, keywords", "Rocchio.mono, keywords"),
    "Winnow: lemmas less keywords": ("Winnow.mono, lemmas", "Winnow.mono, keywords"),
    "Winnow: phrases less keywords": ("Winnow.mono, normalised", "Winnow.mono, keywords"),
}
chapter.show(differences(forms, pairs), "Differences in Mono 1:1 accuracy, with 95% intervals.")
lead, lemmas, phrases = (in_words(forms, *pair) for pair in pairs.values())
chapter.glue(lead=lead, lemmas=lemmas, phrases=phrases)

# %% [markdown]
# Averaged over the languages, Winnow's accuracy less Rocchio's is {glue:text}`lead`. Lemmas change Winnow's by {glue:text}`lemmas`, and phrases by
# {glue:text}`phrases` ({numref}`winnow-representations`). The paper expects no change: if two forms of a word are common, each earns its own
# weight, and if they are rare, they hardly matter.
#
# ## Both languages in one classifier
#
# **Poly-lingual training** needs no new algorithm: put the documents together and train. We thin English to the proportion that it has in the ILO corpus,
# then follow the paper: train on 15% of the mixture and test on 40%. A description and its translation always fall on the same side.
#
# The paper sets this beside its monolingual scores, which had other training sets. A direct test keeps the documents fixed, and compares one classifier for both
# languages with a **separate** one for each. A further control looks for the cause. **Uneven** keeps a fifth of the English training documents in half of the classes, and
# a fifth of the other language's in the rest. The ILO corpus is uneven too: some of its classes are four fifths English, and others less than half.


# %%
learners = both_learners(
    {"polylingual": fit_labelled, "polylingual, separate": fit_separate}, labels=True
)


def mixtures(load: Callable) -> pd.DataFrame:
    plain = [mixed(b, Mixture(splits)) for b in load()]
    uneven = [mixed(b, Mixture(splits, uneven=True), "uneven") for b in load()]
    return compare(learners, plain + uneven, modes=[MONO, MULTI], seed=seed)


both = pd.concat(
    [
        chapter.experiment("mixtures", mixtures, main),
        chapter.experiment("mixtures-debian", mixtures, debian),
    ]
)
chapter.show(
    beside_paper(both, "5"),
    "English mixed with each language, in training and in testing (section 5).",
)

# %% tags=["hide-input", "slide"]
names = {"": "together", "uneven": "together, uneven"}
controls = select(unpacked(both), mode=MONO).replace({"setting": names})
chapter.figure(
    charts.bars(controls, x="setting", hue="algorithm", panels="corpus_name", xlabel="Accuracy"),
    "rocchio-pull",
    caption="One classifier for English and another language together, or a separate one for each: Mono 1:1 accuracy on the same mixed test documents.",
    alt="Pairs of bars for Winnow and Rocchio, trained together and separately, on even and uneven mixtures.",
)

# %%
pairs = {
    f"{name}{case}": (f"{name}.polylingual{case}", f"{name}.polylingual, separate{case}")
    for name in ("Winnow", "Rocchio")
    for case in ("", ", uneven")
}
chapter.show(
    differences(both, pairs),
    "Accuracy together less accuracy with separate classifiers, with 95% intervals.",
)
chapter.glue(**{name.replace(", ", "_"): in_words(both, *pair) for name, pair in pairs.items()})

# %% [markdown]
# Training together changes Winnow's accuracy by {glue:text}`Winnow`, and Rocchio's by {glue:text}`Rocchio` ({numref}`rocchio-pull`). With uneven classes,
# Winnow's changes by {glue:text}`Winnow_uneven`, and Rocchio's by {glue:text}`Rocchio_uneven`.
#
# Koster's explanation is that a bilingual class has two very different centroids. We can make that precise. If a share $p_c$ of the class's
# training documents is Spanish, its *centroid*, the mean of its documents, is $\mu_c = (1 - p_c) \, \mu_c^{\text{en}} + p_c \, \mu_c^{\text{es}}$. A Spanish document $x$ shares few
# words with the English part, so before the profile is scaled
#
# $$
# x \cdot \mu_c \approx p_c \; x \cdot \mu_c^{\text{es}}.
# $$ (rocchio-mixture)
#
# All Spanish centroids resemble each other, because all hold *de*, *para* and *que*. The factor $p_c$ can therefore outweigh the topic,
# and Spanish documents drift to the classes that happened to be trained in Spanish. The uneven control spreads the $p_c$ apart on purpose. Winnow feels the same
# pull, but each document wrongly drawn in is a mistake, and {eq}`winnow-update` demotes the words that drew it.
#
# ## Learning curves
#
# The paper's figure 2 tests on half of each corpus and trains on more and more of the rest. We draw it for the first language.


# %%
def curve(name: str, benchmark: Benchmark, splitter: type, fit: dict) -> pd.DataFrame:
    available = len(benchmark.target)
    cases = []
    for size in (25, 50, 100, 175, 400):
        if size <= available / 2:  # The other half is for testing.
            cuts = splitter(curve_splits, train=size / available, test=0.5)
            cases.append(replace(benchmark, splits=cuts, variant=f"{size} {name} documents"))
    rows = compare(both_learners(fit, tuned=False, labels=True), cases, seed=seed)
    return rows.assign(corpus=name, documents=rows["variant"].str.split().str[0].astype(int))


def learning_curves() -> pd.DataFrame:
    first = main()[0]
    english = curve("English", designs.in_english(first), Repeated, {"mono": fit_mono})
    target = curve("target", first, Repeated, {"mono": fit_mono})
    bilingual = curve("bilingual", mixed(first, Mixture(1)), Mixture, {"polylingual": fit_labelled})
    return select(pd.concat([english, target, bilingual]), metric="micro_f1")


curves = unpacked(chapter.experiment("curves", learning_curves))

# %% tags=["hide-input"]
axes = {"x": "documents", "xlabel": "Training documents", "ylabel": "Accuracy", "logx": True}
chapter.figure(
    charts.curves(curves, hue="corpus", panels="algorithm", **axes),
    "winnow-curves",
    caption="Our version of Koster's figure 2: learning curves in Mono 1:1, without tuning. Bands: one standard deviation.",
    alt="Accuracy against the number of training documents for English, the target language and their mixture, under each learner.",
)

# %% [markdown]
# At any size in {numref}`winnow-curves`, a bilingual classifier has seen only about half as many documents in each language. If mixing did no
# harm, its curve would lie about one doubling to the right of the others.
# ## What turns the results?
#
# The two benchmarks differ in many ways at once. To see which way matters, we change one thing at a time in the mixture of English and the first language:
# the length of the documents, the strings that both languages share, the number of classes, or the amount of training. The quick run shows the stored rows.


# %%
def one_change() -> pd.DataFrame:
    first, second = main()[0], debian()[0]
    changed = [first, changes.shortened(first, 50), changes.without_shared(first)]
    changed += [second, changes.commonest(second, 5), changes.without_shared(second)]
    cases = [mixed(b, Mixture(why_splits), "15% train") for b in changed]
    cases += [mixed(b, Mixture(why_splits, train=0.6), "60% train") for b in (first, second)]
    return select(compare(learners, cases, modes=[MONO], seed=seed), metric="micro_f1")


causes = chapter.experiment("causes", one_change) if why_splits else chapter.stored("causes")


# %% tags=["hide-input"]
def by_change(runs: pd.DataFrame, columns: dict) -> pd.DataFrame:
    """`differences`, with a row for each change in place of each language."""
    # A row's variant is its method's, followed by its benchmark's, which names the change.
    of_method = [naming(series)["variant"] for series in runs["series"]]
    of_benchmark = [
        variant.removeprefix(start).lstrip(", ")
        for variant, start in zip(runs["variant"], of_method, strict=True)
    ]
    return differences(runs.assign(variant=of_method, language=of_benchmark), columns)


effects = {
    "Winnow less Rocchio, separate": (
        "Winnow.polylingual, separate",
        "Rocchio.polylingual, separate",
    ),
    "Winnow: together less separate": ("Winnow.polylingual", "Winnow.polylingual, separate"),
    "Rocchio: together less separate": ("Rocchio.polylingual", "Rocchio.polylingual, separate"),
}
if len(causes):
    chapter.show(
        by_change(causes, effects), "Differences in accuracy under each change, with 95% intervals."
    )

# %% [markdown]
# Compare each row with the first of its benchmark. A change explains a difference between the benchmarks if it carries one's result to the other's.

# %% [markdown] tags=["slide"]
# ## What this shows, and what it does not
#
# One classifier can serve two languages with no linguistic resource at all. Before you give that job to Rocchio, check that each class has
# about the same mixture of languages. The page {doc}`replication` gives a verdict for each claim.
#
# These are our Winnow and our Rocchio. The paper's system had its own term weighting, selection and thresholds, which it does not describe,
# and small gaps between the two learners could turn on such details. Outside English, a training quarter of the news is a few dozen documents a class at most,
# and the English and the other articles come from different places and years.

# %% [markdown]
# ## Exercises
#
# ```{exercise} Winnow is a perceptron in disguise
# :label: winnow-sinh
# Both weights of a term start at $w_0$. Show that $w_{ct} = 2 w_0 \sinh(z_t \ln \alpha)$, where $z_t$ is the weight that the perceptron of {doc}`chapter 7 <07_clmm_dr>` would
# have after the same mistakes. When do the two learners behave alike, and what does Winnow do differently otherwise?
# ```
#
# ```{solution} winnow-sinh
# :class: dropdown
# A perceptron adds $y x_t$ at each mistake, so $z_t = \sum y x_t$ over the mistakes. By {eq}`winnow-update` the same sum collects in the
# exponents: $w^+_{ct} = w_0 \alpha^{z_t}$ and $w^-_{ct} = w_0 \alpha^{-z_t}$, whose difference is $2 w_0 \sinh(z_t \ln \alpha)$.
# While $|z_t \ln \alpha|$ is small, $\sinh$ is nearly linear, and Winnow is a scaled perceptron. Beyond that a weight grows exponentially, so
# the few terms that keep correcting mistakes in one direction soon outweigh all the rest.
# ```
#
# ```{exercise} Make Rocchio fail
# :label: rocchio-fail
# Use {eq}`rocchio-mixture` to write a tiny bilingual training set on which Rocchio gets one of its own training documents wrong,
# although a single word gives away the class of each. Check that Winnow gets them all right.
# ```
#
# ```{solution-start} rocchio-fail
# :class: dropdown
# ```
# Make `games` mostly English and `mail` mostly Spanish, and give the documents of each language some words in common.

# %%
games = 4 * ["this is a game"] + ["esto es un juego"]
mail = ["this is a mail"] + 4 * ["esto es un correo"]
labels = 5 * ["games"] + 5 * ["mail"]
tokens = Corpus(games + mail).tokens
counts = count(tokens, vocabulary(tokens))
for model in (Rocchio(), Winnow(epochs=50)):
    print(type(model).__name__, model.fit(counts, labels).predict(counts[[4, 5]]))

# %% [markdown]
# Rocchio sends the Spanish game to `mail` and the English mail to `games`: it has learnt the language. Winnow makes the same mistakes at
# first, and is corrected by them.
#
# ```{solution-end}
# ```
#
# ```{exercise} Is Spanish harder, or only smaller?
# :label: winnow-smaller
# The paper puts its lower Spanish scores down to both the language and the smaller training set. Separate the two with the rows behind
# {numref}`winnow-curves`. Then run the chapter with `-p languages de -p curve_splits 8`. What else differs between the corpora at equal size?
# ```
#
# ```{solution-start} winnow-smaller
# :class: dropdown
# ```
# Compare the languages at the largest training size that all of them reach.

# %%
alone = select(curves, approach="mono")
shared = alone.groupby("corpus")["documents"].max().min()
charts.table(select(alone, documents=shared), index="algorithm", columns="corpus")

# %% [markdown]
# If a language trailed English in the table of keywords and does not trail here, size explains its deficit. What remains is not purely the language, either. The
# corpora come from different publishers, which draw the lines between their sections differently, and one dominated by a few easy classes scores higher.
# To isolate the language you need the same documents in both, as Debian has.
#
# ```{solution-end}
# ```
