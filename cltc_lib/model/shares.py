"""How many documents belong to each class: a model's counts, corrected by a random sample."""

import numpy as np
from scipy.special import betaincinv

_TAIL = 0.025  # on each side of a 95% interval


def share_intervals(
    counted: np.ndarray, truth: np.ndarray, predicted: np.ndarray, population: int
) -> np.ndarray:
    """Each class's share and its 95% interval, as three rows: estimate, low and high.

    ``counted`` holds the shares of the predictions. ``truth`` and ``predicted`` are a random
    sample, as boolean documents × classes matrices. It tells what part of the documents that got a
    class belong to it, and what part of the others. Each of the two rates has an exact interval,
    and their margins are added as the sides of a right-angled triangle are.
    """
    # Every array has two rows: the documents that were given the class, and the others.
    sizes = np.round(population * np.array([counted, 1 - counted]))
    checked = np.array([predicted.sum(axis=0), (~predicted).sum(axis=0)])
    true = np.array([(truth & predicted).sum(axis=0), (truth & ~predicted).sum(axis=0)])
    unchecked = np.maximum(sizes - checked, 0)

    rates = true / np.maximum(checked, 1)
    least, most = _exact_interval(true, checked)
    doubt = np.sqrt(unchecked * sizes)  # The size of the group, shrunk for the part that is known.
    plain = (true + unchecked * rates).sum(axis=0)
    low = plain - np.hypot(*(doubt * (rates - least)))
    high = plain + np.hypot(*(doubt * (most - rates)))

    # The sample may hold hardly any of the documents that got a rare class. Half a right label
    # and half a wrong one are added, so that its silence does not put the estimate at zero.
    rates[0] = (true[0] + 0.5) / (checked[0] + 1)
    estimate = (true + unchecked * rates).sum(axis=0)
    low = np.maximum(np.floor(low), true.sum(axis=0))
    high = np.minimum(np.ceil(high), (true + unchecked).sum(axis=0))
    return np.array([np.clip(estimate, low, high), low, high]) / population


def _exact_interval(hits: np.ndarray, trials: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Clopper and Pearson's 95% interval for a rate. With no trials it runs from 0 to 1."""
    misses = trials - hits
    least = betaincinv(np.maximum(hits, 1), misses + 1, _TAIL)
    most = betaincinv(hits + 1, np.maximum(misses, 1), 1 - _TAIL)
    return np.where(hits > 0, least, 0), np.where(misses > 0, most, 1)
