"""One look for every figure, and one colour and marker for each method.

Colours are those of Okabe and Ito, and of Paul Tol, made for colour-blind readers. Markers repeat
the distinction, so that no figure rests on colour alone.
"""

from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
from matplotlib.rcsetup import cycler

# CLNB on an extended dictionary takes the look of its extender.
_LOOKS = {
    "RidgeReg": ("#0072B2", "o"),
    "TransLP": ("#D55E00", "s"),
    "CCA": ("#009E73", "^"),
    "kNN": ("#CC79A7", "v"),
    "Procrustes": ("#E69F00", "D"),
    "DictOnly": ("#56B4E9", "P"),
    "CLMM": ("#999933", "X"),
    "DR.RidgeReg": ("#AA4499", "<"),
    "MonoTrain": ("#000000", "_"),
    "Untranslated": ("#888888", "x"),
    "Prior": ("#BBBBBB", "."),
    "gensim": ("#555555", "D"),
    "Adaptive": ("#882255", "*"),
    "MiniLM": ("#44AA99", "h"),
    "LaBSE": ("#44AA99", "h"),
    "Winnow": ("#332288", "p"),
    "Rocchio": ("#CC6677", ">"),
}
# For series that are not methods.
_OTHERS = ["#004488", "#DDAA33", "#BB5566", "#117733", "#555555", "#6699CC", "#663333", "#EE99AA"]
_MARKERS = "osD^vPX<"
_DASHES = ["-", "--", ":", "-."]


def _look(name: str) -> tuple[str, str] | None:
    method = name.split(" ")[0].rstrip(",").removeprefix("CLNB.")
    return _LOOKS.get(method) or _LOOKS.get(method.split(".")[0])


def colour(method: str) -> str:
    """The colour of a method, also when a variant follows its name: ``"CCA, regularised"``."""
    return (_look(method) or _OTHERS)[0]


def line_styles(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Colour, marker and dashes for each series. Variants of one method differ in their dashes."""
    styles: dict[str, dict[str, Any]] = {}
    names = list(names)
    others = 2 if any(_look(str(name)) for name in names) else 0  # Several methods are blue.
    for name in names:
        look = _look(str(name))
        if look is None:
            look = _OTHERS[others % len(_OTHERS)], _MARKERS[others % len(_MARKERS)]
            others += 1
        repeats = sum(style["color"] == look[0] for style in styles.values())
        styles[name] = {"color": look[0], "marker": look[1], "linestyle": _DASHES[repeats % 4]}
    return styles


def use_book_style() -> None:
    """Set matplotlib's defaults. The white ground keeps figures legible in a dark theme."""
    mpl.rcParams.update(
        {
            "figure.figsize": (7, 3.6),
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "font.size": 10,
            "axes.titlesize": 10.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": cycler(color=_OTHERS),
            "axes.axisbelow": True,
            "grid.color": "#e6e6e6",
            "legend.frameon": False,
            "lines.markersize": 5,
        }
    )
