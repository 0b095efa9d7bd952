"""A model's labels, counted for each value of a column such as a place or a day."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import numpy as np

from cltc_lib.text import normalise

_TIME_OF_DAY = re.compile(
    r"""(?: (?<=\d)T | ,?\s+(?:at\s+|-\s+)? | ^ )      # what joins it to the date
    \d{1,2}:\d\d (?::\d\d (?:[.,]\d+)? )?
    (?: \s*[ap]\.?\s?m\b\.? )?
    (?: \s*(?:Z|(?-i:[A-Z]{2,4}T|UTC))\b )?            # a time zone's name
    (?: \s*[+-]\d\d(?::?\d\d)? )?                      # or its offset
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DATE = re.compile(r"\d\D+\d")  # However it is written, a date has two numbers.
# Seconds or milliseconds since 1970. Only the column's name tells them from telephone numbers.
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?(?:\.\d+)?")
_NAMES_A_TIME = re.compile("time|date|created|sent|received", re.IGNORECASE)
# The ways of writing a day that do not sort by themselves, once punctuation has become spaces.
_DAY_FORMATS = (
    *("%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"),
    *("%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y", "%a %b %d %Y", "%a %d %b %Y"),
)


def by_column(
    name: str, cells: Sequence[str], predicted: np.ndarray, classes: Sequence[str]
) -> dict[str, dict[str, Any]]:
    """For each value of a column, its number of documents and each class's count and share there.

    Values that differ only in letter case or spacing are one, under their commonest spelling.
    A timestamp stands for its day.
    """
    may_be_unix_time = bool(_NAMES_A_TIME.search(name))
    values = [_without_time(cell.strip(), may_be_unix_time) for cell in cells]
    rows_of: dict[str, list[int]] = {}
    for row, value in enumerate(values):
        rows_of.setdefault(" ".join(normalise(value).split()), []).append(row)
    groups = {}
    for key in _in_order(list(rows_of)):
        rows = rows_of[key]
        ((spelling, _),) = Counter(sorted(values[row] for row in rows)).most_common(1)
        counts = dict(zip(classes, predicted[rows].sum(axis=0).tolist(), strict=False))
        shares = {label: size / len(rows) for label, size in counts.items()}
        groups[spelling] = {"documents": len(rows), "counts": counts, "shares": shares}
    return groups


def _without_time(value: str, may_be_unix_time: bool) -> str:
    """The day of a timestamp, as it is written there. Any other value is kept.

    >>> _without_time("17/01/2010 2:32 PM", False), _without_time("John 3:16", False)
    ('17/01/2010', 'John 3:16')
    """
    if may_be_unix_time and (unix_time := _UNIX_TIME.fullmatch(value)):
        return datetime.fromtimestamp(int(unix_time[1]), UTC).date().isoformat()
    day, times = _TIME_OF_DAY.subn("", value)
    return day.strip(" ,") if times == 1 and _DATE.search(day) else value


def _in_order(values: list[str]) -> list[str]:
    """Days in the order of the calendar, after the other values in their natural order."""
    values = sorted(values, key=_in_natural_order)
    dated = [value for value in values if _DATE.search(value)]
    readings = []
    for form in _DAY_FORMATS if dated else ():
        with suppress(ValueError):
            readings.append({x: datetime.strptime(re.sub(r"\W+", " ", x), form) for x in dated})
    if not readings:
        return values
    # 01/02 and 01/03 are neighbours if the month comes first, so the shortest period is likeliest.
    days = min(readings, key=lambda days: max(days.values()) - min(days.values()))
    return sorted(values, key=lambda value: days.get(value, datetime.min))


def _in_natural_order(value: str) -> list[str]:
    """A key by which "ward 2" comes before "ward 10"."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", value)]
