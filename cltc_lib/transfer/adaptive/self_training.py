"""Improving any classifier's scores on unlabelled documents, given which of them are alike.

A document's log-odds of a class are a sum of three terms: the given classifier's score, the
evidence of similar documents, and the log of the class's share. The last two depend on what the
other documents are believed to be, so beliefs and log-odds are updated in turn, as in EM.

``scores`` and ``beliefs`` are documents × classes, and ``hat`` is documents × documents: see
:meth:`~cltc_lib.transfer.adaptive.smoother.Smoother.hat`.
"""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from cltc_lib.transfer.adaptive.settings import DEFAULTS, Settings
from cltc_lib.transfer.adaptive.source import deviation

_LEAST_CAUTION = 0.1  # Scores must stay apart, even where the two opinions never agree.


def class_shares(beliefs: np.ndarray, evenness: float, chance: bool = False) -> np.ndarray:
    """Each class's share of the beliefs, under a prior that leans towards even shares.

    The prior is one imaginary document for each class, and ``evenness`` more for each real one.
    It grows with the text because translation's errors do not average out as documents are added.

    A small text is uneven by ``chance``, and the rounds would feed on that. So the mean beliefs are
    first moved towards even shares, by the part of their squared distance that is sampling error.
    """
    documents, classes = beliefs.shape
    excess = beliefs.mean(axis=0) - 1 / classes
    if chance:
        variance = beliefs.var(axis=0).sum() / max(documents - 1, 1)
        excess *= max(0, 1 - variance / max(excess @ excess, 1e-12))
    sizes = documents * (excess + 1 / classes) + 1 + evenness * documents / classes
    return sizes / sizes.sum()


def ballots(
    log_odds: np.ndarray, hat: np.ndarray, settings: Settings, known: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each document's vote, and the classes' shares to expect, given the present log-odds.

    ``hat @ votes`` says how much likelier each class is among a document's likes than in the whole
    text. A vote is ``(belief - mean belief) / share``, the first term of a log-likelihood ratio. It
    is damped by the root of the number of classes, since its noise grows with that.
    """
    classes, answered = log_odds.shape[1], known.any(axis=1)
    beliefs = softmax(settings.sharpness * log_odds, axis=1)
    beliefs[answered] = known[answered]
    shares = expected = np.full(classes, 1 / classes)
    if settings.balance:
        shares = class_shares(beliefs, settings.evenness)  # Those among the voters.
        expected = class_shares(beliefs, settings.evenness, settings.chance)
    votes = settings.vote_weight * (beliefs - beliefs.mean(axis=0)) / shares / np.sqrt(classes)
    return votes * min(1, settings.most_evidence / deviation(_lead(votes, hat))), expected


def self_train(
    scores: np.ndarray,
    hat: np.ndarray,
    settings: Settings = DEFAULTS,
    known: np.ndarray | None = None,
) -> np.ndarray:
    """Log-odds for one label a document, given ``scores`` that have a deviation of one.

    The scores are not centred: their mean is what tells a common class from an absent one.
    ``known`` marks the labels that a speaker gave, and is all False for other documents.
    """
    known = np.zeros(scores.shape, dtype=bool) if known is None else known
    answered = known.any(axis=1)
    given = settings.translated_weight * scores
    # Before there are beliefs, similar documents vote with their scores.
    votes = _lead(scores, hat)
    log_odds = given + settings.translated_weight * votes / deviation(votes)
    for _ in range(settings.rounds):
        votes, shares = ballots(log_odds, hat, settings, known)
        similar = _lead(votes, hat)
        log_odds = given + similar + np.log(shares)
        log_odds += offsets(log_odds[answered], known[answered])
    return log_odds


def offsets(log_odds: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """What answers say that each class's log-odds are out by; zero if there are none.

    Without labels, a class that translation favours looks like a class that is common. Answers
    tell the two apart. This is the likeliest shift under a standard normal prior.
    """
    shift = np.zeros(log_odds.shape[1])
    # The log-posterior curves by 1 + n/2 at most, so steps of this size always climb it.
    step = 1 / (1 + len(truth) / 2)
    for _ in range(50 if len(truth) else 0):
        surprise = (truth - softmax(log_odds + shift, axis=1)).sum(axis=0)
        shift += step * (surprise - shift)
    return shift


def caution(given: np.ndarray, log_odds: np.ndarray) -> float:
    """What log-odds must be multiplied by, from 0 to 1, if their probabilities are to be believed.

    Similar documents share their mistakes, so their vote is surer than it has a right to be. There
    are no labels to check it by, but there is a second opinion. This is the factor under which
    what self-training added best predicts the class that the ``given`` log-odds favour.
    """
    added, favoured = log_odds - given, given.argmax(axis=1)

    def surprise(factor: float) -> float:
        return -log_softmax(factor * added, axis=1)[np.arange(len(added)), favoured].mean()

    return float(minimize_scalar(surprise, bounds=(_LEAST_CAUTION, 1), method="bounded").x)


def trust_in(documents: int, answers: int, half: int) -> float:
    """The part of what was learnt that a new document gets: n / (n + ``half``).

    Answers keep self-training from straying, so each counts as ``half`` documents more.

    >>> trust_in(100, answers=0, half=100), trust_in(100, answers=8, half=100)
    (0.5, 0.9)
    """
    size = documents + half * answers
    return size / (size + half)


def _lead(values: np.ndarray, hat: np.ndarray) -> np.ndarray:
    """How far above the text's mean each document's likes put it."""
    return hat @ (values - values.mean(axis=0)).astype(hat.dtype)
