"""What the chapter on unlabelled text alone needs: its rivals, and benchmarks with less text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any
from unicodedata import category

import numpy as np
import pandas as pd

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.datasets.topics import SIB200, SIB200_FOLDERS
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.results import KEY, mean
from cltc_lib.transfer.adaptive import Settings, fit_adaptive, self_trained
from cltc_lib.transfer.encoder import fit_head
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.methods import fit_native, supervised
from cltc_lib.transfer.scorer import Scorer
from cltc_lib.transfer.task import Task

KNOWN_TO_LABSE = frozenset({"asm", "bod", "de", "es", "fr", "fra", "hau", "hin", "prs"}) | {
    "swa", "uz", "yor", "zh",
}  # fmt: skip
"""The benchmarks' languages that LaBSE's model card lists. Dari (prs) counts as Persian."""

GROUPS = (
    "SIB-200, the ten", "SIB-200, others", "NusaX", "INJONGO", "News", "News, every class",
)  # fmt: skip
"""The columns of the chapter's tables."""

Languages = Mapping[str, Sequence[str]]
"""Language codes, by the name of their data set."""

_LONGEST_PHRASE = 4
_TITLES = {"nusax": GROUPS[2], "injongo": GROUPS[3], "masakhanews": GROUPS[4]}


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Scores for the unlabelled documents, among which are all that a benchmark here tests."""

    by_text: Mapping[str, np.ndarray]

    @classmethod
    def of(cls, task: Task, scores: np.ndarray) -> "Verdicts":
        return cls(dict(zip(task.unlabelled.texts, scores, strict=True)))

    def score_texts(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([self.by_text[text] for text in texts])


def then_self_trained(task: Task, fit: Callable[[Task], Any]) -> Verdicts:
    """Any method, followed by Adaptive's self-training. A bag of words is scored per word."""
    scorer, text = fit(task), task.unlabelled
    if hasattr(scorer, "score_texts"):
        scores = scorer.score_texts(text.texts)
    else:
        scores = scorer.scores(text.tokens) / [[max(len(words), 1)] for words in text.tokens]
    return Verdicts.of(task, self_trained(task, scores))


def fit_glossed(task: Task, encoder: SentenceEncoder) -> Verdicts:
    """The sum of two heads' scores: one reads each text as written, the other its gloss."""
    texts = gloss(task.unlabelled.tokens, task.dictionary, task.labelled.tokens)
    glossed = replace(task, unlabelled=Corpus(texts))
    scores = [fit_head(t, encoder).score_texts(t.unlabelled.texts) for t in (task, glossed)]
    return Verdicts.of(task, scores[0] + scores[1])


def gloss(tokens: Tokens, dictionary: Dictionary, english: Tokens) -> list[str]:
    """Each document word by word in English: two translations at most, and other words as they are.

    The longest listed phrase wins, and its translations that are commonest in ``english``.

    >>> pairs = [("water", "eau"), ("brandy", "eau de vie"), ("of", "de")]
    >>> gloss([["eau", "de", "vie", "eau", "de", "paris"]], Dictionary.from_pairs(pairs), [])
    ['brandy water of paris']
    """
    senses, uses = defaultdict(list), Counter(chain.from_iterable(english))
    for sense, foreign in sorted(dictionary.pairs(), key=lambda pair: -uses[pair[0]]):
        senses[tuple(foreign.split())].append(sense)
    glosses = []
    for words in tokens:
        found: list[str] = []
        at = 0
        while at < len(words):
            phrases = (tuple(words[at : at + size]) for size in range(_LONGEST_PHRASE, 0, -1))
            phrase = next(filter(senses.__contains__, phrases), (words[at],))
            found += senses.get(phrase, phrase)[:2]
            at += len(phrase)
        glosses.append(" ".join(found))
    return glosses


def _fit_linear(task: Task) -> Scorer:
    alone = Settings(dictionary=False, english=False, self_training=False)
    return fit_native(task, lambda native: fit_adaptive(native, alone))


LINEAR_MONOTRAIN = supervised(_fit_linear, uses_dictionary=False)
"""Adaptive's linear model, trained on the target's own labels."""


def reading(benchmark: Benchmark, variant: str, most: int | None = None) -> Benchmark:
    """A variant whose unlabelled text holds no test document, and ``most`` others at most."""
    splits = []
    for split in benchmark.divided():
        scored = set(split.test.texts)
        others = np.flatnonzero([text not in scored for text in split.unlabelled.texts])
        chosen = np.random.default_rng(0).permutation(others)[:most]
        splits.append(replace(split, unlabelled=split.unlabelled.take(chosen)))
    return replace(benchmark, splits=splits).altered(variant)


def uncut(benchmark: Benchmark) -> Benchmark:
    """A variant in which Yi letters stand for the Myanmar script's, so that only spaces cut it."""
    letters = [code for code in range(0x1000, 0x10A0) if category(chr(code))[0] in "LM"]
    yi = {code: 0xA000 + place for place, code in enumerate(letters)}

    def rewritten(text: Corpus) -> Corpus:
        return text.with_tokens([re.findall(r"\w+", x.translate(yi).lower()) for x in text.texts])

    pairs = [(sense, entry.translate(yi)) for sense, entry in benchmark.dictionary.pairs()]
    changed = benchmark.altered("cut at spaces only", target=rewritten)
    return replace(changed, dictionary=Dictionary.from_pairs(pairs))


def here_and_stored(
    chapter: Any,
    name: str,
    experiment: Callable[[str, str], pd.DataFrame],
    chosen: Languages,
    every: Languages,
    everything: bool,
    optional: bool = False,
) -> pd.DataFrame:
    """Run ``experiment(dataset, language)`` on the ``chosen`` languages, and add ``every`` other.

    The others are run too with ``everything``, and otherwise come from the stored run.
    """
    once = cache(experiment)

    def on(sets: Languages) -> pd.DataFrame:
        frames = [once(dataset, code) for dataset, codes in sets.items() for code in codes]
        return pd.concat(frames, ignore_index=True).drop_duplicates([*KEY, "run"])

    frames = []
    if any(chosen.values()):
        frames.append(chapter.experiment(name, on, chosen, optional=optional))
    if everything:
        frames.append(chapter.experiment(f"{name}_all", on, every, optional=optional))
    else:
        frames.append(chapter.stored(f"{name}_all"))
    found = [frame for frame in frames if len(frame)] or frames
    return pd.concat(found).drop_duplicates([*KEY, "run"], ignore_index=True)


def grouped(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with the ``group`` of languages that each belongs to, and a name for its ``row``."""
    keys = zip(runs["dataset"], runs["language"], runs["variant"], strict=True)
    places = [_place(*key) for key in keys]
    return runs.assign(group=[group for group, _ in places], row=[row for _, row in places])


def _place(dataset: str, language: str, variant: str) -> tuple[str, str]:
    if dataset == "sib200":
        script = SIB200_FOLDERS[language].partition("_")[2]
        row = language if script == "Latn" else f"{language.partition('_')[0]} ({script})"
        return GROUPS[language not in SIB200], row
    group = GROUPS[5] if variant.endswith("every class") else _TITLES.get(dataset, dataset)
    return group, f"{group} {language}".strip()


def complete(runs: pd.DataFrame) -> pd.DataFrame:
    """Only the series that ran in all the languages of their group, so that their means compare."""
    languages = runs.groupby(["group", "series"])["row"].transform("nunique")
    return runs[languages == runs.groupby("group")["row"].transform("nunique")]


def shown(runs: pd.DataFrame, group: str, series: str) -> str:
    """The mean of one series in one group, for the prose."""
    return in_words(mean(runs, group=group, series=series))


def in_words(value: float) -> str:
    """A score for the prose, which also reads well if the run has no such rows."""
    return "(not run)" if np.isnan(value) else f"{value:.3f}"
