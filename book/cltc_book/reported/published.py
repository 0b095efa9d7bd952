"""The best published systems on the benchmarks of chapter 11, in the languages that it uses.

The figures are accuracies on the official test splits, and no system read unlabelled target text.
Those of Yong, Menghini and Bach (2024) are from ``paper_results/`` in BatsResearch/LexC-Gen, with
the same GATITOS word lists as ours. Those of Ojo et al. (2023) are from ``results/`` in
McGill-NLP/AfroBench, each model with its best of five prompts.
"""

import numpy as np
import pandas as pd

_PERCENT = {
    # bam, ewe, fij, grn, lin, lus, sag, tso, tum, twi
    ("SIB-200", "XLM-R-large, word translation"):
        (42.4, 43.1, 48.5, 70.6, 52.9, 66.4, 43.4, 43.5, 47.7, 52.9),
    ("SIB-200", "XLM-R-large, LexC-Gen-100K and existing data"):
        (52.4, 53.2, 67.4, 76.8, 67.0, 70.0, 57.3, 45.0, 53.1, 62.5),
    ("SIB-200", "mBERT, human translations of the training set"):
        (54.9, 53.0, 61.7, 71.2, 64.6, 68.4, 60.7, 55.9, 63.4, 62.2),
    # ace, ban, bjn, bug
    ("NusaX", "XLM-R-large, LexC-Gen-100K and existing data"): (75.9, 79.1, 84.7, 67.1),
    # ewe, hau, lin, orm, swa, twi, yor
    ("INJONGO", "GPT-4o, prompted"): (21.09, 89.69, 76.25, 69.53, 90.31, 66.72, 81.25),
    ("INJONGO", "Gemini, prompted"): (49.31, 87.03, 77.34, 64.69, 88.91, 71.41, 80.31),
}  # fmt: skip


def accuracies() -> pd.Series:
    """The mean over languages, from 0 to 1, by benchmark and system.

    >>> print(round(accuracies()["INJONGO", "GPT-4o, prompted"], 3))
    0.707
    """
    return pd.Series({key: np.mean(values) / 100 for key, values in _PERCENT.items()})
