"""What a user waits for: reading vectors, and labelling beside a transformer."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from cltc_book.chapters.speed.measuring import race
from cltc_book.chapters.speed.synthetic import DIMENSIONS, unit_vectors
from cltc_lib.datasets.benchmarks import load_benchmark
from cltc_lib.model.estimator import CrossLingualClassifier
from cltc_lib.readers.vectors import read_vectors
from cltc_lib.transfer.encoder_model import SentenceEncoder

_ARTICLES = 256
_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def reading(words: int, repeats: int, seed: int) -> pd.DataFrame:
    """Read a ``.vec`` file laid out as fastText's are, with our reader and with gensim's."""
    pool = unit_vectors(1000, np.random.default_rng(seed)).tolist()
    numbers = [" ".join(f"{value:.4f}" for value in row) for row in pool]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.vec")
        with path.open("w", encoding="utf-8") as stream:
            stream.write(f"{words} {DIMENSIONS}\n")
            stream.writelines(f"word{i} {numbers[i % len(numbers)]}\n" for i in range(words))
        contenders: dict[str, Callable[[], object]] = {
            "read_vectors": lambda: read_vectors(path),
            "gensim": lambda: KeyedVectors.load_word2vec_format(str(path)),
        }
        return pd.DataFrame(race("reading", words, contenders, repeats))


def beside_minilm(repeats: int, language: str = "hau") -> pd.DataFrame:
    """From the raw test articles of a MasakhaNEWS language to labels, with models already loaded.

    Adaptive has not seen these articles. MiniLM is timed only as far as its embeddings.
    """
    benchmark = load_benchmark("masakhanews", language, vectors="none")
    (split,) = benchmark.divided()
    texts, encoder = list(split.test.texts[:_ARTICLES]), SentenceEncoder(_MINILM).load()
    classifier = CrossLingualClassifier(benchmark.dictionary, language=language)
    classifier.fit(split.source, unlabelled=split.native.texts)
    contenders: dict[str, Callable[[], object]] = {
        "Adaptive": lambda: classifier.predict(texts),
        "MiniLM": lambda: encoder.encode(texts, show_progress_bar=False),
    }
    where = {"dataset": "masakhanews", "language": language}
    return pd.DataFrame(race("MiniLM", len(texts), contenders, repeats, **where))
