"""The steps of Adaptive, joined."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from cltc_lib.corpus import Corpus, count
from cltc_lib.transfer.adaptive.bilingual import BilingualScorer, Learnt, Lenders
from cltc_lib.transfer.adaptive.english import english_vectors
from cltc_lib.transfer.adaptive.keywords import SearchScorer
from cltc_lib.transfer.adaptive.labels import (
    LabelModel,
    label_model,
    translate_labels,
)
from cltc_lib.transfer.adaptive.links import MOST_WORDS, Lexicon, link_words
from cltc_lib.transfer.adaptive.names import name_weights
from cltc_lib.transfer.adaptive.scorer import AdaptiveScorer, KeywordScorer, tf_idf
from cltc_lib.transfer.adaptive.screening import Screened, screen
from cltc_lib.transfer.adaptive.self_training import ballots, caution, self_train, trust_in
from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings, for_search
from cltc_lib.transfer.adaptive.smoother import Smoother
from cltc_lib.transfer.adaptive.source import Source, class_weights, deviation, read_source
from cltc_lib.transfer.adaptive.target_vectors import VectorMap, fit_map, mapped_weights
from cltc_lib.transfer.adaptive.wording import document_keys
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

SourceVectors = Vectors | Literal["auto"] | None


def fit_adaptive(
    task: Task,
    settings: Settings = DEFAULTS,
    *,
    answers: Corpus | None = None,
    vectors: SourceVectors = "auto",
) -> BilingualScorer:
    """Translate a linear model through the dictionary, then self-train it on the unlabelled text.

    Either side of the dictionary may hold phrases. All that is learnt is frozen in the scorer, and
    neither the order of the documents nor copies of them change it. ``answers`` are labelled
    target documents, whose beliefs are held at their labels. Source ``vectors`` help and are
    optional: "auto" means the English model's, or else the task's. The task's target vectors are
    used if they prove good.

    >>> from cltc_lib.corpus import Corpus
    >>> from cltc_lib.dictionary import Dictionary
    >>> english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
    >>> pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
    >>> days = "lundi mardi mercredi jeudi vendredi samedi".split()
    >>> french = Corpus([f"{text} {day}" for text in ("but ballon", "loi sénat") for day in days])
    >>> scorer = fit_adaptive(Task(english, pairs, french, english.classes))
    >>> [english.classes[c] for c in scorer.scores([["ballon"], ["sénat"]]).argmax(axis=1)]
    ['sport', 'politics']
    """
    steps = Steps.prepare(task, settings, answers, vectors)
    table = steps.translated()
    if not steps.can_self_train:
        return steps.finished(table)
    table, learnt, _ = steps.adapted(table)
    return steps.finished(table, learnt)


@dataclass(frozen=True, eq=False)
class Steps:
    """What the steps of one fit share. ``text`` is what is learnt from; its labels are answers."""

    task: Task
    settings: Settings
    source: Source
    screened: Screened
    text: Corpus
    lexicon: Lexicon
    vector_map: VectorMap | None = None
    """From the target vectors, if there are any and they are good."""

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
        source = read_source(task.labelled, task.classes, vectors, settings.one_number)
        screened = screen(task, settings)
        text = _with_answers(screened, answers)
        dictionary = task.dictionary if settings.dictionary else task.dictionary.take([])
        sides = dictionary.sides(task.labelled.language, task.unlabelled.language)
        lexicon = link_words(source, dictionary, sides, text, settings, task.multilabel)
        steps = cls(task, settings, source, screened, text, lexicon)
        if not settings.target_vectors or not task.target_vectors:
            return steps
        weights = steps._label_model.gist if task.multilabel else steps._class_weights
        found = fit_map(task.target_vectors, lexicon, lexicon.mean @ weights, settings)
        if settings.check_vectors and not found.is_good:
            return steps
        further = task.target_vectors.words  # Each of them needs a place in the table.
        lexicon = link_words(source, dictionary, sides, text, settings, task.multilabel, further)
        return replace(steps, lexicon=lexicon, vector_map=found)

    @property
    def can_self_train(self) -> bool:
        """Whether self-training is wanted, and has what it needs."""
        wanted = self.settings.self_training and not self.task.multilabel
        return wanted and self.lexicon.is_measurable

    def translated(self) -> AdaptiveScorer:
        """The source model carried to the target words, each the mean of its translations."""
        lexicon, settings = self.lexicon, self.settings
        if self.task.multilabel:
            gist = self._carried(self._label_model.gist, lexicon.idf)
            return translate_labels(self._label_model, gist, lexicon, settings)
        source_weights, idf = self._class_weights, lexicon.idf**settings.idf_power
        weights = self._carried(source_weights, idf)
        if lexicon.is_measurable:
            spread = deviation(tf_idf(lexicon.counts, idf) @ weights)
        else:  # The target's scores cannot be measured. They will be fainter than the source's.
            spread = self._source_deviation / 2
        bias = np.zeros(len(self.task.classes))
        return lexicon.scorer(settings.translated_weight * weights / spread, bias, idf)

    def adapted(
        self, table: AdaptiveScorer, view: np.ndarray | None = None
    ) -> tuple[AdaptiveScorer, Learnt, float]:
        """Self-train on each block of the text, and fold the mean outcome into the word table.

        ``view`` is another classifier's scores for the text, which are added to the table's. The
        last result is the multiple of them that goes with the new table.
        """
        features = tf_idf(self.lexicon.counts, table.idf)
        scores = features @ table.weights
        if view is not None:
            scores = scores + view
        settings, spread = self.settings, deviation(scores)
        known = self.text.indicator(self.task.classes)
        parts = blocks(known.sum(axis=1) > 0, settings.block)
        multiple, weights, bias = 0.0, np.zeros_like(table.weights), np.zeros_like(table.bias)
        added = np.zeros(scores.shape)
        for rows in parts:
            smoother = Smoother(features[rows], self.lexicon.grams)
            hat, standard = smoother.hat(settings.penalty), scores[rows] / spread
            log_odds = self_train(standard, hat, settings, known[rows])
            given = settings.translated_weight * standard
            factor = caution(given, log_odds) / len(parts)
            multiple += factor * settings.translated_weight / spread
            # The given part is in the table already. A new document will get the others' votes too.
            added[rows] = factor * (log_odds - given)
            votes, _ = ballots(log_odds, hat, settings, known[rows])
            by_word = factor * smoother.word_weights(votes, settings.penalty)
            weights += by_word
            bias += (added[rows] - features[rows] @ by_word).mean(axis=0)

        # A small text says much of its own documents, and little of any others.
        trust = trust_in(len(scores), int(known.any(axis=1).sum()), settings.half_trust)
        weights, bias, translated = trust * weights, trust * bias, multiple * table.weights
        # From several blocks, the table is better than any one of them, so it serves all documents.
        keys = document_keys(self.text.tokens if len(parts) == 1 else [])
        keys, read = np.unique(keys, return_index=True)
        remainders = added[read] - features[read] @ weights - bias
        adapted = replace(table, weights=translated + weights, bias=bias)
        return adapted, Learnt(translated, keys, remainders.astype(np.float32)), multiple

    def finished(self, table: AdaptiveScorer, learnt: Learnt | None = None) -> BilingualScorer:
        """The table, with the source model beside it and all else that prediction needs."""
        settings, screened, rows = self.settings, self.screened, self.lexicon.lenders
        lenders = None
        if settings.unseen and settings.alike and settings.borrowing and len(rows):
            lenders = Lenders(rows, settings.least_cosine, settings.borrowing, settings.sounds)
        if learnt and not settings.unlike:
            learnt = replace(learnt, translated=None)
        return BilingualScorer(
            target=table,
            source=self._untranslated(),
            languages=screened.languages,
            wording=screened.wording,
            lenders=lenders,
            learnt=learnt,
            uses_vectors=self.vector_map is not None,
        )

    def _carried(self, source_weights: np.ndarray, idf: np.ndarray) -> np.ndarray:
        """The target words' weights: through their links, and through their vectors if good."""
        weights = self.lexicon.mean @ source_weights
        if self.vector_map:
            mapped = mapped_weights(self.vector_map, self.lexicon, idf, weights)
            weights += self.settings.map_share * mapped
        return weights

    @cached_property
    def _class_weights(self) -> np.ndarray:
        if self.task.named:
            return name_weights(self.source)
        return class_weights(self.source, self.settings)

    @cached_property
    def _source_deviation(self) -> float:
        """That of the source documents' scores. Names are no documents, so single words serve."""
        weights = self._class_weights
        return deviation(weights if self.task.named else self.source.features @ weights)

    @cached_property
    def _label_model(self) -> LabelModel:
        return label_model(self.source, self.settings)

    def _untranslated(self) -> AdaptiveScorer:
        source, kept = self.source, slice(MOST_WORDS)
        words, idf = source.words[kept], source.idf[kept]

        def table(weights: np.ndarray, bias: np.ndarray) -> AdaptiveScorer:
            no_links = sparse.csr_array((len(words), 0), dtype=np.float32)
            weights, one_number = weights[kept].astype(np.float32), self.settings.one_number
            return AdaptiveScorer(words, idf, weights, bias, (), no_links, one_number=one_number)

        if self.task.multilabel:
            model = self._label_model
            gist, keywords = table(model.gist, model.bias), model.keywords[kept]
            return KeywordScorer.of(gist, keywords, model.least_length, model.passage)
        scale = self.settings.sharpness / self._source_deviation
        return table(scale * self._class_weights, np.zeros(len(self.task.classes)))


def fit_keywords(task: Task, settings: Settings = DEFAULTS) -> SearchScorer:
    """A model of several labels, from a labelled text that is nothing but keywords or phrases.

    Such a text has no document without a label, so no classifier could learn when to give none.
    """
    settings = for_search(settings)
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
    source = read_source(task.labelled, task.classes, None, settings.one_number)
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


def _with_answers(screened: Screened, answers: Corpus | None) -> Corpus:
    """The text with the answers as its labels, and with any answered documents that it lacks."""
    text = screened.text
    if not answers:
        return text
    if screened.wording:
        answers = answers.with_tokens(screened.wording.removed(answers.tokens))
    answers = answers.distinct()
    others = text.take(~np.isin(document_keys(text.tokens), document_keys(answers.tokens)))
    return Corpus(
        texts=[*others.texts, *answers.texts],
        labels=[*[()] * len(others), *answers.labels],
        language=text.language,
        words=[*others.tokens, *answers.tokens],
    )
