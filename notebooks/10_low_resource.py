# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Beyond the papers: learning from unlabelled text
#
# Both papers carry a model across the dictionary and then stop. But whoever wants to classify documents in Hausa *has* documents in Hausa, and they say a good deal even without labels: articles on football resemble each other, whether or not the dictionary knows their words. How can a classifier use that, when nobody knows how many of the articles are about football?
#
# The first half of this chapter derives Adaptive, the default method of `cltc train`. The second half tests it, on clean benchmarks and on collections as they really are: uneven, mixed and repetitive. You need Bayes' rule, ridge regression ({doc}`chapter 3 <03_ridgereg>`) and the idea of translating a model ({doc}`chapter 6 <06_clnb>`).

# %% tags=["parameters"]
# SIB-200 languages, of the ten that have published results.
sib = ["ewe"]  # choices: bam,ewe,fij,grn,lin,lus,sag,tso,tum,twi
# Further SIB-200 languages, such as hin, uz, de or zh.
others = []
# NusaX languages.
nusax = ["ace"]  # choices: ace,ban,bjn,bug
# INJONGO languages.
injongo = []  # choices: ewe,hau,lin,orm,swa,twi,yor
# MasakhaNEWS languages.
news = []  # choices: fra,hau,lin,orm,run,swa,yor
# Target languages for Debian's tags.
languages = []  # choices: es,fr,de,zh
# Whether to run every language. Otherwise the others come from the stored run.
everything = False  # paper: true
# Whether to run the rivals, which need an optional extra. Otherwise their stored rows are shown.
transformer = False  # paper: true
# The multilingual encoder: a model's name on a hub, or a folder.
encoder = "sentence-transformers/LaBSE"
# Your own labelled English documents. With the next two files, they add a row named "own".
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# The language code of your target file.
own_language = ""
# Seed of every random choice.
seed = 0  # min: 0

# %%
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cltc_book.building.sources import TUNING
from cltc_book.chapter import Chapter
from cltc_book.chapters import low_resource, rivals, uneven
from cltc_book.findings import headline
from cltc_book.plotting import charts
from cltc_book.reported import published
from cltc_lib import Benchmark, compare, datasets, load_benchmark
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.encoded import CachedEncoder
from cltc_lib.datasets.low_resource import NEWS_LANGUAGES
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.results import select
from cltc_lib.transfer.adaptive import Settings, fit_adaptive, self_training
from cltc_lib.transfer.adaptive.smoother import hat_matrix
from cltc_lib.transfer.encoder import fit_partnered
from cltc_lib.transfer.task import Task

chapter = Chapter("10_low_resource", globals())

# %% [markdown]
# ## Two translations, four words learnt
#
# Take two English documents, a dictionary of two words, and twelve French documents with no labels, all model-written. We fit Adaptive without the French text and with it, and ask how far each French word leans towards sport.

# %%
english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
texts = ["but équipe", "équipe ballon but", "loi sénat", "sénat maire loi"] * 3
french = Corpus([f"{text} {day}" for day, text in enumerate(texts)])
words = ["but", "équipe", "ballon", "loi", "sénat", "maire"]

leaning = {}
for name, text in ("no French text", Corpus([])), ("with it", french):
    scorer = fit_adaptive(Task(english, pairs, text, english.classes), Settings(english=False))
    politics, sport = scorer.scores([[word] for word in words]).T
    leaning[name] = sport - politics
chapter.show(pd.DataFrame(leaning, index=words).T, "Log-odds of sport against politics.", digits=1)

# %% [markdown]
# Alone, the dictionary gives a weight to two words. With the text, *équipe* and *ballon* lean towards sport because they keep company with *but*. The translated model labels the documents, roughly, and a second model learns from those labels. This is *self-training*; {cite:t}`karamanolakis2020` use the same plan.

# %% [markdown] tags=["slide"]
# ## The model
#
# We know two things about a target document. A classifier translated from English gives it scores $s$, and its words $x$ make it resemble some other documents. If the two err independently, Bayes' rule gives the probability of class $c$:
#
# $$
# \log P(c \mid s, x) = \underbrace{\log p(s \mid c)}_{\text{translated score}} + \underbrace{\log \frac{p(x \mid c)}{p(x)}}_{\text{similar documents}} + \underbrace{\log \pi_c}_{\text{class share}} + \text{constant}.
# $$ (adaptive-bayes)
#
# Here $\pi_c$ is the share of class $c$ in the collection, and the constant is the same for every class. Adaptive estimates each of the three terms without a target label.

# %% [markdown]
# ### The translated score
#
# A document is a row $x$ of tf-idf features, $(1 + \log \text{count})\,\mathrm{idf}$, scaled to length one. On the English side we give each word $w$ a row of weights $B_w$, one for each class, by adding two linear models. One is Naive Bayes. The other is ridge regression on English word vectors, which reaches words that the labelled text lacks. Those vectors come from the *English model*, two small pretrained sentence encoders that are fetched on first use ({doc}`credits`). Adaptive thus rests on a great deal of English pretraining, but on none in the target language.
#
# A target word is linked to English words by the dictionary, $D$, and by being spelt the same, $I$, as names and loans are. It also borrows the links of words that look like it, which catches inflections: $A$ holds the cubed cosines between words' character n-grams, of their spelling and of their rough sound. Each target word gets the *mean* weight of its links, and the scores of the target documents $X$ are
#
# $$
# S = X\,T B, \qquad T = \operatorname{mean}\big((D + I) + \beta\,A\,(D + I)\big).
# $$ (adaptive-translate)
#
# Suppose that a document's score is $\delta$ higher for its own class than for the others, plus normal noise of variance $\sigma^2$. Then $\log p(s \mid c) = -\lVert s - \delta e_c \rVert^2 / 2\sigma^2$ up to a constant, where $e_c$ is one for class $c$ and zero elsewhere. The only part of that square which depends on $c$ is
#
# $$
# \log p(s \mid c) = a\, s_c + \text{constant}, \qquad a = \delta / \sigma^2.
# $$ (adaptive-score)
#
# This holds only if the scores have no *offset*: no class that translation favours in every document. Offsets come from ordinary words, whose faint leanings add up. So we multiply each row $B_w$ by its own length, which quiets them, and give the model an *intercept*: we shift $B$ until an average English document, with all classes equally common, scores zero. We never subtract the target text's own mean score. That would remove the offset too, and with it the one sign that a class is common or absent.
#
# ### Similar documents
#
# Let $Q$ hold our present *beliefs*: a row of class probabilities for each of the $n$ unlabelled documents. Fit ridge regression from the documents' words and character n-grams to $Q$, and let it predict each document from all the others. With $K$ for the documents' inner products, every such prediction comes from one matrix $H$, which is computed once.

# %%
chapter.source(hat_matrix)

# %% [markdown]
# The prediction $V = \pi + H(Q - \pi)$ is a *vote* of the similar documents, and estimates $P(c \mid x)$. By Bayes' rule again, $p(x \mid c) / p(x) = P(c \mid x) / \pi_c$. Since $\log(1 + u) \approx u$,
#
# $$
# \log \frac{p(x \mid c)}{p(x)} = \log \frac{V_c}{\pi_c} \approx \frac{\big(H(Q - \pi)\big)_c}{\pi_c}.
# $$ (adaptive-vote)
#
# Dividing by $\pi_c$ matters: a vote of 10% is strong evidence for a class that has 1% of the text. Ridge regression shrinks its predictions, so this term gets a weight, $b / \sqrt{C}$ for $C$ classes, and its deviation is capped so that it cannot drown the other two. Those two choices come from experiment, not from the derivation.
#
# ### Class shares
#
# The shares are the mean beliefs, under a prior that leans towards even shares. An offset that we failed to remove looks just like a common class, however many documents there are, so the prior grows with $n$:
#
# $$
# \pi_c \propto \sum_i Q_{ic} + 1 + \kappa\, n / C.
# $$ (adaptive-shares)
#
# Beliefs give votes and shares, and those give log-odds by {eq}`adaptive-bayes`, and so new beliefs. We go round a dozen times, as the EM algorithm of {doc}`chapter 7 <07_clmm_dr>` does.

# %%
chapter.source(self_training.self_train)

# %% [markdown]
# Watch it on made-up points in three classes, of which the third is absent. The scores are right on average but noisy, and points of one class lie near each other.

# %%
rng = np.random.default_rng(seed)
truth = np.repeat([0, 1], [150, 50])
points = 4 * np.eye(3, 300)[truth] + rng.normal(size=(200, 300))
scores = 1.3 * np.eye(3)[truth] + rng.normal(0, 0.9, (200, 3))
hat = hat_matrix(points @ points.T, Settings().penalty)
outcomes = {
    "the scores alone": scores,
    "even shares": self_training.self_train(scores, hat, Settings(balance=False)),
    "estimated shares": self_training.self_train(scores, hat),
}
toy = pd.DataFrame(columns=["first", "second", "absent", "right"], dtype=float)
for name, log_odds in outcomes.items():
    guesses = log_odds.argmax(axis=1)
    toy.loc[name] = [*np.bincount(guesses, minlength=3) / 200, (guesses == truth).mean()]
chapter.show(toy, "The share of the points given to each class, and the share that is right.", 2)

# %% [markdown]
# The true shares are 0.75, 0.25 and 0. Noise alone gives the absent class some points, and if the shares are held even, it keeps many of them. Once they are estimated, a class with little support loses its doubtful members, which lowers its share further, until it is nearly empty.
#
# ### From log-odds to a model
#
# Similar documents share their mistakes, so the two opinions are not really independent, and the log-odds come out too sure. We scale them down until the vote is a fair predictor of the translated score's favourite class. One more ridge regression then turns them into a weight for each word. The model is a table of words, and no document's label depends on the rest of its batch.
#
# Before any of this, the text is tidied. Copies count once, and the rows are put in an order that their words decide. Documents in other languages are set aside, since a language is the strongest likeness of all and would be mistaken for a class. They are found by clustering the pairs of letters in each document; English ones are labelled by the English model. A text of more than 2,500 documents is dealt into blocks, so time and memory grow in proportion to it.
#
# With several labels a document, classes do not compete and there is no self-training. Each label's log-odds add the translated score of the whole text to the weight of its single best keyword, in proportions that are fitted on held-out English documents. {doc}`The relief messages <16_relief>` put that model to work.
#
# ## How the constants were chosen
#
# The script `cltc_book.tuning` varies one constant at a time until none gains a tenth of a point. It sees development data only: no test document, in any language. Three quarters of its objective is accuracy on ordinary collections, weak word lists and tweets among them, and a quarter is accuracy on uneven ones.

# %% tags=["hide-input"]
search = pd.read_csv(TUNING)
constants = search[search["value"] > 0]
chosen = constants.iloc[0]
figure = Figure(figsize=(6.4, 4.2))
axes = figure.subplots()
names = []
for row, (name, tried) in enumerate(constants.groupby("setting", sort=False)):
    default, smaller, larger = tried.itertuples()
    names.append(f"{name}: {smaller.value:g} < {default.value:g} < {larger.value:g}")
    for other, marker, colour, label in (
        (smaller, "<", "#0072B2", "the smaller value"),
        (larger, ">", "#D55E00", "the larger value"),
    ):
        change = 100 * (other.objective - default.objective)
        axes.plot(change, row, marker, color=colour, label=label if row == 0 else None)
axes.axvline(0, color="grey", lw=1)
axes.set_yticks(range(len(names)), names)
axes.set(xlabel="Change in development accuracy, points", ylim=(len(names) - 0.5, -0.5))
axes.grid()
figure.legend(loc="outside upper center", ncols=2)
chapter.figure(
    figure,
    "adaptive-flat",
    caption="Each constant of `Settings` moved down and up from its default, the middle value.",
    alt="For each constant, two markers show a change of less than a point.",
)
chapter.glue(steepest=100 * (chosen["objective"] - constants["objective"].min()))

# %% [markdown]
# The optimum is flat: no move in {numref}`adaptive-flat` costs more than {glue:text}`steepest:.1f` points, so little hangs on the exact values. In the equations above, $a$ is `translated_weight`, $b$ is `vote_weight`, $\kappa$ is `evenness` and $\beta$ is `borrowing`. The model for several labels adds one constant. A few more were fixed by hand and not searched, such as the lengths of the n-grams and the two thresholds that tell languages apart. The same script switches off one step at a time.

# %% tags=["hide-input"]
steps = {
    "english": "the English model",
    "strength": "quieting ordinary words",
    "intercept": "the intercept",
    "shared": "shared spellings",
    "alike": "look-alikes",
    "sounds": "look-alikes by sound",
    "balance": "estimated shares",
}
columns = {"ordinary": "Ordinary collections", "uneven": "Uneven collections"}
without = search[search["value"] == 0].set_index("setting")[list(columns)]
losses = 100 * (without - chosen[list(columns)].astype(float))
chapter.show(
    losses.rename(index=steps, columns=columns),
    "The change in development accuracy without each step, in points.",
    digits=1,
)

# %% [markdown]
# Every step earns its place. The English model, shared spellings and the intercept matter most, and the intercept and the estimated shares matter above all when the classes are uneven.
#
# ## A fair test
#
# Five public sets supply the text ({doc}`credits`), and each trains on English alone. The unlabelled text includes the test documents, without their labels, as it would for someone who has a collection to sort.
#
# | Set | A document | Classes | Unlabelled target text |
# |---|---|---|---|
# | SIB-200 | One sentence | Seven topics | The dev and test splits |
# | NusaX | A short review or post | Three sentiments | The dev and test splits |
# | INJONGO | A request to a voice assistant | Forty intents | The dev and test splits |
# | MasakhaNEWS | A news article | Up to six topics | All its articles |
# | AfriSenti | A tweet | Three sentiments | The test split |
#
# SIB-200 and NusaX are translations of one text, so no method reads their target train splits. Even so, most of SIB-200's test sentences have a neighbour from the same passage among the English ones, so we also run it with *passages apart*. The news is usually cut to the classes that both languages have; with *every class* left in, an article on religion, which English lacks, is always wrong.
#
# From each set we also make the collections that benchmarks leave out. In the *uneven* ones, each class in turn is kept whole beside 12% of the others, beside one other, or alone; of INJONGO's intents, ten are kept. In the *mixed* ones, a third of the file is in another language, or most of it is copies of ten documents.

# %%
TITLES = {"nusax": "NusaX", "injongo": "INJONGO", "masakhanews": "News", "afrisenti": "Tweets"}
SAMPLES = {"masakhanews": 250, "afrisenti": 500}  # All that the rivals read: encoding is slow.


def collections(dataset: str, language: str) -> dict[str, Benchmark]:
    """The ordinary collections of one language, by name. The first is the benchmark itself."""
    if dataset == "own":
        files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
        return {"own": load_benchmark(dataset, language, **files)}
    load = partial(load_benchmark, dataset, language, vectors="none")
    name = TITLES.get(dataset, "SIB-200" if language in datasets.SIB200 else "SIB-200, others")
    found = {name: load()}
    if name == "SIB-200":
        found[f"{name}, passages apart"] = load(passages_apart=True)
    if name == "News":
        found[f"{name}, every class"] = load(every_class=True)
    if dataset in SAMPLES:
        found[f"{name}, sample"] = uneven.sampled(found[name], SAMPLES[dataset])
    return found


def uneven_collections(name: str, whole: Benchmark) -> dict[str, Benchmark]:
    if name not in ("SIB-200", "NusaX", "INJONGO", "News"):
        return {}
    kinds = uneven.kinds(len(whole.classes))
    return {f"{name}, {kind}": uneven.uneven(whole, kind, seed) for kind in kinds}


def mixed_collections(name: str, whole: Benchmark) -> dict[str, Benchmark]:
    if name not in ("SIB-200", "News, sample") or whole.language == "fra":
        return {}
    is_news = name == "News, sample"
    french = datasets.masakhanews("fra", "dev") if is_news else datasets.sib200("fr", "train")
    intruders = {
        "a third in English": (whole.source.distinct().texts, 1 / 3),
        "a third in French": (french.texts, 1 / 3),
        "60% copies": (whole.divided()[0].unlabelled.texts[:10], 0.6),
    }
    return {f"{name}, {how}": uneven.mixed(whole, how, *added) for how, added in intruders.items()}


# %% [markdown]
# A headline needs controls. *No dictionary* shows how much comes free, from names and loans that both languages spell alike. *No self-training* is the translated score alone, with its intercept. *The commonest class* is what a guesser would get who knew the test set's shares and nothing else.


# %%
def adaptive(**switches: bool) -> partial:
    return partial(fit_adaptive, settings=Settings(**switches))


def with_controls(dataset: str, language: str) -> pd.DataFrame:
    ordinary = collections(dataset, language)
    name, whole = next(iter(ordinary.items()))
    harder = uneven_collections(name, whole)
    for title, benchmark in ordinary.items():
        harder |= mixed_collections(title, benchmark)
    main = {"Adaptive": "Adaptive", "Adaptive, no self-training": adaptive(self_training=False)}
    controls = main | {"Adaptive, no dictionary": adaptive(dictionary=False)}
    found = [low_resource.accuracies(controls, ordinary, seed)]
    if harder:
        found.append(low_resource.accuracies(main, harder, seed))
    return pd.concat(found)


asked = {"sib200": sib + others, "nusax": nusax, "injongo": injongo, "masakhanews": news}
if labelled_file or target_file or dictionary_file:
    asked["own"] = [own_language]
every = {
    "sib200": [*datasets.SIB200, *datasets.SIB200_OTHERS],
    "nusax": datasets.NUSAX,
    "injongo": datasets.INJONGO,
    "masakhanews": NEWS_LANGUAGES,
    "afrisenti": datasets.AFRISENTI,
}
ours = low_resource.here_and_stored(chapter, "controls", with_controls, asked, every, everything)

# %% [markdown]
# It needs strong rivals too. An *encoder* is a neural network that turns a text into one vector, and a *head* is a ridge regression from those vectors to the labels. We give the rivals all that Adaptive has. They get the word list as a *gloss*, the text put word by word into English. They get the unlabelled text, by the same self-training. And the same search tunes their constants.
#
# The first rival is MiniLM, one of the two encoders behind the English model, reading the gloss. The second is LaBSE {cite:p}`feng2020`, which was trained on 109 languages and reads both the gloss and the text as written. LaBSE can also be Adaptive's *partner*: its scores are added to the translated ones, with a weight that falls if its vectors suggest that it does not know the language.

# %%
multilingual, title = CachedEncoder(encoder), encoder.rstrip("/").split("/")[-1]
RIVAL, PARTNERED = f"{title}, gloss", f"Adaptive, with {title}"


def with_rivals(dataset: str, language: str) -> pd.DataFrame:
    ordinary = collections(dataset, language)
    name = list(ordinary)[-1 if dataset in SAMPLES else 0]
    fits = {
        "MiniLM, gloss": rivals.Rival(CachedEncoder(rivals.ENGLISH_ENCODER), written=False),
        RIVAL: rivals.Rival(multilingual),
        PARTNERED: partial(fit_partnered, encoder=multilingual),
    }
    both = {name: ordinary[name]} | uneven_collections(name, ordinary[name])
    return low_resource.accuracies(fits, both, seed)


wanted = asked if transformer else {}
affordable = every | {"sib200": [*datasets.SIB200, *headline.SAMPLE_OF_OTHERS]}
theirs = low_resource.here_and_stored(
    chapter, "rivals", with_rivals, wanted, affordable, everything and transformer, optional=True
)
runs = headline.with_summaries(pd.concat([ours, theirs], ignore_index=True))

# %% [markdown]
# ## The results
#
# ### Ordinary collections

# %% tags=["slide"]
series = {
    "Adaptive": "Adaptive",
    "Adaptive, no self-training": "No self-training",
    "Adaptive, no dictionary": "No dictionary",
    "MiniLM, gloss": "MiniLM",
    RIVAL: title,
    PARTNERED: f"With {title}",
}
chapter.show(
    low_resource.overview(runs, [*headline.ORDINARY, "own"], series),
    "Accuracy in per cent, as a mean over so many languages. The 95% interval is for the sampling of test documents. “Worst” is Adaptive's lowest run, and a dash was not run.",
)

# %% [markdown]
# P1

# %% [markdown]
# ### Uneven and mixed collections

# %% tags=["slide"]
fewer = {key: series[key] for key in ("Adaptive", "Adaptive, no self-training", RIVAL, PARTNERED)}
chapter.show(
    low_resource.overview(runs, headline.UNEVEN + headline.MIXED, fewer),
    "Accuracy in per cent. Of a mixed file, only the documents in the target language are scored.",
)

# %% [markdown]
# P2
#
# ### With less to go on
#
# What is left if the English model, most of the word list or the unlabelled text is taken away?


# %%
def with_less(dataset: str, language: str) -> pd.DataFrame:
    name, whole = next(iter(collections(dataset, language).items()))
    less = {
        "50 words": uneven.with_few_words(whole),
        "test documents not read": uneven.reading(whole, "test documents not read"),
        "no unlabelled text": uneven.reading(whole, "no unlabelled text", 0),
    }
    found = [low_resource.accuracies({"Adaptive": "Adaptive"}, less, seed)]
    plain = {"Adaptive, no English model": adaptive(english=False)}
    found.append(low_resource.accuracies(plain, {"no English model": whole}, seed))
    return pd.concat(found).assign(title=name)


main_sets = every | {"sib200": datasets.SIB200, "afrisenti": []}
less = low_resource.here_and_stored(
    chapter, "less", with_less, asked | {"sib200": sib}, main_sets, everything
)
lessened = less.pivot_table("value", "collection", "title", sort=False)
whole = select(runs, series="Adaptive").groupby("collection")["value"].mean()
lessened.loc["everything"] = whole
chapter.show(100 * lessened.iloc[::-1], "Adaptive's accuracy in per cent.", digits=1)

# %% [markdown]
# P3

# %% tags=["hide-input"]
beside = published.accuracies().rename("Accuracy, %")
for name in ("SIB-200", "NusaX", "INJONGO"):
    beside[name, "Adaptive"] = whole[name]
    beside[name, "Adaptive, with no unlabelled text"] = lessened.loc["no unlabelled text", name]
beside = beside.sort_values(ascending=False).sort_index(
    level=0, sort_remaining=False, kind="stable"
)
chapter.show(100 * beside.to_frame(), "Published systems and Adaptive, on the official splits.", 1)

# %% [markdown]
# P4
#
# ### Can the scores be believed?
#
# A model is *calibrated* if, of the documents to which it gives a probability of 80%, about 80% are right. The calibration error is the mean gap between the two.

# %% tags=["hide-input"]
shown = ["SIB-200", "NusaX", "INJONGO", "News", "Tweets"]
errors = select(runs, series="Adaptive", collection=shown).groupby("collection")["calibration"]
errors = errors.agg(["mean", "max"]).reindex(shown).set_axis(["Mean", "Worst language"], axis=1)
chapter.show(100 * errors.T, "Adaptive's calibration error, in points.", digits=0)

# %% [markdown]
# P5
#
# ### Many labels
#
# Last come the Debian tags of {doc}`chapter 6 <06_clnb>`, with the same defaults.


# %%
def many_labels(dataset: str, language: str) -> pd.DataFrame:
    tags = load_benchmark(dataset, language, vectors="none")
    first_fold = tags.divided(seed)[:1]  # The second fold served for development.
    fits = {"Adaptive": "Adaptive", "Adaptive, no dictionary": adaptive(dictionary=False)}
    return compare(fits, replace(tags, splits=first_fold), seed=seed)


tags = low_resource.here_and_stored(
    chapter,
    "tags",
    many_labels,
    {"debian-tags": languages},
    {"debian-tags": ["es", "zh"]},
    everything,
)
chapter.show(charts.table(tags, index="series", columns=["language", "metric"]), "Debian's tags.")

# %% [markdown]
# P6
