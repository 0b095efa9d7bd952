"""Faults that a user can cure. The command line prints each as one line."""

from collections.abc import Collection
from typing import Any


class CltcError(Exception):
    """Base of the errors whose message tells the user what to do."""


class InputError(CltcError, ValueError):
    """A file or a setting cannot be used."""


class DataUnavailable(CltcError):
    """Public data or an optional package is out of reach. The message says how to supply it."""


class MethodError(CltcError):
    """A method failed in an experiment. ``results`` holds the runs of the methods that did not."""

    def __init__(self, message: str, results: Any = None) -> None:
        super().__init__(message)
        self.results = results


class InputWarning(UserWarning):
    """The input was used, but something in it deserves a look."""


def check_choice(what: str, value: str, allowed: Collection[str]) -> None:
    """Raise an error that lists what is allowed, unless ``value`` is."""
    if value not in allowed:
        raise InputError(f"there is no {what} {value!r} here; choose from {', '.join(allowed)}")


def require(holds: bool, setting: str, rule: str, value: object) -> None:
    """Refuse a setting that breaks its rule."""
    if not holds:
        raise InputError(f"{setting} must be {rule}, not {value!r}.")
