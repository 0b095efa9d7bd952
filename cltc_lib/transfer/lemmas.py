"""Lemmas: Koster's (2003) second representation, and a dictionary that knows inflected forms."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from cltc_lib.dictionary import Dictionary
from cltc_lib.text import normalise


def lemmas(words: Iterable[str], language: str) -> dict[str, str]:
    """Each word's lemma by simplemma, which looks at no context.

    An unknown word is its own lemma, and so is every word of a language that simplemma lacks.

    >>> lemmas(["mice"], "en"), lemmas(["老鼠"], "zh")
    ({'mice': 'mouse'}, {'老鼠': '老鼠'})
    """
    if language not in SUPPORTED_LANGUAGES:
        return {word: word for word in words}
    return {w: normalise(simplemma.lemmatize(w, language), language) for w in set(words)}


def inflected(
    dictionary: Dictionary,
    source_words: Iterable[str],
    target_words: Iterable[str],
    source_language: str,
    target_language: str,
) -> Dictionary:
    """The pairs of these words that the dictionary joins, as they stand or through their lemmas.

    Section 6.2 asks for translations that include "morphological variation". Weights are lost.
    """

    def forms(words: Iterable[str], language: str) -> dict[str, set[str]]:
        """The words that each possible entry stands for: itself, and those with it as lemma."""
        under = defaultdict(set)
        for word, lemma in lemmas(words, language).items():
            under[word].add(word)
            under[lemma].add(word)
        return under

    source_forms = forms(source_words, source_language)
    target_forms = forms(target_words, target_language)
    pairs: set[tuple[str, str]] = set()
    for source, target in dictionary.pairs():
        if source in source_forms and target in target_forms:
            pairs.update(product(source_forms[source], target_forms[target]))
    return Dictionary.from_pairs(sorted(pairs))
