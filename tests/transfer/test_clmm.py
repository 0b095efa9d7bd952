from itertools import islice, product

import numpy as np
import pytest
from scipy import sparse

from cltc_lib.classifiers.naive_bayes import NaiveBayes, fit_naive_bayes
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.transfer.clmm import em_steps, fit_clmm, log_likelihood
from cltc_lib.transfer.clnb import FLOOR, fit_clnb, translation_table
from cltc_lib.transfer.task import Task

DOCUMENTS = [[0, 1, 1], [2, 3], [3, 0, 2], [1], [4, 2]]
COUNTS = sparse.csr_array([np.bincount(document, minlength=5) for document in DOCUMENTS])
LINKS = np.array([[1, 1, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 1, 1]])


def enumerated_step(source, theta):
    """Eq. 23 and one EM update of theta[s, t, c], by listing every translated document."""
    expected, total = np.zeros_like(theta), 0.0
    for document in DOCUMENTS:
        joint = {
            (words, c): prior * np.prod(theta[words, document, c] * source.likelihood[words, c])
            for words in product(range(len(theta)), repeat=len(document))
            for c, prior in enumerate(source.prior)
        }
        evidence = sum(joint.values())
        total += np.log(evidence)
        for (words, c), probability in joint.items():
            np.add.at(expected, (words, document, c), probability / evidence)
    return total, expected / expected.sum(axis=1, keepdims=True)


def random_problem(seed, multilabel):
    rng = np.random.default_rng(seed)
    counts = sparse.csr_array(rng.poisson(1, (9, 3)))
    source = fit_naive_bayes(counts, np.arange(9)[:, None] % 4 == np.arange(4), multilabel)
    return source, translation_table(sparse.csr_array(LINKS * rng.uniform(0.2, 1, LINKS.shape)))


@pytest.mark.parametrize("seed", range(3))
def test_em_agrees_with_enumeration(seed):
    source, table = random_problem(seed, multilabel=False)
    theta = np.repeat(table.toarray()[:, :, None], 4, axis=2)
    for model in islice(em_steps(source, table, COUNTS, floor=0), 4):
        expected = np.einsum("stc,sc->tc", theta, source.likelihood)
        np.testing.assert_allclose(model.likelihood, expected)
        total, theta = enumerated_step(source, theta)
        assert log_likelihood(model, COUNTS) == pytest.approx(total)


def test_many_labels_are_separate_binary_mixtures():
    source, table = random_problem(0, multilabel=True)
    together = next(islice(em_steps(source, table, COUNTS), 3, None))
    total = 0.0
    for pair in [[c, c + 4] for c in range(4)]:
        binary = NaiveBayes(source.in_full().likelihood[:, pair], source.prior[pair], False)
        alone = next(islice(em_steps(binary, table, COUNTS), 3, None))
        np.testing.assert_allclose(together.likelihood[:, pair], alone.likelihood)
        total += log_likelihood(alone, COUNTS)
    assert log_likelihood(together, COUNTS) == pytest.approx(total)


@pytest.mark.parametrize(("multilabel", "floor"), list(product([False, True], [0, 0.01, 1])))
def test_the_likelihood_never_falls_even_with_unseen_and_untranslated_words(multilabel, floor):
    rng = np.random.default_rng(1)
    counts = sparse.csr_array(rng.poisson(1, (20, 12)))
    source = fit_naive_bayes(counts, np.arange(20)[:, None] % 3 == np.arange(3), multilabel)
    links = np.eye(12, 15) + np.eye(12, 15, 3) * (np.arange(12) % 5 != 0)[:, None]
    links[5] = 0
    links = links[:, links.any(axis=0)]
    text = rng.poisson(30 * rng.random((25, links.shape[1])) ** 4)
    text[:, :4] = 0
    text = sparse.csr_array(text)
    models = islice(em_steps(source, translation_table(sparse.csr_array(links)), text, floor), 200)
    curve = np.array([log_likelihood(model, text) for model in models])
    assert np.isfinite(curve).all() and curve[-1] > curve[0]
    assert np.diff(curve).min() > -1e-7


def test_without_unlabelled_text_clmm_is_dict_only():
    english = Corpus(["bank money", "bank river river"], [("finance",), ("nature",)])
    pairs = [("bank", "banque"), ("bank", "rive"), ("money", "argent"), ("river", "rive")]
    task = Task(english, Dictionary.from_pairs(pairs, [3, 1, 1, 1]), Corpus([]), english.classes)
    np.testing.assert_allclose(fit_clmm(task, steps=3).weights, fit_clnb(task).weights)
    floored = fit_clmm(task, floor=FLOOR, steps=3)
    np.testing.assert_allclose(floored.weights, fit_clnb(task, floor=FLOOR).weights)
    with pytest.raises(InputError, match="steps"):
        fit_clmm(task, steps=-1)
