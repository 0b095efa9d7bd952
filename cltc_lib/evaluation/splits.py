"""Ways to divide a benchmark. All keep a document and its translations on the same side.

A splitter is any function from a source corpus, a target corpus and a seed to a list of splits.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError, require


@dataclass(frozen=True, eq=False)
class Split:
    """What one run trains on, and what it is scored on."""

    source: Corpus
    """Labelled documents in the source language."""
    native: Corpus
    """Labelled documents in the target language, which only supervised methods see."""
    unlabelled: Corpus
    test: Corpus
    draw: int | None = None
    """The number of a run of :class:`Halves`, which has dictionary samples of its own."""


@dataclass(frozen=True)
class Halves:
    """``count`` runs, each of which redraws the test documents, the source and the dictionary.

    A run tosses a coin for each group. Heads sends its target documents to the test set; tails
    lets its documents of either language train. The coin depends on the group's name alone, so
    languages that share documents share their luck too.

    A score on a random half varies around the whole corpus's as much as that would vary around
    the truth. The spread between runs is therefore the standard error.

    ``source`` and ``train`` are the shares of each corpus that train, half at most. If they add up
    to no more than a half, the two languages train on different groups.
    """

    count: int = 12
    source: float = 0.5
    train: float = 0.5

    def __post_init__(self) -> None:
        for name, share in ("source", self.source), ("train", self.train):
            require(0 < share <= 0.5, name, "above 0 and at most 0.5", share)

    def __call__(self, source: Corpus, target: Corpus, seed: int) -> list[Split]:
        splits = []
        for run in range(self.count):
            toss = seed * 10_000 + run  # No two seeds share a toss.
            source_lots, target_lots = lots(_groups(source), toss), lots(_groups(target), toss)
            native = target.take((target_lots >= 0.5) & (target_lots < 0.5 + self.train))
            split = Split(
                source=source.take(source_lots >= 1 - self.source),
                native=native,
                unlabelled=native.with_labels(),
                test=target.take(target_lots < 0.5),
                draw=run,
            )
            splits.append(split)
        return splits


@dataclass(frozen=True)
class Folds:
    """Cross-validation on the target, with each class spread evenly over the folds.

    One fold is scored. The others are the unlabelled text, and the supervised methods' labels.
    """

    count: int = 5

    def __call__(self, source: Corpus, target: Corpus, seed: int) -> list[Split]:
        fold = (places(target, seed) * self.count).astype(int)
        return [_split(source, target, train=fold != k, test=fold == k) for k in np.unique(fold)]


@dataclass(frozen=True)
class Repeated:
    """``count`` random divisions of the target, class by class, as Koster (2003) makes them.

    A share ``test`` is scored and a share ``train`` trains; by default, all the rest does. The
    source is cut to a random share ``source`` of its documents.
    """

    count: int = 10
    test: float = 0.5
    train: float | None = None
    source: float = 1.0

    def __call__(self, source: Corpus, target: Corpus, seed: int) -> list[Split]:
        splits = []
        for repeat in range(self.count):
            draw = seed * 10_000 + repeat  # No two seeds share a draw.
            place = places(target, draw)
            test = place >= 1 - self.test
            train = ~test & (place < (self.train or 1))
            splits.append(_split(source, target, train, test, share=self.source, seed=draw))
        return splits


@dataclass(frozen=True)
class Rotations:
    """The cross-validation of Xu et al. (2016, section 4.2.3), in both languages at once.

    One fold tests, the next validates, and the others train. Folds go by group.
    """

    count: int = 5
    validation: bool = False
    """Score the validation fold instead of the test fold."""

    def __call__(self, source: Corpus, target: Corpus, seed: int) -> list[Split]:
        source_folds = folds(_groups(source), self.count, seed)
        target_folds = folds(_groups(target), self.count, seed)
        if min(len(set(source_folds)), len(set(target_folds))) < self.count:
            raise InputError(f"too few documents to fill {self.count} folds in both languages")
        splits = []
        for test_fold in range(self.count):
            validation_fold = (test_fold + 1) % self.count
            held_out = [test_fold, validation_fold]
            labelled = source.take(~np.isin(source_folds, held_out))
            train = ~np.isin(target_folds, held_out)
            scored = target_folds == (validation_fold if self.validation else test_fold)
            splits.append(_split(labelled, target, train, scored))
        return splits


def places(corpus: Corpus, seed: int) -> np.ndarray:
    """A random place from 0 to 1 for each document, evenly spaced within each class.

    The documents of a group, or copies of one text, share a place.
    """
    # The groups are numbered in the order of their lots, which shuffles them.
    drawn = lots(_groups(corpus), seed)
    _, first_documents, group_of_document = np.unique(drawn, return_index=True, return_inverse=True)
    class_of_group = np.array([min(corpus.labels[i], default="") for i in first_documents])
    place_of_group = np.empty(len(class_of_group))
    for name in np.unique(class_of_group):
        members = np.flatnonzero(class_of_group == name)
        offset = lots([name], seed)  # Or every small class would start in the first fold.
        place_of_group[members] = (np.arange(len(members)) + offset) / len(members)
    return place_of_group[group_of_document]


def _groups(corpus: Corpus) -> Sequence[str]:
    return corpus.groups if len(corpus.groups) else corpus.texts


def _split(
    source: Corpus,
    target: Corpus,
    train: np.ndarray,
    test: np.ndarray,
    share: float = 1.0,
    seed: int = 0,
) -> Split:
    """The split of the target documents under two masks, with a ``share`` of the source.

    No test document's original stays in the source.
    """
    native, scored = target.take(train), target.take(test)
    held_out = set(scored.groups)
    kept = np.array([group not in held_out for group in _groups(source)])
    if share < 1:
        allowed = np.flatnonzero(kept)
        share_of_allowed = share * len(source) / len(allowed)
        kept[allowed] = places(source.take(allowed), seed) < share_of_allowed
    if not kept.all():  # Otherwise all splits hold one object, and share the model trained on it.
        source = source.take(kept)
    return Split(source, native, unlabelled=native.with_labels(), test=scored)


def lots(groups: Sequence[str], seed: int) -> np.ndarray:
    """A uniform draw from [0, 1) for each group, fixed by its name and the seed alone.

    Two corpora therefore agree on a group without seeing each other: ``lots(...) < 0.25``
    picks the same quarter of the source packages in every language.
    """
    digests = (hashlib.sha256(f"{seed}:{group}".encode()).digest() for group in groups)
    # Six bytes are 48 bits, which a float holds exactly.
    return np.array([int.from_bytes(digest[:6]) / 2**48 for digest in digests])


def folds(groups: Sequence[str], count: int, seed: int) -> np.ndarray:
    """The fold, from 0 to ``count - 1``, of each document."""
    return (lots(groups, seed) * count).astype(int)
