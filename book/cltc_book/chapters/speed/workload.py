"""Input files of any size for the commands, recombined from real text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.splits import lots
from cltc_lib.sheets import write_sheet

_SENTENCES = 3
_RARE_SHARE = 0.01
_LETTERS = str.maketrans("0123456789", ascii_lowercase[:10])


@dataclass(frozen=True)
class Workload:
    """Writes documents and word lists. Both corpora have one label a document.

    A document is three random sentences of one class, and a made-up word that no other document
    has, so that the vocabulary keeps growing. A text and its translation are never both used.
    One target document in a hundred is of the class ``rare``.
    """

    source: Corpus
    target: Corpus
    dictionary: Dictionary
    rare: str
    seed: int = 0

    def labelled(self, path: Path, size: int, classes: int) -> Path:
        """Source documents. To make more classes, each real one is dealt into several."""
        parts = -(-classes // len(self.source.classes))
        rows = (
            (text, f"{label}{i % parts or ''}")
            for i, (text, label) in enumerate(self._documents(self.source, size))
        )
        write_sheet(["text", "label"], rows, path)
        return path

    def unlabelled(self, path: Path, size: int) -> np.ndarray:
        """Target documents. Returns whether each is of the rare class."""
        rare = []

        def rows() -> Iterator[list[str]]:
            for text, label in self._documents(self.target, size):
                rare.append(label == self.rare)
                yield [text]

        write_sheet(["text"], rows(), path)
        return np.array(rare)

    def words(self, path: Path, size: int) -> Path:
        """The dictionary's pairs, those that the corpora use first, then made-up inflections."""
        source, target = (
            set(re.findall(r"\w+", " ".join(corpus.texts).lower()))
            for corpus in (self.source, self.target)
        )
        pairs = self.dictionary.pairs()
        pairs.sort(key=lambda pair: (pair[0] not in source) + (pair[1] not in target))
        places = (divmod(i, len(pairs)) for i in range(size))
        rows = ((pairs[i][0], pairs[i][1] + _spelt(lap) * (lap > 0)) for lap, i in places)
        write_sheet(["word", "translation"], rows, path)
        return path

    def _documents(self, corpus: Corpus, size: int) -> Iterator[tuple[str, str]]:
        is_target = corpus is self.target
        if corpus.groups:
            corpus = corpus.take((lots(corpus.groups, self.seed) < 0.5) == is_target)
        pools: dict = defaultdict(list)
        for text, (label,) in zip(corpus.texts, corpus.labels, strict=True):
            pools[label] += re.split(r"\n|(?<=\.) ", text)
        shares = corpus.indicator(corpus.classes).mean(axis=0)
        if is_target:
            rare = np.array(corpus.classes) == self.rare
            shares = np.where(rare, _RARE_SHARE, (1 - _RARE_SHARE) * shares / shares[~rare].sum())
        rng = np.random.default_rng(self.seed)
        for i, j in enumerate(rng.choice(len(shares), size, p=shares)):
            pool = pools[corpus.classes[j]]
            text = " ".join(pool[int(x * len(pool))] for x in rng.random(_SENTENCES).tolist())
            yield f"{text} {'qz' if is_target else 'qx'}{_spelt(i)}", corpus.classes[j]


def _spelt(number: int) -> str:
    return str(number).translate(_LETTERS)
