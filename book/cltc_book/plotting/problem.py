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
    words = ["match = partido", "bank = banco"]
    unlabelled = ["Un gol decidió el partido", "El banco da un préstamo"]
    wanted = ["sport: El gol llegó al final", "money: Piden otro préstamo"]
    _card(axes, "Labelled English", english, x=1, y=28, width=35, colour="#004488")
    _card(axes, "A short word list", words, x=39, y=28, width=23, colour="#117733")
    _card(axes, "Text with no labels", unlabelled, x=65, y=28, width=34, colour="#663333")
    title = "Wanted: labels, even with no listed word"
    _card(axes, title, wanted, x=26, y=1, width=49, colour="#882255")
    arrow = {"arrowstyle": "-|>", "color": "#555555", "lw": 1.5}
    for start, end in ((18, 38), (50.5, 50.5), (82, 63)):
        axes.annotate("", (end, 19.5), (start, 27), arrowprops=arrow)
    return figure


def _card(
    axes: Axes, title: str, lines: list[str], *, x: float, y: float, width: float, colour: str
) -> None:
    axes.add_patch(
        FancyBboxPatch((x, y), width, 17.5, "round,pad=0.4", fc="#f7f7f7", ec=colour, lw=1.5)
    )
    axes.text(x + 1.2, y + 13, title, color=colour, weight="bold")
    for i, line in enumerate(lines):
        axes.text(x + 1.2, y + 7.5 - 4.8 * i, line)
