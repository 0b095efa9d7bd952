"""The first step of training: refuse what no method could learn from, and plan the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary, joined
from cltc_lib.errors import InputError
from cltc_lib.model import advice, background, word_vectors
from cltc_lib.model.answers import settled
from cltc_lib.model.trained import Label
from cltc_lib.readers.dictionaries import check_direction
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.methods import Method
from cltc_lib.transfer.task import Task

MOST_TEXT = 6_000_000
"""Adaptive learns from a sample of about so many unlabelled words at most, which bounds memory."""


@dataclass(frozen=True)
class Material:
    """What a user gives to learn from. The order of the documents has no effect."""

    labelled: Corpus
    word_lists: Mapping[str, Dictionary]
    """By name. With none, the labelled text is keywords in the target language."""
    unlabelled: Corpus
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
    """What will be fitted. The task has no vectors yet, as they may be slow to get."""

    task: Task
    method: Method
    classes: tuple[Label, ...]
    answers: Corpus | None
    """Spelt as the classes are."""
    encoder: SentenceEncoder | None
    source_vectors: word_vectors.Choice | None
    """None if the method reads none, and so for the target."""
    target_vectors: word_vectors.Choice | None


def check(material: Material, options: Options) -> Plan:
    """The plan for this material. Whatever cannot work is refused here, before any long work."""
    labelled, name, method = material.labelled, material.name, options.method
    multilabel = labelled.multilabel if options.multilabel is None else options.multilabel
    if material.keywords and multilabel and method.as_search:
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
    task = Task(
        labelled=labelled,
        dictionary=_one_dictionary(material.word_lists, labelled, unlabelled, name),
        unlabelled=unlabelled,
        classes=tuple(str(label) for label in classes),
        multilabel=multilabel,
        seed=options.seed,
    )
    return Plan(
        task,
        method,
        classes,
        answers=settled(material.answers, classes, multilabel) if material.answers else None,
        encoder=_load_encoder(options.encoder, method) if options.encoder else None,
        source_vectors=_choose_vectors(options.source_vectors, labelled, "source", method),
        target_vectors=_choose_vectors(options.target_vectors, unlabelled, "target", method),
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


def _one_dictionary(
    lists: Mapping[str, Dictionary], labelled: Corpus, unlabelled: Corpus, name: str
) -> Dictionary:
    """The word lists joined, once each is known to run from the source to the target."""
    source_words, target_words = vocabulary(labelled.tokens), vocabulary(unlabelled.tokens)
    if not source_words:
        raise InputError(f"{name}: has no words; check which column holds the text")
    if not lists:
        return Dictionary.from_pairs((word, word) for words in labelled.tokens for word in words)
    for title, dictionary in lists.items():
        check_direction(dictionary, source_words, target_words, title)
    return joined(lists.values())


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
