"""Finding the word vectors that a user asked for: installed, trained here, or the user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from cltc_lib import datasets
from cltc_lib.corpus import Corpus
from cltc_lib.embedding import train_vectors
from cltc_lib.errors import InputError
from cltc_lib.model.advice import warn
from cltc_lib.readers.vectors import from_keyed_vectors, read_vectors
from cltc_lib.transfer.adaptive.english import english_model, english_vectors
from cltc_lib.vectors import Vectors

_KEYWORDS = ("auto", "pretrained", "trained", "none")
_LITTLE_TEXT = 100_000  # words


@dataclass(frozen=True)
class Choice:
    """Where one ``side``'s vectors will come from: a keyword, a path, or vectors in memory."""

    origin: Any
    text: Corpus
    side: str
    prefers_english_model: bool = False
    """Whether ``origin`` serves only if the English model does not."""

    def obtain(
        self, max_words: int, say: Callable[[str], None], seed: int = 0, encoding: str = "utf-8"
    ) -> Vectors | None:
        """The standardised vectors. ``say`` is told where they came from."""
        heading = f"{self.side.capitalize()} vectors"
        origin, language = self.origin, self.text.language
        english = english_vectors(language) if self.prefers_english_model else None
        if english:
            say(f"{heading}: from the English model {english_model()}.")
            return english.head(max_words)
        if origin == "none":
            say(f"{heading}: none; they are optional.")
            return None
        if origin == "pretrained":
            vectors = datasets.word_vectors(str(language), "pretrained", max_words)
            how = f"pretrained, as installed for {language}"
        else:
            vectors, how = self._raw(max_words, seed, encoding)
            vectors = vectors.head(max_words).standardised()
        size = f"the first {max_words:,}" if len(vectors) == max_words else f"{len(vectors):,}"
        say(f"{heading}: {how}; {size} words, {vectors.dimensions} dimensions.")
        return vectors

    def _raw(self, limit: int, seed: int, encoding: str) -> tuple[Vectors, str]:
        origin, language = self.origin, self.text.language
        if isinstance(origin, Path):
            read = read_vectors(origin, language=language, limit=limit, encoding=encoding)
            return read, f"read from {origin.name}"
        if isinstance(origin, Vectors):
            return origin, "as given"
        if origin != "trained":
            return from_keyed_vectors(origin, language=language, limit=limit), "as given"
        size = sum(len(document) for document in self.text.tokens)
        if size < _LITTLE_TEXT:
            warn(
                f"{self.side} vectors trained on under {_LITTLE_TEXT:,} words are close to random; "
                "give more text or a vectors file, or use Adaptive without them"
            )
        least = 1 if size < _LITTLE_TEXT else 3
        trained = train_vectors(self.text.tokens, min_count=least, seed=seed)
        return trained, f"trained here on {size:,} words of text"


def settle(asked: Any, text: Corpus, side: str, needed: bool) -> Choice:
    """Where a side's vectors will come from. A choice that cannot work is refused at once.

    ``trained`` ones are trained on ``text``. For a source whose vectors are not ``needed``,
    ``auto`` tries the English model before anything else.
    """
    if asked is None:
        asked = "none"
    asked = getattr(asked, "wv", asked)  # A whole gensim model keeps its vectors there.
    keywords = f"one of {', '.join(_KEYWORDS)}"
    if isinstance(asked, Vectors) or hasattr(asked, "index_to_key"):
        return Choice(asked, text, side)
    if not isinstance(asked, str | PathLike):
        raise InputError(f"{side} vectors must be a path, gensim's KeyedVectors or {keywords}")
    if asked not in _KEYWORDS:
        if not Path(asked).exists():
            raise InputError(f"{asked}: no such file; {side} vectors are a file or {keywords}")
        return Choice(Path(asked), text, side)
    prefers_english_model = asked == "auto" and side == "source" and not needed
    installed = text.language is not None and datasets.pretrained_available(text.language)
    asked = datasets.resolve_vectors(str(asked), installed=installed, needed=needed)
    if asked == "pretrained" and not installed:
        if text.language is None:
            raise InputError(f"pretrained {side} vectors need a language; give it with --language")
        raise InputError(f"no {side} vectors are installed for {text.language}; give a file")
    if asked == "trained" and not any(text.tokens):
        raise InputError(
            f"there is no unlabelled text to train {side} vectors on; give some, or a vectors file"
        )
    if asked == "none" and needed:
        raise InputError(f"this method needs {side} vectors; give a vectors file")
    return Choice(asked, text, side, prefers_english_model)
