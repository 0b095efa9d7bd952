"""A BERT encoder's files, and its forward pass in NumPy, so that using it needs no torch."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors
from scipy.special import softmax

from cltc_lib.corpus import positions
from cltc_lib.errors import InputError

FILES = ("config.json", "vocab.txt", "tokenizer.json", "model.safetensors")
"""The files that may be read. ``tokenizer.json`` serves only where ``vocab.txt`` is lacking."""

Finder = Callable[[str], Path | None]
"""Given the name of one of an encoder's files, its path, or None if there is no such file."""

# The settings in config.json on which the forward pass depends. BERT's default comes first.
_SUPPORTED = {
    "model_type": ("bert",),
    "hidden_act": ("gelu", "gelu_new", "gelu_pytorch_tanh"),
    "position_embedding_type": ("absolute",),
}
_FLOATS = {"F16": "<f2", "F32": "<f4", "F64": "<f8"}


class DamagedEncoder(InputError):
    """One of an encoder's files cannot be read."""


@dataclass(frozen=True, eq=False)
class Bert:
    """``ids`` numbers the word pieces. ``epsilon`` keeps a normalisation from dividing by zero."""

    ids: Mapping[str, int]
    weights: Mapping[str, np.ndarray]
    layers: int
    heads: int
    epsilon: float = 1e-12

    def embeddings(self, ids: np.ndarray) -> np.ndarray:
        """The vector with which each word piece enters the encoder."""
        return self.weights["embeddings.word_embeddings.weight"][ids]

    def encode(self, ids: np.ndarray) -> np.ndarray:
        """Texts × dimensions: the mean of the last layer, for texts × positions token ``ids``."""
        texts, length = ids.shape
        x = (
            self.embeddings(ids)
            + self.weights["embeddings.position_embeddings.weight"][:length]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        # From here on a row is one token, so that each dense layer is one large product.
        x = self._normalised(x.reshape(texts * length, -1), "embeddings")
        for number in range(self.layers):
            layer = f"encoder.layer.{number}"
            attended = self._attention(x, f"{layer}.attention", texts)
            x = self._normalised(x + attended, f"{layer}.attention.output")
            wide = _gelu(self._dense(x, f"{layer}.intermediate.dense"))
            x = self._normalised(x + self._dense(wide, f"{layer}.output.dense"), f"{layer}.output")
        return x.reshape(texts, length, -1).mean(axis=1)

    def _attention(self, x: np.ndarray, name: str, texts: int) -> np.ndarray:
        """What each token reads from the tokens of its own text."""
        width = x.shape[1] // self.heads

        def projected(part: str) -> np.ndarray:
            """Texts × heads × positions × ``width``."""
            flat = self._dense(x, f"{name}.self.{part}")
            return flat.reshape(texts, -1, self.heads, width).swapaxes(1, 2)

        query, key, value = projected("query"), projected("key"), projected("value")
        shares = softmax(query @ key.swapaxes(2, 3) / width**0.5, axis=3)
        read = (shares @ value).swapaxes(1, 2).reshape(x.shape)
        return self._dense(read, f"{name}.output.dense")

    def _dense(self, x: np.ndarray, name: str) -> np.ndarray:
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normalised(self, x: np.ndarray, name: str) -> np.ndarray:
        spread = np.sqrt(x.var(axis=1, keepdims=True) + self.epsilon)
        x = (x - x.mean(axis=1, keepdims=True)) / spread
        return x * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]


def _gelu(x: np.ndarray) -> np.ndarray:
    """BERT's activation, in its usual approximation by tanh."""
    return x * (0.5 + 0.5 * np.tanh(x * (0.7978846 + 0.0356774 * x * x)))


def read_bert(name: str, find: Finder) -> Bert:
    """The encoder whose files ``find`` supplies. Errors call it ``name``.

    The small files come first, so that an unsuitable model is refused before it is fetched.
    """
    try:
        config = json.loads(_required(name, find, "config.json").read_bytes())
        for setting, allowed in _SUPPORTED.items():
            value = config.get(setting) or allowed[0]
            if value not in allowed:
                raise InputError(
                    f"{name}: its {setting} is {value}, and only {allowed[0]} is supported"
                )
        bert = Bert(
            ids=_word_pieces(name, find),
            weights=_weights(name, _required(name, find, "model.safetensors")),
            layers=config["num_hidden_layers"],
            heads=config["num_attention_heads"],
            epsilon=config.get("layer_norm_eps", Bert.epsilon),
        )
        # One short text shows whether every weight is there, and fits the vocabulary.
        bert.encode(np.array([[bert.ids["[CLS]"], max(bert.ids.values()), bert.ids["[SEP]"]]]))
    except InputError:
        raise
    except (LookupError, ValueError, AttributeError, safetensors.SafetensorError) as error:
        raise DamagedEncoder(f"{name}: is damaged, or is not a BERT encoder ({error})") from error
    return bert


def _required(name: str, find: Finder, file: str) -> Path:
    path = find(file)
    if path is None:
        raise InputError(
            f"{name}: has no {file}; a BERT encoder needs config.json, model.safetensors, and "
            "vocab.txt or tokenizer.json"
        )
    return path


def _word_pieces(name: str, find: Finder) -> Mapping[str, int]:
    if listed := find("vocab.txt"):
        return positions(listed.read_text("utf-8").removesuffix("\n").split("\n"))
    tokeniser = json.loads(_required(name, find, "tokenizer.json").read_bytes())["model"]
    # Other kinds of vocabulary mark the start of a word, so their plain entries are no words.
    if "continuing_subword_prefix" not in tokeniser or "merges" in tokeniser:
        raise InputError(f"{name}: its vocabulary is not of BERT's kind, WordPiece")
    return tokeniser["vocab"]


def _weights(name: str, path: Path) -> dict[str, np.ndarray]:
    """The weights in single precision, since NumPy has no fast product for a smaller type."""
    weights = {}
    for key, tensor in safetensors.deserialize(path.read_bytes()):
        if key.endswith("_ids"):  # Some files list the positions 0, 1, 2 ... among the weights.
            continue
        kind = tensor["dtype"]
        if kind == "BF16":  # NumPy lacks this type, which is the upper half of a float32.
            halves = np.frombuffer(tensor["data"], "<u2").astype(np.uint32)
            values = (halves << 16).view(np.float32)
        elif kind in _FLOATS:
            values = np.frombuffer(tensor["data"], _FLOATS[kind]).astype(np.float32, copy=False)
        else:
            raise InputError(f"{name}: has weights of type {kind}; use a copy in F32, F16 or BF16")
        # A model saved with its classifier prefixes the names, and early ones used Greek letters.
        plain = key.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
        weights[plain] = values.reshape(tensor["shape"])
    return weights
