"""What the chapter on a budget of words alone needs. A dictionary plays the translator."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.memo import shared
from cltc_lib.suggest import suggest


@shared(8)
def ordered(labelled: Corpus, dictionary: Dictionary, choice: str, n: int, seed: int) -> list[str]:
    """``n`` words of the labelled text: the best "suggested", the most "frequent", or "random".

    Words that the dictionary lacks are passed over, and cost nothing.
    """
    known, words = set(dictionary.source), vocabulary(labelled.tokens)
    if choice == "suggested":
        unknown = [word for word in words if word not in known]
        return [each.word for each in suggest(labelled, n, skip=unknown)]
    listed = [word for word in words if word in known]
    if choice == "random":
        listed = [listed[i] for i in np.random.default_rng(seed).permutation(len(listed))]
    return listed[:n]


def entries(dictionary: Dictionary, words: Sequence[str]) -> Dictionary:
    """All the translations of these source words."""
    wanted = set(words)
    return dictionary.take([i for i, (word, _) in enumerate(dictionary.pairs()) if word in wanted])


def first_words(benchmark: Benchmark, n: int) -> pd.DataFrame:
    """The first suggestions for a benchmark, with a translation where the dictionary has one."""
    translations = dict(reversed(benchmark.dictionary.pairs()))
    best = suggest(benchmark.source, n)
    listed = [(each.word, each.label, translations.get(each.word, "–")) for each in best]
    return pd.DataFrame(listed, columns=["word", "class", "translation"])
