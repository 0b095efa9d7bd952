"""The second step of training: say what will be learnt from, and what is likely to hurt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.errors import InputError
from cltc_lib.model import advice, background, list_check
from cltc_lib.model.checking import Material, Plan
from cltc_lib.model.trained import Background, Model, fingerprint
from cltc_lib.transfer.adaptive.screening import Screened, screen
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings, for_search
from cltc_lib.transfer.languages import Language, strangers
from cltc_lib.transfer.methods import Method
from cltc_lib.transfer.task import Task

_NAMES_SHOWN = 20
_VERDICTS = {
    list_check.AGREES: "it agrees with the unlabelled text",
    list_check.DOUBTED: "it is doubted, as it fits the unlabelled text far worse than a right one",
    list_check.CANNOT_TELL: "the text is too little to tell whether it is right",
}


@dataclass(frozen=True)
class Account:
    """What training tells the user. Its ``lines`` are kept with the model, as its report."""

    say: Callable[[str], None]
    """Tells a line without keeping it."""
    lines: list[str] = field(default_factory=list)

    def note(self, line: str) -> None:
        """Tell a line, and keep it."""
        self.lines.append(line)
        self.say(line)


def describe(plan: Plan, material: Material, account: Account) -> Background:
    """Describe the texts, the answers and the word list. The result is what they show."""
    task, method = plan.task, plan.method
    kind = "multi-label" if task.multilabel else "one label a document"
    account.note(f"Method: {method.name}; {len(task.classes):,} classes, {kind}.")
    size, read = len(material.unlabelled), len(task.unlabelled)
    sampled = f", of which a sample of {read:,} is enough" if read < size else ""
    labelled = "none" if task.named else f"{len(task.labelled):,}"
    account.note(f"Documents: {labelled} labelled, {size:,} unlabelled{sampled}.")
    if task.named:
        account.note(f"Classes, by name alone: {advice.some(task.classes, _NAMES_SHOWN)}.")
    if method.searches:
        account.note(
            "Keywords: a document gets each class that it holds a keyword of, and may get none."
        )
    elif material.keywords and not task.multilabel:
        account.say(
            "Every document will get one class. To allow several or none, give --multi-label."
        )
    screened = screen(task, _screening_of(method))
    if len(task.unlabelled):
        for line in _set_aside(screened, method.sets_aside):
            account.note(line)
    seen = background.gather(task, material.keywords, screened)
    if plan.answers:
        _describe_answers(plan.answers, task, account)
    if plan.encoder:
        account.note(
            f"Encoder: to predict, the model needs {plan.encoder.name} and the extra `encoder`."
        )
    for line in plan.notes:
        account.note(line)
    if not method.searches:  # One keyword can be enough, and most documents may rightly hold none.
        if not material.keywords and not material.named:
            advice.check_class_sizes(task)
        advice.check_unlabelled_size(task, method)
        if method.uses_dictionary:
            account.note(
                advice.coverage(task, method, screened.text if method.sets_aside else None)
            )
    if method.uses_dictionary and plan.word_lists:
        seen = background.checked(seen, screened.text, task.seed)
        account.note(f"Word list: {_VERDICTS[seen.verdict]}.")
        if seen.verdict == list_check.DOUBTED:
            advice.warn(
                f"{', '.join(plan.word_lists)}: the word list is in doubt; check that its rows "
                "have not slipped, and that it is for this language"
            )
    return seen


def describe_pairs(plan: Plan, material: Material, seen: Background, account: Account) -> None:
    """Say which pairs the method can use, which depends on the vectors that the task now has."""
    task, method = plan.task, plan.method
    lines = []
    if method.searches:
        _warn_of_untranslated(task)
    elif method.uses_dictionary:
        if plan.word_lists:
            lines += advice.unusable_pairs(task, method)
        if plan.word_lists or not material.keywords:
            lines += advice.for_a_speaker(seen, task.distinct_text)
    source, target = task.source_vectors, task.target_vectors
    if source and target and method.needs_vectors:
        lines.append(advice.pairs_with_vectors(task.dictionary, source, target))
    for line in lines:
        account.note(line)


def describe_vectors(plan: Plan, model: Model, account: Account) -> None:
    """Say what became of target vectors that the method could have done without."""
    if not plan.method.uses_target_vectors or not plan.task.target_vectors:
        return
    if getattr(model.scorer, "uses_vectors", False):
        account.note("The target vectors were used: they predict the listed words' weights.")
    else:
        account.note(
            "The target vectors were set aside: they predict the listed words' weights too poorly, "
            "and would do harm. It takes vectors from a million words or two, and a few hundred "
            "listed words."
        )


def _describe_answers(answers: Corpus, task: Task, account: Account) -> None:
    account.note(f"Answers: {len(answers):,} documents that a speaker labelled.")
    unmatched = _unmatched(answers, task)
    if unmatched:
        account.note(f"Answers that match no unlabelled document: {len(unmatched):,}.")
        # The report is passed on with the model, so the user's paths stay out of it.
        account.say(f"They serve only as further examples: {advice.some(unmatched, 3)}.")


def _screening_of(method: Method) -> Settings:
    """How the method screens its text. For one that does not, it is only described."""
    return DEFAULTS if method.sets_aside and not method.searches else for_search()


def _set_aside(screened: Screened, sets_aside: bool) -> list[str]:
    """Count the unlabelled documents that are in other languages, copies, or share wording."""
    heading = "Set aside from the unlabelled text" if sets_aside else "In the unlabelled text"
    lines = [
        f"{heading}: {screened.in_source:,} in the source language, "
        f"{screened.in_others:,} in other languages, and {screened.copies:,} copies."
    ]
    if screened.shortened:
        lines.append(
            f"Shared wording, such as a footer or a template, was taken out of "
            f"{screened.shortened:,} documents, and will be ignored in prediction too."
        )
    return lines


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
