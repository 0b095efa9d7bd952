"""Corpora, languages and effects in words, for pictures and captions."""

from collections.abc import Iterable

from cltc_book.names import language_name, listed, title
from cltc_lib.evaluation.intervals import Interval


def corpus_name(corpus: str) -> str:
    """A corpus's name. What follows a comma sets a part of it apart.

    >>> corpus_name("esco, other languages")
    'ESCO, other languages'
    """
    name, comma, part = corpus.partition(", ")
    return title(name) + comma + part


def language_names(codes: Iterable[str]) -> str:
    """The languages' names, as an English list."""
    return listed(dict.fromkeys(language_name(code) for code in codes))


def amount(effect: float, unit: str = "points") -> str:
    """A difference in points out of 100, or a ratio that was given as its logarithm.

    >>> amount(-0.0312), amount(2.5, "times"), amount(0.1, "times")
    ('−3.1', '×316', '×1.3')
    """
    if unit == "times":
        ratio = 10 ** min(effect, 12)
        return f"×{ratio:,.0f}" if ratio >= 10 else f"×{ratio:.2g}"
    return f"{100 * effect:+.1f}".replace("-", "−")


def estimate(interval: Interval, unit: str = "points") -> str:
    """An effect and its interval.

    >>> estimate(Interval(0.05, -0.01, 0.11, n=12))
    '+5.0 [−1.0, 11.0]'
    """
    if interval.n < 2:
        return f"{amount(interval.mean, unit)} (one run)"
    low, high = (amount(end, unit).lstrip("+×") for end in (interval.low, interval.high))
    return f"{amount(interval.mean, unit)} [{low}, {high}]"
