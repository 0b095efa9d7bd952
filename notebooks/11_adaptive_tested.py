# %% [markdown]
# # Adaptive, tested
#
# [Chapter 10](10_adaptive.ipynb) derived a method that learns from unlabelled text. How good is it in languages that really lack resources? Does it survive a collection in which one class dominates, or a third of the rows are in English? Can it label documents that arrive after training? And would a large multilingual neural network simply do better?
#
# This chapter answers with one set of defaults for every language and task. They were chosen on development data, with [two exceptions](10_adaptive.ipynb#constants) that test results prompted. You need chapter 10, and nothing else.

# %% [markdown] tags=["slide-only"]
# ## What would count as a fair test?
#
# - Adaptive translates an English classifier through a word list, and then learns from the unlabelled text.
# - We test one set of defaults on topics of sentences (SIB-200), sentiment (NusaX, tweets), intents (INJONGO) and news.
# - *Controls* take a part away: the word list, or the self-training.
# - The *rivals* are neural encoders, MiniLM and the multilingual LaBSE, with the same word list and self-training.
# - Collections are also made uneven and mixed, and given footers, as real ones are.
# - A model must also label *new documents*, which training never read.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# The languages to run. With your own files, the code of their language.
languages = [
    "bam"
]  # choices: bam,ewe,fij,grn,lin,lus,sag,tso,tum,twi,ace,ban,bjn,bug,hau,orm,swa,yor,fra,run,ary,pcm,es,zh
# Whether to run every language, and not only those above.
everything = False  # paper: true
# The multilingual rival, as a name on a hub or a folder. With none, no rival is run.
encoder = ""  # paper: sentence-transformers/LaBSE
# The encoders' arithmetic. The stored run used bfloat16, which only some processors do quickly.
precision = "float32"  # choices: float32,bfloat16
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
from dataclasses import replace
from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cltc_book.chapter import Chapter
from cltc_book.chapters import low_resource, uneven
from cltc_book.findings import headline
from cltc_lib import Benchmark, datasets
from cltc_lib.evaluation.results import select

chapter = Chapter("11_adaptive_tested", globals())

# %% [markdown]
# ## The collections
#
# Five public sets supply the text ([Data and credits](../book/credits.md)). Every method trains on English alone, and has a public [word list](../book/glossary.md#word-list). The unlabelled text includes the test documents, without their labels, as it would for someone who has a collection to sort; [a later section](#new-documents) drops that. If you give files of your own, all your target documents are read and scored in this way.
#
# | Set | A document | Classes | Languages |
# |---|---|---|---|
# | SIB-200 | One sentence | Seven topics | Ten with published results, and fifty others |
# | NusaX | A short review or post | Three sentiments | Four of Indonesia |
# | INJONGO | A request to a voice assistant | Forty intents | Seven of Africa |
# | News (MasakhaNEWS) | An article | Up to six topics | Seven spoken in Africa |
# | Tweets (AfriSenti) | A tweet | Three sentiments | Four of Africa |
#
# Most of SIB-200's test sentences have a neighbour from the same passage among the English ones, which is a small [leak](../book/glossary.md#leak). So we also run it with *passages apart*. The news is usually cut to the classes that both languages have. With *every class* left in, an article on religion, which English lacks, is always wrong.
#
# Benchmarks are tidier than real files, so we also make untidy collections from them. In the *uneven* ones, each class in turn is kept whole beside 12% of the others, beside one other, or alone; of INJONGO's intents, ten are kept. In the *mixed* ones, a third of the file is in another language, or most of it is copies of ten documents. A *sample* is the part of a set that our slower rivals read too: 250 articles or 500 tweets in each language, or a quarter of the languages.

# %%
from cltc_book.chapters.panel import Panel
from cltc_lib.datasets.low_resource import NEWS_LANGUAGES

every = {
    "sib200": [*datasets.SIB200, *datasets.SIB200_OTHERS],
    "nusax": datasets.NUSAX,
    "injongo": datasets.INJONGO,
    "masakhanews": NEWS_LANGUAGES,
    "afrisenti": datasets.AFRISENTI,
}
panel = Panel(chapter, every, languages, everything)

# %% tags=["hide-input"]
TITLES = {"nusax": "NusaX", "injongo": "INJONGO", "masakhanews": "News", "afrisenti": "Tweets"}
SAMPLES = {"masakhanews": 250, "afrisenti": 500}  # All that the rivals read: encoding is slow.


def collections(dataset: str, language: str) -> dict[str, Benchmark]:
    """The ordinary collections of one language, by name. The first is the benchmark itself."""
    if dataset == "own":
        return {"Your data": low_resource.as_one_collection(chapter.own_data)}
    load = partial(panel.load, dataset, language)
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
# ## Ordinary collections
#
# A score means little without controls. *No dictionary* shows how much comes free, from [shared strings](../book/glossary.md#shared-strings). *No self-training* is the translated classifier alone. *The commonest class* is what a guesser would get who knew the test set's shares and nothing else.

# %%
from cltc_lib.transfer.adaptive import Settings, fit_adaptive


def adaptive(**switches: float) -> partial:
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


ours = panel.run("controls", with_controls)

# %% tags=["hide-input", "slide"]
controls = {
    "Adaptive": "Adaptive",
    "Adaptive, no self-training": "No self-training",
    "Adaptive, no dictionary": "No dictionary",
}
legend = "Accuracy in per cent, as a mean over so many languages. The 95% interval is for the sampling of test documents, and “Worst” is Adaptive's lowest run."
table = low_resource.overview(ours, [*headline.ORDINARY, "Your data"], controls)
if len(table):
    chapter.show(table, legend)

# %% [markdown]
# Self-training pays where documents of one class resemble each other. It adds 21 [points](../book/glossary.md#point) on the intents and 14 on the news, but only 0.4 on the fifty other languages of SIB-200, whose sentences have little in common. The word list matters everywhere but on the news, where names do its work and it adds 2.5.
#
# With SIB-200's passages apart, the translated model alone falls from 70.8% to 65.6%. Adaptive does not fall, but that variant also changes the unlabelled text, which then holds more neighbours of the test sentences. So the two changes cancel, and the row does not show that the leak is harmless.
#
# **On the tweets Adaptive fails.** Its 48% is hardly better than the 46% of always naming the commonest class. Sentiment lies in slang, emoji and negation, which a word list does not carry.
#
# None of these is a [sealed set](../book/glossary.md#sealed-set). Each has been scored more than once while the method grew, and the development data is in the same languages. So expect somewhat less in a new language.

# %% [markdown]
# ## Uneven and mixed collections

# %% tags=["hide-input", "slide"]
fewer = {name: controls[name] for name in ("Adaptive", "Adaptive, no self-training")}
table = low_resource.overview(ours, headline.UNEVEN, fewer)
if len(table):
    chapter.show(table, legend)

# %% [markdown]
# On the first nine kinds of collection Adaptive averages 78%, and on each of them it beats the translated model alone, largely because it finds out which classes are there. But look at the worst runs, down to 5%. If translation favours the wrong class, the estimate of the shares makes that class grow until it swallows the collection. Ten intents of forty are hard for the same reason, at 55%: thirty absent classes each have a chance to look common, and on development data it was better there not to estimate the shares at all. With few classes, a speaker's first ten answers repair such failures ([chapter 13](13_speaker.ipynb)).

# %% tags=["hide-input"]
caption = "Accuracy in per cent on the documents of a mixed file that are in the target language. The French news is left out."
mixed = low_resource.overview(
    ours[ours["language"] != "fra"],
    ["SIB-200", *headline.MIXED[:3], "News, sample", *headline.MIXED[3:]],
    fewer,
)
if len(mixed):
    chapter.show(mixed[["Adaptive", "Worst"]], caption)

# %% [markdown]
# Other languages and copies cost nothing. They are set aside before self-training, so the model comes out the same as on the clean file. A closely related language, or a document that switches between two, would not be noticed.

# %% [markdown]
# ## The rivals
#
# An [encoder](../book/glossary.md#encoder) is a neural network that turns a text into one vector, and a ridge regression from those vectors to the labels makes it a classifier. We give two encoders all that Adaptive has. They get the word list as a [gloss](../book/glossary.md#gloss), the text put word by word into English. They get the unlabelled text, by the same self-training. Their tuning is lighter, though. The search that chose twelve constants for Adaptive chose three for LaBSE, which MiniLM inherits, and the rest of their self-training keeps Adaptive's settings.
#
# MiniLM knows only English, and reads the gloss. LaBSE [(Feng et al., 2020)](../book/references.md#feng2020) was trained on 109 languages, and reads both the gloss and the text as written. LaBSE can also be Adaptive's *partner*, with `cltc train --encoder`: its scores are added to the translated ones, with a weight that falls if its vectors suggest that it does not know the language. To run the rivals yourself, install the extra `encoder` and add `-p encoder sentence-transformers/LaBSE`.

# %%
from cltc_book.chapters import rivals
from cltc_lib.datasets.encoded import CachedEncoder
from cltc_lib.transfer.encoder import fit_partnered

title = encoder.rstrip("/").split("/")[-1] or "LaBSE"
RIVAL, PARTNERED = f"{title}, gloss", f"Adaptive, with {title}"


def with_rivals(dataset: str, language: str) -> pd.DataFrame:
    multilingual = CachedEncoder(encoder, precision)
    ordinary = collections(dataset, language)
    name = list(ordinary)[-1 if dataset in SAMPLES else 0]
    fits = {
        "MiniLM, gloss": rivals.Rival(
            CachedEncoder(rivals.ENGLISH_ENCODER, precision), written=False
        ),
        RIVAL: rivals.Rival(multilingual),
        PARTNERED: partial(fit_partnered, encoder=multilingual),
    }
    both = {name: ordinary[name]} | uneven_collections(name, ordinary[name])
    return low_resource.accuracies(fits, both, seed)


affordable = every | {"sib200": [*datasets.SIB200, *headline.SAMPLE_OF_OTHERS]}
theirs = replace(panel, every=affordable).run("rivals", with_rivals, when=bool(encoder))

# %% tags=["hide-input", "slide"]
from cltc_book.findings.wording import estimate

contenders = {"Adaptive": "Adaptive", "MiniLM, gloss": "MiniLM", RIVAL: title, PARTNERED: "Both"}
if len(theirs):
    runs = headline.with_summaries(pd.concat([ours, theirs], ignore_index=True))
    rivalled = set(select(runs, series=RIVAL)["collection"])
    contested = [name for name in [*headline.CONTESTED, "Your data"] if name in rivalled]
    table = low_resource.overview(runs, contested, contenders)[list(contenders.values())]
    leads = [low_resource.lead(runs, name, "Adaptive", RIVAL) for name in contested]
    table[f"Lead over {title}"] = [estimate(lead) for lead in leads]
    caption = "Accuracy in per cent, and Adaptive's lead with its paired 95% interval. “Both” is Adaptive with its partner."
    chapter.show(table, caption)

# %% [markdown]
# Neither method wins everywhere. Adaptive leads by 5 points on SIB-200's ten languages, and by more on their uneven collections. LaBSE never saw most of those languages, and nine of them helped to tune Adaptive. LaBSE leads by 12 on the intents, where it knows several of the languages and where a short request says little word by word. On the other ordinary collections they are level, and that includes 13 further languages of SIB-200. On every ordinary collection the two together are best, so use both if you can spare the time: LaBSE needs minutes where Adaptive needs seconds.

# %% [markdown]
# ## With less to go on
#
# Adaptive draws on two pretrained English encoders, on a word list of thousands of pairs, and on unlabelled text. What is left if one of them is taken away?


# %%
def with_less(dataset: str, language: str) -> pd.DataFrame:
    name, whole = next(iter(collections(dataset, language).items()))
    less = {
        "50 words": uneven.with_few_words(whole),
        "no unlabelled text": uneven.reading(whole, "no unlabelled text", 0),
    }
    found = [low_resource.accuracies({"Adaptive": "Adaptive"}, less, seed)]
    plain = {"Adaptive, no English model": adaptive(english=False)}
    found.append(low_resource.accuracies(plain, {"no English model": whole}, seed))
    even = {"Adaptive, even shares": adaptive(balance=False)}
    found.append(low_resource.accuracies(even, {"even shares assumed": whole}, seed))
    return pd.concat(found).assign(title=name)


main_sets = every | {"sib200": datasets.SIB200, "afrisenti": []}
less = replace(panel, every=main_sets).run("less", with_less)

# %% tags=["hide-input", "slide"]
if len(less):
    lessened = less.pivot_table("value", "collection", "title", sort=False)
    whole = select(ours, series="Adaptive").groupby("collection")["value"].mean()
    lessened.loc["nothing taken away"] = whole
    chapter.show(100 * lessened.iloc[::-1], "Adaptive's accuracy in per cent.", digits=1)

# %% [markdown]
# On SIB-200, Adaptive falls from 73% to 63% without the English encoders, and to 68% without unlabelled text. The news depends most on its own text, without which it loses 13 points. A list of 50 words costs it only 2.
#
# Estimating the shares has a price too. Assuming even shares does 0.6 points better on SIB-200 and 1.3 on NusaX, which are fairly balanced. We pay it because real collections seldom are.

# %% tags=["hide-input"]
from cltc_book.reported import published

# The published figures are means over these languages, so a run of fewer cannot stand beside them.
if set(less["language"]) >= {*datasets.SIB200, *datasets.NUSAX, *datasets.INJONGO}:
    beside = published.accuracies().rename("Accuracy, %")
    for name in ("SIB-200", "NusaX", "INJONGO"):
        beside[name, "Adaptive"] = whole[name]
        beside[name, "Adaptive, with no unlabelled text"] = lessened.loc["no unlabelled text", name]
    beside = beside.sort_values(ascending=False)
    beside = beside.sort_index(level=0, sort_remaining=False, kind="stable")
    caption = "Published systems and Adaptive, on the official splits."
    chapter.show(100 * beside.to_frame(), caption, digits=1)

# %% [markdown]
# Published systems read no unlabelled text, so the fair comparison is with our rows that read none either. On those terms Adaptive leads the best of them by 7 points on SIB-200. That is more than the luck of so small a test set, about 4 points, but nine of the ten languages helped to tune it. It is 4 points behind on NusaX, and 33 on INJONGO. Even with the text it stays behind the best system on NusaX and the prompted language models on INJONGO. Their figures are those of [Yong et al. (2024)](../book/references.md#yong2024) and [Ojo et al. (2023)](../book/references.md#ojo2023).

# %% [markdown]
# <a id="new-documents"></a>
#
# ## New documents
#
# So far Adaptive has read the very documents that it labels. Many users train once, on the little text that they have, and then label what arrives each day. So here it reads no test document, and only 0, 30 or 100 others. (SIB-200 has just 99 others.) Two [ablations](../book/glossary.md#ablation) undo the steps that chapter 10 added for this. With *no borrowing*, an unseen word counts only if it starts or ends with a known one. With *full trust*, a new document gets all that self-training learnt, and the shares are not shrunk.

# %%
from cltc_book.chapters import in_use


def on_new_documents(dataset: str, language: str) -> pd.DataFrame:
    name, whole = next(iter(collections(dataset, language).items()))
    methods = {"Adaptive": "Adaptive", "Adaptive, no borrowing": adaptive(unseen=False)}
    methods["Adaptive, full trust"] = adaptive(half_trust=0, chance=False)
    return in_use.new_documents(whole, methods, seed).assign(title=name)


# Your own documents are all scored, which leaves no others to read.
new = replace(panel, every=main_sets).run("new", on_new_documents, when=not chapter.own_data)

# %% tags=["hide-input", "slide"]
if len(new):
    table = new.pivot_table("value", ["title", "series"], "collection", sort=False)
    table = table.rename(columns={name: f"{size} read" for name, size in headline.NEW.items()})
    table["Trained again"] = ours.groupby(["collection", "series"])["value"].mean()
    caption = "Accuracy in per cent on new documents, by the number of others that training read. “Trained again” has read the documents themselves."
    chapter.show(100 * table, caption, digits=1)

# %% [markdown]
# With no text at all, the translated model does most of the work. A little text helps the intents and the news, and hardly moves SIB-200. It can still do harm: 30 documents cost NusaX 3.0 points, and the worst loss in any one language is 4.4. With full trust the same 30 documents would cost NusaX 10.5.
#
# Over the whole table, borrowing adds 1.9 points, and the limit on trust adds 2.8. The news is the exception. Its articles are long, and after reading 100 of them both ablations do better than the default, by up to 1.8 points.
#
# The last column is the reason to train again once documents have piled up. The old model has not failed, but there is more to be had. Against a model that read 100 others, training again gains 4 points on SIB-200 and 18 on INJONGO, where a hundred requests hold only two or three of each intent.

# %% [markdown]
# ## Shared wording
#
# Real messages carry footers, and lie among receipts that a machine sent. We add both to SIB-200. In one case a fifth of the sentences end in the same footer of seventeen words, and only those are scored; each fifth takes its turn. In the other, the unlabelled text also holds 1,500 receipts, made from three templates with changing numbers and handles. Footer and templates are model-written, and are put into the target language word by word. The ablation neither cuts out [shared wording](../book/glossary.md#shared-wording) nor counts the receipts as copies.


# %%
def with_shared_wording(dataset: str, language: str) -> pd.DataFrame:
    whole = next(iter(collections(dataset, language).values()))
    unscreened = adaptive(wording=False, templates=False)
    methods = {"Adaptive": "Adaptive", "Adaptive, nothing set aside": unscreened}
    return in_use.shared_wording(whole, methods, seed)


is_full = chapter.scale == "paper" or bool(chapter.own_data)
sentences = replace(panel, every={"sib200": datasets.SIB200})
wording = sentences.run("wording", with_shared_wording, when=is_full)

# %% tags=["hide-input", "slide"]
if len(wording):
    table = wording.pivot_table("value", "collection", "series", sort=False)
    caption = "Accuracy in per cent with shared wording. Each case stands below its control."
    chapter.show(100 * table, caption, digits=1)

# %% [markdown]
# With nothing set aside, self-training takes the footer for a class, and the documents that carry it lose up to 45 points. The receipts cost the sentences beside them 15. With the defaults, no case loses as much as a tenth of a point. These are easy cases, since the footer is long and never varies, and we wrote them knowing the method. [Chapter 10](10_adaptive.ipynb) lists what would get through.
#
# ## Numbers, and a second script
#
# Two more files test the remaining safeguards. The first is all the Lingala news, read and scored as one collection; its ablation keeps different *numbers apart*. The second is Banjar, which is written in two scripts. Training reads sentences in Latin letters and half as many in Arabic ones, with a word list in Latin letters, and we score the Arabic ones. Adaptive sets those aside, and labels them without what it learnt from the others. The ablation gives them the *learnt weights* too.


# %%
def awkward_files() -> pd.DataFrame:
    numbers = {"Adaptive": "Adaptive", "Adaptive, numbers apart": adaptive(one_number=False)}
    lingala = low_resource.as_one_collection(panel.load("masakhanews", "lin"))
    scripts = {
        "Adaptive": "Adaptive",
        "Adaptive, no self-training": adaptive(self_training=False),
        "Adaptive, learnt weights for all": adaptive(unlike=False),
    }
    found = [
        low_resource.accuracies(numbers, {"Lingala news": lingala.altered("whole")}, seed),
        low_resource.accuracies(scripts, {"second script": in_use.second_script()}, seed),
    ]
    return pd.concat(found)


awkward = chapter.costly("awkward", awkward_files, when=not chapter.own_data)
if len(awkward):
    table = awkward.set_index(["collection", "series"])["value"].to_frame("Accuracy, %")
    chapter.show(100 * table, "Two awkward files, with one run of each.", digits=1)

# %% [markdown]
# Reading all numbers as one word lifts the Lingala news from 76% to 87%. **That figure is not held out.** We found the failure on these very articles, and chose the remedy by its score on them. It gains nothing on development data, and in a trial it did worse on NusaX's collections of one class. So read it as one fault mended, and not as a gain to expect elsewhere.
#
# The second script scores 45%, as it does with no self-training. The weights learnt from the other script would bring it down to 27%.

# %% [markdown]
# <a id="target-vectors"></a>
#
# ## Word vectors of the target language
#
# No run above had [word vectors](../book/glossary.md#word-vector) of the target language. Do they help, and how much plain text do they need? Bashkir has both a part of SIB-200 and a large open corpus. We train vectors on a quarter of a million to five million of its words, and give them to Adaptive with the whole word list, or with a random tenth of it. By default Adaptive checks the map's skill, and drops vectors that fail. *Unchecked*, it uses whatever it is given. The score is [macro-F1](../book/glossary.md#macro-f1).

# %%
from cltc_book.chapters import bashkir

by_text = chapter.costly("vectors", bashkir.by_size, seed=seed, when=not chapter.own_data)

# %% tags=["hide-input", "slide"]
LOOKS = {  # The checked line is drawn last, and a little to the right.
    "Adaptive, vectors unchecked": ("unchecked", "#0072B2", "s", "--", 0.97),
    "Adaptive": ("checked, the default", "#882255", "o", "-", 1.03),
}


def draw_gains(axes: Axes, rows: pd.DataFrame) -> None:
    for series, (label, colour, marker, dashes, shift) in LOOKS.items():
        scores = 100 * select(rows, series=series).pivot_table("value", "run", "words")
        gains = scores.drop(columns=0).sub(scores[0], axis=0)
        millions = gains.columns.to_numpy() / 1e6
        axes.plot(shift * millions, gains.mean(), dashes, c=colour, marker=marker, label=label)
        axes.vlines(shift * millions, gains.min(), gains.max(), colour, lw=1, alpha=0.6)
    axes.axhline(0, color="black", lw=0.8, zorder=1)
    axes.set_xscale("log")
    axes.set_xticks(millions, [f"{size:g}" for size in millions])
    axes.minorticks_off()
    axes.grid(axis="y")


if len(by_text):
    figure = Figure(figsize=(7, 5.4))
    grid = figure.subplots(2, 2, sharex=True, sharey=True)
    parts = select(by_text, metric="macro_f1").groupby(["fraction", "apart"])
    for axes, ((fraction, apart), rows) in zip(grid.flat, parts, strict=True):
        draw_gains(axes, rows)
        share = "The whole list" if fraction == 1 else "A tenth of the list"
        split = "passages apart" if apart else "official split"
        runs_made = rows["run"].nunique()
        axes.set_title(f"{share}, {split}\n{runs_made} run{'s' if runs_made > 1 else ''}")
    figure.supxlabel("Millions of words behind the vectors", size="medium")
    figure.supylabel("Gain in macro-F1 over no vectors, points", size="medium")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    chapter.figure(
        figure,
        "adaptive-vectors",
        caption="What target vectors add on SIB-200 in Bashkir; below the black line they do harm. A marker is the mean over the runs, and its bar reaches from the worst run to the best. Runs differ in the tenth of the list that they get and, with passages apart, in the third of the sentences that they score.",
        alt="Four panels of gain against the amount of text. With a tenth of the list, unchecked vectors from little text lose points, while checked ones stay at zero. Both gain with the most text, and more on the official split.",
    )

# %% [markdown]
# Read [the figure](#adaptive-vectors) from the right. With five million words and a tenth of the list, the vectors add 10.2 points on the official split and 6.6 with passages apart, where Adaptive scores 52 and 50 without them. With the whole list they add 4.5 on the official split, but only 0.4 with passages apart. So they help a short list, as Xu et al. found, and we have not shown that they help a long one. The spread is wide, since a run with passages apart scores only about 68 sentences: with a tenth of the list, its gains reach from −9 to 15.
#
# Harm begins below two million words. With a tenth of the list and passages apart, unchecked vectors lose at every smaller size. From a quarter of a million words they lose 6 points there, and 9 on the official split. The check drops all those vectors. It is not perfect: it forgoes 4 points at one million words on the official split, and lets through a loss of 1.4 with the whole list and passages apart. This is one language, and its development sentences chose the map's constants and the check's threshold. Take “millions of words” as the guide, and no exact size.

# %% [markdown]
# ## Can the scores be believed?
#
# A model is [calibrated](../book/glossary.md#calibration) if, of the documents to which it gives a probability of 80%, about 80% are right. The calibration error is the mean gap between the two.

# %% tags=["hide-input"]
sets = [*headline.SETS, "Your data"]
shown = select(ours, series="Adaptive", collection=sets) if len(ours) else ours
if len(shown):
    errors = shown.groupby("collection")["calibration"].agg(Mean="mean", Worst="max")
    chapter.show(100 * errors.T, "Adaptive's calibration error in points, over the languages.", 0)

# %% [markdown]
# Read a score of 80% as right give or take about this many points. That is good enough to rank documents and to pick doubtful ones, but not to do without an [audit sample](../book/glossary.md#audit-sample).

# %% [markdown]
# ## Several labels
#
# Last come the Debian tags of [chapter 1](01_data.ipynb), with the same defaults. We score one fold that played no part in development.

# %%
from cltc_book.plotting import charts
from cltc_lib import compare


def many_labels(dataset: str, language: str) -> pd.DataFrame:
    tags = panel.load(dataset, language)
    fits = {"Adaptive": "Adaptive", "Adaptive, no dictionary": adaptive(dictionary=False)}
    return compare(fits, replace(tags, splits=tags.divided(seed)[:1]), seed=seed)


debian = replace(panel, every={"debian-tags": ["es", "zh"]})
tags = debian.run("tags", many_labels, when=not chapter.own_data)
if len(tags):
    table = charts.points(tags, index="series", columns=["language", "metric"])
    chapter.show(table, "Debian's tags.", digits=1)

# %% [markdown]
# The word list adds more in Chinese than in Spanish, since Chinese shares less of its spelling with English. These scores are not comparable with chapter 6's, which train on half of the English and use another dictionary; [Which method, when?](replication.ipynb#which-method) runs all methods on the same data, though only Adaptive's constants were tuned on any of those corpora.

# %% [markdown]
# ## The benchmark at a glance
#
# Here are the five sets again, with the harder cases below each. A row for new documents is the mean over the three amounts of text. The row for shared wording is the mean over the two footers and the receipts.

# %% tags=["hide-input", "slide"]
cases = ["", ", uneven", ", new documents", ", shared wording"]
if len(ours):
    everything_run = headline.with_summaries(chapter.runs())
    names = [name + case for name in sets for case in cases]
    chapter.show(low_resource.overview(everything_run, names, {"Adaptive": "Adaptive"}), legend)

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - With a word list and unlabelled text, a small linear model matches a large multilingual encoder on topics, and loses to it on intents. On ordinary collections, the two together are best.
# - It fails on the sentiment of tweets, and now and then on a collection of one class.
# - It rests on pretrained English encoders. It can label new documents, and gains by being trained again with them.
# - Target vectors can add to a short word list, if they come from millions of words. Poor ones do harm, so they are checked.
# - Report the worst case and the trivial guess beside every mean.

# %% [markdown]
# ## Exercises
#
# ### Exercise: Sixty languages, one test set
#
# A benchmark has the same 204 test sentences in every language. A colleague gives the mean accuracy over sixty languages, with the standard deviation between languages divided by $\sqrt{60}$ as its error. What does that leave out? Estimate it for an accuracy of 70%.
#
# #### Solution
#
# It leaves out the luck of those 204 sentences, which every language shares. For one language the standard error is $\sqrt{0.7 \times 0.3 / 204}$, or 3.2 points. Averaging over languages shrinks only the part of it in which they err on different sentences. So our intervals leave out a tenth of the sentences at a time, the same tenth in every language, and see how far the mean moves.
#
# ### Exercise: When does a guesser win?
#
# In a collection of one class, the commonest class scores 100%. Why is that no argument against Adaptive? What would you do if you knew that your own collection was nearly all of one class?
#
# #### Solution
#
# The guesser is told the collection's shares, and Adaptive must find them. If you know them, you have information that no unlabelled method has. The cheapest way to pass it on is to label ten or twenty documents, as [chapter 13](13_speaker.ipynb) shows.
