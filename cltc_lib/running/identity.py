"""What a piece of work is known by, so that a stored result can stand in for it."""

import hashlib
import io
import pickle
from dataclasses import fields, is_dataclass
from types import FunctionType
from typing import Any

from cltc_lib.corpus import Corpus
from cltc_lib.running.fingerprint import code_digest, fingerprint, packages

# These count by their versions. The code of `packages()` is fingerprinted.
_VERSIONED = {"builtins", "copyreg", "functools", "numpy", "scipy", "sklearn", "pandas"}


def identity(value: Any) -> str | None:
    """A digest of the data in ``value`` and of the library code that it refers to.

    It is None if ``value`` holds any other code, such as a user's function or subclass. Such
    code can change unseen, so its results must never be reused.
    """
    buffer = io.BytesIO()
    pickler = _Contents(buffer)
    try:
        pickler.dump(value)
    except (pickle.PicklingError, AttributeError, TypeError, ValueError, RecursionError):
        return None
    # Every plugin builds on the library. No experiment runs the commands, so those do not count.
    used = [
        folder for name, folder in packages().items() if name in {"cltc_lib", *pickler.packages}
    ]
    code = [code_digest(folder, without=("cli",)) for folder in used]
    return fingerprint([code, hashlib.sha256(buffer.getbuffer()).digest()], {})


class _Contents(pickle.Pickler):
    """Writes equal values as equal bytes, and notes the packages of the code that it meets."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        self.fast = True  # Otherwise the bytes depend on which equal strings are one object.
        self.packages: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType):
            package = str(value.__module__).partition(".")[0]
            if package not in _VERSIONED and package not in packages():
                raise pickle.PicklingError
            self.packages.add(package)
        elif is_dataclass(value) and value.__dataclass_params__.frozen:  # type: ignore[union-attr]
            # The fields alone: what an object has cached so far is no part of it.
            state = [getattr(value, field.name) for field in fields(value)]
            if isinstance(value, Corpus):  # Its tokens may have been given, and are no field.
                state.append(value.tokens)
            return type(value), tuple(state)
        return NotImplemented
