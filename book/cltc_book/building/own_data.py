"""A reader's own files as a benchmark, divided and equipped in a way that suits little data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cltc_book.building import own_files
from cltc_lib import datasets
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.benchmarks import load_benchmark
from cltc_lib.errors import InputError
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Folds
from cltc_lib.vectors import Vectors

_RUNS = 3
_FEWEST_PAIRS = 20  # A smaller sample of a word list seldom has a word for every class.
_SHARES = (0.01, 0.1, 0.25, 0.5, 1.0)


def load(values: Mapping[str, Any]) -> tuple[Benchmark, str]:
    """The benchmark that a chapter's parameters name, and a few sentences that describe it.

    It has word vectors if the chapter has the parameter ``vectors``.
    """
    (language,) = values["languages"]
    labelled, target, dictionary = (values[name] for name in own_files.NAMES)
    benchmark = load_benchmark(
        "own", language, labelled=labelled, target=target, dictionary=dictionary
    )
    # Half of the folds are never tested, which leaves text on which to train vectors.
    folds = replace(benchmark, splits=Folds(2 * _RUNS)).divided(values.get("seed", 0))
    if len(folds) < 2 * _RUNS:
        raise InputError(
            f"{target} has too few different labelled documents to test on; "
            f"give at least {2 * _RUNS} of each class"
        )
    splits = folds[:_RUNS]
    benchmark = replace(benchmark, splits=splits)
    account = (
        f"They hold {len(benchmark.source):,} English documents in {len(benchmark.classes)} "
        f"classes, {len(benchmark.target):,} target documents and {len(benchmark.dictionary):,} "
        "word pairs."
    )
    if "vectors" not in values:
        return benchmark, account

    tested = {text for split in splits for text in split.test.texts}
    untested = benchmark.target.take([text not in tested for text in benchmark.target.texts])
    english, english_origin = _vectors(benchmark.source, "English documents", values["vectors"])
    foreign, foreign_origin = _vectors(untested, "untested documents", values["vectors"])
    account += f" The English word vectors {english_origin}. The target's {foreign_origin}."
    return replace(benchmark, source_vectors=english, target_vectors=foreign), account


def shares(wanted: Sequence[float], pairs: int) -> list[float]:
    """The wanted shares if all leave enough of a list of ``pairs``; otherwise larger ones."""
    if min(wanted) * pairs >= _FEWEST_PAIRS:
        return list(wanted)
    enough = [share for share in _SHARES if share * pairs >= _FEWEST_PAIRS]
    return enough if len(enough) >= 2 else list(_SHARES[-2:])  # A curve needs two points.


def _vectors(corpus: Corpus, name: str, choice: str) -> tuple[Vectors, str]:
    """One language's vectors, and the end of a sentence that says where they come from."""
    language = str(corpus.language)
    if choice not in ("pretrained", "trained"):
        return datasets.word_vectors(language, choice), f"were read from {choice}"
    if choice == "pretrained" and datasets.pretrained_available(language):
        return datasets.word_vectors(language, choice), "are pretrained"
    words = sum(len(document) for document in corpus.tokens)
    origin = f"were trained on the {words:,} words of your {name}"
    if words < 1_000_000:
        origin += ", although good vectors need millions"
    return datasets.text_vectors(corpus.tokens, min_count=1), origin
