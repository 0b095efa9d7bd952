"""The multi-label task of Xu et al. (2016), on Debian or on Reuters."""

from collections import Counter
from functools import cache
from itertools import chain

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.datasets.descriptions import debian_tags
from cltc_lib.datasets.rcv import reuters
from cltc_lib.datasets.vectors import study_dictionary, word_vectors
from cltc_lib.errors import InputError
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Repeated, Rotations

MIN_COUNT = 3
"""How often a target word must occur to be a candidate translation, as for training its vector."""


def tags_benchmark(
    language: str, vectors: str = "auto", validation: bool = False, min_count: int = MIN_COUNT
) -> Benchmark:
    """Debian's package descriptions and their tags, in five folds by source package.

    ``validation`` scores the validation folds. See :func:`study_benchmark` for the rest.
    """
    source, target, _ = tagged_task(language)
    splits = Rotations(validation=validation)
    return study_benchmark("debian-tags", source, target, splits, vectors, min_count)


def rcv_benchmark(
    language: str,
    folder: str,
    vectors: str = "auto",
    validation: bool = False,
    min_count: int = MIN_COUNT,
) -> Benchmark:
    """The paper's own task, from a ``folder`` that holds RCV1 and RCV2, in five folds."""
    if not folder:
        raise InputError("give the folder that holds RCV1 and RCV2")
    source, target, _ = tagged_task(language, str(folder))
    splits = Rotations(validation=validation)
    return study_benchmark("rcv", source, target, splits, vectors, min_count)


def study_benchmark(
    name: str,
    source: Corpus,
    target: Corpus,
    splits: Repeated | Rotations,
    vectors: str,
    min_count: int,
) -> Benchmark:
    """Two corpora with the study's dictionary and word vectors.

    As in the first author's demo, extension looks for translations in the target corpus's own
    vocabulary: a target word keeps its vector if it is in the dictionary or occurs ``min_count``
    times. That reads no label and makes the search three times shorter. Zero keeps every vector.
    ``vectors`` is as for :func:`~cltc_lib.datasets.word_vectors`, or "none".
    """
    language = str(target.language)
    if vectors == "none":
        return Benchmark(name, source, target, study_dictionary(language), splits=splits)
    dictionary = study_dictionary(language, vectors)
    target_vectors = word_vectors(language, vectors)
    if min_count:
        wanted = {*vocabulary(target.tokens, min_count), *dictionary.target}
        target_vectors = target_vectors.only(
            word for word in target_vectors.words if word in wanted
        )
    return Benchmark(
        name,
        source,
        target,
        dictionary,
        source_vectors=word_vectors("en", vectors),
        target_vectors=target_vectors,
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
