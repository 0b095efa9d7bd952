"""The classification figures of Xu, Yang, Liu and Hsi (CIKM 2016).

They were measured on RCV1/RCV2 and a private Uzbek corpus, and are never a target for scores on
other data.
"""

import pandas as pd

METHODS = ("CLNB.TransLP", "CLNB.RidgeReg", "CLMM", "DR.RidgeReg", "CLNB.kNN", "DictOnly")
"""The columns of table 6."""

UZBEK_TOKENS = 52_000_000
"""The text behind the Uzbek vectors, table 2."""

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


def full_dictionary_scores() -> pd.DataFrame:
    """Table 6: language, method, metric and value."""
    return pd.DataFrame(
        [
            (language, method, metric, value)
            for metric, table in (("macro_f1", _MACRO_F1), ("micro_f1", _MICRO_F1))
            for language, values in table.items()
            for method, value in zip(METHODS, values, strict=True)
        ],
        columns=["language", "method", "metric", "value"],
    )
