"""Extending a dictionary and fitting TransLP, as the vocabulary grows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from gensim.models.translation_matrix import TranslationMatrix

from cltc_book.chapters.speed.measuring import peak_megabytes, race, record
from cltc_book.chapters.speed.search import K
from cltc_book.chapters.speed.synthetic import languages
from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import Extender, RidgeReg, TransLP
from cltc_lib.extension.base import DEMO_SEARCH
from cltc_lib.vectors import Vectors

_Method = TypeVar("_Method", bound=Extender)

# gensim sorts all the scores of a call at once, which at 20,000 words would take nearly 5 GB.
_GENSIM_BATCH = 2_000


def beside_gensim(vocabularies: Sequence[int], repeats: int, seed: int) -> pd.DataFrame:
    """Time and memory to fit a map and list ten translations of every word outside the seed."""
    found = []
    for size in vocabularies:
        given, source, target = languages(size, seed)
        gensim = partial(_gensim, given, _keyed(source), _keyed(target))
        unknown = target.words[len(given) :]
        ours = {
            method.__name__: partial(_extend, method, given, source, target)
            for method in (RidgeReg, TransLP)
        }
        found += race("extension", size, ours | {"gensim": partial(gensim, unknown)}, repeats)
        # Tracing memory slows the work, so it has runs of its own. One batch sets gensim's peak.
        for name, work in (ours | {"gensim": partial(gensim, unknown[:_GENSIM_BATCH])}).items():
            found += record("extension", size, name, {"megabytes": peak_megabytes(work)})
    return pd.DataFrame(found)


def fitting(largest: int, repeats: int, seed: int) -> pd.DataFrame:
    """TransLP's fit at four sizes, beside RidgeReg's fit followed by one pass over the vectors.

    The pass either maps the source vectors, as any use of RidgeReg must, or only reads both sides.
    """
    given, source, target = languages(largest, seed)
    found = []
    for size in (largest // 8, largest // 4, largest // 2, largest):
        inputs = given, source.head(size), target.head(size)
        contenders: dict[str, Callable[[], object]] = {
            "TransLP": partial(_fit, TransLP, *inputs),
            "RidgeReg and a mapping pass": partial(_fit_and_map, *inputs),
            "RidgeReg and a reading pass": partial(_fit_and_read, *inputs),
        }
        found += race("fit", size, contenders, repeats)
    return pd.DataFrame(found)


def _fit(method: type[_Method], given: Dictionary, source: Vectors, target: Vectors) -> _Method:
    """A fit on new ``Vectors`` objects, for which no index or eigenvector has been kept."""
    return method().fit(given, source.head(len(source)), target.head(len(target)))


def _extend(
    method: type[Extender], given: Dictionary, source: Vectors, target: Vectors
) -> Dictionary:
    return _fit(method, given, source, target).extend(K, **DEMO_SEARCH)


def _fit_and_map(given: Dictionary, source: Vectors, target: Vectors) -> np.ndarray:
    return source.matrix @ _fit(RidgeReg, given, source, target).map_


def _fit_and_read(given: Dictionary, source: Vectors, target: Vectors) -> np.ndarray:
    _fit(RidgeReg, given, source, target)
    return source.matrix.sum(axis=0) + target.matrix.sum(axis=0)


def _keyed(vectors: Vectors) -> KeyedVectors:
    keyed = KeyedVectors(vectors.dimensions)
    keyed.add_vectors(list(vectors.words), vectors.matrix)
    return keyed


def _gensim(
    given: Dictionary, source: KeyedVectors, target: KeyedVectors, words: Sequence[str]
) -> dict[str, list[str]]:
    """The best source words for these target words."""
    model = TranslationMatrix(target, source, given.swapped().pairs())
    found: dict[str, list[str]] = {}
    for start in range(0, len(words), _GENSIM_BATCH):
        batch = list(words[start : start + _GENSIM_BATCH])
        found |= model.translate(batch, K, source_lang_vec=target, target_lang_vec=source)
    return found
