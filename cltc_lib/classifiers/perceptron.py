"""Two linear classifiers for dense features: the averaged perceptron and a linear SVM.

Both train one binary model a class, all side by side, since a loop over a hundred categories
would read the documents a hundred times. Both return weights (features × classes) and biases.
"""

import numpy as np
from scipy.optimize import minimize


def _with_constant(features: np.ndarray) -> np.ndarray:
    return np.column_stack([features, np.ones(len(features), features.dtype)])


def averaged_perceptron(
    features: np.ndarray, truth: np.ndarray, rng: np.random.Generator, epochs: int = 10
) -> tuple[np.ndarray, np.ndarray]:
    """The mean of the perceptron's weights over all its steps (Freund and Schapire, 1999).

    An update stays in the weights for every remaining step, so it enters the mean multiplied by
    the share of the steps that remain.

    >>> features, truth = np.array([[1.0], [-1.0]]), np.array([[True], [False]])
    >>> weights, bias = averaged_perceptron(features, truth, np.random.default_rng(0))
    >>> (features @ weights + bias > 0).ravel().tolist()
    [True, False]
    """
    inputs = _with_constant(features)
    signs = np.where(truth, 1, -1).astype(inputs.dtype)
    weights = np.zeros((truth.shape[1], inputs.shape[1]), inputs.dtype)
    credit = np.zeros(truth.shape)  # How much of each document is in each class's mean weights.
    order = np.concatenate([rng.permutation(len(inputs)) for _ in range(epochs)])
    for step, i in enumerate(order.tolist()):
        wrong = (signs[i] * (weights @ inputs[i]) <= 0).nonzero()[0]
        if len(wrong):
            weights[wrong] += signs[i, wrong, None] * inputs[i]
            credit[i, wrong] += 1 - step / len(order)
    mean = inputs.T @ (credit * signs)
    return mean[:-1], mean[-1]


def linear_svm(
    features: np.ndarray, truth: np.ndarray, cost: float = 1.0
) -> tuple[np.ndarray, np.ndarray]:
    """Minimise ½‖w‖² + ``cost`` Σ max(0, 1 − y w·x)², the objective of scikit-learn's LinearSVC."""
    inputs = _with_constant(features)
    signs = np.where(truth, 1, -1).astype(inputs.dtype)
    # Searching in whitened coordinates leaves the minimum where it is and takes far fewer steps.
    spread, axes = np.linalg.eigh(inputs.T @ inputs)
    scale = (1 + 0.1 * cost * np.maximum(spread, 0))[:, None] ** -0.5
    turned = inputs @ axes

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, truth.shape[1]) * scale
        slack = np.maximum(1 - signs * (turned @ weights.astype(inputs.dtype)), 0)
        value = np.sum(weights**2) / 2 + cost * np.sum(slack**2, dtype=float)
        gradient = weights - 2 * cost * (turned.T @ (signs * slack))
        return value, (gradient * scale).ravel()

    start = np.zeros(inputs.shape[1] * truth.shape[1])
    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    weights = axes @ (best.reshape(-1, truth.shape[1]) * scale)
    return weights[:-1], weights[-1]
