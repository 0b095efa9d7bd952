"""For chapter 1: the sizes of the corpora, the dictionaries and the unlabelled text."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

import pandas as pd

from cltc_lib import datasets


def release() -> pd.DataFrame:
    """Debian's release, the corpus's digest, and a sentence on whether they are the usual ones."""
    found = datasets.debian_release()
    return pd.DataFrame([found._asdict() | {"sentence": found.describe()}])


def categories(languages: Sequence[str], rcv: str = "") -> pd.DataFrame:
    """Each target language's categories, largest first; ``value`` is their share of documents."""
    found = []
    for language in languages:
        target = datasets.tagged_task(language, rcv)[1]
        sizes = Counter(chain.from_iterable(target.labels)).most_common()
        found += [(language, i, c, n / len(target)) for i, (c, n) in enumerate(sizes, start=1)]
    return pd.DataFrame(found, columns=["language", "rank", "category", "value"])


def sections(languages: Sequence[str]) -> pd.DataFrame:
    """The documents in each section, for English and the target languages."""
    labels = {code: datasets.debian_sections(code).labels for code in ("en", *languages)}
    sizes = {code: Counter(chain.from_iterable(column)) for code, column in labels.items()}
    return pd.DataFrame(sizes).fillna(0).astype(int).sort_values("en", ascending=False)


def dictionaries(languages: Sequence[str], vectors: str) -> pd.DataFrame:
    """Our table 1: the study dictionary's pairs, and its translations for each English word."""
    studied = {language: datasets.study_dictionary(language, vectors) for language in languages}
    table = {
        language: {"pairs": len(words), "branching": len(words) / len(words.source)}
        for language, words in studied.items()
    }
    return pd.DataFrame.from_dict(table, orient="index")


def embedding_text(languages: Sequence[str]) -> pd.DataFrame:
    """Our table 2, for English and the target languages."""
    table = {code: datasets.embedding_text_size(code) for code in ("en", *languages)}
    return pd.DataFrame.from_dict(table, orient="index")


def covered(counts: Counter[str], words: Collection[str]) -> float:
    """The share of a text's tokens that are among these words.

    >>> covered(Counter(["la", "mer", "la", "nuit"]), {"la", "nuit", "jour"})
    0.75
    """
    return sum(counts[word] for word in words) / counts.total()
