"""What Adaptive knows of English: a vector for each word of two small sentence encoders.

They are fetched on first use and read each word of their vocabulary once. Only the vectors are used
after that, and only in training. They are kept in the model hub's cache (``HF_HOME``).
"""

import hashlib
import json
import os
import re
import warnings
from functools import cache
from pathlib import Path

import huggingface_hub
import numpy as np
from filelock import FileLock
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tqdm import tqdm

from cltc_lib.corpus import positions
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.files import replacing, sha256
from cltc_lib.text import language_code
from cltc_lib.transfer.adaptive.bert import encode
from cltc_lib.vectors import Vectors

MODEL = "sentence-transformers/all-MiniLM-L6-v2, intfloat/e5-small-v2"
"""The default encoders: 91 and 133 MB, under the Apache 2.0 and MIT licences."""

VARIABLE = "CLTC_ENGLISH_MODEL"
"""The environment variable that names other BERT encoders (hub names or folders), or ``none``."""

_FILES = ("config.json", "vocab.txt", "model.safetensors")
_BATCH, _DIMENSIONS = 200, 512
_PREPARING = "Preparing the English model, once"


def english_model() -> str:
    """The names or folders of the encoders in use, with commas between them."""
    return os.environ.get(VARIABLE) or MODEL


def english_vectors(language: str | None = "en") -> Vectors | None:
    """The standardised vectors for a source in this language, which is English if not named.

    This alone decides whether the English model is used. It is not, and the result is None, for
    another language or if it is switched off.
    """
    name = english_model()
    if language_code(language) not in (None, "en") or name.lower() == "none":
        return None
    return _vectors(name)


@cache
def _vectors(setting: str) -> Vectors | None:
    names = [setting] if Path(setting).expanduser().is_dir() else re.split(r"\s*,\s*", setting)
    folders = list(map(_folder, names))
    parts = [sha256(x / _FILES[-1]) if x else name for name, x in zip(names, folders, strict=True)]
    key = hashlib.sha256(repr([parts, _DIMENSIONS]).encode()).hexdigest()
    path = huggingface_hub.cached_assets_path("cltc", "english", "words") / f"{key[:16]}.npz"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            found = []
            for name, folder in zip(names, folders, strict=True):
                if not (files := [folder / file for file in _FILES] if folder else _fetch(name)):
                    return None
                try:
                    found += _read_words(*files)
                except (KeyError, ValueError, SafetensorError) as error:
                    raise InputError(f"{name}: is damaged, or is not a BERT encoder") from error
            joined = _joined(found)
            with replacing(path) as scratch, scratch.open("wb") as stream:
                np.savez(stream, words=joined.words, matrix=joined.matrix.astype(np.float16))
    with np.load(path) as stored:
        return Vectors(tuple(stored["words"].tolist()), stored["matrix"].astype(np.float32))


def _folder(name: str) -> Path | None:
    """The encoder's folder, or None for a name on the hub."""
    if not (folder := Path(name).expanduser()).is_dir():
        return None
    if lacking := [file for file in _FILES if not (folder / file).is_file()]:
        raise InputError(f"{name}: has no {lacking[0]}; {VARIABLE} must name an encoder's folder")
    return folder


def _joined(parts: list[Vectors]) -> Vectors:
    """The vectors side by side, for the words that all have, on their principal axes."""
    words = tuple(word for word in parts[0].words if all(word in part for part in parts))
    matrix = np.hstack([part.rows(words) for part in parts]) / len(parts) ** 0.5
    return Vectors(words, matrix @ np.linalg.eigh(matrix.T @ matrix)[1][:, -_DIMENSIONS:])


def _fetch(name: str) -> list[Path]:
    try:
        return [Path(huggingface_hub.hf_hub_download(name, file)) for file in _FILES]
    except Exception as error:  # The hub's client passes on whatever its HTTP library raises.
        warnings.warn(
            f"the English model {name} could not be fetched ({type(error).__name__}), so training "
            "goes on without it and will be several points less accurate; connect to the "
            f"internet once, or set {VARIABLE} to a folder that holds the model, or to none",
            InputWarning,
            stacklevel=1,
        )
        return []


def _read_words(config: Path, vocabulary: Path, weights: Path) -> list[Vectors]:
    """Each whole word of the vocabulary: its vector as a sentence, and as the encoder's input."""
    shape, arrays = json.loads(config.read_bytes()), load_file(weights)
    index = positions(vocabulary.read_text("utf-8").split("\n"))
    words = [word for word in index if word.isascii() and word.isalnum()]
    ids = np.array([[index["[CLS]"], index[word], index["[SEP]"]] for word in words])
    batches = [
        encode(
            ids[i : i + _BATCH], arrays, shape["num_hidden_layers"], shape["num_attention_heads"]
        )
        for i in tqdm(range(0, len(ids), _BATCH), _PREPARING, leave=False, disable=None)
    ]
    halves = np.vstack(batches), arrays["embeddings.word_embeddings.weight"][ids[:, 1]]
    return [Vectors(tuple(words), half).standardised() for half in halves]
