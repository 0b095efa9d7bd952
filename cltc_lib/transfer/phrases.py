"""Normalised text (Koster 2003, section 4.3): multi-word terms, found and contracted."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from importlib.util import find_spec
from itertools import chain

import numpy as np
import regex
from scipy.special import xlogy

from cltc_lib.corpus import Tokens
from cltc_lib.errors import DataUnavailable
from cltc_lib.text import tokenise

Phrase = tuple[str, ...]
Tagger = Callable[[Tokens], Iterable[Sequence[str]]]
"""Gives the universal part-of-speech tag of each word of each piece of text."""

_PUNCTUATION = regex.compile(r"[,;:!?()\[\]«»\"*]|\.(?!\w)|\s-\s")
_MODELS = {
    "en": "en_core_web_lg",
    "es": "es_core_news_md",
    "fr": "fr_core_news_md",
    "de": "de_core_news_md",
}
_ADJECTIVE_FIRST = ("en", "de")
_CONTEXT = 3  # Words on each side of a phrase that the tagger sees.


def clauses(text: str, language: str) -> Tokens:
    """The runs of words between punctuation marks. No phrase spans two of them."""
    return [tokenise(piece, language) for piece in _PUNCTUATION.split(text)]


def association(
    both: np.ndarray, first: np.ndarray, last: np.ndarray, total: int
) -> tuple[np.ndarray, np.ndarray]:
    """Pointwise mutual information in bits, and Dunning's log-likelihood ratio G².

    Of ``total`` n-grams, ``first`` begin as the candidate does, ``last`` end with its last word,
    and ``both`` are the candidate. Each array has one entry a candidate.
    """
    # The four cells of the 2 × 2 table, and what they would hold if start and end were unrelated.
    observed = np.array([both, first - both, last - both, total - first - last + both])
    starts, ends = np.array([first, total - first]), np.array([last, total - last])
    expected = (starts[:, None] * ends[None]).reshape(observed.shape) / total
    ratio = 2 * (xlogy(observed, observed) - xlogy(observed, expected)).sum(axis=0)
    return np.log2(both / expected[0]), ratio


def candidates(
    pieces: Tokens, size: int, most: int = 600, min_count: int = 5, min_bits: float = 3.0
) -> list[Phrase]:
    """The ``most`` n-grams of this size with the highest G², of those with enough information."""
    grams = Counter(chain.from_iterable(_ngrams(piece, size) for piece in pieces))
    first: Counter[Phrase] = Counter()
    last: Counter[str] = Counter()
    for gram, n in grams.items():
        first[gram[:-1]] += n
        last[gram[-1]] += n
    common = [gram for gram, n in grams.items() if n >= min_count]
    if not common:
        return []
    bits, ratio = association(
        both=np.array([grams[gram] for gram in common], dtype=float),
        first=np.array([first[gram[:-1]] for gram in common], dtype=float),
        last=np.array([last[gram[-1]] for gram in common], dtype=float),
        total=grams.total(),
    )
    best_first = np.argsort(-ratio, kind="stable")
    return [common[i] for i in best_first if bits[i] >= min_bits][:most]


def noun_phrases(
    phrases: Sequence[Phrase], pieces: Tokens, language: str, tagger: Tagger
) -> list[Phrase]:
    """The phrases that are N+N, N+ADJ or N+prep+N; in English and German the adjective leads.

    Tagging is slow, so a phrase is judged at its first occurrence, with a few words around it.
    """
    adjective = ("ADJ", "NOUN") if language in _ADJECTIVE_FIRST else ("NOUN", "ADJ")
    patterns = {("NOUN", "NOUN"), adjective, ("NOUN", "ADP", "NOUN")}
    waiting = set(phrases)
    windows = []  # The words around each phrase's first occurrence.
    places = []  # Each window's phrase, and where in the window it starts.
    for size in sorted({len(phrase) for phrase in phrases}):
        for piece in pieces:
            for i, gram in enumerate(_ngrams(piece, size)):
                if gram in waiting:
                    waiting.remove(gram)
                    start = max(0, i - _CONTEXT)
                    windows.append(piece[start : i + size + _CONTEXT])
                    places.append((gram, i - start))
    shapes = {
        gram: tuple(tag.replace("PROPN", "NOUN") for tag in tags[i : i + len(gram)])
        for (gram, i), tags in zip(places, tagger(windows), strict=True)
    }
    return [phrase for phrase in phrases if shapes.get(phrase) in patterns]


def tagger_available(language: str) -> bool:
    """Whether spaCy and its model for this language are installed."""
    return language in _MODELS and all(map(find_spec, ("spacy", _MODELS[language])))


def spacy_tagger(language: str) -> Tagger:
    """spaCy's tagger, without the rest of its pipeline."""
    if not tagger_available(language):
        raise DataUnavailable(f"no spaCy tagger for {language!r}: see environment.yml")
    import spacy
    from spacy.tokens import Doc

    def tag(pieces: Tokens) -> list[list[str]]:
        nlp = spacy.load(_MODELS[language], exclude=["parser", "ner", "lemmatizer", "senter"])
        documents = nlp.pipe(Doc(nlp.vocab, list(piece)) for piece in pieces)
        return [[word.pos_ for word in document] for document in documents]

    return tag


def find_phrases(pieces: Tokens, language: str, tagger: Tagger | None = None) -> list[Phrase]:
    """Terms of two words, then of three, best first. With no tagger, no pattern is asked for."""
    found = candidates(pieces, 2) + candidates(pieces, 3)
    return found if tagger is None else noun_phrases(found, pieces, language, tagger)


def contracted(words: Sequence[str], phrases: Collection[Phrase]) -> list[str]:
    """The words with each phrase made one term: from the left, the longer phrase first.

    >>> contracted(["the", "trade", "union", "met"], {("trade", "union")})
    ['the', 'trade_union', 'met']
    """
    terms, i = [], 0
    while i < len(words):
        three, two = tuple(words[i : i + 3]), tuple(words[i : i + 2])
        if three in phrases:
            term = three
        elif two in phrases:
            term = two
        else:
            term = (words[i],)
        terms.append("_".join(term))
        i += len(term)
    return terms


def _ngrams(words: Sequence[str], size: int) -> Iterable[Phrase]:
    return zip(*(words[i:] for i in range(size)), strict=False)
