"""The numbers of Xu, Yang, Liu and Hsi (CIKM 2016).

They were measured on RCV1/RCV2 and a private Uzbek corpus, and are never a target for scores on
other data.
"""

import pandas as pd

from cltc_lib.datasets.vectors import STUDY_SIZES

METHODS = ("CLNB.TransLP", "CLNB.RidgeReg", "CLMM", "DR.RidgeReg", "CLNB.kNN", "DictOnly")
"""The columns of table 6."""

_MACRO_F1 = {
    "zh": (0.252, 0.202, 0.129, 0.059, 0.238, 0.098),
    "es": (0.220, 0.287, 0.264, 0.099, 0.242, 0.173),
    "de": (0.266, 0.245, 0.220, 0.121, 0.232, 0.169),
    "fr": (0.267, 0.267, 0.250, 0.097, 0.248, 0.188),
    "uz": (0.861, 0.929, 0.852, 0.924, 0.885, 0.798),
}
_MICRO_F1 = {
    "zh": (0.438, 0.399, 0.295, 0.159, 0.461, 0.124),
    "es": (0.506, 0.537, 0.563, 0.193, 0.475, 0.318),
    "de": (0.510, 0.438, 0.482, 0.295, 0.407, 0.210),
    "fr": (0.522, 0.487, 0.553, 0.286, 0.413, 0.236),
    "uz": (0.886, 0.950, 0.877, 0.945, 0.913, 0.803),
}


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


def full_dictionary_scores() -> pd.DataFrame:
    """Table 6: language, method, metric and value."""
    found = []
    for metric, table in {"macro_f1": _MACRO_F1, "micro_f1": _MICRO_F1}.items():
        for language, values in table.items():
            for method, value in zip(METHODS, values, strict=True):
                found.append((language, method, metric, value))
    return pd.DataFrame(found, columns=["language", "method", "metric", "value"])
