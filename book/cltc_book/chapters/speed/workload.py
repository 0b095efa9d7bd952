"""Input files of any size for the commands, recombined from real text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.splits import lots
from cltc_lib.sheets import write_sheet

_SENTENCES = 3
_LETTERS = str.maketrans("0123456789", ascii_lowercase[:10])


@dataclass(frozen=True)
class Workload:
    """Writes documents and word lists. Both corpora have one label a document.

    A document is random sentences of one class, three by default. After every three, and at its
    end, comes a made-up word that no other document has, so that the vocabulary keeps growing. A
    text and its translation are never both used.
    """

    source: Corpus
    target: Corpus
    dictionary: Dictionary
    seed: int = 0

    def labelled(self, path: Path, size: int) -> Path:
        """Source documents, with their classes."""
        write_sheet(["text", "label"], self._documents(self.source, size, _SENTENCES), path)
        return path

    def unlabelled(
        self, path: Path, size: int, sentences: int = _SENTENCES, after: int = 0
    ) -> Path:
        """Target documents of so many sentences, none of which is among the first ``after``."""
        documents = islice(self._documents(self.target, after + size, sentences), after, None)
        write_sheet(["text"], ([text] for text, _ in documents), path)
        return path

    def words(self, path: Path, size: int) -> Path:
        """So many of the dictionary's pairs, taking first those that the corpora use."""
        source, target = _words_in(self.source), _words_in(self.target)
        pairs = self.dictionary.pairs()
        pairs.sort(key=lambda pair: (pair[0] not in source) + (pair[1] not in target))
        write_sheet(["word", "translation"], pairs[:size], path)
        return path

    def _documents(self, corpus: Corpus, size: int, length: int) -> Iterator[tuple[str, str]]:
        """The text and the class of each made-up document."""
        is_target = corpus is self.target
        if corpus.groups:  # Half of the groups serve each language.
            for_target = lots(corpus.groups, self.seed) < 0.5
            corpus = corpus.take(for_target if is_target else ~for_target)
        sentences: dict[str, list[str]] = defaultdict(list)
        for text, (label,) in zip(corpus.texts, corpus.labels, strict=True):
            sentences[label] += re.split(r"\n|(?<=\.) ", text)
        shares = corpus.indicator(corpus.classes).mean(axis=0)

        prefix = "qz" if is_target else "qx"  # No made-up word is in both languages.
        rng = np.random.default_rng(self.seed)
        made_up = (prefix + _spelt(number) for number in count())
        for column in rng.choice(len(shares), size, p=shares):
            label = corpus.classes[column]
            pool = sentences[label]
            drawn = [pool[int(place * len(pool))] for place in rng.random(length).tolist()]
            parts = []
            for start in range(0, length, _SENTENCES):
                parts += [*drawn[start : start + _SENTENCES], next(made_up)]
            yield " ".join(parts), label


def _words_in(corpus: Corpus) -> set[str]:
    return set(re.findall(r"\w+", " ".join(corpus.texts).lower()))


def _spelt(number: int) -> str:
    """The number with a letter for each digit, so that it can be part of a word."""
    return str(number).translate(_LETTERS)
