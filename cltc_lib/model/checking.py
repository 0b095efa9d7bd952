"""The first step of training: refuse what no method could learn from, and plan the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.model import advice, background, word_lists, word_vectors
from cltc_lib.model.answers import settled
from cltc_lib.model.class_names import check_names
from cltc_lib.model.trained import Label
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.methods import Method
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

_WORDS_FOR_NAMES = 30_000  # A name may be any word that the English model has.

MOST_TEXT = 6_000_000
"""Adaptive learns from a sample of about so many unlabelled words at most, which bounds memory."""


@dataclass(frozen=True)
class Material:
    """What a user gives to learn from. The order of the documents has no effect."""

    labelled: Corpus
    word_lists: Mapping[str, word_lists.Reader]
    """The user's own, by name. With no list at all, keywords are in the target language."""
    unlabelled: Corpus
    public: bool = False
    """Whether the public word lists join the user's own."""
    tag: str | None = None
    """The target language as the user named it, since a region may choose among its lists."""
    named: bool = False
    """Whether each labelled document is only the name of its class."""
    keywords: bool = False
    """Whether each labelled document is only a keyword or phrase."""
    answers: Corpus | None = None
    """A speaker's answers, as typed."""
    classes: Sequence[Label] = ()
    """The classes in their order and with their types, if they are not simply the sorted labels.
    A document's label is the ``str`` of its class."""
    name: str = "the labelled text"
    """That of the labelled text, for messages."""


@dataclass(frozen=True)
class Options:
    """How the user wants it learnt."""

    method: Method
    multilabel: bool | None = None
    """By default the labelled text decides: see :attr:`~cltc_lib.corpus.Corpus.multilabel`."""
    source_vectors: Any = "auto"
    """Any choice that :func:`.word_vectors.settle` takes, and so for the target."""
    target_vectors: Any = "auto"
    max_words: int = 20_000
    """How many words of each set of vectors are read."""
    encoding: str = "utf-8"
    """That of a file of vectors."""
    encoder: str | Path | None = None
    """A sentence encoder's name or folder."""
    seed: int = 0


@dataclass(frozen=True)
class Plan:
    """What will be fitted. Vectors may be slow to get, so the task has only any that names need."""

    task: Task
    method: Method
    classes: tuple[Label, ...]
    answers: Corpus | None
    """Spelt as the classes are."""
    encoder: SentenceEncoder | None
    source_vectors: word_vectors.Choice | None
    """None if the method reads none or the task has them, and so for the target."""
    target_vectors: word_vectors.Choice | None
    word_lists: Sequence[str]
    """The titles of those in the task's dictionary."""
    notes: Sequence[str]
    """Where the word lists and any vectors came from."""


def check(material: Material, options: Options) -> Plan:
    """The plan for this material. Whatever cannot work is refused here, before any long work."""
    labelled, name, method = material.labelled, material.name, options.method
    multilabel = labelled.multilabel if options.multilabel is None else options.multilabel
    if material.named:
        _check_for_names(options)
    elif material.keywords and multilabel and method.as_search:
        method = method.as_search
        if options.encoder:
            raise InputError("a search for keywords has no use for an encoder; leave it out")
    else:
        advice.check_classes(labelled, name)
    if not multilabel:
        labelled = _with_one_label(labelled, name)
    labelled = labelled.take(background.shuffled(labelled))
    unlabelled = material.unlabelled.take(background.shuffled(material.unlabelled))
    if method.sets_aside and not method.searches:
        unlabelled = _within_bounds(unlabelled, material.answers)
    in_use = set(labelled.classes)  # A class may have gone with the stray labels.
    classes = tuple(label for label in material.classes or labelled.classes if str(label) in in_use)
    notes: list[str] = []
    source_vectors = _choose_vectors(options.source_vectors, labelled, "source", method)
    for_names = None
    if material.named and source_vectors:
        for_names, source_vectors = _vectors_for_names(source_vectors, options, notes), None
        check_names(material.labelled, for_names)
    lists = _word_lists(
        replace(material, labelled=labelled, unlabelled=unlabelled), method, for_names
    )
    task = Task(
        labelled=labelled,
        dictionary=lists.dictionary,
        unlabelled=unlabelled,
        classes=tuple(str(label) for label in classes),
        multilabel=multilabel,
        source_vectors=for_names,
        seed=options.seed,
        named=material.named,
    )
    return Plan(
        task,
        method,
        classes,
        answers=settled(material.answers, classes, multilabel) if material.answers else None,
        encoder=_load_encoder(options.encoder, method) if options.encoder else None,
        source_vectors=source_vectors,
        target_vectors=_choose_vectors(options.target_vectors, unlabelled, "target", method),
        word_lists=lists.titles,
        notes=lists.notes + notes,
    )


def _with_one_label(labelled: Corpus, name: str) -> Corpus:
    """The documents that have a label, each with one.

    Of several, a document keeps the first that also stands alone somewhere, so that a stray
    remark such as "unsure" does not become a class.
    """
    labelled = labelled.take([len(labels) > 0 for labels in labelled.labels])
    several = [" + ".join(labels) for labels in labelled.labels if len(labels) > 1]
    if not several:
        return labelled
    advice.warn(
        f"{name}: the model gives each document one label, so those with several "
        f"({len(several):,}) were cut down to one: {advice.some(several)}; if documents can have "
        "several, give --multi-label (in Python, multilabel=True)"
    )
    alone = {labels[0] for labels in labelled.labels if len(labels) == 1}
    kept = []
    for labels in labelled.labels:
        usual = [label for label in labels if label in alone]
        kept.append((usual[0] if usual else labels[0],))
    labelled = labelled.with_labels(kept)
    advice.check_classes(labelled, name)
    return labelled


def _within_bounds(shuffled: Corpus, answers: Corpus | None) -> Corpus:
    """The first documents, up to about :data:`MOST_TEXT` words, and any that have an answer."""
    if sum(len(text) for text in shuffled.texts) <= MOST_TEXT:
        return shuffled
    measured = background.sample(shuffled, background.SAMPLE)
    words_a_document = sum(len(words) for words in measured.tokens) / len(measured)
    size = int(MOST_TEXT / max(words_a_document, 1))

    def start(text: str) -> str:  # A spreadsheet joins lines, and cuts long cells.
        return "".join(text[:200].split())[:100]

    answered = {start(text) for text in answers.texts} if answers else set()
    return shuffled.take([i < size or start(t) in answered for i, t in enumerate(shuffled.texts)])


def _check_for_names(options: Options) -> None:
    if not options.method.uses_names:
        raise InputError(f"{options.method.name} cannot learn from names; use the default method")
    if options.encoder:
        raise InputError(
            "an encoder needs labelled text, and cannot learn from names; leave it out"
        )
    if options.multilabel:
        raise InputError(
            "names give each document one class; for several or none, give --keywords or "
            "--labelled in their place"
        )


def _vectors_for_names(choice: word_vectors.Choice, options: Options, notes: list[str]) -> Vectors:
    most = max(options.max_words, _WORDS_FOR_NAMES)
    vectors = choice.obtain(most, notes.append, options.seed, options.encoding)
    if vectors is None:
        raise InputError(
            "class names are understood through the English model, which is not in use; write them "
            "in English and leave it on, or give --keywords or --labelled in their place"
        )
    return vectors


def _word_lists(
    material: Material, method: Method, vectors: Vectors | None
) -> word_lists.WordLists:
    """All the lists as one. The words of ``vectors`` help to tell which way a list runs."""
    labelled, text = material.labelled, material.unlabelled
    words = vocabulary(labelled.tokens)
    if not words:
        raise InputError(f"{material.name}: has no words; check which column holds the text")
    if material.keywords and not material.word_lists and not material.public:
        same = Dictionary.from_pairs((word, word) for each in labelled.tokens for word in each)
        return word_lists.WordLists(same, [], [])
    source_words = vectors.words if vectors else words
    lists = word_lists.read_own(material.word_lists, labelled.language, source_words, text)
    if material.public and method.uses_dictionary:
        lists = word_lists.with_public(lists, material.tag, labelled.language, text)
    if not lists.titles and method.uses_dictionary and not method.uses_spelling:
        raise InputError(f"{method.name} cannot do without a word list; use the default method")
    return lists


def _load_encoder(name: str | Path, method: Method) -> SentenceEncoder:
    if method.fit_with_encoder is None:
        raise InputError(f"{method.name} does not work with an encoder; use the default method")
    if Path(name).is_dir():
        name = Path(name).resolve()  # The model will be used from other folders.
    encoder = SentenceEncoder(str(name))
    encoder.load()
    return encoder


def _choose_vectors(
    asked: Any, text: Corpus, side: str, method: Method
) -> word_vectors.Choice | None:
    """Where a side's vectors will come from, or None if the method does not read them."""
    choice = word_vectors.settle(asked, text, side, method.needs_vectors)
    if method.needs_vectors or (side == "source" and method.uses_source_vectors):
        return choice
    if asked in ("auto", "none", None):
        return None
    if side == "target" and method.uses_target_vectors:
        return choice
    advice.warn(f"{method.name} does not use {side} vectors, so they were not read")
    return None
