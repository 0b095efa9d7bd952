"""What target text shows without labels: its themes, whether a word list fits it, its spelling."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

from cltc_lib.corpus import Corpus, Tokens, count, inverse_frequency, positions, vocabulary
from cltc_lib.linalg import unit_rows
from cltc_lib.memo import shared
from cltc_lib.model.trained import Background
from cltc_lib.suggest import best_words, names
from cltc_lib.text import tokenise
from cltc_lib.transfer.adaptive.scorer import tf_idf
from cltc_lib.transfer.task import Task

SAMPLE = 3000
"""More documents than this add little to the themes, or to a choice of questions."""
DOUBTED = 0.03
"""A list is doubted if more than this share of its shuffles agree with themselves as well."""
LEAST_DOCUMENTS = 50
"""With fewer, neither the word list nor the spelling is checked."""
FUNCTION_WORDS = 20
"""So many of a language's commonest words are taken to say nothing of a topic."""

_MOST_THEMES = 80
_MOST_THEME_WORDS = 30_000
_MANY_DOCUMENTS = 100  # Among so many, a word that only one document holds is left out.

_CHECKED_DOCUMENTS = 1500  # The word list and the spelling are checked on a sample of this size.
_MOST_LISTED = 10_000  # words of the list that a model keeps for that check
_MOST_TESTED = 2000  # those of them that take part in it
_SHUFFLES = 199
_WANTED = 1000  # source words that a model keeps, to suggest later

_SPELT_WORDS = 200  # The start of a document is enough to tell its language by.
_COMMON_SHARE = 0.8  # The common trigrams are the fewest that make up this much of a text,
_MOST_TRIGRAMS = 3000  # or this many if that is not enough.
_FOREIGN = 0.7  # A document is foreign if it has under this part of the usual share of them,
_MARGIN = 0.7  # even after this multiple of the root of its length is allowed for chance.


def gather(task: Task) -> Background:
    """What reports and suggestions will need to know of a task."""
    source = sample(task.labelled, SAMPLE, task.seed)
    text = sample(task.unlabelled, _CHECKED_DOCUMENTS, task.seed)
    words = vocabulary(source.tokens)
    counts, truth = count(source.tokens, words), source.indicator(task.classes)
    listed, leanings = _listed_words(task, text, words, _uses_by_class(counts, truth))
    skipped = names(source).union(task.dictionary.source, words[:FUNCTION_WORDS])
    wanted = best_words(words, counts, truth, _WANTED, skipped)
    chance = None
    trigrams: tuple[str, ...] = ()
    familiar = 0.0
    if len(text) >= LEAST_DOCUMENTS:
        chance = chance_of_agreeing(listed, leanings, text, task.seed)
        trigrams, familiar = common_trigrams(text.tokens)
    return Background(
        listed=listed,
        leanings=leanings,
        chance=chance,
        wanted=tuple(words[word] for word, _ in wanted),
        wanted_for=tuple(task.classes[label] for _, label in wanted),
        trigrams=trigrams,
        familiar=familiar,
    )


def sample(corpus: Corpus, size: int, seed: int = 0) -> Corpus:
    """So many documents at random, in their own order; or all of them."""
    if len(corpus) <= size:
        return corpus
    return corpus.take(np.sort(np.random.default_rng(seed).permutation(len(corpus))[:size]))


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


def _principal_axes(features: sparse.csr_array, seed: int) -> np.ndarray:
    size = min(_MOST_THEMES, min(features.shape) - 1)
    if size < 1 or (features[1:] != features[:-1]).nnz == 0:  # All the documents are alike.
        return np.zeros((features.shape[1], 1), np.float32)
    found = PCA(size, svd_solver="arpack", random_state=seed).fit(features)
    return found.components_.T * found.explained_variance_


def agreement(places: np.ndarray, leanings: np.ndarray) -> float:
    """Over all pairs of different words: their likeness in the text times that in the classes."""
    all_pairs = ((places.T @ leanings) ** 2).sum()
    each_with_itself = (places**2).sum(axis=1) @ (leanings**2).sum(axis=1)
    return float(all_pairs - each_with_itself)


def chance_of_agreeing(
    listed: Sequence[str], leanings: np.ndarray, text: Corpus, seed: int = 0
) -> float:
    """A permutation test: the share of shuffled lists whose :func:`agreement` is as high."""
    themes = find_themes(sample(text, _CHECKED_DOCUMENTS, seed), seed)
    index = positions(themes.words)
    used = [i for i, word in enumerate(listed) if word in index][:_MOST_TESTED]
    if len(used) < 2:
        return 1.0
    places = unit_rows(themes.axes[[index[listed[i]] for i in used]])
    places = places - places.mean(axis=0)
    leanings = leanings[used] - leanings[used].mean(axis=0)
    real = agreement(places, leanings)
    rng = np.random.default_rng(seed)
    as_good = sum(agreement(places, rng.permutation(leanings)) >= real for _ in range(_SHUFFLES))
    return (1 + as_good) / (1 + _SHUFFLES)


def _uses_by_class(counts: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    """Words × classes: the documents that would hold each word, were the classes of one size."""
    sizes = np.maximum(truth.sum(axis=0), 1)
    return (counts > 0).T @ (truth * (sizes.mean() / sizes))


def _listed_words(
    task: Task, text: Corpus, source_words: Sequence[str], uses: np.ndarray
) -> tuple[tuple[str, ...], np.ndarray]:
    """The ``listed`` and ``leanings`` of a background, given the source words' ``uses``."""
    entries = task.dictionary.target
    links = task.dictionary.matrix(source_words, entries).T.tocsr()  # entries × source words
    is_linked = np.diff(links.indptr) > 0
    most_used_first = np.argsort(-(links @ uses.sum(axis=1)))
    # More entries are read than are kept, since many will not occur in the text.
    candidates = most_used_first[: min(links.nnz, 5 * _MOST_LISTED)]
    rank = positions(vocabulary(text.tokens))
    entry_of: dict[str, int] = {}
    for entry in candidates[is_linked[candidates]].tolist():
        words = tokenise(entries[entry], text.language)
        if words:  # A phrase is represented by its rarest word.
            rarest = max(words, key=lambda word: rank.get(word, len(rank)))
            entry_of.setdefault(rarest, entry)
    in_the_text_first = sorted(entry_of, key=lambda word: word not in rank)
    listed = tuple(in_the_text_first[:_MOST_LISTED])
    # Three imagined uses are added to each source word's, so that a rare one leans little.
    leanings = (uses - uses.mean(axis=1, keepdims=True)) / (uses.sum(axis=1, keepdims=True) + 3)
    links = links[[entry_of[word] for word in listed]]
    return listed, (links @ leanings / links.sum(axis=1)[:, None]).astype(np.float32)


def common_trigrams(tokens: Tokens) -> tuple[tuple[str, ...], float]:
    """The runs of three characters that make up most of a text, and their share of it."""
    words: Counter[str] = Counter()
    for document in tokens:
        words.update(document[:_SPELT_WORDS])
    counts: Counter[str] = Counter()
    for word, uses in words.items():
        for trigram in _trigrams(word):
            counts[trigram] += uses
    best = counts.most_common(_MOST_TRIGRAMS)
    shares = np.cumsum([0] + [uses for _, uses in best]) / max(counts.total(), 1)
    size = min(int(np.searchsorted(shares, _COMMON_SHARE)), len(best))
    return tuple(trigram for trigram, _ in best[:size]), float(shares[size])


def foreign(tokens: Tokens, trigrams: Sequence[str], familiar: float) -> np.ndarray:
    """Whether each document has clearly fewer of the language's common trigrams than is usual."""
    common = set(trigrams)
    starts = [document[:_SPELT_WORDS] for document in tokens]
    words = vocabulary(starts)
    counts = count(starts, words)
    spellings = [_trigrams(word) for word in words]
    total = counts @ np.array([len(runs) for runs in spellings])
    hits = counts @ np.array([sum(run in common for run in runs) for runs in spellings])
    return hits + _MARGIN * np.sqrt(total) < _FOREIGN * familiar * total


def _trigrams(word: str) -> list[str]:
    """The runs of three characters in a word between spaces. A number has none."""
    if not word[:1].isalpha():
        return []
    padded = f" {word} "
    return [padded[i : i + 3] for i in range(len(word))]
