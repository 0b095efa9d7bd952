"""Benchmarks arranged as in Koster's experiments: representations, mixtures and directions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.metadata import version
from inspect import getsource
from itertools import chain

import numpy as np

from cltc_book.reported.koster import DOCUMENTS
from cltc_lib.cache import derived, remembered, tokeniser_digest
from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.datasets import full_dictionary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Split, places
from cltc_lib.transfer import lemmas, phrases

_MINORITY_KEPT = 0.2


def in_english(benchmark: Benchmark) -> Benchmark:
    """The English corpus as a target of its own."""
    return replace(benchmark, target=benchmark.source, language="en")


def ilo_sized(benchmark: Benchmark) -> Benchmark:
    """Neither corpus larger than the ILO's of its side: a fixed sample, class by class."""
    source = _thinned(benchmark.source, DOCUMENTS["en"])
    return replace(benchmark, source=source, target=_thinned(benchmark.target, DOCUMENTS["es"]))


def backwards(benchmark: Benchmark) -> Benchmark:
    """The two languages swapped. Its rows still name the language that is not English."""
    source, target, words = benchmark.target, benchmark.source, benchmark.dictionary.swapped()
    return Benchmark(benchmark.name, source, target, words, language=benchmark.language)


@lru_cache(maxsize=16)
def with_forms(benchmark: Benchmark) -> Benchmark:
    """With the whole dictionary, widened to the inflected forms that the two corpora use."""
    language = benchmark.language
    words = benchmark.dictionary if benchmark.name == "own" else full_dictionary(language)
    source, target = vocabulary(benchmark.source.tokens), vocabulary(benchmark.target.tokens)
    pairs = remembered(
        _name("forms", words.pairs(), source, target, language),
        lambda: lemmas.inflected(words, source, target, "en", language).pairs(),
    )
    return replace(benchmark, dictionary=Dictionary.from_pairs(pairs))


def lemmatised(corpus: Corpus) -> Corpus:
    """The representation of section 4.2."""
    words, language = vocabulary(corpus.tokens), str(corpus.language)
    lemma = remembered(_name("lemmas", words, language), lambda: lemmas.lemmas(words, language))
    return corpus.with_tokens([list(map(lemma.get, document)) for document in corpus.tokens])


def normalised(corpus: Corpus) -> Corpus:
    """The representation of section 4.3: each multi-word term contracted into one."""
    terms = set(multi_word_terms(corpus))
    return corpus.with_tokens([phrases.contracted(words, terms) for words in corpus.tokens])


def multi_word_terms(corpus: Corpus) -> list[phrases.Phrase]:
    """The corpus's terms, kept in the data cache. All its text is read; no label is."""
    language = str(corpus.language)
    tagged = phrases.tagger_available(language)

    def find() -> list[phrases.Phrase]:
        pieces = [piece for text in corpus.texts for piece in phrases.clauses(text, language)]
        tagger = phrases.spacy_tagger(language) if tagged else None
        return phrases.find_phrases(pieces, language, tagger)

    return list(map(tuple, remembered(_name("phrases", corpus.texts, language, tagged), find)))


def mixed(benchmark: Benchmark, splits: "Mixture", variant: str = "") -> Benchmark:
    """Section 5: both corpora as one target, with no more English than the ILO corpus's share."""
    other = benchmark.target
    english = _thinned(benchmark.source, round(len(other) * DOCUMENTS["en"] / DOCUMENTS["es"]))
    name = ", ".join(filter(None, (benchmark.variant, variant)))
    both = _joined([english, other])
    return replace(benchmark, source=english, target=both, splits=splits, variant=name)


@dataclass(frozen=True)
class Mixture:
    """The splits of a :func:`mixed` benchmark: shares of both languages train and are tested.

    With ``uneven``, half of the classes keep only a fifth of their English training documents,
    and the others a fifth of those in the other language.
    """

    count: int
    train: float = 0.15
    test: float = 0.4
    uneven: bool = False

    def __call__(self, english: Corpus, both: Corpus, seed: int) -> list[Split]:
        foreign, splits = np.arange(len(both)) >= len(english), []
        section = both.indicator(both.classes).argmax(axis=1)
        for draw in range(seed * 10_000, seed * 10_000 + self.count):
            place, rng = places(both, draw), np.random.default_rng(draw)
            train = place < self.train
            if self.uneven:
                at_home = rng.permutation(len(both.classes))[section] % 2 == foreign
                train &= at_home | (rng.random(len(both)) < _MINORITY_KEPT)
            source, native = both.take(train & ~foreign), both.take(train & foreign)
            splits.append(Split(source, native, Corpus([]), both.take(place >= 1 - self.test)))
        return splits


def _name(kind: str, *inputs: object) -> str:
    """A cache entry's name, which changes with its inputs and with the code that reads them."""
    code = getsource(lemmas), getsource(phrases), version("simplemma"), tokeniser_digest()
    return derived(f"{kind}.json", *inputs, *code)


def _thinned(corpus: Corpus, size: int) -> Corpus:
    # No split draws with this seed, so the sample is independent of them all.
    return corpus.take(np.sort(np.argsort(places(corpus, -1))[:size]))


def _joined(corpora: Sequence[Corpus]) -> Corpus:
    texts, labels, tokens = (
        list(chain.from_iterable(getattr(corpus, column) for corpus in corpora))
        for column in ("texts", "labels", "tokens")
    )
    groups = [group for corpus in corpora for group in corpus.groups or corpus.texts]
    return Corpus(texts, labels, groups=groups, words=tokens)
