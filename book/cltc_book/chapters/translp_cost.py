"""What TransLP costs as the vocabularies grow, beside solving eq. 4 as it stands."""

from collections.abc import Callable, Sequence
from time import process_time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.results import Row, rows
from cltc_lib.extension import IterativeTransLP, TransLP
from cltc_lib.linalg import unit_rows
from cltc_lib.vectors import Vectors


def naive_scores(g: np.ndarray, h: np.ndarray, y: np.ndarray, gamma: float) -> np.ndarray:
    """Eq. 4 under squared loss, for toys: vec F = K (K + γI/2)⁻¹ vec Y, with K = H ⊗ G."""
    kernel = np.kron(h, g)
    solved = np.linalg.solve(kernel + gamma / 2 * np.eye(len(kernel)), y.ravel(order="F"))
    return (kernel @ solved).reshape(y.shape, order="F")


def fit_times(sizes: Sequence[int], *, dimensions: int, repeats: int, seed: int) -> pd.DataFrame:
    """Processor seconds of one fit on random vectors. A slow solver skips the larger sizes."""
    solvers: dict[str, tuple[Callable[[Dictionary, Vectors, Vectors], object], float]] = {
        "Kronecker solve": (_naive_fit, 50),
        "iterative": (IterativeTransLP(1.0, neighbours=None, steps=5).fit, 10_000),
        "closed form": (TransLP(1.0).fit, np.inf),
    }
    rng = np.random.default_rng(seed)
    found: list[Row] = []
    for size in sizes:
        words = tuple(map(str, range(size)))
        matrix = unit_rows(rng.standard_normal((size, dimensions), dtype=np.float32))
        dictionary = Dictionary.from_pairs((word, word) for word in words[: size // 10])
        for name, (fit, largest) in solvers.items():
            for run in range(repeats if size <= largest else 0):
                # New objects each time, or the eigenvectors of the last fit would be reused.
                source, target = Vectors(words, matrix), Vectors(words, matrix)
                with threadpool_limits(1):
                    start = process_time()
                    fit(dictionary, source, target)
                    seconds = process_time() - start
                found += rows(
                    {"seconds": seconds},
                    dataset="dictionary",
                    language="en",
                    method="TransLP",
                    variant=f"{name}, {size} random vectors",
                    run=run,
                    solver=name,
                    words=size,
                )
    return pd.DataFrame(found)


def _naive_fit(seed: Dictionary, source: Vectors, target: Vectors) -> np.ndarray:
    g, h = source.matrix @ source.matrix.T, target.matrix @ target.matrix.T
    return naive_scores(g, h, seed.matrix(source.words, target.words).toarray(), 1.0)
