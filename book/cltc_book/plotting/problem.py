"""The opening page's picture of the problem. Its sentences are model-written."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch


def problem_picture() -> Figure:
    """Three things that you have, and the one that you want."""
    figure = Figure(figsize=(7.4, 3.5))
    axes = figure.add_subplot(xlim=(0, 100), ylim=(0, 48))
    axes.set_axis_off()
    english = ["sport: The coach lost the match", "money: The bank raised prices"]
    _card(axes, 1, 28, 35, "Labelled English", english, "#004488")
    _card(axes, 39, 28, 23, "A short word list", ["match = partido", "bank = banco"], "#117733")
    _card(
        axes,
        65,
        28,
        34,
        "Text with no labels",
        ["Un gol decidió el partido", "El banco da un préstamo"],
        "#663333",
    )
    wanted = ["sport: El gol llegó al final", "money: Piden otro préstamo"]
    _card(axes, 26, 1, 49, "Wanted: labels, even with no listed word", wanted, "#882255")
    arrow = {"arrowstyle": "-|>", "color": "#555555", "lw": 1.5}
    for start, end in ((18, 38), (50.5, 50.5), (82, 63)):
        axes.annotate("", (end, 19.5), (start, 27), arrowprops=arrow)
    return figure


def _card(
    axes: Axes, x: float, y: float, width: float, title: str, lines: list[str], colour: str
) -> None:
    axes.add_patch(
        FancyBboxPatch((x, y), width, 17.5, "round,pad=0.4", fc="#f7f7f7", ec=colour, lw=1.5)
    )
    axes.text(x + 1.2, y + 13, title, color=colour, weight="bold")
    for i, line in enumerate(lines):
        axes.text(x + 1.2, y + 7.5 - 4.8 * i, line)
