"""A task's extended dictionary, found once for all the runs of an experiment that need it."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from cltc_lib.dictionary import Dictionary
from cltc_lib.extension import Extender
from cltc_lib.memo import shared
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
    """A seed dictionary that is extended for source words as they are asked for."""

    def __init__(self, recipe: Recipe, seed: Dictionary, source: Vectors, target: Vectors) -> None:
        self._recipe = recipe
        self._waiting = set(source.words)  # Not searched for yet.
        self._fitted = deepcopy(recipe.extender).fit(seed, source, target)
        rows = tuple(dict.fromkeys((*source.words, *seed.source)))
        columns = tuple(dict.fromkeys((*seed.target, *target.words)))
        self._found = Dictionary(rows, columns, seed.matrix(rows, columns))

    def covering(self, words: Sequence[str]) -> Dictionary:
        """A dictionary in which these source words have all their translations."""
        if self._recipe.per != "source":
            return self._extend(words)
        # A source word's best translations do not depend on the other source words, so folds
        # that share most of their vocabulary share most of the search.
        new = self._waiting.intersection(words)
        if new:
            found = self._found
            more = self._extend(new).matrix(found.source, found.target)
            self._found = replace(found, weights=found.weights.maximum(more))
            self._waiting -= new
        return self._found

    def _extend(self, words: Iterable[str]) -> Dictionary:
        recipe = self._recipe
        return self._fitted.extend(
            recipe.k, source_words=words, per=recipe.per, override=recipe.override
        )


@shared(16)
def extension(recipe: Recipe, seed: Dictionary, source: Vectors, target: Vectors) -> Extension:
    """The extension of this seed. The recipe's own extender is left unfitted."""
    return Extension(recipe, seed, source, target)
