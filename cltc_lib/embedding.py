"""Training word vectors: the continuous bag-of-words model (CBOW), by gensim."""

import sys

import numpy as np
from tqdm import tqdm

from cltc_lib.corpus import Tokens, vocabulary
from cltc_lib.errors import InputError
from cltc_lib.vectors import Vectors

_LONGEST = 10_000  # gensim ignores the words of a text past this many


def train_vectors(
    tokens: Tokens, *, dimensions: int = 100, min_count: int = 3, epochs: int = 10, seed: int = 0
) -> Vectors:
    """Train CBOW with negative sampling on tokenised texts. The vectors are not standardised.

    One thread trains, so the same texts and seed give the same vectors in any process.

    >>> train_vectors([["red", "wine"], ["white", "wine"]], dimensions=8, min_count=1)
    Vectors(3 words, 8 dimensions)
    """
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    words = vocabulary(tokens, min_count)
    if len(words) < 2:
        raise InputError(
            f"too little text to train word vectors: {len(words)} of its words occur "
            f"{min_count} times or more; give more text"
        )
    pieces = [text[i : i + _LONGEST] for text in tokens for i in range(0, len(text), _LONGEST)]
    # The learning rate falls as gensim reads, so a file sorted by topic would favour its start.
    shuffled = [pieces[i] for i in np.random.default_rng(seed).permutation(len(pieces))]
    hidden = not sys.stderr.isatty()
    with tqdm(total=epochs, desc="Training vectors", leave=False, disable=hidden) as bar:
        progress = CallbackAny2Vec()
        progress.on_epoch_end = lambda model: bar.update()
        model = Word2Vec(
            shuffled,
            vector_size=dimensions,
            window=5,
            alpha=0.05,
            min_count=min_count,
            epochs=epochs,
            seed=seed,
            workers=1,
            callbacks=[progress],
        )
    return Vectors(words, model.wv[words])
