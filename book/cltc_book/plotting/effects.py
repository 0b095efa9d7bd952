"""Paired differences and their intervals."""

from collections.abc import Mapping
from math import ceil

from matplotlib.figure import Figure

from cltc_book.plotting.style import line_styles
from cltc_lib.evaluation.intervals import Interval


def effects(panels: Mapping[str, Mapping[str, Mapping[str, Interval]]], xlabel: str) -> Figure:
    """A point and a bar for each interval, given by panel, then by row, then by series."""
    rows = list(dict.fromkeys(row for panel in panels.values() for row in panel))
    series = dict.fromkeys(x for panel in panels.values() for row in panel.values() for x in row)
    styles, across = line_styles(series), min(len(panels), 2 if len(panels) == 4 else 3)
    down = ceil(len(panels) / across)
    figure = Figure(figsize=(7.4, 0.4 + down * (0.9 + len(rows) * (0.14 + 0.08 * len(series)))))
    grid, handles = figure.subplots(down, across, sharey=True, squeeze=False).ravel(), {}
    for spare in grid[len(panels) :]:
        spare.remove()
    for axes, (title, panel) in zip(grid, panels.items(), strict=False):
        axes.axvline(0, color="#444444", linewidth=0.8)
        for row, intervals in panel.items():
            for name, x in intervals.items():
                shift = 0.3 * (list(series).index(name) - (len(series) - 1) / 2)
                style, place = styles[name] | {"linestyle": ""}, rows.index(row) + shift
                handles[name] = axes.errorbar(x.mean, place, xerr=x.high - x.mean, **style)
        axes.set_yticks(range(len(rows)), rows)
        axes.set(title=title, ylim=(len(rows) - 0.5, -0.5))
        axes.grid(axis="x")
    figure.supxlabel(xlabel, fontsize="medium")
    if len(handles) > 1:
        figure.legend(handles.values(), handles, loc="outside upper center", ncols=len(handles))
    return figure
