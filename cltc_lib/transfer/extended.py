"""A task's source model and extended dictionary, made once for all the runs that need them."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from cltc_lib.classifiers.naive_bayes import NaiveBayes, fit_naive_bayes
from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.extension import Extender
from cltc_lib.memo import in_experiment, shared
from cltc_lib.running import checkpoints
from cltc_lib.running.identity import identity
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors


def source_model(task: Task, smoothing: float = 1.0) -> tuple[tuple[str, ...], NaiveBayes]:
    """The words of the labelled text, and Naive Bayes trained on it."""
    return _source_model(task.labelled, task.classes, task.multilabel, smoothing)


@shared(48)
def _source_model(
    labelled: Corpus, classes: tuple[str, ...], multilabel: bool, smoothing: float
) -> tuple[tuple[str, ...], NaiveBayes]:
    words = vocabulary(labelled.tokens)
    counts = count(labelled.tokens, words)
    return words, fit_naive_bayes(counts, labelled.indicator(classes), multilabel, smoothing)


def task_vectors(task: Task) -> tuple[Vectors, Vectors]:
    """The source and target vectors, for a method that cannot do without them."""
    if task.source_vectors is None or task.target_vectors is None:
        raise InputError("this method needs word vectors for both languages")
    return task.source_vectors, task.target_vectors


def task_dictionary(
    task: Task, words: Sequence[str], extender: Extender | None, k: int, per: str, override: bool
) -> Dictionary:
    """The task's word pairs, extended for these source words if there is an ``extender``."""
    if extender is None:
        return task.word_pairs
    recipe = Recipe(extender, k, per, override)
    return _extension(recipe, task.word_pairs, *task_vectors(task)).of(words)


@dataclass(frozen=True)
class Recipe:
    """An extender and the arguments of its ``extend``. Recipes with equal settings are equal."""

    extender: Extender = field(compare=False)
    k: int
    per: str
    override: bool
    _settings: tuple = field(init=False, repr=False)

    def __post_init__(self) -> None:
        # A setting that is no plain value, such as an array, is equal only to itself.
        settings = [
            (name, value if isinstance(value, int | float | str) else id(value))
            for name, value in vars(self.extender).items()
        ]
        object.__setattr__(self, "_settings", (type(self.extender), *settings))


class Extension:
    """A seed dictionary that is extended for source words as they are asked for.

    A source word's best translations do not depend on the other source words. So runs, and even
    corpora, that share much of their vocabulary share much of the search. During an experiment
    what has been found is kept among the checkpoints, where other processes find it too.
    """

    def __init__(self, recipe: Recipe, seed: Dictionary, source: Vectors, target: Vectors) -> None:
        self._recipe = recipe
        self._inputs = seed, source, target
        self._rows = tuple(dict.fromkeys((*source.words, *seed.source)))
        self._columns = tuple(dict.fromkeys((*seed.target, *target.words)))
        self._path = _checkpoint(recipe, seed, source, target)
        kept = checkpoints.read(self._path)
        if kept is checkpoints.ABSENT:
            kept = set(source.words), seed.matrix(self._rows, self._columns)
        self._waiting, self._found = kept  # The words not searched for yet, and the pairs so far.

    def of(self, words: Sequence[str]) -> Dictionary:
        """The translations of these source words, just as if no others had been asked for."""
        if self._recipe.per != "source":
            return self._extend(words)
        new = self._waiting.intersection(words)
        if new:
            more = self._extend(new).matrix(self._rows, self._columns)
            self._found = self._found.maximum(more)
            self._waiting -= new
            checkpoints.write(self._path, (self._waiting, self._found))
        found = Dictionary(self._rows, self._columns, self._found)
        return Dictionary(tuple(words), self._columns, found.matrix(words, self._columns))

    @cached_property
    def _fitted(self) -> Extender:
        return deepcopy(self._recipe.extender).fit(*self._inputs)

    def _extend(self, words: Iterable[str]) -> Dictionary:
        recipe = self._recipe
        return self._fitted.extend(
            recipe.k, source_words=words, per=recipe.per, override=recipe.override
        )


_digest = shared(4)(identity)  # Vectors are large, and many extensions have the same ones.


def _checkpoint(recipe: Recipe, seed: Dictionary, source: Vectors, target: Vectors) -> Path | None:
    """Where an extension is kept: nowhere outside an experiment, or if it runs a user's code."""
    if not in_experiment():
        return None
    digests = _digest(source), _digest(target)
    if None in digests:
        return None
    making: Callable[..., Extension] = Extension  # The call only names the file; it is never made.
    return checkpoints.paths([partial(making, recipe, seed, *digests)])[0]


_extension = shared(16)(Extension)
