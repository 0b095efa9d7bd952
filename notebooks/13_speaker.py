# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # An hour with a speaker
#
# Most projects can borrow someone who reads the target language, though not for long. Should that person translate words or label documents? Which documents? And how can a few labels tell you what to believe about the thousands that nobody will read?
#
# {cite:t}`koster2003` ends the paper by proposing to bootstrap a classifier from a few checked documents. This chapter measures the tool's way of doing so, which {doc}`own_documents` shows in use. It builds on Adaptive ({doc}`chapter 11 <11_adaptive_tested>`), with one label a document; {doc}`chapter 14 <14_relief>` has several. No person took part: **a benchmark's labels play the speaker**, who therefore never errs or tires.

# %% tags=["parameters"]
# The data sets to run here. The other's rows come from the stored run.
datasets = ["sib200"]  # choices: masakhanews,sib200; paper: masakhanews,sib200
# MasakhaNEWS languages.
news = ["hau"]  # choices: fra,hau,lin,orm,run,swa,yor; paper: hau,lin,orm,run,yor
# SIB-200 languages.
sib = ["ewe"]  # paper: bam,ewe,grn,sag,tso
# AfriSenti languages, whose development tweets are used.
tweets = ["twi"]  # choices: ary,orm,pcm,twi; paper: ary,orm,pcm,twi
# Rounds of questions.
rounds = 5  # min: 1
# Questions in a round.
batch = 10  # min: 1
# The times at which the model is trained again, in minutes of the speaker's work.
minutes = [10, 30, 60]  # min: 1
# The assumed time to translate one word.
seconds_a_word = 15  # min: 1
# The assumed time to label one article, or one of your own documents.
seconds_an_article = 60  # min: 1
# The assumed time to label one sentence.
seconds_a_sentence = 40  # min: 1
# Documents in an audit sample.
audit_size = 50  # min: 1
# Shuffled copies of each word list.
shuffles = 2  # min: 1; paper: 3
# Your own labelled English documents. With the next three, they take the place of the news.
labelled_file = ""  # or: path
# Your own labelled target documents.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# The language of your own target documents.
language = ""
# English word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import uneven
from cltc_book.chapters.speaker import Round, from_keywords, speaker
from cltc_book.plotting import charts
from cltc_lib import Benchmark, compare, load_benchmark
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation import results
from cltc_lib.evaluation.intervals import Interval
from cltc_lib.evaluation.outcome import Outcome
from cltc_lib.evaluation.results import mean, select
from cltc_lib.evaluation.splits import Split
from cltc_lib.memo import sharing
from cltc_lib.model import background, list_check
from cltc_lib.model.learning import fit_shift
from cltc_lib.model.questions import cover
from cltc_lib.model.shares import share_intervals
from cltc_lib.transfer.scorer import decide
from cltc_lib.transfer.task import Task

chapter = Chapter("13_speaker", globals())

# %% [markdown]
# ## The setting
#
# Two kinds of text are used: news articles from MasakhaNEWS, and single sentences from SIB-200. Every class is left in on both sides, as it would be in practice. Some languages have no articles of an English class, and some have articles on religion, which the English side lacks. For those the right answer is `none`, and a model that has had no answers always gets them wrong.
#
# The speaker is asked only about documents outside the test set, so no score below includes a document that was answered.


# %% tags=["hide-input"]
def with_none(benchmark: Benchmark) -> Benchmark:
    """The first split, in which a target document of no source class belongs to `none`."""
    return replace(with_speaker(benchmark, benchmark.divided(seed)[:1]), variant="")


def with_speaker(benchmark: Benchmark, splits: list[Split]) -> Benchmark:
    """These splits, in which the speaker knows the labels of the text that is not scored."""
    source, target = benchmark.source, benchmark.target
    truth = {
        text: tuple(label if label in source.classes else "none" for label in labels)
        for text, labels in zip(target.texts, target.labels, strict=True)
    }

    def labelled(corpus: Corpus) -> Corpus:
        return corpus.with_labels([truth[text] for text in corpus.texts])

    def asking(split: Split) -> Split:
        scored = set(split.test.texts)
        can_be_asked = [text not in scored and bool(truth[text]) for text in split.unlabelled.texts]
        askable = labelled(split.unlabelled).take(can_be_asked)
        return Split(split.source, askable, split.unlabelled.with_labels(), labelled(split.test))

    # A benchmark's classes are its source's. No method is trained on this copy of it.
    naming_none = Corpus([*source.texts, ""], [*source.labels, ("none",)], source.language)
    return replace(benchmark, source=naming_none, splits=[asking(split) for split in splits])


# %%
main = "own" if labelled_file or target_file or dictionary_file else "masakhanews"


@cache
def benchmarks(name: str) -> list[Benchmark]:
    if name == "own":
        files = {"labelled": labelled_file, "target": target_file, "dictionary": dictionary_file}
        return [with_none(load_benchmark("own", language, **files))]
    codes = sib if name == "sib200" else news
    return [
        with_none(load_benchmark(name, code, every_class=True, vectors=vectors)) for code in codes
    ]


def obtain(title: str, name: str, experiment: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    if name in (*datasets, "own"):
        return chapter.experiment(f"{title}-{name}", experiment)
    return chapter.stored(f"{title}-{name}")


def run(title: str, name: str, methods: dict, **options: object) -> pd.DataFrame:
    return obtain(title, name, lambda: compare(methods, benchmarks(name), seed=seed, **options))


# %% [markdown] tags=["slide"]
# ## Learning from a few answers
#
# Fifty labels are too few to learn the classes from, but enough to learn *where the model is wrong*. So the tool keeps the model's score $f_c(x)$ for document $x$ and class $c$, and fits only a correction:
#
# $$
# P(c \mid x) \propto \exp\big(f_c(x) + w_c^\top z(x) + b_c\big).
# $$ (speaker-shift)
#
# The vector $z(x)$ places the document among the main themes of the unlabelled text, found by latent semantic analysis {cite:p}`deerwester1990`. A normal prior holds $w_c$ and $b_c$ near zero, so the scores move only as far as the answers demand.

# %% tags=["remove-input"]
chapter.source(fit_shift)

# %% [markdown]
# Take a model that favours the first of two classes for four documents. Two are about one theme and two about another. The speaker says that the first document belongs to the *second* class.

# %%
scores = np.tile([1.0, 0.0], (4, 1))
themes = 3 * np.array([[1.0, 0.0], [0.9, 0.1], [0.1, 0.9], [0.0, 1.0]])
shift = fit_shift(scores[:1], themes[:1], np.array([[False, True]]))

odds = {"before": np.exp(scores), "after": np.exp(scores + themes @ shift)}
second = pd.DataFrame({when: x[:, 1] / x.sum(axis=1) for when, x in odds.items()})
second.index = ["the answered one", "its neighbour", "a distant one", "an unrelated one"]
chapter.show(second, "The probability of the second class.", digits=2)

# %% [markdown]
# One answer turns its neighbour too, and leaves the unrelated document as it was. The class `none` is one more $c$ in {eq}`speaker-shift`, which starts from the mean of the other scores. Adaptive has by then used the answers itself: it holds the answered documents at their labels while it self-trains, as label propagation does {cite:p}`zhu2003`, and shifts each class's log-odds to fit them. So that no answer counts twice, the prior's deviation is then a third as large, except for `none`.
#
# With several labels a document, a label often hangs on one word, and themes are too coarse. Then $z(x)$ holds the document's own words. One answer cannot say which of its words earned the label, so each word's prior is as wide as the word's correlation with that label in the whole text, judged by the model's own scores.
#
# ## Which documents to ask about
#
# A good question is one that the model is unsure of, and that resembles many other unsure documents {cite:p}`settles2008`. It should also differ from the questions before it. Let the doubt $u_i$ be one less the gap between document $i$'s two highest probabilities, $s_{ij}$ the likeness of two documents' themes, and $m_j$ the likeness of $j$ to the nearest document already chosen. `cltc ask` repeatedly takes the $i$ with the largest
#
# $$
# \sqrt{u_i}\,\sum_j u_j \max(0,\, s_{ij} - m_j).
# $$ (speaker-gain)

# %% tags=["remove-input"]
chapter.source(cover)

# %% [markdown]
# The experiment starts from each language's whole public word list, and trains again after every round. It has two controls: questions drawn at random, and a classifier that has the same themes and chooses its own questions, but knows nothing from English. Besides the accuracy, each run takes the measures in the folded cell, which later sections explain.


# %% tags=["hide-input"]
def decisions(outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    """The true and the predicted labels, as boolean documents × classes matrices."""
    return outcome.test.indicator(outcome.task.classes), decide(outcome.scores, multilabel=False)


def sureness(outcome: Outcome) -> np.ndarray:
    """The `score` that `cltc predict` writes for each document."""
    return np.exp(outcome.scores.max(axis=1))


def calibration_error(outcome: Outcome) -> float:
    truth, said = decisions(outcome)
    excess = sureness(outcome) - truth[said]
    groups = np.array_split(excess[np.argsort(sureness(outcome))], min(5, len(excess)))
    return np.mean([abs(group.mean()) for group in groups])


def none_share(outcome: Outcome, kind: str) -> float:
    """The share of documents whose `none` is "true", is "said", or is both and so "right"."""
    truth, said = decisions(outcome)
    marks = {"true": truth, "said": said, "right": truth & said}[kind]
    return marks[:, outcome.task.classes.index("none")].mean()


def audited(outcome: Outcome, figure: str) -> float:
    """One figure of what 200 random audits say of the shares of the classes that occur."""
    truth, said = decisions(outcome)
    shares, counted = truth.mean(axis=0), said.mean(axis=0)
    rng = np.random.default_rng(0)
    audits = []
    for _ in range(200):
        sample = rng.permutation(len(truth))[:audit_size]
        audits.append(share_intervals(counted, truth[sample], said[sample], len(truth)))
    estimate, low, high = np.swapaxes(audits, 0, 1)
    holds = (low - 1e-9 <= shares) & (shares <= high + 1e-9)
    occurs = (truth | said).any(axis=0)
    figures = {
        "coverage": holds[:, occurs].mean(),
        "width": (high - low)[:, occurs].mean(),
        "counted error": abs(counted - shares).max(),
        "audited error": abs(estimate - shares).max(axis=1).mean(),
    }
    return figures[figure]


measures = {
    "mean score": lambda outcome: sureness(outcome).mean(),
    "calibration error": calibration_error,
}
for kind in ("true", "said", "right"):
    measures[f"{kind} none"] = partial(none_share, kind=kind)
for figure in ("coverage", "width", "counted error", "audited error"):
    measures[figure] = partial(audited, figure=figure)

# %%
methods = {}
for done in range(rounds + 1):
    asked = [Round(labels=batch)] * done
    methods[f"Adaptive, {done * batch} chosen questions"] = speaker(asked)
    if done:
        methods[f"Answers alone, {done * batch} chosen questions"] = speaker(asked, alone=True)
for done in sorted({0, rounds // 2, rounds}):
    drawn = [Round(labels=done * batch, random=True)] if done else []
    methods[f"Adaptive, {done * batch} random questions"] = speaker(drawn)

answers = pd.concat(run("answers", name, methods, measures=measures) for name in (main, "sib200"))


# %% tags=["hide-input"]
def along(runs: pd.DataFrame) -> pd.DataFrame:
    """Accuracies with each variant's number as `x`, and its other words as the `plan`.

    `level` is the accuracy with the differences between languages taken out.
    """
    runs = runs[runs["metric"] == "accuracy"]
    parts = runs["variant"].astype(str).str.extract(r"(?P<x>\d+) (?:minutes of )?(?P<plan>.*)")
    method = runs["method"].astype(str)
    plan = parts["plan"].where(method == "Adaptive", method.str.lower())
    dataset_mean = runs.groupby("dataset")["value"].transform("mean")
    language_mean = runs.groupby(["dataset", "language"])["value"].transform("mean")
    level = runs["value"] - language_mean + dataset_mean
    return runs.assign(x=parts["x"].astype(int), plan=plan, level=level)


def lead(curve: pd.DataFrame, first: tuple[str, int], second: tuple[str, int]) -> str:
    """In words, how one (plan, x) differs from another, with a 95% interval over the languages."""
    if curve.empty:
        return "not measured"
    table = 100 * curve.pivot_table("value", "language", ["plan", "x"])

    def accuracies(plan: str, x: int) -> pd.Series:
        # A stored run may have other marks, and then the nearest stands in.
        return table[plan][min(table[plan].columns, key=lambda mark: abs(mark - x))]

    found = Interval.of((accuracies(*first) - accuracies(*second)).to_numpy())
    if found.n == 1:
        return f"{found.mean:+.1f} points (one language)"
    return f"{found.mean:+.1f} points (95% interval {found.low:+.1f} to {found.high:+.1f})"


# %% tags=["hide-input", "slide"]
curve, total = along(answers), rounds * batch
long, short = select(curve, dataset=main), select(curve, dataset="sib200")
start, end = ("chosen questions", 0), ("chosen questions", total)
chapter.glue(
    texts="your documents" if main == "own" else "news",
    total=long["x"].max() if len(long) else total,
    before=100 * mean(long, plan=start[0], x=0),
    after=100 * mean(long, plan=start[0], x=long["x"].max()),
    over_random=lead(long, end, ("random questions", total)),
    over_alone=lead(long, end, ("answers alone", total)),
    short_gain=lead(short, end, start),
    short_over_random=lead(short, end, ("random questions", total)),
)
shown = {"x": "x", "hue": "plan", "panels": "dataset", "ylabel": "Accuracy", "sharey": False}
chapter.figure(
    charts.curves(curve.assign(value=curve["level"]), xlabel="Answers", **shown),
    "speaker-answers",
    caption="Accuracy against the number of answers, as a mean over languages. Bands: one standard deviation, once each language's own level is taken out.",
    alt="Accuracy curves for chosen questions, random questions and the answers alone, on articles and on sentences.",
)

# %% [markdown]
# On {glue:text}`texts`, {glue:text}`total` answers take the accuracy from {glue:text}`before:.1f`% to {glue:text}`after:.1f`% ({numref}`speaker-answers`). The difference from random questions is {glue:text}`over_random`, and that from the answers alone is {glue:text}`over_alone`.
#
# On sentences the answers change the accuracy by {glue:text}`short_gain`, and the difference from random questions is {glue:text}`short_over_random`. A sentence shares few words with any other, so its label has few neighbours to pass to.
#
# ## When the shares are wrong
#
# Adaptive estimates how common each class is. Without labels, a class that translation favours looks just like a class that is common, and only a speaker can tell the two apart. Do ten or twenty answers suffice? We take the uneven collections of chapter 10, two of each kind from the sentences of each language. We add tweets, whose sentiment the word lists carry so badly that the shares can be far out. Half of the tweets can be asked about, and the others are scored.


# %%
def skewed() -> list[Benchmark]:
    found = []
    for turn, code in enumerate(sib):
        whole = load_benchmark("sib200", code, vectors=vectors, target_vectors=False)
        for kind in uneven.kinds(len(whole.classes)):
            parts = uneven.uneven(whole, kind, seed)
            splits = parts.divided(seed)  # One for each class. The languages take turns with them.
            found.append(with_speaker(parts, [splits[(turn + i) % len(splits)] for i in (0, 3)]))
    for code in tweets:
        whole = load_benchmark(
            "afrisenti", code, split="dev", vectors=vectors, target_vectors=False
        )
        (split,) = whole.divided(seed)
        halved = replace(split, test=split.test.take(range(0, len(split.test), 2)))
        found.append(replace(with_speaker(whole, [halved]), variant="tweets"))
    return found


few = {f"Adaptive, {10 * n} answers": speaker([Round(labels=10)] * n) for n in range(3)}
repairs = obtain("shares", "sib200", lambda: compare(few, skewed(), seed=seed))

# %% tags=["hide-input"]
repairs = select(repairs, metric="accuracy")
parts = repairs["variant"].str.extract(r"(?P<answers>\d+ answers), (?P<collection>.*)")
each = 100 * repairs.join(parts).pivot_table("value", ["collection", "language", "run"], "answers")
by_kind = each.groupby("collection").mean()
by_kind["worst, 0 answers"] = each["0 answers"].groupby("collection").min()
by_kind["worst, 20 answers"] = each["20 answers"].groupby("collection").min()
chapter.show(by_kind, "Accuracy in per cent: the mean of each kind, and its worst collection.", 1)
gains = each.sub(each["0 answers"], axis="index")
chapter.glue(
    ten=gains["10 answers"].mean(),
    twenty=gains["20 answers"].mean(),
    harmed=(gains["20 answers"] < -1).sum(),
    collections=len(gains),
)
chapter.expect(gains["20 answers"].mean() > 0, "twenty answers help on uneven collections")

# %% [markdown]
# On average ten answers change the accuracy by {glue:text}`ten:+.1f` points, and twenty by {glue:text}`twenty:+.1f`. So few can do this because they have only one number a class to settle. They are no guarantee: {glue:text}`harmed` of the {glue:text}`collections` collections lose more than a point, since a few hard documents can give a false idea of the shares.
#
# ## None of these, and what a score means
#
# A score is *calibrated* if, of the documents that get 0.8, four in five are right. The calibration error below sorts the documents into five equal groups by score, and averages the distance between each group's mean score and its accuracy.

# %%
chosen = along(answers).query("plan == 'chosen questions'")
ends = chosen[(chosen["x"] == 0) | (chosen["x"] == chosen.groupby("dataset")["x"].transform("max"))]
ends = answers.merge(ends[["dataset", "method", "variant"]].drop_duplicates())
means = ends.pivot_table("value", "metric", ["dataset", "variant"])

rows = ["accuracy", "mean score", "calibration error", "true none", "said none", "right none"]
chapter.show(means.reindex(rows), "Before and after the answers; means over languages.", digits=2)

# %% [markdown]
# Where the mean score stands above the accuracy, the model is too sure of itself, and a score should be read as a ranking. `cltc report` makes the same check on your own audit sample.
#
# The last three rows are the shares of all documents that fit no class, that are given `none`, and both. The model can say `none` only of themes that an answer has shown it. It is no detector of novelty: a subject that arrives next month will still get one of the old classes.
#
# ## Words or labels?
#
# Now start with no word list at all, so that the model has only the spellings that the two languages share. The speaker can translate the words that `cltc suggest --model` proposes, label the documents that `cltc ask` proposes, or do whichever `cltc train` last advised. That advice is a rule, chosen on development data: words if the documents are short and ten or more of the classes' names and best words lack a translation, and otherwise labels. The public word list plays the translator; a word that it lacks costs its time and yields nothing, which is harder on words than a person would be.
#
# The costs are **assumed, not measured**. They are parameters, and by default 15 seconds a word, 60 an article and 40 a sentence.


# %%
def plans(seconds_a_label: int) -> dict:
    marks = sorted({0, *minutes})
    found = {}
    for plan in "words", "labels", "advice":
        steps = [
            Round(
                labels=0 if plan == "words" else int(seconds / seconds_a_label),
                words=0 if plan == "labels" else int(seconds / seconds_a_word),
                advised=plan == "advice",
            )
            for seconds in 60 * np.diff(marks)
        ]
        for done, mark in enumerate(marks):
            found[f"Adaptive, {mark} minutes of {plan}"] = speaker(steps[:done], word_list=False)
    return found


costs = {main: seconds_an_article, "sib200": seconds_a_sentence}
hour = along(pd.concat(run("minutes", name, plans(cost)) for name, cost in costs.items()))

# %% tags=["hide-input", "slide"]
words, labels, soon = ("words", max(minutes)), ("labels", max(minutes)), min(minutes)
chapter.glue(
    labels_long=lead(select(hour, dataset=main), labels, words),
    labels_short=lead(select(hour, dataset="sib200"), labels, words),
    first_long=lead(select(hour, dataset=main), ("labels", soon), ("words", soon)),
    first_short=lead(select(hour, dataset="sib200"), ("labels", soon), ("words", soon)),
    advice_short=lead(select(hour, dataset="sib200"), ("advice", max(minutes)), words),
)
chapter.figure(
    charts.curves(hour.assign(value=hour["level"]), xlabel="The speaker's minutes", **shown),
    "speaker-minutes",
    caption="Accuracy against the speaker's time, starting with no word list. Bands as in the figure before.",
    alt="Accuracy curves for time spent on words, on labels and as advised, on articles and on sentences.",
)

# %% [markdown]
# At the first mark of {numref}`speaker-minutes`, labels differ from words by {glue:text}`first_long` on {glue:text}`texts`, and by {glue:text}`first_short` on sentences. An article already shares many names with English, and its label teaches hundreds of words. A sentence has little of either, which is why the rule looks at length.
#
# At the last mark the same differences are {glue:text}`labels_long` and {glue:text}`labels_short`. On articles the advice is always labels, so those two curves coincide. On sentences it starts with words and then turns to labels, and ends {glue:text}`advice_short` from words alone. Only labels can teach `none`. Only words carry over to another task in the same language.
#
# ## With no English documents
#
# A few keywords for each class can stand in for the labelled corpus: each becomes a labelled document of one word, and self-training does the rest. These are model-written, and were not tuned. They go through the same word lists.

# %%
keywords = {
    "business": "business, company, market, money, price, bank, trade, economy",
    "entertainment": "music, film, singer, actor, song, artist, festival, dance",
    "health": "health, doctor, hospital, disease, medicine, patient, virus, vaccine",
    "politics": "government, president, election, party, minister, vote, law, parliament",
    "sports": "sport, football, match, team, player, coach, goal, cup",
    "technology": "technology, computer, internet, phone, software, data, digital, online",
}
only_keywords = run("keywords", "masakhanews", {"Adaptive, keywords": from_keywords(keywords)})
chapter.glue(keywords=100 * mean(only_keywords, metric="accuracy"))

# %% [markdown]
# On news they give {glue:text}`keywords:.1f`% with no answers, which is to be set beside the left end of {numref}`speaker-answers`. The command is `cltc train --keywords`.
#
# ## How many documents are about what?

# %% [markdown] tags=["slide"]
# Counting a model's labels counts its mistakes too, and they do not cancel. An *audit sample* of $n$ documents, drawn at random and kept out of training, measures how far the count $\hat q_c$ is out:
#
# $$
# \hat p_c = \hat q_c\, u_c + (1 - \hat q_c)\, v_c,
# $$ (speaker-share)
#
# where $u_c$ is the share that truly belongs to class $c$ among the sampled documents that the model gave it, and $v_c$ the same among the others. As in prediction-powered inference {cite:p}`angelopoulos2023`, the interval is sound however bad the model is, and a better model makes it narrower. Each of the two rates gets an exact binomial interval, so a rare class that the sample misses is not taken to be absent.

# %% tags=["remove-input"]
chapter.source(share_intervals)

# %% [markdown]
# The first experiment also drew 200 audit samples from each test set, for every model. *Coverage* is the share of the intervals that hold the true share, and should be at least 0.95. The two errors are those of the worst class, by counting and by {eq}`speaker-share`.

# %%
rows = ["coverage", "width", "counted error", "audited error"]
chapter.show(means.reindex(rows), "Class shares from an audit sample; means over languages.")
chapter.glue(least_coverage=select(ends, metric="coverage")["value"].min())

# %% [markdown]
# The lowest coverage in any one language is {glue:text}`least_coverage:.2f`. A small audit has noise of its own, so for a good model its estimate need not be nearer than the count. What it adds is an interval that can be believed. The questions of {eq}`speaker-gain` cannot serve as an audit, because they were chosen for being hard.
#
# ## Is the word list any good?
#
# One check needs no labels. If the list is right, common target words have common translations, and target words that occur in the same documents have translations that point to the same classes. The tool measures both, the second as below, and compares their sum with that of 199 shuffles of the list. The list *agrees* if it leads them clearly, and is *doubted* if a right list of its size would have led by more. Otherwise the tool says that it cannot tell.

# %% tags=["remove-input"]
chapter.source(list_check.agreement)

# %% [markdown]
# Here the check is given each language's list, and copies whose translations were shuffled, as happens when one column of a spreadsheet is sorted alone.


# %%
def verdict_on(split: Split, words: Dictionary) -> str:
    task = Task(split.source, words, split.unlabelled, split.source.classes, seed=seed)
    return background.checked(background.gather(task), task.distinct_text, seed).verdict


outcomes = [list_check.AGREES, list_check.CANNOT_TELL, list_check.DOUBTED]


def checks(name: str) -> pd.DataFrame:
    rows = []
    for benchmark in benchmarks(name):
        split, rng = benchmark.divided(seed)[0], np.random.default_rng(seed)
        words, translations = zip(*benchmark.dictionary.pairs(), strict=True)
        with sharing("word lists"):  # The English text is sampled only once.
            for n in range(shuffles + 1):
                column = rng.permutation(translations).tolist() if n else translations
                verdict = verdict_on(split, Dictionary.from_pairs(zip(words, column, strict=True)))
                rows += results.rows(
                    {outcome: verdict == outcome for outcome in outcomes},
                    dataset=benchmark.name,
                    language=benchmark.language,
                    method="Adaptive",
                    variant="shuffled list" if n else "right list",
                    run=n,
                )
    return pd.DataFrame(rows)


verdicts = pd.concat(obtain("lists", name, partial(checks, name)) for name in (main, "sib200"))
counts = verdicts.pivot_table("value", ["dataset", "variant"], "metric", aggfunc="sum").astype(int)
chapter.show(counts, "How many word lists get each verdict.")
wrongly_trusted = select(verdicts, variant="shuffled list", metric=list_check.AGREES)["value"]
wrongly_doubted = select(verdicts, variant="right list", metric=list_check.DOUBTED)["value"]
chapter.glue(trusted=int(wrongly_trusted.sum()), doubted=int(wrongly_doubted.sum()))

# %% [markdown]
# The check can err in two ways. Here it trusts {glue:text}`trusted` of the shuffled lists, and doubts {glue:text}`doubted` of the right ones. With a short list or little text it says that it cannot tell, which is no verdict either way. A list that passes may still be partly wrong.
#
# ## What this shows, and what it does not

# %% [markdown] tags=["slide"]
# - Use the speaker's labels to correct the model, in rounds. Do not add them to the English file.
# - Keep part of the hour for a random sample. Nothing else measures the accuracy or the shares.
# - A real speaker makes mistakes and may draw the classes' borders elsewhere, so expect smaller gains.
# - The settings were chosen on the development and training splits of these same data sets. Each language has one run, so the intervals are over languages.

# %% [markdown]
# ## Exercises
#
# ```{exercise} When is the model worth having?
# :label: speaker-worth
# A class has the share $p = 0.3$. The model misses a share $a$ of all documents that belong to it, and wrongly gives it a share $b$. Find the variance of {eq}`speaker-share` in a large collection. For $a = b$, when is it less than that of the audit sample alone?
# ```
#
# ```{solution} speaker-worth
# :class: dropdown
# The model gives the class to a share $q = p - a + b$, so $u = 1 - b/q$ and $v = a/(1 - q)$. About $nq$ of the sampled documents measure $u$ and the others $v$, so the variance is $\big(q\,u(1 - u) + (1 - q)\,v(1 - v)\big)/n$. The sample alone has $p(1 - p)/n = 0.21/n$, which is more by $q(1 - q)(u - v)^2/n$. So the model helps unless $u = v$, which for $a = b$ means $a = 0.21$: its labels then say nothing of the truth.
# ```
#
# ```{exercise} Skimming
# :label: speaker-skimming
# A speaker who reads only the headline might label an article in 15 seconds. Run the chapter with `-p datasets masakhanews -p seconds_an_article 15`. What does the simulation leave out, in the labels' favour?
# ```
#
# ```{solution} speaker-skimming
# :class: dropdown
# The curve of labels is squeezed to a quarter of its width, and that of words is unchanged. But the simulated speaker stays as accurate as before, where a real one who skims errs most on the unclear documents, which are the ones that {eq}`speaker-gain` picks.
# ```
