"""From a user's data to a model, in three steps: check, describe, fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cltc_lib.corpus import Corpus
from cltc_lib.model.answers import settled
from cltc_lib.model.checking import Material, Options, Plan, check
from cltc_lib.model.describing import Account, describe, describe_pairs, describe_vectors
from cltc_lib.model.learning import TAUGHT, UNTAUGHT, corrected
from cltc_lib.model.origin import refuse_predictions
from cltc_lib.model.trained import Model, fingerprint, probabilities
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.methods import Method
from cltc_lib.transfer.task import Task


def train(
    material: Material, options: Options, say: Callable[[str], None] = lambda _: None
) -> Model:
    """Train a model. ``say`` is told the lines of its report, before the long work starts."""
    plan = check(material, options)

    account = Account(say)
    seen = describe(plan, material, account)
    plan = _with_vectors(plan, options, account)
    describe_pairs(plan, material, seen, account)

    task, vectors = plan.task, plan.task.source_vectors
    fit_with = partial(fit, task, plan.method, encoder=plan.encoder, vectors=vectors)
    if material.answers:
        refuse_predictions(
            material.answers,
            material.unlabelled,
            taught=lambda rows: fit_with(answers=settled(rows, plan.classes, task.multilabel)),
        )
    model = fit_with(answers=plan.answers)
    describe_vectors(plan, model, account)
    if model.languages:  # The scorer holds them, and the file need not do so twice.
        seen = replace(seen, languages=None)
    classes = plan.classes + model.classes[len(plan.classes) :]  # Answers may have taught `none`.
    return replace(model, classes=classes, report=tuple(account.lines), background=seen)


def fit(
    task: Task,
    method: Method,
    *,
    answers: Corpus | None = None,
    encoder: SentenceEncoder | None = None,
    vectors: Any = "auto",
) -> Model:
    """The learning alone, with no advice. ``answers`` are spelt as the classes are, or ``none``.

    Any method's scores are corrected by the answers, and some methods also learn from them.
    ``vectors`` goes to a method whose source vectors are optional.
    """
    if answers:
        answers = _as_written_in(task.unlabelled, answers).distinct()
    extras: dict[str, Any] = {}
    if method.uses_answers and answers and not task.multilabel:
        extras["answers"] = answers
    if method.uses_source_vectors:
        extras["vectors"] = vectors
    if encoder and method.fit_with_encoder:
        both = method.fit_with_encoder(task, encoder, **extras)
        scorer, head = both.table, both.head
    else:
        scorer, head = method.fit(task, **extras), None
    shares = task.truth.mean(axis=0)
    if method.searches:  # Keywords say nothing of how common their classes are.
        (shares,) = probabilities(scorer.scores([[]]), multilabel=True)
    model = Model(
        method=method.name,
        language=task.unlabelled.language,
        source_language=task.labelled.language,
        classes=task.classes,
        multilabel=task.multilabel,
        shares=shares,
        scorer=scorer,
        head=head,
    )
    if not answers:
        return model
    freedom = TAUGHT if "answers" in extras else UNTAUGHT
    temper = not method.tempered
    return corrected(
        model, answers, task.unlabelled, seed=task.seed, freedom=freedom, temper=temper
    )


def _with_vectors(plan: Plan, options: Options, account: Account) -> Plan:
    """The plan, with the vectors that it chose in its task."""
    choices = plan.source_vectors, plan.target_vectors
    if not any(choices) and not plan.task.source_vectors:
        account.note(f"Vectors: {plan.method.name} uses none.")
        return plan
    source, target = (
        choice.obtain(options.max_words, account.note, options.seed, options.encoding)
        if choice
        else None
        for choice in choices
    )
    source = source or plan.task.source_vectors
    return replace(plan, task=replace(plan.task, source_vectors=source, target_vectors=target))


def _as_written_in(unlabelled: Corpus, answers: Corpus) -> Corpus:
    """The answers, with their texts as they were before a spreadsheet joined their lines."""
    if set(answers.texts) <= set(unlabelled.texts):
        return answers
    originals = {
        fingerprint(words): text
        for words, text in zip(unlabelled.tokens, unlabelled.texts, strict=True)
    }
    texts = [
        originals.get(fingerprint(words), text)
        for words, text in zip(answers.tokens, answers.texts, strict=True)
    ]
    return replace(answers, texts=texts).with_tokens(answers.tokens)
