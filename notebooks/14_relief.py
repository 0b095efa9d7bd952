# %% [markdown]
# # Messages after an earthquake
#
# In January 2010, people in Haiti sent text messages to an emergency number, mostly in Haitian Creole. Most of those who could send help did not read it. Suppose that you had a thousand such messages, labelled English ones, and a small public word list. Could you find who needs water, food or shelter, and would you do better than by searching for a word?
#
# This chapter does that one job from the files to the counts that a manager asks for, and then asks what went wrong. You need [Adaptive](../book/glossary.md#adaptive) ([chapter 10](10_adaptive.ipynb)) and the speaker's loop ([chapter 13](13_speaker.ipynb)). The messages were translated and labelled by speakers of the language [(Munro, 2012)](../book/references.md#munro2012). They are real people's pleas, so **none is shown here**: only counts, common words, and model-written examples.

# %% [markdown] tags=["slide-only"]
# ## The job
#
# - About a thousand text messages in Haitian Creole, sent after the earthquake of 2010.
# - Each may ask for several of 25 things, such as water, food or shelter. Most ask for none of them.
# - We have labelled English messages, and a public word list of two thousand pairs.
# - Adaptive scores each label by the whole translated message and by its best keyword.
# - Is that better than searching for a word?

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# The messages to score: the test file, or the first development fold.
split = "test"  # choices: test,dev
# The assumed time to translate one word.
seconds_a_word = 15  # min: 1; max: 600
# The assumed time to label one message.
seconds_a_message = 40  # min: 1; max: 600
# Messages in the audit sample.
audit_size = 100  # min: 1
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
from functools import cache
from textwrap import fill

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.plotting import charts
from cltc_lib import CrossLingualClassifier, load_benchmark
from cltc_lib.corpus import Corpus, count, inverse_frequency, vocabulary
from cltc_lib.datasets import pretrained_available
from cltc_lib.datasets.disaster import LABELS, messages
from cltc_lib.evaluation.results import select
from cltc_lib.evaluation.splits import Split, folds

chapter = Chapter("14_relief", globals())

# %% [markdown]
# ## The files
#
# The job has three inputs. The labelled English texts are messages from this and other disasters, and sentences from the news; none is a translation of a message that we score. The word list is Wiktionary's. The Haitian messages come with no labels, and we keep their true ones aside to mark the result.


# %%
@cache
def files(language: str = "ht") -> Split:
    return load_benchmark("disaster", language, split=split).divided()[0]


@cache
def word_list() -> list[tuple[str, str]]:
    return load_benchmark("disaster", "ht", split=split).dictionary.pairs()


def true_labels() -> np.ndarray:
    return files().test.indicator(LABELS)


# %% tags=["hide-input"]
def sizes() -> pd.DataFrame:
    truth = true_labels()
    facts = {
        "english": len(files().source),
        "pairs": len(word_list()),
        "haitian": len(truth),
        "without": (truth.sum(axis=1) == 0).mean(),
        "several": (truth.sum(axis=1) > 1).mean(),
        "common": (truth.sum(axis=0) >= 20).sum(),
    }
    return pd.DataFrame([facts])


headings = ["English texts", "Pairs", "Messages", "No label", "Several labels", "Common labels"]
inputs = chapter.table("sizes", sizes).set_axis(headings, axis="columns")
chapter.show(inputs, "The inputs, with the shares of messages that have no label or several.", 2)

# %% [markdown]
# There are 2,333 English texts, 2,013 pairs of words, and 963 messages to sort. Of these, 60% have none of the 25 labels, and 20% have several. Only 11 labels have 20 messages or more, and we call those the *common* labels.
#
# ## Training
#
# With the three inputs saved as files, one command would train the model, with the defaults of every other task. We have them in memory, so we use the class below, which runs the same code. [The walkthrough](own_documents.ipynb) has files on which you can try this chapter's commands.
#
# ```console
# $ cltc train --labelled english.tsv --dictionary words.tsv --unlabelled messages.tsv \
#     --language ht --model relief.cltc
# ```


# %%
@cache
def trained(method: str = "Adaptive") -> CrossLingualClassifier:
    english, text = files().source, files().unlabelled.texts
    classifier = CrossLingualClassifier(
        word_list(), language="ht", method=method, random_state=seed
    )
    return classifier.fit(english.texts, english.labels, unlabelled=text)


said = chapter.table("training", lambda: pd.DataFrame({"line": trained().report_.splitlines()}))
print(*(fill(line, 80, subsequent_indent="    ") for line in said["line"]), sep="\n")

# %% [markdown]
# The last lines matter most. The list has no word for *shelter* or *tent*, so we should expect that need to be missed, and the tool asks for words before labels. First, here is the model on four model-written messages.

# %%
examples = {
    "Nou bezwen dlo": "We need water",
    "Nou grangou, nou pa gen manje ni dlo": "We are hungry, we have no food or water",
    "Nou bezwen yon tant": "We need a tent",
    "Mèsi anpil pou enfòmasyon an": "Many thanks for the information",
}


def try_examples() -> pd.DataFrame:
    found = trained().classify(list(examples))
    return found.assign(meaning=list(examples.values()))[["text", "meaning", "label", "score"]]


chapter.show(chapter.table("examples", try_examples), "Labels for model-written messages.", 2)

# %% [markdown]
# A message gets every label whose score passes one half, and may get none. To read the requests for one thing, likeliest first and with their place and date, an analyst runs `cltc predict relief.cltc messages.tsv --class water --with-text`.
#
# ## Is it better than searching?
#
# An analyst with no tool would look up each label's name in the word list, and search for its translations. For water that is chiefly *dlo*. We also run the papers' methods through the same command. As a ceiling, Adaptive reads the human translations of the messages, and needs no word list.


# %%
from cltc_lib.model import training
from cltc_lib.model.trained import Model
from cltc_lib.text import tokenise
from cltc_lib.transfer.methods import find_method
from cltc_lib.transfer.task import Task


def search(words: set[str]) -> np.ndarray:
    return np.array([not words.isdisjoint(tokens) for tokens in files().test.tokens], dtype=float)


def search_for_name(label: str) -> np.ndarray:
    name = set(label.split("_")) - {"and"}
    name |= {word.removesuffix("s") for word in name}
    entries = [tokenise(target, "ht") for source, target in word_list() if source in name]
    return search({entry[0] for entry in entries if len(entry) == 1})


def chances(model: Model, text: Corpus) -> np.ndarray:
    return np.array([each.probabilities for each in model.predict(text)])


def task_in(language: str) -> Task:
    words = load_benchmark("disaster", language, split=split).dictionary
    return Task(files(language).source, words, files(language).unlabelled, LABELS, seed=seed)


# %% [markdown]
# There are four measures. [Macro-F1](../book/glossary.md#macro-f1) is the mean F1 of the common labels, and [micro-F1](../book/glossary.md#micro-f1) pools the decisions on all 25. [Average precision](../book/glossary.md#average-precision) (AP) needs no threshold: rank the messages for a label, and average the precision at each true one. Its mean is over the common labels. The last is the F1 of water. The intervals come from 200 resamplings of the messages, the same for every method.


# %% tags=["hide-input"]
from cltc_lib.evaluation import results
from cltc_lib.model.assessment import average_precision


def measures(truth: np.ndarray, scores: np.ndarray, common: np.ndarray) -> dict[str, float]:
    given = scores > 0.5
    hits, sizes = (truth & given).sum(axis=0), truth.sum(axis=0) + given.sum(axis=0)
    f1 = 2 * hits / np.maximum(sizes, 1)
    return {
        "macro_f1": f1[common].mean(),
        "micro_f1": 2 * hits.sum() / sizes.sum(),
        "mean_ap": np.mean([average_precision(truth[:, j], scores[:, j]) for j in common]),
        "water_f1": f1[LABELS.index("water")],
    }


def marked(systems: dict[str, np.ndarray]) -> pd.DataFrame:
    """Each system's measures with 95% intervals, and the intervals of its lead over the first."""
    truth = true_labels()
    common = np.flatnonzero(truth.sum(axis=0) >= 20)
    draws = np.random.default_rng(seed).integers(len(truth), size=(200, len(truth)))
    resampled = {
        label: pd.DataFrame([measures(truth[rows], scores[rows], common) for rows in draws])
        for label, scores in systems.items()
    }
    first, found = next(iter(resampled.values())), []
    for label, scores in systems.items():
        for metric, value in measures(truth, scores, common).items():
            values = resampled[label][metric]
            low, high = values.quantile([0.025, 0.975])
            least, most = (values - first[metric]).quantile([0.025, 0.975])
            bounds = {"low": low, "high": high, "least_lead": least, "most_lead": most}
            named = {"dataset": "disaster", "language": "ht", **results.naming(label)}
            found += results.rows({metric: value}, series=label, **named, **bounds)
    return pd.DataFrame(found)


def with_intervals(runs: pd.DataFrame) -> pd.DataFrame:
    titles = {"macro_f1": "Macro-F1", "micro_f1": "Micro-F1", "mean_ap": "Mean AP"}
    cells = [
        f"{100 * x.value:.0f} ({100 * x.low:.0f}–{100 * x.high:.0f})" for x in runs.itertuples()
    ]
    table = runs.assign(cell=cells).pivot(index="series", columns="metric", values="cell")
    return table.loc[runs["series"].unique()].rename(columns=titles | {"water_f1": "F1 of water"})


# %%
import warnings

from scipy.special import expit

from cltc_lib.transfer.clnb import fit_clnb

warnings.filterwarnings("ignore", "target vectors trained on under")  # Discussed below.
rivals = ["DictOnly", "CLNB.RidgeReg", "Winnow.profile", "Rocchio.profile"]


def comparison() -> pd.DataFrame:
    text = files().test.texts
    systems = {method: trained(method).predict_proba(text) for method in ["Adaptive", *rivals]}
    lightly_smoothed = fit_clnb(task_in("ht"), smoothing=0.1)
    systems["DictOnly, adding 0.1"] = expit(lightly_smoothed.scores(files().test.tokens))
    systems["Search, label's name"] = np.column_stack([search_for_name(x) for x in LABELS])
    systems["Search, dlo"] = np.outer(search({"dlo"}), np.array(LABELS) == "water")
    in_english = training.fit(task_in("en"), find_method("Adaptive"))
    systems["Adaptive, human translation"] = chances(in_english, files("en").test)
    runs = marked(systems)
    return runs[(runs["series"] != "Search, dlo") | (runs["metric"] == "water_f1")]


# CLNB.RidgeReg takes spaCy's English vectors, or without them trains its own.
runs = chapter.experiment("methods", comparison, comparable=pretrained_available("en"))

# %% tags=["hide-input", "slide"]
chapter.show(with_intervals(runs), "With no help from a speaker: per cent, and 95% intervals.")

# %% [markdown]
# Adaptive has macro-F1 48 and micro-F1 56, far ahead of a search for the labels' names. For water alone there is little to gain by training, since searching for *dlo* is only 4 points behind its 86. The tool earns its keep on the other labels, whose names the list lacks or the senders do not use.
#
# The best of the papers' methods has macro-F1 31. They were made for articles, and the lighter smoothing of [chapter 6](06_clnb.ipynb) does not close the gap. CLNB.RidgeReg is also starved here, because its Creole vectors come from a thousand short messages. (Chapter 6 has lower figures for these methods. It trains on half of the English, and averages over the rare labels too.)
#
# A larger gap lies above Adaptive. With the same English model, human translation adds 19.4 points (14.7 to 22.1) to mean AP; the brackets hold the 95% interval of the gain. That much is lost in the word list, and in the spelling of text messages.
#
# ## An hour with a speaker
#
# Now a speaker of Creole can spare an hour. At the costs of chapter 13, ten minutes buy 40 words from `cltc suggest` or 15 answers to `cltc ask`, and then the model is trained again. **No person took part.** The true labels play the answers. The translations come from a word alignment (IBM Model 1) between other Haitian messages, which we never score, and their English. That speaker is a poor one: it knows only the words of those messages, gets some wrong, and is paid for every word that it is asked.
#
# We cut the messages in two. Questions are asked about one half and the other is scored, and then the halves change places.


# %%
from cltc_book.chapters.speaker import Lexicon, Round, Session, aligned


@cache
def speaker() -> Lexicon:
    rows = messages("validation").query("is_haitian")
    rows = rows[~rows["id"].astype(str).isin(files().test.ids)]
    english, creole = list(rows["message"]), list(rows["original"])
    return aligned(Corpus(english, language="en"), Corpus(creole, language="ht"))


words, answers = 600 // seconds_a_word, 600 // seconds_a_message
ten_minutes = {
    "words": Round(words=words),
    "answers": Round(labels=answers),
    "as advised": Round(labels=answers, words=words, advised=True),
}
plans = {"Adaptive, no speaker": []}
for name, step in ten_minutes.items():
    plans |= {f"Adaptive, {10 * n} minutes: {name}": [step] * n for n in range(1, 7)}
plans["Adaptive, 60 minutes: random answers"] = [Round(labels=6 * answers, random=True)]


# %% tags=["hide-input"]
from sklearn.linear_model import LogisticRegression

from cltc_lib.transfer.adaptive.scorer import tf_idf


def from_answers_alone(answered: Corpus, scored: Corpus) -> np.ndarray:
    """A logistic regression for each label on tf-idf, with rare and common labels weighted alike."""
    text = files().unlabelled.tokens
    known = vocabulary(text)
    idf = inverse_frequency(count(text, known))
    seen, unseen = (tf_idf(count(x.tokens, known), idf).toarray() for x in (answered, scored))
    found = np.zeros((len(scored), len(LABELS)))
    for j, truth in enumerate(answered.indicator(LABELS).T):
        if truth.any() and not truth.all():
            model = LogisticRegression(class_weight="balanced").fit(seen, truth)
            found[:, j] = model.predict_proba(unseen)[:, 1]
    return found


# %%
from cltc_lib.memo import sharing


def the_hour() -> pd.DataFrame:
    test, task = files().test, task_in("ht")
    # Seed 0 chose the development fold, and would put all of it in one half.
    half = folds(test.ids, 2, seed=seed + 1 if split == "dev" else seed)
    systems = {
        name: np.zeros(true_labels().shape) for name in [*plans, "Answers alone, 60 minutes"]
    }
    for scored in (half == 0, half == 1):
        session = Session(task, test.take(~scored), speaker())
        for name, rounds in plans.items():
            systems[name][scored] = chances(session.after(rounds).model, test.take(scored))
        answered = session.askable.take(session.after([ten_minutes["answers"]] * 6).answered)
        systems["Answers alone, 60 minutes"][scored] = from_answers_alone(
            answered, test.take(scored)
        )
    return marked(systems)


# The hour is slow, so a quick run plays it only if you have changed what ten minutes buy.
is_wanted = chapter.scale == "paper" or (words, answers) != (40, 15)
with sharing("the hour"):  # The English model is trained only once.
    hour = chapter.experiment("hour", the_hour, when=is_wanted)

# %% [markdown] tags=["slide-only"]
# - Ten minutes of a speaker buy 40 translated words, or 15 labelled messages.
# - The tool chooses the words and the messages, and advises which of the two to do next.
# - The speaker is simulated. *Mean AP* scores the ranking of the messages for each common label.

# %% tags=["hide-input", "slide"]
if len(hour):
    parts = hour["series"].str.extract(r"(?P<minutes>\d+) minutes: (?P<plan>.*)")
    curve = hour.assign(minutes=parts["minutes"].astype(float), plan=parts["plan"])
    start = select(hour, series="Adaptive, no speaker")
    curve = pd.concat([*(start.assign(minutes=0, plan=name) for name in ten_minutes), curve])
    curve = select(curve, plan=list(ten_minutes), metric=["mean_ap", "macro_f1"])
    curve = curve.replace({"mean_ap": "Mean AP"})
    titles = {"xlabel": "The speaker's minutes", "ylabel": "Score"}
    chapter.figure(
        charts.curves(curve, x="minutes", hue="plan", panels="metric", **titles),
        "relief-hour",
        caption="The common labels as a simulated speaker works: on words, on answers, or on whichever the tool advises every ten minutes. The axis does not start at zero, and the table below has the intervals.",
        alt="Macro-F1 and mean average precision against minutes, for words, answers and the tool's advice.",
    )
    ends = with_intervals(hour[hour["series"].str.contains("no speaker|60 minutes")])
    chapter.show(
        ends.rename(lambda name: name.split(": ")[-1].removeprefix("Adaptive, ")),
        "Adaptive after an hour of each plan, and the answers alone: per cent, and 95% intervals.",
    )

# %% [markdown]
# The tool's first advice is right ([the figure](#relief-hour)). Ten minutes of words add 2.5 points (0.9 to 3.8) to mean AP, and ten of answers add 0.1 points (−1.6 to 1.4). A translated word brings all that the English texts know about it, while an answer is one example, and most labels do not occur in it.
#
# Words add nothing after the first half hour, and in mean AP answers close only part of the gap. The whole hour gives 4.2 points (2.0 to 5.9) on words, 2.5 points (0.5 to 4.3) on answers, and 3.3 points (0.1 to 5.4) by following the advice, which turns to answers once the list's gaps have been asked for. So the later advice is not shown to help, and chosen questions do no better than random ones. No plan gains five points of mean AP. The answers are still worth far more as a correction than alone: a classifier that has only those messages to learn from is well below the model that never met the speaker.
#
# ## The page for a manager
#
# A manager asks how many people need what. Counting the model's labels counts its mistakes too, so the speaker also labels a random [audit sample](../book/glossary.md#audit-sample), which corrects each count and gives it an interval. We use the model that has had no other help. The first of these commands draws a new sample each time that it is run, where our seed fixes one. The second would write the page; here we draw only its counts.
#
# ```console
# $ cltc ask relief.cltc messages.tsv -n 100 --random --output sample.xlsx
# $ cltc report relief.cltc messages.tsv --audit sample.xlsx --by date --output page.html
# ```


# %%
def needs() -> pd.DataFrame:
    test = files().test
    sample = trained().ask(test.texts, audit_size, random=True)
    sample["label"] = [test.labels[row] or "none" for row in sample.index]
    facts = trained().report(test.texts, audit=sample)
    table = pd.DataFrame(facts["share_intervals"], index=["low", "high"]).T
    table = facts["documents"] * table.assign(estimate=facts["shares"])
    table = table.assign(counted=facts["counts"], true=true_labels().sum(axis=0))
    return table.sort_values("true", ascending=False).reset_index(names="need")


counts = chapter.table("needs", needs)

# %% [markdown] tags=["slide-only"]
# - A manager asks how many people need what.
# - Counting the model's labels counts its mistakes too.
# - So a speaker labels 100 random messages. This *audit* corrects each count, and gives it an interval.

# %% tags=["hide-input", "slide"]
from matplotlib.figure import Figure

from cltc_book.plotting.style import colour

top = counts.head(11)
figure = Figure(figsize=(6.4, 3.9))
axes = figure.subplots()
margins = [top["estimate"] - top["low"], top["high"] - top["estimate"]]
ink = colour("Adaptive")
axes.errorbar(
    top["estimate"], top["need"], xerr=margins, fmt="o", color=ink, label="after the audit"
)
axes.plot(top["counted"], top["need"], "x", color=colour("RidgeReg"), label="the model's count")
axes.plot(top["true"], top["need"], "|", color="black", markersize=14, label="the truth")
axes.set(xlabel="Messages", xlim=(0, None))
axes.invert_yaxis()
axes.legend(loc="lower right")
chapter.figure(
    figure,
    "relief-needs",
    caption="The numbers on the manager's page, with their 95% intervals, beside the truth that a manager would not have.",
    alt="For each of the commonest needs: the model's count, the audited estimate with its interval, and the true count.",
)

# %% [markdown]
# For water the model counts 78 requests, where there are 90, and the audit allows 63 to 130 ([the figure](#relief-needs)). But it counts 43 requests for shelter, where there are 114. A manager who saw only that count would send too few tents. The audit puts the number between 57 and 165, and its intervals hold the truth for 25 of the 25 labels. They are too wide to rank the middling needs. The page gives these numbers, says how many of the true cases the model finds, and quotes no message unless it is asked to.
#
# ## What went wrong
#
# `cltc explain` names the words behind a label. For every wrong label we take the word that spoke most for it, and count. Only words that occur in 15 messages or more, and are not names, are shown, so that none can point to a sender.


# %% tags=["hide-input"]
from collections import Counter

from cltc_lib.suggest import names, usefulness


@cache
def showable() -> list[str]:
    test = files().test
    common = vocabulary([sorted(set(tokens)) for tokens in test.tokens], 15)
    proper = names(test)
    return [word for word in common if word.isalpha() and word not in proper]


def misleading() -> pd.DataFrame:
    test, wrong, right, read_as = files().test, Counter(), Counter(), {}
    for text, labels, said in zip(
        test.texts, test.labels, trained().predictions(test.texts), strict=True
    ):
        for reason in trained().explain(text, words=1) if said.labels else []:
            tally = right if reason.label in labels else wrong
            tally[reason.word, reason.label] += 1
            read_as[reason.word] = ", ".join(reason.translations)
    rows = [
        (word, read_as[word], label, times, right[word, label])
        for (word, label), times in wrong.most_common()
        if word in showable()
    ]
    return pd.DataFrame(rows[:5], columns=["word", "read as", "label", "wrong", "right"])


def overlooked() -> pd.DataFrame:
    truth, given = true_labels(), trained().predict(files().test.texts) == 1
    missed, holds = truth & ~given, count(files().test.tokens, showable()) > 0
    meaning = {target: source for source, target in speaker().of_target.pairs()}
    listed = {word for _, target in word_list() for word in tokenise(target, "ht")}
    rows = []
    for j in np.argsort(-missed.sum(axis=0), kind="stable")[:6]:
        unlabelled = ~given[:, j]
        best = usefulness(holds[unlabelled], truth[unlabelled][:, [j]]).argmax()
        word, times = showable()[best], (holds.T @ missed[:, j].astype(int))[best]
        row = LABELS[j], truth[:, j].sum(), missed[:, j].sum(), word, times
        rows.append((*row, meaning.get(word, "–"), "yes" if word in listed else "no"))
    columns = [
        "label",
        "messages",
        "missed",
        "their best word",
        "in so many",
        "aligned with",
        "listed",
    ]
    return pd.DataFrame(rows, columns=columns)


# %% tags=["slide"]
culprits = chapter.table("misleading", misleading)
chapter.show(culprits, "The words behind the most wrong labels.")

# %% [markdown] tags=["slide"]
# The words that mislead most are rightly translated. *Kay* is *house*, but the label `buildings` is for damage to them, and people also write of their house to say where they are, or that they have nowhere to sleep. *Mouri* is *die*, as in "we are dying of hunger", which reports no death. A model that weighs words one by one cannot tell these uses apart, and a longer list would not help it.
#
# Now the misses. For each label, the next table has the word that best marks the messages that the model overlooked.

# %%
misses = chapter.table("overlooked", overlooked)
chapter.show(misses, "The labels that are missed most often.")

# %% [markdown]
# One missing word, *tant* for *tent*, is in a large part of the missed requests for shelter. That is the gap that `cltc train` named before any label was seen. *Grangou*, *hungry*, is listed, but by itself it often leaves a message under the threshold for food. For the other labels the best word is an ordinary one that says nothing: their messages are spread over many rare words, in many spellings, and no one translation would bring them back.
#
# ## Limits
#
# The method and the speaker's loop were developed on other messages, those of the validation file. But **earlier trials had looked at this test file**, and the idea of a keyword for each label came from them, so the scores may flatter. The English side includes translated messages from the same earthquake, which a team would not have on its first day. The labels are noisy too, which is one reason why the human translation is far from 100. The speaker is simulated, and its costs are assumed. We have not tried a multilingual encoder, such as the LaBSE of [chapter 11](11_adaptive_tested.ipynb), on these messages.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - For one need with one plain word, search for the word. For many needs at once, train.
# - Read what `cltc train` says is missing, and have those words translated first.
# - Never pass on a count without an audit. A need that the list lacks looks like a need that nobody has.
# - The model misses many true requests. Use it to choose what is read first, and never what is left unread.

# %% [markdown]
# ## Exercises
#
# ### Exercise: One word
#
# Add the pair `("tent", "tant")` to what `word_list` returns, and run the chapter again. Before you do, use the last table to put an upper limit on the recall of shelter that the word can bring. Why may the real figure be lower?
#
# #### Solution
#
# At best every missed message that holds *tant* is found, so the limit is the messages, less the missed, plus those with the word, over the messages. The word must still carry each message over the threshold. *Tant* is also a French word that some senders use, which can add wrong labels.
#
# ### Exercise: How large an audit?
#
# A need is in 3% of the messages, and the model finds none of them. What is the chance that an audit of 100 misses it altogether? How large must the audit be to bring that below 1%?
#
# #### Solution
#
# In a large collection the chance is $0.97^{100} \approx 0.05$, and $0.97^n < 0.01$ needs $n \ge 152$. With many rare needs, an audit of 100 will probably miss some. That is why the page gives an upper limit for such a need, and never says that it is absent.
