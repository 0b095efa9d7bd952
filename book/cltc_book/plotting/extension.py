"""Drawings of the toy examples of dictionary extension."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cltc_book.plotting.style import colour
from cltc_lib.vectors import Vectors

_SOURCE, _TARGET = "#004488", "#555555"


def planes(source: Vectors, target: Vectors, mapped: np.ndarray, seeded: int) -> Figure:
    """Two-dimensional source words, and their images among the target words.

    The first ``seeded`` words of each side are the seed, and are filled.
    """
    figure = Figure(figsize=(7.4, 3.9))
    left, right = figure.subplots(1, 2, sharex=True, sharey=True)
    _points(left, source.words, source.matrix, seeded, _SOURCE, "o")
    _points(right, target.words, target.matrix, seeded, _TARGET, "s")
    _points(right, source.words, mapped, seeded, colour("RidgeReg"), "o", side=-1)
    for axes, title in (left, "Source space"), (right, "Target space, with each $xW$"):
        axes.set(title=title, xlabel="First dimension", aspect="equal")
        axes.set(xlim=(-1.35, 1.35), ylim=(-1.35, 1.35))
    left.set_ylabel("Second dimension")
    return figure


def propagation(source: Vectors, target: Vectors, seed: np.ndarray, scores: np.ndarray) -> Figure:
    """Two cosine graphs, the seed and the best links between other words; then every score."""
    figure = Figure(figsize=(7.4, 3.7))
    graph, table = figure.subplots(1, 2, width_ratios=[1.15, 1])
    left = _cosine_graph(graph, source, -1, _SOURCE, "o", "$G$")
    right = _cosine_graph(graph, target, 1, _TARGET, "s", "$H$")
    free = np.where(seed.any(axis=1, keepdims=True), -np.inf, scores)
    for j, i in enumerate(np.where(seed.any(axis=0), seed.argmax(axis=0), free.argmax(axis=0))):
        style = ("k", "-", "seed pair") if seed[i, j] else (colour("TransLP"), "--", "predicted")
        graph.plot(*np.transpose([left[i], right[j]]), c=style[0], ls=style[1], label=style[2])
    lines = {line.get_label(): line for line in graph.get_lines()}
    graph.legend(handles=[lines["seed pair"], lines["predicted"]], loc="lower center", ncols=2)
    graph.set(xlim=(-2.7, 2.3), ylim=(-len(source) - 0.1, 0.9))
    graph.set_axis_off()

    table.imshow(scores, cmap="Oranges", vmin=0, vmax=1.5 * scores.max())
    for (i, j), score in np.ndenumerate(scores):
        weight = "bold" if seed[i, j] else "normal"
        table.text(j, i, f"{round(score, 2) + 0:.2f}", ha="center", va="center", weight=weight)
    table.set_xticks(range(len(target)), target.words)
    table.set_yticks(range(len(source)), source.words)
    table.set(title="Scores $F$", xlabel="Target word", ylabel="Source word")
    return figure


def _points(
    axes: Axes,
    words: Sequence[str],
    points: np.ndarray,
    seeded: int,
    ink: str,
    marker: str,
    side: int = 1,
) -> None:
    for i, (word, point) in enumerate(zip(words, points, strict=True)):
        axes.plot([0, point[0]], [0, point[1]], color=ink, lw=0.6, alpha=0.5)
        axes.plot(*point, marker, color=ink, mfc=ink if i < seeded else "white", ms=7)
        ground = {"fc": "white", "ec": "none", "pad": 0.5}
        x, y = point[0], point[1] + 0.13 * side
        axes.text(x, y, word, ha="center", va="center", c=ink, bbox=ground)


def _cosine_graph(
    axes: Axes, vectors: Vectors, side: int, ink: str, marker: str, name: str
) -> np.ndarray:
    """Words in a bowed column, joined by lines as thick as their cosine. Returns their places."""
    steps = np.arange(len(vectors))
    places = np.column_stack([side * (0.6 + 0.5 * np.minimum(steps, steps[::-1])), -steps])
    for (i, j), cosine in np.ndenumerate(np.triu(vectors.matrix @ vectors.matrix.T, 1)):
        if cosine > 0.01:
            axes.plot(*places[[i, j]].T, color=ink, lw=5 * cosine, alpha=0.35)
    axes.plot(*places.T, marker, color=ink, ms=10, zorder=3)
    for word, (x, y) in zip(vectors.words, places, strict=True):
        axes.text(x + side * 0.2, y, word, ha="left" if side > 0 else "right", va="center")
    axes.text(0.6 * side, 0.55, name, ha="center", color=ink, size=12)
    return places
