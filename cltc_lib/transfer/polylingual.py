"""One classifier for several languages (Koster 2003, section 5), and its bootstrap (section 7)."""

import warnings
from collections.abc import Sequence

import numpy as np

from cltc_lib.classifiers.profiles import ProfileClassifier
from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.transfer.monolingual import train_profiles
from cltc_lib.transfer.profile import fit_profile
from cltc_lib.transfer.profile_scorer import ProfileScorer
from cltc_lib.transfer.scorer import decide
from cltc_lib.transfer.task import Task


def fit_polylingual(
    corpora: Sequence[Corpus],
    classes: Sequence[str],
    algorithm: str | ProfileClassifier = "Winnow",
    *,
    multilabel: bool | None = None,
    seed: int = 0,
) -> ProfileScorer:
    """Train on labelled documents of any languages together. Nothing is translated.

    Unless ``multilabel`` is given, the classifier is multi-label if one of the corpora is.

    >>> english = Corpus(["a game", "mail server"], [("games",), ("mail",)])
    >>> spanish = Corpus(["un juego", "el correo"], [("games",), ("mail",)])
    >>> scorer = fit_polylingual([english, spanish], english.classes)
    >>> scorer.scores([["juego"], ["mail"]]).argmax(axis=1).tolist()
    [0, 1]
    """
    if multilabel is None:
        multilabel = any(corpus.multilabel for corpus in corpora)
    tokens = [document for corpus in corpora for document in corpus.tokens]
    truth = np.vstack([corpus.indicator(classes) for corpus in corpora])
    return train_profiles(tokens, truth, algorithm, multilabel=multilabel, seed=seed)


def surest(scores: np.ndarray, guesses: np.ndarray, share: float) -> np.ndarray:
    """A mask of the best-scoring ``share`` of the documents guessed for each class.

    Both arrays are documents × classes. Choosing class by class keeps the weak classes alive.
    """
    kept = np.zeros(len(scores), dtype=bool)
    for column, guessed in zip(scores.T, guesses.T, strict=True):
        if guessed.any():
            kept |= guessed & (column >= np.quantile(column[guessed], 1 - share))
    return kept


def fit_bootstrap(
    task: Task,
    algorithm: str | ProfileClassifier = "Winnow",
    share: float = 0.5,
    teacher: ProfileScorer | None = None,
) -> ProfileScorer:
    """Label the unlabelled text by translated profiles, then train on both languages together.

    The paper would have a person check the uncertain labels. Here they are left out: each class
    keeps its surest ``share``. With nothing to learn from, the translated profiles are returned.
    A ``teacher`` that already reads the target language takes their place.
    """
    if not 0 < share <= 1:
        raise InputError(f"share must be above 0 and at most 1, not {share}")
    teacher = teacher or fit_profile(task, algorithm)
    readable = [words for words in task.unlabelled.tokens if any(map(teacher.knows, words))]
    scores = teacher.scores(readable)
    guesses = decide(scores, task.multilabel)
    kept = np.flatnonzero(surest(scores, guesses, share))
    if not len(kept):
        message = "the bootstrap has no unlabelled text that it can label; using profiles alone"
        warnings.warn(message, InputWarning, stacklevel=2)
        return teacher
    tokens = [*task.labelled.tokens, *(readable[i] for i in kept)]
    truth = np.vstack([task.truth, guesses[kept]])
    return train_profiles(tokens, truth, algorithm, multilabel=task.multilabel, seed=task.seed)
