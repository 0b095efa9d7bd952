"""What a model says of each document of a corpus, gathered once for a report and its audit."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.model.answers import offered
from cltc_lib.model.assessment import indicator
from cltc_lib.model.trained import Model, fingerprint
from cltc_lib.transfer.languages import find_languages

_BATCH = 2000  # documents


@dataclass(frozen=True)
class Classified:
    """The documents that have words, and what the model says of each."""

    corpus: Corpus
    fingerprints: list[str]
    classes: list[str]
    predicted: np.ndarray
    """Boolean, documents × ``classes``."""
    scores: np.ndarray
    answered: np.ndarray
    languages: np.ndarray
    no_known_words: int

    @cached_property
    def copies(self) -> dict[str, list[int]]:
        """For each fingerprint, the rows of the documents that have it."""
        rows: dict[str, list[int]] = {}
        for row, key in enumerate(self.fingerprints):
            rows.setdefault(key, []).append(row)
        return rows


def numbered(corpus: Corpus) -> Corpus:
    """The documents with ids: their own, or else their numbers from 1."""
    return replace(corpus, ids=corpus.ids or [str(row + 1) for row in range(len(corpus))])


def classify(model: Model, corpus: Corpus, part: Corpus, name: object) -> Classified:
    """``part`` is a sample, from which the languages are learnt if the model is too old to know."""
    corpus = numbered(corpus)
    listed = set(model.background.listed) if model.background else set()
    detector = model.languages or find_languages(part.tokens, [], listed)
    has_words, predictions, fingerprints, answered, languages = [], [], [], [], []
    for start in range(0, len(corpus), _BATCH):  # The words of only one batch are held at a time.
        batch = model.read(corpus.take(range(len(corpus))[start : start + _BATCH]))
        kept = [len(words) > 0 for words in batch.tokens]
        has_words += kept
        batch = batch.take(kept)
        predictions += model.predict(batch)
        fingerprints += [fingerprint(words) for words in batch.tokens]
        answered += model.has_answer(batch).tolist()
        languages += detector.of(model.scorer.evidence(batch.tokens)).tolist()
    if not predictions:
        raise InputError(f"{name}: no document has any words; check which column holds the text")
    classes = model.classes if model.multilabel else offered(model.classes)
    names = [str(label) for label in classes]
    return Classified(
        corpus=corpus.take(has_words),
        fingerprints=fingerprints,
        classes=names,
        predicted=indicator([each.labels for each in predictions], names),
        scores=np.array([each.score for each in predictions]),
        answered=np.array(answered),
        languages=np.array(languages),
        no_known_words=sum(each.known_words == 0 for each in predictions),
    )
