"""What target text shows without labels: its themes, its languages, and the word list's fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

from cltc_lib.corpus import (
    Corpus,
    Tokens,
    count,
    document_frequency,
    inverse_frequency,
    positions,
    vocabulary,
)
from cltc_lib.memo import shared
from cltc_lib.model import list_check
from cltc_lib.model.familiar import find_familiar
from cltc_lib.model.trained import Background
from cltc_lib.suggest import (
    HEAVIEST,
    best_words,
    gaps,
    is_listed,
    names,
    usefulness,
    without_shared_wording,
)
from cltc_lib.transfer.adaptive.names import name_weights
from cltc_lib.transfer.adaptive.scorer import tf_idf
from cltc_lib.transfer.adaptive.screening import Screened, screen
from cltc_lib.transfer.adaptive.source import read_source
from cltc_lib.transfer.languages import Language, Languages
from cltc_lib.transfer.personal import personal_words
from cltc_lib.transfer.task import Task

SAMPLE = 3000
"""More documents than this add little to the themes, or to a choice of questions."""
FUNCTION_WORDS = 20
"""So many of a language's commonest words are taken to say nothing of a topic."""

_MOST_THEMES = 80
_MOST_THEME_WORDS = 30_000
_MANY_DOCUMENTS = 100  # Among so many, a word that only one document holds is left out.

_CHECKED_DOCUMENTS = 1500  # The word list is checked on a sample of this size.
_MOST_LISTED = 10_000  # words of the list that a model keeps for that check
_WANTED = 1000  # source words that a model keeps, to suggest later
_COMMON = 1000  # The first words of a set of vectors are taken to be about equally common.
_TELLING = 2.0  # standard deviations; a word that is no closer to a class's name is not suggested


def gather(task: Task, keywords: bool = False, screened: Screened | None = None) -> Background:
    """What reports and suggestions will need to know of a task, whose labelled text may be only
    ``keywords``. The word list is yet to be :func:`checked`."""
    screened = screened or screen(task)
    entries, _ = task.dictionary.sides(task.labelled.language, task.unlabelled.language)
    personal = _personal(task, keywords or task.named)
    translated = personal.union(vocabulary(entries.tokens))
    found = _from_names(task, translated) if task.named else _from_text(task, translated, keywords)
    words, first = found.words, found.gaps
    listed, mean_of_translations = _listed_words(task, screened.text, words)
    leanings = mean_of_translations @ found.leanings
    commonness = None
    if found.commonness is not None:
        commonness = (mean_of_translations @ found.commonness).astype(np.float32)
    skipped = {*task.dictionary.source, *personal, *(words[word] for word, _ in first)}
    wanted = first + best_words(words, found.merit, _WANTED, skipped, task.labelled.language)
    return Background(
        listed=listed,
        leanings=leanings.astype(np.float32),
        commonness=commonness,
        verdict=list_check.CANNOT_TELL,
        chance=None,
        wanted=tuple(words[word] for word, _ in wanted),
        wanted_for=tuple(task.classes[label] for _, label in wanted),
        languages=screened.languages,
        gaps=len(first),
        familiar=find_familiar(screened.text.tokens, set(listed)),
        personal=personal,
    )


class _SourceWords(NamedTuple):
    """The ``words`` of the source. The other fields but ``gaps`` have a row for each."""

    words: tuple[str, ...]
    leanings: np.ndarray
    commonness: np.ndarray | None
    merit: np.ndarray
    """How much a translation would be worth to each class."""
    gaps: list[tuple[int, int]]


def _from_text(task: Task, translated: frozenset[str], keywords: bool) -> _SourceWords:
    source = without_shared_wording(sample(task.labelled, SAMPLE, task.seed))
    words = vocabulary(source.tokens)
    counts, truth = count(source.tokens, words), source.indicator(task.classes)
    commonness = None
    if not keywords and len(source) >= list_check.LEAST_DOCUMENTS:
        commonness = np.log1p(document_frequency(counts))
    needless = names(source).union(words[:FUNCTION_WORDS])
    merit = usefulness(counts, truth)
    merit[[word in needless for word in words]] = 0
    first = gaps(source, words, counts, task.classes, translated)
    return _SourceWords(words, _leanings(counts, truth), commonness, merit, first)


def _from_names(task: Task, translated: frozenset[str]) -> _SourceWords:
    """A word is worth its weight, and more if it is common: the vectors list those first."""
    source = read_source(task.labelled, task.classes, task.source_vectors, one_number=False)
    words, weights = source.words, name_weights(source)
    merit = weights / np.sqrt(_COMMON + np.arange(len(words)))[:, None]
    merit[weights < _TELLING * weights.std(axis=0)] = 0
    heaviest = best_words(words, merit, HEAVIEST * len(task.classes), (), task.labelled.language)
    first = [(word, label) for word, label in heaviest if not is_listed(words[word], translated)]
    return _SourceWords(words, weights, None, merit, first)


def checked(seen: Background, distinct: Corpus, seed: int = 0) -> Background:
    """The background, with the word list judged on some :meth:`~.Corpus.distinct` documents."""
    text = _in_the_target_language(distinct, seen.languages)
    if len(text) < list_check.LEAST_DOCUMENTS:
        return seen
    themes = find_themes(text, seed)
    verdict, chance = list_check.check_list(seen, text, themes.words, themes.axes, seed)
    return replace(seen, verdict=verdict, chance=chance)


def shuffled(corpus: Corpus, seed: int = 0) -> list[int]:
    """The positions of the documents in a random order, which their present one does not affect."""
    labels = corpus.labels or [()] * len(corpus)
    by_content = sorted(range(len(corpus)), key=lambda i: (corpus.texts[i], labels[i]))
    return np.random.default_rng(seed).permutation(np.array(by_content, dtype=int)).tolist()


def sample(corpus: Corpus, size: int, seed: int = 0) -> Corpus:
    """The first so many documents when :func:`shuffled`; or all of them, as they stand."""
    if len(corpus) <= size:
        return corpus
    return corpus.take(shuffled(corpus, seed)[:size])


@dataclass(frozen=True, eq=False)
class Themes:
    """Directions in tf-idf space, as ``axes`` (words × themes), and the average document.

    The axes are scaled by their variance, so that a theme which many documents share counts far
    more than one of a few, and together so that a typical document has length one.
    """

    words: tuple[str, ...]
    idf: np.ndarray
    axes: np.ndarray
    centre: np.ndarray

    def of(self, tokens: Tokens) -> np.ndarray:
        """Documents × themes."""
        return tf_idf(count(tokens, self.words), self.idf) @ self.axes - self.centre


@shared(2)
def find_themes(corpus: Corpus, seed: int = 0) -> Themes:
    """Latent semantic analysis (Deerwester et al., 1990) of a :data:`SAMPLE` of the documents."""
    tokens = sample(corpus, SAMPLE, seed).tokens
    least_documents = 2 if len(tokens) >= _MANY_DOCUMENTS else 1
    distinct = [list(set(document)) for document in tokens]
    words = vocabulary(distinct, least_documents)[:_MOST_THEME_WORDS]
    counts = count(tokens, words)
    # A power above one keeps the commonest words from making themes of their own.
    idf = (inverse_frequency(counts) ** 1.5).astype(np.float32)
    features = tf_idf(counts, idf).astype(np.float32)
    axes = _principal_axes(features, seed)
    places = features @ axes
    centre = places.mean(axis=0)
    mean_square = ((places - centre) ** 2).sum(axis=1).mean()
    length = max(float(np.sqrt(mean_square)), 1e-9)
    return Themes(words=words, idf=idf, axes=axes / length, centre=centre / length)


def _personal(task: Task, keywords: bool) -> frozenset[str]:
    """The documents' personal words. Keywords and the word list are the user's own to pass on."""
    in_target = personal_words(task.unlabelled)
    in_source = set() if keywords else personal_words(task.labelled)
    ordinary = set(vocabulary(task.unlabelled.tokens)) - in_target
    ordinary |= set(vocabulary(task.labelled.tokens)) - in_source
    for side in task.dictionary.sides(task.labelled.language, task.unlabelled.language):
        ordinary.update(vocabulary(side.tokens))
    return frozenset((in_target | in_source) - ordinary)


def _principal_axes(features: sparse.csr_array, seed: int) -> np.ndarray:
    size = min(_MOST_THEMES, min(features.shape) - 1)
    if size < 1 or (features[1:] != features[:-1]).nnz == 0:  # All the documents are alike.
        return np.zeros((features.shape[1], 1), np.float32)
    found = PCA(size, svd_solver="arpack", random_state=seed).fit(features)
    return found.components_.T * found.explained_variance_


def _in_the_target_language(distinct: Corpus, languages: Languages | None) -> Corpus:
    head = distinct.take(range(min(len(distinct), _CHECKED_DOCUMENTS)))
    if languages is None:
        return head
    return head.take(languages.of(head.tokens) == Language.TARGET)


def _leanings(counts: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    """Words × classes: how each word's documents would be spread, were the classes of one size."""
    sizes = np.maximum(truth.sum(axis=0), 1)
    uses = (counts > 0).T @ (truth * (sizes.mean() / sizes))
    # Three imagined uses are added to each word's, so that a rare one leans little.
    return (uses - uses.mean(axis=1, keepdims=True)) / (uses.sum(axis=1, keepdims=True) + 3)


def _listed_words(
    task: Task, text: Corpus, source_words: Sequence[str]
) -> tuple[tuple[str, ...], sparse.csr_array]:
    """The target words that translate source words, commonest first, and a listed × source words
    matrix that takes the mean of each one's translations."""
    _, entries = task.dictionary.sides(task.labelled.language, task.unlabelled.language)
    rank = positions(vocabulary(text.tokens))

    def rarity(word: str) -> tuple[int, str]:
        return rank.get(word, len(rank)), word

    links = task.dictionary.matrix(source_words, task.dictionary.target).T.tocsr()
    linked = [i for i in np.flatnonzero(np.diff(links.indptr)).tolist() if entries.tokens[i]]
    # A phrase is represented by its rarest word.
    standing_for = [max(entries.tokens[i], key=rarity) for i in linked]
    listed = tuple(sorted(set(standing_for), key=rarity)[:_MOST_LISTED])
    weights = count([[word] for word in standing_for], listed).T @ links[linked]
    return listed, sparse.csr_array(weights / weights.sum(axis=1)[:, None])
