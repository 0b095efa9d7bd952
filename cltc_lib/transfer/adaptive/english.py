"""What Adaptive knows of English: a vector for each word of two small sentence encoders.

The encoders are fetched on first use, and read each word of their vocabulary once. Only the vectors
are used after that, and only in training. They are kept in the data cache, and need no network.
"""

import os
from functools import cache, partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from cltc_lib.cache import derived, entry
from cltc_lib.errors import DataUnavailable
from cltc_lib.files import sha256
from cltc_lib.text import language_code
from cltc_lib.transfer.adaptive.bert import FILES, Bert, DamagedEncoder, read_bert
from cltc_lib.vectors import Vectors

REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "intfloat/e5-small-v2": "ffb93f3bd4047442299a41ebb6fa998a38507c52",
}
"""The commit of each default encoder, so that results do not drift when the hub's copy changes."""

MODEL = ", ".join(REVISIONS)
"""The default encoders: 91 and 133 MB, under the Apache 2.0 and MIT licences."""

VARIABLE = "CLTC_ENGLISH_MODEL"
"""The environment variable that names other BERT encoders (hub names or folders), or ``none``."""

_BATCH = 200  # words that an encoder reads at a time
_DIMENSIONS = 512  # principal axes that are kept of the joined vectors


def english_model() -> str:
    """The names or folders of the encoders in use, with commas between them."""
    return os.environ.get(VARIABLE, "").strip() or MODEL


def english_vectors(language: str | None = "en") -> Vectors | None:
    """The standardised vectors for a source in this language, which is English if not named.

    This alone decides whether the English model is used. It is not, and the result is None, for
    another language or if it is switched off.

    :raises DataUnavailable: If the model is wanted and cannot be fetched.
    """
    setting = english_model()
    if language_code(language) not in (None, "en") or setting.lower() == "none":
        return None
    return _vectors(setting)


def entry_name(setting: str = MODEL) -> str:
    """What the vectors of these encoders are called in the cache."""
    versions = [_version(name) for name in _names(setting)]
    return derived("english.npz", versions, _DIMENSIONS)


def prepared(setting: str = MODEL) -> Path:
    """The file that holds the vectors of these encoders. It is made if absent or damaged."""

    def write(path: Path) -> None:
        encoders = [_encoder(name) for name in _names(setting)]
        joined = _joined([part for bert in encoders for part in _word_vectors(bert)])
        np.savez(path, words=joined.words, matrix=joined.matrix.astype(np.float16))

    return entry(entry_name(setting), write)


@cache
def _vectors(setting: str) -> Vectors:
    with np.load(prepared(setting)) as stored:
        return Vectors(tuple(stored["words"].tolist()), stored["matrix"].astype(np.float32))


def _word_vectors(bert: Bert) -> list[Vectors]:
    """Each whole word of the vocabulary: its vector as a sentence, and as the encoder's input."""
    # Our tokens are in lower case, so a capitalised word would never be looked up.
    words = [
        word for word in bert.ids if word.isascii() and word.isalnum() and word == word.lower()
    ]
    texts = np.array([[bert.ids["[CLS]"], bert.ids[word], bert.ids["[SEP]"]] for word in words])
    starts = tqdm(
        range(0, len(texts), _BATCH), "Preparing the English model, once", leave=False, disable=None
    )
    as_sentences = np.vstack([bert.encode(texts[start : start + _BATCH]) for start in starts])
    as_inputs = bert.embeddings(texts[:, 1])
    return [Vectors(tuple(words), matrix).standardised() for matrix in (as_sentences, as_inputs)]


def _joined(parts: list[Vectors]) -> Vectors:
    """The vectors side by side, for the words that all have, on their principal axes."""
    words = tuple(word for word in parts[0].words if all(word in part for part in parts))
    matrix = np.hstack([part.rows(words) for part in parts]) / len(parts) ** 0.5
    _, axes = np.linalg.eigh(matrix.T @ matrix)  # The strongest axis comes last.
    return Vectors(words, matrix @ axes[:, -_DIMENSIONS:])


def _names(setting: str) -> list[str]:
    if _is_folder(setting):  # Its name may hold a comma.
        return [setting]
    return [name.strip() for name in setting.split(",") if name.strip()]


def _is_folder(name: str) -> bool:
    return Path(name).expanduser().is_dir()


def _version(name: str) -> object:
    """What tells this encoder from any other: a folder's contents, or a name and its commit."""
    if not _is_folder(name):
        return name, REVISIONS.get(name)
    paths = [_folder_file(name, file) for file in FILES]
    return [sha256(path) for path in paths if path]


def _encoder(name: str) -> Bert:
    if _is_folder(name):
        return read_bert(name, partial(_folder_file, name))
    try:
        return read_bert(name, partial(_hub_file, name))
    except DamagedEncoder:
        return read_bert(name, partial(_hub_file, name, afresh=True))


def _folder_file(folder: str, file: str) -> Path | None:
    path = Path(folder, file).expanduser()
    return path if path.is_file() else None


def _hub_file(name: str, file: str, afresh: bool = False) -> Path | None:
    """A file from the hub's own cache or else from the hub; None if the model has no such file."""
    import huggingface_hub as hub
    from huggingface_hub import constants, errors

    revision = REVISIONS.get(name)
    try:
        cached = hub.try_to_load_from_cache(name, file, revision=revision)
        if isinstance(cached, str) and not afresh:
            return Path(cached)
        # A download retries for half a minute when the machine is offline. This asks just once.
        address = hub.hf_hub_url(name, file, revision=revision)
        hub.get_hf_file_metadata(address, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        return Path(hub.hf_hub_download(name, file, revision=revision, force_download=afresh))
    except Exception as error:  # The hub's client passes on whatever its HTTP library raises.
        status = getattr(getattr(error, "response", None), "status_code", None)
        # A mirror's 404 may not say what it lacks, but a vocabulary has another file to try.
        if status == 404 and (isinstance(error, errors.EntryNotFoundError) or file == "vocab.txt"):
            return None
        raise DataUnavailable(
            f"the English model {name} cannot be fetched: {_advice(error, status)}. To go on "
            "without it, and be several points less accurate, give --source-vectors none "
            f"(in Python, source_vectors=None) or set {VARIABLE}=none"
        ) from error


def _advice(error: Exception, status: int | None) -> str:
    """Why a download failed, and what would cure it."""
    from huggingface_hub import errors

    if status == 429:
        return "the hub limits how often it is asked; wait a few minutes and run again to resume"
    if isinstance(error, errors.RepositoryNotFoundError | errors.HFValidationError):
        return "it is neither a folder nor a public model on the hub"
    if "certificate" in str(error).lower():
        # The hub's client reads the first variable from its version 1.0, and the second before.
        return (
            "the hub's certificate is not trusted; name your network's own in both SSL_CERT_FILE "
            "and REQUESTS_CA_BUNDLE"
        )
    cause = f"HTTP status {status}" if status else type(error).__name__
    return f"{cause}; connect to the internet once, or set {VARIABLE} to a folder that holds it"
