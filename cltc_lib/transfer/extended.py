"""A task's extended dictionary, found once for all the runs of an experiment that need it."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import Extender
from cltc_lib.memo import in_experiment, shared
from cltc_lib.running import checkpoints
from cltc_lib.running.identity import identity
from cltc_lib.vectors import Vectors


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

    def covering(self, words: Sequence[str]) -> Dictionary:
        """A dictionary in which these source words have all their translations."""
        if self._recipe.per != "source":
            return self._extend(words)
        new = self._waiting.intersection(words)
        if new:
            more = self._extend(new).matrix(self._rows, self._columns)
            self._found = self._found.maximum(more)
            self._waiting -= new
            checkpoints.write(self._path, (self._waiting, self._found))
        return Dictionary(self._rows, self._columns, self._found)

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


@shared(16)
def extension(recipe: Recipe, seed: Dictionary, source: Vectors, target: Vectors) -> Extension:
    """The extension of this seed. The recipe's own extender is left unfitted."""
    return Extension(recipe, seed, source, target)
