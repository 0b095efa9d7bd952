"""What target word vectors are worth to Adaptive in Bashkir, by the size of their text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from cltc_lib import compare, load_benchmark
from cltc_lib.datasets import bashkir
from cltc_lib.datasets.vectors import VOCABULARY, text_vectors
from cltc_lib.transfer.adaptive import Settings, fit_adaptive
from cltc_lib.vectors import Vectors

SIZES = (250_000, 500_000, 1_000_000, 2_000_000, 5_000_000)
"""The words of plain text behind each set of vectors."""

METHODS = {
    "Adaptive": "Adaptive",
    "Adaptive, vectors unchecked": partial(fit_adaptive, settings=Settings(check_vectors=False)),
}
"""The default, and the control that shows what poor vectors would do."""


def vectors(words: int) -> Vectors:
    """Vectors as ``cltc train`` would train them on so many words. They are cached."""
    return text_vectors(bashkir.sentences(words)).head(VOCABULARY).standardised()


def by_size(sizes: Sequence[int] = SIZES, samples: int = 3, seed: int = 0) -> pd.DataFrame:
    """Result rows for a tenth of the word list and for all of it, on SIB-200.

    The column ``words`` holds the size, which is zero for the rows without vectors, and ``apart``
    says whether the passages were kept apart, or the split is the official one.
    """
    trained = {words: vectors(words) for words in sizes}
    frames = []
    for apart in (False, True):
        plain = load_benchmark("sib200", "bak", vectors="none", passages_apart=apart)
        benchmarks = {0: plain}
        for words, given in trained.items():
            with_vectors = replace(plain, target_vectors=given)
            benchmarks[words] = with_vectors.altered(f"vectors from {words:,} words")
        for words, benchmark in benchmarks.items():
            runs = compare(METHODS, benchmark, (0.1, 1.0), samples=samples, seed=seed)
            frames.append(runs.assign(words=words, apart=apart))
    return pd.concat(frames, ignore_index=True)
