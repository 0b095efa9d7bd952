"""What to put before a speaker: documents to label, and words to translate."""

import secrets
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.errors import InputError
from cltc_lib.linalg import unit_rows
from cltc_lib.model.background import FUNCTION_WORDS, SAMPLE, find_themes, sample, shuffled
from cltc_lib.model.learning import company
from cltc_lib.model.trained import Background, Model, fingerprint, probabilities
from cltc_lib.suggest import example, names, needs_translator, suggest

SAMPLES = 997
"""How many different random samples a file has: few enough that a sheet can be recognised as one
of them, and a prime, so that round seeds such as 1000 and 2000 give different ones."""

_COMMON_WORDS = 4000  # A rarer target word is not worth a speaker's time.
_CLOSE = 0.2  # A word that keeps less company with every label is said to point to none.


def cover(likeness: np.ndarray, doubt: np.ndarray, covered: np.ndarray, n: int) -> list[int]:
    """``n`` documents, one by one: each is the best stand-in for the doubt not yet covered.

    ``likeness`` is documents × documents, from 0 to 1, and ``covered`` holds each document's
    likeness to the nearest one that is answered already.
    """
    chosen: list[int] = []
    for _ in range(min(n, len(doubt))):
        gain = np.sqrt(doubt) * (np.maximum(likeness - covered, 0) @ doubt)
        gain[chosen] = -1
        best = int(gain.argmax())
        chosen.append(best)
        covered = np.maximum(covered, likeness[best])
    return chosen


def ask(
    model: Model, corpus: Corpus, n: int, *, random: bool = False, seed: int | None = None
) -> list[int]:
    """The positions of up to ``n`` documents that have words and no answer yet.

    They are those most worth a label, best first, and no two are the same text; or else a
    ``random`` sample in random order, so that any head of it is one too. With no ``seed``, each
    sample is a new one, and the chosen documents are those of seed 0.
    """
    if random:
        seed = secrets.randbelow(SAMPLES) if seed is None else seed % SAMPLES
        return _draw(model, corpus, n, seed, distinct=False)[0]
    seed = seed or 0
    candidates, answered = _draw(model, corpus, max(SAMPLE, n), seed, distinct=True)
    if not candidates:
        return candidates
    pool = corpus if len(corpus) <= SAMPLE else corpus.take(candidates)
    themes = find_themes(model.read(pool), seed)
    drawn = model.read(corpus.take(candidates + answered))
    places = unit_rows(themes.of(drawn.tokens)).astype(np.float32)
    split = len(candidates)
    # The square of the cosine lets only close documents stand in for each other.
    likeness = np.maximum(places[:split] @ places.T, 0) ** 2
    covered = likeness[:, split:].max(axis=1, initial=0)
    doubts = doubt(model, drawn)[:split].astype(np.float32)
    return [candidates[i] for i in cover(likeness[:, :split], doubts, covered, n)]


def sheet(corpus: Corpus, rows: list[int]) -> list[tuple[str, str, str]]:
    """The id or number, the text and an empty label of each of these documents."""
    return [(corpus.ids[i] if corpus.ids else str(i + 1), corpus.texts[i], "") for i in rows]


def _draw(
    model: Model, corpus: Corpus, size: int, seed: int, distinct: bool
) -> tuple[list[int], list[int]]:
    """Up to ``size`` unanswered documents at random, and the answered ones met on the way."""
    order = shuffled(corpus, seed)
    unanswered: list[int] = []
    answered: list[int] = []
    seen: set[str] = set()
    for start in range(0, len(order), SAMPLE):  # A large file is read only as far as need be.
        rows = order[start : start + SAMPLE]
        batch = model.read(corpus.take(rows))
        for row, words, has_answer in zip(rows, batch.tokens, model.has_answer(batch), strict=True):
            key = fingerprint(words)
            if not words or (distinct and key in seen):
                continue
            seen.add(key)
            if has_answer:
                answered.append(row)
            else:
                unanswered.append(row)
        if len(unanswered) >= size:
            break
    return unanswered[:size], answered


def doubt(model: Model, corpus: Corpus) -> np.ndarray:
    """One less the margin of each document's closest decision, and never quite zero."""
    chances = np.sort(probabilities(model.scores(corpus), model.multilabel), axis=1)
    if model.multilabel:
        return 1.001 - abs(2 * chances - 1).min(axis=1)
    return 1.001 - (chances[:, -1] - chances[:, -2])


class NextWord(NamedTuple):
    """A row of a word list, with one of its two words left for the speaker to fill in."""

    word: str
    """The source word."""
    translation: str
    """The target word."""
    label: str
    """The class that it points to, if any."""
    example: str
    """A few words around one use of it."""


def next_words(
    model: Model, text: Corpus, n: int, labelled: Corpus | None = None, skip: tuple[str, ...] = ()
) -> list[NextWord]:
    """Up to ``n`` rows, in which the two directions take turns.

    The source words are first the :func:`~cltc_lib.suggest.gaps` of the word list, and then the
    best that no word of ``text`` stands for. The target words are those that go with a class
    although the list lacks them. Names are left out. ``labelled`` supplies source words' examples.
    """
    if model.background is None:
        raise InputError("this model is too old to suggest words; train it again")
    text = model.read(sample(text, SAMPLE))
    written = vocabulary(text.tokens)
    meanings = {}
    for word in written[:_COMMON_WORDS]:
        translations = model.translations(word)
        if translations:
            meanings[word] = translations[0]

    seen = model.background
    # A likeness of spelling may be chance, so it does not close a gap.
    reached = {*written, *meanings.values()}.difference(seen.wanted[: seen.gaps]).union(skip)
    source_words = _source_words(seen, reached, labelled)
    needless = names(text).union(skip, seen.listed)
    needless.update(written[:FUNCTION_WORDS], written[_COMMON_WORDS:])
    if model.multilabel:
        target_words = _in_labelled_documents(model, text, needless)
    else:
        target_words = _target_words(model, text, n, needless.union(meanings))

    by_turns = chain.from_iterable(zip_longest(source_words, target_words))
    return list(islice((row for row in by_turns if row is not None), n))


def _source_words(seen: Background, skip: set[str], labelled: Corpus | None) -> Iterator[NextWord]:
    for word, label in zip(seen.wanted, seen.wanted_for, strict=True):
        if word not in skip:
            use = example(labelled, word, label) if labelled else ""
            yield NextWord(word=word, translation="", label=label, example=use)


def _target_words(model: Model, text: Corpus, n: int, skip: set[str]) -> Iterator[NextWord]:
    labels = [tuple(str(label) for label in each.labels) for each in model.predict(text)]
    guessed = text.with_labels(labels)
    if len(guessed.classes) > 1:
        for each in suggest(guessed, n, skip):
            yield NextWord(word="", translation=each.word, label=each.label, example=each.example)


def _in_labelled_documents(model: Model, text: Corpus, skip: set[str]) -> Iterator[NextWord]:
    """The words that are commonest in the documents that probably have some label.

    One word can give a label, so even a word that is linked by its spelling is worth checking.
    """
    words = [
        word for word in vocabulary(text.tokens) if word not in skip and needs_translator(word)
    ]
    if not words:
        return
    counts = count(text.tokens, words)
    chances = probabilities(model.scores(text), multilabel=True)
    uses = (counts > 0).T @ np.minimum(chances.sum(axis=1), 1)
    closeness = company(counts, chances)
    for j in np.argsort(-uses, kind="stable").tolist():
        closest = closeness[j].argmax()
        label = str(model.classes[closest]) if closeness[j, closest] > _CLOSE else ""
        yield NextWord(word="", translation=words[j], label=label, example=example(text, words[j]))
