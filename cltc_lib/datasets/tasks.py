"""The multi-label task of Xu et al. (2016), on Debian, on ESCO or on Reuters."""

from collections import Counter
from functools import cache
from itertools import chain

from cltc_lib.corpus import Corpus
from cltc_lib.datasets.descriptions import debian_tags
from cltc_lib.datasets.esco import ESCO_LANGUAGES, esco_corpus
from cltc_lib.datasets.rcv import reuters
from cltc_lib.datasets.vectors import study_dictionary, word_vectors
from cltc_lib.errors import InputError, check_choice
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Halves, Repeated, Rotations

_FEWEST_OCCUPATIONS = 20


def tags_benchmark(language: str, vectors: str = "auto", validation: bool = False) -> Benchmark:
    """Debian's package descriptions and their tags, in five folds by source package.

    ``validation`` scores the validation folds. See :func:`study_benchmark` for the rest.
    """
    source, target, _ = tagged_task(language)
    return study_benchmark("debian-tags", source, target, Rotations(validation=validation), vectors)


def rcv_benchmark(
    language: str, folder: str, vectors: str = "auto", validation: bool = False
) -> Benchmark:
    """The paper's own task, from a ``folder`` that holds RCV1 and RCV2, in five folds."""
    if not folder:
        raise InputError("give the folder that holds RCV1 and RCV2")
    source, target, _ = tagged_task(language, str(folder))
    return study_benchmark("rcv", source, target, Rotations(validation=validation), vectors)


def esco_benchmark(language: str, vectors: str = "auto", folder: str = "") -> Benchmark:
    """ESCO's occupations in es, fr or de, in random halves by ISCO unit group.

    The labels are those of at least 20 occupations. ``folder`` may hold the official download.
    """
    check_choice("language", language, ESCO_LANGUAGES)
    source, target = esco_corpus("en", str(folder)), esco_corpus(language, str(folder))
    sizes = Counter(chain.from_iterable(source.labels))
    classes = {name for name, size in sizes.items() if size >= _FEWEST_OCCUPATIONS}
    source, target = _within(source, classes), _within(target, classes)
    return study_benchmark("esco", source, target, Halves(), vectors)


def study_benchmark(
    name: str, source: Corpus, target: Corpus, splits: Halves | Repeated | Rotations, vectors: str
) -> Benchmark:
    """Two corpora with the study's dictionary and word vectors.

    As in the paper, every target word with a vector is a candidate translation, whether or not the
    corpus has it. ``vectors`` is as for :func:`~cltc_lib.datasets.word_vectors`, or "none".
    """
    language = str(target.language)
    if vectors == "none":
        return Benchmark(name, source, target, study_dictionary(language), splits=splits)
    return Benchmark(
        name,
        source,
        target,
        study_dictionary(language, vectors),
        source_vectors=word_vectors("en", vectors),
        target_vectors=word_vectors(language, vectors),
        splits=splits,
    )


@cache
def tagged_task(language: str, rcv: str = "") -> tuple[Corpus, Corpus, tuple[str, ...]]:
    """The English corpus, the target corpus, and the categories to which their labels are cut.

    A category must occur in English and label 25 of Debian's target documents (five a fold), or,
    as in the paper, five of Reuters'.
    """
    if rcv:
        source, target = reuters(rcv, "en"), reuters(rcv, language)
        least = 5
    else:
        source, target = debian_tags("en"), debian_tags(language)
        least = 25
    sizes = Counter(chain.from_iterable(target.labels))
    classes = tuple(name for name in source.classes if sizes[name] >= least)
    if not classes:
        raise InputError(f"no English category has {least} documents in {language}; give more")
    return _within(source, set(classes)), _within(target, set(classes)), classes


def _within(corpus: Corpus, classes: set[str]) -> Corpus:
    return corpus.with_labels([tuple(c for c in row if c in classes) for row in corpus.labels])
