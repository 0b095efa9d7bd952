"""Inflected forms, lemmas and multi-word terms, for Koster's dictionary and representations.

All three are slow to find, so they are kept in the data cache.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from inspect import getsource

from cltc_lib.cache import derived, remembered, tokeniser_digest
from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.datasets import full_dictionary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.transfer import lemmas, phrases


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
    words = vocabulary(corpus.tokens)
    language = str(corpus.language)
    lemma = remembered(_name("lemmas", words, language), lambda: lemmas.lemmas(words, language))
    return corpus.with_tokens([[lemma[word] for word in document] for document in corpus.tokens])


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

    terms = remembered(_name("phrases", corpus.texts, language, tagged), find)
    return [tuple(term) for term in terms]  # The cache holds JSON, which has only lists.


def lacking_tagger(languages: Iterable[str]) -> list[str]:
    """Those that this machine cannot tag. Chinese is left out: the stored run did not tag it."""
    return [code for code in languages if code != "zh" and not phrases.tagger_available(code)]


def _name(kind: str, *inputs: object) -> str:
    """A cache entry's name, which changes with its inputs and with the code that reads them."""
    code = getsource(lemmas), getsource(phrases), version("simplemma"), tokeniser_digest()
    return derived(f"{kind}.json", *inputs, *code)
