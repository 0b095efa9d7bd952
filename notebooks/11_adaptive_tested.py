# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Adaptive, tested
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

import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import low_resource, rivals, uneven
from cltc_book.findings import headline
from cltc_book.plotting import charts
from cltc_book.reported import published
from cltc_lib import Benchmark, compare, datasets, load_benchmark
from cltc_lib.datasets.encoded import CachedEncoder
from cltc_lib.datasets.low_resource import NEWS_LANGUAGES
from cltc_lib.evaluation.results import select
from cltc_lib.transfer.adaptive import Settings, fit_adaptive
from cltc_lib.transfer.encoder import fit_partnered

chapter = Chapter("11_adaptive_tested", globals())

# %% [markdown]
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
