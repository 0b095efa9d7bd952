"""Transformers on SIB-200, from Yong, Menghini and Bach (2024), LexC-Gen.

The figures are accuracies from ``paper_results/cleaned_sib4pub.tsv`` in the authors' repository,
BatsResearch/LexC-Gen. They use the same ten languages, test sets and GATITOS word lists as this
book, and no unlabelled target text.
"""

import pandas as pd

_LANGUAGES = ("bam", "ewe", "fij", "grn", "lin", "lus", "sag", "tso", "tum", "twi")
_PERCENT = {
    "XLM-R-large, zero-shot": (29.6, 27.2, 32.1, 63.6, 39.9, 56.0, 41.6, 38.3, 41.6, 43.1),
    "XLM-R-large, word translation": (42.4, 43.1, 48.5, 70.6, 52.9, 66.4, 43.4, 43.5, 47.7, 52.9),
    "XLM-R-large, LexC-Gen-100K": (50.5, 54.6, 66.0, 74.1, 67.5, 70.7, 56.7, 45.2, 56.2, 62.8),
    "XLM-R-large, LexC-Gen-100K and existing data":
        (52.4, 53.2, 67.4, 76.8, 67.0, 70.0, 57.3, 45.0, 53.1, 62.5),
    "XLM-R-large, human translations": (50.6, 60.9, 58.3, 73.1, 64.1, 68.2, 62.5, 48.4, 60.0, 65.8),
    "mBERT, human translations": (54.9, 53.0, 61.7, 71.2, 64.6, 68.4, 60.7, 55.9, 63.4, 62.2),
}  # fmt: skip


def accuracies() -> pd.DataFrame:
    """Systems × languages, from 0 to 1.

    >>> print(round(accuracies().loc["XLM-R-large, human translations"].mean(), 3))
    0.612
    """
    return pd.DataFrame(_PERCENT, index=list(_LANGUAGES)).T / 100
