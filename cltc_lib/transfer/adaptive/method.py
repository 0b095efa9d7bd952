"""The steps of Adaptive, joined."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Corpus, count
from cltc_lib.transfer.adaptive.english import english_vectors
from cltc_lib.transfer.adaptive.keywords import SearchScorer
from cltc_lib.transfer.adaptive.labels import (
    LabelModel,
    label_model,
    translate_labels,
)
from cltc_lib.transfer.adaptive.links import MOST_WORDS, Lexicon, link_words
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, BilingualScorer, KeywordScorer, tf_idf
from cltc_lib.transfer.adaptive.self_training import caution, self_train
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.smoother import Smoother
from cltc_lib.transfer.adaptive.source import Source, class_weights, deviation, read_source
from cltc_lib.transfer.languages import Language
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

SourceVectors = Vectors | Literal["auto"] | None


def fit_adaptive(
    task: Task,
    settings: Settings = DEFAULTS,
    *,
    answers: Corpus | None = None,
    vectors: SourceVectors = "auto",
) -> AdaptiveScorer | BilingualScorer:
    """Translate a linear model through the dictionary, then self-train it on the unlabelled text.

    Either side of the dictionary may hold phrases. All that is learnt is frozen in the scorer, and
    neither the order of the documents nor copies of them change it. ``answers`` are labelled
    target documents, whose beliefs are held at their labels. Source ``vectors`` help and are
    optional: "auto" means the English model's, or else the task's. Target vectors are not used.

    >>> from cltc_lib.corpus import Corpus
    >>> from cltc_lib.dictionary import Dictionary
    >>> english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
    >>> pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
    >>> sport = [f"{word} ballon" for word in "but but but but équipe stade".split()]
    >>> politics = [f"{word} sénat" for word in "loi loi loi loi maire élu".split()]
    >>> french = Corpus([f"{text} {n}" for n, text in enumerate(sport + politics)])
    >>> scorer = fit_adaptive(Task(english, pairs, french, english.classes))
    >>> [english.classes[c] for c in scorer.scores([["ballon"], ["sénat"]]).argmax(axis=1)]
    ['sport', 'politics']
    """
    steps = Steps.prepare(task, settings, answers, vectors)
    table = steps.translated()
    if steps.can_self_train:
        table, _ = steps.adapted(table)
    return steps.finished(table)


@dataclass(frozen=True, eq=False)
class Steps:
    """What the steps of one fit share. ``text`` is what is learnt from; its labels are answers."""

    task: Task
    settings: Settings
    source: Source
    text: Corpus
    lexicon: Lexicon

    @classmethod
    def prepare(
        cls,
        task: Task,
        settings: Settings = DEFAULTS,
        answers: Corpus | None = None,
        vectors: SourceVectors = "auto",
    ) -> "Steps":
        """Read the labelled text, choose the text to learn from, and link their words."""
        if not settings.english:
            vectors = None
        elif vectors == "auto":
            vectors = english_vectors(task.labelled.language) or task.source_vectors
        source = read_source(task.labelled, task.classes, vectors)
        text = task.distinct_text
        if settings.languages:
            text = text.take(task.languages.of(text.tokens) == Language.TARGET)
        text = _with_answers(text, answers)
        dictionary = task.dictionary if settings.dictionary else task.dictionary.take([])
        sides = dictionary.sides(task.labelled.language, task.unlabelled.language)
        lexicon = link_words(source, dictionary, sides, text, settings, task.multilabel)
        return cls(task, settings, source, text, lexicon)

    @property
    def can_self_train(self) -> bool:
        """Whether self-training is wanted, and has what it needs."""
        wanted = self.settings.self_training and not self.task.multilabel
        return wanted and self.lexicon.is_measurable

    def translated(self) -> AdaptiveScorer:
        """The source model carried to the target words, each the mean of its translations."""
        source, lexicon, settings = self.source, self.lexicon, self.settings
        if self.task.multilabel:
            return translate_labels(self._label_model, lexicon, settings)
        source_weights = self._class_weights
        weights, idf = lexicon.mean @ source_weights, lexicon.idf**settings.idf_power
        if lexicon.is_measurable:
            spread = deviation(tf_idf(lexicon.counts, idf) @ weights)
        else:  # The target's scores cannot be measured. They will be fainter than the source's.
            spread = deviation(source.features @ source_weights) / 2
        bias = np.zeros(len(self.task.classes))
        return lexicon.scorer(settings.translated_weight * weights / spread, bias, idf)

    def adapted(
        self, table: AdaptiveScorer, view: np.ndarray | None = None
    ) -> tuple[AdaptiveScorer, float]:
        """Self-train on each block of the text, and fold the mean outcome into the word table.

        ``view`` is another classifier's scores for the text, which are added to the table's. The
        second result is the multiple of them that goes with the new table.
        """
        features = tf_idf(self.lexicon.counts, table.idf)
        scores = features @ table.weights
        if view is not None:
            scores = scores + view
        settings, spread = self.settings, deviation(scores)
        known = self.text.indicator(self.task.classes)
        parts = blocks(known.sum(axis=1) > 0, settings.block)
        multiple, learnt, bias = 0.0, np.zeros_like(table.weights), np.zeros_like(table.bias)
        for rows in parts:
            smoother = Smoother(features[rows], self.lexicon.grams)
            standard = scores[rows] / spread
            log_odds = self_train(standard, smoother.hat(settings.penalty), settings, known[rows])
            given = settings.translated_weight * standard
            factor = caution(given, log_odds) / len(parts)
            # The given part is in the table already. Only the rest needs word weights.
            weights, offset = smoother.word_weights(log_odds - given)
            multiple += factor * settings.translated_weight / spread
            learnt += factor * weights
            bias += factor * offset
        return replace(table, weights=multiple * table.weights + learnt, bias=bias), multiple

    def finished(self, table: AdaptiveScorer) -> AdaptiveScorer | BilingualScorer:
        """The table, with the source model beside it for documents in the source language."""
        if not self.settings.languages:
            return table
        return BilingualScorer(table, self._untranslated(), self.task.languages)

    @cached_property
    def _class_weights(self) -> np.ndarray:
        return class_weights(self.source, self.settings)

    @cached_property
    def _label_model(self) -> LabelModel:
        return label_model(self.source, self.settings)

    def _untranslated(self) -> AdaptiveScorer:
        source, kept = self.source, slice(MOST_WORDS)
        words, idf = source.words[kept], source.idf[kept]

        def table(weights: np.ndarray, bias: np.ndarray) -> AdaptiveScorer:
            no_links = sparse.csr_array((len(words), 0), dtype=np.float32)
            return AdaptiveScorer(words, idf, weights[kept].astype(np.float32), bias, (), no_links)

        if self.task.multilabel:
            model = self._label_model
            gist, keywords = table(model.gist, model.bias), model.keywords[kept]
            return KeywordScorer.of(gist, keywords, model.least_length, model.passage)
        weights = self._class_weights
        scale = self.settings.sharpness / deviation(source.features @ weights)
        return table(scale * weights, np.zeros(len(self.task.classes)))


def fit_keywords(task: Task, settings: Settings = DEFAULTS) -> SearchScorer:
    """A model of several labels, from a labelled text that is nothing but keywords or phrases.

    Such a text has no document without a label, so no classifier could learn when to give none.
    """
    lexicon = Steps.prepare(replace(task, multilabel=True), settings, vectors=None).lexicon
    assert lexicon.each is not None
    linked = np.flatnonzero(lexicon.each.sum(axis=1))
    keywords = task.labelled.take([len(words) > 0 for words in task.labelled.tokens])
    return SearchScorer(
        words=tuple(lexicon.words[i] for i in linked.tolist()),
        source_words=lexicon.source_words,
        links=lexicon.each[linked],
        keywords=(count(keywords.tokens, lexicon.source_words) > 0).astype(np.float32),
        labels=keywords.indicator(task.classes).astype(np.float32),
    )


def self_trained(task: Task, scores: np.ndarray, settings: Settings = DEFAULTS) -> np.ndarray:
    """Any classifier's scores for all the unlabelled documents, after Adaptive's self-training."""
    source = read_source(task.labelled, task.classes, None)
    nothing = task.dictionary.take([])
    plain = replace(settings, alike=False)
    lexicon = link_words(source, nothing, nothing.sides(None, None), task.unlabelled, plain)
    features = tf_idf(lexicon.counts, lexicon.idf**settings.idf_power)
    scores = scores - scores.mean(axis=1, keepdims=True)
    scores = scores / deviation(scores)
    log_odds = np.empty_like(scores)
    for rows in blocks(np.zeros(len(scores), dtype=bool), settings.block):
        hat = Smoother(features[rows], lexicon.grams).hat(settings.penalty)
        log_odds[rows] = self_train(scores[rows], hat, settings)
    return log_odds


def blocks(answered: np.ndarray, size: int) -> list[np.ndarray]:
    """The documents, dealt like cards into equal blocks of ``size`` at most.

    Those under the mask ``answered`` join every block, unless they would fill one.
    """
    everywhere = answered & (answered.sum() < size)
    common, rest = np.flatnonzero(everywhere), np.flatnonzero(~everywhere)
    number = max(1, math.ceil(len(rest) / size))
    return [np.concatenate([rest[i::number], common]) for i in range(number)]


def _with_answers(text: Corpus, answers: Corpus | None) -> Corpus:
    """The text with the answers as its labels, and with any answered documents that it lacks."""
    if not answers:
        return text
    answers = answers.distinct()
    answered = {tuple(words) for words in answers.tokens}
    others = text.take([tuple(words) not in answered for words in text.tokens])
    return Corpus(
        texts=[*others.texts, *answers.texts],
        labels=[*[()] * len(others), *answers.labels],
        language=text.language,
        words=[*others.tokens, *answers.tokens],
    )
