"""Curves, bars and tables of per-run rows: the mean of ``value``, with one standard deviation.

Series and panels come in the order of the rows. Select one metric and one variant first.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from cltc_book.plotting.style import line_styles

_TITLES = {
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "zh": "Chinese",
    "uz": "Uzbek",
    "fra": "French",
    "hau": "Hausa",
    "lin": "Lingala",
    "orm": "Oromo",
    "run": "Kirundi",
    "swa": "Swahili",
    "yor": "Yoruba",
    "masakhanews": "MasakhaNEWS",
    "sib200": "SIB-200",
    "nusax": "NusaX",
    "injongo": "INJONGO",
    "news": "News",
    "debian-tags": "Debian tags",
    "debian-sections": "Debian sections",
    "macro_f1": "Macro-F1",
    "micro_f1": "Micro-F1",
    "accuracy": "Accuracy",
    "map@5": "MAP@5",
    "p@1": "P@1",
}


def curves(
    runs: pd.DataFrame,
    *,
    x: str = "fraction",
    hue: str = "method",
    panels: str | None = None,
    xlabel: str,
    ylabel: str,
    logx: bool = False,
    logy: bool = False,
    sharey: bool = True,
) -> Figure:
    """One line for each ``hue``, in a band. A series with a single ``x`` is drawn as a level."""
    figure, parts = _panels(runs, panels, 2.5, sharey=sharey)
    styles = line_styles(runs[hue].unique())
    for axes, part in parts:
        ticks = np.sort(part[x].unique())
        for name, series in part.groupby(hue, sort=False):
            points = _spread(series, [x]).sort_index()
            style = styles[name]
            if len(points) == 1 and len(ticks) > 1:
                points = points.iloc[[0, 0]].set_axis(ticks[[0, -1]])
                style = style | {"marker": "", "linestyle": "--"}
            centre, sd = points["mean"], points["std"]
            axes.plot(points.index, centre, label=_title(name), **style)
            axes.fill_between(
                points.index, centre - sd, centre + sd, color=style["color"], alpha=0.15, lw=0
            )
        if logy:
            axes.set_yscale("log")
        if logx:
            axes.set_xscale("log")
        if x == "fraction":
            axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
        elif logx and len(ticks) <= 7 and ticks[0] >= 1e-3 and ticks[-1] < 1e6:
            axes.set_xticks(ticks, [f"{tick:,g}" for tick in ticks])
            axes.xaxis.set_minor_locator(NullLocator())
        axes.grid(axis="y")
        place = axes.get_subplotspec()
        axes.set(xlabel=xlabel, ylabel=ylabel if place and place.is_first_col() else "")
    lines = {str(line.get_label()): line for axes, _ in parts for line in axes.get_lines()}
    if len(lines) > 1:
        columns = max(1, min(4, 75 // (max(map(len, lines)) + 6)))
        figure.legend(lines.values(), lines, loc="outside upper center", ncols=columns)
    return figure


def bars(
    runs: pd.DataFrame,
    *,
    x: str = "method",
    hue: str = "method",
    panels: str | None = None,
    xlabel: str,
) -> Figure:
    """One horizontal bar for each ``x``; one for each ``hue`` within it where the two differ."""
    names, hues = list(runs[x].unique()), list(runs[hue].unique())
    grouped = runs.groupby(x)[hue].nunique().max() > 1
    slots = len(hues) if grouped else 1
    figure, parts = _panels(runs, panels, 0.6 + len(names) * (0.1 + 0.17 * slots), sharey=True)
    styles = line_styles(hues)
    hatches = {"-": "", "--": "///", ":": "...", "-.": "xxx"}
    handles: dict[str, Any] = {}
    for axes, part in parts:
        for slot, name in enumerate(hues):
            points = _spread(part[part[hue] == name], [x])
            if points.empty:
                continue
            shift = (slot - (slots - 1) / 2) * 0.8 / slots if grouped else 0
            handles[str(name)] = axes.barh(
                [names.index(label) + shift for label in points.index],
                points["mean"],
                0.8 / slots,
                xerr=points["std"],
                color=styles[name]["color"],
                edgecolor="white",
                hatch=hatches[styles[name]["linestyle"]],
                error_kw={"ecolor": "#444444", "elinewidth": 1},
            )
        axes.set_yticks(range(len(names)), [_title(name) for name in names])
        axes.set(xlabel=xlabel, ylim=(len(names) - 0.5, -0.5))
        axes.grid(axis="x")
    if runs["value"].between(0, 1).all():  # Scores: one scale, so that panels compare.
        longest = max(axes.get_xlim()[1] for axes, _ in parts)
        for axes, _ in parts:
            axes.set_xlim(0, longest)
    if grouped:
        figure.legend(handles.values(), handles, loc="outside upper center", ncols=3)
    return figure


def table(
    runs: pd.DataFrame, *, index: str | Sequence[str], columns: str | Sequence[str], digits: int = 3
) -> pd.DataFrame:
    """A table whose cells read ``mean ± deviation``, or just the value of a single run."""
    down, across = ([keys] if isinstance(keys, str) else list(keys) for keys in (index, columns))
    text = runs.groupby(down + across, sort=False)["value"].agg(
        lambda v: f"{v.mean():.{digits}f}" + (f" ± {v.std():.{digits}f}" if len(v) > 1 else "")
    )
    rows, headings = (runs.set_index(keys).index.unique() for keys in (down, across))
    return text.unstack(across).reindex(index=rows, columns=headings).fillna("–")


def _spread(runs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return runs.groupby(keys, sort=False)["value"].agg(["mean", "std"]).fillna(0)


def _title(name: object) -> str:
    return _TITLES.get(str(name), str(name))


def _panels(
    runs: pd.DataFrame, column: str | None, height: float, sharey: bool
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    parts = list(runs.groupby(column, sort=False)) if column and len(runs) else [("", runs)]
    across = len(parts) if len(parts) < 4 else 2 if len(parts) == 4 else 3
    down = ceil(len(parts) / across)
    figure = Figure(figsize=(7.4 if across > 1 else 6.4, 0.9 + height * down))
    grid = figure.subplots(down, across, sharey=sharey, squeeze=False).ravel()
    for spare in grid[len(parts) :]:
        spare.remove()
    for axes, (name, _) in zip(grid, parts, strict=False):
        axes.set_title(_title(name))
    return figure, [(axes, part) for axes, (_, part) in zip(grid, parts, strict=False)]
