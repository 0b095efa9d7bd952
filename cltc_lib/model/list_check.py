"""Whether a word list fits a text, judged with no labels: does it beat shuffled copies of itself?

A right list shows in two ways. Words that are common in the text have translations that are common
in the labelled text, and words that occur together have translations that point to the same
classes. The first serves even on a few sentences; the second gains more from a long text.
"""

from typing import NamedTuple

import numpy as np

from cltc_lib.corpus import Corpus, count, document_frequency, positions
from cltc_lib.linalg import unit_rows
from cltc_lib.model.trained import Background

AGREES, DOUBTED, CANNOT_TELL = "agrees", "doubted", "cannot tell"

LEAST_DOCUMENTS = 50
"""With fewer, a list is not checked."""

_SHUFFLES = 199
_MOST_TESTED = 2000  # words whose company is compared
_LEAST_WORDS = 15  # of the list that occur in the text

# A list's lead over its shuffles is measured in their standard deviations.
_CLEAR_LEAD = 3.2  # Hardly any shuffled list has this much.
_POOR_LIST = 0.4  # Nearly any right list can expect this, times the root of its words in the text,
_BAD_LUCK = 2.0  # and seldom falls short of that by more than this.


class Check(NamedTuple):
    """What a text says of a word list."""

    verdict: str
    chance: float | None
    """The share of shuffled lists that fit the text as well; None if there was too little."""


def check_list(
    seen: Background, text: Corpus, words: tuple[str, ...], axes: np.ndarray, seed: int = 0
) -> Check:
    """A permutation test of a list, on a text whose ``words`` have the themes ``axes``.

    It *agrees* if it clearly leads its shuffles. It is *doubted* only if, besides, a right list
    with so many words in the text would have led by more. Otherwise the text *cannot tell*.
    """
    uses = document_frequency(count(text.tokens, seen.listed))
    present = np.count_nonzero(uses)
    if present < _LEAST_WORDS:
        return Check(CANNOT_TELL, None)
    rng = np.random.default_rng(seed)
    leads = _leads(_company_fits(seen, words, axes, rng))
    if seen.commonness is not None:
        by_frequency = _frequency_fits(np.log1p(uses), seen.commonness, rng)
        leads = _leads(leads + _leads(by_frequency))
    lead, chance = leads[0], float(np.mean(leads >= leads[0]))
    if lead > _CLEAR_LEAD:
        return Check(AGREES, chance)
    # By company alone, even a right list often has no lead.
    if seen.commonness is not None and lead < _POOR_LIST * np.sqrt(present) - _BAD_LUCK:
        return Check(DOUBTED, chance)
    return Check(CANNOT_TELL, chance)


def agreement(places: np.ndarray, leanings: np.ndarray) -> float:
    """Over all pairs of different words: their likeness in the text times that in the classes."""
    all_pairs = ((places.T @ leanings) ** 2).sum()
    each_with_itself = (places**2).sum(axis=1) @ (leanings**2).sum(axis=1)
    return float(all_pairs - each_with_itself)


def _frequency_fits(target: np.ndarray, source: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """How far the two sides' frequencies rise together: in the list, and then in each shuffle."""
    centred = target - target.mean()
    shuffled = [centred @ rng.permutation(source) for _ in range(_SHUFFLES)]
    return np.array([centred @ source, *shuffled])


def _company_fits(
    seen: Background, words: tuple[str, ...], axes: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """The :func:`agreement` of the list, and then of each shuffle."""
    index = positions(words)
    used = [i for i, word in enumerate(seen.listed) if word in index][:_MOST_TESTED]
    if len(used) < 2:
        return np.zeros(1 + _SHUFFLES)
    places = unit_rows(axes[[index[seen.listed[i]] for i in used]])
    places = places - places.mean(axis=0)
    leanings = seen.leanings[used] - seen.leanings[used].mean(axis=0)
    shuffled = [agreement(places, rng.permutation(leanings)) for _ in range(_SHUFFLES)]
    return np.array([agreement(places, leanings), *shuffled])


def _leads(fits: np.ndarray) -> np.ndarray:
    """The fits, in standard deviations above the mean of the shuffles, which follow the first."""
    spread = fits[1:].std()
    if spread < 1e-9:  # All the words are alike, so shuffling changes nothing.
        return np.zeros(len(fits))
    return (fits - fits[1:].mean()) / spread
