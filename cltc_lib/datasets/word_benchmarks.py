"""Benchmarks for translating words: by name, or from a user's own word list and vectors."""

from pathlib import Path

from cltc_lib.corpus import Tokens
from cltc_lib.datasets.lexicons import lexicon, xling
from cltc_lib.datasets.topics import sib200
from cltc_lib.datasets.vectors import (
    STUDY_SIZES,
    VOCABULARY,
    own_vectors,
    study_dictionary,
    text_vectors,
    word_vectors,
)
from cltc_lib.errors import check_choice
from cltc_lib.evaluation.word_benchmark import WordBenchmark
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary

_XLING = {500: "500", 1000: "1k", 5000: "5k"}


def load_word_benchmark(
    language: str, vectors: str = "auto", dictionary: str | Path = "", text: str | Path = ""
) -> WordBenchmark:
    """English and one other language: their vectors, and a word list.

    Spanish, French, German and Chinese have the study's dictionary and the ``vectors`` of
    :func:`~cltc_lib.datasets.word_vectors`. Any other language of SIB-200 has that set's word list
    and, unless ``vectors`` names a file for it, vectors trained on its thousand sentences.

    :param dictionary: Your own word list, for any language.
    :param text: Your own documents, on which the target's vectors are then trained.
    """
    if text:
        target = text_vectors(read_corpus(text, language=language, labelled=False).tokens)
    elif language in STUDY_SIZES or own_vectors(language, str(vectors)):
        target = word_vectors(language, vectors)
    else:
        target = text_vectors(sentences(language))
    if dictionary:
        pairs = read_dictionary(dictionary, source_language="en", target_language=language)
    elif language in STUDY_SIZES:
        pairs = study_dictionary(language, vectors)
    else:
        pairs = lexicon("sib200", language)
    if len(target) > VOCABULARY:
        target = target.head(VOCABULARY)
    name = "own" if dictionary or text else "dictionary"
    return WordBenchmark(name, language, pairs, word_vectors("en", vectors), target)


def xling_benchmark(language: str, vectors: str = "auto", pairs: int = 5000) -> WordBenchmark:
    """XLING's fixed split for de or fr (Glavaš et al., 2019), with 500, 1,000 or 5,000 ``pairs``.

    English words are the queries, as is usual for this set, so English takes the target's side.
    """
    check_choice("number of pairs", str(pairs), [str(size) for size in _XLING])
    train = xling(language, _XLING[pairs]).swapped()
    test = xling(language, "test").swapped()
    foreign, english = word_vectors(language, vectors), word_vectors("en", vectors)
    variant = "" if pairs == max(_XLING) else f"{pairs} pairs"
    return WordBenchmark("xling", language, train, foreign, english, test=test, variant=variant)


def sentences(language: str) -> Tokens:
    """The words of each of a language's sentences in SIB-200."""
    return [words for part in ("train", "dev", "test") for words in sib200(language, part).tokens]
