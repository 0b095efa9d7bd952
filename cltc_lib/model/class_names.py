"""Classes that are given by name alone. A name stands in as its class's one labelled document."""

import re
from collections.abc import Iterable

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.model.advice import some, warn
from cltc_lib.transfer.adaptive.names import carries_meaning
from cltc_lib.vectors import Vectors


def split_names(typed: str) -> list[str]:
    """The names in a list as it is typed.

    >>> split_names("health, water and sanitation,")
    ['health', 'water and sanitation']
    """
    return [name.strip() for name in re.split(r"[,;|\n]", typed) if name.strip()]


def name_documents(names: Iterable[str], language: str | None) -> Corpus:
    """One document for each name, with that name as its text and as its label."""
    names = list(names)
    if len(names) < 2:
        raise InputError("a classifier needs at least two classes; put commas between their names")
    return Corpus(names, [(name,) for name in names], language)


def check_names(names: Corpus, vectors: Vectors) -> None:
    """Refuse names that the vectors do not know, or cannot tell apart."""
    unknown_names, unknown_words = [], []
    name_of: dict[frozenset[str], str] = {}
    for name, words in zip(names.texts, names.tokens, strict=True):
        telling = [word for word in words if carries_meaning(word)]
        if not telling:
            raise InputError(
                f"the class name {name!r} names no topic; use English words for what its documents "
                "are about. For documents of no class, answer `none` on a sheet from `cltc ask`"
            )
        known = frozenset(word for word in telling if word in vectors)
        unknown_words += [repr(word) for word in telling if word not in known]
        if not known:
            unknown_names.append(repr(name))
        elif known in name_of:
            raise InputError(
                f"the class names {name_of[known]!r} and {name!r} are the same to the English "
                "model; give each class a common word of its own"
            )
        name_of[known] = name
    if unknown_names:
        raise InputError(
            f"the English model does not know the class name {some(unknown_names)}; check the "
            "spelling, or describe the class in common English words, such as 'computer security'"
        )
    if unknown_words:
        warn(
            f"the English model does not know {some(unknown_words)}, so only the other words of "
            "the class's name count; check the spelling, or use a commoner word"
        )
