"""The model file: a zip archive of one JSON description and raw arrays. It holds no code."""

import json
import math
import pkgutil
import zipfile
import zlib
from dataclasses import fields, replace
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np
from scipy import sparse

from cltc_lib import limits, text
from cltc_lib.errors import InputError
from cltc_lib.files import writing
from cltc_lib.model.trained import WITHHELD, Model
from cltc_lib.transfer.adaptive.bilingual import BilingualScorer
from cltc_lib.transfer.scorer import Scorer

VERSION = 4

# All that a file can ask for. The names are part of the format: a class may move, a name may not.
_KINDS = {
    "model": "cltc_lib.model.trained.Model",
    "dictionary": "cltc_lib.dictionary.Dictionary",
    "linear": "cltc_lib.transfer.scorer.LinearScorer",
    "translated": "cltc_lib.transfer.clnb.TranslatedScorer",
    "profile": "cltc_lib.transfer.profile_scorer.ProfileScorer",
    "adaptive": "cltc_lib.transfer.adaptive.scorer.AdaptiveScorer",
    "adaptive labels": "cltc_lib.transfer.adaptive.scorer.KeywordScorer",
    "bilingual": "cltc_lib.transfer.adaptive.bilingual.BilingualScorer",
    "lenders": "cltc_lib.transfer.adaptive.bilingual.Lenders",
    "learnt": "cltc_lib.transfer.adaptive.bilingual.Learnt",
    "wording": "cltc_lib.transfer.adaptive.wording.Wording",
    "search": "cltc_lib.transfer.adaptive.keywords.SearchScorer",
    "languages": "cltc_lib.transfer.languages.Languages",
    "correction": "cltc_lib.model.trained.Correction",
    "background": "cltc_lib.model.trained.Background",
    "familiar": "cltc_lib.model.familiar.Familiar",
    "encoder": "cltc_lib.transfer.encoder_model.SentenceEncoder",
    "encoder head": "cltc_lib.transfer.encoder_model.EncoderHead",
}
_TYPES = {"|b1", "|i1", "|u1", "<i2", "<i4", "<i8", "<u2", "<u4", "<u8", "<f2", "<f4", "<f8"}
_WORD_FIELDS = {"words", "source_words", "terms", "source", "target"}
_DESCRIPTION = "model.json"
_MAX_DESCRIPTION_BYTES = 100_000_000
_LONGEST_RUN = 1000  # words
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def save(model: Model, path: str | Path) -> None:
    """Write the model, replacing ``path`` only when it is complete. Equal models, equal bytes."""
    if not Path(path).parent.is_dir():
        raise InputError(f"{path}: its folder does not exist; make it, or choose another")
    members: dict[str, bytes] = {}
    encoded = _encode(model, members)
    _withhold(encoded, model.personal, {})
    description = {"format": "cltc-model", "version": VERSION, "model": encoded}
    members = {_DESCRIPTION: json.dumps(description, allow_nan=False).encode(), **members}
    with writing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
        _check_size(archive, path)


def load(path: str | Path) -> Model:
    """Read a model, or raise :class:`~cltc_lib.errors.InputError` saying why it cannot be."""
    with Path(path).open("rb") as stream:
        if stream.read(2) != b"PK":
            raise InputError(f"{path}: not a cltc model; give the file that `cltc train` wrote")
        try:
            with zipfile.ZipFile(stream) as archive:
                model = _decode(_upgraded(_description(archive, path)), archive)
            if model.tokeniser > text.VERSION:
                raise InputError(f"{path}: it was trained with a newer tokeniser; upgrade cltc")
            _check_model(model)
        except _DAMAGE as error:
            if isinstance(error, InputError) and str(error).startswith(f"{path}:"):
                raise
            raise InputError(
                f"{path}: the model is damaged or incomplete; copy it or train it again"
            ) from error
    return model


def _upgraded(description: dict[str, Any]) -> dict[str, Any]:
    """The model of a description, with what its version left unsaid. All old defaults are here."""
    model = description["model"]
    if description["version"] == 1:
        model.setdefault("tokeniser", 1)
        if model["scorer"]["kind"] == "adaptive":
            model["scorer"].setdefault("stem_limit", 100)
    background = model.get("background")
    if background and description["version"] == 2:
        # Its test of the word list was too weak for a failure to mean anything.
        agrees = background["chance"] is not None and background["chance"] <= 0.01
        background["verdict"] = "agrees" if agrees else "cannot tell"
        background["commonness"] = background["languages"] = None
        del background["trigrams"], background["familiar"]
    return model


def _check_size(archive: zipfile.ZipFile, path: str | Path) -> None:
    cure = "train it again with fewer words"
    limits.check_unpacked_size(archive, limits.MODEL_BYTES, path, cure)
    if archive.getinfo(_DESCRIPTION).file_size > _MAX_DESCRIPTION_BYTES:
        raise InputError(
            f"{path}: its words unpack past the limit of {_MAX_DESCRIPTION_BYTES:,} bytes; {cure}"
        )


def _description(archive: zipfile.ZipFile, path: str | Path) -> dict[str, Any]:
    if _DESCRIPTION not in archive.namelist():
        raise InputError(f"{path}: not a cltc model, or damaged; give the file `cltc train` wrote")
    _check_size(archive, path)
    content = _take(archive, _DESCRIPTION)
    description = json.loads(content, parse_float=_finite, parse_constant=_finite)
    version = description["version"]
    _require(description["format"] == "cltc-model" and type(version) is int and version >= 1)
    if version > VERSION:
        raise InputError(
            f"{path}: the model has format version {version}, and this cltc reads up to "
            f"{VERSION}; upgrade cltc to open a newer model"
        )
    return description


def _take(archive: zipfile.ZipFile, name: str) -> bytes:
    """Unpack a member, once only and no further than its declared size, so the limits hold."""
    member = archive.NameToInfo.pop(name)
    _require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _encode(value: Any, members: dict[str, bytes]) -> Any:
    """A value as JSON. The bytes of its arrays are added to ``members``."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple):
        return [_encode(item, members) for item in value]
    if isinstance(value, np.ndarray):
        if not np.isfinite(value).all():
            raise InputError("training gave a weight that is not a number; try another method")
        name = f"arrays/{len(members)}"
        array = value.astype(value.dtype.newbyteorder("<"))
        members[name] = array.tobytes()
        return {"kind": "array", "member": name, "type": array.dtype.str, "shape": array.shape}
    if isinstance(value, sparse.csr_array):
        kind, names = "sparse", ["data", "indices", "indptr", "shape"]
    else:
        kinds = {where: kind for kind, where in _KINDS.items()}
        kind = kinds[f"{type(value).__module__}.{type(value).__name__}"]
        names = [field.name for field in fields(value) if field.metadata.get("stored", True)]
    return {"kind": kind} | {name: _encode(getattr(value, name), members) for name in names}


def _withhold(node: dict[str, Any], personal: frozenset[str], stand_ins: dict[str, str]) -> None:
    """Put a stand-in for each personal word of a description, so its tables keep their rows."""
    for name, part in node.items():
        if isinstance(part, dict):
            _withhold(part, personal, stand_ins)
        elif name in _WORD_FIELDS:
            for place, word in enumerate(part):
                if word in personal:
                    part[place] = stand_ins.setdefault(word, f"{WITHHELD}{len(stand_ins)}")


def _decode(node: Any, archive: zipfile.ZipFile) -> Any:
    """The inverse of :func:`_encode`, trusting nothing."""
    if isinstance(node, list):
        return tuple(_decode(item, archive) for item in node)
    if not isinstance(node, dict):
        return node
    kind = node.pop("kind")
    parts = {name: _decode(part, archive) for name, part in node.items()}
    if kind == "array":
        _require(parts["type"] in _TYPES)
        array = np.frombuffer(_take(archive, parts["member"]), parts["type"])
        _require(np.isfinite(array).all())
        return array.reshape(parts["shape"])
    if kind == "sparse":
        _require(max(parts["shape"]) <= _MAX_DESCRIPTION_BYTES)
        arrays = tuple(parts[name].copy() for name in ("data", "indices", "indptr"))
        matrix = sparse.csr_array(arrays, shape=parts["shape"])
        matrix.check_format(full_check=True)  # SciPy's products do not check their indices.
        _require((np.diff(matrix.indptr) >= 0).all())
        return matrix
    record = pkgutil.resolve_name(_KINDS[kind])
    hints = get_type_hints(record)
    _require(all(_matches(part, hints[name]) for name, part in parts.items()))
    return record(**parts)


def _matches(value: Any, hint: Any) -> bool:
    """Whether a value has the type that its field declares."""
    if isinstance(hint, UnionType):
        return any(_matches(value, option) for option in get_args(hint))
    if get_origin(hint) is tuple:
        if not isinstance(value, tuple):
            return False
        one_of_each_type = {type(item): item for item in value}.values()
        return all(_matches(item, get_args(hint)[0]) for item in one_of_each_type)
    if hint is Scorer:
        return hasattr(value, "scores")
    if hint is float:
        return isinstance(value, int | float)
    return isinstance(value, hint)


def _check_model(model: Model) -> None:
    """Parts that do not fit each other must fail now, not in the middle of a long prediction."""
    _require(isinstance(model, Model) and model.tokeniser >= 1)
    size = len(model.classes)
    least = 1 if model.multilabel else 2
    _require(len(set(model.classes)) == size >= least)
    _require(model.shares.shape == (size,))
    # A table that is too short for its words fails on the last of them.
    last_words = getattr(model.scorer, "words", ())[-5:]
    scores = model.scorer.scores([[], last_words])
    _require(np.isfinite(scores).all())
    if isinstance(model.scorer, BilingualScorer):
        source = model.scorer.source
        _require(source.scores([[], source.words[-5:]]).shape == scores.shape)
        _check_adaptive(model.scorer)
    head, correction, background = model.head, model.correction, model.background
    if head:  # Its encoder is not loaded until there is text to read.
        _require(head.weights.shape[1:] == head.bias.shape == scores.shape[1:])
    if correction:
        _require(correction.answers.shape == (len(correction.answered), size))
        _require(correction.bias.shape == (size,))
        scores = correction.applied(scores, [[], correction.words[-5:]])
    if background:
        _require(background.leanings.ndim == 2)
        _require(len(background.leanings) == len(background.listed))
        if background.commonness is not None:
            _require(background.commonness.shape == (len(background.listed),))
        _require(len(background.wanted) == len(background.wanted_for))
    _require(scores.shape == (2, size))
    replace(model, head=None).explain(" ".join(last_words))


def _check_adaptive(scorer: BilingualScorer) -> None:
    """The parts that only some documents reach."""
    target, wording, lenders, learnt = scorer.target, scorer.wording, scorer.lenders, scorer.learnt
    if wording:
        _require(wording.runs.ndim == 1 and 1 <= wording.length <= _LONGEST_RUN)
    if lenders:
        _require(lenders.rows.ndim == 1 and lenders.rows.dtype.kind == "i")
        _require(0 <= lenders.rows.min() <= lenders.rows.max() < len(target.words))
        _require(lenders.borrowing > 0 and target.links.shape[0] == len(target.words))
    if learnt:
        _require(learnt.remainders.shape == (len(learnt.read), len(target.bias)))
        _require(learnt.translated is None or learnt.translated.shape == target.weights.shape)


def _finite(number: str) -> float:
    _require(math.isfinite(float(number)))
    return float(number)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the parts of the model do not fit")
