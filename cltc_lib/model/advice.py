"""What training can tell before it starts: how well the inputs fit, and what is likely to hurt."""

import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.model.trained import Background
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

if TYPE_CHECKING:
    from cltc_lib.transfer.methods import Method

_SMALL_CLASS = 5  # documents
_FEW_UNLABELLED = 100  # documents
_FEW_PAIRS_A_CLASS = 3
_ENOUGH_PAIRS = 30  # however many classes there are
_LOW_REACH = 0.5  # the share of documents that hold a dictionary word
_SCRIPT_SAMPLE = 5000  # words
_LANGUAGE_SAMPLE = 50_000  # words
_COMMONEST_WORDS = 50  # These are nearly the same in any text of one language.
_NEARLY_AS_MUCH = 0.7  # English from other fields reaches 0.75, and Nigerian Pidgin 0.66.
_LONG_DOCUMENT = 100  # words
_FEW_GAPS = 10  # words
_CLASSES_SHOWN = 8
_SCRIPT_NAMES = {"CJK": "Han", "HIRAGANA": "Han", "KATAKANA": "Han", "OL": "Ol Chiki"}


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
    uses = sum(len(labels) for labels in labelled.labels)
    # Labels that hardly ever recur are ids or titles, unless the file is tiny.
    if uses > 50 and len(classes) > uses * 2 / 3:
        raise InputError(
            f"{name}: {len(classes):,} different labels for {len(labelled):,} documents; "
            "check which column holds the labels"
        )


def check_class_sizes(task: Task) -> None:
    """Warn of classes with few examples."""
    sizes = zip(task.classes, task.truth.sum(axis=0), strict=True)
    small = [f"{name} ({size})" for name, size in sizes if size < _SMALL_CLASS]
    if small:
        warn(
            f"classes with fewer than {_SMALL_CLASS} labelled documents will be poorly learnt: "
            f"{some(small)}; add examples, merge them, or correct their spelling"
        )


def check_unlabelled_size(task: Task, method: "Method") -> None:
    """Warn of little unlabelled text."""
    size = len(task.unlabelled)
    if method.uses_unlabelled and size < _FEW_UNLABELLED:
        noun = "document" if size == 1 else "documents"
        warn(
            f"{method.name} learns from unlabelled target text but got {size or 'no'} {noun}; "
            "give a few hundred, such as those to be classified"
        )


def coverage(task: Task, method: "Method", kept: Corpus | None = None) -> str:
    """Say how much of the text the dictionary covers, and warn if that is too little.

    A short list always covers few running words. What matters is that most documents hold one.
    If the method sets part of the unlabelled text aside, only what is ``kept`` is counted.
    """
    if not len(task.dictionary):
        if not _needs_no_list(task, method):
            warn(
                "without a word list, only many long documents in the source's script are labelled "
                "well; `cltc suggest --model` lists the words worth translating"
            )
        return "Word list: none, so only words that are spelt alike link the two languages."
    source, target = task.dictionary.sides(task.labelled.language, task.unlabelled.language)
    covered = covered_by(task.labelled, source)
    words = "the classes' names" if task.named else "the labelled text"
    note = f"Coverage: the dictionary has {covered.words:.1%} of the words of {words}"
    text = task.unlabelled if kept is None else kept
    if any(text.tokens):
        entries, name = target, "unlabelled"
        covered = covered_by(text, entries)
        which = " that was kept" if len(text) < len(task.unlabelled) else ""
        note += f" and {covered.words:.1%} of those of the unlabelled text{which}"
    else:
        text, entries, name = task.labelled, source, "labelled"
    written, listed = script_of(chain.from_iterable(text.tokens)), script_of(entries.texts)
    if written and listed and written != listed:
        warn(
            f"poor coverage: the {name} text is in {written} script, but the dictionary is in "
            f"{listed}; write both in one alphabet, or name the language if it is Uzbek"
        )
    elif name == "unlabelled" and _is_in_source_language(text, task.labelled, covered.words):
        warn(
            "the unlabelled text seems to be in the language of the labelled text, so it teaches "
            "nothing of the target language; check its file, and which column holds the originals"
        )
    elif covered.documents < _LOW_REACH and not _needs_no_list(task, method):
        warn(
            f"low coverage: only {covered.documents:.0%} of the {name} documents hold a dictionary "
            "word, so results will probably be poor; check its language, or add words from "
            "`cltc suggest`"
        )
    return f"{note}; {covered.documents:.0%} of the {name} documents hold at least one."


def unusable_pairs(task: Task, method: "Method") -> list[str]:
    """Count and show the pairs that cannot teach the method anything; warn if few are left."""
    known = set(vocabulary(task.labelled.tokens))
    unknown = "source word not in the labelled text"
    if task.source_vectors:
        known.update(task.source_vectors.words)
        unknown = "source word without a vector" if task.named else f"{unknown} or vectors"
    dictionary = task.dictionary if method.uses_phrases else task.word_pairs
    sources, targets = dictionary.sides(task.labelled.language, task.unlabelled.language)
    cells = dictionary.weights.tocoo()
    faults: dict[str, list[str]] = defaultdict(list)
    for i, j in zip(cells.row.tolist(), cells.col.tolist(), strict=True):
        source, target = dictionary.source[i], dictionary.target[j]
        source_words, target_words = sources.tokens[i], targets.tokens[j]
        if not source_words or not target_words:
            fault = "no letters"
        elif not method.uses_phrases and (source_words != [source] or target_words != [target]):
            fault = f"not one word on each side, as {method.name} needs"
        elif known.isdisjoint(source_words):
            fault = unknown
        else:
            continue
        faults[fault].append(f"{source} = {target}")
    usable = len(dictionary) - sum(len(pairs) for pairs in faults.values())
    is_short = usable < min(_FEW_PAIRS_A_CLASS * len(task.classes), _ENOUGH_PAIRS)
    if is_short and not _needs_no_list(task, method):
        noun = "pair" if usable == 1 else "pairs"
        warn(
            f"only {usable} usable {noun} for {len(task.classes)} classes, so results will "
            "probably be poor; `cltc suggest` lists the words worth translating"
        )
    lines = [f"Dictionary: {usable:,} of {len(dictionary):,} pairs are usable."]
    for fault, pairs in faults.items():
        lines.append(f"Not used, {fault} ({len(pairs):,}): {some(pairs)}.")
    return lines


def words_come_first(gaps: int, text: Corpus) -> bool:
    """Whether a speaker's next ten minutes are better spent on words than on labels.

    They are if the word list has many :func:`~cltc_lib.suggest.gaps` and the documents are
    short. A long document has other words to go by, and its label teaches all of them.
    """
    return gaps >= _FEW_GAPS and not _is_long(text)


def for_a_speaker(seen: Background, text: Corpus) -> list[str]:
    """Name the gaps of the word list, and say what a speaker should do next."""
    lacking: dict[str, list[str]] = defaultdict(list)
    for word, label in zip(seen.wanted[: seen.gaps], seen.wanted_for, strict=False):
        lacking[label].append(word)
    lines = []
    if lacking:
        by_class = [f"{label} ({', '.join(words)})" for label, words in lacking.items()]
        lines.append(
            "No translation for the name or the heaviest words of: "
            f"{some(by_class, _CLASSES_SHOWN)}."
        )
    if len(text) and words_come_first(seen.gaps, text):
        lines.append("A speaker's next ten minutes: translate words, from `cltc suggest --model`.")
    elif len(text):
        lines.append("A speaker's next ten minutes: label documents, from `cltc ask`.")
    return lines


def pairs_with_vectors(dictionary: Dictionary, source: Vectors, target: Vectors) -> str:
    """Say how many pairs can teach a map between the two sets of vectors, and which cannot."""
    pairs = dictionary.pairs()
    lacking = [f"{s} = {t}" for s, t in pairs if s not in source or t not in target]
    note = f"Mapping: {len(pairs) - len(lacking):,} of {len(pairs):,} pairs have both vectors"
    return f"{note}; not {some(lacking)}." if lacking else f"{note}."


def _needs_no_list(task: Task, method: "Method") -> bool:
    """Whether the text shares enough names and loans with the source to be labelled by those.

    Long documents in the source's script do, if they are enough for the method to learn from.
    """
    text = task.unlabelled
    if not method.uses_spelling or len(text) < _FEW_UNLABELLED or not _is_long(text):
        return False
    scripts = {script_of(chain.from_iterable(each.tokens)) for each in (text, task.labelled)}
    return len(scripts) == 1


def _is_long(text: Corpus) -> bool:
    return median(len(words) for words in text.tokens) >= _LONG_DOCUMENT


def _is_in_source_language(text: Corpus, labelled: Corpus, listed_share: float) -> bool:
    """Whether a whole text is in the source language, which leaves no minority to be set aside.

    It is if it uses the labelled text's commonest words nearly as much as that does, and more
    than the target words of the list, which make up its ``listed_share``.
    """
    if text.language is not None and text.language == labelled.language:
        return False
    commonest = set(vocabulary(labelled.tokens)[:_COMMONEST_WORDS])

    def share(corpus: Corpus) -> float:
        words = list(islice(chain.from_iterable(corpus.tokens), _LANGUAGE_SAMPLE))
        return sum(word in commonest for word in words) / max(len(words), 1)

    return share(text) > max(_NEARLY_AS_MUCH * share(labelled), listed_share)


class Covered(NamedTuple):
    """Shares of a text, from 0 to 1."""

    words: float
    documents: float


def covered_by(text: Corpus, entries: Corpus) -> Covered:
    """The shares of running words, and of documents, that the entries cover.

    A phrase counts in a document that holds all of its words.
    """
    written = set(vocabulary(text.tokens))
    # Filed under its longest word, an entry is tried only in the few documents that hold that.
    filed: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for entry in entries.tokens:
        if entry and written.issuperset(entry):
            filed[max(entry, key=len)].add(tuple(entry))
    words = documents = 0
    for document in text.tokens:
        present = set(document)
        covered: set[str] = set()
        for word in present & filed.keys():
            for phrase in filed[word]:
                if present.issuperset(phrase):
                    covered.update(phrase)
        if covered:
            documents += 1
            words += len([word for word in document if word in covered])
    total = sum(len(document) for document in text.tokens)
    return Covered(words=words / max(total, 1), documents=documents / len(text))


def script_of(words: Iterable[str]) -> str:
    """The commonest script of the first words, such as ``Latin``; empty if they have no letters."""
    initials = [word[0] for word in islice(words, _SCRIPT_SAMPLE) if word[:1].isalpha()]
    if not initials:
        return ""
    # Unicode's name for a letter starts with its script: LATIN SMALL LETTER A.
    scripts = Counter(unicodedata.name(letter, "unknown").split()[0] for letter in initials)
    ((name, _),) = scripts.most_common(1)
    return _SCRIPT_NAMES.get(name, name.capitalize())
