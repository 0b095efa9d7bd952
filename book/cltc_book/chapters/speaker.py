"""A simulated speaker: a benchmark's labels answer the questions, and its word list translates.

This is a module, and no part of chapter 14, because each worker process keeps its own sessions.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.dictionary import Dictionary
from cltc_lib.memo import shared
from cltc_lib.model import background, inputs, training
from cltc_lib.model.learning import corrected
from cltc_lib.model.questions import ask, next_words
from cltc_lib.model.trained import Model
from cltc_lib.transfer.methods import Method, find_method, supervised
from cltc_lib.transfer.scorer import LinearScorer
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

_FREEDOM_ALONE = 6.0  # With no scores to start from, the answers need more say.


class Round(NamedTuple):
    """What the speaker does before the model is trained again."""

    labels: int = 0
    words: int = 0
    random: bool = False


def speaker(rounds: Sequence[Round], word_list: bool = True, alone: bool = False) -> Method:
    """The tool's model after these rounds, as a method for ``compare``.

    Without ``word_list`` it starts with no translations; ``alone``, it learns only from answers.
    """
    return supervised(partial(_fit_rounds, rounds=tuple(rounds), word_list=word_list, alone=alone))


def from_keywords(keywords: Mapping[str, str]) -> Method:
    """Adaptive with these keywords for each class, instead of the labelled documents."""
    return Method("", partial(_fit_keywords, keywords=keywords))


@dataclass(frozen=True)
class _Setting:
    """All that a session starts from."""

    source: Corpus
    text: Corpus
    vectors: Vectors | None
    lexicon: Dictionary
    """The translations that the speaker knows."""
    askable: Corpus
    """The documents that the speaker can be asked about, with their true labels."""
    seed: int
    word_list: bool
    alone: bool


@dataclass(frozen=True)
class _Stage:
    """Where a session stands after some rounds."""

    model: Model
    task: Task
    answered: list[int]
    """Positions among the askable documents."""
    asked_words: tuple[str, ...]


class _Session:
    """Rounds with the speaker. Plans that begin alike share the training of their first rounds."""

    def __init__(self, setting: _Setting) -> None:
        self.setting = setting
        task = Task(
            labelled=setting.source,
            dictionary=setting.lexicon if setting.word_list else Dictionary.from_pairs([]),
            unlabelled=setting.text,
            classes=setting.source.classes,
            multilabel=False,
            source_vectors=setting.vectors,
            seed=setting.seed,
        )
        start = _Stage(self._train(task, answered=[]), task, answered=[], asked_words=())
        self._stages: dict[tuple[Round, ...], _Stage] = {(): start}

    def model_after(self, rounds: tuple[Round, ...]) -> Model:
        stage = self._stages[()]
        for done, now in enumerate(rounds, 1):
            if rounds[:done] not in self._stages:
                self._stages[rounds[:done]] = self._play(stage, now)
            stage = self._stages[rounds[:done]]
        return stage.model

    def _play(self, stage: _Stage, now: Round) -> _Stage:
        """One round: the speaker labels and translates what the model asks, and it is retrained."""
        setting = self.setting
        task, answered, asked_words = stage.task, stage.answered, stage.asked_words
        if now.labels:
            answered = answered + ask(
                stage.model, setting.askable, now.labels, random=now.random, seed=setting.seed
            )
        if now.words:
            informed = replace(stage.model, background=background.gather(task))
            sheet = next_words(informed, setting.text, now.words, skip=asked_words)
            asked_words += tuple(row.word or row.translation for row in sheet)
            sources = {row.word for row in sheet}
            targets = {row.translation for row in sheet}
            new = [(s, t) for s, t in setting.lexicon.pairs() if s in sources or t in targets]
            task = replace(task, dictionary=Dictionary.from_pairs(task.dictionary.pairs() + new))
        return _Stage(self._train(task, answered), task, answered, asked_words)

    def _train(self, task: Task, answered: list[int]) -> Model:
        answers = self.setting.askable.take(answered)
        if not self.setting.alone:
            return training.fit(task, find_method("Adaptive"), answers=answers)
        model = _knowing_nothing(task)
        if not answers:
            return model
        return corrected(model, answers, task.unlabelled, seed=task.seed, freedom=_FREEDOM_ALONE)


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


@shared(2)
def _session(setting: _Setting) -> _Session:
    """The one session that the methods of an experiment share."""
    return _Session(setting)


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
        lexicon=task.dictionary,
        askable=task.native,
        seed=task.seed,
        word_list=word_list,
        alone=alone,
    )
    return _Scores(_session(setting).model_after(rounds), task.classes)


def _fit_keywords(task: Task, keywords: Mapping[str, str]) -> _Scores:
    sheet = inputs.as_keywords(keywords, task.labelled.language)
    bare = replace(task, labelled=sheet, classes=sheet.classes)
    return _Scores(training.fit(bare, find_method("Adaptive")), task.classes)
