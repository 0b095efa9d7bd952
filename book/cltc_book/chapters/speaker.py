"""A simulated speaker: a benchmark's labels answer the questions, and a lexicon translates.

This is a module, and no part of chapters 13 and 14, because each worker process keeps its own
sessions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from cltc_lib.corpus import Corpus, Tokens, count, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.memo import shared
from cltc_lib.model import advice, background, training
from cltc_lib.model.learning import Freedom, corrected
from cltc_lib.model.questions import ask, next_words
from cltc_lib.model.trained import Model
from cltc_lib.transfer.methods import Method, find_method, supervised
from cltc_lib.transfer.scorer import LinearScorer
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

_ALONE = Freedom(by_content=6.0, overall=1.0)  # With no scores, the answers need more say.
_ALIGNMENT_ROUNDS = 8
_LEAST_ALIGNED = 0.3  # The expected times that a pair is aligned, for the speaker to know it.


class Round(NamedTuple):
    """What the speaker does before the model is trained again."""

    labels: int = 0
    words: int = 0
    random: bool = False
    advised: bool = False
    """Only the labels or only the words are done, whichever ``cltc train`` has advised."""


class Lexicon(NamedTuple):
    """The translations that the speaker gives, when asked for a source word or a target word."""

    of_source: Dictionary
    of_target: Dictionary

    def fill(self, sources: set[str], targets: set[str]) -> list[tuple[str, str]]:
        """The pairs for these words. A word that the speaker does not know gives none."""
        forwards = [pair for pair in self.of_source.pairs() if pair[0] in sources]
        return forwards + [pair for pair in self.of_target.pairs() if pair[1] in targets]


def aligned(source: Corpus, target: Corpus) -> Lexicon:
    """Each word's likeliest translation, from the same documents in two languages.

    >>> english = Corpus(["need water", "need food", "water please"])
    >>> creole = Corpus(["bezwen dlo", "bezwen manje", "dlo souple"])
    >>> aligned(english, creole).fill({"water"}, {"manje"})
    [('water', 'dlo'), ('food', 'manje')]
    """
    source_words, target_words = vocabulary(source.tokens), vocabulary(target.tokens)
    in_source = (count(source.tokens, source_words) > 0).astype(np.float32)
    in_target = (count(target.tokens, target_words) > 0).astype(np.float32)
    # A pair must hold in both directions, or a rare word would claim all of its neighbours.
    times = np.minimum(_alignments(in_source, in_target), _alignments(in_target, in_source).T)

    def dictionary(rows: np.ndarray, columns: np.ndarray) -> Dictionary:
        pairs = zip(rows.tolist(), columns.tolist(), strict=True)
        known = [(i, j) for i, j in pairs if times[i, j] >= _LEAST_ALIGNED]
        return Dictionary.from_pairs([(source_words[i], target_words[j]) for i, j in known])

    return Lexicon(
        of_source=dictionary(np.arange(len(source_words)), times.argmax(axis=1)),
        of_target=dictionary(times.argmax(axis=0), np.arange(len(target_words))),
    )


def _alignments(made: sparse.csr_array, given: sparse.csr_array) -> np.ndarray:
    """IBM Model 1: how often each word of ``made`` is expected to come from each of ``given``."""
    given = sparse.hstack([given, np.ones((given.shape[0], 1))], format="csr")  # The empty word.
    chances = np.ones((made.shape[1], given.shape[1]), np.float32)
    for _ in range(_ALIGNMENT_ROUNDS):
        shares = made.multiply(1 / np.maximum(given @ chances.T, 1e-12))
        times = chances * (shares.T @ given).toarray()
        chances = times / (times.sum(axis=0) + 0.5)  # The half keeps a rare word's chances low.
    return times[:, :-1]


@dataclass(frozen=True, eq=False)
class Stage:
    """Where a session stands after some rounds."""

    model: Model
    task: Task
    answered: list[int]
    """Positions among the askable documents."""
    asked_words: tuple[str, ...]

    @cached_property
    def informed(self) -> Model:
        """The model, with what it needs to suggest words."""
        return replace(self.model, background=background.gather(self.task))

    @property
    def words_come_first(self) -> bool:
        """The tool's advice. A gap that the speaker has failed to fill no longer counts."""
        seen = self.informed.background
        assert seen is not None
        gaps = set(seen.wanted[: seen.gaps]).difference(self.asked_words)
        return advice.words_come_first(len(gaps), self.task.distinct_text)


class Session:
    """Rounds with the speaker. Plans that begin alike share the training of their first rounds.

    ``askable`` holds the documents that the speaker can be asked about, with their true labels.
    ``alone``, the model learns from nothing but the answers.
    """

    def __init__(self, task: Task, askable: Corpus, lexicon: Lexicon, alone: bool = False) -> None:
        self.askable, self.lexicon, self.alone = askable, lexicon, alone
        start = Stage(self._train(task, answered=[]), task, answered=[], asked_words=())
        self._stages: dict[tuple[Round, ...], Stage] = {(): start}

    def after(self, rounds: Sequence[Round]) -> Stage:
        """The stage that these rounds lead to."""
        done: tuple[Round, ...] = ()
        for now in rounds:
            stage = self._stages[done]
            if now.advised:
                now = Round(words=now.words) if stage.words_come_first else Round(now.labels)
            done += (now,)
            if done not in self._stages:
                self._stages[done] = self._play(stage, now)
        return self._stages[done]

    def _play(self, stage: Stage, now: Round) -> Stage:
        """One round: the speaker labels and translates what the model asks, and it is retrained."""
        task, answered, asked_words = stage.task, stage.answered, stage.asked_words
        if now.labels:
            answered = answered + ask(
                stage.model, self.askable, now.labels, random=now.random, seed=task.seed
            )
        if now.words:
            sheet = next_words(stage.informed, task.unlabelled, now.words, skip=asked_words)
            asked_words += tuple(row.word or row.translation for row in sheet)
            new = self.lexicon.fill({row.word for row in sheet}, {row.translation for row in sheet})
            pairs = dict.fromkeys(task.dictionary.pairs() + new)
            task = replace(task, dictionary=Dictionary.from_pairs(pairs))
        return Stage(self._train(task, answered), task, answered, asked_words)

    def _train(self, task: Task, answered: list[int]) -> Model:
        answers = self.askable.take(answered)
        if not self.alone:
            return training.fit(task, find_method("Adaptive"), answers=answers)
        model = _knowing_nothing(task)
        if not answers:
            return model
        return corrected(model, answers, task.unlabelled, seed=task.seed, freedom=_ALONE)


def speaker(rounds: Sequence[Round], word_list: bool = True, alone: bool = False) -> Method:
    """The tool's model of one label a document after these rounds, as a method for ``compare``.

    The benchmark's dictionary is what the speaker knows. Without ``word_list`` the model starts
    with none of it; ``alone``, it learns only from answers.
    """
    return supervised(partial(_fit_rounds, rounds=tuple(rounds), word_list=word_list, alone=alone))


def _knowing_nothing(task: Task) -> Model:
    """A model to which every class is as likely as any other."""
    size = len(task.classes)
    even = np.full(size, 1 / size)
    return Model(
        method="",
        language=task.unlabelled.language,
        source_language=None,
        classes=task.classes,
        multilabel=False,
        shares=even,
        scorer=LinearScorer(words=(), weights=np.zeros((0, size)), bias=even),
    )


@dataclass(frozen=True)
class _Setting:
    """All that a session of ``compare`` starts from."""

    source: Corpus
    text: Corpus
    vectors: Vectors | None
    dictionary: Dictionary
    askable: Corpus
    seed: int
    word_list: bool
    alone: bool


@shared(3)  # One for each split of a benchmark.
def _session(setting: _Setting) -> Session:
    """The one session that the methods of an experiment share."""
    task = Task(
        labelled=setting.source,
        dictionary=setting.dictionary if setting.word_list else Dictionary.from_pairs([]),
        unlabelled=setting.text,
        classes=setting.source.classes,
        multilabel=False,
        source_vectors=setting.vectors,
        seed=setting.seed,
    )
    lexicon = Lexicon(setting.dictionary, setting.dictionary)
    return Session(task, setting.askable, lexicon, setting.alone)


@dataclass(frozen=True)
class _Scores:
    """A model's log-probabilities, in the columns of a benchmark that always has ``none``."""

    model: Model
    classes: tuple[str, ...]

    def scores(self, tokens: Tokens) -> np.ndarray:
        corpus = Corpus([""] * len(tokens), language=self.model.language, words=tokens)
        found = [each.probabilities for each in self.model.predict(corpus)]
        table = pd.DataFrame(found, columns=list(self.model.classes))
        return np.log(table.reindex(columns=list(self.classes), fill_value=0).to_numpy() + 1e-12)


def _fit_rounds(task: Task, rounds: tuple[Round, ...], word_list: bool, alone: bool) -> _Scores:
    assert task.native is not None
    setting = _Setting(
        source=task.labelled,
        text=task.unlabelled,
        vectors=task.source_vectors,
        dictionary=task.dictionary,
        askable=task.native,
        seed=task.seed,
        word_list=word_list,
        alone=alone,
    )
    return _Scores(_session(setting).after(rounds).model, task.classes)
