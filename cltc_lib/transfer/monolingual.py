"""From labelled words to class profiles: the step that all of Koster's (2003) methods share."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from cltc_lib.classifiers.profiles import ProfileClassifier, tune
from cltc_lib.classifiers.rocchio import Rocchio
from cltc_lib.classifiers.winnow import Winnow
from cltc_lib.corpus import Tokens, count, document_frequency, vocabulary
from cltc_lib.errors import InputError
from cltc_lib.transfer.profile_scorer import ProfileScorer, term_strengths

ALGORITHMS: dict[str, type[ProfileClassifier]] = {"Winnow": Winnow, "Rocchio": Rocchio}
GRIDS: dict[str, dict[str, list]] = {
    "Winnow": {"terms": [None, 150]},
    "Rocchio": {"terms": [None, 150], "repulsion": [1.0, 0.5]},
}
"""The settings that each algorithm chooses among, on its training documents."""


def train_profiles(
    tokens: Tokens,
    truth: np.ndarray,
    algorithm: str | ProfileClassifier = "Winnow",
    *,
    only: Iterable[str] | None = None,
    multilabel: bool = False,
    seed: int = 0,
) -> ProfileScorer:
    """Train on documents and their documents × classes ``truth``, reading ``only`` some words.

    An algorithm given by name is tuned on these documents; an estimator keeps its settings.

    >>> scorer = train_profiles([["chess", "game"], ["mail", "server"]], np.eye(2, dtype=bool))
    >>> int(scorer.scores([["a", "mail", "reader"]]).argmax())
    1
    """
    if isinstance(algorithm, str) and algorithm not in ALGORITHMS:
        raise InputError(f"no algorithm is called {algorithm!r}: use {' or '.join(ALGORITHMS)}")
    terms = vocabulary(tokens)
    if only is not None:
        allowed = set(only)
        terms = tuple(term for term in terms if term in allowed)
    if not terms:
        raise InputError("the labelled documents hold no word that the classifier may use")
    counts = count(tokens, terms)
    idf = np.log((1 + len(tokens)) / document_frequency(counts))
    documents = term_strengths(counts, idf)
    if isinstance(algorithm, str):
        untuned, grid = ALGORITHMS[algorithm](), GRIDS[algorithm]
        algorithm = tune(untuned, grid, documents, truth, seed, multilabel)
    profiles, thresholds = algorithm.learn(documents, truth)
    return ProfileScorer(
        words=terms,
        terms=terms,
        table=sparse.eye_array(len(terms), format="csr"),
        idf=idf,
        profiles=profiles,
        thresholds=thresholds,
        spread=float((documents @ profiles).std()) or 1.0,
        multilabel=multilabel,
    )
