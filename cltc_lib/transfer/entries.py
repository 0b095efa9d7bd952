"""A word list's entries as the tokens of running text, for methods that link word to word."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.text import tokenise

_ELIDED = re.compile(r"\b(\w{1,2}|[dn]ell|[ad]+ll)'(?=\w{3})|(?<=\w{3})'\w{1,2}$")


@lru_cache(4)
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
    left, right = map(_parts, dictionary.sides(source_language, target_language))
    if not (left or right):
        return dictionary
    weights: dict[tuple[str, str], float] = {}
    for (source, target), weight in zip(dictionary.pairs(), dictionary.weights.data, strict=True):
        pairs = list(product(left.get(source, [source]), right.get(target, [target])))
        for pair in pairs:
            weights[pair] = max(weights.get(pair, 0), weight / len(pairs))
    return Dictionary.from_pairs(weights, weights.values())


def _parts(entries: Corpus) -> dict[str, Sequence[str]]:
    """The tokens that stand for each entry that is not one itself."""
    listed, found = set(entries.texts), {}
    for entry, tokens in zip(entries.texts, entries.tokens, strict=True):
        if tokens and tokens != [entry] and " " not in entry:
            if len(tokens) > 1:
                tokens = tokenise(_ELIDED.sub(" ", entry), entries.language) or tokens
            found[entry] = [token for token in tokens if token not in listed] or tokens
    return found
