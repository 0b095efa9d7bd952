"""One look for every figure, and one colour and marker for each method.

Colours are those of Okabe and Ito, and of Paul Tol, made for colour-blind readers. Markers repeat
the distinction, so that no figure rests on colour alone.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any

import matplotlib as mpl
from matplotlib.rcsetup import cycler

# In drawings of the two languages' words.
SOURCE_COLOUR = "#004488"
TARGET_COLOUR = "#555555"

# Each method's colour and marker. CLNB on an extended dictionary takes the look of its extender.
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
    """The colour and marker of the method that a series' name starts with, if it is a method."""
    method = name.split(" ")[0].rstrip(",").removeprefix("CLNB.")
    family = method.split(".")[0]  # "Winnow.mono" looks like Winnow.
    return _LOOKS.get(method) or _LOOKS.get(family)


def colour(method: str) -> str:
    """The colour of a method, also when a variant follows its name: ``"CCA, regularised"``."""
    look = _look(method)
    return look[0] if look else _OTHERS[0]


def line_styles(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Colour, marker and dashes for each series. Variants of one method differ in their dashes."""
    looks = {name: _look(str(name)) for name in names}
    # Beside methods, skip the first two spare colours, which are too like theirs.
    skipped = 2 if any(looks.values()) else 0
    spare_looks = islice(cycle(zip(_OTHERS, _MARKERS, strict=True)), skipped, None)
    uses: Counter[str] = Counter()
    styles = {}
    for name, look in looks.items():
        ink, marker = look or next(spare_looks)
        dashes = _DASHES[uses[ink] % len(_DASHES)]
        uses[ink] += 1
        styles[name] = {"color": ink, "marker": marker, "linestyle": dashes}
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
