"""What training can tell before it starts: how well the inputs fit, and what is likely to hurt."""

import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

if TYPE_CHECKING:
    from cltc_lib.transfer.methods import Method

_SMALL_CLASS = 5
_FEW_UNLABELLED = 100
_FEW_PAIRS_A_CLASS = 3
_FEW_WITH_SEVERAL = 0.05
_LOW_REACH = 0.5


def warn(message: str) -> None:
    """Raise an :class:`~cltc_lib.errors.InputWarning`."""
    warnings.warn(message, InputWarning, stacklevel=2)


def some(items: Sequence[str], shown: int = 5) -> str:
    """The first few items as a phrase, and how many more there are."""
    rest = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(items[:shown]) + rest


def check_classes(labelled: Corpus, name: object) -> None:
    """Refuse labels that cannot be classes: only one, or nearly one for each document."""
    classes = labelled.classes
    if len(classes) < 2:
        found = f"only the label {classes[0]!r}" if classes else "no labels"
        raise InputError(f"{name}: has {found}; a classifier needs at least two classes")
    uses = sum(map(len, labelled.labels))
    if uses > 50 and len(classes) > uses * 2 / 3:
        raise InputError(
            f"{name}: {len(classes):,} different labels for {len(labelled):,} documents; "
            "check which column holds the labels"
        )


def check_sizes(task: Task, method: "Method") -> None:
    """Warn of classes with few examples, of stray second labels, and of little unlabelled text."""
    several = [" + ".join(labels) for labels in task.labelled.labels if len(labels) > 1]
    if 0 < len(several) < _FEW_WITH_SEVERAL * len(task.labelled):
        warn(
            f"the model is multi-label, and may give a document no label, because of only "
            f"{len(several):,} with several: {some(several)}; for one label each, correct those"
        )
    sizes = zip(task.classes, task.truth.sum(axis=0), strict=True)
    if small := [f"{name} ({size})" for name, size in sizes if size < _SMALL_CLASS]:
        warn(
            f"classes with fewer than {_SMALL_CLASS} labelled documents will be poorly learnt: "
            f"{some(small)}; add examples, merge them, or correct their spelling"
        )
    size = len(task.unlabelled)
    if method.uses_unlabelled and size < _FEW_UNLABELLED:
        warn(
            f"{method.name} learns from unlabelled target text but got {size or 'no'} "
            f"document{'s' * (size != 1)}; give a few hundred, such as those to be classified"
        )


def coverage(task: Task) -> str:
    """Say how much of the text the dictionary covers, and warn if that is too little.

    A short list always covers few running words. What matters is that most documents hold one.
    """
    source, target = task.dictionary.sides(task.labelled.language, task.unlabelled.language)
    words, reach = _covered(task.labelled, source)
    note = f"Coverage: the dictionary has {words:.1%} of the words of the labelled text"
    text, entries, name = task.labelled, source, "labelled"
    if any(task.unlabelled.tokens):
        text, entries, name = task.unlabelled, target, "unlabelled"
        words, reach = _covered(text, entries)
        note += f" and {words:.1%} of those of the unlabelled text"
    written, listed = _script(chain.from_iterable(text.tokens)), _script(entries.texts)
    if written and listed and written != listed:
        warn(
            f"poor coverage: the {name} text is in {written} script, but the dictionary is in "
            f"{listed}; write both in one alphabet, or name the language if it is Uzbek"
        )
    elif reach < _LOW_REACH:
        warn(
            f"low coverage: only {reach:.0%} of the {name} documents hold a dictionary word, so "
            "results will probably be poor; check its language, or add words from `cltc suggest`"
        )
    return f"{note}; {reach:.0%} of the {name} documents hold at least one."


def unusable_pairs(task: Task, method: "Method") -> list[str]:
    """Count and show the pairs that cannot teach the method anything; warn if few are left."""
    known = set(vocabulary(task.labelled.tokens))
    known.update(task.source_vectors.words if task.source_vectors else ())
    unknown = "source word not in the labelled text" + " or vectors" * bool(task.source_vectors)
    faults: dict[str, list[str]] = {}
    listed = task.dictionary if method.uses_phrases else task.word_pairs
    pairs, cells = listed.pairs(), listed.weights.tocoo()
    lefts, rights = (
        side.tokens for side in listed.sides(task.labelled.language, task.unlabelled.language)
    )
    for (source, target), i, j in zip(pairs, cells.row.tolist(), cells.col.tolist(), strict=True):
        left, right = lefts[i], rights[j]
        if not left or not right:
            fault = "no letters"
        elif not method.uses_phrases and (left, right) != ([source], [target]):
            fault = f"not one word on each side, as {method.name} needs"
        elif known.isdisjoint(left):
            fault = unknown
        else:
            continue
        faults.setdefault(fault, []).append(f"{source} = {target}")
    usable = len(pairs) - sum(map(len, faults.values()))
    if usable < _FEW_PAIRS_A_CLASS * min(len(task.classes), 10):
        warn(
            f"only {usable} usable pair{'s' * (usable != 1)} for {len(task.classes)} classes, so "
            "results will probably be poor; `cltc suggest` lists the words worth translating"
        )
    return [f"Dictionary: {usable:,} of {len(pairs):,} pairs are usable."] + [
        f"Not used, {fault} ({len(shown):,}): {some(shown)}." for fault, shown in faults.items()
    ]


def pairs_with_vectors(dictionary: Dictionary, source: Vectors, target: Vectors) -> str:
    """Say how many pairs can teach a map between the two sets of vectors, and which cannot."""
    pairs = dictionary.pairs()
    lacking = [f"{s} = {t}" for s, t in pairs if s not in source or t not in target]
    note = f"Mapping: {len(pairs) - len(lacking):,} of {len(pairs):,} pairs have both vectors"
    return f"{note}; not {some(lacking)}." if lacking else f"{note}."


def _covered(text: Corpus, entries: Corpus) -> tuple[float, float]:
    """The shares of running words, and of documents, that the entries cover.

    A phrase counts in a document that holds all of its words.
    """
    phrases: dict[str, list[Sequence[str]]] = {}
    written = set(vocabulary(text.tokens))
    for words in filter(written.issuperset, filter(None, set(map(tuple, entries.tokens)))):
        phrases.setdefault(max(words, key=len), []).append(words)
    hits = []
    for document in text.tokens:
        present = set(document)
        candidates = chain.from_iterable(phrases[word] for word in present & phrases.keys())
        covered = set(chain.from_iterable(filter(present.issuperset, candidates)))
        hits.append(sum(map(covered.__contains__, document)))
    total = sum(map(len, text.tokens))
    return sum(hits) / max(total, 1), sum(map(bool, hits)) / len(hits)


def _script(words: Iterable[str]) -> str:
    """The commonest script of the first words, such as ``Latin``; empty if they have no letters."""
    initials = (word[0] for word in islice(words, 5000) if word[:1].isalpha())
    scripts = Counter(unicodedata.name(letter, "unknown").split()[0] for letter in initials)
    name = max(scripts, key=scripts.__getitem__, default="")
    return "Han" if name in ("CJK", "HIRAGANA", "KATAKANA") else name.capitalize()
