"""The low-resource benchmarks: what is trained on, what is read unlabelled, and what is scored.

Every function takes the same options.

``vectors``
    The English word vectors: "none", or as for :func:`~cltc_lib.datasets.word_vectors`.
``target_vectors``
    Whether to train target vectors on the unlabelled text, if there are English ones. Adaptive
    does not read them, and loading is quicker without.
``split``
    The documents to score: "test", or "dev" for choosing settings.
``every_class``
    Keep the classes that only one language has. A target document of such a class is read and
    scored, and no English label is right for it.
``lopsided``
    One run for each class, with the target text resampled so that this class has three quarters
    of it.
``hide_shared``
    Apply :func:`shared_strings_hidden`.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import numpy as np

from cltc_lib.corpus import Corpus, joined
from cltc_lib.datasets import topics
from cltc_lib.datasets.lexicons import lexicon
from cltc_lib.datasets.vectors import text_vectors, word_vectors
from cltc_lib.errors import check_choice
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Split, folds

NEWS_LANGUAGES = tuple(code for code in topics.MASAKHANEWS if code != "eng")
"""The target languages of MasakhaNEWS."""

_SPLITS = ("train", "dev", "test")
_READ = ("dev", "test")
_PASSAGE_FOLDS = 3
_YI = 0xA000  # The first letter of a script that no benchmark uses.
_YI_LETTERS = 1163


def masakhanews_benchmark(language: str, **options: Any) -> Benchmark:
    """News by topic. English dev and test are trained on, and all the target's articles read."""
    check_choice("language", language, NEWS_LANGUAGES)
    parts = {split: topics.masakhanews(language, split) for split in topics.MASAKHANEWS[language]}
    source = _joined(topics.masakhanews("eng", "dev"), topics.masakhanews("eng", "test"))
    return _benchmark("masakhanews", source, parts, tuple(parts), **options)


def sib200_benchmark(language: str, passages_apart: bool = False, **options: Any) -> Benchmark:
    """Sentences by topic. ``language`` is a short code, or SIB-200's own, such as "ace_Latn".

    The target's train split translates the English one and would lend it the English labels, so
    only dev and test are read.

    Most test sentences have a neighbour from the same passage in the English train split. With
    ``passages_apart`` the passages are dealt into three folds instead. Each fold is read whole and
    its test sentences are scored, after training on the English of the other two.
    """
    codes = {folder: code for code, folder in topics.SIB200_FOLDERS.items()}
    language = (codes | {"fra": "fr", "spa": "es"}).get(language, language)
    check_choice("language", language, sorted(set(topics.SIB200_FOLDERS) - {"en"}))
    parts = {split: topics.sib200(language, split) for split in _SPLITS}
    official = _benchmark("sib200", topics.sib200("en", "train"), parts, _READ, **options)
    if not passages_apart:
        return official
    splits = []
    for fold in range(_PASSAGE_FOLDS):
        text = official.target.take(_passage_folds(official.target) == fold)
        scored = _among(text, parts[options.get("split", "test")].ids)
        splits.append(Split(_english_outside(fold), text.take([]), text.with_labels(), scored))
    return replace(official, splits=splits).altered("passages apart")


def passage(sentence_id: str) -> str:
    """A name for the stretch of text that a sentence of SIB-200 is from: 25 neighbouring ids."""
    return str(int(sentence_id) // 25)


def _passage_folds(sentences: Corpus) -> np.ndarray:
    return folds([passage(each) for each in sentences.ids], _PASSAGE_FOLDS, seed=0)


@cache
def _english_outside(fold: int) -> Corpus:
    english = joined([topics.sib200("en", split) for split in _SPLITS])
    return english.take(_passage_folds(english) != fold)


def nusax_benchmark(language: str, **options: Any) -> Benchmark:
    """Sentiment. The set is parallel, as SIB-200 is, so only dev and test are read."""
    check_choice("language", language, topics.NUSAX)
    parts = {split: topics.nusax(language, split) for split in _SPLITS}
    return _benchmark("nusax", topics.nusax("en", "train"), parts, _READ, **options)


def injongo_benchmark(language: str, **options: Any) -> Benchmark:
    """Intents. English requests translated from the target are dropped; dev and test are read."""
    check_choice("language", language, topics.INJONGO)
    parts = {split: topics.injongo(language, split) for split in _SPLITS}
    source = topics.injongo("eng", "train", without=language)
    return _benchmark("injongo", source, parts, _READ, **options)


def afrisenti_benchmark(language: str, split: str = "test", **options: Any) -> Benchmark:
    """Sentiment of tweets, from English tweets on other matters. Only the scored split is read."""
    check_choice("language", language, topics.AFRISENTI)
    parts = {split: topics.afrisenti(language, split)}
    source = topics.afrisenti("en", "dev")
    return _benchmark("afrisenti", source, parts, [split], split=split, **options)


def lopsided_sample(labels: np.ndarray, major: int, rng: np.random.Generator) -> np.ndarray:
    """The positions of a sample in which class ``major`` has three quarters of the documents.

    It is as large as can be: one side is kept whole, and the other is drawn at random.
    """
    inside, outside = (
        rng.permutation(np.flatnonzero(s)) for s in (labels == major, labels != major)
    )
    return np.sort(np.r_[inside[: 3 * len(outside)], outside[: len(inside) // 3]])


def shared_strings_hidden(benchmark: Benchmark) -> Benchmark:
    """Any benchmark with its target language in an alphabet of its own.

    No name, number or loan word is then shared with English, so the word list is the only bridge.
    """

    def rewritten(corpus: Corpus) -> Corpus:
        texts = [disguised(" ".join(words)) for words in corpus.tokens]
        return replace(corpus, texts=texts).with_tokens([text.split() for text in texts])

    listed, vectors = benchmark.dictionary, benchmark.target_vectors
    return replace(
        benchmark.altered("shared strings hidden", target=rewritten),
        dictionary=replace(listed, target=tuple(map(disguised, listed.target))),
        target_vectors=vectors and replace(vectors, words=tuple(map(disguised, vectors.words))),
    )


def disguised(words: str) -> str:
    """Space-separated words with each letter and digit replaced by one of the Yi script.

    >>> disguised("obama 2 mama")
    'ꁯꁢꁡꁭꁡ ꀲ ꁭꁡꁭꁡ'
    """
    letters = unicodedata.normalize("NFD", words)
    return letters.translate({ord(c): _letter(c) for c in set(letters)})


@cache
def _letter(character: str) -> str:
    is_kept = character == " " or "\u0300" <= character <= "\u036f"  # accents stay accents
    return character if is_kept else chr(_YI + ord(character) % _YI_LETTERS)


@dataclass(frozen=True)
class _OwnSplits:
    """A splitter that keeps a set's own splits: the ids of the documents in each role."""

    native: tuple[str, ...]
    read: tuple[str, ...]
    scored: tuple[str, ...]
    lopsided: bool

    def __call__(self, source: Corpus, target: Corpus, seed: int) -> list[Split]:
        native, text, test = (_among(target, ids) for ids in (self.native, self.read, self.scored))
        if not self.lopsided:
            return [Split(source, native, text.with_labels(), test)]
        labels, rng = text.indicator(text.classes).argmax(axis=1), np.random.default_rng(seed)
        majors = [c for c, name in enumerate(text.classes) if name in source.classes]
        samples = [text.take(lopsided_sample(labels, c, rng)) for c in majors]
        return [Split(source, native, x.with_labels(), _among(test, x.ids)) for x in samples]


def _benchmark(
    name: str,
    source: Corpus,
    parts: dict[str, Corpus],
    read: Sequence[str],
    *,
    vectors: str = "auto",
    target_vectors: bool = True,
    split: str = "test",
    every_class: bool = False,
    lopsided: bool = False,
    hide_shared: bool = False,
) -> Benchmark:
    check_choice("split", split, _READ)
    target = _joined(*parts.values())
    dictionary = lexicon(name, str(target.language))
    if not every_class:
        classes = tuple(label for label in source.classes if label in target.classes)
        source, target = _only(source, classes), _only(target, classes)
    is_all_read = len(read) == len(parts)
    native = [key for key in parts if key not in (split, "test")] if is_all_read else ["train"]
    splits = _OwnSplits(_ids(parts, native), _ids(parts, read), _ids(parts, [split]), lopsided)
    marks = {"dev": split == "dev", "every class": every_class, "lopsided": lopsided}
    variant = ", ".join(mark for mark, is_set in marks.items() if is_set)
    english = theirs = None
    if vectors != "none":
        english = word_vectors("en", vectors)
        if target_vectors:
            theirs = text_vectors(_among(target.with_tokens(target.tokens), splits.read).tokens)
    benchmark = Benchmark(name, source, target, dictionary, english, theirs, splits, variant)
    return shared_strings_hidden(benchmark) if hide_shared else benchmark


def _ids(parts: dict[str, Corpus], splits: Sequence[str]) -> tuple[str, ...]:
    return tuple(chain.from_iterable(parts[split].ids for split in splits))


def _among(corpus: Corpus, ids: Sequence[str]) -> Corpus:
    return corpus.take(np.isin(corpus.ids, ids))


# Cached, so that the variants of a benchmark share their corpora and tokenise them once.
@lru_cache(maxsize=16)
def _only(corpus: Corpus, classes: tuple[str, ...]) -> Corpus:
    if classes == corpus.classes:
        return corpus
    return corpus.with_tokens(corpus.tokens).take(corpus.indicator(classes).sum(axis=1) > 0)


@lru_cache(maxsize=16)
def _joined(*parts: Corpus) -> Corpus:
    return joined(parts)
