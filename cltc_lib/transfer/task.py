"""What a transfer method is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.entries import in_tokens
from cltc_lib.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Task:
    """Labelled source text, a word list, and whatever else is at hand.

    ``unlabelled`` names the target language even when it is empty. No method reads its labels.
    Vectors are :meth:`~cltc_lib.vectors.Vectors.standardised`. ``native`` holds training documents
    with labels in the target language; only a method marked as supervised is given any.

    Unless ``multilabel`` is given, the task is multi-label if
    :attr:`its labelled text is <cltc_lib.corpus.Corpus.multilabel>`. In a single-label task, a
    stray document with two labels is an example of both classes.
    """

    labelled: Corpus
    dictionary: Dictionary
    unlabelled: Corpus
    classes: tuple[str, ...]
    multilabel: bool = None  # type: ignore[assignment]  # None lasts only until __post_init__.
    source_vectors: Vectors | None = None
    target_vectors: Vectors | None = None
    seed: int = 0
    native: Corpus | None = None

    def __post_init__(self) -> None:
        if self.multilabel is None:
            object.__setattr__(self, "multilabel", self.labelled.multilabel)

    @cached_property
    def word_pairs(self) -> Dictionary:
        """The dictionary for a method that links word to word: *l'eau* becomes *eau*."""
        return in_tokens(self.dictionary, self.labelled.language, self.unlabelled.language)

    @cached_property
    def truth(self) -> np.ndarray:
        """The labels of the source documents, as a boolean documents × classes matrix."""
        return self.labelled.indicator(self.classes)
