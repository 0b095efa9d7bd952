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


def class_shares(beliefs: np.ndarray, evenness: float) -> np.ndarray:
    """Each class's share of the beliefs, under a prior that leans towards even shares.

    The prior is one imaginary document for each class, and ``evenness`` more for each real one.
    It grows with the text because translation's errors do not average out as documents are added.
    """
    documents, classes = beliefs.shape
    sizes = beliefs.sum(axis=0) + 1 + evenness * documents / classes
    return sizes / sizes.sum()


def evidence(beliefs: np.ndarray, hat: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """How much likelier each class is among a document's likes than in the whole text.

    This is ``(vote - share) / share``, the first term of the log-likelihood ratio ``log(vote /
    share)``. It is damped by the root of the number of classes, since its noise grows with that.
    """
    return _lead(beliefs, hat) / shares / np.sqrt(len(shares))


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
    classes = scores.shape[1]
    known = np.zeros(scores.shape, dtype=bool) if known is None else known
    answered = known.any(axis=1)
    given = settings.translated_weight * scores
    # Before there are beliefs, similar documents vote with their scores.
    votes = _lead(scores, hat)
    log_odds = given + settings.translated_weight * votes / deviation(votes)
    for _ in range(settings.rounds):
        beliefs = softmax(settings.sharpness * log_odds, axis=1)
        beliefs[answered] = known[answered]
        shares = np.full(classes, 1 / classes)
        if settings.balance:
            shares = class_shares(beliefs, settings.evenness)
        similar = settings.vote_weight * evidence(beliefs, hat, shares)
        similar *= min(1, settings.most_evidence / deviation(similar))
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


def _lead(values: np.ndarray, hat: np.ndarray) -> np.ndarray:
    """How far above the text's mean each document's likes put it."""
    return hat @ (values - values.mean(axis=0)).astype(hat.dtype)
