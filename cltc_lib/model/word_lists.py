"""The word lists that training uses: a user's own, the right way round, and the public ones."""

import warnings
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.datasets.public_lists import PublicList, own_lists, related_lists
from cltc_lib.dictionary import Dictionary, joined
from cltc_lib.errors import DataUnavailable, InputError, InputWarning
from cltc_lib.model import advice, background
from cltc_lib.readers.dictionaries import is_reversed

Reader = Callable[[str | None, str | None], Dictionary]
"""Reads a user's list, given the languages of its first column and of its second."""

PUBLIC, NONE = "public", "none"

_MUCH = 0.2  # the share of a text's common words that makes a script one of its own
_COMMON_WORDS = 1000  # of a text, by which a related language's list is judged
_LEAST_FIT = 0.1  # In SIB-200, a language's own list has 11% to 44% of them; few others have 10%.
_NEARLY = 0.8  # of the best list's fit
_WAYS_ON = (
    "give your own list as --dictionary, or --keywords in the language, or --dictionary none, "
    "which suits long documents in Latin letters; `cltc suggest --model` then lists the words "
    "worth translating"
)


class Asked(NamedTuple):
    """The user's ``own`` lists, in any form, and whether the ``public`` ones join them."""

    own: list[Any]
    public: bool


def asked_for(given: Sequence[Any], keywords: bool) -> Asked:
    """What the values of ``--dictionary`` mean. With none, only keywords go without a list.

    >>> asked_for(["public", "words.tsv"], keywords=True), asked_for([], keywords=False)
    (Asked(own=['words.tsv'], public=True), Asked(own=[], public=True))
    """
    words = [special_word(each) for each in given]
    if NONE in words and set(words) != {NONE}:
        raise InputError("--dictionary none means no word list, so it cannot be joined to one")
    own = [each for each, word in zip(given, words, strict=True) if not word]
    return Asked(own, public=PUBLIC in words or not (given or keywords))


def special_word(given: Any) -> str:
    """``public`` or ``none``, if that is what was given and is no file's name; or else nothing."""
    word = str(given).lower() if isinstance(given, str | PathLike) else ""
    return word if word in (PUBLIC, NONE) and not Path(given).is_file() else ""


class WordLists(NamedTuple):
    """The lists as one ``dictionary``, their ``titles``, and what the report says of them."""

    dictionary: Dictionary
    titles: list[str]
    notes: list[str]


def read_own(
    readers: Mapping[str, Reader], source: str | None, source_words: Collection[str], text: Corpus
) -> WordLists:
    """A user's lists. One that plainly runs from the target language is turned round."""
    parts, notes = [], []
    for title, read in readers.items():
        dictionary = read(source, text.language)
        if is_reversed(dictionary, source_words, vocabulary(text.tokens)):
            # It is read again, as each language has its own rules of spelling.
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                dictionary = read(text.language, source).swapped()
            notes.append(
                f"Word list: {Path(title).name} has the target language first, so it was turned "
                "round."
            )
        parts.append(dictionary)
    return WordLists(joined(parts), list(readers), notes)


def with_public(own: WordLists, tag: str | None, source: str | None, text: Corpus) -> WordLists:
    """The lists, joined by the public ones for a language ``tag`` that fit the ``text``.

    A target word that the user's own lists translate keeps only those translations.
    """
    if source not in (None, "en"):
        raise InputError(f"the public word lists are from English, not {source}; {_WAYS_ON}")
    if tag is None:
        raise InputError(
            f"name the --language, so that its public word list is found; or {_WAYS_ON}"
        )
    chosen = _fitting(tag, text)
    public = joined(chosen.values())
    settled = set(own.dictionary.target)
    rest = [row for row, (_, target) in enumerate(public.pairs()) if target not in settled]
    return WordLists(
        dictionary=joined([own.dictionary, public.take(rest)]),
        titles=own.titles + [each.title for each in chosen],
        notes=own.notes + [_credit(each, pairs, text) for each, pairs in chosen.items()],
    )


def _fitting(tag: str, text: Corpus) -> dict[PublicList, Dictionary]:
    """The language's own lists in the text's script, and any related ones that it bears out."""
    words = vocabulary(text.tokens)
    commonest = [word for word in words if word[0].isalpha()][:_COMMON_WORDS]
    lists, failures = {}, {}
    for each in _in_script(tag, commonest):
        try:
            lists[each] = each.read(tag, set(words))
        except DataUnavailable as error:
            failures[each] = error

    held = {each: len(set(commonest) & set(pairs.target)) for each, pairs in lists.items()}
    enough = max(1, _LEAST_FIT * len(commonest), _NEARLY * max(held.values(), default=0))
    own = own_lists(tag)
    chosen = {each: pairs for each, pairs in lists.items() if each in own or held[each] >= enough}
    for each, failure in failures.items():
        if not chosen:
            raise DataUnavailable(f"{failure}. Or {_WAYS_ON}")
        advice.warn(f"training goes on without the word list {each.title}: {failure}")
    if not chosen:
        raise InputError(
            f"there is no public word list for {tag}, and the unlabelled text does not bear out "
            f"the related {advice.some([each.title for each in lists])}; {_WAYS_ON}"
        )
    return chosen


def _in_script(tag: str, words: Sequence[str]) -> list[PublicList]:
    """The lists to try: those in a script of many of these words, or all if there are no words."""
    lists = own_lists(tag) + related_lists(tag)
    if not lists:
        raise InputError(f"there is no public word list for {tag}; {_WAYS_ON}")
    uses = Counter(advice.script_of([word]) for word in words)
    written = [script for script, number in uses.most_common() if number >= _MUCH * len(words)]
    fitting = [each for each in lists if not written or set(written) & set(each.scripts)]
    if not fitting:
        listed = sorted({script for each in lists for script in each.scripts})
        raise InputError(
            f"the text is in {written[0]} script, but the public word lists for {tag} are only in "
            f"{' and '.join(listed)}; {_WAYS_ON}"
        )
    return fitting


def _credit(word_list: PublicList, pairs: Dictionary, text: Corpus) -> str:
    collection = word_list.collection
    line = (
        f"Public word list: {word_list.title}, by {collection.makers} "
        f"(github.com/{collection.repository}; licence: {collection.licence}). "
        f"It has {len(pairs):,} pairs"
    )
    if not any(text.tokens):
        return f"{line}."
    _, entries = pairs.sides("en", text.language)
    covered = advice.covered_by(background.sample(text, background.SAMPLE), entries)
    return f"{line}, which cover {covered.words:.0%} of the words of the unlabelled text."
