"""Which source words are most worth translating."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Corpus, count, positions, vocabulary
from cltc_lib.errors import InputError
from cltc_lib.text import language_code, normalise, tokenise
from cltc_lib.transfer.adaptive.settings import DEFAULTS
from cltc_lib.transfer.adaptive.wording import find_wording
from cltc_lib.transfer.lemmas import lemmas

HEAVIEST = 3
"""So many of a class's best words should all have a translation."""

_LAST = 1e-9  # What is left of the merit of a name, which is asked for only when words run out.
_EXAMPLE_WORDS = 6  # on each side of the word
_NAME_CHARACTERS = 1000  # The start of each text is enough to tell names by.
_LONGEST_PIECE = 40  # Longer runs without a space come from scripts that use none.
_INSIDE_A_SENTENCE = re.compile(r" (?<![.!?:] )([^\W\d_][\w\u0300-\u036f]*)")
_NOUNS_ARE_CAPITALISED = ("de", "lb", "ltz", "gsw")


@dataclass(frozen=True)
class Suggestion:
    """A word to translate, the class that it points to, and a few words around one use of it."""

    word: str
    label: str
    example: str


def suggest(
    labelled: Corpus, n: int, skip: Iterable[str] = (), *, gaps_first: bool = False
) -> list[Suggestion]:
    """The ``n`` words most worth translating, best first, or as many as there are.

    The classes take turns, each naming its best remaining word, so any head of the list is fair
    to all of them. Words in ``skip``, and words with digits, which need no translator, are passed
    over, as are further forms of a word, and wording that many documents share. Names come last.
    With ``gaps_first``, ``skip`` is taken for a word list, and its worst gaps come first.

    >>> texts = ["the goal", "the late goal", "the vote", "the vote failed"]
    >>> corpus = Corpus(texts, [("sport",), ("sport",), ("politics",), ("politics",)])
    >>> [(each.word, each.label) for each in suggest(corpus, 2)]
    [('vote', 'politics'), ('goal', 'sport')]
    """
    if n < 1:
        raise InputError(f"ask for at least one word, not {n}")
    if len(labelled.classes) < 2:
        raise InputError("words are chosen to tell classes apart: give at least two labels")
    skipped = {normalise(word, labelled.language) for word in skip}
    labelled = without_shared_wording(labelled)
    words = vocabulary(labelled.tokens)
    counts = count(labelled.tokens, words).tocsc()
    truth = labelled.indicator(labelled.classes)
    first = gaps(labelled, words, counts, labelled.classes, skipped) if gaps_first else []
    skipped.update(words[j] for j, _ in first)
    proper = names(labelled)
    merit = usefulness(counts, truth)
    merit[[word in proper for word in words]] *= _LAST
    suggestions = []
    for j, c in (first + best_words(words, merit, n, skipped, labelled.language))[:n]:
        uses = counts[:, [j]].toarray().ravel() * truth[:, c]
        phrase = _example(labelled, int(uses.argmax()), words[j])
        suggestions.append(Suggestion(words[j], labelled.classes[c], phrase))
    return suggestions


def best_words(
    words: Sequence[str], merit: np.ndarray, n: int, skip: Collection[str], language: str | None
) -> list[tuple[int, int]]:
    """The choices of :func:`suggest`, as rows and columns of ``merit``, which is words × classes.

    One form of a word is enough, since the forms of its translation will look alike.
    """
    useful = [words[j] for j in np.flatnonzero(merit.max(axis=1) > 0).tolist()]
    lemma = lemmas(useful, language_code(language) or "en")
    lemma_of = [lemma.get(word, word) for word in words]
    done = {lemma.get(word, word) for word in skip}
    wanted = [lemma_of[j] not in done and needs_translator(word) for j, word in enumerate(words)]
    return _take_turns(merit * np.array(wanted, dtype=bool)[:, None], n, lemma_of)


def without_shared_wording(corpus: Corpus) -> Corpus:
    """The documents without footers and the like, which mark a publisher and not a class."""
    wording = find_wording(corpus.distinct().tokens, DEFAULTS.run, DEFAULTS.sharers)
    return corpus.with_tokens(wording.removed(corpus.tokens))


def gaps(
    labelled: Corpus,
    words: Sequence[str],
    counts: sparse.sparray,
    classes: Sequence[str],
    translated: Container[str],
) -> list[tuple[int, int]]:
    """The words of each class's name, and its few best words, that are not ``translated``.

    They are positions in ``words`` and ``classes``, the best words of large classes first. A name
    counts only if the class's documents use it, since it may be a code. In a small class a word
    such as *their* can be among the best by chance, so words of English grammar are passed over.
    """
    truth = labelled.indicator(classes)
    merit = usefulness(counts, truth)
    index, proper = positions(words), names(labelled)
    can_be_asked = np.array([word not in proper and needs_translator(word) for word in words])
    grammar = _grammar_words(labelled.language)
    has_content = can_be_asked & np.array([word not in grammar for word in words])
    found = []
    for c, label in enumerate(classes):
        name = tokenise(label.replace("_", " "), labelled.language)
        # A name of one word is asked for even if it is listed as grammar, as *fire* is.
        named = [index[w] for w in name if w in index and (len(name) == 1 or w not in grammar)]
        best_first = np.argsort(-merit[:, c], kind="stable")
        heaviest = best_first[has_content[best_first]][:HEAVIEST].tolist()
        for j in named + heaviest:
            if merit[j, c] > 0 and can_be_asked[j] and not is_listed(words[j], translated):
                found.append((j, c))
    urgency = merit * np.sqrt(truth.sum(axis=0))
    class_of: dict[int, int] = {}
    for j, c in sorted(found, key=lambda cell: -urgency[cell]):
        class_of.setdefault(j, c)
    return list(class_of.items())


def is_listed(word: str, translated: Container[str]) -> bool:
    """Whether a word or its singular is translated."""
    return word in translated or word.removesuffix("s") in translated


def _grammar_words(language: str | None) -> frozenset[str]:
    """scikit-learn's stop words, for a text that is in English or names no language."""
    # Imported here, since prediction does without scikit-learn.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS if language in (None, "en") else frozenset()


def names(corpus: Corpus) -> set[str]:
    """The words that nearly always have a capital inside a sentence. In German that says nothing.

    >>> names(Corpus(["Then Ana left.", "Cats like Ana, and the cats left."]))
    {'ana'}
    """
    if corpus.language in _NOUNS_ARE_CAPITALISED:
        return set()
    written: Counter[str] = Counter()
    for text in corpus.texts:
        written.update(_INSIDE_A_SENTENCE.findall(text[:_NAME_CHARACTERS]))
    return {
        word
        for form, uses in written.items()
        if form[0].isupper() and uses > 3 * written[form.lower()]
        for word in tokenise(form, corpus.language)
    }


def example(corpus: Corpus, word: str, label: str | None = None) -> str:
    """A few words around the first use of a word, under a label if one is given; or nothing."""
    for row, words in enumerate(corpus.tokens):
        if (label is None or label in corpus.labels[row]) and word in words:
            return _example(corpus, row, word)
    return ""


def usefulness(counts: sparse.sparray, truth: np.ndarray) -> np.ndarray:
    """How well each word marks each class, as a words × classes matrix.

    With ``p`` the share of the class's documents that hold the word and ``q`` that of the other
    documents, this is ``(p - q) |log(p / q)| (1 - q)⁴``: a word must be common in the class and
    rare outside it. The ratio is smoothed, so that rare words do not win.
    """
    present = (counts > 0).astype(float)
    inside = present.T @ truth.astype(float)
    outside = present.sum(axis=0)[:, None] - inside
    p = inside / np.maximum(truth.sum(axis=0), 1)
    q = outside / np.maximum((~truth).sum(axis=0), 1)
    return (p - q) * np.abs(np.log((p + 0.05) / (q + 0.05))) * (1 - q) ** 4


def needs_translator(word: str) -> bool:
    """False for numbers, and for lone Latin letters such as the end of a possessive."""
    has_digit = any(character.isdigit() for character in word)
    is_lone_letter = len(word) == 1 and word.isascii()
    return not has_digit and not is_lone_letter


def _take_turns(merit: np.ndarray, n: int, lemma_of: Sequence[str]) -> list[tuple[int, int]]:
    """Up to ``n`` (word, class) positions, each of another lemma.

    A class drops out when no word speaks for it.
    """
    queues = []
    for column in merit.T:
        best_first = np.argsort(-column, kind="stable")
        queues.append(iter(best_first[column[best_first] > 0].tolist()))
    chosen: dict[str, tuple[int, int]] = {}
    # The class with the best word of all has the first turn.
    active = np.argsort(-merit.max(axis=0, initial=0), kind="stable").tolist()
    while active and len(chosen) < n:
        for c in list(active):
            word = next((j for j in queues[c] if lemma_of[j] not in chosen), None)
            if word is None:
                active.remove(c)
            else:
                chosen[lemma_of[word]] = word, c
    return list(chosen.values())[:n]


def _example(corpus: Corpus, row: int, word: str) -> str:
    """The first use of a word in a document, as it was written, with a little on either side."""
    pieces = corpus.texts[row].split()
    found = (i for i, piece in enumerate(pieces) if word in tokenise(piece, corpus.language))
    at = next(found, None)
    if at is None or len(pieces[at]) > _LONGEST_PIECE:
        pieces = list(corpus.tokens[row])
        at = pieces.index(word)
    return " ".join(pieces[max(at - _EXAMPLE_WORDS, 0) : at + _EXAMPLE_WORDS + 1])
