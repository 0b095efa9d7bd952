"""One look for every figure, and one colour and marker for each method.

Colours are those of Okabe and Ito, and of Paul Tol, made for colour-blind readers. Markers repeat
the distinction, so that no figure rests on colour alone.
"""

from collections import defaultdict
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
# Each kind of line, and the hatching that stands for it on a bar.
_DASHES: dict[Any, str] = {
    "-": "",
    "--": "///",
    ":": "...",
    "-.": "xxx",
    (0, (8, 2)): "|||",
    (0, (4, 1, 1, 1, 1, 1)): "\\\\\\",
    (0, (1, 3)): "ooo",
    (0, (3, 4)): "+++",
}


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
    """Colour, marker and dashes for each series. No two series get the same style.

    Series of one colour, such as the variants of a method, differ in both dashes and marker.
    """
    looks = {name: _look(str(name)) for name in names}
    if len(looks) > len(_OTHERS) * len(_DASHES):
        raise ValueError(f"{len(looks)} series are too many to tell apart in one figure")
    # Beside methods, skip the first two spare colours, which are too like theirs.
    skipped = 2 if any(looks.values()) else 0
    spare_looks = islice(cycle(zip(_OTHERS, _MARKERS, strict=True)), skipped, None)
    markers_used: defaultdict[str, list[str]] = defaultdict(list)
    styles = {}
    for name, look in looks.items():
        ink, marker = look or next(spare_looks)
        while len(markers_used[ink]) == len(_DASHES):  # This colour has no dashes left.
            ink, marker = next(spare_looks)
        used = markers_used[ink]
        dashes = list(_DASHES)[len(used)]
        marker = next(free for free in marker + _MARKERS if free not in used)
        used.append(marker)
        styles[name] = {"color": ink, "marker": marker, "linestyle": dashes}
    return styles


def hatch(style: dict[str, Any]) -> str:
    """The hatching of a bar, for one of the styles that :func:`line_styles` gives."""
    return _DASHES[style["linestyle"]]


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
