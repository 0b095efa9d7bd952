"""The word vectors of spaCy's models, read from their files."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from cltc_lib.cache import derived, remembered, tokeniser_digest
from cltc_lib.errors import DataUnavailable, check_choice
from cltc_lib.text import tokenise
from cltc_lib.vectors import Vectors

MODELS = {
    "en": "en_core_web_lg",  # en_core_web_md keeps the vectors of arbitrary rare words
    "es": "es_core_news_md",
    "fr": "fr_core_news_md",
    "de": "de_core_news_md",
    "zh": "zh_core_web_md",
}


def pretrained_available(language: str = "en") -> bool:
    """Whether the language's pretrained vectors are installed."""
    return language in MODELS and _vocabulary_folder(MODELS[language]) is not None


def pretrained_vectors(language: str, limit: int | None, model: str | None = None) -> Vectors:
    """The commonest words of a spaCy model, by default the language's entry in ``MODELS``.

    Spellings that normalise alike take the vector of the commonest. Punctuation, numbers, and
    whatever the tokeniser would split are skipped.
    """
    if model is None:
        check_choice("language", language, MODELS)
        model = MODELS[language]
    folder = _vocabulary_folder(model)
    if folder is None:
        raise DataUnavailable(
            f"the pretrained vectors {model} are not installed; install spacy-model-{model} "
            "from conda-forge, or choose the vectors 'trained'"
        )
    name = derived(f"words-{folder.parent.name}.json", language, limit, tokeniser_digest())
    words, rows = remembered(name, lambda: _commonest(folder, language, limit))
    matrix = np.load(folder / "vectors", mmap_mode="r")
    return Vectors(tuple(words), np.asarray(matrix[rows], dtype=np.float32))


def _commonest(folder: Path, language: str, limit: int | None) -> tuple[list[str], list[int]]:
    """The first ``limit`` normalised words, and their rows."""
    keys, rows = remembered(derived(f"{folder.parent.name}.json"), lambda: _keys(folder))
    kept: dict[str, int] = {}
    for key, row in zip(keys, rows, strict=True):
        if len(kept) == limit:
            break
        words = tokenise(key, language) if key.isalpha() else []
        if len(words) == 1:
            kept.setdefault(words[0], row)
    return list(kept), list(kept.values())


def _vocabulary_folder(model: str) -> Path | None:
    spec = find_spec(model)
    if spec is None or spec.origin is None:
        return None
    return next(Path(spec.origin).parent.glob("*/vocab"), None)


def _keys(folder: Path) -> tuple[list[str], list[int]]:
    """The words in order of frequency, and their rows. Cached, as spaCy is slow to import."""
    import srsly
    from spacy.strings import StringStore

    strings = StringStore().from_disk(folder / "strings.json")
    table = srsly.read_msgpack(folder / "key2row")
    known = [key for key in table if key in strings]
    return [strings[key] for key in known], [table[key] for key in known]
