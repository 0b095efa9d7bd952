"""What a transfer method is given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.dictionary import Dictionary
from cltc_lib.memo import shared
from cltc_lib.text import tokenise
from cltc_lib.transfer.languages import Languages, find_languages
from cltc_lib.vectors import Vectors

_ELIDED = re.compile(
    r"""
    \b(\w{1,2}|[dn]ell|[ad]+ll)'(?=\w{3})  # before a word: l'eau, qu'elle, dell'acqua
    | (?<=\w{3})'\w{1,2}$                  # after one: women's
    """,
    re.VERBOSE,
)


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
    named: bool = False
    """Whether the labelled text is only the name of each class. Adaptive alone can use that."""

    def __post_init__(self) -> None:
        if self.multilabel is None:
            object.__setattr__(self, "multilabel", self.labelled.multilabel)

    @cached_property
    def word_pairs(self) -> Dictionary:
        """The dictionary for a method that links word to word: *l'eau* becomes *eau*."""
        return in_tokens(self.dictionary, self.labelled.language, self.unlabelled.language)

    @cached_property
    def distinct_text(self) -> Corpus:
        """The unlabelled documents, each once: see :meth:`~cltc_lib.corpus.Corpus.distinct`."""
        return self.unlabelled.distinct().with_labels()

    @cached_property
    def languages(self) -> Languages:
        """What tells documents in the target language from any others among the unlabelled."""
        return self.languages_of(self.distinct_text)

    def languages_of(self, text: Corpus) -> Languages:
        """The same for any distinct target documents, in an order that means nothing."""
        _, entries = self.dictionary.sides(self.labelled.language, self.unlabelled.language)
        listed = {words[0] for words in entries.tokens if len(words) == 1}
        return find_languages(text.tokens, _sample(self.labelled), listed)

    @cached_property
    def truth(self) -> np.ndarray:
        """The labels of the source documents, as a boolean documents × classes matrix."""
        return self.labelled.indicator(self.classes)


@shared(2, lasting=True)
def _sample(labelled: Corpus) -> Tokens:
    return labelled.distinct().tokens


@shared(4, lasting=True)
def in_tokens(
    dictionary: Dictionary, source_language: str | None, target_language: str | None
) -> Dictionary:
    """Each entry that is written as one word but tokenised as several, replaced by its parts.

    The parts share the pair's weight. An elided word is no part, nor is one that the list
    translates by itself, unless nothing else is left. Entries with spaces stay as they are.

    >>> words = Dictionary.from_pairs([("water", "l'eau"), ("striker", "avant-centre")])
    >>> in_tokens(words, "en", "fr").pairs()
    [('water', 'eau'), ('striker', 'avant'), ('striker', 'centre')]
    """
    source_entries, target_entries = dictionary.sides(source_language, target_language)
    source_parts, target_parts = _parts(source_entries), _parts(target_entries)
    if not source_parts and not target_parts:
        return dictionary
    weights: dict[tuple[str, str], float] = {}
    for (source, target), weight in zip(dictionary.pairs(), dictionary.weights.data, strict=True):
        sources = source_parts.get(source, [source])
        targets = target_parts.get(target, [target])
        share = weight / (len(sources) * len(targets))
        for pair in product(sources, targets):
            weights[pair] = max(weights.get(pair, 0), share)
    return Dictionary.from_pairs(weights, weights.values())


def _parts(entries: Corpus) -> dict[str, Sequence[str]]:
    """The tokens that stand for each entry that is not one itself."""
    listed = set(entries.texts)
    parts: dict[str, Sequence[str]] = {}
    for entry, tokens in zip(entries.texts, entries.tokens, strict=True):
        if not tokens or tokens == [entry] or " " in entry:
            continue
        if len(tokens) > 1:
            without_elided = tokenise(_ELIDED.sub(" ", entry), entries.language)
            tokens = without_elided or tokens
        unlisted = [token for token in tokens if token not in listed]
        parts[entry] = unlisted or tokens
    return parts
