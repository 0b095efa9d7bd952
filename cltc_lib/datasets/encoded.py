"""An encoder's vectors for the benchmarks' texts, kept in the data cache."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from cltc_lib.cache import derived, folder
from cltc_lib.transfer.encoder_model import SentenceEncoder

_BLOCK = 256


@dataclass(frozen=True)
class CachedEncoder(SentenceEncoder):
    """An encoder that reads each text once. If all its texts are cached, it is never loaded.

    Vectors are filed under the model's name, so give a changed folder a new name.
    """

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        path = folder() / derived("encoded.sqlite", self.name, self.precision)
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")

            def find(text: str) -> tuple[bytes] | None:
                query = "SELECT vector FROM vectors WHERE key = ?"
                return store.execute(query, [_key(text)]).fetchone()

            found = {text: row[0] for text in dict.fromkeys(texts) if (row := find(text))}
            missing = sorted(set(texts) - set(found), key=lambda text: (len(text), text))
            for start in range(0, len(missing), _BLOCK):
                block = missing[start : start + _BLOCK]
                found |= zip(block, map(np.ndarray.tobytes, super().__call__(block)), strict=True)
                with store:
                    rows = [(_key(text), found[text]) for text in block]
                    store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        return np.array([np.frombuffer(found[text], np.float32) for text in texts])


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
