"""From a user's data to a model: check the inputs, find vectors, fit, and say what was done."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary, joined
from cltc_lib.errors import InputError
from cltc_lib.model import advice, background, word_vectors
from cltc_lib.model.answers import settled
from cltc_lib.model.correction import fingerprint
from cltc_lib.model.learning import corrected
from cltc_lib.model.trained import Background, Model
from cltc_lib.readers.dictionaries import check_direction
from cltc_lib.text import VERSION
from cltc_lib.transfer.adaptive import fit_adaptive
from cltc_lib.transfer.adaptive.method import SourceVectors
from cltc_lib.transfer.encoder import fit_partnered
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.methods import Method
from cltc_lib.transfer.scorer import Scorer
from cltc_lib.transfer.task import Task


def make_task(
    labelled: Corpus,
    dictionaries: Mapping[Any, Dictionary],
    unlabelled: Corpus,
    *,
    seed: int = 0,
    multilabel: bool = False,
    name: object = "the labelled text",
) -> Task:
    """A task without vectors. What no method could learn from is refused, under its name.

    ``dictionaries`` holds the word lists to join, by name; ``name`` is that of the labelled text.
    The task is multi-label if any document has several labels; if not, those with none are dropped.
    """
    advice.check_classes(labelled, name)
    multilabel = multilabel or any(len(labels) > 1 for labels in labelled.labels)
    if not multilabel:
        labelled = labelled.take(np.array([bool(labels) for labels in labelled.labels]))
    source, target = (vocabulary(text.tokens) for text in (labelled, unlabelled))
    if not source:
        raise InputError(f"{name}: has no words; check which column holds the text")
    for title, each in dictionaries.items():
        check_direction(each, source, target, title)
    dictionary = joined(dictionaries.values())
    return Task(labelled, dictionary, unlabelled, labelled.classes, multilabel, seed=seed)


def train(
    task: Task,
    method: Method,
    *,
    source_vectors: Any,
    target_vectors: Any,
    max_words: int,
    answers: Corpus | None = None,
    encoder: str | Path | None = None,
    encoding: str = "utf-8",
    say: Callable[[str], None] = lambda _: None,
) -> Model:
    """Fit the method. The lines of the model's report go to ``say`` before the long work starts.

    ``answers`` are a speaker's, as typed; ``encoder`` is a sentence encoder's name or folder.
    """
    report: list[str] = []

    def note(*lines: str) -> None:
        report.extend(lines)
        say("\n".join(lines))

    answers = answers and settled(answers, task.classes, task.multilabel)
    partner = _encoder(encoder, method) if encoder else None
    choices = [
        _choice(source_vectors, task.labelled, "source", method),
        _choice(target_vectors, task.unlabelled, "target", method),
    ]
    kind = "multi-label" if task.multilabel else "one label a document"
    note(
        f"Method: {method.name}; {len(task.classes):,} classes, {kind}.",
        f"Documents: {len(task.labelled):,} labelled, {len(task.unlabelled):,} unlabelled.",
    )
    seen = background.gather(task)
    if answers:
        _check_language(answers, task.unlabelled, seen)
        note(f"Answers: {len(answers):,} documents that a speaker labelled.")
    if partner:
        note(f"Encoder: to predict, the model needs {partner.name} and the extra `encoder`.")
    advice.check_sizes(task, method)
    if method.uses_dictionary:
        note(advice.coverage(task))
        if seen.chance is not None:
            verdict = "does not clearly agree" if seen.chance > background.DOUBTED else "agrees"
            note(f"Word list: it {verdict} with itself on the unlabelled text.")
    if not any(choices):
        note(f"Vectors: {method.name} uses none.")
    source, target = (
        choice.obtain(max_words, note, task.seed, encoding) if choice else None
        for choice in choices
    )
    task = replace(task, source_vectors=source, target_vectors=target)
    if method.uses_dictionary:
        note(*advice.unusable_pairs(task, method))
    if source and target:
        note(advice.pairs_with_vectors(task.dictionary, source, target))
    model = fit(task, method, answers, partner, source)
    return replace(model, report=tuple(report), background=seen)


def fit(
    task: Task,
    method: Method,
    answers: Corpus | None = None,
    encoder: SentenceEncoder | None = None,
    vectors: SourceVectors = "auto",
) -> Model:
    """The learning alone, with no advice. ``answers`` are spelt as the classes are, or ``none``.

    Adaptive holds them fixed while it self-trains, and any method's scores are then corrected.
    """
    answers = answers and _as_in(task.unlabelled, answers)
    held = None if task.multilabel else answers or None
    scorer: Scorer
    head = None
    if encoder:
        both = fit_partnered(task, encoder, answers=held, vectors=vectors)
        scorer, head = both.table, both.head
    elif method.name == "Adaptive":
        scorer = fit_adaptive(task, answers=held, vectors=vectors)
    else:
        scorer = method.fit(task)
    model = Model(
        method=method.name,
        language=task.unlabelled.language,
        source_language=task.labelled.language,
        classes=task.classes,
        multilabel=task.multilabel,
        shares=task.truth.mean(axis=0),
        scorer=scorer,
        report=(),
        tokeniser=VERSION,
        head=head,
    )
    return corrected(model, answers, task.unlabelled, task.seed) if answers else model


def _as_in(unlabelled: Corpus, answers: Corpus) -> Corpus:
    """The answers, with their texts as they were before a spreadsheet joined their lines."""
    if set(answers.texts) <= set(unlabelled.texts):
        return answers
    texts = dict(zip(map(fingerprint, unlabelled.tokens), unlabelled.texts, strict=True))
    found = map(texts.get, map(fingerprint, answers.tokens), answers.texts)
    return replace(answers, texts=list(found)).with_tokens(answers.tokens)


def _check_language(answers: Corpus, unlabelled: Corpus, seen: Background) -> None:
    """Refuse a sheet that was made for another language's model."""
    odd = background.foreign(answers.tokens, seen.trigrams, seen.familiar)
    if not odd.any():
        return
    present = set(map(fingerprint, unlabelled.tokens))
    odd &= [fingerprint(words) not in present for words in answers.tokens]
    if odd.any():
        rows = advice.some([answers.ids[i] for i in np.flatnonzero(odd).tolist()], 3)
        message = (
            f"{rows}: not in the language of the unlabelled text, so perhaps from a sheet for "
            "another model; leave such rows out or, if they belong, add them to that text"
        )
        if odd.sum() > max(2, len(odd) / 2):
            raise InputError(message)
        advice.warn(message)


def _encoder(name: str | Path, method: Method) -> SentenceEncoder:
    if method.name != "Adaptive":
        raise InputError(f"only Adaptive works with an encoder; {method.name} does not")
    encoder = SentenceEncoder(str(Path(name).resolve() if Path(name).is_dir() else name))
    encoder.load()
    return encoder


def _choice(asked: Any, text: Corpus, side: str, method: Method) -> word_vectors.Choice | None:
    """Where a side's vectors will come from, or None if the method does not read them."""
    choice = word_vectors.settle(asked, text, side, method.needs_vectors)
    if method.needs_vectors or (side == "source" and method.uses_source_vectors):
        return choice
    if asked not in ("auto", "none", None):
        advice.warn(f"{method.name} does not use {side} vectors, so they were not read")
    return None
