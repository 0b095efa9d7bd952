"""The single-label task of Koster (2003), on the twelve topical sections of Debian."""

from cltc_lib.datasets.descriptions import debian_sections
from cltc_lib.datasets.dictionaries import full_dictionary
from cltc_lib.datasets.vectors import word_vectors
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Repeated


def debian_sections_benchmark(language: str, vectors: str = "none", repeats: int = 12) -> Benchmark:
    """Package descriptions in English and in es, fr, de or zh, with the whole dictionary.

    Each of the ``repeats`` splits trains on a quarter of each language and tests on half of the
    target. No test document's English original is trained on.
    """
    has_vectors = vectors != "none"
    return Benchmark(
        "debian-sections",
        source=debian_sections("en"),
        target=debian_sections(language),
        dictionary=full_dictionary(language),
        source_vectors=word_vectors("en", vectors) if has_vectors else None,
        target_vectors=word_vectors(language, vectors) if has_vectors else None,
        splits=Repeated(repeats, test=0.5, train=0.25, source=0.25),
    )
