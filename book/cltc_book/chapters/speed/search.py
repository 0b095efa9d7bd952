"""Exact nearest neighbours, beside the product that they must compute and beside two peers."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from cltc_book.chapters.speed.measuring import race
from cltc_book.chapters.speed.synthetic import unit_vectors
from cltc_lib.errors import DataUnavailable
from cltc_lib.linalg import top_k

K = 10


def faiss_installed() -> bool:
    """Whether :func:`beside_faiss` can run."""
    return find_spec("faiss") is not None


def beside_faiss(queries: int, keys: int, repeats: int, seed: int) -> pd.DataFrame:
    """``top_k`` and faiss's exact index, which is an optional extra."""
    if not faiss_installed():
        raise DataUnavailable('faiss is not installed: pip install ".[peers]" in the checkout')
    import_module("faiss")  # Now, so that loading it is not timed.
    return beside({"faiss": faiss_index}, queries, keys, repeats, seed, "faiss")


def beside(
    peers: dict[str, Callable],
    queries: int,
    keys: int,
    repeats: int,
    seed: int,
    name: str = "search",
) -> pd.DataFrame:
    """Time ``top_k`` and each peer, a function of queries, keys and k, on random unit vectors."""
    rng = np.random.default_rng(seed)
    inputs = unit_vectors(queries, rng), unit_vectors(keys, rng), K
    contenders = {who: partial(work, *inputs) for who, work in {"top_k": top_k, **peers}.items()}
    return pd.DataFrame(race(name, keys, contenders, repeats))


def bare_product(queries: np.ndarray, keys: np.ndarray, _: int) -> None:
    """Every score, thrown away. Large blocks and one reused buffer make this as fast as it gets."""
    buffer = np.empty((min(len(queries), 2000), min(len(keys), 10_000)), dtype=np.float32)
    for i in range(0, len(queries), 2000):
        for j in range(0, len(keys), 10_000):
            left, right = queries[i : i + 2000], keys[j : j + 10_000]
            np.matmul(left, right.T, out=buffer[: len(left), : len(right)])


def partitioned(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """The best keys, in no order, by partitioning every score of a block of queries."""
    blocks = (queries[i : i + 500] for i in range(0, len(queries), 500))
    return np.vstack([np.argpartition(block @ keys.T, -k)[:, -k:].copy() for block in blocks])


def brute_force(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """Euclidean distance is its fast path, and ranks unit vectors as the inner product does."""
    return NearestNeighbors(algorithm="brute").fit(keys).kneighbors(queries, k)[1]


def faiss_index(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """The best keys by faiss's flat index."""
    import faiss

    index = faiss.IndexFlatIP(keys.shape[1])
    index.add(keys)
    return index.search(queries, k)[1]
