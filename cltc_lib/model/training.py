"""From a user's data to a model: check the inputs, find vectors, fit, and say what was done."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary, joined
from cltc_lib.errors import InputError
from cltc_lib.model import advice, background, list_check, word_vectors
from cltc_lib.model.answers import settled
from cltc_lib.model.learning import TAUGHT, UNTAUGHT, corrected
from cltc_lib.model.trained import Label, Model, fingerprint, probabilities
from cltc_lib.readers.dictionaries import check_direction
from cltc_lib.transfer.adaptive.keywords import SearchScorer
from cltc_lib.transfer.adaptive.method import fit_adaptive, fit_keywords
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.languages import Language, strangers
from cltc_lib.transfer.methods import Method
from cltc_lib.transfer.task import Task

_VERDICTS = {
    list_check.AGREES: "it agrees with the unlabelled text",
    list_check.DOUBTED: "it is doubted, as it fits the unlabelled text far worse than a right one",
    list_check.CANNOT_TELL: "the text is too little to tell whether it is right",
}


def train(
    labelled: Corpus,
    dictionary: Mapping[str, Dictionary],
    unlabelled: Corpus,
    *,
    method: Method,
    keywords: bool = False,
    answers: Corpus | None = None,
    classes: Sequence[Label] | None = None,
    multilabel: bool | None = None,
    source_vectors: Any = "auto",
    target_vectors: Any = "auto",
    max_words: int = 20_000,
    encoder: str | Path | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    name: str = "the labelled text",
    say: Callable[[str], None] = lambda _: None,
) -> Model:
    """Train a model. What no method could learn from is refused, under its name.

    The order of the documents in their files has no effect.

    :param dictionary: The word lists to join, by name. With none, the labelled text is keywords
        in the target language, and each stands for itself.
    :param keywords: Whether each labelled document is only a keyword or phrase. With Adaptive, a
        ``multilabel`` model is then a search for them.
    :param answers: A speaker's answers, as typed.
    :param classes: The classes in their order and with their types, if they are not simply the
        sorted labels. A document's label is the ``str`` of its class.
    :param multilabel: Whether a document may have any number of labels. By default the labelled
        text decides: see :attr:`~cltc_lib.corpus.Corpus.multilabel`.
    :param source_vectors: Any choice that :func:`.word_vectors.settle` takes, and so for the
        target. ``max_words`` of them are read, from a file in this ``encoding``.
    :param encoder: A sentence encoder's name or folder.
    :param name: That of the labelled text, for messages.
    :param say: Is told the lines of the model's report, before the long work starts.
    """
    report: list[str] = []

    def note(line: str) -> None:
        report.append(line)
        say(line)

    if multilabel is None:
        multilabel = labelled.multilabel
    searches = keywords and multilabel and method.fit is fit_adaptive
    if searches:
        if encoder:
            raise InputError("a search for keywords has no use for an encoder; leave it out")
        method = Method(method.name, fit_keywords, uses_phrases=True, tempered=True)
    else:
        advice.check_classes(labelled, name)
    if not multilabel:
        labelled = _with_one_label(labelled, name)
    labelled = labelled.take(background.shuffled(labelled))
    unlabelled = unlabelled.take(background.shuffled(unlabelled))
    in_use = set(labelled.classes)  # A class may have gone with the stray labels.
    classes = tuple(label for label in classes or labelled.classes if str(label) in in_use)
    task = Task(
        labelled=labelled,
        dictionary=_one_dictionary(dictionary, labelled, unlabelled, name),
        unlabelled=unlabelled,
        classes=tuple(str(label) for label in classes),
        multilabel=multilabel,
        seed=seed,
    )
    if answers:
        answers = settled(answers, classes, multilabel)
    partner = _load_encoder(encoder, method) if encoder else None
    source = _choose_vectors(source_vectors, labelled, "source", method)
    target = _choose_vectors(target_vectors, unlabelled, "target", method)

    kind = "multi-label" if multilabel else "one label a document"
    note(f"Method: {method.name}; {len(classes):,} classes, {kind}.")
    note(f"Documents: {len(labelled):,} labelled, {len(unlabelled):,} unlabelled.")
    if searches:
        note("Keywords: a document gets each class that it holds a keyword of, and may get none.")
    elif keywords and not multilabel:
        say("Every document will get one class. To allow several or none, give --multi-label.")
    sets_aside = method.fit in (fit_adaptive, fit_keywords)
    if len(unlabelled):
        note(_foreign_and_copies(task, sets_aside))
    seen = background.gather(task, keywords)
    if answers:
        note(f"Answers: {len(answers):,} documents that a speaker labelled.")
        unmatched = _unmatched(answers, task)
        if unmatched:
            note(f"Answers that match no unlabelled document: {len(unmatched):,}.")
            # The report is passed on with the model, so the user's paths stay out of it.
            say(f"They serve only as further examples: {advice.some(unmatched, 3)}.")
    if partner:
        note(f"Encoder: to predict, the model needs {partner.name} and the extra `encoder`.")
    if not searches:  # One keyword can be enough, and most documents may rightly hold none.
        advice.check_sizes(task, method)
    if method.uses_dictionary and not searches:
        note(advice.coverage(task, sets_aside))
    if method.uses_dictionary and dictionary:
        seen = background.checked(seen, task.distinct_text, seed)
        note(f"Word list: {_VERDICTS[seen.verdict]}.")
        if seen.verdict == list_check.DOUBTED:
            advice.warn(
                f"{', '.join(dictionary)}: the word list is in doubt; check that its rows have not "
                "slipped, and that it is for this language"
            )

    if source:
        task = replace(task, source_vectors=source.obtain(max_words, note, seed, encoding))
    if target:
        task = replace(task, target_vectors=target.obtain(max_words, note, seed, encoding))
    if not source and not target:
        note(f"Vectors: {method.name} uses none.")
    if searches:
        _warn_of_untranslated(task)
    elif method.uses_dictionary:
        for line in advice.unusable_pairs(task, method):
            note(line)
        if dictionary:
            for line in advice.for_a_speaker(seen, task.distinct_text):
                note(line)
    if task.source_vectors and task.target_vectors:
        note(advice.pairs_with_vectors(task.dictionary, task.source_vectors, task.target_vectors))

    model = fit(task, method, answers=answers, encoder=partner, vectors=task.source_vectors)
    if model.languages:  # The scorer holds them, and the file need not do so twice.
        seen = replace(seen, languages=None)
    learnt = model.classes[len(classes) :]
    return replace(model, classes=classes + learnt, report=tuple(report), background=seen)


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
    if isinstance(scorer, SearchScorer):  # Keywords say nothing of how common their classes are.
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


def _foreign_and_copies(task: Task, sets_aside: bool) -> str:
    """Count the unlabelled documents that are not in the target language, or repeat another."""
    distinct = task.distinct_text
    languages = task.languages.of(distinct.tokens)
    copies = sum(len(words) > 0 for words in task.unlabelled.tokens) - len(distinct)
    heading = "Set aside from the unlabelled text" if sets_aside else "In the unlabelled text"
    return (
        f"{heading}: {np.sum(languages == Language.SOURCE):,} in the source language, "
        f"{np.sum(languages == Language.OTHER):,} in other languages, and {copies:,} copies."
    )


def _warn_of_untranslated(task: Task) -> None:
    """Name the keywords for which a search can find only a word that is spelt alike."""
    entries, _ = task.dictionary.sides(task.labelled.language, task.unlabelled.language)
    translated = set(vocabulary(entries.tokens))
    keywords = zip(task.labelled.texts, task.labelled.tokens, strict=True)
    lacking = sorted({text for text, words in keywords if not translated.issuperset(words)})
    if lacking:
        advice.warn(
            f"keywords with no translation are found only by their spelling: "
            f"{advice.some(lacking, 12)}; add them to the word list"
        )


def _unmatched(answers: Corpus, task: Task) -> Sequence[str]:
    """Where the answers stand that match no document. A sheet in another language is refused."""
    unlabelled = task.unlabelled
    if not unlabelled:
        return []
    present = {fingerprint(words) for words in unlabelled.tokens}
    unmatched = answers.take([fingerprint(words) not in present for words in answers.tokens])
    if not unmatched:
        return []
    foreign = np.flatnonzero(_foreign(unmatched, task))
    if len(foreign):
        message = (
            f"{advice.some(unmatched.take(foreign).ids, 3)}: not in the language of the unlabelled "
            "text, so perhaps from a sheet for another model; leave such rows out or, if they "
            "belong, add them to that text"
        )
        if len(foreign) > max(2, len(answers) / 2):
            raise InputError(message)
        advice.warn(message)
    if len(unmatched) > len(answers) / 2:
        advice.warn(
            f"{len(unmatched):,} of the {len(answers):,} answers match no unlabelled document; "
            "check that the sheet was made from this text, and that saving has not changed its "
            "letters"
        )
    return unmatched.ids


def _foreign(answers: Corpus, task: Task) -> np.ndarray:
    """Which answers are in another language, even one that the unlabelled text does not hold."""
    is_known_rival = task.languages.of(answers.tokens) != Language.TARGET
    return is_known_rival | strangers(answers.tokens, task.distinct_text.tokens)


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
    if asked not in ("auto", "none", None):
        advice.warn(f"{method.name} does not use {side} vectors, so they were not read")
    return None
