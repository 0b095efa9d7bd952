"""Choosing the text to learn from: no copies, no shared wording and no other language.

Whatever makes documents alike can be mistaken for a class, and these three do so most strongly.
"""

from dataclasses import dataclass

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.wording import Wording, document_keys, find_wording, word_keys
from cltc_lib.transfer.languages import NO_RIVALS, Language, Languages
from cltc_lib.transfer.personal import address_words
from cltc_lib.transfer.task import Task


@dataclass(frozen=True, eq=False)
class Screened:
    """The ``text`` that was kept, what tells the rest from it, and how much of each there was."""

    text: Corpus
    wording: Wording | None
    languages: Languages
    copies: int
    """Documents that repeat another, or that hold nothing but shared wording."""
    shortened: int
    """Distinct documents from which shared wording was taken."""
    in_source: int
    in_others: int


def screen(task: Task, settings: Settings = DEFAULTS) -> Screened:
    """Set aside what would mislead self-training. The order of the documents has no effect."""
    written = task.unlabelled.with_labels()
    size = sum(len(words) > 0 for words in written.tokens)
    text = without_copies(written) if settings.templates else written.distinct()
    wording, shortened = None, 0
    if settings.wording:
        found = find_wording(text.tokens, settings.run, settings.sharers)
        if len(found.runs):
            wording, left = found, found.removed(text.tokens)
            shortened = sum(len(a) < len(b) for a, b in zip(left, text.tokens, strict=True))
            text = without_copies(text.with_tokens(left))
    languages = task.languages_of(text) if settings.languages else NO_RIVALS
    language = languages.of(text.tokens)
    return Screened(
        text=text.take(language == Language.TARGET),
        wording=wording,
        languages=languages,
        copies=size - len(text),
        shortened=shortened,
        in_source=int(np.sum(language == Language.SOURCE)),
        in_others=int(np.sum(language == Language.OTHER)),
    )


def without_copies(corpus: Corpus) -> Corpus:
    """One of each set of documents that have the same words, numbers and handles aside.

    They come in an order that is as good as random, so any head of them is a fair sample.

    >>> without_copies(Corpus(["Paid 20 to @ana", "paid 35 to @li_wei", "!"])).texts
    ['Paid 20 to @ana']
    """
    keys = document_keys(corpus.tokens).tolist()
    chosen: dict[int, int] = {}
    for row, (key, text) in enumerate(zip(keys, corpus.texts, strict=True)):
        words = corpus.tokens[row]
        if handles := set(address_words(text, corpus.language)):
            key = int(word_keys([word for word in words if word not in handles]).sum())
        # Which of the copies stays must not depend on their places.
        if words and (key not in chosen or text < corpus.texts[chosen[key]]):
            chosen[key] = row
    return corpus.take([chosen[key] for key in sorted(chosen)])
