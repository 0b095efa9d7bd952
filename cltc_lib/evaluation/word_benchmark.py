"""The data of one experiment on translating words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.extension.base import directions
from cltc_lib.vectors import Vectors


@dataclass(frozen=True, eq=False)
class WordBenchmark:
    """A word list and two languages' vectors. ``dataclasses.replace`` makes a variant of one."""

    name: str
    language: str
    dictionary: Dictionary
    source_vectors: Vectors
    target_vectors: Vectors
    test: Dictionary | None = None
    """Fixed test pairs. By default, each sample of the dictionary supplies its own."""
    variant: str = ""

    def __post_init__(self) -> None:
        for side in "source_vectors", "target_vectors":
            if getattr(self, side) is None:
                raise InputError(f"{self.name}: extension needs word vectors for both languages")
            # An extender drops vectors of length zero. Rows must count here as they do there.
            object.__setattr__(self, side, directions(getattr(self, side)))

    @cached_property
    def pairs(self) -> np.ndarray:
        """The pairs that have both vectors, as an n × 2 array of (source row, target row)."""
        return self._rows(self.dictionary)

    def words(self, pairs: np.ndarray) -> Dictionary:
        """Some of :attr:`pairs`, as a dictionary."""
        source, target = self.source_vectors.words, self.target_vectors.words
        return Dictionary.from_pairs((source[i], target[j]) for i, j in pairs.tolist())

    def split(self, fraction: float, by_word: bool, rng: np.random.Generator) -> list[np.ndarray]:
        """The training, validation and test pairs of a sample: 50%, 25% and 25% of it.

        The paper cuts pairs, so a target word can be tested on one translation and trained on
        another. ``by_word`` cuts the target words instead. With fixed test pairs, all of it trains.
        """
        size = max(4, round(fraction * len(self.pairs)))
        sample = self.pairs[rng.permutation(len(self.pairs))[:size]]
        units = sample[:, 1] if by_word else np.arange(len(sample))  # What is dealt out.
        distinct, unit_of_pair = np.unique(units, return_inverse=True)
        count = len(distinct)
        if count < 3:
            raise InputError(
                f"{self.name} {self.language}: {len(sample)} pairs are too few to split; "
                f"{len(self.pairs)} of the word list's {len(self.dictionary)} have both vectors"
            )
        if self.test is not None:
            return [sample, sample[:0], self._rows(self.test)]
        part_of_unit = np.digitize(rng.permutation(count), [count // 2, 3 * count // 4])
        return [sample[part_of_unit[unit_of_pair] == part] for part in range(3)]

    def _rows(self, dictionary: Dictionary) -> np.ndarray:
        weights = dictionary.matrix(self.source_vectors.words, self.target_vectors.words)
        return np.column_stack(weights.sorted_indices().nonzero()).astype(np.int64)
