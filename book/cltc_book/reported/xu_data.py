"""The sizes of the data of Xu, Yang, Liu and Hsi (CIKM 2016), by language."""

import pandas as pd

from cltc_lib.datasets.vectors import STUDY_SIZES


def dictionaries() -> pd.DataFrame:
    """Table 1: pairs, and translations for each English word."""
    branching = {"es": 2.21, "fr": 2.05, "de": 2.00, "zh": 2.31}
    return pd.DataFrame({"pairs": STUDY_SIZES, "branching": branching})


def embedding_text() -> pd.DataFrame:
    """Table 2: the text behind the word vectors."""
    millions = {"en": 100_000, "es": 412, "fr": 488, "de": 619, "zh": 123}
    thousands = {"en": 3_000, "es": 665, "fr": 754, "de": 1_505, "zh": 723}
    return pd.DataFrame(
        {"tokens": pd.Series(millions) * 10**6, "vocabulary": pd.Series(thousands) * 10**3}
    )


def corpora() -> pd.DataFrame:
    """Table 4: RCV1 and RCV2."""
    documents = {"en": 23_149, "es": 18_655, "fr": 20_000, "de": 20_000, "zh": 28_964}
    categories = {"en": 98, "es": 64, "fr": 70, "de": 71, "zh": 61}
    return pd.DataFrame({"documents": documents, "categories": categories})
