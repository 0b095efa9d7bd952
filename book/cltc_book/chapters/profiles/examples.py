"""Looks inside the corpora and classifiers of one split, for the chapters to show."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cltc_book.chapters.profiles import designs
from cltc_book.chapters.profiles.tables import NAMES
from cltc_lib.corpus import Corpus, count
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Repeated
from cltc_lib.transfer.monolingual import ALGORITHMS
from cltc_lib.transfer.phrases import tagger_available
from cltc_lib.transfer.profile import profile_terms, source_profiles
from cltc_lib.transfer.task import Task
from cltc_lib.transfer.terminology import terminology


def first_task(benchmark: Benchmark, seed: int) -> Task:
    """A quarter of the English documents, and a quarter of the target's without their labels."""
    _ = benchmark.source.tokens, benchmark.target.tokens
    (split,) = Repeated(1, train=0.25, source=0.25)(benchmark.source, benchmark.target, seed)
    return Task(split.source, benchmark.dictionary, split.unlabelled, benchmark.classes, seed=seed)


def sizes(benchmarks: Sequence[Benchmark]) -> pd.DataFrame:
    """The size of each corpus, as in section 3.1."""
    found = [
        (name, len(x), len(x.classes), x.indicator(x.classes).sum(axis=0).min(), _length(x))
        for name, x in _corpora(benchmarks).items()
    ]
    columns = ["Language", "Documents", "Classes", "Smallest class", "Words a document"]
    return pd.DataFrame(found, columns=columns)


def class_profiles(benchmark: Benchmark, seed: int, shown: int = 6) -> pd.DataFrame:
    """The heaviest terms of each English class, under each algorithm."""
    task, columns = first_task(benchmark, seed), {"Section": list(benchmark.classes)}
    for algorithm, estimator in ALGORITHMS.items():
        scorer = source_profiles(task, estimator())
        heaviest = np.argsort(-scorer.profiles, axis=0)[:shown].T
        columns[algorithm] = [", ".join(scorer.terms[j] for j in best) for best in heaviest]
    return pd.DataFrame(columns)


def multi_word_terms(benchmarks: Sequence[Benchmark], shown: int = 4) -> pd.DataFrame:
    """How many terms each language has, whether a tagger filtered them, and the best few."""
    found = []
    for name, corpus in _corpora(benchmarks).items():
        terms = designs.multi_word_terms(corpus)
        filtered = "applied" if tagger_available(str(corpus.language)) else "not applied"
        for size in (2, 3):
            these = ["_".join(term) for term in terms if len(term) == size]
            found.append((name, size, len(these), filtered, ", ".join(these[:shown])))
    return pd.DataFrame(found, columns=["Language", "Words", "Terms", "Filter", "Best"])


def coverage(benchmarks: Sequence[Benchmark], seed: int) -> pd.DataFrame:
    """How far the dictionary reaches into the unlabelled text, and into the profile terms."""
    found = []
    for benchmark in benchmarks:
        task = first_task(benchmark, seed)
        terms = terminology(task.dictionary, task.labelled.tokens, task.truth)
        uses = count(task.unlabelled.tokens, terms.target).sum(axis=0)
        wanted = profile_terms(task.labelled.tokens, task.truth)
        found.append(
            {
                "Language": NAMES.get(benchmark.language, benchmark.language),
                "Pairs of forms": len(task.dictionary),
                "Text translated": uses.sum() / sum(map(len, task.unlabelled.tokens)),
                "English words for each": uses @ terms.weights.sum(axis=0) / max(uses.sum(), 1),
                "Profile terms": len(wanted),
                "Of these, translated": np.isin(wanted, task.dictionary.source).mean(),
            }
        )
    return pd.DataFrame(found)


def translators_list(benchmark: Benchmark, seed: int, shown: int = 5) -> pd.DataFrame:
    """Each class's best terms, with the commonest target word that translates to each."""
    task, target = first_task(benchmark, seed), benchmark.dictionary.target
    uses = count(task.unlabelled.tokens, target).sum(axis=0)
    lines = []
    for truth in task.truth.T:
        terms = profile_terms(task.labelled.tokens, truth[:, None], shown)
        options = task.dictionary.matrix(terms, target).toarray() * (1 + uses)
        words = [target[row.argmax()] if row.any() else "?" for row in options]
        lines.append(", ".join(f"{s} ({t})" for s, t in zip(terms, words, strict=True)))
    return pd.DataFrame({"Section": task.classes, "Terms": lines})


def _corpora(benchmarks: Sequence[Benchmark]) -> dict[str, Corpus]:
    targets = {NAMES.get(x.language, x.language): x.target for x in benchmarks}
    return {"English": benchmarks[0].source, **targets}


def _length(corpus: Corpus) -> int:
    return round(sum(map(len, corpus.tokens)) / len(corpus))
