"""An encoder's vectors for the benchmarks' texts, kept in the data cache."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cltc_lib.cache import derived, folder
from cltc_lib.transfer.encoder_model import REVISIONS, SentenceEncoder

_BLOCK = 256


@dataclass(frozen=True)
class CachedEncoder(SentenceEncoder):
    """An encoder that reads each text once. If all its texts are cached, it is never loaded.

    Vectors are filed under the model's name and commit, so give a changed folder a new name.
    """

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        name = derived("encoded.sqlite", self.name, REVISIONS.get(self.name), self.precision)
        path = folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._through(path, texts)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            path.unlink()
            return self._through(path, texts)

    def _through(self, path: Path, texts: Sequence[str]) -> np.ndarray:
        """The vectors from this file, to which the missing ones are added a block at a time."""
        with closing(sqlite3.connect(path, timeout=60)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            found: dict[str, bytes] = {}
            for text in set(texts):
                rows = store.execute("SELECT vector FROM vectors WHERE key = ?", [_key(text)])
                for (vector,) in rows:
                    found[text] = vector
            # Texts of one length are encoded together, which wastes least on padding.
            missing = sorted(set(texts) - set(found), key=lambda text: (len(text), text))
            for start in range(0, len(missing), _BLOCK):
                block = missing[start : start + _BLOCK]
                for text, vector in zip(block, super().__call__(block), strict=True):
                    found[text] = vector.tobytes()
                with store:
                    new = [(_key(text), found[text]) for text in block]
                    store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", new)
        return np.array([np.frombuffer(found[text], np.float32) for text in texts])


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
