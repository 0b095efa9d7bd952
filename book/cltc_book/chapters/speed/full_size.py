"""One extension over real vocabularies of English and German, in a process of its own."""

import sys

import pandas as pd

from cltc_book.chapters.speed.measuring import record, whole_process
from cltc_lib import datasets
from cltc_lib.datasets.pretrained import pretrained_vectors
from cltc_lib.extension import RidgeReg
from cltc_lib.extension.base import DEMO_SEARCH

_MODELS = {"en": "en_core_web_lg", "de": "de_core_news_lg"}


def english_german(words: int) -> pd.DataFrame:
    """Time and peak memory to load ``words`` vectors a side, fit RidgeReg and extend."""
    # Missing data is reported from here, and the caches are filled before the clock starts.
    datasets.study_dictionary("de", "pretrained")
    for language, model in _MODELS.items():
        pretrained_vectors(language, 1, model)
    cost = whole_process(["-m", __name__, str(words)])
    return pd.DataFrame(
        record("full size", words, "RidgeReg", cost, dataset="dictionary", language="de")
    )


def _extend(words: int) -> None:
    source, target = (
        pretrained_vectors(language, words, model).standardised()
        for language, model in _MODELS.items()
    )
    fewest = min(len(source), len(target))
    if fewest < words:
        sys.exit(f"one of the models holds only {fewest:,} words")
    seed = datasets.study_dictionary("de", "pretrained")
    RidgeReg().fit(seed, source, target).extend(**DEMO_SEARCH)


if __name__ == "__main__":
    _extend(int(sys.argv[1]))
