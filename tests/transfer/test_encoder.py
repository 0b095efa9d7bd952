"""The encoder as a partner, with made-up encoders that do and do not know the target language."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.transfer.adaptive import fit_adaptive
from cltc_lib.transfer.encoder import familiarity, fit_head, fit_partnered
from cltc_lib.transfer.encoder_model import SentenceEncoder
from cltc_lib.transfer.task import Task

CLASSES = ("a", "b", "c")
TOPICS = np.arange(150) % 3
_rng = np.random.default_rng(0)
SOURCE, TARGET = (
    np.array(["".join(word) for word in _rng.choice(list(letters), (900, 7))]).reshape(3, 300)
    for letters in ("abcdefghijklm", "nopqrstuvwxyz")
)
MEANING = np.repeat(np.eye(3, 40), 300, axis=0) + _rng.normal(0, 0.3, (900, 40))
NOISE = _rng.normal(0, 0.3, (900, 40))


@dataclass(frozen=True)
class MadeUp(SentenceEncoder):
    def __call__(self, texts):
        target = MEANING if self.name == "bilingual" else NOISE
        table = dict(zip([*SOURCE.flat, *TARGET.flat], [*MEANING, *target], strict=True))
        return np.array([np.mean([table[word] for word in text.split()], 0) for text in texts])


def make_task(translated):
    rng = np.random.default_rng(1)
    english, text = ([" ".join(rng.choice(w[c], 6)) for c in TOPICS] for w in (SOURCE, TARGET))
    pairs = zip(SOURCE[:, :translated].flat, TARGET[:, :translated].flat, strict=True)
    dictionary = Dictionary.from_pairs((str(s), str(t)) for s, t in pairs)
    return Task(Corpus(english, [(CLASSES[c],) for c in TOPICS]), dictionary, Corpus(text), CLASSES)


def accuracy(scores):
    return (scores.argmax(axis=1) == TOPICS).mean()


def test_the_head_is_ridge_regression_standardised_on_the_target_text():
    task, encoder = make_task(1), MadeUp("bilingual")
    ridge = Ridge(2).fit(encoder(task.labelled.texts), np.eye(3)[TOPICS])
    expected = ridge.predict(encoder(task.unlabelled.texts))
    expected = (expected - expected.mean(axis=0)) / np.sqrt(expected.var(axis=0).mean())
    found = fit_head(task, encoder).score_texts(task.unlabelled.texts)
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_familiarity_of_a_case_worked_by_hand():
    source, target = np.array([[1, 1], [-1, -1]]), np.array([[1, 3], [-1, -3]])
    assert familiarity(source, target, np.array([[1], [0]])) == pytest.approx(0.5)
    assert familiarity(source, 7 * source, np.array([[1], [0]])) == pytest.approx(1)


def test_an_encoder_that_knows_the_language_makes_up_for_a_poor_word_list():
    task = make_task(1)
    both = fit_partnered(task, MadeUp("bilingual"))
    assert both.share > 0.6
    assert accuracy(both.score_texts(task.unlabelled.texts)) > 0.97
    assert accuracy(fit_adaptive(task).scores(task.unlabelled.tokens)) < 0.8


def test_an_encoder_that_does_not_know_it_has_little_say():
    task = make_task(300)
    both = fit_partnered(task, MadeUp("English only"))
    assert both.share < 0.1
    assert accuracy(both.score_texts(task.unlabelled.texts)) > 0.95


def test_too_little_text_is_refused():
    task = make_task(1)
    with pytest.raises(InputError, match="at least 10 unlabelled"):
        fit_partnered(replace(task, unlabelled=task.unlabelled.take([0, 1])), MadeUp())
