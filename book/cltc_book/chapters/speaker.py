"""A simulated speaker: a benchmark's labels answer the questions, and its word list translates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation import results
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.intervals import Interval
from cltc_lib.evaluation.outcome import Outcome
from cltc_lib.evaluation.splits import Split
from cltc_lib.memo import shared, sharing
from cltc_lib.model import background, inputs, training
from cltc_lib.model.labels import NONE
from cltc_lib.model.learning import corrected
from cltc_lib.model.next_words import next_words
from cltc_lib.model.questions import ask
from cltc_lib.model.report import share_intervals
from cltc_lib.model.trained import Model
from cltc_lib.text import VERSION
from cltc_lib.transfer.methods import Method, find_method, supervised
from cltc_lib.transfer.scorer import LinearScorer, decide
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

_FREEDOM_ALONE = 6.0  # With no scores to start from, the answers need more say.


class Round(NamedTuple):
    """What the speaker does before the model is trained again."""

    labels: int = 0
    words: int = 0
    random: bool = False


def with_none(benchmark: Benchmark, seed: int = 0) -> Benchmark:
    """The first split, in which a target document of no source class belongs to ``none``.

    The speaker can be asked about all the unlabelled documents that are not scored.
    """
    split, target, source = benchmark.divided(seed)[0], benchmark.target, benchmark.source
    rows = [tuple(x if x in source.classes else NONE for x in row) for row in target.labels]
    labels, scored = dict(zip(target.texts, rows, strict=True)), set(split.test.texts)
    text, test = (
        x.with_labels([labels[t] for t in x.texts]) for x in (split.unlabelled, split.test)
    )
    native = text.take([t not in scored and bool(labels[t]) for t in text.texts])
    # A benchmark's classes are its source's. No method is trained on this copy of it.
    named = Corpus([*source.texts, ""], [*source.labels, (NONE,)], source.language)
    splits = [Split(split.source, native, text.with_labels(), test)]
    return replace(benchmark, source=named, splits=splits, variant="")


def speaker(rounds: Sequence[Round], word_list: bool = True, alone: bool = False) -> Method:
    """The tool's model after these rounds, as a method for ``compare``.

    Without ``word_list`` it starts with no translations; ``alone``, it learns only from answers.
    """

    def fit(task: Task) -> _Scores:
        assert task.native is not None
        given = task.labelled, task.dictionary, task.unlabelled, task.native, task.source_vectors
        session = _Session(*given, task.seed, word_list, alone)
        return _Scores(_after(session, tuple(rounds))[0], task.classes)

    return supervised(fit)


def from_keywords(keywords: Mapping[str, str]) -> Method:
    """Adaptive with these keywords for each class, instead of the labelled documents."""

    def fit(task: Task) -> _Scores:
        sheet = inputs.as_keywords(keywords, task.labelled.language)
        bare = replace(task, labelled=sheet, classes=sheet.classes)
        return _Scores(training.fit(bare, find_method("Adaptive")), task.classes)

    return Method("", fit)  # type: ignore[arg-type]


class _Session(NamedTuple):
    source: Corpus
    lexicon: Dictionary
    text: Corpus
    native: Corpus
    vectors: Vectors | None
    seed: int
    word_list: bool
    alone: bool


@shared(16)
def _after(
    session: _Session, rounds: tuple[Round, ...]
) -> tuple[Model, Task, list[int], tuple[str, ...]]:
    """The model, its task, the documents that were answered, and the words that were asked."""
    source, lexicon, text, native, vectors, seed, word_list, alone = session
    if not rounds:
        words = lexicon if word_list else Dictionary.from_pairs([])
        task = Task(source, words, text, source.classes, source_vectors=vectors, seed=seed)
        rows: list[int] = []
        asked: tuple[str, ...] = ()
    else:
        (model, task, rows, asked), now = _after(session, rounds[:-1]), rounds[-1]
        if now.labels:
            rows = rows + ask(model, native, now.labels, now.random, seed)
        if now.words:
            informed = replace(model, background=background.gather(task))
            sheet = next_words(informed, text, now.words, skip=asked)
            asked += tuple(row.word or row.translation for row in sheet)
            left, right = {row.word for row in sheet}, {row.translation for row in sheet}
            new = [(s, t) for s, t in lexicon.pairs() if s in left or t in right]
            task = replace(task, dictionary=Dictionary.from_pairs(task.dictionary.pairs() + new))
    answers = native.take(rows) if rows else None
    if not alone:
        return training.fit(task, find_method("Adaptive"), answers), task, rows, asked
    even = np.full(len(task.classes), 1 / len(task.classes))
    flat = LinearScorer((), np.zeros((0, len(even))), even)
    model = Model("", text.language, None, task.classes, False, even, flat, (), VERSION)
    model = corrected(model, answers, text, seed, _FREEDOM_ALONE) if answers else model
    return model, task, rows, asked


@dataclass(frozen=True)
class _Scores:
    """A model's log-probabilities, in the columns of a benchmark that always has ``none``."""

    model: Model
    classes: tuple[str, ...]

    def scores(self, tokens: Tokens) -> np.ndarray:
        corpus = Corpus([""] * len(tokens), language=self.model.language).with_tokens(tokens)
        found = [each.probabilities for each in self.model.predict(corpus)]
        table = pd.DataFrame(found, columns=list(self.model.classes))
        return np.log(table.reindex(columns=list(self.classes), fill_value=0).to_numpy() + 1e-12)


def _decisions(outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    return outcome.test.indicator(outcome.task.classes), decide(outcome.scores, False)


def mean_score(outcome: Outcome) -> float:
    """The mean of the ``score`` that ``cltc predict`` writes."""
    return float(np.exp(outcome.scores.max(axis=1)).mean())


def calibration_error(outcome: Outcome) -> float:
    """The mean distance between score and accuracy, in five equal groups from least sure up."""
    truth, said = _decisions(outcome)
    scores = np.exp(outcome.scores.max(axis=1))
    groups = np.array_split((scores - truth[said])[np.argsort(scores)], min(5, len(scores)))
    return float(np.mean([abs(group.mean()) for group in groups]))


def none_share(outcome: Outcome, true: bool = True, said: bool = False) -> float:
    """The share of documents that truly fit no class, that are said to, or both."""
    marks = np.array(_decisions(outcome))[[true, said], :, outcome.task.classes.index(NONE)]
    return float(marks.all(axis=0).mean())


@shared(1)
def audited(outcome: Outcome, size: int, draws: int = 200) -> dict[str, float]:
    """What random audits of the test documents say of the shares of the classes that occur."""
    truth, said = _decisions(outcome)
    rng, shares, used = np.random.default_rng(0), truth.mean(axis=0), (truth | said).any(axis=0)
    samples = (rng.permutation(len(truth))[:size] for _ in range(draws))
    found = [share_intervals(said.mean(axis=0), truth[x], said[x], len(truth)) for x in samples]
    estimate, low, high = np.swapaxes(found, 0, 1)
    return {
        "coverage": ((low - 1e-9 <= shares) & (shares <= high + 1e-9))[:, used].mean(),
        "width": (high - low)[:, used].mean(),
        "counted error": abs(said.mean(axis=0) - shares).max(),
        "audited error": abs(estimate - shares).max(axis=1).mean(),
    }


def measures(audit_size: int) -> dict[str, Callable[[Outcome], float]]:
    """The measures above by name, for ``compare``."""
    named = {
        "mean score": mean_score,
        "calibration error": calibration_error,
        "true none": none_share,
        "said none": partial(none_share, true=False, said=True),
        "right none": partial(none_share, said=True),
    }
    figures = ("coverage", "width", "counted error", "audited error")
    return named | {key: lambda x, key=key: audited(x, audit_size)[key] for key in figures}  # type: ignore[return-value]


def along(runs: pd.DataFrame) -> pd.DataFrame:
    """Accuracies with each variant's number as ``x``, and its other words as the ``plan``.

    ``level`` is the accuracy with the differences between languages taken out.
    """
    runs = runs[runs["metric"] == "accuracy"]
    parts = runs["variant"].astype(str).str.extract(r"(\d+) (?:minutes of )?(.*)")
    plan = parts[1].where(runs["method"] == "Adaptive", runs["method"].astype(str).str.lower())
    whole, own = (
        runs.groupby(by)["value"].transform("mean") for by in ("dataset", ["dataset", "language"])
    )
    return runs.assign(x=parts[0].astype(int), plan=plan, level=runs["value"] - own + whole)


def lead(curve: pd.DataFrame, first: tuple[str, int], second: tuple[str, int]) -> str:
    """In words, how one (plan, x) differs from another, with a 95% interval over the languages."""
    if curve.empty:
        return "not measured"
    table = 100 * curve.pivot_table("value", "language", ["plan", "x"])
    first, second = ((plan, min(x, table[plan].columns.max())) for plan, x in (first, second))
    found = Interval.of((table[first] - table[second]).to_numpy())
    bounds = (
        f"95% interval {found.low:+.1f} to {found.high:+.1f}" if found.n > 1 else "one language"
    )
    return f"{found.mean:+.1f} points ({bounds})"


def word_list_checks(benchmark: Benchmark, shuffles: int, seed: int = 0) -> pd.DataFrame:
    """Whether training doubts the benchmark's word list, and copies whose rows have slipped."""
    split, rng = benchmark.divided(seed)[0], np.random.default_rng(seed)
    left, right = zip(*benchmark.dictionary.pairs(), strict=True)
    rows = []
    with sharing("word lists"):
        for n in range(shuffles + 1):
            order = rng.permutation(len(right)) if n else range(len(right))
            words = Dictionary.from_pairs(zip(left, [right[i] for i in order], strict=True))
            task = Task(split.source, words, split.unlabelled, split.source.classes, seed=seed)
            doubted = (background.gather(task).chance or 0) > background.DOUBTED
            key: dict = {"dataset": benchmark.name, "language": benchmark.language, "run": n}
            kind = "shuffled list" if n else "right list"
            rows += results.rows({"doubted": doubted}, method="Adaptive", variant=kind, **key)
    return pd.DataFrame(rows)
