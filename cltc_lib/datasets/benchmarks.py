"""Benchmarks by name, and from a user's own files."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cltc_lib.corpus import Corpus
from cltc_lib.datasets.pretrained import pretrained_available
from cltc_lib.datasets.vectors import resolve_vectors, text_vectors, word_vectors
from cltc_lib.errors import InputError, check_choice
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary
from cltc_lib.readers.labels import label_key
from cltc_lib.vectors import Vectors

_LOADERS = {
    "news": "cltc_lib.datasets.news:news_benchmark",
    "debian-tags": "cltc_lib.datasets.tasks:tags_benchmark",
    "debian-sections": "cltc_lib.datasets.sections:debian_sections_benchmark",
    "esco": "cltc_lib.datasets.tasks:esco_benchmark",
    "rcv": "cltc_lib.datasets.tasks:rcv_benchmark",
    "masakhanews": "cltc_lib.datasets.low_resource:masakhanews_benchmark",
    "sib200": "cltc_lib.datasets.low_resource:sib200_benchmark",
    "nusax": "cltc_lib.datasets.low_resource:nusax_benchmark",
    "injongo": "cltc_lib.datasets.low_resource:injongo_benchmark",
    "afrisenti": "cltc_lib.datasets.low_resource:afrisenti_benchmark",
    "disaster": "cltc_lib.datasets.disaster:disaster_benchmark",
    "own": "cltc_lib.datasets.benchmarks:own_benchmark",
}


def load_benchmark(name: str, language: str, **options: Any) -> Benchmark:
    """A named benchmark in one target language, fetched on first use.

    The names are ``news``, ``debian-tags``, ``debian-sections``, ``esco``, ``rcv``,
    ``masakhanews``, ``sib200``, ``nusax``, ``injongo``, ``afrisenti``, ``disaster`` and ``own``.
    The ``options`` go to that set's loader, such as :func:`.own_benchmark`.
    """
    check_choice("benchmark", name, _LOADERS)
    return resolve_name(_LOADERS[name])(language, **options)


def own_benchmark(
    language: str,
    labelled: str | Path,
    target: str | Path,
    dictionary: str | Path,
    vectors: str = "none",
    splits: Any = None,
) -> Benchmark:
    """A benchmark from three files: labelled English, labelled target text, and a word list.

    ``vectors`` is "none", "pretrained", "trained" (on the two corpora, without their labels), a
    folder or pattern of vector files, or "auto": pretrained if installed, and otherwise trained.
    """
    if not (labelled and target and dictionary):
        raise InputError("give all three: the labelled file, the target file and the word list")
    source = read_corpus(labelled, language="en", labelled=True)
    scored = read_corpus(target, language=language or None, labelled=True)
    spelling = {label_key(name): name for name in source.classes}
    labels = [tuple(spelling.get(label_key(x), x) for x in row) for row in scored.labels]
    pairs = read_dictionary(dictionary, source_language="en", target_language=language or None)
    installed = pretrained_available("en") and pretrained_available(language)
    vectors = resolve_vectors(vectors, installed=installed)
    return Benchmark(
        "own",
        source=source,
        target=scored.with_labels(labels),
        dictionary=pairs,
        source_vectors=_own_vectors(source, "en", vectors),
        target_vectors=_own_vectors(scored, language, vectors),
        splits=splits,
    )


def _own_vectors(corpus: Corpus, language: str, vectors: str) -> Vectors | None:
    if vectors == "none":
        return None
    if vectors == "trained":
        return text_vectors(corpus.tokens, min_count=1)
    return word_vectors(language, vectors)
