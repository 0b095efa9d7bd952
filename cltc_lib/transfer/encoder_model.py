"""A pretrained multilingual sentence encoder. It needs the optional extra ``encoder``."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from cltc_lib.errors import DataUnavailable, InputError

LABSE = "sentence-transformers/LaBSE"

# The default encoder's commit, so that results do not drift when the hub's copy changes.
REVISIONS = {LABSE: "836121a0533e5664b21c7aacc5d22951f2b8b25b"}
_MOST_TOKENS = 128


@dataclass(frozen=True)
class SentenceEncoder:
    """A sentence-transformers model, from a model hub or a folder, that is loaded on first use.

    It reads a text's first 128 tokens. ``precision`` may be "bfloat16", which is faster on
    processors that support that type and far slower on others.
    """

    name: str = LABSE
    precision: str = "float32"

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        vectors = self.load().encode(
            list(texts), batch_size=16, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, np.float32)

    def load(self) -> Any:
        """The ``SentenceTransformer``, or an error that says what is missing."""
        return _load(self.name, self.precision)


@dataclass(frozen=True, eq=False)
class EncoderHead:
    """Scores are a text's vector times ``weights`` (dimensions × classes), plus ``bias``."""

    encoder: SentenceEncoder
    weights: np.ndarray
    bias: np.ndarray

    def score_texts(self, texts: Sequence[str]) -> np.ndarray:
        """Documents × classes."""
        vectors = self.encoder(texts)
        if vectors.shape[1] != len(self.weights):
            raise InputError(
                f"the encoder {self.encoder.name} gives {vectors.shape[1]} dimensions, but the "
                f"model was trained on {len(self.weights)}; restore that encoder, or train again"
            )
        return vectors @ self.weights + self.bias


@lru_cache(maxsize=1)
def _load(name: str, precision: str) -> Any:
    try:
        import huggingface_hub
        import transformers
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise DataUnavailable(
            f'the encoder {name} needs an optional extra: pip install ".[encoder]" in the checkout'
        ) from None
    huggingface_hub.logging.set_verbosity_error()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = SentenceTransformer(
            name, device="cpu", revision=REVISIONS.get(name), model_kwargs={"dtype": precision}
        )
    except TypeError as error:  # Versions below the extra's bounds do not take these arguments.
        raise DataUnavailable(
            f"the encoder {name} needs newer packages ({error}): "
            'pip install ".[encoder]" in the checkout'
        ) from error
    except (OSError, ValueError) as error:
        raise DataUnavailable(
            f"the encoder {name} could not be loaded: it must be a sentence-transformers folder, "
            "or the name of a model on a hub that can be reached"
        ) from error
    model.max_seq_length = min(model.max_seq_length or _MOST_TOKENS, _MOST_TOKENS)
    return model
